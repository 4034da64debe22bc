"""Save does what its preview showed, once."""

import discord

from bot.core.context import Person
from bot.features.leagues import bonuses
from tests.support.leagues import add_league, points
from tests.support.seasons import end_season, shown_afresh


def admin(club, command, who=None, **options):
    return club.run(who or club.mod, f"league-admin {command}", **options)


async def test_an_event_is_shown_afresh_under_a_new_formula(club):
    await add_league(club, "Otter, Marten")
    preview = await admin(club, "record", players="Marten, Otter")
    await club.click(club.mod, await admin(club, "formula", formula="100 / f", scope="now"), "Save")
    assert "1. Marten, 100" in (await shown_afresh(club, preview, "Save")).text
    assert await points(club) == {"Otter": 2, "Marten": 1}
    await club.click(club.mod, preview, "Save")
    assert await points(club) == {"Marten": 101, "Otter": 52}


async def test_an_event_is_shown_afresh_once_its_season_has_ended(club):
    league = await add_league(club, "Otter, Marten")
    preview = await admin(club, "record", players="Marten")
    await club.advance(minutes=1)
    await end_season(club.core, club.operator, league)
    assert "belongs to Season 1, which has ended" in (await shown_afresh(club, preview, "Save")).text


async def test_a_void_an_edit_and_new_rules_are_shown_afresh_when_the_table_has_moved(club):
    league = await add_league(club, "Otter, Marten", "Marten k4, Otter")
    void, edit = (
        await admin(club, "void", number=2, reason="Misdeal"),
        await admin(club, "edit", number=2, multiplier=2),
    )
    rules = await admin(club, "rules", counting="best", count=1)
    await bonuses.give(club.core, club.operator, league, [club.person(club.marten)], 10, "Host")
    assert "17 → 11" in (await shown_afresh(club, void)).text
    assert "17 → 23" in (await shown_afresh(club, edit, "Save")).text
    assert "17 → 16" in (await shown_afresh(club, rules, "Save")).text
    assert await points(club) == {"Marten": 17, "Otter": 3}


async def test_time_and_another_league_do_not_outdate_a_preview(club):
    await add_league(club)
    preview = await admin(club, "record", players=club.otter.mention)
    await club.advance(minutes=30)
    darts = await add_league(club, "Stoat", name="Darts")
    await bonuses.give(club.core, club.operator, darts, [Person("Stoat")], 1, "Host")
    await club.click(club.mod, preview, "Save")
    assert await points(club, "Poker") == {"Otter": 1}


async def test_a_night_that_two_moderators_save_counts_once_unless_the_second_says_it_is_another(club):
    await add_league(club)
    other = club.member("Warden", permissions=discord.Permissions(manage_guild=True))
    sheet = ("night.csv", b"player,place\nStoat,1\nWren,2\n")
    first, second = [await admin(club, "record", who, sheet=sheet) for who in (club.mod, other)]
    await club.together(club.click(club.mod, first, "Save"), club.click(other, second, "Save"))
    assert await points(club) == {"Stoat": 2, "Wren": 1}

    [(who, later)] = [(who, each) for who, each in ((club.mod, first), (other, second)) if each.exists]
    assert "Event #1 has the same players in the same places, so this night may already count" in later.text
    assert "Save" not in later.buttons
    await club.click(who, later, "Save as a separate event")
    assert await points(club) == {"Stoat": 4, "Wren": 2}


async def test_a_newcomer_listed_twice_is_refused_at_the_preview(club):
    await add_league(club)
    assert (
        "listed twice"
        in (await admin(club, "record", players=f"{club.otter.mention}, {club.otter.mention} k1")).refusal
    )


async def test_moving_an_event_out_of_an_ended_season_says_that_its_podium_changes(club):
    league = await add_league(club, "Otter, Marten")
    await club.advance(minutes=1)
    await end_season(club.core, club.operator, league)
    await club.advance(days=2)
    warning = "This changes the podium of an ended season"
    assert warning not in (await admin(club, "edit", number=1, name="Opener")).text
    assert warning in (await admin(club, "edit", number=1, played="1h ago")).text
