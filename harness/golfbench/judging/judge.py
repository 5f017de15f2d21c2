"""The verdict on one solution."""

import re
from contextlib import suppress

from msgspec.structs import replace

from golfbench import convention as templates
from golfbench.errors import GolfbenchError
from golfbench.judging import arrangements
from golfbench.judging.examination import Examination, examine
from golfbench.judging.search import find_convention
from golfbench.judging.sitting import Sitting
from golfbench.languages import catalog, driver, scoring
from golfbench.languages.finding import locate
from golfbench.languages.runtime import Runtime, Unavailable, own_python
from golfbench.languages.self_test import self_test
from golfbench.model import Convention, Judgement, Solution
from golfbench.process.channel import Stopped
from golfbench.puzzles.puzzle import Puzzle
from golfbench.puzzles.suite import solve
from golfbench.text import count


def judge(puzzle: Puzzle, solution: Solution, timeout: float | None = None) -> Judgement:
    """Raises GolfbenchError if the solution's settings, or the puzzle, cannot be used."""
    language = catalog.by_name(solution.language)
    try:
        arrangements.check_allowed(puzzle, language, solution.convention)
        runtime = locate(language)
        scored = scoring.score(language, solution.code)
    except Unavailable as error:
        size = scoring.estimate(language, solution.code)
        return _blank(solution, language.id, size, str(error))
    except GolfbenchError as error:
        raise GolfbenchError(f"{solution.path or solution.id}: {error}") from None
    blank = _blank(solution, runtime.language.id, scored)
    with Sitting(puzzle, runtime, scored.runs, timeout) as sitting:
        try:
            return _decide(sitting, solution.convention, blank)
        except GolfbenchError as error:
            raise GolfbenchError(f"{solution.path or solution.id}: {error}") from None


def _blank(
    solution: Solution, language: str, scored: scoring.Scored, reason: str | None = None
) -> Judgement:
    return Judgement(
        id=solution.id,
        language=language,
        bytes=scored.size,
        characters=scored.characters,
        verdict="unavailable",
        reason=reason,
        convention=solution.convention,
        notes=(scored.note,) if scored.note else (),
    )


def _noted(judgement: Judgement, note: str | None) -> Judgement:
    return replace(judgement, notes=(*judgement.notes, note)) if note else judgement


def _decide(sitting: Sitting, given: Convention, blank: Judgement) -> Judgement:
    puzzle, language = sitting.puzzle, sitting.runtime.language
    examination = examine(sitting, given) if given.is_stated else find_convention(sitting, given)
    published, whole = examination.published, examination.whole
    if not published.loaded and not language.find.python and (fault := self_test(sitting.runtime)):
        reason = f"{language.name} fails its self-test: {fault}. {language.install}"
        return replace(blank, reason=reason)
    convention = examination.convention
    last = whole or published
    judgement = replace(
        blank,
        convention=convention,
        found=not given.is_stated and convention != arrangements.default(puzzle, language, given),
        cases=len(last.replies) + (last.stop is not None and last.loaded),
        failures=len(last.failing),
        published=len(published.cases),
        published_passed=len(published.replies) - len(published.failing),
    )
    if examination.passed:
        if left_out := len(sitting.suite.whole) - judgement.cases:
            note = f"{count(left_out, puzzle.noun)} with a NUL character cannot be passed to it"
            judgement = _noted(judgement, note)
        exhaustive = sitting.suite.exhaustive and not left_out
        judgement = replace(
            judgement, verdict="accepted", guarantee="exhaustive" if exhaustive else "tested"
        )
        judgement = _noted(judgement, _inspect(sitting, examination))
    else:
        from golfbench.judging.evidence import gather  # Most answers never need it.

        found = gather(sitting, examination)
        judgement = replace(
            judgement,
            verdict=found.verdict,
            counterexample=found.counterexample,
            reason=found.reason,
        )
    provable = language.provable and puzzle.automaton and judgement.guarantee != "exhaustive"
    if provable and judgement.verdict in ("accepted", "wrong"):
        return _prove(sitting, judgement)
    return judgement


def _prove(sitting: Sitting, judgement: Judgement) -> Judgement:
    """Settle every length at once, or find a shortest counterexample and confirm it by running."""
    from golfbench.judging import evidence, proof

    puzzle, convention = sitting.puzzle, judgement.convention
    assert puzzle.automaton
    outcome: proof.Proved | proof.Refuted | proof.Undecided
    if sitting.runtime.python.executable != own_python().executable:
        outcome = proof.Undecided("it runs on another Python than the prover")
    else:
        pattern = sitting.code.decode()
        outcome = proof.decide(pattern, puzzle.automaton, inverted=convention.inverted)
    if isinstance(outcome, proof.Refuted):
        run = evidence.alone(sitting, convention, solve(puzzle, [(outcome.text,)]))
        if not run.passed:
            found = evidence.evidence_at(sitting, convention, run)
            if judgement.accepted:
                judgement = _noted(judgement, "it passes the suite: the prover found this case")
            return replace(
                judgement,
                verdict=found.verdict,
                guarantee=None,
                counterexample=found.counterexample,
                reason=found.reason,
            )
        outcome = proof.Undecided(f"the automaton and the reference differ on {outcome.text!r}")
    if not judgement.accepted:
        return judgement
    if isinstance(outcome, proof.Proved):
        return replace(judgement, guarantee="proved")
    return _noted(judgement, f"not proved: {outcome.reason}")


def _inspect(sitting: Sitting, examination: Examination) -> str | None:
    """The note that the language's inspection build, such as a sanitizer's, gives rise to."""
    runtime: Runtime = sitting.runtime
    inspection, convention = runtime.language.inspection, examination.convention
    if inspection is None or convention.is_program or examination.whole is None:
        return None
    lengths = runtime.language.lengths
    arrange = templates.arranger(convention, sitting.puzzle.inputs, lengths=lengths)
    output = b""
    flags, returns = convention.flags, sitting.puzzle.returns
    with (
        suppress(Stopped),
        driver.prepare(runtime, inspection, sitting.code, flags, returns) as answer,
        answer.start(sitting.patience(convention)) as process,
    ):
        with suppress(Stopped):
            process.load(driver.encode(map(arrange, examination.whole.cases.cases)))
            process.run()
        output = process.process.output
    found = re.search(inspection.pattern, output.decode(errors="replace"))
    return found.expand(inspection.note) if found else None
