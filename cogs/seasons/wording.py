"""What is said before and after a change of season."""

from datetime import time, timedelta
from zoneinfo import ZoneInfo

from bot.chat import Card, Colour, Field, Reply
from bot.chat.wording import moment
from bot.features.seasons.changes import Outcome, Plan, Preview
from bot.features.seasons.model import Podium
from bot.features.seasons.pictures.podium import PodiumPicture
from bot.i18n import DEFAULT_LANGUAGE, Ago, Text, _, _n, join, lines, raw
from bot.text.moments import moment_at


def question(plan: Plan, preview: Preview, zone: ZoneInfo) -> Reply:
    season, owner = plan.running.label, plan.calendar.owner.name
    if plan.closes:
        title = _("{owner}: end “{season}” now?", owner=owner, season=season)
        body = lines(
            _("Its table will be frozen, and this podium posted here. This cannot be undone.")
            if preview.podium and preview.podium.medallists
            else _("Nobody is ranked in it, so its podium will be empty. This cannot be undone."),
            _open_reports(preview.open_reports),
            _("This replaces its scheduled end.") if plan.running.ends_at else None,
        )
    elif plan.name or plan.keep is not None:
        title = _("{owner}: start the season like this?", owner=owner)
        body = _("“{season}” has no results yet, so it becomes the new season.", season=season)
    else:
        title = _("{owner}: schedule the end of “{season}”?", owner=owner, season=season)
        body = _("Its table will be frozen then, and its podium posted here. `/season cancel` calls that off.")
    fields = []
    if plan.closes or plan.name or plan.keep is not None:
        fields.append(Field(_("The new season"), _start(plan, preview)))
    if plan.ends_at:
        fields += [Field(_("It ends"), _end(plan, plan.ends_at, zone)), Field(_("After it"), _reset(plan.next_keep))]
    colour = Colour.WAITING if plan.closes else Colour.INFO
    return Reply(card=Card(title, body, fields, colour=colour), picture=picture_of(preview.podium))


def announcement(outcome: Outcome) -> Reply:
    running, owner = outcome.running, outcome.calendar.owner.name
    ends = ends_on(running.ends_at) if running.ends_at else None
    if outcome.ended is None:
        underway = _("**{owner}**: “{season}” is under way.", owner=owner, season=running.label)
        return Reply(join(" ", [underway, ends]))
    winners = [each.name for each in outcome.podium.medallists if each.rank == 1] if outcome.podium else []
    over = _("🏁 **{owner}**: “{season}” is over.", owner=owner, season=outcome.ended.label)
    cheer = _("Congratulations, **{winners}**!", winners=winners) if 1 <= len(winners) <= 3 else None
    begun = _("“{season}” has begun.", season=running.label)
    text = lines(
        join(" ", [over, cheer]), join(" ", [begun, _reset(running.keep), ends]), _open_reports(outcome.open_reports)
    )
    return Reply(text, picture=picture_of(outcome.podium))


def picture_of(podium: Podium | None) -> PodiumPicture | None:
    return PodiumPicture(DEFAULT_LANGUAGE, podium) if podium else None


def ends_on(at: int) -> Text:
    return _("It ends on {moment} ({ago}).", moment=moment(at), ago=Ago(moment(at)))


def _reset(keep: float | None) -> Text:
    if keep is None:
        return _("Everyone starts from zero points.")
    if keep == 0:
        return _("Full reset: everyone goes back to the starting rating.")
    if keep == 1:
        return _("Ratings carry over unchanged, and records start again.")
    return _("Soft reset: everyone keeps {share:.0%} of their distance from the starting rating.", share=keep)


def _start(plan: Plan, preview: Preview) -> Text:
    shifts = [
        raw("{name}: {before} → **{after}**", name=each.name, before=each.before, after=each.after)
        for each in preview.shifts
        if plan.keep != 1
    ]
    return lines(
        raw("**{name}**", name=plan.name) if plan.name else None,
        _reset(plan.keep) if plan.closes or plan.keep is not None else None,
        *shifts,
    )


def _end(plan: Plan, at: int, zone: ZoneInfo) -> Text:
    local = moment_at(at, zone)
    replaced = None if plan.closes else plan.running.ends_at
    return lines(
        _("**{day}, at the end of the day** ({zone})", day=local.date() - timedelta(days=1), zone=zone.key)
        if local.time() == time.min
        else raw("**{day}, {clock}** ({zone})", day=local.date(), clock=f"{local:%H:%M}", zone=zone.key),
        _("In your time zone: {moment} ({ago})", moment=local, ago=Ago(local)),
        _("Instead of {moment}", moment=moment(replaced)) if replaced else None,
    )


def _open_reports(count: int) -> Text | None:
    if not count:
        return None
    return _n(
        "{n} report from the old season is still open. If confirmed, it counts there and may change the podium.",
        "{n} reports from the old season are still open. If confirmed, they count there and may change the podium.",
        count,
    )
