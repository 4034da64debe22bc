"""A folder for each feature: its use cases, its pictures and its file readers. None knows Discord."""
