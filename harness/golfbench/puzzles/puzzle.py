"""A puzzle as its author declares it. docs/puzzles.md describes each argument."""

import copy
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from golfbench.errors import GolfbenchError, unknown
from golfbench.model import Case, Value
from golfbench.puzzles import values
from golfbench.puzzles.automaton import Automaton
from golfbench.text import shorten

FREEDOMS = ("reorder", "group", "curry", "invert", "program")
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")

Generator = Callable[[Random], Iterable[Any]]
"""Makes cases from a seeded source of randomness, so the same ones every time."""


class Workload(Struct, frozen=True):
    """Cases to time. Workloads with a `size` make a scaling curve; the `main` one ranks."""

    name: str
    cases: Generator | Sequence[Any]
    size: int | None = None
    main: bool = False


class Puzzle:
    def __init__(
        self,
        *,
        inputs: Mapping[str, Any],
        reference: Callable[..., Any],
        examples: Iterable[tuple[Any, Any]],
        title: str = "",
        description: str = "",
        noun: str = "case",
        generate: Generator | None = None,
        valid: Callable[..., object] | None = None,
        workloads: Sequence[Workload] = (),
        par: Mapping[str, int] | None = None,
        allow: Collection[str] = FREEDOMS,
        automaton: Automaton | None = None,
    ) -> None:
        self.id = "puzzle"
        self.path = ""
        self.title, self.description, self.noun = str(title), str(description), str(noun)
        if not isinstance(inputs, Mapping) or not inputs:
            raise GolfbenchError('inputs must map names to domains, as in {"n": range(100)}')
        self.domains = {name: _domain(name, domain) for name, domain in inputs.items()}
        self.inputs = tuple(self.domains)
        self.reference, self.generate, self.valid = reference, generate, valid
        self.workloads = _workloads(workloads)
        self.par = dict(par or {})
        self.allow = frozenset(allow)
        self.automaton = automaton
        self.examples = [self._example(each) for each in examples]
        if not self.examples:
            raise GolfbenchError("examples must hold at least one (inputs, result) pair")
        first = self.examples[0][1]
        self.returns = "truth" if isinstance(first, bool) else type(first).__name__
        """`truth`, `int`, `str` or `list`."""
        self._check_settings()
        self._check_examples()

    def named(self, name: str, path: str) -> "Puzzle":
        """This puzzle as the registry knows it."""
        puzzle = copy.copy(self)
        puzzle.id, puzzle.path, puzzle.title = name, path, self.title or name
        return puzzle

    @property
    def takes_one_string(self) -> bool:
        return [type(value) for value in self.examples[0][0]] == [str]

    def case(self, given: Any) -> Case:
        """A tuple of inputs. Where there is one input, its bare value will do."""
        if len(self.inputs) == 1 and not (isinstance(given, tuple) and len(given) == 1):
            return (values.plain(given),)
        if not isinstance(given, tuple | list) or len(given) != len(self.inputs):
            raise GolfbenchError(f"{_brief(given)} is not a tuple of {', '.join(self.inputs)}")
        return tuple(map(values.plain, given))

    def expected(self, case: Case) -> Value:
        """The reference's result. It gets its own copy of any list."""
        try:
            result = self.reference(*[copy.deepcopy(v) if type(v) is list else v for v in case])
        except (Exception, SystemExit) as error:
            raise GolfbenchError(f"the reference raises {error!r} on {_brief(case)}") from None
        if self.returns == "truth":
            return bool(result)
        try:
            return values.plain(result)
        except GolfbenchError as error:
            raise GolfbenchError(f"the reference's result for {_brief(case)}: {error}") from None

    def admits(self, case: Case) -> bool:
        """Whether `case` is one that answers must handle."""
        pairs = zip(case, self.domains.values(), strict=True)
        if not all(values.is_type(domain) or value in domain for value, domain in pairs):
            return False
        return self.valid is None or bool(self.valid(*copy.deepcopy(case)))

    def _example(self, example: Any) -> tuple[Case, Value]:
        try:
            given, result = example
            return self.case(given), values.plain(result)
        except (TypeError, ValueError):
            raise GolfbenchError(f"examples: {_brief(example)} is not (inputs, result)") from None
        except GolfbenchError as error:
            raise GolfbenchError(f"examples: {error}") from None

    def _check_settings(self) -> None:
        for freedom in sorted(self.allow - set(FREEDOMS)):
            raise GolfbenchError(f"allow: {unknown('convention', freedom, FREEDOMS)}")
        if not all(isinstance(k, str) and type(v) is int for k, v in self.par.items()):
            raise GolfbenchError('par must map languages to bytes, as in {"python": 38}')
        if self.automaton is None:
            return
        if not isinstance(self.automaton, Automaton):
            raise GolfbenchError("automaton must be a golfbench.Automaton")
        if not (self.takes_one_string and self.returns == "truth"):
            raise GolfbenchError("an automaton needs one string input, and results True or False")
        for row in self.automaton.moves.values():
            if not all(key is ... or (isinstance(key, str) and len(key) == 1) for key in row):
                raise GolfbenchError("automaton: each move is on one character, or on ...")

    def _check_examples(self) -> None:
        for case, result in self.examples:
            if not self.admits(case):
                raise GolfbenchError(f"the example {_brief(case)} is outside the inputs' domains")
            if (actual := self.expected(case)) != result:
                raise GolfbenchError(
                    f"the reference contradicts the example {_brief(case)}: "
                    f"it gives {_brief(actual)}, not {_brief(result)}"
                )
            if self.automaton and self.automaton.accepts(case[0]) != result:
                raise GolfbenchError(f"the automaton contradicts the example {_brief(case)}")


def _brief(value: object) -> str:
    return shorten(repr(value), 60)


def _domain(name: object, domain: Any) -> Any:
    """A type, or a sequence of every value."""
    import keyword

    if not isinstance(name, str) or not name.isidentifier() or keyword.iskeyword(name):
        raise GolfbenchError(f"inputs: {name!r} is not a plain name")
    if values.is_type(domain):
        return domain
    if isinstance(domain, set | frozenset):
        domain = sorted(domain)
    if isinstance(domain, Iterable) and not hasattr(domain, "__origin__"):
        every = domain if isinstance(domain, range) else [values.plain(each) for each in domain]
        if every:
            return every
    raise GolfbenchError(f"inputs: {name} must be some values, or int, str or list[...] of those")


def _workloads(workloads: Sequence[Workload]) -> tuple[Workload, ...]:
    if not all(isinstance(each, Workload) for each in workloads):
        raise GolfbenchError("workloads must be a list of golfbench.Workload")
    names = [each.name for each in workloads]
    if len(set(names)) < len(names) or not all(NAME.fullmatch(name) for name in names):
        raise GolfbenchError("workloads need different names, of letters, digits and hyphens")
    if not all(
        each.size is None or (type(each.size) is int and each.size > 0) for each in workloads
    ):
        raise GolfbenchError("a workload's size must be a positive integer")
    return tuple(workloads)
