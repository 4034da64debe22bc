"""A league night, run through its card."""

from tests.support.leagues import add_league

REGULARS = [
    *("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple"),
    *("Oak", "Pine", "Rowan", "Spruce", "Willow", "Yew", "Otter"),
]


def labels(seen):
    """What each of a message's menus offers."""
    return [[option["label"] for option in menu["options"]] for menu in seen.menus if "options" in menu]


def pick(club, member, seen, *names):
    """Choose players by name, from whichever menu has them."""
    [index] = [n for n, offered in enumerate(labels(seen)) if names[0] in offered]
    values = {option["label"]: option["value"] for option in seen.menus[index]["options"]}
    return club.choose(member, seen, [values[name] for name in names], menu=index)


async def seat(club, card, names, by=None):
    """Tick regulars."""
    by = by or club.mod
    seen = await club.click(by, card, "Add players" if "Add players" in card.buttons else "Late entry")
    for offered in labels(seen):
        if ticked := [name for name in names if name in offered]:
            seen = await pick(club, by, seen, *ticked)
    return seen


async def open_night(club, names=("Otter", "Marten", "Badger", "Heron"), formula="p - f + 1 + k", **options):
    """The card of a night with these players, who also played the league's first event, a week ago."""
    await add_league(club, ", ".join(names), formula=formula)
    await club.advance(days=7)
    card = await club.run(club.mod, "league-admin open", **options)
    await seat(club, card, names)
    return card


async def enter(club, card, button, *names, by=(), member=None):
    """Press Out, Rebuy or Add-on, pick the players, and then those who knocked them out."""
    member = member or club.mod
    asked = await club.click(member, card, button)
    if len(names) > asked.menus[0]["max_values"]:
        asked = await club.click(member, asked, asked.buttons[-1])
    seen = await pick(club, member, asked, *names)
    return await pick(club, member, seen, *by) if by else seen


async def close(club, card, member=None):
    member = member or club.mod
    return await club.click(member, await club.click(member, card, "Close the night"), "Save")


async def finishes(club, number=2):
    """(name, place, knockouts, rebuys, add-ons, points) in a recorded event."""
    return await club.core.db.quick.all(
        """SELECT players.name, place, knockouts, rebuys, addons, points FROM league_finishes
           JOIN league_events ON league_events.id = event_id JOIN players ON players.id = player_id
           WHERE number = ? ORDER BY place, players.name""",
        number,
    )
