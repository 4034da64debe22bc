"""Gathers the players of a team match or a group, from typed text or from member menus."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.chat import Button, Call, MemberMenu, Reply, Style
from bot.chat.call import CANCEL
from bot.chat.lists import Listed, TypedList
from bot.chat.wording import short
from bot.core.context import Person
from bot.errors import UserError
from bot.i18n import Text, _, lines, raw
from bot.scoring.ratings.system import MAX_LOBBY, MAX_TEAM
from bot.text.roster import PLAIN, Purpose, Seating

Groups = Sequence[Sequence[Person]]
Then = Callable[[Call, Groups], Awaitable[object]]


async def gather_group(
    call: Call,
    typed: str | None,
    then: Callable[[Call, Sequence[Person]], Awaitable[object]],
    seating: Seating = PLAIN,
    *,
    private: bool = False,
    own: Mapping[str, Person] | None = None,
) -> None:
    """Call `then` with players whose order means nothing, or with none if nothing was typed."""

    async def finish(call: Call, listed: Listed) -> None:
        await then(call, [person for person, _entry in listed])

    reader = TypedList(Purpose.GROUP, finish, private, own or {}, check_size, seating)
    await (reader.read(call, typed) if typed else then(call, []))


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


def check_size(size: int) -> None:
    if size > MAX_LOBBY:
        raise UserError(_("A match has at most {limit} players, and that list has {n}.", limit=MAX_LOBBY, n=size))


def names_of(people: Sequence[Person]) -> Text:
    return raw("{names}", names=[short(person.name) for person in people]) if people else _("nobody yet")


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
            rows.append(raw("**{label}:** {names}", label=label, names=names_of(side)))
            if self.by_menu[index]:
                picked = [person.discord_id for person in side if person.discord_id]
                menus.append(MemberMenu(label, partial(self._pick, index), MAX_TEAM, picked))
        done = Button(_("Done"), lambda call: self.then(call, self.sides), Style.success, disabled=not all(self.sides))
        await call.whisper(Reply(lines(_("Pick the players of each side."), *rows), controls=[*menus, done, CANCEL]))

    async def _pick(self, index: int, call: Call) -> None:
        sides = [call.chosen_people if each == index else side for each, side in enumerate(self.sides)]
        await replace(self, sides=sides).show(call)
