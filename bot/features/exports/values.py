"""What each column of a server's JSON may hold, beyond its type. A check raises if its value is unfit."""

import json
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from math import isfinite
from typing import Any, get_type_hints
from zoneinfo import available_timezones

from bot.core.games import OWNERS
from bot.features.imports.sheets.ratings import MAX_MATCHES, MAX_RATING
from bot.features.leagues import usual
from bot.features.nicknames import templates
from bot.features.nights.running import check_terms
from bot.features.queue import settings as queue_settings
from bot.features.queue.drafting import MAPS_OFFERED
from bot.features.roles.bands import Measure
from bot.features.seasons.cycle import LADDER_SETTINGS
from bot.features.tournaments import options as tournament_options
from bot.features.wheels.files import build_wheel, load_document
from bot.i18n import LANGUAGES
from bot.scoring import formula
from bot.scoring.league import standings
from bot.scoring.league.event import MAX_FINISHERS, Finish, Terms
from bot.scoring.league.points import MAX_POINTS, Ties
from bot.scoring.name_lists import Names
from bot.scoring.ratings.kinds import KINDS, SYSTEMS
from bot.scoring.ratings.lengths import Lengths
from bot.scoring.ratings.own_ranks import MAX_RANKS
from bot.scoring.ratings.system import MAX_LOBBY, MAX_TEAM
from bot.scoring.settings import check_stored
from bot.scoring.teams import positions
from bot.scoring.tournaments import MAX_ENTRANTS, MAX_ROUNDS, Format
from bot.scoring.wheel import check_bet, playable
from bot.scoring.wheel.resuming import Progress
from bot.text import nicknames
from bot.text.moments import YEARS
from bot.text.names import MAX_NAME_LENGTH
from bot.text.score import parse_score
from storage import claims, reimports, tournaments
from storage.engine.schema import TableSchema
from storage.games import Answer, Phase
from storage.imports import Content
from storage.leagues import nights
from storage.matches import Notice, Quorum, Referral, Status
from storage.nicknames import State
from storage.queue import drafts, subs

# With a day to spare at each end, for time zones.
_EARLIEST = int(datetime(YEARS.start - 1, 12, 31, tzinfo=UTC).timestamp())
_LATEST = int(datetime(YEARS.stop, 1, 2, tzinfo=UTC).timestamp())
_MAX_ID = 2**63 - 1
# Commands take numbers up to this.
_MAX_NUMBER = 10**9
_MAX_SEQ = 2**53
_MOST_RANKS = max(MAX_RANKS, *(len(system.ranks) for system in SYSTEMS))
# A name gains a number when its guest is linked.
_MAX_STORED_NAME = 2 * MAX_NAME_LENGTH

_FLAGS = """is_leaver was_leaver is_captain was_late
    hidden banned archived confirmed absolute voided undone dated made_target deleted reversed held blocked
    has_voice is_housed is_voiced
    wanted paused excused allowed is_unrated needs_winner checking_in checked_in alerted
    withdrawn absent announces_end covers_matches passed_ban on_behalf final_decides required objects is_hunter"""
# By "table.column", or by a column's name in any table.
_RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(_FLAGS.split(), (0, 1)),
    **dict.fromkeys(["seq", "last_seq", "revision"], (0, _MAX_SEQ)),
    **dict.fromkeys(["last_match_number", "last_event_number", "added", "revised"], (0, _MAX_NUMBER)),
    **dict.fromkeys(["number", "season_number", "event_number", "wheel_spins.top"], (1, _MAX_NUMBER)),
    # An import's newcomers have negative ids until they are stored, and new ids follow the greatest.
    "id": (1, _MAX_SEQ),
    "guilds.id": (0, _MAX_ID),
    "discord_id": (1, _MAX_ID),
    "keep": (0, 1),
    "points": (-MAX_POINTS, MAX_POINTS),
    "adjustments.points": (-MAX_RATING, MAX_RATING),
    "adjustments.peak": (-MAX_RATING, MAX_RATING),
    **{f"adjustments.{column}": (0, MAX_MATCHES) for column in ("played", "wins", "losses", "draws")},
    **{f"league_openings.{column}": (0, standings.MAX_EVENTS) for column in ("events", "wins")},
    "participants.first_place": (1, MAX_LOBBY),
    "league_seasons.qualifiers": (0, MAX_FINISHERS),
    "queues.size": (1, MAX_LOBBY),
    "challenges.team_size": (1, MAX_TEAM),
    "game_seats.side": (0, MAX_LOBBY - 1),
    "game_seats.place": (1, MAX_LOBBY),
    "game_seats.party": (0, MAX_LOBBY),
    "game_seats.wishes": (0, 2**positions.MAX_SEATS - 1),
    "game_seats.vote": (0, MAX_LOBBY),
    "queue_entries.short_size": (2, MAX_LOBBY),
    "recaps.weekday": (0, 6),
    **{f"tournament_entrants.{column}": (1, MAX_ENTRANTS) for column in ("seed", "place")},
    **{f"tournament_entrants.{column}": (1, _MAX_NUMBER) for column in ("turn", "left_turn")},
    "tournament_entrants.left_phase": (0, 2),
    "tournament_pairings.number": (1, MAX_ROUNDS),
}
# A ladder's first season, and whatever holds from its start, comes before every date.
FROM_THE_BEGINNING = {"seasons.at", "rule_changes.at", "adjustments.at"}


def range_of(table: TableSchema, column: str) -> tuple[float, float, str] | None:
    """The least and the greatest value that fits, and the same in words."""
    if column in ("at", "deadline") or column.endswith("_at"):
        return _EARLIEST, _LATEST, f"a moment from {YEARS[0]} to {YEARS[-1]}, in seconds since 1970"
    if found := _RANGES.get(f"{table.name}.{column}") or _RANGES.get(column):
        return *found, "from {:,} to {:,}".format(*found)
    return None


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def _one_of(choices: Iterable[str]) -> Callable[[str], None]:
    known = list(choices)
    return lambda value: _require(value in known, f"It must be one of: {', '.join(known)}")


def _places(least: int) -> Callable[[str], None]:
    def check(stored: str) -> None:
        places = json.loads(stored)
        is_list = isinstance(places, list) and 0 < len(places) <= MAX_LOBBY - 2
        if not (is_list and all(type(place) is int and least <= place <= MAX_LOBBY for place in places)):
            raise ValueError(f"It must list up to {MAX_LOBBY - 2} places, from {least} to {MAX_LOBBY}")

    return check


def _check_seeds(seeds: object) -> None:
    is_list = isinstance(seeds, list) and len(seeds) <= MAX_LOBBY and all(type(each) is int for each in seeds)
    _require(is_list, f"It must list up to {MAX_LOBBY} seeds")


def _check_pairing(text: str) -> None:
    pairing = json.loads(text)
    _require(isinstance(pairing, list) and all(pairing), "It must list the seeds of each game")
    for seeds in pairing:
        _check_seeds(seeds)


def _check_name(name: str) -> None:
    _require(bool(name.strip()), "A name cannot be empty")
    _require(len(name) <= _MAX_STORED_NAME, "That is too long for a name")


def _check_zone(name: str) -> None:
    _require(name in available_timezones(), "That is not a time zone, such as Europe/Berlin")


def _json_object(text: str) -> dict[str, Any]:
    found = json.loads(text)
    _require(isinstance(found, dict), "It must be a JSON object")
    return dict(found)


def _check_fields(record: type, values: dict[str, Any]) -> None:
    """That each is a field of a dataclass, and has that field's type."""
    types = get_type_hints(record)
    for name, value in values.items():
        _require(name in types, f"There is no setting {name}")
        if isinstance(value, bool) or types[name] is bool:
            fits = isinstance(value, bool) and types[name] is bool
        else:
            fits = isinstance(value, types[name]) or (isinstance(value, int) and isinstance(0.0, types[name]))
        _require(fits and (not isinstance(value, float) or isfinite(value)), f"{name} cannot be {json.dumps(value)}")


def _check_league_rules(counting: str, count: int, min_events: int) -> None:
    standings.Rules(standings.Counting(counting), count, min_events)


def _check_night_terms(text: str) -> None:
    _check_fields(Terms, terms := _json_object(text))
    check_terms(terms)


def _check_wheel(source: str) -> None:
    playable(build_wheel(load_document(source.encode())), 0)


def _check_outcome(text: str) -> None:
    outcome = _json_object(text)
    for turn in outcome["turns"]:
        sector, chance = outcome["odds"][turn["stage"]][turn["sector"]]
        _require(isinstance(sector, str) and 0 <= chance <= 1, "Each of its odds is a name and a chance")


def _check_band(measure: str, low: int | None, high: int | None) -> None:
    ends = [end for end in (low, high) if end is not None]
    _require(bool(ends) and ends == sorted(ends), "A role needs a range, the lower end first")
    if measure == Measure.RANK:
        _require(len(ends) == 2 and all(0 <= end < _MOST_RANKS for end in ends), "There is no such rank")
    elif measure == Measure.PLACE:
        _require(high is not None and high >= 1, "Places start at 1")


def _check_nickname(nickname: str) -> None:
    _require(len(nickname) <= nicknames.MAX_LENGTH, "That is too long for a nickname")


def _check_written(text: str) -> None:
    for parts in json.loads(text):
        _require(isinstance(parts, list) and all(isinstance(part, str) for part in parts), "Each is three strings")
        _check_nickname(nicknames.Nickname(*parts).text)


def _check_draft(maps: str, bans: str, splits: str, step: str | None) -> None:
    names, banned, had = map(json.loads, (maps, bans, splits))
    _require(Names().fits(names) and len(names) <= max(MAPS_OFFERED.values()), "Its maps must be a short list of names")
    is_whole = all(isinstance(each, list) and all(type(n) is int for n in each) for each in (banned, had))
    _require(is_whole and {*banned} <= {*range(len(names))}, "Its bans and splits must be lists of numbers that fit")
    is_about_maps = step in (drafts.Step.BANS, drafts.Step.MAP_VOTE)
    _require(not is_about_maps or len(names) - len(banned) > 1, "It needs two maps to choose from")


# By table and columns. A check gets each different set of values.
CHECKS: dict[tuple[str, ...], Callable[..., object]] = {
    **{(table, "name"): _check_name for table in ("players", "ladders", "leagues", "wheels", "links", "claims")},
    ("guilds", "language"): _one_of(LANGUAGES),
    ("guilds", "time_zone"): _check_zone,
    ("ladders", "kind"): _one_of(KINDS),
    ("matches", "status"): _one_of(Status),
    ("matches", "referral"): _one_of(Referral),
    ("matches", "quorum"): _one_of(Quorum),
    ("queue_subs", "state"): _one_of(subs.State),
    ("matches", "notice"): _one_of(Notice),
    ("matches", "score"): parse_score,
    ("matches", "map"): _check_name,
    ("matches", "strangers"): _places(1),
    ("matches", "first_strangers"): _places(1),
    ("import_revisions", "strangers"): _places(1),
    ("games", "strangers"): _places(0),
    ("participants", "character"): _check_name,
    ("matches", "first_score"): parse_score,
    ("rule_changes", "settings"): _json_object,
    ("audit_log", "details"): _json_object,
    ("league_seasons", "formula"): formula.parse,
    ("league_seasons", "counting"): _one_of(standings.Counting),
    ("league_seasons", "ties"): _one_of(Ties),
    ("league_seasons", "counting", "count", "min_events"): _check_league_rules,
    ("league_seasons", "tie_break"): _one_of(standings.TieBreak),
    ("league_formulas", "formula"): formula.parse,
    ("league_events", "formula"): formula.parse,
    ("league_events", "terms"): lambda text: _check_fields(Terms, _json_object(text)),
    ("leagues", "settings"): lambda text: check_stored(usual.SETTINGS, _json_object(text)),
    ("league_nights", "name"): _check_name,
    ("league_nights", "terms"): _check_night_terms,
    ("night_moves", "kind"): _one_of(nights.Kind),
    ("import_repeats", "kind"): _one_of(reimports.Kind),
    ("import_revisions", "status"): _one_of(Status),
    ("import_revisions", "score"): parse_score,
    ("import_revisions", "terms"): lambda text: _check_fields(Terms, _json_object(text)),
    ("import_revision_seats", "finish"): lambda text: _check_fields(Finish, _json_object(text)),
    ("imports", "content"): _one_of(Content),
    ("wheels", "source"): _check_wheel,
    ("wheels", "bet"): check_bet,
    ("wheel_spins", "outcome"): _check_outcome,
    ("wheel_choices", "source"): _check_wheel,
    ("wheel_choices", "progress"): Progress.load,
    ("rank_roles", "measure"): _one_of(Measure),
    ("rank_roles", "measure", "low", "high"): _check_band,
    ("season_repeats", "settings"): lambda text: check_stored(LADDER_SETTINGS, _json_object(text)),
    ("nickname_templates", "template"): templates.SETTINGS["nickname"].checked,
    ("nicknames", "state"): _one_of(State),
    ("nicknames", "own"): _check_nickname,
    ("nicknames", "written"): _check_written,
    ("claims", "status"): _one_of(claims.Status),
    ("queues", "settings"): lambda text: queue_settings.check(_json_object(text)),
    ("queue_games", "settings"): lambda text: queue_settings.check(_json_object(text)),
    **{(table, "name"): _check_name for table in ("tournaments", "tournament_entrants")},
    ("tournaments", "format"): _one_of(Format),
    ("tournaments", "status"): _one_of(tournaments.Status),
    ("tournaments", "settings"): lambda text: check_stored(tournament_options.SETTINGS, _json_object(text)),
    ("tournament_pairings", "pairing"): _check_pairing,
    **{("tournament_games", column): lambda text: _check_seeds(json.loads(text)) for column in ("seeds", "forfeits")},
    ("games", "owner"): _one_of(OWNERS),
    ("games", "length"): lambda text: _require(Lengths().fits([text]), "It must be a length, such as bo3"),
    ("games", "phase"): _one_of(Phase),
    ("game_seats", "answer"): _one_of(Answer),
    ("games", "map"): _check_name,
    ("game_seats", "position"): _check_name,
    ("position_wishes", "name"): _check_name,
    ("drafts", "method"): _one_of(drafts.Method),
    ("drafts", "step"): _one_of(drafts.Step),
    ("drafts", "maps", "bans", "splits", "step"): _check_draft,
}
