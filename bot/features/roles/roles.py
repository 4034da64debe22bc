"""Rank roles: who has earned each, and how that differs from who has been given it."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core import audit
from bot.core.context import Actor, Core, off_loop
from bot.errors import UserError
from bot.features.boards import sources
from bot.features.boards.sources import Source
from bot.features.ladders import standings
from bot.features.leagues import tables
from bot.features.roles.bands import Band, Measure
from bot.i18n import Text, _, raw
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.rules import Kind
from storage import players, revisions, roles
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.roles import Grant as Grant
from storage.roles import RankRole as RankRole
from storage.roles import Terms

MAX_ROLES = 50
# With no member list, the only way to learn that someone has come back is to try again.
ABSENT_RETRY_SECONDS = DAY

ADDED = audit.action(
    "role.added", lambda details: _("Rank role {role} tied to {name}", role=details["role"], name=details["name"])
)
REMOVED = audit.action("role.removed", lambda details: _("Rank role {role} removed", role=details["role"]))

Ranking = tuple[list[tuple[int, int, float]], int]
"""Each ranked player with their place and rating, and the ladder's rank offset."""


@dataclass(frozen=True, slots=True)
class Standing:
    """Where one role stands."""

    role: RankRole
    source: Source | None
    """None for a role that is being taken back."""
    earners: Mapping[int, int]
    """Discord ids by player id. Guests keep their places in a table, but cannot hold a role."""
    grants: Mapping[int, Grant]
    to_take: Mapping[int, int | None]
    """Discord ids by player id; None where the player no longer has one."""

    def to_give(self, now: int) -> dict[int, int]:
        return {
            player: member
            for player, member in self.earners.items()
            if not (grant := self.grants.get(player)) or (not grant.held and grant.retry_at <= now)
        }

    @property
    def holders(self) -> int:
        return sum(grant.held for grant in self.grants.values())

    @property
    def terms(self) -> Text:
        if self.source is None:
            return _("being taken back")
        return raw("{name}: {band}", name=self.source.name, band=_band_of(self.role).label)


async def watched(core: Core) -> revisions.Revisions:
    return await revisions.of_servers_with(core.db.quick, "rank_roles")


async def of_guild(core: Core, guild_id: int) -> list[RankRole]:
    return await roles.of_guild(core.db.quick, guild_id)


async def granted_to(core: Core, guild_id: int, player_id: int) -> list[int]:
    return await roles.granted_to(core.db.quick, guild_id, player_id)


async def survey(core: Core, guild_id: int) -> list[Standing]:
    found = []
    rankings: dict[Source | None, Ranking] = {None: ([], 0)}
    async with core.db.read() as db:
        for role in await roles.of_guild(db, guild_id):
            source = None if role.is_retired else await sources.followed_by(db, role)
            if source and source not in rankings:
                rankings[source] = await _ranking(db, source, core.now())
            found.append(await _standing(db, role, source, rankings[source]))
    return found


async def add(core: Core, actor: Actor, role_id: int, role_name: str, source: Source, band: Band) -> None:
    """A role has one set of terms, so adding it again replaces them."""
    actor.require_moderator()
    check_fit(source, band)
    terms = Terms(actor.guild_id, role_id, *sources.ids_of(source), band.measure, band.low, band.high, actor.channel_id)
    async with core.db.write() as db:
        if sum(role.role_id != role_id for role in await roles.of_guild(db, actor.guild_id)) >= MAX_ROLES:
            raise UserError(_("A server can have at most {limit} rank roles.", limit=MAX_ROLES))
        await roles.put(db, terms)
        await ADDED.record(db, actor, core.now(), role_id=role_id, role=role_name, name=source.name)


def check_fit(source: Source, band: Band) -> None:
    if not isinstance(source, Ladder):
        if band.measure is not Measure.PLACE:
            raise UserError(_("A league has places, not ratings or ranks. Use `top`, or leave it out for the leader."))
    elif band.measure is Measure.RANK and source.kind != Kind.AUTOCHESS:
        raise UserError(
            _("{name} is an Elo ladder and has no chess ranks. Use `min_rating` or `top`.", name=source.name)
        )


async def remove(core: Core, actor: Actor, role: RankRole, role_name: str, *, take_back: bool) -> None:
    actor.require_moderator()
    async with core.db.write() as db:
        await (roles.retire if take_back else roles.delete)(db, role)
        await REMOVED.record(db, actor, core.now(), role_id=role.role_id, role=role_name)


async def forget(core: Core, role: RankRole) -> None:
    async with core.db.write() as db:
        await roles.delete(db, role)


async def set_obstacle(core: Core, role: RankRole, obstacle: str | None) -> None:
    async with core.db.write() as db:
        await roles.set_obstacle(db, role, obstacle)


async def record(core: Core, role: RankRole, grants: Mapping[int, Grant | None]) -> None:
    if grants:
        async with core.db.write() as db:
            await roles.set_grants(db, role, grants.items())


def _band_of(role: RankRole) -> Band:
    return Band(Measure(role.measure), role.low, role.high)


async def _ranking(db: Reader, source: Source, now: int) -> Ranking:
    if isinstance(source, Ladder):
        table = await standings.table(db, source, now)
        return [(row.player, row.rank, row.rating) for row in table.placings if row.rank], table.rules.rank_offset
    return [(row.player, row.rank, row.points) for row in (await tables.read(db, source)).rows if row.rank], 0


async def _standing(db: Reader, role: RankRole, source: Source | None, ranking: Ranking) -> Standing:
    band, (rows, offset) = _band_of(role), ranking
    earned = await off_loop(
        len(rows), lambda: [who for who, place, rating in rows if band.includes(place, rating, offset)]
    )
    grants = await roles.grants(db, role)
    known = await players.by_ids(db, role.guild_id, {*earned, *grants})
    earners = {player: member for player in earned if (member := known[player].discord_id)}
    return Standing(role, source, earners, grants, {p: known[p].discord_id for p in grants if p not in earners})
