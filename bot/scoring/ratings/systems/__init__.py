"""The rating systems. Each module here defines one, as `SYSTEM`, and nothing else has to know of it."""
