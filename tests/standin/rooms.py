"""Threads and voice channels, with the limits and permissions that Discord documents for them."""

from tests.standin.rest import RefusalError
from tests.standin.world import (
    APPLICATION_ID,
    CONNECT,
    CREATE_THREADS,
    MANAGE_CHANNELS,
    MOVE_MEMBERS,
    TEXT,
    VOICE,
    timely_snowflake,
)

CATEGORY_CHANNELS, SERVER_CHANNELS = 50, 500


class Rooms:
    def __init__(self, discord):
        self._discord = discord
        self.active_threads = 1000
        """The most that a server may have."""
        self.deleted = []
        """The channels that the bot has deleted."""

    def routes(self):
        return [
            ("POST", "/channels/{channel}/threads", self._start_thread),
            ("POST", "/guilds/{server}/channels", self._create),
            ("PATCH", "/channels/{channel}", self._edit_thread),
            ("DELETE", "/channels/{channel}", self._delete),
            ("PATCH", "/guilds/{server}/members/{user}", self._move),
        ]

    def connect(self, member, channel):
        """None leaves voice."""
        member.voice = channel
        self._discord.gateway.emit(member.server, "VOICE_STATE_UPDATE", member.voice_state())

    def remove(self, channel):
        for member in channel.server.members.values():
            if member.voice is channel:
                self.connect(member, None)
        del channel.server.channels[channel.id]
        self._tell("DELETE", channel)

    def set_archived(self, channel, is_archived):
        if channel.is_archived != is_archived:
            channel.is_archived = is_archived
            self._tell("UPDATE", channel)

    def _start_thread(self, body, _files, channel):
        parent = self._discord.rest.visible(channel)
        _require(parent.bot_permissions, CREATE_THREADS)
        if parent.parent or parent.kind != TEXT:
            raise RefusalError(400, 50024, "Cannot execute action on this channel type")
        if len(parent.server.active_threads) >= self.active_threads:
            raise RefusalError(400, 160006, "Maximum number of active threads reached")
        return self._add(parent.server, body, parent=parent, owner_id=APPLICATION_ID)

    def _create(self, body, _files, server):
        server = self._discord.servers[int(server)]
        _require(server.bot_role.permissions, MANAGE_CHANNELS)
        category = server.channels[int(body["parent_id"])] if body.get("parent_id") else None
        channels = [each for each in server.channels.values() if not each.parent]
        if len(channels) >= SERVER_CHANNELS:
            raise RefusalError(400, 30013, f"Maximum number of guild channels reached ({SERVER_CHANNELS})")
        if category and sum(each.category is category for each in channels) >= CATEGORY_CHANNELS:
            error = {"code": "CHANNEL_PARENT_MAX_CHANNELS", "message": "Maximum number of channels in category reached"}
            raise RefusalError(400, 50035, "Invalid Form Body", errors={"parent_id": {"_errors": [error]}})
        return self._add(server, body, kind=body["type"], category=category)

    def _add(self, server, body, **traits):
        if not 1 <= len(body["name"]) <= 100:
            self._discord.breaches.append("a channel's name must have 1 to 100 characters")
        channel = server.add_channel(body["name"], id=timely_snowflake(), **traits)
        self._tell("CREATE", channel)
        return channel.payload()

    def _edit_thread(self, body, _files, channel):
        thread = self._discord.rest.visible(channel)
        if thread.owner_id != APPLICATION_ID or body.keys() - {"archived", "auto_archive_duration"}:
            self._discord.breaches.append(f"the bot may only archive and reopen its own threads, and sent {body}")
        if thread.is_archived and body["archived"]:
            raise RefusalError(400, 50083, "Thread is archived")
        self.set_archived(thread, body["archived"])
        return thread.payload()

    def _delete(self, _body, _files, channel):
        channel = self._discord.rest.visible(channel)
        _require(channel.bot_permissions, MANAGE_CHANNELS | CONNECT)
        self.deleted.append(channel)
        self.remove(channel)
        return channel.payload()

    def _move(self, body, _files, server, user):
        member = self._discord.servers[int(server)].members.get(int(user))
        if member is None:
            raise RefusalError(404, 10007, "Unknown Member")
        channel = self._discord.rest.visible(body["channel_id"])
        _require(channel.bot_permissions, MOVE_MEMBERS | CONNECT)
        if member.voice is None or channel.kind != VOICE:
            raise RefusalError(400, 40032, "Target user is not connected to voice")
        self.connect(member, channel)
        return member.payload()

    def _tell(self, change, channel):
        event = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
        self._discord.gateway.emit(channel.server, event, channel.payload())


def _require(allowed, needed):
    if needed & ~allowed:
        raise RefusalError(403, 50013, "Missing Permissions")
