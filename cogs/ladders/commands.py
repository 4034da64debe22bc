"""The `/ladder` commands."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.chat import Access, Button, Call, Card, Reply, channel_mention, command
from bot.chat.options import WHICH_LADDER, LadderName, ladder_names
from bot.chat.panel import Panel
from bot.chat.panel_card import Configuration
from bot.chat.setting_options import setting_options
from bot.core.records import Ladder
from bot.features.ladders import ladders, rules
from bot.features.ladders.ladders import Overview
from bot.features.ladders.lists import Kind
from bot.features.referee import past_rules, switching
from bot.i18n import ENGLISH, Text, _, _n, join, lines, raw
from bot.scoring.ratings.kinds import CHOICES, KINDS, format_of, switches_of
from bot.scoring.ratings.system import Format
from bot.scoring.settings import Values
from cogs.ladders.backtest import send_backtest
from cogs.ladders.renaming import Renaming
from cogs.ladders.rules_card import OPTIONS, rules_card
from cogs.nicknames import setting as nickname_setting
from cogs.referee.preview import propose
from cogs.seasons import repeating

LADDERS_IN_A_CARD = 15
RULE_SETTINGS = [rules.ALL_SETTINGS[name] for name in OPTIONS]
TRIAL_SETTINGS = [rules.ALL_SETTINGS[name] for name in ("k_new", "k_settled", "k_matches", "scale", "margin")]
SWITCHABLE = {each.system.name: each.system for kind, each in KINDS.items() if switches_of(kind)}


class Ladders(commands.GroupCog, group_name="ladder"):
    """Create and run ladders."""

    @command(Access.MODERATOR)
    @app_commands.describe(name="What to call it", kind="How it rates players")
    @app_commands.choices(kind=[Choice(name=label, value=kind) for kind, label in CHOICES.items()])
    async def create(self, call: Call, name: LadderName, kind: str) -> None:
        """Start a new ladder."""
        await call.defer(private=True)
        ladder = await ladders.create(call.core, call.actor, name, kind)
        how = (
            _("Players report to it with `/match report` or `/match teams`.")
            if format_of(kind) is Format.SIDES
            else _("Players report to it with `/match lobby`.")
        )
        await call.whisper(join(" ", [_("**{ladder}** is ready.", ladder=ladder.name), how]))

    @command(Access.MODERATOR)
    @app_commands.describe(ladder=WHICH_LADDER)
    @app_commands.autocomplete(ladder=ladder_names)
    async def settings(self, call: Call, ladder: LadderName | None = None) -> None:
        """Open a panel with all of a ladder's settings."""
        chosen = await ladders.pick(call.core, call.actor, ladder)
        await _panel(chosen).show(call)
        if offer := await _late_rules(call, chosen):
            await call.aside(offer)

    @command(Access.MODERATOR)
    @app_commands.describe(
        ladder=WHICH_LADDER,
        scope="When the change applies: from now on (the default), to the whole season, or to all matches",
    )
    @app_commands.choices(
        scope=[
            Choice(name="From now on", value="now"),
            Choice(name="The whole season, after a preview", value="season"),
            Choice(name="From the ladder's start, after a preview", value="all"),
        ]
    )
    @app_commands.autocomplete(ladder=ladder_names)
    @setting_options(RULE_SETTINGS)
    async def rules(self, call: Call, ladder: LadderName | None = None, *, given: Values, scope: str = "now") -> None:
        """See a ladder's rules, or change them."""
        chosen = await ladders.pick(call.core, call.actor, ladder)
        settings = rules.read_settings(chosen, given)
        if scope != "now":
            await propose(call, past_rules.change(chosen, settings or None, from_start=scope == "all"))
        elif not settings:
            card = rules_card(chosen, await rules.current(call.core, chosen))
            await call.whisper(replace(await _late_rules(call, chosen) or Reply(), card=card))
        else:
            await call.defer(private=True)
            saved = await rules.change(call.core, call.actor, chosen, settings)
            card = rules_card(chosen, saved.was.changed(settings), saved.was if saved.has_changed else None)
            await call.whisper(Reply(_what_was_saved(saved), card))

    @command(Access.MODERATOR)
    @app_commands.describe(
        ladder=WHICH_LADDER,
        k_new="Try this K for a first match, without saving it",
        k_settled="Try this K for settled players",
        k_matches="Try K falling over this many matches",
        scale="Try this rating gap for odds of 10 to 1",
        margin="Try counting the margin of victory, or not",
    )
    @app_commands.autocomplete(ladder=ladder_names)
    @setting_options(TRIAL_SETTINGS)
    async def backtest(self, call: Call, ladder: LadderName | None = None, *, given: Values) -> None:
        """See how well a ladder's rules predicted its own matches."""
        chosen = await ladders.pick(call.core, call.actor, ladder, Format.SIDES)
        await send_backtest(call, chosen, given)

    @command(Access.MODERATOR)
    @app_commands.describe(system="The rating system to use from the start of this season", ladder=WHICH_LADDER)
    @app_commands.choices(system=[Choice(name=ENGLISH(each.label), value=name) for name, each in SWITCHABLE.items()])
    @app_commands.autocomplete(ladder=ladder_names)
    async def switch(self, call: Call, system: str, ladder: LadderName | None = None) -> None:
        """Switch a ladder to another rating system, after a preview."""
        await propose(call, switching.switch(await ladders.pick(call.core, call.actor, ladder, Format.SIDES), system))

    @command(Access.MODERATOR, name="list")
    async def list_ladders(self, call: Call) -> None:
        """See this server's ladders."""
        await call.defer(private=True)
        rows = [_row(each) for each in await ladders.overview(call.core, call.guild.id)]
        if not rows:
            raise ladders.no_ladder_yet()
        for first in range(0, len(rows), LADDERS_IN_A_CARD):
            await call.aside(Reply(card=Card(_("Ladders"), lines(*rows[first : first + LADDERS_IN_A_CARD]))))

    @command(Access.MODERATOR)
    @app_commands.describe(name="Its new name", ladder=WHICH_LADDER)
    @app_commands.autocomplete(ladder=ladder_names)
    async def rename(self, call: Call, name: LadderName, ladder: LadderName | None = None) -> None:
        """Give a ladder a new name."""
        old = await ladders.pick(call.core, call.actor, ladder)
        await call.defer(private=True)
        new = await ladders.rename(call.core, call.actor, old, name)
        await call.whisper(_("**{old}** is now called **{new}**.", old=old.name, new=new.name))

    @command(Access.MODERATOR)
    @app_commands.describe(ladder=WHICH_LADDER, reopen="Bring an archived ladder back")
    @app_commands.autocomplete(ladder=ladder_names)
    async def archive(self, call: Call, ladder: LadderName | None = None, reopen: bool = False) -> None:
        """Close a ladder to new matches. Its history stays."""
        chosen = await ladders.pick(call.core, call.actor, ladder, archived=reopen)
        await call.defer(private=True)
        await ladders.set_archived(call.core, call.actor, chosen, not reopen)
        await call.whisper(
            _("**{ladder}** takes matches again.", ladder=chosen.name)
            if reopen
            else _("**{ladder}** is archived. Its table and history stay; `reopen` brings it back.", ladder=chosen.name)
        )

    @command(Access.MODERATOR)
    @app_commands.describe(ladder="Leave out to clear the default", channel="This channel, if left out")
    @app_commands.autocomplete(ladder=ladder_names)
    async def default(
        self, call: Call, ladder: LadderName | None = None, channel: discord.TextChannel | None = None
    ) -> None:
        """Choose the ladder that commands in a channel use when none is named."""
        chosen = await ladders.pick(call.core, call.actor, ladder) if ladder else None
        channel_id = channel.id if channel else call.actor.channel_id or 0
        await call.defer(private=True)
        await ladders.set_default(call.core, call.actor, channel_id, chosen)
        where = channel_mention(channel_id)
        await call.whisper(
            _("Commands in {channel} now use **{ladder}** unless another is named.", channel=where, ladder=chosen.name)
            if chosen
            else _("{channel} has no default ladder now.", channel=where)
        )


def _what_was_saved(saved: rules.Saved) -> Text:
    if saved.is_from_start:
        return _("Saved. No match counts yet, so the new rules hold from the start, for backdated matches too.")
    if saved.has_changed:
        return _("Saved. The new rules apply from now on.")
    return _("The rules already say that, so nothing has changed.")


async def _late_rules(call: Call, ladder: Ladder) -> Reply | None:
    if not await rules.has_late_rules(call.core, ladder):
        return None
    text = _(
        "The rules that were set before the first match of {ladder} were not used for matches with an earlier date.",
        ladder=ladder.name,
    )
    preview = Button(_("Preview them from the start"), lambda call: propose(call, past_rules.backdate_first(ladder)))
    return Reply(text, controls=[preview])


def _panel(ladder: Ladder) -> Panel:
    async def read(call: Call) -> Configuration:
        present = await ladders.get(call.core, call.guild.id, ladder.id)
        now = await rules.current(call.core, present)
        return Configuration(present.name, now.settings, now.values)

    async def save(call: Call, values: Values) -> Values:
        was = (await rules.change(call.core, call.actor, ladder, values)).was.values
        for kind in Kind:
            if kind in values:
                await Renaming(ladder, kind, was[kind]).offer(call)
        return was

    async def for_the_season(call: Call, values: Values, back: Button) -> None:
        await propose(call, past_rules.change(ladder, values), back=back)

    return Panel(read, save, for_the_season, parts=[repeating.panel_part(ladder), nickname_setting.panel_part(ladder)])


def _row(overview: Overview) -> Text:
    ladder, channels = overview.ladder, [channel_mention(each) for each in overview.default_in[:2]]
    facts = [
        overview.system,
        _n("{n:,} player", "{n:,} players", overview.players),
        _n("{n:,} match", "{n:,} matches", overview.matches),
        _("default in {channels}", channels=channels) if channels else None,
        _("archived") if ladder.archived else None,
    ]
    return raw("**{name}**\n-# {facts}", name=ladder.name, facts=join(" · ", facts))
