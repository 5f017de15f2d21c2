"""A saved run. docs/reports.md describes the file, whose format is versioned."""

from typing import Literal

from msgspec import Struct

from golfbench.model import (
    Containment,
    Convention,
    Counterexample,
    Guarantee,
    Solution,
    Verdict,
)
from golfbench.timing.samples import Timing

FORMAT = "golfbench-report"
VERSION = 1

Source = Literal["interleaved", "pyperf", "pytest-benchmark-file", "pyperf-file"]
"""What took the samples: one of our two engines, or a peer whose file was read."""


class Machine(Struct, frozen=True, kw_only=True):
    """No host name and no path: reports get committed."""

    cpu: str = ""
    cores: int = 0
    system: str = ""
    containment: Containment | None = None


class Interpreter(Struct, frozen=True):
    name: str
    version: str = ""


class WorkloadRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`digest` identifies the cases. `yardstick` is the fixed work that was timed beside them."""

    name: str
    size: int | None = None
    digest: str = ""
    yardstick: Timing | None = None


class PuzzleRecord(Struct, frozen=True, kw_only=True):
    """`main` names the workload that the leaderboards rank by."""

    id: str
    title: str
    par: dict[str, int] = {}
    main: str
    workloads: tuple[WorkloadRecord, ...]


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One solution, with its verdict and its timings.

    `code` is the source as text. `exact` holds its bytes (base64 in the file) where they are not
    that text's UTF-8. A peer's file knows neither code nor size, and its verdict is None.
    """

    id: str
    puzzle: str
    language: str
    technique: str | None = None
    author: str | None = None
    explanation: str | None = None
    code: str = ""
    exact: bytes | None = None
    convention: Convention = Convention()
    verdict: Verdict | None
    guarantee: Guarantee | None = None
    counterexample: Counterexample | None = None
    notes: tuple[str, ...] = ()
    own_process: bool = False
    timings: tuple[Timing, ...] = ()
    characters: int | None = None
    bytes: int | None = None

    @property
    def caches(self) -> bool:
        return any(timing.caches for timing in self.timings)

    def timing(self, workload: str) -> Timing | None:
        return next((each for each in self.timings if each.workload == workload), None)

    def solution(self) -> Solution:
        code = self.code.encode() if self.exact is None else self.exact
        return Solution(
            id=self.id,
            puzzle=self.puzzle,
            language=self.language,
            code=code,
            convention=self.convention,
        )


class Report(Struct, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    golfbench: str = ""
    created: str = ""
    engine: Source = "interleaved"
    machine: Machine = Machine()
    languages: dict[str, Interpreter] = {}
    puzzles: tuple[PuzzleRecord, ...]
    solutions: tuple[Entry, ...]

    def language_name(self, language: str) -> str:
        return self.languages[language].name if language in self.languages else language
