"""Options that several commands take: their limits and their autocompletes."""

from discord.app_commands import Choice, Range

from bot.chat import Call, completer
from bot.core import competitions, people
from bot.text.moments import MAX_MOMENT_LENGTH
from bot.text.roster import MAX_ROSTER_LENGTH
from bot.text.score import MAX_SCORE_LENGTH
from storage.ladders import Ladder
from storage.leagues.leagues import League

WHICH_LADDER = "The ladder, if there are several"
WHICH_LEAGUE = "The league, if there are several"
WHO_ON_A_SIDE = "Mentions, or names with commas between. Leave out to pick from a menu"
WHICH_ENCODING = "If names come out garbled: utf-8, cp1251, cp1252"
WHICH_DATE_ORDER = "How to read a date such as 01/02/2025"
DATE_ORDERS = [
    Choice(name="Day first (dmy)", value="dmy"),
    Choice(name="Month first (mdy)", value="mdy"),
    Choice(name="Year first (ymd)", value="ymd"),
]

LadderName = Range[str, 1, 100]
PlayerName = Range[str, 1, 100]
Roster = Range[str, 1, MAX_ROSTER_LENGTH]
ScoreText = Range[str, 1, MAX_SCORE_LENGTH]
Moment = Range[str, 1, MAX_MOMENT_LENGTH]
MatchNumber = Range[int, 1, 2**53 - 1]


@completer
async def ladder_names(call: Call, typed: str) -> list[str]:
    return await competitions.suggest(call.core, call.guild.id, Ladder, typed)


@completer
async def league_names(call: Call, typed: str) -> list[str]:
    return await competitions.suggest(call.core, call.guild.id, League, typed)


@completer
async def player_names(call: Call, typed: str) -> list[str]:
    return [player.label for player in await people.search(call.core, call.guild.id, typed, limit=25)]
