"""When a queue has enough players for a game, and which of those waiting they are."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.core import games, ledger
from bot.core.context import off_loop
from bot.features.queue import settings
from bot.features.queue.settings import QueueSettings
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.sizes import Size
from bot.scoring.ratings.system import Format
from bot.scoring.teams import gathering, positions
from bot.scoring.teams.room import ANY, Room
from storage.engine.database import Reader, Writer
from storage.queue import parties, queues
from storage.queue.queues import Entry, Queue

# How long a party lasts after it last joined a queue, so that nobody is pulled in by last week's friends.
PARTY_HOURS = 12

# Every press on a server settles all its queues, so one that can make no game would be searched again and again.
_first_game = lru_cache(maxsize=256)(gathering.first_game)
_lack = lru_cache(maxsize=256)(gathering.lack)


class Line(NamedTuple):
    """Those who wait in a queue, party by party."""

    queue: Queue
    terms: QueueSettings
    parties: list[list[Entry]]
    wishes: dict[int, int]
    """By player id."""

    @property
    def room(self) -> Room:
        return room_of(self.queue, self.terms)

    @property
    def teams(self) -> int:
        return capacity(self.queue) // self.queue.size

    @property
    def playable(self) -> list[list[Entry]]:
        """The others have become too large, or too alike in their positions, since they joined."""
        small = (party for party in self.parties if len(party) <= self.terms.largest_party)
        return [party for party in small if self.room.holds(self.room.load(self.wishes_of(party)))]

    @property
    def is_plain(self) -> bool:
        return not self.terms.positions and len(self.parties) == len(self.wishes)

    def wishes_of(self, party: Sequence[Entry]) -> tuple[int, ...]:
        return tuple(self.wishes[entry.player.id] for entry in party)


class ShortStart(NamedTuple):
    """The vote of those waiting for a lobby to start as they are."""

    size: int
    votes: int

    @property
    def needed(self) -> int:
        return self.size // 2 + 1


def capacity(queue: Queue) -> int:
    return queue.size if games.is_for_lobbies(queue.ladder) else 2 * queue.size


async def short_start(db: Reader, queue: Queue, in_line: Sequence[Entry]) -> ShortStart | None:
    """None where the queue cannot start with these. A vote does not hold for fewer players than it was cast for."""
    size = len(in_line)
    if not (games.is_for_lobbies(queue.ladder) and 2 <= size < queue.size):
        return None
    rules = (await ledger.rulebook(db, queue.ladder)).current
    if not rules.takes(Size.of(Format.LOBBY, [1] * (size + strangers(rules, queue, size)))):
        return None
    return ShortStart(size, sum(0 < (entry.short_size or 0) <= size for entry in in_line))


def strangers(rules: Rules, queue: Queue, players: int) -> int:
    """The seats that a short-handed lobby leaves to bots or strangers: all of them, if the ladder takes so many."""
    return queue.size - players if queue.size - players <= rules.max_strangers else 0


def room_of(queue: Queue, terms: QueueSettings) -> Room:
    return positions.room_for(terms.positions, queue.size)


async def line_of(db: Reader, queue: Queue, in_line: Sequence[Entry]) -> Line:
    terms, ids = await settings.of_queue(db, queue), [entry.player.id for entry in in_line]
    party_of, wished = await parties.of_players(db, ids), await parties.wishes(db, queue.ladder.id, ids)
    together: dict[int, list[Entry]] = {}
    for player_id, entry in zip(ids, in_line, strict=True):
        together.setdefault(party_of[player_id].id if player_id in party_of else -player_id, []).append(entry)
    wishes = {each: positions.wishes_for(terms.positions, wished[each]) for each in ids}
    return Line(queue, terms, [*together.values()], wishes)


async def lack(line: Line) -> gathering.Lack:
    if line.is_plain:
        return gathering.Lack(max(0, capacity(line.queue) - len(line.parties)), [0])
    wishes = tuple(map(line.wishes_of, line.playable))
    return await off_loop(len(wishes) ** 2, lambda: _lack(line.room, wishes, line.teams))


async def stragglers(db: Writer, guild_id: int, now: int) -> list[Entry]:
    """The entries of each party that is not whole in a queue, however the others came to leave it."""
    if not await parties.of_guild(db, guild_id):
        return []
    await parties.dissolve_spent(db, guild_id, now)
    party_of = await parties.of_guild(db, guild_id)
    entries = await queues.entries_of(db, party_of)
    there = {(entry.queue.id, entry.player.id) for entry in entries}
    return [
        entry
        for entry in entries
        if any((entry.queue.id, m.id) not in there for m in party_of[entry.player.id].members)
    ]


async def next_players(db: Reader, queue: Queue) -> list[Entry]:
    in_line, size = await queues.waiting(db, queue.id), capacity(queue)
    if len(in_line) >= size:
        line = await line_of(db, queue, in_line)
        if line.is_plain:
            return in_line[:size]
        playable = line.playable
        wishes = tuple(map(line.wishes_of, playable))
        chosen = await off_loop(len(wishes) ** 2, lambda: _first_game(line.room, wishes, line.teams))
        return [entry for index in chosen or () for entry in playable[index]]
    vote = await short_start(db, queue, in_line) if any(entry.short_size for entry in in_line) else None
    return in_line if vote and vote.votes >= vote.needed else []


async def short_handed(db: Reader, queue: Queue) -> list[Entry]:
    """The most of those waiting who make a lobby or even teams, with parties whole and whatever their positions."""
    line = await line_of(db, queue, await queues.waiting(db, queue.id))
    wishes = [[ANY] * len(party) for party in line.parties]
    for size in range(min(queue.size, len(line.wishes) // line.teams), 2 - line.teams, -1):
        if chosen := gathering.first_game(positions.room_for((), size), wishes, line.teams):
            return [entry for index in chosen for entry in line.parties[index]]
    return []
