"""A knockout whose quarter-finals were played yesterday. The visitor is in a semi-final."""

from dataclasses import replace

from bot.core import previews
from bot.core.changes import BURST_SECONDS
from bot.demo.stage import Stage
from bot.features.tournaments import choosing, entries, results, running
from bot.features.tournaments.options import FIRST_COME
from bot.scoring.tournaments import Format

ORDER = 36
NAME = "Arcade Cup"

_SEEDS = ("Otter", "Marten", "Рысь", "Kestrel", "Stoat", "たぬき", "Ёж", "Night Heron")
_QUARTER_FINALS = {"Otter": "3-1", "Stoat": "3-2", "Marten": "3-0", "Рысь": "3-2"}


async def seed(stage: Stage) -> None:
    # In no channel at first, so that yesterday's games are not announced today.
    then, actor = stage.days_ago(1), replace(stage.actor(), channel_id=None)
    cup_id = await running.create(then, actor, NAME, Format.SINGLE, "Arcade", {"seeding": FIRST_COME})
    await entries.add(then, actor, cup_id, [*map(stage.person, _SEEDS)])
    await previews.apply(then, actor, running.starting(cup_id))
    for winner, score in _QUARTER_FINALS.items():
        cup = await choosing.pick(then, actor, NAME)
        await previews.apply(
            then, actor, results.of_duel(cup, choosing.entrant_called(cup, winner), None, False, score)
        )
    await running.move(stage.core, actor, cup_id, stage.channel.id)
    # Its bracket is posted here, and not under the later scenes.
    stage.env.backend.advance_clock(BURST_SECONDS)
    await stage.env.settle()
