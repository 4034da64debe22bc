"""The `/ladder` commands."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat import Access, Call, Card, Reply, channel_mention, command
from bot.chat.options import WHICH_LADDER, LadderName, ladder_names
from bot.features.ladders import ladders, rules
from bot.features.ladders.ladders import Overview
from bot.features.referee import season_rules
from bot.i18n import Text, _, _n, join, lines, raw
from bot.scoring.ratings.rules import Kind
from cogs.ladders.backtest import send_backtest
from cogs.ladders.rules_card import rules_card
from cogs.referee.preview import propose

LADDERS_IN_A_CARD = 15


class Ladders(commands.GroupCog, group_name="ladder"):
    """Create and run ladders."""

    @command(Access.MODERATOR)
    @app_commands.describe(name="What to call it", kind="How it rates players")
    @app_commands.choices(
        kind=[
            Choice(name="Elo: one on one, or teams", value="elo"),
            Choice(name="Auto Chess: lobbies", value="autochess"),
        ]
    )
    async def create(self, call: Call, name: LadderName, kind: str) -> None:
        """Start a new ladder."""
        await call.defer(private=True)
        ladder = await ladders.create(call.core, call.actor, name, Kind(kind))
        how = (
            _("Players report to it with `/match report` or `/match teams`.")
            if kind == Kind.ELO
            else _("Players report to it with `/match lobby`.")
        )
        await call.whisper(join(" ", [_("**{ladder}** is ready.", ladder=ladder.name), how]))

    @command(Access.MODERATOR)
    @app_commands.describe(
        ladder=WHICH_LADDER,
        start="The rating that newcomers start with",
        k_new="Elo: K in a player's first match",
        k_settled="Elo: K once a player has settled",
        k_matches="Elo: matches over which K falls",
        scale="Elo: the rating gap that means odds of 10 to 1",
        margin="Elo: a wider win moves ratings more",
        place_values="Auto Chess: what each place is worth, first to last",
        gap_factor="Auto Chess: the share of the gap to the lobby's average",
        guarantee="Auto Chess: the least that first gains and last loses",
        rank_offset="Auto Chess: start every rank this much higher (340 matches the game)",
        decay="Lay decay over the ratings of idle players",
        decay_after_days="Idle days before decay starts",
        decay_per_day="Points of decay a day",
        decay_cap="The most decay there can be",
        decay_lift_matches="Matches that it takes to lift decay",
        min_matches="Matches this season to appear on the board",
        max_idle_days="Idle days before dropping off the board (0: never)",
        provisional_matches="A rating is provisional until this many matches",
        reminder_hours="Hours until the one reminder (0: none)",
        expiry_hours="Hours to confirm a report",
        auto_confirm="Silence confirms a report instead of letting it expire",
        backdate_days="Days by which players can backdate a match",
        max_open_reports="Open reports that one player can have",
        scope="When the change applies: from now on (the default), or to the whole season",
    )
    @app_commands.choices(
        scope=[
            Choice(name="From now on", value="now"),
            Choice(name="The whole season, after a preview", value="season"),
        ]
    )
    @app_commands.autocomplete(ladder=ladder_names)
    async def rules(
        self,
        call: Call,
        ladder: LadderName | None = None,
        start: Range[int, 0, 100_000] | None = None,
        k_new: Range[float, 1, 1000] | None = None,
        k_settled: Range[float, 1, 1000] | None = None,
        k_matches: Range[int, 0, 1000] | None = None,
        scale: Range[int, 10, 10_000] | None = None,
        margin: bool | None = None,
        place_values: Range[str, 1, 300] | None = None,
        gap_factor: Range[float, 0, 1] | None = None,
        guarantee: Range[int, 0, 1000] | None = None,
        rank_offset: Range[int, -10_000, 10_000] | None = None,
        decay: bool | None = None,
        decay_after_days: Range[int, 0, 3650] | None = None,
        decay_per_day: Range[float, 0, 1000] | None = None,
        decay_cap: Range[int, 0, 10_000] | None = None,
        decay_lift_matches: Range[int, 1, 100] | None = None,
        min_matches: Range[int, 0, 1000] | None = None,
        max_idle_days: Range[int, 0, 100_000] | None = None,
        provisional_matches: Range[int, 0, 1000] | None = None,
        reminder_hours: Range[int, 0, 720] | None = None,
        expiry_hours: Range[int, 1, 720] | None = None,
        auto_confirm: bool | None = None,
        backdate_days: Range[int, 0, 365] | None = None,
        max_open_reports: Range[int, 1, 100] | None = None,
        scope: str = "now",
    ) -> None:
        """See a ladder's rules, or change them."""
        chosen = await ladders.pick(call.core, call.actor, ladder)
        settings = rules.read_settings(chosen, dict(iter(call.interaction.namespace)))
        if not settings:
            await call.whisper(Reply(card=rules_card(chosen, await rules.current(call.core, chosen))))
        elif scope == "season":
            await propose(call, season_rules.change_season(chosen, settings))
        else:
            await call.defer(private=True)
            was = await rules.current(call.core, chosen)
            card = rules_card(chosen, await rules.change(call.core, call.actor, chosen, settings), was)
            await call.whisper(Reply(_("Saved. The new rules apply from now on."), card))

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
    async def backtest(
        self,
        call: Call,
        ladder: LadderName | None = None,
        k_new: Range[float, 1, 1000] | None = None,
        k_settled: Range[float, 1, 1000] | None = None,
        k_matches: Range[int, 0, 1000] | None = None,
        scale: Range[int, 10, 10_000] | None = None,
        margin: bool | None = None,
    ) -> None:
        """See how well a ladder's rules predicted its own matches."""
        await send_backtest(call, await ladders.pick(call.core, call.actor, ladder, Kind.ELO))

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


def _row(overview: Overview) -> Text:
    ladder, channels = overview.ladder, [channel_mention(each) for each in overview.default_in[:2]]
    facts = [
        ladders.kind_label(ladder.kind),
        _n("{n:,} player", "{n:,} players", overview.players),
        _n("{n:,} match", "{n:,} matches", overview.matches),
        _("default in {channels}", channels=channels) if channels else None,
        _("archived") if ladder.archived else None,
    ]
    return raw("**{name}**\n-# {facts}", name=ladder.name, facts=join(" · ", facts))
