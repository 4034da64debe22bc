"""Shared by the benchmarks: each compares two things in one run, so the machine's speed cancels out."""

import time


def best_times(*jobs, rounds=7, clock=time.perf_counter):
    """The best time of each job in seconds. Rounds are interleaved, so that a busy moment hits all alike."""
    times = [[] for _job in jobs]
    for _round in range(rounds):
        for job, samples in zip(jobs, times, strict=True):
            started = clock()
            job()
            samples.append(clock() - started)
    return [min(samples) for samples in times]


def report(what, ratio, *, at_least=None, at_most=None):
    """Print a ratio beside its target, and return whether it holds."""
    holds = (at_least is None or ratio >= at_least) and (at_most is None or ratio <= at_most)
    target = f"at least {at_least}" if at_least is not None else f"at most {at_most}"
    print(f"{'ok  ' if holds else 'MISS'} {what}: {ratio:.2f} ({target})")
    return holds
