"""What players do about their teams and their map. `revision` names the turn that their button was drawn for."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.core import games
from bot.core.context import Actor, Core
from bot.errors import UserError
from bot.features.queue import drafting, flow, squads
from bot.features.queue.squads import Table
from bot.i18n import _
from bot.scoring.teams.drafting import can_oppose
from storage.engine.database import Writer
from storage.games import Game, Phase
from storage.queue import drafts, queue_games
from storage.queue.drafts import Draft, Method, Step

MAX_RESHUFFLES = 5


async def vote(core: Core, actor: Actor, game_id: int, revision: int, choice: int) -> None:
    """A vote can be changed, until one choice has a majority or everyone has voted."""
    async with _turn(core, actor, game_id, revision, Step.TEAM_VOTE, Step.MAP_VOTE) as (db, table, seat):
        if not 0 <= choice < len(drafting.votes(table)):
            raise _too_late()
        table.draft.seats[seat].vote = choice
        counts = drafting.votes(table)
        if max(counts) >= table.game.majority or sum(counts) == len(table.draft.seats):
            await drafting.take_turn(table)
            await drafting.go_on(db, table, core.now())
        else:
            await _save(db, table)


async def volunteer(core: Core, actor: Actor, game_id: int, revision: int) -> None:
    async with _turn(core, actor, game_id, revision, Step.VOLUNTEERS) as (db, table, seat):
        others = [each for each in table.draft.captains if each != seat]
        if others and not can_oppose(table.squad, others[0], seat):
            raise UserError(
                _(
                    "You cannot lead against {name}: parties or positions put you in the same team.",
                    name=table.game.seats[others[0]].player.label,
                )
            )
        table.set_captains([*others, seat])
        await (drafting.go_on(db, table, core.now()) if others else _save(db, table))


async def pick(core: Core, actor: Actor, game_id: int, revision: int, picked: int) -> None:
    async with _turn(core, actor, game_id, revision, Step.PICKS) as (db, table, seat):
        _check_their_turn(table, seat)
        party = next((each for each in drafting.open_picks(table) if picked in each), None)
        if party is None:
            raise _too_late()
        drafting.pick(table, party)
        await drafting.go_on(db, table, core.now())


async def ban(core: Core, actor: Actor, game_id: int, revision: int, choice: int) -> None:
    async with _turn(core, actor, game_id, revision, Step.BANS) as (db, table, seat):
        _check_their_turn(table, seat)
        if choice not in drafting.maps_left(table):
            raise _too_late()
        table.draft.bans.append(choice)
        await drafting.go_on(db, table, core.now())


def can_reshuffle(game: Game, draft: Draft) -> bool:
    """Teams that captains chose, or that have been reported once, stay."""
    is_dealt = draft.method in (Method.BALANCED, Method.RANDOM) and len(game.seats) > 2
    return is_dealt and game.phase is Phase.PLAYING and game.match is None and len(draft.splits) <= MAX_RESHUFFLES


async def reshuffle(core: Core, actor: Actor, game_id: int, revision: int) -> int:
    """A vote for the next best teams. Returns how many more it takes."""
    async with core.db.write() as db:
        now = core.now()
        game = await games.in_play(db, actor.guild_id, game_id, now)
        seat, table = game.seats.index(games.seat_of(game, actor)), await squads.table_of(db, game, now)
        draft = table.draft
        if draft.revision != revision:
            raise UserError(_("The teams have just changed. Look at the game's card again."))
        if not can_reshuffle(game, draft):
            raise UserError(_("These teams can no longer be reshuffled."))
        if (split := await squads.next_split(table)) is None:
            raise UserError(_("There is no other way to make teams of these players."))
        draft.seats[seat].vote = 0
        if missing := max(0, table.game.majority - len(draft.voters(0))):
            await _save(db, table)
        else:
            squads.deal(table, split)
            await drafting.go_on(db, table, now)
    return missing


@asynccontextmanager
async def _turn(
    core: Core, actor: Actor, game_id: int, revision: int, *steps: Step
) -> AsyncIterator[tuple[Writer, Table, int]]:
    """Gives the game at that turn, and the actor's seat."""
    async with core.db.write() as db:
        await flow.settle(db, actor.guild_id, core.now())
        game = await queue_games.get(db, actor.guild_id, game_id)
        if game is None or game.phase is not Phase.DRAFTING:
            raise _too_late()
        seat, table = game.seats.index(games.seat_of(game, actor)), await squads.table_of(db, game, core.now())
        if table.draft.revision != revision or table.draft.step not in steps:
            raise _too_late()
        yield db, table, seat
        await flow.settle(db, actor.guild_id, core.now())


async def _save(db: Writer, table: Table) -> None:
    await drafts.save(db, table.game, table.draft)
    await games.redraw(db, table.game)


def _check_their_turn(table: Table, seat: int) -> None:
    captain = table.game.captains[drafting.side_to_move(table)]
    if table.game.seats[seat].player != captain:
        raise UserError(_("It is the turn of {name}, as captain.", name=captain.label))


def _too_late() -> UserError:
    return UserError(_("That turn is over. Look at the game's card again."))
