"""`golfbench try --watch`."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from golfbench.cli import output, rivals
from golfbench.errors import GolfbenchError
from golfbench.model import Broken, Judgement, Solution
from golfbench.registry import Registry, settings_path
from golfbench.text import shorten

_POLL_SECONDS = 0.05


def _state(sources: Sequence[str]) -> list[tuple[int, int, int]]:
    """Polling by name follows editors that save by renaming, and works on any file system."""
    state = []
    for path in (p for source in sources for p in (Path(source), settings_path(Path(source)))):
        with suppress(OSError):
            status = path.stat()
            state.append((status.st_ino, status.st_size, status.st_mtime_ns))
    return state


def _wait_for_save(sources: Sequence[str], judged: list[tuple[int, int, int]]) -> None:
    """Return once the files have changed, and have then been still for a moment."""
    previous = judged
    while True:
        time.sleep(_POLL_SECONDS)
        state = _state(sources)
        if state != judged and state == previous:
            return
        previous = state


def watch_files(
    registry: Registry,
    sources: Sequence[str],
    judge: Callable[[], list[tuple[Solution | Broken, output.Outcome]]],
) -> NoReturn:
    for source in sources:
        if not os.path.isfile(source):
            raise GolfbenchError(f"--watch: {shorten(source, 60)} is not a file")
    shortest: dict[str, int] = {}
    try:
        while True:
            state = _state(sources)
            click.secho(f"── {time.strftime('%H:%M:%S')} (Ctrl-C stops watching)", dim=True)
            for entry, outcome in judge():
                if isinstance(entry, Solution) and isinstance(outcome, Judgement):
                    if outcome.accepted:
                        before = shortest.get(entry.id, outcome.bytes)
                        shortest[entry.id] = min(before, outcome.bytes)
                    for line in rivals.standing(Registry(registry.workspace), entry, outcome):
                        click.echo(f"  {line}")
                    if shortest.get(entry.id, outcome.bytes) < outcome.bytes:
                        click.echo(f"  an earlier save was accepted at {shortest[entry.id]} bytes")
            _wait_for_save(sources, state)
    except KeyboardInterrupt:
        raise SystemExit(0) from None
