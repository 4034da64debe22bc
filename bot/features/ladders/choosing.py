"""Which ladder a match belongs on. Reports, moderators' records, stakes and queues all ask here.

It is the one named; or that of the players' open game; or else the one where this size is played, the channel's default
first. Where several fit, and for the first match of a new team size on a ladder that has matches, it is a question.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.core import competitions, games, ledger, people
from bot.core.context import Actor, Person
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.ladders import rules as ladder_rules
from bot.i18n import Text, _, raw
from bot.questions import Answers, Choice, Question
from bot.scoring.ratings.kinds import KINDS, format_of
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.sizes import Size
from bot.scoring.ratings.system import MAX_TEAM, Format
from storage import ladders as stored
from storage.engine.database import Reader, Writer
from storage.games import Game
from storage.ladders import Ladder

# A size counts as played on a ladder if an open report has it, or one of this many latest matches.
MATCHES_THAT_SHOW_THE_SIZES = 200
# A report can start a ladder before it is confirmed, and a ladder is never deleted.
MAX_EMPTY_LADDERS = 3

WHICH, NEW_SIZE = "ladder", "size"
"""The keys of the questions. An answer is `HERE`, `APART` or another ladder's id."""
HERE, APART = "here", "apart"


@dataclass(frozen=True, slots=True)
class Destination:
    ladder: Ladder
    """Its id is 0 if it is still to be made."""
    rules: Rules
    settings: dict[str, Any] = field(default_factory=dict)
    """Those that a new ladder begins with."""

    async def made(self, db: Writer, actor: Actor, now: int) -> Ladder:
        if self.ladder.id:
            return self.ladder
        ladder = await ladders.add(db, actor, now, self.ladder.name, self.ladder.kind)
        await ladder_rules.store(db, actor, now, ladder, self.settings)
        return ladder


async def ladder_for(
    db: Reader, actor: Actor, size: Size, name: str | None, answers: Answers, game: Game | None = None
) -> Destination:
    """`game` is the open game that the match seems to be. The caller checks the format of a ladder that is named."""
    if game:
        ladders.check_open(game.ladder)
        return await _existing(db, game.ladder)
    everything = await stored.of_guild(db, actor.guild_id)
    named = None if name is None else competitions.named_ladder(everything, name)
    if named and format_of(named.kind) is not size.format:
        return await _existing(db, named)
    if named:
        ladders.check_open(named)
        check_size(named, (await _existing(db, named)).rules, size)
    alike = [each for each in everything if format_of(each.kind) is size.format and not each.archived]
    if not alike:
        first = await ladders.foresee_first(db, actor.guild_id, size.format)
        return Destination(first, KINDS[first.kind])

    usual = [named] if named else await competitions.unnamed(db, actor, alike)
    if len(usual) == 1 and await _is_at_home(db, home := await _existing(db, usual[0]), size):
        return home
    everywhere = [await _existing(db, each) for each in alike]
    taking = [each for each in everywhere if each.rules.takes(size)]
    playing = [each for each in taking if await _plays(db, each, size)]
    if playing and not named:
        return _one_of(playing, answers)
    if len(usual) > 1 and taking and not any([await stored.has_matches(db, each.ladder.id) for each in taking]):
        return _one_of(taking, answers)
    if size.format is Format.LOBBY and taking:
        return _one_of(taking, answers)
    model = next(each for each in everywhere if each.ladder == usual[0])
    offered = sorted(taking, key=lambda each: (each is not model, each not in playing))
    may_start_one = size.format is Format.SIDES and len(everything) < ladders.MAX_LADDERS
    if may_start_one and not actor.is_moderator:
        may_start_one = not playing and await _is_for_players_to_start(db, size, everything)
    return _answered(actor, size, model, offered, everything, answers, may_start_one=may_start_one)


async def likely_ladder(
    db: Reader, actor: Actor, size: Size, name: str | None, game: Game | None = None
) -> Destination:
    """For a match that is only thought of: where a report would ask, its first answer."""
    return await ladder_for(db, actor, size, name, {WHICH: HERE, NEW_SIZE: HERE}, game)


async def open_game(
    db: Reader,
    guild_id: int,
    shape: Format | None,
    name: str | None,
    players: Sequence[Person],
    played_at: int,
    now: int,
) -> games.Likeness | None:
    """The likeliest game in play that has most of these players, on the ladder named or any open one of a format."""
    busy = [each for each in await stored.with_games_in_play(db, guild_id) if shape in (None, format_of(each.kind))]
    if name is not None:
        busy = [*filter(None, [competitions.called(busy, name)])]
    if not busy:
        return None
    known = [await people.find(db, guild_id, person) for person in players]
    ids = [player.id if player else None for player in known]
    alike = [await games.most_like(db, ladder, ids, played_at, now) for ladder in busy]
    return games.likeliest([*filter(None, alike)], lambda each: each.distance)


async def team_sizes(db: Reader, ladder: Ladder) -> list[int]:
    """The even sides that a ladder is for, smallest first: those in its rules, or 1 and 2 if it plays them."""
    place = await _existing(db, ladder)
    sizes = [Size.of(Format.SIDES, [each] * 2) for each in range(1, (MAX_TEAM if place.rules.sizes else 2) + 1)]
    return [size.players // 2 for size in sizes if place.rules.takes(size) and await _plays(db, place, size)] or [1]


def check_size(ladder: Ladder, rules: Rules, size: Size) -> None:
    if not rules.takes(size):
        raise UserError(_limit(ladder, rules, size))


def _limit(ladder: Ladder, rules: Rules, size: Size) -> Text:
    values = {"ladder": ladder.name, "sizes": list(rules.sizes), "size": str(size)}
    if size.format is Format.LOBBY:
        return _("{ladder} takes only lobbies of {sizes} players, not of {size}.", **values)
    return _("{ladder} takes only {sizes} matches, not {size}.", **values)


async def _existing(db: Reader, ladder: Ladder) -> Destination:
    return Destination(ladder, (await ledger.rulebook(db, ladder)).current)


async def _plays(db: Reader, place: Destination, size: Size) -> bool:
    """Of a ladder that takes the size. Listing it in the rules is as good as playing it."""
    return bool(place.rules.sizes) or await stored.has_size(
        db, place.ladder.id, size.players, size.larger_side, MATCHES_THAT_SHOW_THE_SIZES
    )


async def _is_at_home(db: Reader, place: Destination, size: Size) -> bool:
    """Lobbies come in every size, so none is new to a ladder."""
    return place.rules.takes(size) and (
        size.format is Format.LOBBY
        or await _plays(db, place, size)
        or not await stored.has_matches(db, place.ladder.id)
    )


async def _is_for_players_to_start(db: Reader, size: Size, everything: Sequence[Ladder]) -> bool:
    """Uneven sizes are many, and a player who tried them all, or one again and again, would use up the ladders."""
    limited = [place for each in everything if (place := await _existing(db, each)).rules.sizes]
    empty = [each for each in limited if not (each.ladder.archived or await stored.has_matches(db, each.ladder.id))]
    has_had_one = any(each.rules.format is size.format and each.rules.takes(size) for each in limited)
    return size.is_even and not has_had_one and len(empty) < MAX_EMPTY_LADDERS


def _by_answer(offered: Sequence[Destination]) -> dict[str, Destination]:
    return {str(each.ladder.id) if index else HERE: each for index, each in enumerate(offered)}


def _one_of(offered: Sequence[Destination], answers: Answers) -> Destination:
    if len(offered) == 1:
        return offered[0]
    places = _by_answer(offered)
    choices = tuple(Choice(value, raw("{name}", name=each.ladder.name)) for value, each in places.items())
    return places[Question(WHICH, _("Which ladder?"), choices).answer(answers)]


def _answered(
    actor: Actor,
    size: Size,
    model: Destination,
    offered: Sequence[Destination],
    everything: Sequence[Ladder],
    answers: Answers,
    *,
    may_start_one: bool,
) -> Destination:
    """`model` is the ladder that would have been used but for the size. A new one copies its rules."""
    places = _by_answer(offered)
    choices = [Choice(value, _("On {ladder}", ladder=each.ladder.name)) for value, each in places.items()]
    if may_start_one:
        name = ladders.unused_name(everything, str(size))
        rules = model.rules.changed({"team_sizes": (str(size),)})
        settings = {key: value for key, value in rules.values.items() if value != KINDS[rules.kind].values[key]}
        places[APART] = Destination(Ladder(0, actor.guild_id, name, rules.kind), rules, settings)
        choices.append(Choice(APART, _("On its own ladder, “{ladder}”", ladder=name)))
    if not offered and (not choices or answers.get(NEW_SIZE) == HERE):
        check_size(model.ladder, model.rules, size)
    cause = (
        _("{ladder} has no {size} matches so far.", ladder=model.ladder.name, size=str(size))
        if model.rules.takes(size)
        else _limit(model.ladder, model.rules, size)
    )
    ask = _("Where should this one count? Matches on one ladder all move the same ratings.")
    return places[Question(NEW_SIZE, raw("{cause} {ask}", cause=cause, ask=ask), tuple(choices)).answer(answers)]
