"""Shorthand for the sheet reader's tests."""

import io
from pathlib import Path

import openpyxl
import pytest

from bot.features.imports.sheets import SheetOptions, read_ladder_sheet, read_league_sheet
from bot.i18n import ENGLISH
from bot.questions import OpenQuestionError

CLUBS = Path(__file__).parents[1] / "data" / "clubs"


def read(content, lobbies=False, league=False, **options):
    data = content.encode() if isinstance(content, str) else content
    if league:
        return read_league_sheet(data, SheetOptions(**options))
    return read_ladder_sheet(data, SheetOptions(**options), lobbies)


def told(match):
    """A match as "Otter+Marten > Badger 3-1": sides as in the file, with how each compares to the next."""
    words = ["+".join(player.name for player in match.sides[0].players)]
    for before, side in zip(match.sides, match.sides[1:], strict=False):
        words.append("=" if before.place == side.place else ">" if before.place < side.place else "<")
        words.append("+".join(player.name for player in side.players))
    return " ".join(words + ([str(match.score)] if match.score else []))


def results(content, **options):
    return games(read(content, **options))


def games(sheet):
    assert problems(sheet) == {}
    return [told(match) for match in sheet.matches]


def problems(sheet):
    return {line: ENGLISH(text) for line, text in sheet.problems}


def asked(content, **options):
    """The question that reading the file raises."""
    with pytest.raises(OpenQuestionError) as doubt:
        read(content, **options)
    return doubt.value.question


def answered(content, *labels, **options):
    """The sheet, once each question in turn has had the choice whose label or detail starts so."""
    answers = {}
    for label in labels:
        question = asked(content, answers=answers, **options)
        said = {each.value: [ENGLISH(text) for text in (each.label, each.detail) if text] for each in question.choices}
        chosen = [value for value, texts in said.items() if any(text.startswith(label) for text in texts)]
        assert chosen, said
        answers = {**answers, question.key: chosen[0]}
    return read(content, answers=answers, **options)


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()
