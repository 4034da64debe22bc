"""A prize wheel in the poker league. Its spins are waiting for the visitor."""

from bot.core import competitions
from bot.demo.scenes import league
from bot.demo.stage import MODERATOR, Stage
from bot.features.wheels import directory, grants
from bot.features.wheels.files import ready_made
from bot.i18n import ENGLISH

ORDER = 30


async def seed(stage: Stage) -> None:
    core, moderator = stage.days_ago(4), stage.actor()
    poker = await competitions.pick_league(core, moderator, league.NAME)
    saved = await directory.create(core, moderator, poker, ready_made("finals", ENGLISH))
    await grants.to_top_finishers(core, moderator, saved, top=3, number=None)
    await stage.run(MODERATOR, "wheel-admin grant", players="Otter, Marten", spins=3)
