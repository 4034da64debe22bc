"""Signing up, alone or as a team, and withdrawing."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import people, pings
from bot.core.context import Actor, Core, Person
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.tournaments import foresight, logged, mending
from bot.features.tournaments import state as states
from bot.features.tournaments.state import State
from bot.features.tournaments.topics import NEWS, News
from bot.i18n import Text, _, lines
from bot.scoring.tournaments import MAX_ENTRANTS
from bot.text.names import checked_name, name_key
from storage import tournaments
from storage.engine.database import Writer
from storage.players import Player
from storage.tournaments import LIVE, Entrant, Status

# With the waiting list, and teams that are not whole.
MAX_ENTRIES = 2 * MAX_ENTRANTS


def invitations(state: State, discord_id: int | None) -> list[Entrant]:
    return [each for each in state.entrants if each.member(discord_id) in each.invited]


async def join(
    core: Core, actor: Actor, person: Person, tournament_id: int, team: str | None = None, mates: Sequence[Person] = ()
) -> State:
    """Teammates are asked first. For someone who has signed up, it is their check-in."""
    async with core.db.write() as db:
        state = await states.load(db, actor.guild_id, tournament_id, Status.SIGNUP)
        tournament, now = state.tournament, core.now()
        if own := state.entrant_of(person.discord_id):
            if own.checked_in or not tournament.checking_in:
                raise UserError(_("You are already in {tournament}.", tournament=tournament.name))
            await tournaments.update_entrants(db, [own.id], checked_in=True)
            return await mending.mend(db, tournament, now)
        members = await _enrolled(
            db, state, [person, *(each for each in mates if each.discord_id != person.discord_id)]
        )
        entrant_id = await _enter(db, state, team, members, agreed=members[:1])
        if members[1:]:
            held_until = await pings.held_until(db, [members[0].id], now)
            await NEWS.add(db, actor.guild_id, (tournament.id, News.INVITED.value, entrant_id), held_until or 0)
        return await mending.mend(db, tournament, now)


async def answer(core: Core, actor: Actor, tournament_id: int, entrant_id: int, *, agrees: bool) -> State:
    """To a team that was made with them. One refusal ends it, so that its maker can try another."""
    async with core.db.write() as db:
        state = await states.load(db, actor.guild_id, tournament_id, Status.SIGNUP)
        team = next((each for each in state.entrants if each.id == entrant_id), None)
        if team is None:
            raise UserError(_("That team is no longer signed up."))
        if (player := team.member(actor.discord_id)) is None:
            raise UserError(_("You are not in that team, and only its players can answer."))
        if player not in team.invited:
            raise UserError(_("You have already agreed. To withdraw the team, use `/tournament leave`."))
        if agrees:
            await tournaments.agree(db, team.id, player.id)
            await _drop_invitations(db, state, [player], but=team.id)
        else:
            await tournaments.remove_entrants(db, [team.id])
            await pings.wasted(db, actor.guild_id, team.players[0].id, core.now())
        return await mending.mend(db, state.tournament, core.now())


async def add(
    core: Core, actor: Actor, tournament_id: int, everyone: Sequence[Person], team: str | None = None
) -> State:
    """With no need for their consent. Teams are taken from the list in its order.

    Someone who has signed up is checked in.
    """
    actor.require_moderator()
    async with core.db.write() as db:
        state = await states.load(db, actor.guild_id, tournament_id, Status.SIGNUP)
        tournament, size = state.tournament, state.options.team_size
        if len(everyone) % size or (team and len(everyone) != size):
            raise _wrong_size(size, len(everyone))
        entries = {frozenset(player.id for player in each.players): each for each in state.signed_up}
        added = await _enrolled(db, state, everyone)
        if len(state.entrants) + len(added) // size > MAX_ENTRIES:
            raise _full(state)
        for members in (added[start : start + size] for start in range(0, len(added), size)):
            if tournament.checking_in and (known := entries.get(frozenset(each.id for each in members))):
                await tournaments.update_entrants(db, [known.id], checked_in=True)
            else:
                await _enter(db, state, team, members, agreed=members)
        await logged.ADDED.record(db, actor, core.now(), name=tournament.name, people=[each.id for each in added])
        return await mending.mend(db, tournament, core.now())


async def _enrolled(db: Writer, state: State, everyone: Sequence[Person]) -> list[Player]:
    people.check_distinct(everyone)
    players = await people.enrol_all(db, state.tournament.guild_id, everyone)
    for each in map(people.check_not_deleted, players):
        if each.banned:
            raise UserError(_("{name} is banned here, and so cannot enter.", name=each.label))
    return players


async def _enter(
    db: Writer, state: State, team: str | None, members: Sequence[Player], agreed: Sequence[Player]
) -> int:
    tournament, size, ids = state.tournament, state.options.team_size, {each.id for each in members}
    if size == 1 and (team or members[1:]):
        raise UserError(_("{tournament} is played alone, not in teams.", tournament=tournament.name))
    if len(members) != size:
        raise _wrong_size(size, len(members))
    if len(state.entrants) >= MAX_ENTRIES:
        raise _full(state)
    for each in state.entrants:
        if taken := next((p for p in each.players if p.id in ids and p not in each.invited), None):
            raise UserError(_("{name} is already in {tournament}.", name=taken.label, tournament=tournament.name))
    name = checked_name(team) if team else None
    if name and any(name_key(each.name) == name_key(name) for each in state.entrants):
        raise UserError(_("There is already a team called “{name}”. Choose another name.", name=name))
    await _drop_invitations(db, state, agreed)
    entrant_id = await tournaments.enter(db, tournament.id, name, {each.id: each in agreed for each in members})
    await tournaments.update_entrants(db, [entrant_id], checked_in=tournament.checking_in)
    return entrant_id


async def _drop_invitations(db: Writer, state: State, taken: Sequence[Player], but: int = 0) -> None:
    others = [each.id for each in state.entrants if each.id != but and any(p in taken for p in each.invited)]
    await tournaments.remove_entrants(db, others)


def _wrong_size(size: int, given: int) -> UserError:
    return UserError(_("A team here has {size} players, and this makes {given}.", size=size, given=given))


def _full(state: State) -> UserError:
    name = state.tournament.name
    return UserError(
        _("{tournament} takes {limit:,} entries with its waiting list.", tournament=name, limit=MAX_ENTRIES)
    )


def withdrawing(tournament_id: int, entrant_id: int) -> Planner[Text, Text]:
    """By one of its players, or by a moderator."""

    async def plan(snapshot: Snapshot) -> Plan[Text, Text]:
        actor = snapshot.actor
        state = await states.load(snapshot.db, actor.guild_id, tournament_id, *LIVE)
        entrant = _entrant(state, entrant_id)
        if entrant != state.entrant_of(actor.discord_id):
            actor.require_moderator()
        names = {"name": entrant.name, "tournament": state.tournament.name}
        if state.has_started and not state.is_still_in(entrant):
            raise UserError(_("{name} has no more games in {tournament}.", **names))

        async def write(db: Writer, now: int) -> Text:
            await mending.take_out(db, state, [entrant])
            if entrant.invited:
                await pings.wasted(db, actor.guild_id, entrant.players[0].id, now)
            if state.has_started or not entrant.member(actor.discord_id):
                await logged.REMOVED.record(db, actor, now, name=names["tournament"], people=_ids(entrant))
            await mending.mend(db, state.tournament, now)
            return _("**{name}** is out of **{tournament}**.", **names)

        cost = _("Every game that is left is forfeited. Games that were played stand, and no rating moves.")
        return Plan(
            lines(_("Take **{name}** out of **{tournament}**?", **names), cost if state.has_started else None), write
        )

    return plan


def reinstating(tournament_id: int, entrant_id: int) -> Planner[Text, Text]:
    async def plan(snapshot: Snapshot) -> Plan[Text, Text]:
        actor = snapshot.actor
        actor.require_moderator()
        state = await states.load(snapshot.db, actor.guild_id, tournament_id, Status.RUNNING, Status.FINISHED)
        entrant = _entrant(state, entrant_id)
        names = {"name": entrant.name, "tournament": state.tournament.name}
        if not entrant.left_turn:
            raise UserError(_("{name} is already in {tournament}.", **names))
        for player in entrant.players:
            actor.require_not_self(people.person_of(people.check_not_deleted(player)))
            if player.banned:
                raise UserError(_("{name} is banned here, and so cannot enter.", name=player.label))
        back = [replace(each, left_turn=None) if each is entrant else each for each in state.entrants]
        undone = foresight.difference(state, await replace(state, entrants=back).derived())

        async def write(db: Writer, now: int) -> Text:
            await tournaments.update_entrants(db, [entrant.id], left_turn=None)
            await logged.ADDED.record(db, actor, now, name=names["tournament"], people=_ids(entrant))
            await mending.mend(db, state.tournament, now)
            return _("**{name}** is back in **{tournament}**.", **names)

        return Plan(lines(_("Bring **{name}** back into **{tournament}**?", **names), undone), write)

    return plan


def _ids(entrant: Entrant) -> list[int]:
    return [player.id for player in entrant.players]


def _entrant(state: State, entrant_id: int) -> Entrant:
    if found := next((each for each in state.entrants if each.id == entrant_id), None):
        return found
    raise UserError(_("That entrant is no longer in {tournament}.", tournament=state.tournament.name))


def standing_of(state: State, entrant: Entrant) -> Text:
    """Before the start: whether they are in."""
    name, cap = state.tournament.name, state.options.cap
    if entrant.invited:
        waiting = [player.label for player in entrant.invited]
        return _("**{team}** is in once these agree: {names}.", team=entrant.name, names=waiting)
    if (turn := state.signed_up.index(entrant) + 1) > cap:
        return _("**{tournament}** is full. You are number {n} on its waiting list.", tournament=name, n=turn - cap)
    if entrant.checked_in:
        return _("You are in **{tournament}**, and checked in.", tournament=name)
    return _("You are in **{tournament}**. You get a ping for each of your games.", tournament=name)
