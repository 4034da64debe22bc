"""The seasons of ladders and leagues. One is always running: ending it starts the next."""
