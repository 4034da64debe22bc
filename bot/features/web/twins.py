"""Which stored match a game server's match is, if someone has entered it already.

No person is there to ask. So each match that people entered stands for one sent match at most,
and a rematch, which the game server sends too, counts by itself.
"""

from bot.core import people
from bot.core.previews import Snapshot
from bot.features.ladders import choosing
from bot.features.matches import duplicates
from bot.features.matches.result import Result
from bot.features.matches.stating import placings, score_for, stated
from bot.features.referee.repeats import sides_of, waits
from bot.scoring.ratings.decay import HOUR
from storage import games, matches
from storage.ladders import Ladder
from storage.matches import Match, NewMatch, Status

# How long after its players a game server may send a match without saying when it was played.
LATE_SECONDS = HOUR


async def of(
    snapshot: Snapshot, ladder: Ladder, result: Result, played_at: int | None, is_scheduled: bool
) -> Match | None:
    """The closest in its result, and then in time. `is_scheduled` is the sender's word that it is an open game."""
    at = played_at or snapshot.now
    sides = []
    for side, place in result.sides:
        known = [await people.find(snapshot.db, ladder.guild_id, person) for person in side]
        sides.append(([player.id if player else 0 for player in known], place))
    sent = NewMatch(at, sides, str(result.score) if result.score else None, result.strangers)
    span = at - LATE_SECONDS, at + duplicates.NEARBY_SECONDS
    entered = await matches.latest_between(snapshot.db, sides[0][0][0], *span, duplicates.SENT.code, is_logged=False)
    # An imported match has neither person, and often no true time.
    by_people = [each for each in entered if each.ladder_id == ladder.id and (each.reporter_id or each.decider_id)]
    alike = [
        (doubt, abs(match.played_at - at), match)
        for match in by_people
        if (doubt := _doubt(sent, match, snapshot.now)) is not None
    ]
    game = None
    if alike and (played_at or is_scheduled):
        found = await choosing.open_game(
            snapshot.db, ladder.guild_id, None, ladder.name, result.people, at, snapshot.now
        )
        game = found.game if found and found.is_exact else None
    for _doubt_of, apart, match in sorted(alike, key=lambda each: each[:2]):
        if game is None or apart <= duplicates.JUST_NOW_SECONDS or not match.played_at < (game.started_at or 0) <= at:
            return match
        # It is from before the game that is open now. With no time given, an earlier game may just have been sent late.
        if not played_at and await games.of_match(snapshot.db, match.id):
            return match
    return None


def _doubt(sent: NewMatch, match: Match, now: int) -> int | None:
    """None if it is another game. A result that differs is taken for a slip only within minutes."""
    stored, is_waiting = stated(match), waits(match, now)
    if sides_of(stored) != sides_of(sent) or not (is_waiting or match.status is Status.CONFIRMED):
        return None
    is_close = abs(match.played_at - sent.played_at) <= duplicates.JUST_NOW_SECONDS
    if placings(stored) != placings(sent):
        return 2 if is_close and is_waiting else None
    if sent.score and stored.score and score_for(stored, sent.sides[0][0][0]) != sent.score:
        return 1 if is_close else None
    return 0
