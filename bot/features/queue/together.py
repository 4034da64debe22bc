"""What joining a queue takes beyond one player: the rest of their party, and the positions that they play."""

from collections.abc import Collection, Mapping, Sequence

from bot.core import people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.queue import eligibility, filling, flow, settings
from bot.i18n import _
from bot.scoring.teams import positions
from storage.engine.database import Reader
from storage.players import Player
from storage.queue import parties, queue_games, queues
from storage.queue.queues import Queue

Roles = Mapping[int, Collection[int]]
"""Members' roles, by their Discord ids."""


class PartyError(UserError):
    """They could join by themselves."""


async def mates_who_join(db: Reader, queue: Queue, player: Player, roles: Roles | None, now: int) -> list[Player]:
    """The rest of a player's party, if they all can. Without `roles`, as for a moderator, nobody is vetted."""
    party = (await parties.of_players(db, [player.id])).get(player.id)
    if party is None:
        return []
    terms, members = await settings.of_queue(db, queue), party.members
    if terms.largest_party == 1:
        raise PartyError(_("This queue takes no parties, and {name} is in one.", name=player.label))
    if len(members) > terms.largest_party:
        raise PartyError(
            _(
                "This queue takes parties of up to {most}, and this one has {n}.",
                most=terms.largest_party,
                n=len(members),
            )
        )
    wished = await parties.wishes(db, queue.ladder.id, (each.id for each in members))
    room = filling.room_of(queue, terms)
    if not room.holds(room.load([positions.wishes_for(terms.positions, wished[each.id]) for each in members])):
        raise PartyError(_("This party's positions do not fit in one team. One of you has to choose another."))
    mates = [each for each in members if each != player]
    waiting = {
        entry.player for entry in await queues.entries_of(db, [each.id for each in mates]) if entry.queue == queue
    }
    for mate in mates:
        if await queue_games.holding(db, [mate.id]):
            raise PartyError(_("{name}, of the same party, is still in a game.", name=mate.label))
        if roles is None or mate in waiting:
            continue
        try:
            await eligibility.check(db, queue, mate, roles.get(mate.discord_id or 0, ()), now)
        except UserError:
            # The cause is for that player's own eyes.
            raise PartyError(
                _("{name}, of your party, cannot be brought in. They can press **Join** to see why.", name=mate.label)
            ) from None
    return mates


async def mates_to_vet(core: Core, actor: Actor, queue_id: int) -> list[int]:
    """The Discord ids of those in the actor's party whose roles the queue asks about."""
    db = core.db.quick
    queue = await queues.get(db, actor.guild_id, queue_id)
    if not (queue and actor.person and (await settings.of_queue(db, queue)).role):
        return []
    player = await people.find(db, actor.guild_id, actor.person)
    party = (await parties.of_players(db, [player.id])).get(player.id) if player else None
    return [each.discord_id for each in party.members if each.discord_id and each != player] if party else []


async def wish(core: Core, actor: Actor, person: Person, queue_id: int, names: Sequence[str]) -> tuple[list[str], bool]:
    """For every game on the queue's ladder from now on; none is any. Returns them, and whether the player is queued."""
    async with core.db.write() as db:
        queue = await queues.get(db, actor.guild_id, queue_id)
        offered = positions.names_of((await settings.of_queue(db, queue)).positions) if queue else []
        if not (queue and offered and {*names} <= {*offered}):
            raise UserError(_("This queue's positions have changed. Look at its panel again."))
        player, chosen = await people.enrol(db, actor.guild_id, person), [each for each in offered if each in names]
        earlier = (await parties.wishes(db, queue.ladder.id, [player.id]))[player.id]
        # The ladder's other queues may have other positions.
        kept = [each for each in earlier if not positions.wishes_for(offered, [each])]
        await parties.set_wishes(db, queue.ladder.id, player.id, [*kept, *chosen])
        entries = await queues.entries_of(db, [player.id])
        # Its own panel in any case, which clears the menu.
        for each in {queue, *(entry.queue for entry in entries)}:
            await flow.redraw_panels(db, each)
        is_playing = bool(await queue_games.holding(db, [player.id]))
        await flow.settle(db, actor.guild_id, core.now())
    return chosen, is_playing or any(entry.queue == queue for entry in entries)
