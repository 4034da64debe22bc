"""A weekly poker league, eight nights into its season."""

import random

from bot.demo.stage import PLAYERS, Stage
from bot.features.leagues import bonuses, directory, events, usual
from bot.scoring.formula import parse
from bot.scoring.league.event import Finish, Format, Terms
from bot.scoring.league.standings import Counting, Rules

ORDER = 20
NAME = "Friday Poker"
FORMULA = "p - f + 1 + 2 * k + (f < 4 ? [10, 6, 3][f] : 0)"
GUESTS = ("Grey Seal", "Uncle Toad")
BUY_IN = 20
PAYOUTS = (0.5, 0.3, 0.2)
NIGHTS = (
    ("Season Opener", Terms(BUY_IN)),
    ("Deepstack", Terms(BUY_IN)),
    ("Turbo", Terms(BUY_IN)),
    ("Bounty Night", Terms(BUY_IN, format=Format.MYSTERY_BOUNTY)),
    ("Freezeout", Terms(BUY_IN)),
    ("Rebuy Madness", Terms(BUY_IN, rebuy_price=10)),
    ("Six-Max", Terms(BUY_IN)),
    ("Midseason Major", Terms(2 * BUY_IN, multiplier=2)),
)


async def seed(stage: Stage) -> None:
    chance, moderator = random.Random(7), stage.actor()
    rules = Rules(Counting.DROP, count=2, qualifiers=6, final_decides=True)
    league = await directory.create(stage.days_ago(7 * len(NIGHTS)), moderator, NAME, parse(FORMULA), rules)
    await usual.change(
        stage.days_ago(7 * len(NIGHTS)), moderator, league, {"buy_in": BUY_IN, "paid_places": len(PAYOUTS)}
    )
    for week, (name, terms) in enumerate(NIGHTS):
        finishers = [(stage.person(player), finish) for player, finish in _night(chance, terms)]
        then = stage.days_ago(7 * (len(NIGHTS) - week) - 5)
        await events.record(then, moderator, league, events.Draft(finishers, terms, name))
    await bonuses.give(stage.days_ago(9), moderator, league, [stage.person("Badger")], 5, "Hosted two nights")
    await stage.run("Marten", "league standings")


def _night(chance: random.Random, terms: Terms) -> list[tuple[str, Finish]]:
    everyone = (*PLAYERS[:11], *GUESTS)
    present = [name for name in everyone if chance.random() < 0.8]
    present.sort(key=lambda name: everyone.index(name) + chance.gauss(0, 7))
    # Everyone but the winner is knocked out by someone who lasted longer.
    hunters = [chance.randrange(place) for place in range(1, len(present))]
    rebuys = [chance.choice((0, 1, 2)) if terms.rebuy_price else 0 for _player in present]
    pool = (terms.buy_in or 0) * len(present) + (terms.rebuy_price or 0) * sum(rebuys)
    prizes = {index: round(pool * share) for index, share in enumerate(PAYOUTS)}
    return [
        (name, Finish(index + 1, hunters.count(index), rebuys[index], winnings=prizes.get(index, 0)))
        for index, name in enumerate(present)
    ]
