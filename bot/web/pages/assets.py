"""The style sheet, the fonts and the icon. Their colours and faces are the images'."""

import hashlib
from functools import cache
from pathlib import Path

from fastapi import Response

from bot.drawing import theme
from bot.web.visits import not_found

_FOLDER = Path(__file__).parent / "static"
_FACES = {"Regular": 400, "Semibold": 600, "Bold": 700, "Black": 900}
_TYPES = {".css": "text/css", ".woff2": "font/woff2", ".svg": "image/svg+xml"}
_SHEETS = ("frame.css", "tables.css", "results.css", "tournaments.css")
_FOR_A_YEAR = {"cache-control": "public, max-age=31536000, immutable", "vary": "Accept-Encoding"}


def ink(colour: str) -> str:
    """The class that sets `--ink` to one of the theme's colours, since the security policy forbids inline styles."""
    return f"ink-{colour[1:7]}"


async def serve(name: str) -> Response:
    if name not in _files():
        raise not_found()
    return Response(_files()[name], media_type=_TYPES[Path(name).suffix], headers=_FOR_A_YEAR)


@cache
def address(name: str) -> str:
    """It changes with the content, so a browser need never ask twice."""
    return f"/static/{name}?v={hashlib.blake2b(_files()[name], digest_size=6).hexdigest()}"


@cache
def _files() -> dict[str, bytes]:
    fonts = {f"{face}.woff2": theme.house_font(face, for_web=True).read_bytes() for face in _FACES}
    return {"site.css": _style_sheet().encode(), "icon.svg": (_FOLDER / "icon.svg").read_bytes(), **fonts}


def _style_sheet() -> str:
    colours = {name.lower(): value for name, value in vars(theme).items() if name.isupper() and str(value)[0] == "#"}
    variables = "".join(f"--{name}:{colour};" for name, colour in colours.items())
    inks = [f".{ink(colour)}{{--ink:{colour}}}" for colour in sorted({*colours.values(), *theme.SERIES})]
    faces = [
        f"@font-face{{font-family:House;font-weight:{weight};font-display:swap;src:url({face}.woff2)}}"
        for face, weight in _FACES.items()
    ]
    sheets = [(_FOLDER / name).read_text("utf-8") for name in _SHEETS]
    return "\n".join([f":root{{{variables}}}", *faces, *sheets, *inks])
