"""The buttons on a challenge's card."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot import i18n
from bot.chat import Access, Button, Call, Reply, Style, route
from bot.chat.controls import Handler
from bot.core.context import Core
from bot.features.challenges import answers, flow, views
from bot.features.challenges.limits import AwayError, StillOpenError
from bot.features.challenges.views import ChallengeView
from bot.features.games import Phase
from bot.features.games import views as game_views
from bot.features.games.views import GameView
from bot.features.matches.unanswered import UnansweredError
from bot.i18n import _, _p, raw
from cogs.absence import back_button
from cogs.challenges.card import challenge_card
from cogs.games.buttons import enter_score, result_buttons
from cogs.games.posts import GameCards
from cogs.matches import backlog
from cogs.matches.wording import card_link


async def card_reply(core: Core, played: GameView) -> Reply:
    view = await views.show(core, played.game)
    return Reply(card=challenge_card(view, played), controls=_buttons(view, played))


GAME_CARDS = GameCards(flow.OWNER, card_reply, announces=False)


def _buttons(view: ChallengeView, played: GameView) -> list[Button]:
    challenge, game = view.challenge, played.game
    if game.phase is Phase.CHECKING:
        is_single = challenge.team_size == 1
        yes = _p("challenge", "Accept") if is_single else _p("challenge", "I'm in")
        no = _p("challenge", "Decline") if is_single else _p("challenge", "Can't play")
        return [
            Button(yes, join.to(game.id), Style.success),
            *([Button(no, leave.to(game.id))] if challenge.is_duel or not is_single else []),
            Button(_p("challenge", "Withdraw"), call_off.to(game.id), Style.danger),
        ]
    if game.phase is not Phase.PLAYING:
        return []
    early = [Button(_("Played early"), enter_score.to(game.id))]
    own = [
        *([(_("Other pairs"), next_pairs, Style.secondary)] if challenge.team_size == 2 else []),
        *([] if challenge.is_duel else [(_p("challenge", "Can't play"), leave, Style.secondary)]),
        (_("Call off"), call_off, Style.danger),
    ]
    return [
        *(early if view.is_ahead else result_buttons(played)),
        *(Button(label, to.to(game.id), style, starts_row=not n) for n, (label, to, style) in enumerate(own)),
    ]


@asynccontextmanager
async def offering_a_way_on(call: Call, carry_on: Handler) -> AsyncIterator[None]:
    """Someone away can come back, and someone who ignored a report can answer it.

    A challenge that is in the way is linked, and posted again if it was deleted.
    """
    try:
        yield
    except AwayError as away:
        await call.aside(Reply(raw("⚠️ {cause}", cause=away.text), controls=[back_button()]))
    except StillOpenError as earlier:
        await call.defer(private=True)
        await GAME_CARDS.show(call, earlier.game.id)
        game = await game_views.find(call.core, call.guild.id, earlier.game.id) or earlier.game
        await call.aside(i18n.join(" ", [raw("⚠️ {cause}", cause=earlier.text), card_link(game)]))
    except UnansweredError as unanswered:
        await backlog.ask_first(call, unanswered, carry_on)


@route("challenge.join", Access.PLAYER)
async def join(call: Call, game_id: int) -> None:
    async def carry_on(call: Call) -> None:
        """From a private prompt, so the outbox draws the card."""
        async with offering_a_way_on(call, carry_on):
            await answers.join(call.core, call.actor, call.person, game_id)
            await call.whisper(_("You are in this game now."))

    await call.defer_update()
    async with offering_a_way_on(call, carry_on), GAME_CARDS.changing(call, game_id):
        await answers.join(call.core, call.actor, call.person, game_id)


@route("challenge.leave", Access.PLAYER)
async def leave(call: Call, game_id: int) -> None:
    await call.defer_update()
    async with GAME_CARDS.changing(call, game_id):
        await answers.leave(call.core, call.actor, game_id)


@route("challenge.call-off", Access.PLAYER)
async def call_off(call: Call, game_id: int) -> None:
    await call.defer_update()
    async with GAME_CARDS.changing(call, game_id):
        await answers.call_off(call.core, call.actor, game_id)


@route("challenge.pairs", Access.PLAYER)
async def next_pairs(call: Call, game_id: int) -> None:
    await call.defer_update()
    async with GAME_CARDS.changing(call, game_id):
        await answers.next_pairs(call.core, call.actor, game_id)
