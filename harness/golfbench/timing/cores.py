"""Choosing the CPU for a heat."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from statistics import median
from timeit import repeat

_CANDIDATES = 4


def _pace(cpu: int) -> float:
    os.sched_setaffinity(0, {cpu})
    return median(repeat(lambda: {i * i % 13 for i in range(2000)}, number=1, repeat=7))


@contextmanager
def quietest(rng: Random) -> Iterator[int | None]:
    """Move this thread to the CPU that is quickest just now, where the system allows that.

    A CPU that shares its core with a busy neighbour, even another virtual machine's, is slower and
    less steady, and stays so for seconds.
    """
    try:
        allowed = os.sched_getaffinity(0)
        os.sched_setaffinity(0, allowed)
    except (AttributeError, OSError):
        yield None
        return
    try:
        cpu = min(rng.sample(sorted(allowed), min(len(allowed), _CANDIDATES)), key=_pace)
        os.sched_setaffinity(0, {cpu})
        yield cpu
    finally:
        os.sched_setaffinity(0, allowed)
