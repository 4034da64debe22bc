"""Ratings in the nicknames of members who ask for that."""
