"""The picture of a lobby's stakes."""
