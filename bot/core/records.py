"""The stored records that services hand on, for cogs to name."""

from storage.claims import Claim
from storage.claims import Status as ClaimStatus
from storage.guilds import Guild
from storage.ladders import Ladder
from storage.leagues.leagues import League
from storage.ledger import Season
from storage.matches import OPEN, Match, Notice, Participant, Quorum, Referral, Status
from storage.players import Player

__all__ = [
    "OPEN",
    "Claim",
    "ClaimStatus",
    "Guild",
    "Ladder",
    "League",
    "Match",
    "Notice",
    "Participant",
    "Player",
    "Quorum",
    "Referral",
    "Season",
    "Status",
]
