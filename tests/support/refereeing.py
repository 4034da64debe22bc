"""Shortcuts for tests of refereeing."""

import re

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


def named_as_hidden(seen):
    """The commands that `/setup`, or the notice, says that the moderator role cannot see."""
    return re.findall(r"`/([\w-]+)`", seen.text.partition("cannot see these yet:")[2].partition("\n")[0])


async def role_moderator(club, *, take_step=True):
    """A member who moderates by the role of `/setup` and lacks Manage Server, and that role.

    The step is the one in Integrations that `/setup` names.
    """
    role = club.guild.create_role("Referees")
    settings = await club.run(club.mod, "setup", moderator_role=role)
    for command in named_as_hidden(settings) if take_step else ():
        club.unhide(command, role)
    return club.member("Owl", roles=[role]), role


def form_values(shown):
    """What a form holds when it opens."""
    boxes = (label["component"] for label in walk(shown.result.modal["components"]))
    return {box["custom_id"]: box.get("value") or "" for box in boxes}
