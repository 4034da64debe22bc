"""Discord roles that follow a table."""
