"""Shortcuts for tests of drafts, maps, parties and positions."""

import re

from tests.support import queues

NAMES = ["Ant", "Bee", "Cat", "Dog", "Eel", "Fox", "Gnu", "Hen", "Ibis", "Jay"]


async def rated(club, count, ratings=range(2000, 0, -100), **ladder):
    """Members, by default the best first."""
    members = [club.member(name) for name in NAMES[:count]]
    await queues.rate(club, dict(zip(members, ratings, strict=False)), **ladder)
    return members


async def begin(club, members, **settings):
    """A game of these in two teams, with no ready check. Returns its card."""
    size = len(members) // 2
    await queues.configure(club, team_size=size, ready_minutes=0, **settings)
    return await join(club, members, team_size=size)


async def join(club, members, **options):
    """Returns the newest card that is not a panel."""
    for member in members:
        await club.run(member, "queue join", **options)
    titled = [post for post in club.posts() if post.message.embeds]
    return next((post for post in reversed(titled) if not post.message.embeds[0].title.startswith("Queue")), None)


def teams(card):
    """The names under each team's heading."""
    fields = [each for each in card.message.embeds[0].fields if re.match("(🔵 Blue|🟠 Orange) team", each.name)]
    return [set(re.findall(r"\*\*([A-Za-z]\w+)\*\*", each.value)) for each in fields]


def captains(card):
    return re.findall(r"👑 \*\*(\w+)\*\*", card.text)


def offered(card):
    return [option["label"] for menu in card.menus for option in menu["options"]]


async def pick(club, captain, card, label):
    [value] = [option["value"] for option in card.menus[0]["options"] if option["label"] == label]
    return await club.choose(captain, card, [value])


async def party(club, leader, *others):
    for member in others:
        await club.click(member, await club.run(leader, "party invite", player=member), "Accept")
