"""A sheet of one event as a draft, with its names matched as an import would match them."""

from bot.core import people, previews
from bot.core.context import Actor, Core, Person, off_loop
from bot.features.imports import corrections, own_points, remembered
from bot.features.imports.deleted import coming_back
from bot.features.imports.drafts import draft_from
from bot.features.imports.importing import AnyRequest, planner
from bot.features.imports.plan import ImportContext
from bot.features.imports.sheets import Entrant, Sheet, SheetOptions
from bot.features.leagues import League, formulas, seasons
from bot.features.leagues.events import Draft


async def is_plain(core: Core, actor: Actor, sheet: Sheet, request: AnyRequest) -> bool:
    """Whether the event is simply to be recorded. Raises the question, if it may correct one that is here."""
    await previews.preview(core, actor, planner(sheet, request, skip_bad=False))
    return request.options.answers.get(corrections.KIND) in (None, corrections.ADD)


async def only_event(core: Core, actor: Actor, league: League, sheet: Sheet, options: SheetOptions) -> Draft:
    [row], answers = sheet.events, options.answers
    async with core.db.read() as db:
        matcher = (await ImportContext.load(db, actor, core.now(), sheet, answers)).matcher
        asked = matcher.deleted_among({matcher.id_of(finish.player) for finish in row.finishes})
        context = await ImportContext.load(db, actor, core.now(), sheet, answers, coming_back(asked, answers))
        formula_at, season = await formulas.of_league(db, league), await seasons.running(db, league)
    ties = seasons.rules_of(season).ties
    [row] = (await off_loop(len(row.finishes), lambda: own_points.choose(context, formula_at, ties))).events
    ids = {context.matcher.id_of(finish.player) for finish in row.finishes}
    if unstored := {each for each in ids if each < 0 and context.matcher.players[each].is_deleted}:
        # A draft can name a deleted player only by their row, which a restored backup may lack.
        async with core.db.write() as db:
            await context.matcher.enrol(db, actor.guild_id, unstored)
        return await only_event(core, actor, league, sheet, options)
    if answers:
        async with core.db.write() as db:
            await remembered.keep(db, actor.guild_id, sheet, options, core.now())

    def person_of(entrant: Entrant) -> Person:
        player = context.matcher.players[context.matcher.id_of(entrant)]
        return people.person_of(player) if player.id > 0 else Person(player.name, player.discord_id)

    return draft_from(row, person_of, context.moment(row.played) if row.played else None)
