"""Boolean formulas as reduced, ordered decision diagrams: equal formulas get equal numbers."""

import sys
from collections.abc import Callable

from golfbench.judging.proof.budget import Budget

Formula = int
FALSE: Formula = 0
TRUE: Formula = 1

# The constants sort below every variable. Newer variables go on top, where adding one is cheap.
_NO_VARIABLE = -sys.maxsize


class Formulas:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        # A formula is its top variable, its value if that is true, and its value if not.
        self._nodes = [(_NO_VARIABLE, FALSE, FALSE), (_NO_VARIABLE, TRUE, TRUE)]
        self._numbers: dict[tuple[int, Formula, Formula], Formula] = {}
        self._choices: dict[tuple[Formula, Formula, Formula], Formula] = {}

    def variable(self, number: int) -> Formula:
        return self._node(number, TRUE, FALSE)

    def both(self, left: Formula, right: Formula) -> Formula:
        return self.choose(left, right, FALSE)

    def either(self, left: Formula, right: Formula) -> Formula:
        return self.choose(left, TRUE, right)

    def negate(self, formula: Formula) -> Formula:
        return self.choose(formula, FALSE, TRUE)

    def choose(self, test: Formula, yes: Formula, no: Formula) -> Formula:
        """The formula "`yes` if `test`, else `no`"."""
        if test == TRUE or yes == no:
            return yes
        if test == FALSE:
            return no
        if yes == TRUE and no == FALSE:
            return test
        key = test, yes, no
        result = self._choices.get(key)
        if result is None:
            self._budget.spend(2)
            top = max(self._nodes[test][0], self._nodes[yes][0], self._nodes[no][0])
            test_on, test_off = self._split(test, top)
            yes_on, yes_off = self._split(yes, top)
            no_on, no_off = self._split(no, top)
            on, off = self.choose(test_on, yes_on, no_on), self.choose(test_off, yes_off, no_off)
            result = self._choices[key] = self._node(top, on, off)
        return result

    def substitute(
        self, formula: Formula, value: Callable[[int], Formula], done: dict[Formula, Formula]
    ) -> Formula:
        """Replace each variable by its `value`. `done` remembers results for that one function."""
        if formula <= TRUE:
            return formula
        result = done.get(formula)
        if result is None:
            self._budget.spend()
            variable, on, off = self._nodes[formula]
            test = value(variable)
            on = FALSE if test == FALSE else self.substitute(on, value, done)
            off = FALSE if test == TRUE else self.substitute(off, value, done)
            result = done[formula] = self.choose(test, on, off)
        return result

    def variables(self, formula: Formula) -> set[int]:
        seen, pending = set(), [formula]
        while pending:
            formula = pending.pop()
            if formula > TRUE and formula not in seen:
                seen.add(formula)
                pending += self._nodes[formula][1:]
        self._budget.spend(len(seen) // 2)
        return {self._nodes[each][0] for each in seen}

    def _split(self, formula: Formula, variable: int) -> tuple[Formula, Formula]:
        top, on, off = self._nodes[formula]
        return (on, off) if top == variable else (formula, formula)

    def _node(self, variable: int, on: Formula, off: Formula) -> Formula:
        if on == off:
            return on
        node = variable, on, off
        number = self._numbers.setdefault(node, len(self._nodes))
        if number == len(self._nodes):
            self._nodes.append(node)
        return number
