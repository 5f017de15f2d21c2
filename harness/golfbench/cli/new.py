"""`golfbench new`."""

import os

import click

from golfbench import files
from golfbench.errors import GolfbenchError
from golfbench.puzzles.puzzle import NAME
from golfbench.registry import Registry
from golfbench.text import visible

_TEMPLATE = """\
from golfbench import Puzzle


def reference(year):
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


puzzle = Puzzle(
    description="Is the year a leap year?",
    # Each input is some values, whose product is judged whole, or int, str or list[int].
    inputs={"year": range(1801, 2401)},
    reference=reference,
    # The published cases. Results that are not True or False are compared by value.
    examples=[((1936,), True), ((1900,), False)],
)
"""


@click.command("new", short_help="Start a puzzle of your own.")
@click.argument("name")
def command(name: str) -> None:
    """Write puzzles/NAME.py: a working puzzle to edit into yours."""
    name = name.removesuffix(".py")
    if not NAME.fullmatch(name) or len(name) > 80:
        raise GolfbenchError(f"{name!r}: name a puzzle with letters, digits and hyphens")
    puzzles = Registry().puzzles
    if name in puzzles.names():
        raise GolfbenchError(f"there is a puzzle named {name} already")
    path = puzzles.folder / f"{name}.py"
    files.write(path, _TEMPLATE.encode())
    click.echo(f"Wrote {visible(os.path.relpath(path))}. Edit it, or try it as it is:")
    click.echo(f"  golfbench try {name} -e 'lambda y:y%(4if y%25else 16)<1'")
