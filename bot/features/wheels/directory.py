"""Creating, choosing, changing and deleting a server's wheels."""

from dataclasses import dataclass, replace

from bot.core import audit, previews
from bot.core.context import Actor, Core, off_loop
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.leagues import League
from bot.features.leagues import directory as leagues
from bot.features.wheels.files import Document, build_wheel, check_size, dump_document, load_document
from bot.i18n import _
from bot.scoring.wheel import Wheel, check_bet, playable
from bot.text.names import name_key
from storage.engine.database import Reader, Writer
from storage.wheels import wheel_spins, wheels
from storage.wheels.wheels import StoredWheel

MAX_WHEELS = 25
# A wheel must also hold up for a regular, with an event for every week of a year-long season.
REGULARS_TOKENS = 52
_CHARACTERS_AN_ITEM = 20

CREATED = audit.action("wheel.created", lambda details: _("Wheel {name} created", name=details["wheel"]))
CHANGED = audit.action("wheel.changed", lambda details: _("Wheel {name} changed", name=details["wheel"]))
DELETED = audit.action("wheel.deleted", lambda details: _("Wheel {name} deleted", name=details["wheel"]))


@dataclass(frozen=True, slots=True)
class Saved:
    record: StoredWheel
    league: League
    document: Document
    wheel: Wheel


async def names(core: Core, guild_id: int) -> dict[int, str]:
    return await wheels.names(core.db.quick, guild_id)


async def get(core: Core, guild_id: int, wheel_id: int) -> Saved:
    record = await record_of(core.db.quick, guild_id, wheel_id)
    league = await leagues.get(core, guild_id, record.league_id)

    def parse() -> Saved:
        document = load_document(record.source.encode())
        return Saved(record, league, document, build_wheel(document))

    return await off_loop(len(record.source) // _CHARACTERS_AN_ITEM, parse)


async def pick(core: Core, guild_id: int, name: str | None) -> Saved:
    """The named wheel, or else the only one."""
    every = await names(core, guild_id)
    if not every:
        raise UserError(_("There is no wheel here yet. A moderator can make one with `/wheel-admin create`."))
    known = [*every.values()][:10]
    if name is not None:
        fitting = [wheel_id for wheel_id, each in every.items() if name_key(each) == name_key(name)]
        if not fitting:
            raise UserError(_("There is no wheel called “{name}”. This server has {known}.", name=name, known=known))
    else:
        fitting = [*every]
    if len(fitting) != 1:
        raise UserError(_("Which wheel? This server has {known}: name one in the `wheel` option.", known=known))
    return await get(core, guild_id, fitting[0])


async def create(core: Core, actor: Actor, league: League, document: Document, bet: float = 1) -> Saved:
    actor.require_moderator()
    wheel, source = checked(document, bet)
    async with core.db.write() as db:
        await leagues.require_open(db, league)
        if len(await wheels.names(db, actor.guild_id)) >= MAX_WHEELS:
            raise UserError(_("A server can have at most {limit} wheels.", limit=MAX_WHEELS))
        await _require_free_name(db, actor.guild_id, wheel.name)
        record = await wheels.add(db, league.id, wheel.name, source, bet)
        await CREATED.record(db, actor, core.now(), wheel_id=record.id, wheel=wheel.name)
    return Saved(record, league, document, wheel)


async def change(core: Core, actor: Actor, saved: Saved, document: Document, bet: float | None = None) -> Saved:
    return await previews.apply(core, actor, changing(saved, document, bet))


def changing(saved: Saved, document: Document, bet: float | None = None) -> Planner[Saved, Saved]:
    """The outcome is the wheel that is replaced."""
    old = saved.record
    bet = old.bet if bet is None else bet
    wheel, source = checked(document, bet)
    record = replace(old, name=wheel.name, source=source, bet=bet, revision=old.revision + 1)

    async def plan(snapshot: Snapshot) -> Plan[Saved, Saved]:
        snapshot.actor.require_moderator()
        await require_unchanged(snapshot.db, saved)
        await _require_free_name(snapshot.db, snapshot.actor.guild_id, wheel.name, holder=old.id)

        async def write(db: Writer, now: int) -> Saved:
            if (source, bet) == (old.source, old.bet):
                return saved
            await wheels.save(db, record)
            was = {"revision": old.revision, "source": old.source, "bet": old.bet}
            await CHANGED.record(db, snapshot.actor, now, wheel_id=old.id, wheel=wheel.name, was=was)
            return Saved(record, saved.league, document, wheel)

        return Plan(saved, write)

    return plan


def deleting(saved: Saved) -> Planner[int, None]:
    """Spins that were played keep their points. The outcome is how many unspent ones go."""

    async def plan(snapshot: Snapshot) -> Plan[int, None]:
        snapshot.actor.require_moderator()
        await require_unchanged(snapshot.db, saved)

        async def write(db: Writer, now: int) -> None:
            await wheels.delete(db, saved.record.id)
            await DELETED.record(db, snapshot.actor, now, wheel_id=saved.record.id, wheel=saved.record.name)

        return Plan(await wheel_spins.count_unspent(snapshot.db, saved.record.id), write)

    return plan


async def require_unchanged(db: Reader, saved: Saved) -> None:
    if await record_of(db, saved.league.guild_id, saved.record.id) != saved.record:
        raise UserError(_("The wheel has changed in the meantime, so nothing was done. Run the command again."))


def checked(document: Document, bet: float) -> tuple[Wheel, str]:
    """The wheel and its TOML, if it is fit to be saved."""
    check_bet(bet)
    wheel = build_wheel(document)
    for tokens in (0, REGULARS_TOKENS) if wheel.uses_tokens else (0,):
        playable(wheel, tokens)
    source = dump_document(document)
    check_size(len(source.encode()))
    return wheel, source


async def record_of(db: Reader, guild_id: int, wheel_id: int) -> StoredWheel:
    if record := await wheels.get(db, guild_id, wheel_id):
        return record
    raise UserError(_("That wheel no longer exists."))


async def _require_free_name(db: Reader, guild_id: int, name: str, holder: int | None = None) -> None:
    for wheel_id, taken in (await wheels.names(db, guild_id)).items():
        if wheel_id != holder and name_key(taken) == name_key(name):
            raise UserError(_("There is already a wheel called “{name}”. Choose another name.", name=taken))
