"""Progress on standard error: a bar on a terminal, a line for each step anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click


@contextmanager
def progress(total: float) -> Iterator[Callable[[str, float], None]]:
    """Gives a function that takes the step's name, and how much more of `total` is done."""
    if not sys.stderr.isatty():
        steps: set[str] = set()

        def announce(step: str, _: float) -> None:
            if step not in steps:
                steps.add(step)
                click.echo(f"{step}…", err=True)

        yield announce
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(24)
    # No refreshing thread: it would compete with what is being timed.
    with bars.Progress(
        *columns,
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda step, done: bar.update(task, description=step, advance=done, refresh=True)
