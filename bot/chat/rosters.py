"""Gathers the players of a team match or a lobby, from typed text or from member menus."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.chat import Button, Call, MemberMenu, Reply, Style
from bot.chat.call import CANCEL
from bot.chat.controls import Control
from bot.chat.players import identify, split_names
from bot.chat.wording import short
from bot.core.context import Person
from bot.core.people import check_distinct
from bot.errors import UserError
from bot.i18n import Text, _, lines, raw
from bot.scoring.ratings.system import MAX_LOBBY, MAX_TEAM
from bot.text.roster import Typed, read_roster

MENU_LIMIT = 25

Groups = Sequence[Sequence[Person]]
Then = Callable[[Call, Groups], Awaitable[object]]


async def gather_lobby(call: Call, typed: str | None, then: Then, *, private: bool = False) -> None:
    """Call `then` with the finishers in groups, one for each place."""
    if typed is None:
        await _LobbyMenus(then).show(call)
    else:
        await _identify(call, await _read(call, typed), then, private)


async def gather_teams(
    call: Call, typed: Sequence[str | None], draw: bool, then: Then, *, private: bool = False
) -> None:
    """Call `then` with two sides. A side that was not typed is picked from a menu."""

    async def finish(call: Call, sides: Groups) -> None:
        if all(sides):
            await then(call, sides)
        else:
            await _TeamMenus(then, sides, [not side for side in sides], draw).show(call)

    sides = [[entry for group in await _read(call, text) for entry in group] if text else [] for text in typed]
    await _identify(call, sides, finish, private or not all(sides))


async def _read(call: Call, text: str) -> list[list[Typed]]:
    groups = read_roster(text)
    if (size := sum(map(len, groups))) > MAX_LOBBY:
        raise UserError(_("A match has at most {limit} players, and that list has {n}.", limit=MAX_LOBBY, n=size))
    return await split_names(call, groups)


async def _identify(call: Call, groups: Sequence[Sequence[Typed]], then: Then, private: bool) -> None:
    async def regroup(call: Call, people: Mapping[Typed, Person]) -> None:
        await then(call, [[people[entry] for entry in group] for group in groups])

    await identify(call, [entry for group in groups for entry in group], regroup, private=private)


def _names(people: Sequence[Person]) -> Text:
    return raw("{names}", names=[short(person.name) for person in people]) if people else _("nobody yet")


@dataclass(frozen=True)
class _LobbyMenus:
    """A menu does not keep the order of its picks, so it asks for one place at a time."""

    then: Then
    finishers: Groups = ()

    async def show(self, call: Call) -> None:
        rows, place = [], 1
        for tied in self.finishers:
            rows.append(raw("`{place}` {names}", place=place, names=_names(tied)))
            place += len(tied)
        room = min(MENU_LIMIT, MAX_LOBBY - place + 1)
        controls: list[Control] = [
            *([MemberMenu(_("Who took place {place}?", place=place), self._add, room)] if room else []),
            Button(_("Done"), lambda call: self.then(call, self.finishers), Style.success, disabled=place <= 2),
            Button(_("Undo"), replace(self, finishers=self.finishers[:-1]).show, disabled=place == 1),
            CANCEL,
        ]
        how = _("Pick the players one place at a time, winner first. Pick several at once for a tie.")
        await call.whisper(
            Reply(lines(how, *rows, raw("`{place}` …", place=place) if room else None), controls=controls)
        )

    async def _add(self, call: Call) -> None:
        # A client may leave the last pick in the menu, where it is not meant again.
        placed = {person.discord_id for tied in self.finishers for person in tied}
        picked = call.chosen_people
        finishers = [*self.finishers, [person for person in picked if person.discord_id not in placed] or picked]
        check_distinct([person for tied in finishers for person in tied])
        await replace(self, finishers=finishers).show(call)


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
