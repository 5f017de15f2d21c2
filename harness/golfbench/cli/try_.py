"""`golfbench try`."""

from collections.abc import Sequence
from typing import Any

import click

from golfbench.cli import answers, options, output
from golfbench.judging.batch import judge_all
from golfbench.model import Broken, Solution
from golfbench.registry import Registry


@click.command("try", short_help="Judge answers without storing them.")
@options.puzzle
@click.argument("sources", nargs=-1, metavar="SOURCE...", shell_complete=options.complete_file)
@answers.inline
@options.settings
@options.judging
@click.option("-w", "--watch", is_flag=True, help="Judge again on every save.")
@options.as_json
def command(
    puzzle_name: str,
    sources: Sequence[str],
    inline: Sequence[str],
    timeout: float | None,
    watch: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Judge answers without storing them.

    A SOURCE is a file, - for standard input, a TIO or ATO link, or a .md file holding a post.
    Most answers need no options: golfbench finds out how they take their input.
    """
    registry = Registry()
    puzzle, settings = registry.puzzles.get(puzzle_name), answers.settings_from(given)

    def judge() -> list[tuple[Solution | Broken, output.Outcome]]:
        entries = answers.read_all(puzzle, sources, inline, settings)
        outcomes = judge_all(registry.puzzles, entries, timeout=timeout)
        judged = []
        for entry, outcome in zip(entries, outcomes, strict=True):
            judged.append((entry, outcome))
            if not as_json or isinstance(outcome, Broken):
                output.print_outcome(registry.puzzles, entry, outcome)
        return judged

    output.warn_if_unsandboxed()
    if watch:
        from golfbench.cli.watch import watch_files

        if as_json or inline:
            raise click.UsageError("--watch takes files, and goes with neither --json nor -e")
        watch_files(registry, sources, judge)
    judged = judge()
    if as_json:
        output.print_json([output.row(*each) for each in judged])
    raise SystemExit(output.exit_status((each for _, each in judged), skip_unavailable=False))
