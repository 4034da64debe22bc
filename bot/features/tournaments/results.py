"""A moderator settles a game of a draw: with its result, which counts at once, or with a forfeit."""

from collections.abc import Sequence

from bot.core import ledger, people
from bot.core.context import Core, Person
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.matches import result as stating
from bot.features.matches import seating
from bot.features.matches.result import Result
from bot.features.referee import rulings
from bot.features.referee.corrections import Corrected, Correction, Outcome, correction
from bot.features.tournaments import foresight, logged, mending, seeding
from bot.features.tournaments import state as states
from bot.features.tournaments.state import State, is_awaited
from bot.i18n import Text, _, lines
from bot.scoring.tournaments import Game
from bot.text.roster import Seating
from storage import tournament_games
from storage.engine.database import Writer
from storage.tournaments import Entrant, Status


def game_between(state: State, entrants: Sequence[Entrant]) -> Game:
    """The open game of these entrants. Where one of them has several, the only one that has been announced."""
    seeds = {each.seed for each in entrants}
    if len(seeds) < len(entrants):
        raise UserError(_("{name} is named twice. Each player can take only one place.", name=entrants[-1].name))
    found = [game for game in state.ready if seeds.issubset(game.sides)]
    found = [game for game in found if state.booked[game.key].channel_id or not game.queued] or found
    if len(found) == 1:
        return found[0]
    names, tournament = [each.name for each in entrants], state.tournament.name
    if found and not entrants:
        raise UserError(
            _("{tournament} has several games to play. Name the sides in `winner` and `loser`.", tournament=tournament)
        )
    if found:
        raise UserError(_("{names} has several games to play. Name both sides.", names=names))
    if number := state.draw.to_pair:
        raise UserError(_("Round {number} is being paired. Try again in a moment.", number=number))
    done = [game for game in state.draw.games if len(seeds) > 1 and game.places and seeds.issubset(game.sides)]
    if done and done[-1].forfeited:
        raise UserError(_("That game was forfeited. `/tournament-admin forfeit` with `undo` opens it again."))
    if done and (booking := state.booked.get(done[-1].key)) and booking.report:
        number = booking.report.number
        raise UserError(_("That game is already match #{number}. Correct it with `/referee edit`.", number=number))
    raise UserError(_("{tournament} has no open game for {names}.", tournament=tournament, names=names))


def of_duel(state: State, winner: Entrant | None, loser: Entrant | None, draw: bool, score: str | None) -> Correction:
    """Either side finds the game, and the only game needs neither. The score reads the winner's side first."""
    game = game_between(state, [*filter(None, (winner, loser))])
    first, second = (state.by_seed[seed] for seed in game.entrants)
    if winner == second or loser == first:
        first, second = second, first
    ours, theirs = ([*map(people.person_of, each.players)] for each in (first, second))
    return _recording(state, game, stating.two_sides(ours, theirs, 0 if draw else 1, score))


def of_lobby(state: State, order: Sequence[Sequence[Person]], leavers: Sequence[Person] = ()) -> Correction:
    result = stating.lobby(order, leavers)
    named = [seeding.entrant_with(state, person) for person in result.people]
    game = game_between(state, [each for each in named if not each.left_turn])
    if missing := [state.by_seed[seed].name for seed in game.entrants if state.by_seed[seed] not in named]:
        raise UserError(
            _("That lobby also has {names}. Give them a place, or use `/tournament-admin forfeit`.", names=missing)
        )
    return _recording(state, game, result)


async def seating_of(core: Core, state: State) -> Seating:
    return seating.under((await ledger.rulebook(core.db.quick, state.tournament.ladder)).current)


def _recording(seen: State, game: Game, result: Result) -> Correction:
    """A report that is still open is settled with this result, so that the game counts once."""

    async def plan(snapshot: Snapshot) -> Plan[Outcome, Corrected]:
        state = await states.load(snapshot.db, snapshot.actor.guild_id, seen.tournament.id, Status.RUNNING)
        booking = state.booked[game_between(state, [seen.by_seed[seed] for seed in game.entrants]).key]
        if (report := booking.report) and is_awaited(report):
            reason = state.tournament.name
            return await correction(lambda now: rulings.settlement(now, report.number, result, reason))(snapshot)
        return await rulings.record(result, state.tournament.ladder.name, game_id=booking.game_id)(snapshot)

    return plan


def forfeiting(tournament_id: int, absent: Sequence[Entrant], against: Sequence[Entrant] = ()) -> Planner[Text, Text]:
    """`against` tells which game, for someone who has several."""

    async def plan(snapshot: Snapshot) -> Plan[Text, Text]:
        state = await _refereed(snapshot, tournament_id, Status.RUNNING)
        game = game_between(state, [*absent, *against])
        booking = state.booked[game.key]
        _check_impartial(snapshot, state, game, absent)
        if booking.report and is_awaited(booking.report):
            raise UserError(
                _(
                    "That game has a report, match #{number}. Settle or void it with `/referee resolve` first.",
                    number=booking.report.number,
                )
            )
        values = {"names": [each.name for each in absent], "game": foresight.game_words(state, game)}

        async def write(db: Writer, now: int) -> Text:
            forfeits = [*booking.forfeits, *(each.seed for each in absent)]
            await tournament_games.update_bookings(db, [booking.game_id], forfeits=forfeits)
            named = [player.id for each in absent for player in each.players]
            await logged.FORFEITED.record(db, snapshot.actor, now, name=state.tournament.name, people=named)
            await mending.mend(db, state.tournament, now)
            return _("Forfeit by **{names}**: {game}. No rating moves.", **values)

        return Plan(foresight.game_words(state, game), write)

    return plan


def unforfeiting(tournament_id: int, entrant: Entrant, against: Sequence[Entrant] = ()) -> Planner[Text, Text]:
    """Takes back their latest forfeit."""

    async def plan(snapshot: Snapshot) -> Plan[Text, Text]:
        state = await _refereed(snapshot, tournament_id, Status.RUNNING, Status.FINISHED)
        sides = {each.seed for each in against}
        theirs = [each for each in state.bookings if entrant.seed in each.forfeits and sides <= {*each.seeds}]
        if not theirs:
            raise UserError(
                _(
                    "{name} has no forfeit to take back. After a withdrawal, use `/tournament-admin add`.",
                    name=entrant.name,
                )
            )
        for player in entrant.players:
            snapshot.actor.require_not_self(people.person_of(player))
        booking = theirs[-1]._replace(forfeits=tuple(seed for seed in theirs[-1].forfeits if seed != entrant.seed))
        undone = foresight.difference(state, await state.with_booking(booking).derived())

        async def write(db: Writer, now: int) -> Text:
            await tournament_games.update_bookings(db, [booking.game_id], forfeits=booking.forfeits)
            named = [player.id for player in entrant.players]
            await logged.UNFORFEITED.record(db, snapshot.actor, now, name=state.tournament.name, people=named)
            await mending.mend(db, state.tournament, now)
            return _("The forfeit by **{name}** is taken back.", name=entrant.name)

        return Plan(lines(_("Take back the forfeit by **{name}**?", name=entrant.name), undone), write)

    return plan


async def _refereed(snapshot: Snapshot, tournament_id: int, *wanted: Status) -> State:
    snapshot.actor.require_moderator()
    return await states.load(snapshot.db, snapshot.actor.guild_id, tournament_id, *wanted)


def _check_impartial(snapshot: Snapshot, state: State, game: Game, absent: Sequence[Entrant]) -> None:
    for seed in {*game.entrants} - {each.seed for each in absent}:
        for player in state.by_seed[seed].players:
            snapshot.actor.require_not_self(people.person_of(player))
