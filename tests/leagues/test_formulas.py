"""`/league-admin create`, `formula`, `rules` and `manage`, and `/league preview` and `rules`."""

import pytest

from bot.features.leagues import directory, seasons
from tests.support.leagues import add_league, audit_trail, form_text, points
from tests.support.seasons import shown_afresh


async def suggestions(club, typed):
    return await club.complete(club.mod, "league-admin create", "formula", typed, name="Poker")


async def test_a_league_is_previewed_and_exists_only_after_save(club):
    preview = await club.run(club.mod, "league-admin create", name="Poker", formula="linear")
    assert preview.private
    assert preview.image
    assert "Place 1: 12." in preview.text
    assert "Works for every place" in preview.text
    preview = await club.choose(club.mod, preview, ["30"])
    assert "Place 1: 30." in preview.text
    assert await directory.of_guild(club.core, club.guild.id) == []

    saved = await club.click(club.mod, preview, "Save")
    assert not saved.private
    assert "p - f + 1" in (await club.run(club.otter, "league rules")).text
    assert await audit_trail(club) == [("league.created", None)]
    assert "already a league" in (await club.run(club.mod, "league-admin create", name="POKER", formula="1")).refusal


async def test_all_three_warnings_are_shown(club):
    preview = await club.run(club.mod, "league-admin create", name="Poker", formula="k + f < 9 ? [5, 7][f] : 0")
    for warning in ("place 3 gets no points", "`(k + f) < 9 ? [5, 7][f] : 0`", "place 2 earns more than place 1"):
        assert warning in preview.text
    assert "Nothing has changed" in (await club.click(club.mod, preview, "Cancel")).text


async def test_a_slip_is_pointed_at_and_can_be_mended_in_a_form(club):
    refused = await club.run(club.mod, "league-admin create", name="Poker", formula="f = 1 ? 9 : 0")
    assert "```\nf = 1 ? 9 : 0\n  ^\n```" in refused.refusal
    form = await club.click(club.mod, refused, "Edit the formula")
    assert form_text(form) == "f = 1 ? 9 : 0"
    assert "Place 1: 9." in (await club.submit(club.mod, form, formula="f == 1\n? 9 : 0")).text


async def test_points_are_previewed_as_one_types(club):
    own, ten, thirty = await suggestions(club, "p - f + 1")
    assert own["name"] == own["value"] == ten["value"] == thirty["value"] == "p - f + 1"
    assert ten["name"] == "▸ 10 players: 10 · 9 · 8 · 7 · 6 · 5 … 1"
    assert "is missing here" in (await suggestions(club, "p -"))[1]["name"]
    assert "no entry 3" in (await suggestions(club, "[9, 5][f]"))[-1]["name"]
    assert [choice["value"] for choice in await suggestions(club, "l")] == ["l", "Linear", "Logarithmic"]
    assert "Dr Neau" in [choice["value"] for choice in await suggestions(club, "")]


async def test_a_submitted_preview_line_is_never_saved_as_a_formula(club):
    line = (await suggestions(club, "2 * p"))[1]["name"]
    assert form_text(await club.run(club.mod, "league-admin create", name="Poker", formula=line)) == "2 * p"


async def test_a_long_formula_goes_through_a_form_whole(club):
    long = " + ".join(["k"] * 60) + " + 7"
    [choice] = await suggestions(club, long)
    assert "k" not in choice["value"]
    form = await club.run(club.mod, "league-admin create", name="Poker", formula=choice["value"])
    assert form_text(form) == long
    await club.click(club.mod, await club.submit(club.mod, form, formula=long), "Save")
    assert long in (await club.run(club.otter, "league rules")).text


async def test_a_new_formula_for_the_whole_season(club):
    await add_league(club, "Otter, Marten k2", formula="p - f + 1")
    preview = await club.run(club.mod, "league-admin formula", formula="3 - f + 5k")
    assert "**Marten** 1 → 11 ▲1" in preview.text
    assert await points(club) == {"Otter": 2, "Marten": 1}
    await club.click(club.mod, preview, "Save")
    assert await points(club) == {"Marten": 11, "Otter": 2}
    assert await audit_trail(club) == [("league.formula", None)]


async def test_a_new_formula_from_now_on_leaves_old_events_with_theirs(club):
    await add_league(club, "Otter, Marten")
    form = await club.run(club.mod, "league-admin formula")
    assert form_text(form) == "p - f + 1 + k"
    preview = await club.click(club.mod, await club.submit(club.mod, form, formula="100"), "Apply from now on instead")
    await club.click(club.mod, preview, "Save")
    await club.click(club.mod, await club.run(club.mod, "league-admin edit", number=1, multiplier=2), "Save")
    await club.click(club.mod, await club.run(club.mod, "league-admin record", players="Marten"), "Save")
    assert await points(club) == {"Marten": 102, "Otter": 4}


async def test_an_event_recorded_after_the_preview_is_rescored_too(club):
    await add_league(club, "Otter, Marten")
    preview = await club.run(club.mod, "league-admin formula", formula="10")
    await club.click(club.mod, await club.run(club.mod, "league-admin record", players="Marten"), "Save")
    assert "2 events will be scored again" in (await shown_afresh(club, preview, "Save")).text
    assert await points(club) == {"Marten": 2, "Otter": 2}
    await club.click(club.mod, preview, "Save")
    assert await points(club) == {"Marten": 20, "Otter": 10}


async def test_a_preview_does_not_reach_into_the_next_season(club):
    league = await add_league(club, "Otter, Marten")
    preview = await club.run(club.mod, "league-admin formula", formula="10")
    async with club.core.db.write() as db:
        await seasons.end(db, club.operator, club.core.now(), league)
    assert "scored again" not in (await shown_afresh(club, preview, "Save")).text
    assert {season.formula for season in await seasons.of_league(club.core, league)} == {"p - f + 1 + k"}


async def test_counting_rules_and_ties(club):
    await add_league(club, "Otter, Marten = Badger", "Marten, Otter", "Otter k1")
    assert await points(club) == {"Otter": 6, "Marten": 3.5, "Badger": 1.5}
    preview = await club.run(club.mod, "league-admin rules", counting="best", count=2, ties="better", min_events=2)
    assert "**Otter** 6 → 5" in preview.text
    await club.click(club.mod, preview, "Save")
    assert await points(club) == {"Otter": 5, "Marten": 4, "Badger": 2}
    assert "Best 2 results count · 2 events to be ranked" in (await club.run(club.mod, "league-admin rules")).text
    assert "–. Badger, 2" in (await club.run(club.otter, "league standings")).text


@pytest.mark.parametrize(("options", "cause"), [({"counting": "drop"}, "`count` option"), ({"count": 3}, "needs a")])
async def test_half_a_rule_is_refused(club, options, cause):
    await add_league(club)
    assert cause in (await club.run(club.mod, "league-admin rules", **options)).refusal


async def test_anyone_can_try_a_formula_or_ask_what_a_place_would_earn(club):
    assert "Place 2: 7." in (await club.run(club.otter, "league preview", formula="10, 7, 5 else 1")).text
    await add_league(club, "A, B, C, D, E")
    asked = await club.run(club.otter, "league preview", place=2, knockouts=3)
    assert asked.private
    assert "Place 2 of 5 would earn: **7**" in asked.text
    assert "Save" not in asked.buttons
    assert "no place 9" in (await club.run(club.otter, "league preview", place=9, players=4)).refusal


async def test_choosing_among_leagues(club):
    assert "no league here yet" in (await club.run(club.otter, "league standings")).refusal
    await add_league(club, name="Poker")
    await add_league(club, name="Darts")
    assert "Poker and Darts" in (await club.run(club.otter, "league rules")).refusal
    assert "no league called" in (await club.run(club.otter, "league rules", league="Go")).refusal
    assert [choice["value"] for choice in await club.complete(club.otter, "league rules", "league", "da")] == ["Darts"]
    assert "Say what" in (await club.run(club.mod, "league-admin manage", league="darts")).refusal
    await club.run(club.mod, "league-admin manage", league="darts", name="Arrows", default_here=True)
    assert "Arrows" in (await club.run(club.otter, "league rules")).text
    await club.run(club.mod, "league-admin manage", archived=True)
    assert "Poker" in (await club.run(club.otter, "league rules")).text
    assert (
        "archived"
        in (await club.run(club.mod, "league-admin record", players=club.otter.mention, league="Arrows")).refusal
    )


async def test_members_cannot_run_a_league(club):
    await add_league(club, "Otter, Marten")
    commands = {
        "create": {"name": "Mine", "formula": "1"},
        "formula": {"formula": "1"},
        "rules": {"min_events": 1},
        "record": {"players": "Otter"},
        "edit": {"number": 1},
        "void": {"number": 1, "reason": "I lost"},
        "restore": {"number": 1},
        "bonus": {"player": "Otter", "points": 9, "reason": "Mine"},
        "manage": {"archived": True},
    }
    club.unhide("league-admin", club.otter)
    for name, options in commands.items():
        assert "Only moderators" in (await club.run(club.otter, f"league-admin {name}", **options)).refusal


async def test_a_russian_moderator(club):
    club.set_locale(club.mod, "ru")
    preview = await club.run(club.mod, "league-admin create", name="Покер", formula="Квадратный корень")
    assert "1-е место: 36,06" in preview.text
    assert "Сохранить" in preview.buttons
