"""The order of a tournament's entrants."""

from collections.abc import Sequence
from dataclasses import replace
from random import SystemRandom

from bot.core import changes
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.matches.outlook import outlook_of
from bot.features.tournaments import logged
from bot.features.tournaments import state as states
from bot.features.tournaments.options import RANDOM, RATINGS
from bot.features.tournaments.state import State
from bot.i18n import _
from storage import tournaments
from storage.engine.database import Reader
from storage.tournaments import Entrant, Status


async def in_order(db: Reader, state: State, now: int) -> list[Entrant]:
    """Those seeded by hand, and then the rest. A hidden player counts as a newcomer, or their seed would tell."""
    rest = [each for each in state.signed_up if not each.seed]
    if state.options.seeding == RANDOM:
        SystemRandom().shuffle(rest)
    elif state.options.seeding == RATINGS:
        shown = [player.id for each in rest for player in each.players if not player.hidden]
        outlook = await outlook_of(db, state.tournament.ladder, shown, now)
        rest.sort(key=lambda each: -outlook.mean([player.id for player in each.players]))
    return [*sorted((each for each in state.signed_up if each.seed), key=lambda each: each.seed or 0), *rest]


async def seed(core: Core, actor: Actor, tournament_id: int, by: str | None, top: Sequence[int]) -> list[Entrant]:
    """`top` are entrants' ids. A random order is drawn now, so that what is shown is what is played.

    With neither `by` nor `top`, it only returns the order as it stands.
    """
    actor.require_moderator()
    async with core.db.write() as db:
        state = await states.load(db, actor.guild_id, tournament_id, Status.SIGNUP)
        tournament, seeds = state.tournament, {each: seed for seed, each in enumerate(dict.fromkeys(top), 1)}
        if by or top:
            tournament = replace(tournament, settings={**tournament.settings, "seeding": by or state.options.seeding})
            state = State(tournament, [replace(each, seed=seeds.get(each.id)) for each in state.entrants])
        order = await in_order(db, replace(state, entrants=state.signed_up[: state.options.cap]), core.now())
        if state.options.seeding == RANDOM:
            seeds = {each.id: seed for seed, each in enumerate(order, 1)}
        if by or top or seeds:
            await tournaments.update(db, tournament.id, settings=tournament.settings)
            await tournaments.number_entrants(db, "seed", {each.id: seeds.get(each.id) for each in state.entrants})
            await logged.SEEDED.record(db, actor, core.now(), name=tournament.name)
            await changes.TOURNAMENT.add(db, actor.guild_id, tournament.id)
    return order


def entrant_with(state: State, person: Person) -> Entrant:
    """A team is named by any of its players."""
    for each in state.signed_up:
        if each.member(person.discord_id) or any(player.id == person.player_id for player in each.players):
            return each
    raise UserError(_("{name} is not in {tournament}.", name=person.name, tournament=state.tournament.name))
