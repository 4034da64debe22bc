"""Spins that were granted for a top finish follow their event when it is voided, restored or corrected."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from math import fsum, inf

from bot.features.leagues import results
from bot.features.leagues.results import Held, ScoredEvent
from bot.i18n import DEFAULT_LANGUAGE, Text, Translator, _
from storage import guilds
from storage.engine.database import Reader, Writer
from storage.leagues import league_results
from storage.leagues.league_results import BonusEntry
from storage.leagues.leagues import League
from storage.players import Player
from storage.wheels import wheel_spins
from storage.wheels.wheel_spins import Reward


@dataclass(frozen=True, slots=True)
class SpinChange:
    """What one player gains or loses on one wheel."""

    player: Player
    wheel: str
    unspent: int
    points: float
    """Of spins that were played."""


@dataclass(frozen=True, slots=True)
class Grant:
    like: Reward
    player_id: int
    spins: int


@dataclass(frozen=True, slots=True)
class Settlement:
    report: ScoredEvent
    """The event as it will be."""
    players: Mapping[int, Player]
    toggled: Sequence[Reward] = ()
    """Those that are taken away, or given back if they had been."""
    grants: Sequence[Grant] = ()

    @property
    def changes(self) -> list[SpinChange]:
        unspent: Counter[tuple[int, str]] = Counter()
        points: dict[tuple[int, str], list[float]] = defaultdict(list)
        for each in self.toggled:
            unspent[each.player_id, each.wheel_name] += 0 if each.number else 1 if each.withdrawn else -1
            points[each.player_id, each.wheel_name].append(_points(each))
        for grant in self.grants:
            unspent[grant.player_id, grant.like.wheel_name] += grant.spins
        return [SpinChange(self.players[key[0]], key[1], count, fsum(points[key])) for key, count in unspent.items()]

    def bonuses(self, now: int, say: Translator) -> list[tuple[int, BonusEntry]]:
        """Each with the id of its season."""
        return [
            (each.season_id, BonusEntry(each.player_id, _points(each), say(self._reason(each)), now))
            for each in self.toggled
            if each.season_id is not None
        ]

    def _reason(self, reward: Reward) -> Text:
        if reward.withdrawn:
            return spin_reason(reward.wheel_name, reward.number or 0)
        return reversal_reason(reward.number or 0, results.title(self.report.held.event))

    async def write(self, db: Writer, now: int) -> None:
        """Once the event is stored, since only then do its newcomers have ids."""
        league, held = self.report.league, self.report.held
        say = Translator((await guilds.get(db, league.guild_id)).language or DEFAULT_LANGUAGE)
        for season_id, bonus in self.bonuses(now, say):
            await league_results.add_bonus(db, season_id, bonus)
        for each in self.toggled:
            await wheel_spins.set_withdrawn(db, each.id, not each.withdrawn)
        if self.grants:
            stored = await results.find(db, league, held.event.number)
            real = {line.player_id: kept.player_id for line, kept in zip(held.lines, stored.lines, strict=True)}
            for grant in self.grants:
                for _spin in range(grant.spins):
                    await wheel_spins.grant_like(db, grant.like.id, real[grant.player_id], now)


def spin_reason(wheel: Text | str, number: int | str) -> Text:
    return _("{wheel}, spin #{number}", wheel=wheel, number=number)


def reversal_reason(number: int | str, reason: Text | str) -> Text:
    return _("Spin #{number} reversed: {reason}", number=number, reason=reason)


async def settle(db: Reader, was: ScoredEvent, report: ScoredEvent) -> Settlement:
    toggled, grants = await _moves(db, was.held, _places(report.held), report.players.values())
    return Settlement(report, {**was.players, **report.players}, toggled, grants)


async def count_moved(
    db: Reader, league: League, corrected: Mapping[int, Mapping[Player, int]], restored: Set[int] = frozenset()
) -> int:
    """How many spins would be taken or given if events, by id, had these places. One that is voided has none."""
    moved = 0
    for event_id, number in await wheel_spins.rewarding_events(db, league.id):
        if (places := corrected.get(event_id)) is None:
            continue
        held = await results.find(db, league, number)
        if event_id in restored or not held.event.voided:
            toggled, grants = await _moves(db, held, {player.id: place for player, place in places.items()}, places)
            moved += len(toggled) + sum(grant.spins for grant in grants)
    return moved


def moved_note(count: int) -> Text:
    return _("Spins follow the changed places, with their points. Taken back or given: {n:,}.", n=count)


async def _moves(
    db: Reader, was: Held, after: Mapping[int, int], players: Collection[Player]
) -> tuple[list[Reward], list[Grant]]:
    """Only a player who crosses the line is touched, so what a moderator has done by hand stays done."""
    before, rewards = _places(was), await wheel_spins.of_event(db, was.event.id)
    holders = {(each.wheel_id, each.player_id) for each in rewards if not each.withdrawn}

    def crosses(player: int, top: int, *, into: bool) -> bool:
        return (before.get(player, inf) <= top, after.get(player, inf) <= top) == (not into, into)

    toggled = [
        each
        for each in rewards
        if crosses(each.player_id, each.top, into=each.withdrawn)
        if each.withdrawn or not each.reversed
    ]
    holders |= {(each.wheel_id, each.player_id) for each in toggled}
    widest = {each.wheel_id: each for each in sorted(rewards, key=lambda each: each.top) if not each.wheel_deleted}
    grants = [
        Grant(like, player.id, _spins_each(rewards, like.wheel_id))
        for like in widest.values()
        for player in players
        if before and crosses(player.id, like.top, into=True) and (like.wheel_id, player.id) not in holders
        if not (player.banned or player.is_deleted)
    ]
    return toggled, grants


async def of_removal(db: Reader, league: League, event_ids: Set[int]) -> list[Settlement]:
    """Events that are deleted lose their spins, as voided ones do."""
    settlements = []
    for event_id, number in await wheel_spins.rewarding_events(db, league.id):
        if event_id in event_ids:
            was = await results.whole_report(db, league, number)
            voided = replace(was.held, event=replace(was.held.event, voided=True))
            settlements.append(await settle(db, was, replace(was, held=voided)))
    return settlements


def _places(held: Held) -> dict[int, int]:
    return {} if held.event.voided else {line.player_id: line.finish.place for line in held.lines}


def _points(reward: Reward) -> float:
    return (reward.points or 0) * (1 if reward.withdrawn else -1)


def _spins_each(rewards: Sequence[Reward], wheel_id: int) -> int:
    """A spin that was reversed by hand may have been replaced, so it is not counted."""
    standing = (each for each in rewards if each.wheel_id == wheel_id and (each.withdrawn or not each.reversed))
    return max(Counter(each.player_id for each in standing).values(), default=1)
