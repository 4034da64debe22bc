"""A finished season on the main ladder, and a running one with a scheduled end."""

from bot.demo.stage import Stage
from bot.scoring.ladder.decay import DAY
from bot.services.seasons import calendars, changes

ORDER = 15
DAYS_RUNNING = 150
DAYS_LEFT = 30


async def seed(stage: Stage) -> None:
    actor, then = stage.actor(), stage.days_ago(DAYS_RUNNING)
    calendar = await calendars.pick(stage.core, actor, "Main", None)
    await changes.rename(then, actor, calendar, "Opening Season")
    midnight = (stage.core.now() // DAY + DAYS_LEFT) * DAY
    await changes.carry_out(then, actor, await changes.plan_start(then, calendar, "River Cup", None, midnight))
