"""The database as a file: connections, locks, migrations, backups and dumps."""
