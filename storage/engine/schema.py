"""The schema as the database itself describes it, for work that must cover every table."""

from dataclasses import dataclass
from typing import NamedTuple

from storage.engine.database import Reader


class Link(NamedTuple):
    column: str
    parent: str
    parent_column: str
    owned: bool
    """Whether every row has a parent, and is deleted with it."""


@dataclass(frozen=True, slots=True)
class TableSchema:
    name: str
    types: dict[str, str]
    key: tuple[str, ...]
    links: tuple[Link, ...]
    required: frozenset[str]
    """The columns that cannot be NULL."""


async def tables(db: Reader) -> dict[str, TableSchema]:
    names = await db.column("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'")
    return {name: await _table(db, name) for name in names}


async def _table(db: Reader, name: str) -> TableSchema:
    columns = await db.all('SELECT name, type, "notnull", pk FROM pragma_table_info(?) ORDER BY cid', name)
    required = {column for column, _type, not_null, key in columns if not_null or key}
    key = tuple(column[0] for column in sorted(columns, key=lambda column: column[3]) if column[3])
    links = await db.all(
        """SELECT "from", "table", coalesce("to", (SELECT name FROM pragma_table_info(link."table") WHERE pk = 1)),
                  on_delete FROM pragma_foreign_key_list(?) AS link WHERE seq = 0""",
        name,
    )
    return TableSchema(
        name,
        {column[0]: column[1] for column in columns},
        key or ("rowid",),
        tuple(Link(own, parent, theirs, rule == "CASCADE" and own in required) for own, parent, theirs, rule in links),
        frozenset(required),
    )


async def unreferenced(db: Reader, parent: str, *, ignoring: set[str]) -> str:
    """An SQL condition on `parent`: no row of any table, except those in `ignoring`, points at it."""
    checks = [
        f'NOT EXISTS (SELECT 1 FROM "{table.name}" WHERE "{link.column}" = "{parent}"."{link.parent_column}")'
        for table in (await tables(db)).values()
        for link in table.links
        if link.parent == parent and table.name not in ignoring
    ]
    return " AND ".join(checks) or "true"
