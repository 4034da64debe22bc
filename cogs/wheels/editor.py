"""The private panel in which a moderator edits a wheel. Each form is checked and saved as it is sent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.chat import Button, Call, Menu, Reply, Style, Upload
from bot.chat.controls import Control
from bot.chat.forms import Input, show_form
from bot.errors import UserError
from bot.features.wheels import directory, odds
from bot.features.wheels.directory import Saved
from bot.features.wheels.files import Document, forms
from bot.features.wheels.files.fields import Field, filled
from bot.features.wheels.files.outline import Spot, outline, table_at, with_table, without
from bot.features.wheels.files.prizes import MAX_PACK_DEPTH
from bot.i18n import Text, _, raw
from bot.scoring.wheel import MAIN, Analysis
from cogs.wheels import panel
from cogs.wheels.options import as_upload


async def open_editor(call: Call, saved: Saved, notice: Text | None = None, spot: Spot | None = None) -> None:
    await Editor(saved, await odds.analysis_of(call.core, call.actor, saved.wheel), spot).show(call, notice)


@dataclass(frozen=True)
class Form:
    title: Text
    fields: Sequence[Field]
    table: Document
    spot: Spot | None
    """Where the table goes. None for the wheel's own settings."""


@dataclass(frozen=True)
class Editor:
    saved: Saved
    analysis: Analysis
    spot: Spot | None
    """The sector or option on show, or None for the whole wheel."""

    async def show(
        self, call: Call, notice: Text | None = None, first: Sequence[Control] = (), uploads: Sequence[Upload] = ()
    ) -> None:
        await call.defer(private=True)
        menu = Menu(_("Choose a sector to change"), self._go, panel.menu_options(self.saved, self.spot))
        buttons = self._item_buttons(self.spot) if self.spot else self._wheel_buttons()
        card = panel.card(self.saved, self.analysis, self.spot)
        await call.whisper(Reply(notice, card, uploads=uploads, controls=[*first, menu, *buttons]))

    def _wheel_buttons(self) -> list[Button]:
        settings = {"name": self.saved.record.name, **self.saved.document, "bet": self.saved.record.bet}
        return [
            self._add_sector(MAIN),
            self._opens(Form(_("Settings"), forms.SETTINGS, settings, None)),
            Button(_("Download"), partial(self.show, uploads=[as_upload(self.saved)])),
        ]

    def _item_buttons(self, spot: Spot) -> list[Button]:
        item = outline(self.saved.wheel)[spot]
        defaults = {"name": item.name} if spot.pack == "choice" else {"name": item.name, "weight": item.weight}
        table = defaults | table_at(self.saved.document, spot)
        basics = forms.OPTION[spot.pack] if spot.pack else forms.SECTOR
        buttons = [
            self._opens(Form(_("Name and prize"), basics, table, spot), Style.primary),
            self._opens(Form(_("Free spins"), forms.FREE_SPINS, table, spot)),
            self._opens(Form(_("Multiplier"), forms.MULTIPLIER, table, spot)),
        ]
        if spot.pack is None:
            buttons.append(self._opens(Form(_("Respin or next stage"), forms.ONWARD, table, spot)))
        if len(spot.options) < MAX_PACK_DEPTH:
            packs = (
                (_("Add a mystery option"), "mystery", item.prize.mystery),
                (_("Add an option to choose"), "choice", item.prize.choice),
            )
            buttons += [
                self._opens(Form(title, forms.OPTION[pack], {}, spot.inside(pack, len(options))))
                for title, pack, options in packs
            ]
        return [
            *buttons,
            self._add_sector(spot.stage),
            Button(_("Remove"), partial(self._ask_to_remove, spot=spot, name=item.name), Style.danger),
            Button(_("Whole wheel"), replace(self, spot=None).show),
        ]

    def _add_sector(self, stage: str) -> Button:
        return self._opens(Form(_("Add a sector"), forms.SECTOR, {}, Spot(stage, len(self.saved.wheel.stages[stage]))))

    def _opens(self, form: Form, style: Style = Style.secondary) -> Button:
        return Button(form.title, partial(self._open, form=form, typed={}), style)

    async def _go(self, call: Call) -> None:
        await replace(self, spot=[*outline(self.saved.wheel)][int(call.chosen[0])]).show(call)

    async def _open(self, call: Call, form: Form, typed: Mapping[str, str]) -> None:
        inputs = [
            Input(
                field.name,
                field.label,
                field.hint,
                typed.get(field.name, field.text(form.table)),
                required=field.required,
                long=field.long,
            )
            for field in form.fields
        ]
        await show_form(call, form.title, inputs, partial(self._submit, form))

    async def _submit(self, form: Form, call: Call, /, **typed: str) -> None:
        await call.defer(private=True)
        try:
            table = filled(form.table, form.fields, typed)
            if form.spot:
                document, bet = with_table(self.saved.document, form.spot, table), None
            else:
                document, bet = table, table.pop("bet", 0)
            saved = await directory.change(call.core, call.actor, self.saved, document, bet)
        except UserError as error:
            # A form cannot answer a form, so a button brings it back with what was typed.
            mend = Button(_("Correct it"), partial(self._open, form=form, typed=typed), Style.primary)
            await self.show(call, raw("⚠️ {cause}", cause=error.text), first=[mend])
        else:
            await open_editor(call, saved, _("Nothing changed.") if saved == self.saved else _("Saved."), form.spot)

    async def _ask_to_remove(self, call: Call, spot: Spot, name: str) -> None:
        document = without(self.saved.document, spot)
        directory.checked(document, self.saved.record.bet)

        async def remove(call: Call) -> None:
            await call.defer(private=True)
            saved = await directory.change(call.core, call.actor, self.saved, document)
            await open_editor(call, saved, _("Saved."), spot.parent)

        controls = [Button(_("Remove"), remove, Style.danger), Button(_("Cancel"), self.show)]
        await call.whisper(Reply(_("Remove **{name}** from the wheel?", name=name), controls=controls))
