"""The panel's **Find a game**: who is waiting in a queue, the open challenges, and whom to ask."""

from bot.chat import Access, Button, Call, Card, Reply, Style, reach, route
from bot.chat.controls import Control
from bot.chat.wording import short
from bot.core.games import is_for_lobbies
from bot.core.records import Ladder
from bot.features.challenges import Challenge
from bot.features.challenges import views as challenges
from bot.features.club import offer
from bot.features.ladders import ladders
from bot.features.queue import Queue, filling, waiting
from bot.features.queue.names import queue_name
from bot.features.queue.waiting import QueueOptions
from bot.features.stats import rivals
from bot.i18n import Text, _, _n, join, lines, raw
from bot.text.moments import moment_at
from cogs.challenges.card import name_of
from cogs.challenges.commands import arrange_button
from cogs.club import switching
from cogs.club.reporting import no_open_ladder
from cogs.games.card import bold_name
from cogs.matches.wording import card_link
from cogs.queue.buttons import join_again, join_queue, leave_queues
from cogs.stats.rivals import foursome_fields, suggestion_field

QUEUES_SHOWN = 4
CHALLENGES_SHOWN = 5
# More would push the buttons off a phone's screen. `/opponents` has them all.
OPPONENTS_SHOWN = 3


@route("club.find", Access.PLAYER)
async def find(call: Call) -> None:
    call.leave_message()
    await _show(call, None)


@route("club.find-on", Access.PLAYER)
async def switch_ladder(call: Call) -> None:
    chosen = await switching.chosen(call)
    await _show(call, await ladders.get(call.core, call.guild.id, chosen.id))


@route("club.queue", Access.PLAYER)
async def start_waiting(call: Call, ladder_id: int) -> None:
    """With 0, on the ladder that a new server's first game starts."""
    reach.require_view(call.interaction)
    await call.defer()
    name = (await ladders.get(call.core, call.guild.id, ladder_id)).name if ladder_id else None
    await join_queue(call, (await waiting.choose(call.core, call.actor, QueueOptions(name))).id)


@route("club.unqueue", Access.PLAYER)
async def stop_waiting(call: Call) -> None:
    await leave_queues(call)


async def _show(call: Call, wanted: Ladder | None) -> None:
    await call.defer(private=True)
    if not (await offer.of_guild(call.core, call.guild.id)).has_games:
        raise no_open_ladder()
    ranked = (await offer.for_player(call.core, call.actor)).likeliest_first
    among = [each for each in ranked if isinstance(each, Ladder) and not each.archived]
    ladder = wanted or next(iter(among), None)
    busy = await offer.busy_queues(call.core, call.guild.id)
    own = [queue for queue, members in busy if call.actor.discord_id in members]
    busy = sorted(busy, key=lambda each: each[0].ladder != ladder)[:QUEUES_SHOWN]

    controls: list[Control] = [
        Button(_join_label(queue_name(queue)), join_again.to(queue.id), Style.success)
        for queue, _members in busy
        if queue not in own
    ]
    if not any(queue.ladder == ladder for queue, _members in busy):
        label = _join_label(short(ladder.name)) if ladder else _("Join the queue")
        controls.append(Button(label, start_waiting.to(ladder.id if ladder else 0), Style.success))
    if own:
        controls.append(Button(_("Leave the queue"), stop_waiting.to()))
    if ladder is None or not is_for_lobbies(ladder):
        controls.append(arrange_button(ladder))
    arranged = (await challenges.of_interest(call.core, call.guild.id, call.actor.discord_id or 0))[:CHALLENGES_SHOWN]
    suggested = []
    if ladder:
        asker = await rivals.player_or_newcomer(call.core, call.guild.id, call.person)
        singles = (await rivals.opponents(call.core, ladder, asker))[1][:OPPONENTS_SHOWN]
        suggested = [*await foursome_fields(call, ladder, asker), *map(suggestion_field, singles)][:OPPONENTS_SHOWN]
        controls += switching.switch(switch_ladder.to(), among, ladder)
    body = lines(
        *(_queue_line(queue, len(members), is_own=queue in own) for queue, members in busy),
        None if busy else _("Nobody is waiting in a queue right now."),
        _("When a queue fills, everyone in it gets a ping."),
        *(["", _("**Challenges**")] if arranged else []),
        *(_challenge_line(each, call) for each in arranged),
        *(["", _("Or ask one of these players on **{ladder}**:", ladder=ladder.name)] if ladder and suggested else []),
    )
    await call.whisper(Reply(card=Card(_("Find a game"), body, suggested), controls=controls))


def _challenge_line(challenge: Challenge, call: Call) -> Text:
    game, free = challenge.game, challenge.free_places
    seat, link = game.seat_of(call.actor.discord_id), card_link(game)
    state = _n("{n} place free", "{n} places free", free)
    if seat:
        state = _("you are in it") if seat.answer else _("waiting for your answer")
    name = raw("[{name}]({link})", name=name_of(challenge), link=link) if link else name_of(challenge)
    when = moment_at(challenge.starts_at) if challenge.starts_at else None
    return join(" · ", [name, bold_name(challenge.challenger), when, state])


def _join_label(name: Text | str) -> Text:
    return _("Join: {queue}", queue=name)


def _queue_line(queue: Queue, count: int, *, is_own: bool) -> Text:
    state = _("{n} of {size} waiting", n=count, size=filling.capacity(queue))
    return join(" · ", [raw("**{name}**", name=queue_name(queue)), state, _("you are in it") if is_own else None])
