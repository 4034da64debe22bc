"""A ladder's ratings, as one pure fold over its ledger. Moments are Unix seconds."""
