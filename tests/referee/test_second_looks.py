"""Changes between a preview and its Confirm that leave the figures on show as they were."""

import pytest

from bot.features.ladders import ladders, rules
from tests.imports.importing import count
from tests.support.matches import beats, record
from tests.support.queues import start

CHANGED = "has changed since that preview"


@pytest.mark.parametrize(
    ("command", "options", "table", "rows"),
    [
        ("referee record", {"winners": "Otter", "losers": "Stoat"}, "matches", 2),
        ("referee adjust", {"name": "Otter", "points": 25, "reason": "x"}, "adjustments", 1),
    ],
)
async def test_two_previews_of_one_change_to_a_hidden_player_count_once(club, command, options, table, rows):
    await record(club.core, club.operator, [beats(club.person(club.otter), "Stoat")])
    await club.run(club.otter, "privacy hide")
    first, second = [await club.run(club.mod, command, **options) for _each in "12"]
    for preview in first, second:
        await club.click(club.mod, preview, "Confirm")
    assert await count(club.core, table) == rows
    assert CHANGED in second.text
    assert "→" not in second.text


async def test_rules_previewed_for_one_season_are_not_given_to_the_next(club):
    await record(club.core, club.operator, [beats("Mink", "Stoat")])
    preview = await club.run(club.mod, "ladder rules", auto_confirm=True, scope="season")
    await club.click(club.mod, await club.run(club.mod, "season end"), "Confirm")
    await club.click(club.mod, preview, "Confirm")
    assert not (await rules.current(club.core, await ladders.pick(club.core, club.operator, None))).auto_confirm
    assert CHANGED in preview.text
    assert "Season 2" in preview.text


async def test_rules_for_the_whole_season_reach_the_card_of_a_game_that_is_on(club):
    await record(club.core, club.operator, [beats("Mink", "Stoat")])
    game = await start(club, [club.otter, club.marten])
    await club.click(club.mod, await club.run(club.mod, "ladder rules", start=1000, scope="season"), "Confirm")
    await club.advance(minutes=1)
    assert "1000 (+48 / −48)" in game.text
