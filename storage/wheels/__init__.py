"""Prize wheels and their spins."""
