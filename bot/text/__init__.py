"""Reads what people type: names, numbers, dates, scores and lists of players."""
