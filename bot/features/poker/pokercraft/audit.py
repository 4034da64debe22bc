"""Checks that a hand adds up, in chips and in cards."""

from collections.abc import Mapping, Sequence

from bot.features.poker.pokercraft.fields import BrokenError
from bot.i18n import _
from bot.scoring.poker.cards import Cards
from bot.scoring.poker.game import ALL_CHIPS, SEATS
from bot.scoring.poker.model import PokerTable
from bot.scoring.poker.pots import settle
from bot.scoring.poker.strength import places


def require_balance(table: PokerTable, collected: Sequence[int], total_pot: int) -> None:
    if not 2 <= len(table.stacks) <= SEATS[table.stage] or not all(table.stacks) or sum(table.stacks) > ALL_CHIPS:
        raise BrokenError(_("the seats and stacks do not fit this game"))
    if not all(0 <= put_in <= stack for put_in, stack in zip(table.put_in, table.stacks, strict=True)):
        raise BrokenError(_("a player's bets do not fit their stack"))
    if not sum(table.put_in) == total_pot == sum(collected):
        raise BrokenError(
            _(
                "the chips do not balance: {put_in:,} bet, {pot:,} in the pot, {collected:,} collected",
                put_in=sum(table.put_in),
                pot=total_pot,
                collected=sum(collected),
            )
        )


def audited_places(
    table: PokerTable, cards: Mapping[int, Cards], board: Cards, collected: Sequence[int]
) -> dict[int, int]:
    """Each live seat's place, checked against what was collected. A hand that is not shown comes last."""
    dealt = [card for held in (*cards.values(), board) for card in held]
    if len(set(dealt)) < len(dealt):
        raise BrokenError(_("a card is dealt twice"))
    if not table.live or (len(table.live) > 1 and len(board) < 5):
        raise BrokenError(_("the hand is cut short"))

    ranking = dict.fromkeys(table.live, len(table.live))
    shown = [seat for seat in table.live if seat in cards]
    if shown and len(table.live) > 1:
        ranking.update(zip(shown, places([cards[seat] for seat in shown], board), strict=True))
    pots = table.pots()
    due = settle(pots, ranking, len(table.stacks))
    for seat, (owed, paid) in enumerate(zip(due, collected, strict=True)):
        # Only a shared pot leaves odd chips, and they all may go to one of its winners.
        odd_chips = sum(len(winners) - 1 for pot in pots if seat in (winners := pot.winners(ranking)))
        if abs(owed - paid) > odd_chips:
            raise BrokenError(_("the payouts do not match the cards"))
    return ranking
