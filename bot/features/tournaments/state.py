"""A tournament as it is stored, and the draw that follows from that. In the draw, an entrant is their seed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.core.context import off_loop
from bot.errors import UserError
from bot.features.tournaments.memo import Memo, memo_of
from bot.features.tournaments.options import Options
from bot.i18n import _
from bot.scoring.tournaments import Draw, Forfeit, Format, Game, History, Pairing, Phase, Plan, Result, derive
from bot.scoring.tournaments import Status as GameStatus
from bot.text.score import parse_score
from storage import matches, tournament_games, tournaments
from storage.engine.database import Reader
from storage.games import Phase as GamePhase
from storage.tournament_games import Booking, Report
from storage.tournaments import Entrant, Status, Tournament

_NO_DRAW = Draw((), (), Phase.OPENING)


@dataclass(frozen=True)
class State:
    tournament: Tournament
    entrants: Sequence[Entrant]
    """In the order of signing up."""
    pairings: Sequence[Pairing] = ()
    bookings: Sequence[Booking] = ()
    memo: Memo = field(default_factory=Memo, compare=False, repr=False)

    @cached_property
    def options(self) -> Options:
        return Options(**self.tournament.settings)

    @cached_property
    def plan(self) -> Plan:
        return self.options.plan(Format(self.tournament.format))

    @property
    def has_started(self) -> bool:
        return self.tournament.started_at is not None

    @property
    def signed_up(self) -> list[Entrant]:
        """Without teams that are not whole. Those beyond the cap are the waiting list."""
        return [each for each in self.entrants if each.turn]

    @cached_property
    def by_seed(self) -> Mapping[int, Entrant]:
        seeded = {each.seed: each for each in self.entrants if each.seed and self.has_started}
        return dict(sorted(seeded.items()))

    @cached_property
    def history(self) -> History:
        left = sorted((each.left_turn, seed, each.left_phase) for seed, each in self.by_seed.items() if each.left_turn)
        lineup = {seed: [player.id for player in each.players] for seed, each in self.by_seed.items()}
        return History(
            self.plan,
            [*self.by_seed],
            self.pairings,
            self.memo.results(lineup, self.bookings, self.result_of),
            [Forfeit(each.slot, each.seeds, each.forfeits) for each in self.bookings if each.forfeits],
            {seed: Phase(phase) for _turn, seed, phase in left},
        )

    @cached_property
    def draw(self) -> Draw:
        return derive(self.history, self.memo.groups) if self.has_started else _NO_DRAW

    @cached_property
    def booked(self) -> Mapping[str, Booking]:
        """By slot: the scheduled game of those whom the draw now has there. A lobby's may have more."""
        sides = {game.key: game.sides for game in self.draw.games}
        return {
            each.slot: each
            for each in self.bookings
            if (drawn := sides.get(each.slot)) and (drawn == each.seeds or {*drawn} <= {*each.seeds})
        }

    @cached_property
    def ready(self) -> list[Game]:
        """The games to be played now."""
        is_off, ready = self.tournament.status is Status.CANCELLED, GameStatus.READY
        return [] if is_off else [game for game in self.draw.games if game.status is ready]

    def game_of(self, game_id: int) -> Game | None:
        """The game of the draw that a scheduled game stands for, unless a correction has undone it."""
        slot = next((slot for slot, each in self.booked.items() if each.game_id == game_id), None)
        return next((game for game in self.draw.games if game.key == slot), None)

    def entrant_of(self, discord_id: int | None) -> Entrant | None:
        """The entry that a member has agreed to."""
        return next((e for e in self.entrants if (own := e.member(discord_id)) and own not in e.invited), None)

    def is_still_in(self, entrant: Entrant) -> bool:
        """Whether they may yet have a game to play."""
        return not entrant.left_turn and any(each.entrant == entrant.seed and not each.out for each in self.draw.places)

    def result_of(self, booking: Booking) -> Result | None:
        """A side of the match stands for the one entrant whose players it has, so a team may field a substitute."""
        report = booking.report
        if report is None or report.status is not matches.Status.CONFIRMED:
            return None
        seed_of = {p.id: seed for seed in booking.seeds if seed in self.by_seed for p in self.by_seed[seed].players}
        found = [({seed_of[each] for each in side if each in seed_of}, place) for side, place in report.sides]
        placed = {min(seeds): place for seeds, place in found if len(seeds) == 1}
        if len(placed) < 2:
            return None
        return Result(booking.slot, [*placed], [*placed.values()], _scores(report) if len(found) == 2 else None)

    def with_booking(self, changed: Booking) -> "State":
        return replace(self, bookings=[changed if e.game_id == changed.game_id else e for e in self.bookings])

    async def derived(self) -> "State":
        """Works a large draw out on a thread. It is then kept."""
        await off_loop(len(self.entrants) + len(self.bookings), lambda: (self.booked, self.ready))
        return self


def _scores(report: Report) -> tuple[float, float] | None:
    """One pair of numbers is the count, and several are sets."""
    sets = parse_score(report.score).sets if report.score else ()
    if len(sets) > 1:
        return sum(each.first > each.second for each in sets), sum(each.first < each.second for each in sets)
    return (sets[0].first, sets[0].second) if sets else None


def is_awaited(report: Report | None) -> bool:
    """Whether it does not count, but its players can still make it."""
    if report is None:
        return False
    return report.status in matches.OPEN or (report.status is matches.Status.EXPIRED and report.closes_at is not None)


def has_lapsed(booking: Booking) -> bool:
    """Nobody confirmed its report in time."""
    report = booking.report
    return booking.phase is GamePhase.REPORTED and report is not None and report.status is matches.Status.EXPIRED


async def of(db: Reader, tournament: Tournament) -> State:
    rows = await tournament_games.booking_rows(db, tournament.id)
    memo = memo_of(tournament.id, len(rows))
    bookings = await off_loop(len(rows), lambda: memo.bookings(rows))
    entrants, pairings = (
        await tournaments.entrants(db, tournament.id),
        await tournament_games.pairings(db, tournament.id),
    )
    return await State(tournament, entrants, pairings, bookings, memo).derived()


async def find(db: Reader, guild_id: int, tournament_id: int) -> State | None:
    tournament = await tournaments.get(db, guild_id, tournament_id)
    return await of(db, tournament) if tournament else None


async def load(db: Reader, guild_id: int, tournament_id: int, *wanted: Status) -> State:
    """With `wanted`, it refuses any other status."""
    state = await find(db, guild_id, tournament_id)
    if state is None:
        raise UserError(_("That tournament no longer exists."))
    check_status(state.tournament, *wanted)
    return state


def check_status(tournament: Tournament, *wanted: Status) -> None:
    if wanted and tournament.status not in wanted:
        name = tournament.name
        causes = {
            Status.SIGNUP: _("{tournament} has not started yet.", tournament=name),
            Status.RUNNING: _("{tournament} has already started.", tournament=name),
            Status.FINISHED: _("{tournament} is over.", tournament=name),
            Status.CANCELLED: _("{tournament} was cancelled.", tournament=name),
        }
        raise UserError(causes[tournament.status])
