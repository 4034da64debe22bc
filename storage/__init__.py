"""All SQL, its typed records and its migrations."""
