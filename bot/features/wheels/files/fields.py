"""The boxes of a form: each shows some keys of a document's table as text, and reads typed text back into them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from bot.errors import UserError
from bot.features.wheels.files.toml import Document
from bot.i18n import Text, _, raw
from bot.text.numbers import not_a_number, read_number

_NUMBER = r"(?:\d{1,30}(?:[.,]\d{1,30})?|\.\d{1,30})(?:e-?\d{1,2})?"
_DECORATED = re.compile(rf"[+x×х*]?\s*([-−]?{_NUMBER})\s*[x×х]?", re.IGNORECASE)
_DIGIT_GROUP = re.compile(r"(?<=\d)\s(?=\d{3}\b)")
_RANGE = re.compile(r"(?<=[^e-])(?:-|–|—|\.\.)")
_ROW = re.compile(rf"({_NUMBER})\s*[:=]\s*({_NUMBER}\s*%?)")


@dataclass(frozen=True, slots=True)
class Field:
    keys: tuple[str, ...]
    label: Text
    hint: Text | None
    show: Callable[[Document], str]
    """Called only if the table has one of the keys."""
    read: Callable[[str], Document]
    required: bool = False
    long: bool = False

    @property
    def name(self) -> str:
        return self.keys[0]

    def text(self, table: Document) -> str:
        return self.show(table) if any(key in table for key in self.keys) else ""


def filled(table: Document, fields: Sequence[Field], typed: Mapping[str, str]) -> Document:
    """The table with what was typed. An emptied box removes its keys, and an untouched one changes nothing."""
    table = dict(table)
    for field in fields:
        text = typed[field.name].strip()
        if text == field.text(table):
            continue
        try:
            values = field.read(text) if text else {}
        except UserError as error:
            raise UserError(raw("{label}: {cause}", label=field.label, cause=error.text)) from None
        table = {key: value for key, value in table.items() if key in values or key not in field.keys} | values
    return table


def read_figure(text: str) -> float:
    """A number, also with spaces between thousands or a sign of multiplication."""
    found = _DECORATED.fullmatch(_DIGIT_GROUP.sub("", text.strip()))
    if not found:
        raise not_a_number(text.strip()[:40])
    value = read_number(found[1].replace("−", "-"), doubtful=",")
    return int(value) if value.is_integer() else value


def read_chance(text: str) -> float:
    text = text.strip()
    return _from_percent(read_figure(text[:-1])) if text.endswith("%") else read_figure(text)


def read_cash(text: str) -> Document:
    ends = [read_figure(end) for end in _RANGE.split(text)]
    return {"cash": ends if len(ends) > 1 else ends[0]}


def read_payout(text: str, mean_key: str, table_key: str) -> Document:
    """One number is an average. Rows such as `0: 70%` are a table."""
    if not re.search("[:=%]", text):
        return {mean_key: read_figure(text)}
    if rest := _ROW.sub(" ", text).strip(" \t\r\n,;"):
        raise UserError(_("I cannot read “{text}”. Write each payout with its chance: 0: 70%, 6: 30%", text=rest[:40]))
    rows = [[read_figure(amount), read_chance(chance)] for amount, chance in _ROW.findall(text)]
    if "%" not in text and round(sum(chance for _amount, chance in rows)) == 100:
        rows = [[amount, _from_percent(chance)] for amount, chance in rows]
    return {table_key: rows}


def read_retrigger(text: str) -> Document:
    found = re.fullmatch(rf"({_NUMBER}\s*%?)(?![.,]\d)[^\d.]+(\d{{1,9}})\D*", text)
    if not found:
        raise UserError(_("Write the chance, then the spins that it adds: 2% +5"))
    return {"retrigger": {"chance": read_chance(found[1]), "spins": int(found[2])}}


def read_boosts(text: str) -> Document:
    if re.fullmatch(r"[1-9]\d*(,\d+)+", text):
        raise UserError(_("Put spaces between boosts, and write a fraction with a point."))
    return {"boosts": [read_figure(boost) for boost in re.split(r",\s+|[\s;+]+", text) if boost]}


def show_number(value: float) -> str:
    return f"{value:.12g}"


def show_chance(chance: float) -> str:
    return f"{show_number(100 * chance)}%"


def show_cash(table: Document) -> str:
    cash = table["cash"]
    return "-".join(map(show_number, cash if isinstance(cash, list) else [cash]))


def show_payout(table: Document, mean_key: str, table_key: str) -> str:
    if mean_key in table:
        return show_number(table[mean_key])
    return "\n".join(f"{show_number(amount)}: {show_chance(chance)}" for amount, chance in table[table_key])


def _from_percent(percent: float) -> float:
    return float(Decimal(str(percent)) / 100)
