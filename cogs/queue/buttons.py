"""A queue's messages with their buttons, and what each button does."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.chat import Access, Button, Call, Reply, Style, posting, reach, route, threads
from bot.chat.client import ChatClient
from bot.chat.controls import Handler
from bot.core import claims
from bot.core.context import Core
from bot.core.games import PLAY_AGAIN
from bot.features.games import Answer, Game, Phase
from bot.features.games import views as game_views
from bot.features.games.views import GameView
from bot.features.matches.unanswered import UnansweredError
from bot.features.queue import Panel, Queue, answers, draft_views, filling, flow, views, waiting
from bot.features.queue.eligibility import ExposureError
from bot.features.queue.names import queue_name
from bot.features.queue.together import PartyError
from bot.features.queue.views import QueueView
from bot.features.queue.waiting import InGameError
from bot.i18n import Text, _, join, raw
from cogs.games import orders
from cogs.games.buttons import result_buttons
from cogs.games.card import game_card
from cogs.games.posts import GameCards, can_post
from cogs.matches import backlog
from cogs.matches.notices import ping
from cogs.matches.routes import match_route
from cogs.matches.wording import card_link
from cogs.queue.cards import game_name, panel_card, ready_check_card, tally
from cogs.queue.draft_card import draft_card
from cogs.queue.drafts import draft_controls, reshuffle_buttons
from cogs.queue.parties import LEAVE_PARTY
from cogs.queue.terms import ask_about_exposure, who_confirms
from cogs.queue.together import party_roles, position_menus

AGAIN_CONFIRMS = _("**Play again** confirms it too, and marks you ready for the next lobby.")


def are_you_ready(game: Game, queue: Queue) -> Text:
    if len(game.seats) < filling.capacity(queue):
        return _("the game is to start with {size}. Are you ready?", size=len(game.seats))
    return _("the queue is full. Are you ready?")


def panel_reply(bot: ChatClient, view: QueueView) -> Reply:
    unposted = [game for game in view.live_games if game.card_id is None and not can_post(bot, game)]
    controls = [
        Button(_("Join"), join_from_panel.to(view.queue.id), Style.success),
        Button(_("Leave"), leave_from_panel.to(view.queue.id)),
    ]
    if vote := view.short_start:
        label = join(" ", [_("Start with {size}", size=vote.size), tally(vote.votes, vote.needed)])
        controls.append(Button(label, start_short.to(view.queue.id, vote.size)))
    return Reply(card=panel_card(view, unposted), controls=[*controls, *position_menus(view)])


async def _game_reply(core: Core, view: GameView) -> Reply:
    game, queue = view.game, await views.queue_of(core, view.game)
    if game.phase is Phase.CHECKING:
        asking = ping(game.answered(None), are_you_ready(game, queue))
        choices = [Button(_("Ready"), ready.to(game.id), Style.success), Button(_("Not now"), decline.to(game.id))]
        notify = () if await views.is_silent(core, game) else asking.notify
        card = ready_check_card(game, queue, await views.no_show_minutes(core, game))
        return Reply(asking.text, card, controls=choices, notify=notify)
    name = game_name(game, queue)
    if game.phase is Phase.DRAFTING:
        draft = await draft_views.show(core, game)
        calling_off = replace(_call_off_button(game), starts_row=True)
        return Reply(card=draft_card(draft, name), controls=[*draft_controls(draft), calling_off])
    if game.phase is Phase.PLAYING or view.report:
        controls = [
            *result_buttons(view, _again_button(view, queue)),
            *await reshuffle_buttons(core, game),
            *[_call_off_button(game)] * (game.phase is Phase.PLAYING),
        ]
        rule = AGAIN_CONFIRMS if view.awaits_confirmation else who_confirms(game, await views.terms_of(core, game))
        return Reply(card=game_card(view, name, rule), controls=controls)
    cause = {Phase.DECLINED: Answer.OUT, Phase.UNANSWERED: Answer.READY}.get(game.phase)
    note = _("Everyone else is back at the front of the queue.") if cause and game.answered(cause) else None
    if game.phase is Phase.DECLINED and any(seat.player.banned or seat.player.is_guest for seat in game.seats):
        note = _("One of its players can no longer play here. Everyone else is back at the front of the queue.")
    elif note and (await views.terms_of(core, game)).largest_party > 1:
        note = join(" ", [_("A party leaves the queue as one."), note])
    again = Button(_("Play again") if game.phase is Phase.REPORTED else _("Join"), join_again.to(queue.id))
    return Reply(card=game_card(view, name, note), controls=[again])


async def _join_button(core: Core, game: Game) -> Button:
    return Button(_("Join the queue"), join_again.to((await views.queue_of(core, game)).id), Style.success)


GAME_CARDS = GameCards(flow.OWNER, _game_reply, _join_button)


@route("queue.join", Access.PLAYER)
async def join_from_panel(call: Call, queue_id: int) -> None:
    reach.require_view(call.interaction)
    await call.defer_update()
    await join_queue(call, queue_id, clicked=True)


@route("queue.rejoin", Access.PLAYER)
async def join_again(call: Call, queue_id: int) -> None:
    reach.require_view(call.interaction)
    await call.defer_update()
    await join_queue(call, queue_id)


@route("queue.replay", Access.PLAYER)
async def again_from_game(call: Call, queue_id: int, game_id: int, digest: int) -> None:
    await _play_again(call, queue_id, lambda call: orders.agree(call, game_id, digest, insisting=False))


@match_route(PLAY_AGAIN[flow.OWNER], Access.PLAYER)
async def again_from_match(call: Call, number: int, revision: int = 0) -> None:
    await call.defer_update()
    queue = await waiting.queue_after(call.core, call.actor, number)
    await _play_again(call, queue.id, lambda call: orders.vouch(call, number, revision, insisting=False))


@route("queue.short", Access.PLAYER)
async def start_short(call: Call, queue_id: int, size: int) -> None:
    await call.defer_update()
    async with placing_panel(call, queue_id, clicked=True):
        vote = await waiting.vote_short(call.core, call.actor, queue_id, size)
    if (missing := vote.needed - vote.votes) > 0:
        await call.aside(_("Your vote is in. Votes still needed to start: {n}.", n=missing))


@route("queue.leave", Access.PLAYER)
async def leave_from_panel(call: Call, queue_id: int) -> None:
    await call.defer_update()
    async with pointing_to_the_game(call), placing_panel(call, queue_id, clicked=True):
        await waiting.leave(call.core, call.actor, call.person, queue_id=queue_id)


@route("queue.ready", Access.PLAYER)
async def ready(call: Call, game_id: int) -> None:
    await _answer(call, game_id, Answer.READY)


@route("queue.decline", Access.PLAYER)
async def decline(call: Call, game_id: int) -> None:
    await _answer(call, game_id, Answer.OUT)


@route("queue.call-off", Access.PLAYER)
async def call_off(call: Call, game_id: int) -> None:
    await call.defer_update()
    async with GAME_CARDS.changing(call, game_id):
        missing = await answers.call_off(call.core, call.actor, game_id)
    if missing:
        await call.whisper(_("Your vote is in. Votes still needed to call the game off: {n}.", n=missing))
    elif call.on_private_message:
        await call.update(_("Called off. It changes no rating."))


async def join_queue(
    call: Call, queue_id: int, *, clicked: bool = False, ready_minutes: int = 0, accepts_exposure: bool = False
) -> None:
    async def again(call: Call, accepts_exposure: bool = accepts_exposure) -> None:
        await call.defer_update()
        await join_queue(call, queue_id, ready_minutes=ready_minutes, accepts_exposure=accepts_exposure)

    roles = await party_roles(call, queue_id)
    async with pointing_to_the_game(call):
        try:
            async with placing_panel(call, queue_id, clicked=clicked):
                was_waiting = await waiting.join(
                    call.core,
                    call.actor,
                    call.person,
                    queue_id,
                    ready_minutes=ready_minutes,
                    accepts_exposure=accepts_exposure,
                    party_roles=roles,
                )
        except ExposureError as exposure:
            await ask_about_exposure(call, exposure, lambda call: again(call, accepts_exposure=True))
            return
        except PartyError as refused:
            await call.aside(Reply(raw("⚠️ {cause}", cause=refused.text), controls=[LEAVE_PARTY]))
            return
        except UnansweredError as unanswered:
            await backlog.ask_first(call, unanswered, again)
            return
        if was_waiting and clicked:
            minutes = (await views.show(call.core, call.guild.id, queue_id)).settings.wait_minutes
            await call.aside(_("You keep your place for another {minutes} min.", minutes=minutes))
        elif not was_waiting and (hint := await claims.hint_for(call.core, call.guild.id, call.person)):
            await call.aside(hint)


async def leave_queues(call: Call, ladder: str | None = None) -> None:
    await call.defer(private=True)
    async with pointing_to_the_game(call):
        left = await waiting.leave(call.core, call.actor, call.person, ladder=ladder)
        await call.whisper(_("You have left the queue: {queues}.", queues=join(", ", map(queue_name, left))))
        await show_unposted_games(call)


@asynccontextmanager
async def placing_panel(call: Call, queue_id: int, *, clicked: bool = False) -> AsyncIterator[None]:
    """After the block, answer with the queue's panel or redraw the one that was clicked. A channel keeps one."""
    if step_out_of_thread(call):
        yield
        await call.whisper(panel_reply(call.bot, await views.show(call.core, call.guild.id, queue_id)))
        return
    guild_id, channel_id, message = call.guild.id, call.actor.channel_id or 0, call.interaction.message
    async with call.bot.outbox.holding(flow.PANEL, guild_id, (queue_id, channel_id)) as held:
        yield
        reply = panel_reply(call.bot, view := await views.show(call.core, guild_id, queue_id))
        if clicked and message:
            await call.update(reply)
            message_id = message.id
        else:
            message_id = await call.reply(reply)
        held.done()
        earlier = await views.note_panel(call.core, Panel(queue_id, channel_id, message_id), view)
    if earlier:
        await posting.delete(call.bot, guild_id, channel_id, earlier.message_id)
    await show_unposted_games(call)


def step_out_of_thread(call: Call) -> bool:
    """What is asked in a game's thread is meant for the channel that it is in, which the thread must not replace."""
    if home_id := threads.home_of(call.interaction.channel):
        call.actor = replace(call.actor, channel_id=home_id)
    return home_id is not None


async def show_unposted_games(call: Call) -> None:
    """Where the bot may not post a game's card by itself, it still can in answer to someone."""
    for game in await views.cardless_games(call.core, call.guild.id):
        is_near = game.channel_id == call.actor.channel_id or game.seat_of(call.actor.discord_id)
        if is_near and not can_post(call.bot, game):
            await _show(call, game)


@asynccontextmanager
async def pointing_to_the_game(call: Call) -> AsyncIterator[None]:
    """Someone whom a game holds gets a link to its card, which is posted again if it was deleted."""
    try:
        yield
    except InGameError as held:
        await _show(call, held.game)
        game = await game_views.find(call.core, call.guild.id, held.game.id) or held.game
        refusal = join(" ", [raw("⚠️ {cause}", cause=held.text), card_link(game)])
        await call.aside(Reply(refusal, controls=[_call_off_button(game)] * (game.phase is not Phase.CHECKING)))


async def _play_again(call: Call, queue_id: int, confirm: Handler) -> None:
    await call.defer_update()
    try:
        await confirm(call)
    except UnansweredError as unanswered:
        await backlog.ask_first(call, unanswered, lambda call: _play_again(call, queue_id, confirm))
        return
    reach.require_view(call.interaction)
    await join_queue(call, queue_id, ready_minutes=flow.EAGER_MINUTES)


async def _show(call: Call, game: Game) -> None:
    await GAME_CARDS.show(call, game.id)
    if game.card_id is None:
        await views.redraw_panels(call.core, await views.queue_of(call.core, game))


async def _answer(call: Call, game_id: int, answer: Answer) -> None:
    await call.defer_update()
    async with GAME_CARDS.changing(call, game_id):
        await answers.answer_check(call.core, call.actor, game_id, answer)
    await show_unposted_games(call)


def _again_button(view: GameView, queue: Queue) -> Button:
    """For a lobby. It names the order that the card shows, and confirms no other."""
    if view.report:
        action = again_from_match.to(view.report.match.number, view.report.match.revision)
    else:
        action = again_from_game.to(queue.id, view.game.id, game_views.digest(view.order))
    return Button(_("Play again"), action, Style.primary)


def _call_off_button(game: Game) -> Button:
    votes = tally(len(game.answered(Answer.OUT)), flow.votes_to_call_off(game))
    return Button(join(" ", [_("Call off"), votes]), call_off.to(game.id), Style.danger)
