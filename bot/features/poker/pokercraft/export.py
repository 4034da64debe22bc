"""An analysis for other programs: a JSON document, and a CSV of every hand."""

from dataclasses import asdict, fields
from datetime import datetime

from bot.files.csv_writer import write_csv
from bot.i18n import ENGLISH
from bot.scoring.poker.cards import spell
from bot.scoring.poker.model import HERO
from bot.scoring.poker.overview import Overview
from bot.scoring.poker.tracker import Analysis, Result, Tournament, ValuedHand

_CSV_DECIMALS = 4


def as_document(analysis: Analysis, overview: Overview) -> dict[str, object]:
    return {
        "tournaments": [_tournament(tournament) for tournament in analysis.tournaments],
        "hands": [_hand(hand) for hand in analysis.hands],
        "skipped": [
            {"id": entry.name, "kind": entry.kind, "reason": ENGLISH(entry.reason), "count": entry.count}
            for entry in analysis.skipped
        ],
        "totals": {
            "tournaments": overview.tournaments,
            "buy_ins": overview.buy_ins,
            **asdict(overview.total),
            "real": overview.winnings,
            "real_roi": overview.real_roi,
            "adjusted_roi": overview.adjusted_roi,
            "complete_tournaments": overview.complete,
            "complete_buy_ins": overview.complete_buy_ins,
            "complete_real": overview.total.real,
            "rush_ev": overview.rush.ev,
            "final_ev": overview.final.ev,
            "duplicates": analysis.duplicates,
        },
        "notes": [ENGLISH(note) for note in overview.notes],
    }


def hands_csv(analysis: Analysis, language: str) -> bytes:
    hands = analysis.hands
    rows = ([_cell(column, value) for column, value in _hand(hand).items()] for hand in hands)
    return write_csv(list(_hand(hands[0])) if hands else [], rows, language=language)


def _cell(column: str, value: object) -> object:
    """As text, a tournament's number and a time would be guarded with an apostrophe."""
    if column == "tournament":
        return f"#{value}"
    if column == "played":
        return datetime.fromisoformat(str(value))
    return round(value, _CSV_DECIMALS) + 0.0 if isinstance(value, float) else value


def _hand(valued: ValuedHand) -> dict[str, object]:
    hand, before, expected = valued.hand, valued.before, valued.expected
    return {
        "id": hand.id,
        "tournament": hand.tournament,
        "played": hand.played,
        "buy_in": hand.buy_in,
        "stage": hand.table.stage,
        "big_blind": hand.big_blind,
        "cards": spell(hand.cards.get(HERO, ())),
        "against": " ".join(map(spell, hand.opponents)),
        "board": spell(hand.board),
        "start": hand.start,
        "end": hand.end,
        "expected_end": expected.chips,
        "adjusted": hand.adjusted,
        "equity": valued.equity,
        "icm_ev": expected.icm - before.icm,
        "future_bounty_ev": expected.future_bounty - before.future_bounty,
        "bounty_ev": expected.bounty,
        "ev": valued.ev,
        "luck": valued.luck,
        "knockouts": valued.knockouts,
        "estimate": valued.estimate,
    }


def _tournament(tournament: Tournament) -> dict[str, object]:
    result = tournament.result
    return {
        "id": tournament.id,
        "started": tournament.started,
        "buy_in": tournament.game.buy_in,
        "hands": len(tournament.hands),
        "place": tournament.place,
        "received": tournament.summary.received if tournament.summary else None,
        "knockouts": tournament.knockouts,
        **(asdict(result) if result else dict.fromkeys(field.name for field in fields(Result))),
        "real": tournament.real,
        "has_summary": tournament.summary is not None,
        "possible_rush_knockout": tournament.possible_rush_knockout,
    }
