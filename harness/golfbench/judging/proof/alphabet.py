"""Which of the 1,114,112 characters must be tried in a state, so that none is left uncovered."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from golfbench.judging.proof import charsets
from golfbench.judging.proof.budget import Budget
from golfbench.judging.proof.charsets import LIMIT, SURROGATES, CharSet
from golfbench.puzzles.automaton import Automaton

# The characters that read best in a counterexample, best first.
_PLAIN = (
    "1234567890xabcdefghijklmnopqrstuvwyzXABCDEFGHIJKLMNOPQRSTUVWYZ"
    "!#$%&()*+,-./:;<=>?@[]^_`{|}~\"'\\ \n\t\r"
)
_PLAIN_RANKS = {character: rank for rank, character in enumerate(_PLAIN)}


class Alphabet:
    """The characters, in kinds: nothing but a backreference can tell two of one kind apart."""

    def __init__(self, tested: Mapping[CharSet, int], automaton: Automaton, budget: Budget) -> None:
        self._tested = tested
        self._budget = budget
        self._signatures: dict[str, int] = {}
        self._choices: dict[tuple[frozenset[str], bool], list[str]] = {}
        self._kinds = _kinds(tested, automaton, budget)

    def signature(self, character: str) -> int:
        """The bits of the tested sets that hold `character`."""
        signature = self._signatures.get(character)
        if signature is None:
            self._budget.spend(len(self._tested) // 4)
            signature = self._signatures[character] = sum(
                bit
                for charset, bit in self._tested.items()
                if charsets.contains(charset, character)
            )
        return signature

    def choices(self, held: frozenset[str], *, surrogates: bool) -> list[str]:
        """The `held` characters, and one other of each kind that has one; the plainest first."""
        choices = self._choices.get((held, surrogates))
        if choices is None:
            self._budget.spend((len(self._kinds) + len(held)) * 2)
            found = []
            for kind in self._kinds:
                self._budget.spend(len(held) // 8)
                found += kind.choices(held)
            if not surrogates:
                found = [each for each in found if not charsets.contains(SURROGATES, each)]
            choices = self._choices[held, surrogates] = sorted(found, key=_rank)
        return choices


class _Kind:
    def __init__(self, charset: CharSet) -> None:
        self._charset = charset
        self._members: list[str] = []
        self._more = _best_first(charset)

    def choices(self, held: frozenset[str]) -> list[str]:
        # Of one more member than is held, at least one is free.
        own = [character for character in held if charsets.contains(self._charset, character)]
        while len(self._members) <= len(own) and (member := next(self._more, None)):
            if member not in self._members:
                self._members.append(member)
        return own + [member for member in self._members if member not in held][:1]


def _kinds(tested: Mapping[CharSet, int], automaton: Automaton, budget: Budget) -> list[_Kind]:
    """Cut the code points at each edge of a set, and gather the pieces that are treated alike."""
    listed = {key for row in automaton.moves.values() for key in row if isinstance(key, str)}
    own_kind = {ord(key) for key in listed if len(key) == 1}
    allowed = charsets.EVERYTHING
    if automaton.alphabet is not None:
        allowed = charsets.from_characters(automaton.alphabet)

    flips = dict.fromkeys([0, LIMIT, *allowed, *own_kind, *(point + 1 for point in own_kind)], 0)
    for charset, bit in tested.items():
        budget.spend(len(charset) // 2)
        for edge in charset:
            flips[edge] = flips.get(edge, 0) ^ bit

    pieces = defaultdict(list)
    signature = 0
    for start, stop in pairwise(sorted(flips)):
        signature ^= flips[start]
        if charsets.contains(allowed, chr(start)):
            pieces[signature, start if start in own_kind else None].append((start, stop))
    budget.spend(20 * len(pieces))
    return [_Kind(charsets.from_spans(spans)) for spans in pieces.values()]


def _best_first(charset: CharSet) -> Iterator[str]:
    """Every member at least once: the plain ones, some printable ones, and surrogates last."""
    yield from (character for character in _PLAIN if charsets.contains(charset, character))
    yield from filter(str.isprintable, _members(charset, 40))
    yield from _members(charsets.difference(charset, SURROGATES), LIMIT)
    yield from _members(charset, LIMIT)


def _members(charset: CharSet, most_per_span: int) -> Iterator[str]:
    for start, stop in charsets.spans(charset):
        yield from map(chr, range(start, stop)[:most_per_span])


def _rank(character: str) -> tuple[int, bool, str]:
    return _PLAIN_RANKS.get(character, len(_PLAIN)), not character.isprintable(), character
