"""Auto Chess ranks, from Pawn-1 to Queen."""

from dataclasses import dataclass
from enum import StrEnum

from bot.i18n import Text, _

RANK_WIDTH = 80
LEVELS = 9


class Piece(StrEnum):
    PAWN = "pawn"
    KNIGHT = "knight"
    BISHOP = "bishop"
    ROOK = "rook"
    KING = "king"
    QUEEN = "queen"


_LEVELLED = (Piece.PAWN, Piece.KNIGHT, Piece.BISHOP, Piece.ROOK)
_RANKS: tuple[tuple[Piece, int | None], ...] = (
    *((piece, level) for piece in _LEVELLED for level in range(1, LEVELS + 1)),
    (Piece.KING, None),
    (Piece.QUEEN, None),
)
_SYMBOLS = dict(zip(Piece, "♟♞♝♜♚♛", strict=True))


@dataclass(frozen=True, slots=True)
class Rank:
    piece: Piece
    level: int | None
    progress: float | None
    """The share of the way to the next rank. None for a Queen."""

    @property
    def step(self) -> int:
        """The rank's place in the order, from 0 for Pawn-1."""
        return _RANKS.index((self.piece, self.level))

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self.piece]

    @property
    def label(self) -> Text:
        return {
            Piece.PAWN: _("Pawn-{level}", level=self.level),
            Piece.KNIGHT: _("Knight-{level}", level=self.level),
            Piece.BISHOP: _("Bishop-{level}", level=self.level),
            Piece.ROOK: _("Rook-{level}", level=self.level),
            Piece.KING: _("King"),
            Piece.QUEEN: _("Queen"),
        }[self.piece]


def rank_of(mmr: float, offset: int = 0) -> Rank:
    above_first = max(0, mmr - offset - RANK_WIDTH)
    step, within = divmod(above_first, RANK_WIDTH)
    if step >= len(_RANKS) - 1:
        return Rank(Piece.QUEEN, None, None)
    return Rank(*_RANKS[int(step)], within / RANK_WIDTH)
