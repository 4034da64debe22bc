"""`ladderkeep web` as a process, beside the bot's."""

import shutil
import socket

from bot.core.context import Actor, Core
from bot.features import privacy
from bot.features.web import keys, sites
from storage.engine.database import Database
from tests.standin.site import SiteProcess
from tests.support import web
from tests.support.cli import ladderkeep
from tests.support.matches import beats, record


async def test_it_heeds_the_list_of_withdrawals_believes_its_proxy_and_stops_cleanly(discord, database, tmp_path):
    operator = Actor.operator(5)
    async with Database(database) as db:
        core = Core(db, backups=tmp_path / "backups")
        await record(core, operator, [beats("Otter", "Marten")])
        await web.publish(core, 5)
        key = {"Authorization": f"Bearer {await keys.create(core, operator, 'Arena')}"}
        await privacy.keep_list(core)
    old = shutil.copy(database, tmp_path / "old.db")
    async with Database(database) as db:
        await sites.unpublish(Core(db, backups=tmp_path / "backups"), operator)
    shutil.copy(old, database)

    async with SiteProcess(discord, database, LADDERKEEP_WEB_RATE="0.1") as site:

        async def status(address, forwarded):
            return (
                await site.client.get(f"/api/v1/{address}/ladders", headers=key | {"X-Forwarded-For": forwarded})
            ).status_code

        assert await status("club", "192.0.2.1") == 404
        # What a visitor writes in that header comes before what the proxy adds.
        assert await status("-", "192.0.2.9, 192.0.2.1") == 429
        assert await status("-", "192.0.2.2") == 200
        assert "locked" in ladderkeep("restore", old, "--db", database).err
        assert await site.stop() == 0
    assert "Traceback" not in site.log
    assert "192.0.2" not in site.log


async def test_a_port_in_use_is_named(discord, database, migrated):
    shutil.copy(migrated, database)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        site = SiteProcess(discord, database)
        site.arguments = ("web", "--port", str(taken.getsockname()[1]))
        assert await (await site.start()).exit_code() == 1
    assert "Choose another with --port" in site.log
