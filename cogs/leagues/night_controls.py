"""A night's buttons and menus. Each leads to a route, so a night goes on after a restart.

The handlers draw these controls again, so the routes' names are here, apart from both.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat import Button, Menu, Option, Style
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.chat.controls import action_of
from bot.chat.wording import short
from bot.core.records import Player
from bot.features.nights import Kind
from bot.features.nights.board import Board
from bot.features.nights.state import State
from bot.i18n import Text, _, _p, raw

JOIN, LEAVE, PLAYERS = "night.join", "night.leave", "night.players"
ASK, UNDO, CLOSE, CALL_OFF = "night.ask", "night.undo", "night.close", "night.call_off"
# A route holds one of these by its index.
KINDS = (Kind.OUT, Kind.REBUY, Kind.ADDON)


def of_card(board: Board) -> list[Button]:
    night_id = board.night.id
    call_off = Button(_p("night", "Call off"), action_of(CALL_OFF, night_id))
    if board.night.ended_at is not None:
        return []
    if board.league.archived:
        return [call_off]
    is_won = board.is_started and board.left_count == 1
    playing = _playing(night_id, board.left_count, board.last.id if board.last else 0)
    close = _close(night_id, is_won=is_won)
    if board.is_started:
        return _rows(playing, [Button(_("Late entry"), action_of(PLAYERS, night_id)), close, call_off])
    signing_up = [
        Button(_p("night", "Join"), action_of(JOIN, night_id), Style.success),
        Button(_p("night", "Leave"), action_of(LEAVE, night_id)),
        Button(_("Add players"), action_of(PLAYERS, night_id), Style.primary),
    ]
    return _rows(signing_up, playing, [close, call_off]) if board.size else [*signing_up, call_off]


def remote(state: State) -> list[Button]:
    """One row, for the private message."""
    left, night_id = len(state.tally.left), state.night.id
    is_won = state.started_at is not None and left == 1
    return [*_playing(night_id, left, state.last_move_id), *([_close(night_id, is_won=True)] if is_won else [])]


def menus(
    question: Text, route: str, numbers: Sequence[int], rows: Sequence[tuple[Player, Option]], *, several: bool = True
) -> list[Menu]:
    """As many as it takes, of even length, each saying which names it has. The route gets the menu's index last."""
    count = -(-len(rows) // MAX_MENU_OPTIONS)
    parts = [rows[len(rows) * index // count : len(rows) * (index + 1) // count] for index in range(count)]

    most = MAX_MENU_OPTIONS if several else 1

    def placeholder(part: Sequence[tuple[Player, Option]]) -> Text:
        first, last = (short(part[end][0].label, 12) for end in (0, -1))
        return raw("{first} – {last}", first=first, last=last) if count > 1 else question

    return [
        Menu(placeholder(part), action_of(route, *numbers, index), [option for _player, option in part], most)
        for index, part in enumerate(parts)
    ]


def row(player: Player, value: int, description: Text | None = None) -> tuple[Player, Option]:
    return player, Option(raw("{name}", name=player.label), str(value), description)


def _rows(*rows: Sequence[Button]) -> list[Button]:
    """A phone fits four short buttons in a line."""
    return [replace(button, starts_row=not index) for row in rows for index, button in enumerate(row)]


def _playing(night_id: int, left: int, last_move_id: int) -> list[Button]:
    out, rebuy, addon = (action_of(ASK, night_id, index, 0) for index in range(len(KINDS)))
    return [
        Button(_p("night", "Out"), out, Style.danger, disabled=left < 2),
        Button(_("Rebuy"), rebuy, disabled=not left),
        Button(_("Add-on"), addon, disabled=not left),
        Button(_p("night", "Undo"), action_of(UNDO, night_id, last_move_id), disabled=not last_move_id),
    ]


def _close(night_id: int, *, is_won: bool) -> Button:
    style = Style.success if is_won else Style.secondary
    return Button(_("Close the night"), action_of(CLOSE, night_id), style)
