"""Autocompletes for ladders and players."""

from bot.chat import Call, completer
from bot.names import name_key
from bot.services import ladders, people


@completer
async def ladder_names(call: Call, typed: str) -> list[str]:
    """Archived ladders come last."""
    known = sorted(await ladders.of_guild(call.core, call.guild.id), key=lambda ladder: ladder.archived)
    return [ladder.name for ladder in known if name_key(typed) in name_key(ladder.name)]


@completer
async def player_names(call: Call, typed: str) -> list[str]:
    return [player.name for player in await people.search(call.core, call.guild.id, typed, limit=25)]
