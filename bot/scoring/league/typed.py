"""An event's finishers as a typed list has them: `1. Otter k3 w120`."""

from collections.abc import Iterable
from typing import Any

from bot.scoring.league.event import Finish
from bot.text.roster import Entry, quoted
from bot.text.roster.figures import LETTERS


def finish_of(entry: Entry) -> Finish:
    figures: dict[str, Any] = dict(entry.figures)
    return Finish(entry.place, **figures)


def write_finishers(finishers: Iterable[tuple[str, Finish]]) -> str:
    """One player a line, in a form that is read back."""
    listed = list(finishers)
    mark = "T" if len(listed) > 1 and len({finish.place for _name, finish in listed}) == 1 else ""
    return "\n".join(" ".join([f"{mark}{finish.place}.", quoted(name), *extras(finish)]) for name, finish in listed)


def extras(finish: Finish) -> list[str]:
    plain = Finish(finish.place)
    return [
        letter + f"{value:.2f}".removesuffix(".00")
        for letter, field in LETTERS.items()
        if (value := getattr(finish, field)) != getattr(plain, field)
    ]
