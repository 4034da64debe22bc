"""Each entrant's chance of the title, from the ladder's ratings."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.core.context import Core
from bot.features.matches.outlook import outlook_of
from bot.features.tournaments import state as states
from bot.features.tournaments import views
from bot.features.tournaments.state import State
from bot.features.tournaments.views import TournamentView
from bot.scoring.ratings.system import RatingSystem, Strength
from bot.scoring.tournaments import History
from bot.scoring.tournaments.chances import title_chances
from storage.tournaments import Status

# By a digest of all that they are made from.
_known = LRUCache[bytes, dict[int, float]](50_000, len)
# Those who ask at once wait for the first.
_turns = WeakValueDictionary[bytes, asyncio.Lock]()


def has_chances(state: State) -> bool:
    """Not while someone hidden is still in, since anyone's chance would tell their rating."""
    hidden = [each for each in state.entrants if any(player.hidden for player in each.players)]
    return state.tournament.status is Status.RUNNING and not any(map(state.is_still_in, hidden))


async def with_chances(
    core: Core, guild_id: int, tournament_id: int, asker: int | None = None
) -> TournamentView | None:
    """`asker` is whose turn at the workers it takes."""
    async with core.db.read() as db:
        if (state := await states.find(db, guild_id, tournament_id)) is None:
            return None
        if not has_chances(state):
            return views.view_of(state)
        shown = [player.id for each in state.entrants for player in each.players if not player.hidden]
        # To the hour, so that a rating which ages by the second can still be found again.
        outlook = await outlook_of(db, state.tournament.ladder, shown, core.now() // 3600 * 3600 + 3600)
    teams = {seed: [outlook.strength(player.id) for player in each.players] for seed, each in state.by_seed.items()}
    inputs = state.history, outlook.rules.system, teams
    async with _turns.setdefault(key := sha256(repr(inputs).encode()).digest(), asyncio.Lock()):
        if (found := _known.get(key)) is None:
            found = _known[key] = await core.workers.run(worked_out, *inputs, owner=asker)
    return replace(views.view_of(state), chances=found)


def worked_out(history: History, system: RatingSystem, teams: Mapping[int, list[Strength]]) -> dict[int, float]:
    beats = {one: {other: system.win_chance(teams[one], teams[other]) for other in teams} for one in teams}
    return title_chances(history, beats)
