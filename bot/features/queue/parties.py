"""Parties: players who have agreed to queue as one. `flow` keeps each of them whole in every queue."""

from typing import NamedTuple

from bot.core import admission, people, pings
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.queue import flow
from bot.features.queue.filling import PARTY_HOURS
from bot.i18n import Ago, _
from bot.scoring.ratings.decay import HOUR
from bot.text.moments import moment_at
from storage import players
from storage.engine.database import Reader, Writer
from storage.games import Phase
from storage.players import Player
from storage.queue import parties as stored
from storage.queue import queue_games, queues
from storage.queue.parties import Invitation as Invitation
from storage.queue.queues import Queue

INVITATION_MINUTES = 15


class PartyView(NamedTuple):
    members: list[Player]
    """Empty for someone who is in no party."""
    invited: list[Player]
    waiting_in: list[Queue]


class Accepted(NamedTuple):
    members: list[Player]
    left_queues: bool


async def invite(core: Core, actor: Actor, person: Person, invitee: Person) -> Invitation:
    """Any member can. An invitation that comes to nothing counts against the inviter's pings."""
    if invitee.discord_id == person.discord_id:
        raise UserError(_("You cannot invite yourself."))
    async with core.db.write() as db:
        now, guild_id = core.now(), actor.guild_id
        await flow.settle(db, guild_id, now)
        inviter, guest = await people.enrol_all(db, guild_id, [person, invitee])
        _check_not_banned(inviter, guest)
        await admission.check_rested(db, guild_id, inviter.discord_id, now)
        for old in await stored.lapsed_invitations(db, guild_id, now):
            await _waste(db, guild_id, old, old.expires_at)
        if until := await pings.held_until(db, [inviter.id], now):
            when = Ago(moment_at(until))
            raise UserError(_("Too many of your pings have come to nothing. You can invite again {when}.", when=when))
        members = await _members(db, inviter)
        if guest in members:
            raise UserError(_("{name} is in your party already.", name=guest.label))
        invited = await _invited(db, members, now)
        if guest.id in invited:
            raise UserError(_("{name} has an invitation to your party already.", name=guest.label))
        await _check_room(db, guild_id, len(members) + len(invited))
        return await stored.invite(db, inviter.id, guest.id, now + INVITATION_MINUTES * 60)


async def accept(core: Core, actor: Actor, invitation_id: int) -> Accepted:
    async with core.db.write() as db:
        now, guild_id = core.now(), actor.guild_id
        await flow.settle(db, guild_id, now)
        invitation, inviter, guest = await _find(db, actor, invitation_id)
        if guest.discord_id != actor.discord_id:
            raise UserError(_("That invitation is for {name}.", name=guest.label))
        if invitation.expires_at <= now or inviter.is_guest:
            raise UserError(_("That invitation has run out. Ask for another."))
        _check_not_banned(guest, inviter)
        party_of, members = await stored.of_players(db, [inviter.id, guest.id]), await _members(db, inviter)
        if guest not in members:
            if guest.id in party_of:
                raise UserError(_("You are in another party. Leave it first, with `/party leave`."))
            await _check_room(db, guild_id, len(members))
            members = [*members, guest]
        ids, expires_at = [each.id for each in members], now + PARTY_HOURS * HOUR
        if any(game.phase is Phase.CHECKING for game in await queue_games.holding(db, ids)):
            raise UserError(_("One of you is in a ready check. Try again once it is over."))
        party_id = party_of[inviter.id].id if inviter.id in party_of else await stored.add(db, guild_id, expires_at)
        await stored.add_members(db, party_id, ids)
        await stored.renew(db, guest.id, expires_at)
        await stored.drop_invitation(db, invitation.id)
        # Each queue has to check the party as it is now.
        await flow.take_out(db, entries := await queues.entries_of(db, ids))
    return Accepted(members, bool(entries))


async def turn_down(core: Core, actor: Actor, invitation_id: int) -> bool:
    """Returns whether it was the invitee who did. The inviter can take it back."""
    async with core.db.write() as db:
        invitation, inviter, guest = await _find(db, actor, invitation_id)
        if actor.discord_id not in (inviter.discord_id, guest.discord_id):
            raise UserError(_("That invitation is for {name}.", name=guest.label))
        await _waste(db, actor.guild_id, invitation, min(core.now(), invitation.expires_at))
    return actor.discord_id == guest.discord_id


async def leave(core: Core, actor: Actor, person: Person) -> bool:
    """The others keep their places in the queues. Returns whether the leaver lost any."""
    async with core.db.write() as db:
        await flow.settle(db, actor.guild_id, core.now())
        player = await people.find(db, actor.guild_id, person)
        if player is None or not await stored.of_players(db, [player.id]):
            raise UserError(_("You are not in a party."))
        await stored.remove_member(db, player.id)
        await flow.take_out(db, entries := await queues.entries_of(db, [player.id]))
        await flow.settle(db, actor.guild_id, core.now())
    return bool(entries)


async def show(core: Core, actor: Actor, person: Person) -> PartyView:
    await flow.settle_now(core, actor.guild_id)
    async with core.db.read() as db:
        if (player := await people.find(db, actor.guild_id, person)) is None:
            return PartyView([], [], [])
        members = await _members(db, player)
        invited = await players.by_ids(db, actor.guild_id, await _invited(db, members, core.now()))
        waiting_in = [entry.queue for entry in await queues.entries_of(db, [player.id])]
    return PartyView(members if len(members) > 1 else [], [*invited.values()], waiting_in)


async def _members(db: Reader, player: Player) -> list[Player]:
    party = (await stored.of_players(db, [player.id])).get(player.id)
    return party.members if party else [player]


async def _invited(db: Reader, members: list[Player], now: int) -> set[int]:
    ids = {each.id for each in members}
    return {each.invitee_id for each in await stored.invitations_from(db, ids) if now < each.expires_at} - ids


async def _find(db: Reader, actor: Actor, invitation_id: int) -> tuple[Invitation, Player, Player]:
    if (invitation := await stored.invitation(db, actor.guild_id, invitation_id)) is None:
        raise UserError(_("That invitation has run out. Ask for another."))
    both = await players.by_ids(db, actor.guild_id, [invitation.inviter_id, invitation.invitee_id])
    return invitation, both[invitation.inviter_id], both[invitation.invitee_id]


async def _waste(db: Writer, guild_id: int, invitation: Invitation, at: int) -> None:
    await stored.drop_invitation(db, invitation.id)
    await pings.wasted(db, guild_id, invitation.inviter_id, at)


async def _check_room(db: Reader, guild_id: int, taken: int) -> None:
    largest = await stored.largest_allowed(db, guild_id)
    if largest == 1:
        raise UserError(
            _("No queue here takes parties. A moderator can raise **Largest party** in `/queue-admin settings`.")
        )
    if taken >= largest:
        raise UserError(
            _("No queue here takes a party of more than {n}, and that counts whoever is invited.", n=largest)
        )


def _check_not_banned(own: Player, other: Player) -> None:
    if own.banned:
        raise UserError(_("A moderator has barred you from playing here."))
    if other.banned:
        raise UserError(_("{name} cannot play here now.", name=other.label))
