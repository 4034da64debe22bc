"""A member says that a guest is them, and a moderator decides. Approving is a link."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import admission, audit, people, pings
from bot.core import claims as shared
from bot.core.context import Actor, Core, Person
from bot.core.previews import Plan, Snapshot
from bot.errors import UserError
from bot.features.referee import links
from bot.features.referee.corrections import Corrected, Correction, Outcome
from bot.i18n import _
from storage import claims, players
from storage.claims import Claim, Status
from storage.engine.database import Reader, Writer
from storage.players import Player

MAX_OPEN = 3

DECLINED = audit.action("claim.declined", lambda d: _("Claim to be {guest} declined", guest=d["people"][0]))


@dataclass(frozen=True, slots=True)
class ClaimView:
    claim: Claim
    matches: int
    events: int
    rivals: Sequence[Claim]
    """The other open claims to the same guest."""
    held_until: int | None
    """The moderators are not to be told before this."""


async def make(core: Core, actor: Actor, member: Person, guest: Player) -> Claim:
    """Saying it twice is one claim."""
    async with core.db.write() as db:
        guest = await links.linkable(db, actor.guild_id, guest)
        player = await people.enrol(db, actor.guild_id, member)
        if player.banned:
            raise UserError(_("You are banned here, so you cannot claim a name."))
        await admission.check_rested(db, actor.guild_id, player.discord_id, core.now())
        waiting = await claims.open_by(db, actor.guild_id, player.id)
        if earlier := next((each for each in waiting if each.guest_id == guest.id), None):
            return earlier
        if len(waiting) >= MAX_OPEN:
            raise UserError(
                _(
                    "You already have claims waiting for a moderator: {names}. Run `/claim` with one of those names "
                    "to withdraw it.",
                    names=[each.name for each in waiting],
                )
            )
        if meetings := await links.meetings(db, guest, player):
            raise UserError(
                _(
                    "You and {guest} both took part in {meetings}, so you cannot be one player. "
                    "If that is a mistake, ask a moderator to correct it.",
                    guest=guest.name,
                    meetings=meetings,
                )
            )
        claim_id = await claims.add(db, player.id, guest, actor.channel_id or 0)
        await _redraw_all(db, actor.guild_id, guest.id)
        return await _open(db, actor.guild_id, claim_id)


async def withdraw(core: Core, actor: Actor, claim_id: int) -> Claim:
    async with core.db.write() as db:
        claim = await _open(db, actor.guild_id, claim_id)
        if claim.member.discord_id != actor.discord_id:
            raise UserError(_("Only {name} can withdraw that claim.", name=claim.member.name))
        await _drop(db, actor.guild_id, claim, Status.WITHDRAWN, core.now())
    return claim


async def decline(core: Core, actor: Actor, claim_id: int) -> None:
    actor.require_moderator()
    async with core.db.write() as db:
        claim = await _open(db, actor.guild_id, claim_id)
        await DECLINED.record(db, actor, core.now(), player_id=claim.member.id, people=[claim.guest_id])
        await _drop(db, actor.guild_id, claim, Status.DECLINED, core.now())


def approval(claim_id: int) -> Correction:
    async def plan(snapshot: Snapshot) -> Plan[Outcome, Corrected]:
        guild_id = snapshot.actor.guild_id
        claim = await _open(snapshot.db, guild_id, claim_id)
        [guest] = (await players.by_ids(snapshot.db, guild_id, [claim.guest_id or 0])).values()
        return await links.link(guest, people.person_of(claim.member))(snapshot)

    return plan


async def view(core: Core, guild_id: int, claim_id: int) -> ClaimView | None:
    async with core.db.read() as db:
        if (claim := await claims.by_id(db, guild_id, claim_id)) is None:
            return None
        guest_id = claim.guest_id or 0
        rivals = [each for each in await claims.open_for(db, guild_id, guest_id) if each.id != claim.id]
        matches, events = await claims.history(db, guest_id)
        return ClaimView(claim, matches, events, rivals, await pings.held_until(db, [claim.member.id], core.now()))


async def note_alert(core: Core, claim: Claim, channel_id: int, alert_id: int) -> bool:
    """Whether it is still wanted."""
    async with core.db.write() as db:
        return await claims.note_alert(db, claim.id, channel_id, alert_id)


async def finish(core: Core, claim: Claim) -> None:
    async with core.db.write() as db:
        await claims.remove(db, claim.id)


async def plan_messages(db: Writer, guild_id: int, _now: int) -> None:
    await shared.MESSAGES.add_all(db, guild_id, [claim.id for claim in await claims.of_guild(db, guild_id)])


async def _open(db: Reader, guild_id: int, claim_id: int) -> Claim:
    claim = await claims.by_id(db, guild_id, claim_id)
    if claim is None or claim.guest_id is None:
        raise UserError(_("That claim has already been settled."))
    return claim


async def _drop(db: Writer, guild_id: int, claim: Claim, status: Status, now: int) -> None:
    await shared.settle(db, guild_id, claim, status)
    await _redraw_all(db, guild_id, claim.guest_id or 0)
    # One that is withdrawn at once may have its alert on the way, so that counts too.
    await pings.wasted(db, guild_id, claim.member.id, now)


async def _redraw_all(db: Writer, guild_id: int, guest_id: int) -> None:
    """Each alert names the rival claims."""
    await shared.MESSAGES.add_all(db, guild_id, [each.id for each in await claims.open_for(db, guild_id, guest_id)])
