"""Whether a sheet's own words say that the lowest score may win. They only ever raise a question."""

from collections.abc import Iterable
from dataclasses import replace

from bot.features.imports.sheets.layout import Layout
from bot.features.imports.sheets.model import Shape
from bot.features.imports.sheets.table import Table
from bot.features.imports.sheets.vocabulary import folded, words_of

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
_PERIODS = {"full", "half", "extra", "основное"}
_SCORES = ("score", "points")


def may_be_lowest(table: Table, scores: Iterable[int], people: Iterable[int]) -> bool:
    """By the scores' headers, or by a game named in a title, a header or a cell that is no player's."""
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
    if stated or layout.shape is Shape.STANDINGS or "winner" in layout.labels:
        return []
    return [column for column, role in layout.by_column.items() if any(word in role for word in _SCORES)]


def with_lowest_winning(layout: Layout) -> Layout:
    if layout.shape is Shape.SIDES:
        return replace(layout, lowest_wins=True)
    word = "score" if any("score" in role for role in layout.roles) else "points"
    return replace(layout, roles={role.replace(word, "strokes"): each for role, each in layout.roles.items()})
