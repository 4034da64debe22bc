"""Players who are away for a while, and those who have left."""
