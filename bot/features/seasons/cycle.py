"""The settings by which seasons repeat, and the moments at which they end."""

from dataclasses import dataclass
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from bot.i18n import _, _p
from bot.scoring.ratings.decay import DAY
from bot.scoring.settings import Number, OneOf, setting, settings_of
from bot.text.moments import moment_at

SEASONS = _("Repeating seasons")
NEVER = "never"
MONTHS = {"monthly": 1, "quarterly": 3, "yearly": 12}
# For each month of the period. A season that began closer than this to an end runs on to the next.
LEAST_DAYS = 7

_HOW_OFTEN = OneOf(
    {NEVER: _("never"), "monthly": _("monthly"), "quarterly": _("quarterly"), "yearly": _("yearly")},
)


@dataclass(frozen=True, slots=True)
class Cycle:
    repeat: str = setting(
        NEVER,
        _HOW_OFTEN,
        SEASONS,
        _("Seasons repeat"),
        _("A season ends with each calendar month, quarter or year, in the server's time zone"),
    )
    repeat_keep: int = setting(
        50,
        Number(0, 100),
        SEASONS,
        _("Percent of a rating kept"),
        _("The percentage kept of the distance from the starting rating. 0 is a full reset, and 100 none"),
    )
    notice_days: int = setting(
        3,
        Number(0, 27, zero=_p("notice", "none")),
        SEASONS,
        _("Days of notice before the end"),
        _("Players are told this many days before a season ends (0: not at all)"),
    )

    @property
    def is_on(self) -> bool:
        return self.repeat != NEVER

    def end_after(self, moment: int, started_at: int | None, zone: ZoneInfo) -> int:
        """The first regular end after a moment, for a season that began at `started_at`."""
        months = MONTHS[self.repeat]
        moment = max(moment, started_at + months * LEAST_DAYS * DAY) if started_at else moment
        day = moment_at(moment, zone)
        year, month = divmod((day.year * 12 + day.month - 1) // months * months + months, 12)
        return _start_of(date(year, month + 1, 1), zone)


LADDER_SETTINGS = settings_of(Cycle())
LEAGUE_SETTINGS = {name: each for name, each in LADDER_SETTINGS.items() if name != "repeat_keep"}


def in_zone(end: int, zone: ZoneInfo) -> int:
    """A regular end that was worked out in any time zone, at the same day's midnight in this one."""
    return _start_of(moment_at(end + 2 * DAY).date().replace(day=1), zone)


def _start_of(day: date, zone: ZoneInfo) -> int:
    # Where the clocks skip midnight this is the moment of the jump, and where they repeat it, the first of the two.
    return int(datetime.combine(day, time.min, zone).timestamp())
