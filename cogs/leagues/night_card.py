"""What a night's card says."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat import Card, Colour, Field
from bot.chat.wording import NAME_ROOM, short
from bot.core.records import Player
from bot.features.nights import Kind
from bot.features.nights.board import Board, Row, Step
from bot.i18n import Text, _, _n, join, lines, raw
from bot.scoring.league.event import Finish, figure_name
from bot.scoring.league.points import shown

# A card has room for 4,096 characters, so a larger field gets shorter names, and then loses its tallies.
ROOMY_FIELD = 25
TALLIED_FIELD = 50
PLACES_IN_A_FIELD = 34
NAMES_IN_A_LINE = 6
# The variables that differ between players in one place.
_PERSONAL = frozenset("ckraxw")


def card(board: Board) -> Card:
    night = board.night
    title = join(" · ", [board.league.name, night.name])
    if night.event_number:
        return Card(
            title, _("This night is recorded as event #{number}.", number=night.event_number), colour=Colour.GOOD
        )
    if night.ended_at is not None:
        return Card(title, _("This night was called off. Nothing was recorded."), colour=Colour.MUTED)
    out = lines(_("**Out**"), *(_out_line(board, row) for row in board.out)) if board.out else None
    body = join("\n\n", [_terms(board), _left(board), out])
    last = [Field(_("Last recorded"), step_text(board.last))] if board.last else []
    colour = Colour.INFO if board.is_started else Colour.WAITING
    return Card(title, body, [*_places(board), *last], _next_step(board), colour)


def names(players: Sequence[Player]) -> Text:
    more = len(players) - NAMES_IN_A_LINE
    listed = [short(player.label, 24) for player in players[:NAMES_IN_A_LINE]]
    return raw("{names}", names=[*listed, *([_("{n} more", n=more)] if more > 0 else [])]) if players else _("a player")


def step_text(step: Step) -> Text:
    who = names(step.players)
    what = {
        Kind.ENTRY: _("Added: {names}", names=who),
        Kind.OUT: _("Out: {names}", names=who),
        Kind.REBUY: _("Rebuy: {names}", names=who),
        Kind.ADDON: _("Add-on: {names}", names=who),
    }[step.kind]
    return join(" · ", [what, _("knocked out by {names}", names=names(step.hunters)) if step.hunters else None])


def tallies(finish: Finish) -> Text | None:
    parts = [
        _("{n:g} KO", n=finish.knockouts) if finish.knockouts else None,
        _n("{n} rebuy", "{n} rebuys", finish.rebuys) if finish.rebuys else None,
        _n("{n} add-on", "{n} add-ons", finish.addons) if finish.addons else None,
    ]
    return join(", ", parts) if any(parts) else None


def _terms(board: Board) -> Text | None:
    terms = board.terms
    figures = {
        "buy_in": terms.buy_in,
        "rebuy_price": terms.rebuy_price,
        "addon_price": terms.addon_price,
        "prize_pool": board.prize_pool or None,
        "paid_places": terms.paid_places,
    }
    parts = [
        raw("{label}: **{value}**", label=figure_name(name), value=shown(value))
        for name, value in figures.items()
        if value is not None
    ]
    if terms.is_final:
        parts.insert(0, raw("**{final}**", final=figure_name("is_final")))
    if terms.multiplier != 1:
        parts.append(_("points ×{multiplier:g}", multiplier=terms.multiplier))
    return join(" · ", parts) if parts else None


def _left(board: Board) -> Text:
    if not board.size:
        return _("**Sign-up is open.** Nobody has joined yet.")
    if not board.is_started:
        heading = _("**Signed up: {n}**", n=board.size)
    elif board.left_count == 1:
        heading = _("**🏆 Winner**")
    else:
        heading = _("**Still in: {n} of {size}**", n=board.left_count, size=board.size)
    hidden = board.size - len(board.left) - len(board.out)
    private = _n(
        "-# {n} player keeps their results private, and is not listed.",
        "-# {n} players keep their results private, and are not listed.",
        hidden,
    )
    listed = join(", ", [_player(board, row) for row in board.left]) if board.left else None
    return lines(heading, listed, private if hidden else None)


def _player(board: Board, row: Row) -> Text:
    room = NAME_ROOM if board.size <= ROOMY_FIELD else 20 if board.size <= TALLIED_FIELD else 16
    extras = tallies(row.finish) if board.size <= TALLIED_FIELD else None
    return raw("{name} ({extras})" if extras else "{name}", name=short(row.player.label, room), extras=extras)


def _out_line(board: Board, row: Row) -> Text:
    points = None if row.points is None else raw("**{points}**", points=shown(row.points))
    return join(" · ", [raw("`{place}` {player}", place=row.finish.place, player=_player(board, row)), points])


def _places(board: Board) -> list[Field]:
    heading = _("Points by place")
    if board.lacks_buy_in:
        return [Field(heading, _("They depend on the buy-in, which a moderator sets in `/league-admin settings`."))]
    runs = []
    for points, same in groupby(enumerate(board.places, 1), key=lambda place: place[1]):
        first, *others = (place for place, _points in same)
        places = raw("{first}–{last}", first=first, last=others[-1]) if others else first
        worth = "×" if points is None else shown(points)
        runs.append(raw("`{places}`\N{NO-BREAK SPACE}**{worth}**", places=places, worth=worth))
    if _PERSONAL.intersection(board.formula.variables):
        heading = _("Points by place, before extras")
    return [
        Field(raw("…") if start else heading, join(" · ", runs[start : start + PLACES_IN_A_FIELD]))
        for start in range(0, len(runs), PLACES_IN_A_FIELD)
    ]


def _next_step(board: Board) -> Text:
    if board.league.archived:
        return _("The league is archived. A moderator can reopen it, or call the night off.")
    if not board.is_started:
        return _("Press Join to play. A moderator adds the others, and presses Out at each bust-out.")
    if board.left_count == 1:
        return _("A moderator closes the night to record it.")
    return _("Places and points can still move with a late entry or a rebuy.")
