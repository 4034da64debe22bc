"""A league's event while it is being played: sign-up, bust-outs, rebuys and add-ons, until it is recorded."""

from storage.leagues.nights import Kind, Move, Night

__all__ = ["Kind", "Move", "Night"]
