"""A wheel's TOML text, to and from a plain document."""

import re
import tomllib
from typing import Any

import tomli_w

from bot.errors import UserError
from bot.i18n import _
from bot.text.names import clean_name

MAX_FILE_BYTES = 256 * 1024
# tomllib takes quadratic time and memory over the parts of one dotted key.
_MAX_DOTS_A_LINE = 500

Document = dict[str, Any]


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UserError(_("A wheel file can be at most {limit} KB.", limit=MAX_FILE_BYTES // 1024))


def load_document(data: bytes) -> Document:
    check_size(len(data))
    try:
        # Text pasted from a web page has no-break spaces, which TOML refuses between its words.
        text = data.decode("utf-8-sig").replace("\N{NO-BREAK SPACE}", " ")
    except UnicodeDecodeError:
        raise UserError(_("A wheel file must be TOML text in UTF-8. Save it as UTF-8 and try again.")) from None
    lines = text.rstrip().split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MAX_DOTS_A_LINE:
            raise UserError(_("Line {line} of the wheel file is too long. Split it into several.", line=number))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"at line (\d+)", str(error))
        number = min(int(found[1]), len(lines)) if found else len(lines)
        raise UserError(
            _(
                "Line {line} is not valid TOML: “{text}”. Put names in straight quotes, write decimals with a point, "
                "give each key once, and start each sector with [[sector]].",
                line=number,
                text=clean_name(lines[number - 1])[:80],
            )
        ) from None


def dump_document(document: Document) -> str:
    blocks = [tomli_w.dumps({key: value for key, value in document.items() if key not in ("sector", "stage")})]
    blocks += [_listed({"sector": sector}) for sector in document["sector"]]
    for name, stage in document.get("stage", {}).items():
        blocks += [_listed({"stage": {name: {"sector": sector}}}) for sector in stage["sector"]]
    return "\n".join(blocks).lstrip()


def _listed(sector: Document) -> str:
    """Under a [[header]]. tomli-w would write a list of short sectors inline, and a person could then not add one."""
    header, _newline, keys = tomli_w.dumps(sector).partition("\n")
    return f"[{header}]\n{keys}"
