"""Everything about a ladder that its moderators can change."""

from dataclasses import dataclass, replace
from typing import Any

from bot.i18n import Text, _, join
from bot.scoring.name_lists import Names
from bot.scoring.ratings.breaks import Breaks
from bot.scoring.ratings.lengths import Lengths, Way, lengths_of
from bot.scoring.ratings.own_ranks import OwnRanks, rank_at, ranks_of
from bot.scoring.ratings.sizes import Size, Sizes
from bot.scoring.ratings.standing import Standing
from bot.scoring.ratings.system import MAX_LOBBY, RATING, Format, Rank, RatingSystem
from bot.scoring.settings import Number, Settings, Switch, Values, setting, settings_of, values_of

DECAY, BOARD, REPORTS = _("Inactivity decay"), _("The board"), _("Reports")
MATCH_FORMAT, LISTS = _("Match format"), _("Maps and characters")
BREAKS, CHALLENGES = _("Breaks"), _("Challenges")
RANKS = _("Ranks")
SEATS = _("Leavers and strangers")
OFF_UNTIL_WANTED = (
    SEATS,
    RANKS,
    BREAKS,
    CHALLENGES,
    MATCH_FORMAT,
    LISTS,
)
"""Sections that a card of the rules leaves out while nothing in them is set."""
_ONLY_FOR = {
    **dict.fromkeys(["lobby_sizes", "leavers", "max_strangers"], Format.LOBBY),
    **dict.fromkeys(["team_sizes", "lengths", "draws", "score_required", "margin"], Format.SIDES),
    **{f"challenge_{each}": Format.SIDES for each in ("reach", "rest_days", "hours", "play_days", "reminder_hours")},
}


@dataclass(frozen=True, slots=True)
class Rules:
    """A ladder stores only what was changed, so a new default here would rewrite its history."""

    system: RatingSystem
    """It holds its own settings."""
    format: Format
    start: int = setting(
        1500, Number(0, 100_000), RATING, _("Starting rating"), _("The rating that newcomers start with")
    )
    decay: bool = setting(
        True, Switch(), DECAY, _("Idle players decay"), _("Lay decay over the ratings of idle players")
    )
    decay_after_days: int = setting(
        30, Number(0, 3650), DECAY, _("Idle days before it starts"), _("Idle days before decay starts")
    )
    decay_per_day: float = setting(
        1, Number(0, 1000, whole=False), DECAY, _("Points lost a day"), _("Points of decay a day")
    )
    decay_cap: int = setting(100, Number(0, 10_000), DECAY, _("Most points of decay"), _("The most decay there can be"))
    decay_lift_matches: int = setting(
        3, Number(1, 100), DECAY, _("Matches to lift it"), _("Matches that it takes to lift decay")
    )
    min_matches: int = setting(
        1,
        Number(0, 1000),
        BOARD,
        _("Matches this season to be ranked"),
        _("Matches this season to appear on the board"),
    )
    max_idle_days: int = setting(
        365,
        Number(0, 100_000, zero=_("never")),
        BOARD,
        _("Idle days before dropping off"),
        _("Idle days before dropping off the board (0: never)"),
    )
    provisional_matches: int = setting(
        5,
        Number(0, 1000),
        BOARD,
        _("Provisional until this many matches"),
        _("A rating is provisional until this many matches"),
    )
    reminder_hours: int = setting(
        24,
        Number(0, 720, zero=_("never")),
        REPORTS,
        _("Hours until the reminder"),
        _("Hours until the one reminder (0: none)"),
    )
    expiry_hours: int = setting(48, Number(1, 720), REPORTS, _("Hours to confirm"), _("Hours to confirm a report"))
    auto_confirm: bool = setting(
        False, Switch(), REPORTS, _("Silence confirms"), _("Silence confirms a report instead of letting it expire")
    )
    backdate_days: int = setting(
        7, Number(0, 365), REPORTS, _("Days that players can backdate"), _("Days by which players can backdate a match")
    )
    max_open_reports: int = setting(
        10, Number(1, 100), REPORTS, _("Open reports for each player"), _("Open reports that one player can have")
    )
    team_sizes: tuple[str, ...] = setting(
        (), Sizes(Format.SIDES), REPORTS, _("Team sizes"), _("The only sizes of match that this ladder takes")
    )
    lobby_sizes: tuple[str, ...] = setting(
        (), Sizes(Format.LOBBY), REPORTS, _("Lobby sizes"), _("The only sizes of match that this ladder takes")
    )
    lengths: tuple[str, ...] = setting(
        (), Lengths(), MATCH_FORMAT, _("Match length"), _("A score that cannot happen at this length is refused")
    )
    draws: bool = setting(True, Switch(), MATCH_FORMAT, _("Draws exist"), _("A match can end in a draw"))
    score_required: bool = setting(
        False, Switch(), MATCH_FORMAT, _("A score is required"), _("Every result must come with its score")
    )
    leavers: bool = setting(
        False, Switch(), SEATS, _("Leavers are marked"), _("A leaver takes the worst free place, and is counted")
    )
    max_strangers: int = setting(
        0,
        Number(0, MAX_LOBBY - 2),
        SEATS,
        _("Most bots or strangers in a lobby"),
        _("Such a seat keeps its place, is rated at the lobby's average and is stored as nobody"),
    )
    maps: tuple[str, ...] = setting(
        (), Names(), LISTS, _("Maps"), _("Maps, stages or courts. Matches keep a name that you take off the list")
    )
    characters: tuple[str, ...] = setting(
        (),
        Names(),
        LISTS,
        _("Characters"),
        _("Characters, factions or decks. Matches keep a name that you take off the list"),
    )
    challenge_reach: int = setting(
        0,
        Number(0, 1000, zero=_("no limit")),
        CHALLENGES,
        _("Places up that one may challenge"),
        _("How many places above their own a player may challenge (0: any)"),
    )
    challenge_rest_days: int = setting(
        0,
        Number(0, 365),
        CHALLENGES,
        _("Days before the same opponent again"),
        _("Days from two players' last match until a challenge between them"),
    )
    challenge_hours: int = setting(
        72, Number(1, 720), CHALLENGES, _("Hours to answer"), _("Hours until a challenge with no set time expires")
    )
    challenge_play_days: int = setting(
        14, Number(1, 90), CHALLENGES, _("Days to play"), _("Days to play an accepted challenge with no set time")
    )
    challenge_reminder_hours: int = setting(
        3,
        Number(0, 168, zero=_("never")),
        CHALLENGES,
        _("Reminder, in hours before the game"),
        _("Hours before a game's set time at which its players are reminded (0: never)"),
    )
    breaks: tuple[str, ...] = setting(
        (),
        Breaks(),
        BREAKS,
        _("Decay is paused"),
        _("Days that count as idle for nobody. Keep a past one listed until everyone has played again"),
    )
    own_ranks: tuple[str, ...] = setting(
        (), OwnRanks(), RANKS, _("The club's own ranks"), _("Names for ranges of ratings, shown on boards and profiles")
    )
    promotions: bool = setting(
        True,
        Switch(),
        RANKS,
        _("Announce promotions"),
        _("Post when a match takes a player to their season's best rank"),
    )

    @classmethod
    def defaults(cls, system: type[RatingSystem], shape: Format) -> "Rules":
        # Promotions are announced unasked only where a club has set ranks itself.
        return cls(system(), shape, promotions=not system.ranks, **system.common_defaults)

    @property
    def kind(self) -> str:
        """What a ladder with these rules stores, to find its defaults again."""
        return self.system.name if self.format is self.system.formats[0] else f"{self.system.name}-{self.format}"

    @property
    def settings(self) -> Settings:
        """The common ones and the system's, each with its default for this kind of ladder."""
        defaults = self.defaults(type(self.system), self.format)
        declared = settings_of(defaults, defaults.system)
        return {name: each for name, each in declared.items() if _ONLY_FOR.get(name, self.format) is self.format}

    @property
    def values(self) -> dict[str, Any]:
        return values_of(self, self.system)

    @property
    def sizes(self) -> tuple[str, ...]:
        """Those that the ladder is limited to, if it is."""
        return self.team_sizes if self.format is Format.SIDES else self.lobby_sizes

    @property
    def can_draw(self) -> bool:
        """A race to a number always has a winner."""
        return self.draws and (not self.lengths or any(each.way is Way.BEST_OF for each in lengths_of(self.lengths)))

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """Lowest first. The club's own take the place of the system's."""
        return ranks_of(self.own_ranks) if self.own_ranks else self.system.ranks

    def rank_of(self, rating: float) -> Rank | None:
        return rank_at(self.own_ranks, rating) if self.own_ranks else self.system.rank_of(rating)

    def worded(self, rating: int) -> Text:
        """A shown rating with its rank. A club's own comes last, since a long one may be cut short."""
        rank = self.rank_of(rating)
        parts = [rank.label if rank else None, str(rating)]
        return join(" · ", parts[::-1] if self.own_ranks else parts)

    def takes(self, size: Size) -> bool:
        return not self.sizes or str(size) in self.sizes

    def is_provisional(self, standing: Standing, now: int) -> bool:
        return standing.played < self.provisional_matches or self.system.is_unsure(standing, now)

    def has(self, setting_name: str) -> bool:
        return setting_name in self.__dataclass_fields__ or setting_name in self.system.__dataclass_fields__

    def changed(self, values: Values) -> "Rules":
        common: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
        own = {name: common.pop(name) for name in values if name in self.system.__dataclass_fields__}
        return replace(self, system=replace(self.system, **own), **common)
