import json

import pytest

from tests.compatibility.interface import breaks, interface
from tests.compatibility.json_shapes import json_shapes
from tests.compatibility.snapshot import REFERENCE, SHAPES, SNAPSHOT, reference
from tests.compatibility.stored import unpack

REFRESH = "run `uv run python -m tests.compatibility.snapshot`"


def test_everything_in_the_snapshot_still_works():
    assert list(breaks(json.loads(SNAPSHOT.read_text("utf-8")), interface())) == []


def test_the_snapshot_and_the_reference_are_current():
    assert json.loads(SNAPSHOT.read_text("utf-8")) == interface(), REFRESH
    assert REFERENCE.read_text("utf-8") == reference(), REFRESH


def test_every_json_keeps_its_shape(tmp_path):
    stored, now = json.loads(SHAPES.read_text("utf-8")), json_shapes(unpack("schema-9-busy", tmp_path), tmp_path)
    assert [f"{name}: {path}" for name, paths in stored.items() for path in paths if path not in now[name]] == []
    assert {f"ladderkeep {name}" for name in now} == {name for name, flags in interface().items() if "--json" in flags}


OLD = {"required": False, "type": 3, "choices": ["a", "b"], "max_length": 10}


@pytest.mark.parametrize(
    ("new", "problem"),
    [
        ({}, "/x is gone"),
        ({"/x": {}}, "/x: o is gone"),
        ({"/x": {"o": OLD | {"required": True}}}, "/x: o is newly required"),
        ({"/x": {"o": OLD, "p": {"required": True}}}, "/x: p is newly required"),
        ({"/x": {"o": OLD | {"type": 4}}}, "/x: o has another type"),
        ({"/x": {"o": OLD | {"choices": ["a"]}}}, "/x: o has fewer choices"),
        ({"/x": {"o": OLD | {"max_length": 9}}}, "/x: o has a tighter max_length"),
        ({"/x": {"o": OLD | {"choices": ["a", "b", "c"], "max_length": 11}, "p": {"required": False}}, "/y": {}}, None),
    ],
)
def test_what_counts_as_a_break(new, problem):
    assert list(breaks({"/x": {"o": OLD}}, new)) == ([problem] if problem else [])
