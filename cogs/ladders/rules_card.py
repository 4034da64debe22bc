"""A ladder's rules in words, each beside the option that changes it."""

from bot.chat import Card, Colour, Field
from bot.core.records import Ladder
from bot.features.ladders.ladders import kind_label
from bot.features.ladders.rules import value_words
from bot.i18n import Markup, Text, _, lines, raw
from bot.scoring.ratings.rules import Kind, Rules


def rules_card(ladder: Ladder, rules: Rules, was: Rules | None = None) -> Card:
    """`was` is the rules before a change that has just been saved."""

    def row(option: str, label: Text) -> Text:
        new, old = getattr(rules, option), getattr(was or rules, option)
        template = "{label}: **{new}** `{option}`" if new == old else "✏️ {label}: {old} → **{new}** `{option}`"
        return raw(template, label=label, old=value_words(old), new=value_words(new), option=Markup(option))

    def section(heading: Text, **labels: Text) -> Field:
        return Field(heading, lines(*(row(option, label) for option, label in labels.items())))

    elo = {
        "k_new": _("K for a newcomer"),
        "k_settled": _("K once settled"),
        "k_matches": _("Matches to settle"),
        "scale": _("Rating gap for odds of 10 to 1"),
        "margin": _("The margin of victory counts"),
    }
    autochess = {
        "place_values": _("Place values"),
        "gap_factor": _("Share of the gap to the lobby's average"),
        "guarantee": _("Guarantee for first and last"),
        "rank_offset": _("Ranks start higher by"),
    }
    fields = [
        section(kind_label(rules.kind), start=_("Starting rating"), **(elo if rules.kind is Kind.ELO else autochess)),
        section(
            _("Inactivity decay"),
            decay=_("Switched on"),
            decay_after_days=_("Idle days before it starts"),
            decay_per_day=_("Points a day"),
            decay_cap=_("At most"),
            decay_lift_matches=_("Matches to lift it"),
        ),
        section(
            _("The board"),
            min_matches=_("Matches this season to be ranked"),
            max_idle_days=_("Idle days before dropping off"),
            provisional_matches=_("Provisional until this many matches"),
        ),
        section(
            _("Reports"),
            reminder_hours=_("Hours until the reminder"),
            expiry_hours=_("Hours to confirm"),
            auto_confirm=_("Silence confirms"),
            backdate_days=_("Days that players can backdate"),
            max_open_reports=_("Open reports for each player"),
        ),
    ]
    footer = lines(
        _("The higher K is, the further one match moves a rating.") if rules.kind is Kind.ELO else None,
        _("To change a rule, give the option beside it: /ladder rules expiry_hours:72"),
    )
    return Card(_("Rules of {ladder}", ladder=ladder.name), None, fields, footer, Colour.GOOD if was else Colour.INFO)
