"""Timing a puzzle's accepted solutions on its workloads."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Literal

from msgspec import Struct

from golfbench.errors import GolfbenchError
from golfbench.model import Solution
from golfbench.process.channel import Stopped
from golfbench.process.parallel import in_parallel
from golfbench.puzzles.puzzle import Puzzle, Workload
from golfbench.puzzles.suite import timed_cases
from golfbench.timing import entrant as entrants
from golfbench.timing.caching import unseen_sets
from golfbench.timing.entrant import Entrant
from golfbench.timing.heats import Lane, race
from golfbench.timing.samples import Timing
from golfbench.timing.scout import failure, scout

Engine = Literal["interleaved", "pyperf"]
Progress = Callable[[str, float], None]
"""Told what is being done, and how much more of it is done: each workload adds up to 1."""


class Measured(Struct, frozen=True):
    """One workload's timings, in the order of the solutions, and the yardstick's beside them."""

    timings: list[Timing]
    yardstick: Timing | None


def measure(
    puzzle: Puzzle,
    solutions: Sequence[Solution],
    workloads: Sequence[Workload],
    progress: Progress = lambda *_: None,
    engine: Engine = "interleaved",
) -> list[Measured]:
    """Each solution must state the convention under which it was accepted."""
    with ExitStack() as stack:
        built: list[Entrant | Stopped] = []
        for solution in solutions:
            try:
                built.append(stack.enter_context(entrants.enter(puzzle, solution)))
            except Stopped as stop:
                built.append(stop)
        try:
            yardstick = stack.enter_context(entrants.yardstick())
            return [
                _workload(puzzle, each, built, yardstick, progress, engine) for each in workloads
            ]
        except Stopped as stop:
            raise GolfbenchError(f"the yardstick cannot be timed: {stop.reason}") from None


def _workload(
    puzzle: Puzzle,
    workload: Workload,
    built: list[Entrant | Stopped],
    yardstick: Entrant,
    progress: Progress,
    engine: Engine,
) -> Measured:
    label = f"Timing {puzzle.id} on {workload.name}"
    progress(label, 0)
    cases = timed_cases(puzzle, workload)
    unseen = unseen_sets(puzzle, workload, cases.cases)

    def lane_for(entrant: Entrant | Stopped) -> Lane | Stopped:
        try:
            return entrant if isinstance(entrant, Stopped) else Lane(scout(entrant, cases, unseen))
        except Stopped as stop:
            return stop

    lanes = []
    for lane in in_parallel(lane_for, built):
        lanes.append(lane)
        progress(label, 0.2 / len(built))
    running = [lane for lane in lanes if isinstance(lane, Lane)]
    reference = None
    if engine == "pyperf":
        from golfbench.timing import pyperf_engine

        pyperf_engine.race(running, lambda share: progress(label, 0.8 * share))
    elif running:
        reference = Lane(scout(yardstick, entrants.YARDSTICK_CASES, None))
        race(running, reference, lambda share: progress(label, 0.8 * share))
    timings = [_timing(workload.name, lane) for lane in lanes]
    return Measured(
        timings, _timing(workload.name, reference) if reference and reference.levels else None
    )


def _timing(workload: str, lane: Lane | Stopped) -> Timing:
    if isinstance(lane, Stopped):
        return failure(workload, lane)
    if lane.stop:
        return failure(workload, lane.stop)
    return Timing(
        workload=workload,
        times=tuple(_rounded(level) for _, level in sorted(lane.levels.items())),
        best=_rounded(lane.best),
        peak_kib=lane.scouted.peak_kib,
        caches=lane.scouted.caches,
    )


def _rounded(nanoseconds: float) -> float:
    """Five figures are more than any clock here gives, and keep a report small."""
    return max(float(f"{nanoseconds:.5g}"), 1e-6)
