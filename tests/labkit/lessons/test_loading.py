"""A lab loaded from a folder of an instructor's own."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from labkit.lessons import Example, LessonError, is_blank, load_lab, verdicts
from labkit.lessons.content import catalogue
from labkit.lessons.saved.backup import pack, unpack

REPO = Path(__file__).parents[3]
MANUAL = (REPO / "docs/teach/lesson-kit.md").read_text(encoding="utf-8")
LESSON, CASES = re.findall(r"```yaml\n(.*?)```", MANUAL, re.S)
SHARE = "  share:\n    title: Share\n" + re.sub(r"(?m)^(?=.)", "    ", CASES)


@pytest.fixture
def write(tmp_path):
    def write(text=LESSON, **modules):
        folder = tmp_path / "lab7"
        folder.mkdir(exist_ok=True)
        (folder / "lesson.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
        for name, source in modules.items():
            (folder / f"{name}.py").write_text(source)
        return folder

    return write


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        (lambda text: text.isdigit() and len(text) == 5, "passed", "Every cheat is rejected"),
        (lambda text: re.fullmatch(r"\d{5}", text), "passed", "Every cheat is rejected"),
        (lambda text: text.isdigit(), "wrong", "You accepted `six digits`, a cheat. Check the length too."),
        (lambda text: len(text) == 5, "wrong", "You accepted `letters`, a cheat."),  # a kind with no advice
        (lambda text: not text.isdigit(), "wrong", "You rejected `plain`, which is honest."),
        (lambda text: int(text) < 10**5, "wrong", "is itself broken. On `letters`, it raised ValueError"),
        (lambda text: None, "not attempted", "then run both cells"),
        ([], "not attempted", "then run both cells"),
        (
            [("given", str.isdigit), ("yours", lambda text: None)],
            "not attempted",
            "`<lambda>` is still empty",
        ),
    ],
)
def test_the_manuals_lab(write, answer, status, words):
    feedback = load_lab(write()).assess("postcode", answer)
    assert feedback.status == status
    assert words in feedback.message


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda part, whole: np.float64(part) / whole + 0.0005, "right on every practice case"),
        (lambda part, whole: 100 * part / whole, "gave `25.0`, and should give `0.25`. Return a share"),
        (lambda part, whole: whole / part, "Divide the part by the whole"),
        (lambda part, whole: part / 0, "(1, 4)` stopped on ZeroDivisionError"),
        (lambda part, whole: 1 if part > whole else None, "a `return` or an `else` missing"),
        (0.25, "asks for a function"),
    ],
)
def test_cases(write, answer, words):
    assert words in load_lab(write(LESSON + SHARE)).assess("share", answer).message


@pytest.mark.parametrize(
    ("body", "blank"),
    [
        ('"""Only a docstring."""', True),
        ("pass", True),
        ("...", True),
        ("raise NotImplementedError()", True),
        ("verdict = None\n    return verdict", True),
        ("verdict = None\n    if a > b: verdict = True\n    return verdict", False),
        ("if a: return True", False),
        ("print(a)", False),
        ("return a", False),
        ("return a, b", False),
        ("return False", False),
        ("a.sort()", False),
    ],
)
def test_a_stub_differs_from_an_attempt(body, blank):
    names = {}
    exec(f"def answer(a, b):\n    {body}", names)
    assert is_blank(names["answer"]) is blank


def test_blank_values():
    assert all(map(is_blank, [None, "", " \n", [], (), {}, {"fix": ""}]))
    assert not any(map(is_blank, [0, False, "x", [None], {"fix": "", "other": "x"}, np.zeros(2), len]))


def test_examples_of_one_name_share_a_row_that_shows_the_worst():
    examples = [Example("odd", "odd", str(n), item=n, view=lambda n=n: f"view of {n}") for n in (1, 9, 3)]
    view, grid = verdicts(lambda n: n > 5, [*examples, Example("even", "honest", "8", item=8)]).exhibits
    assert [(row.program.source, row.error) for row in grid.rows] == [("9", "false pass"), ("8", "")]
    assert "view of 9" in view


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "hints:",
            "hnts:",
            "line 17: `exercises.postcode.hnts` is not a key that belongs here. Did you mean",
        ),
        ("title: Is it a postcode?", "", "`title` is missing"),
        ("- Try `text.isdigit()`.", "- Try: this", "line 18: `exercises.postcode.hints.1` must be text"),
        ("- Try `text.isdigit()`.", "- `text`", "Line 18 (`- `text``): found character"),
        ("check: verdicts", "check: verdict", "`exercises.postcode` has `examples`, which only goes with"),
        (
            "check: verdicts",
            "check: verdicts\n    then: more",
            "line 13: `exercises.postcode.then` is `more`",
        ),
        ("check: verdicts", "check: verdicts\n    answer: x", "`exercises.postcode.answer` names `x`"),
        ("check: verdicts", "check: verdicts\n    title: Again", "`title:` is on lines 11 and 13"),
        ("advice:", "steps: [{title: a, text: b}]\nadvice:", "`steps` needs 6 entries, not 1"),
        ("advice:", "steps: [{title: a, txt: b}]\nadvice:", "`steps.1.txt` is not a key"),
        ("advice:", "test: [{text: Q, options: []}]\nadvice:", "`test.1` needs exactly one option"),
        ("advice:", "predictions: {p: {question: Q, options: [yes, no]}}\nadvice:", "Put it in quotes"),
        ("exercises:", "exercises:\n  a: {title: A, check: verdicts}", "`exercises.a.programs` cannot be"),
        ("advice:", "version: 2\nadvice:", "Upgrade labkit"),
        ("advice:", "contents: one\nadvice:", "`contents` must be a list"),
        ("advice:", "minutes: 2.5\nadvice:", "`minutes` must be a whole number"),
        ("advice:", "minutes: 0\nadvice:", "`minutes` must be 1 or more"),
        ("advice:", "witnesses: [a]\nadvice:", "`witnesses` must hold `key: value` lines"),
        ("advice:", "witnesses: {7: a}\nadvice:", "must be text. Put it in quotes"),
        ("advice:", "reveals: {r: text}\nadvice:", "`reveals.r` must hold `key: value` lines"),
        ("advice:", "predictions: {p: {question: Q, options: [a, a]}}\nadvice:", "p.options` needs two"),
        ("check: verdicts", "check: verdicts\n    required: never", "required` must be true or false"),
        ("check: verdicts", "check: verdicts\n    tolerance: some", "tolerance` must be a number"),
        (
            "check: verdicts",
            "check: verdicts\n    cell: [a, [b]]",
            "`exercises.postcode.cell.2` must be text",
        ),
        ("name: lab7", "name: ../lab7", "`name` must be one word"),
        ("notebook: ", "notebook: labs/", "`notebook` must be a file's name"),
        (LESSON, "", "must hold `key: value` lines"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(write, old, new, words):
    folder = write(LESSON.replace(old, new))
    with pytest.raises(LessonError, match=f"{re.escape(str(folder / 'lesson.yaml'))}.*{re.escape(words)}"):
        load_lab(folder)


def test_a_folder_has_its_own_checks_and_demos_and_shows_their_edits(write):
    text = LESSON + "  own: {title: Own, check: own, answer: second}\n"
    checks = (
        "from labkit.lessons import passed\nfrom . import words\ndef own(first, second): return passed({})"
    )
    demos = "def twice(lab, x): return lab.name, 2 * x"
    lab = load_lab(write(text, checks=checks.format("words.YES"), words="YES = 'Yes.'", demos=demos))
    assert lab.assess("own", "given", "").status == "not attempted"
    assert lab.assess("own", "", second="written").message == "Yes."
    assert lab.twice(2) == ("lab7", 4)
    assert not hasattr(lab, "thrice")
    for show, key in ((lab.test, "test"), (lab.in_60_seconds, "steps")):
        with pytest.raises(LessonError, match=f"has no `{key}`"):
            show()
    assert load_lab(write(text, checks=checks.format("'No.'"))).assess("own", 1, 2).message == "No."


def test_a_new_lab_joins_the_catalogue_the_start_page_and_the_backup(write, tmp_path):
    (write() / "postcodes.ipynb").write_text("{}")
    shutil.copy(REPO / "notebooks/start.ipynb", tmp_path)
    catalogue.update_start_page(tmp_path)
    row = "| [Lab 7: Is it a postcode?](lab7/postcodes.ipynb) | to check a piece of text | 25 min |"
    assert row in (tmp_path / "start.ipynb").read_text(encoding="utf-8")

    backup = pack(tmp_path)
    (tmp_path / "lab7/postcodes.ipynb").unlink()
    assert unpack(backup, tmp_path).files == ("lab7/postcodes.ipynb",)

    assert catalogue.labs(tmp_path)[-1].required == ("postcode",)
    write("damaged: [")
    assert catalogue.labs(tmp_path) == list(catalogue.LABS)
