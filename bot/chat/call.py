"""One interaction: who is asking, how to answer them, and the boundary at which every error ends."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

import discord

from bot.chat.access import Access, actor_of, human, person_of
from bot.chat.compose import Composed, compose
from bot.chat.controls import Button, Handler, Style
from bot.chat.faults import explain
from bot.chat.reply import Reply
from bot.errors import UserError
from bot.i18n import Text, Translator, _, language_of, raw
from bot.services import guilds, people
from bot.services.core import Actor, Person
from bot.services.records import Guild
from storage.errors import StorageError

if TYPE_CHECKING:
    from bot.client import Ladderkeep

log = logging.getLogger(__name__)


class Call:
    """Private answers are in the user's language, and public ones in the server's."""

    actor: Actor

    def __init__(self, interaction: discord.Interaction, access: Access) -> None:
        self.interaction = interaction
        self.access = access
        self.bot = cast("Ladderkeep", interaction.client)
        self.core = self.bot.core
        self.guild = Guild(interaction.guild_id or 0)
        self.on_private_message = interaction.message is not None and interaction.message.flags.ephemeral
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
        resolved = self._data.get("resolved", {})
        chosen = []
        for user_id in self.chosen:
            user, member = resolved["users"][user_id], resolved.get("members", {}).get(user_id, {})
            name = member.get("nick") or user.get("global_name") or user["username"]
            chosen.append(human(name, int(user_id), is_bot=user.get("bot", False)))
        return chosen

    async def defer(self, *, private: bool = False) -> None:
        """Acknowledge before any write, render or download that ends in `reply`, or with `private` in `whisper`."""
        if self.on_private_message:
            await self.defer_update()
        elif not self.interaction.response.is_done():
            await self.interaction.response.defer(ephemeral=private, thinking=True)
            self._thinking_privately = private

    async def defer_update(self) -> None:
        """Acknowledge a control before work that ends in `update`."""
        if not self.interaction.response.is_done():
            await self.interaction.response.defer()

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
        if self.interaction.response.is_done():
            await self.interaction.edit_original_response(**message)
        else:
            await self.interaction.response.edit_message(**message)

    async def ask(self, preview: Reply, then: Handler, label: Text | None = None, style: Style = Style.danger) -> None:
        """Show what will change, and go on only if the user confirms."""
        controls = [Button(label or _("Confirm"), then, style), *preview.controls, CANCEL]
        await self.whisper(Reply(preview.text, preview.card, preview.picture, preview.uploads, controls))

    async def _send(self, reply: Reply | Text, *, private: bool) -> int:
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
        return await compose(
            Reply(reply) if isinstance(reply, Text) else reply,
            self.language if private else self.server_language,
            self.bot.renderer,
            discord.Permissions(
                embed_links=True, attach_files=private or self.interaction.app_permissions.attach_files
            ),
            self._keep_prompt,
        )

    def _keep_prompt(self, handlers: Sequence[Handler]) -> int:
        return self.bot.prompts.add(self.interaction.user.id, self.access, handlers, self.core.now())

    @property
    def _data(self) -> dict[str, Any]:
        return cast("dict[str, Any]", self.interaction.data)


async def _cancel(call: Call) -> None:
    await call.update(_("Cancelled. Nothing has changed."))


CANCEL = Button(_("Cancel"), _cancel)


async def answer(interaction: discord.Interaction, access: Access, handler: Handler) -> None:
    """Run the handler of any command, control or form, checking permission now and explaining any error."""
    call = Call(interaction, access)
    try:
        call.bot.admit(interaction.user.id)
        await call.identify()
        access.check(call.actor)
        await handler(call)
    except Exception as error:
        await refuse(call, error)
    else:
        with suppress(StorageError):
            await people.keep_name(call.core, call.guild.id, call.person)


async def refuse(call: Call, error: Exception) -> None:
    try:
        await call.aside(raw("⚠️ {cause}", cause=explain(error)))
    except discord.HTTPException as failure:
        log.warning("Could not tell a user of an error: %s", failure)
