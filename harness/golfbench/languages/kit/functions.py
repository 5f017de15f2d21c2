"""A Python callable as a driver's subject, timed in an unrolled loop."""

from __future__ import annotations

from itertools import repeat
from time import perf_counter_ns

from driverkit import SHOWN, Failed, Subject, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# A plain loop costs as much as a golfed call, and would show a 47% gap as 25%.
_UNROLLED = 32


def shown(value: object) -> str:
    try:
        return repr(value)[:SHOWN]
    except Exception:  # An integer of too many digits, say.
        return f"a value of type {type(value).__name__}"


def as_json(value: object) -> str:
    import json

    def plain(unknown: Any) -> object:
        if hasattr(unknown, "tolist"):  # NumPy's scalars and arrays.
            return unknown.tolist()
        if isinstance(unknown, bytes):
            return unknown.decode()
        if hasattr(unknown, "__next__") or isinstance(unknown, range):
            return list(unknown)
        raise Failed(f"it returned {shown(unknown)}, which is no integer, string or list")

    return json.dumps(value, default=plain, ensure_ascii=False)


class Function(Subject):
    """A case is a list of argument lists, one for each call of a curried chain."""

    def __init__(self, function: Callable[..., Any], show: Callable[[Any], str]) -> None:
        self._function = function
        self._show = show
        self._loops: dict[str, Callable[..., tuple[int, int]]] = {}
        self._mutates = False

    def load(self, text: str) -> None:
        super().load(text)
        self._text = text
        self._loop: Callable[..., tuple[int, int]] | None = None

    def result(self, case: Any) -> tuple[bool, str]:
        value = self._function
        for arguments in case:
            value = value(*arguments)
        if self._show is not as_json:
            return bool(value), self._show(value)
        return True, as_json(value)

    def held(self) -> int:
        import gc
        import sys

        # What belongs to other modules, such as the cache of compiled patterns, is not its own.
        others = [module for name, module in sys.modules.items() if name != "__main__"]
        seen = {id(each) for module in others for each in (module, getattr(module, "__dict__", 0))}
        references, level = 0, [self._function]
        while level:
            found = gc.get_referents(*level)
            references += len(found)
            fresh = {id(each): each for each in found if id(each) not in seen}
            seen.update(fresh)
            level = [each for each in fresh.values() if not isinstance(each, type)]
        return references

    def time(self, passes: int) -> tuple[int, int]:
        if self._loop is None:
            self._arguments = self._fresh_arguments()
            self._loop = self._compile()
            self._unchecked = any(isinstance(each, list) for each in self._arguments)
        if self._mutates:  # Each pass needs its own lists, made while the clock is stopped.
            timed = [self._loop(self._function, 1, *self._fresh_arguments()) for _ in range(passes)]
            return sum(each[0] for each in timed), sum(each[1] for each in timed)
        if self._unchecked:
            first = self._loop(self._function, 1, *self._arguments)
            self._unchecked = False
            self._mutates = self._arguments != self._fresh_arguments()
            rest = self.time(passes - 1) if passes > 1 else (0, 0)
            return first[0] + rest[0], first[1] + rest[1]
        return self._loop(self._function, passes, *self._arguments)

    def _fresh_arguments(self) -> list[Any]:
        return [argument for case in parse(self._text) for call in case for argument in call]

    def _compile(self) -> Callable[..., tuple[int, int]]:
        """A loop that takes every argument as a local, so that one serves any cases of a shape."""
        names = [f"a{index}" for index in range(len(self._arguments))]
        unused = iter(names)
        step = "  if f{}: n += 1\n"
        if self._show is as_json:  # A generator does its work only when it is read.
            step = "  r = f{}\n  if type(r) not in eager: consume(r)\n  n += 1\n"
        chains = [
            "".join(f"({','.join(next(unused) for _ in arguments)})" for arguments in case)
            for case in self.cases
        ]
        body = "".join(map(step.format, chains))
        copies = max(1, _UNROLLED // len(chains))
        source = f"def loop(f, passes, {','.join(names)}):\n n = 0\n"
        source += f" whole, rest = repeat(0, passes // {copies}), repeat(0, passes % {copies})\n"
        source += f" start = clock()\n for _ in whole:\n{body * copies}"
        source += f" for _ in rest:\n{body}" * (copies > 1) + " return clock() - start, n"
        if source not in self._loops:
            scope: dict[str, Any] = {"repeat": repeat, "clock": perf_counter_ns}
            scope.update(consume=_consume, eager={int, str, list})
            exec(source, scope)
            self._loops[source] = scope["loop"]
        return self._loops[source]


def _consume(value: Any) -> None:
    if hasattr(value, "__next__"):
        list(value)
