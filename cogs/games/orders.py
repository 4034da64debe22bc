"""A lobby's whole order: entering it at one go, and confirming the one that its card shows."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot.chat import Access, Button, Call, Menu, Option, Reply, Style, route
from bot.chat.call import CANCEL
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.chat.controls import Action, Control
from bot.core.cards import CARD
from bot.core.context import STRANGER
from bot.core.people import person_of
from bot.core.records import Player
from bot.features.games import Game, places, views
from bot.features.matches import confirmation, reports
from bot.features.matches import result as results
from bot.features.matches import views as match_views
from bot.features.matches.confirmation import TooLateError
from bot.features.matches.reports import Report
from bot.features.matches.result import Result
from bot.features.matches.unanswered import UnansweredError
from bot.features.referee import rulings
from bot.i18n import Text, _, join, lines, raw
from cogs.games.card import seat_name
from cogs.games.posts import cards_of
from cogs.matches import backlog
from cogs.matches.buttons import edit_card
from cogs.matches.posts import answer_with_card
from cogs.matches.reporting import post_report
from cogs.referee.preview import propose


@route("queue.places", Access.PLAYER)
async def enter_order(call: Call, game_id: int) -> None:
    game = await views.in_play(call.core, call.actor, game_id)
    places.check_can_change(game, call.actor)
    leavers = [each.player for each in reversed(views.recorded_order(game)) if each.player and each.is_leaver]
    await _Order(game, (await views.seating_of(call.core, game)).leavers, leavers).show(call)


@route("game.confirm", Access.PLAYER)
async def confirm(call: Call, game_id: int, digest: int, number: int = 0, revision: int = 0) -> None:
    """Once there is a report, the button names it, since the game may be cleared away first."""
    await call.defer_update()
    try:
        await (
            vouch(call, number, revision, insisting=True) if number else agree(call, game_id, digest, insisting=True)
        )
    except UnansweredError as unanswered:
        await backlog.ask_first(call, unanswered, lambda call: confirm.handler(call, game_id, digest, number, revision))


async def agree(call: Call, game_id: int, digest: int, *, insisting: bool) -> None:
    """Confirm the order with this digest. The first to do so reports it. Raises `UnansweredError`.

    Without `insisting`, nothing happens for someone who has nothing to confirm.
    """
    game = await views.find(call.core, call.guild.id, game_id)
    if not (insisting or (game and game.seat_of(call.actor.discord_id))):
        return
    # Of two who press at once, the second waits here, and then finds the first one's report.
    async with cards_of(game or await views.in_play(call.core, call.actor, game_id)).changing(call, game_id):
        view = await views.show(call.core, call.guild.id, game_id)
        if view and view.report:
            if view.takes_answers:
                places.check_seen(view.order, digest)
            await vouch(call, view.report.match.number, view.report.match.revision, insisting=insisting)
            return
        game = await views.in_play(call.core, call.actor, game_id)
        places.check_can_change(game, call.actor)
        order = views.recorded_order(game)
        places.check_seen(order, digest)
        if game.seat_of(call.actor.discord_id):
            report = report_of(game, places.result_of(order))
            await answer_with_card(call, await reports.submit(call.core, call.actor, report))
            return
    await _record(call, game, places.result_of(order))


async def vouch(call: Call, number: int, revision: int, *, insisting: bool) -> None:
    """Confirm a lobby's report from somewhere other than its own **Confirm**."""
    if not (insisting or confirmation.is_asked(await match_views.glance(call.core, call.guild.id, number), call.actor)):
        return
    async with call.bot.outbox.holding(CARD, call.guild.id, number) as held:
        try:
            view = await confirmation.confirm(call.core, call.actor, number, revision)
        except TooLateError as late:
            if insisting or late.view.takes_answers:
                raise
            return
        with suppress(discord.HTTPException):
            await edit_card(call.bot, view)
            if view.match.card_id:
                held.done()


def report_of(game: Game, result: Result) -> Report:
    return Report(result, game.ladder.name, is_another_game=True, game_id=game.id)


async def report_or_record(call: Call, game: Game, result: Result) -> None:
    """A player's result waits for confirmation. That of a moderator who is not playing counts after a preview."""
    if game.seat_of(call.actor.discord_id):
        await post_report(call, report_of(game, result), all_joined=True)
    else:
        await _record(call, game, result)


def menus(question: Text, action: Callable[[int], Action], options: Sequence[Option], most: int = 1) -> list[Menu]:
    """As many as the options need. `action` takes a menu's index, since no two controls may have one id."""
    return [
        Menu(question, action(index), options[start : start + MAX_MENU_OPTIONS], most)
        for index, start in enumerate(range(0, len(options), MAX_MENU_OPTIONS))
    ]


def _options(players: Sequence[Player]) -> list[Option]:
    return [Option(raw("{name}", name=player.label), str(player.id)) for player in players]


async def _record(call: Call, game: Game, result: Result) -> None:
    await propose(call, rulings.record(result, game.ladder.name, game_id=game.id), new_card=True)


@dataclass(frozen=True)
class _Order:
    """Asks for a lobby's places one at a time, from the players who have none yet."""

    game: Game
    marks_leavers: bool
    leavers: Sequence[Player]
    """The first to leave is first. Those who are given no place go below everyone."""
    picked: tuple[Sequence[Player | None], ...] = ()
    """None is a stranger."""
    before: "_Order | None" = None

    @property
    def _left(self) -> list[Player]:
        return [seat.player for seat in self.game.seats if all(seat.player not in tied for tied in self.picked)]

    async def show(self, call: Call) -> None:
        left = self._left
        stayed = [player for player in left if player not in self.leavers]
        last = [player for player in reversed(self.leavers) if player in left]
        strangers = len(self.game.strangers) - self.picked.count([None])
        is_whole = not stayed or len(stayed) + strangers == 1
        rest: list[Player | None] = [*stayed, *[None] * strangers, *last] if is_whole else []
        finishers, rows, place = (*self.picked, *([each] for each in rest)), [], 1
        for tied in finishers:
            rows.append(raw("`{place}` {names}", place=place, names=join(" = ", map(self._name, tied))))
            place += len(tied)
        rows += [] if is_whole else map(self._name, last)
        options = [] if is_whole else _options(left)
        may_have_left = [
            seat.player for seat in self.game.seats if self.marks_leavers and seat.player not in self.leavers
        ]
        controls: list[Control] = [
            *menus(_("Who took place {place}?", place=place), lambda _index: self._add, options, MAX_MENU_OPTIONS),
            *menus(
                _("Who left early? They take the worst free place"),
                lambda _index: self._add_leaver,
                _options(may_have_left),
            ),
            *([Button(_("A bot or stranger"), self._with([None]).show)] if strangers and not is_whole else []),
            Button(_("Done"), lambda call: self._finish(call, finishers), Style.success, disabled=not is_whole),
            Button(_("Undo"), (self.before or self).show, disabled=self.before is None),
            CANCEL,
        ]
        how = _("Pick the players one place at a time, winner first. Pick several at once for a tie.")
        await call.whisper(Reply(lines(how, *rows), controls=controls))

    async def _add(self, call: Call) -> None:
        await self._with([player for player in self._left if str(player.id) in call.chosen]).show(call)

    async def _add_leaver(self, call: Call) -> None:
        chosen = [seat.player for seat in self.game.seats if str(seat.player.id) in call.chosen]
        await replace(self, leavers=[*self.leavers, *chosen], before=self).show(call)

    def _with(self, tied: Sequence[Player | None]) -> "_Order":
        return replace(self, picked=(*self.picked, tied), before=self)

    def _name(self, player: Player | None) -> Text:
        return seat_name(player, player in self.leavers)

    async def _finish(self, call: Call, finishers: Sequence[Sequence[Player | None]]) -> None:
        await call.defer_update()
        game = await views.in_play(call.core, call.actor, self.game.id)
        # As they are now: one of them may have deleted their data meanwhile.
        seated = {seat.player.id: person_of(seat.player) for seat in game.seats}
        order = [[seated[player.id] if player else STRANGER for player in tied] for tied in finishers]
        await report_or_record(call, game, results.lobby(order, [seated[player.id] for player in self.leavers]))
