"""Run this after adding a command or an option: it rewrites the command reference and extends the snapshot."""

import json
import sys
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.compatibility.interface import breaks, interface, slash_commands, terminal_commands
from tests.compatibility.json_shapes import json_shapes
from tests.compatibility.stored import unpack
from tests.support.tree import tree_access

SNAPSHOT = Path(__file__).parent / "data" / "interface.json"
SHAPES = SNAPSHOT.with_name("json_shapes.json")
REFERENCE = Path(__file__).parents[2] / "docs" / "commands.md"

HEADER = """\
# Commands

<!-- Generated from the command tree by `uv run python -m tests.compatibility.snapshot`. -->

Options in `[brackets]` can be left out. Discord describes each one as you type, as does `--help` in a terminal.
Players are offered only the first table. The moderator role sees the second after
[one step](moderators.md#showing-commands-to-the-moderator-role).
"""
AUDIENCES = {"PLAYER": "For everyone", "MODERATOR": "For moderators", "MANAGER": "With Manage Server"}


def reference():
    sections = [HEADER]
    commands = sorted(
        slash_commands(), key=lambda command: list(AUDIENCES).index(tree_access()[command[0].lstrip("/")])
    )
    for access, group in groupby(commands, lambda command: tree_access()[command[0].lstrip("/")]):
        rows = [
            (name, " ".join(map(_slash_option, options)), about or "In a member's Apps menu.")
            for name, about, options in group
        ]
        sections.append(_table(AUDIENCES[access], sorted(rows, key=lambda row: not row[0].startswith("/"))))
    rows = [
        (name, " ".join(map(_terminal_option, command.params)), " ".join(command.help.split("\n\n")[0].split()))
        for name, command in terminal_commands()
    ]
    return "\n".join([*sections, _table("In a terminal", rows)])


def _slash_option(option):
    return option["name"] if option.get("required") else f"[{option['name']}]"


def _terminal_option(parameter):
    name = parameter.name.upper() if parameter.param_type_name == "argument" else parameter.opts[0]
    return name if parameter.required else f"[{name}]"


def _table(title, rows):
    lines = [f"| `{name}` | {f'`{options}`' if options else ''} | {about} |" for name, options, about in rows]
    return "\n".join([f"## {title}", "", "| Command | Options | |", "|---|---|---|", *lines, ""])


if __name__ == "__main__":
    if SNAPSHOT.exists() and (broken := list(breaks(json.loads(SNAPSHOT.read_text("utf-8")), interface()))):
        sys.exit("\n".join(["This would break programs written against the snapshot:", *broken]))
    entries = [f" {json.dumps(name)}: {json.dumps(options)}" for name, options in sorted(interface().items())]
    SNAPSHOT.write_text("{\n" + ",\n".join(entries) + "\n}\n", "utf-8")
    REFERENCE.write_text(reference(), "utf-8")
    with TemporaryDirectory() as folder:
        shapes = json_shapes(unpack("schema-9-busy", Path(folder)), Path(folder))
    for name, paths in json.loads(SHAPES.read_text("utf-8")).items():
        shapes[name] = sorted({*paths, *shapes[name]})
    SHAPES.write_text(json.dumps(shapes, indent=1) + "\n", "utf-8")
