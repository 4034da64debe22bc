"""Lays a typed list over a stored event. What the list does not mention stays as it is."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, groupby
from typing import Any

from bot.core.context import Person
from bot.errors import UserError
from bot.i18n import _, _n
from bot.questions import Answers, Choice, Question
from bot.scoring.league.event import Finish
from bot.text.roster import Entry

Finishers = Sequence[tuple[Person, Finish]]
Listed = Sequence[tuple[Person, Entry]]

_MOST_NAMED = 8


def amended(stored: Finishers, listed: Listed, answers: Answers) -> Finishers:
    """The people of both lists are stored players with their ids, or newcomers."""
    old, entries = dict(stored), dict(listed)
    if len(entries) < len(listed):
        twice = next(person for person, entry in listed if entries[person] is not entry)
        raise UserError(_("{name} is listed twice. List each player once, with `e1` for a re-entry.", name=twice.name))
    others = [person for person in old if person not in entries]
    is_one_known = len(listed) == 1 and listed[0][0] in old
    if not others or (not is_one_known and _about_others(others).answer(answers) == "remove"):
        places = {person: entry.place for person, entry in listed}
    elif any(entry.is_numbered for _person, entry in listed):
        places = _moved(old, listed)
    else:
        places = _reordered(old, listed, answers)

    def finish(person: Person) -> Finish:
        figures: dict[str, Any] = dict(entries[person].figures) if person in entries else {}
        return replace(old.get(person, Finish(1)), place=places[person], **figures)

    return sorted(((person, finish(person)) for person in places), key=lambda finisher: finisher[1].place)


def _about_others(others: Sequence[Person]) -> Question:
    more = len(others) - _MOST_NAMED
    names = [*(person.name for person in others[:_MOST_NAMED]), *([_("{n} more", n=more)] if more > 0 else [])]
    remove = _n("Remove {n} player", "Remove {n} players", len(others))
    return Question(
        "others",
        _("Your list leaves out {names}. Do they stay in the event?", names=names),
        (Choice("keep", _("Keep them")), Choice("remove", remove)),
    )


def _moved(old: dict[Person, Finish], listed: Listed) -> dict[Person, int]:
    """The listed players take the places that were typed. The others keep their order and their ties around them."""
    places = {
        person: entry.place if entry.is_numbered or person not in old else old[person].place for person, entry in listed
    }
    if all(person in old and old[person].place == place for person, place in places.items()):
        return {person: finish.place for person, finish in old.items()}
    # Where only some finishers are recorded, the places between them belong to players who are not.
    seats = set(_seats([finish.place for finish in old.values()]))
    taken, last = set(_seats([*places.values()])), max(seats)
    free = (seat for seat in count(1) if seat not in taken and (seat in seats or seat > last))
    others = sorted((person for person in old if person not in places), key=lambda person: old[person].place)
    for _place, level in groupby(others, key=lambda person: old[person].place):
        seated = {person: next(free) for person in level}
        places |= dict.fromkeys(seated, min(seated.values()))
    return places


def _seats(places: Sequence[int]) -> list[int]:
    """Ties take up the places that follow: 1, 2, 2 fills 1, 2, 3."""
    return [place + index for place, tied in groupby(sorted(places)) for index, _each in enumerate(tied)]


def _reordered(old: dict[Person, Finish], listed: Listed, answers: Answers) -> dict[Person, int]:
    """With no place typed, newcomers come last, and the order of the rest matters only if the moderator says so."""
    places = {person: finish.place for person, finish in old.items()}
    known = [(person, entry) for person, entry in listed if person in old]
    held = [places[person] for person, _entry in known]
    first_at = {entry.place: place for (_person, entry), place in reversed([*zip(known, sorted(held), strict=True)])}
    as_typed = [first_at[entry.place] for _person, entry in known]
    question = Question(
        "order",
        _("You listed these players in another order than they finished. Do their places change?"),
        (Choice("keep", _("Keep their places")), Choice("typed", _("Use my order"))),
    )
    if as_typed != held and question.answer(answers) == "typed":
        places |= {person: place for (person, _entry), place in zip(known, as_typed, strict=True)}
    newcomers = [person for person, _entry in listed if person not in old]
    return places | dict(zip(newcomers, count(max(_seats([*places.values()])) + 1)))
