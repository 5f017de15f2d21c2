import pytest

from golfbench import GolfbenchError, Puzzle
from golfbench.model import Convention
from support import SNAP, judged

BODY = SNAP.partition(":")[2]


def less(**more):
    examples = [((1, 2), True), ((5, 3), False)]
    inputs = {"a": range(7), "b": range(7)}
    return Puzzle(inputs=inputs, reference=lambda a, b: a < b, examples=examples, **more)


@pytest.mark.parametrize(
    ("code", "convention"),
    [
        (f"lambda m,b,t:{BODY}", Convention("f(middle, bottom, top)")),
        (f"lambda t,m,b:not({BODY})", Convention("f(top, middle, bottom)", inverted=True)),
        (
            "lambda a:lambda t:all(abs(t-c)%12>1for c in a)",
            Convention("f([middle, bottom])(top)", inverted=True),
        ),
        ("lambda a:any(abs(a[1]-c)%12<2for c in a[::2])", Convention("f([middle, top, bottom])")),
        (
            "lambda t,a:abs(t-a.pop())%12<2or abs(t-a.pop())%12<2",
            Convention("f(top, [middle, bottom])"),
        ),
    ],
)
def test_a_functions_convention_is_found(code, convention):
    judgement = judged(code)
    assert (judgement.guarantee, judgement.convention) == ("exhaustive", convention)
    assert judgement.found


@pytest.mark.parametrize(
    ("code", "convention"),
    [
        ("print(int(input())<int(input()))", Convention(stdin="{a}\n{b}")),
        ("b,a=input().split();print(+(a<b))", Convention(stdin="{b} {a}")),
        ("a,b=eval(input());print([0]*(b-a))", Convention(stdin="{a},{b}")),
        ("import sys;_,a,b=sys.argv;print(a<b)", Convention(args=("{a}", "{b}"))),
        ("print('NY'[input()<input()])", Convention(stdin="{a}\n{b}", prints=("Y", "N"))),
        ("if input()<input():print(1);exit()", Convention(stdin="{a}\n{b}")),
    ],
)
def test_a_programs_convention_is_found(code, convention):
    judgement = judged(code, less())
    assert (judgement.guarantee, judgement.convention) == ("exhaustive", convention)


def test_a_program_that_prints_a_third_value_is_wrong():
    code = "a=input();b=input();print('NYM'[(a<b)+2*(a==b=='6')])"
    judgement = judged(code, less(), stdin="{a}\n{b}", prints=("Y", "N"))
    assert (judgement.counterexample.input, judgement.counterexample.got) == ({"a": 6, "b": 6}, "M")


def test_a_stated_convention_is_not_second_guessed():
    assert judged(f"lambda m,b,t:{BODY}", call="f(top, middle, bottom)").verdict == "wrong"


def test_a_wrong_answer_is_reported_under_the_convention_that_fits_best():
    judgement = judged("lambda m,b,t:abs(t-m)<2or abs(t-b)<2")
    assert (judgement.verdict, judgement.convention.call) == ("wrong", "f(middle, bottom, top)")
    assert judgement.counterexample.input == {"top": 1, "middle": 3, "bottom": 13}


@pytest.mark.parametrize("puzzle", ["irish-snap", "dominoes"])
@pytest.mark.parametrize("constant", ["0", "1"])
def test_a_constant_is_reported_under_the_default_convention(puzzle, constant):
    judgement = judged(f"lambda*a:{constant}", puzzle)
    assert (judgement.verdict, judgement.found) == ("wrong", False)


def test_a_default_that_passes_the_examples_by_luck_does_not_end_the_search():
    puzzle = Puzzle(
        inputs={"a": range(7), "b": range(7)},
        reference=lambda a, b: a <= b,
        examples=[((3, 3), True)],
    )
    assert judged("lambda b,a:a<=b", puzzle).accepted


def test_only_allowed_conventions_are_searched_or_taken():
    strict = less(allow={"curry"})
    assert judged("lambda a:lambda b:a<b", strict).accepted
    assert judged("lambda b,a:a<b", strict).verdict == "wrong"
    assert judged("lambda a,b:a>=b", strict).verdict == "wrong"
    with pytest.raises(GolfbenchError, match="does not allow 'reorder'"):
        judged("lambda b,a:a<b", strict, call="f(b, a)")


@pytest.mark.parametrize(
    "convention",
    [
        {"call": "f(top-middle, top, bottom)"},
        {"call": "f(top, middle, bottom, 13)"},
        {"call": "f(top, middle)"},
        {"call": "f(top, middle, bottom, top)"},
        {"stdin": "abs({top}-{middle}),{bottom}"},
        {"call": "f(top, middle, bottom)", "stdin": "{top} {middle} {bottom}"},
    ],
)
def test_a_template_cannot_compute(convention):
    with pytest.raises(GolfbenchError):
        judged(SNAP, **convention)
