"""Equity and ICM against the fastest peers, and how analysis grows with the number of hands.

uv run --group bench python -m benchmarks.poker
"""

import sys

import poker_equity
from pokerkit import calculate_icm

from benchmarks.timing import best_times, report
from bot.features.poker.poker import analyze_uploads
from bot.features.poker.pokercraft import Upload
from bot.scoring.poker import equity, icm
from bot.scoring.poker.game import Assumptions
from tests.support.pokercraft import export

MATCH_UPS = [["AsAh", "2s2d"], ["AsKs", "QhJh"], ["AsKh", "QdJc"]]
STACKS = [5200, 3100, 2600, 2100, 1700, 1300, 1000, 650, 350]
PAYOUTS = [300, 200, 140, 105, 80, 62, 48, 37, 28]


def agree(ours, theirs):
    return all(abs(a - b) < 1e-6 for a, b in zip(ours, theirs, strict=True))


def peer_equity(hands):
    return [player["equity"] for player in poker_equity.exact_from_text("holdem", hands)["players"]]


def equity_speed(hands):
    assert agree(equity(hands), peer_equity(hands))
    ours, theirs = best_times(lambda: equity(hands), lambda: peer_equity(hands), rounds=5)
    what = f"{' vs '.join(hands)} in {ours * 1000:.1f} ms, times faster than poker-equity"
    return report(what, theirs / ours, at_least=30)


def icm_speed():
    assert agree(icm(STACKS, PAYOUTS), calculate_icm(PAYOUTS, STACKS))
    ours, theirs = best_times(lambda: icm(STACKS, PAYOUTS), lambda: calculate_icm(PAYOUTS, STACKS), rounds=5)
    what = f"ICM of nine, all paid, in {ours * 1000:.1f} ms, times faster than pokerkit"
    return report(what, theirs / ours, at_least=100)


def analysis_growth(few=1000, many=8000):
    def job(hands):
        uploads = [Upload("export.zip", data) for data in export(hands)]
        return lambda: analyze_uploads(uploads, Assumptions(), lambda done, total: None)

    small, large = best_times(job(few), job(many), rounds=3)
    what = f"analysis of {many:,} hands in {large:.1f} s, time for each hand against that of {few:,}"
    return report(what, (large / many) / (small / few), at_most=1.3)


if __name__ == "__main__":
    sys.exit(not all([*map(equity_speed, MATCH_UPS), icm_speed(), analysis_growth()]))
