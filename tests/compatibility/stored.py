"""What earlier versions stored, and what users saw of it then.

`NAME.db.gz` is a database, and `NAME.server.json.gz` its server's export. `NAME.json` has the moment, the tables that
were shown, the state of other features and, beside an export, the Discord server with all that the bot had posted.
"""

import gzip
import json
from contextlib import asynccontextmanager
from datetime import datetime
from itertools import chain
from pathlib import Path
from unittest.mock import patch

import discord

from bot.core import guilds
from bot.core.context import Core
from bot.features import exports
from bot.features.ladders import ladders, standings
from bot.features.leagues import directory, seasons, tables
from storage.engine.database import Database
from tests.support.club import Seen, open_club, walk

DATA = Path(__file__).parent / "data"
DATABASES = sorted(path.name.removesuffix(".db.gz") for path in DATA.glob("*.db.gz"))
SERVERS = sorted(path.name.removesuffix(".server.json.gz") for path in DATA.glob("*.server.json.gz"))


def seen_then(name):
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))


def unpack(name, folder):
    path = folder / "stored.db"
    path.write_bytes(gzip.decompress((DATA / f"{name}.db.gz").read_bytes()))
    return path


async def load_export(name, folder, guild_id=None):
    """Into a new database, whose path it returns."""
    async with Database(folder / "loaded.db") as database:
        core = Core(database, lambda: datetime.fromisoformat(seen_then(name)["at"]))
        await exports.load_server(core, gzip.decompress((DATA / f"{name}.server.json.gz").read_bytes()), guild_id)
    return database.path


async def shown_tables(core):
    """The first page of every season's table of every ladder, and every league's tables, as [rank, name, figure]."""
    [guild_id] = await guilds.ids(core)
    shown = {}
    for ladder in await ladders.of_guild(core, guild_id):
        for season in await standings.seasons_of(core, ladder):
            rows = (await standings.board(core, ladder, season=season)).rows
            shown[f"{ladder.name}, season {season.number}"] = [[row.rank, row.name, row.rating] for row in rows]
    for league in await directory.of_guild(core, guild_id):
        for season in await seasons.of_league(core, league):
            table = await tables.get(core, league, season)
            rows = [[row.rank, table.players[row.player].name, round(row.points, 2)] for row in table.rows]
            shown[f"{league.name}, season {season.number}"] = rows
    return shown


def discord_side(club):
    """What `reopened` needs to make the server again."""
    backend, bot_id = club.env.backend, club.bot.user.id
    guild = backend.get_guild(club.guild.id)
    channels = [channel for channel in backend.channels.values() if channel.guild_id == guild.id]
    roles = [role for role in guild.roles.values() if role.id not in (guild.id, *guild.members[bot_id].role_ids)]
    members = {key: member for key, member in guild.members.items() if key not in (bot_id, guild.owner_id)}
    return {
        "server": guild.id,
        "channels": {channel.name: channel.id for channel in channels},
        "roles": [{"id": role.id, "name": role.name, "permissions": role.permissions} for role in roles],
        "members": [
            {"id": key, "name": member.nick or backend.users[key].name, "roles": list(member.role_ids)}
            for key, member in members.items()
        ],
        "posts": [
            {"id": post.id, "channel": channel.id, "content": post.content}
            | {"embeds": post.embeds, "components": post.components}
            for channel in channels
            for post in backend.messages.get(channel.id, {}).values()
            if not post.flags & discord.MessageFlags.ephemeral.flag
        ],
    }


class OldServer:
    """A stored Discord server, made again with the same ids. It takes the place of the club's own."""

    def __init__(self, club, then):
        self.club, self.then, env = club, then, club.env
        guild = club.guild = env.create_guild("Club", id=then["server"])
        self.channels = {name: self._as(key, guild.create_text_channel, name) for name, key in then["channels"].items()}
        club.channel = self.channels["games"]
        self.roles = {
            role["id"]: self._as(
                role["id"], guild.create_role, role["name"], permissions=discord.Permissions(role["permissions"])
            )
            for role in then["roles"]
        }
        self.members = {
            member["name"]: guild.add_member(
                self._as(member["id"], env.create_user, member["name"]),
                roles=[self.roles[key] for key in member["roles"]],
            )
            for member in then["members"]
        }
        self.controls = {}
        """The first post that has each custom id, and the control."""
        for post in then["posts"]:
            # Pictures are not stored, and a message cannot be empty.
            parts = {"content": post["content"] or "…", "embeds": post["embeds"], "components": post["components"]}
            self._as(post["id"], env.backend.create_message, post["channel"], env.backend.bot_user.id, **parts)
            for control in walk(post["components"]):
                if "custom_id" in control and not control.get("disabled"):
                    self.controls.setdefault(control["custom_id"], (post, control))

    def post(self, title):
        """The first of the stored posts with this title, as it is now."""
        post = next(each for each in self.then["posts"] if title in [embed.get("title") for embed in each["embeds"]])
        return Seen(self.club, post["channel"], post["id"])

    async def press(self, name, custom_id):
        """As it was posted, whatever the message has become since. In a menu, the last option is chosen."""
        post, control = self.controls[custom_id]
        backend, member = self.club.env.backend, self.members[name]
        seen = Seen(self.club, post["channel"], post["id"])
        if not seen.exists:
            self._as(post["id"], backend.create_message, post["channel"], backend.bot_user.id, "Deleted since")
        message = backend.get_message(post["channel"], post["id"])
        message.components = [{"type": 1, "components": [control]}]
        if "options" in control:
            return await self.club.choose(member, seen, [control["options"][-1]["value"]])
        return await self.club.click(member, seen, control["label"])

    def _as(self, snowflake, create, *arguments, **options):
        backend = self.club.env.backend
        with patch.object(backend, "snowflake", chain([snowflake], iter(backend.snowflake, None)).__next__):
            return create(*arguments, **options)


@asynccontextmanager
async def reopened(name, database):
    """Today's bot, started on a database of a stored server a second after that was stored."""
    then = seen_then(name)
    async with open_club(database.with_name("unused.db")) as club:
        await club.advance(seconds=(datetime.fromisoformat(then["at"]) - club.env.now()).total_seconds() + 1)
        server = OldServer(club, then)
        await club.env.settle()
        club.database = database
        await club.restart()
        yield server
