"""The commands of `/roles`."""

from contextlib import suppress
from functools import partial
from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Button, Call, Card, Colour, Field, Reply, Style, command, completer, reach, role_mention
from bot.chat.options import WHICH_LADDER, LadderName, ladder_names, league_names
from bot.core import changes, competitions
from bot.core.competitions import Competition
from bot.errors import UserError
from bot.features.roles import roles
from bot.features.roles.bands import SYSTEM_RANKS, Band, Measure, band_from, rank_names
from bot.features.roles.roles import RoleState
from bot.i18n import Text, _, _n, join, lines
from bot.text.names import name_key
from cogs.roles import keeper, safety
from cogs.roles.fresh import fresh_role
from cogs.roles.keeper import AUDIT_REASON, Turn
from cogs.roles.safety import Obstacle

MAX_SHOWN_OBSTACLES = 3

Rating = app_commands.Range[int, -100_000, 100_000]
RankName = app_commands.Range[str, 1, 30]


@completer
async def ranks(call: Call, typed: str) -> list[str]:
    among = [*filter(None, (await roles.ranks_by_ladder(call.core, call.guild.id)).values())] or SYSTEM_RANKS
    names = dict.fromkeys(name for each in among for name in rank_names(call.language, each))
    return [name for name in names if name_key(typed) in name_key(name)]


class Roles(commands.GroupCog, group_name="roles"):
    """Discord roles that follow a ladder or a league."""

    @command(Access.MODERATOR)
    @app_commands.describe(
        role="The role to give and take",
        top="For this many places from the top; 1 for the leader",
        min_rating="For this rating or more",
        max_rating="For this rating or less",
        rank="For one of the club's own ranks, or an Auto Chess piece or rank, such as Knight or Knight-3",
        to_rank="For every rank from the one in `rank` up to this one",
        ladder=WHICH_LADDER,
        league="A league, in place of a ladder",
    )
    @app_commands.autocomplete(rank=ranks, to_rank=ranks, ladder=ladder_names, league=league_names)
    async def add(
        self,
        call: Call,
        role: discord.Role,
        top: app_commands.Range[int, 1, 1000] | None = None,
        min_rating: Rating | None = None,
        max_rating: Rating | None = None,
        rank: RankName | None = None,
        to_rank: RankName | None = None,
        ladder: LadderName | None = None,
        league: LadderName | None = None,
    ) -> None:
        """Give a role to whoever is in a part of a table, for as long as they are."""
        _check_role(call, role)
        others = (min_rating, max_rating, rank, to_rank)
        band_among = partial(band_from, 1 if league and not top and set(others) == {None} else top, *others)
        ranks_of = await roles.ranks_by_ladder(call.core, call.guild.id)
        band = band_among([*ranks_of.values(), *SYSTEM_RANKS])

        def band_on(each: Competition) -> Band | None:
            """Ladders may have a rank of one name at different steps."""
            with suppress(UserError):
                return band_among([ranks_of.get(each, ())]) if band.measure is Measure.RANK else band
            return None

        competition = await competitions.pick(call.core, call.actor, ladder, league, lambda each: bool(band_on(each)))
        band = band_on(competition) or band
        roles.check_fit(competition, band, ranks_of.get(competition, ()))
        if not (hidden := safety.hidden_channels(role.guild)):
            await self._add(call, role, competition, band)
            return
        question = _n(
            "I cannot view {n} channel here, so I cannot tell whether {role} has moderation permissions in it.",
            "I cannot view {n} channels here, so I cannot tell whether {role} has moderation permissions in them.",
            hidden,
            role=role_mention(role.id),
        )
        advice = _("Anyone can win a rank role. Use this one only if you know that it has none. A fresh role has none.")
        fresh = Button(
            _("Make a fresh role"), lambda click: self._add_fresh(click, role, competition, band), Style.success
        )
        preview = Reply(card=Card(_("Is this role safe to win?"), lines(question, advice)), controls=[fresh])
        await call.ask(preview, lambda click: self._add(click, role, competition, band), _("Use this role"))

    @command(Access.MODERATOR)
    @app_commands.describe(role="The role to stop giving")
    async def remove(self, call: Call, role: discord.Role) -> None:
        """Stop giving a rank role."""
        await call.defer(private=True)
        state = await _state_of(call, role)
        safety.check_could_grant(_asker(call), role)
        question = _("Take it back from those I gave it to, or leave it with them?")
        leave = Button(_("Stop, and leave it"), partial(self._remove, role=role, take_back=False))
        preview = Reply(card=Card(_("Stop giving this role?"), lines(_line(state), question)), controls=[leave])
        await call.ask(preview, partial(self._remove, role=role, take_back=True), _("Stop, and take it back"))

    @command(Access.MODERATOR)
    async def sync(self, call: Call) -> None:
        """Check who really has each rank role, and put it right."""
        if not await roles.of_guild(call.core, call.guild.id):
            raise UserError(_none_yet())
        await call.defer(private=True)
        async with call.bot.outbox.holding(changes.ROLES, call.guild.id, 0):
            await keeper.verify(call.bot, _asker(call).guild)
            turn = await keeper.catch_up(call.bot, _asker(call).guild)
        await call.whisper(_outcome(_("Rank roles checked"), turn))

    @command(Access.MODERATOR, name="list")
    async def show_all(self, call: Call) -> None:
        """See this server's rank roles."""
        await call.defer(private=True)
        states = await roles.survey(call.core, call.guild.id)
        body = lines(*map(_line, states)) if states else _none_yet()
        stuck = {each.role.role_id: Obstacle(each.role.obstacle) for each in states if each.role.obstacle}
        await call.whisper(Reply(card=Card(_("Rank roles"), body, _obstacle_fields(stuck))))

    async def _add(self, call: Call, role: discord.Role, competition: Competition, band: Band) -> None:
        _check_role(call, role)
        await call.defer(private=True)
        async with call.bot.outbox.holding(changes.ROLES, call.guild.id, 0):
            is_new = await roles.add(call.core, call.actor, role.id, role.name, competition, band)
            turn = await keeper.catch_up(call.bot, role.guild)
        title = _("Rank role saved") if is_new else _("The role already has these terms")
        await call.whisper(_outcome(title, turn, _line(await _state_of(call, role))))

    async def _add_fresh(self, call: Call, model: discord.Role, competition: Competition, band: Band) -> None:
        _check_role(call, model)
        await call.defer(private=True)
        role = await fresh_role(call, model)
        try:
            await self._add(call, role, competition, band)
        except UserError:
            await role.delete(reason=AUDIT_REASON)
            raise

    async def _remove(self, call: Call, *, role: discord.Role, take_back: bool) -> None:
        safety.check_could_grant(_asker(call), role)
        await call.defer(private=True)
        async with call.bot.outbox.holding(changes.ROLES, call.guild.id, 0):
            stored = (await _state_of(call, role)).role
            await roles.remove(call.core, call.actor, stored, role.name, take_back=take_back)
            turn = await keeper.catch_up(call.bot, role.guild)
        await call.whisper(_outcome(_("Rank role removed"), turn))


def _asker(call: Call) -> discord.Member:
    return cast("discord.Member", call.interaction.user)


def _check_role(call: Call, chosen: discord.Role) -> None:
    """Asked again at each button, since roles and settings can change while a question is open."""
    reach.require_membership(call.interaction)
    if (role := chosen.guild.get_role(chosen.id)) is None:
        raise UserError(_("That role has been deleted. Run the command again with another."))
    safety.check_usable(role, call.guild.moderator_role_id)
    safety.check_could_grant(_asker(call), role)


def _none_yet() -> Text:
    return _("There are no rank roles yet. `/roles add` makes one.")


async def _state_of(call: Call, role: discord.Role) -> RoleState:
    for state in await roles.survey(call.core, call.guild.id):
        if state.role.role_id == role.id:
            return state
    raise UserError(_("{role} is not a rank role. `/roles list` shows them all.", role=role_mention(role.id)))


def _line(state: RoleState) -> Text:
    holders = _n("{n:,} holder", "{n:,} holders", state.holders)
    return join(" · ", [role_mention(state.role.role_id), state.terms, holders])


def _obstacle_fields(obstacles: dict[int, Obstacle]) -> list[Field]:
    explanations = [obstacle.explain(role_id) for role_id, obstacle in obstacles.items()]
    if (more := len(explanations) - MAX_SHOWN_OBSTACLES) > 0:
        explanations[MAX_SHOWN_OBSTACLES:] = [_("and {count} more", count=more)]
    return [Field(_("⚠️ On hold"), lines(*explanations))] if obstacles else []


def _outcome(title: Text, turn: Turn, lead: Text | None = None) -> Reply:
    changed = turn.given or turn.taken
    body = lines(
        lead,
        _("Given: {given:,}. Taken back: {taken:,}.", given=turn.given, taken=turn.taken) if changed else None,
        _("Earned by people who have left the server: {count:,}.", count=turn.absent) if turn.absent else None,
        _("Still to do, in the background: {count:,}.", count=turn.waiting) if turn.waiting else None,
        None if changed or turn.waiting or turn.obstacles else _("Nobody's roles needed changing."),
    )
    colour = Colour.WAITING if turn.obstacles else Colour.GOOD
    return Reply(card=Card(title, body, _obstacle_fields(turn.obstacles), colour=colour))
