"""Which column holds what, from a header row or from the columns option."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.errors import UserError
from bot.features.imports.sheets.model import Shape
from bot.features.imports.sheets.vocabulary import Heading, heading
from bot.i18n import _

FINISH_FIELDS = ("knockouts", "rebuys", "addons", "reentries", "round", "winnings", "bullets", "spent")
EVENT_FIELDS = (
    "buy_in",
    "format",
    "prize_pool",
    "field_size",
    "paid_places",
    "multiplier",
    "entries",
    "rebuy_price",
    "addon_price",
)

# Results and scores are told from the first side, and these come second wherever their columns stand.
_SECOND_SIDES = {"2", "b", "loser", "opponent"}
_PEOPLE = ("player", "team", "role")
_STANDINGS = {"place", "score", "points", "rating", "matches", "tally"}

Headings = dict[int, Heading]


@dataclass(slots=True)
class Layout:
    """The column numbers of each role. `labels` are what the header calls the two sides."""

    shape: Shape
    roles: dict[str, list[int]] = field(default_factory=dict)
    labels: tuple[str, ...] = ()

    def take(self, role: str, columns: Sequence[int]) -> None:
        if columns:
            self.roles[role] = list(columns)

    def take_first(self, headings: Headings, *nouns: str) -> "Layout":
        for noun in nouns:
            self.take(noun, _plain(headings, noun)[:1])
        return self

    def has(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)

    @property
    def names_only(self) -> bool:
        """Whether the order of the names is the whole result, so that any row of words passes for one."""
        return not self.has("score", "score1", "set", "result", "winner", "place", "rating")


def headings_of(cells: Sequence[str]) -> Headings:
    """Resolves ambiguous headers from the other columns."""
    headings = {index: found for index, cell in enumerate(cells) if cell and (found := heading(cell))}
    nouns = [found.noun for found in headings.values()]
    meanings = {}
    # Beside sets or goals, points do not decide a match.
    if "score" not in nouns:
        meanings["points"] = "score"
    # In "Name, Elo, W, L", the last two are no players.
    if nouns.count("tally") < 2 or not (_plain(headings, "player") or _plain(headings, "team")):
        meanings["tally"] = "team"
    return {index: Heading(meanings.get(noun, noun), labels) for index, (noun, labels) in headings.items()}


def heads_standings(cells: Sequence[str]) -> bool:
    """Whether a row reads like "Player, Wins" or "Rank, Name"."""
    nouns = {found.noun for cell in cells if (found := heading(cell)) and (not found.labels or found.noun == "tally")}
    return bool(nouns & {"player", "team"} and nouns & _STANDINGS)


def named_columns(columns: str) -> Headings:
    names = [name.strip() for name in re.split("[,;]", columns)]
    headings = headings_of(names)
    for index, name in enumerate(names):
        if index not in headings and name not in ("-", ""):
            raise UserError(
                _(
                    "“{name}” is not a column name. Use {known}, or - to skip a column.",
                    name=name[:40],
                    known="date, time, player1, player2, team1, team2, score, score1, score2, result, winner, loser, "
                    "match, event, player, place, place1, place2, rating, matches",
                )
            )
    return headings


def ladder_layout(headings: Headings, *, lobbies: bool) -> Layout | None:
    """`lobbies` lets a bare row of "Player 1, Player 2, …" stand for a finishing order."""
    return _wide(headings) or _sides(headings, lobbies) or _long(headings) or _ratings(headings)


def event_layout(headings: Headings) -> Layout | None:
    layout = _one_player_a_row(Shape.EVENTS, headings)
    layout.take_first(headings, "date", "time", "place", *FINISH_FIELDS, *EVENT_FIELDS)
    layout.take("event", (_plain(headings, "event") or _plain(headings, "match"))[:1])
    if not layout.has("place"):
        layout.take("place", _plain(headings, "result")[:1])
    return layout if layout.has("player") and layout.has("place") else None


def _plain(headings: Headings, noun: str) -> list[int]:
    return [index for index, found in headings.items() if found == (noun, ())]


def _one_player_a_row(shape: Shape, headings: Headings) -> Layout:
    layout = Layout(shape)
    names, ids = _plain(headings, "player") or _plain(headings, "team"), _plain(headings, "id")
    layout.take("player", (names or ids)[:1])
    layout.take("id", ids[-1:] if names else [])
    return layout


def _ratings(headings: Headings) -> Layout | None:
    layout = _one_player_a_row(Shape.RATINGS, headings).take_first(headings, "matches")
    layout.take("rating", (_plain(headings, "earned") or _plain(headings, "rating"))[:1])
    return layout if layout.has("player") and layout.has("rating") else None


def _long(headings: Headings) -> Layout | None:
    layout = _one_player_a_row(Shape.LOBBIES_LONG, headings).take_first(headings, "date", "time", "place")
    layout.take("match", [i for noun in ("event", "round", "match") for i in _plain(headings, noun)[:1]])
    if _plain(headings, "player"):
        layout.take_first(headings, "team")
    if not layout.has("place") and layout.has("match"):
        layout.take_first(headings, "result" if _plain(headings, "result") else "score")
    # "Rank, Name, Rating" is a table of standings, and not one big lobby.
    if not layout.has("match") and (_plain(headings, "rating") or _plain(headings, "matches")):
        return None
    return layout if layout.has("player") and layout.has("place", "result", "score") else None


def _wide(headings: Headings) -> Layout | None:
    places = {
        int(labels[0]): index
        for index, (noun, labels) in headings.items()
        if (noun == "place" and labels and labels[0].isdecimal())
    }
    if 1 not in places and (winners := [i for i, found in headings.items() if found == ("team", ("winner",))]):
        places[1] = winners[0]
    if len(places) < 2 or sorted(places) != list(range(1, len(places) + 1)):
        return None
    if any(noun == "player" for noun, _labels in headings.values()) or _plain(headings, "score"):
        return None
    return _finishing_order(headings, [places[place] for place in sorted(places)])


def _finishing_order(headings: Headings, columns: list[int]) -> Layout:
    layout = Layout(Shape.LOBBIES_WIDE, {f"place{place}": [index] for place, index in enumerate(columns, 1)})
    return _with_order(layout, headings)


def _with_order(layout: Layout, headings: Headings) -> Layout:
    layout.take("match", (_plain(headings, "match") or _plain(headings, "number"))[:1])
    return layout.take_first(headings, "date", "time")


def _by_side(headings: Headings, *nouns: str) -> dict[str, list[int]]:
    sides = defaultdict(list)
    for index, (noun, labels) in headings.items():
        if noun in nouns:
            sides[labels[0] if labels else ""].append(index)
    return dict(sides)


def _sides(headings: Headings, lobbies: bool) -> Layout | None:
    layout = Layout(Shape.SIDES).take_first(headings, "result", "draw")
    sides = _by_side(headings, *_PEOPLE) or _by_side(headings, "id")
    if _plain(headings, "player") and _plain(headings, "team"):
        del sides[""]
    if len(sides.keys() - {"winner", "loser"}) >= 2 or len(sides.get("", ())) == 2:
        layout.take("winner", sides.pop("winner", [])[:1])
        sides.pop("loser", None)
    if len(sides) > 2:
        sides.pop("", None)
    in_a_row = [index for columns in sides.values() for index in columns]
    numbered = all(label.isdecimal() or not label for label in sides)
    if numbered and len(sides) != 2 and (len(in_a_row) == 2 or (len(in_a_row) == 4 and _scores_two_sides(headings))):
        half = len(in_a_row) // 2
        sides = {"1": in_a_row[:half], "2": in_a_row[half:]}
    if len(sides) == 2:
        _take_sides(layout, headings, sides)
        if layout.has("score", "score1", "set", "result", "winner") or layout.labels == ("winner", "loser"):
            return _with_order(layout, headings)
    if lobbies and numbered and len(in_a_row) > 2 and not _by_side(headings, "score", "place", "result"):
        return _finishing_order(headings, in_a_row)
    return None


def _scores_two_sides(headings: Headings) -> bool:
    """Four players with a score each, or with only a winner, need not be two pairs."""
    scores = sum(map(len, _by_side(headings, "score").values()))
    return scores <= 2 and bool(_by_side(headings, "score", "set", "result"))


def _take_sides(layout: Layout, headings: Headings, sides: dict[str, list[int]]) -> None:
    layout.labels = tuple(sorted(sides, key=lambda label: label in _SECOND_SIDES))
    ids = _by_side(headings, "id")
    for number, label in enumerate(layout.labels, 1):
        columns = sides[label]
        # Beside its members, a bare "Team 1" is only the team's name.
        members = [index for index in columns if headings[index] != ("team", (label,))]
        if len(members) > 1 or len(columns) == len(members):
            columns = members
        whole_team = len(columns) == 1 and headings[columns[0]].noun == "team"
        layout.take(f"team{number}" if whole_team else f"player{number}", columns)
        if len(ids.get(label, ())) == len(columns) and ids[label] != columns:
            layout.take(f"id{number}", ids[label])
    _take_scores(layout, headings)


def _take_scores(layout: Layout, headings: Headings) -> None:
    scores = _by_side(headings, "score")
    unlabelled = scores.pop("", [])
    if "opponent" in scores and unlabelled:
        scores[layout.labels[0]] = unlabelled
    if all(label in scores for label in layout.labels):
        pair = [scores[label][0] for label in layout.labels]
    elif len(scores) == 2 and not scores.keys() & {"winner", "loser"}:
        pair = [scores[label][0] for label in sorted(scores, key=lambda label: label in _SECOND_SIDES)]
        # "Score 1" and "FTHG" are the home side's, even where the away side's column comes first.
        pair = pair[::-1] if layout.labels[0] == "away" and "1" in scores else pair
    elif len(unlabelled) == 2:
        first, second = (layout.roles.get(f"player{side}") or layout.roles[f"team{side}"] for side in (1, 2))
        pair = unlabelled if first < second else unlabelled[::-1]
    else:
        pair = []
    layout.take("score1", pair[:1])
    layout.take("score2", pair[1:])
    if len(unlabelled) == 1 and unlabelled[0] not in pair:
        layout.take("score", unlabelled)
    if not layout.has("score", "score1"):
        layout.take("set", [index for index, (noun, labels) in headings.items() if noun == "set" and len(labels) == 1])
