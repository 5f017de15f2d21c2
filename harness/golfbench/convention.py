"""Templates that arrange a case's inputs for a function or a program. They cannot compute."""

import ast
import string
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec

from golfbench.errors import GolfbenchError, unknown
from golfbench.model import Case, Convention, Value

Tree = str | list["Tree"]
"""An input's name, or a list of trees. A call template is a list of argument lists."""

Piece = tuple[str, str | None, str]
"""Literal text, then the name of an input (or None) and its format."""

_PUNCTUATION = " \t\n,;[](){}\"'"
_LONGEST_TEMPLATE = 500


def _json(value: Value) -> str:
    return msgspec.json.encode(value).decode()


def _plain(value: Value) -> str:
    return value if isinstance(value, str) else _json(value)


def _joined(separator: str) -> Callable[[Value], str]:
    def join(value: Value) -> str:
        return separator.join(map(_words, value)) if isinstance(value, list) else _plain(value)

    return join


_words = _joined(" ")
_FORMATS = {"": _plain, "json": _json, "words": _words, "lines": _joined("\n")}


def parse_call(template: str) -> list[Tree]:
    """`f([a, b])(c)` as `[[["a", "b"]], ["c"]]`."""
    problem = GolfbenchError(
        f"call {template!r} may hold only input names, lists and calls, as in f([a, b])(c)"
    )

    def tree(node: ast.expr) -> Tree:
        if isinstance(node, ast.List | ast.Tuple) and node.elts:
            return [tree(each) for each in node.elts]
        if isinstance(node, ast.Name):
            return node.id
        raise problem

    if len(template) > _LONGEST_TEMPLATE or not set(template).isdisjoint("\"'\\#"):
        raise problem
    try:
        with warnings.catch_warnings(action="ignore"):
            node = ast.parse(template.strip(), mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise problem from None
    calls: list[Tree] = []
    while isinstance(node, ast.Call) and not node.keywords:
        calls.insert(0, [tree(argument) for argument in node.args])
        node = node.func
    if not calls or not isinstance(node, ast.Name):
        raise problem
    return calls


def format_call(calls: Sequence[Tree]) -> str:
    def show(tree: Tree) -> str:
        return tree if isinstance(tree, str) else f"[{', '.join(map(show, tree))}]"

    return "f" + "".join(f"({show(call)[1:-1]})" for call in calls)


def parse_text(template: str) -> list[Piece]:
    """The pieces of a `stdin` or `args` template."""
    try:
        parsed = list(string.Formatter().parse(template))
    except ValueError as error:
        raise GolfbenchError(f"template {template!r}: {error}") from None
    for literal, _, style, conversion in parsed:
        if stray := literal.strip(_PUNCTUATION):
            raise GolfbenchError(
                f"template {template!r} holds {stray!r}: only inputs in braces, white space, "
                "commas, semicolons, brackets and quotes may stand outside the score"
            )
        if conversion or (style or "") not in _FORMATS:
            raise GolfbenchError(f"template {template!r}: the formats are :json, :words and :lines")
    return [(literal, name, style or "") for literal, name, style, _ in parsed]


def leaves(tree: Tree) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
    else:
        for branch in tree:
            yield from leaves(branch)


def input_order(convention: Convention) -> list[str]:
    """The input names of a stated convention, in the order in which the answer gets them."""
    if convention.call is not None:
        return list(leaves(parse_call(convention.call)))
    templates = [*convention.args, convention.stdin or ""]
    return [name for each in templates for _, name, _ in parse_text(each) if name is not None]


def validate(convention: Convention, inputs: Sequence[str]) -> None:
    """Raise unless `convention` is whole in itself and passes each of `inputs` once."""
    if convention.call is not None and convention.is_program:
        raise GolfbenchError("call is for a function, stdin and args for a program: give one kind")
    if convention.prints and (convention.call or convention.inverted):
        raise GolfbenchError("prints is for a program, and goes with neither call nor inverted")
    if convention.prints and convention.prints[0].strip() == convention.prints[1].strip():
        raise GolfbenchError("prints needs two different values")
    if any("\0" in flag for flag in convention.flags):
        raise GolfbenchError("flags cannot hold a NUL character")
    if not convention.is_stated:
        return
    field = "call" if convention.call is not None else "args" if convention.args else "stdin"
    names = input_order(convention)
    for name in names:
        if name not in inputs:
            raise GolfbenchError(f"{field}: {unknown('input', name, inputs)}")
    if sorted(names) != sorted(inputs):
        raise GolfbenchError(f"{field} must pass each input once: {', '.join(inputs)}")


def arranger(
    convention: Convention, inputs: Sequence[str], *, lengths: bool = False
) -> Callable[[Case], Any]:
    """What a driver gets for a case: a function's argument lists, or `[stdin, args]`.

    With `lengths`, an argument that is a list input is followed by its length.
    """
    position = {name: index for index, name in enumerate(inputs)}
    if convention.call is not None:
        calls = parse_call(convention.call)
        if calls == [list(inputs)] and not lengths:
            return lambda case: (case,)

        def place(tree: Tree, case: Case) -> Any:
            return case[position[tree]] if isinstance(tree, str) else [place(t, case) for t in tree]

        def measured(call: Tree, case: Case) -> Iterator[Any]:
            for tree in call:
                yield (value := place(tree, case))
                if isinstance(tree, str) and isinstance(value, list):
                    yield len(value)

        if lengths:
            return lambda case: [list(measured(call, case)) for call in calls]
        return lambda case: place(calls, case)

    def fill(pieces: list[Piece], case: Case) -> str:
        return "".join(
            literal + ("" if name is None else _FORMATS[style](case[position[name]]))
            for literal, name, style in pieces
        )

    stdin = parse_text(convention.stdin or "")
    args = [parse_text(each) for each in convention.args]
    return lambda case: (fill(stdin, case), [fill(each, case) for each in args])


def describe(convention: Convention) -> str:
    """A convention in one line, for people."""
    parts = [convention.call] if convention.call else []
    if convention.stdin is not None:
        parts.append(f"stdin {_json(convention.stdin)}")
    if convention.args:
        parts.append(f"args {' '.join(map(_json, convention.args))}")
    if convention.flags:
        parts.append(f"flags {' '.join(convention.flags)}")
    if convention.inverted:
        parts.append("inverted")
    if convention.prints:
        parts.append("prints {} for true and {} for false".format(*map(_json, convention.prints)))
    return ", ".join(parts)
