import json
import socket
import subprocess
import sys

import pytest

from golfbench import load_report
from support import SNAP, put, python


def run_pytest(*arguments, **options):
    return python("-m", "pytest", "-p", "no:cacheprovider", *arguments, **options)


@pytest.fixture
def contest(workspace):
    put(workspace / "solutions/irish-snap/mine/test_right.py", f"f={SNAP}\nopen('imported','w')")
    put(workspace / "solutions/irish-snap/mine/wrong.py", "lambda*a:1")
    return workspace


def test_benchmark_judges_times_and_feeds_pytest_benchmark(contest):
    done = run_pytest(
        "--benchmark", "-k", "mine", "--benchmark-json=out.json", "--benchmark-save=x"
    )
    assert "1 failed, 2 passed, 1 skipped" in done.stdout
    assert "benchmark 'irish-snap on hands': 1 tests" in done.stdout
    assert not (contest / "imported").exists()
    (saved,) = contest.glob("results/*.json")
    right, wrong = load_report(saved).solutions
    assert (right.verdict, wrong.verdict) == ("accepted", "wrong")
    (benchmark,) = json.loads((contest / "out.json").read_text())["benchmarks"]
    assert [1e9 * each for each in benchmark["stats"]["data"]] == pytest.approx(
        right.timings[0].times
    )
    done = run_pytest("--benchmark", "irish-snap/mine/test_right", "--benchmark-compare")
    assert done.returncode == 0
    assert "(0001_x)" in done.stdout
    assert "(NOW)" in done.stdout


def test_an_unrelated_project_gets_no_tests_and_no_imports(contest):
    test = "import sys\ndef test():assert {m for m in sys.modules if 'golfbench' in m} == %r"
    put(contest / "tests/test_own.py", test % {"golfbench", "golfbench.pytest_plugin"})
    assert "1 passed in" in run_pytest("tests").stdout


def test_a_project_keeps_its_own_benchmark_flag(tmp_path):
    put(tmp_path / "conftest.py", "def pytest_addoption(parser):parser.addoption('--benchmark')")
    put(tmp_path / "test_own.py", "def test(request):assert request.config.option.benchmark=='x'")
    assert "1 passed in" in run_pytest("--benchmark", "x", cwd=tmp_path).stdout


def test_the_ini_key_adds_a_test_for_each_solution_with_no_timing(contest):
    put(contest / "pytest.ini", "[pytest]\ngolfbench = true")
    put(contest / "test_mine.py", "def test():assert True")
    assert "1 failed, 2 passed" in run_pytest("-k", "mine").stdout
    assert "1 passed in" in run_pytest("test_mine.py").stdout
    assert "1 failed in" in run_pytest("golfbench::test_verdict[irish-snap/mine/wrong]").stdout
    assert not [*contest.glob("results"), *contest.glob("imported")]


def test_judging_runs_on_local_workers(contest):
    done = run_pytest("--golfbench", "-n", 2, "solutions/irish-snap/mine")
    assert "2 workers [2 items]" in done.stdout
    assert "1 failed, 1 passed" in done.stdout
    assert "smallest: top=1 middle=3 bottom=3" in done.stdout


def test_judging_runs_on_a_socket_worker(contest):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-u", "-m", "execnet.script.socketserver", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("Entering Accept loop" in line for line in server.stdout)
            worker = f"socket={address}//chdir={contest}"
            done = run_pytest("--golfbench", "-d", "--tx", worker, "-k", "mine")
        finally:
            server.kill()
    assert "1 worker [2 items]" in done.stdout
    assert "1 failed, 1 passed" in done.stdout


@pytest.mark.parametrize("options", [["-n", "2"], ["-d", "--tx", "popen"], ["--benchmark-disable"]])
def test_timing_is_refused_where_it_would_silently_not_happen(contest, options):
    done = run_pytest("--benchmark", *options)
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert "--benchmark" in done.stderr
