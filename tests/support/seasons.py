"""Shortcuts for tests that need a season to have ended."""

from bot.core import previews
from bot.features.seasons import calendars, changes


async def end_season(core, actor, competition, keep=None, at=None):
    """Now, or with `at` on schedule."""
    return await previews.apply(core, actor, changes.ending(calendars.of(competition), keep, at))


async def confirmed(club, command, /, *, where=None, **options):
    """Run a command as the moderator, press Confirm, and return the public answer."""
    preview = await club.run(club.mod, command, where=where, **options)
    assert preview.buttons == ["Confirm", "Cancel"], preview
    await club.click(club.mod, preview, "Confirm")
    return club.posts(where)[-1]


async def shown_afresh(club, preview, label="Confirm"):
    """Press a preview's button, and see that it only gives a new preview: nothing is logged or posted."""

    async def traces():
        return await club.core.db.quick.value("SELECT count(*) FROM audit_log"), len(club.posts())

    before = await traces()
    await club.click(club.mod, preview, label)
    assert "Something has changed since that preview" in preview.text
    assert await traces() == before
    return preview
