"""Giving spins, and taking back those that were not played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import audit, people
from bot.core.context import Actor, Core, Person
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.leagues import Event, results
from bot.features.leagues import directory as leagues
from bot.features.wheels.directory import Saved, require_unchanged
from bot.i18n import _, _n
from bot.scoring.wheel import check_defined
from storage import players
from storage.engine.database import Writer
from storage.players import Player
from storage.wheels import wheel_spins

MAX_PLAYERS = 100
MAX_UNSPENT = 100

GRANTED = audit.action(
    "wheel.granted",
    lambda details: _n(
        "{n} spin of {name} granted", "{n} spins of {name} granted", details["spins"], name=details["wheel"]
    ),
)
REVOKED = audit.action(
    "wheel.revoked",
    lambda details: _n(
        "{n} spin of {name} taken back", "{n} spins of {name} taken back", details["spins"], name=details["wheel"]
    ),
)


@dataclass(frozen=True, slots=True)
class Grant:
    players: Sequence[Player]
    spins: int
    """For each player."""
    first_id: int
    last_id: int
    event: Event | None
    leaves_out_actor: bool = False
    """The moderator is a top finisher, and may not reward themselves."""


async def to_people(core: Core, actor: Actor, saved: Saved, persons: Sequence[Person], spins: int = 1) -> Grant:
    actor.require_moderator()
    for person in persons:
        actor.require_not_self(person)
    async with core.db.write() as db:
        chosen = [await people.enrol(db, actor.guild_id, person) for person in persons]
        if banned := [player.name for player in chosen if player.banned]:
            raise UserError(_("Banned players cannot be given spins: {names}.", names=banned))
        return await _grant(db, actor, core.now(), saved, [*{p.id: p for p in chosen}.values()], spins)


async def to_top_finishers(
    core: Core, actor: Actor, saved: Saved, top: int, number: int | None, spins: int = 1
) -> Grant:
    """Everyone placed `top` or better, ties included. An event rewards a player once on each wheel."""
    actor.require_moderator()
    async with core.db.write() as db:
        held = await results.find(db, saved.league, number)
        event = held.event
        if event.voided:
            raise UserError(_("{event} is void, so it has no top finishers.", event=results.title(event)))
        rewards = await wheel_spins.of_event(db, event.id)
        rewarded = {each.player_id for each in rewards if each.wheel_id == saved.record.id and not each.withdrawn}
        ids = [line.player_id for line in held.lines if line.finish.place <= top and line.player_id not in rewarded]
        known = await players.by_ids(db, actor.guild_id, ids)
        chosen = [known[each] for each in ids if not (known[each].banned or known[each].is_deleted)]
        if not chosen:
            raise UserError(
                _("No top finisher of {event} is still owed a spin of this wheel.", event=results.title(event))
            )
        others = [player for player in chosen if not actor.is_barred_from(people.person_of(player))]
        if not others:
            actor.require_not_self(people.person_of(chosen[0]))
        grant = await _grant(db, actor, core.now(), saved, others, spins, event, top)
        return replace(grant, leaves_out_actor=others != chosen)


def check_reach(count: int) -> None:
    if count > MAX_PLAYERS:
        raise UserError(_("One grant can reach at most {limit} players.", limit=MAX_PLAYERS))


def revoking(saved: Saved, player: Player) -> Planner[int, int]:
    """The outcome is how many unspent spins are taken back, which must be some."""

    async def plan(snapshot: Snapshot) -> Plan[int, int]:
        snapshot.actor.require_moderator()
        if not (held := (await wheel_spins.unspent(snapshot.db, player.id)).get(saved.record.id)):
            raise no_spins(player.name, saved)

        async def write(db: Writer, now: int) -> int:
            count = await wheel_spins.revoke(db, saved.record.id, player.id)
            await REVOKED.record(db, snapshot.actor, now, player_id=player.id, wheel=saved.record.name, spins=count)
            return count

        return Plan(len(held), write)

    return plan


def no_spins(player: str, saved: Saved) -> UserError:
    return UserError(
        _("{player} has no spins of {wheel} to use. Moderators grant them.", player=player, wheel=saved.record.name)
    )


async def _grant(
    db: Writer,
    actor: Actor,
    now: int,
    saved: Saved,
    chosen: Sequence[Player],
    spins: int,
    event: Event | None = None,
    top: int | None = None,
) -> Grant:
    check_defined(saved.wheel)
    check_reach(len(chosen))
    await require_unchanged(db, saved)
    await leagues.require_open(db, saved.league)
    wheel, ids = saved.record, []
    for player in chosen:
        if len((await wheel_spins.unspent(db, player.id)).get(wheel.id, ())) + spins > MAX_UNSPENT:
            raise UserError(_("{name} would have more than {limit} unused spins.", name=player.name, limit=MAX_UNSPENT))
        event_id = event.id if event else None
        ids += [await wheel_spins.grant(db, wheel.id, player.id, event_id, top, now) for _spin in range(spins)]
        await GRANTED.record(db, actor, now, player_id=player.id, wheel=wheel.name, spins=spins)
    return Grant(chosen, spins, ids[0], ids[-1], event)
