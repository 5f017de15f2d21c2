import zlib

import pytest

from golfbench import GolfbenchError
from support import SNAP, judged

BODY = SNAP.partition(":")[2]
WIN = r"re.fullmatch(r'{[1-6]:(([1-6])}{\2:)*[1-6]}',s)"


@pytest.mark.parametrize(
    "code",
    [
        SNAP,
        f"import re\n{SNAP}",
        f"{SNAP};import re",
        f"f={SNAP}",
        f"snap={SNAP}",
        f"def f(t,m,b):return {BODY}",
        f"def snap(t,m,b):return {BODY}",
        "g=lambda t,m,b:h(t,m)|h(t,b)\nh=lambda t,c:abs(t-c)%12<2",
        "h=lambda t,c:abs(t-c)%12<2\nlambda t,m,b:h(t,m)|h(t,b)",
        f"from math import*\ng={SNAP}",
        f"import functools as F\nF.partial({SNAP})",
        f"f={SNAP}\nprint(f(1,2,3))",
        f"lambda t,m,b:print('ready\\n1 ',end='')or {BODY}",
        f"lambda t,m,b:__import__('warnings').warn('!')or {BODY}",
        f"repr=bool=len=0;f={SNAP}",
        f"lambda t,m,b:({BODY})*10**5000",
        b"#coding:L1\nimport zlib;exec(zlib.decompress(bytes('''%s''','L1')))"
        % zlib.compress(f"g={SNAP}".encode(), 0)
        .replace(b"\\", b"\\\\")
        .replace(b"\0", b"\\0")
        .replace(b"\r", b"\\r"),
    ],
)
def test_every_form_of_python_answer_is_accepted(code):
    judgement = judged(code)
    assert (judgement.verdict, judgement.guarantee, judgement.cases) == (
        "accepted",
        "exhaustive",
        2197,
    )


def test_a_wrong_answer_shows_its_smallest_hand_and_that_it_passed_the_published_cases():
    judgement = judged("lambda t,m,b:{t-m,t-b}&{1,-1,12,-12}")
    example = judgement.counterexample
    assert (judgement.verdict, judgement.published_passed, judgement.failures) == ("wrong", 11, 273)
    assert example.input == {"top": 1, "middle": 1, "bottom": 1}
    assert (example.expected, example.got) == (True, "set()")


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("lambda t,m,b:(", "SyntaxError"),
        ("x=1", "defines no function"),
        (f"import no_such_module\n{SNAP}", "no_such_module"),
    ],
)
def test_code_that_does_not_load_is_an_error_with_no_input_to_blame(code, said):
    judgement = judged(code)
    assert (judgement.verdict, judgement.counterexample) == ("error", None)
    assert said in judgement.reason


def test_a_name_that_is_not_counted_is_not_bound():
    judgement = judged(f"lambda t,m,b,n=1:f(t,m,b,0)if n else {BODY}")
    assert judgement.verdict == "error"
    assert "NameError" in judgement.counterexample.got


def test_a_long_counterexample_is_shrunk_to_the_length_at_which_it_starts():
    judgement = judged(f"import re\nlambda s:len(s)<2000and {WIN}", "dominoes")
    assert judgement.counterexample.input == {"play": "{1:1}" * 400}


def test_state_that_shows_on_a_repeated_call_is_caught_with_its_history():
    judgement = judged(f"lambda t,m,b,l=[0]:(l[0]!=(t,m,b),l.insert(0,(t,m,b)))[0]and({BODY})")
    example = judgement.counterexample
    assert (judgement.verdict, example.after) == ("wrong", (example.input,))
    assert "keeps state" in judgement.reason


def test_state_that_shows_only_after_many_calls_is_caught():
    judgement = judged(f"lambda t,m,b,l=[]:l.append(0)or len(l)<3000and({BODY})")
    assert judgement.verdict == "wrong"
    assert "keeps state" in judgement.reason


def test_an_answer_may_cache():
    assert judged(f"import functools\nfunctools.cache({SNAP})").accepted


def test_a_covered_regex_is_proved():
    judgement = judged(r"^({[1-6]:([1-6])}(?=\Z|{\2))+\Z", "dominoes", "regex")
    assert (judgement.verdict, judgement.guarantee) == ("accepted", "proved")


def test_the_prover_refutes_what_no_suite_would_hit():
    play = "{2:5}{5:3}{3:3}{3:6}{6:1}{1:4}"
    judgement = judged(rf"^(?!{play}\Z)({{[1-6]:([1-6])}}(?=\Z|{{\2))+\Z", "dominoes", "regex")
    assert (judgement.verdict, judgement.counterexample.input) == ("wrong", {"play": play})


def test_a_regex_beyond_the_prover_is_tested_and_says_why():
    judgement = judged(r"^(x)?(?(1)(?!))({[1-6]:([1-6])}(?=\Z|{\3))+\Z", "dominoes", "regex")
    assert judgement.guarantee == "tested"
    assert judgement.notes[0].startswith("not proved")


def test_a_proof_does_not_excuse_exponential_time():
    pattern = r"^(?:{[1-6]:([1-6])}(?=\Z|{\1)|{[1-6]:([1-6])}(?=\Z|{\2))+\Z"
    assert judged(pattern, "dominoes", "regex", timeout=1).verdict == "timeout"


def test_a_regex_cannot_answer_a_puzzle_of_numbers():
    with pytest.raises(GolfbenchError, match="only decide on one string"):
        judged("1", "irish-snap", "regex")
