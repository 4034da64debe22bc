"""What a queue's settings ask of its players, in words."""

from bot.chat import Call, Reply, Style
from bot.chat.controls import Handler
from bot.core.records import Quorum
from bot.features.games import Game
from bot.features.queue import eligibility
from bot.features.queue.eligibility import ExposureError
from bot.features.queue.settings import QueueSettings
from bot.i18n import Text, _, join
from cogs.games.card import bold_names


def who_may_join(terms: QueueSettings) -> Text | None:
    ratings = eligibility.rating_range(terms)
    limits = [
        _("For {role}", role=eligibility.role_words(terms.role)) if terms.role else None,
        _("Ratings {range}", range=ratings) if ratings else None,
    ]
    return join(" · ", limits) if any(limits) else None


def who_confirms(game: Game, terms: QueueSettings) -> Text | None:
    if terms.confirmed_by == Quorum.MAJORITY:
        return _("One of you reports it here. It counts once {n} of you have confirmed.", n=game.majority)
    if terms.confirmed_by == Quorum.CAPTAINS:
        names = bold_names(game.captains)
        return _("One of you reports it here. It counts once both captains have confirmed: {names}.", names=names)
    return None


async def ask_about_exposure(call: Call, exposure: ExposureError, then: Handler) -> None:
    call.leave_message()
    await call.ask(Reply(exposure.text), then, _("Go ahead"), Style.primary)
