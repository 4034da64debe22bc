import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.questions import OpenQuestionError
from bot.text.names import name_key
from bot.text.roster import Purpose, quoted, read_roster

CLUB = ["Otter", "Marten", "Heron", "Badger", "Night Heron", "Пётр", "Маша", "Рысь"]


def read(text, purpose=Purpose.LOBBY, known=CLUB, answers=()):
    """`answers` are given to the questions in turn, and each has to be needed."""
    given_so_far, waiting = {}, list(answers)
    while True:
        try:
            entries = read_roster(text, purpose, set(map(name_key, known)), given_so_far)
        except OpenQuestionError as doubt:
            if not waiting:
                raise
            given_so_far[doubt.question.key] = waiting.pop(0)
        else:
            assert not waiting
            return entries


def order(text, **options):
    """As `Otter, Marten = Heron`."""
    entries = read(text, **options)
    places = sorted({entry.place for entry in entries})
    return ", ".join(" = ".join(str(each.who) for each in entries if each.place == place) for place in places)


@pytest.mark.parametrize("known", [CLUB, []])
@pytest.mark.parametrize(
    "text",
    [
        "Otter, Marten, Heron",
        "Otter; Marten;Heron,",
        "Otter, Marten, and Heron.",
        "Otter, Marten и Heron",
        "@Otter @Marten @Heron",
        "Otter > Marten -> Heron",
        "Otter then Marten, затем Heron",
        "- Otter\r\n\r\n• Marten\n* Heron",
        "3. Heron, 2. Marten, 1. Otter",
        "2) Marten 3) Heron 1) Otter",
        "1 Otter, 2 Marten, 3 Heron",
        "1 Otter 2 Marten 3 Heron",
        "3\tHeron\n2\tMarten\n1\tOtter",
        "#2 Marten #1 Otter №3 Heron",
        "1st place: Otter\n2nd place: Marten\n3rd place: Heron",
        "3 место — Heron, 2-е место: Marten, первое место Otter",
        "Third: Heron, second: Marten, winner: Otter",
        "Last: Heron, Otter, Marten",
        "1 - Otter\n2 - Marten\n3 - Heron",
        "(3) Heron (2) Marten (1) Otter",
        "🥉Heron 🥈 Marten 🥇 Otter",
        "Heron 🥉 Marten 🥈 Otter 🥇",
        "3️⃣ Heron\n2️⃣ Marten\n1️⃣ Otter",
        "Heron - 3rd, Marten (2nd), Otter 1 место",
        "**1.** **Otter**\n**2.** Marten\n`3` Heron",
        "Otter, Marten, @Heron (left)",
        "Otter, Marten, Heron dnf",
        "Heron (вышел), 1. Otter, 2. Marten",
        "1. Otter, 3. Heron, Marten - left",
        "Heron came third, Otter took 1st, Marten finished 2nd",
        "Heron на 3-м месте, Otter 1-й, Marten занял второе место",
        "топ-3 Heron, top 2 Marten, топ1 Otter",
        "3 м. Heron, 2м Marten, 1 м. Otter",
        "3/3 Heron, 1/3 Otter, 2/3 Marten",
        "3,Heron\n2,Marten\n1,Otter",
        "| 3 | Heron |\n| 2 | Marten |\n| 1 | Otter |",
    ],
)
def test_one_order_in_many_notations(text, known):
    assert order(text, known=known) == "Otter, Marten, Heron"


@pytest.mark.parametrize(
    "text",
    [
        "Otter, Marten = Badger, Heron",
        "Otter Marten=Badger Heron",
        "1. Otter, 2. Marten, 2. Badger, 4. Heron",
        "3. Heron, 2. Marten = Badger, 1. Otter",
        "1. Otter\n2. Marten & Badger\n4. Heron",
        "1. Otter\n2. Marten и Badger\n4. Heron",
        "1. Otter\nT2. Marten\nT2 Badger\n4. Heron",
        "1. Otter\n=2. Marten\n=2. Badger\n4. Heron",
        "1. Otter\n2= Marten\n2= Badger\n4. Heron",
        "1 место: Otter\n2-3 место: Marten, Badger\n4 место: Heron",
        "Otter, Marten tied with Badger, Heron",
    ],
)
def test_ties(text):
    assert [(each.who, each.place) for each in sorted(read(text), key=lambda entry: entry.place)] == [
        ("Otter", 1),
        ("Marten", 2),
        ("Badger", 2),
        ("Heron", 4),
    ]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("<@1> <@!2><@3>", "1, 2, 3"),
        ("Night Heron, <@1> = Рысь; Ёж,", "Night Heron, 1 = Рысь, Ёж"),
        ("@Grey Seal @Otter", "Grey Seal, Otter"),
        ("1. Otter\n2) <@1>\n3. 50 Cent", "Otter, 1, 50 Cent"),
        ("2. <@1> 1. <@2>", "2, 1"),
        ("Pine Vole and Otter", "Pine Vole, Otter"),
        ("otter night heron Marten", "otter, night heron, Marten"),
        ("Big Vole, R&B, AC/DC, 2Pac, Agent K9, Area 51 Crew", "Big Vole, R&B, AC/DC, 2Pac, Agent K9, Area 51 Crew"),
        ("Guest 1, Guest 2, [TAG] Ёж", "Guest 1, Guest 2, [TAG] Ёж"),
        ("Otter - Marten - Heron", "Otter, Marten, Heron"),
        ("Marten second, Otter won, Ji Won 3rd", "Otter, Marten, Ji Won"),
    ],
)
def test_names(text, meant):
    assert order(text) == meant


@pytest.mark.parametrize("purpose", list(Purpose))
@pytest.mark.parametrize(
    "name",
    ["1 Vole", "Wren & Stoat", "k2", "Vole, Jr.", "#1 Fan", "Left", "3. Vole", "Vole (left)", "a=b", "007", "@x"],
)
def test_a_known_name_may_look_like_notation(name, purpose):
    for text in (f"Otter, {name}, Marten", f"1. Otter\n2. {name}\n3. Marten"):
        assert order(text, purpose=purpose, known=[*CLUB, name]) == f"Otter, {name}, Marten"


@pytest.mark.parametrize(
    ("text", "also_known", "readings"),
    [
        ("4. Otter, 6. Marten, 7. Heron", [], {"rank": "Otter, Marten, Heron"}),
        ("12 Otter, 9 Marten", [], {"rank": "Marten, Otter", "typed": "Otter, Marten"}),
        ("Wren & Stoat, Otter", [], {"tie": "Wren = Stoat, Otter", "order": "Wren, Stoat, Otter"}),
        ("1. Otter\n1. Marten", [], {"tie": "Otter = Marten", "order": "Otter, Marten"}),
        ("1. Otter\n2. Marten, Heron", [], {"tie": "Otter, Marten = Heron", "order": "Otter, Marten, Heron"}),
        ("1 Otter, 2 Marten", ["1 Otter"], {"name": "1 Otter, Marten", "other": "Otter, Marten"}),
        ("Otter 2, Marten 1", [], {"place": "Marten, Otter", "nothing": "Otter, Marten", "name": "Otter 2, Marten 1"}),
        ("Otter Vole", [], {"name": "Otter Vole", "other": "Otter, Vole"}),
        ("Otter Night Heron", ["Night"], {"name": "Otter, Night Heron", "other": "Otter, Night, Heron"}),
        ("Otter, 2 Chainz", [], {"name": "Otter, 2 Chainz", "other": "Otter, Chainz"}),
        ("Otter (left), Marten", [], {"last": "Marten, Otter", "first": "Otter, Marten"}),
        ("Big Otter, Marten", [], {"known": "Otter, Marten", "other": "Big Otter, Marten"}),
        ("Otter k2 Marten", [], {"without": "Otter, Marten"}),
    ],
)
def test_two_meanings_are_a_question(text, also_known, readings):
    with pytest.raises(OpenQuestionError) as asked:
        read(text, known=CLUB + also_known)
    assert {choice.value for choice in asked.value.question.choices} == set(readings)
    assert {answer: order(text, known=CLUB + also_known, answers=[answer]) for answer in readings} == readings


def test_a_pair_is_one_name_or_two_known_players():
    options = {"purpose": Purpose.GROUP, "known": ["Wren", "Stoat", "Wren & Stoat"]}
    assert order("Wren & Stoat", answers=["name"], **options) == "Wren & Stoat"
    assert order("Wren & Stoat", answers=["other"], **options) == "Wren, Stoat"
    assert order("Wren & Stoat", purpose=Purpose.GROUP) == "Wren, Stoat"


@pytest.mark.parametrize("known", [CLUB, []])
@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("1) Пётр - $120", {"winnings": 120}),
        ("1. Пётр — 6000₽", {"winnings": 6000}),
        ("Пётр: 6 000 руб.", {"winnings": 6000}),
        ("Пётр 6000р", {"winnings": 6000}),
        ("Пётр $1,200.50", {"winnings": 1200.5}),
        ("Пётр +€1.5k", {"winnings": 1500}),
        ("Пётр w12 500", {"winnings": 12500}),
        ("Пётр (3 KO)", {"knockouts": 3}),
        ("Пётр 3 нокаута", {"knockouts": 3}),
        ("Пётр 3k", {"knockouts": 3}),
        ("Пётр k0,5", {"knockouts": 0.5}),
        ("Пётр KO: 2 rebuys x3", {"knockouts": 2, "rebuys": 3}),
        ("Пётр [2 ребая, аддон, приз 500]", {"rebuys": 2, "addons": 1, "winnings": 500}),
        ("Пётр, 3 KOs, won $40", {"knockouts": 3, "winnings": 40}),
    ],
)
def test_figures(text, figures, known):
    for parting in (", ", ",", "\n", " "):
        first, second = read(f"{text}{parting}2. Маша", Purpose.EVENT, known)
        assert (first.who, first.place, first.figures) == ("Пётр", 1, figures)
        assert (second.who, second.place, second.figures) == ("Маша", 2, {})


@pytest.mark.parametrize(
    ("text", "answers", "figures"),
    [
        ("Пётр 12 500", ["one", "winnings"], {"winnings": 12500}),
        ("Пётр 5к", ["winnings"], {"winnings": 5000}),
        ("Пётр 5к", ["knockouts"], {"knockouts": 5}),
        ("Пётр 1.5k", ["winnings"], {"winnings": 1500}),
    ],
)
def test_figures_with_two_meanings(text, answers, figures):
    assert [each.figures for each in read(f"{text}, Маша", Purpose.EVENT, answers=answers)] == [figures, {}]


def test_a_team_has_partners_and_no_opponents():
    assert order("Otter with Marten, Пётр с Маша", purpose=Purpose.GROUP) == "Otter, Marten, Пётр, Маша"
    with pytest.raises(UserError, match="cannot read “vs”"):
        read("Otter vs Marten", Purpose.GROUP)


def test_an_event_may_skip_places_below_the_winner():
    assert [each.place for each in read("9. Heron, 1. Otter", Purpose.EVENT)] == [9, 1]
    assert [each.place for each in read("4. Otter, 6. Heron", Purpose.EVENT, answers=["keep"])] == [4, 6]
    assert [each.place for each in read("4. Otter, 6. Heron", Purpose.EVENT, answers=["rank"])] == [1, 2]
    assert [(each.place, each.is_numbered) for each in read("4. Otter, Heron", Purpose.CORRECTION)] == [
        (4, True),
        (5, False),
    ]


def test_a_leaver_keeps_the_mark():
    assert [(each.place, each.left) for each in read("Otter, Marten (left), Heron, Пётр ливнул")] == [
        (1, False),
        (2, True),
        (3, False),
        (4, True),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<@1> <@&2>", "a role"),
        ("Otter @everyone", "a role"),
        ("<@1> <#2>", "cannot read “<#2>”"),
        ("<@1> <@99999999999999999999>", "cannot read"),
        ("= Otter", "marks a tie"),
        ("Otter ==  Marten", "marks a tie"),
        ("Otter =", "marks a tie"),
        (" , ", "Name the players"),
        ("x" * 65, "too long for a name"),
        ("a," * 2001, "at most 4000"),
        ("Otter, \u3164", "cannot be empty"),
        ("Otter (came late), Marten", "“\\(came late\\)”"),
        ("Otter - great game, Marten", "“great game”"),
        ("<@1> what a game, <@2>", "“what a game”"),
        ("Results:\nOtter\nMarten", "“Results:”"),
        ("Otter, 120, Marten", "“120”"),
        ("Otter 3-1 Marten", "“3-1 Marten”"),
        ("Otter < Marten", "cannot read"),
        pytest.param("@" * 3000, "cannot read", id="only at signs"),
        ("Otter lost to Marten", "turns the order round"),
        ("Otter -20, Marten", "cannot read"),
        ("Otter -$20, Marten", "cannot read"),
        ("3. Otter, Marten, Heron", "which place Marten took"),
        ("1. Otter, Marten, 2. Heron", "which place Marten took"),
        ("1. Otter = 2. Marten", "which place Marten took"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(UserError, match=cause) as refused:
        read(text)
    assert not isinstance(refused.value, OpenQuestionError)


BEFORE = ["{n}. ", "{n}) ", "{n} ", "{n}\t", "#{n} ", "{n}: ", "{n} - ", "{n}.", "({n}) ", "{th} ", "{th} place: "]
BEFORE += ["№{n} ", "{n} место: ", "{n}-е место — ", "место {n}: ", "{n}-й ", "топ-{n} ", "{n} м. "]
AFTER = [" - {th}", " ({th})", " {th}", " — {n} место", " ({n}-е место)", " #{n}", " {n}", " ({n})"]
AFTER += [" came {th}", " на {n} месте"]
NOTES = {
    " k2": {"knockouts": 2},
    " (3 KO)": {"knockouts": 3},
    " 4 нокаута": {"knockouts": 4},
    " к0,5": {"knockouts": 0.5},
    " - $120": {"winnings": 120},
    " — 6 000₽": {"winnings": 6000},
    " w15 r2": {"winnings": 15, "rebuys": 2},
    " 2 ребая": {"rebuys": 2},
}
ODD = ["1 Vole", "Wren & Stoat", "k2", "50 Cent", "Player 7", "Иван и Ко", "Second Wind"]
NEW = ["Grey Seal", "Ёж", "Stoat", "Серый Волк", "R2D2"]


def write_randomly(chance, purpose):
    """(the text, and each player's place and figures)."""
    players = chance.sample([*CLUB, *ODD, *NEW, 11, 12, 13], chance.randint(2, 9))
    groups = []
    for player in players:
        if groups and chance.random() < 0.15:
            groups[-1].append(player)
        else:
            groups.append([player])
    before, after = chance.choice([("", ""), (chance.choice(BEFORE), ""), ("", chance.choice(AFTER))])
    is_dense, meant, written = chance.random() < 0.3 and purpose is Purpose.LOBBY, {}, []
    for index, group in enumerate(groups, 1):
        place = len(meant) + 1
        n = index if is_dense else place
        number = {"n": n, "th": f"{n}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(n, 'th') }"}
        names = []
        for player in group:
            note = chance.choice(list(NOTES)) if purpose.has_figures and chance.random() < 0.4 else ""
            meant[player] = place, NOTES.get(note, {})
            name = f"<@{player}>" if isinstance(player, int) else chance.choice(["", "", "@"]) + player
            left = chance.choice([" (left)", " dnf", " (вышел)"]) if place > 1 and chance.random() < 0.1 else ""
            names.append(name + after.format(**number) + note + left)
        if after or (before and chance.random() < 0.5):
            written += [before.format(**number) + name for name in names]
        else:
            written.append(before.format(**number) + chance.choice([" = ", "=", " & ", " / "]).join(names))
    if before or after:
        chance.choice([chance.shuffle, list.reverse, len])(written)
    needs_parting = not before and any(player in NEW for player in players)
    partings = [", ", "\n", "; ", ",", "\r\n", " | ", *([] if needs_parting else [" "])]
    return chance.choice(partings).join(written), meant


@pytest.mark.parametrize("purpose", [Purpose.LOBBY, Purpose.EVENT])
def test_a_random_order_in_random_notation_is_that_order_or_a_question(purpose):
    chance, outright = random.Random(16), 0
    for _ in range(1000):
        text, meant = write_randomly(chance, purpose)
        with suppress(OpenQuestionError):
            entries = read(text, purpose, CLUB + ODD)
            assert {each.who: (each.place, each.figures) for each in entries} == meant, text
            outright += 1
    assert outright > 600


NAMES = (
    st.text('abkwst12 ,=.Я"«»->🥇&@(#', min_size=1, max_size=8).map(lambda name: " ".join(name.split())).filter(bool)
)


@given(st.lists(NAMES, min_size=1, max_size=5), st.booleans())
def test_quoted_names_read_back(names, are_known):
    text = "\n".join(map(quoted, names))
    assert [each.who for each in read(text, Purpose.EVENT, names if are_known else [])] == names


@given(st.text('<@&!#>12ak$ ,=\n.()-"', max_size=24), st.sampled_from(Purpose))
def test_any_text_is_read_or_refused(text, purpose):
    with suppress(UserError):
        assert all(entry.who != "" and entry.place > 0 for entry in read(text, purpose, ["a", "1 a"]))


PIECES = ["1", "2", "12", "500", "3.", "2)", "1st", "#", "k2", "w1,5", "$", "3 KO", "left", "last", "место"]
PIECES += ["won", "and", "и", "vs", "🥇", "Vole", "<@7>", "<@", "@", "\u3164", "שלום", "½", "²", "٣", "İ"]
PIECES += ',;=\n\t-–:.()[]"«»&/+>|*`'


def fuzz(chance):
    """Whatever lies around them, a list that is read has each known player once, in some entry."""
    players = chance.sample(["Otter", "Marten", "Пётр", "Маша"], chance.randint(0, 4))
    pieces = [*(f" {name} " for name in players), *chance.choices(PIECES, k=chance.randint(0, 8))]
    chance.shuffle(pieces)
    text, purpose, answers = "".join(each + chance.choice(["", " "]) for each in pieces), chance.choice([*Purpose]), {}
    for _question in range(20):
        try:
            entries = read_roster(text, purpose, set(map(name_key, CLUB)), answers)
        except OpenQuestionError as doubt:
            answers[doubt.question.key] = chance.choice(doubt.question.choices).value
        except UserError:
            return False
        else:
            assert all(sum(name in str(each.who) for each in entries) == 1 for name in players), text
            assert all(each.place > 0 for each in entries), text
            return True
    pytest.fail(f"The questions about {text!r} never end")


def test_fuzzed_lists_lose_nobody():
    chance = random.Random(16)
    assert sum(fuzz(chance) for _ in range(3000)) > 500
