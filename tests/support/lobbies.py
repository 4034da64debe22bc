"""Shortcuts for tests of a lobby in play."""

import re
from copy import deepcopy

from bot.features.ladders import ladders, rules
from tests.support.queues import rate, start

NAMES = ["Wren", "Stoat", "Kestrel", "Vole"]


async def open_lobby(club, size=8):
    """Its members, and its card."""
    members = [club.otter, club.marten, club.badger, club.heron, *map(club.member, NAMES)][:size]
    ratings = {member: 1000 + 40 * index for index, member in enumerate(members)}
    await rate(club, ratings, ladder="Chess", kind="autochess")
    return members, await start(club, members, lobby_size=size)


async def allow(club, name="Chess", *, leavers=True, strangers=6, **others):
    ladder = await ladders.pick(club.core, club.operator, name)
    await rules.change(club.core, club.operator, ladder, {"leavers": leavers, "max_strangers": strangers, **others})


def order(seen):
    """Each row of a lobby as a message shows it: `2 Marten`, `3 Stranger`, `4 Heron 🚪`."""
    return [" ".join(filter(None, row)) for row in re.findall(r"`\s*(\d+)` \*\*?([^*]+)\*\*?(?: (🚪))?", seen.text)]


async def go_out(club, game, members):
    return [await club.click(member, game, "I'm out") for member in members][-1]


async def move(club, member, game, name, place):
    prompt = await club.click(member, game, "Change places")
    await club.pick(member, prompt, name, 0)
    return await club.pick(member, prompt, f"Place {place}", 1)


def places(seen):
    """As a message shows them."""
    return {name: int(place) for place, name in re.findall(r"`\s*(\d+)` \*\*(.+?)\*\*", seen.text)}


async def held(club):
    return set(await club.core.db.quick.column("SELECT name FROM queue_holds JOIN players ON id = player_id"))


def as_it_is(seen):
    """Its controls, which later edits do not reach, as on a phone that has lost its signal."""
    return deepcopy(seen._stored.components)


async def press_stale(club, member, seen, was, label):
    stored = seen._stored
    now, stored.components = stored.components, was
    answer = await club.click(member, seen, label)
    if stored.components is was:
        stored.components = now
    return answer
