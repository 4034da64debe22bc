"""Sends each click, menu choice or form to its route or its prompt."""

from typing import Any, cast

import discord

from bot.chat.access import Access
from bot.chat.call import Call, answer
from bot.chat.client import ChatClient
from bot.chat.controls import PROMPT
from bot.errors import UserError
from bot.i18n import _


async def dispatch(interaction: discord.Interaction) -> None:
    name, *numbers = cast("dict[str, Any]", interaction.data)["custom_id"].split(":")
    if name == PROMPT:
        await answer(interaction, Access.PLAYER, lambda call: _answer_prompt(call, *map(int, numbers)))
    elif route := cast("ChatClient", interaction.client).routes.get(name):
        await answer(interaction, route.access, lambda call: route.handler(call, *map(int, numbers)))
    else:
        await answer(interaction, Access.PLAYER, _expired)


async def _expired(call: Call) -> None:
    if call.interaction.type is discord.InteractionType.modal_submit:
        raise UserError(_("That form has expired, so nothing was saved. Open it again."))
    raise UserError(_("That has expired or was already used. Run the command again."))


async def _answer_prompt(call: Call, key: int, index: int) -> None:
    prompt = call.bot.prompts.get(key)
    if prompt is None:
        return await _expired(call)
    if prompt.user_id != call.actor.discord_id:
        raise UserError(_("Those controls are for whoever ran the command. Run it yourself to get your own."))
    call.access = prompt.access
    call.access.check(call.actor)
    if prompt.busy:
        return await call.defer_update()

    call.reopen_form = prompt.reopen_form
    prompt.busy = True
    still_needed = False
    try:
        await prompt.handlers[index](call)
        # A form can be closed unsent, which brings the user back to this prompt.
        still_needed = call.interaction.response.type is discord.InteractionResponseType.modal
    except UserError:
        still_needed = True
        raise
    finally:
        prompt.busy = False
        if not still_needed:
            call.bot.prompts.pop(key, None)
    return None
