"""Builds the prize of a sector or an option from its keys."""

import math

from bot.features.wheels.files.entry import MAX_NUMBER, Entry
from bot.i18n import _
from bot.scoring.wheel.model import FreeSpins, Multiplier, Option, Payout, Prize
from bot.text.names import name_key

MAX_TABLE_ROWS = 100
MAX_FREE_SPINS = 1000
MAX_BOOSTS = 20
MAX_OPTIONS = 20
MAX_PACK_DEPTH = 2
LEAST_LIMIT = 0.01
# The scale of the rare, longest runs of retriggers, which a real spin has to play out.
_LONGEST_STREAK = 100_000
# Enough for three chances of 0.333.
_CHANCE_TOLERANCE = 0.0011

PACKS = ("mystery", "choice")
PRIZE_KEYS = (
    *("cash", "spins", "spin_value", "spin_table", "retrigger", "spin_multiplier"),
    *("multiplier", "base", "base_table", "boosts", "stacking", "max_multiplier", *PACKS, "cap"),
)


def build_prize(entry: Entry, max_multiplier: float, depth: int = 0) -> Prize:
    return Prize(
        cash=_cash(entry),
        free_spins=_free_spins(entry),
        multiplier=_multiplier(entry, max_multiplier),
        mystery=_options(entry, "mystery", max_multiplier, depth),
        choice=_options(entry, "choice", max_multiplier, depth),
        cap=entry.number("cap", math.inf, least=LEAST_LIMIT),
    )


def _cash(entry: Entry) -> tuple[float, float]:
    cash = entry.table.get("cash", 0)
    ends = [entry.checked("cash", end) for end in (cash if isinstance(cash, list) else [cash, cash])]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise entry.fault(_("a cash range is two amounts, the smaller first."))
    return ends[0], ends[1]


def _payout(entry: Entry, mean_key: str, table_key: str) -> Payout | None:
    entry.at_most_one(mean_key, table_key)
    if mean_key in entry:
        return Payout.averaging(entry.number(mean_key))
    if table_key not in entry:
        return None
    example = f"{table_key} = [[0, 0.7], [6, 0.3]]"
    rows = entry.items(table_key, list, MAX_TABLE_ROWS, example)
    if any(len(row) != 2 for row in rows):
        raise entry.misshapen(table_key, example)
    table = [(entry.checked(table_key, amount), entry.checked(table_key, chance)) for amount, chance in rows]
    total = math.fsum(chance for _amount, chance in table)
    if abs(total - 1) > _CHANCE_TOLERANCE:
        raise entry.fault(
            _(
                "the chances in “{key}” add up to {total:g}, not to 1 (100%). Each row is a payout, then its chance.",
                key=table_key,
                total=total,
            )
        )
    return Payout(tuple((amount, chance / total) for amount, chance in table if chance))


def _free_spins(entry: Entry) -> FreeSpins | None:
    entry.needs("spins", "spin_value", "spin_table", "retrigger", "spin_multiplier")
    if "spins" not in entry:
        return None
    count = entry.whole("spins", MAX_FREE_SPINS)
    payout = _payout(entry, "spin_value", "spin_table")
    if payout is None:
        raise entry.fault(_("say what a free spin pays, with “spin_value” or “spin_table”."))
    spins = FreeSpins(count, payout, entry.number("spin_multiplier", 1, least=LEAST_LIMIT), *_retrigger(entry))
    if spins.growth >= 1:
        raise entry.fault(
            _(
                "each free spin adds {growth:g} more on average, so they would never end. "
                "The retrigger's chance times its spins must be below 1.",
                growth=spins.growth,
            )
        )
    if round(spins.mean_count, 6) > MAX_FREE_SPINS:
        raise entry.fault(_("with retriggers it averages more than {limit:,} free spins.", limit=MAX_FREE_SPINS))
    if round(spins.retrigger_spins / (1 - spins.growth) ** 2) > _LONGEST_STREAK:
        raise entry.fault(_("its retriggers can run to millions of free spins. Lower their chance or their spins."))
    return spins


def _retrigger(entry: Entry) -> tuple[float, int]:
    if "retrigger" not in entry:
        return 0, 0
    if not isinstance(entry.table["retrigger"], dict):
        raise entry.misshapen("retrigger", "retrigger = { chance = 0.02, spins = 5 }")
    retrigger = Entry({f"retrigger.{key}": value for key, value in entry.table["retrigger"].items()}, entry.place)
    retrigger.allow(("retrigger.chance", "retrigger.spins"))
    return retrigger.number("retrigger.chance", most=1), retrigger.whole("retrigger.spins", MAX_FREE_SPINS)


def _multiplier(entry: Entry, max_multiplier: float) -> Multiplier | None:
    entry.needs("boosts", "stacking")
    base = _payout(entry, "base", "base_table")
    if "boosts" not in entry:
        entry.needs("multiplier", "max_multiplier")
        if base is None and "multiplier" not in entry:
            return None
    limit = min(max_multiplier, entry.number("max_multiplier", math.inf, least=1))
    factor = min(entry.number("multiplier", 1) * _stacked(entry), limit)
    if factor > MAX_NUMBER:
        raise entry.fault(_("its boosts stack to more than ×{limit:,}. Set “max_multiplier”.", limit=MAX_NUMBER))
    return Multiplier(factor, base if factor else None)


def _stacked(entry: Entry) -> float:
    if "boosts" not in entry:
        return 1
    boosts = [entry.checked("boosts", boost) for boost in entry.items("boosts", object, MAX_BOOSTS, "boosts = [1, 2]")]
    stacking = entry.table.get("stacking", "additive")
    match isinstance(stacking, str) and name_key(stacking):
        case "additive":
            return 1 + math.fsum(boosts)
        case "multiplicative":
            return math.prod(1 + boost for boost in boosts)
    raise entry.fault(_("“stacking” must be “additive” or “multiplicative”."))


def _options(entry: Entry, pack: str, max_multiplier: float, depth: int) -> tuple[Option, ...]:
    if pack not in entry:
        return ()
    if depth == MAX_PACK_DEPTH:
        raise entry.fault(_("packs can be nested only {limit} deep.", limit=MAX_PACK_DEPTH))
    options = []
    for number, table in enumerate(
        entry.items(pack, dict, MAX_OPTIONS, f"{pack} = [{{ cash = 5 }}, {{ cash = 9 }}]"), 1
    ):
        name = entry.name(table.get("name", f"#{number}"))
        option = Entry(table, _("{place}, option “{name}”", place=entry.place, name=name))
        option.allow(("name", *(["weight"] if pack == "mystery" else []), *PRIZE_KEYS))
        options.append(Option(name, build_prize(option, max_multiplier, depth + 1), option.number("weight", 1)))
    if not any(option.weight for option in options):
        raise entry.fault(_("every mystery option has a weight of 0. Give one a weight above 0."))
    return tuple(options)
