"""A moderator sets a tournament up, starts it, or calls it off."""

from dataclasses import replace
from typing import NamedTuple

from bot.core import changes, competitions, ledger
from bot.core.context import Actor, Core
from bot.core.previews import Plan, Planner, Snapshot
from bot.errors import UserError
from bot.features.ladders import choosing, ladders
from bot.features.leagues import directory
from bot.features.tournaments import logged, mending, seeding
from bot.features.tournaments import state as states
from bot.features.tournaments.options import CHANGEABLE_IN_PLAY, SETTINGS, Options, settings_for
from bot.features.tournaments.state import State
from bot.features.tournaments.topics import EVENT, NEWS, News
from bot.i18n import Markup, Text, _
from bot.scoring.ratings.kinds import format_of
from bot.scoring.ratings.sizes import Size
from bot.scoring.ratings.system import Format as Shape
from bot.scoring.settings import Values, values_of
from bot.scoring.tournaments import Format
from bot.text.names import checked_name, name_key
from storage import tournaments
from storage.engine.database import Reader, Writer
from storage.ladders import Ladder
from storage.leagues.leagues import League
from storage.tournaments import LIVE, Status

MAX_LIVE = 25


class Start(NamedTuple):
    name: str
    entrants: int
    left_out: tuple[str, ...]
    """Those who have not checked in, and teams that are not whole."""
    waiting: int


async def create(
    core: Core,
    actor: Actor,
    name: str,
    format_: Format,
    ladder: str | None = None,
    given: Values | None = None,
    league: League | None = None,
) -> int:
    """Opens its sign-up in the actor's channel, and returns its id."""
    actor.require_moderator()
    name, values = checked_name(name), _read(format_, given or {})
    async with core.db.write() as db:
        now, live = core.now(), await tournaments.live(db, actor.guild_id)
        if len(live) >= MAX_LIVE:
            raise UserError(_("A server can have {limit} tournaments at once. Finish or cancel one.", limit=MAX_LIVE))
        if any(name_key(each.name) == name_key(name) for each in live):
            raise UserError(_("There is already a tournament called “{name}”, and it is not over.", name=name))
        home = await _ladder(db, actor, now, ladder, format_, values)
        await _check_sizes(db, home, Options(**values))
        added = await tournaments.add(db, home, name, format_, values, actor.channel_id or 0, now)
        if league:
            await tournaments.update(db, added, league_id=(await directory.require_open(db, league)).id)
        await logged.CREATED.record(db, actor, now, name=name)
        await changes.TOURNAMENT.add(db, actor.guild_id, added)
    return added


def _read(format_: Format, given: Values) -> Values:
    if unused := [name for name in given if name not in settings_for(format_)]:
        raise UserError(_("{format} has no use for `{option}`.", format=format_.label, option=Markup(unused[0])))
    return {name: SETTINGS[name].read(value) for name, value in given.items()}


async def _ladder(db: Writer, actor: Actor, now: int, name: str | None, format_: Format, values: Values) -> Ladder:
    """Where several are open, the one that plays teams of its size."""
    shape = Shape.LOBBY if format_ is Format.LOBBIES else Shape.SIDES
    fitting = await ladders.candidates(db, actor, name, shape)
    if len(fitting) > 1:
        size = values.get("team_size", 1)
        fitting = [each for each in fitting if size in await choosing.team_sizes(db, each)] or fitting
    ladder = competitions.only(fitting) or await ladders.add_first(db, actor, now, shape)
    ladders.check_open(ladder)
    if format_of(ladder.kind) is not shape:
        raise UserError(
            _("{ladder} is a ladder for two sides, so it cannot hold a tournament of lobbies.", ladder=ladder.name)
            if shape is Shape.LOBBY
            else _(
                "{ladder} is a ladder for lobbies, so its tournaments have the format `lobbies`.", ladder=ladder.name
            )
        )
    return ladder


async def _check_sizes(db: Reader, ladder: Ladder, options: Options) -> None:
    """Only while it is set up: its games are then played out whatever the ladder's rules become."""
    if options.rated:
        shape = format_of(ladder.kind)
        size = Size.of(shape, [1] * options.lobby_size if shape is Shape.LOBBY else [options.team_size] * 2)
        choosing.check_size(ladder, (await ledger.rulebook(db, ladder)).current, size)


async def configure(core: Core, actor: Actor, tournament_id: int, given: Values) -> Values:
    """Returns what those settings were."""
    actor.require_moderator()
    async with core.db.write() as db:
        state = await states.load(db, actor.guild_id, tournament_id, *LIVE)
        tournament, values = state.tournament, _read(state.plan.format, given)
        was = {name: values_of(state.options)[name] for name in values}
        if was == values:
            return was
        if state.has_started and values.keys() - CHANGEABLE_IN_PLAY:
            raise UserError(_("{tournament} has started, so that can no longer change.", tournament=tournament.name))
        if "team_size" in values and state.entrants:
            raise UserError(_("The team size cannot change once anyone has signed up."))
        settings = {**tournament.settings, **values}
        options = Options(**settings)
        if not state.has_started:
            await _check_sizes(db, tournament.ladder, options)
        await tournaments.update(db, tournament.id, settings=settings)
        await mending.tell_promoted(
            db, tournament, state.signed_up[: state.options.cap], state.signed_up[: options.cap]
        )
        await logged.CONFIGURED.record(db, actor, core.now(), name=tournament.name, was=was, now=values)
        await mending.mend(db, tournament, core.now(), refit=True)
    return was


async def set_league(core: Core, actor: Actor, tournament_id: int, league_id: int | None) -> int | None:
    """Where its final places are recorded, even if it is over. Returns the one that it had."""
    actor.require_moderator()
    async with core.db.write() as db:
        tournament = (await states.load(db, actor.guild_id, tournament_id, *LIVE, Status.FINISHED)).tournament
        if league_id == tournament.league_id:
            return league_id
        if tournament.event_id:
            raise UserError(_("Its places are already an event of a league. `/league-admin void` takes that back."))
        league = await directory.by_id(db, actor.guild_id, league_id) if league_id else None
        if league:
            await directory.require_open(db, league)
        await tournaments.update(db, tournament.id, league_id=league_id)
        await EVENT.add(db, actor.guild_id, tournament.id)
        await logged.LEAGUE_SET.record(db, actor, core.now(), name=tournament.name, league=league and league.name)
    return tournament.league_id


async def move(core: Core, actor: Actor, tournament_id: int, channel_id: int | None) -> int:
    """Its live message and its new games go there. Returns the channel that it had."""
    actor.require_moderator()
    async with core.db.write() as db:
        tournament = (await states.load(db, actor.guild_id, tournament_id, *LIVE)).tournament
        if not channel_id:
            raise UserError(_("A tournament needs a channel for its games."))
        if channel_id != tournament.channel_id:
            if tournament.card_id:
                await changes.TAKE_DOWN.add(db, actor.guild_id, (tournament.channel_id, tournament.card_id))
            await tournaments.update(db, tournament.id, channel_id=channel_id, card_id=None)
            await mending.mend(db, tournament, core.now())
    return tournament.channel_id


async def open_check_in(core: Core, actor: Actor, tournament_id: int) -> None:
    """Guests cannot press a button, so they count as here."""
    actor.require_moderator()
    async with core.db.write() as db:
        state = await states.load(db, actor.guild_id, tournament_id, Status.SIGNUP)
        tournament = state.tournament
        if not tournament.checking_in:
            guests = [each.id for each in state.entrants if all(player.is_guest for player in each.players)]
            await tournaments.update_entrants(db, guests, checked_in=True)
            await tournaments.update(db, tournament.id, checking_in=True)
            await logged.CHECK_IN.record(db, actor, core.now(), name=tournament.name)
        await NEWS.add(db, actor.guild_id, (tournament.id, News.CHECK_IN.value, 0))
        await changes.TOURNAMENT.add(db, actor.guild_id, tournament.id)


def starting(tournament_id: int) -> Planner[Start, Start]:
    async def plan(snapshot: Snapshot) -> Plan[Start, Start]:
        actor = snapshot.actor
        actor.require_moderator()
        state = await states.load(snapshot.db, actor.guild_id, tournament_id, Status.SIGNUP)
        tournament, cap = state.tournament, state.options.cap
        ladders.check_open(tournament.ladder)
        here = [each for each in state.signed_up if each.checked_in or not tournament.checking_in]
        state.plan.check(len(playing := here[:cap]))
        present = {each.id for each in here}
        left_out = tuple(each.name for each in state.entrants if each.id not in present)
        outcome = Start(tournament.name, len(playing), left_out, len(here[cap:]))

        async def write(db: Writer, now: int) -> Start:
            order = await seeding.in_order(db, replace(state, entrants=playing), now)
            await tournaments.remove_entrants(db, {each.id for each in state.entrants} - {each.id for each in order})
            await tournaments.number_entrants(db, "seed", {each.id: seed for seed, each in enumerate(order, 1)})
            await tournaments.update(db, tournament.id, status=Status.RUNNING, started_at=now, checking_in=False)
            await logged.STARTED.record(db, actor, now, name=tournament.name)
            await mending.mend(db, tournament, now)
            return outcome

        return Plan(outcome, write)

    return plan


def cancelling(tournament_id: int) -> Planner[Text, Text]:
    async def plan(snapshot: Snapshot) -> Plan[Text, Text]:
        snapshot.actor.require_moderator()
        state = await states.load(snapshot.db, snapshot.actor.guild_id, tournament_id, *LIVE)
        tournament = state.tournament

        async def write(db: Writer, now: int) -> Text:
            await tournaments.update(db, tournament.id, status=Status.CANCELLED, ended_at=now)
            await logged.CANCELLED.record(db, snapshot.actor, now, name=tournament.name)
            await mending.mend(db, tournament, now)
            return _("{tournament} was cancelled.", tournament=tournament.name)

        return Plan(_cancel_question(state), write)

    return plan


def _cancel_question(state: State) -> Text:
    name = state.tournament.name
    if not state.has_started:
        return _("Cancel **{tournament}**? Its sign-up closes, and it cannot be opened again.", tournament=name)
    return _(
        "Cancel **{tournament}**? It ends with no winner, and cannot be taken up again. "
        "Games still to be played are called off, and those that were played stay on the ladder.",
        tournament=name,
    )
