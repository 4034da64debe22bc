"""A queue's panel: who is waiting, and the buttons to join and leave."""

from bot.chat import Button, Card, Colour, Reply, Style
from bot.chat.wording import short
from bot.core.records import Player
from bot.features.queue import Queue
from bot.features.queue.figures import Rated
from bot.features.queue.flow import WAIT_MINUTES
from bot.features.queue.views import QueueView
from bot.i18n import Text, _, _n, join, lines, raw
from cogs.queue.routes import Press

NAME_ROOM = 32
# More squares than this would wrap on a phone.
MAX_SQUARES = 10


def queue_name(queue: Queue) -> Text:
    shape = _("lobby of {size}", size=queue.size) if queue.is_lobby else _("{size}v{size}", size=queue.size)
    return join(" · ", [queue.ladder.name, shape])


def bold_name(player: Player) -> Text:
    return raw("**{name}**", name=short(player.name, NAME_ROOM))


def rated_name(rated: Rated) -> Text:
    player, rating, rank = rated
    figures = None if rating is None else join(" · ", [rating, rank.label if rank else None])
    return join(" ", [bold_name(player), figures])


def panel_reply(view: QueueView) -> Reply:
    queue, count = view.queue, len(view.players)
    squares = min(MAX_SQUARES, queue.capacity)
    filled = count * squares // queue.capacity
    body = lines(
        raw("{bar} **{n}/{of}**", bar="🟩" * filled + "⬜" * (squares - filled), n=count, of=queue.capacity),
        *map(rated_name, view.players),
        "",
        _n("{n} game is under way.", "{n} games are under way.", view.live_games) if view.live_games else None,
        _invitation(view),
    )
    footer = _("Your place is kept for {minutes} min. Press Join again to renew it.", minutes=WAIT_MINUTES)
    card = Card(_("Queue: {queue}", queue=queue_name(queue)), body, (), footer, Colour.INFO if count else Colour.MUTED)
    controls = [Button(_("Join"), Press.JOIN.to(queue.id), Style.success), Button(_("Leave"), Press.LEAVE.to(queue.id))]
    return Reply(card=card, controls=controls)


def _invitation(view: QueueView) -> Text:
    if view.players:
        missing = view.queue.capacity - len(view.players)
        return _n("It takes {n} more player to start.", "It takes {n} more players to start.", missing)
    if view.live_games:
        return _("Press **Join** to play in the next one.")
    return _("Nobody is waiting. Press **Join** to be the first.")
