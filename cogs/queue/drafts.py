"""The controls with which players choose their teams and their map."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.chat import Access, Button, Call, Option, Style, posting, route
from bot.chat.client import ChatClient
from bot.chat.controls import Control
from bot.chat.wording import short
from bot.core.context import Core
from bot.features.games import Game
from bot.features.queue import draft_turns, draft_views, flow, reminders
from bot.features.queue.draft_views import DraftView, Member, Step
from bot.i18n import Ago, _, join, raw
from bot.text.moments import moment_at
from cogs.games.card import NAME_ROOM
from cogs.games.orders import menus
from cogs.games.posts import can_post, cards_by
from cogs.matches.notices import ping
from cogs.matches.wording import card_link
from cogs.queue.cards import tally
from cogs.queue.draft_card import choices, figures

# A fifth would wrap on a phone.
_MAPS_IN_A_ROW = 4
_LOOK_SECONDS = 5

Outcome = TypeVar("Outcome")


def draft_controls(view: DraftView) -> list[Control]:
    turn = view.game.id, view.revision
    if view.step is Step.VOLUNTEERS:
        return [Button(_("Be a captain"), volunteer.to(*turn), Style.primary)]
    if view.step is Step.PICKS:
        question = _("{name} picks…", name=short(view.game.captains[view.side].label, NAME_ROOM))
        return [*menus(question, lambda menu: pick.to(*turn, menu), [*map(_option, view.picks)])]
    if view.step is Step.BANS:
        # A banned map keeps its place, so that no button moves under a finger.
        return [
            Button(name, ban.to(*turn, index), disabled=index in view.bans, starts_row=index == _MAPS_IN_A_ROW)
            for index, name in enumerate(choices(view))
        ]
    return [Button(name, vote.to(*turn, index), Style.primary) for index, name in enumerate(choices(view))]


async def reshuffle_buttons(core: Core, game: Game) -> list[Button]:
    if (state := await draft_views.reshuffle(core, game)) is None:
        return []
    return [
        Button(join(" ", [_("Reshuffle"), tally(state.votes, state.needed)]), reshuffle.to(game.id, state.revision))
    ]


@route("draft.vote", Access.PLAYER)
async def vote(call: Call, game_id: int, revision: int, choice: int) -> None:
    await _take(call, draft_turns.vote, game_id, revision, choice)


@route("draft.lead", Access.PLAYER)
async def volunteer(call: Call, game_id: int, revision: int) -> None:
    await _take(call, draft_turns.volunteer, game_id, revision)


@route("draft.pick", Access.PLAYER)
async def pick(call: Call, game_id: int, revision: int, _menu: int) -> None:
    await _take(call, draft_turns.pick, game_id, revision, int(call.chosen[0]))


@route("draft.ban", Access.PLAYER)
async def ban(call: Call, game_id: int, revision: int, choice: int) -> None:
    await _take(call, draft_turns.ban, game_id, revision, choice)


@route("draft.reshuffle", Access.PLAYER)
async def reshuffle(call: Call, game_id: int, revision: int) -> None:
    if missing := await _take(call, draft_turns.reshuffle, game_id, revision):
        await call.aside(_("Your vote is in. Votes still needed for other teams: {n}.", n=missing))


async def remind_captain(bot: ChatClient, guild_id: int, turn: tuple[int, int]) -> None:
    game = await reminders.game_at_turn(bot.core, guild_id, *turn)
    if game and game.card_id and can_post(bot, game):
        captain = game.captains[(await draft_views.show(bot.core, game)).side]
        when = Ago(moment_at(game.deadline or 0))
        news = _("[it is your turn]({link}). Time runs out {when}.", link=card_link(game), when=when)
        message_id = await posting.post_once(bot, guild_id, game.channel_id, ping([captain], news))
        await reminders.note_posted(bot.core, game, turn[1], message_id)


async def take_reminder_down(bot: ChatClient, guild_id: int, subject: tuple[int, int, int, int]) -> int | None:
    game_id, revision, channel_id, message_id = subject
    if await reminders.game_at_turn(bot.core, guild_id, game_id, revision):
        return bot.core.now() + _LOOK_SECONDS
    await posting.delete(bot, guild_id, channel_id, message_id)
    return None


async def _take(call: Call, turn: Callable[..., Awaitable[Outcome]], game_id: int, *numbers: int) -> Outcome:
    await call.defer_update()
    async with cards_by(flow.OWNER).changing(call, game_id):
        return await turn(call.core, call.actor, game_id, *numbers)


def _option(party: list[Member]) -> Option:
    names = join(" + ", [raw("{name}", name=short(each.player.label, NAME_ROOM)) for each in party])
    known = [*filter(None, map(figures, party))]
    return Option(names, str(party[0].seat), join(" + ", known) if known else None)
