"""Interleaved timing: rivals take turns on one CPU, so that the machine's moods hit all alike."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from random import Random
from statistics import median

from golfbench.languages.driver import Driver
from golfbench.process import tree
from golfbench.process.child import Stopped
from golfbench.timing.scout import PATIENCE, Scouted
from golfbench.timing.statistics import without_drift

PROCESSES = 10
ROUNDS = 16
BATCH_NS = 250_000
_HEAT = 24
_SLOW_PASS_NS = 50e6
_FEWEST_PROCESSES = 5


class Lane:
    """One rival's share of the work, and its results so far."""

    def __init__(self, scouted: Scouted) -> None:
        self.scouted = scouted
        self.passes = max(1, round(BATCH_NS / scouted.pass_ns))
        # A slow rival gets fewer batches, not a longer wait.
        self.rounds = max(1, min(ROUNDS, int(4 * ROUNDS * BATCH_NS / scouted.pass_ns)))
        self.processes = _FEWEST_PROCESSES if scouted.pass_ns > _SLOW_PASS_NS else PROCESSES
        self.levels: dict[int, float] = {}
        self.best = float("inf")
        self.stop: Stopped | None = None

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """A rival that fails drops out, and the others go on."""
        try:
            yield
        except Stopped as stop:
            self.stop = stop

    def warm_up(self, process: Driver) -> None:
        process.load(self.scouted.cases)
        if self.scouted.pass_ns > _SLOW_PASS_NS:
            return
        # In steps: a JIT swaps its compiled code in between calls.
        passes = round(self.scouted.entrant.answer.mode.warmup * 1e9 / 8 / self.scouted.pass_ns)
        for _ in range(8 if passes else 1):
            self.scouted.sample(process, max(passes, self.passes))


@contextmanager
def _one_cpu(turn: int) -> Iterator[int | None]:
    """Move this thread to one CPU, the next in turn, where the system allows that."""
    try:
        allowed = os.sched_getaffinity(0)
        cpu = sorted(allowed)[-1 - turn % len(allowed)]
        os.sched_setaffinity(0, {cpu})
    except (AttributeError, OSError):
        yield None
        return
    try:
        yield cpu
    finally:
        os.sched_setaffinity(0, allowed)


def _heat(lanes: list[Lane], turn: int, rng: Random) -> dict[Lane, dict[int, float]]:
    """Give each lane a fresh process, and time them in shuffled rounds."""
    batches: dict[Lane, dict[int, float]] = {lane: {} for lane in lanes}
    with ExitStack() as stack:
        processes = {
            lane: stack.enter_context(
                lane.scouted.entrant.answer.start(PATIENCE, seed=rng.randrange(1, 2**32))
            )
            for lane in rng.sample(lanes, len(lanes))
        }
        for lane, process in processes.items():
            with lane.guarded():
                lane.warm_up(process)
        if (cpu := stack.enter_context(_one_cpu(turn))) is not None:
            for process in processes.values():
                tree.pin(process.process.pid, cpu)
        turns = {lane: set(rng.sample(range(ROUNDS), lane.rounds)) for lane in lanes}
        for number in range(ROUNDS):
            for lane in rng.sample(lanes, len(lanes)):
                if number in turns[lane] and not lane.stop:
                    with lane.guarded():
                        batches[lane][number] = lane.scouted.sample(processes[lane], lane.passes)
    return {lane: row for lane, row in batches.items() if not lane.stop}


def race(lanes: Sequence[Lane], yardstick: Lane, advance: Callable[[float], None]) -> None:
    """Fill in each lane's `levels`, one for each of its processes.

    Only so many processes fit in memory. Rivals beyond that run in heats, drawn anew each time,
    and the yardstick, which runs in all of them, puts the heats on one scale.
    """
    rng = Random()
    for turn in range(PROCESSES):
        running = [lane for lane in lanes if turn < lane.processes and not lane.stop]
        rng.shuffle(running)
        count = -(-len(running) // _HEAT)
        for heat in (running[start::count] for start in range(count)):
            batches = _heat([*heat, yardstick], turn, rng)
            if yardstick.stop:
                raise yardstick.stop
            levels = {lane: median(row.values()) for lane, row in without_drift(batches).items()}
            scale = yardstick.levels.setdefault(turn, levels[yardstick]) / levels[yardstick]
            for lane, level in levels.items():
                lane.levels[turn] = level * scale
                lane.best = min(lane.best, *batches[lane].values())
            advance(1 / count / PROCESSES)
    finished = [lane for lane in (*lanes, yardstick) if not lane.stop]
    for lane, levels_by_turn in without_drift({lane: lane.levels for lane in finished}).items():
        lane.levels = levels_by_turn
