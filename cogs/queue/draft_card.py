"""A game's card while its players choose its teams and its map."""

from collections.abc import Sequence

from bot.chat import Card, Colour, Field
from bot.chat.wording import short
from bot.features.queue.draft_views import DraftView, Member, Method, Step
from bot.features.queue.team_settings import TEAMS
from bot.i18n import Ago, Text, _, join, lines, raw
from bot.text.moments import moment_at
from cogs.games.card import CROWN, MARKS, bold_names, side_names

_NAME_ROOM = 24
# With names no longer than that, a field has room for so many.
_PLAYERS_IN_A_FIELD = 12
_LATECOMERS_NAMED = 5


def draft_card(view: DraftView, name: Text) -> Card:
    titles = {
        Step.TEAM_VOTE: _("Vote on the teams: {name}", name=name),
        Step.VOLUNTEERS: _("Captains wanted: {name}", name=name),
        Step.PICKS: _("Draft: {name}", name=name),
        Step.MAP_VOTE: _("Vote on the map: {name}", name=name),
        Step.BANS: _("Map bans: {name}", name=name),
    }
    when = Ago(moment_at(view.game.deadline or 0))
    wording = {Step.VOLUNTEERS: _volunteers, Step.PICKS: _picks, Step.BANS: _bans}.get(view.step, _vote)
    # On a phone the fields are stacked, so the turn comes last, next to the controls.
    fields = [*(_team(view, side) for side in range(len(view.teams))), *_pool(view), wording(view, when)]
    return Card(titles[view.step], None, fields, colour=Colour.WAITING)


def choices(view: DraftView) -> list[Text]:
    if view.step is Step.TEAM_VOTE:
        return [*map(TEAMS.words, Method)]
    return [raw("{name}", name=each) for each in view.maps]


def figures(member: Member) -> Text | None:
    positions = join("/", member.positions) if member.positions else None
    return None if member.rating is None and positions is None else join(" · ", [member.rating, positions])


def _vote(view: DraftView, when: Ago) -> Field:
    tally = (raw("`{n}` {choice}", n=n, choice=choice) for n, choice in zip(view.votes, choices(view), strict=True))
    is_few = len(view.undecided) <= _LATECOMERS_NAMED
    turn = lines(
        *tally,
        _("Still to vote: {names}.", names=bold_names(view.undecided)) if is_few else None,
        _("{n} votes decide it at once. Otherwise the most votes win {when}.", n=view.majority, when=when),
        _("In a tie, the first on the list wins."),
    )
    return Field(_("Everyone votes"), turn)


def _volunteers(_view: DraftView, when: Ago) -> Field:
    turn = lines(
        _("The first two to press **Be a captain** pick the teams."),
        _("A place that is still free {when} goes to the best player.", when=when),
    )
    return Field(_("Who will lead?"), turn)


def _picks(view: DraftView, when: Ago) -> Field:
    turn = lines(
        _("Time ran out on the last turn, so I picked.") if view.was_late else None,
        _("Pick a player from the menu."),
        _("Time runs out {when}. I then make the pick that keeps the teams most even.", when=when),
    )
    return Field(_turn_of(view), turn)


def _bans(view: DraftView, when: Ago) -> Field:
    maps = (raw("~~{name}~~" if n in view.bans else "**{name}**", name=name) for n, name in enumerate(view.maps))
    turn = lines(
        _("Time ran out on the last turn, so I banned.") if view.was_late else None,
        join(" · ", maps),
        _("Ban a map. The last one left is played."),
        _("Time runs out {when}. I then ban one at random.", when=when),
    )
    return Field(_turn_of(view), turn)


def _turn_of(view: DraftView) -> Text:
    name = short(view.game.captains[view.side].label, _NAME_ROOM)
    return join(" ", [MARKS[view.side], _("{name}'s turn", name=name)])


def _team(view: DraftView, side: int) -> Field:
    team, size = view.teams[side], len(view.game.seats) // 2
    count = raw("{n}/{of}", n=len(team), of=size) if len(team) < size else None
    chance = None if view.chance is None else _("Chance to win: **{chance:.0%}**", chance=abs(side - view.chance))
    rows = (_member(each, crowned=size > 1) for each in team)
    return Field(join(" ", [MARKS[side], side_names(view.game)[side], count]), lines(*rows, chance), inline=True)


def _pool(view: DraftView) -> list[Field]:
    """In as many fields as it takes."""
    groups: list[list[Sequence[Member]]] = []
    for party in view.pool:
        if not groups or sum(map(len, groups[-1])) + len(party) > _PLAYERS_IN_A_FIELD:
            groups.append([])
        groups[-1].append(party)
    heading = _("Still to be picked") if view.step is Step.PICKS else _("Players")
    return [Field(heading, lines(*(join(" + ", map(_member, party)) for party in group))) for group in groups]


def _member(member: Member, *, crowned: bool = True) -> Text:
    name = raw("**{name}**", name=short(member.player.label, _NAME_ROOM))
    return join(" ", [CROWN if member.is_captain and crowned else None, name, figures(member)])
