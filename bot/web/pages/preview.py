"""What a link preview says of a table."""

from bot.drawing import Stat, theme
from bot.i18n import Text, raw


def placed(rank: int | None, name: Text | str, figure: Text | str) -> Stat:
    """A row of a table, as a highlight."""
    return Stat(raw("{rank}. {name}", rank=rank or "–", name=name), figure, theme.PODIUM.get(rank or 0, theme.TEXT))
