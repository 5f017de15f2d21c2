"""Sets of characters, and the Unicode tables as this interpreter has them."""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache

# The rising code points at which membership flips: (48, 58) is the ASCII digits.
CharSet = tuple[int, ...]

LIMIT = sys.maxunicode + 1
EVERYTHING: CharSet = (0, LIMIT)
NEWLINE: CharSet = (10, 11)
SURROGATES: CharSet = (0xD800, 0xE000)


def spans(charset: CharSet) -> Iterator[tuple[int, int]]:
    """The half-open runs of code points that make up a set."""
    return zip(charset[::2], charset[1::2], strict=True)


def from_spans(runs: Iterable[tuple[int, int]]) -> CharSet:
    edges: list[int] = []
    for start, stop in sorted(runs):
        if edges and start <= edges[-1]:
            edges[-1] = max(edges[-1], stop)
        else:
            edges += start, stop
    return tuple(edges)


def from_characters(characters: Iterable[str]) -> CharSet:
    return from_spans((point, point + 1) for point in map(ord, characters))


def contains(charset: CharSet, character: str) -> bool:
    return bisect_right(charset, ord(character)) % 2 == 1


def union(*charsets: CharSet) -> CharSet:
    return from_spans(span for charset in charsets for span in spans(charset))


def complement(charset: CharSet) -> CharSet:
    return tuple(sorted(set(charset).symmetric_difference(EVERYTHING)))


def difference(charset: CharSet, removed: CharSet) -> CharSet:
    return complement(union(complement(charset), removed))


@cache
def category(letter: str, *, ascii_only: bool) -> CharSet:
    r"""The set that `re` means by `\d`, `\s`, `\w` or a capital of these."""
    if letter.isupper():
        return complement(category(letter.lower(), ascii_only=ascii_only))
    # Matching the gaps too keeps the scan in the engine's tight loop for one repeated class.
    runs = re.compile(rf"(\{letter}*)\{letter.upper()}*", re.ASCII if ascii_only else 0)
    text = "".join(map(chr, range(128))) if ascii_only else _every_character()
    return from_spans(run.span(1) for run in runs.finditer(text) if run[1])


@cache
def cased_characters() -> str:
    """Every character that has another case, or is the other case of one.

    Ignoring case changes nothing for the rest, which are all but about 3,000.
    """
    found: set[str] = set()
    text = _every_character()
    for start in range(0, LIMIT, 256):
        block = text[start : start + 256]
        if not block.lower() == block == block.upper():
            for character in block:
                lower, upper = character.lower(), character.upper()
                if not lower == character == upper:
                    found.update(character, lower, upper)
    return "".join(sorted(found))


@cache
def cased() -> CharSet:
    return from_characters(cased_characters())


@cache
def _every_character() -> str:
    # Laying out UTF-32 by columns is many times quicker than a million calls of chr.
    plane = bytearray(4 << 16)
    plane[0::4] = bytes(range(256)) * 256
    plane[1::4] = b"".join(bytes([row]) * 256 for row in range(256))
    planes = []
    for number in range(LIMIT >> 16):
        plane[2::4] = bytes([number]) * (1 << 16)
        planes.append(plane.decode("utf-32-le", "surrogatepass"))
    return "".join(planes)
