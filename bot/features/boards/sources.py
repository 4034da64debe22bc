"""What a live board or a rank role follows: a ladder or a league."""

from typing import Protocol

from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.leagues import directory
from bot.i18n import _
from bot.scoring.ratings.rules import Kind
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.leagues.leagues import League

Source = Ladder | League


class Follower(Protocol):
    @property
    def guild_id(self) -> int: ...
    @property
    def ladder_id(self) -> int | None: ...
    @property
    def league_id(self) -> int | None: ...


def ids_of(source: Source) -> tuple[int | None, int | None]:
    """A ladder id and a league id, one of them None."""
    return (source.id, None) if isinstance(source, Ladder) else (None, source.id)


async def pick(core: Core, actor: Actor, ladder: str | None, league: str | None, kind: Kind | None = None) -> Source:
    """With neither named, a ladder; on a server that has only leagues, a league."""
    if ladder and league:
        raise UserError(_("Name a ladder or a league, not both."))
    only_leagues = await directory.of_guild(core, actor.guild_id) and not await ladders.of_guild(core, actor.guild_id)
    if league or (only_leagues and not ladder):
        return await directory.pick(core, actor, league)
    fits_kind = kind and await ladders.candidates(core.db.quick, actor, ladder, kind)
    return await ladders.pick(core, actor, ladder, kind if fits_kind else None)


async def followed_by(db: Reader, follower: Follower) -> Source:
    if follower.ladder_id is not None:
        return await ladders.by_id(db, follower.guild_id, follower.ladder_id)
    return await directory.by_id(db, follower.guild_id, follower.league_id or 0)
