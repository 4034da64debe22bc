"""The buttons that report a game, whoever owns it. Their routes keep the names that posted cards have."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.chat import Access, Button, Call, Menu, Option, Reply, Style, route
from bot.chat.call import CANCEL
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.chat.controls import Control
from bot.core.games import is_for_lobbies
from bot.core.people import person_of
from bot.core.records import Player
from bot.features.games import Game, Phase, views
from bot.features.games.views import GameView
from bot.features.matches import result as results
from bot.features.matches import stakes
from bot.features.matches.pictures.stakes import StakesPicture
from bot.features.matches.reports import Report
from bot.features.matches.result import Result
from bot.i18n import _, _p, join, lines, raw
from cogs.games.card import MARKS, bold_name, side_names
from cogs.matches.reporting import post_report
from cogs.matches.score_form import ask_score


def result_buttons(view: GameView) -> list[Button]:
    game, lineups = view
    if game.phase is not Phase.PLAYING:
        return []
    if is_for_lobbies(game.ladder):
        places = Button(_("Report the places"), enter_places.to(game.id), Style.primary)
        return [places] if lineups[0].average is None else [places, Button(_("Stakes"), show_stakes.to(game.id))]
    return [
        *(
            Button(join(" ", [mark, _("{side} won", side=name)]), result.to(game.id, lead))
            for mark, name, lead in zip(MARKS, side_names(game), (1, -1), strict=True)
        ),
        Button(_p("result button", "Draw"), result.to(game.id, 0)),
        Button(_("Enter a score"), enter_score.to(game.id)),
    ]


@route("queue.result", Access.PLAYER)
async def result(call: Call, game_id: int, lead: int, score: str | None = None) -> None:
    def stated(game: Game) -> Result:
        first, second = ([person_of(player) for player in team] for team in game.teams)
        return results.two_sides(first, second, lead, score)

    await _report(call, game_id, stated)


@route("queue.score", Access.PLAYER)
async def enter_score(call: Call, game_id: int) -> None:
    first, second = side_names(await views.to_report(call.core, call.actor, game_id))
    order = _("In this order: {first}, then {second}.", first=first, second=second)
    await ask_score(call, order, lambda call, lead, score: result.handler(call, game_id, lead, score))


@route("queue.places", Access.PLAYER)
async def enter_places(call: Call, game_id: int) -> None:
    await _Places(await views.to_report(call.core, call.actor, game_id)).show(call)


@route("queue.stakes", Access.PLAYER)
async def show_stakes(call: Call, game_id: int) -> None:
    game = await views.in_play(call.core, call.actor, game_id)
    everyone = [person_of(seat.player) for seat in game.seats]
    await call.defer(private=True)
    chart = await stakes.chart(call.core, call.actor, game.ladder.name, [everyone], call.actor)
    await call.whisper(Reply(picture=StakesPicture(call.language, chart)))


async def _report(call: Call, game_id: int, stated: Callable[[Game], Result]) -> None:
    await call.defer_update()
    game = await views.to_report(call.core, call.actor, game_id)
    await post_report(
        call, Report(stated(game), game.ladder.name, is_another_game=True, game_id=game.id), all_joined=True
    )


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
        options = [Option(raw("{name}", name=player.label), str(player.id)) for player in left]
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
