"""What a match that has not been played yet would pay."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import ledger, people
from bot.core.context import Actor, Core, Person, off_loop
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches.result import check_lobby_size
from bot.features.matches.views import Change
from bot.i18n import _
from bot.scoring.ratings.entries import Match, Side
from bot.scoring.ratings.kinds import default_for
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standing
from bot.scoring.ratings.system import Format
from storage.ledger import END
from storage.players import Player
from storage.ratings import Step


@dataclass(frozen=True, slots=True)
class Stake:
    name: str
    rating: float
    changes: tuple[float, ...]
    """What each place pays, first place first."""

    @property
    def last_gaining_place(self) -> int | None:
        return max((place for place, change in enumerate(self.changes, 1) if round(change) > 0), default=None)


@dataclass(frozen=True, slots=True)
class Stakes:
    ladder: str
    players: tuple[Stake, ...]


async def known_among(core: Core, guild_id: int, everyone: Sequence[Person]) -> list[Player]:
    """Those who are players already, and so may have hidden their figures."""
    return [player for person in everyone if (player := await people.find(core.db.quick, guild_id, person))]


async def chart(
    core: Core, actor: Actor, ladder_name: str | None, players: Sequence[Person], viewer: Actor | None = None
) -> Stakes:
    """Each player's change for each place, on a ladder for lobbies or, for two players, on any."""
    check_lobby_size(len(players))
    people.check_distinct(players)
    async with core.db.read() as db:
        ladder = await ladders.pick_if_any(db, actor, ladder_name, Format.LOBBY)
        if ladder is None and len(players) == 2:
            ladder = await ladders.pick_if_any(db, actor, None)
        rules = (await ledger.rulebook(db, ladder)).current if ladder else default_for(Format.LOBBY)
        # Newcomers stand in the fold under ids that no player has.
        known = [await people.find(db, actor.guild_id, person) for person in players]
        for player in filter(None, known):
            people.check_viewable(player, viewer)
        ids = [player.id if player else -seat for seat, player in enumerate(known, 1)]
        before = await ledger.standings_before(db, ladder, END, ids) if ladder else {}
    name = ladder.name if ladder else rules.system.ladder_name
    if rules.format is Format.SIDES and len(players) > 2:
        raise UserError(
            _("{ladder} is a ladder for two sides, so its stakes are for exactly two players.", ladder=name)
        )

    by_player = await off_loop(len(ids) ** 2, lambda: _changes_by_place(ids, before, rules, core.now()))
    stakes = [
        Stake(label, by_player[player][0].before, tuple(change.points for change in by_player[player]))
        for label, player in zip(people.told_apart(players), ids, strict=True)
    ]
    return Stakes(name, tuple(sorted(stakes, key=lambda stake: -stake.rating)))


def _changes_by_place(ids: list[int], before: dict[int, Standing], rules: Rules, now: int) -> dict[int, list[Change]]:
    """A change depends on who plays and not on the others' places, so each rotation gives everyone one place."""
    steps: list[Step] = []
    for shift in range(len(ids)):
        order = ids[shift:] + ids[:shift]
        sides = tuple(Side((player,), place) for place, player in enumerate(order, 1))
        steps += ledger.trial(rules, before, Match(now, 0, sides)).values()
    changes: dict[int, list[Change]] = {player: [] for player in ids}
    for step in sorted(steps, key=lambda step: step.place or 0):
        changes[step.player_id].append(Change(step))
    return changes
