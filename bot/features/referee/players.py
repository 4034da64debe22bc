"""What a moderator does to one player: adjusts their rating, links a guest to them, or bars them."""

from dataclasses import replace

from bot.core import audit, changes, ledger, people
from bot.core.context import Actor, Core, Person
from bot.core.foresight import NEXT_SEQ, LedgerChange
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.imports.fingerprints import digest
from bot.features.ladders import ladders
from bot.features.referee.corrections import Amendment, Correction, correction
from bot.i18n import _, join, raw
from bot.scoring.ratings.entries import Adjustment
from bot.scoring.ratings.kinds import system_of
from bot.text.names import name_key
from storage import imports, referee
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder
from storage.leagues import league_results
from storage.ledger import add_adjustments
from storage.players import Player

MAX_POINTS = 100_000
CONFLICTS_NAMED = 30

ADJUSTED = audit.action(
    "referee.adjusted",
    lambda details: (
        _("Rating on {ladder} set to {points:g}", ladder=details["name"], points=details["points"])
        if details["absolute"]
        else _("Rating on {ladder} adjusted by {points:+g}", ladder=details["name"], points=details["points"])
    ),
)
LINKED = audit.action("referee.linked", lambda _details: _("Linked with the guest named below"))
BANNED = audit.action("referee.banned", lambda _details: _("Player banned"))
UNBANNED = audit.action("referee.unbanned", lambda _details: _("Ban lifted"))


def adjust(ladder: Ladder, person: Person, points: float, reason: str, *, absolute: bool = False) -> Correction:
    """Add points to an earned rating, or with `absolute` replace it, from now on."""

    async def amend(snapshot: Snapshot) -> Amendment:
        actor = snapshot.actor
        _check_not_self(actor, person)
        if not abs(points) <= MAX_POINTS or not (points or absolute):
            raise UserError(_("Give a number of points other than 0, within ±{limit:,}.", limit=MAX_POINTS))
        system_of(ladder.kind).check_points(points)
        current = await ladders.by_id(snapshot.db, actor.guild_id, ladder.id)
        player, why = await people.foresee(snapshot.db, actor.guild_id, person), audit.checked_reason(reason)

        async def write(db: Writer, now: int) -> None:
            player_id = (await people.enrol(db, actor.guild_id, person)).id
            position = await ledger.next_position(db, current, now)
            await add_adjustments(db, ladder.id, [(*position, player_id, points, absolute, None)])
            await ADJUSTED.record(
                db, actor, now, player_id=player_id, reason=why, name=current.name, points=points, absolute=absolute
            )
            await ledger.replay(db, current, position)

        summary = (
            _("Set the rating of {name} to {points:g}", name=player.name, points=points)
            if absolute
            else _("Adjust the rating of {name} by {points:+g}", name=player.name, points=points)
        )
        entry = Adjustment(snapshot.now, NEXT_SEQ, player.id, points, absolute)
        return Amendment(summary, write, [LedgerChange(current, ledger.position_of(entry), [entry])], player=player)

    return correction(amend)


def link(guest: Player, person: Person) -> Correction:
    """Give all that a guest has, on every ladder and in every league, to a member or to another guest."""

    async def amend(snapshot: Snapshot) -> Amendment:
        db, actor = snapshot.db, snapshot.actor
        _check_not_self(actor, person)
        current = await people.find(db, actor.guild_id, Person(guest.name, player_id=guest.id))
        if current is None or current.name != guest.name or current.hidden:
            raise UserError(_("{name} is no longer a player here. Run the command again.", name=guest.name))
        if not current.is_guest:
            raise UserError(_("{name} is a member already. Only a guest can be linked.", name=guest.name))
        heir = await people.foresee(db, actor.guild_id, person)
        await _check_never_met(db, current, heir)
        merges = [
            LedgerChange(await ladders.by_id(db, actor.guild_id, ladder_id), (at, seq), heirs={guest.id: heir.id})
            for ladder_id, at, seq in await referee.first_steps(db, guest.id)
        ]

        async def write(db: Writer, now: int) -> None:
            heir_id = (await people.enrol(db, actor.guild_id, person)).id
            await referee.merge_player(db, guest.id, heir_id)
            await imports.remember_names(db, actor.guild_id, {digest(name_key(guest.name)): heir_id})
            if current.banned:
                await referee.set_banned(db, heir_id, True)
            # The old name goes in as the reason, which is erased with the player's data; details are not.
            await LINKED.record(db, actor, now, player_id=heir_id, reason=guest.name)
            for merge in merges:
                await ledger.replay(db, merge.ladder, merge.since, snapshot.progress)
            await changes.player(db, actor.guild_id, heir_id)

        summary = _("Link the guest {guest} to {name}", guest=guest.name, name=heir.name)
        return Amendment(summary, write, merges, player=replace(heir, banned=heir.banned or current.banned))

    return correction(amend)


async def guests_like(core: Core, guild_id: int, typed: str, limit: int) -> list[str]:
    return await referee.guest_names(core.db.quick, guild_id, name_key(typed), limit)


async def logged_id(core: Core, guild_id: int, person: Person) -> int:
    if player := await people.find(core.db.quick, guild_id, person):
        return player.id
    raise UserError(_("The log has nothing about {name}.", name=person.name))


async def set_banned(core: Core, actor: Actor, person: Person, banned: bool, reason: str | None = None) -> Player:
    """A banned player cannot report, and is left off every table. Their matches still count for the others."""
    actor.require_moderator()
    _check_not_self(actor, person)
    why = None if reason is None else audit.checked_reason(reason)
    async with core.db.write() as db:
        player = await people.enrol(db, actor.guild_id, person)
        if player.banned == banned:
            name = player.name
            raise UserError(
                _("{name} is already banned.", name=name) if banned else _("{name} is not banned.", name=name)
            )
        await referee.set_banned(db, player.id, banned)
        await changes.server(db, actor.guild_id)
        await (BANNED if banned else UNBANNED).record(db, actor, core.now(), player_id=player.id, reason=why)
    return player


def _check_not_self(actor: Actor, person: Person) -> None:
    if not actor.manages_server and person.discord_id == actor.discord_id:
        raise UserError(_("That concerns your own record, so another moderator has to do it."))


async def _check_never_met(db: Reader, guest: Player, heir: Player) -> None:
    if guest.id == heir.id:
        raise UserError(_("That is the same player twice. Name the one who takes over the guest's history."))
    numbers = await referee.shared_matches(db, guest.id, heir.id)
    events = await league_results.shared_events(db, guest.id, heir.id)
    meetings = [
        *(raw("#{number}", number=number) for number in numbers),
        *(_("event {number} of {league}", league=league, number=number) for league, number in events),
    ]
    if meetings:
        raise UserError(
            _(
                "{guest} and {name} cannot be one player, because both took part in: {meetings}. Correct those first.",
                guest=guest.name,
                name=heir.name,
                meetings=join(", ", [*meetings[:CONFLICTS_NAMED], "…" if len(meetings) > CONFLICTS_NAMED else None]),
            )
        )
