"""From a typed list to people, by way of the reader's questions. A long list is never lost to one slip in it."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.chat import Button, Call, Reply, Style
from bot.chat.asking import put
from bot.chat.call import CANCEL
from bot.chat.forms import Input, show_form
from bot.chat.players import recognise, settle
from bot.chat.typed import giving_back
from bot.core import people
from bot.core.context import STRANGER, Person, off_loop
from bot.errors import UserError
from bot.i18n import Text, _, join, raw
from bot.questions import Answers, OpenQuestionError
from bot.text.names import name_key
from bot.text.roster import MAX_ROSTER_LENGTH, PLAIN, Entry, Purpose, Seating, Typed, read_roster

Listed = Sequence[tuple[Person, Entry]]


def order_hint(seating: Seating) -> Text:
    if seating == PLAIN:
        return _("One place on each line, winner first, with = between those who tied.")
    return join(
        " ",
        [
            _("Winner first, = for a tie."),
            _("A leaver: Otter (left).") if seating.leavers else None,
            _("A bot or stranger: bot.") if seating.strangers else None,
        ],
    )


class EditableList(ABC):
    @abstractmethod
    async def ask(self, text: str, call: Call) -> None:
        """Show a form with this text in it."""

    async def offer_mending(self, call: Call, text: str, error: UserError) -> None:
        cause = raw("⚠️ {cause}", cause=error.text)
        # The button cannot give back a list that is too long for a form.
        reply = giving_back(cause, [text] if len(text) > MAX_ROSTER_LENGTH else [])
        controls = [self.edit_button(text, Style.primary), CANCEL]
        await call.whisper(Reply(reply.text, uploads=reply.uploads, controls=controls))

    def edit_button(self, text: str, style: Style = Style.secondary) -> Button:
        label = _("Edit the list") if text else _("Type the list")
        return Button(label, partial(self.ask, text), style, disabled=len(text) > MAX_ROSTER_LENGTH)


@dataclass(frozen=True)
class TypedList(EditableList):
    purpose: Purpose
    then: Callable[[Call, Listed], Awaitable[object]]
    """Gets the entries as they were typed, perhaps after questions and so with a later call."""
    private: bool = False
    """How to defer if members have to be fetched."""
    own: Mapping[str, Person] = field(default_factory=dict)
    """Names that mean these people, whoever else has them: the players of what is being corrected."""
    check_size: Callable[[int], object] = lambda _size: None
    seating: Seating = PLAIN
    check: Callable[[Listed], object] = lambda _listed: None
    """What it refuses comes back with the list, to be mended."""

    async def read(self, call: Call, text: str, answers: Answers | None = None) -> None:
        answers = answers or {}
        own = {name_key(name): person for name, person in self.own.items()}
        try:
            known = {*own, name_key(call.person.name), *await people.named_within(call.core, call.guild.id, text)}
            entries = await off_loop(len(text), lambda: read_roster(text, self.purpose, known, answers, self.seating))
            self.check_size(len(entries))
            typed = [entry.who for entry in entries if not entry.is_stranger]
            found: dict[Typed, Person] = {
                who: own[name_key(who)] for who in typed if isinstance(who, str) and name_key(who) in own
            }
            others = [who for who in typed if who not in found]
            recognised = await recognise(call, others, answers, private=self.private)
        except OpenQuestionError as doubt:
            edit = self.edit_button(text)
            await put(call, doubt.question, lambda call, given: self.read(call, text, given), answers, [edit])
        except UserError as error:
            await self.offer_mending(call, text, error)
        else:
            finish = partial(self._finish, text, entries)
            await settle(call, typed, {**recognised, **found}, finish, [self.edit_button(text)])

    async def _finish(self, text: str, entries: Sequence[Entry], call: Call, found: Mapping[Typed, Person]) -> None:
        listed = [(STRANGER if entry.is_stranger else found[entry.who], entry) for entry in entries]
        try:
            self.check(listed)
        except UserError as error:
            await self.offer_mending(call, text, error)
        else:
            await self.then(call, listed)

    async def ask(self, text: str, call: Call) -> None:
        label, example = _("Players in finishing order"), None
        if self.purpose.has_figures:
            title, example = _("Event results"), raw("Otter k3 w120\nMarten k1 r2\nBadger = Heron")
            hint = _("One a line. After a name: k knockouts, r rebuys, a add-ons, e re-entries, w winnings")
        elif self.purpose is Purpose.LOBBY:
            title, hint = _("Edit the list"), order_hint(self.seating)
        else:
            title, label, hint = _("Edit the list"), _("Players"), _("One player on each line.")
        box = Input("players", label, hint, default=text or None, placeholder=example, long=True)
        await show_form(call, title, [box], lambda call, players: self.read(call, players))
