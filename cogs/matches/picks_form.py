"""The form for a match's map and characters, and the options that give them with a report."""

from collections.abc import Awaitable, Callable, Sequence

from discord.app_commands import Range

from bot.chat import Call, Option, completer
from bot.chat.commands import Autocomplete
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.chat.forms import AnyInput, ChoiceInput, Input, show_form
from bot.core.people import person_of
from bot.core.records import Participant
from bot.errors import UserError
from bot.features.matches import picks
from bot.features.matches.picks import Kind, Picks
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, _p, raw
from bot.scoring.ratings.system import Format
from bot.text.names import MAX_NAME_LENGTH, name_key
from cogs.matches.fix_form import labels

MAX_INPUTS = 5
PickName = Range[str, 1, 100]
WHICH_MAP = "The map, if the ladder has a list of them"
WHICH_CHARACTER = "Your character, if the ladder has a list of them"


def names_of(kind: Kind, shape: Format, *, opponents: bool = False) -> Autocomplete:
    @completer
    async def suggest(call: Call, typed: str) -> list[str]:
        given = call.interaction.namespace
        whose = getattr(given.opponent, "id", None) if opponents else call.actor.discord_id
        return await picks.suggest(call.core, call.actor, kind, typed, given.ladder, shape, whose)

    return suggest


def label(view: MatchView) -> Text | None:
    """Of the button. None on a ladder that has no list."""
    has_map, has_characters = view.present.maps, view.present.characters
    if has_map and has_characters:
        return _("Map and characters")
    return _p("of a match", "Map") if has_map else _("Characters") if has_characters else None


async def show(call: Call, view: MatchView, then: Callable[[Call, Picks], Awaitable[object]]) -> None:
    """`then` gets only what was changed in the form, so that two who have it open undo nothing of each other's."""
    match, seats = view.match, picks.open_to(call.actor, view, call.core.now())
    if (title := label(view)) is None:
        raise UserError(_("{ladder} no longer has a list of maps or characters.", ladder=view.ladder.name))
    own, names = view.seat_of(call.actor.discord_id), labels(view)
    inputs = [_input("map", _p("of a match", "Map"), view.present.maps, match.map)] if view.present.maps else []
    seats = seats if view.present.characters else []
    singly = seats if len(inputs) + len(seats) <= MAX_INPUTS else [seat for seat in seats if seat == own]
    rest = {names[seat.player]: seat for seat in seats if seat not in singly}
    for index, seat in enumerate(singly):
        heading = _("Your character") if seat == own else _("Character: {name}", name=names[seat.player])
        listed = await picks.usual_first(call.core, view.ladder, seat.player, call.actor)
        inputs.append(_input(f"character{index}", heading, listed, seat.character))
    if rest:
        text = "\n".join(f"{name}: {seat.character or ''}" for name, seat in rest.items())
        hint = _("Type each character after its player's name. Any can stay empty.")
        inputs.append(
            Input("others", _("The others") if own else _("Characters"), hint, text[:4000], None, False, True)
        )

    async def submit(call: Call, others: str = "", **answers: str | list[str]) -> None:
        typed = {name: "".join(answer).strip() for name, answer in answers.items()}
        given = {seat: typed[f"character{index}"] for index, seat in enumerate(singly)} | _by_line(others, rest)
        changed = {person_of(seat.player): name for seat, name in given.items() if name != (seat.character or "")}
        await then(call, Picks(None if typed.get("map") == (match.map or "") else typed.get("map"), changed))

    await show_form(
        call, raw("{number} · {title}", number=_("#{number}", number=match.number), title=title), inputs, submit
    )


def _input(name: str, heading: Text, listed: Sequence[str], held: str | None) -> AnyInput:
    """A menu where the list fits one."""
    choices = [*dict.fromkeys([*listed, *filter(None, [held])])]
    if len(choices) <= MAX_MENU_OPTIONS:
        options = [Option(raw("{name}", name=each), each, selected=each == held) for each in choices]
        return ChoiceInput(name, heading, options, placeholder=_("Choose from the list"), required=False)
    hint = _("A part of the name is enough.")
    return Input(name, heading, hint, held, raw("{name}", name=listed[0]), required=False, max_length=MAX_NAME_LENGTH)


def _by_line(text: str, seats: dict[str, Participant]) -> dict[Participant, str]:
    """A player's name and a character's may both have a colon in them."""
    by_key, found = {name_key(name): seat for name, seat in seats.items()}, {}
    for line in filter(str.strip, text.splitlines()):
        cuts = [index for index, sign in enumerate(line[: 3 * MAX_NAME_LENGTH]) if sign == ":"]
        cut = next((index for index in reversed(cuts) if name_key(line[:index]) in by_key), None)
        if cut is None:
            raise UserError(_("“{line}” does not begin with a player's name and a colon.", line=line.strip()[:100]))
        found[by_key[name_key(line[:cut])]] = line[cut + 1 :].strip()
    return found
