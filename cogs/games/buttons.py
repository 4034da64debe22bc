"""The buttons that report a game, whoever owns it. Their routes keep the names that posted cards have."""

from collections.abc import Callable

from bot.chat import Access, Button, Call, Reply, Style, route
from bot.core.context import STRANGER
from bot.core.games import is_for_lobbies
from bot.core.people import person_of
from bot.features.games import Game, Phase, views
from bot.features.games.views import GameView
from bot.features.matches import result as results
from bot.features.matches import stakes
from bot.features.matches.pictures.stakes import StakesPicture
from bot.features.matches.result import Result
from bot.i18n import _, _p, join
from cogs.games import leavers, orders, places
from cogs.games.card import MARKS, side_names
from cogs.games.posts import cards_of
from cogs.matches.score_form import ask_score


def result_buttons(view: GameView, again: Button | None = None) -> list[Button]:
    """`again` is the owner's way to another game, which goes beside a lobby's **Confirm**."""
    game = view.game
    if is_for_lobbies(game.ladder):
        return _lobby_buttons(view, [again] if again else [])
    if game.phase is not Phase.PLAYING or view.rules is None:
        return []
    can_draw = view.rules.can_draw and not game.needs_winner
    if view.rules.score_required:
        return [Button(_("Enter a score"), enter_score.to(game.id), Style.primary)]
    return [
        *(
            Button(join(" ", [mark, _("{side} won", side=name)]), result.to(game.id, lead))
            for mark, name, lead in zip(MARKS, side_names(game), (1, -1), strict=True)
        ),
        *([Button(_p("result button", "Draw"), result.to(game.id, 0))] if can_draw else []),
        Button(_("Enter a score"), enter_score.to(game.id)),
    ]


def _lobby_buttons(view: GameView, again: list[Button]) -> list[Button]:
    game = view.game
    changing = Button(_("Change places"), places.change.to(game.id))
    if view.awaits_confirmation:
        report = (view.report.match.number, view.report.match.revision) if view.report else ()
        # The first button takes the place of **I'm out**, so a double tap on that must find it harmless.
        return [
            changing,
            Button(_("Confirm"), orders.confirm.to(game.id, views.digest(view.order), *report), Style.success),
            *again,
        ]
    if game.phase is not Phase.PLAYING:
        return again
    return [
        Button(_("I'm out"), places.go_out.to(game.id), Style.primary),
        *([Button(_("Someone left"), leavers.ask_who.to(game.id))] if view.rules and view.rules.leavers else []),
        *([changing] if view.order or game.strangers or (view.rules and view.rules.max_strangers) else []),
        Button(_("Report the places"), orders.enter_order.to(game.id)),
        *([] if view.lineups[0].average is None else [Button(_("Stakes"), show_stakes.to(game.id))]),
    ]


@route("queue.result", Access.PLAYER)
async def result(call: Call, game_id: int, lead: int, score: str | None = None) -> None:
    def stated(game: Game) -> Result:
        first, second = ([person_of(player) for player in team] for team in game.teams)
        return results.two_sides(first, second, lead, score)

    await _report(call, game_id, stated)


@route("queue.score", Access.PLAYER)
async def enter_score(call: Call, game_id: int) -> None:
    game = await _to_report(call, game_id)
    named = cards_of(game).named
    first, second = side_names(await named(call.core, game) if named else game)
    order = _("In this order: {first}, then {second}.", first=first, second=second)
    await ask_score(call, order, lambda call, lead, score: result.handler(call, game_id, lead, score))


@route("queue.stakes", Access.PLAYER)
async def show_stakes(call: Call, game_id: int) -> None:
    game = await views.in_play(call.core, call.actor, game_id)
    everyone = [person_of(seat.player) for seat in game.seats] + [STRANGER] * len(game.strangers)
    await call.defer(private=True)
    chart = await stakes.chart(call.core, call.actor, game.ladder.name, [everyone], call.actor)
    await call.whisper(Reply(picture=StakesPicture(call.language, chart)))


async def _report(call: Call, game_id: int, stated: Callable[[Game], Result]) -> None:
    await call.defer_update()
    game = await _to_report(call, game_id)
    await orders.report_or_record(call, game, stated(game))


async def _to_report(call: Call, game_id: int) -> Game:
    return await (views.in_play if call.actor.is_moderator else views.to_report)(call.core, call.actor, game_id)
