"""Keeps rank roles on their ranks when a ladder's list of ranks changes."""

from dataclasses import replace

from bot.errors import UserError
from bot.i18n import ENGLISH, Markup, _
from bot.scoring.ratings.own_ranks import thresholds
from bot.scoring.ratings.rules import Rules
from bot.text.names import name_key
from storage import roles
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder
from storage.roles import RankRole


async def roles_after(db: Reader, ladder: Ladder, old: Rules, new: Rules) -> list[RankRole]:
    """Its roles for ranks, each with what is left of its range. A role that would have none refuses the change."""
    if old.own_ranks == new.own_ranks:
        return []
    heirs, moved = _heirs(old, new), []
    for role in await roles.of_guild(db, ladder.guild_id):
        if role.ladder_id == ladder.id and role.measure == "rank":
            steps = range(role.low or 0, (role.high or 0) + 1)
            if not (left := [heirs[step] for step in steps if step in heirs]):
                raise UserError(
                    _(
                        "{role} is given for {ranks}, which this would remove. First give that role other terms with "
                        "`/roles add`, or stop it with `/roles remove`.",
                        role=Markup(f"<@&{role.role_id}>"),
                        ranks=[rank.label for rank in old.ranks if rank.step in steps][:3],
                    )
                )
            moved.append(replace(role, low=min(left), high=max(left)))
    return moved


async def move_roles(db: Writer, moved: list[RankRole]) -> None:
    for role in moved:
        await roles.set_range(db, role)


def _heirs(old: Rules, new: Rules) -> dict[int, int]:
    """New steps by old. A rank is known by its name, or else by its floor, or else by its place in as long a list."""
    names = {name_key(ENGLISH(rank.label)): rank.step for rank in new.ranks}
    heirs = {rank.step: names[key] for rank in old.ranks if (key := name_key(ENGLISH(rank.label))) in names}
    before, after = thresholds(old.own_ranks), thresholds(new.own_ranks)
    floors = {each.floor: step for step, each in enumerate(after)}
    by_floor = [(step, floors[each.floor]) for step, each in enumerate(before) if each.floor in floors]
    by_place = [(step, step) for step in range(len(before))] if len(before) == len(after) else []
    for was, now in [*by_floor, *by_place]:
        if was not in heirs and now not in heirs.values():
            heirs[was] = now
    return heirs
