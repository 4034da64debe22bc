"""The club panel, as a moderator posts it and a player uses it."""


async def post_panel(club):
    await club.run(club.mod, "board panel")
    return club.posts()[-1]


async def report_by_form(club, member, panel, label="Report", **answers):
    return await club.submit(member, await club.click(member, panel, label), **answers)
