"""The line with which a board or a profile leads to its page."""

from bot.core.competitions import Competition
from bot.core.context import Core
from bot.core.records import Ladder, Player
from bot.features.web import sites
from bot.i18n import Markup, Text, _, raw


async def to_table(core: Core, competition: Competition, season_number: int | None = None) -> Text | None:
    page = f"/{'ladders' if isinstance(competition, Ladder) else 'leagues'}/{competition.id}"
    query = f"?season={season_number}" if season_number else ""
    return await _line(core, competition.guild_id, page + query, _("The whole table on the web"))


async def to_profile(core: Core, ladder: Ladder, player: Player) -> Text | None:
    if player.hidden:
        return None
    return await _line(core, ladder.guild_id, f"/players/{player.id}?ladder={ladder.id}", _("More on the web"))


async def _line(core: Core, guild_id: int, page: str, label: Text) -> Text | None:
    url = await sites.link(core, guild_id, page)
    # The angle brackets keep Discord from adding a preview under the picture.
    return raw("-# [{label}](<{url}>)", label=label, url=Markup(url)) if url else None
