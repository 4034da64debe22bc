"""A season's rules in words."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from bot.chat import Call, Card, Field
from bot.features.leagues import Event, League, LeagueSeason, formulas, results, seasons
from bot.features.leagues.formulas import Period
from bot.i18n import Markup, Text, _, lines, raw
from bot.scoring.formula import code
from bot.scoring.formula.presets import preset_of

# With the present formula at its longest, these fit in an embed.
EARLIER_SHOWN = 6
EARLIER_LENGTH = 400


def formula_block(formula: str) -> Text:
    """A formula that has been parsed holds no backtick."""
    preset = preset_of(formula)
    return lines(preset and raw("**{name}**", name=preset.name), Markup(f"```\n{formula}\n```"))


def rules_text(season: LeagueSeason) -> Text:
    rules = seasons.rules_of(season)
    return lines(rules.summary, rules.ties.summary, rules.tie_break.summary, rules.final_summary)


async def rules_card(call: Call, title: Text, league: League, season: LeagueSeason) -> Card:
    periods, exceptions = await formulas.in_use(call.core, league, season)
    since = _("From {day}:", day=periods[-1].since) if periods[-1].since else None
    earlier = [*_earlier(periods), *_kept(exceptions)][:EARLIER_SHOWN]
    return Card(
        title, lines(since, formula_block(season.formula)), [*earlier, Field(_("Counting"), rules_text(season))]
    )


def _earlier(periods: Sequence[Period]) -> list[Field]:
    """Newest first."""
    fields = []
    for period, following in pairwise(periods):
        last = following.since and following.since - timedelta(days=1)
        days = _("{first} to {last}", first=period.since, last=last) if period.since else _("Until {day}", day=last)
        fields.append(Field(days, raw("{formula}", formula=code(period.formula, EARLIER_LENGTH))))
    return fields[::-1]


def _kept(events: Sequence[Event]) -> list[Field]:
    return [
        Field(
            _("Kept by {events}", events=results.titles([event for event in events if event.formula == formula])),
            raw("{formula}", formula=code(formula, EARLIER_LENGTH)),
        )
        for formula in dict.fromkeys(event.formula for event in events)
    ]
