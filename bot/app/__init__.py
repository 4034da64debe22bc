"""The process: its settings, its Discord client, its backups and the checks on an installation."""
