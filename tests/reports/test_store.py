import pytest

from golfbench import GolfbenchError, judge, load_report
from golfbench.registry import Registry
from golfbench.reports import store
from support import ROOT, put, rows

VERSION_1 = ROOT / "tests/fixtures/v1"
TEXT = (VERSION_1 / "report.json").read_text(encoding="utf-8")


def test_a_version_1_report_opens_whole():
    report = load_report(VERSION_1 / "report.json")
    assert store.dumps(report).decode() == TEXT
    packed = next(each for each in report.solutions if each.id == "leap/python/packed")
    assert packed.solution().code == Registry(VERSION_1).get(packed.id).code
    assert judge(Registry(VERSION_1).puzzles.get("leap"), packed.solution().code).accepted


def test_a_version_1_workspace_gets_the_verdicts_in_its_report():
    _, found = rows("check", "leap", cwd=VERSION_1)
    saved = load_report(VERSION_1 / "report.json").solutions
    assert [(r["id"], r["bytes"], r["verdict"]) for r in found] == [
        (each.id, each.bytes, each.verdict) for each in saved
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_report_as_windows_saves_it(tmp_path, encoding):
    path = put(tmp_path / "é x.JSON", TEXT.replace("\n", "\r\n").encode(encoding))
    assert load_report(path) == load_report(VERSION_1 / "report.json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT[: len(TEXT) // 2], "cut short"),
        ("", "empty"),
        ("<html>", "not JSON"),
        (b"\xff\x00\x81", "not JSON"),
        ("[" * 100_000, "not a readable report"),
        ('{"name": "something else"}', "golfbench"),
        (TEXT.replace('"version": 1', '"version": 2'), "upgrade golfbench"),
        (TEXT.replace('"times":[', '"times":[-1,'), "damaged"),
        (TEXT.replace('"paces":[', '"paces":[9,'), "a pace for each time"),
        (TEXT.replace('"main":"mix"', '"main":"other"'), "no workload 'other'"),
    ],
    ids=range(10),
)
def test_an_unreadable_report_names_the_file_and_the_cause(tmp_path, content, message):
    with pytest.raises(GolfbenchError, match=rf"bad\.json: .*{message}"):
        load_report(put(tmp_path / "bad.json", content))
