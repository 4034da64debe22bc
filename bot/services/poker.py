"""The poker tracker's analysis, from uploads to a report. Nothing here is stored."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.files.pokercraft import Upload, read_records
from bot.files.pokercraft.export import hands_csv
from bot.files.uploads import zipped
from bot.images.poker import WinningsPicture
from bot.scoring.poker.game import Assumptions
from bot.scoring.poker.overview import Overview, overview
from bot.scoring.poker.tracker import Analysis, analyze

MAX_PLAIN_CSV_BYTES = 8 << 20
"""Past this the CSV is zipped, to stay within what Discord lets a bot attach."""
_READING_PERCENT = 35

Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Report:
    """Small, however large the upload, since it crosses from a worker into the bot's process."""

    overview: Overview
    png: bytes
    hands: Upload


def analyze_uploads(uploads: list[Upload], assumptions: Assumptions, progress: Progress) -> Analysis:
    """Progress is in percent."""

    def between(start: int, end: int) -> Progress:
        return lambda done, total: progress(start + (end - start) * done // max(total, 1), 100)

    records = read_records(uploads, between(0, _READING_PERCENT))
    return analyze(records, assumptions, between(_READING_PERCENT, 100))


def build_report(uploads: list[Upload], assumptions: Assumptions, language: str, progress: Progress) -> Report:
    """Run in a worker. It draws its own graph, which so neither queues with leaderboards nor stays in their cache."""
    analysis = analyze_uploads(uploads, assumptions, progress)
    totals = overview(analysis)
    sheet = Upload("hands.csv", hands_csv(analysis, language))
    if len(sheet.data) > MAX_PLAIN_CSV_BYTES:
        sheet = Upload("hands.zip", zipped(sheet.name, sheet.data))
    return Report(totals, WinningsPicture(totals, language).draw() if totals.hands else b"", sheet)
