"""A code-golf judge and benchmark harness. docs/api.md describes the names below.

Everything else in the package is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from golfbench.api import judge, load_report
    from golfbench.errors import GolfbenchError
    from golfbench.puzzles.automaton import Automaton
    from golfbench.puzzles.puzzle import Puzzle, Workload

__version__ = "0.1.0"
__all__ = ["Automaton", "GolfbenchError", "Puzzle", "Workload", "judge", "load_report"]

# pytest imports this package in every project that has it installed, so names load on first use.
_HOMES = {
    "Automaton": "puzzles.automaton",
    "GolfbenchError": "errors",
    "Puzzle": "puzzles.puzzle",
    "Workload": "puzzles.puzzle",
    "judge": "api",
    "load_report": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'golfbench' has no attribute {name!r}")
    return getattr(import_module(f"golfbench.{_HOMES[name]}"), name)
