"""Deletes a person's id and names. Their results stay under a number, so that nobody else's rating moves."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot.errors import UserError
from bot.i18n import DEFAULT_LANGUAGE, Translator, _
from bot.names import name_key
from bot.services import audit, retention
from bot.services.core import Actor, Core, off_loop
from bot.services.privacy.redaction import Redactor
from storage import guilds, matches, players, privacy, queues
from storage.database import Writer
from storage.players import Player

DELETED = audit.action("privacy.deleted", lambda _details: _("A player's personal data was deleted"))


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
            spoken = language if guild_id == actor.guild_id else (await guilds.get(db, guild_id)).language
            # The log must not name the actor, which would store them all over again.
            await _erase(db, Actor(guild_id), core.now(), player, names, spoken or DEFAULT_LANGUAGE)
    await retention.compact_if_due(core)


async def delete_player(core: Core, actor: Actor, seen: Player, language: str) -> None:
    """For a guest, or someone who has left the server, who cannot run the command."""
    actor.require_manager()
    async with core.db.write() as db:
        player = (await players.by_ids(db, actor.guild_id, [seen.id])).get(seen.id)
        if player is None or player.discord_id != seen.discord_id or (player.is_guest and player.name != seen.name):
            raise UserError(_("{name} is no longer a player here. Run the command again.", name=seen.name))
        if player.is_guest and player.hidden:
            raise UserError(_("That player's data has already been deleted."))
        signatory = Actor(actor.guild_id) if player.discord_id == actor.discord_id else actor
        await _erase(db, signatory, core.now(), player, [], language)
    await retention.compact_if_due(core)


async def _erase(db: Writer, actor: Actor, now: int, player: Player, other_names: Iterable[str], language: str) -> None:
    guild_id = actor.guild_id
    names = [player.name, *other_names, *await privacy.earlier_names(db, player.id)]
    await queues.remove(db, await queues.entries_of(db, [player.id]))
    for match in await matches.open_reports(db, guild_id, player.id):
        await matches.update(db, match.id, card_is_stale=True)
    for player_id in [player.id, *await privacy.linked_remnants(db, guild_id, player.id)]:
        number = await privacy.count_deleted(db, guild_id) + 1
        shown_as = Translator(language)(_("Deleted player {number}", number=str(number)))
        await privacy.anonymise(db, player_id, shown_as, name_key(shown_as))

    bystanders = [each.name for each in await players.everyone(db, guild_id)]
    redactor = await off_loop(len(bystanders), partial(Redactor, names, player.discord_id, bystanders))
    for prose in await privacy.prose_columns(db):
        texts = await privacy.texts(db, guild_id, prose)
        if edits := await off_loop(len(texts), partial(_edits, redactor, texts, is_json=prose.is_json)):
            await privacy.rewrite(db, guild_id, prose, edits)
    await DELETED.record(db, actor, now, player_id=player.id)
    await retention.plan_compaction(db, now)


def _edits(redactor: Redactor, texts: Iterable[str], *, is_json: bool) -> dict[str, str]:
    redact = redactor.json if is_json else redactor.text
    return {text: redacted for text in texts if (redacted := redact(text)) != text}
