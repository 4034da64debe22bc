"""The answer to `/ladder backtest`."""

from bot.chat import Call, Reply
from bot.core.records import Ladder
from bot.features.ladders import backtest, rules
from bot.features.ladders.pictures.calibration import CalibrationPicture
from bot.i18n import _, lines, raw
from bot.scoring.settings import Values


async def send_backtest(call: Call, ladder: Ladder, given: Values) -> None:
    """The rules that are given are tried in place of the ladder's own."""
    backtest.check_predicts(ladder)
    trial = rules.read_settings(ladder, given)
    await call.defer(private=True)
    with call.core.workers.turn(call.actor.discord_id):
        result = await backtest.run(call.core, call.actor, ladder, trial)
    tried = _(
        "Tried with {settings}. Nothing is saved: `/ladder rules` does that.",
        settings=[raw("{name} = {value}", name=name, value=str(value)) for name, value in trial.items()],
    )
    method = _("Each match is predicted from the ratings before it. The later half is scored, without draws.")
    text = lines(result.conclusion, tried if trial else None, raw("-# {method}", method=method))
    await call.whisper(Reply(text, picture=CalibrationPicture(call.language, result)))
