"""Shortcuts for tests that need a season to have ended."""

from bot.features.seasons import changes
from bot.features.seasons.of_ladder import LadderCalendar


async def end_season(core, actor, ladder, keep=None, at=None):
    """Now, or with `at` on schedule."""
    return await changes.carry_out(core, actor, await changes.plan_end(core, LadderCalendar(ladder), keep, at))


async def confirmed(club, command, /, *, where=None, **options):
    """Run a command as the moderator, press Confirm, and return the public answer."""
    preview = await club.run(club.mod, command, where=where, **options)
    assert preview.buttons == ["Confirm", "Cancel"], preview
    await club.click(club.mod, preview, "Confirm")
    return club.posts(where)[-1]
