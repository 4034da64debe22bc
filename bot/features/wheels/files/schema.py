"""Builds a wheel from its document, or says which sector is wrong and why."""

import math

from bot.features.wheels.files.entry import Entry
from bot.features.wheels.files.prizes import LEAST_LIMIT, PRIZE_KEYS, build_prize
from bot.features.wheels.files.toml import Document, load_document
from bot.i18n import _
from bot.scoring.wheel.model import MAIN, Prize, Sector, Wheel, fault, sector_place, stage_place
from bot.text.names import name_key

MAX_SECTORS = 64
MAX_STAGES = 10
MAX_PRIZES = 250
MAX_NEXT_MULTIPLIER = 1000

_WHEEL_KEYS = ("name", "trigger", "max_win", "max_multiplier", "sector", "stage")
_SECTOR_KEYS = ("name", "weight", "per_token", *PRIZE_KEYS, "respin", "next", "next_multiplier")


def read_document(data: bytes) -> Document:
    """An upload's document, if it is a wheel: nothing larger or deeper than one leaves the worker that reads it."""
    document = load_document(data)
    build_wheel(document)
    return document


def build_wheel(document: Document) -> Wheel:
    top = Entry(document, stage_place(MAIN))
    top.allow(_WHEEL_KEYS)
    max_multiplier = top.number("max_multiplier", math.inf, least=1)
    tables = _stage_tables(top)
    stages = {
        stage: tuple(
            _sector(table, number, stage, [*tables], max_multiplier) for number, table in enumerate(sectors, 1)
        )
        for stage, sectors in tables.items()
    }
    wheel = Wheel(
        name=top.name(document.get("name", "Wheel")),
        stages=stages,
        trigger=top.number("trigger", 1, most=1),
        max_win=top.number("max_win", math.inf, least=LEAST_LIMIT),
        max_multiplier=max_multiplier,
    )
    _check_size(wheel)
    return wheel


def _stage_tables(top: Entry) -> dict[str, list[Document]]:
    stages = top.table.get("stage", {})
    if not isinstance(stages, dict) or not all(isinstance(stage, dict) for stage in stages.values()):
        raise top.misshapen("stage", "[[stage.gold.sector]]")
    tables = {MAIN: _sector_tables(top, "[[sector]]")}
    for written, table in stages.items():
        name = top.name(written)
        stage = Entry(table, _("Stage “{stage}”", stage=name))
        if name_key(name) in map(name_key, tables):
            raise stage.fault(_("that name is taken. The first stage is always called “main”."))
        if len(tables) == MAX_STAGES:
            raise stage.fault(_("a wheel can have at most {limit} stages.", limit=MAX_STAGES))
        stage.allow(("sector",))
        tables[name] = _sector_tables(stage, f"[[stage.{name}.sector]]")
    return tables


def _sector_tables(stage: Entry, header: str) -> list[Document]:
    sectors = stage.table.get("sector")
    if not sectors:
        raise stage.fault(_("it has no sectors. Start each one with {header}.", header=header))
    if isinstance(sectors, list) and len(sectors) > MAX_SECTORS:
        raise stage.fault(
            _(
                "it has {count} sectors, and the limit is {limit}. Remove those from number {first} on.",
                count=len(sectors),
                limit=MAX_SECTORS,
                first=MAX_SECTORS + 1,
            )
        )
    return stage.items("sector", dict, MAX_SECTORS, header)


def _sector(table: Document, number: int, stage: str, stages: list[str], max_multiplier: float) -> Sector:
    name = Entry(table, sector_place(stage, f"#{number}")).name(table.get("name", f"#{number}"))
    entry = Entry(table, sector_place(stage, name))
    entry.allow(_SECTOR_KEYS)
    return Sector(
        name=name,
        weight=entry.number("weight"),
        prize=build_prize(entry, max_multiplier),
        per_token=entry.number("per_token", 0),
        next=_next_stage(entry, stage, stages),
        next_multiplier=entry.number("next_multiplier", 1, least=LEAST_LIMIT, most=MAX_NEXT_MULTIPLIER),
    )


def _next_stage(entry: Entry, own: str, stages: list[str]) -> str | None:
    respin = entry.table.get("respin", False)
    if not isinstance(respin, bool):
        raise entry.misshapen("respin", "respin = true")
    if respin:
        entry.at_most_one("respin", "next")
        return own
    entry.needs("next", "next_multiplier")
    if "next" not in entry:
        return None
    wanted = entry.name(entry.table["next"])
    for stage in stages:
        if name_key(stage) == name_key(wanted):
            return stage
    raise entry.fault(_("it leads to an unknown stage, “{stage}”. This wheel has {known}.", stage=wanted, known=stages))


def _check_size(wheel: Wheel) -> None:
    def size(prize: Prize) -> int:
        return 1 + sum(size(option.prize) for option in prize.mystery + prize.choice)

    count = 0
    for stage, sector in wheel.sectors():
        count += size(sector.prize)
        if count > MAX_PRIZES:
            cause = _("it takes the wheel past the limit of {limit} sectors and options in all.", limit=MAX_PRIZES)
            raise fault(sector_place(stage, sector.name), cause)
