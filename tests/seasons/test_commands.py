"""Starting, ending and listing seasons."""

import pytest

from bot.core.context import Person
from bot.features.ladders import ladders
from bot.features.leagues import directory, events
from bot.features.leagues.events import Draft
from bot.features.matches import result
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish
from tests.support.matches import beats, play, ratings, record, report
from tests.support.seasons import confirmed, end_season, shown_afresh


async def league_with_an_event(club):
    league = await directory.create(club.core, club.operator, "Fridays", parse("p - f + 1"))
    finishers = [(club.person(member), Finish(place)) for place, member in enumerate([club.marten, club.otter], 1)]
    await events.record(club.core, club.operator, league, Draft(finishers))
    return league


async def test_an_end_is_previewed_then_freezes_the_table_and_posts_the_podium(club):
    await play(club, club.otter, club.marten)
    preview = await club.run(club.mod, "season end")
    assert preview.private
    for expected in ("end “Season 1” now?", "Otter: 1548 → **1524**", "Marten: 1452 → **1476**", "1. Otter, 1548"):
        assert expected in preview.text
    assert await ratings(club) == {"Otter": 1548, "Marten": 1452}

    await club.click(club.mod, preview, "Confirm")
    podium = club.posts()[-1]
    for expected in ("“Season 1” is over. Congratulations, **Otter**!", "“Season 2” has begun", "2. Marten, 1452"):
        assert expected in podium.text
    assert podium.image
    assert await ratings(club) == {"Otter": 1524, "Marten": 1476}

    await club.advance(days=400)
    assert "1548" in (await club.run(club.badger, "leaderboard", season="Season 1")).text
    assert "Otter" not in (await club.run(club.badger, "leaderboard")).text


@pytest.mark.parametrize(
    ("options", "after_reset", "after_a_rematch"),
    [
        ({"reset": "full"}, 1500, 1548),
        # K carries over: 96 - 64 / 20 = 92.8, against leads of 24 and 96 points.
        ({"keep": 25}, 1512, 1512 + 92.8 / (1 + 10 ** (24 / 400))),
        ({"reset": "none"}, 1548, 1548 + 92.8 / (1 + 10 ** (96 / 400))),
    ],
)
async def test_the_three_resets(club, options, after_reset, after_a_rematch):
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    await confirmed(club, "season end", **options)
    assert (await ratings(club))["Otter"] == after_reset
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    assert (await ratings(club))["Otter"] == round(after_a_rematch, 2)


async def test_an_auto_chess_podium_shows_ranks_and_the_reset_leaves_whole_numbers(club):
    await record(club.core, club.operator, [result.lobby([[Person("Otter")], [Person("Marten")]])])
    assert "1. Otter, Knight-2 · 927" in (await confirmed(club, "season end", keep=10)).text
    assert await ratings(club) == {"Otter": 813, "Marten": 787}


async def test_cancelling_the_preview_changes_nothing_and_a_stale_one_cannot_end_the_next_season(club):
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    first, second, third = [await club.run(club.mod, "season end") for _each in range(3)]
    await club.click(club.mod, first, "Cancel")
    assert (await ratings(club))["Otter"] == 1548
    await club.click(club.mod, second, "Confirm")
    assert "end “Season 2” now?" in (await shown_afresh(club, third)).text
    assert (await ratings(club))["Otter"] == 1524


async def test_a_report_pending_across_the_boundary_counts_in_the_old_season(club):
    await play(club, club.otter, club.marten)
    card = await report(club, club.badger, club.otter)
    assert "1 report from the old season is still open" in (await confirmed(club, "season end")).text
    assert "Season 1" in (await club.run(club.otter, "profile")).text

    await club.click(club.otter, card, "Confirm")
    gain = 96 / (1 + 10 ** (-48 / 400))
    assert (await ratings(club))["Badger"] == round(1500 + gain / 2, 2)
    assert "Badger" not in (await club.run(club.otter, "leaderboard")).text
    assert "🥇 Badger  🥈 Otter  🥉 Marten" in (await club.run(club.mod, "season list")).text
    assert "season that has ended" in (await report(club, club.otter, club.heron, played="1h ago")).refusal


async def test_an_empty_season_ends_and_leaves_everything_readable(club):
    await record(club.core, club.operator, [beats(club.person(club.otter), "Marten")])
    await confirmed(club, "season end", reset="full")
    assert "its podium will be empty" in (await club.run(club.mod, "season end")).text
    assert "Nobody was ranked" in (await confirmed(club, "season end")).text
    for command, options in [("leaderboard", {}), ("leaderboard", {"season": "2"}), ("profile", {})]:
        assert (await club.run(club.otter, command, **options)).image


async def test_start_closes_a_used_season_and_takes_over_an_unused_one(club):
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    assert "“Spring” has begun" in (await confirmed(club, "season start", name="Spring")).text
    assert "already running" in (await club.run(club.mod, "season start")).refusal

    preview = await club.run(club.mod, "season start", name="Summer", keep=25)
    assert "“Spring” has no results yet" in preview.text
    assert "Otter: 1548 → **1512**" in preview.text
    await club.click(club.mod, preview, "Confirm")
    assert (await ratings(club))["Otter"] == 1512
    listed = (await club.run(club.mod, "season list")).text
    assert "Summer (running)" in listed
    assert "keeping 25%" in listed
    assert "Spring" not in listed


async def test_a_name_stays_text_and_is_used_once(club):
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    assert r"“\*Cup\*”" in (await club.run(club.mod, "season rename", name="*Cup*")).text
    assert "already has a season" in (await club.run(club.mod, "season start", name="*cup*")).refusal
    assert "too long" in (await club.run(club.mod, "season start", name="x" * 65)).refusal


async def test_a_league_season_ends_with_its_podium_and_the_next_starts_from_zero(club):
    await league_with_an_event(club)
    assert "starts from zero" in (await club.run(club.mod, "season end", reset="soft")).refusal
    podium = await confirmed(club, "season start", name="Spring")
    for expected in ("Congratulations, **Marten**!", "“Spring” has begun. Everyone starts from zero", "2. Otter, 1"):
        assert expected in podium.text
    assert "Marten" not in (await club.run(club.otter, "league standings")).text
    assert "Marten" in (await club.run(club.otter, "league standings", season="Season 1")).text
    assert "1 event\n🥇 Marten  🥈 Otter" in (await club.run(club.mod, "season list")).text


async def test_the_profile_shows_titles_of_the_ladder_and_of_leagues(club):
    await league_with_an_event(club)
    await record(club.core, club.operator, [beats(club.person(club.otter), club.person(club.marten))])
    await confirmed(club, "season end", league="Fridays")
    await confirmed(club, "season end", ladder="Main")
    assert "Titles: Season 1 (#1), Fridays · Season 1 (#2)" in (await club.run(club.otter, "profile")).text


async def test_the_list_pages_and_posts_podiums_after_a_restart(club):
    names = [letter * 64 for letter in "_*~|"]
    for _season in range(9):
        ladder = await record(club.core, club.operator, [beats(*names[:2]), beats(*names[2:])])
        await end_season(club.core, club.operator, ladder, keep=0)
    listed = await club.run(club.mod, "season list")
    assert "Season 10 (running)" in listed.text
    assert "and 1 more" in listed.text
    await club.restart()
    await club.click(club.mod, listed, "Next ▶")
    assert "Season 2:" in listed.text
    assert "Season 3:" not in listed.text
    await club.choose(club.mod, listed, ["1"])
    assert "Season 1" in club.posts()[-1].text
    assert club.posts()[-1].image


async def test_choosing_whose_season(club):
    assert "no ladder or league" in (await club.run(club.mod, "season list")).refusal
    ladder = await record(club.core, club.operator, [beats("Otter", "Marten")])
    await league_with_an_event(club)
    assert "Main and Fridays" in (await club.run(club.mod, "season end")).refusal
    assert "not both" in (await club.run(club.mod, "season end", ladder="Main", league="Fridays")).refusal
    await ladders.set_default(club.core, club.operator, club.channel.id, ladder)
    assert "Seasons of Main" in (await club.run(club.mod, "season list")).text
    await ladders.set_archived(club.core, club.operator, ladder, True)
    assert "Seasons of Fridays" in (await club.run(club.mod, "season list")).text
    assert "archived" in (await club.run(club.mod, "season end", ladder="Main")).refusal


async def test_refusals(club):
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    club.unhide("season", club.otter)
    for command in ("start", "end", "cancel", "list"):
        assert "Only moderators" in (await club.run(club.otter, f"season {command}")).refusal
    for options, cause in [
        ({"reset": "full", "keep": 30}, "soft reset"),
        ({"when": "yesterday"}, "has passed"),
        ({"when": "soon"}, "cannot read “soon”"),
        ({"when": "2040-12-31"}, "5 years ahead"),
    ]:
        assert cause in (await club.run(club.mod, "season end", **options)).refusal
    assert "no scheduled end" in (await club.run(club.mod, "season cancel")).refusal
    assert (await ratings(club))["Otter"] == 1548


async def test_in_russian(club):
    await record(club.core, club.operator, [beats("Otter", "Marten")])
    club.set_locale(club.mod, "ru")
    assert "завершить «Сезон 1» сейчас?" in (await club.run(club.mod, "season end")).text
