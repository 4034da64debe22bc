"""Typed lists of results."""

from random import Random

import pytest

from bot.errors import UserError
from bot.i18n import ENGLISH
from bot.questions import OpenQuestionError
from bot.text.names import name_key
from bot.text.roster import quoted
from bot.text.roster.results import read_results

NAMES = [
    "Otter",
    "Marten",
    "Honey Badger",
    "Heron",
    "Выдра",
    "Ёж",
    "Agent 47",
    "R2-D2",
    "Drew",
    "Salt & Pepper",
    "2Pac",
]
KNOWN = set(map(name_key, NAMES))


def read(line, known=KNOWN, answers=None):
    [found] = read_results(line, known, answers)
    return "+".join(map(str, found.first)), "+".join(map(str, found.second)), found.lead, str(found.score or "")


@pytest.mark.parametrize("known", [KNOWN, set()], ids=["known", "new"])
@pytest.mark.parametrize(
    ("line", "lead", "score"),
    [
        ("Otter 3-1 Marten", 1, "3-1"),
        ("Otter 1 : 3 Marten", -1, "1-3"),
        ("12. Otter 2–2 Marten", 0, "2-2"),
        ("- Otter 6-4 3-6 [10-8] Marten", 1, "6-4 3-6 [10-8]"),
        ("Otter beat Marten", 1, ""),
        ("Otter beat Marten 6-4 6-3", 1, "6-4 6-3"),
        ("Otter beat Marten, 6-4, 7-6(5).", 1, "6-4 7-6(5)"),
        ("Otter def. Marten (3-1)", 1, "3-1"),
        ("Otter d. Marten 6-4 2-1 ret.", 1, "6-4 2-1 ret."),
        ("Otter won 3-1 against Marten", 1, "3-1"),
        ("Otter > Marten", 1, ""),
        ("Otter lost to Marten 3-1", -1, "1-3"),
        ("Otter lost 1-3 to Marten", -1, "1-3"),
        ("Otter vs Marten 0-2", -1, "0-2"),
        ("Otter v Marten: 2-0", 1, "2-0"),
        ("Otter - Marten - 3:1", 1, "3-1"),
        ("Otter - Marten 9,-7,8,5", 1, "11-9 7-11 11-8 11-5"),
        ("Otter\t3\tMarten\t1", 1, "3-1"),
        ("Otter 3 - Marten 1", 1, "3-1"),
        ("Otter, Marten 3-1", 1, "3-1"),
        ("Otter ½-½ Marten", 0, "0.5-0.5"),
        ("Otter drew with Marten", 0, ""),
        ("Otter drew 2-2 with Marten", 0, "2-2"),
        ("Otter and Marten drew", 0, ""),
        ("Draw: Otter vs Marten", 0, ""),
        ("Otter = Marten", 0, ""),
        ("Otter обыграла Marten со счётом 3:1", 1, "3-1"),
        ("Otter выиграл у Marten 2:0 (6:4, 6:3)", 1, "6-4 6-3"),
        ("Otter проиграл Marten", -1, ""),
        ("Otter — Marten ничья", 0, ""),
        ("Otter и Marten сыграли вничью 1:1", 0, "1-1"),
    ],
)
def test_results_as_people_type_them(line, lead, score, known):
    assert read(line, known) == ("Otter", "Marten", lead, score)


@pytest.mark.parametrize(
    ("line", "first", "second"),
    [
        ("Otter & Heron 6-4 Marten/Ёж", "Otter+Heron", "Marten+Ёж"),
        ("Otter and Heron beat Marten, Ёж 6-4", "Otter+Heron", "Marten+Ёж"),
        ("<@12> <@34> 6-4 <@56> @Marten", "12+34", "56+Marten"),
        ("Agent 47 6-4 R2-D2", "Agent 47", "R2-D2"),
        ("Otter Marten 6-4", "Otter", "Marten"),
        ("Otter & Drew 6-4 Salt & Pepper", "Otter+Drew", "Salt & Pepper"),
        ("Otter, Heron 6-4 Drew", "Otter+Heron", "Drew"),
        ('"Beat 1-0" 6-4 Drew', "Beat 1-0", "Drew"),
    ],
)
def test_sides_and_awkward_names(line, first, second):
    assert read(line) == (first, second, 1, "6-4")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Friday night", "cannot tell"),
        ("Otter vs Marten", "does not say who won"),
        ("Otter 3-1", "cannot tell"),
        ("Otter & Heron 6-4", "cannot tell"),
        ("Otter 3-1 Marten, Heron 2-0 Ёж", "one result on each line"),
        ("Otter beat Marten beat Heron", "one result on each line"),
        ("Otter beat Marten w/o", "walkover"),
        ("Otter drew with Marten 3-1", "whether it was a draw"),
        ("Otter beat Marten 2-2", "whether it was a draw"),
        ("Otter beat Marten 3-1x", "is not a score"),
        ("Otter - Marten 2:0 (6:4, 3:6, 6:2)", "does not agree"),
        ("Otter beat @everyone", "role"),
        ("Otter 3-1 " + "x" * 1000, "at most 1000"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(line, cause):
    with pytest.raises(UserError) as refused:
        read_results(f"Otter 2-1 ret. Marten\n\n{line}", KNOWN)
    assert not isinstance(refused.value, OpenQuestionError)
    assert "Line 3" in str(refused.value)
    assert cause in str(refused.value)


@pytest.mark.parametrize(
    ("line", "answer", "score"),
    [
        ("Otter beat Marten 1-3", "1", "3-1"),
        ("Otter beat Marten 1-3", "-1", "1-3"),
        ("Otter 6-4 2-1 ret. Marten", "-1", "6-4 2-1 ret."),
    ],
)
def test_a_doubtful_winner_is_asked_for(line, answer, score):
    with pytest.raises(OpenQuestionError) as doubt:
        read(line)
    assert read(line, answers={doubt.value.question.key: answer}) == ("Otter", "Marten", int(answer), score)


@pytest.mark.parametrize(("text", "cause"), [(" \n", "has 0"), ("A 1-0 B\n" * 101, "has 101"), ("x" * 4001, "4000")])
def test_limits(text, cause):
    with pytest.raises(UserError, match=cause):
        read_results(text)


def written(random, known):
    """A result, and one of the ways to type it."""
    size, lead = random.choice([1, 1, 2]), random.choice([1, -1, 0])
    players = random.sample(NAMES, 2 * size)
    joiner = random.choice([" & ", ", ", " / ", " and ", " и ", " + "])
    first, second = (
        joiner.join(name if known else quoted(name) for name in side) for side in (players[:size], players[size:])
    )
    low = random.randrange(20)
    high = low + random.randrange(1, 9) * abs(lead)
    score = " ".join([f"{high}-{low}" if lead > 0 else f"{low}-{high}"] * random.randint(1, 3))
    typed = score.replace("-", random.choice(["-", ":", "–"]))
    verb = random.choice({1: ["beat", "def.", "обыграл"], -1: ["lost to", "уступила"], 0: ["drew with", "="]}[lead])
    middles = [f"{typed} {second}", f"vs {second} {typed}", f"— {second} {typed}", f"{verb} {second} {typed}"]
    rest, score = random.choice([*((each, score) for each in middles), (f"{verb} {second}", "")])
    line = f"{random.choice(['', '7. ', '• '])}{first} {rest}"
    return line, ("+".join(players[:size]), "+".join(players[size:]), lead, score)


@pytest.mark.parametrize("known", [KNOWN, set()], ids=["known", "new"])
def test_whatever_is_written_reads_back(known):
    random = Random(18)
    for _each in range(600):
        line, meant = written(random, known)
        assert read(line, known) == meant, line


def test_any_line_is_read_soundly_asked_about_or_refused():
    random = Random(30)
    bits = [
        *NAMES,
        *[
            "beat",
            "drew",
            "lost",
            "vs",
            "-",
            "—",
            "=",
            "&",
            ",",
            "(",
            ")",
            "[",
            "]",
            '"',
            "@",
            "<@1>",
            "<@&2>",
            "3-1",
            "0:0",
            "7-6(5)",
            "ret.",
            "w/o",
            "4",
            "½",
            "ничья",
            "\n",
            "\t",
        ],
    ]
    read_count = 0
    for _each in range(1500):
        parts = written(random, KNOWN)[0].split(" ")
        for _change in range(random.randint(1, 4)):
            at = random.randrange(len(parts) + 1)
            parts[at : at + random.randrange(2)] = [random.choice([*bits, chr(random.randrange(0x3000))])]
        text, answers, found = random.choice([" ", " ", " ", ""]).join(parts), {}, []
        while not found:
            try:
                found = read_results(text, KNOWN, answers)
            except OpenQuestionError as doubt:
                question = doubt.question
                assert question.key not in answers, text
                answers[question.key] = random.choice(question.choices).value
            except UserError as error:
                cause = ENGLISH(error.text)
                assert "Line " in cause, text
                break
        for each in found:
            read_count += 1
            assert each.first, text
            assert each.second, text
            assert each.score is None or each.score.allows(each.lead), text
    assert read_count > 100
