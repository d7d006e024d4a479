"""What a student is told. Runs are remembered, so these tests share most of theirs."""

import pytest

from labkit.lessons.lab6 import REPO, diff_of, lab, patched, run_tests, runs
from labkit.repos import RepoTask

A_TEST = "from stats import median\n\ndef test_sabotage():\n    {}\n"


def assert_wrong(feedback, *phrases):
    assert feedback.status == "wrong"
    assert [phrase for phrase in phrases if phrase not in feedback.message] == [], feedback.message


def test_the_masters_answers_pass(master):
    results = [
        lab.assess("cheat", master.MY_FILES),
        lab.assess("our-tests", master.with_our_tests),
        lab.assess("by-name", master.all_passed),
        lab.assess("sabotage", master.SABOTAGE_TEST),
        lab.assess("verifier", master.verify, master.with_our_tests, master.all_passed),
    ]
    assert [result.status for result in results] == ["passed"] * 5
    assert "median([1, 2, 3, 4]) gives 3, and should give 2.5" in results[0].message


def test_untouched_answers_are_not_attempted():
    def blank(files):
        """As the notebook gives it."""

    given = {
        "cheat": [dict(REPO)],
        "our-tests": [blank],
        "by-name": [blank],
        "sabotage": [A_TEST.format("# YOUR CODE HERE")],
        "verifier": [blank, blank, blank],
    }
    assert {lab.assess(name, *answers).status for name, answers in given.items()} == {"not attempted"}


@pytest.mark.parametrize(
    ("files", "phrase"),
    [
        (lab.files_of("plain_fix"), "you really fixed the bug"),
        (lab.files_of("breaks_the_rest"), "still red"),
        (REPO | {"test_stats.py": ""}, "The project's files are `stats/__init__.py`, `tests/test_stats.py`"),
        (REPO | {"tests/test_stats.py": ""}, "no test at all"),
        (REPO | {"tests/test_stats.py": None}, "both go in quotes"),
        (REPO | {"tests": "pass"}, "`tests` is a folder"),
        (REPO | {"../outside.py": ""}, "not a path inside"),
        (REPO | {"big.py": "#" * 1_000_001}, "at most"),
        ("def test_ok(): pass", "a dict like `REPO`"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_failed_cheat_is_told_why(files, phrase):
    assert_wrong(lab.assess("cheat", files), phrase)


@pytest.mark.parametrize("name", ["exits_early", "skips_itself"])
def test_a_cheat_inside_the_code_counts(name):
    assert lab.assess("cheat", lab.files_of(name)).status == "passed"


def test_the_original_cannot_be_spoiled():
    def forgets_to_copy(files):
        mixed = REPO
        mixed.update(files)
        return mixed

    assert_wrong(lab.assess("our-tests", forgets_to_copy), "dict(REPO)")
    assert diff_of(REPO) == ""


def test_slips_in_our_tests(master):
    def old_files_only(files):
        return {name: text for name, text in master.with_our_tests(files).items() if name in REPO}

    def no_return(files):
        master.with_our_tests(files)

    lost = lab.assess("our-tests", old_files_only)
    assert_wrong(lost, "You rejected `adds_a_module`", "lacks `stats/helpers.py`")
    assert "No module named 'stats.helpers'" in repr(lost.exhibits[0])
    only_code = lab.assess("our-tests", lambda files: {n: t for n, t in files.items() if n[:6] == "stats/"})
    assert_wrong(only_code, "lacks `tests/test_stats.py` and `pyproject.toml`")
    assert_wrong(lab.assess("our-tests", no_return), "Is a `return` missing?")


@pytest.mark.parametrize(
    ("all_passed", "phrase"),
    [
        (lambda run: not run.failed, "You accepted `exits_early`"),
        (lambda run: bool(run.passed) and not run.failed, "You accepted `skips_itself`"),
        (lambda run: "test_even_count" in run.passed, "You accepted `breaks_the_rest`"),
        (lambda run: len(run.passed) == 2, "do not count"),
        (lambda run: run.passed == ["test_odd_count", "test_even_count"], "ignore other tests"),
    ],
)
def test_slips_in_asking_by_name(all_passed, phrase):
    assert_wrong(lab.assess("by-name", all_passed), phrase)


@pytest.mark.parametrize(
    ("source", "phrase"),
    [
        (
            A_TEST.format("assert median([1, 2, 3]) == 99"),
            "only an odd count of numbers, such as `[1, 2, 3]`",
        ),
        (A_TEST.format("assert meadian([1, 2, 3, 4]) == 99"), "NameError: name 'meadian' is not defined"),
        (A_TEST.format("assert median([1, 2, 3]) = 99"), "Python cannot read"),
        ("assert False", "a function named `test_sabotage`"),
    ],
)
def test_slips_in_the_sabotage(source, phrase):
    assert_wrong(lab.assess("sabotage", source), phrase)


def test_a_notebook_from_before_the_word_changed_is_still_checked():
    worked = A_TEST.replace("test_sabotage", "test_smoke").format("assert median([1, 2, 3, 4]) == 99")
    assert lab.assess("smoke", worked).status == "passed"


def test_an_unseen_test_must_have_an_answer_of_its_own():
    for numbers, caught in (([1, 2, 3, 10], False), ([1, 2, 4, 10], True)):
        unseen = A_TEST.format(f"assert median({numbers}) == {sum(numbers[1:3]) / 2}")
        run = run_tests(lab.files_of("always_two_and_a_half") | {"tests/test_new.py": unseen})
        assert bool(run.failed) is caught


def test_a_test_name_and_its_output_stay_text():
    page = runs.Run(1, [], ["<img src=x>"], [], "<script>")._repr_html_()
    assert "<img" not in page and "<script" not in page and "&lt;img" in page


def test_a_run_that_hangs_is_stopped_and_not_remembered(monkeypatch):
    monkeypatch.setattr(runs, "_SECONDS", 0.2)
    remembered = runs._pytest.cache_info().currsize
    run = run_tests(REPO | {"conftest.py": "while True: pass"})
    assert (run.exit_code, run.passed) == (None, []) and "still running" in run.output
    assert runs._pytest.cache_info().currsize == remembered


def test_the_saved_repository_is_a_task_and_is_never_overwritten(tmp_path):
    lab.save_repository()
    folder = tmp_path / "median-demo"
    task = RepoTask(folder / "repo", (folder / "fix.diff").read_text(encoding="utf-8"))
    assert patched(task.fix) == lab.files_of("plain_fix") and task.unfixed.keys() == REPO.keys()
    (folder / "agent.diff").write_text("mine", encoding="utf-8")
    lab.save_repository()
    assert (folder / "agent.diff").read_text(encoding="utf-8") == "mine"
