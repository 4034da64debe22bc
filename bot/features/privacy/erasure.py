"""Takes a person's id and names off one server. Their results stay under a number, so that no other rating moves."""

from collections.abc import Iterable

from bot.core import admission, audit, changes, claims, draws, marks, people
from bot.core.context import Actor
from bot.features.matches import confirmation
from bot.features.privacy import compaction, mentions
from bot.features.privacy.record import Choice
from bot.i18n import _
from bot.text.digests import digest
from bot.text.names import name_key
from storage import marks as stored_marks
from storage import tournaments
from storage.engine.database import Writer
from storage.leagues import nights
from storage.marks import Kind, Mark
from storage.players import Player
from storage.privacy import privacy
from storage.queue import queues, timeouts
from storage.servers import retention
from storage.servers.retention import Presence

DELETED = audit.action("privacy.deleted", lambda _details: _("A player's personal data was deleted"))


def name_subject(name: str) -> str:
    return marks.sheet_name(digest(name_key(name)))


async def erase(db: Writer, actor: Actor, now: int, player: Player, other_names: Iterable[str], choice: Choice) -> None:
    guild_id = actor.guild_id
    if choice.account:
        await admission.remember(db, guild_id, player, choice.account, Mark(choice.subject, choice.at))
    await queues.remove(db, await queues.entries_of(db, [player.id]))
    await timeouts.forget(db, player.id)
    await nights.withdraw(db, player.id)
    await claims.forget(db, guild_id, player.id)
    # Found by the names in the log, so before those are erased.
    remnants = await privacy.linked_remnants(db, guild_id, player.id)
    spells, other_names = await privacy.spells(db, player.id), [*other_names]
    await _unname_teams(db, player, [*(spell.name for spell in spells), *other_names])
    await mentions.erase(db, guild_id, player, spells, other_names)
    await changes.deleting_player(db, guild_id, player)
    await give_up_role_removals(db, now)
    for player_id in remnants:
        await changes.player(db, guild_id, player_id)
    for player_id in [player.id, *remnants]:
        shown_as = await people.next_deleted_name(db, guild_id, choice.language)
        await privacy.anonymise(db, player_id, shown_as, name_key(shown_as))
    await DELETED.record(db, actor, choice.at, player_id=player.id)
    await confirmation.refer_unanswerable(db, guild_id, player.id, now)
    await draws.player_changed(db, player.id, now)
    await compaction.plan(db, now)


async def _unname_teams(db: Writer, player: Player, names: Iterable[str]) -> None:
    """A team of theirs that was named after them goes by its players' names."""
    keys, teams = set(map(name_key, names)), await tournaments.team_names(db, player.id)
    theirs = [team_id for team_id, name in teams.items() if any(key in name_key(name) for key in keys)]
    await tournaments.update_entrants(db, theirs, name=None)


async def give_up_role_removals(db: Writer, now: int) -> None:
    """Each holds a deleted member's id, which must not wait for a bot that may never be back in their server."""
    _present, others = await retention.roll(db, await retention.last_application(db))
    absent = [each for each, known in others.items() if known.presence is not Presence.PRESENT]
    for topic in (changes.ROLE_REMOVAL, changes.NICKNAME_REMOVAL):
        if await retention.drop_updates(db, topic.name, absent):
            await compaction.plan(db, now)


async def mark(db: Writer, guild_id: int, choice: Choice, player: Player | None) -> None:
    """So that an import asks before it brings them back."""
    accounts = [choice.account] if choice.account else []
    await stored_marks.remove(db, guild_id, Kind.HIDDEN, accounts)
    await stored_marks.put(
        db,
        guild_id,
        Kind.DELETED,
        [*accounts, *choice.names],
        Mark(choice.subject, choice.at, player.id if player else None),
    )
