"""A ladder's rules in words, each beside the option that changes it."""

from bot.chat import Card, Field
from bot.i18n import Markup, Text, _, lines, raw
from bot.scoring.ladder.rules import Kind, Rules
from bot.services.ladders import kind_label
from bot.services.records import Ladder
from bot.services.rules import value_words


def rules_card(ladder: Ladder, rules: Rules, title: Text | None = None) -> Card:
    def section(heading: Text, **labels: Text) -> Field:
        rows = (
            raw(
                "{label}: **{value}** `{option}`",
                label=label,
                value=value_words(getattr(rules, name)),
                option=Markup(name),
            )
            for name, label in labels.items()
        )
        return Field(heading, lines(*rows))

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
    return Card(title or _("Rules of {ladder}", ladder=ladder.name), fields=fields)
