"""What the bot reads of a stored server beside its tables, as JSON. A later version may add keys, and change none."""

import json
from dataclasses import asdict

from bot.core import guilds
from bot.features.ladders import ladders, standings
from bot.features.queue import settings
from bot.features.tournaments import state, views
from bot.features.tournaments.report import tournament_json
from storage import games, rooms
from storage.queue import drafts, parties, queues
from storage.web import keys, sites

# These belong to one host, and stay out of a server's export.
NOT_EXPORTED = ("site", "keys", "lobby codes")


async def features(core):
    [guild_id] = await guilds.ids(core)
    found = {"deviations": await _deviations(core, guild_id)}
    async with core.db.read() as db:
        every_queue = [await queues.get(db, guild_id, each) for each in await db.column("SELECT id FROM queues")]
        every_game = await games.select(db, "ladders.guild_id = ?", guild_id)
        in_parties = await parties.of_guild(db, guild_id)
        cups = [views.view_of(await state.of(db, each)) for each in await views.live_first(db, guild_id)]
        site = await sites.of_guild(db, guild_id)
        found |= {
            "queue settings": {each.id: asdict(await settings.of_queue(db, each)) for each in every_queue},
            "parties": {party.id: [member.name for member in party.members] for party in in_parties.values()},
            "drafts": {
                game.id: asdict(await drafts.of_game(db, game))
                for game in every_game
                if game.phase is games.Phase.DRAFTING
            },
            "lobby codes": {game.id: code for game in every_game if (code := await rooms.code(db, game.id))},
            "tournaments": {cup.name: tournament_json(cup) for cup in cups},
            "site": site and asdict(site),
            "named on the web": await db.column("SELECT player_id FROM web_consents ORDER BY player_id"),
            "keys": {key.name: key.hash for key in await keys.of_guild(db, guild_id)},
        }
    return json.loads(json.dumps(found))


async def _deviations(core, guild_id):
    """The ± in each season that Skill rates, which also shows where a ladder switched to it."""
    found = {}
    for ladder in await ladders.of_guild(core, guild_id):
        for season in await standings.seasons_of(core, ladder):
            rows = (await standings.board(core, ladder, season=season)).rows
            if any(row.deviation for row in rows):
                found[f"{ladder.name}, season {season.number}"] = [row.deviation for row in rows]
    return found


def as_far_as(then, now):
    """`now` without the keys that were added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], value) for key, value in now.items() if key in then}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [*map(as_far_as, then, now)]
    return now
