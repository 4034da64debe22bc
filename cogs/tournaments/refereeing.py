"""A moderator's results and forfeits."""

from itertools import groupby

from bot.chat import Call
from bot.chat.lists import Listed, TypedList
from bot.core import people, previews
from bot.errors import UserError
from bot.features.referee.corrections import Correction
from bot.features.tournaments import Entrant, Status, choosing, results
from bot.features.tournaments.state import State
from bot.i18n import _
from bot.scoring.tournaments import Format
from bot.text.names import name_key
from bot.text.roster import Purpose
from cogs.matches.posts import answer_with_card
from cogs.tournaments.shared import Asking, has_all


async def enter_duel(
    call: Call, tournament: str | None, winner: str | None, loser: str | None, draw: bool, score: str | None
) -> None:
    await call.defer()
    state = await choosing.pick(call.core, call.actor, tournament, Status.RUNNING, suits=has_all(winner, loser))
    _check_two_sides(state)
    first, second = (choosing.entrant_called(state, each) if each else None for each in (winner, loser))
    await _count(call, results.of_duel(state, first, second, draw, score))


def _check_two_sides(state: State) -> None:
    if state.plan.format is Format.LOBBIES:
        raise UserError(
            _("{tournament} is played in lobbies. Give `players` in finishing order.", tournament=state.tournament.name)
        )


async def enter_order(call: Call, tournament: str | None, typed: str, draw: bool, score: str | None) -> None:
    """A lobby's order, or the two sides of a draw."""

    def suits(state: State) -> int:
        if (state.plan.format is Format.LOBBIES) == draw:
            return 0
        return 1 + sum(name_key(e.name) in name_key(typed) or _is_mentioned(e, typed) for e in state.entrants)

    await call.defer()
    state = await choosing.pick(call.core, call.actor, tournament, Status.RUNNING, suits=suits)
    if draw or score:
        _check_two_sides(state)
    if state.plan.format is not Format.LOBBIES:
        sides = [*dict.fromkeys(choosing.entrants_listed(state, typed))] if draw else []
        if len(sides) != 2:
            name = state.tournament.name
            raise UserError(
                _("{tournament} has games for two sides. Give the `winner`, or both sides of a draw.", tournament=name)
            )
        await _count(call, results.of_duel(state, sides[0], sides[1], True, score))
        return

    async def finish(call: Call, listed: Listed) -> None:
        in_order = sorted(listed, key=lambda each: each[1].place)
        order = [[person for person, _entry in tied] for _place, tied in groupby(in_order, lambda each: each[1].place)]
        await _count(call, results.of_lobby(state, order, [person for person, entry in listed if entry.left]))

    own = {player.label: people.person_of(player) for each in state.entrants for player in each.players}
    seating = await results.seating_of(call.core, state)
    await TypedList(Purpose.LOBBY, finish, own=own, seating=seating).read(call, typed)


def _is_mentioned(entrant: Entrant, typed: str) -> bool:
    return any(player.discord_id and str(player.discord_id) in typed for player in entrant.players)


async def _count(call: Call, correction: Correction) -> None:
    await call.defer()
    view = (await previews.apply(call.core, call.actor, correction, show=lambda _outcome: None)).view
    assert view
    if view.match.card_id:
        await call.whisper(
            _("✅ Match #{number} was waiting, and now counts with this result.", number=view.match.number)
        )
    else:
        await answer_with_card(call, view)


async def forfeit(
    call: Call, tournament: str | None, player: str, opponent: str | None, *, both: bool, undo: bool
) -> None:
    await call.defer(private=undo)
    wanted = (Status.RUNNING, Status.FINISHED) if undo else (Status.RUNNING,)
    state = await choosing.pick(call.core, call.actor, tournament, *wanted, suits=has_all(player, opponent))
    absent, against = (
        choosing.entrant_called(state, player),
        [choosing.entrant_called(state, opponent)] if opponent else [],
    )
    if undo:
        await Asking(results.unforfeiting(state.tournament.id, absent, against)).offer(call)
        return
    everyone = [state.by_seed[seed] for seed in results.game_between(state, [absent, *against]).entrants]
    if both and len(everyone) > 2:
        raise UserError(_("That is a lobby. Name each player who did not come, one at a time."))
    planner = (
        results.forfeiting(state.tournament.id, everyone)
        if both
        else results.forfeiting(state.tournament.id, [absent], against)
    )
    await call.reply(await previews.apply(call.core, call.actor, planner))
