"""One player's record on one ladder over all its seasons, by map, character, match-up and partner."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.core import people
from bot.core.context import Actor, Core
from bot.core.pages import page_of
from bot.errors import UserError
from bot.i18n import _
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.system import Format
from storage import players, stats
from storage.ladders import Ladder
from storage.players import Player
from storage.stats import Tally as Tally

LINES_IN_THE_SUMMARY = 4
LINES_ON_A_PAGE = 16


class By(StrEnum):
    """Posted controls hold a position in this list, so a new one goes last."""

    MAP = "map"
    CHARACTER = "character"
    MATCH_UP = "match-up"
    PARTNER = "partner"


@dataclass(frozen=True, slots=True)
class Line:
    name: str | None
    """None in a match-up where only the opponent's character is known."""
    tally: Tally
    against: str | None = None


@dataclass(frozen=True, slots=True)
class Part:
    by: By
    lines: tuple[Line, ...]
    """The most played first."""
    count: int
    """Of all its lines, shown or not."""


@dataclass(frozen=True, slots=True)
class Breakdown:
    name: str
    ladder: str
    in_lobbies: bool
    total: Tally
    parts: tuple[Part, ...]
    longer: tuple[By, ...]
    """The parts that the summary has to cut short."""
    page: int = 1
    pages: int = 1


async def breakdown(
    core: Core, ladder: Ladder, player: Player, viewer: Actor | None, only: By | None = None, page: int = 1
) -> Breakdown:
    """The start of every part, or with `only` a page of one. Hidden players are no partners or opponents in it."""
    people.check_viewable(player, viewer)
    in_lobbies = format_of(ladder.kind) is Format.LOBBY
    async with core.db.read() as db:
        by_picks = await stats.by_picks(db, ladder.id, player.id)
        match_ups = [] if in_lobbies else await stats.by_match_up(db, ladder.id, player.id)
        partners = [] if in_lobbies else await stats.by_partner(db, ladder.id, player.id)
        names = await players.by_ids(db, ladder.guild_id, (partner for partner, _tally in partners))
    if not by_picks:
        raise UserError(_("{name} has no confirmed matches on {ladder} yet.", name=player.name, ladder=ladder.name))
    everything = [
        _part(By.MAP, _summed((map_name, tally) for map_name, _character, tally in by_picks)),
        _part(By.CHARACTER, _summed((character, tally) for _map, character, tally in by_picks)),
        _part(By.MATCH_UP, (Line(own, tally, theirs) for own, theirs, tally in match_ups)),
        _part(By.PARTNER, (Line(names[partner].label, tally) for partner, tally in partners)),
    ]
    parts = [part for part in everything if part.lines]
    room = max(LINES_IN_THE_SUMMARY, LINES_ON_A_PAGE // max(1, len(parts)))
    summary = Breakdown(
        player.label,
        ladder.name,
        in_lobbies,
        _sum(tally for _map, _character, tally in by_picks),
        tuple(replace(part, lines=part.lines[:room]) for part in parts),
        tuple(part.by for part in parts if part.count > room),
    )
    for part in parts:
        if part.by is only:
            shown = page_of(part.lines, page, LINES_ON_A_PAGE)
            one = replace(part, lines=tuple(shown.rows))
            return replace(summary, parts=(one,), page=shown.number, pages=shown.count)
    return summary


def _part(by: By, lines: Iterable[Line]) -> Part:
    order = sorted(lines, key=lambda line: (-line.tally.matches, -line.tally.wins, line.name or "", line.against or ""))
    return Part(by, tuple(order), len(order))


def _summed(tallies: Iterable[tuple[str | None, Tally]]) -> list[Line]:
    by_name: dict[str, list[Tally]] = {}
    for name, tally in tallies:
        if name:
            by_name.setdefault(name, []).append(tally)
    return [Line(name, _sum(own)) for name, own in by_name.items()]


def _sum(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))
