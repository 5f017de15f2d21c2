"""Runs a Jelly answer as `jelly fu FILE ARG...` does."""

from __future__ import annotations

import sys

from driverkit import Failed
from hosted import Hosted, literal_truth, main, module, numbered, read, restorer

ANSWER = "answer.jelly"
ARGUMENT_ATOMS = "³⁴⁵⁶⁷⁸⁹"
REGISTER = "®"
# Jelly's UTF-8 reader takes a newline for a pilcrow, and two letters that its page once held.
SPELLINGS = {"\n": "¶", "ụ": "§", "ṿ": "Ä"}


def page() -> dict[str, int]:
    own = numbered(module("jelly").code_page)
    return own | {old: own[new] for old, new in SPELLINGS.items() if old not in own and new in own}


class Jelly(Hosted):
    takes_arguments = True

    def __init__(self, flags: list[str]) -> None:
        self._jelly = jelly = module("jelly.interpreter")
        self._code = "".join(c if c in jelly.code_page else SPELLINGS[c] for c in read(ANSWER))
        self._restore = restorer(vars(jelly), *map(jelly.atoms.get, ARGUMENT_ATOMS + REGISTER))
        lazy = module("jelly.utils").LazyImport
        self._lazy = {name: each for name, each in vars(jelly).items() if type(each) is lazy}
        self._truth: bool | None = None

    def execute(self, args: list[str]) -> None:
        jelly = self._jelly
        self._restore()
        for name, unused in self._lazy.items():  # One that has failed once recurses for ever.
            setattr(jelly, name, type(unused)(*unused.args))
        self._truth = None
        sys.argv = ["jelly", "fu", ANSWER, *args]  # A loop with no count reads the last of these.
        values = [jelly.try_eval(each) for each in args]
        for index, value in enumerate(values[: len(ARGUMENT_ATOMS)]):
            jelly.atoms[ARGUMENT_ATOMS[index]].call = lambda value=value: value
        try:
            # Parsed each time: links keep state, such as whose turn it is in a tie.
            result = jelly.jelly_eval(self._code, values[:2])
        except ModuleNotFoundError as error:
            raise Failed(f"Jelly needs the Python package {error.name} for this") from None
        if not self.output.tell():
            self._truth = bool(result)
        jelly.output(result)

    def truth(self, printed: str) -> bool:
        """That of the main link's result, if it is all that was printed: `[0]` prints as `0`."""
        return literal_truth(printed) if self._truth is None else self._truth


main("jelly.interpreter", Jelly, page)
