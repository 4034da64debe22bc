"""Analyses wheels and single prizes without holding up the bot."""

import asyncio
from collections.abc import Callable, Mapping
from typing import TypeVar

from bot.core import people
from bot.core.context import Actor, Core, Person
from bot.errors import UserError
from bot.features.leagues import League, seasons
from bot.features.wheels.files import build_wheel, forms
from bot.features.wheels.files.fields import filled
from bot.i18n import Translator, _
from bot.scoring.wheel import Analysis, TooHardError, Wheel, analyse
from storage.leagues import league_results

Result = TypeVar("Result")


async def worked_out(
    core: Core, actor: Actor, work: Callable[[Wheel, int, bool], Result], wheel: Wheel, tokens: int
) -> Result:
    """Most wheels take milliseconds on a thread. The rest go to a worker process."""
    try:
        return await asyncio.to_thread(work, wheel, tokens, True)
    except TooHardError:
        return await core.workers.run(work, wheel, tokens, False, owner=actor.discord_id)


async def analysis_of(core: Core, actor: Actor, wheel: Wheel, tokens: int = 0) -> Analysis:
    with core.workers.turn(actor.discord_id):
        return await worked_out(core, actor, analyse, wheel, tokens)


async def tokens_of(core: Core, league: League, person: Person) -> int:
    """The events that a person has attended this season."""
    async with core.db.read() as db:
        player = await people.find(db, league.guild_id, person)
        return await league_results.attended(db, (await seasons.running(db, league)).id, player.id) if player else 0


def typed_prizes(typed: Mapping[str, str | None], say: Translator) -> Wheel:
    """Cash, free spins and a multiplier, typed as in the forms, as the sectors of one wheel."""
    kinds = ((_("Cash"), (forms.CASH,)), (_("Free spins"), forms.FREE_SPINS), (_("Multiplier"), forms.MULTIPLIER))
    sectors = [
        {"name": say(name), "weight": 1, **table}
        for name, fields in kinds
        if (table := filled({}, fields, {field.name: typed.get(field.name) or "" for field in fields}))
    ]
    if len(sectors) < 2:
        raise UserError(_("Give at least two prizes to compare: `cash`, `spins` with `spin_value`, or `multiplier`."))
    return build_wheel({"name": say(_("Which prize is better?")), "sector": sectors})
