"""The one place through which a change reaches whatever follows it in Discord. Call it in the change's transaction.

It declares the topics that other features' changes add. Each is handled by the feature that it is named after.
"""

import json
from collections.abc import Awaitable, Callable, Collection, Iterable

from bot.core.context import Core
from bot.core.outbox import Topic
from storage import club, followers, nicknames, outbox, tournaments
from storage.engine.database import Writer
from storage.followers import Followers
from storage.guilds import Guild
from storage.ladders import Ladder
from storage.ledger import END, Position
from storage.players import Player

BURST_SECONDS = 10

BOARD = Topic[int]("board", BURST_SECONDS)
"""By the board's id."""
CLUB_PANEL = Topic[int]("club.panel")
"""By the id of its channel."""
ROLES = Topic[int]("roles", BURST_SECONDS)
"""All of a server's rank roles."""
ROLE_REMOVAL = Topic[tuple[int, int]]("roles.removal", gather_seconds=0)
"""By Discord's ids of a deleted member and of a role. Nothing else remembers the member."""
NICKNAMES = Topic[int]("nicknames", BURST_SECONDS)
"""All the nicknames of a server that carry a rating."""
NICKNAME_REMOVAL = Topic[tuple[int, str, str]]("nicknames.removal", gather_seconds=0)
"""By a deleted member's id, their own nickname and, as JSON, those that the bot wrote."""
PODIUMS = Topic[int]("season.podiums", BURST_SECONDS)
"""All of a server's posted podiums."""
QUEUES = Topic[int]("queue.review", needs_discord=False)
"""Who may stay in a server's queues, and their messages that show the player with this id, or with 0 all of them."""
CHALLENGES = Topic[int]("challenge.review", BURST_SECONDS, needs_discord=False)
"""Who may stay in a server's challenges, what their cards show, and their deadlines."""
NIGHT = Topic[int]("league.night")
"""The card of the league night with this id."""
TOURNAMENT = Topic[int]("tournament.card")
"""The live message and the podium of the tournament with this id."""
GAME_FIGURES = Topic[int]("game.figures", BURST_SECONDS, background=True)
"""The ratings and stakes on the card of the game with this id."""
LATER_CARDS = Topic[tuple[int, int]]("match.later_cards", BURST_SECONDS, needs_discord=False, background=True)
"""The cards of a ladder's matches that were played from a moment on, which is a whole minute so that rows merge."""
PLAYER_CARDS = Topic[int]("match.player_cards", needs_discord=False)
PLAYER_POSTS = Topic[int]("league.player_posts", needs_discord=False)
"""The match cards, and the posted events, that show the player with this id."""
WHEEL_NAMES = Topic[int]("wheel.names", gather_seconds=0, needs_discord=False)
"""The names that the bot chose for a server's wheels and their sectors."""
TAKE_DOWN = Topic[tuple[int, int]]("message.take_down", gather_seconds=0)
"""By the ids of a channel and of a message of the bot's. It belongs to no feature."""
ARRIVED = Topic[int]("server.arrived", gather_seconds=0, needs_discord=False)

Planner = Callable[[Writer, int, int], Awaitable[None]]


async def ladder(db: Writer, changed: Ladder, since: Position, player_ids: Collection[int] | None = None) -> None:
    """Its ratings may differ from a position in its ledger on: those of these players, or else anyone's."""
    found = await followers.of_ladder(db, changed.guild_id, changed.id, since, player_ids)
    await _tell(db, changed.guild_id, found)
    if found.has_later_cards:
        await LATER_CARDS.add(db, changed.guild_id, (changed.id, since[0] - since[0] % 60))


async def competitions(db: Writer, guild_id: int) -> None:
    """A ladder or a league was made, renamed, archived or brought back."""
    await CLUB_PANEL.add_all(db, guild_id, await club.of_guild(db, guild_id))


async def ladder_details(db: Writer, changed: Ladder) -> None:
    """It was renamed, archived, brought back or given other rules."""
    await ladder(db, changed, END)
    await competitions(db, changed.guild_id)
    await _review_queues(db, changed.guild_id)
    await _redraw(db, await tournaments.live(db, changed.guild_id))


async def league(db: Writer, guild_id: int, league_id: int) -> None:
    """Its name, its seasons or any of its tables changed."""
    await _tell(db, guild_id, await followers.of_league(db, guild_id, league_id))
    await nights(db, guild_id)


async def nights(db: Writer, guild_id: int) -> None:
    """Something that the card of an open night may show changed."""
    await NIGHT.add_all(db, guild_id, await followers.open_nights(db, guild_id))


async def server(db: Writer, guild_id: int) -> None:
    """Something that any table may show changed, such as a player's ban."""
    await _tell(db, guild_id, await followers.of_server(db, guild_id))
    await competitions(db, guild_id)
    await _review_queues(db, guild_id)
    await nights(db, guild_id)


async def renamed(db: Writer, guild_id: int, player_id: int) -> None:
    """Only the tables, and the queues, games and nights that they are in, follow a new name."""
    await _tell(db, guild_id, await followers.of_server(db, guild_id))
    await _review_queues(db, guild_id, player_id)
    await nights(db, guild_id)
    await _redraw(db, [each for each in await tournaments.of_players(db, player_id) if each.status in tournaments.LIVE])


async def settings(db: Writer, old: Guild, new: Guild) -> None:
    """Another time zone moves timers too."""
    await server(db, new.id)
    if new.language != old.language:
        await WHEEL_NAMES.add(db, new.id, 0)
        await _redraw(db, await tournaments.live(db, new.id))
    if new.time_zone != old.time_zone:
        await ARRIVED.add(db, new.id, 0)


async def player(db: Writer, guild_id: int, player_id: int) -> None:
    """They hid, came back or took over another's results, which also changes the messages about their past."""
    await server(db, guild_id)
    await PLAYER_CARDS.add(db, guild_id, player_id)
    await PLAYER_POSTS.add(db, guild_id, player_id)
    await _redraw(db, await tournaments.of_players(db, player_id))


async def deleting_player(db: Writer, guild_id: int, deleted: Player) -> None:
    """Before their Discord id is erased."""
    if member_id := deleted.discord_id:
        roles = await followers.roles_granted(db, deleted.id)
        await ROLE_REMOVAL.add_all(db, guild_id, [(member_id, role_id) for role_id in roles])
        if (wearer := await nicknames.get(db, deleted.id)) and wearer.state is not nicknames.State.OFF:
            await NICKNAME_REMOVAL.add(db, guild_id, (member_id, wearer.own or "", json.dumps(wearer.written)))
    await player(db, guild_id, deleted.id)


async def arrived(db: Writer, guild_id: int) -> None:
    """It was loaded, attached or restored, so its rows are missing or out of date. The bot will `plan` it."""
    await ARRIVED.add(db, guild_id, 0)


async def departed(db: Writer, guild_id: int) -> None:
    """It was deleted, or its history went to another server."""
    await outbox.remove_server(db, guild_id)


async def plan(core: Core, guild_id: int, planners: Iterable[Planner]) -> None:
    async with core.db.write() as db:
        await server(db, guild_id)
        for planner in planners:
            await planner(db, guild_id, core.now())


async def _tell(db: Writer, guild_id: int, found: Followers) -> None:
    await BOARD.add_all(db, guild_id, found.boards)
    await GAME_FIGURES.add_all(db, guild_id, found.games)
    if found.has_challenges:
        await CHALLENGES.add(db, guild_id, 0)
    if found.has_roles:
        await ROLES.add(db, guild_id, 0)
    if found.has_nicknames:
        await NICKNAMES.add(db, guild_id, 0)
    if found.has_closed_season:
        await PODIUMS.add(db, guild_id, 0)


async def _redraw(db: Writer, found: Iterable[tournaments.Tournament]) -> None:
    for each in found:
        await TOURNAMENT.add(db, each.guild_id, each.id)


async def _review_queues(db: Writer, guild_id: int, player_id: int = 0) -> None:
    if await followers.has_queue(db, guild_id):
        await QUEUES.add(db, guild_id, player_id)
