"""A challenge for the visitor to answer, a doubles game that needs a fourth, and a player who is away."""

from bot.demo.stage import Stage
from bot.features.absence import away
from bot.features.challenges import answers, issuing
from bot.features.challenges.issuing import Terms
from bot.scoring.ratings.decay import DAY, HOUR

ORDER = 34


async def seed(stage: Stage) -> None:
    core, now = stage.core, stage.core.now()
    await away.go(core, stage.actor("Kestrel"), stage.person("Kestrel"), now + 14 * DAY)
    await stage.run("Badger", "challenge", opponent=stage.members["Otter"], best_of=5)
    terms = Terms(ladder="Doubles", starts_at=now - now % DAY + 3 * DAY + 10 * HOUR, team_size=2)
    game = await issuing.issue(core, stage.actor("Рысь"), stage.person("Рысь"), terms, {})
    for name in ("Night Heron", "Ёж"):
        await answers.join(core, stage.actor(name), stage.person(name), game.id)
