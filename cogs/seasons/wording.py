"""What is said before and after a change of season."""

from datetime import time, timedelta
from zoneinfo import ZoneInfo

from bot.chat import Card, Colour, Field, Reply
from bot.features.seasons.changes import Change, Outcome, Prospect
from bot.features.seasons.of_ladder import Shift
from bot.features.seasons.pictures.podium import PodiumPicture
from bot.features.seasons.posts import Ending, PodiumPost
from bot.i18n import DEFAULT_LANGUAGE, Ago, Text, _, _n, join, lines, raw
from bot.text.moments import moment_at


def question(prospect: Prospect, zone: ZoneInfo) -> Reply:
    change = prospect.change
    season, owner = change.running.label, change.calendar.owner.name
    if change.closes:
        title = _("{owner}: end “{season}” now?", owner=owner, season=season)
        body = lines(
            _("Its table will be frozen, and this podium posted here. This cannot be undone.")
            if prospect.podium and prospect.podium.medallists
            else _("Nobody is ranked in it, so its podium will be empty. This cannot be undone."),
            _open_reports(prospect.open_reports),
            _("This replaces its scheduled end.") if change.running.ends_at else None,
        )
    elif change.name or change.keep is not None:
        title = _("{owner}: start the season like this?", owner=owner)
        body = _("“{season}” has no results yet, so it becomes the new season.", season=season)
    else:
        title = _("{owner}: schedule the end of “{season}”?", owner=owner, season=season)
        body = _("Its table will be frozen then, and its podium posted here. `/season cancel` calls that off.")
    fields = []
    if change.closes or change.name or change.keep is not None:
        fields.append(Field(_("The new season"), _start(change, prospect)))
    if change.ends_at:
        fields += [
            Field(_("It ends"), _end(change, change.ends_at, zone)),
            Field(_("After it"), reset_words(change.next_keep)),
        ]
    colour = Colour.WAITING if change.closes else Colour.INFO
    picture = PodiumPicture(DEFAULT_LANGUAGE, prospect.podium) if prospect.podium else None
    return Reply(card=Card(title, body, fields, colour=colour), picture=picture)


def under_way(outcome: Outcome) -> Text:
    running = outcome.running
    begun = _("**{owner}**: “{season}” is under way.", owner=outcome.calendar.owner.name, season=running.label)
    return join(" ", [begun, ends_on(running.ends_at) if running.ends_at else None])


def podium_reply(post: PodiumPost, ending: Ending) -> Reply:
    podium, following = ending.podium, ending.following
    winners = [each.name for each in podium.medallists if each.rank == 1]
    over = _("🏁 **{owner}**: “{season}” is over.", owner=podium.title, season=podium.season)
    cheer = _("Congratulations, **{winners}**!", winners=winners) if 1 <= len(winners) <= 3 else None
    begun = _("“{season}” has begun.", season=following.label)
    ends = ends_on(following.ends_at) if following.ends_at else None
    text = lines(
        join(" ", [over, cheer]),
        join(" ", [begun, reset_words(following.keep), ends]),
        _open_reports(ending.open_reports),
    )
    return Reply(text if post.announces_end else None, picture=PodiumPicture(DEFAULT_LANGUAGE, podium), is_live=True)


def ends_on(at: int) -> Text:
    return _("It ends on {moment} ({ago}).", moment=moment_at(at), ago=Ago(moment_at(at)))


def regular_end(at: int) -> Text:
    return _("Seasons repeat here, so it will end on {moment}.", moment=moment_at(at))


def reset_words(keep: float | None) -> Text:
    if keep is None:
        return _("Everyone starts from zero points.")
    if keep == 0:
        return _("Full reset: everyone goes back to the starting rating.")
    if keep == 1:
        return _("Ratings carry over unchanged, and records start again.")
    return _("Soft reset: everyone keeps {share:.0%} of their distance from the starting rating.", share=keep)


def _start(change: Change, prospect: Prospect) -> Text:
    shifts = prospect.shifts if change.keep != 1 else []
    has_decay = any(each.shown != each.earned for each in shifts)
    return lines(
        raw("**{name}**", name=change.name) if change.name else None,
        reset_words(change.keep) if change.closes or change.keep is not None else None,
        regular_end(prospect.regular_end) if prospect.regular_end else None,
        *map(_shift, shifts),
        _("-# A reset changes earned ratings. Decay stays, and is taken off those that are shown.")
        if has_decay
        else None,
    )


def _shift(shift: Shift) -> Text:
    shown = raw("{before} → **{after}**", before=shift.shown[0], after=shift.shown[1])
    earned = raw("{before} → {after}", before=shift.earned[0], after=shift.earned[1])
    both = _("shown {shown}, earned {earned}", shown=shown, earned=earned)
    return raw("{name}: {figures}", name=shift.name, figures=shown if shift.shown == shift.earned else both)


def _end(change: Change, at: int, zone: ZoneInfo) -> Text:
    local = moment_at(at, zone)
    replaced = None if change.closes else change.running.ends_at
    return lines(
        _("**{day}, at the end of the day** ({zone})", day=local.date() - timedelta(days=1), zone=zone.key)
        if local.time() == time.min
        else raw("**{day}, {clock}** ({zone})", day=local.date(), clock=f"{local:%H:%M}", zone=zone.key),
        _("In your time zone: {moment} ({ago})", moment=local, ago=Ago(local)),
        _("Instead of {moment}", moment=moment_at(replaced)) if replaced else None,
    )


def _open_reports(count: int) -> Text | None:
    if not count:
        return None
    return _n(
        "{n} report from the old season is still open. If confirmed, it counts there and may change the podium.",
        "{n} reports from the old season are still open. If confirmed, they count there and may change the podium.",
        count,
    )
