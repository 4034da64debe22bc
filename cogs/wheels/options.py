"""Option types and autocompletes for wheels, and wheel files in both directions."""

import re

import discord
from discord import app_commands

from bot.chat import Call, Upload, completer
from bot.chat.commands import Suggestion
from bot.chat.uploads import received
from bot.features.leagues import results
from bot.features.wheels import directory, spins
from bot.features.wheels.directory import Saved
from bot.features.wheels.files import Document, check_size, read_document
from bot.i18n import _, join
from bot.scoring.league.points import shown
from bot.scoring.wheel.checks import MAX_BET, MAX_TOKENS, MIN_BET
from bot.text.names import name_key

Bet = app_commands.Range[float, MIN_BET, float(MAX_BET)]
Tokens = app_commands.Range[int, 0, MAX_TOKENS]
Typed = app_commands.Range[str, 1, 4000]

WHICH_WHEEL = "The wheel, if there are several"

_RECENT_SPINS = 200
# A few times what the largest wheel needs, so that a file made to eat memory is refused in seconds.
_READING_MB = 256


@completer
async def wheel_names(call: Call, typed: str) -> list[str]:
    known = await directory.names(call.core, call.guild.id)
    return [name for name in known.values() if name_key(typed) in name_key(name)]


@completer
async def event_numbers(call: Call, typed: str) -> list[Suggestion]:
    saved = await directory.pick(call.core, call.guild.id, call.interaction.namespace.wheel or None)
    titles = ((results.title(event), event.number) for event in await results.latest_first(call.core, saved.league))
    return [(title, number) for title, number in titles if name_key(typed) in name_key(call.say(title))]


@completer
async def spin_numbers(call: Call, typed: str) -> list[Suggestion]:
    return [
        (
            join(
                " · ",
                [_("#{number}", number=played.number), player.label, shown(played.points, "+"), played.wheel_name],
            ),
            played.number,
        )
        for played, player in await spins.latest(call.core, call.guild.id, _RECENT_SPINS)
        if not played.reversed and name_key(typed.lstrip("№")) in name_key(f"#{played.number} {player.name}")
    ]


async def read_upload(call: Call, file: discord.Attachment) -> Document:
    check_size(file.size)
    async with received(call, file) as [data]:
        return await call.core.workers.run(read_document, data, memory_mb=_READING_MB)


def as_upload(saved: Saved) -> Upload:
    stem = re.sub(r"\W+", "-", saved.record.name.lower()).strip("-")
    return Upload(f"{stem or 'wheel'}.toml", saved.record.source.encode())
