"""What a moderator can set for one queue. A game keeps the settings that its queue had when it filled."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core import games
from bot.errors import UserError
from bot.i18n import _
from bot.scoring.settings import Number, Picked, Settings, Values, check_stored, setting, settings_of
from storage.engine.database import Reader
from storage.games import Game
from storage.queue import queue_games, queues
from storage.queue.queues import Queue

MAX_RATING = 100_000

JOINING = _("Who may join")
TIMERS = _("Timers and no-shows")


@dataclass(frozen=True)
class QueueSettings:
    """Each section is a page of the panel, in this order. Once released, a field keeps its name and its default."""

    role: int | None = setting(
        None, Picked("role", _("anyone")), JOINING, _("Role needed"), _("Only members with this role can join")
    )
    min_rating: int = setting(
        0, Number(0, MAX_RATING, zero=_("none")), JOINING, _("Lowest rating"), _("Nobody rated below it can join")
    )
    max_rating: int = setting(
        0, Number(0, MAX_RATING, zero=_("none")), JOINING, _("Highest rating"), _("Nobody rated above it can join")
    )

    wait_minutes: int = setting(
        60, Number(5, 24 * 60), TIMERS, _("Minutes in the queue"), _("How long a place in the queue is kept")
    )
    ready_minutes: int = setting(
        5,
        Number(0, 30, zero=_("no ready check")),
        TIMERS,
        _("Minutes for the ready check"),
        _("With 0, a game starts as soon as the queue is full"),
    )
    pick_seconds: int = setting(
        60, Number(15, 600), TIMERS, _("Seconds for a pick"), _("For each pick, ban or vote before a game")
    )
    game_hours: int = setting(
        4, Number(1, 72), TIMERS, _("Hours for a game"), _("After that, a game closes with no result")
    )


SETTINGS = settings_of(QueueSettings())
FOR_TWO_SIDES = {"pick_seconds"}
"""The settings that a lobby's queue does not have."""
FOR_TEAMS: set[str] = set()
"""The settings that neither a lobby's queue nor a 1v1 has."""


def offered(queue: Queue) -> Settings:
    left_out = FOR_TWO_SIDES | FOR_TEAMS if games.is_for_lobbies(queue.ladder) else FOR_TEAMS if queue.size == 1 else ()
    return {name: each for name, each in SETTINGS.items() if name not in left_out}


def check(stored: Values) -> None:
    """Refuse values that are unfit for any queue, alone or together."""
    check_stored(SETTINGS, stored)
    settings = _read(stored)
    if 0 < settings.max_rating < settings.min_rating:
        raise UserError(_("The lowest rating cannot be above the highest."))


async def of_queue(db: Reader, queue: Queue) -> QueueSettings:
    return _read(await queues.settings(db, queue.id))


async def of_game(db: Reader, game: Game) -> QueueSettings:
    """The defaults, for a game that no queue made."""
    return _read(await queue_games.settings(db, game.id))


def _read(stored: Mapping[str, object]) -> QueueSettings:
    return QueueSettings(**{name: SETTINGS[name].checked(value) for name, value in stored.items()})
