"""Which of a moderator's results, alone or in a typed list, are games that are here already. Only they can say."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.matches import duplicates, views
from bot.features.matches.duplicates import NEARBY_SECONDS
from bot.features.matches.stating import is_same, placings, score_for, stated
from bot.i18n import Text, _, join, raw
from bot.questions import Answers, Choice, Question
from bot.text.moments import moment_at
from bot.text.roster.results import Line
from storage import matches
from storage.matches import OPEN, Match, NewMatch, Status


class Stated(NamedTuple):
    line: Line
    ladder_id: int
    result: NewMatch


class Repeat(NamedTuple):
    note: Text
    settles: int | None = None
    """The number of the open report that takes the line's result. Without one, the line is left out."""


class CountedAlreadyError(UserError):
    def __init__(self, number: int) -> None:
        super().__init__(_("Nothing was added. Match #{number} counts once.", number=number))


async def report_settled_by(snapshot: Snapshot, ladder_id: int, typed: NewMatch, answers: Answers) -> int | None:
    """For one result: the number of the open report that the moderator says it is. One that counts is an error.

    They are asked about an open report, which would count later, and a game server's match, which has no card.
    """
    db, actor, player_id = snapshot.db, snapshot.actor, typed.sides[0][0][0]
    span = typed.played_at - NEARBY_SECONDS, typed.played_at + NEARBY_SECONDS
    sent = {each.id for each in await duplicates.sent_near(db, player_id, typed.played_at)}

    def is_in_doubt(match: Match) -> bool:
        if waits(match, snapshot.now):
            return sides_of(stated(match)) == sides_of(typed)
        return match.id in sent and placings(stated(match)) == placings(typed)

    def distance(match: Match) -> tuple[bool, int, int]:
        return placings(stated(match)) != placings(typed), abs(match.played_at - typed.played_at), -match.number

    nearby = await matches.played_between(db, actor.guild_id, [player_id], *span)
    alike = [match for match in nearby if match.ladder_id == ladder_id and is_in_doubt(match)]
    twin = min(alike, key=distance, default=None)
    if twin is None:
        return None
    counts = twin.status is Status.CONFIRMED
    same = _("Same game") if counts else _("Same game: count it as typed")
    choices = Choice("same", same), Choice("another", _("Another game"))
    if Question(f"twin:{twin.number}:{counts}", _asking(_likeness(typed, twin)), choices).answer(answers) != "same":
        return None
    if counts:
        raise CountedAlreadyError(twin.number)
    return twin.number


async def among(snapshot: Snapshot, listed: Sequence[Stated], at: int, answers: Answers) -> dict[Line, Repeat]:
    """Each stored match is paired with one line at most, the closest likeness first."""
    player_ids = sorted({player for each in listed for side, _place in each.result.sides for player in side})
    span = at - NEARBY_SECONDS, at + NEARBY_SECONDS
    nearby = await matches.played_between(snapshot.db, snapshot.actor.guild_id, player_ids, *span)
    free = {match.number: match for match in nearby if match.status is Status.CONFIRMED or waits(match, snapshot.now)}
    results = {number: stated(match) for number, match in free.items()}
    likenesses: list[Callable[[NewMatch, Match], bool]] = [
        lambda typed, match: is_same(typed, results[match.number]),
        lambda typed, match: placings(typed) == placings(results[match.number]),
        lambda typed, match: (
            match.status is not Status.CONFIRMED and sides_of(typed) == sides_of(results[match.number])
        ),
    ]
    twins: dict[Line, Match] = {}
    for is_alike in likenesses:
        for line, ladder_id, typed in (each for each in listed if each.line not in twins):
            if twin := next((m for m in free.values() if m.ladder_id == ladder_id and is_alike(typed, m)), None):
                twins[line] = free.pop(twin.number)

    found = {}
    for index, (line, _ladder_id, typed) in enumerate(listed):
        earlier = next((each.line for each in listed[:index] if is_same(each.result, typed)), None)
        if twin := twins.get(line):
            if _is_same_game(
                line, "stored" if twin.status is Status.CONFIRMED else "open", _likeness(typed, twin), answers
            ):
                found[line] = _repeat_of(twin)
        elif earlier:
            likeness = _("Line {number} has the same result.", number=earlier.number)
            if _is_same_game(line, "twice", likeness, answers):
                found[line] = Repeat(_("the same as line {number}", number=earlier.number))
    return found


def waits(match: Match, now: int) -> bool:
    return match.status in OPEN or (views.has_run_out(match, now) and (match.closes_at or 0) > now)


def sides_of(match: NewMatch) -> set[frozenset[int]]:
    return {side for side, _place in placings(match)}


def _likeness(typed: NewMatch, twin: Match) -> Text:
    stored, facts = stated(twin), {"number": twin.number, "when": moment_at(twin.played_at)}
    likeness = (
        _("This looks like match #{number} of {when}, which counts.", **facts)
        if twin.status is Status.CONFIRMED
        else _("This looks like match #{number} of {when}, which is reported and not yet settled.", **facts)
    )
    if placings(stored) != placings(typed):
        return join(" ", [likeness, _("That report has another outcome.")])
    score = score_for(stored, typed.sides[0][0][0])
    return join(" ", [likeness, _("Its score is {score}.", score=score) if score and score != typed.score else None])


def _repeat_of(twin: Match) -> Repeat:
    if twin.status is Status.CONFIRMED:
        return Repeat(_("counts already as match #{number}", number=twin.number))
    return Repeat(_("settles match #{number}", number=twin.number), twin.number)


def _is_same_game(line: Line, kind: str, likeness: Text, answers: Answers) -> bool:
    choices = (
        Choice("same", _("Same game: count it as typed"), for_all=_("Settle all like this"))
        if kind == "open"
        else Choice("same", _("Same game: leave it out"), for_all=_("Leave out all like this")),
        Choice("another", _("Another game"), for_all=_("Record all like this")),
    )
    text = line.about(_asking(likeness))
    return Question(f"{kind}:{line.number}", text, choices).answer(answers) == "same"


def _asking(likeness: Text) -> Text:
    return raw("{likeness} {ask}", likeness=likeness, ask=_("Is it that game, or another?"))
