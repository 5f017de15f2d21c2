"""`pytest --benchmark` and `pytest --golfbench`.

pytest loads this in every project that has golfbench installed, so it only adds the options.
"""

from collections.abc import Generator

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("golfbench").addoption(
        "--golfbench", action="store_true", help="judge golfbench's solutions, one test each"
    )
    parser.addini("golfbench", "add a test for each golfbench solution", "bool", default=False)


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(parser: pytest.Parser) -> Generator[None]:
    """Add --benchmark last, and only if it is free: other projects' conftest.py have one too."""
    yield
    try:
        _, unknown = parser.parse_known_and_unknown_args(["--benchmark", "1"])
    except pytest.UsageError:
        return
    if "--benchmark" in unknown:
        parser.getgroup("golfbench").addoption(
            "--benchmark",
            action="store_true",
            dest="golfbench_benchmark",
            help="judge and time golfbench's solutions, and save a report",
        )


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    timed = config.getoption("golfbench_benchmark", False)
    asked = timed or config.getoption("golfbench")
    if asked or config.getini("golfbench"):
        from golfbench.pytest_plugin.session import GolfSession

        config.pluginmanager.register(GolfSession(config, alone=asked, timed=timed), "golf-session")
