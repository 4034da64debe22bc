"""A picture of each kind and state, for any language and names."""

import random
from dataclasses import fields, replace
from datetime import UTC, datetime, timedelta
from itertools import accumulate, cycle, islice

from bot.features.boards.pictures.recap import RecapPicture
from bot.features.boards.recaps import Recap, Tally, Upset
from bot.features.ladders.backtest import Backtest
from bot.features.ladders.model import Leaderboard, Placings, Record, Row
from bot.features.ladders.pictures.calibration import CalibrationPicture
from bot.features.ladders.pictures.leaderboard import LeaderboardPicture
from bot.features.matches.pictures.stakes import StakesPicture
from bot.features.matches.stakes import Stake, Stakes
from bot.features.seasons.model import Medallist, Podium
from bot.features.seasons.pictures.podium import PodiumPicture
from bot.features.stats.model import Partner, Profile, Title
from bot.features.stats.pictures.profile import ProfilePicture
from bot.i18n import raw
from bot.scoring.ratings.backtest import Bin, Comparison, Forecast, Verdict
from bot.scoring.ratings.systems.autochess import AutoChess
from storage.ladders import Ladder

PLAIN = ("Otter", "Marten", "Рысь", "Snow Leopard", "kestrel_77", "Badger", "Выдра", "Heron", "Stoat", "Wolverine")
AWKWARD = (
    "Рысь Өмүрбек " * 4,
    "李小龙 さくら 김민준",
    "محمد الأمين",
    "שלום עולם",
    "ผู้เล่น नमस्ते",
    "🦊🔥😀👍🏽🇰🇬❤️",
    "𝓕𝓪𝓷𝓬𝔂 𝔊𝔬𝔱𝔥 ⓐⓑ",
    "$$ A$AP_$ \u202eevil",
    "Z" + "\u0301\u0302\u0316" * 20 + "algo",
    "`@everyone` **" + "W" * 50,
)
START = datetime(2025, 3, 1, tzinfo=UTC)
PLACE_VALUES = (127, 102, 77, 51, -51, -77, -102, -127)


def but(picture, **changes):
    """A picture of the same record with some fields changed."""
    language, record = (getattr(picture, field.name) for field in fields(picture))
    return type(picture)(language, replace(record, **changes))


def elo_board(language="en", names=PLAIN, seed=1):
    dice = random.Random(seed)
    rows = []
    for index, name in enumerate(names):
        form = tuple(dice.choices(("win", "loss", "draw"), (5, 4, 1), k=3 if index == 7 else 12))
        steps = [{"win": 16, "loss": -16, "draw": 1}[result] for result in form]
        record = Record(form.count("win") * 3, form.count("loss") * 2, form.count("draw"), form)
        rows.append(
            Row(
                rank=index + 1,
                name=name,
                rating=1840 - 41 * index + dice.uniform(0, 30),
                results=record,
                decay=42 * (index == 3),
                provisional=index == 7,
                movement=(0, 2, -1, -1, 0, 12, -3, "new", 1, -2)[index],
                trend=tuple(accumulate(steps, initial=1500)),
                highlight=index == 5,
            )
        )
    ladder = names[0] if names is AWKWARD else "Main"
    return LeaderboardPicture(language, Leaderboard(ladder, tuple(rows), 34, 1, 4, "Spring 2025"))


def placings(mmr):
    dice = random.Random(mmr)
    spread = tuple(dice.choices(range(14), k=8))
    return Placings(AutoChess().rank_of(mmr), dice.uniform(2, 6), dice.uniform(0.3, 1), spread, sum(spread))


def autochess_board(language, names):
    board = elo_board(language, names)
    ratings = (3100, 2990, 2500, 1910, 1544, 1203, 990, 800, 640, -35)
    rows = (replace(row, rating=mmr, results=placings(mmr)) for row, mmr in zip(board.board.rows, ratings, strict=True))
    return but(board, ladder="Auto Chess", rows=tuple(rows), unit="MMR")


def profile(language, names):
    earned = list(accumulate(random.Random(5).choices((22, 14, -17), k=30), initial=1500))
    history = [(START + timedelta(3 * day), rating, rating) for day, rating in enumerate(earned)]
    last = earned[-1]
    history += [(START + timedelta(120), last, last), (START + timedelta(162), last, last - 42)]
    player = Profile(
        names[0],
        "Main",
        standing=(2, 34),
        rating=last - 42,
        peak=max(earned),
        results=Record(19, 10, 1, ("win", "draw", "win", "win", "loss", "win", "win", "loss", "loss", "loss")),
        history=tuple(history),
        decay=42,
        streak=-3,
        season="Spring 2025",
        partners=tuple(Partner(name, Record(9 - index, index, 0)) for index, name in enumerate(names[1:4])),
        titles=tuple(Title(place, name) for place, name in zip((1, 3, 2, 1), names[-4:], strict=True)),
    )
    return ProfilePicture(language, player)


def stakes(language, names, count):
    ratings = [1400 - 1000 * index // count for index in range(count)]
    values = [PLACE_VALUES[round(7 * place / (count - 1))] for place in range(count)]
    players = (
        Stake(name, rating, tuple(int((sum(ratings) / count - rating) * 0.1725 + value) for value in values))
        for name, rating in zip(cycle(names), ratings)
    )
    return StakesPicture(language, Stakes("Auto Chess", tuple(players)))


def podium(language, names, ranks):
    medallists = (Medallist(rank, name, raw("{x}", x=1900 - 50 * rank)) for rank, name in zip(ranks, cycle(names)))
    return PodiumPicture(language, Podium("Main", "Spring 2025", tuple(medallists)))


def calibration(language, names, verdict=Verdict.BETTER):
    chances = [0.05 + 0.1 * step for step in range(10)]
    rules = Forecast(0.5062, 0.748, tuple(Bin(p, p + 0.06 * (0.5 - p), int(900 * p * (1 - p))) for p in chances))
    plain = Forecast(0.5189, 0.739, tuple(Bin(p, p * p * (3 - 2 * p), 100) for p in chances))
    compared = Comparison(rules, plain, 0.0127, 0.002, verdict)
    return CalibrationPicture(language, Backtest(Ladder(1, 1, names[0], "elo"), 38_408, 19_204, compared))


def recap(language, names):
    def tallies(first, *counts):
        return tuple(map(Tally, names[first:], counts))

    upset = Upset(412, names[7:8], names[:2], 214)
    days = START.date(), START.date() + timedelta(6)
    week = Recap("Main", *days, 41, 14, tallies(0, 112, 64, 40, 17, 3), upset, tallies(2, 7, 3), tallies(5, 1, 2, 6))
    return RecapPicture(language, week)


def gallery(language, names):
    board, player, backtest = elo_board(language, names), profile(language, names), calibration(language, names)
    newcomer = ProfilePicture(
        language, Profile(names[1], "Main", raw("No matches this season"), 1500, 1500, Record(0, 0, 0), ())
    )
    return {
        "board": board,
        "board-autochess": autochess_board(language, names),
        "board-empty": LeaderboardPicture(language, Leaderboard(names[0], (), 0)),
        "board-final": but(
            board, final=True, rows=tuple(replace(r, movement=None) for r in islice(board.board.rows, 4))
        ),
        "profile": player,
        "profile-autochess": but(player, results=placings(1660), partners=(), titles=(), unit="MMR"),
        "profile-new": newcomer,
        "profile-one-point": but(newcomer, history=((START, 1548, 1548),), provisional=True),
        "stakes-2": stakes(language, names, 2),
        "stakes-8": stakes(language, names, 8),
        "stakes-32": stakes(language, names, 32),
        "podium": podium(language, names, (1, 2, 3)),
        "podium-tied": podium(language, names, (1, 1, *[3] * 7)),
        "podium-alone": podium(language, names, (1,)),
        "podium-empty": podium(language, names, ()),
        "recap": recap(language, names),
        "recap-quiet": but(recap(language, names), climbers=(), upset=None, streaks=()),
        "calibration": backtest,
        "calibration-few": but(calibration(language, names, Verdict.TOO_FEW), scored=21),
        "calibration-empty": but(backtest, scored=0, comparison=None),
    }
