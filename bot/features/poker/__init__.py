"""Poker tools. Nothing here is stored."""
