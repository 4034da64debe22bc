"""`/poker`: equity, ICM, the EV of one spot, and the analysis of PokerCraft files."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.chat import Access, Call, Reply, command
from bot.chat.asking import asking
from bot.chat.client import ChatClient
from bot.features.poker.poker import calculate
from bot.questions import Answers
from bot.scoring.poker.amounts import parse_payouts, parse_stacks
from bot.scoring.poker.game import Assumptions, Method, Stage
from bot.scoring.poker.odds import odds, read_players
from bot.scoring.poker.prizes import QUICK_PLAYERS, deal, require_computable
from bot.scoring.poker.ranges import split_players
from bot.scoring.poker.spot import read_spot, value_spot
from cogs.poker.analysis import send_analysis
from cogs.poker.cards import deal_reply, odds_card, spot_card

Line = Range[str, 1, 1000]
Word = Range[str, 1, 100]

_BOARD = "The cards on the table, such as Kd 7h 4c; leave out before the flop"
_ASSUMPTIONS = {
    "method": "How to value an all-in; by default, as the mean of its outcomes",
    "payouts": "Prizes in dollars, first place first; by default 4, 3 and 2 buy-ins",
    "envelope": "The mean envelope in dollars; by default it leaves out the jackpots",
}
_METHODS = [
    app_commands.Choice(name="Mean of the outcomes", value="outcomes"),
    app_commands.Choice(name="Expected stack", value="expected-stack"),
]
_STAGES = [
    app_commands.Choice(name="Rush stage", value="rush"),
    app_commands.Choice(name="Final table", value="final"),
]


class Poker(commands.GroupCog, group_name="poker"):
    """Equity, ICM and all-in adjusted EV."""

    @command(Access.PLAYER)
    @app_commands.describe(hands="2 to 9 hands or ranges, such as AsKh vs QQ+, AKs", board=_BOARD)
    async def equity(self, call: Call, hands: Line, board: Word = "") -> None:
        """Each hand's share of the pot."""
        with call.core.workers.turn(call.actor.discord_id):
            players = split_players(hands)
            ranges, _cards = read_players(players, board)
            await call.defer()
            slow = any(len(combos) > 1 for combos in ranges)
            result = await calculate(call.core, call.actor, partial(odds, players, board), slow=slow)
        await call.reply(Reply(card=odds_card(result)))

    @command(Access.PLAYER)
    @app_commands.describe(
        stacks="Each player's chips, such as 5000 3000 2000",
        payouts="The prizes, first place first, such as 50 30 20",
    )
    async def icm(self, call: Call, stacks: Line, payouts: Line) -> None:
        """What each stack is worth in prize money, beside a split by chips."""

        async def attempt(call: Call, answers: Answers) -> None:
            chips, prizes = parse_stacks(stacks, answers), parse_payouts(payouts)
            require_computable(chips, prizes)
            await call.defer()
            shares = await calculate(
                call.core, call.actor, partial(deal, chips, prizes), slow=len(chips) > QUICK_PLAYERS
            )
            await call.reply(deal_reply(shares, len(prizes), call.server_language))

        await asking(call, attempt)

    @command(Access.PLAYER)
    @app_commands.describe(
        stage="The five-handed rush, or the final table",
        buy_in="In dollars",
        stacks="Before antes: yours, then the opponents', such as 1500 520; the rest are spread evenly",
        blinds="Such as 50/100, or 50/100/20 with the ante",
        hands="Who is all in, you first, such as AsAh vs 2s2d; leave out if you fold",
        board=_BOARD,
        players="How many are left in the tournament; by default 18 in the rush and 9 at the final table",
        positions="In the order of the stacks; by default bb btn",
        **_ASSUMPTIONS,
    )
    @app_commands.choices(stage=_STAGES, method=_METHODS)
    async def ev(
        self,
        call: Call,
        stage: Stage,
        buy_in: float,
        stacks: Line,
        blinds: Word,
        hands: Word = "",
        board: Word = "",
        players: int | None = None,
        positions: Word = "",
        method: Method = "outcomes",
        payouts: Word | None = None,
        envelope: float | None = None,
    ) -> None:
        """What one Mystery Battle Royale spot is worth in dollars."""
        assumed = Assumptions.typed(method, payouts, envelope)

        async def attempt(call: Call, answers: Answers) -> None:
            with call.core.workers.turn(call.actor.discord_id):
                spot = read_spot(
                    stage,
                    buy_in,
                    stacks,
                    blinds,
                    hands,
                    board=board,
                    players=players,
                    positions=positions,
                    assumptions=assumed,
                    answers=answers,
                )
                await call.defer()
                value = await calculate(call.core, call.actor, partial(value_spot, spot), slow=spot.slow)
            await call.reply(Reply(card=spot_card(spot, value, call.server_language)))

        await asking(call, attempt)

    @command(Access.PLAYER)
    @app_commands.describe(
        file="Hand histories from PokerCraft: the zip, or a text file",
        summaries="Tournament summaries from PokerCraft, for your real winnings",
        more="Another zip or text file of either kind",
        field="How many players to assume are left during the rush stage; by default 18",
        **_ASSUMPTIONS,
    )
    @app_commands.choices(method=_METHODS)
    async def analyze(
        self,
        call: Call,
        file: discord.Attachment,
        summaries: discord.Attachment | None = None,
        more: discord.Attachment | None = None,
        method: Method = "outcomes",
        payouts: Word | None = None,
        envelope: float | None = None,
        field: int | None = None,
    ) -> None:
        """Your real and all-in adjusted winnings in Mystery Battle Royale. Only you see the reply."""
        assumptions = Assumptions.typed(method, payouts, envelope, field)
        await send_analysis(call, [each for each in (file, summaries, more) if each], assumptions)


async def setup(bot: ChatClient) -> None:
    await bot.add_cog(Poker())
