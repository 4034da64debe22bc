"""A finished season on the main ladder, and a running one with a scheduled end."""

from bot.demo.stage import Stage
from bot.features.seasons import calendars, changes
from bot.scoring.ratings.decay import DAY

ORDER = 15
DAYS_RUNNING = 150
DAYS_LEFT = 30


async def seed(stage: Stage) -> None:
    actor, then = stage.actor(), stage.days_ago(DAYS_RUNNING)
    calendar = await calendars.pick(stage.core, actor, "Main", None)
    await changes.rename(then, actor, calendar, "Opening Season")
    midnight = (stage.core.now() // DAY + DAYS_LEFT) * DAY
    await changes.carry_out(then, actor, await changes.plan_start(then, calendar, "River Cup", None, midnight))
