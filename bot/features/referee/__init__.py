"""What moderators do to the record: corrections with their previews, bans, and the audit log."""
