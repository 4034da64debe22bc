"""Elo between two sides, with a K that falls as a player settles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.i18n import Text, _, raw
from bot.scoring.ratings.entries import Match
from bot.scoring.ratings.standing import Standings
from bot.scoring.ratings.system import RATING, Format, RatingSystem, Result, Strength, Working, logistic, mean_rating
from bot.scoring.settings import Number, Switch, setting
from bot.text.score import Score

_SCORES = {1: 1.0, 0: 0.5, -1: 0.0}


@dataclass(frozen=True, slots=True)
class Elo(RatingSystem):
    name = "elo"
    label = _("Elo")
    summary = _(
        "A win gains points and a loss costs them. The stronger your opponent, the more you gain and the less you "
        "lose. A team counts as its players' average."
    )
    formats = (Format.SIDES,)
    ladder_name = "Main"
    is_default = True
    hint = _("The higher K is, the further one match moves a rating.")

    k_new: float = setting(
        96.0, Number(1, 1000, whole=False), RATING, _("K for a newcomer"), _("Elo: K in a player's first match")
    )
    k_settled: float = setting(
        32.0, Number(1, 1000, whole=False), RATING, _("K once settled"), _("Elo: K once a player has settled")
    )
    k_matches: int = setting(20, Number(0, 1000), RATING, _("Matches to settle"), _("Elo: matches over which K falls"))
    scale: float = setting(
        400,
        Number(10, 10_000),
        RATING,
        _("Rating gap for odds of 10 to 1"),
        _("Elo: the rating gap that means odds of 10 to 1"),
    )
    margin: bool = setting(
        False, Switch(), RATING, _("The margin of victory counts"), _("A wider win moves ratings more")
    )

    def rate(self, match: Match, standings: Standings) -> Sequence[Result]:
        first, second = match.sides
        ours, theirs = first.players, second.players
        our_place, their_place = first.place, second.place
        lead = their_place - our_place
        # One on one is most of every ledger, and spelling it out saves a fifth of the time.
        if len(ours) == 1 == len(theirs):
            mine, other = standings[ours[0]], standings[theirs[0]]
            surprise = _SCORES[lead] - logistic(mine.earned - other.earned, self.scale)
            if self.margin:
                surprise *= self.margin_factor(match.score, lead)
            return (
                (ours[0], mine, our_place, lead, self.k_factor(mine.played) * surprise, ()),
                (theirs[0], other, their_place, -lead, self.k_factor(other.played) * -surprise, ()),
            )
        return self._rate_teams(match, standings, lead)

    def _rate_teams(self, match: Match, standings: Standings, lead: int) -> list[Result]:
        first, second = match.sides
        gap = _team_rating(first.players, standings) - _team_rating(second.players, standings)
        surprise = (_SCORES[lead] - logistic(gap, self.scale)) * self.margin_factor(match.score, lead)
        results: list[Result] = []
        for side, sign in ((first, 1), (second, -1)):
            for player in side.players:
                standing = standings[player]
                change = self.k_factor(standing.played) * surprise * sign
                results.append((player, standing, side.place, lead * sign, change, ()))
        return results

    def explain(self, match: Match, standings: Standings) -> Iterator[Text | str | Working]:
        first, second = match.sides
        margin = self.margin_factor(match.score, second.place - first.place)
        if self.margin:
            yield _("Change = K × margin × (result − expected), from earned ratings.")
        else:
            yield _("Change = K × (result − expected), from earned ratings.")
        for side, rival in ((first, second), (second, first)):
            mine, theirs = _team_rating(side.players, standings), _team_rating(rival.players, standings)
            result, expected = _SCORES[rival.place - side.place], logistic(mine - theirs, self.scale)
            yield ""
            yield _(
                "{mine:.0f} against {theirs:.0f}: expected {expected:.3f}", mine=mine, theirs=theirs, expected=expected
            )
            for player in side.players:
                k = self.k_factor(standings[player].played)
                arithmetic = raw(
                    "`{k:.4g}{margin} × ({result:g} − {expected:.3f}) = {change:+.1f}`",
                    k=k,
                    margin=raw(" × {factor:.3g}", factor=margin) if self.margin else "",
                    result=result,
                    expected=expected,
                    change=k * margin * (result - expected),
                )
                yield Working(player, arithmetic)

    def win_chance(self, ours: Sequence[Strength], theirs: Sequence[Strength]) -> float:
        return logistic(mean_rating(ours) - mean_rating(theirs), self.scale)

    def k_factor(self, played: int) -> float:
        if played >= self.k_matches:
            return self.k_settled
        return self.k_new - (self.k_new - self.k_settled) * played / self.k_matches

    def margin_factor(self, score: Score | None, lead: int) -> float:
        """What K is multiplied by. `lead` is 1 if the score's first side won, -1 if it lost, 0 for a draw."""
        if not self.margin or score is None or score.stopped or lead == 0:
            return 1.0
        winners, losers = score.totals[::lead]
        return 0.5 + max(0.0, winners - losers) / winners if winners else 1.0


def _team_rating(players: tuple[int, ...], standings: Standings) -> float:
    return sum(standings[player].earned for player in players) / len(players)


SYSTEM = Elo
