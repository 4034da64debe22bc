"""A prize wheel in the poker league. Some spins have been played, and some are waiting."""

from bot.demo.scenes import league
from bot.demo.stage import MODERATOR, Stage
from bot.files.wheel import ready_made
from bot.i18n import ENGLISH
from bot.services.leagues import directory as leagues
from bot.services.wheels import directory, grants, spins

ORDER = 30


async def seed(stage: Stage) -> None:
    core, moderator = stage.days_ago(4), stage.actor()
    poker = await leagues.pick(core, moderator, league.NAME)
    saved = await directory.create(core, moderator, poker, ready_made("finals", ENGLISH))
    podium = await grants.to_top_finishers(core, moderator, saved, top=3, number=None)
    ticket = spins.Ticket(podium.first_id, saved, podium.players[0])
    await spins.play(core, moderator, ticket, ENGLISH)
    await stage.run(MODERATOR, "wheel-admin grant", players="Otter, Marten", spins=3)
