"""The least and the most that each of a ladder's numeric rules can be."""

BOUNDS: dict[str, tuple[int, int]] = {
    "start": (0, 100_000),
    "k_new": (1, 1000),
    "k_settled": (1, 1000),
    "k_matches": (0, 1000),
    "scale": (10, 10_000),
    "gap_factor": (0, 1),
    "guarantee": (0, 1000),
    "rank_offset": (-10_000, 10_000),
    "decay_after_days": (0, 3650),
    "decay_per_day": (0, 1000),
    "decay_cap": (0, 10_000),
    "decay_lift_matches": (1, 100),
    "provisional_matches": (0, 1000),
    "min_matches": (0, 1000),
    "max_idle_days": (0, 100_000),
    "reminder_hours": (0, 720),
    "expiry_hours": (1, 720),
    "backdate_days": (0, 365),
    "max_open_reports": (1, 100),
}
