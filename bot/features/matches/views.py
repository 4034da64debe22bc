"""Matches as people see them: what each does to its players, and who has yet to confirm it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, copysign

from bot.core import claims, ledger, people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches.duplicates import SENT
from bot.i18n import Text, _
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standing, Standings, whole
from bot.scoring.ratings.system import Format, Working
from storage import audit, games, matches, players, tournaments
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.ledger import seasons
from storage.matches import OPEN, Match, Participant, Quorum, Referral, Status
from storage.players import Player
from storage.ratings import Step

PAGE_SIZE = 10
# For how long an expired report can still be confirmed, and a match that counts disputed.
LATE_SECONDS = 7 * DAY


@dataclass(frozen=True, slots=True)
class Change:
    """A step in the whole figures that are shown, which add up: before + points + lifted = after."""

    step: Step
    deviation: int | None = None
    """The ± of the rating after it."""

    @property
    def before(self) -> int:
        return whole(self.step.earned_before - self.step.decay_before)

    @property
    def after(self) -> int:
        return whole(self.step.earned - self.step.carried_decay)

    @property
    def lifted(self) -> int:
        return whole(self.step.decay_before - self.step.carried_decay)

    @property
    def points(self) -> float:
        """Whole, unless rounding would hide which way the rating went."""
        points, exact = self.after - self.before - self.lifted, self.step.earned - self.step.earned_before
        if points * exact > 0 or not exact:
            return points if exact else 0
        return copysign(min(0.9, round(abs(exact), 1) or max(0.01, round(abs(exact), 2))), exact)


@dataclass(frozen=True, slots=True)
class MatchView:
    match: Match
    ladder: Ladder
    rules: Rules
    """The rules that rate it."""
    terms: Rules
    """The rules when it was reported, which govern its confirmation."""
    present: Rules
    """The rules now, whose lists its map and characters are chosen from."""
    changes: dict[int, Change]
    """By player id. For a match that does not count, what it would do.

    Empty if anyone in it is hidden from the viewer, since the others' changes would give that rating away.
    """
    before: dict[int, Standing]
    """The standings that those changes start from."""
    decider: Player | None
    namesakes: Sequence[Player] = ()
    """While it is open: its newcomers who have the name of a guest whom nobody has claimed."""
    game_owner: str | None = None
    """Of a lobby that was a scheduled game, for as long as that game is kept."""
    left_before: Mapping[int, int] = field(default_factory=dict)
    """For each leaver who is not hidden: the earlier lobbies of its season that they left."""
    tournament: str | None = None
    """The name of the one that it is a game of."""
    is_sent: bool = False
    """It counts on a game server's word."""

    @property
    def is_lobby(self) -> bool:
        return self.rules.format is Format.LOBBY

    @property
    def is_open(self) -> bool:
        return self.match.status in OPEN

    @property
    def reporter(self) -> Participant | None:
        return next((seat for seat in self.match.participants if seat.player.id == self.match.reporter_id), None)

    @property
    def first_reporter(self) -> Participant | None:
        """The one whose report was corrected."""
        return next((s for s in self.match.participants if s.player.id == self.match.first_reporter_id), None)

    @property
    def is_lapsed(self) -> bool:
        """It has expired, but can still be answered."""
        return self.match.status is Status.EXPIRED and self.match.closes_at is not None

    @property
    def takes_answers(self) -> bool:
        """It does not count, and its players can confirm or dispute it."""
        return self.match.status in (Status.PENDING, Status.REFERRED) or self.is_lapsed

    @property
    def is_unsettled(self) -> bool:
        """A moderator can uphold it."""
        return self.is_open or self.is_lapsed or self.match.is_contested

    @property
    def counts_in_silence(self) -> bool:
        return self.terms.auto_confirm and not (self.awaited or self.needs_moderator or self.match.is_corrected)

    @property
    def needs_moderator(self) -> bool:
        """Its players' confirmations are noted, but do not make it count."""
        has_banned = any(seat.player.banned for seat in self.match.participants)
        return has_banned or self.match.referral not in (None, Referral.UNSEEN)

    @property
    def silent(self) -> list[Participant]:
        """The members who have not reported it, confirmed it or objected to it."""
        return [s for s in self.match.participants if not (s.player.is_guest or s.confirmed or s.objects)]

    @property
    def awaited(self) -> list[Participant]:
        """Those without whom the players cannot make it count."""
        return [seat for seat in self.silent if seat.required or seat.player.id == self.match.first_reporter_id]

    @property
    def confirmers(self) -> list[Participant]:
        """The members whose confirmation it can still use."""
        awaited, first = self.awaited, self.first_reporter
        is_first_enough = first is not None and first in awaited and not (self.is_lobby or self.is_teammate(first))
        awaits_opponent = self.match.quorum == Quorum.CAPTAINS and not all(map(self.is_teammate, awaited))
        if awaited and (self._has_quorum or awaits_opponent or (is_first_enough and not self.needs_majority)):
            return awaited
        return [seat for seat in self.silent if seat in awaited or self._has_say(seat)]

    @property
    def needs_majority(self) -> bool:
        return self.match.quorum == Quorum.MAJORITY

    @property
    def disputers(self) -> list[Participant]:
        """The members who can dispute it though it counts."""
        return self.silent if self.match.status is Status.CONFIRMED and self.match.closes_at else []

    @property
    def confirmations(self) -> tuple[int, int]:
        """How many it has and how many it needs, the reporter's included but a teammate's only towards a majority.

        A stranger counts as a member who never confirms, so naming one never makes a report easier to pass.
        """
        members = sum(not seat.player.is_guest for seat in self.match.participants)
        given = sum(seat.confirmed and self._has_say(seat) for seat in self.match.participants)
        if self.needs_majority:
            return given, max(2, members // 2 + 1)
        return given, max(2, ceil((members + len(self.match.strangers)) / 2) * self.is_lobby)

    @property
    def is_agreed(self) -> bool:
        return self._has_quorum and not self.awaited and not self.needs_moderator

    @property
    def can_be_agreed(self) -> bool:
        given, needed = self.confirmations
        return (
            bool(self.confirmers)
            and given + sum(map(self._has_say, self.silent)) >= needed
            and self._both_sides(self.silent)
        )

    @property
    def _has_quorum(self) -> bool:
        given, needed = self.confirmations
        return given >= needed and self._both_sides(())

    def _has_say(self, seat: Participant) -> bool:
        return self.needs_majority or not self.is_teammate(seat)

    def _both_sides(self, more: Sequence[Participant]) -> bool:
        """Whether a majority, with these added, is not all of one side, as it could be where the sides are uneven."""
        sides = {seat.side for seat in self.match.participants if seat.confirmed or seat in more}
        return not self.needs_majority or len(sides) > 1

    def is_teammate(self, seat: Participant) -> bool:
        reporter = self.reporter
        return reporter is not None and seat.side == reporter.side and seat.player.id != reporter.player.id

    def explanation(self) -> Iterable[Text | str | Working | None]:
        """Only for a view that has changes."""
        system = self.rules.system
        explain = system.explain_with_strangers if self.match.strangers else system.explain
        return explain(ledger.entry_of(self.match), Standings(self.rules.start, self.before))

    def seat_of(self, discord_id: int | None) -> Participant | None:
        return next((s for s in self.match.participants if discord_id and s.player.discord_id == discord_id), None)


async def view_of(db: Reader, match: Match, now: int, viewer: Actor | None = None) -> MatchView:
    """A view is fit for the public, unless it is made for one `viewer` to see in private."""
    [view] = await views_of(db, [match], now, viewer)
    return view


async def views_of(db: Reader, found: Sequence[Match], now: int, viewer: Actor | None) -> list[MatchView]:
    """Each ladder and its rules are read once."""
    settings = {}
    for guild_id, ladder_id in {(match.guild_id, match.ladder_id) for match in found}:
        ladder = await ladders.by_id(db, guild_id, ladder_id)
        settings[ladder_id] = ladder, await ledger.rulebook(db, ladder)
    return [await _view_on(db, *settings[match.ladder_id], match, now, viewer) for match in found]


async def _view_on(
    db: Reader, ladder: Ladder, book: ledger.Rulebook, match: Match, now: int, viewer: Actor | None
) -> MatchView:
    rules, terms = book.before(match.position), book.before((match.reported_at, match.seq))
    known = {seat.player.id: seat.player for seat in match.participants}
    is_viewable = all(people.is_viewable(player, viewer) for player in known.values())
    has_figures = is_viewable and not match.is_unrated
    before = await ledger.standings_before(db, ladder, match.position, known) if has_figures else {}
    steps = ledger.trial(rules, before, ledger.entry_of(match)) if has_figures else {}
    if match.decider_id is not None and match.decider_id not in known:
        known |= await players.by_ids(db, match.guild_id, [match.decider_id])
    changes = {
        player: Change(step, rules.system.deviation(ledger.standing_after(step), step.at))
        for player, step in steps.items()
    }
    view = MatchView(match, ladder, rules, terms, book.current, changes, before, known.get(match.decider_id or 0))
    if match.status is Status.PENDING:
        seated = [seat.player for seat in match.participants]
        alike = await claims.namesakes(db, match.guild_id, map(people.person_of, seated))
        view = replace(view, namesakes=[player for player in seated if player.discord_id in alike])
    if leavers := [s.player.id for s in match.participants if s.is_leaver and people.is_viewable(s.player, viewer)]:
        since = max(season.start for season in await seasons(db, ladder.id) if season.start <= match.position)
        counts = {each: await matches.count_left(db, ladder.id, each, since, match.position) for each in leavers}
        view = replace(view, left_before=counts)
    if view.is_lobby and match.channel_id:
        view = replace(view, game_owner=await games.owner_of_match(db, match.id))
    if tournament := await tournaments.name_of_match(db, match.id):
        view = replace(view, tournament=tournament)
    if match.status is Status.CONFIRMED and not match.decider_id and await audit.is_logged(db, match.id, SENT.code):
        view = replace(view, is_sent=True)
    if is_overdue(match, now):
        status = Status.CONFIRMED if view.counts_in_silence else Status.EXPIRED
        match = replace(match, status=status, closes_at=(match.expires_at or 0) + LATE_SECONDS)
    if match.closes_at is not None and match.closes_at <= now:
        match = replace(match, closes_at=None)
    return view if match is view.match else replace(view, match=match)


def is_overdue(match: Match, now: int) -> bool:
    """Expiry is worked out on reading, so it holds whether or not it has been written down yet."""
    return match.status is Status.PENDING and match.expires_at is not None and match.expires_at <= now


def has_run_out(match: Match, now: int) -> bool:
    return match.status is Status.EXPIRED or is_overdue(match, now)


async def stored(db: Reader, guild_id: int, number: int) -> Match:
    match = await matches.by_number(db, guild_id, number)
    if match is None:
        raise UserError(_("There is no match #{number} on this server.", number=number))
    return match


async def load(db: Reader, guild_id: int, number: int, now: int, viewer: Actor | None = None) -> MatchView:
    return await view_of(db, await stored(db, guild_id, number), now, viewer)


async def show(core: Core, guild_id: int, number: int, viewer: Actor | None = None) -> MatchView:
    async with core.db.read() as db:
        return await load(db, guild_id, number, core.now(), viewer)


async def glance(core: Core, guild_id: int, number: int) -> MatchView:
    """For checks that must be made before an interaction is acknowledged."""
    return await load(core.db.quick, guild_id, number, core.now())


async def pending(core: Core, guild_id: int, person: Person) -> list[MatchView]:
    """The unsettled matches that someone plays in."""
    async with core.db.read() as db:
        player = await people.find(db, guild_id, person)
        reports = await matches.unsettled(db, guild_id, core.now(), player.id) if player else []
        views = await views_of(db, reports, core.now(), None)
    return [view for view in views if view.is_unsettled]


async def history(
    core: Core, guild_id: int, ladder_id: int | None, player_id: int | None, page: int, viewer: Actor | None = None
) -> tuple[list[MatchView], bool]:
    """A page of counted and voided matches, newest first, and whether there is another."""
    if player_id:
        people.check_viewable(await people.get(core, guild_id, player_id), viewer)
    async with core.db.read() as db:
        found = await matches.history(
            db, guild_id, ladder_id=ladder_id, player_id=player_id, offset=(page - 1) * PAGE_SIZE, limit=PAGE_SIZE + 1
        )
        return await views_of(db, found[:PAGE_SIZE], core.now(), viewer), len(found) > PAGE_SIZE


async def numbered_like(core: Core, guild_id: int, typed: str, limit: int) -> list[Match]:
    digits = "".join(character for character in typed if character in "0123456789")[:15]
    return await matches.latest(core.db.quick, guild_id, digits, limit)
