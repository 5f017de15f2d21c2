"""Bubblewrap: no network, no home folder, and nothing writable but the scratch folder."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from functools import cache

from golfbench.errors import GolfbenchError
from golfbench.model import Containment

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store")
# Of /etc, only what programs need in order to start: the rest can hold secrets.
_SETTINGS = ("alternatives", "ld.so.cache", "ld.so.conf", "ld.so.conf.d", "localtime")


def _options(readable: Iterable[str]) -> list[str]:
    options = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
    options += ["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev"]
    for path in _SYSTEM:
        if os.path.islink(path):
            options += ["--symlink", os.readlink(path), path]
        elif os.path.isdir(path):
            options += ["--ro-bind", path, path]
    inside_system = tuple(f"{path}/" for path in _SYSTEM)
    extra = sorted(path for path in set(readable) if not f"{path}/".startswith(inside_system))
    for path in [*(f"/etc/{name}" for name in _SETTINGS), *extra]:
        options += ["--ro-bind-try", path, path]
    return options


def wrap(
    command: list[str], scratch: str, readable: Iterable[str], writable: Iterable[str]
) -> list[str]:
    """`command`, run in `scratch` so that it sees only the system and the paths given."""
    return [
        shutil.which("bwrap") or "bwrap",
        *_options(readable),
        *(word for path in (scratch, *writable) for word in ("--bind", path, path)),
        *("--chdir", scratch, "--remount-ro", "/", "--"),
        *command,
    ]


@cache
def _probe(bwrap: str) -> str | None:
    """Being installed is not enough: containers and some kernels forbid the namespaces."""
    try:
        done = subprocess.run(
            [bwrap, *_options(()), "--remount-ro", "/", "--", "/bin/sh", "-c", "echo inside"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=20,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"bubblewrap does not work here ({error})"
    if done.stdout == b"inside\n":
        return None
    said = done.stderr.decode(errors="replace").strip() or f"status {done.returncode}"
    return f"bubblewrap does not work here ({said})"


def obstacle() -> str | None:
    """Why answers cannot run in the sandbox, or None if they can."""
    if os.environ.get("GOLFBENCH_SANDBOX") == "off":
        return "GOLFBENCH_SANDBOX is off"
    bwrap = shutil.which("bwrap")
    return _probe(bwrap) if bwrap else "bubblewrap is not installed"


def containment() -> Containment:
    return "limits" if obstacle() else "sandbox"


def require() -> None:
    if reason := obstacle():
        raise GolfbenchError(f"a sandbox is required, but {reason}")
