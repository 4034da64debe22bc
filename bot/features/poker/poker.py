"""Poker calculations, kept off the event loop. Nothing here is stored."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.core.context import Actor, Core
from bot.features.poker.pokercraft import Upload, read_records
from bot.features.poker.pokercraft.export import hands_csv
from bot.files.uploads import zipped
from bot.i18n import Translator
from bot.progress import Progress
from bot.scoring.poker.game import Assumptions
from bot.scoring.poker.overview import Overview, overview
from bot.scoring.poker.tracker import Analysis, analyze

MAX_PLAIN_BYTES = 8 << 20
"""Past this a file is zipped, to stay within what Discord lets a bot attach."""
_READING_PERCENT = 35

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Findings:
    """A few objects however large the upload, since it crosses from a worker into the bot's process."""

    overview: Overview
    files: dict[str, bytes]


async def calculate(core: Core, actor: Actor, work: Callable[[], Result], *, slow: bool) -> Result:
    """A few milliseconds of work need not start a process, or queue for one behind an analysis."""
    with core.workers.turn(actor.discord_id):
        return await (core.workers.run(work) if slow else asyncio.to_thread(work))


def analyze_uploads(uploads: list[Upload], assumptions: Assumptions, progress: Progress) -> Analysis:
    """Progress is in percent."""

    def between(start: int, end: int) -> Progress:
        return lambda done, total: progress(start + (end - start) * done // max(total, 1), 100)

    records = read_records(uploads, between(0, _READING_PERCENT))
    return analyze(records, assumptions, between(_READING_PERCENT, 100))


def build_findings(uploads: list[Upload], assumptions: Assumptions, language: str, progress: Progress) -> Findings:
    """For a worker process."""
    analysis = analyze_uploads(uploads, assumptions, progress)
    totals = overview(analysis)
    files = {}
    if totals.hands:
        files["hands.csv"] = hands_csv(analysis, language)
    if len(analysis.skipped) > len(totals.first_skipped):
        say = Translator(language)
        files["skipped.txt"] = "".join(f"{say(entry.line)}\n" for entry in analysis.skipped).encode(errors="replace")
    return Findings(totals, dict(_attachable(name, data) for name, data in files.items()))


def _attachable(name: str, data: bytes) -> tuple[str, bytes]:
    return (name, data) if len(data) <= MAX_PLAIN_BYTES else (f"{name}.zip", zipped(name, data))
