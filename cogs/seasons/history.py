"""`/season list` and **All seasons**: the seasons of a ladder or league, with pages and each one's podium."""

from bot.chat import Access, Call, Card, Field, Menu, Option, Reply, route
from bot.chat.controls import Control
from bot.chat.paging import turners
from bot.core import competitions
from bot.features.seasons import calendars, posts
from bot.features.seasons.calendars import Summary
from bot.features.seasons.model import Calendar, Period, reset_label
from bot.features.seasons.of_ladder import LadderCalendar
from bot.i18n import Text, _, _n, join, lines, raw
from bot.text.moments import moment_at
from cogs.seasons import podiums
from cogs.seasons.wording import ends_on

# With eight seasons to a page, more names of full length would not fit in a card.
MEDALLISTS_SHOWN = 3

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


async def history_reply(call: Call, calendar: Calendar, page: int) -> Reply:
    history = await calendars.history(call.core, calendar, page)
    is_ladder = isinstance(calendar, LadderCalendar)
    ids = [each or 0 for each in competitions.ids_of(calendar.owner)]
    controls: list[Control] = [*turners(history.number, history.count, lambda to: turn_page.to(*ids, to))]
    closed = [each.period for each in history.rows if each.period.ended_at is not None]
    if closed and call.actor.is_moderator:
        options = [Option(period.label, str(period.number)) for period in closed]
        controls.append(Menu(_("Post a season's podium"), post_podium.to(*ids), options))
    card = Card(
        _("Seasons of {owner}", owner=calendar.owner.name),
        fields=[season_field(each, is_ladder) for each in history.rows],
        footer=_(
            "Full tables: {command}", command="/leaderboard season:" if is_ladder else "/league standings season:"
        ),
    )
    return Reply(card=card, controls=controls)


@route("season.page", Access.PLAYER)
async def turn_page(call: Call, ladder_id: int, league_id: int, page: int) -> None:
    await call.defer_update()
    calendar = await calendars.get(call.core, call.guild.id, ladder_id, league_id)
    await call.update(await history_reply(call, calendar, page))


@route("season.podium", Access.MODERATOR)
async def post_podium(call: Call, ladder_id: int, league_id: int) -> None:
    await call.defer_update()
    calendar = await calendars.get(call.core, call.guild.id, ladder_id, league_id)
    await podiums.answer_with(call, await posts.again(call.core, call.actor, calendar, int(call.chosen[0])))


def season_field(summary: Summary, is_ladder: bool) -> Field:
    period, count = summary.period, summary.activity.results
    results = _n("{n:,} match", "{n:,} matches", count) if is_ladder else _n("{n} event", "{n} events", count)
    facts = join(" · ", [_dates(period), results, None if period.keep is None else reset_label(period.keep)])
    if period.ended_at is None:
        scheduled = ends_on(period.ends_at) if period.ends_at else _("No end is scheduled.")
        then = None if period.next_keep is None else _("Then: {reset}.", reset=reset_label(period.next_keep))
        return Field(_("{season} (running)", season=period.label), lines(facts, join(" ", [scheduled, then])))
    medallists = summary.podium.medallists
    names = [raw("{medal} {name}", medal=_MEDALS[each.rank], name=each.name) for each in medallists[:MEDALLISTS_SHOWN]]
    more = _("and {count} more", count=len(medallists) - len(names)) if len(medallists) > len(names) else None
    podium = join("  ", [*names, more]) if names else _("Nobody was ranked in this season.")
    return Field(period.label, lines(facts, podium))


def _dates(period: Period) -> Text | None:
    start, end = period.started_at, period.ended_at
    if start is None:
        return None if end is None else _("until {day:D}", day=moment_at(end))
    if end is None:
        return _("since {day:D}", day=moment_at(start))
    return raw("{start:D} – {end:D}", start=moment_at(start), end=moment_at(end))
