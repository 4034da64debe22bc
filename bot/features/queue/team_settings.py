"""The choices among a queue's settings for its teams and maps."""

from enum import StrEnum

from bot.core.games import is_for_lobbies
from bot.errors import UserError
from bot.i18n import _, _p
from bot.scoring.settings import OneOf, Values
from storage.queue.drafts import Method
from storage.queue.queues import Queue

BY_VOTE = "vote"


class Captains(StrEnum):
    BEST = "best"
    CLOSEST = "closest"
    VOLUNTEERS = "volunteers"
    RANDOM = "random"


class PickOrder(StrEnum):
    SNAKE = "snake"
    ALTERNATE = "alternate"


class Maps(StrEnum):
    NONE = "none"
    RANDOM = "random"
    VOTE = "vote"
    BANS = "bans"


TEAMS = OneOf(
    {
        Method.BALANCED: _p("teams", "Balanced"),
        Method.DRAFT: _("Captains' draft"),
        Method.RANDOM: _p("teams", "Random"),
        BY_VOTE: _("The players vote"),
    }
)
CAPTAINS = OneOf(
    {
        Captains.BEST: _("The two best"),
        Captains.CLOSEST: _("The closest pair"),
        Captains.VOLUNTEERS: _("Volunteers"),
        Captains.RANDOM: _p("captains", "Random"),
    }
)
PICK_ORDER = OneOf({PickOrder.SNAKE: _("1-2-2-…-1"), PickOrder.ALTERNATE: _("One each in turn")})
MAPS = OneOf(
    {
        Maps.NONE: _("No map"),
        Maps.RANDOM: _("Random without recent repeats"),
        Maps.VOTE: _("A vote among three"),
        Maps.BANS: _("The captains ban in turn"),
    }
)


def check_for(queue: Queue, values: Values) -> None:
    """Refuse what does not go with this queue's size or kind."""
    if (seats := len(values.get("positions", ()))) not in (0, queue.size):
        raise UserError(
            _("Those positions make a team of {n}, and this queue's teams have {size}.", n=seats, size=queue.size)
        )
    if values.get("largest_party", 1) > queue.size:
        raise UserError(_("A party in this queue cannot have more than {size} players.", size=queue.size))
    if values.get("maps") == Maps.BANS and is_for_lobbies(queue.ladder):
        raise UserError(_("A lobby has no captains to ban maps. Choose a vote instead."))
