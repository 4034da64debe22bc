"""Wheels to start from. Each can be spun as it is, and pays a few points: a bonus that does not decide a league."""

from math import inf

from bot.features.wheels.files.toml import Document
from bot.i18n import Text, Translator, _, _n, join, raw

TITLES = {
    "simple": _("Bonus wheel"),
    "lucky": _("Lucky wheel"),
    "loyalty": _("Loyalty wheel"),
    "finals": _("Finals night"),
    "golden": _("Golden wheel"),
}


def ready_made(key: str, say: Translator) -> Document:
    """With its names in the translator's language."""
    return READY_MADE[key](say)


def label(table: Document) -> Text:
    """What a ready-made wheel would call a sound sector or option."""

    def times(key: str) -> Text | None:
        return raw("×{factor:.12g}", factor=table[key]) if table.get(key, 1) != 1 else None

    cash = table.get("cash", 0)
    ends = dict.fromkeys(min(end, table.get("cap", inf)) for end in (cash if isinstance(cash, list) else [cash]))
    spins = int(table.get("spins", 0))
    parts = [
        raw("+{cash}", cash=join("–", [raw("{end:.12g}", end=end) for end in ends])) if any(ends) else None,
        join(" ", [_n("{n} free spin", "{n} free spins", spins), times("spin_multiplier")]) if spins else None,
        times("multiplier"),
        _("Mystery") if table.get("mystery") else None,
        _("Pick a pack") if table.get("choice") else None,
        raw("{stage}", stage=table["next"]) if "next" in table else None,
        times("next_multiplier") if table.get("respin") else None,
    ]
    prize = join(", ", parts) if any(parts) else raw("0")
    return _("{prize} and again", prize=prize) if table.get("respin") else prize


def _named(say: Translator, **table: object) -> Document:
    return {"name": say(label(table)), **table}


def _cash(amount: int, weight: int) -> Document:
    return {"name": f"+{amount}", "weight": weight, "cash": amount}


def _free_spins(count: int, say: Translator, **more: object) -> Document:
    return _named(say, spins=count, spin_table=[[0, 0.6], [1, 0.3], [4, 0.1]], **more)


def _simple(say: Translator) -> Document:
    prizes = [(1, 6), (5, 3), (2, 5), (10, 1), (3, 5)]
    return {"name": say(TITLES["simple"]), "sector": [_cash(amount, weight) for amount, weight in prizes]}


def _lucky(say: Translator) -> Document:
    mystery = [_cash(1, 6), _cash(8, 3), _cash(20, 1)]
    return {
        "name": say(TITLES["lucky"]),
        "max_win": 30,
        "sector": [
            _cash(2, 6),
            {**_free_spins(5, say), "weight": 4, "retrigger": {"chance": 0.05, "spins": 3}},
            _cash(5, 4),
            _named(say, weight=3, mystery=mystery),
            _named(say, weight=2, respin=True, next_multiplier=2),
            _cash(15, 1),
        ],
    }


def _loyalty(say: Translator) -> Document:
    return {
        "name": say(TITLES["loyalty"]),
        "sector": [_cash(1, 10), {**_cash(5, 3), "per_token": 0.5}, _cash(2, 6), {**_cash(10, 1), "per_token": 0.25}],
    }


def _finals(say: Translator) -> Document:
    gold = say(TITLES["golden"])
    packs = [_free_spins(9, say), _free_spins(3, say, spin_multiplier=3)]
    return {
        "name": say(TITLES["finals"]),
        "max_win": 50,
        "sector": [
            _cash(3, 7),
            _named(say, weight=3, choice=packs),
            _cash(5, 5),
            _named(say, weight=3, cash=2, respin=True),
            {"name": gold, "weight": 2, "next": gold, "next_multiplier": 2},
        ],
        "stage": {gold: {"sector": [_cash(5, 5), _cash(10, 3), _cash(8, 3), _cash(25, 1)]}},
    }


READY_MADE = {"simple": _simple, "lucky": _lucky, "loyalty": _loyalty, "finals": _finals}
