"""Servers, members and messages, and how Discord writes them on the wire."""

import itertools
import time
from dataclasses import asdict, dataclass, field

APPLICATION_ID = 900_000_000_000_000_001
BOT_USER = {"id": str(APPLICATION_ID), "username": "Ladderkeep", "discriminator": "0", "avatar": None, "bot": True}

EPHEMERAL, LOADING = 1 << 6, 1 << 7
MANAGE_CHANNELS, _MANAGE_SERVER, VIEW_CHANNEL, MANAGE_ROLES, SEND_IN_THREADS = 1 << 4, 1 << 5, 1 << 10, 1 << 28, 1 << 38
CONNECT, MOVE_MEMBERS, CREATE_THREADS = 1 << 20, 1 << 24, 1 << 35
TEXT, VOICE, CATEGORY, _PUBLIC_THREAD, _PRIVATE_THREAD = 0, 2, 4, 11, 12
_OBFUSCATED = 1 << 17
# View Channel, Send Messages, Embed Links, Attach Files, Read Message History.
_EVERYONE = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 16
_DISCORD_EPOCH_MS = 1_420_070_400_000
_MOMENT = "2026-01-01T00:00:00+00:00"

_ids = itertools.count(int(time.time() * 1000) - _DISCORD_EPOCH_MS << 22, 1 << 22)


def snowflake():
    """Consecutive ones fall on consecutive shards."""
    return next(_ids)


def timely_snowflake():
    """One that tells when it was made, as Discord's do."""
    global _ids
    _ids = itertools.count(max(next(_ids), int(time.time() * 1000) - _DISCORD_EPOCH_MS << 22), 1 << 22)
    return next(_ids)


def member_payload(user, permissions=_EVERYONE, roles=()):
    role_ids = [str(role.id) for role in roles]
    return {"user": user, "roles": role_ids, "joined_at": _MOMENT, "flags": 0, "permissions": str(permissions)}


@dataclass(eq=False)
class Role:
    name: str
    position: int = 1
    permissions: int = 0
    mentionable: bool = False
    id: int = field(default_factory=snowflake)

    def payload(self):
        return asdict(self) | {"id": str(self.id), "permissions": str(self.permissions)}


@dataclass(eq=False)
class Channel:
    """A channel of a `kind`, or with a `parent` a thread. `denied` is what the bot may not do there."""

    server: "Server"
    name: str
    denied: int = 0
    grants: dict = field(default_factory=dict)
    """The permissions that each role is given there."""
    parent: "Channel | None" = None
    is_private: bool = False
    """A private thread, which the bot has not been added to."""
    kind: int = TEXT
    category: "Channel | None" = None
    owner_id: int = 1
    is_archived: bool = False
    id: int = field(default_factory=snowflake)

    @property
    def bot_permissions(self):
        return (_EVERYONE | self.server.bot_role.permissions) & ~(self.parent or self).denied

    @property
    def is_hidden(self):
        return self.is_private or not self.bot_permissions & VIEW_CHANNEL

    def payload(self):
        """In full, as an interaction carries it."""
        shared = {"id": str(self.id), "guild_id": str(self.server.id), "name": self.name}
        if self.parent:
            state = {"archived": self.is_archived, "auto_archive_duration": 60, "archive_timestamp": _MOMENT}
            counts = {"message_count": 0, "member_count": 1, "thread_metadata": state}
            kind = _PRIVATE_THREAD if self.is_private else _PUBLIC_THREAD
            return shared | counts | {"type": kind, "parent_id": str(self.parent.id), "owner_id": str(self.owner_id)}
        overwrites = [_overwrite(role.id, allow=allowed) for role, allowed in self.grants.items()]
        overwrites.append(_overwrite(self.server.bot_role.id, deny=self.denied))
        shared |= {"parent_id": self.category and str(self.category.id), "bitrate": 64000, "user_limit": 0}
        return shared | {"type": self.kind, "position": 0, "permission_overwrites": overwrites}

    def listing(self):
        """As the gateway tells it, which hides all about a channel that the bot cannot view."""
        if not self.is_hidden:
            return self.payload()
        overwrites = [_overwrite(self.server.id, deny=VIEW_CHANNEL)]
        return self.payload() | {"name": "___hidden___", "flags": _OBFUSCATED, "permission_overwrites": overwrites}


def _overwrite(role_id, allow=0, deny=0):
    return {"id": str(role_id), "type": 0, "allow": str(allow), "deny": str(deny)}


class Server:
    """Add its roles and channels before the bot starts. With `requires_2fa`, the bot's owner has none."""

    def __init__(self, server_id, homes=None):
        self.id, self.available, self.requires_2fa = server_id, True, False
        self._homes = {} if homes is None else homes
        self.members, self.roles, self.channels = {}, {}, {}
        self.bot_role = self.add_role("Ladderkeep", position=100, permissions=MANAGE_ROLES | SEND_IN_THREADS)
        self.channel_id = self.add_channel("games").id

    def add_member(self, name, *, user_id=None, manager=False, locale="en-US", roles=()):
        member = Member(self, user_id or snowflake(), name, manager, locale, self.channels[self.channel_id], {*roles})
        self.members[member.id] = member
        return member

    def add_role(self, name, **traits):
        role = Role(name, **traits)
        self.roles[role.id] = role
        return role

    def add_channel(self, name, **traits):
        channel = Channel(self, name, **traits)
        self.channels[channel.id], self._homes[channel.id] = channel, self.id
        return channel

    @property
    def active_threads(self):
        return [each for each in self.channels.values() if each.parent and not each.is_archived]

    def payload(self):
        everyone = Role("@everyone", position=0, permissions=_EVERYONE, id=self.id)
        return {
            "id": str(self.id),
            "name": "Club",
            "owner_id": "1",
            "preferred_locale": "en-US",
            "member_count": len(self.members) + 1,
            "roles": [role.payload() for role in (everyone, *self.roles.values())],
            "channels": [each.listing() for each in self.channels.values() if not each.parent],
            "threads": [each.payload() for each in self.active_threads if not each.is_hidden],
            "voice_states": [each.voice_state() for each in self.members.values() if each.voice],
            "members": [member_payload(BOT_USER, roles=[self.bot_role])],
        }


@dataclass(eq=False, slots=True)
class Member:
    server: Server
    id: int
    name: str
    manager: bool
    locale: str
    channel: Channel
    """Where they run commands."""
    roles: set
    nick: str | None = None
    voice: Channel | None = None

    def voice_state(self):
        where = {"guild_id": str(self.server.id), "channel_id": self.voice and str(self.voice.id)}
        return where | {"user_id": str(self.id), "session_id": "voice", "member": self.payload()}

    def user(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    def payload(self):
        permissions = _EVERYONE | (_MANAGE_SERVER if self.manager else 0)
        return member_payload(self.user(), permissions, self.roles) | {"nick": self.nick}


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
    attachments: list = field(default_factory=list)

    def write(self, body, files):
        self.flags &= ~LOADING
        for name, empty in (("content", ""), ("embeds", []), ("components", []), ("attachments", [])):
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

    @property
    def menus(self):
        return [each for row in self.components for each in row["components"] if each["type"] == 3]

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
            "attachments": [each | {"size": 0, "url": "", "proxy_url": ""} for each in self.attachments],
        }
