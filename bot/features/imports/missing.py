"""The offer to void what an earlier version of a sheet had, and this one lacks."""

from collections.abc import Callable, Sequence

from bot.features.imports.earlier import Stored
from bot.features.imports.summary import ImportSummary
from bot.i18n import Text, _, _n, lines, raw
from bot.questions import Answers, Choice, Question

LISTED = 4


def offer(
    summary: ImportSummary, lacking: Sequence[Stored], describe: Callable[[Stored], Text], answers: Answers
) -> list[Stored]:
    """Those to void. A bad row, or one whose result was blanked, may be any of them, so the user decides."""
    lacking = sorted(lacking, key=lambda each: each.number)
    summary.left_behind = [each.number for each in lacking]
    if not lacking:
        return []
    listed = lines(
        *(raw("• #{number}: {result}", number=each.number, result=describe(each)) for each in lacking[:LISTED]),
        _("…and {n:,} more.", n=len(lacking) - LISTED) if len(lacking) > LISTED else None,
    )
    if answers.get("missing") == "void":
        summary.missing = lines(_("These will be voided:"), listed)
        summary.voided = len(lacking)
        summary.revised += len(lacking)
        return lacking
    summary.missing = lines(_("These were imported before, and count until they are voided:"), listed)
    if answers.get("missing") != "keep":
        void = Choice("void", _n("Void {n:,} missing result", "Void {n:,} missing results", len(lacking)))
        text = lines(_("The file no longer has these results:"), listed)
        summary.offers.append(Question("missing", text, (void, Choice("keep", _("Let them count")))))
    return []
