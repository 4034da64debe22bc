"""Shortcuts for tests of maps and characters."""

from bot.features.ladders import ladders, rules

LISTS = {"maps": "Dust II, Mirage, Старый мост", "characters": "Ryu\nKen\nChun-Li\nSoldier: 76"}


async def with_lists(club, name="Main", kind="elo", **given):
    """A ladder, made if need be, with these lists or the usual ones."""
    ladder = await ladders.find(club.core.db.quick, club.guild.id, name)
    ladder = ladder or await ladders.create(club.core, club.operator, name, kind)
    await rules.change(club.core, club.operator, ladder, rules.read_settings(ladder, given or LISTS))
    return ladder


async def stored_picks(club):
    """By match number: its map, and the characters by their players' names."""
    rows = await club.core.db.quick.all(
        """SELECT number, map, name, character FROM matches JOIN participants ON match_id = matches.id
           JOIN players ON players.id = player_id WHERE status != 'void'"""
    )
    found = {}
    for number, map_name, name, character in rows:
        found.setdefault(number, (map_name, {}))[1].update({name: character} if character else {})
    return found
