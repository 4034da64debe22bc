"""A spin that has stopped at a choice. It is spent already, and is paid once the player or the timer has picked."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import changes, people
from bot.core.context import Actor, Core
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.features.leagues import BonusEntry, League
from bot.features.leagues import directory as leagues
from bot.features.leagues.rewards import spin_reason
from bot.features.wheels import odds
from bot.features.wheels.files import build_wheel, load_document
from bot.i18n import Translator, _
from bot.scoring.league.points import MAX_POINTS
from bot.scoring.wheel import Offer, OptionOdds, Spin, Wheel, analyse, playable
from bot.scoring.wheel.resuming import Progress, resume
from storage.engine.database import Writer
from storage.leagues import league_results
from storage.players import Player
from storage.wheels import wheel_choices, wheel_spins
from storage.wheels.wheel_choices import Stop
from storage.wheels.wheel_spins import Played

CHANCE = secrets.SystemRandom()
SECONDS_TO_PICK = 5 * 60

DUE = Topic[int]("wheel.choice_due", needs_discord=False)
CARD = Topic[int]("wheel.choice_card")
"""Both by the spin's id."""


@dataclass(frozen=True, slots=True)
class Asked:
    offer: Offer
    options: Sequence[OptionOdds]
    """What each adds to the spin, in bets and before the turn's multiplier. The best is `taken`."""
    step: int
    """How many picks came before."""
    deadline: int

    @property
    def best(self) -> int:
        return next(index for index, option in enumerate(self.options) if option.taken)


@dataclass(frozen=True, slots=True)
class Result:
    played: Played
    league: League
    player: Player
    wheel: Wheel
    """With the weights that the player's tokens gave it."""
    reached: Spin | Asked
    left: Sequence[int]
    """The ids of the player's other spins of this wheel."""

    @property
    def bet(self) -> float:
        return float(self.played.outcome["bet"])


def points_of(reached: Spin | Offer, bet: float) -> float:
    return min(reached.total * bet, MAX_POINTS) if isinstance(reached, Spin) else 0


def outcome_of(wheel: Wheel, reached: Spin | Offer) -> dict[str, object]:
    return {
        "odds": {
            stage: [
                [sector.name, chance] for sector, chance in zip(wheel.stages[stage], wheel.chances(stage), strict=True)
            ]
            for stage in dict.fromkeys(turn.stage for turn in reached.turns)
        },
        "turns": [
            {"stage": turn.stage, "sector": turn.index, "options": turn.options, "won": turn.won}
            for turn in reached.turns
        ],
        "choosing": isinstance(reached, Offer),
    }


async def advance(
    core: Core, actor: Actor, wheel: Wheel, progress: Progress
) -> tuple[Progress, Spin | Offer, Sequence[OptionOdds]]:
    """As far as the spin can go, with the worth of the options at which it stops."""
    progress, reached = await asyncio.to_thread(resume, wheel, progress, CHANCE)
    if isinstance(reached, Spin):
        return progress, reached, ()
    return progress, reached, (await odds.worked_out(core, actor, analyse, reached.as_wheel(), 0)).sectors[0].options


async def hold(db: Writer, guild_id: int, stop: Stop) -> None:
    await wheel_choices.add(db, stop)
    await DUE.add(db, guild_id, stop.spin_id, stop.deadline or 0)


async def pay(db: Writer, league: League, played: Played, wheel: Wheel, say: Translator) -> None:
    """In the season of the spin, even if that has ended or its league was archived while the player chose."""
    if not played.reversed:
        bonus = BonusEntry(played.player_id, played.points, say(spin_reason(wheel.name, played.number)), played.at)
        await league_results.add_bonus(db, played.season_id, bonus)
        await changes.league(db, league.guild_id, league.id)


async def note_message(core: Core, spin_id: int, channel_id: int | None, message_id: int) -> None:
    async with core.db.write() as db:
        await wheel_choices.set_message(db, spin_id, channel_id, message_id)


async def pick(core: Core, actor: Actor, spin_id: int, step: int, index: int, say: Translator) -> Result:
    """`step` tells which choice of the spin the button was for."""
    stop = await wheel_choices.get(core.db.quick, actor.guild_id, spin_id)
    if stop is None or stop.deadline is None or len((progress := Progress.load(stop.progress)).picks) != step:
        raise _made_already()
    played, wheel = await _spin_of(core, actor.guild_id, stop)
    player = await people.get(core, actor.guild_id, played.player_id)
    if not (stop.on_behalf and actor.is_moderator) and (player.is_guest or player.discord_id != actor.discord_id):
        raise UserError(_("That is someone else's spin, so the choice is theirs."))
    progress, reached, options = await advance(core, actor, wheel, progress.picking(index))
    if (stored := await _store(core, actor.guild_id, stop, wheel, progress, reached, say)) is None:
        raise _made_already()
    return await result_of(
        core, actor.guild_id, stored, wheel, shown(reached, options, progress, core.now() + SECONDS_TO_PICK)
    )


async def take_best(core: Core, guild_id: int, spin_id: int, say: Translator) -> int | None:
    """Once the time is up, for this choice and all that follow. Returns when to look again."""
    stop = await wheel_choices.get(core.db.quick, guild_id, spin_id)
    if stop is None or stop.deadline is None or stop.deadline > core.now():
        return stop.deadline if stop else None
    _played, wheel = await _spin_of(core, guild_id, stop)
    progress = Progress.load(stop.progress)
    while True:
        progress, reached, options = await advance(core, Actor.operator(guild_id), wheel, progress)
        if isinstance(reached, Spin):
            # If the player got in first, their next choice has a deadline of its own.
            return None if await _store(core, guild_id, stop, wheel, progress, reached, say) else core.now()
        progress = progress.picking(Asked(reached, options, 0, 0).best)


async def present(core: Core, guild_id: int, spin_id: int) -> tuple[int, int, Result] | None:
    """The channel and the message of a spin that was asked about in public, and what it should show."""
    stop = await wheel_choices.get(core.db.quick, guild_id, spin_id)
    if stop is None or not (stop.channel_id and stop.message_id):
        return None
    played, wheel = await _spin_of(core, guild_id, stop)
    progress, reached, options = await advance(core, Actor.operator(guild_id), wheel, Progress.load(stop.progress))
    result = await result_of(core, guild_id, played, wheel, shown(reached, options, progress, stop.deadline or 0))
    return stop.channel_id, stop.message_id, result


async def forget_if_paid(core: Core, spin_id: int) -> None:
    async with core.db.write() as db:
        await wheel_choices.remove_if_paid(db, spin_id)


async def plan(db: Writer, guild_id: int, _now: int) -> None:
    for spin_id, deadline in await wheel_choices.deadlines(db, guild_id):
        await (DUE.add(db, guild_id, spin_id, deadline) if deadline else CARD.add(db, guild_id, spin_id))


def shown(reached: Spin | Offer, options: Sequence[OptionOdds], progress: Progress, deadline: int) -> Spin | Asked:
    return reached if isinstance(reached, Spin) else Asked(reached, options, len(progress.picks), deadline)


async def result_of(core: Core, guild_id: int, played: Played, wheel: Wheel, reached: Spin | Asked) -> Result:
    left = (await wheel_spins.unspent(core.db.quick, played.player_id)).get(played.wheel_id, [])
    league = await leagues.get(core, guild_id, played.league_id)
    return Result(played, league, await people.get(core, guild_id, played.player_id), wheel, reached, left)


def _made_already() -> UserError:
    return UserError(_("That choice has been made already. `/wheel spins` shows what the spin paid."))


async def _spin_of(core: Core, guild_id: int, stop: Stop) -> tuple[Played, Wheel]:
    if (played := await wheel_spins.by_id(core.db.quick, guild_id, stop.spin_id)) is None:
        raise _made_already()
    tokens = played.outcome.get("tokens", 0)
    return played, await asyncio.to_thread(lambda: playable(build_wheel(load_document(stop.source.encode())), tokens))


async def _store(
    core: Core, guild_id: int, stop: Stop, wheel: Wheel, progress: Progress, reached: Spin | Offer, say: Translator
) -> Played | None:
    """None if another pick came first."""
    async with core.db.write() as db:
        deadline = core.now() + SECONDS_TO_PICK if isinstance(reached, Offer) else None
        was = await wheel_spins.by_id(db, guild_id, stop.spin_id)
        if was is None or not await wheel_choices.advance(db, stop, progress.dump(), deadline):
            return None
        points, outcome = points_of(reached, was.outcome["bet"]), {**was.outcome, **outcome_of(wheel, reached)}
        await wheel_spins.set_outcome(db, was.id, points, outcome)
        played = replace(was, points=points, outcome=outcome)
        if deadline is None:
            await pay(db, await leagues.by_id(db, guild_id, played.league_id), played, wheel, say)
        await CARD.add(db, guild_id, stop.spin_id)
        return played
