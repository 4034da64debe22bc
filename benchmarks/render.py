"""A leaderboard against pyplot's own table, and against itself from the cache."""

import asyncio
import io
import sys
from contextlib import closing
from itertools import count

import matplotlib
from matplotlib import pyplot

from benchmarks.timing import best_times, report
from bot.drawing.renderer import Renderer
from tests.drawing.samples import elo_board

seeds = count()


def new_board():
    """The same ten names, with numbers that have not been drawn before."""
    return elo_board(seed=next(seeds))


def pyplot_table(board):
    """The same page as text alone: no sparklines, chips or colours."""
    cells = [
        [
            row.rank,
            row.movement,
            row.name,
            f"{row.results.wins}–{row.results.losses}–{row.results.draws}",
            " ".join(result[0].upper() for result in row.results.form[-5:]),
            f"{row.rating:.0f}",
        ]
        for row in board.rows
    ]
    figure, axes = pyplot.subplots(figsize=(10, 11.5), dpi=100)
    axes.axis("off")
    axes.set_title(board.ladder)
    axes.table(cells, colLabels=["Rank", "Moved", "Player", "Record", "Form", "Rating"], bbox=(0, 0, 1, 1))
    figure.tight_layout()
    figure.savefig(io.BytesIO(), format="png")
    pyplot.close(figure)


def main():
    matplotlib.use("agg")
    renderer = Renderer()
    with closing(asyncio.new_event_loop()) as loop:
        table, drawn, cached = best_times(
            lambda: pyplot_table(new_board().board),
            # On the same thread as pyplot: shared cores can differ in speed by half.
            lambda: new_board().draw(),
            lambda: loop.run_until_complete(renderer.render(elo_board(seed=-1))),
            rounds=15,
        )
    renderer.close()
    print(f"ax.table {table * 1000:.0f} ms, leaderboard {drawn * 1000:.1f} ms, from the cache {cached * 1000:.2f} ms")
    results = [
        report("times faster than ax.table", table / drawn, at_least=12),
        report("times faster again when unchanged", drawn / cached, at_least=10),
    ]
    return all(results)


if __name__ == "__main__":
    sys.exit(not main())
