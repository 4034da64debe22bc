"""Shorthand for the tests of imports and exports."""

import pytest

from bot.core import previews
from bot.core.context import Actor
from bot.features import imports
from bot.features.imports.tools import read_ladder_file, read_league_file
from bot.features.ladders import ladders, standings
from bot.questions import OpenQuestionError

OPERATOR = Actor.operator(1)
MAIN = imports.Request("Main")
AT_START = imports.answered(MAIN, {"as-of": "start"})


def sheet_of(content, request):
    """Read in this process, which is much quicker than a worker."""
    read = read_league_file if isinstance(request, imports.LeagueRequest) else read_ladder_file
    return read(content.encode() if isinstance(content, str) else content, request.options)


def saying(request=MAIN, **answers):
    return imports.answered(request, answers)


async def question_of(core, content, request=MAIN):
    with pytest.raises(OpenQuestionError) as raised:
        await foresee(core, content, request)
    return raised.value.question


async def bring(core, content, request=MAIN, *, actor=OPERATOR, skip_bad=False):
    return await previews.apply(core, actor, imports.planner(sheet_of(content, request), request, skip_bad=skip_bad))


async def foresee(core, content, request=MAIN):
    planner = imports.planner(sheet_of(content, request), request, skip_bad=False)
    return (await previews.preview(core, OPERATOR, planner)).outcome.summary


async def undo(core, actor, number):
    return await previews.apply(core, actor, imports.undoing(number))


async def earned(core, name="Main", guild_id=1):
    ladder = await ladders.find(core.db.quick, guild_id, name)
    return {player.name: placing.earned for placing, player, _standing in await standings.everyone(core, ladder)}


async def count(core, table):
    return await core.db.quick.value(f"SELECT count(*) FROM {table}")


def option(question, label):
    """The value of a menu's option."""
    [value] = [each["value"] for menu in question.menus for each in menu["options"] if each["label"] == label]
    return value
