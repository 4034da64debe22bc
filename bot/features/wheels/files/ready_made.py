"""Wheels to start from. Each can be spun as it is, and pays a few points: a bonus that does not decide a league."""

from bot.features.wheels.files.toml import Document
from bot.i18n import Translator, _, _n


def ready_made(key: str, say: Translator) -> Document:
    """With its names in the translator's language."""
    return READY_MADE[key](say)


def _cash(amount: int, weight: int) -> Document:
    return {"name": f"+{amount}", "weight": weight, "cash": amount}


def _free_spins(count: int, say: Translator) -> Document:
    name = say(_n("{n} free spin", "{n} free spins", count))
    return {"name": name, "spins": count, "spin_table": [[0, 0.6], [1, 0.3], [4, 0.1]]}


def _simple(say: Translator) -> Document:
    prizes = [(1, 6), (5, 3), (2, 5), (10, 1), (3, 5)]
    return {"name": say(_("Bonus wheel")), "sector": [_cash(amount, weight) for amount, weight in prizes]}


def _lucky(say: Translator) -> Document:
    mystery = [_cash(1, 6), _cash(8, 3), _cash(20, 1)]
    return {
        "name": say(_("Lucky wheel")),
        "max_win": 30,
        "sector": [
            _cash(2, 6),
            {**_free_spins(5, say), "weight": 4, "retrigger": {"chance": 0.05, "spins": 3}},
            _cash(5, 4),
            {"name": say(_("Mystery")), "weight": 3, "mystery": mystery},
            {"name": say(_("×2 and again")), "weight": 2, "respin": True, "next_multiplier": 2},
            _cash(15, 1),
        ],
    }


def _loyalty(say: Translator) -> Document:
    return {
        "name": say(_("Loyalty wheel")),
        "sector": [_cash(1, 10), {**_cash(5, 3), "per_token": 0.5}, _cash(2, 6), {**_cash(10, 1), "per_token": 0.25}],
    }


def _finals(say: Translator) -> Document:
    gold = say(_("Golden wheel"))
    packs = [_free_spins(9, say), {**_free_spins(3, say), "spin_multiplier": 3}]
    packs[1]["name"] += " ×3"
    return {
        "name": say(_("Finals night")),
        "max_win": 50,
        "sector": [
            _cash(3, 7),
            {"name": say(_("Pick a pack")), "weight": 3, "choice": packs},
            _cash(5, 5),
            {"name": say(_("+2 and again")), "weight": 3, "cash": 2, "respin": True},
            {"name": gold, "weight": 2, "next": gold, "next_multiplier": 2},
        ],
        "stage": {gold: {"sector": [_cash(5, 5), _cash(10, 3), _cash(8, 3), _cash(25, 1)]}},
    }


READY_MADE = {"simple": _simple, "lucky": _lucky, "loyalty": _loyalty, "finals": _finals}
