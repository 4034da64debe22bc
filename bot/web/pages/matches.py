"""A match, with the arithmetic of each change."""

from collections.abc import Sequence
from itertools import groupby

from bot.core.records import Match, Participant, Status
from bot.drawing import Heading, Stat, theme
from bot.features.ladders.model import signed
from bot.features.matches import views
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, _p, join, raw
from bot.text.moments import moment_at
from bot.web.pages.page import Id, Page, Route
from bot.web.pages.preview import placed
from bot.web.visits import Visiting, not_found

RESULTS = 20


async def match(visit: Visiting, number: Id) -> Page:
    """A report that does not count is only somebody's claim, and has no page."""
    view = await views.show(visit.core, visit.guild.id, number)
    played = view.match
    if played.status is not Status.CONFIRMED:
        raise not_found()
    lines = [line for line in view.explanation() if line is not None] if view.changes else []
    day = moment_at(played.played_at, visit.guild.zone).date()
    heading = Heading(
        _("Match #{number}", number=number),
        _title(view),
        join(" · ", [view.tournament or view.ladder.name, day, score_of(played), played.map]),
    )
    values = {
        "view": view,
        "seats": {seat.player.id: seat for seat in played.participants},
        "paragraphs": [list(group) for is_gap, group in groupby(lines, lambda line: line == "") if not is_gap],
    }
    best_first = sorted(played.participants, key=lambda seat: seat.place)
    return Page("match.html", heading, values, [_highlight(view, seat) for seat in best_first])


def score_of(played: Match) -> str | None:
    """The first side's points first."""
    return played.score and played.score.replace("-", "–")


def highlights_of(results: Sequence[MatchView]) -> list[Stat]:
    return [Stat(_title(view), score_of(view.match) or "") for view in results]


def _title(view: MatchView) -> Text:
    played = view.match
    if view.is_lobby:
        return _("Lobby of {size}", size=len(played.participants) + len(played.strangers))
    first, second = map(_side_name, played.sides)
    return _p("match", "{first} vs {second}", first=first, second=second)


def _side_name(side: Sequence[Participant]) -> Text:
    if len(side) > 2:
        return _p("side", "{name} and {others} more", name=side[0].player.label, others=len(side) - 1)
    return join(" & ", [seat.player.label for seat in side])


def _highlight(view: MatchView, seat: Participant) -> Stat:
    if (change := view.changes.get(seat.player.id)) is None:
        return placed(seat.place, seat.player.label, "")
    label = placed(seat.place, seat.player.label, "").label
    return Stat(
        label, raw("{after} ({points})", after=change.after, points=signed(change.points)), theme.signed(change.points)
    )


PAGES = (Route("/matches/{number}", match),)
