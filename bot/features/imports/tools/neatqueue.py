"""NeatQueue's history of games."""

from collections import Counter
from typing import Any

from bot.errors import UserError
from bot.features.imports.sheets import MatchRow
from bot.features.imports.tools.collector import Collector, match_row, named_choice
from bot.features.imports.tools.values import at, has, list_at, moment_in, not_understood, records_in, text_at, whole_at
from bot.i18n import _
from bot.questions import Choice, Question

CANCELLED = -1
EVERY_QUEUE = "*"
QUEUES_OFFERED = 24


def wrote(pages: list[Any]) -> bool:
    return any(has(game, "game_num", "teams") for game in records_in(pages, "data"))


def read(pages: list[Any], collector: Collector) -> None:
    def read_game(line: int, game: Any) -> MatchRow | None:
        winner, teams = whole_at(game, "winner"), list_at(game, "teams")
        if winner == CANCELLED:
            return None
        if not all(isinstance(team, list) for team in teams):
            raise not_understood(game, "teams")
        if winner is None or winner not in range(len(teams)) or not teams[winner]:
            winner_text = not_understood(game, "winner").text
            raise UserError(_("Game {number}: {problem}", number=text_at(game, "game_num")[:20], problem=winner_text))
        placed = [
            ([collector.player(text_at(each, "name"), text_at(each, "id")) for each in team], int(index != winner))
            for index, team in enumerate(teams)
        ]
        return match_row(line, moment_in(game, "time"), placed)

    games = collector.numbered(records_in(pages, "data"), _identity)
    collector.note_total(len(games), whole_at(pages[0], "pagination", "total_items"))
    queue = _chosen_queue(Counter(_queue_of(game) for _line, game in games), collector)
    # From the newest, so that players get their latest names.
    games.sort(key=lambda each: whole_at(each[1], "game_num") or 0, reverse=True)
    collector.each((each for each in games if queue in (EVERY_QUEUE, _queue_of(each[1]))), read_game)
    collector.sheet.matches.reverse()


def _identity(game: object) -> object:
    return at(game, "game_num") is not None and tuple(text_at(game, key) for key in ("game", "game_num", "time"))


def _queue_of(game: object) -> str:
    return text_at(game, "game") or "?"


def _chosen_queue(games: Counter[str], collector: Collector) -> str:
    """NeatQueue rates each queue apart, unless it is told to share."""
    if len(games) == 1:
        return EVERY_QUEUE
    choices = [named_choice(*queue) for queue in games.most_common(QUEUES_OFFERED)]
    every = Choice(EVERY_QUEUE, _("All of them together"), _("Records: {n:,}", n=games.total()))
    text = _("The history has several queues. Which should this ladder get?")
    queue = Question("queue", text, (*choices, every)).answer(collector.options.answers)
    if queue != EVERY_QUEUE:
        collector.sheet.notes.append(_("Only the queue “{name}” was read.", name=queue[:100]))
    return queue
