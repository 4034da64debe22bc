"""Importing the maps and characters of a sheet's rows. A match that is here already gains only those that it lacks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from bot.core import ledger
from bot.core.context import off_loop
from bot.features.imports.earlier import Stored
from bot.features.imports.listing import some
from bot.features.imports.plan import ImportContext
from bot.features.imports.summary import ImportSummary
from bot.i18n import _
from bot.scoring.name_lists import same_as
from bot.scoring.ratings.entries import Match
from bot.text.names import name_key
from storage import picks
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder


@dataclass(slots=True)
class PicksPlan:
    """By the index of a row in the sheet."""

    maps: dict[int, str] = field(default_factory=dict)
    characters: list[tuple[int, int, str]] = field(default_factory=list)
    """Each is (row, player, character)."""

    async def write(self, db: Writer, ids: Mapping[int, int], real: Mapping[int, int]) -> None:
        """`ids` has the match of each row, and `real` the stored id of each newcomer."""
        await picks.set_maps(db, [(name, ids[row]) for row, name in self.maps.items()])
        await picks.set_characters(db, [(name, ids[row], real.get(p, p)) for row, p, name in self.characters])


async def plan(
    db: Reader,
    context: ImportContext,
    ladder: Ladder | None,
    summary: ImportSummary,
    entries: Mapping[int, Match],
    paired: Mapping[int, Stored],
) -> PicksPlan:
    """`entries` are the rows that are new or corrected, and `paired` those that are a stored match."""
    sheet, planned = context.sheet, PicksPlan()
    if not sheet.picks:
        return planned
    rules = (await ledger.rulebook(db, ladder)).current if ladder else None
    held = await picks.of_matches(db, (each.id for each in paired.values()))
    unlisted: dict[str, None] = {}
    first_spelling: dict[tuple[str, bool], str] = {}

    @cache
    def spelt(name: str, is_map: bool) -> str:
        listed = (rules.maps if is_map else rules.characters) if rules else ()
        if len(same := same_as(name, listed)) == 1:
            return same[0]
        if listed:
            unlisted[name] = None
        # One spelling for each name, so that statistics do not split it.
        return first_spelling.setdefault((name_key(name), is_map), name)

    def gather() -> None:
        context.matcher.introduce(context.entrants())
        for index in sorted({*entries, *paired}):
            if (given := sheet.picks.get(sheet.matches[index].line)) is None:
                continue
            has_map, seats = held[paired[index].id] if index in paired else (False, {})
            before = len(planned.maps) + len(planned.characters)
            if given.map and not has_map:
                planned.maps[index] = spelt(given.map, True)
            for entrant, name in given.characters if index in entries or not all(seats.values()) else ():
                player = context.matcher.id_of(entrant)
                if not seats.get(player) and (index in entries or player in seats):
                    planned.characters.append((index, player, spelt(name, False)))
            summary.filled += index not in entries and len(planned.maps) + len(planned.characters) > before

    await off_loop(len(sheet.matches), gather)
    if unlisted:
        summary.notes.append(_("Not on the ladder's lists, and kept as written: {names}.", names=some([*unlisted])))
    return planned
