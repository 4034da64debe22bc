"""The forms with which a moderator fills in a wheel. Discord allows five boxes to a form."""

from functools import partial

from bot.errors import UserError
from bot.features.wheels.files import fields
from bot.features.wheels.files.fields import Field, read_chance, read_figure, show_chance, show_number
from bot.features.wheels.files.toml import Document
from bot.i18n import Text, _


def _number(key: str, label: Text, hint: Text | None = None, *, required: bool = False) -> Field:
    return Field(
        (key,), label, hint, lambda table: show_number(table[key]), lambda text: {key: read_figure(text)}, required
    )


def _text(key: str, label: Text, hint: Text | None = None, *, required: bool = False) -> Field:
    return Field((key,), label, hint, lambda table: str(table[key]), lambda text: {key: text}, required)


def _payout(mean_key: str, table_key: str, label: Text) -> Field:
    hint = _("Payouts and chances, such as 0: 70%, 6: 30%. One number is an average, and cannot be spun")
    show = partial(fields.show_payout, mean_key=mean_key, table_key=table_key)
    read = partial(fields.read_payout, mean_key=mean_key, table_key=table_key)
    return Field((mean_key, table_key), label, hint, show, read, long=True)


def _read_stacking(text: str) -> Document:
    if text == "+" or text.lower().startswith("add"):
        return {"stacking": "additive"}
    if text.lower() in ("*", "x", "×", "х") or text.lower().startswith("mul"):
        return {"stacking": "multiplicative"}
    raise UserError(_("Type + to add the boosts up, or * to multiply them"))


NAME = _text("name", _("Name"), required=True)
WEIGHT = _number("weight", _("Weight"), _("Twice the weight comes up twice as often"), required=True)
CASH = Field(
    ("cash",), _("Prize"), _("An amount such as 5, or a range such as 2-8"), fields.show_cash, fields.read_cash
)
CAP = _number("cap", _("Cap"), _("The most that this prize can pay"))
PER_TOKEN = _number("per_token", _("Extra weight for each token"), _("A token is an event attended this season"))
MAX_MULTIPLIER = _number("max_multiplier", _("Largest multiplier"))

SECTOR = (NAME, WEIGHT, CASH, PER_TOKEN, CAP)
OPTION = {"mystery": (NAME, WEIGHT, CASH, CAP), "choice": (NAME, CASH, CAP)}
FREE_SPINS = (
    _number("spins", _("Number of free spins")),
    _payout("spin_value", "spin_table", _("What each free spin pays")),
    Field(
        ("retrigger",),
        _("Retrigger"),
        _("Write the chance, then the spins that it adds: 2% +5"),
        lambda table: f"{show_chance(table['retrigger']['chance'])} +{show_number(table['retrigger']['spins'])}",
        fields.read_retrigger,
    ),
    _number("spin_multiplier", _("Starting multiplier")),
)
MULTIPLIER = (
    _number("multiplier", _("Multiplier"), _("On the bet, unless you give a win below")),
    _payout("base", "base_table", _("The win or bonus that it multiplies")),
    Field(
        ("boosts",),
        _("Boosts"),
        _("With spaces between them. A boost of 1 adds 100%"),
        lambda table: " ".join(map(show_number, table["boosts"])),
        fields.read_boosts,
    ),
    Field(
        ("stacking",),
        _("How boosts stack"),
        _("Type + to add the boosts up, or * to multiply them"),
        lambda table: "+" if table["stacking"].lower() == "additive" else "*",
        _read_stacking,
    ),
    MAX_MULTIPLIER,
)
ONWARD = (
    _text(
        "next", _("Stage to spin next"), _("Empty stops here. “main” is the first wheel, and a new name adds a stage")
    ),
    _number("next_multiplier", _("Multiplier on what follows")),
)
BET = _number("bet", _("Bet, in league points"), _("Every prize is multiplied by this"), required=True)
SETTINGS = (
    NAME,
    BET,
    _number("max_win", _("Max win"), _("The most that one spin can pay, with all its turns")),
    MAX_MULTIPLIER,
    Field(
        ("trigger",),
        _("Trigger chance"),
        _("Used only for the RTP share, such as 1%"),
        lambda table: show_chance(table["trigger"]),
        lambda text: {"trigger": read_chance(text)},
    ),
)
