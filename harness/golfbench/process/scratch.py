"""Throwaway folders for children to run in."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def scratch_folder() -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="golfbench-", ignore_cleanup_errors=True) as folder:
        yield os.path.realpath(folder)


def put(folder: str, data: bytes, name: str | None = None) -> str:
    """Write a new file there, and return its name.

    The file must not exist: an answer may have left a link in its place.
    """
    name = name or f"cases-{os.urandom(6).hex()}"
    with open(os.path.join(folder, name), "xb") as file:
        file.write(data)
    return name
