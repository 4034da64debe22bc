"""Shortcuts for tests of refereeing."""

from tests.support.club import walk
from tests.support.matches import report


async def confirmed(club, command, /, by=None, **options):
    """Run a correction and confirm its preview."""
    preview = await club.run(by or club.mod, command, **options)
    assert "Confirm" in preview.buttons, preview
    return await club.click(by or club.mod, preview, "Confirm")


async def dispute(club, reporter, opponent, reason="Wrong"):
    card = await report(club, reporter, opponent)
    await club.submit(opponent, await club.click(opponent, card, "Dispute"), reason=reason)
    return card


async def role_moderator(club):
    """A member who moderates by the role of `/setup` and lacks Manage Server, and that role."""
    role = club.guild.create_role("Referees")
    await club.run(club.mod, "setup", moderator_role=role)
    return club.member("Owl", roles=[role]), role


def form_values(shown):
    """What a form holds when it opens."""
    boxes = (label["component"] for label in walk(shown.result.modal["components"]))
    return {box["custom_id"]: box.get("value") or "" for box in boxes}
