"""A competition is a ladder or a league. This finds the one that a command means.

There is one rule. It is the one named; or else, of those that are open, the channel's default or the only one.
When none is open, the archived ones stand in.
"""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.i18n import Text, _
from bot.text.names import name_key
from storage import ladders
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.leagues import leagues
from storage.leagues.leagues import League

NAMES_IN_AN_ERROR = 10

Competition = Ladder | League
C = TypeVar("C", bound=Competition)


class Follower(Protocol):
    """A record that belongs to a competition, such as a live board or a rank role."""

    @property
    def guild_id(self) -> int: ...
    @property
    def ladder_id(self) -> int | None: ...
    @property
    def league_id(self) -> int | None: ...


def ids_of(competition: Competition) -> tuple[int | None, int | None]:
    """A ladder id and a league id, one of them None."""
    return (competition.id, None) if isinstance(competition, Ladder) else (None, competition.id)


async def by_ids(db: Reader, guild_id: int, ladder_id: int | None, league_id: int | None) -> Competition:
    found: Sequence[Competition] = await (leagues if league_id else ladders).of_guild(db, guild_id)
    for each in found:
        if each.id == (league_id or ladder_id):
            return each
    raise UserError(_("That league no longer exists.") if league_id else _("That ladder no longer exists."))


async def followed_by(db: Reader, follower: Follower) -> Competition:
    return await by_ids(db, follower.guild_id, follower.ladder_id, follower.league_id)


def called(among: Sequence[C], name: str) -> C | None:
    key = name_key(name)
    return next((each for each in among if name_key(each.name) == key), None)


async def suggest(core: Core, guild_id: int, sort: type[Competition], typed: str) -> list[str]:
    """The names of the ladders, or of the leagues, that hold what was typed. Archived ones come last."""
    known: Sequence[Competition] = await (ladders if sort is Ladder else leagues).of_guild(core.db.quick, guild_id)
    ordered = sorted(known, key=lambda each: each.archived)
    return [each.name for each in ordered if name_key(typed) in name_key(each.name)]


async def unnamed(db: Reader, actor: Actor, among: Sequence[C]) -> list[C]:
    """The open ones, or only those of them that are the channel's default."""
    fitting = [each for each in among if not each.archived]
    if len(fitting) < 2 or actor.channel_id is None:
        return fitting
    defaults: list[tuple[int | None, int | None]] = []
    if any(isinstance(each, Ladder) for each in fitting):
        defaults.append(((await ladders.channel_defaults(db, actor.guild_id)).get(actor.channel_id), None))
    if any(isinstance(each, League) for each in fitting):
        defaults.append((None, await leagues.channel_default(db, actor.guild_id, actor.channel_id)))
    return [each for each in fitting if ids_of(each) in defaults] or fitting


def only(fitting: Sequence[C]) -> C | None:
    """Refuses to choose among several."""
    if len(fitting) < 2:
        return fitting[0] if fitting else None
    known = _some(fitting)
    if all(isinstance(each, Ladder) for each in fitting):
        raise UserError(_("Which ladder? This server has {known}: name one in the `ladder` option.", known=known))
    if all(isinstance(each, League) for each in fitting):
        raise UserError(_("Which league? This server has {known}: name one in the `league` option.", known=known))
    raise UserError(_("Which one? This server has {known}: set the `ladder` or `league` option.", known=known))


def named_ladder(among: Sequence[Ladder], name: str) -> Ladder:
    if ladder := called(among, name):
        return ladder
    if not among:
        raise UserError(_("There is no ladder called “{name}”. This server has none yet.", name=name[:100]))
    known = _some(among)
    raise UserError(_("There is no ladder called “{name}”. This server has {known}.", name=name[:100], known=known))


async def meant(db: Reader, actor: Actor, among: Sequence[C]) -> C | None:
    """The one that a command means when it names none."""
    return only(await unnamed(db, actor, among) or among)


async def pick_league(core: Core, actor: Actor, name: str | None) -> League:
    among = await leagues.of_guild(core.db.quick, actor.guild_id)
    if league := await meant(core.db.quick, actor, among) if name is None else called(among, name):
        return league
    if not among or name is None:
        raise UserError(_("There is no league here yet. A moderator can start one with `/league-admin create`."))
    known = _some(among)
    raise UserError(_("There is no league called “{name}”. This server has {known}.", name=name[:100], known=known))


async def pick(
    core: Core,
    actor: Actor,
    ladder: str | None,
    league: str | None,
    suits: Callable[[Competition], bool] | None = None,
    *,
    ask: bool = False,
) -> Competition:
    """From a command's `ladder` and `league` options. With neither, any that `suits` the command come first.

    Where the rule leaves both ladders and leagues, a ladder is meant, unless the stakes are high enough to `ask`.
    """
    if ladder and league:
        raise UserError(_("Name a ladder or a league, not both."))
    if league:
        return await pick_league(core, actor, league)
    db, guild_id = core.db.quick, actor.guild_id
    if ladder:
        return named_ladder(await ladders.of_guild(db, guild_id), ladder)
    among: list[Competition] = [*await ladders.of_guild(db, guild_id), *await leagues.of_guild(db, guild_id)]
    among = list(filter(suits, among)) or among
    fitting = await unnamed(db, actor, among) or among
    if found := only([each for each in fitting if ask or isinstance(each, Ladder)] or fitting):
        return found
    raise UserError(
        _(
            "There is no ladder or league here yet. "
            "A moderator can start one with `/ladder create` or `/league-admin create`."
        )
    )


def _some(among: Sequence[Competition]) -> list[str | Text]:
    names = [each.name for each in sorted(among, key=lambda each: each.archived)]
    more = len(names) - NAMES_IN_AN_ERROR
    return [*names[:NAMES_IN_AN_ERROR], *([_("{n} more", n=more)] if more > 0 else [])]
