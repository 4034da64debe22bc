"""Downloading matches, standings or a whole server."""
