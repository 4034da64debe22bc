"""Correcting part of an event, who may do it, and what the log then says."""

import pytest

from bot.features.leagues import results
from tests.support.leagues import add_league, audit_trail, points

NIGHT = "Otter k1, Маша w5, Marten = Badger, Heron"


async def admin(club, command, who=None, **options):
    return await club.run(who or club.mod, f"league-admin {command}", **options)


async def press(club, seen, *labels):
    for label in labels:
        seen = await club.click(club.mod, seen, label)
    return seen


async def log(club):
    return (await club.run(club.mod, "referee log")).text


@pytest.mark.parametrize(
    ("typed", "answers", "expected"),
    [
        ("Маша k2", [], "1 Otter k1, 2 Маша k2, 3 Marten, 3 Badger, 5 Heron"),
        ("Otter k0", [], "1 Otter, 2 Маша, 3 Marten, 3 Badger, 5 Heron"),
        ("1. Heron", [], "1 Heron, 2 Otter k1, 3 Маша, 4 Marten, 4 Badger"),
        ("Heron, Badger, Marten, Маша, Otter", [], "1 Heron, 2 Badger, 3 Marten, 4 Маша, 5 Otter k1"),
        ("Otter, Heron k1", ["Keep them"], "1 Otter k1, 2 Маша, 3 Marten, 3 Badger, 5 Heron k1"),
        ("Heron, Otter", ["Keep them", "Use my order"], "1 Heron, 2 Маша, 3 Marten, 3 Badger, 5 Otter k1"),
        ("Heron k1, Otter", ["Keep them", "Keep their places"], "1 Otter k1, 2 Маша, 3 Marten, 3 Badger, 5 Heron k1"),
        ("Heron, Otter", ["Remove 3 players"], "1 Heron, 2 Otter k1"),
        ("Stoat", ["Add as a guest", "Keep them"], "1 Otter k1, 2 Маша, 3 Marten, 3 Badger, 5 Heron, 6 Stoat"),
        ("2. Stoat", ["Add as a guest", "Keep them"], "1 Otter k1, 2 Stoat, 3 Маша, 4 Marten, 4 Badger, 6 Heron"),
    ],
)
async def test_an_edit_changes_only_what_it_names(club, typed, answers, expected):
    league = await add_league(club, NIGHT)
    await press(club, await admin(club, "edit", number=1, players=typed), *answers, "Save")
    report = await results.report(club.core, league, 1)
    rows = [(line.finish, report.players[line.player_id].name) for line in report.held.lines]
    written = [f"{finish.place} {name}" + f" k{finish.knockouts:g}" * bool(finish.knockouts) for finish, name in rows]
    assert ", ".join(written) == expected
    assert all(finish.winnings == 5 for finish, name in rows if name == "Маша")


async def test_a_line_deleted_in_the_form_is_named_as_removed(club):
    await add_league(club, "Otter, Marten, Badger")
    form = await press(club, await admin(club, "edit", number=1), "Edit the list")
    assert "Removed from the event: Marten" in (await club.submit(club.mod, form, players="Otter\nBadger")).text


async def test_what_changes_nothing_says_so_and_is_not_logged(club):
    await add_league(club, NIGHT)
    same = await admin(club, "edit", number=1, players="Otter k1")
    assert ("already like that" in same.text, same.buttons) == (True, ["Edit the list", "Cancel"])
    assert "already counts that way" in (await admin(club, "rules", ties="mean")).refusal
    assert "already counts that way" in (await admin(club, "formula", formula="p - f + 1 + k")).refusal
    assert "already open" in (await admin(club, "manage", archived=False)).refusal
    assert "already has that name" in (await admin(club, "manage", name="Poker")).refusal
    assert "is not this channel's default" in (await admin(club, "manage", default_here=False)).refusal
    await admin(club, "manage", archived=True)
    assert "already archived" in (await admin(club, "manage", league="Poker", archived=True)).refusal
    assert "is archived" in (await admin(club, "manage", league="Poker", default_here=True)).refusal
    assert await audit_trail(club) == [("league.archived", None)]


async def test_the_log_says_what_changed(club):
    await add_league(club, NIGHT)
    await press(club, await admin(club, "edit", number=1, players="Маша k2", buy_in=20), "Save")
    await press(club, await admin(club, "rules", counting="best", count=2), "Save")
    await press(club, await admin(club, "formula", formula="100 / f"), "Save")
    await admin(club, "manage", default_here=True)
    for expected in (
        "event #1 corrected · Buy-in: – → 20 · new result: Маша",
        "Every event counts → Best 2 results count",
        "`p - f + 1 + k` → `100 / f`",
        f"now the default in <#{club.channel.id}>",
    ):
        assert expected in await log(club)


async def test_a_moderator_cannot_better_their_own_record(club):
    role = club.guild.create_role("Referee", mentionable=True)
    await club.run(club.mod, "setup", moderator_role=role)
    judge = club.member("Judge", roles=[role])
    club.unhide("league-admin", judge)
    await add_league(club, "Otter, Marten")
    preview = await admin(club, "record", judge, players=f"Otter, {judge.mention}, Marten")
    await club.click(judge, preview, "Save")
    await admin(club, "bonus", player="Marten", points=0.5, reason="Dealt")
    before = await points(club)
    for command, options in (
        ("bonus", {"player": judge.mention, "points": 5.0, "reason": "Why not"}),
        ("edit", {"number": 2, "players": f"{judge.mention} k2"}),
        ("edit", {"number": 2, "multiplier": 2.0}),
        ("edit", {"number": 1, "multiplier": 0.0}),
        ("void", {"number": 2, "reason": "Bad night"}),
    ):
        assert "your own record" in (await admin(club, command, judge, **options)).refusal, options
    assert await points(club) == before
    assert "Save" in (await admin(club, "edit", judge, number=2, players="Otter k1")).buttons
    assert not (await admin(club, "bonus", player=club.mod.mention, points=1.0, reason="Host")).private
