"""`/tournament-admin settings`."""

from functools import partial

from bot.chat import Call
from bot.chat.panel import Panel, Part
from bot.chat.panel_card import Configuration
from bot.features.leagues import directory
from bot.features.tournaments import LIVE, running
from bot.features.tournaments.options import CHANGEABLE_IN_PLAY, settings_for
from bot.features.tournaments.state import State
from bot.i18n import _, raw
from bot.scoring.settings import OneOf, Picked, Setting, Settings, Values, values_of
from cogs.tournaments.shared import state_of

PLACES = _("Channel and league")
NO_LEAGUE = "0"
LEAGUES_OFFERED = 24


async def show_panel(call: Call, state: State) -> None:
    tournament = state.tournament
    leagues = await directory.of_guild(call.core, call.guild.id)
    offered = sorted(leagues, key=lambda each: (each.id != tournament.league_id, each.archived))[:LEAGUES_OFFERED]
    labels = {NO_LEAGUE: _("no league"), **{str(each.id): raw("{name}", name=each.name) for each in offered}}
    about_channel = _("Where its live message is, and where new games are announced")
    about_league = _("The league that gets its final places as an event")
    places = {
        "channel": Setting(
            "channel", tournament.channel_id or None, Picked("text", _("none")), PLACES, _("Channel"), about_channel
        ),
        "league": Setting("league", NO_LEAGUE, OneOf(labels), PLACES, _("League"), about_league),
    }
    if not leagues:
        del places["league"]
    part = Part(places, partial(_read_places, tournament.id, places), partial(_save_places, tournament.id))
    await Panel(partial(_read, tournament.id), partial(_save, tournament.id), parts=[part]).show(call)


async def _read(tournament_id: int, call: Call) -> Configuration:
    """What can no longer change is left out."""
    state = await state_of(call, tournament_id)
    settings = settings_for(state.plan.format) if state.tournament.status in LIVE else {}
    if state.has_started:
        settings = {name: each for name, each in settings.items() if name in CHANGEABLE_IN_PLAY}
    return Configuration(state.tournament.name, settings, values_of(state.options))


async def _save(tournament_id: int, call: Call, values: Values) -> Values:
    return await running.configure(call.core, call.actor, tournament_id, values)


async def _read_places(tournament_id: int, settings: Settings, call: Call) -> Configuration:
    tournament = (await state_of(call, tournament_id)).tournament
    return Configuration(
        "", settings, {"channel": tournament.channel_id or None, "league": str(tournament.league_id or 0)}
    )


async def _save_places(tournament_id: int, call: Call, values: Values) -> Values:
    if "channel" in values:
        return {"channel": await running.move(call.core, call.actor, tournament_id, values["channel"]) or None}
    return {
        "league": str(
            await running.set_league(call.core, call.actor, tournament_id, int(values["league"]) or None) or 0
        )
    }
