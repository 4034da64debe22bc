"""Matches of every kind, from report to confirmation."""
