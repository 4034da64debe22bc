"""What a moderator does to one player: adjusts their rating, or bars them."""

from bot.core import audit, changes, draws, ledger, people
from bot.core.context import Actor, Core, Person
from bot.core.foresight import NEXT_SEQ, LedgerChange
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches import confirmation
from bot.features.referee.corrections import Amendment, Correction, correction
from bot.i18n import _
from bot.scoring.ratings.entries import Adjustment
from storage import referee
from storage.engine.database import Writer
from storage.ladders import Ladder
from storage.ledger import add_adjustments
from storage.players import Player

MAX_POINTS = 100_000

ADJUSTED = audit.action(
    "referee.adjusted",
    lambda details: (
        _("Earned rating on {ladder} set to {points:g}", ladder=details["name"], points=details["points"])
        if details["absolute"]
        else _("Earned rating on {ladder} adjusted by {points:+g}", ladder=details["name"], points=details["points"])
    ),
)
BANNED = audit.action("referee.banned", lambda _details: _("Player banned"))
UNBANNED = audit.action("referee.unbanned", lambda _details: _("Ban lifted"))


def adjust(ladder: Ladder, person: Person, points: float, reason: str, *, absolute: bool = False) -> Correction:
    """Add points to an earned rating, or with `absolute` replace it, from now on."""

    async def amend(snapshot: Snapshot) -> Amendment:
        actor = snapshot.actor
        actor.require_not_self(person)
        if not abs(points) <= MAX_POINTS or not (points or absolute):
            raise UserError(_("Give a number of points other than 0, within ±{limit:,}.", limit=MAX_POINTS))
        current = await ladders.by_id(snapshot.db, actor.guild_id, ladder.id)
        (await ledger.rulebook(snapshot.db, current)).current.system.check_points(points)
        player, why = await people.foresee(snapshot.db, actor.guild_id, person), audit.checked_reason(reason)

        async def write(db: Writer, now: int) -> None:
            player_id = (await people.enrol(db, actor.guild_id, person)).id
            position = await ledger.next_position(db, current, now)
            await add_adjustments(db, ladder.id, [Adjustment(*position, player_id, points, absolute)])
            await ADJUSTED.record(
                db, actor, now, player_id=player_id, reason=why, name=current.name, points=points, absolute=absolute
            )
            await ledger.replay(db, current, position)

        summary = (
            _("Set the earned rating of {name} to {points:g}", name=player.label, points=points)
            if absolute
            else _("Adjust the earned rating of {name} by {points:+g}", name=player.label, points=points)
        )
        entry = Adjustment(snapshot.now, NEXT_SEQ, player.id, points, absolute)
        return Amendment(summary, write, [LedgerChange(current, ledger.position_of(entry), [entry])], players=[player])

    return correction(amend)


async def logged_id(core: Core, guild_id: int, person: Person) -> int:
    if player := await people.find(core.db.quick, guild_id, person):
        return player.id
    raise UserError(_("The log has nothing about {name}.", name=person.name))


async def set_banned(core: Core, actor: Actor, person: Person, banned: bool, reason: str | None = None) -> Player:
    """A banned player cannot report, and is left off every table. Their matches still count for the others."""
    actor.require_moderator()
    actor.require_not_self(person)
    why = None if reason is None else audit.checked_reason(reason)
    async with core.db.write() as db:
        player = await people.enrol(db, actor.guild_id, person)
        if player.banned == banned:
            name = player.name
            raise UserError(
                _("{name} is already banned.", name=name) if banned else _("{name} is not banned.", name=name)
            )
        await referee.set_banned(db, player.id, banned)
        if banned:
            await confirmation.refer_reports_of_banned(db, actor.guild_id, player.id, core.now())
            await draws.player_changed(db, player.id, core.now())
        await changes.server(db, actor.guild_id)
        await (BANNED if banned else UNBANNED).record(db, actor, core.now(), player_id=player.id, reason=why)
    return player
