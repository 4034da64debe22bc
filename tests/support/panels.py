"""Changing one setting through a settings panel, as a moderator would."""


async def section(club, command, heading, **options):
    panel = await club.run(club.mod, command, **options)
    await club.pick(club.mod, panel, heading)
    return panel


async def set_in(club, command, heading, label, value, **options):
    """Returns the panel afterwards."""
    panel = await section(club, command, heading, **options)
    await club.submit(club.mod, await club.click(club.mod, panel, f"{label}…"), value=value)
    return panel


async def set_ranks(club, text, **options):
    return await set_in(club, "ladder settings", "Ranks", "The club's own ranks", text, **options)


async def set_template(club, text, **options):
    return await set_in(club, "ladder settings", "Nicknames", "Nickname template", text, **options)


async def set_repeat(club, value, label="Seasons repeat", command="ladder settings", **options):
    return await set_in(club, command, "Repeating seasons", label, value, **options)
