"""Decide a bare regex against a puzzle's automaton, for inputs of every length.

A pattern flows from `parsing` (a `tree`) through `program` (a graph) to `matcher` (a deterministic
machine), which `search` walks in step with the automaton. docs/proof.md argues why that is exact.
"""

from msgspec import Struct

from golfbench.judging.proof.budget import TOO_COMPLEX, Budget, GiveUp
from golfbench.judging.proof.charsets import SURROGATES, contains
from golfbench.judging.proof.matcher import Matcher
from golfbench.judging.proof.search import shortest_difference
from golfbench.puzzles.automaton import Automaton

__all__ = ["Proved", "Refuted", "Undecided", "decide"]


class Proved(Struct, frozen=True):
    """The pattern agrees with the automaton on every string."""


class Refuted(Struct, frozen=True):
    """`text` is a shortest string on which the pattern and the automaton differ."""

    text: str


class Undecided(Struct, frozen=True):
    """Nothing is known. `reason` completes the sentence "It is not proved, because …"."""

    reason: str


def decide(
    pattern: str, automaton: Automaton, *, inverted: bool = False
) -> Proved | Refuted | Undecided:
    """Compare `bool(re.search(pattern, text))`, negated if `inverted`, with the automaton.

    The pattern is never run, so this is safe to call on one that backtracks without end.
    """
    try:
        matcher = Matcher(pattern, automaton, Budget())
        text = shortest_difference(matcher, automaton, inverted=inverted, surrogates=True)
        if text is None:
            return Proved()
        if any(contains(SURROGATES, character) for character in text):
            # No answer can be given such a text, but the pattern is not right on it either.
            text = shortest_difference(matcher, automaton, inverted=inverted, surrogates=False)
        return Undecided("it is wrong only on lone surrogates") if text is None else Refuted(text)
    except GiveUp as reason:
        return Undecided(str(reason))
    except RecursionError:
        return Undecided(TOO_COMPLEX)
