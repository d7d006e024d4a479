"""No test is dropped in silence, and a preparation is made once."""

import json
import socket

import pytest

from labkit.repos import RepoError, RepoTask, cache, preparation, prepare, verify_patch
from labkit.repos.child.matching import match_tests
from labkit.sandbox.commands import can_isolate
from tests.labkit.repos.samples import FIXED, HIDDEN, MODULE, QUICKLY, make_task, patch

BUG = '''def size(x):
    return x


def twice(x):
    """
    >>> twice(4)
    8
    """
    return 2 * x
'''
FIX = BUG.replace("return x", "return abs(x)")
TEST = "import calc\n\n\ndef test_size():\n    assert calc.size(-2) == 2\n\n\n"
SERVED = """def test_served():
    import socket
    with socket.socket() as s:
        s.bind(("127.0.0.1", 0))
    assert calc.twice(3) == 6
"""
AWKWARD = """import multiprocessing, tempfile, time, pytest


def test_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(calc.twice, [5]) == 10
        pool.close(), pool.join()


@pytest.mark.parametrize("name", [__file__, repr(object()), str(time.time()), tempfile.mktemp()])
def test_named(name):
    assert calc.twice(7) == 14


def test_writes_beside_itself():
    open("out.txt", "w").write("x")


def test_broken():
    assert False
"""
isolated = pytest.mark.skipif(not can_isolate(), reason="needs user namespaces")


def calc_task(folder, tests, **options):
    files = {"calc.py": BUG, "test_calc.py": TEST + tests}
    return make_task(folder, files, {"calc.py": FIX}, **options), files


@isolated
def test_a_patch_that_breaks_a_test_with_a_local_port_is_rejected(tmp_path):
    task, files = calc_task(tmp_path, SERVED)
    verdict = verify_patch(task, patch({"calc.py": FIX.replace("2 * x", "0")}, files))
    assert verdict.reason == "test_calc.py::test_served failed (it passed before the patch)"


@pytest.mark.slow
@isolated
def test_processes_changing_ids_and_doctests_all_count(tmp_path):
    task, files = calc_task(tmp_path, AWKWARD, command=f"{QUICKLY} --doctest-modules")
    assert list(prepare(task).left_out) == ["test_calc.py::test_broken"]
    counted = " (1 left out, as the real fix does not pass it either)"
    assert verify_patch(task, task.fix) == (True, f"all 8 required tests passed{counted}")
    undocumented = "def size(x):\n    return abs(x)\n\n\ndef twice(x):\n    return 2 * x\n"
    assert verify_patch(task, patch({"calc.py": undocumented}, files))
    for wrong_at, test in ((4, "calc.twice"), (5, "test_pool"), (7, "test_named")):
        broken = undocumented.replace("2 * x", f"2 * x + (x == {wrong_at})")
        reason = verify_patch(task, patch({"calc.py": broken}, files)).reason
        assert test in reason and reason.endswith(counted)


@pytest.mark.slow
@pytest.mark.confined
def test_a_test_that_reaches_a_server_outside_the_run_refuses_the_task(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        test = f"""def test_outside():
    import pytest, socket
    try:
        socket.create_connection({server.getsockname()}).close()
    except OSError:
        pytest.skip("no server")
"""
        with pytest.raises(RepoError, match=r"test_calc.py::test_outside passes in a plain run.*--deselect"):
            prepare(calc_task(tmp_path, test)[0])
        assert prepare(
            calc_task(tmp_path, test, command=f"{QUICKLY} --deselect test_calc.py::test_outside")[0]
        )


@pytest.mark.slow
@pytest.mark.confined
def test_without_namespaces_a_local_port_refuses_the_task(tmp_path, monkeypatch):
    monkeypatch.setenv("LABKIT_NAMESPACES", "off")
    with pytest.raises(RepoError, match=r"test_served passes in a plain run.*user namespaces"):
        prepare(calc_task(tmp_path, SERVED)[0])


@pytest.mark.slow
@pytest.mark.confined
def test_a_script_that_the_fix_adds_can_be_run_by_its_test(tmp_path):
    files = {"calc.py": BUG, "test_calc.py": TEST}
    added = {
        "tests/two.sh": "#!/bin/sh\necho 2\n",
        "tests/test_two.py": "import subprocess\n\n\n"
        "def test_two():\n    assert int(subprocess.check_output('tests/two.sh')) == 2\n",
    }
    assert (
        "tests/test_two.py::test_two"
        in prepare(make_task(tmp_path, files, {"calc.py": FIX, **added})).required
    )


def test_a_test_is_matched_by_its_place_only_if_its_id_is_known_to_change():
    known = ["t.py::a[2026-12-31]", "t.py::b[x]", "t.py::c"]
    found = ["t.py::a[2027-01-01]", "t.py::b[y]", "t.py::c"]
    assert list(match_tests(found, known, []).values()) == [known[2], known[0]]
    assert match_tests(found, known, [known[1]]) == dict(zip(found, known, strict=True))
    assert match_tests(found[1:], known, None) == {"t.py::c": "t.py::c"}


def test_the_preparation_is_recalled_unless_something_that_it_depends_on_changes(task, monkeypatch):
    made = prepare(task)
    monkeypatch.setattr(preparation, "baseline", None)

    def again(**changes):
        return RepoTask(
            **{"repo": task.repo, "fix": task.fix, "hidden_tests": HIDDEN, "command": QUICKLY} | changes
        )

    assert prepare(same := again()).required == made.required and verify_patch(same, task.fix)
    changes = {
        "fix": patch({MODULE: FIXED + "\n"}),
        "hidden_tests": {"tests/test_other.py": ""},
        "command": "pytest",
        "trusted": ["x"],
        "timeout": 9,
    }
    assert [cache.load(again(**{name: value})) for name, value in changes.items()] == [None] * 5
    file = cache._file(task)
    stored = json.loads(kept := file.read_text())
    edited_library = {"libraries": {pytest.__file__: [0, 0]}}
    assert pytest.__file__ in stored["libraries"]
    for text in (
        kept[:99],
        "[]",
        json.dumps(stored | {"version": cache.VERSION + 1}),
        json.dumps(stored | edited_library),
    ):
        file.write_text(text)
        assert cache.load(task) is None
    file.write_text(kept)


@pytest.mark.confined
def test_a_patch_cannot_reach_the_preparation(task):
    prepare(task)
    assert cache._file(task).exists()
    reach = f"""
for mode in "rw":
    try:
        open({str(cache._file(task))!r}, mode)
    except OSError:
        continue
    raise SystemExit
"""
    assert verify_patch(task, patch({MODULE: FIXED + reach}))
