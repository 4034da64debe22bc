"""A queue's panel, which shows who is waiting, and its ready checks."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat import Card, Colour
from bot.core.games import is_for_lobbies
from bot.features.games import Game
from bot.features.queue import Queue
from bot.features.queue.filling import ShortStart, capacity
from bot.features.queue.names import queue_name
from bot.features.queue.views import QueueView
from bot.i18n import Ago, Text, _, _n, join, lines, raw
from bot.text.moments import moment_at
from cogs.games.card import bold_name, bold_names
from cogs.queue.terms import who_may_join
from cogs.queue.waiting_list import still_wanted, stuck_parties, waiting_lines

# More squares than this would wrap on a phone.
MAX_SQUARES = 10


def game_name(game: Game, queue: Queue) -> Text:
    """It may have started short-handed."""
    seats = len(game.seats) + len(game.strangers)
    return queue_name(replace(queue, size=seats if is_for_lobbies(queue.ladder) else seats // 2))


def panel_card(view: QueueView, unposted: Sequence[Game]) -> Card:
    """`unposted` are the games whose card the bot is not allowed to post."""
    count, size, live = len(view.players), capacity(view.queue), len(view.live_games)
    squares = min(MAX_SQUARES, size)
    filled = (size - view.lack.players) * squares // size
    body = lines(
        raw("{bar} **{n}/{of}**", bar="🟩" * filled + "⬜" * (squares - filled), n=size - view.lack.players, of=size),
        *waiting_lines(view),
        "",
        _n("{n} game is under way.", "{n} games are under way.", live) if live else None,
        _invitation(view),
        who_may_join(view.settings),
        stuck_parties(view),
        _short_start(view.short_start) if view.short_start else None,
        *map(_unposted, unposted[:1]),
    )
    title = _("Queue: {queue}", queue=queue_name(view.queue))
    footer = _(
        "Your place is kept for {minutes} min. Press Join again to renew it.", minutes=view.settings.wait_minutes
    )
    return Card(title, body, (), footer, Colour.INFO if count else Colour.MUTED)


def ready_check_card(game: Game, queue: Queue, no_show_minutes: int) -> Card:
    when = Ago(moment_at(game.deadline or 0))
    body = lines(
        *(join(" ", ["✅" if seat.answer else "⏳", bold_name(seat.player)]) for seat in game.seats),
        "",
        _("Time runs out {when}. Whoever has not answered by then loses their place.", when=when),
        _("They then cannot queue for {minutes} min or more. **Not now** costs nothing.", minutes=no_show_minutes)
        if no_show_minutes
        else None,
    )
    return Card(_("Ready check: {queue}", queue=game_name(game, queue)), body, colour=Colour.WAITING)


def tally(votes: int, needed: int) -> Text | None:
    return raw("({votes}/{needed})", votes=votes, needed=needed) if votes else None


def _short_start(vote: ShortStart) -> Text:
    return _("Or start as you are, if {needed} of you vote for it.", needed=vote.needed)


def _unposted(game: Game) -> Text:
    return _(
        "⚠️ {names}: you have a game, but I am not allowed to post it. Press **Join** to see it.",
        names=bold_names([seat.player for seat in game.seats]),
    )


def _invitation(view: QueueView) -> Text:
    if view.is_paused:
        return _("⏸️ Paused by a moderator: nobody can join, and no game starts.")
    if view.players:
        return still_wanted(view)
    if view.live_games:
        return _("Press **Join** to play in the next one.")
    return _("Nobody is waiting. Press **Join** to be the first.")
