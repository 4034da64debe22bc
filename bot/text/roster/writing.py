"""Names in a form that the reader reads back, whoever else is known."""

import re

from bot.text.roster.notation import QUOTES, RESERVED
from bot.text.roster.strangers import is_stranger


def quoted(name: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d_]+(?: [^\W\d_]+)*|[^\W\d_]{3,}[0-9]+", name)
    if is_plain and not RESERVED.search(name) and not is_stranger(name):
        return name
    opener, closer = min(QUOTES, key=lambda pair: pair[1] in name)
    return opener + name.replace(closer, closer * 2) + closer
