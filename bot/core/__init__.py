"""What features share: players, servers, the audit log and the ledger."""
