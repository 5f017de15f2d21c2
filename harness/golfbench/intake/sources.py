"""A SOURCE on the command line, as solutions: a file, standard input, a link or a post."""

import os
import sys
from pathlib import Path

from msgspec.structs import replace

from golfbench import registry
from golfbench.languages import catalog
from golfbench.model import Broken, Solution
from golfbench.puzzles.puzzle import Puzzle
from golfbench.registry import Settings


def read_source(source: str, puzzle: Puzzle, options: Settings) -> list[Solution | Broken]:
    """The answers in `source`. What `options` sets wins over what the source says."""
    if source == "-":
        return [_loose("-", sys.stdin.buffer.read(4 * registry.SOURCE_LIMIT + 17), puzzle, options)]
    path = Path(source)
    settings = overridden(registry.read_settings(path), options)
    return [registry.read_solution(path, puzzle.id, source, settings)]


def inline(code: str, puzzle: Puzzle, options: Settings) -> Solution:
    """The answer given with `-e`."""
    return _loose("-e", os.fsencode(code), puzzle, options)


def overridden(said: Settings, options: Settings) -> Settings:
    if options.convention.is_stated:
        said = replace(said, call=None, stdin=None, args=())
    given = {name: getattr(options, name) for name in Settings.__struct_fields__}
    return replace(said, **{k: v for k, v in given.items() if v != getattr(Settings(), k)})


def _loose(name: str, data: bytes, puzzle: Puzzle, options: Settings) -> Solution:
    code, notes = registry.code_of(data, name, raw=options.raw)
    language = catalog.by_name(options.language) if options.language else None
    language = language or next(each for each in catalog.languages() if each.default)
    return Solution(
        id=name,
        puzzle=puzzle.id,
        language=language.id,
        code=code,
        convention=options.convention,
        technique=options.technique,
        author=options.author,
        explanation=options.explanation,
        notes=notes,
    )
