"""The error cells of an xls workbook, which calamine gives as empty."""

import struct
from collections import defaultdict

ErrorCells = dict[int, list[tuple[int, str]]]
"""By the row's number, each error's column (from 0) and text."""

SOME_ERROR = "#VALUE!"

# The record that opens a workbook of Excel 97 or later.
_WORKBOOK_START = b"\x09\x08\x10\x00\x00\x06\x05\x00"
_START, _END, _TAB, _FORMULA, _CONSTANT = 0x0809, 0x000A, 0x0085, 0x0006, 0x0205
_ERRORS = {0x00: "#NULL!", 0x07: "#DIV/0!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!", 0x2A: "#N/A"}


def error_cells(data: bytes) -> dict[str, ErrorCells]:
    """By tab. Spreadsheets write their records in one piece, so the container's table of sectors is not consulted."""
    errors: dict[str, ErrorCells] = defaultdict(lambda: defaultdict(list))
    tabs: dict[int, str] = {}
    tab, depth = "", 0
    at = start = data.find(_WORKBOOK_START)
    while 0 <= at <= len(data) - 4:
        kind, size = struct.unpack_from("<HH", data, at)
        body = data[at + 4 : at + 4 + size]
        if not depth and kind != _START:
            break
        # A chart has a start and an end of its own inside its tab.
        depth += (kind == _START) - (kind == _END)
        if kind == _START:
            tab = tabs.get(at - start, tab)
        elif kind == _TAB and len(body) > 8:
            tabs[int.from_bytes(body[:4], "little")] = body[8:].decode("utf-16-le" if body[7] else "latin-1", "replace")
        elif (code := _error_code(kind, body)) is not None:
            row, column = struct.unpack_from("<HH", body)
            errors[tab][row + 1].append((column, _ERRORS.get(code, SOME_ERROR)))
        at += 4 + size
    return errors


def _error_code(kind: int, body: bytes) -> int | None:
    if kind == _FORMULA and body[12:14] == b"\xff\xff" and body[6] == 2:
        return body[8]
    return body[6] if kind == _CONSTANT and body[7:8] == b"\x01" else None
