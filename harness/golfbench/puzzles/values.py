"""The values that cross into every language: integers, strings and lists of them."""

import string
import typing
from collections.abc import Iterator
from random import Random
from typing import Any

from golfbench.errors import GolfbenchError
from golfbench.model import Value
from golfbench.text import shorten

_EDGES: dict[Any, list[Value]] = {
    int: [0, 1, -1, 2, -2, 3, 9, 10, 11, 99, 100, 255, 256, -100, 1000],
    str: ["", "a", "b", "aa", "ab", "aba", "A", " ", "0", "a b", "Ab1"],
}
_ALPHABETS = ("ab", "abc ", string.ascii_lowercase, string.printable[:95])


def plain(value: object) -> Value:
    """`value` with tuples as lists. Raises if no other language could be given it."""
    if type(value) in (bool, int):
        return value
    if isinstance(value, str) and (value.isascii() or _is_unicode(value)):
        return value
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    raise GolfbenchError(f"{shorten(repr(value), 60)} is not an integer, a string or a list")


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def size(value: Value) -> int:
    """How big a value looks: a string's length, an integer's digits, a list's total."""
    if isinstance(value, str):
        return len(value)
    if isinstance(value, int):
        return value.bit_length() // 3 + 1
    return len(value) + sum(map(size, value))


def is_type(domain: object) -> bool:
    """Whether `domain` is `int`, `str`, `list`, or `list[...]` of those."""
    if typing.get_origin(domain) is list:
        return all(map(is_type, typing.get_args(domain)))
    return domain is int or domain is str or domain is list


def _element(kind: Any) -> Any:
    return (typing.get_args(kind) or (int,))[0]


def edges(kind: Any) -> Iterator[Value]:
    """The values of a type on which answers most often slip."""
    if kind in _EDGES:
        yield from _EDGES[kind]
        return
    first, second, third = list(edges(_element(kind)))[:3]
    yield from ([], [first], [second], [third], [first, first], [first, second], [second, first])
    yield from ([first, second, third], [second, first, second])


def arbitrary(kind: Any, rng: Random, scale: int) -> Value:
    """A random value of a type. Low scales give small values, which often repeat."""
    if kind is int:
        return rng.randint(-(4**scale), 4**scale)
    length = rng.randint(0, 3 * scale)
    if kind is str:
        return "".join(rng.choices(rng.choice(_ALPHABETS), k=length))
    inner = rng.randint(1, max(1, scale // 2))
    return [arbitrary(_element(kind), rng, inner) for _ in range(length)]
