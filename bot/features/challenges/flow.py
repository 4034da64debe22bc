"""What happens to a challenge by itself: it fills, loses those who cannot play, and runs out."""

from enum import StrEnum

from bot.core import changes, games, ledger, pings
from bot.core.context import Core, off_loop
from bot.core.outbox import Topic
from bot.features.challenges import views
from bot.features.challenges.limits import PEACE_SECONDS, Attendance, is_gone
from bot.features.matches.outlook import outlook_of
from bot.scoring.ratings.decay import DAY, HOUR
from bot.scoring.teams import even_teams
from storage import challenges
from storage import games as stored
from storage.challenges import Challenge
from storage.engine.database import Writer
from storage.games import LIVE, Answer, Game, Phase
from storage.matches import Status
from storage.players import Player

OWNER = "challenge"
# How long after its time a game waits for its result.
RESULT_HOURS = 48
# Added to the ratings of a challenger and their opponent, so that the even teams have one each.
_APART = 10**7


class News(StrEnum):
    INVITED = "invited"
    ARRANGED = "arranged"
    SOON = "soon"
    SHORT = "short"
    OFF = "off"


NOTICE = Topic[tuple[int, str, int]]("challenge.notice", gather_seconds=0)
"""By the game's id, the `News`, and the id of the player who caused it or 0. Each takes the place of the last ping."""


async def review(core: Core, guild_id: int) -> int | None:
    """Returns when something next happens."""
    async with core.db.write() as db:
        now, moments = core.now(), []
        for challenge in await challenges.live(db, guild_id):
            await _settle(db, challenge, now)
            moments.append(await _note(db, guild_id, challenge.game.id, now))
        if (oldest := await challenges.clear_away(db, guild_id, now - PEACE_SECONDS)) is not None:
            moments.append(oldest + PEACE_SECONDS)
        return min(filter(None, moments), default=None)


async def plan(db: Writer, guild_id: int, now: int) -> None:
    for challenge in await challenges.live(db, guild_id):
        await _plan_reminder(db, challenge, now)


async def changed(db: Writer, game: Game, now: int) -> None:
    """Sets the timer, after a player has done something to a challenge."""
    due_at = await _note(db, game.guild_id, game.id, now) or now + PEACE_SECONDS
    await changes.CHALLENGES.add(db, game.guild_id, 0, due_at)


async def hear(db: Writer, game: Game, now: int) -> None:
    """A report takes the game's ping down. If it is withdrawn, the game is to be played, if there is still time."""
    if game.ping_id:
        await changes.TAKE_DOWN.add(db, game.guild_id, (game.channel_id, game.ping_id))
        await stored.set_ping(db, game.id, None)
    if game.phase is Phase.REPORTED and game.match and game.match.status is Status.WITHDRAWN:
        is_over = game.is_overdue(now) or game.ladder.archived or any(is_gone(seat.player) for seat in game.seats)
        await games.move(db, game, *((Phase.WITHDRAWN, now) if is_over else (Phase.PLAYING, game.deadline)))
        await changed(db, game, now)


async def arrange(db: Writer, challenge: Challenge, last_in: Player, now: int) -> None:
    """Everyone has said yes."""
    game, rules = challenge.game, (await ledger.rulebook(db, challenge.game.ladder)).current
    ids, outlook = game.player_ids, await outlook_of(db, game.ladder, game.player_ids, now)
    rivals = {challenge.challenger.id, challenge.opponent_id}
    ratings = [outlook.shown(each) + _APART * (each in rivals <= set(ids)) for each in ids]
    teams = await off_loop(2**challenge.team_size, lambda: even_teams(ratings))
    starts_at = challenge.starts_at
    deadline = starts_at + RESULT_HOURS * HOUR if starts_at else now + rules.challenge_play_days * DAY
    await games.start(db, game, [[ids[index] for index in team] for team in teams], starts_at or now, deadline)
    await tell(db, game, News.ARRANGED, last_in, now)
    await _plan_reminder(db, challenge, now)


async def drop(db: Writer, challenge: Challenge, leavers: list[Player], now: int, *, by_choice: bool) -> None:
    """Their places are free again. With nobody who could take them, or nobody left to play, it is over."""
    game, cause = challenge.game, leavers[0] if by_choice else None
    staying = [player for player in game.answered(Answer.READY) if player not in leavers]
    needs_challenger = challenge.team_size == 1 and challenge.challenger in leavers
    is_too_late = challenge.starts_at is not None and not challenge.is_ahead(now)
    if challenge.is_duel or needs_challenger or not staying or is_too_late:
        has_declined = game.phase is Phase.CHECKING and challenge.challenger not in leavers
        if has_declined and by_choice:
            await games.set_answer(db, game, leavers[0].id, Answer.OUT)
        await end(db, game, Phase.DECLINED if has_declined or not by_choice else Phase.CALLED_OFF, cause, now)
        return
    await stored.unseat(db, game.id, [player.id for player in leavers])
    await games.move(db, game, Phase.CHECKING, challenge.starts_at or game.deadline)
    if game.phase is Phase.PLAYING:
        await tell(db, game, News.SHORT, cause, now)


async def end(db: Writer, game: Game, phase: Phase, cause: Player | None, now: int) -> None:
    # Not its deadline: after a long downtime it would be cleared away before its card could say that it is over.
    await games.move(db, game, phase, now)
    await tell(db, game, News.OFF, cause, now)


async def tell(db: Writer, game: Game, news: News, cause: Player | None, now: int) -> None:
    held_until = await pings.held_until(db, [cause.id], now) if cause else None
    await NOTICE.add(db, game.guild_id, (game.id, news.value, cause.id if cause else 0), held_until or 0)


async def _settle(db: Writer, challenge: Challenge, now: int) -> None:
    game = challenge.game
    if game.ladder.archived:
        await end(db, game, Phase.DECLINED, None, now)
    elif game.is_overdue(now):
        await end(db, game, Phase.UNANSWERED if game.phase is Phase.CHECKING else Phase.ABANDONED, None, now)
    else:
        attendance = await Attendance.at(db, game.guild_id, challenge.starts_at or now)
        is_out = is_gone if challenge.has_begun(now) else attendance.lacks
        if leavers := [seat.player for seat in game.seats if is_out(seat.player)]:
            await drop(db, challenge, leavers, now, by_choice=False)


async def _note(db: Writer, guild_id: int, game_id: int, now: int) -> int | None:
    """Asks for its card if that would now differ, and returns when it is next due."""
    challenge = await challenges.get(db, guild_id, game_id)
    if challenge is None or challenge.game.phase not in LIVE:
        return None
    if (digest := await views.digest(db, challenge, now)) != challenge.card_digest:
        await challenges.set_digest(db, game_id, digest)
        await games.redraw(db, challenge.game)
    return challenge.starts_at if challenge.is_ahead(now) else challenge.game.deadline


async def _plan_reminder(db: Writer, challenge: Challenge, now: int) -> None:
    game = challenge.game
    hours = (await ledger.rulebook(db, game.ladder)).current.challenge_reminder_hours
    if challenge.starts_at and hours and (due_at := challenge.starts_at - hours * HOUR) > now:
        await NOTICE.add(db, game.guild_id, (game.id, News.SOON.value, 0), due_at)
