"""Keeping every core busy with children."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from golfbench.process.channel import interrupted

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None = None
) -> Iterator[Result]:
    """`map`, on threads: the work itself is done by the child processes that they wait for."""
    if len(items) < 2 or jobs == 1:
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(jobs or cores())
    try:
        yield from pool.map(work, items)
    except BaseException:  # Ctrl-C, or a caller that wants no more.
        interrupted.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        interrupted.clear()
