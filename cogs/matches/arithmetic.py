"""How each change in a match was worked out."""

from bot.core.records import Status
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, join, lines
from bot.scoring.ratings.system import Working
from cogs.matches.card import movement, name_of, player_lines


def explain(view: MatchView) -> Text:
    if not view.changes:
        return player_lines(view)
    caveat = None if view.match.status is Status.CONFIRMED else _("What it would do if it counted:")
    return lines(caveat, *(_line(view, part) if isinstance(part, Working) else part for part in view.explanation()))


def _line(view: MatchView, working: Working) -> Text:
    [seat] = (seat for seat in view.match.participants if seat.player.id == working.player)
    return join(" ", [name_of(view, seat), working.arithmetic, movement(view.changes[working.player]), working.note])
