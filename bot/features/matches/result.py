"""A result as someone states it, and the checks that need no database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.core import people
from bot.core.context import STRANGER, Person
from bot.errors import UserError
from bot.i18n import _
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.sizes import Size
from bot.scoring.ratings.system import MAX_LOBBY, MAX_TEAM, Format
from bot.text.score import Score, parse_score
from storage.engine.database import Writer
from storage.ladders import Ladder
from storage.matches import NewMatch


@dataclass(frozen=True, slots=True)
class Result:
    format: Format
    sides: Sequence[tuple[Sequence[Person], int]]
    """Each side's people and its place, best first."""
    score: Score | None = None
    strangers: tuple[int, ...] = ()
    """Their places, in a lobby."""
    leavers: frozenset[Person] = frozenset()

    def __post_init__(self) -> None:
        people.check_distinct(self.people)

    @property
    def people(self) -> list[Person]:
        return [person for side, _place in self.sides for person in side]

    @property
    def size(self) -> Size:
        return Size.of(self.format, [len(side) for side, _place in self.sides] + [1] * len(self.strangers))

    def check_fits(self, ladder: Ladder) -> None:
        if format_of(ladder.kind) is self.format:
            return
        if self.format is Format.LOBBY:
            raise UserError(
                _("{ladder} is a ladder for two sides. Use `/match report` or `/match teams`.", ladder=ladder.name)
            )
        raise UserError(_("{ladder} is a ladder for lobbies. Use `/match lobby`.", ladder=ladder.name))

    async def enrolled(self, db: Writer, guild_id: int, played_at: int) -> NewMatch:
        """The match to store, with any newcomers added as players."""
        ids = [each.id for side, _place in self.sides for each in await people.enrol_all(db, guild_id, side)]
        return self.with_ids(ids, played_at)

    def with_ids(self, ids: Sequence[int], played_at: int) -> NewMatch:
        """`ids` are those of `people`."""
        id_of = dict(zip(self.people, ids, strict=True))
        sides = [([id_of[person] for person in side], place) for side, place in self.sides]
        leavers = frozenset(id_of[person] for person in self.leavers)
        return NewMatch(played_at, sides, str(self.score) if self.score else None, self.strangers, leavers)


def two_sides(first: Sequence[Person], second: Sequence[Person], lead: int, score: str | None = None) -> Result:
    """`lead` is 1 if the first side won, -1 if it lost and 0 for a draw. The score reads first side first."""
    for side in (first, second):
        if not 1 <= len(side) <= MAX_TEAM:
            raise UserError(_("A side has 1 to {limit} players, and one here has {n}.", limit=MAX_TEAM, n=len(side)))
    points = parse_score(score) if score else None
    if points and points.stopped and lead == 0:
        raise UserError(_("A match that was cut short is a win for the side that could play on. Say who won."))
    if points and not points.allows(lead):
        outcomes = {1: _("a win"), 0: _("a draw"), -1: _("a loss")}
        raise UserError(
            _(
                "The result is {result} for {side}, but the score {score} is {scored}. Put {side}'s points first.",
                result=outcomes[lead],
                side=first[0].name,
                score=str(points),
                scored=outcomes[points.lead],
            )
        )
    if lead < 0:
        return Result(Format.SIDES, [(second, 1), (first, 2)], points.flipped() if points else None)
    return Result(Format.SIDES, [(first, 1), (second, 1 + lead)], points)


def as_told_by(reporter: Person, sides: Sequence[Sequence[Person]], draw: bool, score: str | None) -> Result:
    """Winners and losers, with a score that reads the reporter's side first, or the winners' if only that fits."""
    winners, losers = sides
    points = parse_score(score) if score and not draw else None
    winners_first = points is not None and (points.lead > 0 or not points.allows(-1)) and points.allows(1)
    if not winners_first and any(person.discord_id == reporter.discord_id for person in losers):
        return two_sides(losers, winners, 0 if draw else -1, score)
    return two_sides(winners, losers, 0 if draw else 1, score)


def lobby(finishers: Sequence[Sequence[Person]], leavers: Iterable[Person] = ()) -> Result:
    """From groups of players in finishing order, where those in one group tied."""
    sides: list[tuple[Sequence[Person], int]] = []
    for tied in finishers:
        place = len(sides) + 1
        sides.extend(([person], place) for person in tied)
    check_lobby_size(len(sides))
    seated = [(side, place) for side, place in sides if STRANGER not in side]
    if len(seated) < 2:
        raise UserError(_("A lobby needs at least two players who are not bots or strangers."))
    left = frozenset(leavers) - {STRANGER}
    if winner := next((side[0] for side, place in seated if place == 1 and side[0] in left), None):
        raise UserError(_("{name} left, and so cannot have won.", name=winner.name))
    return Result(Format.LOBBY, seated, None, tuple(place for side, place in sides if STRANGER in side), left)


def check_lobby_size(size: int) -> None:
    if not 2 <= size <= MAX_LOBBY:
        raise UserError(_("A lobby has 2 to {limit} players, and this one has {n}.", limit=MAX_LOBBY, n=size))
