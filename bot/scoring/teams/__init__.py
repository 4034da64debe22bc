"""Who should play whom: games out of those who wait, even teams, drafts, and opponents worth meeting."""

from bot.scoring.teams.balance import even_teams
from bot.scoring.teams.opponents import REMATCH_DAYS, foursome, mismatch

__all__ = ["REMATCH_DAYS", "even_teams", "foursome", "mismatch"]
