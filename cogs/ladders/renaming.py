"""After a list of maps or characters is saved: asks what became of the names that matches have and it lacks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.chat import Button, Call, Menu, Option, Reply
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.chat.controls import Control
from bot.core.records import Ladder
from bot.features.ladders import lists
from bot.features.ladders.lists import Kind
from bot.i18n import Text, _, _n, lines, raw
from bot.scoring.name_lists import nearest, same_as

# A message has five rows, and one is for the button.
NAMES_AT_ONCE = 4


@dataclass(frozen=True)
class Renaming:
    ladder: Ladder
    kind: Kind
    before: Sequence[str]
    """The list as it was."""
    kept: frozenset[str] = frozenset()

    async def offer(self, call: Call) -> None:
        """A name that was only respelt needs no question."""
        listed, used = await lists.usage(call.core, self.ladder, self.kind)
        for old in used.keys() - listed:
            if len(same := same_as(old, listed)) == 1 and same[0] not in self.before:
                await lists.rename(call.core, call.actor, self.ladder, self.kind, old, same[0])
        if question := await self._question(call):
            await call.aside(question)

    async def _question(self, call: Call, notice: Text | None = None) -> Reply | None:
        listed, used = await lists.usage(call.core, self.ladder, self.kind)
        added = [name for name in listed if name not in self.before]
        # A name that left the list long ago is asked about again only if a new one is like it.
        gone = [name for name in used if name not in listed and (name in self.before or nearest(name, added))]
        asked = [name for name in gone if name not in self.kept][:NAMES_AT_ONCE]
        if not (asked and listed):
            return None
        controls: list[Control] = []
        for old in asked:
            likely = [*dict.fromkeys([*nearest(old, listed), *added, *listed])][:MAX_MENU_OPTIONS]
            options = [Option(raw("{name}", name=name), str(index)) for index, name in enumerate(likely)]
            controls.append(Menu(_("“{name}” is now called…", name=old), partial(self._rename, old, likely), options))
        controls.append(Button(_("Not renamed"), replace(self, kept=self.kept.union(asked))._go_on))
        text = lines(
            notice,
            *(
                _n(
                    "**{name}** is off the list, and stays on {n:,} match.",
                    "**{name}** is off the list, and stays on {n:,} matches.",
                    used[old],
                    name=old,
                )
                for old in asked
            ),
            _("If it has a new name, choose that, and its matches and statistics follow."),
        )
        return Reply(text, controls=controls)

    async def _rename(self, old: str, names: Sequence[str], call: Call) -> None:
        new = names[int(call.chosen[0])]
        await call.defer_update()
        await lists.rename(call.core, call.actor, self.ladder, self.kind, old, new)
        await self._go_on(call, _("✅ The matches that had **{old}** now have **{new}**.", old=old, new=new))

    async def _go_on(self, call: Call, notice: Text | None = None) -> None:
        await call.defer_update()
        await call.update(await self._question(call, notice) or notice or _("Those matches keep the names they have."))
