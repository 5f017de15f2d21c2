"""The command line: a module for each verb, imported only when that verb is used."""

import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from golfbench import __version__
from golfbench.errors import GolfbenchError, unknown
from golfbench.process.channel import interrupted
from golfbench.text import visible

_VERBS = {
    "try": "try_",
    "submit": "submit",
    "post": "post",
    "run": "run",
    "check": "check",
    "compare": "compare",
    "report": "report",
    "list": "list_",
    "show": "show",
    "languages": "languages",
    "new": "new",
    "audit": "audit",
}


class _Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _VERBS:
            command: click.Command = import_module(f"golfbench.cli.{_VERBS[cmd_name]}").command
            return command
        if ctx.resilient_parsing:
            return None
        raise click.UsageError(unknown("command", cmd_name, _VERBS), ctx)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GolfbenchError as error:
            click.echo(f"error: {visible(str(error))}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("\ninterrupted", err=True)
            ctx.exit(130)


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="golfbench")
def cli() -> None:
    """Judge, score and time code-golf solutions."""


def _interrupt(*_: object) -> None:
    """End as Ctrl-C does, and let no second signal cut the cleaning up short."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    interrupted.set()
    raise KeyboardInterrupt


def main() -> None:
    if os.name != "posix":
        click.echo("error: golfbench needs Linux or macOS. On Windows, use WSL.", err=True)
        sys.exit(2)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # Heed nohup.
            signal.signal(number, _interrupt)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(ValueError):  # A terminal that is not UTF-8 still gets every verdict.
                stream.reconfigure(errors="backslashreplace")
    cli(prog_name="golfbench")
