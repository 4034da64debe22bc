"""`/match pending`, `history` and `show`."""

from tests.support.matches import beats, play, record, report


async def test_one_pending_report_can_be_confirmed_from_its_private_copy(club):
    assert "no open reports" in (await club.run(club.marten, "match pending")).text
    card = await report(club, club.otter, club.marten)
    copy = await club.run(club.marten, "match pending")
    assert copy.private
    await club.click(club.marten, copy, "Confirm")
    assert "Confirmed" in copy.text
    assert [post.id for post in club.posts() if "Confirmed" in post.text] == [card.id]


async def test_reports_that_wait_for_the_asker_come_first(club):
    await report(club, club.otter, club.marten)
    await report(club, club.marten, club.badger)
    await report(club, club.otter, club.heron)
    listed = await club.run(club.marten, "match pending")
    assert listed.text.splitlines()[1:] == [
        "`#1` **Otter** beat **Marten**",
        "-# Waiting for you",
        "`#2` **Marten** beat **Badger**",
        "-# Waiting for the others",
    ]
    assert "Confirm" in (await club.choose(club.marten, listed, ["1"])).buttons


async def test_history_pages_newest_first_and_filters(club):
    assert "no confirmed matches" in (await club.run(club.otter, "match history")).text
    await record(club.core, club.operator, [beats("Visitor", "Stranger")] * 11)
    await play(club, club.otter, club.marten, played="yesterday")
    await report(club, club.otter, club.badger)
    listed = await club.run(club.otter, "match history")
    assert listed.text.splitlines()[1].startswith("`#11`")
    await club.restart()
    await club.click(club.otter, listed, "Older ▶")
    assert [line[:5] for line in listed.text.splitlines() if line.startswith("`")] == ["`#1` ", "`#12`"]
    assert listed.buttons == ["◀ Newer"]
    assert (await club.run(club.otter, "match history", player=club.marten)).text.count("beat") == 1
    assert (await club.run(club.otter, "match history", name="visitor", ladder="main")).text.count("beat") == 10


async def test_show_explains_each_change(club):
    await play(club, club.otter, club.marten)
    await club.run(club.mod, "ladder rules", margin=True)
    await play(club, club.marten, club.otter, score="4-1")
    assert (
        "**Otter** `96 × (1 − 0.500) = +48.0` 1500 → 1548 (+48)"
        in (await club.run(club.badger, "match show", number=1)).text
    )
    # 96 points apart, the underdog is expected to score 0.365; a 4-1 win has a margin of 0.5 + 3/4.
    second = (await club.run(club.badger, "match show", number=2)).text
    assert "1452 against 1548: expected 0.365" in second
    assert "**Marten** `92.8 × 1.25 × (1 − 0.365) = +73.6` 1452 → 1526 (+74)" in second
    assert "no match #3" in (await club.run(club.badger, "match show", number=3)).refusal


async def test_match_numbers_autocomplete(club):
    await record(club.core, club.operator, [beats("Visitor", "Stranger")] * 30)
    choices = await club.complete(club.otter, "match show", "number", "2")
    assert [choice["value"] for choice in choices] == [2, *range(29, 19, -1)]
    assert choices[0]["name"] == "#2 Visitor beat Stranger"
    assert len(await club.complete(club.otter, "match show", "number")) == 25
