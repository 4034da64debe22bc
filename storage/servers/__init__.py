"""Moving and deleting a whole server."""
