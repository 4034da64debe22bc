"""A correction's outcome in words: what it is, whose ratings move, and which podiums change."""

from collections.abc import Sequence
from heapq import nsmallest

from bot.chat import Card, Colour, Field, Reply, Upload
from bot.chat.wording import short
from bot.core.records import Match
from bot.features.ladders.standings import season_label
from bot.features.matches.stating import A_STRANGER, LEFT, in_order
from bot.features.referee.corrections import Outcome, PlannedMatch, before_and_after, podium_words
from bot.features.referee.effects import Effect, Medallist, Move, Spot
from bot.files.csv_writer import write_csv
from bot.i18n import Text, Translator, _, _n, join, lines, raw
from bot.text.moments import moment_at
from cogs.matches.wording import headline

# What fits, at the longest, in an embed's fields. The rest goes into a file.
LADDERS_SHOWN = 3
MOVES_SHOWN = 10
PODIUMS_SHOWN = 2
DRAWS_SHOWN = 2
WITHHELD_NAMED = 2
NAME_ROOM = 24


def outcome_reply(
    outcome: Outcome, language: str, *, was: Match | None = None, done: bool = False, ladders_shown: int = LADDERS_SHOWN
) -> Reply:
    """`was` is the match before an edit."""
    moving = [effect for effect in outcome.effects if effect.moves or effect.withheld]
    body = lines(
        outcome.summary if done else None,
        _match(outcome.match, was) if outcome.match else None,
        None if moving else _("No ratings change."),
        _decay_note([move for effect in moving for move in effect.moves]),
    )
    warnings = _closed_seasons(outcome.effects)
    warnings += [Field(_("🏆 The draw changes"), each) for each in outcome.draws[:DRAWS_SHOWN]]
    fields = [*(_moves(effect, outcome.is_whole_table) for effect in moving[:ladders_shown]), *warnings]
    if done:
        card = Card(_("✅ Done"), body, fields, colour=Colour.GOOD)
    else:
        question = raw("{summary}?", summary=outcome.summary)
        card = Card(question, body, fields, _("Nothing has changed yet."), Colour.WAITING if warnings else Colour.INFO)
    all_shown = len(moving) <= ladders_shown and all(len(effect.moves) <= MOVES_SHOWN for effect in moving)
    return Reply(card=card, uploads=[] if all_shown else [_every_move(moving, language)])


def _match(match: PlannedMatch, was: Match | None) -> Text:
    result = _result(match, match.is_lobby)
    if was is None:
        return result
    uncounted = _("It still does not count. `/referee restore` would make it count.")
    if (before := _result(was, match.is_lobby)) != result:
        result = lines(_("Before: {state}", state=before), _("After: {state}", state=result))
    return lines(result, None if match.counts else uncounted)


def _result(match: Match | PlannedMatch, is_lobby: bool) -> Text:
    seats = sorted(match.participants, key=lambda seat: seat.place)
    named = (
        (seat.place, raw("{name}{mark}", name=short(seat.player.label, NAME_ROOM), mark=f" {LEFT}" * seat.is_leaver))
        for seat in seats
    )
    placed = in_order(named, match.strangers, A_STRANGER)
    order = (raw("`{place}` {name}", place=place, name=name) for place, name in placed)
    result = join(" ", order) if is_lobby else headline(match, is_lobby=False, names=len(seats))
    return join(" · ", [result, moment_at(match.played_at)])


def _moves(effect: Effect, as_table: bool) -> Field:
    title = _n(
        "{ladder}: {n:,} player affected",
        "{ladder}: {n:,} players affected",
        len(effect.moves) + len(effect.withheld),
        ladder=short(effect.ladder.name),
    )
    others = len(effect.moves) - MOVES_SHOWN
    more = _("…and {n:,} more, listed in the file.", n=others) if others > 0 else None
    rows = _top_of_table(effect.moves) if as_table else map(_move, effect.moves[:MOVES_SHOWN])
    return Field(title, lines(*rows, more, _withheld(effect.withheld)))


def _top_of_table(moves: Sequence[Move]) -> list[Text]:
    """Those who are off the board come last."""
    spots = [(move.after, move) for move in moves if move.after]
    best = nsmallest(MOVES_SHOWN, spots, key=lambda each: (each[0].rank is None, each[0].rank, -each[0].rating))
    return [raw("`{rank}` {move}", rank=str(spot.rank or "–"), move=_move(move)) for spot, move in best]


def _decay_note(moves: Sequence[Move]) -> Text | None:
    """Where decay parts the earned ratings from the shown ones, it says which these are."""
    if all(spot.rating == spot.earned for move in moves for spot in (move.before, move.after) if spot):
        return None
    earned = None
    if len(moves) == 1 and moves[0].before and moves[0].after:
        earned = _("Earned rating: {old} → {new}.", old=moves[0].before.earned, new=moves[0].after.earned)
    return join(" ", [earned, _("The ratings below are those shown, with decay taken off.")])


def _withheld(names: Sequence[str]) -> Text | None:
    named = [short(name, NAME_ROOM) for name in names[:WITHHELD_NAMED]]
    listed = join(", ", [*named, "…" if len(names) > len(named) else None])
    return _("Not shown, to keep a hidden rating private: {names}", names=listed) if names else None


def _move(move: Move) -> Text:
    old, new = (spot.rating if spot else _("unrated") for spot in (move.before, move.after))
    rating = raw("**{name}** {old} → {new}", name=short(move.name, NAME_ROOM), old=old, new=new)
    if move.before is None or move.after is None:
        return rating
    ranks = raw("· {old} → {new}", old=_rank(move.before), new=_rank(move.after))
    points = raw("({points:+})", points=move.points) if move.points else None
    return join(" ", [rating, points, ranks if move.before.rank != move.after.rank else None])


def _rank(spot: Spot) -> Text:
    return _("rank {rank}", rank=spot.rank) if spot.rank else _("off the board")


def _closed_seasons(effects: Sequence[Effect]) -> list[Field]:
    if not any(effect.closed_seasons for effect in effects):
        return []
    changes = [
        before_and_after(
            raw("**{ladder} · {season}**", ladder=short(effect.ladder.name), season=season_label(season)),
            _podium(before),
            _podium(after),
        )
        for effect in effects
        for season, before, after in effect.podiums
    ]
    if not changes:
        return [Field(_("This reaches into a closed season"), _("Its podium stays as it is."))]
    more = _("The others go into `/referee log`.") if len(changes) > PODIUMS_SHOWN else None
    title = _n("🏆 {n} past podium changes", "🏆 {n} past podiums change", len(changes))
    return [Field(title, lines(*changes[:PODIUMS_SHOWN], more))]


def _podium(medallists: Sequence[Medallist]) -> Text:
    return podium_words([each.rank for each in medallists], [short(each.name, NAME_ROOM) for each in medallists])


def _every_move(effects: Sequence[Effect], language: str) -> Upload:
    header = [_("Ladder"), _("Player"), _("Rating before"), _("Rank before"), _("Rating after"), _("Rank after")]
    rows = (
        (effect.ladder.name, move.name, *(move.before or (None, None))[:2], *(move.after or (None, None))[:2])
        for effect in effects
        for move in effect.moves
    )
    return Upload("ratings-moved.csv", write_csv(list(map(Translator(language), header)), rows, language=language))
