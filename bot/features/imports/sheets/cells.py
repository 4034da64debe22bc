"""What one cell holds: a player, a number or a place."""

import re
import unicodedata

from bot.errors import UserError
from bot.features.imports.sheets.model import Entrant
from bot.files.csv_writer import unguard
from bot.i18n import _
from bot.text.names import checked_name, name_key
from bot.text.numbers import read_number

MAX_NUMBER = 1e12
UNKNOWN = {"?", "??", "???", "tbd", "tba", "n/a", "н/д", "#n/a", "#н/д"}

_NOBODY = UNKNOWN | {"", "-", "--", "–", "—", "bye"}
_NOTHING = _NOBODY | {"na", "nan", "null", "none", "*", "vs", "v", ":", "-:-"}
_MENTION = re.compile(r"<@!?([0-9]{15,19})>|([0-9]{17,19})")
_ROUNDED_ID = re.compile(r"\d[.,]\d+e\+1[678]", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#[A-ZА-Я/0]+[!?]")
_CURRENCY = re.compile(r"[$€£₽¥₴\s']|usd|eur|rub|руб\.?|р\.?$", re.IGNORECASE)
_PLACE = re.compile(
    r"[#=tT]?-?([0-9]{1,6})(?:[.,]0*|=|\s?-?(?:st|nd|rd|th|е|й|ое|ье))?(?: place| место)?", re.IGNORECASE
)


def content(cell: str) -> str:
    """Empty if the cell only says that there is nothing."""
    cell = cell.strip()
    return "" if cell.lower() in _NOTHING else cell


def plain(cell: str) -> str:
    """Without the writer's guard, odd spaces or full-width digits."""
    return unicodedata.normalize("NFKC", unguard(cell.strip())).replace("−", "-").strip()


def shown(cell: str) -> str:
    return " ".join(cell.split())[:40]


class Roster:
    """Turns cells into players. A long history repeats few names, so each is worked out once."""

    def __init__(self) -> None:
        self._by_cells: dict[tuple[str, str], Entrant | None] = {}
        self._by_key: dict[tuple[str, int | None], Entrant] = {}

    def player(self, cell: str, id_cell: str = "") -> Entrant | None:
        try:
            return self._by_cells[cell, id_cell]
        except KeyError:
            entrant = self._by_cells[cell, id_cell] = self._read(cell, id_cell)
            return entrant

    def _read(self, cell: str, id_cell: str) -> Entrant | None:
        text = unguard(cell.strip())
        id_beside = _MENTION.fullmatch(plain(id_cell))
        if (cell.strip().lower() in _NOBODY and not id_beside) or not name_key(text):
            return None
        if _FORMULA_ERROR.fullmatch(text):
            raise UserError(_("“{text}” is a spreadsheet error, not a name.", text=text))
        if _ROUNDED_ID.fullmatch(text):
            raise UserError(
                _("“{text}” is a Discord id that the spreadsheet has rounded. Format the column as text.", text=text)
            )
        mention = _MENTION.fullmatch(text)
        name = (mention[1] or mention[2]) if mention else checked_name(text)
        mention = mention or id_beside
        discord_id = int(mention[1] or mention[2]) if mention else None
        if discord_id is not None and discord_id >= 1 << 63:
            discord_id = None
        key = name_key(name)
        return self._by_key.setdefault((key, discord_id), Entrant(name, key, discord_id))


def listed_twice(name: str) -> UserError:
    return UserError(_("{name} is in this result twice.", name=name))


def check_distinct(players: list[Entrant]) -> None:
    seen: set[int | str] = set()
    for player in players:
        if (identity := player.discord_id or player.key) in seen:
            raise listed_twice(player.name)
        seen.add(identity)


def number(cell: str, *, decimal_comma: bool, signed: bool = False) -> float:
    """Reads 1234.5, 1 234,5 and $1,234.50. The file's own decimal mark settles 1,234."""
    text = _CURRENCY.sub("", plain(cell))
    decimal, thousands = (",", ".") if decimal_comma else (".", ",")
    # Money has no third decimal, but a rating such as 812.345 has.
    doubtful = "" if re.match(r"-?\d{3}", text) else decimal
    value = read_number(text, thousands=thousands, doubtful=doubtful, typed=shown(cell))
    if abs(value) > MAX_NUMBER or (value < 0 and not signed):
        raise UserError(_("“{text}” is out of range.", text=shown(cell)))
    return value


def count(cell: str, *, decimal_comma: bool) -> int:
    value = number(cell, decimal_comma=decimal_comma)
    if not value.is_integer():
        raise UserError(_("“{text}” is not a whole number.", text=shown(cell)))
    return int(value)


def place(cell: str) -> int:
    found = _PLACE.fullmatch(text := plain(cell))
    if not found or not int(found[1]) or text.startswith("-"):
        raise UserError(_("“{text}” is not a place. Places are whole numbers from 1.", text=shown(cell)))
    return int(found[1])
