"""A ladder's rules in words, each beside the option that changes it."""

from bot.chat import Card, Colour, Field
from bot.core.records import Ladder
from bot.features.ladders.rules import sections_in_use
from bot.i18n import Markup, Text, _, lines, raw
from bot.scoring.ratings.rules import Rules
from bot.scoring.settings import Setting

OPTIONS = (
    *("start", "k_new", "k_settled", "k_matches", "scale", "margin"),
    *("place_values", "gap_factor", "guarantee", "rank_offset"),
    *("decay", "decay_after_days", "decay_per_day", "decay_cap", "decay_lift_matches"),
    *("min_matches", "max_idle_days", "provisional_matches"),
    *("reminder_hours", "expiry_hours", "auto_confirm", "backdate_days", "max_open_reports"),
)
"""With `ladder` and `scope`, these are all 25 options that Discord allows `/ladder rules`. Others are in the panel."""


def players_card(name: str, rules: Rules) -> Card:
    """With what the system does, and nothing about changing them."""
    values = rules.values

    def row(setting: Setting) -> Text:
        return raw("{label}: **{value}**", label=setting.label, value=setting.takes.words(values[setting.name]))

    fields = [Field(heading, lines(*map(row, members))) for heading, members in sections_in_use(rules)]
    body = lines(raw("**{system}**", system=rules.system.label), rules.system.summary)
    return Card(_("Rules of {ladder}", ladder=name), body, fields)


def rules_card(ladder: Ladder, rules: Rules, was: Rules | None = None) -> Card:
    """`was` is the rules before a change that has just been saved."""
    now, before = rules.values, (was or rules).values

    def row(setting: Setting) -> Text:
        new, old = setting.takes.words(now[setting.name]), setting.takes.words(before[setting.name])
        template = "{label}: **{new}**{option}" if new == old else "✏️ {label}: {old} → **{new}**{option}"
        option = Markup(f" `{setting.name}`" if setting.name in OPTIONS else "")
        return raw(template, label=setting.label, old=old, new=new, option=option)

    fields = [Field(heading, lines(*map(row, members))) for heading, members in sections_in_use(rules)]
    footer = lines(
        rules.system.hint, _("Change them in /ladder settings, or by their options: /ladder rules expiry_hours:72")
    )
    title = _("Rules of {ladder}", ladder=ladder.name)
    return Card(title, rules.system.label, fields, footer, Colour.GOOD if was else Colour.INFO)
