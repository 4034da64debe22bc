import random

import pytest

from bot.core import people
from bot.core.context import Actor, Person
from bot.features import privacy
from bot.features.privacy import compaction
from bot.features.privacy.redaction import Redactor
from storage.engine import schema
from tests.support.matches import beats, record

ID = 123456789012345678


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Otter", "otter's win, _OTTER_, Potter, otters", "[…]'s win, _[…]_, Potter, otters"),
        ("Otter", "Otter Jr beat Otter", "Otter Jr beat […]"),
        ("Otter", f"<@!{ID}>, {ID}, {ID}9", f"[…], […], {ID}9"),
        ("Пётр Ёж", "петр  еж опоздал", "[…] опоздал"),
        ("水獺", "水獺が勝った", "[…]が勝った"),
        ("(.*)", "a(.*)b and more", "a[…]b and more"),
        ("𝓞𝓽𝓽𝓮𝓻", "𝓞𝓽𝓽𝓮𝓻 is Otter", "[…] is […]"),
        ("a", "a late start", "a late start"),
        ("12", "match 12", "match 12"),
    ],
)
def test_redaction(name, text, expected):
    assert Redactor([name], ID, ["Otter Jr", "Potter"]).text(text) == expected


def test_a_nickname_cannot_spoil_the_codes_in_the_audit_log():
    details = '{"was": "confirmed", "score": "3-1", "name": "Confirmed cup"}'
    redacted = Redactor(["confirmed", "3-1", "was"], None, []).json(details)
    assert redacted == '{"was": "confirmed", "score": "3-1", "name": "[…] cup"}'


def on_disk(core):
    return b"".join(path.read_bytes() for path in core.db.path.parent.iterdir())


async def test_no_copy_is_left_in_pages_that_rows_have_moved_out_of(core):
    rng = random.Random(1)
    crowd = [Person(f"p{rng.getrandbits(64):x}", rng.getrandbits(62) | 1 << 60) for _each in range(1500)]
    async with core.db.write() as db:
        for person in crowd:
            await people.enrol(db, 1, person)
    # Those of whom the file holds the most copies.
    await core.db.quick.all("PRAGMA wal_checkpoint(TRUNCATE)")
    before = on_disk(core)
    for person in sorted(crowd, key=lambda each: before.count(each.name.encode()))[-5:]:
        await privacy.delete_member(core, Actor(1, person), [], "en", everywhere=True)
        assert person.name.encode() not in on_disk(core)
        assert person.discord_id.to_bytes(8) not in on_disk(core)


async def test_a_large_file_is_compacted_by_midnight(core, monkeypatch):
    monkeypatch.setattr(compaction, "COMPACTED_AT_ONCE_BYTES", 0)
    otter = Person("Otter", ID)
    await record(core, Actor.operator(1), [beats(otter, "Marten")])
    await privacy.delete_member(core, Actor(1, otter), [], "en", everywhere=True)
    assert await compaction.run_if_due(core) == core.now() + 86400
    core.clock.advance(days=1)
    assert await compaction.run_if_due(core) is None
    assert b"Otter" not in on_disk(core)


async def test_only_the_players_table_holds_a_discord_account(core):
    tables = (await schema.tables(core.db.quick)).values()
    suspects = ("discord_id", "user_id", "member_id")
    # A foreign key holds the id of one of our own rows.
    plain = {table.name: set(table.types) - {link.column for link in table.links} for table in tables}
    assert [name for name, columns in plain.items() if any(each.endswith(suspects) for each in columns)] == ["players"]
    unlinked = [
        table.name
        for table in tables
        if "player_id" in table.types and not any(link.column == "player_id" for link in table.links)
    ]
    assert unlinked == ["steps"]
