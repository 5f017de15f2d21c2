"""One contained process: requests go to its descriptor 3, and replies come from its 4."""

import math
import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal, Self

from msgspec import Struct

from golfbench.process import sandbox, tree

MIB = 1 << 20
OUTPUT_LIMIT = 4 * MIB
"""The most that may be printed between two replies, and the longest reply."""

_FILE_LIMIT = 64 * MIB
_KEPT_OUTPUT = 1 << 16

# The shell sets the limits because `preexec_fn` is unsafe beside threads. A limit that the
# system refuses (memory, on macOS) is passed over. It then moves the two pipes aside, so that
# the answer reads an empty standard input and cannot print into the replies.
_LAUNCH = (
    "{{ ulimit -c 0; ulimit -f {blocks}; ulimit -t {seconds}; ulimit -d {kib}; }} 2>/dev/null; "
    'exec "$@" 3<&0 4>&1 </dev/null 1>&2'
)


class Cell(Struct, frozen=True, kw_only=True):
    """Where a child runs, and what it may use."""

    scratch: str
    readable: tuple[str, ...] = ()
    environment: Mapping[str, str] = {}
    memory_mib: int = 1024


class Stopped(Exception):
    """The child did not give the replies that it owed. `replies` holds those that it gave."""

    def __init__(
        self, verdict: Literal["error", "timeout", "limit"], reason: str, *, slow: bool = False
    ) -> None:
        super().__init__(reason)
        self.verdict = verdict
        self.reason = reason
        self.slow = slow  # It was still replying when its time ran out: no one case is to blame.
        self.replies: list[bytes] = []


class Patience(Struct, frozen=True):
    """How many seconds to wait for any one reply, and for all of them."""

    each: float
    total: float


interrupted = threading.Event()
"""Set to make every thread give up its child, as Ctrl-C does for the main thread."""


class Child:
    def __init__(self, command: Sequence[str], cell: Cell, cpu_seconds: float) -> None:
        if interrupted.is_set():
            raise KeyboardInterrupt
        self._cell = cell
        self._sandboxed = sandbox.obstacle() is None
        self._token = os.urandom(8).hex()
        self._pending = b""
        self._printed = 0
        self.output = b""
        """The end of what the child has printed."""
        if self._sandboxed:
            command = sandbox.wrap(list(command), cell.scratch, cell.readable)
        launch = _LAUNCH.format(
            blocks=_FILE_LIMIT // 512,
            # The wall deadline comes first. This one ends a child that has outlived golfbench.
            seconds=math.ceil(min(cpu_seconds, 1e6) * (os.cpu_count() or 1)) + 5,
            kib=cell.memory_mib * 1024,
        )
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", launch, "sh", *command],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cell.scratch,
            env={
                "PATH": "/usr/local/bin:/usr/bin:/bin",
                "HOME": cell.scratch,
                "TMPDIR": cell.scratch,
                "LC_ALL": "C.UTF-8",
                "GOLF_CHILD": self._token,
                **cell.environment,
            },
            start_new_session=True,
        )
        pipes = self._process.stdin, self._process.stdout, self._process.stderr
        self._pipes = [pipe for pipe in pipes if pipe is not None]
        self._requests, self._replies, self._noise = (pipe.fileno() for pipe in self._pipes)
        self._poll = select.poll()
        self._poll.register(self._replies, select.POLLIN)
        self._poll.register(self._noise, select.POLLIN)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        return self._process.pid

    def send(self, request: str) -> None:
        with suppress(BrokenPipeError):  # `receive` says how the child ended.
            os.write(self._requests, f"{request}\n".encode())

    def receive(self, count: int, patience: Patience) -> list[bytes]:
        """The next `count` reply lines. Raises Stopped."""
        lines: list[bytes] = []
        start = last = time.monotonic()
        try:
            while True:
                *fresh, self._pending = self._pending.split(b"\n", count - len(lines))
                now = time.monotonic()
                if fresh:
                    lines += fresh
                    last, self._printed = now, 0
                if len(lines) == count:
                    return lines
                wait = min(last + patience.each, start + patience.total) - now
                if wait <= 0:
                    if lines and now - last < patience.each / 2:
                        reason = f"it did not finish in {patience.total:.3g} s"
                        raise Stopped("timeout", reason, slow=True)
                    raise Stopped("timeout", f"no result in {patience.each:.3g} s")
                if fresh and count - len(lines) > 100:
                    time.sleep(0.0005)  # Waking for each reply would double a long run's cost.
                if not self._read(wait):
                    raise self._ending()
        except Stopped as stop:
            stop.replies = lines
            raise

    def wait(self, seconds: float) -> None:
        """Let a command that gives no replies run to its end. Raises Stopped if it fails."""
        deadline = time.monotonic() + seconds
        while self._read(deadline - time.monotonic()):
            if time.monotonic() > deadline:
                raise Stopped("timeout", f"no result in {seconds:.3g} s")
        ending = self._ending()
        if self._process.returncode != 0:
            raise ending

    def _read(self, wait: float) -> bool:
        """Take in what the child has written. False once it can reply no more."""
        if interrupted.is_set():
            raise KeyboardInterrupt
        events = self._poll.poll(max(0, min(wait, 0.1)) * 1000)
        # A process that the child started may hold the pipes open after the child has gone.
        alive = bool(events) or self._process.poll() is None or bool(self._poll.poll(0))
        for descriptor, _ in events:
            data = os.read(descriptor, 1 << 16)
            if descriptor == self._replies:
                self._pending += data
                alive = bool(data)
            elif data:
                self._printed += len(data)
                self.output = (self.output + data)[-_KEPT_OUTPUT:]
            else:
                self._poll.unregister(descriptor)
        if max(self._printed, len(self._pending)) > OUTPUT_LIMIT:
            raise Stopped("limit", f"it printed more than {OUTPUT_LIMIT // MIB} MiB")
        return alive

    def _ending(self) -> Stopped:
        try:
            status = self._process.wait(2)
        except subprocess.TimeoutExpired:
            return Stopped("error", "it closed the judge's channel")
        os.set_blocking(self._noise, False)
        with suppress(BlockingIOError):
            self.output = (self.output + os.read(self._noise, MIB))[-_KEPT_OUTPUT:]
        # Bubblewrap passes a fatal signal on as 128 + its number.
        number = status - 128 if self._sandboxed and status > 128 else -status
        if number == signal.SIGXCPU:
            return Stopped("timeout", "it used up its CPU time")
        if number == signal.SIGXFSZ:
            return Stopped("limit", f"it wrote a file of more than {_FILE_LIMIT // MIB} MiB")
        if 0 < number < signal.NSIG:
            return Stopped("error", f"it crashed: {signal.strsignal(number)}")
        return Stopped("error", f"it exited with status {status}")

    def close(self) -> None:
        """End the child and everything that it started."""
        if self._pipes[0].closed:
            return
        running = self._process.poll() is None
        if self._sandboxed and running and (inner := tree.children(self.pid)):
            # Ending the namespace's first process ends them all, and bubblewrap then exits.
            _kill(inner)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        self._process.wait()
        if not self._sandboxed:
            for _ in range(100):  # A stray may be forking while it is hunted.
                if not _kill(tree.strays(self._token, self._cell.scratch)):
                    break
        for pipe in self._pipes:
            pipe.close()


def _kill(pids: list[int]) -> bool:
    for pid in pids:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(pid, signal.SIGKILL)
    return bool(pids)


def run(command: Sequence[str], cell: Cell, seconds: float) -> tuple[str, Stopped | None]:
    """Run a command to its end: what it printed, and how it failed, if it did."""
    with Child(command, cell, seconds) as child:
        try:
            child.wait(seconds)
        except Stopped as stop:
            return child.output.decode(errors="replace"), stop
        return child.output.decode(errors="replace"), None
