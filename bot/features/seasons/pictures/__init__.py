"""Pictures of seasons."""
