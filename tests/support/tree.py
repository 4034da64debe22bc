"""The command tree, loaded without logging in."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from bot.app.client import create_bot
from bot.app.tree import messages


async def _load():
    bot = create_bot(Path("never-opened.db"))
    await bot.load_cogs()
    payload = await bot.tree.payload()
    runnable = [each for each in (*bot.tree.walk_commands(), *bot.tree.get_commands()) if "access" in each.extras]
    access = {each.qualified_name: each.extras["access"].name for each in runnable}
    return payload, {message for _node, _key, message in messages(payload)}, access


@cache
def _loaded():
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, _load()).result()


def tree_payload():
    """What Discord is sent."""
    return _loaded()[0]


def tree_messages():
    """Every text of the tree that needs translating."""
    return _loaded()[1]


def tree_access():
    """Who may use each command, by its name."""
    return _loaded()[2]
