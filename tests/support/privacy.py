"""Shortcuts for tests of deletion."""


async def delete(club, member, label="Confirm", **options):
    return await club.click(member, await club.run(member, "privacy delete", **options), label)
