"""Deletes a server's data some time after the bot is removed from it."""

import logging
from collections.abc import Set

from bot.core import changes
from bot.core.context import Core
from bot.core.guilds import LOCAL_GUILD_ID
from bot.core.outbox import NO_SERVER, Topic
from bot.errors import UserError
from bot.features.privacy import compaction, erasure
from bot.i18n import raw
from bot.scoring.ratings.decay import DAY
from storage import guilds, ladders
from storage.engine.database import Reader, Writer
from storage.leagues import leagues
from storage.servers import retention
from storage.servers.retention import Membership, Presence

GRACE_DAYS = 30
INVITATION_DAYS = 7
SETTLING_SECONDS = 60

ROLL_CALL = Topic[int]("servers.roll_call", needs_discord=False)

log = logging.getLogger(__name__)


async def take_roll(core: Core, application_id: int, present: Set[int]) -> None:
    """Note where the bot is, and count a day against each server that it was seen to leave."""
    async with core.db.read() as snapshot:
        is_new = await retention.last_application(snapshot) != application_id
        if not is_new and not await _roll(snapshot, application_id, present, core.now()):
            return
    async with core.db.write() as db:
        moves = await _roll(db, application_id, present, core.now())
        await retention.note_application(db, application_id)
        # Another bot's countdown is wrong once this one serves the server.
        outdated = [each for each, (_old, new) in moves.items() if new is None or each in present]
        await retention.forget_memberships(db, *outdated)
        kept = {guild_id: new for guild_id, (_old, new) in moves.items() if new}
        await retention.save_memberships(db, application_id, kept)
        await erasure.give_up_role_removals(db, core.now())
        if counted := [each.counted_at for each in kept.values() if each.counted_at is not None]:
            await ROLL_CALL.add(db, NO_SERVER, 0, min(counted) + DAY)
    for guild_id, (old, _new) in moves.items():
        if guild_id in present and old and old.presence is Presence.REMOVED:
            log.info("The bot is back in server %d, whose data stays.", guild_id)


async def plan_roll_call(db: Writer, _guild_id: int, now: int) -> None:
    """After a change that may start a countdown, or that the host should hear of."""
    await ROLL_CALL.add(db, NO_SERVER, 0, now + SETTLING_SECONDS)


async def _roll(
    db: Reader, application_id: int, present: Set[int], now: int
) -> dict[int, tuple[Membership | None, Membership | None]]:
    """The memberships that change, as they were and as they will be."""
    were_present, known = await retention.roll(db, application_id)
    known |= dict.fromkeys(were_present - present, Membership(Presence.PRESENT))
    absent = set(await guilds.ids(db)) - present - {LOCAL_GUILD_ID}
    # With nothing stored, all that is worth keeping is when its admins were last told.
    current = {each: old for each, old in known.items() if old.presence is Presence.COMMANDS_ONLY}
    current |= {each: _still_absent(known.get(each), now) for each in absent}
    current |= dict.fromkeys(present - were_present, Membership(Presence.PRESENT))
    pairs = {each: (known.get(each), current.get(each)) for each in known.keys() | current.keys()}
    return {each: (old, new) for each, (old, new) in pairs.items() if old != new}


def _still_absent(old: Membership | None, now: int) -> Membership:
    if old is None:
        return Membership(Presence.NEVER_SEEN)
    if old.presence not in (Presence.PRESENT, Presence.REMOVED):
        return old
    if old.counted_at is None:
        return Membership(Presence.REMOVED, counted_at=now)
    # However long the bot was stopped, and however far the clock jumped, that is one day.
    passed = (now - old.counted_at) // DAY
    return Membership(Presence.REMOVED, old.days_gone + 1, old.counted_at + passed * DAY) if passed > 0 else old


async def note_use_without_bot(core: Core, application_id: int, guild_id: int) -> None:
    """A command shows that the app is installed. Its removal will never be seen, so nothing counts down."""
    async with core.db.write() as db:
        old = (await retention.memberships(db, application_id, guild_id)).get(guild_id)
        if old is None or old.presence is not Presence.COMMANDS_ONLY:
            await retention.forget_memberships(db, guild_id)
            await retention.save_memberships(db, application_id, {guild_id: Membership(Presence.COMMANDS_ONLY)})
            await plan_roll_call(db, guild_id, core.now())


async def restart_countdown(core: Core, guild_id: int) -> None:
    async with core.db.write() as db:
        await retention.restart_countdowns(db, guild_id)
        await plan_roll_call(db, guild_id, core.now())


async def claim_invitation(core: Core, application_id: int, guild_id: int) -> bool:
    """Whether it is time to tell an admin to add the bot. If so, they count as told."""
    async with core.db.write() as db:
        old = (await retention.memberships(db, application_id, guild_id)).get(guild_id)
        if old is None or (old.invited_at is not None and core.now() < old.invited_at + INVITATION_DAYS * DAY):
            return False
        await retention.save_memberships(db, application_id, {guild_id: old._replace(invited_at=core.now())})
    return True


async def delete_overdue(core: Core, application_id: int) -> int | None:
    """Only straight after `take_roll`. Returns when the next day of a countdown ends."""
    _present, known = await retention.roll(core.db.quick, application_id)
    for guild_id in [each for each, membership in known.items() if membership.days_gone >= GRACE_DAYS]:
        async with core.db.write() as db:
            # An invitation or a command can arrive while an earlier server is being deleted.
            if await retention.memberships(db, application_id, guild_id) != {guild_id: known.pop(guild_id)}:
                continue
            await _delete(db, guild_id, core.now())
        log.info("Deleted the data of server %d, %d days after the bot was removed from it.", guild_id, GRACE_DAYS)
    return min((each.counted_at + DAY for each in known.values() if each.counted_at is not None), default=None)


async def names_to_delete(core: Core, guild_id: int) -> list[str]:
    """Of the ladders and leagues that `delete_now` would take."""
    async with core.db.read() as db:
        await _require_absence(db, guild_id)
        names = [each.name for each in await ladders.of_guild(db, guild_id)]
        return names + [each.name for each in await leagues.of_guild(db, guild_id)]


async def delete_now(core: Core, guild_id: int) -> None:
    """For the host, since some servers never count down."""
    async with core.db.write() as db:
        await _require_absence(db, guild_id)
        await _delete(db, guild_id, core.now())
    await compaction.run_if_due(core)


async def _require_absence(db: Reader, guild_id: int) -> None:
    if (await retention.last_known(db, guild_id)).get(guild_id) == Membership(Presence.PRESENT):
        raise UserError(raw("The bot is in server {id}. Remove it from there first.", id=str(guild_id)))


async def _delete(db: Writer, guild_id: int, now: int) -> None:
    await retention.delete_server(db, guild_id)
    await retention.forget_memberships(db, guild_id)
    await changes.departed(db, guild_id)
    await compaction.plan(db, now)


async def notices(db: Reader) -> dict[int, str]:
    """What the host should know, by server: of those that nobody sees, or that the bot is not in."""
    stored = set(await guilds.ids(db))
    present, known = await retention.roll(db, await retention.last_application(db))
    # A server that was imported since the bot last ran has no membership yet.
    unseen = Membership(Presence.NEVER_SEEN)
    found = {each: _notice(each, known.get(each, unseen)) for each in stored - present if present or known}
    if LOCAL_GUILD_ID in stored:
        found[LOCAL_GUILD_ID] = (
            "History that was imported without --guild is in no Discord server yet. "
            "Once the bot is in yours, run: ladderkeep attach"
        )
    return {each: notice for each, notice in sorted(found.items()) if notice}


async def notices_to_log(core: Core) -> list[str]:
    return list((await notices(core.db.quick)).values())


def _notice(guild_id: int, membership: Membership) -> str | None:
    return {
        Presence.REMOVED: (
            f"The bot was removed from server {guild_id}. Unless invited back, it deletes that data after running "
            f"on {GRACE_DAYS - membership.days_gone} more of {GRACE_DAYS} days."
        ),
        Presence.COMMANDS_ONLY: (
            f"Server {guild_id} added the commands without the bot, which therefore cannot post there. "
            "Its data is kept. One of its admins should open the invite link."
        ),
        Presence.NEVER_SEEN: (
            f"The bot is not in server {guild_id}, and was not seen to leave it, so that data is kept. Invite the bot, "
            f"or check DISCORD_TOKEN. If the id is wrong, run: ladderkeep attach --from {guild_id}"
        ),
    }.get(membership.presence)


async def after_erasing(core: Core) -> None:
    """For a handler whose row is the last to hold something personal. The compaction comes once that row is gone."""
    async with core.db.write() as db:
        await compaction.plan(db, core.now() + SETTLING_SECONDS)
