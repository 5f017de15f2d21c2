"""A puzzle's winning strings as a finite automaton, against which a bare regex is proved."""

from collections.abc import Collection, Hashable, Mapping
from typing import Any

from msgspec import Struct


class Automaton(Struct, frozen=True, kw_only=True):
    """A deterministic automaton, as a table.

    `moves[state][character]` is the next state. The key `...` stands for every character that
    the state does not list; without it, such a character loses for good. `alphabet`, if given,
    holds the only characters that an input can contain.
    """

    start: Hashable
    accept: Collection[Hashable]
    moves: Mapping[Any, Mapping[Any, Hashable]]
    alphabet: str | None = None

    def step(self, state: Hashable, character: str) -> Hashable:
        """The state after `character`. None is the state that has lost for good."""
        row = self.moves.get(state, {})
        return row.get(character, row.get(...))

    def accepts(self, text: str) -> bool:
        state = self.start
        for character in text:
            state = self.step(state, character)
            if state is None:
                return False
        return state in self.accept
