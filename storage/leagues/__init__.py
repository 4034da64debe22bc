"""Leagues, their results and their posts."""
