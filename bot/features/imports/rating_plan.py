"""Importing starting ratings. They go before the season's matches, or behind those that they already include."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from bot.core import changes, ledger
from bot.core.context import off_loop
from bot.core.foresight import NEXT_SEQ
from bot.core.previews import Snapshot
from bot.errors import UserError
from bot.features.imports import centring
from bot.features.imports.plan import ImportContext
from bot.features.imports.sheets.model import RatingRow
from bot.features.imports.sheets.ratings import MAX_MATCHES, MAX_RATING
from bot.features.imports.summary import ImportSummary, TopRow
from bot.features.imports.target import Target
from bot.features.ladders.rules import CHANGED
from bot.i18n import Text, _, _n
from bot.progress import Progress
from bot.questions import Choice, Question
from bot.scoring.ratings.decay import decay_at
from bot.scoring.ratings.entries import Adjustment
from bot.scoring.ratings.kinds import KINDS
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standing, whole
from bot.text.digests import digest
from storage import imports, matches, ratings, reimports, starting_ratings
from storage.engine.database import Reader, Writer
from storage.imports import Content, Import
from storage.ladders import Ladder
from storage.ledger import BEGINNING, END, Position, add_adjustments, add_rule_change, rule_changes, take_seqs
from storage.reimports import Kind

# Further back than a player can date a report.
HEAD_START = 8 * 86_400
# An export has two decimals.
_SAME_RATING = 0.00501
_RECORD = attrgetter("played", "wins", "losses", "draws", "peak")


class _Place(NamedTuple):
    """Where in the ledger the ratings go: straight after a position."""

    after: Position
    covers_matches: bool
    note: Text


@dataclass(frozen=True, slots=True)
class RatingPlan:
    context: ImportContext
    target: Target
    summary: ImportSummary
    new: list[Adjustment]
    repeated: list[int]
    """The ids of the stored ratings that the file has too."""
    digest: int
    start: int | None
    """The ladder's new starting rating."""

    async def foresee(self, snapshot: Snapshot) -> list[TopRow]:
        ladder = self.target.ladder
        if self.start is None or ladder is None or self.new[0].covers_matches:
            return await self.target.top_with(snapshot, self.context, self.new)
        season = self.target.current_season
        decided = [*await rule_changes(snapshot.db, ladder.id), (season, {"start": self.start})]
        return await self.target.top_with(snapshot, self.context, self.new, since=season[0], rules=decided)

    async def remember(self, db: Writer) -> None:
        pass

    async def write(self, db: Writer, progress: Progress | None) -> Import:
        ladder, record = await self.target.open(db, self.context, self.summary)
        real = await self.context.matcher.enrol(db, ladder.guild_id, {rating.player for rating in self.new})
        first_seq = await take_seqs(db, ladder.id, len(self.new))
        stored = [
            rating._replace(seq=seq, player=real[rating.player]) for seq, rating in enumerate(self.new, first_seq)
        ]
        await add_adjustments(db, ladder.id, stored)
        await imports.note_ratings(db, record.id, ladder.id, first_seq)
        await reimports.describe(db, record.id, self.digest, 0)
        await reimports.note_repeats(db, record.id, Kind.RATING, self.repeated)
        since = ledger.position_of(stored[0])
        if not stored[0].covers_matches:
            # A season that starts at midnight shares that moment with its first day's matches.
            await imports.put_matches_last(db, ladder.id, ledger.position_of(self.new[0]))
        if self.start is not None:
            since = since if stored[0].covers_matches else self.target.current_season
            await self._move_start(db, ladder, record, since)
        await ledger.replay(db, ladder, (since[0], 0), progress)
        return record

    async def _move_start(self, db: Writer, ladder: Ladder, record: Import, since: Position) -> None:
        was, now = {"start": (await ledger.rulebook(db, ladder)).current.start}, {"start": self.start}
        await add_rule_change(db, ladder.id, since, now)
        await starting_ratings.note_rule_change(db, record.id, ladder.id)
        await changes.ladder_details(db, ladder)
        actor, at = self.context.actor, self.context.now
        await CHANGED.record(db, actor, at, ladder_id=ladder.id, name=ladder.name, was=was, now=now)


async def plan_ratings(db: Reader, context: ImportContext, target: Target) -> RatingPlan:
    """Raises the question of when they are from, if the season has matches."""
    rows, ladder_id = context.sheet.ratings, target.ladder.id if target.ladder else 0
    rules = (await ledger.rulebook(db, target.ladder)).current if target.ladder else KINDS[target.kind]
    stored = {row[0]: Adjustment(*row[1:]) for row in await starting_ratings.of_ladder(db, ladder_id)}
    stored = {key: each for key, each in stored.items() if ledger.position_of(each) >= target.current_season}
    opening = {each.player: key for key, each in stored.items() if not each.covers_matches}
    rated = await off_loop(len(rows), lambda: _as_entries(context))
    whole_file = await off_loop(len(rows), lambda: digest(repr([(row.player.key, *row[2:-1]) for row in rows])))
    repeated = {each.player: key for each in rated if (key := opening.get(each.player)) and _repeats(each, stored[key])}
    summary, new = target.summary(context, Content.RATINGS), []
    is_last_file = bool(stored) and whole_file == await starting_ratings.latest_digest(db, ladder_id)
    if len(repeated) < len(rated) and not is_last_file:
        place = await _place(db, context, target, [stored[key] for key in opening.values()])
        if place.covers_matches and target.ladder:
            until = place.after[0] + 1, 0
            standings = await ledger.standings_before(db, target.ladder, until, (each.player for each in rated))
            new, repeated = await off_loop(len(rated), lambda: _differing(rated, standings, rules, context.now)), {}
        else:
            # With no peak of its own, a corrected rating would keep the mistaken one as its peak.
            new = [each._replace(peak=each.peak or each.points) for each in rated if each.player not in repeated]
        new = [
            each._replace(at=place.after[0], seq=place.after[1], covers_matches=place.covers_matches) for each in new
        ]
        summary.notes += [place.note] if new else []
    summary.new, summary.known = len(new), len(rated) - len(new)
    await off_loop(len(context.matcher.players), lambda: context.count_players(summary, {each.player for each in new}))
    others = set(await ratings.rated_players(db, ladder_id)) - {each.player for each in rated}
    start = centring.offer(summary, [each.points for each in rated], len(others), rules, context.answers)
    return RatingPlan(context, target, summary, new, [*repeated.values()], whole_file, start)


async def _place(db: Reader, context: ImportContext, target: Target, earlier: Sequence[Adjustment]) -> _Place:
    ladder_id, season = target.ladder.id if target.ladder else 0, target.current_season
    count, last, last_imported = await starting_ratings.matches_since(db, ladder_id, season)
    if last is not None:
        since = await matches.count_confirmed(db, ladder_id, (last_imported + 1, 0)) if last_imported else 0
        answer = _as_of_when(target.name, count, since).answer(context.answers)
        if answer == "now":
            # Not the present moment, or they would swallow the reports that are still to be confirmed.
            at = max(last, await starting_ratings.last_adjusted(db, ladder_id) or last)
            return _Place((at, NEXT_SEQ), True, _("They include the matches so far, and later ones count on top."))
        if answer == "imported" and last_imported:
            note = _("They include the imported matches, and those played since count on top.")
            return _Place((last_imported, NEXT_SEQ), True, note)
    if earlier:
        after = max(map(ledger.position_of, earlier))
    elif season != BEGINNING:
        after = season
    else:
        first = await imports.first_moment(db, ladder_id)
        after = min(context.now - HEAD_START, context.now if first is None else first) - 1, 0
    return _Place(after, False, _("They apply from the start of the season, and its matches count on top."))


def _as_of_when(ladder: str, count: int, since_import: int) -> Question:
    text = _n(
        "{ladder} already has {n:,} match this season. As of when are the file's ratings?",
        "{ladder} already has {n:,} matches this season. As of when are the file's ratings?",
        count,
        ladder=ladder,
    )
    on_top = _("Matches played since then count on top: {n:,}", n=since_import)
    choices = (
        Choice("now", _("As of now"), _("They include these matches, as an exported table does")),
        *([Choice("imported", _("As of the last imported match"), on_top)] if since_import else []),
        Choice("start", _("As of the start of the season"), _("These matches count on top")),
    )
    return Question("as-of", text, choices)


def _repeats(rating: Adjustment, stored: Adjustment) -> bool:
    """A figure that the file lacks is no difference."""
    figures = zip(_RECORD(rating), _RECORD(stored), strict=True)
    return rating.points == stored.points and all(own in (None, theirs) for own, theirs in figures)


def _differing(
    rated: Sequence[Adjustment], standings: Mapping[int, Standing], rules: Rules, now: int
) -> list[Adjustment]:
    def is_so(rating: Adjustment, standing: Standing) -> bool:
        shown = standing.earned - decay_at(now, standing.last_played, standing.carried_decay, rules)
        record = zip(
            (rating.played, rating.wins, rating.losses), (standing.matches, standing.wins, standing.losses), strict=True
        )
        return (
            any(abs(rating.points - own) < _SAME_RATING for own in (shown, whole(shown), standing.earned))
            and all(given in (None, own) for given, own in record)
            and (rating.peak is None or whole(rating.peak) <= whole(standing.peak))
        )

    return [each for each in rated if not (each.player in standings and is_so(each, standings[each.player]))]


def _as_entries(context: ImportContext) -> list[Adjustment]:
    """They have no position yet."""
    context.matcher.introduce(row.player for row in context.sheet.ratings)
    lines: dict[int, int] = {}
    entries = []
    for row in context.sheet.ratings:
        try:
            player = context.matcher.id_of(row.player)
            if lines.setdefault(player, row.line) != row.line:
                name = row.player.name
                raise UserError(_("{name} already has a rating on line {line}.", name=name, line=lines[player]))
            if abs(row.peak or 0) > MAX_RATING:
                raise UserError(_("“{text}” is out of range.", text=f"{row.peak:g}"))
            entries.append(
                Adjustment(*END, player, row.rating, True, *_record(row), row.peak, context.moment(row.idle_since))
            )
        except UserError as error:
            context.reject(row.line, error)
    return entries


def _record(row: RatingRow) -> tuple[int | None, int | None, int | None, int | None]:
    """Matches, wins, losses and draws. One that the file lacks is what the others leave."""
    if row.wins is None and row.losses is None:
        return row.matches, None, None, None
    wins, losses, draws = row.wins or 0, row.losses or 0, row.draws or 0
    played = wins + losses + draws if row.matches is None else row.matches
    if played > MAX_MATCHES:
        raise UserError(_("“{text}” is out of range.", text=str(played)))
    if (rest := played - wins - losses - draws) < 0:
        raise UserError(
            _(
                "Wins, losses and draws add up to {total:,}, which is more than the matches: {matches:,}.",
                total=wins + losses + draws,
                matches=played,
            )
        )
    if row.wins is None:
        return played, rest, losses, draws
    if row.losses is None:
        return played, wins, rest, draws
    return played, wins, losses, rest if row.draws is None else draws
