"""Who may join a queue, or step into one of its games."""

from collections.abc import Collection

from bot.core import admission, ledger
from bot.errors import UserError
from bot.features.ladders import choosing, ladders
from bot.features.matches import unanswered
from bot.features.matches.outlook import outlook_of
from bot.features.queue import settings
from bot.features.queue.names import queue_name
from bot.features.queue.settings import QueueSettings
from bot.i18n import Ago, Text, _, join
from bot.scoring.ratings.sizes import Size
from bot.scoring.ratings.standing import whole
from bot.scoring.ratings.system import Format
from bot.text.moments import moment_at
from storage.engine.database import Reader
from storage.players import Player
from storage.queue import queues, timeouts
from storage.queue.queues import Queue


class ExposureError(UserError):
    """Being let in would tell others roughly what a hidden rating is, and so would a refusal that others see."""

    def __init__(self, terms: QueueSettings) -> None:
        super().__init__(
            _(
                "This queue is for ratings {range}, so playing in it shows roughly where a hidden rating lies.",
                range=rating_range(terms),
            )
        )


def match_size(shape: Format, queue_size: int) -> Size:
    return Size.of(shape, [queue_size] * 2 if shape is Format.SIDES else [1] * queue_size)


def rating_range(terms: QueueSettings) -> Text | None:
    if terms.min_rating and terms.max_rating:
        return _("from {least} to {most}", least=terms.min_rating, most=terms.max_rating)
    if terms.min_rating:
        return _("from {least} up", least=terms.min_rating)
    return _("up to {most}", most=terms.max_rating) if terms.max_rating else None


async def check_playable(db: Reader, queue: Queue, size: int) -> None:
    """That its ladder takes a game with so many a side, or in the lobby."""
    ladders.check_open(queue.ladder)
    rules = (await ledger.rulebook(db, queue.ladder)).current
    choosing.check_size(queue.ladder, rules, match_size(rules.format, size))


async def check_open(db: Reader, queue: Queue, channel_id: int | None) -> None:
    await check_playable(db, queue, queue.size)
    await check_channel(db, queue, channel_id)
    if await queues.is_paused(db, queue.id):
        raise UserError(_("A moderator has paused this queue."))


async def check_channel(db: Reader, queue: Queue, channel_id: int | None) -> None:
    owners = await queues.owning(db, queue.ladder.guild_id, channel_id)
    if owners and queue not in owners:
        raise UserError(_("This channel is only for {queues}.", queues=join(", ", map(queue_name, owners))))


async def check(
    db: Reader,
    queue: Queue,
    player: Player,
    role_ids: Collection[int] | None,
    now: int,
    *,
    accepts_exposure: bool = False,
) -> None:
    """Worded for that player's own eyes. With `role_ids` None, their roles are unknown and not asked about."""
    guild_id = queue.ladder.guild_id
    if player.banned:
        raise UserError(_("A moderator has barred you from playing here."))
    if until := await timeouts.ends_at(db, player.id, now):
        raise UserError(_("You have a timeout from the queues. It ends {when}.", when=Ago(moment_at(until))))
    await admission.check_rested(db, guild_id, player.discord_id, now)
    terms = await settings.of_queue(db, queue)
    if terms.role and role_ids is not None and terms.role not in role_ids:
        raise UserError(_("This queue is for members with the role {role}.", role=role_words(terms.role)))
    if allowed := rating_range(terms):
        if player.hidden and not accepts_exposure:
            raise ExposureError(terms)
        rating = whole((await outlook_of(db, queue.ladder, [player.id], now)).shown(player.id))
        if (terms.min_rating and rating < terms.min_rating) or 0 < terms.max_rating < rating:
            raise UserError(
                _("This queue is for ratings {range}, and yours is {rating}.", range=allowed, rating=rating)
            )
    await unanswered.check(db, guild_id, player.id, now)


def role_words(role_id: int) -> Text:
    return settings.ROLE.words(role_id)
