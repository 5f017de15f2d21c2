"""Walk the pattern's machine and the puzzle's automaton together, breadth first."""

from collections import deque
from collections.abc import Hashable

from golfbench.judging.proof.matcher import Matcher, State
from golfbench.puzzles.automaton import Automaton

Pair = tuple[State, Hashable]


def shortest_difference(
    matcher: Matcher, automaton: Automaton, *, inverted: bool, surrogates: bool
) -> str | None:
    """A shortest text on which the two disagree, or None if there is none of any length."""

    def differs(pair: Pair) -> bool:
        wins = pair[1] is not None and pair[1] in automaton.accept
        return (matcher.accepts(pair[0]) != inverted) != wins

    start: Pair = matcher.start, automaton.start
    if differs(start):
        return ""
    parents: dict[Pair, tuple[Pair, str] | None] = {start: None}
    queue = deque([start])
    while queue:
        pair = state, place = queue.popleft()
        characters = matcher.alphabet.choices(matcher.held(state), surrogates=surrogates)
        matcher.budget.spend(2 + len(characters))
        for character in characters:
            next_place = None if place is None else automaton.step(place, character)
            child = matcher.step(state, character), next_place
            if child not in parents:
                parents[child] = pair, character
                if differs(child):
                    return _path(parents, child)
                queue.append(child)
    return None


def _path(parents: dict[Pair, tuple[Pair, str] | None], pair: Pair) -> str:
    characters = []
    while (link := parents[pair]) is not None:
        pair, character = link
        characters.append(character)
    return "".join(reversed(characters))
