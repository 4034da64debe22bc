"""Who may do what, and how often."""

from enum import Enum, auto

import discord

from bot.core.context import Actor, Person
from bot.core.rates import Buckets
from bot.core.records import Guild
from bot.errors import UserError
from bot.i18n import _
from bot.text.names import first_visible

BURST_PER_USER = 120
REFILL_PER_SECOND = 1.0


class Access(Enum):
    PLAYER = auto()
    MODERATOR = auto()
    MANAGER = auto()

    def allows(self, actor: Actor) -> bool:
        return {Access.PLAYER: True, Access.MODERATOR: actor.is_moderator, Access.MANAGER: actor.manages_server}[self]

    def check(self, actor: Actor) -> None:
        if self is Access.MODERATOR:
            actor.require_moderator()
        elif self is Access.MANAGER:
            actor.require_manager()


def person_of(user: discord.User | discord.Member) -> Person:
    return human(name_of(user), user.id, is_bot=user.bot)


def name_of(user: discord.User | discord.Member) -> str:
    return first_visible(user.display_name, user.global_name, user.name)


def human(name: str, discord_id: int, *, is_bot: bool) -> Person:
    if is_bot:
        raise UserError(_("{name} is a bot, and bots do not play.", name=name))
    return Person(name, discord_id)


def actor_of(interaction: discord.Interaction, guild: Guild) -> Actor:
    """From the permissions and roles that came with this very interaction."""
    user, permissions = interaction.user, interaction.permissions
    manages = permissions.manage_guild or permissions.administrator
    roles = frozenset(role.id for role in user.roles) if isinstance(user, discord.Member) else frozenset()
    role = guild.moderator_role_id
    has_role = role is not None and isinstance(user, discord.Member) and user.get_role(role) is not None
    return Actor(guild.id, person_of(user), manages or has_role, manages, interaction.channel_id, roles)


class Cooldowns:
    def __init__(self) -> None:
        self._users = Buckets(BURST_PER_USER, REFILL_PER_SECOND)

    def spend(self, user_id: int, now: float) -> None:
        if self._users.spend(user_id, now):
            raise UserError(_("That is a lot of requests at once. Wait a few seconds and try again."))
