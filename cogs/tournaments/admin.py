"""`/tournament-admin`."""

from dataclasses import dataclass

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.chat import Access, Call, Card, Reply, Style, command, reach
from bot.chat.lists import Listed, TypedList
from bot.chat.options import WHICH_LADDER, LadderName, Roster, ScoreText, ladder_names, league_names
from bot.chat.previews import Proposal
from bot.chat.setting_options import setting_options
from bot.chat.wording import short
from bot.core import competitions
from bot.core.previews import Planner, Preview
from bot.errors import UserError
from bot.features.tournaments import LIVE, Status, choosing, entries, running, seeding
from bot.features.tournaments.options import FIRST_COME, RANDOM, RATINGS, SEEDINGS, SETTINGS
from bot.features.tournaments.running import Start
from bot.features.tournaments.state import State
from bot.i18n import Text, _, _n, join, lines
from bot.scoring.settings import Values
from bot.scoring.tournaments import Format
from bot.text.roster import Purpose
from cogs.matches.wording import card_link
from cogs.tournaments import posts, refereeing
from cogs.tournaments.message import LISTED, listed
from cogs.tournaments.panel import show_panel
from cogs.tournaments.shared import Asking, Name, entrant_names, has_all, state_of, tournament_names, which_tournament

# The rest are in the panel.
AT_CREATION = (
    *("team_size", "cap", "rated", "best_of", "third_place", "reset", "cycles", "groups", "rounds", "advance"),
    *("lobby_size", "threads", "deadline_hours", "round_days"),
)
FORMATS = [
    Choice(name="Single elimination", value="single"),
    Choice(name="Double elimination", value="double"),
    Choice(name="Round robin", value="round_robin"),
    Choice(name="Swiss", value="swiss"),
    Choice(name="Lobbies, for free-for-all games", value="lobbies"),
]
ORDERS = [
    Choice(name="By rating", value=RATINGS),
    Choice(name="At random", value=RANDOM),
    Choice(name="In the order of signing up", value=FIRST_COME),
]
WHO = "A mention, a player's name or a team's"
LEFT_OUT_NAMED = 20


class TournamentAdmin(commands.GroupCog, group_name="tournament-admin"):
    """Run a tournament."""

    @command(Access.MODERATOR)
    @app_commands.describe(
        name="What the tournament is called",
        format="How it is played",
        ladder=WHICH_LADDER,
        league="A league that gets the final places as an event",
    )
    @app_commands.choices(format=FORMATS)
    @app_commands.autocomplete(ladder=ladder_names, league=league_names)
    @setting_options(SETTINGS[name] for name in AT_CREATION)
    async def create(
        self,
        call: Call,
        name: Name,
        format: str,  # noqa: A002
        ladder: LadderName | None = None,
        given: Values | None = None,
        league: Name | None = None,
    ) -> None:
        """Open the sign-up for a tournament in this channel."""
        reach.require_posting(call.interaction)
        await call.defer()
        scored_in = await competitions.pick_league(call.core, call.actor, league) if league else None
        added = await running.create(call.core, call.actor, name, Format(format), ladder, given, scored_in)
        await posts.answer_with_message(call, added)

    @command(Access.MODERATOR)
    @which_tournament
    @app_commands.autocomplete(tournament=tournament_names)
    async def settings(self, call: Call, tournament: Name | None = None) -> None:
        """Change a tournament's format options, match lengths, deadlines and more."""
        await call.defer(private=True)
        await show_panel(call, await choosing.pick(call.core, call.actor, tournament, *(() if tournament else LIVE)))

    @command(Access.MODERATOR)
    @which_tournament
    @app_commands.describe(
        players="Mentions, or names with commas between. Teams are taken in this order",
        team="The team's name, if you add one team",
    )
    @app_commands.autocomplete(tournament=tournament_names)
    async def add(self, call: Call, players: Roster, team: Name | None = None, tournament: Name | None = None) -> None:
        """Enter members or guests, or bring back someone who withdrew."""
        await call.defer(private=True)
        state = await choosing.pick(call.core, call.actor, tournament, *LIVE, suits=lambda each: not each.has_started)
        if state.has_started:
            if not choosing.entrants_called(state, players):
                raise UserError(_("{tournament} has already started.", tournament=state.tournament.name))
            await Asking(entries.reinstating(state.tournament.id, choosing.entrant_called(state, players).id)).offer(
                call
            )
            return

        async def enter(call: Call, typed: Listed) -> None:
            await call.defer(private=True)
            everyone = [person for person, _entry in typed]
            now = await entries.add(call.core, call.actor, state.tournament.id, everyone, team)
            await call.whisper(_added(now))

        await TypedList(Purpose.GROUP, enter, private=True).read(call, players)

    @command(Access.MODERATOR)
    @which_tournament
    @app_commands.describe(player=WHO)
    @app_commands.autocomplete(player=entrant_names, tournament=tournament_names)
    async def remove(self, call: Call, player: Name, tournament: Name | None = None) -> None:
        """Take an entrant out. After the start, they forfeit the games that they have left."""
        await call.defer(private=True)
        state = await choosing.pick(call.core, call.actor, tournament, *LIVE, suits=has_all(player))
        await Asking(entries.withdrawing(state.tournament.id, choosing.entrant_called(state, player).id)).offer(call)

    @command(Access.MODERATOR)
    @which_tournament
    @app_commands.describe(
        players="The top seeds, best first. For a team, any one of its players", by="The order of all the others"
    )
    @app_commands.choices(by=ORDERS)
    @app_commands.autocomplete(tournament=tournament_names)
    async def seed(
        self, call: Call, players: Roster | None = None, by: str | None = None, tournament: Name | None = None
    ) -> None:
        """See the seeds, or set them by rating, at random or by hand."""
        await call.defer(private=True)
        state = await choosing.pick(call.core, call.actor, tournament, Status.SIGNUP)
        top = choosing.entrants_listed(state, players) if players else []
        order = await seeding.seed(call.core, call.actor, state.tournament.id, by, [each.id for each in top])
        how = SEEDINGS[by or state.options.seeding]
        footer = _("Anyone who is not seeded by hand is seeded at the start, {how}.", how=how)
        body = listed(state, order, LISTED) if order else _("nobody yet")
        await call.whisper(
            Reply(card=Card(_("Seeds of {tournament}", tournament=state.tournament.name), body, (), footer))
        )

    @command(Access.MODERATOR, "check-in")
    @which_tournament
    @app_commands.autocomplete(tournament=tournament_names)
    async def check_in(self, call: Call, tournament: Name | None = None) -> None:
        """Ask everyone who signed up to check in. Those who do not are left out at the start."""
        await call.defer(private=True)
        state = await choosing.pick(call.core, call.actor, tournament, Status.SIGNUP)
        await running.open_check_in(call.core, call.actor, state.tournament.id)
        await call.whisper(_("Check-in is open. To check someone in yourself, use `/tournament-admin add`."))

    @command(Access.MODERATOR)
    @which_tournament
    @app_commands.autocomplete(tournament=tournament_names)
    async def start(self, call: Call, tournament: Name | None = None) -> None:
        """Close the sign-up, make the draw and announce the first games."""
        await call.defer(private=True)
        state = await choosing.pick(call.core, call.actor, tournament, Status.SIGNUP)
        await _Starting(state.tournament.id).offer(call)

    @command(Access.MODERATOR)
    @which_tournament
    @app_commands.describe(
        winner=WHO,
        loser="Needed only if the winner has several games to play",
        score="The winner's side first, such as 2-1",
        draw="If neither side won",
        players="For a lobby: its players in finishing order",
    )
    @app_commands.autocomplete(winner=entrant_names, loser=entrant_names, tournament=tournament_names)
    async def result(
        self,
        call: Call,
        winner: Name | None = None,
        loser: Name | None = None,
        score: ScoreText | None = None,
        draw: bool = False,
        players: Roster | None = None,
        tournament: Name | None = None,
    ) -> None:
        """Enter the result of a tournament's game. It counts at once."""
        if players and not (winner or loser):
            await refereeing.enter_order(call, tournament, players, draw, score)
        elif (winner or loser or draw) and not players:
            await refereeing.enter_duel(call, tournament, winner, loser, draw, score)
        else:
            raise UserError(
                _("Give the `winner` of a game for two sides, or else a lobby's `players` in finishing order.")
            )

    @command(Access.MODERATOR)
    @which_tournament
    @app_commands.describe(
        player="Who did not play: a mention, a player's name or a team's",
        opponent="Needed only if they have several games to play",
        both="If neither side played. In a knockout, both are then out",
        undo="Take back their latest forfeit",
    )
    @app_commands.autocomplete(player=entrant_names, opponent=entrant_names, tournament=tournament_names)
    async def forfeit(
        self,
        call: Call,
        player: Name,
        opponent: Name | None = None,
        both: bool = False,
        undo: bool = False,
        tournament: Name | None = None,
    ) -> None:
        """Give a game to the other side, with no change to any rating."""
        await refereeing.forfeit(call, tournament, player, opponent, both=both, undo=undo)

    @command(Access.MODERATOR)
    @which_tournament
    @app_commands.autocomplete(tournament=tournament_names)
    async def cancel(self, call: Call, tournament: Name | None = None) -> None:
        """End a tournament with no winner. Games that were played stay on the ladder."""
        await call.defer(private=True)
        state = await choosing.pick(call.core, call.actor, tournament, *LIVE)
        await Asking(running.cancelling(state.tournament.id)).offer(call)


def _added(state: State) -> Text:
    entered, waiting = len(state.signed_up[: state.options.cap]), len(state.signed_up[state.options.cap :])
    name = state.tournament.name
    return join(
        " ",
        [
            _n("✅ **{name}** now has {n} entrant.", "✅ **{name}** now has {n} entrants.", entered, name=name),
            _("On its waiting list: {n}.", n=waiting) if waiting else None,
        ],
    )


@dataclass(frozen=True)
class _Starting(Proposal[Start, Start]):
    """It asks first only if somebody would be left out."""

    tournament_id: int

    async def planner(self, call: Call) -> Planner[Start, Start]:
        return running.starting(self.tournament_id)

    async def show(self, call: Call, preview: Preview[Start]) -> None:
        start = preview.outcome
        if not (start.left_out or start.waiting):
            await self.confirm(preview, call)
            return
        named = [*map(short, start.left_out[:LEFT_OUT_NAMED]), *(["…"] if start.left_out[LEFT_OUT_NAMED:] else [])]
        question = lines(
            _n(
                "Start **{name}** with {n} entrant?",
                "Start **{name}** with {n} entrants?",
                start.entrants,
                name=start.name,
            ),
            _("Left out, for not checking in or for a teammate's missing answer: {names}.", names=named)
            if named
            else None,
            _("Left on the waiting list: {n}.", n=start.waiting) if start.waiting else None,
        )
        await self.ask(call, preview, Reply(question), style=Style.success)

    async def done(self, call: Call, result: Start) -> None:
        news = _n(
            "🏆 **{name}** has started, with {n} entrant.",
            "🏆 **{name}** has started, with {n} entrants.",
            result.entrants,
            name=result.name,
        )
        await call.whisper(join(" ", [news, card_link((await state_of(call, self.tournament_id)).tournament)]))
