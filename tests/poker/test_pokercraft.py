import random
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.features.poker.pokercraft import Upload, archive, read_records, reader
from bot.i18n import ENGLISH
from tests.support.pokercraft import NAMES, Deal, history, random_deal, summary, tournament, zipped


def read(*files):
    uploads = [Upload(f"file{n}", file.encode() if isinstance(file, str) else file) for n, file in enumerate(files)]
    return read_records(uploads, lambda done, total: None)


def skipped(records):
    return [ENGLISH(entry.line) for entry in records.skipped]


def all_in(number=1, **options):
    deal = Deal({"sb": 5000, "Hero": 1500, "btn": 11500}, {"Hero": "As Ah", "btn": "2s 2d"}, **options)
    return deal.shove("btn").fold("sb").call("Hero").text(number)


@pytest.mark.parametrize("year", [2025, 2026])
def test_a_hand_in_either_dialect(year):
    text = all_in(year=year, big_blind=1000)
    assert ("all-in" in text, "(500/1,000)" in text) == (year == 2026, year == 2025)
    [hand] = read(text).hands["700"]
    assert (hand.id, hand.buy_in, hand.big_blind, hand.played) == ("BR1", 10, 1000, f"{year}-02-01 18:01:00")
    assert (hand.table.stage, hand.table.put_in, hand.end, hand.adjusted) == ("final", (1500, 700, 1500), 3700, True)


def test_random_hands_end_on_the_dealers_stacks():
    rng = random.Random(1)
    deals = [
        random_deal(
            rng, {name: rng.choice((5, 20, 51, 130, 999, 2000)) for name in rng.sample(["Hero", *NAMES[:n]], n + 1)}
        )
        for n in [*range(1, 9)] * 40
    ]
    records = read(history(*(deal.text(n, tournament=n) for n, deal in enumerate(deals))))
    assert not skipped(records)
    assert [hand.end for [hand] in records.hands.values()] == [deal.stacks["Hero"] for deal in deals]


def test_a_big_blind_of_nothing_may_fold_and_show_one_card():
    deal = Deal({"Hero": 9000, "bb": 20, "btn": 8980}).fold("btn").call("Hero").fold("bb")
    text = deal.text().replace("*** SHOWDOWN", "bb: shows [Qh]\n*** SHOWDOWN")
    assert "posts big blind 0" in text
    [hand] = read(text).hands["700"]
    assert (hand.end, hand.adjusted) == (9040, False)


def test_order_comes_from_the_file_and_not_from_ids():
    hands, _summary = max(map(tournament, range(5)), key=lambda played: len(played[0]))
    renumbered = [text.replace("#BR", f"#BR{index % 3}", 1) for index, text in enumerate(hands)]
    ids = [text.split("#")[1].split(":")[0] for text in renumbered]
    [whole] = read(history(*renumbered)).hands.values()
    assert [hand.id for hand in whole] == ids
    later_part_first = read(history(*renumbered[3:]), history(*renumbered[:5]))
    assert ([*later_part_first.hands.values()], later_part_first.duplicates) == ([whole], 2)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace(" - ", " – ").replace("'", "’").replace(" ", "\u00a0"),
        lambda text: ("Мои раздачи\n" + text.replace("\n", " \n\n")).encode("cp1251"),
        lambda text: zipped({"a/b.txt": text, "a/": "", "__MACOSX/._b.txt": "\0"}),
        lambda text: zipped({"inner.zip": zipped({"b.txt": text})}),
    ],
)
def test_files_as_people_save_them(save):
    text = all_in() + summary(2, 37.5)
    assert read(save(text)) == read(text)


def test_a_summary_with_tenths_of_a_cent_or_thousands():
    records = read(summary(5, 0.13, buy_in=0.25), summary(1, 10040, tournament=701))
    assert [(s.buy_in, s.place, s.received) for s in records.summaries.values()] == [(0.25, 5, 0.13), (10, 1, 10040)]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Total pot 3,070", "Total pot 3,000", "3,070 bet, 3,000 in the pot, 3,070 collected"),
        ("Hero collected", "btn collected", "payouts do not match the cards"),
        ("Hero (1,500", "Hero (1,400", "do not fit their stack"),
        ("btn (11,500", "btn (21,500", "do not fit this game"),
        ("[2s 2d]", "[As 2d]", "dealt twice"),
        ("Hero: shows [As Ah]", "Hero: shows [Ac Ad]", "cannot read"),
        ("btn: shows [2s 2d]\n", "", "cards are not shown"),
        ("sb: folds", "sb: cashes out", "cannot read “sb: cashes out”"),
        ("sb: folds", "sb: folds\nsb: folds", "cannot read"),
        ("Hero", "Otter", "Hero has no seat"),
        ("2026/02/01", "2026/13/01", "cannot read"),
        ("*** RIVER *** [Kd 9c 5h 4s] [Jc]\n", "", "cut short"),
        ("Total pot", "", "cut short"),
    ],
)
def test_a_broken_hand_is_named_and_the_rest_are_kept(old, new, reason):
    assert old in all_in()
    records = read(history(all_in(1).replace(old, new), all_in(2)))
    [line] = skipped(records)
    assert line.startswith("BR1: ")
    assert reason in line
    assert [hand.id for hand in records.hands["700"]] == ["BR2"]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [("Hero, $30", "Hero, $31", "disagree"), ("$5+", "$6+", "disagree"), ("You received", "", "“You received” is")],
)
def test_a_broken_summary_is_named(old, new, reason):
    records = read(summary(2, 30).replace(old, new))
    assert not records.summaries
    assert skipped(records)[0].startswith("#700: ")
    assert reason in skipped(records)[0]


def test_a_hand_without_its_first_line_is_counted():
    records = read(history(all_in(1).replace("Poker Hand", "Poker"), all_in(2)))
    assert skipped(records) == ["file0: a hand has lost its first line"]


def test_copies_of_a_hand():
    mended = read(all_in()[:400], all_in())
    assert (len(mended.hands["700"]), skipped(mended)) == (1, [])
    assert skipped(read(all_in(), all_in(big_blind=200))) == ["BR1: two copies of it differ"]


def test_other_formats_are_counted_by_file():
    spins = history(all_in(2), all_in(3)).replace("Mystery Battle Royale", "Spin&Gold")
    locked = bytearray(zipped({"a.txt": all_in(4)}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    records = read(
        all_in(),
        spins,
        summary(1, 5).replace("18 Players", "100 Players"),
        b"\x89PNG\r\n\x1a\n\0\xff\x98",
        zipped({"a.txt": all_in(5)})[:-30],
        bytes(locked),
        zipped({"a.txt": all_in(6)}, zipfile.ZIP_BZIP2),
        zipped({"b.zip": zipped({"c.zip": zipped({"a.txt": all_in(7)})})}),
    )
    assert sorted(skipped(records)) == [
        "c.zip: it is a zip inside a zip inside a zip",
        "file1: not Mystery Battle Royale for 18 players, in dollars (×2)",
        "file2: not Mystery Battle Royale for 18 players, in dollars",
        "file3: not a PokerCraft hand history or tournament summary",
        "file4: the zip is damaged; download it again",
        "file5: the zip has a password or an unusual compression method",
        "file6: the zip has a password or an unusual compression method",
    ]


@pytest.mark.parametrize(
    ("file", "message"), [("", "no PokerCraft"), (zipped({}), "zip is empty"), (b"PK\x03\x04", "file0: the zip is dam")]
)
def test_an_upload_with_nothing_to_read_is_refused(file, message):
    with pytest.raises(UserError, match=message):
        read(file)


@pytest.mark.parametrize(
    ("module", "limit", "file", "message"),
    [
        (archive, "MAX_UPLOAD_MB", lambda: bytes(3 << 20), "up to 2 MB"),
        (archive, "MAX_UNPACKED_MB", lambda: zipped({"a": bytes(3 << 20)}), "unpack to 2 MB"),
        (archive, "MAX_UNPACKED_MB", lambda: zipped(dict.fromkeys("ab", zipped({"a": bytes(3 << 19)}))), "unpack"),
        (archive, "MAX_FILES", lambda: zipped(dict.fromkeys("abc", "")), "up to 2 files"),
        (reader, "MAX_HANDS", lambda: "Poker Hand #1\n" * 3, "up to 2 hands"),
    ],
)
def test_limits_are_checked_before_any_hand_is_read(monkeypatch, module, limit, file, message):
    monkeypatch.setattr(module, limit, 2)
    monkeypatch.setattr(reader, "read_hand", None)
    with pytest.raises(UserError, match=message):
        read(file())


@given(st.integers(0, len(all_in())), st.integers(0, 40), st.text("0123456789,[] \nAs:", max_size=4))
def test_damage_never_gives_a_hand_whose_chips_are_wrong(start, length, patch):
    text = all_in()
    with suppress(UserError):
        for hands in read(text[:start] + patch + text[start + length :]).hands.values():
            assert [hand.end - hand.start for hand in hands] == [1570]
