"""Team Up's list of matches."""

from typing import Any

from bot.features.imports.sheets import MatchRow
from bot.features.imports.tools.collector import Collector, Team, match_row
from bot.features.imports.tools.values import at, has, list_at, moment_in, not_understood, records_in, text_at, whole_at


def wrote(pages: list[Any]) -> bool:
    results = (result for match in records_in(pages, "matches") for result in list_at(match, "results"))
    return any(has(result, "place", "players") for result in results)


def read(pages: list[Any], collector: Collector) -> None:
    def placed(result: object) -> tuple[Team, int]:
        if (place := whole_at(result, "place")) is None or place < 0:
            raise not_understood(result, "place")
        if not (players := list_at(result, "players")):
            raise not_understood(result, "players")
        return [collector.player(text_at(each, "display_name"), text_at(each, "player_id")) for each in players], place

    def read_match(line: int, match: Any) -> MatchRow:
        return match_row(line, moment_in(match, "timestamp"), [*map(placed, list_at(match, "results"))])

    matches = collector.numbered(records_in(pages, "matches"), _identity)
    collector.note_total(len(matches), whole_at(pages[0], "total_matches"))
    # From the newest, so that players get their latest names. It also orders the matches of one second.
    matches.sort(key=lambda each: whole_at(each[1], "timestamp") or 0, reverse=True)
    collector.each(matches, read_match)
    collector.sheet.matches.reverse()


def _identity(match: object) -> object:
    return text_at(match, "timestamp") and (text_at(match, "timestamp"), repr(at(match, "results")))
