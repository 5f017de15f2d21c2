"""The prover against `re` itself, on seeded random patterns.

For a longer campaign, set PROOF_PATTERNS to the number of patterns that each test should draw.
"""

import os
import random
import re
from collections import Counter
from functools import cache
from itertools import product

import pytest
from msgspec import Struct

from golfbench.judging.proof import Proved, Refuted, Undecided, decide
from golfbench.judging.proof.budget import Budget, GiveUp
from golfbench.judging.proof.matcher import Matcher
from golfbench.puzzles.automaton import Automaton

PATTERNS = int(os.environ.get("PROOF_PATTERNS", "120"))
ANY_TEXT = Automaton(start=0, accept={0}, moves={0: {...: 0}})


class Style(Struct, kw_only=True):
    """A way to draw patterns, and the texts on which to run them."""

    letters: str
    longest: int
    atoms: list[str]
    anchors: list[str]
    openers: list[str]
    flags: tuple[str, ...] = ("",)
    manners: tuple[str, ...] = ("",) * 6 + ("?", "?", "?", "+")  # greedy, lazy or possessive
    recalls: float = 0.15  # how often an item is a backreference

    def patterns(self, seed):
        for number in range(PATTERNS):
            yield Draw(self, random.Random(f"{seed} {number}")).pattern()


STYLES = {
    "anchors": Style(
        letters="ab\n",
        longest=4,
        atoms=["a", "b", ".", r"\n", "[^a]", "[ab]"],
        anchors=["^", "$", r"\A", r"\Z", r"\b", r"\B", "(?<=a)", "(?<!b.)", "(?<!a{2})", "(?!)"],
        openers=["(", "(?:", "(?=", "(?!", "(?m:", "(?s:", "(?-s:", "(?-m:", "(?>"],
        flags=("(?a)", "(?a)", "(?am)", "(?as)", "(?ams)"),
    ),
    "captures": Style(
        letters="ab",
        longest=6,
        atoms=["a", "b", "[ab]", "a", "b", "[ab]", "(a|)", "([ab])", "()", "(a|b|ab)"],
        anchors=["^", r"\Z"],
        openers=["(", "(", "(", "(?:", "(?:", "(?=", "(?=", "(?!", "(?>"],
        recalls=0.35,
    ),
    "commitment": Style(
        letters="ab",
        longest=6,
        atoms=["a", "b", "[ab]", "([ab])", "(a|ab)", "(b?)", "(a??)", "(?>ab)", "(?:ab?)"],
        anchors=["^", r"\Z"],
        openers=["(?:", "(?>", "(?>", "(?="],
        manners=("", "?", "+", "+"),
        recalls=0.3,
    ),
    "strangers": Style(
        letters="axyz",
        longest=4,
        atoms=["a", ".", "(.)", "(.)", "([^a])", "(..)"],
        anchors=["^", r"\Z"],
        openers=["(", "(?:", "(?=", "(?!", "(?!"],
        recalls=0.45,
    ),
    "unicode": Style(
        letters="kK\u212a1٣é \x1c",
        longest=2,
        atoms=["k", "K", "É", r"\d", r"\D", r"\w", r"\W", r"\s", "[j-l]", r"[^\dk]", r"[\W1]"],
        anchors=["^", "$", r"\b", r"\B"],
        openers=["(", "(?:", "(?=", "(?!", "(?i:", "(?-i:", "(?a:", "(?u:"],
        flags=("", "", "(?i)", "(?a)", "(?ai)"),
    ),
}


class Draw:
    BOUNDED = ("?", "?", "{2}", "{,2}", "{1,2}", "{2,3}", "{0}")
    UNBOUNDED = ("*", "*", "*", "+", "+", "{2,}")

    def __init__(self, style, rng):
        self.style, self.rng = style, rng
        self.groups = 0
        self.closed = []

    def pattern(self):
        rng = self.rng
        body = self.choice(depth=rng.randint(1, 3), repeats=0)
        if self.closed and rng.random() < 2 * self.style.recalls:
            body = rf"(?:{body})\{rng.choice(self.closed)}"
        # Most unanchored patterns match nearly everything, which would test little.
        frame = rng.choice(["{}", "^(?:{})", r"(?:{})\Z", r"^(?:{})\Z", r"^(?:{})\Z"])
        return rng.choice(self.style.flags) + frame.format(body)

    def choice(self, depth, repeats):
        options = []
        for _ in range(self.rng.choice([1, 1, 1, 2, 2, 3])):
            count = self.rng.choice([0, 1, 1, 2, 2, 2, 3])
            options.append("".join(self.item(depth, repeats) for _ in range(count)))
        return "|".join(options)

    def item(self, depth, repeats):
        rng, style = self.rng, self.style
        if rng.random() < 0.12:
            return rng.choice(style.anchors)
        repeat = ""
        # With deeper nests of repeats, `re` takes minutes over six characters.
        if repeats < 2 and rng.random() < 0.4:
            repeat = rng.choice(self.BOUNDED + self.UNBOUNDED) + rng.choice(style.manners)
        if self.closed and rng.random() < style.recalls:
            return rf"\{rng.choice(self.closed)}{repeat}"
        nested = depth and rng.random() < 0.45
        text = rng.choice(style.openers if nested else style.atoms)
        captures = text.startswith("(") and not text.startswith("(?")
        self.groups += captures
        number = self.groups
        if nested:
            text += self.choice(depth - 1, repeats + bool(repeat)) + ")"
        if captures:
            self.closed.append(number)
        return text + repeat


@cache
def texts(letters, longest):
    """Every text up to a length, the shortest first."""
    lengths = range(longest + 1)
    return ["".join(each) for length in lengths for each in product(letters, repeat=length)]


def searcher(pattern):
    search = re.compile(pattern).search
    return cache(lambda text: bool(search(text)))


def learn(matches, letters, others):
    """Guess an automaton from `re` alone: short texts that no short ending tells apart are one.

    The guess is often right for every length, and otherwise wrong only in a subtle way.
    """
    endings = texts(letters, 2)
    samples = {}
    pending = []

    def state(text):
        answers = tuple(matches(text + ending) for ending in endings)
        if answers not in samples:
            if len(text) > 4:
                return None
            samples[answers] = text
            pending.append(text)
        return samples[answers]

    moves = {}
    state("")
    for text in pending:
        moves[text] = {letter: state(text + letter) for letter in letters}
        if others:
            moves[text][...] = moves[text].pop(letters[-1])
    accept = {text for text in pending if matches(text)}
    return Automaton(start="", accept=accept, moves=moves, alphabet=None if others else letters)


@pytest.mark.parametrize("name", STYLES)
def test_the_matcher_agrees_with_re_on_all_short_texts(name):
    style, tally = STYLES[name], Counter()
    for pattern in style.patterns(f"matcher {name}"):
        try:
            matcher = Matcher(pattern, ANY_TEXT, Budget())
            states = {"": matcher.start}
            for text in texts(style.letters, style.longest)[1:]:
                states[text] = matcher.step(states[text[:-1]], text[-1])
            answers = {text: matcher.accepts(state) for text, state in states.items()}
        except GiveUp:
            tally["undecided"] += 1
            continue
        search = re.compile(pattern).search
        for text, answer in answers.items():
            assert answer == bool(search(text)), (pattern, text)
        tally["compared"] += 1
    print(dict(tally))
    assert tally["compared"] > PATTERNS * 0.4


@pytest.mark.parametrize("name", STYLES)
def test_every_outcome_stands_up_to_re(name, monkeypatch):
    monkeypatch.setattr("golfbench.judging.proof.Budget", lambda: Budget(30_000))
    style, tally = STYLES[name], Counter()
    for pattern in style.patterns(f"outcomes {name}"):
        rng = random.Random(pattern)
        try:
            Matcher(pattern, ANY_TEXT, Budget())
        except GiveUp:
            tally["Undecided"] += 1
            continue
        matches, inverted, others = searcher(pattern), rng.random() < 0.3, rng.random() < 0.5

        def wins(text, matches=matches, inverted=inverted):
            return matches(text) != inverted

        automaton = learn(wins, style.letters[:4] if name == "unicode" else style.letters, others)
        outcome = decide(pattern, automaton, inverted=inverted)
        tally[type(outcome).__name__] += 1
        if isinstance(outcome, Undecided):
            continue

        letters = automaton.alphabet or style.letters + "\nqQ_7-ß😀"
        agreeing = texts(automaton.alphabet or style.letters, style.longest) + [
            "".join(rng.choices(rng.choices(letters, k=3), k=rng.randint(1, 7))) for _ in range(40)
        ]
        if isinstance(outcome, Refuted):
            assert wins(outcome.text) != automaton.accepts(outcome.text), pattern
            assert set(outcome.text) <= set(automaton.alphabet or outcome.text), pattern
            agreeing = [text for text in agreeing if len(text) < len(outcome.text)]
        for text in agreeing:
            assert wins(text) == automaton.accepts(text), (pattern, text, outcome)
    print(dict(tally))
    assert tally[Proved.__name__] > PATTERNS * 0.25
    assert tally[Refuted.__name__] > PATTERNS * 0.03
