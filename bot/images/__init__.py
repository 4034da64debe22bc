"""Plain data in, PNG bytes out."""
