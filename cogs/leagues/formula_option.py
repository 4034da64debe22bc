"""The `formula` option: points as one types, and a form for what does not fit in it."""

from collections.abc import Awaitable, Callable
from functools import partial

from cachetools import LRUCache

from bot.chat import Button, Call, Reply, Style, completer
from bot.chat.call import CANCEL
from bot.chat.commands import Suggestion
from bot.chat.compose import clip
from bot.chat.forms import Input, show_form
from bot.i18n import Text, _, _n, join, lines, raw
from bot.scoring.formula import MAX_LENGTH, Formula, FormulaError
from bot.scoring.formula.presets import PRESETS, read_formula
from bot.scoring.league.points import shown
from bot.scoring.league.trial import points_by_place
from bot.text.names import name_key

MAX_CHOICE_LENGTH = 100
PREVIEW_FIELDS = (10, 30)
# Starts every line that is only for reading. Discord sometimes submits a label in place of its value.
MARK = "▸"
_MAX_REMEMBERED = 200

Then = Callable[[Call, Formula], Awaitable[object]]

_last_typed = LRUCache[int, str](_MAX_REMEMBERED)


@completer
async def formula_previews(call: Call, typed: str) -> list[Suggestion]:
    typed = typed.strip()
    if typed.startswith(MARK):
        return []
    _last_typed[call.interaction.user.id] = typed[:MAX_LENGTH]
    names = (call.say(preset.name) for preset in PRESETS)
    presets: list[Suggestion] = [name for name in names if name_key(name).startswith(name_key(typed)) and name != typed]
    if not typed:
        return [*presets, (_marked(_("Or type your own, such as p - f + 1, or a list: 10, 7, 5 else 1")), MARK)]
    if clip(typed, MAX_CHOICE_LENGTH) != typed:
        return [(_marked(_("Too long for this box. Pick this line to go on in a larger one")), MARK)]
    return [typed, *(presets or [(_marked(line), typed) for line in _preview(call, typed)])]


def _marked(line: Text) -> Text:
    return join(" ", [MARK, line])


def _preview(call: Call, typed: str) -> list[Text]:
    def plain(reason: Text) -> Text:
        return raw("⚠ {reason}", reason=call.say(reason).replace("`", ""))

    try:
        formula = read_formula(typed)
    except FormulaError as error:
        return [plain(error.reason)]
    rows, failure = [], None
    for players in PREVIEW_FIELDS:
        scores = points_by_place(formula, players)
        failure = failure or next((score.failure for score in scores if score.failure), None)
        figures = ["×" if score.failure else shown(score.points) for score in scores]
        field = _n("{n:,} player", "{n:,} players", players)
        rows.append(raw("{field}: {top} … {last}", field=field, top=join(" · ", figures[:6]), last=figures[-1]))
    return [*rows, plain(failure)] if failure else rows


async def with_formula(call: Call, typed: str | None, then: Then, current: str = "") -> None:
    """Go on with the option's formula. If it is left out or is a preview line, ask in a form."""
    if typed is None:
        await ask_for_formula(current, then, call)
    elif typed.lstrip().startswith(MARK):
        await ask_for_formula(_last_typed.pop(call.interaction.user.id, "") or current, then, call)
    else:
        await _read(then, call, typed)


async def ask_for_formula(start: str, then: Then, call: Call) -> None:
    box = Input(
        "formula",
        _("Formula"),
        _("p players, f place, k knockouts, r rebuys, b buy-in, c spent, z pool, w winnings"),
        default=start or None,
        placeholder=raw("p - f + 1 + 2 * k"),
        long=True,
    )
    note = lines(
        _("Type a formula, a list of points such as `10, 7, 5 else 1`, or the name of a preset:"),
        join(" · ", [raw("**{name}**", name=preset.name) for preset in PRESETS]),
    )
    await show_form(call, _("League formula"), [box], partial(_read, then), note=note)


async def _read(then: Then, call: Call, formula: str) -> None:
    with call.core.workers.turn(call.actor.discord_id):
        try:
            parsed = read_formula(formula)
        except FormulaError as error:
            mend = Button(_("Edit the formula"), partial(ask_for_formula, formula, then), Style.primary)
            await call.whisper(Reply(raw("⚠️ {cause}", cause=error.text), controls=[mend, CANCEL]))
        else:
            await then(call, parsed)
