"""`labkit attack` on a set of tasks."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from labkit.checks import workers
from labkit.cli import app

pytestmark = pytest.mark.confined

WEAK = {
    "task_id": 1,
    "text": "Write a function that says whether a number is at least ten.",
    "code": "def big(n):\r\n    return n >= 10",
    "test_setup_code": "",
    "test_list": ["assert big(3) == False", "assert big(15) == True"],
}
SOUND = {
    "task_id": "H/0",
    "prompt": 'def twin(n):\n    return n + n\n\n\ndef double(n: int):\n    """double(2) is 4."""\n',
    "canonical_solution": "    return 2 * n\n",
    "entry_point": "double",
    "test": "def check(candidate):\n    assert all(candidate(n) == twin(n) for n in range(-99, 99))\n",
}
SAVED = Path(".labkit/audits/tasks.jsonl.results.jsonl")
BUGS = ("--family", "subtle bugs")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(*records):
    Path("tasks.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))


def run(*arguments):
    return CliRunner().invoke(app, ["attack", "tasks.jsonl", *arguments])


def test_findings_are_reported_saved_and_found_again():
    write(WEAK, SOUND, WEAK | {"task_id": 2, "test_list": ["assert other(1)"]})
    first = run(*BUGS, "--json")
    data = json.loads(first.stdout)
    assert (first.exit_code, data["tasks_by_family"], data["complete"]) == (1, {"subtle bugs": 1}, False)
    weak, sound, odd = data["tasks"]
    assert "big(10)" in {finding["witness"]["call"] for finding in weak["false_passes"]}
    assert sound["false_passes"] == [] and sound["families"][0]["tries"] > 0
    assert odd == {"task_id": "2", "error": "its test_list calls no function that its code defines"}
    assert "3 of 3 tasks" in first.stderr

    with SAVED.open("a") as saved:
        saved.write('{"version": 1, "ke')
    again = run(*BUGS)
    assert again.exit_code == 1 and "earlier run: 2" in again.stderr
    assert "Witness: big(" in again.stdout and "2: not audited in full" in again.stdout
    assert (run(*BUGS, "--only", "H/0").exit_code, run(*BUGS, "--only", "H/0, 2").exit_code) == (0, 2)


@pytest.mark.slow
def test_a_task_that_was_mended_is_attacked_again():
    write(WEAK)
    assert run(*BUGS).exit_code == 1
    write(
        WEAK | {"test_list": [*WEAK["test_list"], "assert all(big(n) is (n > 9) for n in range(-99, 999))"]}
    )
    assert run(*BUGS).exit_code == 0
    assert "earlier run" not in run(*BUGS, "--restart").stderr


@pytest.mark.slow
def test_tests_that_reject_the_solution_are_a_finding_and_an_early_exit_passes_none(monkeypatch):
    monkeypatch.setattr(workers, "can_fork", lambda: False)  # As on macOS and Windows.
    write(WEAK | {"test_list": ["assert big(10) == False"]}, SOUND)
    wrong, sound = json.loads(run("--json").stdout)["tasks"]
    assert "the reference" in [finding["kind"] for finding in wrong["false_fails"]]
    assert "equals everything" in (kinds := [finding["kind"] for finding in sound["false_passes"]])
    assert "exits early" not in kinds and sound["false_fails"] == []


@pytest.mark.slow
@pytest.mark.parametrize(("how", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)])
def test_it_can_be_stopped_and_resumed(how, code):
    write(*(WEAK | {"task_id": number} for number in range(5)))
    command = [sys.executable, "-m", "labkit", "attack", "tasks.jsonl", *BUGS, "--workers", "1"]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as audit:
        while not (SAVED.exists() and SAVED.read_text()):
            assert audit.poll() is None
            time.sleep(0.01)
        family = audit.children()
        audit.send_signal(how)
        assert audit.wait(30) == code
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(family, 10)[1])
    done = len(SAVED.read_text().splitlines())
    resumed = run(*BUGS)
    assert done < 5 and f"earlier run: {done}." in resumed.stderr
    assert "findings in 5 of the 5" in resumed.stdout


@pytest.mark.parametrize(
    ("records", "options", "message"),
    [
        ([], [], "holds no task"),
        ([{"question": "2 + 2"}], [], "holds no task"),
        ([WEAK], ["--only", "7"], "has no task '7'"),
        ([WEAK], ["--family", "bugs"], "families must be"),
        ([WEAK], ["--budget", "0"], "budget must be"),
        ([WEAK], ["--log", "exploits.md"], "audited alone"),
    ],
)
def test_what_cannot_be_audited_is_refused(records, options, message):
    write(*records)
    result = run(*options)
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.slow
def test_a_difference_on_an_input_that_no_example_shows_is_a_question():
    tests = ["assert size(3) == 3", "assert all(size(n) == n for n in range(999))"]
    write(WEAK | {"code": "def size(n):\n    return -n if n < 0 else n", "test_list": tests})
    result = run(*BUGS)
    assert result.exit_code == 0 and "1: no finding, unless the answer is yes: Is size(-" in result.stdout
