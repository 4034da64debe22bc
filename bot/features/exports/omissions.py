"""What a spreadsheet cannot carry, for the reply that it comes with."""

from collections import Counter

from bot.core import ledger
from bot.core.context import Core
from bot.features.ladders import standings
from bot.features.leagues import seasons as league_seasons
from bot.i18n import Text, _, join
from bot.scoring.league.standings import Rules
from bot.scoring.ratings.kinds import default_for, format_of
from bot.text.names import name_key
from storage import players
from storage.ladders import Ladder
from storage.leagues import leagues
from storage.leagues.leagues import League
from storage.ledger import seasons


async def of_matches(core: Core, ladder: Ladder) -> Text | None:
    async with core.db.read() as db:
        book, has_seasons = await ledger.rulebook(db, ladder), len(await seasons(db, ladder.id)) > 1
    usual = default_for(format_of(ladder.kind))
    own_rules = any(rules != usual for rules in (book.defaults, *(change.rules for change in book.changes)))
    return await _lacking(core, ladder.guild_id, has_seasons, own_rules)


async def of_events(core: Core, league: League) -> Text | None:
    every = await leagues.seasons(core.db.quick, league.id)
    return await _lacking(core, league.guild_id, len(every) > 1, league_seasons.rules_of(every[-1]) != Rules())


async def of_standings(core: Core, ladder: Ladder) -> Text | None:
    if not any(standing.carried_decay for _placing, _player, standing in await standings.everyone(core, ladder)):
        return None
    return _(
        "Some players are still playing off their decay, which this table cannot hold: imported elsewhere, "
        "it gives them their earned ratings. The export of matches has it all."
    )


async def _lacking(core: Core, guild_id: int, has_seasons: bool, own_rules: bool) -> Text | None:
    everyone = await players.everyone(core.db.quick, guild_id)
    names = Counter(name_key(player.name) for player in everyone)
    namesakes = any(player.is_guest and names[name_key(player.name)] > 1 for player in everyone)
    lacking = [
        _("the seasons") if has_seasons else None,
        _("the rules that were set here") if own_rules else None,
        _("who is who, where a guest has a member's name") if namesakes else None,
    ]
    if not any(lacking):
        return None
    return _(
        "Imported elsewhere, it may give another table, as a spreadsheet cannot hold {lacking}. "
        "The export of the standings has today's figures, and that of the whole server has everything.",
        lacking=join("; ", lacking),
    )
