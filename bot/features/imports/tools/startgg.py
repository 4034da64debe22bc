"""An event's sets, as start.gg's GraphQL API gives them."""

from typing import Any

from bot.errors import UserError
from bot.features.imports.sheets import MatchRow
from bot.features.imports.tools.collector import Collector, told_apart, two_sides
from bot.features.imports.tools.values import at, has, list_at, moment_in, not_understood, text_at, whole_at
from bot.i18n import _
from bot.text.score import Score, SetScore

MAX_POINTS = 10**9 - 1
# How start.gg joins the names of a doubles team.
PARTNERS = " / "


def wrote(pages: list[Any]) -> bool:
    return any(has(at(event, "sets"), "nodes") for event in _events(pages))


def read(pages: list[Any], collector: Collector) -> None:
    events = _events(pages)
    nodes = [node for event in events for node in list_at(event, "sets", "nodes")]
    if nodes and not any(has(node, "winnerId", "slots") for node in nodes):
        raise UserError(_("This start.gg file lacks winnerId or slots. Add them to the query, and download it again."))
    teams = {id_: team for event in events for id_, team in _teams(event).items()}

    def read_set(line: int, node: Any) -> MatchRow | None:
        slots, winner = list_at(node, "slots"), text_at(node, "winnerId")
        ids = [text_at(slot, "entrant", "id") for slot in slots]
        points = [whole_at(slot, "standing", "stats", "score", "value") for slot in slots]
        is_bye = not all(at(slot, "entrant") for slot in slots)
        if not winner or is_bye or at(node, "displayScore") == "DQ" or any((each or 0) < 0 for each in points):
            return None
        if len(slots) != 2 or not all(ids):
            raise not_understood(node, "slots")
        if winner not in ids:
            raise not_understood(node, "winnerId")
        first, second = ([*map(collector.player, teams[id_])] for id_ in ids)
        known = [each for each in points if each is not None and each <= MAX_POINTS]
        score = Score((SetScore(known[0], known[1]),)) if len(known) == 2 else None
        played = moment_in(node, "completedAt", "startedAt")
        return two_sides(line, played, first, second, 1 if winner == ids[0] else -1, score)

    sets = collector.numbered(nodes, lambda node: text_at(node, "id"))
    collector.note_total(len(sets), whole_at(events[0], "sets", "pageInfo", "total"))
    collector.each(sets, read_set)


def _events(pages: list[Any]) -> list[Any]:
    answers = [at(page, "data") or page for page in pages]
    alone = [at(answer, key) for answer in answers for key in ("event", "phase", "phaseGroup")]
    of_tournaments = [event for answer in answers for event in list_at(answer, "tournament", "events")]
    return [event for event in (*alone, *of_tournaments) if has(event, "sets")]


def _teams(event: object) -> dict[str, list[str]]:
    """The players' names by their entrant's id. A tag is preferred, since a name starts with this year's sponsor."""
    slots = (slot for node in list_at(event, "sets", "nodes") for slot in list_at(node, "slots"))
    entrants = {text_at(slot, "entrant", "id"): at(slot, "entrant") for slot in slots if at(slot, "entrant")}
    doubles = all(PARTNERS in text_at(entrant, "name") for entrant in entrants.values())
    teams = {}
    for id_, entrant in entrants.items():
        name = text_at(entrant, "name")
        tags = [
            text_at(each, "gamerTag") or text_at(each, "player", "gamerTag")
            for each in list_at(entrant, "participants")
        ]
        teams[id_] = tags if tags and all(tags) else name.split(PARTNERS) if doubles else [name]
    singles = told_apart({id_: team[0] for id_, team in teams.items() if len(team) == 1})
    return teams | {id_: [name] for id_, name in singles.items()}
