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
from storage.engine.database import Reader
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
    player_id: int | None = None
    """Of a partner or an opponent."""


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


@dataclass(frozen=True, slots=True)
class Latest:
    """Every line of a player's latest matches."""

    total: Tally
    opponents: tuple[Line, ...]
    parts: list[Part]


async def breakdown(
    core: Core, ladder: Ladder, player: Player, viewer: Actor | None, only: By | None = None, page: int = 1
) -> Breakdown:
    """The start of every part, or with `only` a page of one. Hidden players are no partners or opponents in it."""
    people.check_viewable(player, viewer)
    async with core.db.read() as db:
        total, parts = await _read(db, ladder, player, stats.ALL)
    if not total.matches:
        raise UserError(_("{name} has no confirmed matches on {ladder} yet.", name=player.name, ladder=ladder.name))
    room = max(LINES_IN_THE_SUMMARY, LINES_ON_A_PAGE // max(1, len(parts)))
    summary = Breakdown(
        player.label,
        ladder.name,
        format_of(ladder.kind) is Format.LOBBY,
        total,
        tuple(replace(part, lines=part.lines[:room]) for part in parts),
        tuple(part.by for part in parts if part.count > room),
    )
    for part in parts:
        if part.by is only:
            shown = page_of(part.lines, page, LINES_ON_A_PAGE)
            one = replace(part, lines=tuple(shown.rows))
            return replace(summary, parts=(one,), page=shown.number, pages=shown.count)
    return summary


async def of_latest(core: Core, ladder: Ladder, player: Player, most: int | None) -> Latest:
    """For the public. With a number of matches, a long career does not raise its cost."""
    people.check_viewable(player, None)
    matches = most or stats.ALL
    async with core.db.read() as db:
        total, parts = await _read(db, ladder, player, matches)
        opponents = await _named(db, ladder, await stats.by_opponent(db, ladder.id, player.id, matches))
    return Latest(total, _ordered(opponents), parts)


async def _read(db: Reader, ladder: Ladder, player: Player, latest: int) -> tuple[Tally, list[Part]]:
    in_lobbies = format_of(ladder.kind) is Format.LOBBY
    by_picks = await stats.by_picks(db, ladder.id, player.id, latest)
    match_ups = [] if in_lobbies else await stats.by_match_up(db, ladder.id, player.id, latest)
    partners = [] if in_lobbies else await stats.by_partner(db, ladder.id, player.id, latest)
    everything = {
        By.MAP: _summed((map_name, tally) for map_name, _character, tally in by_picks),
        By.CHARACTER: _summed((character, tally) for _map, character, tally in by_picks),
        By.MATCH_UP: [Line(own, tally, theirs) for own, theirs, tally in match_ups],
        By.PARTNER: await _named(db, ladder, partners),
    }
    total = _sum([Tally(0, 0, 0, 0, 0, 0), *(tally for _map, _character, tally in by_picks)])
    return total, [Part(by, _ordered(lines), len(lines)) for by, lines in everything.items() if lines]


async def _named(db: Reader, ladder: Ladder, tallies: list[tuple[int, Tally]]) -> list[Line]:
    names = await players.by_ids(db, ladder.guild_id, (player for player, _tally in tallies))
    return [Line(names[player].label, tally, player_id=player) for player, tally in tallies]


def _ordered(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(sorted(lines, key=lambda x: (-x.tally.matches, -x.tally.wins, x.name or "", x.against or "")))


def _summed(tallies: Iterable[tuple[str | None, Tally]]) -> list[Line]:
    by_name: dict[str, list[Tally]] = {}
    for name, tally in tallies:
        if name:
            by_name.setdefault(name, []).append(tally)
    return [Line(name, _sum(own)) for name, own in by_name.items()]


def _sum(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))
