"""Chooses what to export, and names the file."""

import re
from enum import StrEnum
from functools import partial

from bot.core import competitions, downloads
from bot.core.context import Actor, Core
from bot.core.downloads import Export
from bot.errors import UserError
from bot.features.exports import omissions, spreadsheets
from bot.features.exports.server import dump_server
from bot.i18n import DEFAULT_LANGUAGE, _
from storage.leagues.leagues import League


class What(StrEnum):
    MATCHES = "matches"
    STANDINGS = "standings"
    SERVER = "server"


async def export(
    core: Core, actor: Actor, what: What, ladder: str | None, league: str | None, language: str = DEFAULT_LANGUAGE
) -> Export:
    actor.require_manager()
    today = core.clock().date()
    if what is What.SERVER:
        if ladder or league:
            raise UserError(_("The whole server includes every ladder and league. Leave out the name."))
        return Export(f"ladderkeep-{actor.guild_id}-{today}.json", await dump_server(core, actor.guild_id))
    chosen = await competitions.pick(core, actor, ladder, league)
    if isinstance(chosen, League):
        write = spreadsheets.league_events if what is What.MATCHES else spreadsheets.league_standings
        label = "events" if what is What.MATCHES else what
        note = await omissions.of_events(core, chosen) if what is What.MATCHES else None
        return Export(_filename(chosen.name, label, today), await write(core, chosen, language), note)
    write_ladder = spreadsheets.ladder_matches if what is What.MATCHES else spreadsheets.ladder_standings
    note = await (omissions.of_matches if what is What.MATCHES else omissions.of_standings)(core, chosen)
    return Export(_filename(chosen.name, what, today), await write_ladder(core, chosen, language), note)


async def download(
    core: Core, actor: Actor, what: What, ladder: str | None, league: str | None, language: str, limit: int
) -> Export:
    """The same, for an upload to Discord of at most `limit` bytes."""
    make = partial(export, what=what, ladder=ladder, league=league, language=language)
    if made := await downloads.download(core, actor, make, limit):
        return made
    raise UserError(
        _(
            "Even compressed, that is over Discord's limit of {limit} MB here. "
            "Ask whoever hosts the bot to run `ladderkeep export`.",
            limit=min(limit, downloads.MAX_ZIPPED_BYTES) >> 20,
        )
    )


def _filename(*parts: object) -> str:
    """In plain letters, since Discord drops the rest from an attachment's name."""
    return "-".join(re.findall("[a-z0-9]+", " ".join(map(str, parts)).lower())) + ".csv"
