"""Replacing or deleting a wheel, and taking back spins or their points. Each is previewed first."""

from dataclasses import dataclass

from bot.chat import Call, Card, Colour, Reply
from bot.chat.previews import Proposal
from bot.core.previews import Planner, Preview
from bot.core.records import Player
from bot.errors import UserError
from bot.features.leagues.rewards import reversal_reason
from bot.features.wheels import directory, grants, odds, spins
from bot.features.wheels.directory import Saved
from bot.features.wheels.files import Document
from bot.features.wheels.spins import PlayedBy
from bot.i18n import Text, Translator, _, _n, join, lines
from bot.scoring.league.points import shown
from bot.scoring.wheel.wording import figure
from cogs.wheels import cards
from cogs.wheels.editor import open_editor
from cogs.wheels.options import as_upload


@dataclass(frozen=True)
class Replacing(Proposal[Saved, Saved]):
    wheel_id: int
    document: Document

    async def planner(self, call: Call) -> Planner[Saved, Saved]:
        return directory.changing(await directory.get(call.core, call.guild.id, self.wheel_id), self.document)

    async def show(self, call: Call, preview: Preview[Saved]) -> None:
        saved, bet = preview.outcome, preview.outcome.record.bet
        wheels = saved.wheel, directory.checked(self.document, bet)[0]
        if wheels[0] == wheels[1]:
            raise UserError(_("That file is the same as **{wheel}**, so nothing changes.", wheel=saved.record.name))
        before, after = [(await odds.analysis_of(call.core, call.actor, wheel)).worth.value for wheel in wheels]
        question = _(
            "Replace **{wheel}** with this file? The value of a spin goes from {before} to {after}. "
            "The present wheel is attached.",
            wheel=saved.record.name,
            before=figure(before.times(bet)),
            after=figure(after.times(bet)),
        )
        await self.ask(call, preview, Reply(question, uploads=[as_upload(saved)]))

    async def done(self, call: Call, result: Saved) -> None:
        await open_editor(call, result, _("Saved."))


@dataclass(frozen=True)
class Deleting(Proposal[int, None]):
    saved: Saved

    async def planner(self, call: Call) -> Planner[int, None]:
        return directory.deleting(self.saved)

    async def show(self, call: Call, preview: Preview[int]) -> None:
        unspent = preview.outcome
        lost = _n("{n:,} unused spin goes with it.", "{n:,} unused spins go with it.", unspent) if unspent else None
        body = lines(lost, _("Points already won stay. A copy of the wheel is attached."))
        card = Card(_("Delete {wheel}?", wheel=self.saved.record.name), body, colour=Colour.WAITING)
        await self.ask(call, preview, Reply(card=card, uploads=[as_upload(self.saved)]), _("Delete"))

    async def done(self, call: Call, _result: None) -> None:
        deleted = _("**{wheel}** is deleted.", wheel=self.saved.record.name)
        await call.whisper(Reply(deleted, uploads=[as_upload(self.saved)]))


@dataclass(frozen=True)
class Revoking(Proposal[int, int]):
    saved: Saved
    holder: Player

    async def planner(self, call: Call) -> Planner[int, int]:
        return grants.revoking(self.saved, self.holder)

    async def show(self, call: Call, preview: Preview[int]) -> None:
        question = _n(
            "Take back {n} unused spin from {player}?",
            "Take back {n} unused spins from {player}?",
            preview.outcome,
            player=self.holder.label,
        )
        await self.ask(call, preview, Reply(card=Card(question)))

    async def done(self, call: Call, result: int) -> None:
        await call.whisper(grants.REVOKED.describe({"spins": result, "wheel": self.saved.record.name}))


@dataclass(frozen=True)
class Reversing(Proposal[PlayedBy, PlayedBy]):
    number: int
    reason: str
    again: bool

    async def planner(self, call: Call) -> Planner[PlayedBy, PlayedBy]:
        return spins.reversing(self.number, self.reason, Translator(call.server_language), again=self.again)

    async def show(self, call: Call, preview: Preview[PlayedBy]) -> None:
        played, player = preview.outcome
        question = _("Take these points back from {player}?", player=player.label)
        card = Card(question, lines(cards.played_line(played), self._new_spin(player)))
        await self.ask(call, preview, Reply(card=card))

    async def done(self, call: Call, result: PlayedBy) -> None:
        played, player = result
        done = reversal_reason(self.number, self.reason)
        loss = _("**{points}** for {player}.", points=shown(-played.points, "+"), player=player.label)
        await call.reply(done if player.hidden else lines(done, join(" ", [loss, self._new_spin(player)])))

    def _new_spin(self, player: Player) -> Text | None:
        return _("{player} gets a new spin.", player=player.label) if self.again else None
