"""A finished season on the main ladder, and a running one with a scheduled end, after which they repeat."""

from dataclasses import replace

from bot.core import previews
from bot.demo.stage import Stage
from bot.features.seasons import calendars, changes, repeats
from bot.scoring.ratings.decay import DAY

ORDER = 15
DAYS_RUNNING = 150
DAYS_LEFT = 30


async def seed(stage: Stage) -> None:
    actor, then = stage.actor(), stage.days_ago(DAYS_RUNNING)
    calendar = await calendars.pick(stage.core, actor, "Main", None)
    await changes.rename(then, actor, calendar, "Opening Season")
    midnight = (stage.core.now() // DAY + DAYS_LEFT) * DAY
    # In no channel, so that a podium of months ago is not posted today.
    await previews.apply(then, replace(actor, channel_id=None), changes.starting(calendar, "River Cup", None, None))
    await previews.apply(then, actor, changes.ending(calendar, None, midnight))
    await repeats.change(stage.core, actor, calendar, {"repeat": "quarterly"})
