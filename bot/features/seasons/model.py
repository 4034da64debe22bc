"""What the seasons of ladders and of leagues have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.core.competitions import Competition
from bot.core.context import Actor
from bot.core.outbox import Topic
from bot.errors import UserError
from bot.i18n import Text, _
from storage.engine.database import Reader, Writer

DEFAULT_KEEP = 0.5
MAX_SEASONS = 500

END = Topic[int]("season.end", needs_discord=False)
"""A server's one timer, for the soonest of its scheduled ends."""


@dataclass(frozen=True, slots=True)
class Period:
    """One season."""

    number: int
    name: str | None
    label: Text
    started_at: int | None
    """None for the first, which holds everything before the second."""
    ended_at: int | None
    keep: float | None = None
    """The reset that it began with. Leagues have none."""
    ends_at: int | None = None
    """A scheduled end, the reset to follow it and the channel for its podium."""
    next_keep: float | None = None
    channel_id: int | None = None


@dataclass(frozen=True, slots=True)
class Medallist:
    rank: int
    name: str
    value: Text | None
    """A rating or points, in words. None on a step where someone is hidden."""

    @classmethod
    def lineup(cls, places: Sequence[tuple[int, str, Text | None]]) -> tuple["Medallist", ...]:
        """Tied players share a figure, so it is shown for all of them or for none."""
        withheld = {rank for rank, _name, value in places if value is None}
        return tuple(cls(rank, name, None if rank in withheld else value) for rank, name, value in places)


@dataclass(frozen=True, slots=True)
class Podium:
    title: str
    """The ladder or league."""
    season: Text | str
    medallists: tuple[Medallist, ...]
    """Everyone ranked first to third. Tied players share a step."""
    detail: Text | None = None


class Activity(NamedTuple):
    results: int
    """Confirmed matches, or a league's events."""
    open_reports: int = 0


class Calendar(Protocol):
    """The seasons of one ladder or league. Its methods run inside the caller's transaction."""

    @property
    def owner(self) -> Competition: ...

    async def periods(self, db: Reader) -> list[Period]:
        """Oldest first. The last is the running one."""

    async def activity(self, db: Reader, number: int) -> Activity: ...

    async def has_results(self, db: Reader, before: int) -> bool:
        """Whether the running season has any from before a moment, or a report of one."""

    async def podium(self, db: Reader, number: int, now: int) -> Podium:
        """For the running season, as it stands."""

    async def end(self, db: Writer, actor: Actor, now: int, keep: float, due_at: int | None = None) -> None:
        """With `due_at`, whatever was played from that moment on belongs to the next season."""

    async def schedule(self, db: Writer, actor: Actor, now: int, moment: int | None, keep: float) -> None:
        """None calls the end off."""

    async def rename(self, db: Writer, actor: Actor, now: int, name: str) -> None: ...


def read_reset(reset: str | None, percent: int | None) -> float | None:
    """The share kept of each player's distance from the starting rating, or None if neither option is given."""
    if percent is not None:
        if reset not in (None, "soft"):
            raise UserError(_("`keep` is the share that a soft reset keeps. Choose that reset, or leave `keep` out."))
        return percent / 100
    return None if reset is None else {"full": 0.0, "soft": DEFAULT_KEEP, "none": 1.0}[reset]


def reset_label(keep: float) -> Text:
    if keep == 0:
        return _("full reset")
    return _("ratings unchanged") if keep == 1 else _("soft reset, keeping {share:.0%}", share=keep)
