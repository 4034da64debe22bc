"""One interaction: who is asking, how to answer them, and the boundary at which every error ends."""

import asyncio
import logging
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

import discord

from bot.chat import posting, reach
from bot.chat.access import Access, actor_of, human, name_of, person_of
from bot.chat.client import ChatClient
from bot.chat.compose import Composed, compose
from bot.chat.controls import Button, Handler, Prompt, Style
from bot.chat.faults import explain, unless_expired
from bot.chat.reply import Reply, mention
from bot.chat.typed import giving_back, typed_in
from bot.core import guilds, people
from bot.core.context import Actor, Person
from bot.core.records import Guild
from bot.errors import UserError
from bot.i18n import Text, Translator, _, language_of, lines, raw
from bot.text.names import first_visible
from storage.engine.errors import StorageError

# A new name is stored before the handler reads it, unless the writer is busy: the answer has only 3 seconds.
RENAME_WAIT_SECONDS = 0.25

log = logging.getLogger(__name__)


class Call:
    """Private answers are in the user's language, and public ones in the server's."""

    actor: Actor

    def __init__(self, interaction: discord.Interaction, access: Access) -> None:
        self.interaction = interaction
        self.access = access
        self.bot = cast("ChatClient", interaction.client)
        self.core = self.bot.core
        self.guild = Guild(interaction.guild_id or 0)
        self.on_private_message = interaction.message is not None and interaction.message.flags.ephemeral
        self.reopen_form: Handler | None = None
        """Opens the form that led here again, with its answers."""
        self.on_refusal = False
        """Whether that form was opened from an earlier refusal, which the next one replaces."""
        self.was_cut_off = False
        """Whether a private answer came after the 15 minutes in which Discord takes one."""
        self._thinking_privately: bool | None = None

    async def identify(self) -> None:
        if self.interaction.guild_id is None:
            raise UserError(_("Ladderkeep works in a server, not in direct messages."))
        self.guild = await guilds.settings(self.core, self.interaction.guild_id)
        self.actor = actor_of(self.interaction, self.guild)

    @property
    def person(self) -> Person:
        return person_of(self.interaction.user)

    @property
    def language(self) -> str:
        return language_of(self.interaction.locale.value)

    @property
    def server_language(self) -> str:
        return self.guild.language or language_of(
            (self.interaction.guild_locale or discord.Locale.american_english).value
        )

    def say(self, text: Text) -> str:
        """Plain text for this user, for a form or an autocomplete choice."""
        return Translator(self.language)(text)

    @property
    def chosen(self) -> list[str]:
        return list(self._data.get("values", ()))

    @property
    def chosen_people(self) -> list[Person]:
        return self.people_with(map(int, self.chosen))

    def people_with(self, user_ids: Iterable[int]) -> list[Person]:
        """Those who were picked in this interaction's menus."""
        users = self._resolved("users")
        return [human(self._name_of(str(each)), each, is_bot=users[str(each)].get("bot", False)) for each in user_ids]

    @property
    def named_members(self) -> list[Person]:
        """The user, and every member whom Discord describes because an option or a menu names them."""
        named = {int(each): self._name_of(each) for each in self._resolved("members")}
        named[self.interaction.user.id] = name_of(self.interaction.user)
        return [Person(name, user_id) for user_id, name in named.items()]

    def keep_prompt(self, handlers: Sequence[Handler]) -> int:
        # Where there is a Cancel, the form's work is still to be done, and may yet be refused.
        reopen_form = self.reopen_form if _cancel in handlers else None
        key = secrets.randbits(64)
        self.bot.prompts[key] = Prompt(self.interaction.user.id, self.access, handlers, reopen_form)
        return key

    def leave_message(self) -> None:
        """Answer as to a command, even from a private message: it is a place to come back to, and no prompt."""
        self.on_private_message = False

    async def defer(self, *, private: bool = False) -> None:
        """Acknowledge before any write, render or download that ends in `reply`, or with `private` in `whisper`."""
        if self.on_private_message:
            await self.defer_update()
        elif not self.interaction.response.is_done():
            await self.interaction.response.defer(ephemeral=private, thinking=True)
            self._thinking_privately = private
            await self.bot.arrivals.give_way()

    async def defer_update(self) -> None:
        """Acknowledge a control before work that ends in `update`."""
        if not self.interaction.response.is_done():
            await self.interaction.response.defer()
            await self.bot.arrivals.give_way()

    async def reply(self, reply: Reply | Text, *, keep_prompt: bool = False) -> int:
        """Answer in public, and return the message's id. A private prompt that led here is removed."""
        clears_prompt = self.on_private_message and not keep_prompt
        if clears_prompt:
            await self.defer_update()
        message_id = await self._send(reply, private=False)
        if clears_prompt:
            self.on_private_message = False
            with suppress(discord.HTTPException):
                await self.interaction.delete_original_response()
        return message_id

    async def whisper(self, reply: Reply | Text) -> None:
        """Answer in private, in place of the private prompt that led here, if one did."""
        if self.on_private_message:
            await self.update(reply)
        else:
            await self.aside(reply)

    async def aside(self, reply: Reply | Text) -> None:
        """Answer in a new private message, leaving the one that was clicked as it is."""
        await self._send(reply, private=True)

    async def update(self, reply: Reply | Text) -> None:
        """Replace the message whose control was used."""
        message = (await self._compose(reply, self.on_private_message)).to_edit()
        if not self.interaction.response.is_done():
            await self.interaction.response.edit_message(**message)
            return
        with unless_expired():
            await self.interaction.edit_original_response(**message)
            return
        if self.on_private_message or self.interaction.message is None:
            self.was_cut_off = True
        else:
            await self.interaction.message.edit(**(await self._compose(reply, private=False)).to_edit())

    async def ask(
        self,
        preview: Reply,
        then: Handler,
        label: Text | None = None,
        style: Style = Style.danger,
        better: Sequence[Button] = (),
    ) -> None:
        """Show what will change, and go on only if the user confirms. What is `better` is offered first."""
        controls = [*better, Button(label or _("Confirm"), then, style), *preview.controls, CANCEL]
        await self.whisper(replace(preview, controls=controls))

    async def _send(self, reply: Reply | Text, *, private: bool) -> int:
        with unless_expired():
            return await self._respond(reply, private=private)
        if private:
            self.was_cut_off = True
            return 0
        channel = self.bot.get_partial_messageable(self.interaction.channel_id or 0)
        return (await channel.send(**(await self._compose(reply, private)).to_send())).id

    async def _respond(self, reply: Reply | Text, *, private: bool) -> int:
        interaction, message = self.interaction, await self._compose(reply, private)
        if not interaction.response.is_done():
            return (await interaction.response.send_message(**message.to_send(), ephemeral=private)).message_id or 0
        if self._thinking_privately == private:
            original = await interaction.edit_original_response(**message.to_edit())
            self._thinking_privately = None
            return original.id
        # A defer fixes privacy, and the first follow-up would inherit it: fill the placeholder, then drop it.
        placeholder = self._thinking_privately is not None
        if placeholder:
            await interaction.edit_original_response(content="…")
            self._thinking_privately = None
        followup: discord.WebhookMessage = await interaction.followup.send(
            **message.to_send(), ephemeral=private, wait=True
        )
        if placeholder:
            with suppress(discord.HTTPException):
                await interaction.delete_original_response()
        return followup.id

    async def _compose(self, reply: Reply | Text, private: bool) -> Composed:
        reply = Reply(reply) if isinstance(reply, Text) else reply
        if reply.is_live and not private and not reach.can_view(self.interaction):
            notice = _(
                "-# I cannot view this channel, so I cannot update this message by myself and it may be out of date. "
                "{remedy}",
                remedy=reach.remedy(self.interaction),
            )
            reply = replace(reply, text=lines(reply.text, notice))
        return await compose(
            reply,
            self.language if private else self.server_language,
            self.bot.renderer,
            discord.Permissions(
                embed_links=True, attach_files=private or self.interaction.app_permissions.attach_files
            ),
            self.keep_prompt,
        )

    def _name_of(self, user_id: str) -> str:
        user, member = self._resolved("users")[user_id], self._resolved("members").get(user_id, {})
        return first_visible(member.get("nick"), user.get("global_name"), user["username"])

    def _resolved(self, kind: str) -> dict[str, Any]:
        return cast("dict[str, Any]", self._data.get("resolved", {}).get(kind, {}))

    @property
    def _data(self) -> dict[str, Any]:
        return cast("dict[str, Any]", self.interaction.data)


async def _cancel(call: Call) -> None:
    await call.update(_("Cancelled. Nothing has changed."))


CANCEL = Button(_("Cancel"), _cancel)


async def answer(interaction: discord.Interaction, access: Access, handler: Handler) -> None:
    """Run the handler of any command, control or form, checking permission now and explaining any error."""
    call = Call(interaction, access)
    renaming = None
    try:
        call.bot.admit(interaction.user.id)
        await call.identify()
        if renamed := [each for each in call.named_members if await people.new_name(call.core, call.guild.id, each)]:
            renaming = asyncio.create_task(_keep_names(call, renamed))
            await asyncio.wait([renaming], timeout=RENAME_WAIT_SECONDS)
        access.check(call.actor)
        await handler(call)
    except Exception as error:
        await refuse(call, error)
    else:
        await _tell_if_cut_off(call, _("It has finished, so check the result before you repeat it."))
    if renaming:
        await renaming


async def refuse(call: Call, error: Exception) -> None:
    """A form can be opened again. Its text is also given back, unless what it says is being refused."""
    is_judged = call.reopen_form and isinstance(error, UserError)
    typed = () if is_judged else typed_in(call.interaction).values()
    refusal = giving_back(raw("⚠️ {cause}", cause=explain(error)), typed)
    if call.reopen_form:
        refusal = replace(refusal, controls=[Button(_("Back to the form"), call.reopen_form, Style.primary)])
    try:
        await (call.whisper if call.on_refusal else call.aside)(refusal)
    except discord.HTTPException as failure:
        log.warning("Could not tell a user of an error: %s", failure)
    await _tell_if_cut_off(call, _("It ended in an error, so check the result before you try again."))


async def _keep_names(call: Call, members: Iterable[Person]) -> None:
    with suppress(StorageError):
        for member in members:
            await people.keep_name(call.core, call.guild.id, member)


async def _tell_if_cut_off(call: Call, outcome: Text) -> None:
    """The channel is all that is left, and it hears nothing of what was asked or answered."""
    if not call.was_cut_off:
        return
    user_id = call.interaction.user.id
    text = _(
        "{user}, your request took more than 15 minutes, after which Discord lets me give no private answer. {outcome}",
        user=mention(user_id),
        outcome=outcome,
    )
    try:
        await posting.post(call.bot, call.guild.id, call.interaction.channel_id or 0, Reply(text, notify=[user_id]))
    except discord.HTTPException as failure:
        log.warning("Could not tell a user of a late answer: %s", failure)
