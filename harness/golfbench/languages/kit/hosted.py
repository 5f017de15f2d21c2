"""Drivers for interpreters that are written in Python: one process runs every case.

driver.py run CHECKOUT [FLAG...]    serve the judge
driver.py version CHECKOUT          show that the interpreter loads, and name its source
driver.py page CHECKOUT             write page.json
"""

from __future__ import annotations

import io
import os
import sys
from contextlib import suppress
from importlib import import_module

from driverkit import OUTPUT_LIMIT, Failed, Subject, describe, serve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


def module(name: str) -> Any:
    """One of the interpreter's modules."""
    return import_module(name)


def read(path: str, newline: str | None = "") -> str:
    with open(path, encoding="utf-8", newline=newline) as file:
        return file.read()


def numbered(characters: Iterable[str]) -> dict[str, int]:
    return {character: byte for byte, character in enumerate(characters)}


def restorer(*tables: dict[Any, Any]) -> Callable[[], None]:
    """A function that puts each table's entries back as they are now."""
    saved = [(table, dict(table)) for table in tables]

    def restore() -> None:
        for table, entries in saved:
            table.update(entries)
            if len(table) > len(entries):
                for key in table.keys() - entries.keys():
                    del table[key]

    return restore


class Output(io.StringIO):
    def write(self, text: str) -> int:
        written = super().write(text)
        if self.tell() > OUTPUT_LIMIT:
            # An interpreter might swallow an exception. The judge stops a flood, as a limit.
            with open(1, "wb") as flood:
                flood.write(bytes(OUTPUT_LIMIT + 1))
            os._exit(1)
        return written


class Hosted(Subject):
    """An answer that is a whole program, with standard input and output kept in memory."""

    takes_arguments = False

    def execute(self, args: list[str]) -> None:
        """Run the program from a clean state, as its command line would."""
        raise NotImplementedError

    def truth(self, printed: str) -> bool:
        """What the language's own `if` makes of the output of the run that has just ended."""
        raise NotImplementedError

    def result(self, case: Any) -> tuple[bool, str]:
        stdin, args = case
        if args and not self.takes_arguments:
            raise Failed("this language takes its input from stdin, not from args")
        sys.stdin = io.StringIO(stdin)
        sys.stdout = self.output = Output()
        try:
            self.execute(args)
        except SystemExit as stop:
            if stop.code:
                said = self.output.getvalue().strip().rpartition("\n")[2]
                raise Failed(describe(stop) + (f": {said[:200]}" if said else "")) from None
        printed = self.output.getvalue()
        return self.truth(printed), printed


def literal_truth(printed: str) -> bool:
    """Python's truth for the literal that was printed, or else for the text as a string."""
    from ast import literal_eval

    with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return bool(literal_eval(printed))
    return bool(printed.removesuffix("\n"))


def _print_version(name: str) -> None:
    """These interpreters have no releases to speak of, so a digest of the source stands in."""
    from hashlib import sha256

    try:
        folder = os.path.dirname(module(name).__file__)
    except ModuleNotFoundError as error:
        sys.exit(f"it needs the Python package {error.name}, which is not installed")
    digest = sha256()
    for entry in sorted(os.listdir(folder)):
        if entry.endswith(".py"):
            with open(os.path.join(folder, entry), "rb") as file:
                digest.update(file.read())
    print(f"source {digest.hexdigest()[:8]}")


def main(
    name: str, load: Callable[[list[str]], Hosted], page: Callable[[], dict[str, int]]
) -> None:
    """`name` is the interpreter's main module, and `load` gets the answer's flags."""
    verb, checkout, *flags = sys.argv[1:]
    sys.path[0] = checkout
    if verb == "version":
        _print_version(name)
    elif verb == "page":
        import json

        with open("page.json", "w") as file:
            json.dump(page(), file)
    else:
        serve(lambda: load(flags))
