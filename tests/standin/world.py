"""Servers, members and messages, and how Discord writes them on the wire."""

import itertools
import time
from dataclasses import dataclass, field

APPLICATION_ID = 900_000_000_000_000_001
BOT_USER = {"id": str(APPLICATION_ID), "username": "Ladderkeep", "discriminator": "0", "avatar": None, "bot": True}

EPHEMERAL, LOADING = 1 << 6, 1 << 7
_MANAGE_SERVER = 1 << 5
# View Channel, Send Messages, Embed Links, Attach Files.
_EVERYONE = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15
_DISCORD_EPOCH_MS = 1_420_070_400_000
_MOMENT = "2026-01-01T00:00:00+00:00"

_ids = itertools.count(int(time.time() * 1000) - _DISCORD_EPOCH_MS << 22, 1 << 22)


def snowflake():
    """Consecutive ones fall on consecutive shards."""
    return next(_ids)


def member_payload(user, permissions=_EVERYONE):
    return {"user": user, "roles": [], "joined_at": _MOMENT, "flags": 0, "permissions": str(permissions)}


@dataclass(eq=False)
class Server:
    id: int
    channel_id: int = field(default_factory=snowflake)
    available: bool = True
    members: dict = field(default_factory=dict)

    def add_member(self, name, *, user_id=None, manager=False, locale="en-US"):
        member = Member(self, user_id or snowflake(), name, manager, locale)
        self.members[member.id] = member
        return member

    def channel(self):
        return {"id": str(self.channel_id), "type": 0, "name": "games", "position": 0, "permission_overwrites": []}

    def payload(self):
        return {
            "id": str(self.id),
            "name": "Club",
            "owner_id": "1",
            "preferred_locale": "en-US",
            "member_count": len(self.members) + 1,
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(_EVERYONE)}],
            "channels": [self.channel()],
            "members": [member_payload(BOT_USER)],
        }


@dataclass(eq=False, slots=True)
class Member:
    server: Server
    id: int
    name: str
    manager: bool
    locale: str

    def user(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    def payload(self):
        return member_payload(self.user(), _EVERYONE | (_MANAGE_SERVER if self.manager else 0))


@dataclass(eq=False, slots=True)
class Message:
    """It follows later edits."""

    channel_id: int
    flags: int = 0
    id: int = field(default_factory=snowflake)
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    files: dict = field(default_factory=dict)

    def write(self, body, files):
        self.flags &= ~LOADING
        for name, empty in (("content", ""), ("embeds", []), ("components", [])):
            if name in body:
                setattr(self, name, body[name] or empty)
        if files or "attachments" in body:
            self.files = files

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def refused(self):
        return self.content.startswith("⚠️")

    @property
    def text(self):
        parts = [self.content]
        for embed in self.embeds:
            fields = (f"{each['name']}: {each['value']}" for each in embed.get("fields", ()))
            parts += [embed.get("title"), embed.get("description"), *fields, embed.get("footer", {}).get("text")]
        return "\n".join(filter(None, parts))

    @property
    def buttons(self):
        """Custom ids by label."""
        controls = (control for row in self.components for control in row["components"])
        return {each["label"]: each["custom_id"] for each in controls if each["type"] == 2 and not each.get("disabled")}

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "type": 0,
            "author": BOT_USER,
            "timestamp": _MOMENT,
            "flags": self.flags,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
        }
