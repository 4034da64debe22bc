"""Creating, naming and choosing ladders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core import audit, changes, competitions
from bot.core.context import Actor, Core
from bot.core.ledger import rulebook
from bot.errors import UserError
from bot.i18n import Text, _, _p
from bot.scoring.ratings.kinds import default_for, format_of
from bot.scoring.ratings.system import Format
from bot.text.names import checked_name, name_key
from storage import ladders, ledger, matches, ratings, tournaments
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder
from storage.leagues import leagues

MAX_LADDERS = 100

CREATED = audit.action("ladder.created", lambda details: _("Ladder {name} created", name=details["name"]))
RENAMED = audit.action(
    "ladder.renamed", lambda details: _("Ladder {old} renamed to {new}", old=details["old"], new=details["new"])
)
ARCHIVED = audit.action("ladder.archived", lambda details: _("Ladder {name} archived", name=details["name"]))
REOPENED = audit.action("ladder.reopened", lambda details: _("Ladder {name} reopened", name=details["name"]))


def _describe_default(details: audit.Details) -> Text:
    if "now" not in details:
        return _("A channel's default ladder changed")
    was, now = (details[key] or _p("setting", "none") for key in ("was", "now"))
    channel = audit.channel(details["channel_id"])
    return _("The default ladder of {channel}: {was} → {now}", channel=channel, was=was, now=now)


DEFAULT_SET = audit.action("ladder.default", _describe_default)


@dataclass(frozen=True, slots=True)
class Overview:
    ladder: Ladder
    players: int
    matches: int
    default_in: list[int]
    system: Text


async def of_guild(core: Core, guild_id: int) -> list[Ladder]:
    return await ladders.of_guild(core.db.quick, guild_id)


async def by_id(db: Reader, guild_id: int, ladder_id: int) -> Ladder:
    if ladder := await ladders.get(db, guild_id, ladder_id):
        return ladder
    raise UserError(_("That ladder no longer exists."))


async def get(core: Core, guild_id: int, ladder_id: int) -> Ladder:
    return await by_id(core.db.quick, guild_id, ladder_id)


async def find(db: Reader, guild_id: int, name: str) -> Ladder | None:
    return competitions.called(await ladders.of_guild(db, guild_id), name)


async def candidates(db: Reader, actor: Actor, name: str | None, shape: Format | None = None) -> list[Ladder]:
    """The named ladder, or the channel's default if it fits, or else all open ladders that fit."""
    everything = await ladders.of_guild(db, actor.guild_id)
    if name is not None:
        return [competitions.named_ladder(everything, name)]
    return await competitions.unnamed(db, actor, [ladder for ladder in everything if _takes(ladder, shape)])


async def pick_if_any(db: Reader, actor: Actor, name: str | None, shape: Format | None = None) -> Ladder | None:
    return competitions.only(await candidates(db, actor, name, shape))


async def pick(
    core: Core, actor: Actor, name: str | None, shape: Format | None = None, *, archived: bool = False
) -> Ladder:
    """The one ladder that a command means. With no name, those that match `shape` and `archived` come first."""
    everything = await of_guild(core, actor.guild_id)
    if name is not None:
        return competitions.named_ladder(everything, name)
    suited = [ladder for ladder in everything if _takes(ladder, shape) and ladder.archived == archived]
    if ladder := await competitions.meant(core.db.quick, actor, suited or everything):
        return ladder
    raise no_ladder_yet()


async def pick_to_view(core: Core, actor: Actor, name: str | None, player_id: int | None = None) -> Ladder:
    """Looking harms nothing, so where several fit this takes the player's latest, or the oldest."""
    fitting = await candidates(core.db.quick, actor, name) or await of_guild(core, actor.guild_id)
    if not fitting and await leagues.of_guild(core.db.quick, actor.guild_id):
        raise UserError(_("That needs a ladder, and this server has only leagues. See `/league standings`."))
    if not fitting:
        raise no_ladder_yet()
    played = await played_by(core, actor.guild_id, player_id) if player_id else []
    return next((ladder for ladder in played if ladder in fitting), fitting[0])


async def played_by(core: Core, guild_id: int, player_id: int) -> list[Ladder]:
    """The one played last comes first."""
    by_id = {ladder.id: ladder for ladder in await of_guild(core, guild_id)}
    return [by_id[ladder_id] for ladder_id in await ratings.ladders_of_player(core.db.quick, player_id)]


def check_open(ladder: Ladder) -> None:
    if ladder.archived:
        raise UserError(_("{ladder} is archived, so it takes no new matches.", ladder=ladder.name))


def no_ladder_yet() -> UserError:
    return UserError(
        _(
            "There is no ladder here yet. "
            "The first `/match report` or `/match lobby` starts one, or a moderator can with `/ladder create`."
        )
    )


async def add(db: Writer, actor: Actor, now: int, name: str, kind: str) -> Ladder:
    name = await _free_name(db, actor.guild_id, name)
    _check_room(await ladders.of_guild(db, actor.guild_id))
    ladder = await ladders.add(db, actor.guild_id, name, name_key(name), kind)
    await ledger.add_season(db, ladder.id, None, ledger.BEGINNING, keep=1)
    await CREATED.record(db, actor, now, ladder_id=ladder.id, name=name, kind=kind)
    await changes.competitions(db, actor.guild_id)
    return ladder


async def foresee_first(db: Reader, guild_id: int, shape: Format) -> Ladder:
    """The ladder that `add_first` would make. Its id is 0."""
    everything = await ladders.of_guild(db, guild_id)
    if any(_takes(ladder, shape) for ladder in everything):
        raise UserError(_("Every ladder for this kind of match is archived. A moderator can reopen or create one."))
    _check_room(everything)
    usual = default_for(shape)
    return Ladder(0, guild_id, unused_name(everything, usual.system.ladder_name), usual.kind)


def unused_name(everything: Sequence[Ladder], first: str) -> str:
    names = (first, *(f"{first} {number}" for number in range(2, MAX_LADDERS + 2)))
    return next(name for name in names if not competitions.called(everything, name))


async def add_first(db: Writer, actor: Actor, now: int, shape: Format) -> Ladder:
    """The ladder that a server's first match in a format starts, so that no set-up is needed."""
    foreseen = await foresee_first(db, actor.guild_id, shape)
    return await add(db, actor, now, foreseen.name, foreseen.kind)


async def create(core: Core, actor: Actor, name: str, kind: str) -> Ladder:
    actor.require_moderator()
    async with core.db.write() as db:
        return await add(db, actor, core.now(), name, kind)


async def rename(core: Core, actor: Actor, ladder: Ladder, name: str) -> Ladder:
    actor.require_moderator()
    async with core.db.write() as db:
        ladder = await by_id(db, actor.guild_id, ladder.id)
        name = await _free_name(db, actor.guild_id, name, holder=ladder)
        if name == ladder.name:
            raise UserError(_("It is already called “{name}”, so nothing changes.", name=name))
        await ladders.rename(db, ladder.id, name, name_key(name))
        await changes.ladder_details(db, ladder)
        await RENAMED.record(db, actor, core.now(), ladder_id=ladder.id, old=ladder.name, new=name)
    return replace(ladder, name=name)


async def set_archived(core: Core, actor: Actor, ladder: Ladder, archived: bool) -> None:
    actor.require_moderator()
    async with core.db.write() as db:
        if (await by_id(db, actor.guild_id, ladder.id)).archived == archived:
            raise UserError(
                _("{name} is already archived.", name=ladder.name)
                if archived
                else _("{name} is not archived.", name=ladder.name)
            )
        if archived and (
            live := [e.name for e in await tournaments.live(db, actor.guild_id) if e.ladder.id == ladder.id]
        ):
            raise UserError(
                _("{ladder} still has {names} to play. Finish or cancel that first.", ladder=ladder.name, names=live)
            )
        await ladders.set_archived(db, ladder.id, archived)
        await changes.ladder_details(db, ladder)
        await (ARCHIVED if archived else REOPENED).record(db, actor, core.now(), ladder_id=ladder.id, name=ladder.name)


async def set_default(core: Core, actor: Actor, channel_id: int, ladder: Ladder | None) -> None:
    actor.require_moderator()
    ladder_id = ladder.id if ladder else None
    async with core.db.write() as db:
        if ladder and (await by_id(db, actor.guild_id, ladder.id)).archived:
            raise UserError(_("{name} is archived, so it cannot be a default. Reopen it first.", name=ladder.name))
        old_id = (await ladders.channel_defaults(db, actor.guild_id)).get(channel_id)
        if old_id == ladder_id:
            channel = audit.channel(channel_id)
            raise UserError(
                _("{name} is already the default of {channel}.", name=ladder.name, channel=channel)
                if ladder
                else _("{channel} has no default ladder to clear. To set one, name it in `ladder`.", channel=channel)
            )
        was, now = (await by_id(db, actor.guild_id, old_id)).name if old_id else None, ladder.name if ladder else None
        await ladders.set_channel_default(db, actor.guild_id, channel_id, ladder_id)
        await DEFAULT_SET.record(db, actor, core.now(), ladder_id=ladder_id, channel_id=channel_id, was=was, now=now)


async def overview(core: Core, guild_id: int) -> list[Overview]:
    async with core.db.read() as db:
        defaults = await ladders.channel_defaults(db, guild_id)
        return [
            Overview(
                ladder,
                len(await ratings.rated_players(db, ladder.id)),
                await matches.count_confirmed(db, ladder.id),
                [channel_id for channel_id, ladder_id in defaults.items() if ladder_id == ladder.id],
                (await rulebook(db, ladder)).current.system.label,
            )
            for ladder in await ladders.of_guild(db, guild_id)
        ]


async def _free_name(db: Reader, guild_id: int, name: str, holder: Ladder | None = None) -> str:
    name = checked_name(name)
    if (taken := await find(db, guild_id, name)) and (holder is None or taken.id != holder.id):
        raise UserError(_("There is already a ladder called “{name}”.", name=taken.name))
    return name


def _check_room(everything: list[Ladder]) -> None:
    if len(everything) >= MAX_LADDERS:
        raise UserError(_("A server can have at most {limit} ladders.", limit=MAX_LADDERS))


def _takes(ladder: Ladder, shape: Format | None) -> bool:
    return shape in (None, format_of(ladder.kind))
