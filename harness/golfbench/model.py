"""The records that flow through golfbench: a solution, and what the judge made of it."""

from typing import Any, Literal

from msgspec import Struct

Value = Any
"""An input or output: a bool, an int, a string, or a list of values."""

Case = tuple[Value, ...]
"""One value for each of a puzzle's inputs, in the puzzle's order."""

Verdict = Literal["accepted", "wrong", "error", "timeout", "limit", "unavailable"]
Guarantee = Literal["exhaustive", "proved", "tested"]
Containment = Literal["sandbox", "limits"]


class Convention(Struct, frozen=True, omit_defaults=True):
    """How an answer takes its inputs and gives its result.

    With none of `call`, `stdin` and `args`, the judge finds out. `prints` holds the two fixed
    values that a program prints, for true and for false.
    """

    call: str | None = None
    stdin: str | None = None
    args: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    inverted: bool = False
    prints: tuple[str, str] | None = None

    @property
    def is_program(self) -> bool:
        return self.stdin is not None or bool(self.args)

    @property
    def is_stated(self) -> bool:
        return self.call is not None or self.is_program


class Solution(Struct, frozen=True, kw_only=True):
    """An answer to a puzzle. `code` is exactly what is counted and what runs."""

    id: str
    puzzle: str
    language: str
    code: bytes
    convention: Convention = Convention()
    technique: str | None = None
    author: str | None = None
    explanation: str | None = None
    notes: tuple[str, ...] = ()
    path: str | None = None


class Broken(Struct, frozen=True):
    """An answer that could not be read. `message` names the file and the cause."""

    id: str
    message: str
    language: str | None = None


class Counterexample(Struct, frozen=True, omit_defaults=True):
    """An input on which an answer fails. `after` lists earlier calls that the failure needs."""

    input: dict[str, Value]
    expected: Value
    got: str
    after: tuple[dict[str, Value], ...] = ()


class Judgement(Struct, frozen=True, kw_only=True):
    """The verdict on one solution, with its evidence.

    `cases` counts the distinct cases that were run and `failures` those that failed. `reason`
    says why an answer was rejected, where a counterexample does not. `found` is true when the
    convention is neither the stated nor the default one.
    """

    id: str
    language: str
    bytes: int
    characters: int
    verdict: Verdict
    guarantee: Guarantee | None = None
    cases: int = 0
    failures: int = 0
    published: int = 0
    published_passed: int = 0
    counterexample: Counterexample | None = None
    reason: str | None = None
    convention: Convention = Convention()
    found: bool = False
    notes: tuple[str, ...] = ()

    @property
    def accepted(self) -> bool:
        return self.verdict == "accepted"

    @property
    def rejected(self) -> bool:
        return self.verdict not in ("accepted", "unavailable")
