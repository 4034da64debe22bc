"""Deleting one's own data, or that of someone who cannot ask the bot."""

import secrets
from collections.abc import Sequence

from bot.core import marks
from bot.core.context import Actor, Core
from bot.core.marks import Hasher
from bot.errors import UserError
from bot.features.privacy import compaction, erasure, record
from bot.features.privacy.restoring import keep_list
from bot.i18n import _
from bot.text.names import name_key
from storage import players
from storage.engine.database import Reader, Writer
from storage.players import Player
from storage.privacy import privacy


async def delete_member(
    core: Core, actor: Actor, other_names: Sequence[str], language: str, *, everywhere: bool
) -> None:
    """`other_names` are those that Discord knows the actor by, and `language` is that of their server."""
    async with core.db.write() as db:
        accounts = await privacy.accounts(db, actor.discord_id or 0)
        chosen = {guild_id: each for guild_id, each in accounts.items() if everywhere or guild_id == actor.guild_id}
        if not chosen:
            raise UserError(_("Nothing is stored about you."))
        names = [*other_names, *(player.name for player in accounts.values())]
        for guild_id, player in chosen.items():
            # The log must not name the actor, which would store them all over again.
            await _delete(
                db, Actor(guild_id), core.now(), player, names, language if guild_id == actor.guild_id else None
            )
        if everywhere:
            # A backup or an export may have them on a server that the database no longer has.
            account = (await Hasher.for_writing(db)).one(marks.account(actor.discord_id or 0))
            await record.add(db, core.now(), subject=_unique(), kind="deleted", guild_id=None, account=account)
    await _finish(core)


async def delete_player(core: Core, actor: Actor, seen: Player, language: str) -> None:
    """For a guest, or someone who has left the server, who cannot run the command."""
    actor.require_manager()
    async with core.db.write() as db:
        player = (await players.by_ids(db, actor.guild_id, [seen.id])).get(seen.id)
        if player is None or player.discord_id != seen.discord_id or (player.is_guest and player.name != seen.name):
            raise UserError(_("{name} is no longer a player here. Run the command again.", name=seen.name))
        if player.is_deleted:
            raise UserError(_("That player's data has already been deleted."))
        signatory = Actor(actor.guild_id) if player.discord_id == actor.discord_id else actor
        await _delete(db, signatory, core.now(), player, [], language)
    await _finish(core)


async def _delete(
    db: Writer, actor: Actor, now: int, player: Player, other_names: Sequence[str], language: str | None
) -> None:
    hashed = (await Hasher.for_writing(db)).one
    names = [*other_names, *(spell.name for spell in await privacy.spells(db, player.id))]
    in_sheets = map(marks.sheet_name, await privacy.sheet_names(db, player.id))
    choice = await record.add(
        db,
        now,
        subject=_unique(),
        kind="deleted",
        guild_id=actor.guild_id,
        player_id=player.id,
        account=hashed(marks.account(player.discord_id)) if player.discord_id else None,
        guests=sorted(map(hashed, await _as_guest(db, actor.guild_id, player))),
        names=sorted(map(hashed, {*map(erasure.name_subject, names), *in_sheets})),
        language=language,
    )
    await erasure.erase(db, actor, now, player, other_names, choice)
    await erasure.mark(db, actor.guild_id, choice, player)


async def _as_guest(db: Reader, guild_id: int, player: Player) -> set[str]:
    """What finds them in a backup from before they were linked. A nickname does not, nor a name that a guest shared."""
    own = {player.name} if player.is_guest else set()
    others: set[str] = set()
    for player_id, name in await privacy.guest_names(db, guild_id):
        (own if player_id == player.id else others).add(name)
    unshared = set(map(name_key, own)) - set(map(name_key, others))
    return {*map(record.guest_named, unshared), *([record.guest_row(player)] if player.is_guest else [])}


def _unique() -> str:
    return secrets.token_hex(16)


async def _finish(core: Core) -> None:
    await keep_list(core)
    await compaction.run_if_due(core)
