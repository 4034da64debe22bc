"""What a change would do to a draw, for its preview."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.draws import Results
from bot.features.tournaments import state as states
from bot.features.tournaments.state import State
from bot.i18n import Text, _, _n, join, lines, raw
from bot.scoring.tournaments import Game
from bot.scoring.tournaments import Status as GameStatus
from storage import matches
from storage.engine.database import Reader
from storage.tournament_games import Booking
from storage.tournaments import Status, Tournament

# With these, the longest account fits in a field of a card.
GAMES_NAMED = 5
NAME_ROOM = 20


async def of_results(db: Reader, tournament: Tournament, results: Results) -> Text | None:
    def changed(booking: Booking) -> Booking:
        if not (report := booking.report) or report.id not in results:
            return booking
        if (sides := results[report.id]) is None:
            return booking._replace(report=report._replace(status=matches.Status.VOID))
        # A score is for the stored order of the sides.
        first = {*report.sides[0][0]}
        ordered = sorted(sides, key=lambda side: first.isdisjoint(side[0]))
        return booking._replace(report=report._replace(status=matches.Status.CONFIRMED, sides=ordered))

    if tournament.status is Status.CANCELLED:
        return None
    before = await states.of(db, tournament)
    return difference(before, await replace(before, bookings=[*map(changed, before.bookings)]).derived())


def difference(before: State, after: State) -> Text | None:
    """None if it only moves the tournament on."""
    later = {game.key: game for game in after.draw.games}
    undone, replayed, changed = [], [], []
    for game in before.draw.games:
        if (new := later.get(game.key)) is None or not _is_same_game(game, new):
            undone += [game] if game.key in before.booked else []
        elif game.places and new.status is not GameStatus.DONE:
            replayed.append(game)
        elif game.places and new.places != game.places:
            changed.append(game)
    was, will_be = (state.by_seed.get(state.draw.champion or 0) for state in (before, after))
    title = None
    if was and will_be is None:
        title = _("{name} is no longer its winner, and it goes on.", name=_cut(was.name))
    elif was and will_be and was.id != will_be.id:
        title = _("The title goes from {old} to {new}.", old=_cut(was.name), new=_cut(will_be.name))
    if not (undone or replayed or changed or title):
        return None
    last_paired = len(before.pairings)
    is_earlier = any(game.round.overall < last_paired for game in (*replayed, *changed))
    is_played = any(game.places and not game.forfeited for game in undone)
    return lines(
        raw("**{name}**", name=before.tournament.name),
        _("To be played again: {games}", games=_listed(before, replayed, 1, "; ")) if replayed else None,
        _("Its result changes: {games}", games=_listed(before, changed, 1, "; ")) if changed else None,
        _n("This undoes {n} later game:", "This undoes {n} later games:", len(undone)) if undone else None,
        raw("• {games}", games=_listed(before, undone, GAMES_NAMED, "\n• ")) if undone else None,
        _("Those that were played still count on the ladder.") if is_played and before.options.rated else None,
        _("Rounds that are already paired stay as they are.") if is_earlier else None,
        title,
    )


def _is_same_game(was: Game, now: Game) -> bool:
    """A lobby that only loses or regains a player is the same game."""
    fewer, more = sorted(({*was.sides}, {*now.sides}), key=len)
    return fewer <= more if was.round.stage.is_lobby else fewer == more


def game_words(state: State, game: Game) -> Text:
    if game.round.stage.is_lobby:
        return join(
            ", ", [game.round.label, None if game.round.is_final else _("lobby {number}", number=game.index + 1)]
        )
    first, second = (_cut(state.by_seed[seed].name) for seed in game.entrants)
    return raw("{round}, {first} – {second}", round=game.round.label, first=first, second=second)


def _listed(state: State, games: Sequence[Game], most: int, separator: str) -> Text:
    def line(game: Game) -> Text:
        report = state.booked[game.key].report if game.key in state.booked and not game.forfeited else None
        return join(
            " ",
            [
                game_words(state, game),
                raw("({n})", n=_("#{number}", number=report.number)) if report and game.places else None,
            ],
        )

    more = _("{n} more", n=len(games) - most) if len(games) > most else None
    return join(separator, [*map(line, games[:most]), more])


def _cut(name: str) -> str:
    return name if len(name) <= NAME_ROOM else f"{name[: NAME_ROOM - 1].rstrip()}…"
