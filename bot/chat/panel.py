"""The settings panel: one private message that shows and changes any set of declared settings.

Each press reads the present values and writes only the setting that it is about, so several moderators can use
panels at once.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from bot.chat.call import Call
from bot.chat.controls import Button, Control, Menu, Option, Style
from bot.chat.forms import ChoiceInput, Input, PickedInput, show_form
from bot.chat.panel_card import Configuration, change_line, page_card, pages_of
from bot.chat.reply import Colour, Reply
from bot.errors import UserError
from bot.i18n import Text, _, join, raw
from bot.scoring.settings import OneOf, Picked, Setting, Settings, Switch, Typed, Values

SHORT_BOX = 100


class Part(NamedTuple):
    """Another feature's settings in a panel. They are saved at once, whatever the scope."""

    settings: Settings
    read: Callable[[Call], Awaitable[Configuration]]
    save: Callable[[Call, Values], Awaitable[Values]]


@dataclass(frozen=True)
class Panel:
    """Give it its functions, and `show` it. Its controls need the access of the command that did."""

    read: Callable[[Call], Awaitable[Configuration]]
    save: Callable[[Call, Values], Awaitable[Values]]
    """Changes some settings from now on, and returns what they were."""
    propose: Callable[[Call, Values, Button], Awaitable[object]] | None = None
    """Previews changes for the whole season. The button leads back here."""
    asks_first: Callable[[Call, Values], Awaitable[bool]] | None = None
    """Takes over a change that must not be saved unseen, and returns whether it did."""
    parts: Sequence[Part] = ()

    page: int = 0
    whole_season: bool = False
    draft: Values = field(default_factory=dict)
    """Changes for the whole season, which are gathered for one preview."""
    refused: dict[str, str] = field(default_factory=dict)
    """Text that could not be taken, by its setting, for the form to open with again."""

    async def show(self, call: Call, notice: Text | None = None, colour: Colour | None = None) -> None:
        now = await self._read_all(call)
        pages = pages_of(now.settings)
        page, values = pages[self.page], {**now.values, **self.draft}
        controls: list[Control] = []
        if self.draft:
            discard = Button(_("Discard"), replace(self, draft={}).show)
            controls += [Button(_("Preview"), self._preview, Style.primary), discard]
        if len(pages) > 1:
            options = [
                Option(each.heading, str(n), join(", ", (s.label for s in each.settings)), n == self.page)
                for n, each in enumerate(pages)
            ]
            controls.append(Menu(_("Section"), self._turn, options))
        controls += [self._button(each, values[each.name]) for each in page.settings]
        if changed := [each for each in page.settings if values[each.name] != each.default]:
            options = [Option(each.label, each.name) for each in changed]
            controls.append(Menu(_("Put one back to its default"), partial(self._reset, now.settings), options))
        if self.propose and not self.draft and not self._part_of(page.settings[0]):
            controls.append(self._scope_menu())
        card = page_card(now, page, self.draft, call.language, notice)
        await call.whisper(Reply(card=replace(card, colour=colour or card.colour), controls=controls))

    async def _read_all(self, call: Call) -> Configuration:
        now = await self.read(call)
        for part in self.parts:
            more = await part.read(call)
            settings, values = {**now.settings, **more.settings}, {**now.values, **more.values}
            now = Configuration(now.name, settings, values, {**now.notes, **more.notes})
        return now

    def _part_of(self, setting: Setting) -> Part | None:
        return next((part for part in self.parts if setting.name in part.settings), None)

    def _button(self, setting: Setting, value: Any) -> Button:
        if not isinstance(setting.takes, Switch):
            style = Style.danger if setting.name in self.refused else Style.secondary
            return Button(raw("{label}…", label=setting.label), partial(self._type, setting, setting.takes), style)
        label = raw("✓ {label}" if value else "✕ {label}", label=setting.label)
        return Button(label, partial(self._set, setting, not value), Style.success if value else Style.secondary)

    def _scope_menu(self) -> Menu:
        options = [
            Option(_("Changes apply from now on"), "now", selected=not self.whole_season),
            Option(_("Changes apply to the whole season"), "season", _("After a preview"), self.whole_season),
        ]
        return Menu(_("When changes apply"), self._scope, options)

    async def _turn(self, call: Call) -> None:
        await replace(self, page=int(call.chosen[0])).show(call)

    async def _scope(self, call: Call) -> None:
        await replace(self, whole_season=call.chosen == ["season"]).show(call)

    async def _preview(self, call: Call) -> None:
        assert self.propose
        await self.propose(call, self.draft, Button(_("Back to the settings"), self._come_back))

    async def _come_back(self, call: Call) -> None:
        """From a preview, confirmed or not: what is not yet in force is kept."""
        values = (await self.read(call)).values
        await replace(self, draft={name: new for name, new in self.draft.items() if new != values[name]}).show(call)

    async def _reset(self, settings: Settings, call: Call) -> None:
        setting = settings[call.chosen[0]]
        await self._set(setting, setting.default, call)

    async def _type(self, setting: Setting, takes: Typed | Picked, call: Call) -> None:
        value = {**(await self._read_all(call)).values, **self.draft}[setting.name]
        if isinstance(takes, Picked):
            hint = _("Leave empty for the default: {value}", value=takes.unset)
            picker = PickedInput("value", setting.label, takes.kind, hint, value)
            await show_form(call, setting.section, [picker], partial(self._point, setting), note=setting.about)
            return
        if isinstance(takes, OneOf):
            options = [Option(label, each, selected=each == value) for each, label in takes.labels.items()]
            choice = ChoiceInput("value", setting.label, options)
            await show_form(call, setting.section, [choice], partial(self._pick, setting), note=setting.about)
            return
        box = Input(
            "value",
            setting.label,
            takes.allowed,
            self.refused.get(setting.name) or call.say(takes.written(value)),
            _("Leave empty for the default: {value}", value=takes.words(setting.default)),
            required=False,
            long=takes.longest > SHORT_BOX,
            max_length=takes.longest,
        )
        await show_form(call, setting.section, [box], partial(self._take, setting), note=setting.about)

    async def _pick(self, setting: Setting, call: Call, value: list[str]) -> None:
        await self._set(setting, setting.read(value[0]) if value else setting.default, call)

    async def _point(self, setting: Setting, call: Call, value: int | None) -> None:
        await self._set(setting, value, call)

    async def _take(self, setting: Setting, call: Call, value: str) -> None:
        try:
            await self._set(setting, setting.read(value) if value.strip() else setting.default, call)
        except UserError as error:
            notice = _("⚠️ {cause} Nothing has changed. The red button has what you typed.", cause=error.text)
            await replace(self, refused={**self.refused, setting.name: value}).show(call, notice, Colour.BAD)

    async def _set(self, setting: Setting, value: Any, call: Call) -> None:
        panel = replace(self, refused={name: text for name, text in self.refused.items() if name != setting.name})
        part = self._part_of(setting)
        if self.whole_season and not part:
            await replace(panel, draft={**self.draft, setting.name: value}).show(call)
            return
        await call.defer_update()
        if not part and self.asks_first and await self.asks_first(call, {setting.name: value}):
            return
        was = await (part or self).save(call, {setting.name: value})
        change = change_line(setting, was[setting.name], value, call.language)
        if was[setting.name] == value:
            await panel.show(call, _("Nothing has changed. {change}", change=change))
            return
        await panel.show(call, _("✅ Saved. {change}", change=change), Colour.GOOD)
