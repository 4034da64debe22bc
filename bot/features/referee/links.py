"""Linking: all that a guest has, on every ladder and in every league, goes to a member or to another guest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.core import audit, changes, draws, ledger, people
from bot.core import claims as shared_claims
from bot.core.context import Actor, Core, Person
from bot.core.foresight import LedgerChange
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.referee.corrections import Amendment, Correction, correction
from bot.i18n import Text, _, _n, join, raw
from bot.text.digests import digest
from bot.text.names import name_key
from storage import claims, imports, links, referee, tournaments
from storage.claims import Status
from storage.engine.database import Reader, Writer
from storage.leagues import league_results, nights
from storage.ledger import END, Position
from storage.players import Player

CONFLICTS_NAMED = 30

LINKED = audit.action("referee.linked", lambda _details: _("Linked with the guest named below"))


class Pair(NamedTuple):
    guest: Player
    heir: Person


def link(guest: Player, heir: Person) -> Correction:
    return link_all([Pair(guest, heir)])


def link_all(pairs: Sequence[Pair]) -> Correction:
    """Nobody is in two of the pairs."""

    async def amend(snapshot: Snapshot) -> Amendment:
        db, actor = snapshot.db, snapshot.actor
        guests = [await linkable(db, actor.guild_id, pair.guest) for pair in pairs]
        heirs = await people.foresee_all(db, actor.guild_id, [pair.heir for pair in pairs])
        firsts: dict[int, Position] = {}
        for pair, guest, heir in zip(pairs, guests, heirs, strict=True):
            actor.require_not_self(pair.heir)
            await _check_never_met(db, guest, people.check_not_deleted(heir))
            for ladder_id, at, seq in await referee.first_steps(db, guest.id):
                firsts[ladder_id] = min(firsts.get(ladder_id, END), (at, seq))
        heir_of = {guest.id: heir.id for guest, heir in zip(guests, heirs, strict=True)}
        merges = [
            LedgerChange(await ladders.by_id(db, actor.guild_id, ladder_id), since, heirs=heir_of)
            for ladder_id, since in sorted(firsts.items())
        ]

        async def write(db: Writer, now: int) -> None:
            for pair, guest in zip(pairs, guests, strict=True):
                await _hand_over(db, actor, now, guest, await people.enrol(db, actor.guild_id, pair.heir))
            for merge in merges:
                await ledger.replay(db, merge.ladder, merge.since, snapshot.progress)

        summary = (
            _("Link the guest {guest} to {name}", guest=guests[0].name, name=heirs[0].name)
            if len(pairs) == 1
            else _n("Link {n} guest to a member", "Link {n} guests to members", len(pairs))
        )
        after = [replace(heir, banned=heir.banned or guest.banned) for guest, heir in zip(guests, heirs, strict=True)]
        return Amendment(summary, write, merges, players=after)

    return correction(amend)


async def guests_like(core: Core, guild_id: int, typed: str, limit: int) -> list[str]:
    return await referee.guest_names(core.db.quick, guild_id, name_key(typed), limit)


async def linkable(db: Reader, guild_id: int, guest: Player) -> Player:
    """The guest as they are now."""
    current = await people.find(db, guild_id, Person(guest.name, player_id=guest.id))
    if current and not current.is_guest:
        raise UserError(_("{name} is a member already. Only a guest can be linked.", name=guest.name))
    if current is None or current.name != guest.name or current.hidden:
        raise UserError(_("{name} is no longer a player here. Run the command again.", name=guest.name))
    return current


async def meetings(db: Reader, guest: Player, heir: Player) -> Text | None:
    """The matches and events that both took part in."""
    numbers = await referee.shared_matches(db, guest.id, heir.id)
    events = await league_results.shared_events(db, guest.id, heir.id)
    found = [
        *(raw("#{number}", number=number) for number in numbers),
        *(_("event {number} of {league}", league=league, number=number) for league, number in events),
        *(_("the open night of {league}", league=league) for league in await nights.shared(db, guest.id, heir.id)),
        *(
            raw("{name}", name=each.name)
            for each in await tournaments.of_players(db, guest.id, heir.id)
            if _binds(each)
        ),
    ]
    return join(", ", [*found[:CONFLICTS_NAMED], "…" if len(found) > CONFLICTS_NAMED else None]) if found else None


def _binds(tournament: tournaments.Tournament) -> bool:
    return tournament.status is not tournaments.Status.CANCELLED


async def _check_never_met(db: Reader, guest: Player, heir: Player) -> None:
    if guest.id == heir.id:
        raise UserError(_("That is the same player twice. Name the one who takes over the guest's history."))
    if met := await meetings(db, guest, heir):
        raise UserError(
            _(
                "{guest} and {name} cannot be one player, because both took part in: {meetings}. Correct those first.",
                guest=guest.name,
                name=heir.name,
                meetings=met,
            )
        )


async def _hand_over(db: Writer, actor: Actor, now: int, guest: Player, heir: Player) -> None:
    guild_id = actor.guild_id
    for claim in await claims.open_for(db, guild_id, guest.id):
        status = Status.APPROVED if claim.member.id == heir.id else Status.OVERTAKEN
        await shared_claims.settle(db, guild_id, claim, status)
    # Given to the guest first, so that it goes back with their other rows.
    await imports.remember_names(db, guild_id, {digest(name_key(guest.name)): guest.id})
    await links.add(db, guest, heir, now)
    await referee.merge_player(db, guest.id, heir.id)
    await links.note_remnant(db, guest.id, heir.id)
    if guest.banned:
        await referee.set_banned(db, heir.id, True)
    # The old name goes in as the reason, which is erased with the player's data; details are not.
    await LINKED.record(db, actor, now, player_id=heir.id, reason=guest.name)
    await changes.player(db, guild_id, heir.id)
    await draws.player_changed(db, heir.id, now)
