"""Strangers and leavers in a typed list."""

import pytest

from bot.errors import UserError
from bot.questions import OpenQuestionError
from bot.text.roster import Purpose, Seating, quoted, read_roster

KNOWN = {"otter", "marten", "heron", "пётр", "петр", "рысь"}


def read(text, known=KNOWN, answers=None):
    entries = read_roster(text, Purpose.LOBBY, known, answers, Seating(leavers=True, strangers=6))
    ranked = sorted(entries, key=lambda each: each.place)
    return " ".join(f"{e.place}{'?' if e.is_stranger else e.who}{'!' * e.left}" for e in ranked)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Otter, bot, Marten, Stranger", "1Otter 2? 3Marten 4?"),
        ("Otter bot bot Marten", "1Otter 2? 3? 4Marten"),
        ("<@5> bot <@6> 2 bots", "15 2? 36 4? 5?"),
        ("Otter, a bot, Marten, 2 randoms", "1Otter 2? 3Marten 4? 5?"),
        ("Otter\nbot x2\nMarten\nthree strangers", "1Otter 2? 3? 4Marten 5? 6? 7?"),
        ("1. Otter\n2. bot\n3. Marten\n4-5. bots", "1Otter 2? 3Marten 4? 5?"),
        ("1. Otter\n2. 2 bots\n4. Marten", "1Otter 2? 3? 4Marten"),
        ("1 Otter 2 bot 3 Marten", "1Otter 2? 3Marten"),
        ("Otter, Bot 1, Marten, Bot 2", "1Otter 2? 3Marten 4?"),
        ("bot1, Otter = bot2, Marten", "1? 2Otter 2? 4Marten"),
        ("Рысь, бот, Пётр, 2 рандома", "1Рысь 2? 3Пётр 4? 5?"),
        ("чужой, Рысь, Пётр вышел, два бота", "1? 2Рысь 3? 4? 5Пётр!"),
        ('Otter, "bot", Botany', "1Otter 2bot 3Botany"),
        ("Otter (left), Marten, Heron", "1Marten 2Heron 3Otter!"),
        ("Otter, Marten dnf, Heron afk, bot", "1Otter 2? 3Marten! 4Heron!"),
        ("1. Otter\n2. Marten (left)\n3. Heron", "1Otter 2Marten! 3Heron"),
        ("1. Otter\n3. Heron\nMarten (left)", "1Otter 2Marten! 3Heron"),
    ],
)
def test_a_list_is_read_as_it_was_meant(text, meant):
    assert read(text) == meant


def test_a_player_called_bot_is_asked_about_once():
    known = KNOWN | {"bot"}
    with pytest.raises(OpenQuestionError) as asked:
        read("Otter, bot, Marten", known)
    key = asked.value.question.key
    assert read("Otter, bot, Marten, Bot", known, {key: "stranger"}) == "1Otter 2? 3Marten 4?"
    assert read("Otter, bot, Marten", known, {key: "player"}) == "1Otter 2bot 3Marten"
    assert read(f"Otter, {quoted('bot')}", known) == "1Otter 2bot"


def test_no_word_is_special_until_a_ladder_asks():
    entries = read_roster("Otter, Marten (left), bot", Purpose.LOBBY, KNOWN)
    assert [(each.who, each.place, each.is_stranger) for each in entries] == [
        ("Otter", 1, False),
        ("Marten", 2, False),
        ("bot", 3, False),
    ]


def test_counts_cannot_blow_a_list_up():
    with pytest.raises(UserError, match="more bots and strangers"):
        read("99 bots, " * 400)
