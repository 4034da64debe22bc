"""The questions that a list can raise, and its refusals."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import UserError
from bot.i18n import Markup, Text, _, _n, join, raw
from bot.questions import Answers, Choice, Question
from bot.text.roster.model import Item, Purpose

MAX_SHOWN = 8


def shown(item: Item) -> str:
    return item.name[:64] if item.member is None else Markup(f"<@{item.member}>")


def _some(parts: Sequence[object]) -> Text:
    return join(", ", [*parts[:MAX_SHOWN], "…" if len(parts) > MAX_SHOWN else None])


def unreadable(text: str) -> UserError:
    return UserError(
        _(
            "I cannot read “{text}” in that list. Remove it or, if it belongs to a name, put the name in quotes.",
            text=text.strip()[:50],
        )
    )


def stray_tie() -> UserError:
    return UserError(_("`=` marks a tie, so it needs a player on each side: `Otter, Marten = Badger`."))


def worst_first(word: str) -> UserError:
    return UserError(_("“{word}” turns the order round. List the winner first, or number the places.", word=word))


def unplaced(item: Item) -> UserError:
    return UserError(_("I cannot tell which place {name} took. Give every player one number.", name=shown(item)))


@dataclass(frozen=True, slots=True)
class Doubts:
    """Each method gives the answer if there is one, and raises its question otherwise."""

    answers: Answers

    def _ask(self, key: str, text: Text, **choices: Text) -> str:
        return Question(key, text, tuple(Choice(*choice) for choice in choices.items())).answer(self.answers)

    def is_one_name(self, typed: str, other: Text) -> bool:
        text = _("Is “{text}” one player's name?", text=typed[:100])
        return self._ask(f"name:{typed}", text, name=_("Yes, one name"), other=other) == "name"

    def is_one_player(self, typed: str, names: Sequence[str]) -> bool:
        return self.is_one_name(typed, _("No: {reading}", reading=_some(names)))

    def is_someone_else(self, typed: str, player: str, rest: Sequence[str]) -> bool:
        text = _(
            "I know **{name}**, but cannot read “{rest}” beside that name. Who is “{text}”?",
            name=player,
            rest=" … ".join(rest)[:100],
            text=typed[:100],
        )
        known = _("{name}: leave the rest out", name=player[:40])
        return self._ask(f"rest:{typed}", text, known=known, other=_("Someone else")) == "other"

    def check_one_number(self, typed: str) -> None:
        text = _("Is “{text}” one number? If it is two, say what each is: `k3 w120`.", text=typed)
        self._ask(f"number:{typed}", text, one=_("One number"))

    def is_thousands(self, typed: str, item: Item) -> bool:
        text = _("Is “{text}” after {name} knockouts, or winnings in thousands?", text=typed, name=shown(item))
        return self._ask(f"thousands:{typed}", text, knockouts=_("Knockouts"), winnings=_("Winnings")) == "winnings"

    def is_a_player(self, typed: str, before: Item) -> bool:
        text = _("Is “{text}” a player, or a note on {name}?", text=typed[:100], name=shown(before))
        return self._ask(f"note:{typed}:{before.who}", text, name=_("A player"), note=_("A note")) == "name"

    def is_a_stranger(self, name: str) -> bool:
        text = _("Is “{name}” the player of that name, or a seat that is nobody's?", name=name)
        choices = {"stranger": _("A bot or stranger"), "player": _("A player")}
        return self._ask(f"stranger:{name.lower()}", text, **choices) == "stranger"

    def is_one_figure(self, typed: str) -> bool:
        text = _("Is “{text}” one number, or does the next place start after its comma?", text=typed)
        return self._ask(f"figure:{typed}", text, one=_("One number"), two=_("The next place")) == "one"

    def is_a_tie(self, index: int, first: Item, second: Item) -> bool:
        text = _("Did {first} and {second} share a place?", first=shown(first), second=shown(second))
        return self._ask(f"tie:{index}", text, tie=_("Yes, they tied"), order=_("No, in that order")) == "tie"

    def did_all_tie(self) -> bool:
        text = _("Every player has the same number. Did they all tie?")
        return self._ask("all tied", text, tie=_("Yes, they tied"), order=_("No, in that order")) == "tie"

    def did_leaver_win(self, item: Item) -> bool:
        text = _("{name} is listed first, but left. Which place did they take?", name=shown(item))
        return self._ask("leaver", text, last=_("Last place"), first=_("First place")) == "first"

    def meaning_of_tails(self, items: Sequence[Item], purpose: Purpose) -> str:
        choices = {} if purpose is Purpose.GROUP or any(item.number for item in items) else {"place": _("Places")}
        if purpose.has_figures:
            choices |= {"knockouts": _("Knockouts"), "winnings": _("Winnings")}
        else:
            choices["nothing"] = _("Points: leave them out")
        if all(item.whole for item in items):
            choices["name"] = _("Part of the names")
        examples = _some([raw("{name} {number}", name=shown(item), number=item.tail) for item in items])
        return self._ask("tails", _("What are the numbers after the names? {examples}", examples=examples), **choices)

    def go_without(self, figures: Sequence[str]) -> None:
        text = _("Only league events keep knockouts and money, so this has no place here: {text}", text=_some(figures))
        self._ask("figures", text, without=_("Go on without it"))

    def meaning_of_gaps(self, places: Sequence[int], purpose: Purpose) -> str:
        """`keep` the numbers, close the gaps and `rank` by them, or go by the order in which they were `typed`."""
        numbers, count = _some(sorted(places)), len(places)
        choices = {}
        if purpose is Purpose.LOBBY:
            text = _(
                "The places are {places}, so some players seem to be missing. A lobby is rated as a whole: "
                "add the others, as guests if need be.",
                places=numbers,
            )
            choices["rank"] = _n("Only this {n} played", "Only these {n} played", count)
        else:
            text = _("The places are {places}, so some finishers are not listed. Is that right?", places=numbers)
            choices |= {"keep": _("Keep these places"), "rank": _("Count them from 1")}
        if list(places) != sorted(places):
            choices["typed"] = _("Not places: use the order typed")
        return self._ask("gaps", text, **choices)
