"""`/league-admin`: running a league."""

from dataclasses import replace
from functools import partial

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat import Access, Call, Reply, command
from bot.chat.lists import Listed, TypedList
from bot.chat.options import WHICH_LEAGUE, Roster, league_names
from bot.chat.wording import short
from bot.core import competitions
from bot.errors import UserError
from bot.features.leagues import bonuses, directory, seasons
from bot.features.leagues.changes import Change
from bot.features.leagues.trials import Sample
from bot.i18n import _, join, lines
from bot.scoring.league.points import Ties
from bot.scoring.league.standings import MAX_EVENTS, Counting, TieBreak
from bot.text.roster import Purpose
from cogs.leagues import formula_flow, wording
from cogs.leagues.event_commands import EventCommands
from cogs.leagues.formula_option import formula_previews, with_formula
from cogs.leagues.night_commands import NightCommands
from cogs.leagues.options import WHICH_FORMULA, FormulaText, Name, Reason, given, listed_names
from cogs.leagues.rules import rules_card


class LeagueAdmin(EventCommands, NightCommands, group_name="league-admin"):
    """Create and run leagues."""

    @command(Access.MODERATOR)
    @app_commands.describe(name="The league's name", formula=WHICH_FORMULA)
    @app_commands.autocomplete(formula=formula_previews)
    async def create(self, call: Call, name: Name, formula: FormulaText | None = None) -> None:
        """Start a league, after a preview of its points."""
        name = await directory.unused_name(call.core, call.guild.id, name)
        await with_formula(call, formula, partial(formula_flow.preview_new, name, Sample()))

    @command(Access.MODERATOR)
    @app_commands.describe(
        formula=WHICH_FORMULA,
        league=WHICH_LEAGUE,
        scope="When the change applies: to the whole season (the default), or from now on",
    )
    @app_commands.choices(
        scope=[Choice(name="The whole season", value="season"), Choice(name="From now on", value="now")]
    )
    @app_commands.autocomplete(formula=formula_previews, league=league_names)
    async def formula(
        self, call: Call, formula: FormulaText | None = None, league: Name | None = None, scope: str = "season"
    ) -> None:
        """Change a league's formula, after a preview of how the table would move."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        current = (await seasons.pick(call.core, chosen, None)).formula
        await with_formula(
            call, formula, partial(formula_flow.preview_change, chosen, scope == "season", None), current
        )

    @command(Access.MODERATOR)
    @app_commands.describe(
        counting="Which results count",
        count="The N of that rule",
        min_events="Events that a player needs to be ranked",
        ties="What tied finishers get",
        tie_break="What splits equal totals in the table",
        league=WHICH_LEAGUE,
    )
    @app_commands.choices(
        counting=[
            Choice(name="Every event", value=Counting.ALL.value),
            Choice(name="The best N, summed", value=Counting.BEST.value),
            Choice(name="The best N, averaged", value=Counting.AVERAGE.value),
            Choice(name="Drop the worst N", value=Counting.DROP.value),
        ],
        ties=[
            Choice(name="The mean of their places' points", value=Ties.MEAN.value),
            Choice(name="The better place's points", value=Ties.BETTER.value),
        ],
        tie_break=[
            Choice(name="Best places among the counted results", value=TieBreak.COUNTED.value),
            Choice(name="Best places among all results", value=TieBreak.ALL.value),
            Choice(name="Nothing: they share a rank", value=TieBreak.NONE.value),
        ],
    )
    @app_commands.autocomplete(league=league_names)
    async def rules(
        self,
        call: Call,
        counting: str | None = None,
        count: Range[int, 1, MAX_EVENTS] | None = None,
        min_events: Range[int, 0, MAX_EVENTS] | None = None,
        ties: str | None = None,
        league: Name | None = None,
        tie_break: str | None = None,
    ) -> None:
        """Choose which results count this season, and how ties are scored."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        season = await seasons.pick(call.core, chosen, None)
        rules = given(
            counting=counting and Counting(counting),
            count=count,
            min_events=min_events,
            ties=ties and Ties(ties),
            tie_break=tie_break and TieBreak(tie_break),
        )
        if count and (counting or season.counting) == Counting.ALL:
            raise UserError(_("`count` needs a `counting` rule that keeps the best results or drops the worst."))
        if counting not in (None, Counting.ALL) and not (count or season.count):
            raise UserError(_("That rule needs its N. Give it in the `count` option."))
        if rules:
            await formula_flow.NewRules(chosen, Change(rules=rules)).offer(call)
        else:
            hint = _("To change these, run the command again with counting, count, min_events, ties or tie_break.")
            title = join(" · ", [chosen.name, seasons.label(season)])
            await call.whisper(Reply(card=replace(await rules_card(call, title, chosen, season), footer=hint)))

    @command(Access.MODERATOR)
    @app_commands.describe(
        player="A mention or a name, or several with commas between",
        points="Negative for a penalty",
        reason="Shown to everyone",
        league=WHICH_LEAGUE,
    )
    @app_commands.autocomplete(player=listed_names, league=league_names)
    async def bonus(
        self, call: Call, player: Roster, points: float, reason: Reason, league: Name | None = None
    ) -> None:
        """Give one player or several bonus or penalty points."""
        chosen = await competitions.pick_league(call.core, call.actor, league)

        async def give(call: Call, listed: Listed) -> None:
            await call.defer()
            everyone = [person for person, _entry in listed]
            moves = await bonuses.give(call.core, call.actor, chosen, everyone, points, reason)
            if announced := [move for move in moves if not move.player.hidden]:
                await call.reply(wording.bonus_text(chosen.name, announced, points, reason))
            if hidden := [short(move.player.label) for move in moves if move.player.hidden][:30]:
                one = _("Saved. **{name}** is hidden, so it is not announced.", name=hidden[0])
                several = _("Saved. These players are hidden, so theirs is not announced: {names}.", names=hidden)
                await (call.aside if announced else call.whisper)(several if hidden[1:] else one)

        await TypedList(Purpose.GROUP, give, check_size=bonuses.check_reach).read(call, player)

    @command(Access.MODERATOR)
    @app_commands.describe(
        league=WHICH_LEAGUE,
        name="A new name",
        archived="An archived league takes no results, and stays readable",
        default_here="Use this league in this channel when none is named",
    )
    @app_commands.autocomplete(league=league_names)
    async def manage(
        self,
        call: Call,
        league: Name | None = None,
        name: Name | None = None,
        archived: bool | None = None,
        default_here: bool | None = None,
    ) -> None:
        """Rename, archive or reopen a league, or make it this channel's default."""
        chosen = await competitions.pick_league(call.core, call.actor, league)
        if not (changes := given(name=name, archived=archived, default_here=default_here)):
            raise UserError(_("Say what to change: `name`, `archived` or `default_here`."))
        await call.defer(private=True)
        saved = await directory.manage(call.core, call.actor, chosen, **changes)
        state = (
            _("Saved. **{name}** is archived.", name=saved.name)
            if saved.archived
            else _("Saved. **{name}** is open.", name=saved.name)
        )
        await call.whisper(lines(state, _("It is this channel's default.") if default_here else None))
