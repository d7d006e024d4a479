"""A problem folder as people write it: it loads, or the error names the fix."""

import os

import pytest

from labkit.problems import ProblemError, load_problem, verify_solution

SEVEN = 'open("answer.txt", "w").write("7")\n'
CLEAN = "metric: größe\nhigher_is_better: false\nbaseline: 0.001\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace(": ", ":\t").encode(),
        CLEAN.replace(": ", ":\xa0").encode(),
        CLEAN.replace("größe", "“größe”").encode(),
        f"```yaml\n{CLEAN}```\n".encode(),
        CLEAN.replace("0.001", "1e-3").encode(),
        CLEAN.replace("higher_is_better: false", "lower_is_better: true").encode(),
        f"---\n# mine\n{CLEAN}private:\nplot: plot.py\nour_own_key: [1, 2]\n".encode(),
    ],
)
def test_settings_as_people_save_them(make_problem, content):
    problem = load_problem(make_problem(files={"problem.yaml": content}))
    assert (problem.metric, problem.higher_is_better, problem.baseline_score) == ("größe", False, 0.001)
    assert problem.notes == ()


@pytest.mark.parametrize(
    ("settings", "files", "message"),
    [
        ("", {"problem.yaml": None}, "has no problem.yaml. Create it"),
        ("", {"problem.yaml": None, "problem.yml": ""}, "Rename problem.yml to problem.yaml"),
        ("", {"description.md": None, "description.md.txt": ""}, "Rename description.md.txt"),
        ("", {"verifier.sh": None}, "verifier.sh is missing. Create it"),
        ("", {"problem.yaml": ""}, "`metric:` is missing"),
        ("", {"problem.yaml": "- a\n- b\n"}, "one `key: value` a line"),
        ("", {"problem.yaml": "metric:size\nhigher_is_better: true\n"}, "Line 1: write `metric: size`"),
        ("", {"problem.yaml": "metric: a\nhigher_is_beter: true\n"}, "Rename `higher_is_beter:`"),
        ("", {"problem.yaml": 'metric: a\nhigher_is_better: "false"\n'}, "true or false, without quotes"),
        ("", {"problem.yaml": "#" * 200_000}, "over 100,000 characters"),
        ("private: [a\n", {}, r"Line 3 \(`private: \[a`\)"),
        ("metric: again\n", {}, "lines 1 and 3"),
        ("baseline: 0,5\n", {}, "decimal point"),
        ("baseline: .nan\n", {}, "baseline"),
        ("baseline: start.py\n", {}, "start.py is missing"),
        ("baseline_files: {../x: verify.py}\n", {}, "plain file name"),
        ("time_limit_s: 10s\n", {}, "a number of seconds above 0"),
        ("private: [verify.py]\n", {}, "Add `score: verify.py`"),
        ("score: python verify.py\n", {}, r'`score: \["{python}", "verify.py"\]`'),
        ("score: verify.py\nprivate: a.txt, b.txt\n", {}, "Put a list in brackets"),
        ("score: verify.py\nprivate: [.]\n", {}, "holds the whole problem"),
        ("score: verify.py\nrun: run.py\nprivate: run.py\n", {"run.py": ""}, "cannot be hidden"),
        ("score: verify.py\nholdout_inputs: [verify.py]\n", {}, "Add `holdout: true`"),
    ],
)
def test_a_mistake_names_its_fix(make_problem, settings, files, message):
    with pytest.raises(ProblemError, match=message):
        load_problem(make_problem(settings, files))


def test_a_misspelt_key_is_noted(make_problem):
    [note] = load_problem(make_problem("score: verify.py\nprivat: [verify.py]\n")).notes
    assert "Did you mean `private:`?" in note


def test_scripts_saved_on_windows_run_and_are_left_alone(make_problem):
    folder = make_problem()
    script = (folder / "verifier.sh").read_text().replace("\n", "\r\n").encode("utf-8-sig")
    (folder / "verifier.sh").write_bytes(script)
    (folder / "verifier.sh").chmod(0o644)
    (folder / "verify.py").write_bytes((folder / "verify.py").read_text().encode("utf-16"))
    solution = folder.parent / "mine.py"
    solution.write_bytes(f"# café\r\n{SEVEN}".encode("cp1252"))

    assert verify_solution(folder, solution).score == 7
    assert (folder / "verifier.sh").read_bytes() == script
    *run_bit, line_ends = load_problem(folder).notes
    assert os.name == "nt" or "chmod +x" in run_bit[0]
    assert "line ends" in line_ends


def test_without_bash_the_message_offers_a_way_round(make_problem, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ProblemError, match=r"verifier.sh needs bash.*score: verify.py"):
        verify_solution(make_problem(), SEVEN)
    assert verify_solution(make_problem("score: verify.py\n"), SEVEN).score == 7


def test_a_python_verifier_stands_in_for_the_script(make_problem):
    verifier = 'import os; open(os.environ["HILLCLIMB_RESULT"], "w").write("4")'
    assert verify_solution(make_problem(files={"verifier.sh": None, "verifier.py": verifier}), "").score == 4
