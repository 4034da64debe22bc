"""The offer to move a ladder's starting rating to where its imported ratings are."""

from collections.abc import Sequence
from statistics import median

from bot.features.imports.summary import ImportSummary
from bot.i18n import _
from bot.questions import Answers, Choice, Question
from bot.scoring.ratings.rules import Rules

FEWEST_RATINGS = 4
SMALLEST_GAP = 150
STEP = 50


def offer(summary: ImportSummary, ratings: Sequence[float], others: int, rules: Rules, answers: Answers) -> int | None:
    """The new starting rating, if the offer has been taken. `others` counts the ladder's players whom the file lacks.

    Where ratings are named ranks, newcomers are meant to start near the bottom.
    """
    if not summary.new or rules.system.ranks or len(ratings) < max(FEWEST_RATINGS, others):
        return None
    centre = max(0, round(median(ratings) / STEP) * STEP)
    if abs(centre - rules.start) < SMALLEST_GAP:
        return None
    if answers.get("start") == "move":
        summary.notes.append(_("Newcomers will start at {new} instead of {old}.", new=centre, old=rules.start))
        return centre
    gap = _("These ratings are centred on {new}, but newcomers start at {old}.", new=centre, old=rules.start)
    summary.notes.append(gap)
    if answers.get("start") != "keep":
        move = Choice("move", _("Start newcomers at {new}", new=centre))
        summary.offers.append(Question("start", gap, (move, Choice("keep", _("Keep {old}", old=rules.start)))))
    return None
