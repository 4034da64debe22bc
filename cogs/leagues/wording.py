"""Pieces of text that several league replies share."""

from collections.abc import Sequence

from bot.chat import Field
from bot.chat.wording import short
from bot.features.leagues.results import ScoredEvent
from bot.features.leagues.tables import Move
from bot.i18n import Text, _, _n, join, lines, raw
from bot.scoring.league.points import shown
from bot.scoring.league.standings import SeasonTotal

MOVES_SHOWN = 8
FAILURES_SHOWN = 5
BONUSES_NAMED = 12


def standing_text(row: SeasonTotal | None) -> Text:
    if row is None:
        return raw("–")
    place = _("unranked") if row.rank is None else _("place {place}", place=row.rank)
    return raw("{points} ({place})", points=shown(row.points), place=place)


def move_line(move: Move) -> Text:
    was, now = (row.rank if row else None for row in (move.before, move.after))
    points = join(" → ", dict.fromkeys(shown(row.points) if row else "–" for row in (move.before, move.after)))
    arrow = raw("▲{by}" if now < was else "▼{by}", by=abs(was - now)) if was and now and was != now else None
    start = raw("`{rank}` **{name}**", rank=f"{now or '–':>2}", name=short(move.player.label))
    return join(" ", [start, points, arrow])


def moves_field(moves: Sequence[Move]) -> Field:
    if not moves:
        return Field(_("The standings"), _("Nobody would move."))
    more = len(moves) - MOVES_SHOWN
    rest = _n("…and {n:,} more player.", "…and {n:,} more players.", more) if more > 0 else None
    return Field(_("How the standings would move"), lines(*map(move_line, moves[:MOVES_SHOWN]), rest))


def bonus_text(league: str, moves: Sequence[Move], points: float, reason: str) -> Text:
    def change(move: Move) -> Text:
        return join(" → ", [standing_text(move.before), standing_text(move.after)])

    amount = shown(points, "+")
    if len(moves) == 1:
        given = _("**{points}** for **{name}**: {reason}", points=amount, name=moves[0].player.label, reason=reason)
        return lines(given, raw("{league}: {change}", league=league, change=change(moves[0])))
    more = len(moves) - BONUSES_NAMED
    return lines(
        _("**{points}** each in {league}: {reason}", points=amount, league=league, reason=reason),
        *(
            raw("**{name}**: {change}", name=short(move.player.label), change=change(move))
            for move in moves[:BONUSES_NAMED]
        ),
        _n("…and {n:,} more player.", "…and {n:,} more players.", more) if more > 0 else None,
    )


def failures_text(report: ScoredEvent) -> Text | None:
    """Whom the formula gave nothing, and why."""
    failed = [(report.players[player], why) for player, why in report.failures.items()]
    if not failed:
        return None
    more = len(failed) - FAILURES_SHOWN
    return lines(
        *(
            _("⚠️ No points for **{name}**. {why}", name=short(who.label), why=why)
            for who, why in failed[:FAILURES_SHOWN]
        ),
        _n("…and {n:,} more player.", "…and {n:,} more players.", more) if more > 0 else None,
    )
