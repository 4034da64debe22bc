"""Leagues: a formula gives points for each event, and counting rules make a table of them."""
