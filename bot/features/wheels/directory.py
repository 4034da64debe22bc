"""Creating, choosing, changing and deleting a server's wheels."""

from dataclasses import dataclass, replace
from functools import partial

from bot.core import audit, previews
from bot.core.context import Actor, Core, off_loop
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.leagues import League
from bot.features.leagues import directory as leagues
from bot.features.wheels import labels
from bot.features.wheels.files import Document, build_wheel, check_size, dump_document, forms, load_document
from bot.features.wheels.files.outline import outline
from bot.i18n import Text, Translator, _, join, raw
from bot.scoring.wheel import Wheel, check_bet, playable
from bot.scoring.wheel.wording import amount
from bot.text.names import name_key
from storage import guilds
from storage.engine.database import Reader, Writer
from storage.wheels import wheel_spins, wheels
from storage.wheels.wheels import StoredWheel

MAX_WHEELS = 25
# A wheel must also hold up for a regular, with an event for every week of a year-long season.
REGULARS_TOKENS = 52
_CHARACTERS_AN_ITEM = 20
_MOST_LOGGED = 5
_SETTINGS = {field.name: field.label for field in forms.SETTINGS}

CREATED = audit.action("wheel.created", lambda details: _("Wheel {name} created", name=details["wheel"]))
CHANGED = audit.action(
    "wheel.changed", lambda details: join(" · ", [_("Wheel {name} changed", name=details["wheel"]), *_told(details)])
)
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
    if (labelled := labels.following_prizes(saved.document, document)) != document:
        wheel, source = checked(labelled, bet)
    record = replace(old, name=wheel.name, source=source, bet=bet, revision=old.revision + 1)
    new = Saved(record, saved.league, labelled, wheel)

    async def plan(snapshot: Snapshot) -> Plan[Saved, Saved]:
        snapshot.actor.require_moderator()
        await require_unchanged(snapshot.db, saved)
        await _require_free_name(snapshot.db, snapshot.actor.guild_id, wheel.name, holder=old.id)

        async def write(db: Writer, now: int) -> Saved:
            if (wheel, bet) == (saved.wheel, old.bet):
                return saved
            await wheels.save(db, record)
            was = {"revision": old.revision, "source": old.source, "bet": old.bet}
            await CHANGED.record(
                db, snapshot.actor, now, wheel_id=old.id, wheel=wheel.name, was=was, changed=_differences(saved, new)
            )
            return new

        return Plan(saved, write)

    return plan


def _differences(old: Saved, new: Saved) -> dict[str, object]:
    """Settings as (was, is), and the names of the sectors and options that differ."""
    was, now = ({**each.document, "name": each.wheel.name, "bet": each.record.bet} for each in (old, new))
    before, after = ([item for spot, item in outline(each.wheel).items() if not spot.options] for each in (old, new))
    gone, come = ([i.name for i in one if i not in other] for one, other in ((before, after), (after, before)))
    settings = {key: [was.get(key), now.get(key)] for key in _SETTINGS if was.get(key) != now.get(key)}
    return {"settings": settings, "gone": gone[:_MOST_LOGGED], "come": come[:_MOST_LOGGED]}


def _told(details: audit.Details) -> list[Text | None]:
    def worded(value: str | float | None) -> Text | str:
        return amount(value) if isinstance(value, int | float) else value or "–"

    changed = details.get("changed", {})
    gone, come = changed.get("gone"), changed.get("come")
    sectors = None
    if gone and come:
        sectors = _("edited: {names}", names=come) if gone == come else raw("{was} → {now}", was=gone, now=come)
    elif gone or come:
        sectors = _("removed: {names}", names=gone) if gone else _("added: {names}", names=come)
    settings = [
        raw("{what}: {was} → {now}", what=_SETTINGS[key], was=worded(was), now=worded(now))
        for key, (was, now) in changed.get("settings", {}).items()
    ]
    return [*settings, sectors]


async def follow_language(core: Core, guild_id: int) -> None:
    """Reword the names that the bot chose. No prize changes, so nothing is logged."""
    if (language := (await guilds.get(core.db.quick, guild_id)).language) is None:
        return
    say = Translator(language)
    for wheel_id in await names(core, guild_id):
        async with core.db.write() as db:
            if (old := await wheels.get(db, guild_id, wheel_id)) is None:
                continue
            was = await off_loop(len(old.source) // _CHARACTERS_AN_ITEM, partial(load_document, old.source.encode()))
            document, taken = labels.translated(was, say), map(name_key, (await wheels.names(db, guild_id)).values())
            if name_key(document.get("name", old.name)) in taken:
                document |= {"name": was["name"]} if "name" in was else {}
            if document != was:
                name, source = document.get("name", old.name), dump_document(document)
                await wheels.save(db, replace(old, name=name, source=source, revision=old.revision + 1))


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
