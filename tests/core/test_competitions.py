"""Which ladder or league a command means."""

from dataclasses import replace

import pytest

from bot.core import competitions
from bot.core.context import Actor
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.leagues import directory
from bot.scoring.formula import parse

MOD = replace(Actor.operator(1), channel_id=7)


async def test_the_named_one_then_the_channels_default_then_the_only_open_one(core):
    async def picked(ladder=None, league=None, **options):
        return (await competitions.pick(core, MOD, ladder, league, **options)).name

    with pytest.raises(UserError, match="no ladder or league"):
        await picked()
    cup = await directory.create(core, MOD, "Cup", parse("1"))
    assert await picked() == "Cup"
    chess = await ladders.create(core, MOD, "Chess", "elo")
    assert (await picked(), await picked(league="cup")) == ("Chess", "Cup")
    with pytest.raises(UserError, match="Which one\\? This server has Chess and Cup"):
        await picked(ask=True)
    await directory.manage(core, MOD, cup, default_here=True)
    assert (await picked(), await picked(ask=True), await picked("chess")) == ("Cup", "Cup", "Chess")
    assert await picked(suits=lambda each: each == chess) == "Chess"
    await directory.manage(core, MOD, cup, archived=True)
    assert await picked(ask=True) == "Chess"
    await ladders.set_archived(core, MOD, chess, True)
    assert await picked() == (await ladders.pick(core, MOD, None)).name == "Chess"
    assert (await competitions.pick_league(core, MOD, None)).name == "Cup"
    with pytest.raises(UserError, match="no longer exists"):
        await competitions.by_ids(core.db.quick, 2, None, cup.id)


async def test_an_error_lists_ten_names(core):
    for number in range(12):
        await ladders.create(core, MOD, f"L{number}", "elo")
    with pytest.raises(UserError, match=r"L8, L9,? and 2 more"):
        await ladders.pick(core, MOD, "Darts")
