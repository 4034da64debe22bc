"""Scheduled games: matches that are still to be played, each arranged by an owner such as the queue.

A report is linked to its game once, when it is submitted. From then on the owner hears of every change to that match,
in the transaction that makes it, as it does of each change to a lobby's places. Each change to a game asks the
outbox for its card.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pkgutil import resolve_name
from typing import NamedTuple

from bot.core import pings, rooms
from bot.core.cards import ALERT, CARD, RESULT
from bot.core.context import Actor
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.i18n import _
from bot.scoring.knockout import Knockout
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.lengths import Length, lengths_of
from bot.scoring.ratings.system import Format
from storage import games, result_posts
from storage.engine.database import Reader, Writer
from storage.games import Answer, Game, Phase, Seat
from storage.ladders import Ladder
from storage.matches import OPEN, Match, Status

OWNERS = {
    "queue": "bot.features.queue.flow:hear",
    "challenge": "bot.features.challenges.flow:hear",
    "tournament": "bot.features.tournaments.mending:hear",
}
"""Each owner's `async hear(db, game, now)`. It is loaded by name, since an owner imports the code that reports
matches, and has to hear in a process that never imported it."""
BY_APPOINTMENT = {"challenge", "tournament"}
"""The owners whose games stay open for days, while their players go on playing others."""
DRAWN = {"tournament"}
"""The owners whose games come from a draw: their teams are fixed, and later games wait for them."""
# A game that has a set time may be over a little before it.
EARLY_SECONDS = 60 * 60
PLAY_AGAIN = {"queue": "queue.again"}
"""By owner: the route of **Play again** on the card of a lobby's match, which takes the match's number."""

PING = Topic[int]("game.ping", gather_seconds=0)
"""By the game's id: the message that calls its players, for as long as it is on."""
NUDGE = Topic[int]("game.nudge")
"""By the game's id: the reminder to a lobby's winner, if its whole order is there and nobody has confirmed it."""
NUDGE_SECONDS = 3 * 60


class Likeness(NamedTuple):
    """How a result differs from a game that it may be."""

    game: Game
    has_other_players: bool
    is_earlier: bool
    others: tuple[Game, ...] = ()
    """Games that it fits just as well, if a draw depends on which it is."""

    @property
    def is_exact(self) -> bool:
        return not (self.has_other_players or self.is_earlier)

    @property
    def distance(self) -> tuple[bool, ...]:
        """A game that is being played now is likelier than one that can wait, and that than one not yet announced."""
        return self.has_other_players, self.is_earlier, self.game.owner in BY_APPOINTMENT, not self.game.channel_id


def card_topic(owner: str) -> Topic[int]:
    """By the game's id. The owner's cog handles it."""
    return Topic(f"{owner}.game", gather_seconds=0)


def is_for_lobbies(ladder: Ladder) -> bool:
    return format_of(ladder.kind) is Format.LOBBY


def agreed_length(game: Game | None) -> Length | None:
    return lengths_of([game.length])[0] if game and game.length else None


async def schedule(
    db: Writer, owner: str, ladder: Ladder, player_ids: Sequence[int], channel_id: int, deadline: int | None = None
) -> Game:
    """A game that waits for its players' answers, or for `start`."""
    game = await games.add(db, owner, ladder.id, player_ids, channel_id, deadline)
    await redraw(db, game)
    return game


async def start(db: Writer, game: Game, sides: Sequence[Sequence[int]], at: int, deadline: int | None = None) -> None:
    """In a lobby, each player is a side."""
    await games.set_sides(db, game.id, sides, at)
    await move(db, game, Phase.PLAYING, deadline)


async def move(db: Writer, game: Game, phase: Phase, deadline: int | None) -> None:
    await games.set_phase(db, game.id, phase, deadline)
    await redraw(db, game)
    if Phase.PLAYING in (game.phase, phase) or (game.phase is Phase.DRAFTING) != (phase is Phase.DRAFTING):
        await PING.add(db, game.guild_id, game.id)


async def set_answer(db: Writer, game: Game, player_id: int, answer: Answer) -> None:
    await games.set_answer(db, game.id, player_id, answer)
    await redraw(db, game)


def knockout(game: Game) -> Knockout:
    places = {seat.player.id: seat.place for seat in game.seats} | {-n: at for n, at in enumerate(game.strangers, 1)}
    return Knockout([*places], {seat: place for seat, place in places.items() if place})


async def seat_strangers(db: Writer, game: Game, count: int) -> None:
    """In the seats that a lobby starts without."""
    await games.set_places(db, replace(game, strangers=(0,) * count))


async def set_places(
    db: Writer, game: Game, places: Knockout, now: int, marks: Mapping[int, bool] | None = None
) -> None:
    """`marks` says who has become a leaver, or is one no more. Nobody who is back in, or has won, is one."""

    def placed(seat: Seat) -> Seat:
        place = places.taken.get(seat.player.id)
        is_leaver = (marks or {}).get(seat.player.id, seat.is_leaver) and (place or 1) > 1
        return replace(seat, place=place, is_leaver=is_leaver)

    strangers = tuple(places.taken.get(seat, 0) for seat in places.strangers)
    was, changed = knockout(game), replace(game, seats=tuple(map(placed, game.seats)), strangers=strangers)
    if changed == game:
        return
    await games.set_places(db, changed)
    await redraw(db, game)
    if places.is_complete and not was.is_complete:
        held_until = await pings.held_until(db, game.player_ids, now)
        await NUDGE.add(db, game.guild_id, game.id, max(now + NUDGE_SECONDS, held_until or 0))
    elif was.is_complete and not places.is_complete:
        for player_id in was.taken.keys() - places.taken.keys() - {*was.strangers}:
            await pings.wasted(db, game.guild_id, player_id, now)
    await resolve_name(OWNERS[game.owner])(db, changed, now)


async def redraw(db: Writer, game: Game) -> None:
    """A game with no channel can be reported, but has not been announced."""
    if game.channel_id:
        await card_topic(game.owner).add(db, game.guild_id, game.id)
    await rooms.follow(db, game)


async def plan(db: Writer, guild_id: int, _now: int) -> None:
    """After a restore, the card of a game that is open again may show its result, and have no buttons."""
    for game in await games.open_with_cards(db, guild_id):
        await redraw(db, game)


async def in_play(db: Reader, guild_id: int, game_id: int, now: int) -> Game:
    """The game, if it is waiting for its result."""
    game = await games.get(db, guild_id, game_id)
    if game and game.match and game.phase is Phase.REPORTED:
        raise UserError(_("This game is already reported, as match #{number}.", number=game.match.number))
    if game is None or game.phase is not Phase.PLAYING or game.is_overdue(now):
        raise UserError(_("That game is over. If it was played, report it with `/match`."))
    return game


def is_among_its_players(game: Game | None, player_ids: Iterable[int]) -> bool:
    """Whether everyone in a result chose to play this game. Anyone can say that a result with outsiders is its own."""
    return game is not None and set(player_ids) <= set(game.player_ids)


def seat_of(game: Game, actor: Actor) -> Seat:
    if seat := game.seat_of(actor.discord_id):
        return seat
    raise UserError(_("You are not in this game, and only its players can do that."))


def can_referee(game: Game, actor: Actor) -> bool:
    return actor.is_moderator and (actor.manages_server or not game.seat_of(actor.discord_id))


async def most_like(
    db: Reader, ladder: Ladder, player_ids: Sequence[int | None], played_at: int, now: int
) -> Likeness | None:
    """The likeliest game in play that has most of a result's players, best first, of whom a newcomer is None."""
    alike = []
    for game in await games.in_play(db, ladder.id, filter(None, player_ids)):
        shared, size = sum(each in player_ids for each in game.player_ids), max(len(game.seats), len(player_ids))
        if game.is_overdue(now) or (game.owner in DRAWN and not _has_its_teams(game, player_ids)):
            continue
        if game.owner in BY_APPOINTMENT:
            if shared == size and played_at >= (game.started_at or 0) - EARLY_SECONDS:
                alike.append(Likeness(game, False, False))
        elif 2 * shared > size:
            alike.append(Likeness(game, shared < size, played_at < (game.started_at or 0)))

    def distance(each: Likeness) -> tuple[bool, ...]:
        # Those who are out of one lobby can all be in the next, and then only its places tell the two apart.
        typed = dict(enumerate(player_ids, 1))
        differs = any(seat.place and typed.get(seat.place) != seat.player.id for seat in each.game.seats)
        return *each.distance, differs

    return likeliest(alike, distance)


def likeliest(alike: Sequence[Likeness], distance: Callable[[Likeness], tuple[bool, ...]]) -> Likeness | None:
    if (best := min(alike, key=distance, default=None)) is None:
        return None
    tied = [game for each in alike if distance(each) == distance(best) for game in (each.game, *each.others)]
    return best._replace(others=tuple(tied[1:])) if any(game.owner in DRAWN for game in tied) else best


def _has_its_teams(game: Game, player_ids: Sequence[int | None]) -> bool:
    first = {*player_ids[: len(player_ids) // 2]}
    return is_for_lobbies(game.ladder) or any(first == {player.id for player in team} for team in game.teams)


async def link(db: Writer, game: Game, match_id: int, now: int) -> None:
    """Make a new match the report of a game that this transaction found in play. Call it before any replay."""
    await games.link(db, game.id, match_id)
    await _tell_owner(db, match_id, now)


async def match_changed(db: Writer, was: Match, now: int) -> None:
    """Call it after any change to a match's status or result, with the match as it was."""
    await CARD.add(db, was.guild_id, was.number)
    await RESULT.add_all(db, was.guild_id, await result_posts.numbers_among(db, [was.id]))
    if was.alert_id or was.is_held:
        await ALERT.add(db, was.guild_id, was.number)
    await _tell_owner(db, was.id, now)


async def _tell_owner(db: Writer, match_id: int, now: int) -> None:
    """A live report closes its game. Whether one that falls through reopens it is for the owner to say."""
    game = await games.of_match(db, match_id)
    if game is None or game.match is None:
        return
    if game.match.status in (*OPEN, Status.CONFIRMED) and game.phase is not Phase.REPORTED:
        await move(db, game, Phase.REPORTED, game.deadline)
        game = replace(game, phase=Phase.REPORTED)
    elif is_for_lobbies(game.ladder):
        # Its card shows the match's order, and whether that can still be confirmed.
        await redraw(db, game)
    else:
        await rooms.follow(db, game)
    await resolve_name(OWNERS[game.owner])(db, game, now)
