"""A tournament's settings, and which of them each format has a use for."""

from dataclasses import dataclass, fields
from typing import Any

from bot.i18n import Text, _, raw
from bot.scoring.formula import MAX_LENGTH, parse
from bot.scoring.league.event import Finish, Terms
from bot.scoring.league.figures import require_figures
from bot.scoring.ratings.system import MAX_LOBBY, MAX_TEAM
from bot.scoring.settings import Number, OneOf, Settings, Switch, Typed, setting, settings_of
from bot.scoring.tournaments import MAX_ENTRANTS, MAX_ROUNDS, Format, Plan, Round, Stage

MAX_BEST_OF = 99

SIGN_UP, FORMAT, GAMES = _("Sign-up"), _("The draw"), _("Its games")
RATINGS, RANDOM, FIRST_COME = "ratings", "random", "signup"
SEEDINGS = {RATINGS: _("by rating"), RANDOM: _("at random"), FIRST_COME: _("in the order of signing up")}

_AS_BEFORE = _("as earlier rounds")


class PointsFormula(Typed):
    longest = MAX_LENGTH

    @property
    def allowed(self) -> Text:
        return _("A league formula of p players and the place f")

    def fits(self, value: Any) -> bool:
        return isinstance(value, str)

    def check(self, name: object, value: str) -> None:
        require_figures(parse(value), Terms(), [Finish(1), Finish(2)])

    def read(self, text: str) -> str:
        return parse(text).text

    def words(self, value: str) -> Text:
        return raw("{formula}", formula=value)


@dataclass(frozen=True, slots=True)
class Options:
    team_size: int = setting(1, Number(1, MAX_TEAM), SIGN_UP, _("Team size"), _("Players in a team: 2 for doubles"))
    cap: int = setting(
        MAX_ENTRANTS,
        Number(2, MAX_ENTRANTS),
        SIGN_UP,
        _("Most entrants"),
        _("How many can enter. Later ones go on a waiting list"),
    )
    seeding: str = setting(
        RATINGS, OneOf(SEEDINGS), SIGN_UP, _("Seeding"), _("The order of those who are not seeded by hand")
    )
    third_place: bool = setting(
        False, Switch(), FORMAT, _("Third-place match"), _("Whether the semi-finals' losers play for third place")
    )
    reset: bool = setting(
        True, Switch(), FORMAT, _("Grand final reset"), _("Whether it is played again if the losers' side wins it")
    )
    cycles: int = setting(1, Number(1, 2), FORMAT, _("Times round"), _("How often each pair meets: 1 or 2"))
    groups: int = setting(
        0,
        Number(0, MAX_ENTRANTS // 2, zero=_("as few as possible")),
        FORMAT,
        _("Groups"),
        _("The number of round-robin groups"),
    )
    rounds: int = setting(
        0,
        Number(0, MAX_ROUNDS, zero=_("the usual number")),
        FORMAT,
        _("Rounds"),
        _("Rounds of Swiss, or of lobbies before their final"),
    )
    advance: int = setting(
        0,
        Number(0, MAX_ENTRANTS, zero=_("none, or 2 from each of several groups")),
        FORMAT,
        _("Through to a knockout"),
        _("How many in all go on from the tables to a knockout"),
    )
    win_points: float = setting(
        1, Number(1, 100, whole=False), FORMAT, _("Points for a win"), _("What a win is worth in the table")
    )
    draw_points: float = setting(
        0.5, Number(0, 100, whole=False), FORMAT, _("Points for a draw"), _("What a draw is worth in the table")
    )
    lobby_size: int = setting(8, Number(3, MAX_LOBBY), FORMAT, _("Lobby size"), _("The most players in one lobby"))
    formula: str = setting(
        "p - f + 1", PointsFormula(), FORMAT, _("Points by place"), _("What each place in a lobby is worth")
    )
    final: bool = setting(
        True, Switch(), FORMAT, _("Final lobby"), _("Whether the best of several lobbies play one more for the title")
    )
    rated: bool = setting(True, Switch(), GAMES, _("Rated"), _("Whether its games move ratings on the ladder"))
    best_of: int = setting(
        0,
        Number(0, MAX_BEST_OF, zero=_("as on the ladder")),
        GAMES,
        _("Best of"),
        _("The most games or sets that a match can take"),
    )
    best_of_knockout: int = setting(
        0,
        Number(0, MAX_BEST_OF, zero=_AS_BEFORE),
        GAMES,
        _("Best of, in the knockout"),
        _("The length of a match after the tables"),
    )
    best_of_semi: int = setting(
        0,
        Number(0, MAX_BEST_OF, zero=_AS_BEFORE),
        GAMES,
        _("Best of, from the semi-finals"),
        _("Also for third place, and the winners' and losers' finals"),
    )
    best_of_final: int = setting(
        0,
        Number(0, MAX_BEST_OF, zero=_AS_BEFORE),
        GAMES,
        _("Best of, in the final"),
        _("The length of the match for the title"),
    )
    threads: bool = setting(False, Switch(), GAMES, _("Threads"), _("Whether each game gets a thread of its own"))
    deadline_hours: int = setting(
        0,
        Number(0, 24 * 60, zero=_("no deadline")),
        GAMES,
        _("Hours for a game"),
        _("Moderators are told of a game that has no result this long after it was announced"),
    )
    round_days: int = setting(
        0,
        Number(0, 60, zero=_("no deadline")),
        GAMES,
        _("Days for a round"),
        _("For a league of weeks: each round is announced in time, and has a deadline"),
    )

    def plan(self, shape: Format) -> Plan:
        return Plan(shape, **{each.name: getattr(self, each.name) for each in fields(Plan)[1:]})

    def best_of_in(self, round_: Round) -> int:
        """0 leaves it to the ladder."""
        if not round_.stage.is_bracket:
            return 0 if round_.stage.is_lobby else self.best_of
        is_late = round_.is_final or round_.of - round_.number <= (round_.stage is Stage.KNOCKOUT)
        latest_first = (self.best_of_final * round_.is_final, self.best_of_semi * is_late, self.best_of_knockout)
        return next(filter(None, latest_first), self.best_of)


SETTINGS = settings_of(Options())
# The draw is derived from the others, or has been played under them.
CHANGEABLE_IN_PLAY = {name for name, each in SETTINGS.items() if each.section == GAMES} - {"rated"}

_TABLES = {Format.ROUND_ROBIN, Format.SWISS}
_ONLY_IN = {
    **dict.fromkeys(["team_size", "best_of", "best_of_semi", "best_of_final"], {*Format} - {Format.LOBBIES}),
    **dict.fromkeys(["advance", "win_points", "draw_points", "best_of_knockout"], _TABLES),
    **{name: {Format.ROUND_ROBIN} for name in ("cycles", "groups", "round_days")},
    **{name: {Format.LOBBIES} for name in ("lobby_size", "formula", "final")},
    "third_place": {Format.SINGLE, *_TABLES},
    "reset": {Format.DOUBLE},
    "rounds": {Format.SWISS, Format.LOBBIES},
}


def settings_for(shape: Format) -> Settings:
    return {name: each for name, each in SETTINGS.items() if shape in _ONLY_IN.get(name, Format)}
