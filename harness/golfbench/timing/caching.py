"""Telling whether an answer remembers results, which would make a repeated workload a lookup."""

from statistics import median

from golfbench.languages.driver import Driver
from golfbench.languages.spec import Function
from golfbench.model import Case
from golfbench.puzzles.puzzle import Puzzle, Workload
from golfbench.puzzles.suite import timed_cases
from golfbench.timing.entrant import Entrant

_TRIALS = 9
# The processor learns inputs too: branch prediction alone makes an honest lookup table 1.6 times
# as quick on a second pass, and compiled code more, but only by some nanoseconds a call.
_GAIN = 2.0
_SAVED_NS = 40


class Unseen:
    """Sets of cases, all of one size, that are like a workload's but never repeat one."""

    def __init__(self, puzzle: Puzzle, workload: Workload, timed: list[Case]) -> None:
        self._puzzle, self._workload = puzzle, workload
        self._size = min(len(timed), 16)
        self._seen = set(map(repr, timed))
        self._cases: list[Case] = []
        self._seed = 0

    def nth(self, number: int) -> list[Case]:
        """Empty once the puzzle has no more to give."""
        end = (number + 1) * self._size
        while len(self._cases) < end and self._seed < 3 * _TRIALS:
            self._seed += 1
            for case in timed_cases(self._puzzle, self._workload, self._seed).cases:
                if repr(case) not in self._seen:
                    self._seen.add(repr(case))
                    self._cases.append(case)
        return self._cases[end - self._size : end] if len(self._cases) >= end else []


def caches(entrant: Entrant, process: Driver, unseen: Unseen) -> bool:
    """Run new cases twice. A cache grows the first time only, or makes the second much quicker."""
    mode = entrant.answer.mode
    held = process.held if isinstance(mode, Function) and mode.counts_held else lambda: 0
    first: list[float] = []
    second: list[float] = []
    grew = 0
    for trial in range(_TRIALS):
        if not (cases := unseen.nth(trial)):
            break
        encoded, sizes = entrant.encode(cases), [held()]
        for times in (first, second):
            process.load(encoded)  # Both passes follow a load, so both start equally cold.
            times.append(process.time(1)[0] / len(cases))
            sizes.append(held())
        grew += sizes[1] - sizes[0] >= len(cases) and sizes[2] == sizes[1]
        if grew == 2:
            return True
        if trial >= 1 and not grew and min(first) < 1.5 * min(second):
            return False
    if len(first) < 3:
        return False
    # Noise only adds time, so the fastest of each is the truest; the median must agree.
    gain = min(min(first) / min(second), median(first) / median(second))
    return gain > _GAIN and min(first) - min(second) > _SAVED_NS
