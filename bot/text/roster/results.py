"""A typed list of results, one to a line. Its sides are read as any list of players is, and its scores as any score."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.i18n import Text, _, _n, lines, raw
from bot.questions import Answers, Choice, OpenQuestionError, Question
from bot.text.names import clean_name
from bot.text.roster import MAX_ROSTER_LENGTH, Purpose, Typed, read_roster
from bot.text.roster.sides import Cut, cuts, no_result
from bot.text.score import Score

MAX_RESULTS = 100
MAX_LINE_LENGTH = 1000
MAX_FAULTS_SHOWN = 5
QUOTE_ROOM = 60


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str

    def about(self, remark: Text) -> Text:
        text = self.text if len(self.text) <= QUOTE_ROOM else f"{self.text[:QUOTE_ROOM]}…"
        return _("Line {number}, “{text}”: {remark}", number=self.number, text=text, remark=remark)


@dataclass(frozen=True, slots=True)
class TypedResult:
    line: Line
    first: Sequence[Typed]
    second: Sequence[Typed]
    lead: int
    """1 if the first side won, -1 if it lost and 0 for a draw."""
    score: Score | None
    """The first side's points first."""


def read_results(text: str, known: Set[str] = frozenset(), answers: Answers | None = None) -> list[TypedResult]:
    """Every line that cannot be read is named at once, and before any question."""
    if len(text) > MAX_ROSTER_LENGTH:
        raise UserError(_("A list of results can be at most {limit} characters long.", limit=MAX_ROSTER_LENGTH))
    typed = [Line(number, row) for number, row in enumerate(map(clean_name, text.splitlines()), 1) if row]
    if not 1 <= len(typed) <= MAX_RESULTS:
        raise UserError(_("A list has 1 to {limit} results, and this one has {n}.", limit=MAX_RESULTS, n=len(typed)))
    found, faults, questions = [], [], []
    for line in typed:
        try:
            found.append(_read(line, known, answers or {}))
        except OpenQuestionError as doubt:
            questions.append(replace(doubt.question, text=line.about(doubt.question.text)))
        except UserError as error:
            faults.append(line.about(error.text))
    if faults:
        example = _("Write each like `Otter 3-1 Marten` or `Otter beat Marten`.")
        raise UserError(lines(faults_in(faults).text, "", example))
    if questions:
        raise OpenQuestionError(questions[0])
    return found


def faults_in(faults: Sequence[Text]) -> UserError:
    heading = _n(
        "{n} line needs mending, so nothing is recorded yet.",
        "{n} lines need mending, so nothing is recorded yet.",
        len(faults),
    )
    shown = (raw("- {fault}", fault=fault) for fault in faults[:MAX_FAULTS_SHOWN])
    return UserError(lines(heading, *shown, "…" if len(faults) > MAX_FAULTS_SHOWN else None))


def _read(line: Line, known: Set[str], answers: Answers) -> TypedResult:
    if len(line.text) > MAX_LINE_LENGTH:
        raise UserError(_("A line can be at most {limit} characters long.", limit=MAX_LINE_LENGTH))
    refusals = []
    for cut in cuts(line.text, known):
        try:
            if isinstance(cut, UserError):
                raise cut
            return _result(line, cut, known, answers)
        except OpenQuestionError:
            raise
        except UserError as error:
            refusals.append(error)
    raise refusals[0]


def _result(line: Line, cut: Cut, known: Set[str], answers: Answers) -> TypedResult:
    first = _players(cut.first, known, answers)
    if cut.second is not None:
        second = _players(cut.second, known, answers)
    elif len(first) == 2:
        first, second = first[:1], first[1:]
    else:
        raise no_result()
    lead, score = _lead(line, cut, answers), cut.score
    # "Otter lost to Marten 3-1" has the winner's points first.
    return TypedResult(line, first, second, lead, score.flipped() if score and not score.allows(lead) else score)


def _players(side: str, known: Set[str], answers: Answers) -> list[Typed]:
    """An answer about a side holds wherever that side is typed, and nowhere else."""
    scope = f"side:{side}\n"
    own = {key.removeprefix(scope): answer for key, answer in answers.items() if key.startswith(scope)}
    try:
        return [entry.who for entry in read_roster(side, Purpose.GROUP, known, own)]
    except OpenQuestionError as doubt:
        raise OpenQuestionError(replace(doubt.question, key=scope + doubt.question.key)) from None


def _lead(line: Line, cut: Cut, answers: Answers) -> int:
    said, score = cut.lead, cut.score
    if score is None:
        return said or 0
    if said is None and not score.stopped:
        return score.lead
    if said is not None and (score.allows(said) or (said < 0 and score.allows(1))):
        return said
    if said is None:
        doubt = _("It was cut short, so the points do not say who won.")
    elif said and score.allows(-1):
        doubt = _("The words and the score disagree. Who won?")
    else:
        raise UserError(_("The words and the score disagree about whether it was a draw."))
    choices = Choice("1", _("The first side won")), Choice("-1", _("The second side won"))
    return int(Question(f"winner:{line.number}", doubt, choices).answer(answers))
