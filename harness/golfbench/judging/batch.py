"""Judging many solutions at once, on every core."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from golfbench.errors import GolfbenchError
from golfbench.judging.judge import judge
from golfbench.model import Broken, Judgement, Solution
from golfbench.process import child
from golfbench.puzzles.catalog import Puzzles

if TYPE_CHECKING:
    from golfbench.judging.cache import Verdicts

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
    finally:
        child.interrupted.set()
        pool.shutdown(cancel_futures=True)
        child.interrupted.clear()


def judge_all(
    puzzles: Puzzles,
    entries: Sequence[Solution | Broken],
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    verdicts: "Verdicts | None" = None,
) -> Iterator[Judgement | Broken]:
    """An outcome for each entry, in order. One that cannot be judged does not stop the others."""

    def one(entry: Solution | Broken) -> Judgement | Broken:
        if isinstance(entry, Broken):
            return entry
        try:
            puzzle = puzzles.get(entry.puzzle)
            return (verdicts.judge if verdicts else judge)(puzzle, entry, timeout)
        except GolfbenchError as error:
            return Broken(entry.id, str(error), entry.language)

    return in_parallel(one, entries, jobs)
