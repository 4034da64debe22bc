"""What the wheel commands say."""

from bot.chat import Button, Card, Colour, Reply, Style, Upload, mention
from bot.chat.wording import short
from bot.core.records import Player
from bot.features.leagues import results
from bot.features.leagues.rewards import spin_reason
from bot.features.wheels import Played, spins
from bot.features.wheels.choices import Asked, Result
from bot.features.wheels.directory import Saved
from bot.features.wheels.grants import Grant
from bot.features.wheels.pictures import ComparisonPicture, OddsPicture
from bot.i18n import Ago, Text, Translator, _, _n, join, lines, raw
from bot.scoring.league.points import shown
from bot.scoring.wheel import Analysis, report
from bot.scoring.wheel.wording import describe_prize, percent
from bot.text.moments import moment_at

_MOST_NAMED = 25
_MOST_TURNS = 3
_MOST_DESCRIBED = 10
# A longer list of sectors goes into a file.
_MOST_DETAIL = 1500


def odds(analysis: Analysis, bet: float, language: str, *, in_league: bool) -> Reply:
    # Nothing is staked on a league's spin, so it has no return to player unless a trigger chance is set.
    summary = report.summary(analysis, bet, rtp=not in_league or analysis.wheel.trigger != 1)
    caveats = (raw("*{caveat}*", caveat=caveat) for caveat in report.caveats(analysis))
    head, details = lines(*summary, *caveats), lines(*report.details(analysis, bet))
    listed = Translator(language)(details)
    attached = [Upload("odds.txt", listed.encode())] if len(listed) > _MOST_DETAIL else []
    card = Card(None, head if attached else lines(head, "", details))
    return Reply(card=card, picture=OddsPicture.of(analysis, bet, language), uploads=attached)


def comparison(analysis: Analysis, bet: float, language: str) -> Reply:
    caveats = [*report.caveats(analysis)]
    return Reply(lines(*caveats) if caveats else None, picture=ComparisonPicture.of(analysis, bet, language))


def granted(saved: Saved, grant: Grant, spin_action: str, guest_action: str) -> Reply:
    named = [player for player in grant.players if not player.hidden][:_MOST_NAMED]
    others = len(grant.players) - len(named)
    heading = _n(
        "🎡 **{wheel}**: {n} spin a player, for bonus points in {league}",
        "🎡 **{wheel}**: {n} spins a player, for bonus points in {league}",
        grant.spins,
        wheel=saved.record.name,
        league=saved.league.name,
    )
    who = join(", ", [*map(_addressed, named), _("and {count} more", count=others) if others else None])
    if grant.event:
        who = _("Top finishers of {event}: {players}", event=results.title(grant.event), players=who)
    own = _("The moderator finished among them too, and another moderator has to grant that spin.")
    controls = []
    if any(not player.is_guest for player in grant.players):
        controls.append(Button(_("Spin"), spin_action, Style.success))
    if any(player.is_guest for player in grant.players):
        controls.append(Button(_("Moderator: spin for a guest"), guest_action))
    return Reply(
        lines(heading, who, own if grant.leaves_out_actor else None),
        controls=controls,
        notify=[player.discord_id for player in named if player.discord_id],
    )


def choice(result: Result, asked: Asked) -> Card:
    *earlier, turn = asked.offer.turns
    scale, won = result.bet * turn.multiplier, sum(each.won for each in earlier) * result.bet
    landed = _(
        "{player} has landed on **{sector}**, and picks one:",
        player=result.player.label,
        sector=join(" → ", [turn.sector.name, *turn.options]),
    )
    options = [
        lines(
            raw("**{name}**: {facts}", name=short(option.name), facts=report.option_facts(option, scale)),
            raw("-# {prize}", prize=describe_prize(own.prize, scale))
            if len(asked.options) <= _MOST_DESCRIBED
            else None,
        )
        for option, own in zip(asked.options, asked.offer.options, strict=True)
    ]
    notes = lines(
        _("Won on earlier turns: {points}.", points=shown(won, "+")) if won else None,
        _("With no pick, the best is taken {when}.", when=Ago(moment_at(asked.deadline))),
    )
    return Card(
        spin_reason(result.wheel.name, result.played.number),
        join("\n\n", [lines(landed, *options), notes]),
        footer=_("Worth is the average in points. Swing is how far a result tends to be from it."),
        colour=Colour.WAITING,
    )


def account(name: str, found: spins.Account) -> Reply:
    unspent = [
        _n("**{wheel}**: {n} spin to use", "**{wheel}**: {n} spins to use", count, wheel=wheel)
        for wheel, count in found.unspent.items()
    ]
    body = lines(*(unspent or [_("No spins to use.")]), "", *map(played_line, found.played))
    return Reply(card=Card(_("Spins: {name}", name=name), body))


def played_line(played: Played) -> Text:
    landings = [raw("{name} ({chance})", name=name, chance=percent(chance)) for name, chance in spins.landings(played)]
    path = join(" → ", ["…" if len(landings) > _MOST_TURNS else None, *landings[-_MOST_TURNS:]])
    points = _("waiting for a pick") if played.outcome.get("choosing") else shown(played.points, "+")
    return raw(
        "{number} · {points} · {wheel}: {path}",
        number=_("#{number}", number=played.number),
        points=_("~~{points}~~ reversed", points=points) if played.reversed else raw("**{points}**", points=points),
        wheel=played.wheel_name,
        path=path,
    )


def _addressed(player: Player) -> str:
    return mention(player.discord_id) if player.discord_id else player.name
