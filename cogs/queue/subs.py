"""The card that asks for a substitute, and its buttons."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import Access, Button, Call, Card, Colour, Reply, Style, channel_mention, posting, route
from bot.chat.client import ChatClient
from bot.core.context import Person
from bot.core.games import is_for_lobbies
from bot.features.games import LIVE, Phase
from bot.features.games import views as game_views
from bot.features.queue import SubState, substitutes
from bot.features.queue.eligibility import ExposureError
from bot.features.queue.substitutes import SubView
from bot.i18n import Ago, Text, _, join, lines
from bot.text.moments import moment_at
from cogs.games.card import MARKS, bold_name, side_names
from cogs.matches.notices import ping
from cogs.matches.wording import card_link
from cogs.queue.cards import game_name
from cogs.queue.terms import ask_about_exposure


async def ask(call: Call, leaver: Person) -> None:
    await call.defer(private=True)
    view = await substitutes.ask(
        call.core, call.actor, leaver, lambda channel_id: posting.can_post(call.bot, call.guild.id, channel_id)
    )
    await call.whisper(
        _("I have asked for a substitute in {channel}.", channel=channel_mention(view.request.channel_id))
    )


@route("queue.sub-in", Access.PLAYER)
async def step_in(call: Call, request_id: int, accepts_exposure: bool = False) -> None:
    try:
        await _press(
            call,
            request_id,
            lambda: substitutes.volunteer(
                call.core, call.actor, call.person, request_id, accepts_exposure=accepts_exposure
            ),
        )
    except ExposureError as exposure:
        await ask_about_exposure(call, exposure, lambda call: step_in.handler(call, request_id, True))


@route("queue.sub-yes", Access.PLAYER)
async def allow(call: Call, request_id: int) -> None:
    await _press(call, request_id, lambda: substitutes.allow(call.core, call.actor, request_id))


@route("queue.sub-no", Access.PLAYER)
async def refuse(call: Call, request_id: int) -> None:
    await _press(call, request_id, lambda: substitutes.refuse(call.core, call.actor, request_id))


async def draw(bot: ChatClient, guild_id: int, request_id: int) -> None:
    if (view := await substitutes.show(bot.core, guild_id, request_id)) is None:
        return
    request, reply = view.request, _reply(view, bot.core.now())
    if request.message_id:
        with suppress(discord.NotFound):
            await posting.edit(bot, guild_id, request.channel_id, request.message_id, reply)
            return
    if request.state is SubState.OPEN:
        await substitutes.note_card(
            bot.core, request_id, await posting.post_once(bot, guild_id, request.channel_id, reply)
        )


async def tell_substitute(bot: ChatClient, guild_id: int, subject: tuple[int, int]) -> None:
    game_id, player_id = subject
    game = await game_views.find(bot.core, guild_id, game_id)
    if game and game.phase in LIVE and (seated := [seat.player for seat in game.seats if seat.player.id == player_id]):
        news = join(" ", [_("you are in as a substitute, and the result will be yours."), card_link(game)])
        await posting.post_once(bot, guild_id, game.channel_id, ping(seated, news))


async def _press(call: Call, request_id: int, answer: Callable[[], Awaitable[None]]) -> None:
    await call.defer_update()
    async with call.bot.outbox.holding(substitutes.CARD, call.guild.id, request_id) as held:
        await answer()
        if call.on_private_message:
            await call.update(_("You have stepped in."))
        elif view := await substitutes.show(call.core, call.guild.id, request_id):
            await call.update(_reply(view, call.core.now()))
            held.done()


def _reply(view: SubView, now: int) -> Reply:
    request, name = view.request, game_name(view.game, view.queue)
    if request.state is not SubState.OPEN or view.leaver is None:
        return Reply(card=Card(_("Substitute: {game}", game=name), _ending(request.state), colour=Colour.MUTED))
    leaver, may_object = view.leaver.player, now < view.objection_ends_at
    body = lines(
        join(" ", [_("For {name}", name=bold_name(leaver)), _team(view), card_link(view.game)]),
        "",
        _("✅ {name} steps in.", name=bold_name(view.volunteer))
        if view.volunteer
        else _("⏳ Anyone who is free: press **Step in**. The result is then yours, win or lose."),
        _consent(view),
        _(
            "⏳ {name}: press **No** to keep your seat, or **Allow**. With no answer, it can be given away {when}.",
            name=bold_name(leaver),
            when=Ago(moment_at(view.objection_ends_at)),
        )
        if may_object
        else None,
        "",
        _(
            "Otherwise this closes {when}: {name} then stays in the game, and takes its result.",
            name=bold_name(leaver),
            when=Ago(moment_at(view.lapses_at)),
        ),
    )
    controls = [
        Button(_("Step in"), step_in.to(request.id), Style.success, disabled=view.volunteer is not None),
        *[Button(_("Allow"), allow.to(request.id), Style.primary)] * (view.needs_consent or may_object),
        Button(_("No"), refuse.to(request.id)),
    ]
    card = Card(_("Substitute wanted: {game}", game=name), body, colour=Colour.WAITING)
    asked = [*[leaver] * may_object, *(view.judges if view.needs_consent else [])]
    calling = ping(asked, _("a substitute has been asked for. Please answer.")) if asked else Reply()
    return replace(calling, card=card, controls=controls)


def _team(view: SubView) -> Text | None:
    game, side = view.game, view.leaver.side if view.leaver else None
    if side is None or len(game.seats) == 2 or is_for_lobbies(game.ladder):
        return None
    return join(" ", ["·", MARKS[side], side_names(game)[side]])


def _consent(view: SubView) -> Text | None:
    if not view.needs_consent:
        return _("✅ The change is allowed.") if view.request.allowed else None
    if view.game.phase is Phase.PLAYING and not is_for_lobbies(view.game.ladder):
        return _("⏳ One of the other side: press **Allow**, or **No**.")
    return _("⏳ Another player in the game: press **Allow**, or **No**.")


def _ending(state: SubState) -> Text:
    """It names nobody, so it never has to be drawn again."""
    return {
        SubState.DONE: _("A substitute came in. Those who finish the game are rated."),
        SubState.STAYED: _("No substitute is needed after all."),
        SubState.REFUSED: _("The change was refused, so whoever leaves still takes the result."),
        SubState.LAPSED: _("No change was made in time, so whoever leaves still takes the result."),
    }.get(state, _("It is too late for a substitute in this game."))
