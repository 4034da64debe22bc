"""What comparing a sheet with stored matches and with stored events have in common."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set

from bot.features.imports.earlier import Earlier, Stored
from bot.features.imports.matching import bare
from bot.features.imports.pairing import Comparison, Facts, Pairing, Sides, pair
from bot.features.imports.plan import ImportContext
from bot.text.names import name_key

SHORTEST_MISSPELT = 4


def facts_of(context: ImportContext, at: int, sides: Sides, detail: Hashable, *, dated: bool) -> Facts:
    day = context.day(at) if dated else None
    return Facts(day, at if dated and context.day(at - 1) == day else None, sides, detail)


def undated(earlier: Sequence[Earlier], moments: Set[int]) -> set[int]:
    """The stored rows that only have the moment of their import. An export gives that moment as their date."""
    return {row.id for group in earlier if not group.dated for row in group.rows if row.at not in moments}


def pair_rows(
    context: ImportContext,
    known: dict[int, Stored],
    ours: Mapping[int, Facts],
    theirs: Mapping[int, Facts],
    earlier: Sequence[Earlier],
    reported: Sequence[Stored],
) -> Pairing:
    sheet, matcher = context.sheet, context.matcher
    newcomers = {player for facts in ours.values() for player in facts.players if player < 0}
    absent = {player for facts in theirs.values() for player in facts.players} if ours else set()
    if absent:
        absent -= matcher.known_among({*context.entrants()})
    respelt = _respellings(*({each: matcher.players[each].name for each in ids} for ids in (newcomers, absent)))
    played = [row.played for row in sheet.matches or sheet.events]
    # The same field in the same order twice in a day is no chance.
    may_repeat = bool(sheet.matches)
    return pair(
        Comparison(known, ours, theirs, earlier, reported, respelt, newcomers | absent, played, context.day, may_repeat)
    )


def _respellings(newcomers: Mapping[int, str], absent: Mapping[int, str]) -> dict[int, int]:
    """For a newcomer, the one absent player whose name is closest to theirs."""
    by_key = defaultdict(set)
    for player, name in absent.items():
        for key in _likenesses(name):
            by_key[key].add(player)
    found = {}
    for player, name in newcomers.items():
        alike = (by_key[key] for key in _likenesses(name) if len(by_key.get(key, ())) == 1)
        if only := next(alike, None):
            [found[player]] = only
    return found


def _likenesses(name: str) -> Iterable[str]:
    """Two names share one if they differ by a letter, by a word that was added, or by both."""
    whole, words = bare(key := name_key(name)), key.split()

    def shorter(text: str) -> list[str]:
        return [text[:index] + text[index + 1 :] for index in range(len(text)) if len(text) >= SHORTEST_MISSPELT]

    return [whole, *shorter(whole), *words, *(each for word in words for each in shorter(word))]
