"""Option types and autocompletes for leagues, their seasons and their events."""

from typing import Any

from discord import app_commands

from bot.chat import Call, completer
from bot.chat.commands import MAX_CHOICES, Suggestion
from bot.core import competitions, people
from bot.features.leagues import League, results, seasons
from bot.i18n import join
from bot.text.moments import moment_at
from bot.text.names import name_key
from bot.text.roster import quoted

Name = app_commands.Range[str, 1, 100]
Number = app_commands.Range[int, 1, 10**9]
Count = app_commands.Range[int, 0, 100_000]
Amount = app_commands.Range[float, 0, 10**12]
FieldSize = app_commands.Range[int, 1, 1000]
FormulaText = app_commands.Range[str, 1, 4000]
Reason = app_commands.Range[str, 1, 300]

_LONGEST_CHOICE = 100

WHICH_FORMULA = "Linear, Logarithmic, Square root, Fixed, Dr Neau, a points list or a formula. Omit for a larger box"


async def _league_so_far(call: Call) -> League:
    return await competitions.pick_league(call.core, call.actor, call.interaction.namespace.league or None)


@completer
async def season_names(call: Call, typed: str) -> list[str]:
    known = await seasons.of_league(call.core, await _league_so_far(call))
    labels = (call.say(seasons.label(season)) for season in reversed(known))
    return [label for label in labels if name_key(typed) in name_key(label)]


@completer
async def event_numbers(call: Call, typed: str) -> list[Suggestion]:
    return [
        (
            join(" · ", [results.title(held), moment_at(held.played_at, call.guild.zone).date()]),
            held.number,
        )
        for held in await results.latest_first(call.core, await _league_so_far(call))
        if name_key(typed.lstrip("#")) in name_key(call.say(results.title(held)))
    ]


@completer
async def listed_names(call: Call, typed: str) -> list[str]:
    """Completes the last name of a list."""
    earlier, comma, last = typed.rpartition(",")
    found = await people.search(call.core, call.guild.id, last, limit=MAX_CHOICES)
    whole = (f"{earlier}, {quoted(player.label)}" if comma else player.label for player in found)
    return [each for each in whole if len(each) <= _LONGEST_CHOICE]


def given(**options: Any) -> dict[str, Any]:
    """The options that were not left out."""
    return {name: value for name, value in options.items() if value is not None}
