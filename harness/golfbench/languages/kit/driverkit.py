"""The driver's side of the protocol, for drivers that are written in Python.

This runs in the child, perhaps on another Python than golfbench's, and starts thousands of
times in a contest: it imports nothing of golfbench, and little else.
"""

from __future__ import annotations

import os
import sys
from time import perf_counter_ns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

REQUESTS, REPLIES = 3, 4
OUTPUT_LIMIT = 4 << 20
SHOWN = 200

sys.path += filter(None, os.environ.get("GOLF_PACKAGES", "").split(os.pathsep))


class Failed(Exception):
    """A failure whose message is fit to show as it is."""


def _leave_channel() -> None:
    """A forked copy of the answer must not reply too."""
    void = os.open(os.devnull, os.O_RDWR)
    os.dup2(void, REQUESTS, inheritable=False)
    os.dup2(void, REPLIES, inheritable=False)
    os.close(void)


os.set_inheritable(REQUESTS, False)
os.set_inheritable(REPLIES, False)
os.register_at_fork(after_in_child=_leave_channel)


def send(line: str) -> None:
    line = line.replace("\\", "\\\\").replace("\n", "\\n") + "\n"
    try:
        data = line.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        data = line.encode("utf-8", "backslashreplace")
    while data:
        data = data[os.write(REPLIES, data) :]


def describe(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"it called exit({'' if error.code is None else repr(error.code)})"[:SHOWN]
    if isinstance(error, Failed):
        return str(error)
    try:
        message = str(error)[:SHOWN]
    except Exception:
        message = ""
    return type(error).__name__ + (f": {message}" if message else "")


def fail(error: BaseException) -> NoReturn:
    """Say that the answer does not load."""
    send(f"! {describe(error)}")
    os._exit(0)


class _Scanning:
    """What the C scanner of `json` reads its settings from."""

    strict = False
    object_hook = object_pairs_hook = array_hook = parse_constant = None
    parse_float = float
    parse_int = int


def parse(text: str) -> Any:
    """JSON, without importing `json` where that can be helped: it doubles the start-up."""
    try:
        return __import__("_json").make_scanner(_Scanning)(text, 0)[0]
    except (ImportError, AttributeError):
        import json

        return json.loads(text)


class Subject:
    """An answer, loaded. `result` may raise; the driver then reports an error for that case."""

    def load(self, text: str) -> None:
        self.cases: list[Any] = parse(text)

    def result(self, case: Any) -> tuple[bool | None, str]:
        """The result's truth, or None to leave that to the judge, and its text."""
        raise NotImplementedError

    def held(self) -> int:
        """How many references the answer holds."""
        return 0

    def time(self, passes: int) -> tuple[int, int]:
        """Nanoseconds taken, and how many results were true (or, lacking truth, like the first)."""
        result, cases = self.result, self.cases * passes
        start = perf_counter_ns()
        results = [result(case) for case in cases]
        elapsed = perf_counter_ns() - start
        first = results[0][1]
        return elapsed, sum(text == first if truth is None else truth for truth, text in results)


def _become_sibling(plan: list[tuple[str, list[int]]]) -> None:
    """Fork for each folder and its pipes. Only the forks return: this process ends them."""
    forks = []
    inherited = [descriptor for _, pipes in plan for descriptor in pipes]
    for folder, (requests, replies, noise) in plan:
        forks.append(os.fork())
        if forks[-1] == 0:
            for old, new in ((requests, REQUESTS), (replies, REPLIES), (noise, 1), (noise, 2)):
                os.dup2(old, new, inheritable=new < REQUESTS)
            os.chdir(folder)
            os.environ["HOME"] = os.environ["TMPDIR"] = folder
            break
    for descriptor in inherited:
        os.close(descriptor)
    if forks[-1]:
        with open(REQUESTS, "rb") as numbers:
            for number in numbers:
                os.kill(forks[int(number)], 9)
        os._exit(0)


def serve(load: Callable[[], Subject]) -> NoReturn:
    """Load the answer, then answer requests until the judge hangs up."""
    if plan := os.environ.pop("GOLF_SIBLINGS", None):
        _become_sibling(parse(plan))
    folder = os.getcwd()
    try:
        subject = load()
    except BaseException as error:
        fail(error)
    send("ready")
    while request := os.read(REQUESTS, 256).decode():
        verb, _, argument = request.strip().partition(" ")
        if verb == "load":
            with open(os.path.join(folder, argument), "rb") as file:
                subject.load("[" + file.read().decode()[:-1].replace("\n", ",") + "]")
            send("ready")
        elif verb == "held":
            send(str(subject.held()))
        elif verb == "run":
            for case in subject.cases:
                try:
                    truth, text = subject.result(case)
                    line = f"{'?' if truth is None else '1' if truth else '0'} {text}"
                except BaseException as error:
                    line = f"! {describe(error)}"
                send(line)
        else:
            try:
                line = "{} {}".format(*subject.time(int(argument)))
            except BaseException as error:
                line = f"! {describe(error)}"
            send(line)
    os._exit(0)
