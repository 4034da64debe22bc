"""What a spreadsheet cannot carry, for the reply that it comes with."""

from bot.core import ledger
from bot.core.context import Core
from bot.features.ladders import standings
from bot.features.leagues import seasons as league_seasons
from bot.i18n import Text, _, lines
from bot.scoring.league.standings import Rules
from bot.scoring.ratings.kinds import default_for, format_of
from storage.ladders import Ladder
from storage.leagues import leagues
from storage.leagues.leagues import League
from storage.ledger import seasons


async def of_matches(core: Core, ladder: Ladder) -> Text | None:
    async with core.db.read() as db:
        book, has_seasons = await ledger.rulebook(db, ladder), len(await seasons(db, ladder.id)) > 1
    usual = default_for(format_of(ladder.kind))
    # Ranks are only names for ratings.
    unranked = {"own_ranks": (), "promotions": usual.promotions}
    held = (book.defaults, *(change.rules for change in book.changes))
    own_rules = any(rules.changed(unranked) != usual for rules in held)
    return _lacking(has_seasons, own_rules)


async def of_events(core: Core, league: League) -> Text | None:
    every = await leagues.seasons(core.db.quick, league.id)
    return _lacking(len(every) > 1, league_seasons.rules_of(every[-1]) != Rules())


async def of_standings(core: Core, ladder: Ladder) -> Text | None:
    everyone = [standing for _placing, _player, standing in await standings.everyone(core, ladder)]
    async with core.db.read() as db:
        system = (await ledger.rulebook(db, ladder)).current.system
    decay = _(
        "Some players are still playing off their decay, which this table cannot hold: imported elsewhere, "
        "it gives them their earned ratings. The export of matches has it all."
    )
    deviations = _(
        "Imported elsewhere, this table keeps the ratings, and works out each ± afresh from the count of matches."
    )
    notes = [decay] * any(each.carried_decay for each in everyone)
    notes += [deviations] * any(system.deviation(each, core.now()) for each in everyone)
    return lines(*notes) if notes else None


def _lacking(has_seasons: bool, own_rules: bool) -> Text | None:
    if not (has_seasons or own_rules):
        return None
    return lines(
        _("A spreadsheet cannot hold seasons: imported elsewhere, these results all count as one.")
        if has_seasons
        else None,
        _("A spreadsheet cannot hold the rules that were set here: under others, it gives another table.")
        if own_rules
        else None,
        _("The export of the standings has today's figures, and that of the whole server has everything."),
    )
