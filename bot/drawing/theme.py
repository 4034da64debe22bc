"""The look of every image. Sizes are pixels on a canvas that a phone shows at 40%."""

from enum import StrEnum
from importlib.resources import files
from pathlib import Path

WIDTH = 1000
MARGIN = 32
RADIUS = 12

# Type sizes. Nothing that must be read is smaller than SMALL, which is 10 px on a phone.
SMALL = 25
BODY = 30
LARGE = 40
TITLE = 62
HERO = 104


class Weight(StrEnum):
    NORMAL = "Semibold"
    BOLD = "Bold"
    HEAVY = "Black"


BACKGROUND = "#0b1020"
HEADER = "#131b38"
PANEL = "#171f38"
RAISED = "#1f2a4d"
GRID = "#2b3658"
TEXT = "#f4f6fc"
MUTED = "#9ba8cb"
FAINT = "#5d6a90"
ACCENT = "#3fc8ff"
GOOD = "#3ddc97"
BAD = "#ff6b7d"
WARNING = "#ffa94d"
VIOLET = "#b197fc"
GOLD = "#ffd045"
SILVER = "#cfd9ec"
BRONZE = "#e59a62"

PODIUM = {1: GOLD, 2: SILVER, 3: BRONZE}
SERIES = (ACCENT, WARNING, GOOD, VIOLET, BAD, GOLD, "#f78fd0", SILVER)


FONTS = Path(str(files("weblate_fonts"))) / "static" / "weblate_fonts"


def house_font(weight: str, *, for_web: bool = False) -> Path:
    name = f"SourceSans3-{weight}.ttf"
    return FONTS / "source-sans" / (f"woff2/{name}.woff2" if for_web else f"ttf/{name}")


def channels(colour: str) -> tuple[int, ...]:
    """Red, green, blue and alpha of `#rrggbb` or `#rrggbbaa`, from 0 to 255."""
    return (*bytes.fromhex(colour[1:]), 255)[:4]


def fade(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(opacity * 255):02x}"


def mix(base: str, tint: str, share: float) -> str:
    """`base` with a share of `tint` stirred in."""
    pairs = zip(channels(base)[:3], channels(tint)[:3], strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def signed(value: float) -> str:
    """The colour of a gain, a loss or neither. Always show the sign too."""
    return GOOD if value > 0 else BAD if value < 0 else MUTED
