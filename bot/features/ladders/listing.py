"""Ladders and their tables as programs read them, from the terminal or the API."""

from typing import Any

from bot.core import ledger
from bot.core.context import Core, off_loop
from bot.features.ladders import standings
from bot.features.ladders.model import Sort
from storage import ladders, players
from storage.ladders import Ladder
from storage.ledger import Season, seasons

EVERY_ROW = slice(None)


async def ladders_of(core: Core, guild_id: int) -> list[dict[str, Any]]:
    async with core.db.read() as db:
        found = [(each, (await ledger.rulebook(db, each)).current) for each in await ladders.of_guild(db, guild_id)]
        return [
            {"id": ladder.id, "name": ladder.name, "kind": rules.kind, "format": rules.format.value}
            | {"archived": ladder.archived, "season": (await seasons(db, ladder.id))[-1].number}
            for ladder, rules in found
        ]


async def rows(
    core: Core,
    ladder: Ladder,
    sort: Sort | None = None,
    *,
    at: int | None = None,
    season: Season | None = None,
    only: int | None = None,
    part: slice = EVERY_ROW,
) -> dict[int, dict[str, Any]]:
    """By player, best first: everyone who is not hidden, a `part` of them, or `only` the one with that id."""
    async with core.db.read() as db:
        if at is None:
            full = await standings.table(db, ladder, core.now(), season)
        else:
            full = await standings.table_before(db, ladder, (at + 1, 0), at)
        shown = await standings.sorted_by(db, full, sort)
        chosen = shown.listed if only is None else shown.among({only})
        placings = {each.player: each for each in await off_loop(len(chosen), lambda: chosen[part])}
        names = await players.by_ids(db, ladder.guild_id, placings)
        records = await ledger.standings_before(db, ladder, shown.before, placings)

    def row(player: int) -> dict[str, Any]:
        placing, record = placings[player], records[player]
        deviation = shown.rules.system.deviation(record, shown.at)
        return (
            {"rank": placing.rank, "name": names[player].name}
            | {key: getattr(placing, key) for key in ("rating", "earned", "decay")}
            | {key: getattr(record, key) for key in ("matches", "wins", "losses", "draws")}
            | ({} if deviation is None else {"deviation": deviation})
            | ({"figure": shown.figures[player]} if sort else {})
        )

    return {player: row(player) for player in placings}
