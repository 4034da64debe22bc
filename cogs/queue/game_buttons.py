"""The buttons on a game's card."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from bot.chat import Access, Button, Call, Menu, Option, Reply, Style, route
from bot.chat.call import CANCEL
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.chat.controls import Control
from bot.core.people import person_of
from bot.core.records import Player
from bot.features.matches import result as results
from bot.features.matches import stakes
from bot.features.matches.reports import Report
from bot.features.matches.result import Result
from bot.features.queue import Answer, Game, flow, games
from bot.i18n import _, join, lines, raw
from cogs.matches.reporting import post_report
from cogs.matches.score_form import ask_score
from cogs.queue.display import Display
from cogs.queue.game_card import side_names
from cogs.queue.panel import bold_name
from cogs.queue.routes import Press

_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


@route(Press.READY, Access.PLAYER)
async def ready(call: Call, game_id: int) -> None:
    await _answer(call, game_id, Answer.READY)


@route(Press.DECLINE, Access.PLAYER)
async def decline(call: Call, game_id: int) -> None:
    await _answer(call, game_id, Answer.OUT)


@route(Press.CALL_OFF, Access.PLAYER)
async def call_off(call: Call, game_id: int) -> None:
    await call.defer_update()
    async with _turn(game_id):
        missing = await games.call_off(call.core, call.actor, game_id)
    await Display.of(call).refresh()
    if missing:
        await call.whisper(_("Your vote is in. Votes still needed to call the game off: {n}.", n=missing))
    elif call.on_private_message:
        await call.update(_("Called off. It changes no rating."))


@route(Press.RESULT, Access.PLAYER)
async def result(call: Call, game_id: int, lead: int, score: str | None = None) -> None:
    def stated(game: Game) -> Result:
        first, second = ([person_of(player) for player in team] for team in game.teams)
        return results.two_sides(first, second, lead, score)

    await _report(call, game_id, stated)


@route(Press.SCORE, Access.PLAYER)
async def enter_score(call: Call, game_id: int) -> None:
    first, second = side_names(await games.to_report(call.core, call.actor, game_id))
    order = _("In this order: {first}, then {second}.", first=first, second=second)
    await ask_score(call, order, lambda call, lead, score: result.handler(call, game_id, lead, score))


@route(Press.PLACES, Access.PLAYER)
async def enter_places(call: Call, game_id: int) -> None:
    await _Places(await games.to_report(call.core, call.actor, game_id)).show(call)


@route(Press.STAKES, Access.PLAYER)
async def show_stakes(call: Call, game_id: int) -> None:
    game = await games.in_play(call.core, call.actor, game_id)
    everyone = [person_of(seat.player) for seat in game.seats]
    await call.defer(private=True)
    chart = await stakes.chart(call.core, call.actor, game.queue.ladder.name, everyone, call.actor)
    await call.whisper(Reply(picture=chart))


def _turn(game_id: int) -> asyncio.Lock:
    """Held from seeing that a game has no report until its report is saved, so that it gets only one."""
    return _turns.setdefault(game_id, asyncio.Lock())


async def _answer(call: Call, game_id: int, answer: Answer) -> None:
    await call.defer_update()
    await games.answer_check(call.core, call.actor, game_id, answer)
    await Display.of(call).refresh()


async def _report(call: Call, game_id: int, stated: Callable[[Game], Result]) -> None:
    display = Display(call.bot, call.guild.id) if call.on_private_message else Display.of(call)
    await call.defer_update()
    async with _turn(game_id):
        game = await games.to_report(call.core, call.actor, game_id)
        await post_report(call, Report(stated(game), game.queue.ladder.name, is_another_game=True))
    await flow.catch_up(call.core, call.guild.id)
    await display.refresh()


@dataclass(frozen=True)
class _Places:
    """Asks for a lobby's places one at a time, from the players who have none yet."""

    game: Game
    picked: tuple[list[Player], ...] = ()

    @property
    def _left(self) -> list[Player]:
        return [seat.player for seat in self.game.seats if all(seat.player not in tied for tied in self.picked)]

    async def show(self, call: Call) -> None:
        left = self._left
        finishers, left = ((*self.picked, left), []) if len(left) == 1 else (self.picked, left)
        rows, place = [], 1
        for tied in finishers:
            rows.append(raw("`{place}` {names}", place=place, names=join(" = ", map(bold_name, tied))))
            place += len(tied)
        options = [Option(raw("{name}", name=player.name), str(player.id)) for player in left]
        question = _("Who took place {place}?", place=place)
        controls: list[Control] = [
            Menu(question, self._add, options[start : start + MAX_MENU_OPTIONS], MAX_MENU_OPTIONS)
            for start in range(0, len(options), MAX_MENU_OPTIONS)
        ]

        async def finish(call: Call) -> None:
            groups = [[person_of(player) for player in tied] for tied in finishers]
            await _report(call, self.game.id, lambda _game: results.lobby(groups))

        controls += [
            Button(_("Done"), finish, Style.success, disabled=bool(left)),
            Button(_("Undo"), replace(self, picked=self.picked[:-1]).show, disabled=not self.picked),
            CANCEL,
        ]
        how = _("Pick the players one place at a time, winner first. Pick several at once for a tie.")
        await call.whisper(Reply(lines(how, *rows), controls=controls))

    async def _add(self, call: Call) -> None:
        tied = [player for player in self._left if str(player.id) in call.chosen]
        await replace(self, picked=(*self.picked, tied)).show(call)
