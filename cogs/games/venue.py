"""What a game with a thread has on its card, whoever owns it: its voice channels and its lobby code."""

import re
from dataclasses import replace
from functools import partial

from bot.chat import Access, Button, Call, Field, Reply, channel_mention, route
from bot.chat.forms import Input, show_form
from bot.core.context import Core
from bot.features.games import Game, Phase
from bot.features.rooms import codes, plans
from bot.i18n import Markup, _, join, lines

_LINK = re.compile(r"https://[^\s<>]+")


async def with_venue(core: Core, game: Game, reply: Reply) -> Reply:
    if game.phase is not Phase.PLAYING or reply.card is None or await plans.booking_of(core, game) is None:
        return reply
    voice = [channel_mention(room.channel_id or 0) for room in await plans.voice_of(core, game)]
    where = lines(
        join(" ", voice) if voice else None,
        _("The code is in: press **Lobby code** to see it.")
        if await codes.is_entered(core, game.id)
        else _("Whoever hosts presses **Lobby code** to share it with the other players."),
    )
    card = replace(reply.card, fields=[*reply.card.fields, Field(_("Where to meet"), where)])
    return replace(reply, card=card, controls=[*reply.controls, Button(_("Lobby code"), show_code.to(game.id))])


@route("game.code", Access.PLAYER)
async def show_code(call: Call, game_id: int) -> None:
    code = await codes.read(call.core, call.actor, game_id)
    await (_tell(call, game_id, code) if code else change_code.handler(call, game_id))


@route("game.recode", Access.PLAYER)
async def change_code(call: Call, game_id: int) -> None:
    code = await codes.read(call.core, call.actor, game_id)
    hint = _("Only this game's players can see it.")
    box = Input("code", _("Code, password or link"), hint, code, max_length=codes.MAX_LENGTH)
    await show_form(call, _("Lobby code"), [box], partial(_enter, game_id))


async def _enter(game_id: int, call: Call, code: str) -> None:
    await call.defer(private=True)
    await _tell(call, game_id, await codes.enter(call.core, call.actor, game_id, code))


async def _tell(call: Call, game_id: int, code: str) -> None:
    shown = Markup(f"<{code}>" if _LINK.fullmatch(code) else f"`{code}`")
    change = Button(_("Change the code"), change_code.to(game_id))
    await call.whisper(Reply(_("Lobby code: {code}", code=shown), controls=[change]))
