"""Two players head to head, and whom a player should meet next."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.core import people
from bot.core.context import Actor, Core, Person, off_loop
from bot.errors import UserError
from bot.features.challenges import limits
from bot.features.games.figures import Rated
from bot.features.ladders import choosing, ladders
from bot.features.ladders.model import Record
from bot.features.matches.outlook import DRAW, LOSS, WIN, Outlook, outlook_of
from bot.features.stats import profiles
from bot.features.stats.model import Corner, Game, History, Lobbies, Odds, Versus
from bot.i18n import _
from bot.scoring import teams
from bot.scoring.ratings.decay import DAY, decay_at, idle_days
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import whole
from bot.scoring.ratings.system import Format, Rank
from bot.scoring.ratings.table import Summary, is_idle
from bot.scoring.teams import REMATCH_DAYS, mismatch
from bot.text.moments import moment_at
from bot.text.score import parse_score
from storage import absence, guilds, hiding, players, ratings, stats
from storage.engine.database import Reader
from storage.ladders import Ladder
from storage.ledger import END
from storage.players import Player
from storage.stats import Meeting

ACTIVE_DAYS = 30
SUGGESTIONS = 5
FOURSOME_POOL = 12
RECENT_GAMES = 5


@dataclass(frozen=True, slots=True)
class Suggestion:
    player: Player
    rating: int
    rank: Rank | None
    odds: Odds | None
    """The asker's, on a ladder for two sides."""
    record: Record
    last_met: int | None
    away_since: int | None
    """Their last match, if they are not active."""


@dataclass(frozen=True, slots=True)
class Foursome:
    partner: Rated
    opponents: Sequence[Rated]
    odds: Odds
    """The asker's."""


async def player_or_newcomer(core: Core, guild_id: int, person: Person) -> Player:
    """Someone who has never played stands in under an id that no player has."""
    stranger = Player(-(person.discord_id or 0), person.discord_id, person.name)
    return await people.find(core.db.quick, guild_id, person) or stranger


async def ladder_of_pair(core: Core, actor: Actor, name: str | None, first: Player, second: Player) -> Ladder:
    """Where several ladders fit, the one on which they last met."""
    async with core.db.read() as db:
        fitting = {ladder.id: ladder for ladder in await ladders.candidates(db, actor, name)}
        met = await stats.meetings(db, first.id, second.id) if len(fitting) > 1 else []
    last = next((fitting[meeting.ladder_id] for meeting in met if meeting.ladder_id in fitting), None)
    return last or await ladders.pick_to_view(core, actor, name, first.id)


async def versus(core: Core, ladder: Ladder, first: Player, second: Player, viewer: Actor | None = None) -> Versus:
    for player in (first, second):
        people.check_viewable(player, viewer)
    async with core.db.read() as db:
        outlook = await outlook_of(db, ladder, [first.id, second.id], core.now())
        met = await _meetings(db, ladder, first.id, second.id)
        zone = (await guilds.get(db, ladder.guild_id)).zone
        histories = [await _history(db, ladder, player, outlook.now) for player in (first, second)]

    def corner(player: Player, other: Player, history: History, places: list[int]) -> Corner:
        rating = whole(outlook.shown(player.id))
        odds = None if first.banned or second.banned else _odds(outlook, player.id, other.id)
        lobbies = Lobbies(fmean(places), places.count(1)) if places and _is_lobby(outlook.rules) else None
        return Corner(player.label, rating, history, outlook.rules.rank_of(rating), odds, lobbies)

    recent = tuple(
        Game(m.number, moment_at(m.played_at, zone).date(), (m.place, m.rival_place), _score(m))
        for m in met[:RECENT_GAMES]
    )
    corners = (
        corner(first, second, histories[0], [meeting.place for meeting in met]),
        corner(second, first, histories[1], [meeting.rival_place for meeting in met]),
    )
    return Versus(ladder.name, corners, _record(met), recent, _is_lobby(outlook.rules))


async def opponents(core: Core, ladder: Ladder, asker: Player) -> tuple[int, list[Suggestion]]:
    """The asker's shown rating, and the best opponents first. Those who are idle come only after all who are not."""
    if asker.banned:
        raise UserError(_("A moderator has barred you from playing here."))
    ladders.check_open(ladder)
    async with core.db.read() as db:
        now = core.now()
        own = await outlook_of(db, ladder, [asker.id], now)
        barred = await limits.off_limits(db, ladder, own.rules, asker, now)
        everyone = await _summaries(db, ladder, now, barred)
        last_met = await stats.last_met(db, ladder.id, asker.id, now - REMATCH_DAYS * DAY)
        best = await off_loop(len(everyone), lambda: _best_opponents(own, asker.id, everyone, last_met))
        outlook = await outlook_of(db, ladder, [asker.id, *best], now)
        names = await players.by_ids(db, ladder.guild_id, best)
        suggestions = [
            _suggestion(outlook, asker, names[rival], await _meetings(db, ladder, asker.id, rival)) for rival in best
        ]
    return whole(own.shown(asker.id)), suggestions


async def foursome(core: Core, ladder: Ladder, asker: Player) -> Foursome | None:
    """On a ladder that plays doubles and has three others to ask."""
    async with core.db.read() as db:
        own = await outlook_of(db, ladder, [asker.id], core.now())
        if _is_lobby(own.rules) or 2 not in await choosing.team_sizes(db, ladder):
            return None
        everyone, mine = await _summaries(db, ladder, own.now), own.shown(asker.id)
        near = await off_loop(len(everyone), lambda: _nearest(own, asker.id, everyone))
        if len(near) < 3:
            return None
        three = teams.foursome(mine, near)
        outlook = await outlook_of(db, ladder, [asker.id, *three], own.now)
        names = await players.by_ids(db, ladder.guild_id, three)
    ours, theirs = [asker.id, three[0]], three[1:]
    win, draw, loss = (outlook.points(ours, theirs, places)[asker.id] for places in (WIN, DRAW, LOSS))
    partner, *others = (Rated(names[each], whole(near[each])) for each in three)
    return Foursome(partner, others, Odds(outlook.chance(ours, theirs), win, draw, loss))


async def _summaries(db: Reader, ladder: Ladder, now: int, barred: Iterable[int] = ()) -> list[Summary]:
    absent = {*await hiding.hidden_now(db, ladder.guild_id), *await absence.away(db, ladder.guild_id, now)}
    return await ratings.summaries_before(db, ladder.id, END, absent.union(barred))


def _available(own: Outlook, asker: int, everyone: Sequence[Summary]) -> Iterator[tuple[int, float, bool]]:
    """Each one's id and shown rating, and whether they have been idle of late."""
    rules, now = own.rules, own.now
    for player, earned, last_played, carried, _matches, kept_off in everyone:
        if player != asker and not kept_off and last_played is not None and not is_idle(last_played, now, rules):
            yield player, earned - decay_at(now, last_played, carried, rules), _is_inactive(last_played, own)


def _nearest(own: Outlook, asker: int, everyone: Sequence[Summary]) -> dict[int, float]:
    """Their ratings. The idle only make up the three."""
    mine = own.shown(asker)
    near = heapq.nsmallest(
        FOURSOME_POOL, _available(own, asker, everyone), key=lambda each: (each[2], abs(each[1] - mine))
    )
    return {player: rating for index, (player, rating, inactive) in enumerate(near) if index < 3 or not inactive}


def _best_opponents(own: Outlook, asker: int, everyone: Sequence[Summary], last_met: dict[int, int]) -> list[int]:
    ranked, mine = [], [own.strength(asker)]
    for player, rating, inactive in _available(own, asker, everyone):
        # A summary holds no state, and the rating is enough to tell who is near.
        chance = own.rules.system.win_chance(mine, [(rating, ())])
        ranked.append((inactive, mismatch(chance, last_met.get(player), own.now), player))
    return [player for _inactive, _mismatch, player in heapq.nsmallest(SUGGESTIONS, ranked)]


def _suggestion(outlook: Outlook, asker: Player, rival: Player, met: list[Meeting]) -> Suggestion:
    rating, last_played = whole(outlook.shown(rival.id)), outlook.standings[rival.id].last_played
    return Suggestion(
        rival,
        rating,
        outlook.rules.rank_of(rating),
        _odds(outlook, asker.id, rival.id),
        _record(met),
        met[0].played_at if met else None,
        last_played if _is_inactive(last_played, outlook) else None,
    )


def _is_inactive(last_played: int | None, outlook: Outlook) -> bool:
    return idle_days(last_played, outlook.now, outlook.rules) > ACTIVE_DAYS


def _is_lobby(rules: Rules) -> bool:
    return rules.format is Format.LOBBY


def _odds(outlook: Outlook, player: int, rival: int) -> Odds | None:
    """What a lobby pays depends on everyone in it."""
    if _is_lobby(outlook.rules):
        return None
    win, draw, loss = (outlook.points([player], [rival], places)[player] for places in (WIN, DRAW, LOSS))
    return Odds(outlook.chance([player], [rival]), win, draw, loss)


def _record(met: Sequence[Meeting]) -> Record:
    leads = Counter(meeting.lead for meeting in met)
    return Record(leads[1], leads[-1], leads[0])


def _score(meeting: Meeting) -> str | None:
    if meeting.score is None:
        return None
    return str(parse_score(meeting.score).flipped()) if meeting.side else meeting.score


async def _meetings(db: Reader, ladder: Ladder, player: int, rival: int) -> list[Meeting]:
    return [meeting for meeting in await stats.meetings(db, player, rival) if meeting.ladder_id == ladder.id]


async def _history(db: Reader, ladder: Ladder, player: Player, now: int) -> History:
    steps = await ratings.last_steps(db, ladder.id, player.id, END, profiles.RECENT_STEPS)
    points = await profiles.rating_history(db, ladder, steps, now) if steps else ()
    return tuple((moment, shown) for moment, _earned, shown in points)
