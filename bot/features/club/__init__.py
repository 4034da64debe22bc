"""The club panel: a player's way into everything, without a command."""
