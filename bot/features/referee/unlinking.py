"""Undoing a link. The guest gets back what it handed over, and what has been added since stays where it is."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count, groupby

from bot.core import audit, changes, draws, ledger, people
from bot.core.context import Actor, Core, Person
from bot.core.foresight import LedgerChange, inherited
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.referee.corrections import Amendment, Correction, correction
from bot.features.referee.links import LINKED
from bot.i18n import _
from bot.scoring.ratings.entries import Adjustment, Match
from bot.text.names import MAX_NAME_LENGTH, name_key
from storage import links, players, referee
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder
from storage.ledger import Position
from storage.links import Link
from storage.players import Player

# A deletion takes the name in an entry of `LINKED` for the player's own, which it no longer is.
ONCE_LINKED = audit.action("referee.once_linked", lambda _details: _("Linked with the guest named below, later undone"))
UNLINKED = audit.action("referee.unlinked", lambda d: _("Link to the guest {guest} undone", guest=d["people"][0]))


async def undoable(core: Core, actor: Actor) -> list[Link]:
    actor.require_moderator()
    return await links.latest_first(core.db.quick, actor.guild_id)


def unlink(link_id: int) -> Correction:
    async def amend(snapshot: Snapshot) -> Amendment:
        db, actor = snapshot.db, snapshot.actor
        link = await _checked(db, actor, link_id)
        heir = replace(link.heir, banned=link.heir.banned and not link.passed_ban)
        name = await _free_name(db, actor.guild_id, link.name)
        guest = Player(people.FIRST_STAND_IN, None, name, banned=link.banned and link.heir.banned)
        splits = []
        for ladder_id, rows in groupby(await links.entries(db, link), lambda row: row[0]):
            ladder = await ladders.by_id(db, actor.guild_id, ladder_id)
            splits.append(await _split(db, ladder, {row[1:] for row in rows}, heir, guest))

        async def write(db: Writer, now: int) -> None:
            if guest_id := link.remnant_id:
                await players.rename(db, guest_id, name, name_key(name))
            else:
                guest_id = (await people.add(db, actor.guild_id, None, name)).id
            await links.give_back(db, link, guest_id)
            await links.relabel_entry(db, link, LINKED.code, ONCE_LINKED.code)
            await UNLINKED.record(db, actor, now, player_id=heir.id, people=[guest_id])
            for player_id, banned in ((guest_id, guest.banned), (heir.id, heir.banned)):
                await referee.set_banned(db, player_id, banned)
                await changes.player(db, actor.guild_id, player_id)
            await draws.player_changed(db, guest_id, now)
            for split in splits:
                await ledger.replay(db, split.ladder, split.since, snapshot.progress)

        summary = _("Undo the link of the guest {guest} to {name}", guest=name, name=heir.name)
        # The guest gets their place back, so the heir's results no longer count in that draw.
        undone = dict.fromkeys(await links.left_in_draws(db, link))
        return Amendment(summary, write, splits, players=[heir, guest], results=undone)

    return correction(amend)


async def _checked(db: Reader, actor: Actor, link_id: int) -> Link:
    if (link := await links.by_id(db, actor.guild_id, link_id)) is None:
        raise UserError(_("That link has already been undone, or its player's data was deleted."))
    actor.require_not_self(people.person_of(link.heir))
    if link.heir.hidden and not actor.manages_server:
        raise UserError(
            _(
                "{name} keeps their results private, and this would show some of them under the guest's name. "
                "Only someone with Manage Server can do that.",
                name=link.heir.name,
            )
        )
    return link


async def _free_name(db: Reader, guild_id: int, name: str) -> str:
    """Another guest may have taken it since."""
    free, endings = name, (f" ({number})" for number in count(2))
    while await people.find(db, guild_id, Person(free)):
        ending = next(endings)
        free = name[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending
    return free


async def _split(db: Reader, ladder: Ladder, theirs: Collection[Position], heir: Player, guest: Player) -> LedgerChange:
    since, book = min(theirs), await ledger.rulebook(db, ladder)
    returned = [
        inherited(entry, {heir.id: guest.id})
        async for entries in ledger.batches(db, ladder, book, since)
        for entry in entries
        if isinstance(entry, Match | Adjustment) and ledger.position_of(entry) in theirs
    ]
    return LedgerChange(ladder, since, returned, frozenset(entry.seq for entry in returned))
