"""Whether a sheet's words or figures say that the lowest score may win. They only ever raise a question."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.features.imports.sheets.layout import Form, Layout
from bot.features.imports.sheets.model import Shape
from bot.features.imports.sheets.profile import figure
from bot.features.imports.sheets.table import Table
from bot.features.imports.sheets.vocabulary import counts_successes, folded, mentions, words_of

# A stroke at each hole of a round.
LEAST_TOTAL = 18

_GAMES = frozenset(
    folded(
        "golf minigolf discgolf putt putts strokes birdies bogeys speedrun lowest гольф гольфу минигольф мінігольф "
        "golfe schläge golpes tacadas"
    ).split()
)
# Only as whole headers, since "par" is also French for "by".
_GOLF_HEADERS = {"par", "course", "hole", "holes", "лунка", "лунки"}
# These count only over a score. Elsewhere they are the hour of play, a shoot-out or a statistic.
_COSTS = _GAMES | frozenset(
    folded(
        "time times sec secs seconds minutes ms penalty penalties error errors faults mistakes misses moves guesses "
        "attempts lower low время сек секунды секунд минуты штраф штрафы штрафные ошибки ошибок удары ударов ходы "
        "попытки час секунди хвилини штрафи штрафні помилки удари спроби zeit sekunden minuten strafe strafpunkte "
        "minuspunkte fehler versuche tiempo segundos minutos penalización penalizaciones errores faltas intentos tempo "
        "penalidade penalidades erros tentativas temps secondes pénalité pénalités erreurs fautes coups essais"
    ).split()
)
# Between two cells, or the halves of 70-72.
_TO = re.compile(r"\t|(?<=\d) ?[-:–] ?(?=\d)")
_PERIODS = {"full", "half", "extra", "основное"}
_SCORES = ("score", "points")


def is_in_doubt(table: Table, layout: Layout) -> bool:
    """A bare score does not say whether more is better, as in Catan, or worse, as in golf."""
    scores = deciding_scores(layout)
    if all(counts_successes(table.header_of(column)) for column in scores):
        return False
    return not _highest_is_usual(table, layout, scores) or may_be_lowest(table, scores, layout.people)


def _highest_is_usual(table: Table, layout: Layout, scores: Sequence[int]) -> bool:
    if layout.shape is Shape.SIDES or not any("score" in role for role in layout.roles):
        return True
    # Seats with a score each extend "Player 1, Score 1, Player 2, Score 2", unless the lowest always sits first.
    return layout.form is Form.SEATS and not all(row == sorted(row) for row in _figures(table, scores))


def _figures(table: Table, scores: Sequence[int]) -> list[list[float]]:
    rows = zip(*(each.cells for each in table.profile if each.index in scores), strict=True)
    return [[value for value in map(figure, _TO.split("\t".join(row))) if value is not None] for row in rows]


def _look_like_strokes(table: Table, scores: Sequence[int]) -> bool:
    """As with strokes and times, nobody is near nought or far behind, and no target ends the games."""
    # Sides that play at home and away are teams, whose close, high scores are basketball's or handball's.
    if {"home", "away"} <= {meaning for header in table.header for meaning in mentions(header)}:
        return False
    games = [row for row in _figures(table, scores) if len(row) > 1]
    close = sum(min(row) >= max(LEAST_TOTAL, max(row) / 2) for row in games)
    at_target = max(Counter(map(max, games)).values(), default=0)
    return len(games) > 2 and 10 * close >= 9 * len(games) and 2 * at_target <= len(games)


def may_be_lowest(table: Table, scores: Sequence[int], people: Iterable[int]) -> bool:
    """By the scores and their headers, or by a game named in a title, a header or a cell that is no player's."""
    if _look_like_strokes(table, scores):
        return True
    for words in (set(words_of(table.header_of(column))) for column in scores):
        if words & _COSTS and not words & _PERIODS:
            return True
    players = set(people)
    others = [each for each in table.profile if each.index not in players]
    if any(each.header.lower() in _GOLF_HEADERS for each in others):
        return True
    if any(_names_game(cell) for row in (*table.titles, table.header) for cell in row):
        return True
    return any(
        2 * sum(map(_names_game, each.filled)) > len(each.cells) for each in others if each.is_text and each.recurs
    )


def _names_game(text: str) -> bool:
    return not _GAMES.isdisjoint(words_of(text))


def deciding_scores(layout: Layout) -> list[int]:
    """The columns whose highest figure wins, where nothing else says who did."""
    stated = layout.has("winner", "loser", "result", "won1", "won2", "place", "event_place", "net", "winnings")
    if stated or layout.lowest_wins or layout.shape is Shape.STANDINGS or "winner" in layout.labels:
        return []
    return [column for column, role in layout.by_column.items() if any(word in role for word in _SCORES)]


def with_lowest_winning(layout: Layout) -> Layout:
    if layout.shape is Shape.SIDES:
        return replace(layout, lowest_wins=True)
    word = "score" if any("score" in role for role in layout.roles) else "points"
    return replace(layout, roles={role.replace(word, "strokes"): each for role, each in layout.roles.items()})
