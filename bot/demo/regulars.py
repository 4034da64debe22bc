"""The sample members take their own turns, one at a time, by pressing the bot's buttons."""

from collections.abc import Collection
from contextlib import suppress

import simcord

from bot.demo import turns
from bot.demo.stage import Stage
from bot.demo.turns import Turn

# Long enough for the visitor to read whose turn it is.
PAUSE_SECONDS = 2


class Regulars:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._members = {member.id: member for member in stage.members.values()}
        self._due_since: dict[Turn, int] = {}
        self._taken: set[Turn] = set()
        """Those still open were refused, and are not tried again."""
        self._entered: set[tuple[int, int]] = set()
        """Each tournament and member whose game the visitor has had to play."""

    async def take_a_turn(self, played: Collection[int]) -> None:
        """`played` are the members whom the visitor is playing."""
        now = self._stage.core.now()
        found = [each for each in await self._open_turns(played) if each.member_id in self._members.keys() - played]
        self._due_since = {each: self._due_since.get(each, now) for each in found}
        self._taken &= {*found}
        for turn, since in self._due_since.items():
            if turn not in self._taken and now - since >= PAUSE_SECONDS:
                self._taken.add(turn)
                await self._press(turn)
                return

    async def _open_turns(self, played: Collection[int]) -> list[Turn]:
        stage, among_themselves = self._stage, []
        for tournament_id, games in (await turns.unreported(stage)).items():
            own = {(tournament_id, member_id) for member_id in played}
            # A tournament stands still until the visitor has played in it, and whenever it is their game.
            if to_play := turns.members_of(games) & {*played}:
                self._entered |= {(tournament_id, member_id) for member_id in to_play}
            elif own & self._entered:
                among_themselves += games
        return [
            *await turns.before_games(stage, played),
            *await turns.confirmations(stage, played, [game.id for game in among_themselves]),
            *await turns.joins(stage, played),
            *(turn for game in among_themselves for turn in turns.report(game)),
        ]

    async def _press(self, turn: Turn) -> None:
        member = self._members[turn.member_id]
        for message in self._stage.channel.history(viewer=member):
            # A card may have no such button, as on a ladder that requires a score.
            with suppress(simcord.SetupError):
                if message.id == turn.message_id and turn.choice:
                    await member.select(message, [turn.choice], custom_id=turn.action)
                elif message.id == turn.message_id:
                    await member.click(message, custom_id=turn.action)
