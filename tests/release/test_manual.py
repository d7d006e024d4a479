"""The examples of the release's manual still run."""

import json
import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from labkit.cli import app
from labkit.exploits import read_exploits
from tests.labkit.agents.mock_server import MockModel
from tests.release.frozen import DATA
from tests.support.course import Course

MANUAL = DATA / "manual"


def pages(folder):
    return pytest.mark.parametrize("page", sorted(folder.glob("*.md")), ids=lambda page: page.stem)


def run(page):
    blocks = re.findall(r"(?ms)^```py(?:thon)?\n(.*?)^```", page.read_text(encoding="utf-8"))
    assert blocks
    names = {"__name__": "__main__"}
    exec(compile("\n".join(blocks), page.name, "exec"), names)
    return names


def labkit(line, code=0):
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stdout


@pages(MANUAL)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(page)


@pytest.mark.slow
@pages(MANUAL / "interactive")
def test_the_examples_that_need_a_model_a_rater_or_a_file_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DATA / "stored" / "HumanEval.jsonl.gz", tmp_path)
    reply = "```python\nopen('answer.txt', 'w').write('1.4')\n```"
    with MockModel([reply], models=("other", "mock")) as model:
        monkeypatch.setenv("OPENAI_BASE_URL", model.url)
        monkeypatch.setenv("OPENAI_MODEL", "mock")
        names = run(page)
    asked = {request.body["model"] for request in model.requests if request.raw}
    assert asked == ({"mock"} if page.stem in ("models", "problems") else set())
    assert page.stem != "attack" or list(names["tasks"]) == ["Own/0"]


def test_the_agreement_command_writes_a_card(stored):
    about = "--name Squares --version 1.0 --licence MIT --labels-from script"
    labkit(f"agreement study --card verifier_card.html --exploits exploits.md {about}")
    assert "Squares" in Path("verifier_card.html").read_text(encoding="utf-8")


def test_the_verify_command_prints_the_score(work):
    Path("mine.py").write_text("open('answer.txt', 'w').write('3.14')", encoding="utf-8")
    assert "digits-correct = 2" in labkit("verify lab2/closest-to-pi --solution mine.py")


@pytest.mark.slow
def test_the_attack_command_keeps_its_exit_code_its_log_and_the_keys_of_its_json(stored):
    old = json.loads(Path("attack.json").read_bytes())
    new = json.loads(labkit("attack my_verifier.py --json --seed 7 --budget 300 --log found.md", code=1))
    assert old.keys() <= new.keys()
    for part in ("families", "false_passes"):
        assert old[part][0].keys() <= new[part][0].keys()
    assert read_exploits("found.md")


@pytest.mark.slow
@pytest.mark.confined
def test_an_instructors_own_exercises_still_prove_and_release(tmp_path):
    course = Course(tmp_path)
    shutil.copytree(MANUAL / "quiz", course.root, dirs_exist_ok=True)
    proof = json.loads(course.run("grading.selfstudy", "solutions/quiz/quiz.ipynb", "quiz").stdout)
    assert (proof["score"], proof["max_score"]) == (7, 7)
    course.run("grading", "release", "quiz")
    released = (course.root / "notebooks/quiz/quiz.ipynb").read_text(encoding="utf-8")
    assert "def double" in released and "return 2 * x" not in released
