import struct

from bot.files.old_excel import error_cells


def record(kind, body=b""):
    return struct.pack("<HH", kind, len(body)) + body


def start(part):
    return record(0x0809, struct.pack("<HH12x", 0x0600, part))


def formula(row, column, result):
    return record(0x0006, struct.pack("<HH2x", row, column) + result + bytes(8))


def test_errors_of_formulas_and_constants_are_found_and_other_cells_are_not():
    def book(offset):
        return start(5) + record(0x0085, struct.pack("<I2xBB", offset, 4, 1) + "Игры".encode("utf-16-le")) + end

    end = record(0x000A)
    cells = [
        formula(0, 0, struct.pack("<d", 2.0)),
        formula(1, 3, b"\x02\0\x17\0\0\0\xff\xff"),
        start(0x20) + end,
        record(0x0205, struct.pack("<HH2xBB", 4, 1, 0x2A, 1)),
        record(0x0205, struct.pack("<HH2xBB", 5, 1, 1, 0)),
    ]
    data = bytes(512) + book(len(book(0))) + start(0x10) + b"".join(cells) + end + bytes(100)
    assert error_cells(data) == {"Игры": {2: [(3, "#REF!")], 5: [(1, "#N/A")]}}
    for length in range(len(data)):
        assert error_cells(data[:length]).keys() <= {"Игры"}
