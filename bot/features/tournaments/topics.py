"""What a tournament asks of the outbox. The subject is its id. Its live message is `changes.TOURNAMENT`."""

from enum import StrEnum

from bot.core.outbox import Topic


class News(StrEnum):
    INVITED = "invited"
    PROMOTED = "promoted"
    CHECK_IN = "check-in"
    REMATCH = "rematch"


REVIEW = Topic[int]("tournament.review", needs_discord=False)
"""Time alone has opened a round, or ended the wait for an expired report."""
PAIR = Topic[int]("tournament.pair", gather_seconds=0, needs_discord=False)
DEADLINE = Topic[int]("tournament.deadline")
EVENT = Topic[int]("tournament.event")
"""Its final places in a league."""
NEWS = Topic[tuple[int, str, int]]("tournament.news", gather_seconds=0)
"""By its id, the `News`, and the invited team's id, the first turn that got in, or the round's number."""
