"""Everything between Discord's surface and the database."""
