"""What the sample members could press now, so that a visitor has someone to play with.

They act only where the visitor is playing: in their queues, their games and their tournaments.
"""

from collections.abc import Collection, Iterable
from random import Random
from typing import NamedTuple

from bot.chat.controls import action_of
from bot.demo.stage import PLAYERS, Stage
from bot.features.games import Game, Phase
from bot.features.matches import views as match_views
from bot.features.queue import draft_views, filling
from bot.features.queue import views as queue_views
from bot.features.queue.draft_views import Step
from bot.features.tournaments import views as tournament_views
from storage import games
from storage.players import Player
from storage.queue import queue_games, queues


class Turn(NamedTuple):
    member_id: int
    channel_id: int
    message_id: int
    action: str
    choice: str | None = None
    """For a menu."""


async def joins(stage: Stage, played: Collection[int]) -> list[Turn]:
    core, guild_id, turns = stage.core, stage.guild.id, []
    busy = {each for game in await queue_games.live(core.db.quick, guild_id) for each in _members(game)}
    for queue in await queues.in_use(core.db.quick, guild_id, stage.channel.id):
        waiting = {each.player.discord_id for each in (await queue_views.show(core, guild_id, queue.id)).players}
        free = [each for name in PLAYERS if (each := stage.members[name].id) not in {*waiting, *busy}]
        panel = await queue_views.find_panel(core, queue.id, stage.channel.id)
        if panel and waiting & {*played} and len(waiting) + len(free) >= filling.capacity(queue):
            turns += [
                Turn(each, panel.channel_id, panel.message_id, action_of("queue.join", queue.id)) for each in free
            ]
    return turns


async def before_games(stage: Stage, played: Collection[int]) -> list[Turn]:
    turns = []
    for game in await queue_games.live(stage.core.db.quick, stage.guild.id):
        if _members(game).isdisjoint(played):
            continue
        if game.phase is Phase.CHECKING:
            turns += _on_card(game, game.answered(None), action_of("queue.ready", game.id))
        elif game.phase is Phase.DRAFTING:
            turns += await _in_draft(stage, game, played)
    return turns


async def _in_draft(stage: Stage, game: Game, played: Collection[int]) -> list[Turn]:
    view = await draft_views.show(stage.core, game)
    turn, random = (game.id, view.revision), Random(f"{game.id} {view.revision}")
    if view.step is Step.PICKS:
        return _on_card(game, [game.captains[view.side]], action_of("draft.pick", *turn, 0), str(view.picks[0][0].seat))
    if view.step is Step.BANS:
        banned = random.choice([index for index in range(len(view.maps)) if index not in view.bans])
        return _on_card(game, [game.captains[view.side]], action_of("draft.ban", *turn, banned))
    if view.step is Step.VOLUNTEERS:
        # One place is left for the visitor.
        is_taken = any(seat.is_captain and seat.player.discord_id not in played for seat in game.seats)
        return _on_card(game, [seat.player for seat in game.seats if not is_taken], action_of("draft.lead", *turn))
    # They wait for the visitor's vote, and follow it.
    if any(player.discord_id in played for player in view.undecided):
        return []
    return _on_card(game, view.undecided, action_of("draft.vote", *turn, view.votes.index(max(view.votes))))


async def unreported(stage: Stage) -> dict[int, list[Game]]:
    """By tournament, the games that have been announced and do not count yet."""
    found: dict[int, list[Game]] = {}
    for game in await _unsettled(stage):
        if game.card_id and (state := await tournament_views.state_of_game(stage.core, game.id)):
            found.setdefault(state.tournament.id, []).append(game)
    return found


def report(game: Game) -> list[Turn]:
    if game.phase is not Phase.PLAYING:
        return []
    return _on_card(game, game.captains[:1], action_of("queue.result", game.id, 1))


async def confirmations(stage: Stage, played: Collection[int], also: Collection[int]) -> list[Turn]:
    """`also` are games that they play among themselves."""
    turns = []
    for game in await _unsettled(stage):
        if game.phase is Phase.REPORTED and game.match and (game.id in also or _members(game) & {*played}):
            view = await match_views.glance(stage.core, game.guild_id, game.match.number)
            match, own_side = view.match, view.reporter and view.reporter.side
            action = action_of("match.confirm", *filter(None, (match.number, match.revision)))
            turns += [
                Turn(seat.player.discord_id or 0, match.channel_id or 0, match.card_id or 0, action)
                for seat in sorted(view.silent, key=lambda seat: seat.side == own_side)
            ]
    return turns


def members_of(some: Iterable[Game]) -> set[int]:
    return {each for game in some for each in _members(game)}


async def _unsettled(stage: Stage) -> list[Game]:
    found = await games.select(stage.core.db.quick, "phase IN ('playing', 'reported')")
    return [game for game in found if game.phase is Phase.PLAYING or (game.match and game.match.status == "pending")]


def _members(game: Game) -> set[int]:
    return {seat.player.discord_id for seat in game.seats if seat.player.discord_id}


def _on_card(game: Game, players: Iterable[Player], action: str, choice: str | None = None) -> list[Turn]:
    return [Turn(each.discord_id or 0, game.channel_id, game.card_id or 0, action, choice) for each in players]
