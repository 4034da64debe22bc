"""Finds and changes the sectors and options of a sound document. No function here alters the one it is given."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.features.wheels.files.prizes import PACKS
from bot.features.wheels.files.toml import Document
from bot.i18n import _
from bot.scoring.wheel.model import MAIN, Option, Sector, Wheel
from bot.text.names import clean_name, name_key


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a sector is, or an option inside it."""

    stage: str
    index: int
    options: tuple[tuple[str, int], ...] = ()
    """The pack and the index at each step down."""

    @property
    def pack(self) -> str | None:
        return self.options[-1][0] if self.options else None

    @property
    def parent(self) -> "Spot | None":
        return replace(self, options=self.options[:-1]) if self.options else None

    def inside(self, pack: str, index: int) -> "Spot":
        return replace(self, options=(*self.options, (pack, index)))


def outline(wheel: Wheel) -> dict[Spot, Sector | Option]:
    """Every sector, each followed by its options."""

    def walk(spot: Spot, item: Sector | Option) -> Iterator[tuple[Spot, Sector | Option]]:
        yield spot, item
        for pack, options in zip(PACKS, (item.prize.mystery, item.prize.choice), strict=True):
            for index, option in enumerate(options):
                yield from walk(spot.inside(pack, index), option)

    return dict(
        pair
        for stage, sectors in wheel.stages.items()
        for index, sector in enumerate(sectors)
        for pair in walk(Spot(stage, index), sector)
    )


def table_at(document: Document, spot: Spot) -> Document:
    """With a respin written as a move to the sector's own stage, which is how the form asks for it."""
    siblings, index = _locate(document, spot)
    table = dict(siblings[index])
    return table | {"next": spot.stage} if table.pop("respin", False) else table


def with_table(document: Document, spot: Spot, table: Document) -> Document:
    """A spot just past the end adds the table. Leading to a stage that does not exist adds that stage."""
    document, table = deepcopy(document), dict(table)
    target = name_key(str(table.get("next", "")))
    if target == name_key(spot.stage):
        del table["next"]
        table["respin"] = True
    elif target and target not in _stages(document):
        first = {"name": "+1", "weight": 1, "cash": 1}
        document.setdefault("stage", {})[clean_name(table["next"])] = {"sector": [first]}
    siblings, index = _locate(document, spot)
    siblings[index : index + 1] = [table]
    return document


def without(document: Document, spot: Spot) -> Document:
    """A pack goes with its last option, and a stage with its last sector."""
    document = deepcopy(document)
    siblings, index = _locate(document, spot)
    del siblings[index]
    if siblings:
        return document
    if spot.parent:
        holders, place = _locate(document, spot.parent)
        del holders[place][spot.options[-1][0]]
    elif spot.stage == MAIN:
        raise UserError(_("A wheel needs at least one sector."))
    else:
        _drop_stage(document, name_key(spot.stage))
    return document


def _drop_stage(document: Document, key: str) -> None:
    document["stage"] = {name: stage for name, stage in document["stage"].items() if name_key(name) != key}
    for sectors in _stages(document).values():
        for sector in sectors:
            if name_key(str(sector.get("next"))) == key:
                del sector["next"]
                sector.pop("next_multiplier", None)


def _stages(document: Document) -> dict[str, list[Document]]:
    later = {name_key(name): stage["sector"] for name, stage in document.get("stage", {}).items()}
    return {MAIN: document["sector"], **later}


def _locate(document: Document, spot: Spot) -> tuple[list[Document], int]:
    """The list that holds a spot, and its index there."""
    siblings, index = _stages(document)[name_key(spot.stage)], spot.index
    for pack, inner in spot.options:
        siblings, index = siblings[index].setdefault(pack, []), inner
    return siblings, index
