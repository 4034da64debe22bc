"""A tournament's live message: who has signed up, and then its bracket or table."""

from collections.abc import Sequence

from bot.chat import Button, Card, Colour, Field, Menu, Option, Reply, Style
from bot.chat.compose import MAX_MENU_OPTIONS
from bot.chat.controls import Control, action_of
from bot.chat.wording import short
from bot.features.tournaments import Entrant, Status, pictures, views
from bot.features.tournaments.chances import has_chances
from bot.features.tournaments.sections import current_section, sections, title_of
from bot.features.tournaments.state import State
from bot.i18n import Text, _, _n, _p, join, lines, raw

# What fits a card's body and a field. **Everyone** has the rest.
LISTED, LISTED_IN_A_FIELD = 48, 10
NAME_ROOM = 56
MAX_MENUS = 3


def tournament_reply(state: State, language: str, section: int | None = None, highlight: int | None = None) -> Reply:
    if not state.has_started:
        return _sign_up(state)
    view, tournament_id = views.view_of(state), state.tournament.id
    parts = sections(state.draw)
    index = current_section(state.draw) if section is None else min(section, len(parts) - 1)
    options = [Option(title_of(each), str(n), selected=n == index) for n, each in enumerate(parts)]
    # A draw with more sections than its menus hold shows those around this one.
    first = max(0, index - MAX_MENUS * MAX_MENU_OPTIONS // 2) if len(parts) > MAX_MENUS * MAX_MENU_OPTIONS else 0
    controls: list[Control] = [
        Menu(
            _("Another section"), action_of("tournament.section", tournament_id, n), options[at : at + MAX_MENU_OPTIONS]
        )
        for n, at in enumerate(range(first, len(parts), MAX_MENU_OPTIONS)[:MAX_MENUS])
        if len(parts) > 1
    ]
    controls.append(Button(_("Find me"), action_of("tournament.me", tournament_id), Style.primary))
    if state.tournament.status is Status.RUNNING:
        controls.append(Button(_("My next game"), action_of("tournament.next", tournament_id)))
    if has_chances(state):
        controls.append(Button(_("Title chances"), action_of("tournament.chances", tournament_id)))
    picture = pictures.section_picture(language, view, index, highlight)
    return Reply(_headline(state), picture=picture, controls=controls)


def _headline(state: State) -> Text:
    tournament = state.tournament
    if tournament.status is Status.CANCELLED:
        news = views.STATUS_LABELS[tournament.status]
    elif champion := state.draw.champion:
        news = _("Won by **{name}**", name=short(state.by_seed[champion].name))
    elif state.draw.to_pair:
        news = _("Round {number} is being paired", number=state.draw.to_pair)
    else:
        news = _n("{n:,} game to play now", "{n:,} games to play now", len(state.ready))
    return raw("🏆 **{name}** · {news}", name=tournament.name, news=news)


def _sign_up(state: State) -> Reply:
    tournament, options, signed_up = state.tournament, state.options, state.signed_up
    title = raw("🏆 {name}", name=tournament.name)
    if tournament.status is Status.CANCELLED:
        return Reply(card=Card(title, views.STATUS_LABELS[tournament.status], colour=Colour.MUTED))
    entered, waiting, forming = signed_up[: options.cap], signed_up[options.cap :], state.entrants[len(signed_up) :]
    is_capped = "cap" in tournament.settings
    body = lines(
        terms_line(state),
        _("**Check-in is open.** Press **Check in**, or you are left out at the start.")
        if tournament.checking_in
        else _("Sign-up is open until a moderator starts it."),
        "",
        _("**Signed up: {n} of {cap}**", n=len(entered), cap=options.cap)
        if is_capped
        else _("**Signed up: {n}**", n=len(entered)),
        listed(state, entered, LISTED) if entered else None,
    )
    fields = [
        Field(heading, listed(state, some, LISTED_IN_A_FIELD))
        for heading, some in ((_("Waiting list"), waiting), (_("Waiting for teammates"), forming))
        if some
    ]
    join_label = _("Enter a team") if options.team_size > 1 else _("Sign up")
    controls = [
        Button(join_label, action_of("tournament.join", tournament.id), Style.success),
        Button(_p("tournament", "Withdraw"), action_of("tournament.leave", tournament.id)),
    ]
    if tournament.checking_in:
        controls.insert(0, check_in_button(state))
    if len(entered) > LISTED or max(len(waiting), len(forming)) > LISTED_IN_A_FIELD:
        controls.append(Button(_("Everyone"), action_of("tournament.entrants", tournament.id, 1)))
    return Reply(card=Card(title, body, fields, colour=Colour.WAITING), controls=controls)


def check_in_button(state: State) -> Button:
    return Button(_("Check in"), action_of("tournament.check-in", state.tournament.id), Style.primary)


def terms_line(state: State) -> Text:
    options, ladder = state.options, short(state.tournament.ladder.name)
    return join(
        " · ",
        [
            state.plan.format.label,
            _("{size}v{size}", size=options.team_size) if options.team_size > 1 else None,
            _("best of {number}", number=options.best_of) if options.best_of else None,
            _("rated on {ladder}", ladder=ladder) if options.rated else _("unrated"),
        ],
    )


def listed(state: State, entrants: Sequence[Entrant], most: int, first: int = 1) -> Text:
    def line(number: int, entrant: Entrant) -> Text:
        members = ", ".join(player.label for player in entrant.players)
        name = short(f"{short(entrant.team, 24)} ({members})" if entrant.team else entrant.name, NAME_ROOM)
        mark = "✅" if state.tournament.checking_in and entrant.checked_in else None
        return join(" ", [raw("`{n}` {name}", n=number, name=name), mark])

    more = _("{n} more", n=len(entrants) - most) if len(entrants) > most else None
    return lines(*(line(*each) for each in enumerate(entrants[:most], first)), more)
