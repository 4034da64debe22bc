"""`/match`: report results and look them up."""

import re
from collections.abc import Sequence
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import Access, Call, Reply, command
from bot.chat.access import person_of
from bot.chat.audience import Audience
from bot.chat.options import (
    WHICH_LADDER,
    WHO_ON_A_SIDE,
    LadderName,
    MatchNumber,
    Moment,
    PlayerName,
    Roster,
    ScoreText,
    ladder_names,
    player_names,
)
from bot.chat.players import viewable_player
from bot.chat.rosters import Groups, gather_group, gather_teams
from bot.core.context import Person
from bot.errors import UserError
from bot.features.ladders import ladders
from bot.features.matches import result as results
from bot.features.matches import seating, stakes
from bot.features.matches.picks import Kind, Picks
from bot.features.matches.pictures.stakes import StakesPicture
from bot.features.matches.reports import Report
from bot.i18n import _
from bot.scoring.ratings.system import Format
from bot.text.score import parse_score
from cogs.matches import lists
from cogs.matches.lobbies import gather_lobby
from cogs.matches.picks_form import WHICH_CHARACTER, WHICH_MAP, PickName, names_of
from cogs.matches.report_form import LEADS
from cogs.matches.reporting import played_at, post_report

_VERSUS = re.compile(r"(?<=\S)\s+(?:vs\.?|versus|против)\s+(?=\S)", re.IGNORECASE)
_PLAYED = "When it was played, if not just now: yesterday, 3h ago, 2026-03-14 19:30"


class Matches(commands.GroupCog, group_name="match"):
    """Report matches and look them up."""

    @command(Access.PLAYER)
    @app_commands.describe(
        opponent="Who you played",
        result="How it went for you",
        score="Your points first: 3-1, or sets like 6-4 3-6 7-6(5)",
        ladder=WHICH_LADDER,
        played=_PLAYED,
        map=WHICH_MAP,
        character=WHICH_CHARACTER,
        opponent_character="Your opponent's character",
    )
    @app_commands.autocomplete(
        ladder=ladder_names, opponent_character=names_of(Kind.CHARACTER, Format.SIDES, opponents=True)
    )
    @app_commands.autocomplete(map=names_of(Kind.MAP, Format.SIDES), character=names_of(Kind.CHARACTER, Format.SIDES))
    async def report(
        self,
        call: Call,
        opponent: discord.Member,
        result: Literal["win", "loss", "draw"],
        score: ScoreText | None = None,
        ladder: LadderName | None = None,
        played: Moment | None = None,
        map: PickName | None = None,  # noqa: A002
        character: PickName | None = None,
        opponent_character: PickName | None = None,
    ) -> None:
        """Report a one-on-one match, for your opponent to confirm."""
        if opponent.id == call.actor.discord_id:
            raise UserError(_("You cannot play against yourself. Choose your opponent."))
        stated = results.two_sides([call.person], [person_of(opponent)], LEADS[result], score)
        picks = Picks(map, {call.person: character, person_of(opponent): opponent_character})
        await post_report(call, Report(stated, ladder, played_at(call, played), picks=picks))

    @command(Access.PLAYER)
    @app_commands.describe(
        winners=WHO_ON_A_SIDE,
        losers=WHO_ON_A_SIDE,
        draw="The two sides drew",
        score="Your side's points first: 10-7",
        ladder=WHICH_LADDER,
        played=_PLAYED,
        map=WHICH_MAP,
        character=WHICH_CHARACTER,
    )
    @app_commands.autocomplete(ladder=ladder_names)
    @app_commands.autocomplete(map=names_of(Kind.MAP, Format.SIDES), character=names_of(Kind.CHARACTER, Format.SIDES))
    async def teams(
        self,
        call: Call,
        winners: Roster | None = None,
        losers: Roster | None = None,
        draw: bool = False,
        score: ScoreText | None = None,
        ladder: LadderName | None = None,
        played: Moment | None = None,
        map: PickName | None = None,  # noqa: A002
        character: PickName | None = None,
    ) -> None:
        """Report a team match, for anyone on the other side to confirm."""
        when = played_at(call, played)
        if score:
            parse_score(score)

        async def post(call: Call, sides: Groups) -> None:
            stated = results.as_told_by(call.person, sides, draw, score)
            await post_report(call, Report(stated, ladder, when, picks=Picks(map, {call.person: character})))

        await gather_teams(call, [winners, losers], draw, post)

    @command(Access.PLAYER)
    @app_commands.describe(
        players="Mentions or names, winner first, with = for a tie. Leave out to pick from a menu",
        ladder=WHICH_LADDER,
        played=_PLAYED,
        map=WHICH_MAP,
        character=WHICH_CHARACTER,
    )
    @app_commands.autocomplete(ladder=ladder_names)
    @app_commands.autocomplete(map=names_of(Kind.MAP, Format.LOBBY), character=names_of(Kind.CHARACTER, Format.LOBBY))
    async def lobby(
        self,
        call: Call,
        players: Roster | None = None,
        ladder: LadderName | None = None,
        played: Moment | None = None,
        map: PickName | None = None,  # noqa: A002
        character: PickName | None = None,
    ) -> None:
        """Report an Auto Chess lobby, for half of its players to confirm."""
        when = played_at(call, played)

        async def post(call: Call, result: results.Result) -> None:
            await post_report(call, Report(result, ladder, when, picks=Picks(map, {call.person: character})))

        await gather_lobby(call, players, post, await seating.likely(call.core, call.actor, ladder))

    @command(Access.PLAYER)
    @app_commands.describe(
        players="Mentions or names, with vs between two teams. Name one to play them yourself", ladder=WHICH_LADDER
    )
    @app_commands.autocomplete(ladder=ladder_names)
    async def stakes(self, call: Call, players: Roster, ladder: LadderName | None = None) -> None:
        """See what each place would pay each player."""

        async def draw_all(call: Call, listed: Sequence[Person]) -> None:
            is_challenge = len(listed) == 1 and listed[0].discord_id != call.actor.discord_id
            await draw(call, [[*listed, call.person] if is_challenge else listed])

        async def draw(call: Call, groups: Groups) -> None:
            everyone = [person for group in groups for person in group]
            audience = Audience.for_figures_of(call, *await stakes.known_among(call.core, call.guild.id, everyone))
            await audience.defer()
            chart = await stakes.chart(call.core, call.actor, ladder, groups, audience.viewer)
            await audience.answer(Reply(picture=StakesPicture(call.language, chart)))

        if len(sides := _VERSUS.split(players, maxsplit=1)) == 2:
            await gather_teams(call, sides, True, draw)
        else:
            await gather_group(call, players, draw_all, await seating.likely(call.core, call.actor, ladder))

    @command(Access.PLAYER)
    async def pending(self, call: Call) -> None:
        """See your matches that are waiting to be confirmed."""
        await lists.show_pending(call)

    @command(Access.PLAYER)
    @app_commands.describe(player="Only this member's matches", name="Or a guest's, by name", ladder="Only this ladder")
    @app_commands.autocomplete(ladder=ladder_names, name=player_names)
    async def history(
        self,
        call: Call,
        player: discord.User | None = None,
        name: PlayerName | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """See past matches, newest first."""
        ladder_id = (await ladders.pick(call.core, call.actor, ladder)).id if ladder else 0
        player_id = (await viewable_player(call, player, name)).id if player or name else 0
        await lists.show_history(call, ladder_id, player_id)

    @command(Access.PLAYER)
    @app_commands.describe(number="The match's number")
    @app_commands.autocomplete(number=lists.match_numbers)
    async def show(self, call: Call, number: MatchNumber) -> None:
        """See a match, with the arithmetic behind each change."""
        await lists.show_match(call, number)
