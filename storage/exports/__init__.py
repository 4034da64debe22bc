"""Reading for exports, and checking one that was loaded."""
