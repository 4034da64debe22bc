"""How each change in a match was worked out."""

from statistics import fmean

from bot.core.records import Participant, Status
from bot.features.matches.views import MatchView
from bot.i18n import Text, _, join, lines, raw
from bot.scoring.ratings import autochess, elo
from bot.text.score import parse_score
from cogs.matches.card import movement, name_of, player_lines


def explain(view: MatchView) -> Text:
    if not view.changes:
        return player_lines(view)
    caveat = None if view.match.status is Status.CONFIRMED else _("What it would do if it counted:")
    return lines(caveat, _lobby(view) if view.is_lobby else _elo(view))


def _elo(view: MatchView) -> Text:
    sides = view.match.sides
    ratings = [fmean(view.changes[seat.player.id].step.earned_before for seat in side) for side in sides]
    lead = sides[1][0].place - sides[0][0].place
    margin = elo.margin_factor(parse_score(view.match.score) if view.match.score else None, lead, view.rules)

    parts: list[Text | str] = [
        _("Change = K × margin × (result − expected), from earned ratings.")
        if view.rules.margin
        else _("Change = K × (result − expected), from earned ratings.")
    ]
    for side, mine, theirs in zip(sides, ratings, reversed(ratings), strict=True):
        expected = elo.expected(mine, theirs, view.rules)
        odds = _(
            "{mine:.0f} against {theirs:.0f}: expected {expected:.3f}", mine=mine, theirs=theirs, expected=expected
        )
        parts += ["", odds, *(_elo_line(view, seat, margin, expected) for seat in side)]
    return lines(*parts)


def _elo_line(view: MatchView, seat: Participant, margin: float, expected: float) -> Text:
    change = view.changes[seat.player.id]
    step = change.step
    working = raw(
        "`{k:.4g}{margin} × ({result:g} − {expected:.3f}) = {change:+.1f}`",
        k=elo.k_factor(step.played - 1, view.rules),
        margin=raw(" × {factor:.3g}", factor=margin) if view.rules.margin else "",
        result=0.5 + (step.outcome or 0) / 2,
        expected=expected,
        change=step.earned - step.earned_before,
    )
    return join(" ", [name_of(view, seat), working, movement(change)])


def _lobby(view: MatchView) -> Text:
    seats = sorted(view.match.participants, key=lambda seat: seat.place)
    lobby = [int(view.changes[seat.player.id].step.earned_before) for seat in seats]
    payouts = autochess.payouts(lobby, [seat.place for seat in seats], view.rules)
    guarantee = _("Guarantee: first gains, and last loses, at least {points}.", points=view.rules.guarantee)
    return lines(
        _("Lobby average: **{average:.1f}**", average=fmean(lobby)),
        _("Change = gap term + place value, without its fraction."),
        _("Gap term = (average − own MMR) × {factor:g}", factor=view.rules.gap_factor),
        guarantee if any(payout.guaranteed for payout in payouts) else None,
        "",
        *(_lobby_line(view, seat, payout) for seat, payout in zip(seats, payouts, strict=True)),
    )


def _lobby_line(view: MatchView, seat: Participant, payout: autochess.Payout) -> Text:
    gap, value = payout.gap_term, payout.place_value
    working = raw("`{gap:+.1f} {value:+.4g} = {sum:+.1f}`", gap=gap, value=value, sum=gap + value)
    note = _("by the guarantee") if payout.guaranteed else None
    return join(" ", [name_of(view, seat), working, movement(view.changes[seat.player.id]), note])
