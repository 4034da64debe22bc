"""The pictures of a ladder's table and its backtest."""
