import csv
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.features.poker.pokercraft import archive
from tests.support.pokercraft import Deal, export, history, summary, zipped

SPOT = {"stage": "final", "buy_in": 10.0, "stacks": "1500 520", "blinds": "50/100", "hands": "AsAh vs 2s2d"}


def title_won_with_aces():
    return Deal({"btn": 1000, "Hero": 1000}, {"Hero": "As Ah", "btn": "2s 2d"}).shove("btn").call("Hero").text(42)


def deferrals(club):
    bodies = [request.json for request in club.env.http_requests if request.path.endswith("/callback")]
    return sum(body["type"] == discord.InteractionResponseType.deferred_channel_message.value for body in bodies)


def stored(club):
    with closing(sqlite3.connect(club.database)) as database:
        return list(database.iterdump())


async def test_equity(club):
    seen = await club.run(club.otter, "poker equity", hands="as ah 2♠2♦")
    assert not seen.private
    for expected in ("A♠A♥", "**82.22%**", "Wins 81.95% · ties 0.54%", "Exact, over all 1,712,304 deals"):
        assert expected in seen.text


async def test_equity_against_ranges_is_labelled_exact_or_sampled(club):
    exact = await club.run(club.otter, "poker equity", hands="AsAh vs KK, QQ", board="Kd 7h 4c 2s 9d")
    assert all(expected in exact.text for expected in ("K♦ 7♥", "KK, QQ · 9 combos", "**66.67%**", "Exact"))
    assert "An estimate" in (await club.run(club.otter, "poker equity", hands="any vs any")).text


async def test_icm(club):
    seen = await club.run(club.otter, "poker icm", stacks="7,500 2,500", payouts="$70 $30 $10")
    assert ["7,500", "60.00", "75.00", "60.00"] in [line.split() for line in seen.text.splitlines()]
    assert "below place 2 are taken as paid" in seen.text


async def test_a_large_icm_comes_with_a_file(club):
    seen = await club.run(club.otter, "poker icm", stacks="1000x50", payouts="50 30 20")
    rows = list(csv.DictReader(seen.files["icm.csv"].decode("utf-8-sig").splitlines()))
    assert [float(row["ICM"]) for row in rows] == pytest.approx([2] * 50)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, ["EV +$10.934", "7.787", "10.034", "7.271", "7.597", "82.22% equity"]),
        ({"method": "expected-stack"}, ["7.179", "7.621", "expected stack"]),
        ({"stage": "rush", "stacks": "1500 516", "blinds": "40/80", "players": 12}, ["EV ≈ +$3.478", "An estimate"]),
        ({"stage": "rush", "stacks": "1000", "blinds": "10/20", "hands": "fold"}, ["EV ≈ −$0.213", "Hero folds"]),
    ],
)
async def test_ev(club, changes, expected):
    seen = await club.run(club.otter, "poker ev", **SPOT | changes)
    assert [words for words in expected if words not in seen.text] == []


async def test_refusals_are_private_and_immediate(club):
    for command, options, message in [
        ("equity", {"hands": "AsKh vs AsQd"}, "As (A♠) is used twice"),
        ("equity", {"hands": "AsKh vs @everyone"}, "neither a hand nor a range"),
        ("icm", {"stacks": "100x50", "payouts": "10x9"}, "too large for exact ICM"),
        ("ev", SPOT | {"players": 12}, "2 to 9 players"),
        ("analyze", {"file": ("a.txt", b"x"), "field": 3}, "10 to 18"),
    ]:
        seen = await club.run(club.otter, f"poker {command}", **options)
        assert message in seen.refusal
    assert deferrals(club) == 0


async def test_analysis_is_private_until_shared_and_stores_nothing(club):
    before = stored(club)
    files = {
        "file": ("h.zip", zipped({"a.txt": title_won_with_aces()})),
        "summaries": ("s.txt", summary(1, 140).encode()),
    }
    report = await club.run(club.otter, "poker analyze", **files)
    assert report.private
    assert deferrals(club) == 1
    assert not club.posts()
    # Aces are worth 0.81948 * 49.27 + 0.00537 * 39.635 + 0.17515 * 30 = 45.84, and the envelope held 100.
    for expected in ("**+$130.00**", "**+$35.84**", "+1,300.0%", "all-ins: +$3.43", "envelopes: +$90.73", "BR42"):
        assert expected in report.text
    assert "BR42,#700" in report.files["hands.csv"].decode()
    assert any("Analysing your hands" in str(request.json) for request in club.env.http_requests)
    assert "Analysing" not in report.text

    await club.click(club.otter, report, "Share")
    [shared] = club.posts()
    assert (shared.image, len(shared.files)) == (report.image, 1)
    assert club.otter.mention in shared.text
    assert "BR42" not in shared.text
    assert (report.buttons, club.notified(), stored(club)) == ([], [], before)


async def test_a_report_in_russian_names_what_it_left_out(club):
    club.set_locale(club.otter, "ru")
    histories, summaries = export(40)
    broken = history(*(title_won_with_aces().replace("BR42", f"BR{n}").replace("pot 2", "pot 3") for n in range(7)))
    more = ("more.zip", zipped({"broken.txt": broken, "__x__.txt": "Poker Hand #RC1: Omaha"}))
    report = await club.run(
        club.otter, "poker analyze", file=("h.zip", histories), summaries=("s", summaries), more=more
    )
    for expected in ("с ошибками: **7**", "другие игры и файлы: **1**", "BR0: фишки не сходятся", "(≈) — оценка"):
        assert expected in report.text
    assert len(report.files["skipped.txt"].splitlines()) == 8
    assert report.files["hands.csv"].decode("utf-8-sig").startswith("id;tournament;")


async def test_uploads_with_no_hands(club):
    assert "no PokerCraft" in (await club.run(club.otter, "poker analyze", file=("cat.png", b"\x89PNG"))).refusal
    alone = await club.run(club.otter, "poker analyze", file=("s.txt", summary(2, 35).encode()))
    assert "Real winnings **+$25.00**." in alone.text
    assert "Adjusted (0): –" in alone.text
    assert alone.image


@pytest.mark.parametrize("damage", [lambda text: "", lambda text: text.replace("pot 2", "pot 3")])
async def test_real_counts_every_summary_and_adjusted_only_complete_tournaments(club, damage):
    other = damage(title_won_with_aces().replace("BR42", "BR43").replace("#700", "#701"))
    summaries = summary(1, 140) + summary(1, 60, tournament=701)
    files = {"file": ("h.txt", (other + title_won_with_aces()).encode()), "summaries": ("s.txt", summaries.encode())}
    report = await club.run(club.otter, "poker analyze", **files)
    assert "Real winnings **+$180.00**" in report.text
    assert "In the 1 tournament with every hand: real **+$130.00**, adjusted for luck **+$35.84**" in report.text
    assert "Real ROI: +900.0%" in report.text
    assert "Adjusted ROI: +358.4%" in report.text


@pytest.mark.parametrize(("answer", "stacks"), [("0", ["12,500", "8,200"]), ("1", ["12", "500", "8", "200"])])
async def test_spaces_that_may_mark_thousands_are_a_question(club, answer, stacks):
    asked = await club.run(club.otter, "poker icm", stacks="12 500 8 200", payouts="70 30")
    assert asked.private
    assert [option["label"] for option in asked.menus[0]["options"]] == ["2 stacks", "4 stacks"]
    await club.choose(club.otter, asked, [answer])
    table = club.posts()[-1].text.split("```")[1].splitlines()[2:]
    assert [row.split()[0] for row in table] == stacks
    assert "mark thousands" in (await club.run(club.otter, "poker ev", **SPOT | {"stacks": "1 500 520"})).text


async def test_commas_part_players_where_nothing_else_does(club):
    seen = await club.run(club.otter, "poker equity", hands="AK, QQ", board="2c 7d 9h Js 3s")
    assert "AK · 16 combos" in seen.text
    assert "**100.00%**" in seen.text.partition("QQ · 6 combos")[2]


async def test_an_oversized_upload_is_refused_before_it_is_downloaded(club, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UPLOAD_MB", 1)
    seen = await club.run(club.otter, "poker analyze", file=("a.zip", bytes(2 << 20)))
    assert "up to 1 MB" in seen.refusal
    assert deferrals(club) == 0


async def test_one_analysis_at_a_time_for_each_user_while_others_are_answered(club):
    file = ("h.txt", title_won_with_aces().encode())
    *own, other = await club.together(
        club.run(club.otter, "poker analyze", file=file),
        club.run(club.otter, "poker analyze", file=file),
        club.run(club.marten, "poker equity", hands="AsAh 2s2d"),
    )
    report, refused = sorted(own, key=lambda seen: "still being worked on" in seen.text)
    assert "still being worked on" in refused.refusal
    assert report.buttons == ["Share"]
    assert "82.22%" in other.text
