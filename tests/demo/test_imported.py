from functools import partial

import pytest

from bot.cli.importing import import_sheet
from bot.demo import imported, session
from bot.features.imports import Request


@pytest.mark.parametrize(
    "history", [b"date,winner,loser\n2001-03-05,Stoat,Mink", b"name,rating\nStoat,1700\nMink,1400"]
)
async def test_the_demo_opens_on_the_files_leaderboard(history):
    async with session.open_stage(
        partial(imported.seed, partial(import_sheet, data=history, request=Request(), skip_bad=False))
    ) as stage:
        [post] = stage.channel.history()
        alt_text = post.attachments[0].description
    assert alt_text.index("Stoat") < alt_text.index("Mink")
