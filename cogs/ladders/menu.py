"""The menu that turns a picture to another ladder."""

from collections.abc import Iterable

from bot.chat import Menu, Option
from bot.core.records import Ladder
from bot.i18n import _, raw


def another_ladder(action: str, among: Iterable[Ladder], shown: Ladder) -> list[Menu]:
    """Empty where there is no other. Its handler is given the ladder's id as `call.chosen`."""
    options = [Option(raw("{name}", name=each.name), str(each.id)) for each in among if each.id != shown.id]
    return [Menu(_("Another ladder"), action, options)] if options else []
