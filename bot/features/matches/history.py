"""The matches that count, newest first and fit for the public, in pages that follow on from a match."""

from typing import NamedTuple

from bot.core import people
from bot.core.context import Core
from bot.features.matches import views
from bot.features.matches.views import MatchView
from storage import history, matches
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.ledger import END
from storage.players import Player


class Stretch(NamedTuple):
    views: list[MatchView]
    next: int | None
    """What to give as `before` for the following page, if there is one."""


async def latest(core: Core, guild_id: int, size: int) -> list[MatchView]:
    async with core.db.read() as db:
        return await _views(db, guild_id, await history.of_guild(db, guild_id, size), core.now())


async def of_ladder(
    core: Core, ladder: Ladder, size: int, *, before: int | None = None, player: Player | None = None
) -> Stretch:
    """`before` is the number of a match."""
    async with core.db.read() as db:
        start = END if before is None else (await views.stored(db, ladder.guild_id, before)).position
        if player:
            numbers = await history.of_player(db, ladder.id, people.check_viewable(player, None).id, start, size + 1)
        else:
            numbers = await history.of_ladder(db, ladder.id, start, size + 1)
        found = await _views(db, ladder.guild_id, numbers[:size], core.now())
    return Stretch(found, numbers[size - 1] if len(numbers) > size else None)


async def has_played(core: Core, player: Player) -> bool:
    return await matches.any_counted(core.db.quick, player.id)


async def _views(db: Reader, guild_id: int, numbers: list[int], now: int) -> list[MatchView]:
    found = {match.number: match for match in await matches.by_numbers(db, guild_id, numbers)}
    return await views.views_of(db, [found[number] for number in numbers], now, None)
