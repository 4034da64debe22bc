"""What the moderators are told when a game has to do without something."""

import discord

from bot.chat import channel_mention, faults
from bot.i18n import Text, _, join

THREAD_NEEDS = ("view_channel", "create_public_threads", "send_messages_in_threads")
# Without Connect, Discord lets nobody manage a voice channel, so one that was made could not be deleted.
VOICE_NEEDS = ("view_channel", "manage_channels", "connect")
MOVE_NEEDS = ("view_channel", "move_members", "connect")

_NAMES = {
    "view_channel": _("View Channel"),
    "create_public_threads": _("Create Public Threads"),
    "send_messages_in_threads": _("Send Messages in Threads"),
    "manage_channels": _("Manage Channels"),
    "connect": _("Connect"),
    "move_members": _("Move Members"),
}
TOO_MANY_CHANNELS = 30013

NO_THREADS_HERE = _("Only a text or announcement channel can have threads.")
SERVER_IS_FULL = _("The server is at Discord's limit of 500 channels.")
CATEGORY_IS_GONE = _("The category that was chosen for them is gone. Choose another in the settings.")


class ObstacleError(Exception):
    """Trying again would not help. Each `kind` is told of once."""

    def __init__(self, kind: str, cause: Text) -> None:
        self.kind, self.cause = kind, cause


def require(allowed: discord.Permissions, needs: tuple[str, ...], channel_id: int | None) -> None:
    """Asked before a request, because Discord bans an address that is refused too often."""
    if missing := [name for name in needs if not getattr(allowed, name)]:
        raise ObstacleError(missing[0], _grant(missing, channel_id))


def category_is_full(category_id: int) -> ObstacleError:
    cause = _("{category} is at Discord's limit of 50 channels.", category=channel_mention(category_id))
    return ObstacleError("category_full", cause)


def of_refusal(error: discord.HTTPException, needs: tuple[str, ...], channel_id: int | None) -> ObstacleError:
    if error.code == TOO_MANY_CHANNELS:
        return ObstacleError("server_full", SERVER_IS_FULL)
    if error.code == faults.TOO_MANY_THREADS:
        return ObstacleError("threads_full", _("The server is at Discord's limit of active threads."))
    if error.code == faults.TWO_FACTOR_REQUIRED:
        return ObstacleError("two_factor", faults.two_factor_needed())
    if isinstance(error, discord.Forbidden):
        return ObstacleError("forbidden", _grant(list(needs), channel_id))
    # A full category is an invalid form, which only its field tells from others.
    if channel_id and "parent_id" in error.text and "Maximum number" in error.text:
        return category_is_full(channel_id)
    return ObstacleError(
        "refused", _("Discord refused or did not answer (error {code}).", code=str(error.code or error.status))
    )


def no_thread(home_id: int, cause: Text) -> Text:
    news = _("A game in {channel} has no thread, so it is played in the channel.", channel=channel_mention(home_id))
    return join(" ", [news, cause])


def no_voice(home_id: int, cause: Text) -> Text:
    news = _("A game in {channel} goes on without its voice channels.", channel=channel_mention(home_id))
    return join(" ", [news, cause])


def not_moved(home_id: int, cause: Text) -> Text:
    news = _("I could not move the players of a game in {channel} in voice.", channel=channel_mention(home_id))
    return join(" ", [news, cause])


def not_deleted(channel_id: int, cause: Text) -> Text:
    news = _("I cannot delete {channel}, whose game is over, and will when I can.", channel=channel_mention(channel_id))
    return join(" ", [news, cause])


def thread_lost(home_id: int) -> Text:
    return _(
        "A game's thread was deleted, locked or closed to me, so the game goes on in {channel}.",
        channel=channel_mention(home_id),
    )


def voice_lost(home_id: int) -> Text:
    return _(
        "A voice channel of a game in {channel} was deleted, and the game goes on without it. "
        "I delete them myself when a game is over.",
        channel=channel_mention(home_id),
    )


def waiting_room_lost(home_id: int) -> Text:
    return _(
        "The waiting room for games in {channel} is gone, so players go back to where they were. "
        "Choose another in the settings.",
        channel=channel_mention(home_id),
    )


def _grant(missing: list[str], channel_id: int | None) -> Text:
    names = [_NAMES[name] for name in missing]
    if channel_id is None:
        return _("An admin can give my role {permissions}.", permissions=names)
    return _("An admin can give me {permissions} in {channel}.", permissions=names, channel=channel_mention(channel_id))
