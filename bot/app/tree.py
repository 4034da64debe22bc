"""The command tree: its translations, and keeping Discord's copy of it current."""

import hashlib
import json
import logging
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.chat.access import Access
from bot.chat.call import Call, refuse
from bot.i18n import DEFAULT_LANGUAGE, Text, Translator, language_of
from storage.engine import bot_state

if TYPE_CHECKING:
    from bot.app.client import Ladderkeep

log = logging.getLogger(__name__)


def message_for(string: app_commands.locale_str, context: app_commands.TranslationContextTypes) -> Text | None:
    """The catalogue's message for a string of the tree. Names that users type stay English."""
    if context.location is Location.choice_name:
        return Text(string.message, context="choice")
    typed = context.location in (Location.command_name, Location.group_name, Location.parameter_name)
    return None if typed and not isinstance(context.data, app_commands.ContextMenu) else Text(string.message)


class CatalogueTranslator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        language = language_of(locale.value)
        if language == DEFAULT_LANGUAGE or (message := message_for(string, context)) is None:
            return None
        return Translator(language)(message)


class Tree(app_commands.CommandTree[Any]):
    client: "Ladderkeep"

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Handlers explain their own errors; this is for those that come before a handler starts."""
        await refuse(Call(interaction, Access.PLAYER), error)

    async def payload(self) -> list[dict[str, Any]]:
        """What Discord is sent."""
        translator = CatalogueTranslator()
        return [await command.get_translated_payload(self, translator) for command in self.get_commands()]

    async def sync_if_changed(self) -> None:
        """Discord allows only 200 command creations a day."""
        db, payload = self.client.core.db, await self.payload()
        digest = hashlib.sha256(json.dumps([self.client.application_id, payload], sort_keys=True).encode()).hexdigest()
        if await bot_state.get(db.quick, bot_state.SYNCED_COMMANDS) == digest and await self._all_registered():
            return
        await self.client.http.bulk_upsert_global_commands(self.client.application_id or 0, payload)
        log.info("Sent %d commands to Discord.", len(payload))
        async with db.write() as writer:
            await bot_state.put(writer, bot_state.SYNCED_COMMANDS, digest)

    async def _all_registered(self) -> bool:
        return {each.name for each in await self.fetch_commands()} == {each.name for each in self.get_commands()}
