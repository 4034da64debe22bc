"""The one form for a match of two sides. The club panel, a member's menu and Rematch all open it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.chat import Call, Option
from bot.chat.asking import asking
from bot.chat.forms import AnyInput, ChoiceInput, Input, MemberInput, show_form
from bot.chat.rosters import gather_group
from bot.core.context import Person
from bot.errors import UserError
from bot.features.matches import formats
from bot.features.matches import guests as guest_sides
from bot.features.matches import result as results
from bot.features.matches.reports import Report
from bot.i18n import _, _p
from bot.questions import Answers
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.system import MAX_TEAM
from bot.text.roster import MAX_ROSTER_LENGTH
from bot.text.roster.writing import quoted
from bot.text.score import MAX_SCORE_LENGTH, parse_score
from cogs.matches import reporting

LEADS = {"win": 1, "draw": 0, "loss": -1}


@dataclass(frozen=True)
class ReportForm:
    """What it opens with."""

    opponents: Sequence[Person] = ()
    partners: Sequence[Person] = ()
    ladder: str | None = None
    rematch_of: int = 0

    async def show(self, call: Call) -> None:
        title = _("Rematch · {ladder}", ladder=self.ladder) if self.rematch_of else _("Report a match")
        possible = await formats.possible_rules(call.core, call.guild.id, self.ladder)
        await show_form(call, title, self._inputs(possible), self._submit)

    @property
    def _guests(self) -> dict[str, Person]:
        return {each.name: each for each in (*self.opponents, *self.partners) if not each.discord_id}

    def _inputs(self, possible: Sequence[Rules]) -> list[AnyInput]:
        """What singles need comes first, so that it fits a phone's screen."""
        picker = partial(MemberInput, placeholder=_("Pick the member"), required=False)
        return [
            picker(
                "opponents", _("Opponent"), _("Pick several for a team."), _members(self.opponents), max_values=MAX_TEAM
            ),
            *result_inputs(possible),
            picker(
                "partners",
                _("Your partner"),
                _("Only for doubles and teams."),
                _members(self.partners),
                max_values=MAX_TEAM - 1,
            ),
            Input(
                "guests",
                _p("form", "Guest"),
                _("The name of a player who is not on this server. Commas between several."),
                ", ".join(map(quoted, self._guests)) or None,
                required=False,
                max_length=MAX_ROSTER_LENGTH,
            ),
        ]

    async def _submit(
        self, call: Call, opponents: list[Person], result: list[str], score: str, partners: list[Person], guests: str
    ) -> None:
        own_id = call.actor.discord_id
        if own_id in _members(opponents):
            raise UserError(_("You cannot play against yourself. Choose your opponent."))
        if not (opponents or guests.strip()):
            raise UserError(_("Whom did you play? Pick your opponent, or type a guest's name."))
        if score := score.strip():
            parse_score(score)
        ours = [call.person, *(each for each in partners if each.discord_id != own_id)]

        async def post(named: Sequence[Person], call: Call, answers: Answers) -> None:
            sides = guest_sides.seated(ours, opponents, named, answers)
            stated = results.two_sides(*sides, LEADS[result[0]], score)
            await reporting.post_report(call, Report(stated, self.ladder, rematch_of=self.rematch_of))

        await gather_group(
            call, guests.strip(), lambda call, named: asking(call, partial(post, named)), own=self._guests
        )


def result_inputs(possible: Sequence[Rules], score: str | None = None) -> list[AnyInput]:
    """`possible` has the rules that the result may come under. An answer is offered if any of them takes it."""
    can_draw = not possible or any(rules.can_draw for rules in possible)
    needs_score = bool(possible) and all(rules.score_required for rules in possible)
    outcomes = [Option(_("I won"), "win"), Option(_("I lost"), "loss"), Option(_p("result button", "Draw"), "draw")]
    hint = _("Your points first: 3-1, or sets like 6-4 3-6 7-6(5)")
    return [
        ChoiceInput("result", _p("form", "Result"), outcomes if can_draw else outcomes[:2]),
        Input("score", _("Score"), hint, score, required=needs_score, max_length=MAX_SCORE_LENGTH),
    ]


def _members(people: Sequence[Person]) -> list[int]:
    return [each.discord_id for each in people if each.discord_id]
