"""Single-character slips of the kind that a golfer makes while saving a byte."""

from collections.abc import Iterator
from random import Random

_KINDS = ("0123456789", "+-*/%&|^~", "<>=!", ".?*+$^", ",;:")


def mutants(code: str) -> list[str]:
    """Every distinct deletion, and replacement by a character of its kind, in a fixed order."""
    letters = sorted({character for character in code if character.isalpha()})

    def slips() -> Iterator[str]:
        for at, old in enumerate(code):
            others = [new for kind in _KINDS if old in kind for new in kind]
            others += letters if old.isalpha() and not _in_word(code, at) else []
            yield from (code[:at] + new + code[at + 1 :] for new in ["", *others])
            if old in "<>":
                yield f"{code[: at + 1]}={code[at + 1 :]}"

    found = [each for each in dict.fromkeys(slips()) if each and each != code]
    Random(0).shuffle(found)
    return found


def _in_word(code: str, at: int) -> bool:
    """A changed letter in a keyword is only a syntax error; a changed variable is a slip."""
    return code[max(0, at - 1) : at].isalpha() or code[at + 1 : at + 2].isalpha()
