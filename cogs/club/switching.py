"""The menu that turns a private page to another ladder or league."""

from collections.abc import Sequence

from bot.chat import Call, Menu, Option
from bot.core.competitions import Competition, ids_of
from bot.core.records import Ladder
from bot.features.club import offer
from bot.i18n import _, _p, raw


def numbers_of(competition: Competition) -> list[int]:
    return [each or 0 for each in ids_of(competition)]


def switch(action: str, among: Sequence[Competition], shown: Competition) -> list[Menu]:
    """Empty where there is nothing else to show. Its handler reads `chosen`."""
    others = [each for each in among if each != shown]
    has_ladders = any(isinstance(each, Ladder) for each in among)
    has_leagues = not all(isinstance(each, Ladder) for each in among)
    options = [
        Option(
            raw("{name}", name=each.name),
            ":".join(map(str, numbers_of(each))),
            _p("a kind of table", "League") if has_ladders and not isinstance(each, Ladder) else None,
        )
        for each in others
    ]
    if has_ladders and has_leagues:
        placeholder = _("Another ladder or league")
    else:
        placeholder = _("Another ladder") if has_ladders else _("Another league")
    return [Menu(placeholder, action, options)] if options else []


async def chosen(call: Call) -> Competition:
    return await offer.competition(call.core, call.guild.id, *map(int, call.chosen[0].split(":")))
