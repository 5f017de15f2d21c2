"""A first process for each solution and workload: is it right there, how slow, does it cache?"""

import time
from collections.abc import Callable
from statistics import median

from msgspec import Struct

from golfbench.languages import replies
from golfbench.languages.driver import Driver
from golfbench.model import Case
from golfbench.process import tree
from golfbench.process.child import Patience, Stopped
from golfbench.puzzles.suite import Cases
from golfbench.timing.entrant import Entrant
from golfbench.timing.samples import Timing

PATIENCE = Patience(60, 120)
"""For steps that have been seen to work: only a machine in trouble should run into it."""

_SECONDS_A_CALL = 1.0
_SECONDS_A_PASS = 2.0
_CACHE_TRIALS = 7
_CACHE_GAIN = 1.5

Unseen = Callable[[int], list[Case]]
"""The nth set of cases that are like the workload's, but in none of the sets before it."""


class Scouted(Struct, frozen=True):
    """`count` is what the driver must count in each pass over `cases`."""

    entrant: Entrant
    cases: bytes
    calls: int
    count: int
    pass_ns: float
    peak_kib: int | None
    caches: bool

    def sample(self, process: Driver, passes: int) -> float:
        """Nanoseconds for one call, from a batch whose results have been checked."""
        nanoseconds, counted = process.time(passes)
        if counted != passes * self.count:
            raise Stopped("error", "its results changed while it was timed")
        return nanoseconds / (passes * self.calls)


def failure(workload: str, stop: Stopped) -> Timing:
    status = "too-slow" if stop.verdict == "timeout" else "failed"
    return Timing(workload=workload, status=status, note=stop.reason)  # type: ignore[arg-type]


def scout(entrant: Entrant, cases: Cases, unseen: Unseen | None) -> Scouted:
    """Raises Stopped if the solution is too slow for these cases, or fails on one."""
    encoded, mode = entrant.encode(cases.cases), entrant.answer.mode
    with entrant.answer.start(PATIENCE) as process:
        process.load(encoded)
        tree.reset_peak(process.process.pid)
        limit = max(_SECONDS_A_PASS, _SECONDS_A_CALL * len(cases) * mode.own_process)
        process.patience = Patience(limit, limit)
        started = time.perf_counter_ns()
        got = process.run()
        first_pass = time.perf_counter_ns() - started
        process.patience = PATIENCE
        # The driver's peak says nothing about the processes that it starts.
        peak = None if mode.own_process else tree.peak_kib(process.process.pid)
        _verify(entrant, cases, got)
        pass_ns = first_pass if first_pass > 1e8 else _settled_pass(process, mode.warmup)
        caches = bool(
            unseen and not entrant.convention.is_program and _caches(entrant, process, unseen)
        )
    return Scouted(entrant, encoded, len(cases), replies.counted(got), pass_ns, peak, caches)


def _verify(entrant: Entrant, cases: Cases, got: list[bytes]) -> None:
    """A workload may go beyond the sizes that were judged."""
    right = replies.checker(entrant.answer.runtime.language, entrant.convention, entrant.returns)
    for reply, expected in zip(got, cases.expected, strict=True):
        if not right(reply, expected):
            said = replies.shown(reply, entrant.convention)
            raise Stopped("error", said if reply[:1] == b"!" else f"a wrong result: {said}")


def _settled_pass(process: Driver, warmup: float) -> float:
    """The time of a pass, once a JIT has had `warmup` seconds."""
    passes, spent = 1, 0
    seen: list[float] = []
    while len(seen) < 3 or spent < max(1e6, warmup * 1e9):
        nanoseconds, _ = process.time(passes)
        spent += nanoseconds
        seen.append(nanoseconds / passes)
        if nanoseconds < max(3e5, warmup * 1e8):
            passes *= 4
    return min(seen)


def _caches(entrant: Entrant, process: Driver, unseen: Unseen) -> bool:
    """Whether cases are much quicker the second time that the process meets them.

    Both passes follow a `load`, so both find the processor's own caches in the same state.
    """
    gains = []
    for trial in range(1, _CACHE_TRIALS + 1):
        if not (cases := unseen(trial)):
            break
        encoded = entrant.encode(cases)
        times = []
        for _ in range(2):
            process.load(encoded)
            times.append(process.time(1)[0])
        gains.append(times[0] / times[1])
        if trial >= 2 and max(gains[1:]) < 1.2:
            return False
    return len(gains) >= 3 and median(gains) > _CACHE_GAIN and sorted(gains)[1] > 1.2
