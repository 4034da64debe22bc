"""The poker tracker's picture."""
