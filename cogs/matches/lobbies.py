"""Gathers a lobby's order, from typed text or from member menus."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from bot.chat import Button, Call, MemberMenu, Reply, Style
from bot.chat.asking import asking
from bot.chat.call import CANCEL
from bot.chat.controls import Control
from bot.chat.lists import Listed, TypedList
from bot.chat.rosters import Groups, check_size, names_of
from bot.core.context import STRANGER, Person
from bot.core.people import check_distinct
from bot.features.matches.result import Result, lobby
from bot.features.matches.stating import A_STRANGER, LEFT
from bot.i18n import Text, _, join, lines, raw
from bot.questions import Answers, Choice, Question
from bot.scoring.ratings.system import MAX_LOBBY
from bot.text.roster import PLAIN, Purpose, Seating

MENU_LIMIT = 25

WithLobby = Callable[[Call, Result], Awaitable[object]]


async def gather_lobby(
    call: Call,
    typed: str | None,
    then: WithLobby,
    seating: Seating = PLAIN,
    *,
    private: bool = False,
    own: Mapping[str, Person] | None = None,
) -> None:
    async def finish(call: Call, listed: Listed) -> None:
        await then(call, _lobby_of(listed, seating))

    reader = TypedList(
        Purpose.LOBBY, finish, private, own or {}, check_size, seating, partial(_lobby_of, seating=seating)
    )
    await (_LobbyMenus(then, reader.edit_button(""), seating).show(call) if typed is None else reader.read(call, typed))


def _lobby_of(listed: Listed, seating: Seating) -> Result:
    by_place = groupby(sorted(listed, key=lambda each: each[1].place), lambda each: each[1].place)
    leavers = [person for person, entry in listed if entry.left and seating.leavers]
    return lobby([[person for person, _entry in tied] for _place, tied in by_place], leavers)


@dataclass(frozen=True)
class _LobbyMenus:
    """A menu does not keep the order of its picks, so it asks for one place at a time."""

    then: WithLobby
    typing: Button
    """The other way, which also takes guests."""
    seating: Seating
    finishers: Groups = ()
    leavers: Sequence[Person] = ()
    """The first to leave is first. Those with no place of their own go below everyone."""
    before: "_LobbyMenus | None" = None
    undone: Sequence[Person] = ()
    """Those whom Undo has taken back since the last pick."""

    @property
    def _placed(self) -> list[Person]:
        return [person for tied in self.finishers for person in tied]

    @property
    def _last(self) -> Groups:
        return [[person] for person in reversed(self.leavers) if person not in self._placed]

    async def show(self, call: Call) -> None:
        rows, place = [], 1
        for tied in self.finishers:
            rows.append(raw("`{place}` {names}", place=place, names=[self._name(person) for person in tied]))
            place += len(tied)
        seats, strangers = place - 1 + len(self._last), self._placed.count(STRANGER)
        room = min(MENU_LIMIT, MAX_LOBBY - seats)
        controls: list[Control] = []
        if room:
            rows.append(raw("`{place}` …", place=place))
            controls.append(MemberMenu(_("Who took place {place}?", place=place), self._add, room))
        if room and self.seating.leavers:
            controls.append(MemberMenu(_("Who left early? They take the worst free place"), self._add_leaver))
        if room and self.seating.strangers:
            is_full = strangers >= self.seating.strangers
            controls.append(Button(_("A bot or stranger"), self._add_stranger, disabled=is_full))
        controls += [
            Button(_("Done"), self._finish, Style.success, disabled=seats - strangers < 2 or place == 1),
            Button(_("Undo"), self._undo, disabled=self.before is None),
            *([] if self.before else [self.typing]),
            CANCEL,
        ]
        how = _("Pick the players one place at a time, winner first. Pick several at once for a tie.")
        await call.whisper(Reply(lines(how, *rows, *(self._name(each) for [each] in self._last)), controls=controls))

    def _name(self, person: Person) -> Text:
        if person == STRANGER:
            return A_STRANGER
        return join(" ", [names_of([person]), LEFT if person in self.leavers else None])

    async def _finish(self, call: Call) -> None:
        await self.then(call, lobby([*self.finishers, *self._last], self.leavers))

    async def _undo(self, call: Call) -> None:
        before = self.before or self
        await replace(before, undone=[*self.undone, *self._placed[len(before._placed) :]]).show(call)

    async def _add_stranger(self, call: Call) -> None:
        await replace(self, finishers=[*self.finishers, [STRANGER]], before=self).show(call)

    async def _add_leaver(self, call: Call) -> None:
        await replace(self, leavers=[*dict.fromkeys([*self.leavers, *call.chosen_people])], before=self).show(call)

    async def _add(self, call: Call) -> None:
        # A client may leave earlier picks in the menu, where they are not meant again.
        placed = {person.discord_id for tied in self.finishers for person in tied}
        picked = [person for person in call.chosen_people if person.discord_id not in placed] or call.chosen_people
        undone = {person.discord_id for person in self.undone}
        fresh = [person for person in picked if person.discord_id not in undone]

        async def attempt(call: Call, answers: Answers) -> None:
            is_meant = len(fresh) in (0, len(picked)) or _is_tie(picked, fresh, answers)
            finishers = [*self.finishers, picked if is_meant else fresh]
            check_distinct([person for tied in finishers for person in tied if person != STRANGER])
            await replace(self, finishers=finishers, undone=(), before=self).show(call)

        await asking(call, attempt)


def _is_tie(picked: Sequence[Person], fresh: Sequence[Person], answers: Answers) -> bool:
    """A pick that was undone comes back beside a new one: left in the menu, or picked again."""
    choices = Choice("fresh", _("Only {names}", names=names_of(fresh))), Choice("tie", _("Yes, they tied"))
    text = _("The menu had {names} selected. Did they share this place?", names=names_of(picked))
    return Question("undone", text, choices).answer(answers) == "tie"
