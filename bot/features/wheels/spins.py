"""Playing a spin, looking it up, and reversing it.

A spin is chosen by its id before anything slow happens, and spending it is one transaction with its bonus. So two
clicks aim at the same spin, and a crash leaves it either unspent or paid. One that stops at a choice is spent
then, and paid in `choices`.
"""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.core import audit, people
from bot.core.context import Actor, Core, Person
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.leagues import BonusEntry, bonuses, seasons
from bot.features.leagues import directory as leagues
from bot.features.leagues.rewards import reversal_reason
from bot.features.wheels import choices, directory, odds
from bot.features.wheels.choices import Result
from bot.features.wheels.directory import Saved
from bot.features.wheels.grants import no_spins
from bot.i18n import Translator, _
from bot.scoring.wheel import Spin, check_defined, playable
from bot.scoring.wheel.resuming import Progress
from storage import players
from storage.engine.database import Writer
from storage.players import Player
from storage.wheels import wheel_spins
from storage.wheels.wheel_choices import Stop
from storage.wheels.wheel_spins import Played

PlayedBy = tuple[Played, Player]

REVERSED = audit.action(
    "wheel.reversed",
    lambda details: _("Spin #{number} of {name} reversed", number=details["number"], name=details["wheel"]),
)


@dataclass(frozen=True, slots=True)
class Ticket:
    """One particular spin of one player."""

    id: int
    saved: Saved
    player: Player


@dataclass(frozen=True, slots=True)
class Account:
    unspent: Mapping[str, int]
    """By the wheel's name."""
    played: Sequence[Played]


async def next_ticket(core: Core, guild_id: int, person: Person, wheel_name: str | None) -> Ticket:
    """The person's oldest spin, of the named wheel or of any."""
    player = await people.find(core.db.quick, guild_id, person)
    held = await wheel_spins.unspent(core.db.quick, player.id) if player else {}
    if wheel_name is None and (wheel_ids := held or await directory.names(core, guild_id)):
        saved = await directory.get(core, guild_id, next(iter(wheel_ids)))
    else:
        saved = await directory.pick(core, guild_id, wheel_name)
    if player is None or saved.record.id not in held:
        raise no_spins(person.name, saved)
    return Ticket(held[saved.record.id][0], saved, player)


async def ticket_among(core: Core, guild_id: int, person: Person, wheel_id: int, first_id: int, last_id: int) -> Ticket:
    """The spin that a button stands for: the person's next in a grant, or a spent one if none is left."""
    saved = await directory.get(core, guild_id, wheel_id)
    player = await people.find(core.db.quick, guild_id, person)
    spin_id = await wheel_spins.first_between(core.db.quick, player.id, first_id, last_id) if player else None
    if player is None or spin_id is None:
        raise UserError(_("That button holds no spin of yours. `/wheel spins` shows what you have."))
    return Ticket(spin_id, saved, player)


async def guests_among(core: Core, guild_id: int, wheel_id: int, first_id: int, last_id: int) -> list[Person]:
    """The guests who still have a spin of a grant."""
    holders = await wheel_spins.holders_between(core.db.quick, wheel_id, first_id, last_id)
    known = await players.by_ids(core.db.quick, guild_id, holders)
    if guests := [people.person_of(each) for each in known.values() if each.is_guest and not each.is_deleted]:
        return guests
    raise UserError(_("No guest has a spin left from that grant."))


async def play(core: Core, actor: Actor, ticket: Ticket, say: Translator) -> Result:
    """`say` words the bonus's reason. A moderator can spin for someone else, such as a guest."""
    saved, player = ticket.saved, ticket.player
    if on_behalf := player.discord_id is None or player.discord_id != actor.discord_id:
        actor.require_moderator()
    if player.banned:
        raise UserError(_("Banned players cannot spin."))
    check_defined(saved.wheel)
    tokens = await odds.tokens_of(core, saved.league, people.person_of(player))
    wheel = await asyncio.to_thread(playable, saved.wheel, tokens)
    progress, reached, options = await choices.advance(core, actor, wheel, Progress())
    record, guild_id = saved.record, actor.guild_id
    points = choices.points_of(reached, record.bet)
    outcome = {"revision": record.revision, "bet": record.bet, "tokens": tokens, **choices.outcome_of(wheel, reached)}

    async with core.db.write() as db:
        await directory.require_unchanged(db, saved)
        await leagues.require_open(db, saved.league)
        season, deadline = await seasons.running(db, saved.league), core.now() + choices.SECONDS_TO_PICK
        number = await wheel_spins.spend(db, guild_id, ticket.id, season.id, core.now(), points, outcome)
        if number is None or (played := await wheel_spins.by_id(db, guild_id, ticket.id)) is None:
            raise UserError(_("That spin has been used already. `/wheel spins` shows what it paid and what is left."))
        if isinstance(reached, Spin):
            await choices.pay(db, saved.league, played, wheel, say)
        else:
            await choices.hold(db, guild_id, Stop(ticket.id, record.source, progress.dump(), on_behalf, deadline))
    return await choices.result_of(core, guild_id, played, wheel, choices.shown(reached, options, progress, deadline))


async def account(core: Core, guild_id: int, person: Person, limit: int) -> Account:
    names = await directory.names(core, guild_id)
    async with core.db.read() as db:
        if (player := await people.find(db, guild_id, person)) is None:
            return Account({}, [])
        held = await wheel_spins.unspent(db, player.id)
        unspent = {name: len(held[wheel_id]) for wheel_id, name in names.items() if wheel_id in held}
        return Account(unspent, await wheel_spins.latest(db, guild_id, player.id, limit))


async def latest(core: Core, guild_id: int, limit: int) -> list[PlayedBy]:
    played = await wheel_spins.latest(core.db.quick, guild_id, None, limit)
    known = await players.by_ids(core.db.quick, guild_id, (each.player_id for each in played))
    return [(each, known[each.player_id]) for each in played if each.player_id in known]


def reversing(number: int, reason: str, say: Translator, *, again: bool = False) -> Planner[PlayedBy, PlayedBy]:
    """Take a spin's points back in the season that they went to. With `again`, the player gets a new spin."""
    reason = audit.checked_reason(reason)

    async def plan(snapshot: Snapshot) -> Plan[PlayedBy, PlayedBy]:
        actor = snapshot.actor
        actor.require_moderator()
        played = await wheel_spins.by_number(snapshot.db, actor.guild_id, number)
        if played is None:
            raise UserError(_("There is no spin #{number}. `/wheel spins` lists a player's spins.", number=number))
        if played.reversed:
            raise UserError(_("Spin #{number} has been reversed already.", number=number))
        league = await leagues.by_id(snapshot.db, actor.guild_id, played.league_id)
        await leagues.require_open(snapshot.db, league)
        if again:
            await directory.record_of(snapshot.db, actor.guild_id, played.wheel_id)
        player = (await players.by_ids(snapshot.db, actor.guild_id, [played.player_id]))[played.player_id]
        actor.require_not_self(people.person_of(player))

        async def write(db: Writer, now: int) -> PlayedBy:
            await wheel_spins.mark_reversed(db, played.id)
            note = say(reversal_reason(number, reason))
            await bonuses.add(db, league, played.season_id, BonusEntry(player.id, -played.points, note, now))
            if again:
                await wheel_spins.grant_like(db, played.id, player.id, now)
            await REVERSED.record(
                db, actor, now, player_id=player.id, reason=reason, wheel=played.wheel_name, number=number, again=again
            )
            return played, player

        return Plan((played, player), write)

    return plan


def landings(played: Played) -> list[tuple[str, float]]:
    """The sector of each turn, and the chance that it had then."""
    odds_then = played.outcome["odds"]
    return [tuple(odds_then[turn["stage"]][turn["sector"]]) for turn in played.outcome["turns"]]
