"""Rank roles: who has earned each, and how that differs from who has been given it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core import audit, changes, competitions, ledger
from bot.core.competitions import Competition
from bot.core.context import Actor, Core, off_loop
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.features.ladders import drift, standings
from bot.features.leagues import tables
from bot.features.roles.bands import Band, Measure, Ranks
from bot.i18n import Text, _, join, raw
from bot.scoring.ratings.decay import DAY
from bot.scoring.ratings.kinds import KINDS
from bot.scoring.ratings.rules import Rules
from storage import ladders, players, roles
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder
from storage.roles import Grant as Grant
from storage.roles import RankRole as RankRole
from storage.roles import Terms

MAX_ROLES = 50
# With no member list, the only way to learn that someone has come back is to try again.
ABSENT_RETRY_SECONDS = DAY
ABSENTEES = Topic[int]("roles.absentees")


def _logged_terms(terms: audit.Details) -> Text:
    ranks = (
        KINDS[terms["kind"]].changed({"own_ranks": terms.get("own_ranks", ())}).ranks if terms["kind"] in KINDS else ()
    )
    band = Band(Measure(terms["measure"]), terms["low"], terms["high"], ranks)
    return raw("{name}: {band}", name=terms["name"], band=band.label)


def _describe_added(details: audit.Details) -> Text:
    role = details["role"]
    if "now" not in details:
        return _("Rank role {role} tied to {name}", role=role, name=details["name"])
    now = _logged_terms(details["now"])
    if details["was"]:
        return _("Rank role {role} changed: {was} → {now}", role=role, was=_logged_terms(details["was"]), now=now)
    return _("Rank role {role} tied to {name}", role=role, name=now)


def _describe_removed(details: audit.Details) -> Text:
    removed = _("Rank role {role} removed", role=details["role"])
    if "take_back" not in details:
        return removed
    holders = _("taken back from its holders") if details["take_back"] else _("left with its holders")
    return join(" · ", [removed, _logged_terms(details["was"]) if details["was"] else None, holders])


ADDED = audit.action("role.added", _describe_added)
REMOVED = audit.action("role.removed", _describe_removed)


class Ranking(NamedTuple):
    rows: Sequence[tuple[int, int | None, float]] = ()
    """Each player with their place and rating. A new season leaves the rating, and takes the place away."""
    rules: Rules | None = None


@dataclass(frozen=True, slots=True)
class RoleState:
    """Who has earned one role, and who has been given it."""

    role: RankRole
    competition: Competition | None
    """None for a role that is being taken back."""
    band: Band
    earners: Mapping[int, int]
    """Discord ids by player id. Guests keep their places in a table, but cannot hold a role."""
    grants: Mapping[int, Grant]
    to_take: Mapping[int, int | None]
    """Discord ids by player id; None where the player no longer has one."""

    @property
    def to_give(self) -> dict[int, int]:
        return {
            player: member
            for player, member in self.earners.items()
            if not (grant := self.grants.get(player)) or not (grant.held or grant.absent)
        }

    @property
    def holders(self) -> int:
        return sum(grant.held for grant in self.grants.values())

    @property
    def terms(self) -> Text:
        if self.competition is None:
            return _("being taken back")
        return raw("{name}: {band}", name=self.competition.name, band=self.band.label)


async def of_guild(core: Core, guild_id: int) -> list[RankRole]:
    return await roles.of_guild(core.db.quick, guild_id)


async def survey(core: Core, guild_id: int) -> list[RoleState]:
    found = []
    rankings: dict[Competition | None, Ranking] = {None: Ranking()}
    async with core.db.read() as db:
        for role in await roles.of_guild(db, guild_id):
            competition = None if role.is_retired else await competitions.followed_by(db, role)
            if competition and competition not in rankings:
                rankings[competition] = await _ranking(db, competition, core.now())
            found.append(await _state(db, role, competition, rankings[competition]))
    return found


async def next_change(core: Core, guild_id: int) -> int | None:
    """When time alone can next change who earns a role."""
    bands: dict[Ladder, list[Band]] = {}
    async with core.db.read() as db:
        for role in await roles.of_guild(db, guild_id):
            if role.ladder_id and isinstance(ladder := await competitions.followed_by(db, role), Ladder):
                bands.setdefault(ladder, []).append(await _band_of(db, role, ladder))
        now = core.now()
        return drift.next_look(now, *[await _next_crossing(db, *each, now) for each in bands.items()])


async def add(core: Core, actor: Actor, role_id: int, role_name: str, competition: Competition, band: Band) -> bool:
    """A role has one set of terms, so adding it again replaces them. Returns whether they are new."""
    actor.require_moderator()
    terms = Terms(
        actor.guild_id, role_id, *competitions.ids_of(competition), band.measure, band.low, band.high, actor.channel_id
    )
    async with core.db.write() as db:
        check_fit(competition, band, await _ranks_of(db, competition))
        known = {role.role_id: role for role in await roles.of_guild(db, actor.guild_id)}
        if len(known.keys() - {role_id}) >= MAX_ROLES:
            raise UserError(_("A server can have at most {limit} rank roles.", limit=MAX_ROLES))
        was, now = await _for_the_log(db, known.get(role_id)), await _for_the_log(db, terms)
        await roles.put(db, terms)
        await changes.ROLES.add(db, actor.guild_id, 0)
        if was != now:
            await ADDED.record(db, actor, core.now(), role_id=role_id, role=role_name, was=was, now=now)
    return was != now


async def _for_the_log(db: Reader, terms: Terms | None) -> dict[str, object] | None:
    if terms is None or not (terms.ladder_id or terms.league_id):
        return None
    competition = await competitions.followed_by(db, terms)
    kind = competition.kind if isinstance(competition, Ladder) else None
    logged = {"name": competition.name, "kind": kind, "measure": terms.measure, "low": terms.low, "high": terms.high}
    if isinstance(competition, Ladder) and terms.measure == Measure.RANK:
        return {**logged, "own_ranks": (await ledger.rulebook(db, competition)).current.own_ranks}
    return {**logged}


async def ranks_by_ladder(core: Core, guild_id: int) -> dict[Competition, Ranks]:
    async with core.db.read() as db:
        return {ladder: await _ranks_of(db, ladder) for ladder in await ladders.of_guild(db, guild_id)}


def check_fit(competition: Competition, band: Band, ranks: Ranks) -> None:
    if not isinstance(competition, Ladder):
        if band.measure is not Measure.PLACE:
            raise UserError(_("A league has places, not ratings or ranks. Use `top`, or leave it out for the leader."))
    elif band.measure is Measure.RANK and band.ranks != ranks:
        raise UserError(_("{name} has no such ranks. Use `min_rating` or `top`.", name=competition.name))


async def remove(core: Core, actor: Actor, role: RankRole, role_name: str, *, take_back: bool) -> None:
    actor.require_moderator()
    async with core.db.write() as db:
        was = await _for_the_log(db, role)
        await (roles.retire if take_back else roles.delete)(db, role)
        await changes.ROLES.add(db, actor.guild_id, 0)
        await REMOVED.record(db, actor, core.now(), role_id=role.role_id, role=role_name, was=was, take_back=take_back)


async def review(core: Core, guild_id: int) -> None:
    if await of_guild(core, guild_id):
        async with core.db.write() as db:
            await changes.ROLES.add(db, guild_id, 0)


async def plan(db: Writer, guild_id: int, _now: int) -> None:
    """A server arrives without the timer that would end its members' absences."""
    await roles.forget_absences(db, guild_id)


async def try_absentees(core: Core, guild_id: int) -> None:
    async with core.db.write() as db:
        await roles.forget_absences(db, guild_id)
        await changes.ROLES.add(db, guild_id, 0)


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
            if any(grant and grant.absent for grant in grants.values()):
                await ABSENTEES.add(db, role.guild_id, 0, core.now() + ABSENT_RETRY_SECONDS)


async def _ranks_of(db: Reader, competition: Competition | None) -> Ranks:
    return (await ledger.rulebook(db, competition)).current.ranks if isinstance(competition, Ladder) else ()


async def _band_of(db: Reader, role: RankRole, competition: Competition | None) -> Band:
    return Band(Measure(role.measure), role.low, role.high, await _ranks_of(db, competition))


async def _ranking(db: Reader, competition: Competition, now: int) -> Ranking:
    if isinstance(competition, Ladder):
        table = await standings.table(db, competition, now)
        rows = await standings.established(db, table)
        return Ranking([(row.player, row.rank, row.rating) for row in rows], table.rules)
    return Ranking(
        [(row.player, row.rank, row.points) for row in (await tables.read(db, competition)).rows if row.rank]
    )


async def _next_crossing(db: Reader, ladder: Ladder, bands: list[Band], now: int) -> int | None:
    table = await standings.table(db, ladder, now)
    ranked, of_ratings = table.ranked, [band for band in bands if band.measure is not Measure.PLACE]
    # The top places stay with the same players until one of them sinks to the best rating outside them.
    tops = [band.high for band in bands if band.measure is Measure.PLACE and band.high]
    cuts = [ranked[top].rating for top in tops if top < len(ranked)]

    def sides(_player: int, rating: float) -> list[int]:
        gaps = [round(rating - cut, 6) for cut in cuts]
        return [band.side_of(0, rating, table.rules) for band in of_ratings] + [(g > 0) - (g < 0) for g in gaps]

    return await drift.next_change(table, sides, await standings.established(db, table) if of_ratings else ranked)


async def _state(db: Reader, role: RankRole, competition: Competition | None, ranking: Ranking) -> RoleState:
    band, (rows, rules) = await _band_of(db, role, competition), ranking
    earned = await off_loop(
        len(rows), lambda: [who for who, place, rating in rows if band.includes(place, rating, rules)]
    )
    grants = await roles.grants(db, role)
    known = await players.by_ids(db, role.guild_id, {*earned, *grants})
    earners = {player: member for player in earned if (member := known[player].discord_id)}
    return RoleState(
        role, competition, band, earners, grants, {p: known[p].discord_id for p in grants if p not in earners}
    )
