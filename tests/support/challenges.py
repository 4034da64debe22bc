"""Shortcuts for tests of challenges and absence."""

from bot.features.ladders import ladders, rules


async def set_rules(club, ladder="Main", **values):
    found = await ladders.pick(club.core, club.operator, ladder)
    await rules.change(club.core, club.operator, found, rules.read_settings(found, values))


async def accepted(club, challenger, opponent, **options):
    card = await club.run(challenger, "challenge", opponent=opponent, **options)
    await club.click(opponent, card, "Accept")
    return card


async def gathered(club, members, **options):
    card = await club.run(members[0], "challenge", team_size=len(members) // 2, **options)
    for member in members[1:]:
        await club.click(member, card, "I'm in")
    return card


def teams_on(card):
    """The names on each side."""
    sides = card.message.embeds[0].fields[:2]
    return [{line.split("**")[1] for line in side.value.splitlines() if line.startswith("**")} for side in sides]


def pinged(club, words):
    """The ids that each ping with these words notified."""
    return [set(ids) for content, ids in club.notified() if words in content]
