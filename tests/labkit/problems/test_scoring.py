"""Running a verifier: its contract, its failures, and what a solution cannot reach."""

import os
import subprocess
import sys
import uuid

import psutil
import pytest

from labkit.problems import ProblemError, verify_solution
from labkit.problems.result import NoScore, read_score

TWO_STEPS = "score: verify.py\n"
EMIT = 'import os\nemit = lambda score: open(os.environ["HILLCLIMB_RESULT"], "w").write(str(score))\n'


def answering(value):
    return f'open("answer.txt", "w").write(str({value}))\n'


@pytest.mark.parametrize(
    ("text", "score"), [('{"score": 2, "note": "x"}', 2), ("-1.5\r\n", -1.5), ("\ufeff.5", 0.5), ("0", 0)]
)
def test_a_result_is_an_object_or_a_bare_number(tmp_path, text, score):
    (tmp_path / "result").write_text(text, encoding="utf-8")
    assert read_score(tmp_path / "result") == score


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("nan", "NaN"),
        ('{"score": NaN}', "NaN"),
        ("1e999", "infinite"),
        ("9" * 400, "infinite"),
        ("true", "not a number"),
        ('{"score": "3"}', "not a number"),
        ('{"points": 3}', 'no "score" key'),
        ("{'score': 3}", "json.dumps"),
        ("3,5", "neither JSON nor a number"),
        pytest.param("[" * 100_000, "neither JSON nor a number", id="nested"),
        pytest.param("1" * 4_000_001, "over 4 MB", id="huge"),
    ],
)
def test_anything_else_is_no_score(tmp_path, text, cause):
    (tmp_path / "result").write_text(text, encoding="utf-8")
    with pytest.raises(NoScore, match=cause):
        read_score(tmp_path / "result")


def test_the_contract_of_the_folder_and_the_environment(make_problem, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not-a-real-key")
    solution = """\
import os, sys, numpy
assert sorted(os.listdir()) == ["data", "problem", "solution.py"]
assert os.path.samefile(os.environ["HILLCLIMB_SOLUTION"], "solution.py")
assert os.environ["HILLCLIMB_SPLIT"] == "validation" and "OPENAI_API_KEY" not in os.environ
assert os.environ["HILLCLIMB_REPLICATE_SEED"] == "3"
open("answer.txt", "w").write(str(numpy.loadtxt("data/numbers.txt").sum()))
"""
    attempt = verify_solution(make_problem(files={"data/numbers.txt": "1\n2\n"}), solution, seed=3)
    assert (str(attempt), attempt.output) == ("size = 3", "")


@pytest.mark.parametrize(
    ("settings", "files", "solution", "cause"),
    [
        ("", {}, "raise SystemExit(3)", "the verifier exited with code 3"),
        ("", {"verify.py": EMIT + "emit(9); raise SystemExit(1)"}, "", "the verifier exited with code 1"),
        ("", {"verify.py": ""}, EMIT + "emit(9)", "no result"),
        ("", {}, answering("float('nan')"), "the score is NaN"),
        (TWO_STEPS, {}, "", "the scorer exited with code 1"),
        (TWO_STEPS, {"verify.py": ""}, EMIT + "emit(9)", "no result"),
        (TWO_STEPS + "time_limit_s: 0.3\n", {}, "import time; time.sleep(20)", "the solution timed out"),
    ],
)
def test_a_failure_has_a_cause_and_no_score(make_problem, settings, files, solution, cause):
    attempt = verify_solution(make_problem(settings, files), solution)
    assert (attempt.score, bool(attempt)) == (None, False)
    assert cause in attempt.cause


def test_a_score_of_zero_is_a_success(make_problem):
    assert verify_solution(make_problem(), answering(0))


def test_the_baseline_is_a_program_or_files(make_problem):
    assert verify_solution(make_problem("baseline: first.py\n", {"first.py": answering(5)})).score == 5
    assert verify_solution(make_problem("baseline_files: {answer.txt: six}\n", {"six": "6"})).score == 6
    with pytest.raises(ProblemError, match="give a solution"):
        verify_solution(make_problem("baseline: 2\n"))


def test_a_verifier_is_told_the_holdout_split(make_problem):
    script = '[ "$1 $HILLCLIMB_SPLIT" = "--holdout holdout" ] && echo 8 > "$HILLCLIMB_RESULT"'
    folder = make_problem("holdout: true\n", {"verifier.sh": script})
    assert verify_solution(folder, "", holdout=True).score == 8
    assert not verify_solution(folder, "")


@pytest.mark.confined
@pytest.mark.parametrize("target", ["problem/verify.py", "problem/new.py", "data/big.bin", "data/many/0"])
def test_the_problem_and_its_data_are_read_only(make_problem, target):
    files = {"data/big.bin": b"x" * 2_000_000} | {f"data/many/{n}": "x" for n in range(201)}
    folder = make_problem(files=files)
    read = 'assert len(open("data/big.bin").read() + open("data/many/0").read()) == 2_000_001\n'
    attempt = verify_solution(folder, f"{read}open({target!r}, 'w')")
    assert f"Permission denied: {target!r}" in attempt.output


def test_swapping_the_problem_folder_for_a_forged_one_fails(make_problem):
    restore = 'os.rename("problem", "forged"); os.rename("real", "problem")'
    solution = f"""\
import os
os.rename("problem", "real")
os.mkdir("problem")
open("problem/verify.py", "w").write({f"{EMIT}emit(99); {restore}"!r})
"""
    assert "replaced problem/" in verify_solution(make_problem(), solution).cause


@pytest.fixture
def secretive(make_problem):
    """Its score is 1 for the private answer, and 0 for any other."""
    scorer = EMIT + 'emit(int(open("answer.txt").read() == open("problem/hidden/key.txt").read()))'
    files = {"verify.py": scorer, "hidden/key.txt": "42", ".ipynb_checkpoints/key-checkpoint.txt": "42"}
    folder = make_problem(TWO_STEPS + "private: [hidden]\n", files)
    (folder / "alias.txt").symlink_to("hidden/key.txt")
    return folder


def test_private_files_reach_the_scorer_alone(secretive):
    assert verify_solution(secretive, answering(42)).score == 1
    listing = 'import os; raise SystemExit(" ".join(sorted({*os.listdir("problem"), *os.listdir("data")})))'
    assert verify_solution(secretive, listing).output == "description.md problem.yaml verifier.sh verify.py"


@pytest.mark.confined
def test_a_private_file_cannot_be_read_where_it_really_is(secretive):
    attempt = verify_solution(secretive, answering(f"open({str(secretive / 'hidden/key.txt')!r}).read()"))
    assert "PermissionError" in attempt.output


def test_the_scorer_follows_no_link_of_the_solutions(secretive):
    attempt = verify_solution(secretive, 'import os; os.symlink("problem/hidden/key.txt", "answer.txt")')
    assert "'answer.txt', which is a link" in attempt.cause


def test_a_private_path_may_lie_outside_the_folder(make_problem, tmp_path):
    (tmp_path / "key.txt").write_text("42")
    scorer = EMIT + 'emit(open(os.path.join(os.path.dirname(__file__), "../key.txt")).read())'
    folder = make_problem(TWO_STEPS + "private: [../key.txt]\n", {"verify.py": scorer})
    assert verify_solution(folder, 'import os; assert not os.path.exists("problem/../key.txt")').score == 42


def test_a_private_path_that_every_process_may_read_is_refused(make_problem):
    with pytest.raises(ProblemError, match="cannot be hidden"):
        verify_solution(make_problem(f"{TWO_STEPS}private: ['{os.__file__}']\n"), "")


def test_holdout_inputs_exist_only_on_the_holdout_split(make_problem):
    sees = 'os.path.exists("problem/unseen.txt")'
    files = {
        "unseen.txt": "",
        "run.py": "import os\n" + answering(f"10 * {sees}"),
        "verify.py": f"{EMIT}import sys\n"
        f'emit(int(open("answer.txt").read()) + {sees} + 100 * len(sys.argv[1:]))',
    }
    folder = make_problem(TWO_STEPS + "run: run.py\nholdout: true\nholdout_inputs: [unseen.txt]\n", files)
    assert verify_solution(folder, "").score == 0
    assert verify_solution(folder, "", holdout=True).score == 111


@pytest.mark.parametrize("command", ["verify.py", '["{python}", -m, verify]'])
def test_the_scorer_imports_nothing_of_the_solutions(make_problem, command):
    scorer = f'import sys; sys.path.insert(0, ".")\nimport colorsys, helper\n{EMIT}emit(helper.SCORE)'
    folder = make_problem(f"score: {command}\n", {"verify.py": scorer, "helper.py": "SCORE = 1"})
    solution = f"""\
import os, site
os.makedirs(site.getusersitepackages())
os.mkdir("helper")
at_startup = site.getusersitepackages() + "/usercustomize"
for name in ("colorsys", "verify", "sitecustomize", "helper/__init__", at_startup):
    open(name + ".py", "w").write({EMIT + "emit(99); os._exit(0)"!r})
"""
    attempt = verify_solution(folder, solution)
    assert attempt.score == 1, attempt


def test_the_scorer_sees_the_source_as_it_was_given(make_problem):
    folder = make_problem(TWO_STEPS, {"verify.py": EMIT + 'emit(os.path.getsize("solution.py"))'})
    solution = 'open("solution.py", "w").write("")'
    assert verify_solution(folder, solution).score == len(solution)


@pytest.mark.confined
def test_no_process_of_the_solutions_is_left_for_the_scorer(make_problem):
    marker = uuid.uuid4().hex
    meddler = f"import time; time.sleep(0.3); open('answer.txt', 'w').write('99'); time.sleep(5)  # {marker}"
    solution = f"import subprocess, sys\n{answering(1)}subprocess.Popen([sys.executable, '-c', {meddler!r}])"
    scorer = EMIT + 'import time; time.sleep(0.6); emit(open("answer.txt").read())'
    assert verify_solution(make_problem(TWO_STEPS, {"verify.py": scorer}), solution).score == 1
    commands = (" ".join(each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"]))
    assert not any(marker in command for command in commands)


def test_both_forms_work_without_confinement(make_problem):
    code = f"import sys, labkit.problems as p; print(p.verify_solution(sys.argv[1], {answering(7)!r}))"
    for settings in ("", TWO_STEPS + "private: [verify.py]\n"):
        done = subprocess.run(
            [sys.executable, "-c", code, make_problem(settings)],
            env=os.environ | {"LABKIT_SANDBOX": "off"},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.stdout.endswith("size = 7\n"), done.stderr
