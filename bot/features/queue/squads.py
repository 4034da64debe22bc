"""A game's players as teams are made of them: their parties, positions and ratings, and who leads."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random
from statistics import fmean

from bot.core import games
from bot.core.context import off_loop
from bot.features.matches.outlook import Outlook, outlook_of
from bot.features.queue import settings as queue_settings
from bot.features.queue.settings import QueueSettings
from bot.features.queue.team_settings import Captains
from bot.scoring.teams import drafting, positions
from bot.scoring.teams.balance import Squad, best_split, bits
from bot.scoring.teams.room import ANY
from storage.engine.database import Reader, Writer
from storage.games import Game
from storage.queue import drafts, parties
from storage.queue.drafts import Draft, Method

# Teams are nearly as even as others if the favourite's chance is no more than this much higher.
NEARLY_AS_EVEN = 0.03

LOT = Random()


@dataclass
class Table:
    """A game with all that its draft depends on. Players are known by the indices of their seats."""

    game: Game
    draft: Draft
    settings: QueueSettings
    outlook: Outlook

    @property
    def is_lobby(self) -> bool:
        return games.is_for_lobbies(self.game.ladder)

    @property
    def size(self) -> int:
        return len(self.game.seats) // 2

    @property
    def position_names(self) -> list[str]:
        """A game that a moderator started short has none."""
        return positions.names_of(self.settings.positions) if len(self.settings.positions) == self.size else []

    @cached_property
    def squad(self) -> Squad:
        """A moderator can start a game whose wishes, or even whose parties, cannot be met. Those then give way."""
        together, seats = defaultdict(list), self.draft.seats
        for index, seat in enumerate(seats):
            together[-1 - index if seat.party is None else seat.party].append(index)
        room, grouped = positions.room_for(self.settings.positions, self.size), [*map(tuple, together.values())]
        wishes, free = [seat.wishes for seat in seats], Squad.free(len(seats))
        tries = ((grouped, wishes), (grouped, free.wishes), (free.parties, wishes), (free.parties, free.wishes))
        return next(squad for each in tries if (squad := Squad(room, *each)).can_finish())

    @cached_property
    def ratings(self) -> list[float]:
        return [*map(self.outlook.shown, self.game.player_ids)]

    @cached_property
    def public_ratings(self) -> list[float]:
        """For choices that would give a rating away. Someone hidden counts as the average of the others."""
        rated = [*zip(self.ratings, self.game.seats, strict=True)]
        usual = fmean([rating for rating, seat in rated if not seat.player.hidden] or [0])
        return [usual if seat.player.hidden else rating for rating, seat in rated]

    def best_first(self, seats: Sequence[int]) -> list[int]:
        """The hidden come last."""
        return sorted(seats, key=lambda seat: (self.game.seats[seat].player.hidden, -self.public_ratings[seat]))

    def player_ids(self, seats: Sequence[int]) -> list[int]:
        return [self.game.seats[seat].player.id for seat in seats]

    def set_teams(self, teams: Sequence[Sequence[int]]) -> None:
        """Full teams also get their positions."""
        for side, team in enumerate(teams):
            for seat in team:
                self.draft.seats[seat].side = side
        if self.position_names and not self.squad.left_out_of(*teams):
            for team in teams:
                given = self.squad.room.positions([self.squad.wishes[seat] for seat in team])
                for seat, position in zip(team, given, strict=True):
                    self.draft.seats[seat].position = self.position_names[position]

    def set_captains(self, captains: Sequence[int]) -> None:
        for index, seat in enumerate(self.draft.seats):
            seat.is_captain = index in captains


async def table_of(db: Reader, game: Game, now: int) -> Table:
    outlook = await outlook_of(db, game.ladder, game.player_ids, now)
    return Table(game, await drafts.of_game(db, game), await queue_settings.of_game(db, game), outlook)


async def note_wishes(db: Writer, game: Game) -> None:
    """When a queue fills. Whatever its players change afterwards is for their next game."""
    settings, ids = await queue_settings.of_game(db, game), game.player_ids
    if games.is_for_lobbies(game.ladder) or not (settings.positions or settings.largest_party > 1):
        return
    draft, party_of = await drafts.of_game(db, game), await parties.of_players(db, ids)
    wished = await parties.wishes(db, game.ladder.id, ids)
    has_positions = 2 * len(settings.positions) == len(ids)
    for seat, player_id in zip(draft.seats, ids, strict=True):
        party = party_of.get(player_id)
        seat.party = min(ids.index(each.id) for each in party.members if each.id in ids) if party else None
        seat.wishes = positions.wishes_for(settings.positions, wished[player_id]) if has_positions else ANY
    await drafts.save(db, game, draft)


async def next_split(table: Table, other_than: Sequence[int] = ()) -> int | None:
    """The most even teams, or random ones, that this game has not had."""
    is_random = table.draft.method is Method.RANDOM
    ratings = [LOT.random() for _seat in table.ratings] if is_random else table.ratings
    squad, barred = table.squad, [*table.draft.splits, *other_than]
    return await off_loop(2**table.size, lambda: best_split(squad, ratings, other_than=barred))


async def first_split(db: Reader, table: Table) -> int:
    """Those who play on together get other teams than last time, if any are nearly as even."""
    best, ids = await next_split(table) or 0, table.game.player_ids
    before = await drafts.last_sides(db, table.game) if table.size > 1 else {}
    if before.keys() != {*ids} or best != bits(i for i, each in enumerate(ids) if before[each] == before[ids[0]]):
        return best
    other = await next_split(table, [best])
    if other and (table.draft.method is Method.RANDOM or _edge(table, other) - _edge(table, best) <= NEARLY_AS_EVEN):
        return other
    return best


def deal(table: Table, split: int) -> None:
    """Teams that nobody drafted. Where they need captains, each has its best, or with random captains anyone."""
    teams = table.squad.teams(split)
    table.draft.splits.append(split)
    table.set_teams(teams)
    if table.settings.needs_captains:
        is_random = table.settings.captains == Captains.RANDOM
        table.set_captains([LOT.choice(team) if is_random else table.best_first(team)[0] for team in teams])


def choose_captains(table: Table) -> list[int]:
    """Any volunteer stays. The weaker comes first, and so picks first."""
    everyone, ratings, volunteers = range(len(table.ratings)), table.public_ratings, {*table.draft.captains}
    pairs = [pair for pair in combinations(table.best_first(everyone), 2) if volunteers <= {*pair}]

    def hidden(pair: tuple[int, int]) -> int:
        return sum(table.game.seats[seat].player.hidden for seat in pair)

    if table.settings.captains == Captains.RANDOM:
        LOT.shuffle(pairs)
    elif table.settings.captains == Captains.CLOSEST:
        pairs.sort(key=lambda pair: (hidden(pair), abs(ratings[pair[0]] - ratings[pair[1]])))
    else:
        pairs.sort(key=hidden)
    chosen = next(pair for pair in pairs if drafting.can_oppose(table.squad, *pair))
    return sorted(chosen, key=ratings.__getitem__)


def _edge(table: Table, split: int) -> float:
    return abs(table.outlook.chance(*map(table.player_ids, table.squad.teams(split))) - 0.5)
