"""What a moderator can set for one queue. A game keeps the settings that its queue had when it filled."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core import games
from bot.core.rooms import Venue
from bot.errors import UserError
from bot.features.queue import team_settings
from bot.i18n import _
from bot.scoring.ratings.system import MAX_TEAM
from bot.scoring.settings import Number, OneOf, Picked, Settings, Switch, Values, check_stored, setting, settings_of
from bot.scoring.teams.positions import Positions
from storage.engine.database import Reader
from storage.games import Game
from storage.queue import queue_games, queues
from storage.queue.queues import Queue

MAX_RATING = 100_000
LONGEST_NO_SHOW_MINUTES = 24 * 60

TEAMS = _("Teams and maps")
ROLE = Picked("role", _("anyone"))

JOINING = _("Who may join")
TIMERS = _("Timers and no-shows")
RESULTS = _("Results and pings")
PLACE = _("Threads and voice")
PLACES = {
    "channel": _("the channel"),
    "thread": _("a thread for each game"),
    "voice": _("a thread and voice channels"),
}


@dataclass(frozen=True)
class QueueSettings:
    """Each section is a page of the panel, in this order. Once released, a field keeps its name and its default."""

    teams: str = setting("balanced", team_settings.TEAMS, TEAMS, _("Teams"), _("How the players are shared out"))
    captains: str = setting("best", team_settings.CAPTAINS, TEAMS, _("Captains"), _("Who picks the teams in a draft"))
    pick_order: str = setting(
        "snake", team_settings.PICK_ORDER, TEAMS, _("Order of picks"), _("The weaker captain picks first")
    )
    maps: str = setting(
        "none", team_settings.MAPS, TEAMS, _("Choice of map"), _("From the ladder's list, which is in /ladder settings")
    )
    positions: tuple[str, ...] = setting(
        (), Positions(), TEAMS, _("Positions"), _("Those of one team. Players choose theirs on the queue's panel")
    )
    largest_party: int = setting(
        1, Number(1, MAX_TEAM), TEAMS, _("Largest party"), _("How many friends can join as one, and stay together")
    )

    role: int | None = setting(None, ROLE, JOINING, _("Role needed"), _("Only members with this role can join"))
    min_rating: int = setting(
        0, Number(0, MAX_RATING, zero=_("none")), JOINING, _("Lowest rating"), _("Nobody rated below it can join")
    )
    max_rating: int = setting(
        0, Number(0, MAX_RATING, zero=_("none")), JOINING, _("Highest rating"), _("Nobody rated above it can join")
    )
    channel: int | None = setting(
        None, Picked("text", _("none")), JOINING, _("Own channel"), _("No other size or ladder can be queued for there")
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
    no_show_minutes: int = setting(
        0,
        Number(0, LONGEST_NO_SHOW_MINUTES, zero=_("none")),
        TIMERS,
        _("Minutes of timeout for a no-show"),
        _("For missing a ready check. It doubles with each repeat, up to a day"),
    )
    no_show_days: int = setting(
        7, Number(1, 90), TIMERS, _("Days until a no-show is forgotten"), _("Until then, another one is a repeat")
    )

    confirmed_by: str = setting(
        "opponent",
        OneOf({"opponent": _("one opponent"), "majority": _("a majority"), "captains": _("both captains")}),
        RESULTS,
        _("A result is confirmed by"),
        _("Someone on each side always has to agree"),
    )
    results_channel: int | None = setting(
        None, Picked("text", _("none")), RESULTS, _("Results channel"), _("Each result that counts is posted there")
    )
    reposts_panel: bool = setting(
        True, Switch(), RESULTS, _("Repost the panel"), _("After each game, at the foot of its channel")
    )
    ping_role: int | None = setting(
        None, Picked("role", _("none")), RESULTS, _("Role to ping"), _("It is pinged when the queue is nearly full")
    )
    ping_places: int = setting(
        2, Number(1, 31), RESULTS, _("Free places at a ping"), _("The role is pinged when this many or fewer are left")
    )
    ping_minutes: int = setting(
        60, Number(5, 24 * 60), RESULTS, _("Minutes between pings"), _("This queue pings its role no more often")
    )

    place: str = setting(
        "channel", OneOf(PLACES), PLACE, _("Where games are played"), _("What I make is tidied away after the game")
    )
    voice_category: int | None = setting(
        None,
        Picked("category", _("the queue channel's")),
        PLACE,
        _("Category for voice channels"),
        _("They get its permissions"),
    )
    waiting_room: int | None = setting(
        None,
        Picked("voice", _("where each player was")),
        PLACE,
        _("Waiting room"),
        _("The voice channel that players are moved to after a game"),
    )

    @property
    def needs_captains(self) -> bool:
        """Even for teams that nobody drafts."""
        return self.maps == team_settings.Maps.BANS or self.confirmed_by == "captains"


SETTINGS = settings_of(QueueSettings())
FOR_GROUPS = {"largest_party"}
"""The settings that a 1v1 does not have."""
FOR_TEAMS = {"teams", "captains", "pick_order", "positions", "confirmed_by"}
"""The settings that neither a lobby's queue nor a 1v1 has."""


def offered(queue: Queue) -> Settings:
    left_out = FOR_TEAMS if games.is_for_lobbies(queue.ladder) else FOR_GROUPS | FOR_TEAMS if queue.size == 1 else ()
    return {name: each for name, each in SETTINGS.items() if name not in left_out}


def check(stored: Values) -> None:
    """Refuse values that are unfit for any queue, alone or together."""
    check_stored(SETTINGS, stored)
    settings = _read(stored)
    if 0 < settings.max_rating < settings.min_rating:
        raise UserError(_("The lowest rating cannot be above the highest."))


def venue_of(chosen: QueueSettings) -> Venue | None:
    if chosen.place == "channel":
        return None
    return Venue(chosen.place == "voice", chosen.voice_category, chosen.waiting_room)


async def of_queue(db: Reader, queue: Queue) -> QueueSettings:
    return _read(await queues.settings(db, queue.id))


async def of_game(db: Reader, game: Game) -> QueueSettings:
    """The defaults, for a game that no queue made."""
    return _read(await queue_games.settings(db, game.id))


def _read(stored: Mapping[str, object]) -> QueueSettings:
    return QueueSettings(**{name: SETTINGS[name].checked(value) for name, value in stored.items()})
