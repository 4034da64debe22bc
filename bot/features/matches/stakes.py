"""What a match that has not been played yet would pay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.core import ledger, people
from bot.core.context import STRANGER, Actor, Core, Person, off_loop
from bot.errors import UserError
from bot.features.ladders import choosing, ladders
from bot.features.matches.outlook import LOSS, WIN, Outlook
from bot.features.matches.result import check_lobby_size, lobby, two_sides
from bot.features.matches.views import Change
from bot.i18n import _
from bot.scoring.ratings.entries import Match, Side
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standing
from bot.scoring.ratings.system import Format
from storage.engine.database import Reader
from storage.games import Game
from storage.ledger import END
from storage.players import Player
from storage.ratings import Step

Groups = Sequence[Sequence[Person]]


@dataclass(frozen=True, slots=True)
class Stake:
    name: str
    rating: float
    changes: tuple[float, ...]
    """What each place pays, first place first."""
    team: int | None = None

    @property
    def last_gaining_place(self) -> int | None:
        return max((place for place, change in enumerate(self.changes, 1) if change > 0), default=None)


@dataclass(frozen=True, slots=True)
class Stakes:
    ladder: str
    players: tuple[Stake, ...]
    chance: float | None = None
    """For teams, the first one's chance to win."""
    strangers: int = 0


async def known_among(core: Core, guild_id: int, everyone: Sequence[Person]) -> list[Player]:
    """Those who are players already, and so may have hidden their figures."""
    named = [person for person in everyone if person != STRANGER]
    return [player for person in named if (player := await people.find(core.db.quick, guild_id, person))]


async def chart(
    core: Core, actor: Actor, ladder_name: str | None, groups: Groups, viewer: Actor | None = None
) -> Stakes:
    """On the ladder that a report would use. `groups` is two sides, or one list of everyone.

    For two sides, such a list is split as the players' open game is, or else in half.
    """
    seats = [person for group in groups for person in group]
    everyone, strangers = [person for person in seats if person != STRANGER], seats.count(STRANGER)
    check_lobby_size(len(seats))
    people.check_distinct(everyone)
    now = core.now()
    async with core.db.read() as db:
        known = {person: await people.find(db, actor.guild_id, person) for person in everyone}
        for player in filter(None, known.values()):
            people.check_viewable(player, viewer)
        # Newcomers stand in the fold under ids that no player has.
        ids = {person: player.id if player else -seat for seat, (person, player) in enumerate(known.items(), 1)}
        shape = Format.SIDES if len(groups) == 2 else Format.LOBBY if strangers else None
        alike = await choosing.open_game(db, actor.guild_id, shape, ladder_name, everyone, now, now)
        game = alike.game if alike and alike.is_exact else None
        shape = shape or await _format_meant(db, actor, game.ladder.name if game else ladder_name, len(everyone))
        sides = [[person] for person in seats] if shape is Format.LOBBY else _two_sides(groups, game, ids)
        result = lobby(sides) if shape is Format.LOBBY else two_sides(sides[0], sides[1], 1)
        found = await choosing.likely_ladder(db, actor, result.size, ladder_name, game)
        result.check_fits(found.ladder)
        outlook = Outlook(found.rules, await ledger.standings_before(db, found.ladder, END, ids.values()), now)

    labels = dict(zip(ids.values(), people.told_apart(everyone), strict=True))
    if shape is Format.SIDES and len(everyone) > 2:
        return _of_teams(found.ladder.name, [[ids[person] for person in side] for side in sides], labels, outlook)
    changes = await off_loop(
        len(seats) ** 2, lambda: _changes_by_place([*labels], strangers, outlook.standings, found.rules, now)
    )
    stakes = [
        Stake(labels[who], each[0].before, tuple(change.points for change in each)) for who, each in changes.items()
    ]
    return Stakes(found.ladder.name, tuple(sorted(stakes, key=lambda stake: -stake.rating)), strangers=strangers)


async def _format_meant(db: Reader, actor: Actor, name: str | None, players: int) -> Format:
    """That of the ladder named, of the channel's default or of all ladders; or else two duel, and more are a lobby."""
    formats = {format_of(ladder.kind) for ladder in await ladders.candidates(db, actor, name)}
    return formats.pop() if len(formats) == 1 else Format.SIDES if players == 2 else Format.LOBBY


def _two_sides(groups: Groups, game: Game | None, ids: Mapping[Person, int]) -> Groups:
    if len(groups) == 2:
        return groups
    [everyone] = groups
    if game:
        return [[each for each in everyone if ids[each] in {player.id for player in team}] for team in game.teams]
    half, left_over = divmod(len(everyone), 2)
    if left_over:
        raise UserError(_("Who plays whom? Write `vs` between the two sides: `Otter, Heron vs Marten`."))
    return everyone[:half], everyone[half:]


def _of_teams(ladder: str, teams: Sequence[Sequence[int]], labels: Mapping[int, str], outlook: Outlook) -> Stakes:
    first_wins, second_wins = (outlook.points(teams[0], teams[1], places) for places in (WIN, LOSS))
    stakes = [
        Stake(labels[who], outlook.shown(who), (wins[who], loses[who]), side)
        for side, (wins, loses) in enumerate([(first_wins, second_wins), (second_wins, first_wins)])
        for who in teams[side]
    ]
    return Stakes(ladder, tuple(stakes), outlook.chance(teams[0], teams[1]))


def _changes_by_place(
    ids: list[int], strangers: int, before: dict[int, Standing], rules: Rules, now: int
) -> dict[int, list[Change]]:
    """A change depends on who plays and not on the others' places, so each rotation gives everyone one place."""
    steps: list[Step] = []
    seats = [*ids, *[None] * strangers]
    for shift in range(len(seats)):
        order = [*enumerate(seats[shift:] + seats[:shift], 1)]
        sides = tuple(Side((player,), place) for place, player in order if player is not None)
        others = tuple(place for place, player in order if player is None)
        steps += ledger.trial(rules, before, Match(now, 0, sides, strangers=others)).values()
    changes: dict[int, list[Change]] = {player: [] for player in ids}
    for step in sorted(steps, key=lambda step: step.place or 0):
        changes[step.player_id].append(Change(step))
    return changes
