"""The outbox's topics for the messages about a match. Their subject is its number."""

from bot.core.outbox import Topic

CARD = Topic[int]("match.card")
"""Its card, and the ping that asks for its confirmation."""
OLD_CARD = Topic[int]("match.old_card", background=True)
"""A card that nobody is waiting for."""
RESULT = Topic[int]("match.result")
"""Its copy in a results channel."""
OLD_RESULT = Topic[int]("match.old_result", background=True)
"""A copy whose figures may have moved."""
ALERT = Topic[int]("match.alert")
"""Its message to the moderators."""
TIMER = Topic[int]("match.timer", needs_discord=False)
"""A server's next reminder, expiry or end of a week for late answers. Its subject is 0."""
