"""The way from a ready check to play: teams first, and then a map. Most games pass through without a stop.

Each stop is a `Step` with a deadline, after which `take_turn` does what the card said it would.
"""

from bot.core import games, ledger
from bot.core.context import off_loop
from bot.features.queue import aftermath, filling, reminders, squads
from bot.features.queue.squads import LOT, Table
from bot.features.queue.team_settings import BY_VOTE, Captains, Maps, PickOrder
from bot.scoring.ratings.decay import HOUR
from bot.scoring.teams import drafting
from bot.scoring.teams.balance import Party
from storage.engine.database import Reader, Writer
from storage.games import Game, Phase
from storage.queue import drafts, queue_games
from storage.queue.drafts import Method, Step

MAPS_OFFERED = {Maps.RANDOM: 1, Maps.VOTE: 3, Maps.BANS: 7}
# So many of the players' latest maps are left out, but never more than half of a ladder's.
RECENT_MAPS = 5
RECENT_MATCHES = 30
# A draft that has stood still for so long, while the bot was down, has lost its players.
FORSAKEN_SECONDS = HOUR


async def begin(db: Writer, game: Game, now: int) -> None:
    await go_on(db, await squads.table_of(db, game, now), now)


async def run_out(db: Writer, game: Game, now: int) -> None:
    table = await squads.table_of(db, game, now)
    await take_turn(table)
    await go_on(db, table, now, was_late=True)


async def hurry(db: Writer, game: Game, now: int) -> None:
    """Take every turn that is left, and start."""
    table = await squads.table_of(db, game, now)
    while table.draft.step:
        await take_turn(table)
        table.draft.step = await _next_step(db, table)
    await go_on(db, table, now)


async def go_on(db: Writer, table: Table, now: int, *, was_late: bool = False) -> None:
    """After a turn: to the next that somebody has to take, or into play."""
    game, draft = table.game, table.draft
    step = await _next_step(db, table)
    draft.was_late, draft.step, draft.revision = was_late and step is draft.step, step, draft.revision + 1
    for seat in draft.seats:
        seat.vote = None
    await drafts.save(db, game, draft)
    if step in (Step.PICKS, Step.BANS):
        await reminders.plan(db, game, draft.revision, now, table.settings.pick_seconds)
    if step:
        await games.move(db, game, Phase.DRAFTING, now + table.settings.pick_seconds)
        return
    await aftermath.sides_made(db, game)
    sides = [[each] for each in game.player_ids] if table.is_lobby else [*map(table.player_ids, draft.teams)]
    await games.start(db, game, sides, now, now + table.settings.game_hours * HOUR)
    if table.is_lobby:
        rules, queue = (await ledger.rulebook(db, game.ladder)).current, await queue_games.queue_of(db, game)
        await games.seat_strangers(db, game, filling.strangers(rules, queue, len(game.seats)))


async def take_turn(table: Table) -> None:
    """Close a vote as it stands, or act for a captain."""
    draft = table.draft
    match draft.step:
        case Step.TEAM_VOTE:
            draft.method = [*Method][_leader(table)]
        case Step.VOLUNTEERS:
            _seat_captains(table)
        case Step.PICKS:
            squad, ratings, side = table.squad, table.public_ratings, side_to_move(table)
            pick(table, await off_loop(2**table.size, lambda: drafting.even_pick(squad, ratings, draft.teams, side)))
        case Step.MAP_VOTE:
            draft.map = draft.maps[_leader(table)]
        case Step.BANS:
            draft.bans.append(LOT.choice(maps_left(table)))


def side_to_move(table: Table) -> int:
    """The team that picked second bans first."""
    if table.draft.step is Step.BANS:
        return 1 - len(table.draft.bans) % 2
    return _side_to_pick(table)


def open_picks(table: Table) -> list[Party]:
    return drafting.open_picks(table.squad, table.draft.teams, _side_to_pick(table))


def pick(table: Table, party: Party) -> None:
    table.set_teams(drafting.with_pick(table.draft.teams, _side_to_pick(table), party))


def maps_left(table: Table) -> list[int]:
    return [index for index in range(len(table.draft.maps)) if index not in table.draft.bans]


def votes(table: Table) -> list[int]:
    """For each choice of the vote that is open."""
    choices = Method if table.draft.step is Step.TEAM_VOTE else table.draft.maps
    return [len(table.draft.voters(choice)) for choice in range(len(choices))]


def _leader(table: Table) -> int:
    counts = votes(table)
    return counts.index(max(counts))


def _side_to_pick(table: Table) -> int:
    return drafting.side_to_pick(table.draft.teams, snake=table.settings.pick_order == PickOrder.SNAKE)


def _seat_captains(table: Table) -> None:
    captains = squads.choose_captains(table)
    table.set_captains(captains)
    table.set_teams([*map(table.squad.party_of, captains)])


async def _next_step(db: Reader, table: Table) -> Step | None:
    return (None if table.is_lobby else await _team_step(db, table)) or await _map_step(db, table)


async def _team_step(db: Reader, table: Table) -> Step | None:
    draft, settings = table.draft, table.settings
    if draft.method is None:
        has_choice = not drafting.is_decided(table.squad, [table.squad.party_of(0), ()])
        if has_choice and settings.teams == BY_VOTE:
            return Step.TEAM_VOTE
        draft.method = Method(settings.teams) if has_choice else Method.BALANCED
    if not any(draft.teams):
        if draft.method is not Method.DRAFT:
            squads.deal(table, await squads.first_split(db, table))
        elif settings.captains == Captains.VOLUNTEERS and len(draft.captains) < 2:
            return Step.VOLUNTEERS
        else:
            _seat_captains(table)
    while table.squad.left_out_of(*draft.teams):
        if not drafting.is_decided(table.squad, draft.teams) and len(open_picks(table)) > 1:
            return Step.PICKS
        pick(table, open_picks(table)[0])
    return None


async def _map_step(db: Reader, table: Table) -> Step | None:
    draft, way = table.draft, Maps(table.settings.maps)
    if way is Maps.NONE or draft.map:
        return None
    draft.maps = draft.maps or await _draw_maps(db, table, MAPS_OFFERED[way])
    if len(left := maps_left(table)) > 1:
        return Step.BANS if way is Maps.BANS and not table.is_lobby else Step.MAP_VOTE
    draft.map = draft.maps[left[0]] if left else None
    return None


async def _draw_maps(db: Reader, table: Table, count: int) -> list[str]:
    pool, game = table.outlook.rules.maps, table.game
    played = await drafts.recent_maps(db, game.ladder.id, game.player_ids, RECENT_MATCHES)
    spare = max(0, min(RECENT_MAPS, len(pool) // 2, len(pool) - count))
    recent = [name for name in dict.fromkeys(played) if name in pool][:spare]
    fresh = [name for name in pool if name not in recent]
    return LOT.sample(fresh, min(count, len(fresh)))
