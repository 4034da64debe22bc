"""Finding and erasing what is stored of a player."""
