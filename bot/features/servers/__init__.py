"""A server's life in the database: attaching a history to it, and deleting it."""
