"""What a server has for its players, and which of it one of them most likely means."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import competitions, people
from bot.core.competitions import Competition
from bot.core.context import Actor, Core
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.system import Format
from storage import ladders, nicknames, ratings
from storage.ladders import Ladder
from storage.leagues import leagues
from storage.leagues.leagues import League
from storage.queue import queues
from storage.queue.queues import Queue


@dataclass(frozen=True, slots=True)
class Offer:
    ladders: Sequence[Ladder]
    leagues: Sequence[League]
    """Both without the archived ones."""
    is_new: bool
    """It has neither, even in its archive, so its first report will start a ladder."""
    has_nicknames: bool = False

    @property
    def has_games(self) -> bool:
        """Whether its players arrange and report their own."""
        return self.is_new or bool(self.ladders)

    def takes(self, shape: Format) -> bool:
        return (self.is_new and shape is Format.SIDES) or any(format_of(each.kind) is shape for each in self.ladders)


@dataclass(frozen=True, slots=True)
class Ranking:
    likeliest_first: list[Competition]
    played: list[Competition]
    """Those in which the player has a result, in the same order."""


async def of_guild(core: Core, guild_id: int) -> Offer:
    db = core.db.quick
    all_ladders, all_leagues = await ladders.of_guild(db, guild_id), await leagues.of_guild(db, guild_id)
    return Offer(
        [each for each in all_ladders if not each.archived],
        [each for each in all_leagues if not each.archived],
        not (all_ladders or all_leagues),
        await nicknames.is_offered(db, guild_id),
    )


async def for_player(core: Core, actor: Actor) -> Ranking:
    """The channel's default, then what they have played, the latest ladder first. Archived ones come last."""
    player = await people.by_discord_id(core, actor.guild_id, actor.discord_id or 0)
    async with core.db.read() as db:
        by_id = {each.id: each for each in await ladders.of_guild(db, actor.guild_id)}
        all_leagues = await leagues.of_guild(db, actor.guild_id)
        played: list[Competition] = []
        if player:
            played += [by_id[each] for each in await ratings.ladders_of_player(db, player.id)]
            seasons = await leagues.seasons_played(db, player.id)
            for league in all_leagues if seasons else ():
                if any(season.id in seasons for season in await leagues.seasons(db, league.id)):
                    played.append(league)
        everything = [*dict.fromkeys([*played, *by_id.values(), *all_leagues])]
        usual = await competitions.unnamed(db, actor, everything)
    everything.sort(key=lambda each: (each.archived, each not in usual))
    return Ranking(everything, [each for each in everything if each in played])


async def competition(core: Core, guild_id: int, ladder_id: int, league_id: int) -> Competition:
    return await competitions.by_ids(core.db.quick, guild_id, ladder_id, league_id)


async def busy_queues(core: Core, guild_id: int) -> list[tuple[Queue, list[int | None]]]:
    """Those that have someone waiting, the fullest first, each with the Discord ids of who is."""
    async with core.db.read() as db:
        return [
            (queue, [entry.player.discord_id for entry in await queues.waiting(db, queue.id)])
            for queue in await queues.in_use(db, guild_id, None)
        ]
