"""Ignoring a loss must not pay: whoever let a report expire answers it before playing on."""

from bot.errors import UserError
from bot.features.matches import views
from bot.features.matches.views import MatchView
from bot.i18n import _
from storage import matches
from storage.engine.database import Reader
from storage.matches import Match, Participant


class UnansweredError(UserError):
    def __init__(self, owed: list[MatchView]) -> None:
        number = owed[0].match.number
        super().__init__(_("First confirm or dispute match #{number}. It is in `/match pending`.", number=number))
        self.owed = owed


async def check(db: Reader, guild_id: int, player_id: int, now: int, *, but_for_wins: bool = False) -> None:
    """Raises `UnansweredError` with the lapsed reports that nobody on this player's side has answered, losses first."""
    owed = []
    for match in reversed(await matches.unsettled(db, guild_id, now, player_id)):
        seat = next(seat for seat in match.participants if seat.player.id == player_id)
        # Under a quorum, a teammate's answer does not stand for theirs.
        is_answered = not match.quorum and any(each.confirmed for each in match.participants if each.side == seat.side)
        if views.has_run_out(match, now) and not is_answered and not (but_for_wins and is_win(match, seat)):
            view = await views.view_of(db, match, now)
            if view.is_lapsed and seat in view.confirmers:
                owed.append((is_win(match, seat), view))
    if owed:
        raise UnansweredError([view for _won, view in sorted(owed, key=lambda each: each[0])])


def is_win(match: Match, seat: Participant) -> bool:
    """In a lobby, a place with more players behind it than ahead."""
    places = [*(side[0].place for side in match.sides), *match.strangers]
    return sum(place > seat.place for place in places) > sum(place < seat.place for place in places)
