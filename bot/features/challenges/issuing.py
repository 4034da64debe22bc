"""Making a challenge."""

from dataclasses import dataclass

from bot.core import games, ledger, people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.challenges import flow, limits
from bot.features.ladders import choosing, ladders
from bot.features.ladders.choosing import Destination
from bot.features.matches import unanswered
from bot.i18n import _
from bot.questions import Answers
from bot.scoring.ratings.decay import DAY, HOUR
from bot.scoring.ratings.lengths import Length, Lengths, Way, lengths_of
from bot.scoring.ratings.sizes import Size
from bot.scoring.ratings.system import Format
from storage import challenges
from storage import games as stored
from storage.engine.database import Reader
from storage.games import Answer, Game
from storage.ladders import Ladder

MAX_DAYS_AHEAD = 60
MAX_BEST_OF = 99


@dataclass(frozen=True, slots=True)
class Terms:
    opponent: Person | None = None
    ladder: str | None = None
    best_of: int | None = None
    starts_at: int | None = None
    team_size: int | None = None


async def choices(core: Core, ladder: Ladder | None) -> tuple[list[int], dict[int, Length]]:
    """The team sizes that a ladder plays, and its lengths by the `best_of` that asks for each."""
    if ladder is None:
        return [1], {}
    async with core.db.read() as db:
        sizes, rules = await choosing.team_sizes(db, ladder), (await ledger.rulebook(db, ladder)).current
    listed = [each for each in lengths_of(rules.lengths) if each.way is not Way.BY_TWO]
    return sizes, {each.number if each.way is Way.BEST_OF else 2 * each.number - 1: each for each in listed}


async def check(core: Core, actor: Actor, person: Person, terms: Terms, answers: Answers) -> None:
    """Raise what `issue` would, without waiting for the writer."""
    async with core.db.read() as db:
        await _check(db, actor, person, terms, answers, core.now())


async def issue(core: Core, actor: Actor, person: Person, terms: Terms, answers: Answers) -> Game:
    async with core.db.write() as db:
        now = core.now()
        destination, team_size, length = await _check(db, actor, person, terms, answers, now)
        ladder = await destination.made(db, actor, now)
        challenger = await people.enrol(db, actor.guild_id, person)
        opponent_id = (await people.enrol(db, actor.guild_id, terms.opponent)).id if terms.opponent else None
        seated = [*filter(None, [challenger.id, opponent_id])]
        deadline = terms.starts_at or now + destination.rules.challenge_hours * HOUR
        game = await games.schedule(db, flow.OWNER, ladder, seated, actor.channel_id or 0, deadline)
        await challenges.add(db, game, challenger.id, opponent_id, team_size, terms.starts_at)
        await games.set_answer(db, game, challenger.id, Answer.READY)
        if length:
            await stored.set_length(db, game.id, str(length))
        if opponent_id:
            await flow.tell(db, game, flow.News.INVITED, challenger, now)
        await flow.changed(db, game, now)
    return game


async def _check(
    db: Reader, actor: Actor, person: Person, terms: Terms, answers: Answers, now: int
) -> tuple[Destination, int, Length | None]:
    if terms.opponent and terms.opponent.discord_id == person.discord_id:
        raise UserError(_("You cannot challenge yourself. Leave `opponent` out to ask anyone."))
    if terms.starts_at is not None and not now < terms.starts_at <= now + MAX_DAYS_AHEAD * DAY:
        raise UserError(
            _(
                "A game's time must be in the next {days} days. Times are read in the server's time zone.",
                days=MAX_DAYS_AHEAD,
            )
        )
    team_size = terms.team_size or await _usual_size(db, actor, terms.ladder)
    size = Size.of(Format.SIDES, [team_size] * 2)
    destination = await choosing.ladder_for(db, actor, size, terms.ladder, answers)
    ladder, rules = destination.ladder, destination.rules
    if rules.format is not Format.SIDES:
        raise _for_lobbies(ladder.name)
    length = _length(destination, terms.best_of) if terms.best_of else None

    challenger, *named = await people.foresee_all(db, actor.guild_id, [*filter(None, [person, terms.opponent])])
    opponent = next(iter(named), None)
    attendance = await limits.Attendance.at(db, actor.guild_id, terms.starts_at or now)
    attendance.check_self(challenger)
    if opponent:
        attendance.check_other(opponent)
    await limits.check_not_pestering(db, actor.guild_id, challenger, opponent, now)
    if opponent and team_size == 1 and ladder.id:
        await limits.check_pair(db, ladder, rules, challenger, opponent, terms.starts_at, now)
    await unanswered.check(db, actor.guild_id, challenger.id, now)
    return destination, team_size, length


async def _usual_size(db: Reader, actor: Actor, name: str | None) -> int:
    fitting = await ladders.candidates(db, actor, name, Format.SIDES)
    if not fitting and (others := await ladders.candidates(db, actor, None)):
        raise _for_lobbies(others[0].name)
    return min([(await choosing.team_sizes(db, ladder))[0] for ladder in fitting], default=1)


def _for_lobbies(ladder: str) -> UserError:
    return UserError(_("{ladder} is played in lobbies, which `/queue join` gathers.", ladder=ladder))


def _length(destination: Destination, best_of: int) -> Length:
    """Where the ladder lists its lengths, one of those. Best of 5 is also first to 3."""
    wanted, listed = Length(Way.BEST_OF, best_of), destination.rules.lengths
    if not (listed or best_of % 2 or destination.rules.can_draw):
        raise UserError(
            _(
                "{ladder} has no draws, and {length} can end in one. Choose an odd number.",
                ladder=destination.ladder.name,
                length=wanted.words,
            )
        )
    same = [wanted, *([Length(Way.FIRST_TO, wanted.to_win)] if best_of % 2 else [])]
    if found := [each for each in same if not listed or each in lengths_of(listed)]:
        return found[0]
    raise UserError(
        _(
            "Matches on {ladder} are {lengths}, not {wanted}.",
            ladder=destination.ladder.name,
            lengths=Lengths().words(listed),
            wanted=wanted.words,
        )
    )
