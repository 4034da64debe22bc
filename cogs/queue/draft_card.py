"""A game's card while its players choose its teams and its map."""

from collections.abc import Sequence

from bot.chat import Card, Colour, Field, mention
from bot.chat.wording import short
from bot.features.queue.draft_views import DraftView, Member, Method, Step
from bot.features.queue.team_settings import TEAMS
from bot.i18n import Ago, Text, _, join, lines, raw
from bot.text.moments import moment_at
from cogs.games.card import CROWN, MARKS, bold_name, side_names

# Thirty of these lines have to fit in a card's body, and sixteen in a field.
_NAME_ROOM = 24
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
    body, turn = wording(view, when)
    # On a phone the fields are stacked, so the turn comes last, next to the controls.
    fields = [*(_team(view, side) for side in range(len(view.teams))), *_pool(view), turn]
    return Card(titles[view.step], body, fields, colour=Colour.WAITING)


def choices(view: DraftView) -> list[Text]:
    if view.step is Step.TEAM_VOTE:
        return [*map(TEAMS.words, Method)]
    return [raw("{name}", name=each) for each in view.maps]


def figures(member: Member) -> Text | None:
    positions = join("/", member.positions) if member.positions else None
    return None if member.rating is None and positions is None else join(" · ", [member.rating, positions])


def _vote(view: DraftView, when: Ago) -> tuple[Text, Field]:
    tally = (raw("`{n}` {choice}", n=n, choice=choice) for n, choice in zip(view.votes, choices(view), strict=True))
    late = view.undecided
    turn = lines(
        _("Still to vote: {names}.", names=join(", ", map(bold_name, late)))
        if len(late) <= _LATECOMERS_NAMED
        else None,
        _("{n} votes decide it at once. Otherwise the most votes win {when}.", n=view.majority, when=when),
        _("In a tie, the first on the list wins."),
    )
    return lines(*tally), Field(_("Everyone votes"), turn)


def _volunteers(view: DraftView, when: Ago) -> tuple[Text | None, Field]:
    turn = lines(
        _("The first two to press **Be a captain** pick the teams."),
        _("A place that is still free {when} goes to the best player.", when=when),
    )
    return None, Field(_("Who will lead?"), turn)


def _picks(view: DraftView, when: Ago) -> tuple[Text | None, Field]:
    turn = lines(
        _("{captain}, pick from the menu.", captain=_captain(view)),
        _("Time runs out {when}. I then make the pick that keeps the teams most even.", when=when),
    )
    late = _("Time ran out on the last turn, so I picked.") if view.was_late else None
    return late, Field(_turn_of(view), turn)


def _bans(view: DraftView, when: Ago) -> tuple[Text, Field]:
    def line(index: int, name: Text) -> Text:
        return raw("❌ ~~{name}~~" if index in view.bans else "🗺️ **{name}**", name=name)

    turn = lines(
        _("{captain}, ban a map. The last one left is played.", captain=_captain(view)),
        _("Time runs out {when}. I then ban one at random.", when=when),
    )
    late = _("Time ran out on the last turn, so I banned.") if view.was_late else None
    return lines(late, *(line(*each) for each in enumerate(choices(view)))), Field(_turn_of(view), turn)


def _captain(view: DraftView) -> object:
    captain = view.game.captains[view.side]
    return mention(captain.discord_id) if captain.discord_id else bold_name(captain)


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
        if not groups or sum(map(len, groups[-1])) + len(party) > 16:
            groups.append([])
        groups[-1].append(party)
    heading = _("Still to be picked") if view.step is Step.PICKS else _("Players")
    return [Field(heading, lines(*(join(" + ", map(_member, party)) for party in group))) for group in groups]


def _member(member: Member, *, crowned: bool = True) -> Text:
    name = raw("**{name}**", name=short(member.player.label, _NAME_ROOM))
    return join(" ", [CROWN if member.is_captain and crowned else None, name, figures(member)])
