"""The driver for whole programs, which need a process for each case.

    spawn.py [--any-status] COMMAND...

A case is `[stdin, args]`. With --any-status, only a fatal signal is a failure.
"""

from __future__ import annotations

import os
import sys

from driverkit import OUTPUT_LIMIT, SHOWN, Failed, Subject, serve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _nameless_file() -> int:
    name = f".stream-{os.getpid()}"
    descriptor = os.open(name, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
    os.unlink(name)
    return descriptor


class Program(Subject):
    def __init__(self, any_status: bool = False) -> None:
        self._any_status = any_status
        self._stdin, self._stderr = _nameless_file(), _nameless_file()

    def start(self, args: list[str], streams: tuple[int, int, int]) -> int:
        """Start the program on these three standard streams, and return its process id."""
        raise NotImplementedError

    def result(self, case: Any) -> tuple[None, str]:
        stdin, args = case
        for descriptor in (self._stdin, self._stderr):
            os.ftruncate(descriptor, 0)
            os.lseek(descriptor, 0, os.SEEK_SET)
        os.pwrite(self._stdin, stdin.encode(), 0)
        reader, writer = os.pipe()
        with open(reader, "rb") as stdout:
            try:
                pid = self.start(args, (self._stdin, writer, self._stderr))
            finally:
                os.close(writer)
            output = stdout.read(OUTPUT_LIMIT + 1)
        if len(output) > OUTPUT_LIMIT:  # The judge stops a reply of this size, as a limit.
            os.kill(pid, 9)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        if len(output) <= OUTPUT_LIMIT and (status < 0 or (status and not self._any_status)):
            raise Failed(self._last_words(status))
        return None, output.decode(errors="surrogateescape")

    def _last_words(self, status: int) -> str:
        import signal

        size = os.fstat(self._stderr).st_size
        said = os.pread(self._stderr, 4096, max(0, size - 4096)).decode(errors="replace")
        lines = [line.strip() for line in said.splitlines() if line.strip()]
        telling = [line for line in lines if "error" in line.lower() or "memory" in line.lower()]
        how = f"exited with status {status}"
        if status < 0:
            how = f"crashed: {signal.strsignal(-status)}"
        return f"it {how}" + (f": {(telling or lines)[-1][:SHOWN]}" if lines else "")


class Command(Program):
    def __init__(self, words: list[str]) -> None:
        any_status = words[0] == "--any-status"
        super().__init__(any_status)
        self._command = words[any_status:]
        self._environment = dict(os.environ)

    def start(self, args: list[str], streams: tuple[int, int, int]) -> int:
        actions = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)]
        command = self._command + args
        # Python ignores SIGPIPE (13) and SIGXFSZ (25), which the program would inherit.
        return os.posix_spawn(
            command[0], command, self._environment, file_actions=actions, setsigdef=(13, 25)
        )


if __name__ == "__main__":
    serve(lambda: Command(sys.argv[1:]))
