"""Ladders: their names, rules and tables."""
