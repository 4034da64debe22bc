"""Gathers the players of a team match or a lobby, from typed text or from member menus."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from bot.chat import Button, Call, MemberMenu, Reply, Style
from bot.chat.asking import asking
from bot.chat.call import CANCEL
from bot.chat.controls import Control
from bot.chat.lists import Listed, TypedList
from bot.chat.wording import short
from bot.core.context import Person
from bot.core.people import check_distinct
from bot.errors import UserError
from bot.i18n import Text, _, lines, raw
from bot.questions import Answers, Choice, Question
from bot.scoring.ratings.system import MAX_LOBBY, MAX_TEAM
from bot.text.roster import Entry, Purpose

MENU_LIMIT = 25

Groups = Sequence[Sequence[Person]]
Then = Callable[[Call, Groups], Awaitable[object]]


async def gather_lobby(
    call: Call, typed: str | None, then: Then, *, private: bool = False, own: Mapping[str, Person] | None = None
) -> None:
    """Call `then` with the finishers in groups, one for each place."""

    async def finish(call: Call, listed: Listed) -> None:
        by_place = groupby(sorted(listed, key=_place), _place)
        await then(call, [[person for person, _entry in tied] for _each, tied in by_place])

    reader = TypedList(Purpose.LOBBY, finish, private, own or {}, _check_size)
    await (_LobbyMenus(then, reader.edit_button("")).show(call) if typed is None else reader.read(call, typed))


async def gather_group(
    call: Call,
    typed: str | None,
    then: Callable[[Call, Sequence[Person]], Awaitable[object]],
    *,
    private: bool = False,
    own: Mapping[str, Person] | None = None,
) -> None:
    """Call `then` with players whose order means nothing, or with none if nothing was typed."""

    async def finish(call: Call, listed: Listed) -> None:
        await then(call, [person for person, _entry in listed])

    await (
        TypedList(Purpose.GROUP, finish, private, own or {}, _check_size).read(call, typed) if typed else then(call, [])
    )


async def gather_teams(
    call: Call, typed: Sequence[str | None], draw: bool, then: Then, *, private: bool = False
) -> None:
    """Call `then` with two sides. A side that was not typed is picked from a menu."""

    async def finish(call: Call, sides: Groups) -> None:
        if all(sides):
            await then(call, sides)
        else:
            await _TeamMenus(then, sides, [not side for side in sides], draw).show(call)

    async def with_first(call: Call, first: Sequence[Person]) -> None:
        await gather_group(call, typed[1], lambda call, second: finish(call, [first, second]), private=private)

    private = private or not all(typed)
    await gather_group(call, typed[0], with_first, private=private)


def _place(listed: tuple[Person, Entry]) -> int:
    return listed[1].place


def _check_size(size: int) -> None:
    if size > MAX_LOBBY:
        raise UserError(_("A match has at most {limit} players, and that list has {n}.", limit=MAX_LOBBY, n=size))


def _names(people: Sequence[Person]) -> Text:
    return raw("{names}", names=[short(person.name) for person in people]) if people else _("nobody yet")


@dataclass(frozen=True)
class _LobbyMenus:
    """A menu does not keep the order of its picks, so it asks for one place at a time."""

    then: Then
    typing: Button
    """The other way, which also takes guests."""
    finishers: Groups = ()
    undone: Sequence[Person] = ()
    """Those whom Undo has taken back since the last pick."""

    async def show(self, call: Call) -> None:
        rows, place = [], 1
        for tied in self.finishers:
            rows.append(raw("`{place}` {names}", place=place, names=_names(tied)))
            place += len(tied)
        room = min(MENU_LIMIT, MAX_LOBBY - place + 1)
        controls: list[Control] = [
            *([MemberMenu(_("Who took place {place}?", place=place), self._add, room)] if room else []),
            Button(_("Done"), lambda call: self.then(call, self.finishers), Style.success, disabled=place <= 2),
            Button(_("Undo"), self._undo, disabled=place == 1),
            *([] if self.finishers else [self.typing]),
            CANCEL,
        ]
        how = _("Pick the players one place at a time, winner first. Pick several at once for a tie.")
        await call.whisper(
            Reply(lines(how, *rows, raw("`{place}` …", place=place) if room else None), controls=controls)
        )

    async def _undo(self, call: Call) -> None:
        await replace(self, finishers=self.finishers[:-1], undone=[*self.undone, *self.finishers[-1]]).show(call)

    async def _add(self, call: Call) -> None:
        # A client may leave earlier picks in the menu, where they are not meant again.
        placed = {person.discord_id for tied in self.finishers for person in tied}
        picked = [person for person in call.chosen_people if person.discord_id not in placed] or call.chosen_people
        undone = {person.discord_id for person in self.undone}
        fresh = [person for person in picked if person.discord_id not in undone]

        async def attempt(call: Call, answers: Answers) -> None:
            is_meant = len(fresh) in (0, len(picked)) or _is_tie(picked, fresh, answers)
            finishers = [*self.finishers, picked if is_meant else fresh]
            check_distinct([person for tied in finishers for person in tied])
            await replace(self, finishers=finishers, undone=()).show(call)

        await asking(call, attempt)


def _is_tie(picked: Sequence[Person], fresh: Sequence[Person], answers: Answers) -> bool:
    """A pick that was undone comes back beside a new one: left in the menu, or picked again."""
    choices = Choice("fresh", _("Only {names}", names=_names(fresh))), Choice("tie", _("Yes, they tied"))
    text = _("The menu had {names} selected. Did they share this place?", names=_names(picked))
    return Question("undone", text, choices).answer(answers) == "tie"


@dataclass(frozen=True)
class _TeamMenus:
    then: Then
    sides: Groups
    by_menu: Sequence[bool]
    draw: bool

    async def show(self, call: Call) -> None:
        labels = [_("One side"), _("The other side")] if self.draw else [_("Winners"), _("Losers")]
        rows, menus = [], []
        for index, (label, side) in enumerate(zip(labels, self.sides, strict=True)):
            rows.append(raw("**{label}:** {names}", label=label, names=_names(side)))
            if self.by_menu[index]:
                picked = [person.discord_id for person in side if person.discord_id]
                menus.append(MemberMenu(label, partial(self._pick, index), MAX_TEAM, picked))
        done = Button(_("Done"), lambda call: self.then(call, self.sides), Style.success, disabled=not all(self.sides))
        await call.whisper(Reply(lines(_("Pick the players of each side."), *rows), controls=[*menus, done, CANCEL]))

    async def _pick(self, index: int, call: Call) -> None:
        sides = [call.chosen_people if each == index else side for each, side in enumerate(self.sides)]
        await replace(self, sides=sides).show(call)
