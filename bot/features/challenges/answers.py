"""What players do with a challenge: join it, leave it, change its pairs or call it off."""

from bot.core import admission, games, ledger, people, pings
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.challenges import flow, limits
from bot.features.matches import unanswered
from bot.i18n import _
from storage import challenges
from storage import games as stored
from storage.challenges import Challenge
from storage.engine.database import Reader
from storage.games import LIVE, Answer, Phase


async def join(core: Core, actor: Actor, person: Person, game_id: int) -> None:
    async with core.db.write() as db:
        now, challenge = core.now(), await _live(db, actor, game_id, core.now())
        game, seat = challenge.game, challenge.game.seat_of(actor.discord_id)
        if seat and seat.answer is Answer.READY:
            raise UserError(_("You are already in this game."))
        if not (seat or challenge.free_places):
            raise UserError(
                _("This challenge is for someone else.") if challenge.is_duel else _("This game is already full.")
            )
        await admission.check_rested(db, actor.guild_id, actor.discord_id, now)
        player = await people.enrol(db, actor.guild_id, person)
        (await limits.Attendance.at(db, actor.guild_id, challenge.starts_at or now)).check_self(player)
        await unanswered.check(db, actor.guild_id, player.id, now)
        if not seat:
            if challenge.team_size == 1:
                rules = (await ledger.rulebook(db, game.ladder)).current
                await limits.check_pair(db, game.ladder, rules, challenge.challenger, player, challenge.starts_at, now)
            await stored.seat(db, game.id, player.id)
        await games.set_answer(db, game, player.id, Answer.READY)
        challenge = await _live(db, actor, game_id, now)
        if not (challenge.free_places or challenge.game.answered(None)):
            await flow.arrange(db, challenge, player, now)
        await flow.changed(db, game, now)


async def leave(core: Core, actor: Actor, game_id: int) -> None:
    """For an invited opponent, this declines."""
    async with core.db.write() as db:
        now, challenge = core.now(), await _live(db, actor, game_id, core.now())
        game, seat = challenge.game, games.seat_of(challenge.game, actor)
        await flow.drop(db, challenge, [seat.player], now, by_choice=True)
        if seat.answer is None:
            await pings.wasted(db, actor.guild_id, challenge.challenger.id, now)
        elif game.phase is Phase.PLAYING or seat.player == challenge.challenger:
            await pings.wasted(db, actor.guild_id, seat.player.id, now)
        await flow.changed(db, game, now)


async def call_off(core: Core, actor: Actor, game_id: int) -> None:
    async with core.db.write() as db:
        now, challenge = core.now(), await _live(db, actor, game_id, core.now())
        game, seat = challenge.game, challenge.game.seat_of(actor.discord_id)
        is_either_players = challenge.is_duel and game.phase is Phase.PLAYING
        own = seat.player if seat and (is_either_players or seat.player == challenge.challenger) else None
        if not (own or games.can_referee(game, actor)):
            raise UserError(_("Only whoever made this challenge, or a moderator, can call it off."))
        await flow.end(db, game, Phase.CALLED_OFF, own, now)
        if own:
            await pings.wasted(db, actor.guild_id, own.id, now)
        await flow.changed(db, game, now)


async def next_pairs(core: Core, actor: Actor, game_id: int) -> None:
    """Four players can pair up in three ways, and this goes round them."""
    async with core.db.write() as db:
        game = (await _live(db, actor, game_id, core.now())).game
        games.seat_of(game, actor)
        if game.phase is not Phase.PLAYING or len(game.seats) != 4:
            raise UserError(_("There are no pairs to change until four have joined."))
        first, *others = game.seats
        partner = others[([seat.side for seat in others].index(first.side) + 1) % 3]
        sides = [[first.player.id, partner.player.id], [seat.player.id for seat in others if seat != partner]]
        await games.start(db, game, sides, game.started_at or core.now(), game.deadline)
        await flow.changed(db, game, core.now())


async def _live(db: Reader, actor: Actor, game_id: int, now: int) -> Challenge:
    challenge = await challenges.get(db, actor.guild_id, game_id)
    if challenge and challenge.game.phase is Phase.REPORTED and (match := challenge.game.match):
        raise UserError(_("This game is already reported, as match #{number}.", number=match.number))
    if not challenge or challenge.game.phase not in LIVE or challenge.game.is_overdue(now):
        raise UserError(_("That challenge is over. `/challenge` makes a new one."))
    return challenge
