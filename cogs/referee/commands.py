"""The `/referee` commands."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat import Access, Button, Call, Reply, Style, command
from bot.chat.access import person_of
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
from bot.chat.players import known_player, named_person
from bot.chat.rosters import Groups, gather_teams
from bot.chat.wording import short
from bot.core import draws
from bot.core.audit import MAX_REASON_LENGTH, Filter
from bot.core.context import Person
from bot.errors import UserError
from bot.features.absence import retiring
from bot.features.ladders import ladders
from bot.features.matches import result as results
from bot.features.matches import seating, views
from bot.features.matches.reports import UnsureGameError
from bot.features.referee import links, renaming, rulings
from bot.features.referee import night as nights
from bot.features.referee import players as player_rulings
from bot.features.referee.players import MAX_POINTS
from bot.i18n import Translator, _, lines
from bot.text.score import parse_score
from cogs.matches.lists import match_numbers
from cogs.matches.lobbies import gather_lobby
from cogs.matches.reporting import ask_if_scheduled, played_at
from cogs.referee import linking
from cogs.referee.disputes import disputes_page, refereed_match, resolve, waiting_numbers
from cogs.referee.editing import Edit
from cogs.referee.log import show_log
from cogs.referee.night import ResultList
from cogs.referee.preview import propose, propose_record

Reason = Range[str, 1, MAX_REASON_LENGTH]

_NUMBER = "The match's number"
_REASON = "Why. It goes into the log"
_MEMBER = "A member"
_NAME = "Or any player, by name"


class Referee(commands.GroupCog, group_name="referee"):
    """Settle disputes and correct the record."""

    @command(Access.MODERATOR)
    async def disputes(self, call: Call) -> None:
        """See the matches that are waiting for a moderator."""
        await disputes_page.handler(call, 1)

    @command(Access.MODERATOR)
    @app_commands.describe(number=_NUMBER, decision="Leave out to see the match first", reason=_REASON)
    @app_commands.choices(
        decision=[
            Choice(name="Uphold: count it as reported", value="uphold"),
            Choice(name="Correct: change the result", value="correct"),
            Choice(name="Void: do not count it", value="void"),
        ]
    )
    @app_commands.autocomplete(number=waiting_numbers)
    async def resolve(
        self,
        call: Call,
        number: MatchNumber | None = None,
        decision: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Settle a dispute, or any open report."""
        await resolve(call, number, decision, reason)

    @command(Access.MODERATOR)
    @app_commands.describe(
        winners=WHO_ON_A_SIDE,
        losers=WHO_ON_A_SIDE,
        draw="The two sides drew",
        score="The winners' points first: 3-1",
        players="For a lobby: mentions or names, winner first, with = for a tie",
        ladder=WHICH_LADDER,
        played="When it was played, if not just now: yesterday, 3h ago, 2026-03-14 19:30",
        reason=_REASON,
    )
    @app_commands.autocomplete(ladder=ladder_names)
    async def record(
        self,
        call: Call,
        winners: Roster | None = None,
        losers: Roster | None = None,
        draw: bool = False,
        score: ScoreText | None = None,
        players: Roster | None = None,
        ladder: LadderName | None = None,
        played: Moment | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Enter a match of any kind and date. Its players need not confirm it."""
        when = played_at(call, played)
        if score:
            parse_score(score)
        lobby = await _means_lobby(call, ladder, players, two_sided=any([winners, losers, draw, score]))

        async def with_sides(call: Call, sides: Groups) -> None:
            await enter(call, results.two_sides(sides[0], sides[1], int(not draw), score))

        async def enter(call: Call, result: results.Result) -> None:
            async def preview(call: Call, game_id: int | None) -> None:
                settling = Translator(call.server_language)(_("Match recorded by a moderator"))
                await propose_record(
                    call, partial(rulings.record, result, ladder, when, reason, game_id, settling=settling)
                )

            try:
                await preview(call, None)
            except UnsureGameError as unsure:
                await ask_if_scheduled(call, unsure, preview)

        if lobby:
            await gather_lobby(call, players, enter, await seating.likely(call.core, call.actor, ladder), private=True)
        else:
            await gather_teams(call, [winners, losers], draw, with_sides, private=True)

    @command(Access.MODERATOR)
    @app_commands.describe(
        ladder=WHICH_LADDER, played="When they were played, if not just now: last night, 2026-03-14 19:30"
    )
    @app_commands.autocomplete(ladder=ladder_names)
    async def night(self, call: Call, ladder: LadderName | None = None, played: Moment | None = None) -> None:
        """Enter many results at once, one to a line. Their players need not confirm them."""
        when = played_at(call, played)
        await nights.check_options(call.core, call.actor, ladder, when)
        await ResultList(ladder, when).ask("", call)

    @command(Access.MODERATOR)
    @app_commands.describe(
        number=_NUMBER,
        reason=_REASON,
        result="How it really ended",
        winners="Mentions, or names with commas between",
        losers="Mentions, or names with commas between",
        score="The winners' points first: 3-1. A single - removes the score",
        players="For a lobby: mentions or names, winner first, with = for a tie",
        played="When it was really played: yesterday, 2026-03-14 19:30",
        ladder="Move it to this ladder",
    )
    @app_commands.choices(
        result=[
            Choice(name="The other side won", value="reversed"),
            Choice(name="A draw", value="draw"),
            Choice(name="The side named first won", value="win"),
        ]
    )
    @app_commands.autocomplete(number=match_numbers, ladder=ladder_names)
    async def edit(
        self,
        call: Call,
        number: MatchNumber,
        reason: Reason,
        result: str | None = None,
        winners: Roster | None = None,
        losers: Roster | None = None,
        score: ScoreText | None = None,
        players: Roster | None = None,
        played: Moment | None = None,
        ladder: LadderName | None = None,
    ) -> None:
        """Change a match's players, result, score, date or ladder. Give only the reason to get a form."""
        view = await refereed_match(call, number)
        await Edit(view, reason, result, winners, losers, players, score, played, ladder).propose(call)

    @command(Access.MODERATOR)
    @app_commands.describe(number=_NUMBER, reason=_REASON)
    @app_commands.autocomplete(number=match_numbers)
    async def void(self, call: Call, number: MatchNumber, reason: Reason) -> None:
        """Strike out a match, as if it had never been played."""
        await propose(call, rulings.void((await refereed_match(call, number)).match, reason), Style.danger)

    @command(Access.MODERATOR)
    @app_commands.describe(number=_NUMBER, reason=_REASON)
    @app_commands.autocomplete(number=match_numbers)
    async def restore(self, call: Call, number: MatchNumber, reason: Reason | None = None) -> None:
        """Count a match that was voided or withdrawn, or that expired."""
        await propose(call, rulings.restore((await refereed_match(call, number)).match, reason))

    @command(Access.MODERATOR)
    @app_commands.describe(
        points="Negative to take points away",
        reason=_REASON,
        player=_MEMBER,
        name=_NAME,
        mode="Add the points (the default), or set the rating to them",
        ladder=WHICH_LADDER,
    )
    @app_commands.choices(mode=[Choice(name="Add the points", value="add"), Choice(name="Set the rating", value="set")])
    @app_commands.autocomplete(name=player_names, ladder=ladder_names)
    async def adjust(
        self,
        call: Call,
        points: Range[float, -MAX_POINTS, MAX_POINTS],
        reason: Reason,
        player: discord.User | None = None,
        name: PlayerName | None = None,
        mode: str = "add",
        ladder: LadderName | None = None,
    ) -> None:
        """Add points to a player's rating, or set it."""
        chosen, person = await ladders.pick(call.core, call.actor, ladder), await named_person(call, player, name)
        await propose(call, player_rulings.adjust(chosen, person, points, reason, absolute=mode == "set"))

    @command(Access.MODERATOR)
    @app_commands.describe(
        guest="A guest, or a name from an import. Leave out to see all the likely pairs",
        player="The member who it really is",
        name=_NAME,
        undo="Take back a link instead",
    )
    @app_commands.autocomplete(guest=linking.guest_names, name=player_names)
    async def link(
        self,
        call: Call,
        guest: PlayerName | None = None,
        player: discord.User | None = None,
        name: PlayerName | None = None,
        undo: bool = False,
    ) -> None:
        """Give a guest's whole history to a member, or to another guest."""
        if undo:
            await linking.offer_undo(call, guest, await named_person(call, player, name) if player or name else None)
        elif guest:
            pair = await known_player(call, guest), await named_person(call, player, name)
            await linking.propose_link(call, links.link(*pair))
        elif player or name:
            raise UserError(_("Name the `guest` too, or leave out every option to see all the likely pairs."))
        else:
            await linking.propose_likely.handler(call)

    @command(Access.MODERATOR)
    @app_commands.describe(guest="The guest's name now", name="Their new name")
    @app_commands.autocomplete(guest=linking.guest_names)
    async def rename(self, call: Call, guest: PlayerName, name: PlayerName) -> None:
        """Give a guest another name, on every ladder and in every league."""
        player = await known_player(call, guest)
        await call.defer(private=True)
        new = await renaming.rename(call.core, call.actor, player, name)
        await call.whisper(
            _("**{old}** is now **{new}**. In sheets, the old name still means them.", old=player.name, new=new)
        )

    @command(Access.MODERATOR)
    @app_commands.describe(reason=_REASON, player=_MEMBER, name=_NAME)
    @app_commands.autocomplete(name=player_names)
    async def ban(
        self, call: Call, reason: Reason, player: discord.User | None = None, name: PlayerName | None = None
    ) -> None:
        """Stop a player from reporting matches and from being ranked."""
        await call.defer(private=True)
        banned = await player_rulings.set_banned(
            call.core, call.actor, await named_person(call, player, name), True, reason
        )
        news = _(
            "**{name}** is off the tables and cannot report. That includes past seasons and their podiums, "
            "where those below move up. Their results still count for everyone else. "
            "`/referee unban` undoes all of this.",
            name=banned.label,
        )
        left = await draws.left_by(call.core, banned.id)
        withdrawn = _(
            "They are also out of {tournaments}. After an unban, `/tournament-admin add` brings them back there.",
            tournaments=[*map(short, left)],
        )
        await call.whisper(lines(news, withdrawn if left else None))

    @command(Access.MODERATOR)
    @app_commands.describe(player=_MEMBER, name=_NAME, back="Bring a retired player back", reason=_REASON)
    @app_commands.autocomplete(name=player_names)
    async def retire(
        self,
        call: Call,
        player: discord.User | None = None,
        name: PlayerName | None = None,
        back: bool = False,
        reason: Reason | None = None,
    ) -> None:
        """Take someone who has left off the ladders, without a ban, or bring them back."""
        await _retire(call, await named_person(call, player, name), reason, back=back)

    @command(Access.MODERATOR)
    @app_commands.describe(player=_MEMBER, name=_NAME, reason=_REASON)
    @app_commands.autocomplete(name=player_names)
    async def unban(
        self,
        call: Call,
        player: discord.User | None = None,
        name: PlayerName | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Lift a ban. The player comes back with the rating that they had."""
        await call.defer(private=True)
        freed = await player_rulings.set_banned(
            call.core, call.actor, await named_person(call, player, name), False, reason
        )
        await call.whisper(
            _("**{name}** is back on the tables, past ones too, and can report again.", name=freed.label)
        )

    @command(Access.MODERATOR)
    @app_commands.describe(
        player="Only what concerns this member",
        name=_NAME,
        number="Only this match",
        moderator="Only what this member did",
    )
    @app_commands.autocomplete(name=player_names, number=match_numbers)
    async def log(
        self,
        call: Call,
        player: discord.User | None = None,
        name: PlayerName | None = None,
        number: MatchNumber | None = None,
        moderator: discord.User | None = None,
    ) -> None:
        """See who did what, when and why."""
        subject = await named_person(call, player, name) if player or name else None
        match = (await views.glance(call.core, call.guild.id, number)).match.number if number else 0
        actor = person_of(moderator) if moderator else None
        await show_log(call, Filter(await _logged_id(call, subject), match, await _logged_id(call, actor)))


async def _retire(call: Call, person: Person, reason: str | None, *, back: bool) -> None:
    await call.defer(private=True)
    name = (await retiring.set_retired(call.core, call.actor, person, not back, reason)).label
    if back:
        await call.whisper(_("**{name}** is back, with the ratings that they had, less any decay.", name=name))
        return
    text = _(
        "**{name}** is retired: off the ladders' tables, and out of suggestions and challenges. "
        "Their results, their places in past seasons and their league points stay.",
        name=name,
    )
    await call.whisper(
        Reply(text, controls=[Button(_("Bring back"), lambda call: _retire(call, person, None, back=True))])
    )


async def _logged_id(call: Call, person: Person | None) -> int:
    return await player_rulings.logged_id(call.core, call.guild.id, person) if person else 0


async def _means_lobby(call: Call, ladder: str | None, players: str | None, *, two_sided: bool) -> bool:
    if players and two_sided:
        raise UserError(_("Give `players` for a lobby, or `winners` and `losers` for two sides, but not both."))
    if players or two_sided:
        return not two_sided
    return await rulings.would_record_a_lobby(call.core, call.actor, ladder)
