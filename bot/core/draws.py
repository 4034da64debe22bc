"""How other features reach the tournaments' draws. Tournaments import those features, so they are loaded by name."""

from collections.abc import Mapping
from pkgutil import resolve_name

from bot.core.context import Core
from bot.i18n import Text
from bot.scoring.ratings.decay import DAY
from storage import tournaments
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder
from storage.matches import Sides

Results = Mapping[int, Sides | None]
"""By a stored match's id: its sides as a change leaves them, or None if it will not count."""

_FEATURE = "bot.features.tournaments"


async def foresee(db: Reader, results: Results) -> tuple[Text, ...]:
    """What a change would do to each tournament, in words."""
    touched = await tournaments.of_matches(db, results) if results else []
    told = [await resolve_name(f"{_FEATURE}.foresight:of_results")(db, each, results) for each in touched]
    return tuple(filter(None, told))


async def player_changed(db: Writer, player_id: int, now: int) -> None:
    """After a ban, a deletion, a link or its undoing."""
    for each in await tournaments.of_players(db, player_id):
        await resolve_name(f"{_FEATURE}.mending:mend")(db, each, now, refit=True)


async def left_by(core: Core, player_id: int) -> list[str]:
    """The names of the tournaments that a player has been withdrawn from, but for those that ended before today."""
    return await tournaments.left_by(core.db.quick, player_id, core.now() - DAY)


async def name_of_game(core: Core, game_id: int) -> str | None:
    tournament = await tournaments.of_game(core.db.quick, game_id)
    return tournament.name if tournament else None


async def problems(db: Reader, ladder: Ladder) -> list[str]:
    found = [each for each in await tournaments.of_guild(db, ladder.guild_id) if each.ladder.id == ladder.id]
    return [fault for each in found for fault in await resolve_name(f"{_FEATURE}.checking:problems")(db, each)]


async def repair(db: Writer, ladder: Ladder, now: int) -> None:
    for each in await tournaments.of_guild(db, ladder.guild_id):
        if each.ladder.id == ladder.id:
            await resolve_name(f"{_FEATURE}.mending:mend")(db, each, now, refit=True)
