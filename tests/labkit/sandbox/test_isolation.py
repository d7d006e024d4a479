import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from labkit.sandbox import limits, run_command, run_python_code
from tests.support.users import ordinary_user

pytestmark = pytest.mark.confined
ATTEMPTS = Path(__file__).with_name("attempts.py").read_text(encoding="utf-8")


@pytest.fixture(scope="module", params=["root", "ordinary user"])
def user(request):
    if request.param == "ordinary user":
        with ordinary_user() as (python, how):
            yield python, how, False
    elif os.geteuid():
        pytest.skip("the tests are not running as root")
    else:
        yield sys.executable, {}, True


@pytest.mark.parametrize("landlock", ["", "1"], ids=["newest Landlock", "Landlock 1"])
def test_a_program_gets_away_with_nothing(user, landlock):
    python, how, is_root = user
    env = {
        "PATH": os.defpath,
        "HOME": "/nonexistent",
        "TEST_SECRET": "hunter2",
        "LABKIT_LANDLOCK_ABI": landlock,
    }
    done = subprocess.run([python, "-c", ATTEMPTS], env=env, cwd="/", capture_output=True, text=True, **how)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert (report["uid"] == 0) == is_root
    assert len(report["got through"]) > 20
    assert [name for name, worked in report["got through"].items() if worked] == []


def test_a_program_inherits_no_descriptor_but_its_own():
    source = "import os\nfor n in range(1024):\n    try: os.fstat(n); print(n)\n    except OSError: pass"
    assert [run_python_code(source).stdout.split() for _ in range(5)] == [["0", "1", "2", "3"]] * 5


def shell(script, folder, **how):
    return run_command(["sh", "-c", script], folder=folder, env={"PATH": os.defpath}, **how)


def test_a_command_reaches_only_what_it_was_granted(tmp_path):
    for name in ("work", "given", "private"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "file").write_text(name)
    script = "cat ../given/file; cat ../private/file; echo x > ../given/file; echo made > new; cat new"
    done = shell(script, tmp_path / "work", readable=[tmp_path / "given"], writable=[tmp_path / "work"])
    assert done.stdout == "givenmade\n"
    assert done.stderr.count("Permission denied") == 2


def test_a_command_is_limited_in_processes(tmp_path):
    script = f"for n in $(seq {limits.COMMAND_PROCESSES + 5}); do sleep 20 & done; wait"
    done = shell(script, tmp_path, timeout=15)
    assert (done.outcome, done.error) == ("limit", "went over the limit on processes")
