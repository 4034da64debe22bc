"""Which column holds what: the readings that a row of headings, or the columns option, allows."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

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
    "is_final",
)
PEOPLE = ("player", "team", "role")
# What a block of columns can say of each player in its event.
BLOCK_FIELDS = ("player", "place", "score", "strokes", "points", "net", "buy_in", *FINISH_FIELDS)
BLOCK_ORDERS = ("place", "net", "points", "score", "strokes", "winnings")
OWN_ROLES = ("own_place", "own_score", "own_strokes", "own_result", "own_net")
CROSS_ROLES = ("cross", "cross_each", "cross_wins", "swiss")
SIDE_RESULTS = ("score", "score1", "set", "set_for", "result", "winner", "loser", "won1", "won2")

# Roles that no header suggests, so that only the columns option names them.
_OPTION_ONLY = {*OWN_ROLES, *CROSS_ROLES, *(f"event_{role}" for role in BLOCK_FIELDS)}
_OPTION_ONLY |= {"set", "set_for", "set_against", "won1", "won2", "order"}
# Results and scores are told from the first side, and these come second wherever their columns stand.
_SECOND_SIDES = {"2", "b", "loser", "opponent"}
_STANDINGS = {"place", "rank", "score", "points", "rating", "matches", "tally", "wins"}

Headings = dict[int, Heading]


class Purpose(Enum):
    LADDER = auto()
    LOBBIES = auto()
    LEAGUE = auto()


class Form(Enum):
    """How the rows hold the results."""

    ROWS = auto()
    ORDER = auto()
    """Names in finishing order across a row."""
    SEATS = auto()
    """Names across a row, each with a score or a place, or beside a winner."""
    OWN = auto()
    """A column for each player."""
    BLOCKS = auto()
    """A column, or several, for each event."""
    CROSS = auto()


@dataclass(slots=True)
class Layout:
    """The column numbers of each role. `labels` are what the header calls the two sides."""

    shape: Shape
    roles: dict[str, list[int]] = field(default_factory=dict)
    labels: tuple[str, ...] = ()
    form: Form = Form.ROWS
    sure: bool = True
    """False where the header allows this reading, but does not state it."""
    lowest_wins: bool = False
    """Between two sides. Elsewhere the role `strokes` says so."""

    def take(self, role: str, columns: Sequence[int]) -> None:
        if columns:
            self.roles[role] = list(columns)

    def take_first(self, headings: Headings, *nouns: str) -> "Layout":
        for noun in nouns:
            self.take(noun, plain_columns(headings, noun)[:1])
        return self

    def has(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)

    def columns(self, *roles: str) -> list[int]:
        return [column for role in roles for column in self.roles.get(role, ())]

    def side(self, number: int) -> list[int]:
        return self.columns(f"player{number}", f"team{number}", "pairing")

    def changed(self, **roles: list[int]) -> "Layout":
        return replace(self, roles={role: columns for role, columns in (self.roles | roles).items() if columns})

    @property
    def by_column(self) -> dict[int, str]:
        return {column: role for role, columns in self.roles.items() for column in columns}

    @property
    def people(self) -> list[int]:
        """The columns whose cells name players."""
        named = r"player\d*|team\d|pairing|players|order|event_player" + (
            r"|place\d+" if self.form is Form.ORDER else ""
        )
        return [column for column, role in self.by_column.items() if re.fullmatch(named, role)]

    @property
    def names_only(self) -> bool:
        """Whether the order of the names is the whole result, so that any row of words passes for one."""
        return self.form is Form.ORDER or (self.shape is Shape.SIDES and not self.has(*SIDE_RESULTS))

    def spelled(self) -> str:
        """As the columns option would say it."""
        names = self.by_column
        if self.labels in (("winner", "loser"), ("black", "white")):
            names |= {column: label for side, label in enumerate(self.labels, 1) for column in self.side(side)}
            names |= {c: f"{label}_id" for side, label in enumerate(self.labels, 1) for c in self.columns(f"id{side}")}
        return spelled(names)


def spelled(names: Mapping[int, str]) -> str:
    return ",".join(names.get(index, "-") for index in range(max(names) + 1))


def headings_of(cells: Sequence[str]) -> Headings:
    return {index: found for index, cell in enumerate(cells) if cell and (found := heading(cell))}


def heads_standings(cells: Sequence[str]) -> bool:
    """Whether a row reads like "Player, Wins" or "Rank, Name"."""
    nouns = {found.noun for cell in cells if (found := heading(cell)) and (not found.labels or found.noun == "tally")}
    return bool(nouns & {"player", "team"} and nouns & _STANDINGS)


def named_columns(columns: str) -> Headings:
    headings = {}
    for index, name in enumerate(name.strip() for name in re.split("[,;]", columns)):
        if found := Heading(name) if name in _OPTION_ONLY else heading(name):
            headings[index] = found
        elif name not in ("-", ""):
            raise UserError(
                _(
                    "“{name}” is not a column name. Use {known}, or - to skip a column.",
                    name=name[:40],
                    known="date, time, player1, player2, team1, team2, score, score1, score2, result, winner, loser, "
                    "match, event, player, place, place1, place2, rating, matches",
                )
            )
    return headings


def plain_columns(headings: Headings, noun: str) -> list[int]:
    return [index for index, found in headings.items() if found == (noun, ())]


def layouts(headings: Headings, purpose: Purpose) -> list[Layout]:
    """The likeliest first."""
    headings = _resolved(headings, purpose)
    shape = Shape.EVENTS if purpose is Purpose.LEAGUE else Shape.LOBBIES_LONG
    matrices = [_own_columns(headings, shape), _blocks(headings, shape)]
    if purpose is Purpose.LEAGUE:
        found = [*matrices, _order(headings), _seats(headings), _standings(headings), _events(headings)]
        return [_with_year(_for_league(each, headings), headings) for each in found if each]
    found = [_crosstable(headings), *matrices, _order(headings), _sides(headings), _seats(headings)]
    tables = [_long(headings), _ratings(headings)]
    # "Rank, Name, Rating" is a table of standings, and not one big lobby.
    found += tables if tables[0] and tables[0].has("match") else tables[::-1]
    return [_with_year(each, headings) for each in (*found, _bare_order(headings, purpose)) if each]


def _with_year(layout: Layout, headings: Headings) -> Layout:
    dated = layout.has("date") and plain_columns(headings, "year")
    return layout.take_first(headings, "year", "month") if dated else layout


def _resolved(headings: Headings, purpose: Purpose) -> Headings:
    """Resolves ambiguous headers from the other columns."""
    nouns = [found.noun for found in headings.values()]
    people = [found for found in headings.values() if found.noun in PEOPLE]
    one_a_row = bool(people) and not any(found.labels for found in people) and len(set(people)) == len(people)
    meanings = {}
    if not plain_columns(headings, "place"):
        meanings["rank"] = "place"
    if not one_a_row:
        meanings["wins"] = "score"
    # Beside sets or goals, points do not decide a match.
    if "score" not in [meanings.get(noun, noun) for noun in nouns] and not (purpose is Purpose.LEAGUE and one_a_row):
        meanings["points"] = "score"
    # In "Name, Elo, W, L", the last two are no players.
    counts = nouns.count("tally") > 1 and any(not found.labels for found in people)
    meanings["tally"] = "team"
    return {
        index: Heading("wins" if labels == ("winner",) else "losses")
        if noun == "tally" and counts
        else Heading(meanings.get(noun, noun), labels)
        for index, (noun, labels) in headings.items()
    }


def _first_of(headings: Headings, *nouns: str) -> list[int]:
    return [index for noun in nouns for index in plain_columns(headings, noun)][:1]


def _labelled(headings: Headings, label: str) -> list[int]:
    return [index for index, found in headings.items() if found.noun in PEOPLE and found.labels == (label,)]


def _one_player_a_row(shape: Shape, headings: Headings) -> Layout:
    layout = Layout(shape)
    names, ids = _first_of(headings, "player", "team", "surname"), plain_columns(headings, "id")
    layout.take("player", (names or ids)[:1])
    layout.take("id", ids[-1:] if names else [])
    layout.take("surname", [index for index in plain_columns(headings, "surname")[:1] if index not in names])
    return layout


def _events(headings: Headings) -> Layout | None:
    layout = _one_player_a_row(Shape.EVENTS, headings).take_first(headings, "points", "table", *FINISH_FIELDS)
    layout.take("place", _first_of(headings, "place", "result"))
    if not layout.has("place"):
        layout.take_first(headings, "net")
        if not layout.has("net", "winnings", "points"):
            layout.take_first(headings, "score", "strokes")
        # Points and money may put the players in different orders, and rebuys may be counts or sums.
        has_money = layout.has("net", "winnings")
        costs_unclear = layout.has("rebuys", "addons") and not layout.has("net", "spent")
        layout.sure = not (has_money and (layout.has("points") or costs_unclear))
    ordered = layout.has("place", "net", "winnings", "points", "score", "strokes")
    return layout if layout.has("player") and ordered else None


def _for_league(layout: Layout, headings: Headings) -> Layout:
    if layout.shape is not Shape.STANDINGS and layout.form is not Form.BLOCKS:
        layout.shape = Shape.EVENTS
        layout.roles.pop("match", None)
        layout.take_first(headings, "date", "time", *EVENT_FIELDS)
        layout.take("event", _first_of(headings, "event", "match"))
        if not layout.has("event", "date"):
            layout.take("event", _first_of(headings, "session", "year"))
    return layout


def _standings(headings: Headings) -> Layout | None:
    layout = _one_player_a_row(Shape.STANDINGS, headings).take_first(headings, "wins")
    layout.take("points", _first_of(headings, "points", "total", "score"))
    layout.take("events", _first_of(headings, "events", "matches"))
    of_one_event = _first_of(headings, "event", "match", "session", "date")
    if not layout.has("events", "wins"):
        of_one_event += _first_of(headings, "place", "result")
    return layout if layout.has("player") and layout.has("points") and not of_one_event else None


def _ratings(headings: Headings) -> Layout | None:
    layout = _one_player_a_row(Shape.RATINGS, headings)
    layout.take_first(headings, "matches", "wins", "losses", "peak")
    layout.take("draws", _first_of(headings, "draws", "draw"))
    layout.take("rating", _first_of(headings, "earned", "rating"))
    return layout if layout.has("player") and layout.has("rating") else None


def _long(headings: Headings) -> Layout | None:
    layout = _one_player_a_row(Shape.LOBBIES_LONG, headings).take_first(headings, "date", "time", "place", "table")
    layout.take("match", [index for noun in ("event", "round", "match") for index in _first_of(headings, noun)])
    if plain_columns(headings, "player"):
        layout.take_first(headings, "team")
    if not layout.has("place") and layout.has("match", "date"):
        layout.take_first(headings, "result")
        layout.take("winner", [] if layout.has("result") else _labelled(headings, "winner")[:1])
        # A team that won may well have the player with the fewest points.
        if not layout.has("result") and not (layout.has("winner") and layout.has("team")):
            _take_figure(layout, headings)
        layout.sure &= layout.has("match")
    if not layout.has("match", "date") and _first_of(headings, "rating", "matches", "events", "wins", "losses"):
        return None
    ordered = layout.has("place", "result", "winner", "score", "strokes", "net", "winnings")
    return layout if layout.has("player") and ordered else None


def _take_figure(layout: Layout, headings: Headings) -> None:
    for noun in ("score", "total", "wins", "strokes", "net", "winnings"):
        if column := _first_of(headings, noun):
            layout.take("score" if noun in ("total", "wins") else noun, column)
            if noun == "winnings":
                layout.take("spent", _first_of(headings, "spent", "buy_in"))
                layout.sure = False
            return


def _order(headings: Headings) -> Layout | None:
    if in_one_cell := _first_of(headings, "order"):
        return _with_order(Layout(Shape.LOBBIES_WIDE, {"order": in_one_cell}, form=Form.ORDER), headings)
    places = {
        int(labels[0]): index
        for index, (noun, labels) in headings.items()
        if (noun == "place" and labels and labels[0].isdecimal())
    }
    winners = [index for index, found in headings.items() if found == ("team", ("winner",))]
    if 1 not in places and winners:
        places[1] = winners.pop(0)
    if len(places) < 2 or sorted(places) != list(range(1, len(places) + 1)):
        return None
    # Beside a result, "First, Second" is the order of play.
    if (
        any(noun == "player" for noun, _labels in headings.values())
        or winners
        or _first_of(headings, "score", "result")
    ):
        return None
    return _finishing_order(headings, [places[place] for place in sorted(places)])


def _bare_order(headings: Headings, purpose: Purpose) -> Layout | None:
    """On a ladder for lobbies, a bare row of "Player 1, Player 2, …" stands for a finishing order."""
    seats = _by_side(headings, *PEOPLE)
    in_a_row = [index for columns in seats.values() for index in columns]
    if purpose is not Purpose.LOBBIES or len(in_a_row) < 3 or _by_side(headings, "score", "place", "result"):
        return None
    return _finishing_order(headings, in_a_row) if all(label.isdecimal() or not label for label in seats) else None


def _finishing_order(headings: Headings, columns: list[int]) -> Layout:
    roles = {f"place{place}": [index] for place, index in enumerate(columns, 1)}
    return _with_order(Layout(Shape.LOBBIES_WIDE, roles, form=Form.ORDER), headings)


def _with_order(layout: Layout, headings: Headings) -> Layout:
    layout.take("match", _first_of(headings, "match", "number"))
    return layout.take_first(headings, "date", "time")


def _by_side(headings: Headings, *nouns: str) -> dict[str, list[int]]:
    sides = defaultdict(list)
    for index, (noun, labels) in headings.items():
        if noun in nouns:
            sides[labels[0] if labels else ""].append(index)
    return dict(sides)


def _seats(headings: Headings) -> Layout | None:
    layout = Layout(Shape.LOBBIES_WIDE, form=Form.SEATS)
    seats = _by_side(headings, *PEOPLE)
    layout.take("winner", seats.pop("winner", [])[:1])
    if seats.keys() == {""} and len(seats[""]) == 1 and plain_columns(headings, "team") and layout.has("winner"):
        layout.take("players", seats[""])
        return _with_order(layout, headings)
    columns = [index for each in seats.values() for index in each]
    one_each = len(seats) == len(columns) or (seats.keys() == {""} and len({headings[i] for i in columns}) == 1)
    if len(columns) < 2 or not one_each or "loser" in seats:
        return None
    for noun in ("place", "score", "strokes"):
        figures = _by_side(headings, noun)
        found = [figures[label][0] for label in seats] if figures.keys() >= seats.keys() and len(seats) > 1 else []
        if len(found := found or figures.get("", [])) == len(columns):
            layout.roles |= {f"{noun}{seat}": [index] for seat, index in enumerate(found, 1)}
            break
    if not layout.roles:
        return None
    layout.roles |= {f"player{seat}": [index] for seat, index in enumerate(columns, 1)}
    return _with_order(layout, headings)


def _own_columns(headings: Headings, shape: Shape) -> Layout | None:
    for role in OWN_ROLES:
        if len(columns := plain_columns(headings, role)) > 1:
            return Layout(shape, {role: columns}, form=Form.OWN).take_first(headings, "date", "time")
    return None


def _blocks(headings: Headings, shape: Shape) -> Layout | None:
    layout = _one_player_a_row(shape, headings)
    layout.form = Form.BLOCKS
    for role in BLOCK_FIELDS:
        layout.take(f"event_{role}", plain_columns(headings, f"event_{role}"))
    ordered = layout.has(*(f"event_{role}" for role in BLOCK_ORDERS))
    return layout if layout.has("player", "event_player") and ordered else None


def _crosstable(headings: Headings) -> Layout | None:
    layout = _one_player_a_row(Shape.SIDES, headings)
    layout.form = Form.CROSS
    for role in CROSS_ROLES:
        if len(columns := plain_columns(headings, role)) > 1 and layout.has("player"):
            return layout.changed(**{role: columns}, number=_first_of(headings, "number") if role == "swiss" else [])
    return None


def _sides(headings: Headings) -> Layout | None:
    layout = Layout(Shape.SIDES).take_first(headings, "result", "draw", "status", "finished", "won1", "won2")
    sides = _by_side(headings, *PEOPLE) or _by_side(headings, "id")
    if plain_columns(headings, "player") and plain_columns(headings, "team"):
        del sides[""]
    paired = [] if sides.keys() - {"winner", "loser"} or len(sides) == 2 else _first_of(headings, "pairing")
    if len(sides.keys() - {"winner", "loser"}) >= 2 or len(sides.get("", ())) == 2 or paired:
        layout.take("winner", sides.pop("winner", [])[:1])
        losers = sides.pop("loser", [])
        layout.take("loser", [] if layout.has("winner") else losers[:1])
    if len(sides) > 2:
        sides.pop("", None)
    in_a_row = [index for columns in sides.values() for index in columns]
    numbered = all(label.isdecimal() or not label for label in sides)
    if numbered and len(sides) != 2 and (len(in_a_row) == 2 or (len(in_a_row) == 4 and _scores_two_sides(headings))):
        half = len(in_a_row) // 2
        sides = {"1": in_a_row[:half], "2": in_a_row[half:]}
    if paired:
        layout.labels = "1", "2"
        layout.take("pairing", paired)
    elif len(sides) == 2 and sides.keys() != {"", "winner"}:
        _take_sides(layout, headings, sides)
    else:
        return None
    _take_scores(layout, headings)
    return _with_order(layout, headings) if not layout.names_only or layout.labels == ("winner", "loser") else None


def _scores_two_sides(headings: Headings) -> bool:
    """Four players with a score each, or with only a winner, need not be two pairs."""
    scores = sum(map(len, _by_side(headings, "score").values()))
    return scores <= 2 and bool(_by_side(headings, "score", "set", "result"))


def _take_sides(layout: Layout, headings: Headings, sides: dict[str, list[int]]) -> None:
    layout.labels = tuple(sorted(sides, key=lambda label: label in _SECOND_SIDES))
    ids, flags = _by_side(headings, "id"), _by_side(headings, "won")
    for number, label in enumerate(layout.labels, 1):
        columns = sides[label]
        # Beside its members, a bare "Team 1" is only the team's name.
        members = [index for index in columns if headings[index] != ("team", (label,))]
        if len(members) > 1 or len(columns) == len(members):
            columns = members
        whole_team = len(columns) == 1 and headings[columns[0]].noun == "team"
        layout.take(f"team{number}" if whole_team else f"player{number}", columns)
        layout.take(f"won{number}", flags.get(label, [])[:1])
        if len(ids.get(label, ())) == len(columns) and ids[label] != columns:
            layout.take(f"id{number}", ids[label])


def _take_scores(layout: Layout, headings: Headings) -> None:
    scores = _by_side(headings, "score")
    unlabelled = scores.pop("", [])
    if "opponent" in scores and unlabelled:
        scores[layout.labels[0]] = unlabelled
    # A side's own score goes before those of its members.
    for columns in scores.values():
        columns.sort(key=lambda index: len(headings[index].labels))
    if all(label in scores for label in layout.labels):
        pair = [scores[label][0] for label in layout.labels]
    elif len(scores) == 2 and not scores.keys() & {"winner", "loser"}:
        pair = [scores[label][0] for label in sorted(scores, key=lambda label: label in _SECOND_SIDES)]
        # "Score 1" and "FTHG" are the home side's, even where the away side's column comes first.
        pair = pair[::-1] if layout.labels[0] == "away" and "1" in scores else pair
    elif len(unlabelled) == 2:
        pair = unlabelled if layout.side(1) <= layout.side(2) else unlabelled[::-1]
    else:
        pair = []
    layout.take("score1", pair[:1])
    layout.take("score2", pair[1:])
    layout.sure = all(len(headings[index].labels) < 2 for index in pair) or layout.has("winner", "result")
    if len(unlabelled) == 1 and unlabelled[0] not in pair:
        layout.take("score", unlabelled)
    if not layout.has("score", "score1"):
        _take_sets(layout, headings)


def _take_sets(layout: Layout, headings: Headings) -> None:
    sets = {index: labels for index, (noun, labels) in headings.items() if noun == "set"}
    layout.take("set", [index for index, labels in sets.items() if len(labels) < 2])
    by_side = [[i for i, labels in sets.items() if len(labels) == 2 and labels[0] == side] for side in layout.labels]
    if not all(by_side):
        by_side = [plain_columns(headings, "set_for"), plain_columns(headings, "set_against")]
    if len(by_side[0]) == len(by_side[1]) and not layout.has("set"):
        layout.take("set_for", by_side[0])
        layout.take("set_against", by_side[1])
    if layout.has("set", "set_for"):
        layout.take_first(headings, "decider")
