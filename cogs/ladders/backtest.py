"""The answer to `/ladder backtest`."""

from bot.chat import Button, Call, Reply
from bot.core.records import Ladder
from bot.features.ladders import backtest, rules
from bot.features.ladders.backtest import Candidate
from bot.features.ladders.pictures.calibration import CalibrationPicture
from bot.features.referee import switching
from bot.i18n import Text, _, join, lines, raw
from bot.scoring.ratings.kinds import switches_of
from bot.scoring.settings import Values
from cogs.referee.preview import propose


async def send_backtest(call: Call, ladder: Ladder, given: Values) -> None:
    """The rules that are given are tried in place of the ladder's own."""
    trial = rules.read_settings(ladder, given)
    await call.defer(private=True)
    with call.core.workers.turn(call.actor.discord_id):
        result = await backtest.run(call.core, call.actor, ladder, trial)
    tried = _(
        "Tried with {settings}. Nothing is saved: `/ladder rules` does that.",
        settings=[raw("{name} = {value}", name=name, value=str(value)) for name, value in trial.items()],
    )
    method = _("Each match is predicted from the ratings before it. The later half is scored, without draws.")
    by_pairs = _("A lobby is scored as its pairs of players.") if result.pairs > result.scored else None
    text = lines(
        result.conclusion,
        tried if trial else None,
        *map(_system_line, result.systems),
        raw("-# {method}", method=join(" ", [method, by_pairs])),
    )
    offered = [each for each in result.systems[1:] if each.kind in switches_of(result.systems[0].kind)]
    buttons = [_switch_button(ladder, each) for each in offered]
    await call.whisper(Reply(text, picture=CalibrationPicture(call.language, result), controls=buttons))


def _system_line(system: Candidate) -> Text:
    figures = _(
        "{rules}: log-loss {loss:.3f}, accuracy {accuracy:.1%}",
        rules=raw("**{system}**", system=system.label),
        loss=system.forecast.log_loss,
        accuracy=system.forecast.accuracy,
    )
    return raw("- {figures} · {standing}", figures=figures, standing=system.standing)


def _switch_button(ladder: Ladder, system: Candidate) -> Button:
    label = _("Preview a switch to {system}", system=system.label)
    return Button(label, lambda call: propose(call, switching.switch(ladder, system.kind)))
