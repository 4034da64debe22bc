"""The command tree: its translations, who is offered what, and keeping Discord's copy of it current."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands

from bot.chat.access import Access
from bot.chat.call import Call, refuse
from bot.chat.commands import Command, shared_access
from bot.chat.faults import LongWaitError
from bot.i18n import DEFAULT_LANGUAGE, Text, Translator, language_of
from storage.engine import bot_state

if TYPE_CHECKING:
    from bot.app.client import Ladderkeep

log = logging.getLogger(__name__)

Node = dict[str, Any]


def messages(nodes: list[Node]) -> Iterator[tuple[Node, str, Text]]:
    """Each (node, key, message) of a payload that is translated. Names that users type stay English."""
    for node in nodes:
        # An entry of a member's Apps menu has nothing but its name.
        key = "description" if "description" in node else "name"
        yield node, key, Text(node[key])
        for choice in node.get("choices", ()):
            yield choice, "name", Text(choice["name"], context="choice")
        yield from messages(node.get("options", []))


class Tree(app_commands.CommandTree[Any]):
    client: "Ladderkeep"

    def add_command(self, command: Command | app_commands.Group | app_commands.ContextMenu, /, **options: Any) -> None:
        """What players cannot use is hidden from them. A server can show it to anyone, so handlers check too."""
        if shared_access(command) is not Access.PLAYER:
            command.default_permissions = discord.Permissions(manage_guild=True)
        super().add_command(command, **options)

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Handlers explain their own errors; this is for those that come before a handler starts."""
        await refuse(Call(interaction, Access.PLAYER), error)

    async def payload(self) -> list[Node]:
        """What Discord is sent. discord.py's own translation would ask about every string in 30 locales."""
        payload = [command.to_dict(self) for command in self.get_commands()]
        languages = {locale.value: language_of(locale.value) for locale in discord.Locale}
        translators = {locale: Translator(each) for locale, each in languages.items() if each != DEFAULT_LANGUAGE}
        for node, key, message in messages(payload):
            node[f"{key}_localizations"] = {locale: say(message) for locale, say in translators.items()}
        return payload

    async def sync_if_changed(self) -> None:
        """Discord allows only 200 command creations a day."""
        db, payload = self.client.core.db, await self.payload()
        digest = hashlib.sha256(json.dumps([self.client.application_id, payload], sort_keys=True).encode()).hexdigest()
        if await bot_state.get(db.quick, bot_state.SYNCED_COMMANDS) == digest and await self._all_registered():
            return
        await self._send(payload)
        log.info("Sent %d commands to Discord.", len(payload))
        async with db.write() as writer:
            await bot_state.put(writer, bot_state.SYNCED_COMMANDS, digest)

    async def _send(self, payload: list[Node]) -> None:
        while True:
            try:
                await self.client.http.bulk_upsert_global_commands(self.client.application_id or 0, payload)
            except LongWaitError as error:
                # A supervisor would start a stopped bot again at once, to be refused again.
                log.warning("Cannot send the commands yet: %s.", error.text)
                await asyncio.sleep(error.retry_after)
            else:
                return

    async def _all_registered(self) -> bool:
        return {each.name for each in await self.fetch_commands()} == {each.name for each in self.get_commands()}
