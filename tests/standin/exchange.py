"""One interaction, from the moment it is sent until it is answered."""

import asyncio
import time

from tests.standin import limits
from tests.standin.world import APPLICATION_ID, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
# Generous, since tests share their machine; nothing that passes waits this long.
PATIENCE_SECONDS = 90


class Exchange:
    """`seconds_to_acknowledge` and `seconds_to_answer` are None until then. Discord allows 3 s for the first."""

    def __init__(self, member, kind, data, clicked=None):
        self.id = snowflake()
        self.token = f"interaction-secret-{self.id}"
        self.member, self.clicked = member, clicked
        self.channel = member.server.channels[clicked.channel_id] if clicked else member.channel
        self.has_expired = False
        """Set it to act as if the token's 15 minutes had passed."""
        self.original = self.seconds_to_acknowledge = self.seconds_to_answer = None
        self._kind, self._data = kind, data
        self._sent_at = time.perf_counter()
        self._acknowledged, self._answered, self._answer = asyncio.Event(), asyncio.Event(), None

    async def acknowledged(self, patience=PATIENCE_SECONDS):
        await asyncio.wait_for(self._acknowledged.wait(), patience)

    async def answer(self, patience=PATIENCE_SECONDS):
        """The first message sent or edited in reply; or an autocomplete's choices, or a modal, as they were sent."""
        await asyncio.wait_for(self._answered.wait(), patience)
        return self._answer

    def note_acknowledgement(self):
        self.seconds_to_acknowledge = time.perf_counter() - self._sent_at
        self._acknowledged.set()

    def note_answer(self, answer):
        if not self._answered.is_set():
            self._answer, self.seconds_to_answer = answer, time.perf_counter() - self._sent_at
            self._answered.set()

    def payload(self):
        server, member = self.member.server, self.member.payload()
        return {
            "id": str(self.id),
            "application_id": str(APPLICATION_ID),
            "type": self._kind,
            "data": self._data,
            "token": self.token,
            "version": 1,
            "context": 0,
            "guild_id": str(server.id),
            "channel": self.channel.payload(),
            "member": member,
            "app_permissions": str(self.channel.bot_permissions),
            "locale": self.member.locale,
            "guild_locale": "en-US",
            "attachment_size_limit": limits.MAX_FILE_BYTES,
        } | ({"message": self.clicked.payload()} if self.clicked else {})
