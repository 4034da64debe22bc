"""Inactivity decay: an amount laid over the earned rating, and lifted by playing."""

from bot.scoring.ratings.breaks import clock_of
from bot.scoring.ratings.rules import Rules
from bot.scoring.ratings.standing import Standing

HOUR = 60 * 60
DAY = 24 * HOUR


def idle_days(last_played: int | None, now: int, rules: Rules) -> int:
    """The ladder's breaks do not count."""
    if last_played is None:
        return 0
    if rules.breaks:
        clock = clock_of(rules.breaks)
        now, last_played = clock.reading(now), clock.reading(last_played)
    return (now - last_played) // DAY if now > last_played else 0


def idle_for(days: int, last_played: int, rules: Rules) -> int:
    """The moment at which a player will have been idle for so many days."""
    clock = clock_of(rules.breaks)
    return max(last_played, clock.moment_of(clock.reading(last_played) + days * DAY))


def fresh_decay(last_played: int | None, now: int, rules: Rules) -> float:
    days = idle_days(last_played, now, rules) - rules.decay_after_days
    return rules.decay_per_day * days if days > 0 else 0


def decay_at(now: int, last_played: int | None, carried: float, rules: Rules) -> float:
    return min(rules.decay_cap, carried + fresh_decay(last_played, now, rules)) if rules.decay else 0.0


def lift(standing: Standing, now: int, rules: Rules) -> float:
    """Lift a share of the decay for a match played now, and return the decay that the player came with."""
    # `fresh_decay`, without the calls: where players are often away, they would be a tenth of a fold.
    last_played = standing.last_played
    days = idle_days(last_played, now, rules) if last_played is None or rules.breaks else (now - last_played) // DAY
    days -= rules.decay_after_days
    fresh = rules.decay_per_day * days if days > 0 else 0
    came_with = standing.carried_decay + fresh if rules.decay else 0.0
    if came_with >= rules.decay_cap:
        came_with = rules.decay_cap
    if not came_with:
        standing.carried_decay, standing.lifts_left = 0.0, 0
        return 0.0
    if fresh > 0:
        standing.lifts_left = rules.decay_lift_matches
    standing.carried_decay = came_with * (standing.lifts_left - 1) / standing.lifts_left
    standing.lifts_left -= 1
    return came_with
