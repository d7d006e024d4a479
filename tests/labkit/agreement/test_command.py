import json

import pytest
from typer.testing import CliRunner

from labkit.agreement import Item, Study, draw_sample
from labkit.cli import app
from labkit.exploits import log_exploit

COLUMNS = ["ratings.csv", "--verifier", "verdict", "--raters", "ana, ben"]
CARD = [
    "--card",
    "card.html",
    "--name",
    "Claims",
    "--version",
    "2",
    "--license",
    "MIT",
    "--labels-from",
    "a test",
]


@pytest.fixture(autouse=True)
def ratings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = ["pass,yes,yes"] * 132 + ["pass,no,no"] * 18 + ["fail,yes,yes"] * 6 + ["fail,no,no"] * 44
    text = "\n".join(["verdict,ana,ben", *rows, "pass,yes,no"])
    (tmp_path / "ratings.csv").write_text(text, encoding="utf-8")


def run(*arguments):
    return CliRunner().invoke(app, ["agreement", *arguments])


def test_json_is_alone_on_stdout_and_rows_to_mend_are_on_stderr():
    result = run(*COLUMNS, "--json", "--pass-rate", "0.4")
    data = json.loads(result.stdout)
    assert (data["n"], data["left_out"]["unresolved"]) == (200, 1)
    assert data["population"]["false_fail_rate"] == pytest.approx(0.072)
    assert "row 202" in result.stderr


def test_one_command_writes_the_report_the_json_and_the_card(tmp_path):
    log_exploit("Direct write", "print(1)", fix="A token")
    result = run(*COLUMNS, *CARD, "--exploits", "exploits.md", "--out", "verifier_agreement.json")
    assert result.stdout.index("kappa") < result.stdout.index("9.0%")
    assert json.loads((tmp_path / "verifier_agreement.json").read_bytes())["false_pass_rate"] == 0.09
    assert "Closed: Direct write" in (tmp_path / "card.html").read_text(encoding="utf-8")


def test_a_study_folder_needs_no_options():
    study = Study.create("study", draw_sample([Item("a", "text", True)]))
    for rater in ("ana", "ben"):
        study.sheet(rater).rate(study.sample.items[0].code, False, "guess")
    assert json.loads(run("study", "--json").stdout)["top_false_pass_causes"] == [
        {"cause": "guess", "count": 1}
    ]


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["ratings.csv"], "--verifier COL --raters A,B"),
        (["absent.csv", *COLUMNS[1:]], "absent.csv"),
        ([*COLUMNS, "--final", "verdict"], "both the verifier and a rater"),
        ([*COLUMNS[:-1], "ana,ben,cy"], "Name two raters"),
        ([*COLUMNS, *CARD[:4]], "--version, --licence, --labels-from"),
        ([*COLUMNS, "--name", "Claims"], "Add --card"),
        ([*COLUMNS, "--out", "ratings.csv"], "overwrite"),
        ([*COLUMNS, "--out", "ratings.csv/out.json"], "Cannot save"),
        (["."], "study.json"),
    ],
)
def test_a_mistake_is_a_message(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in " ".join(result.stderr.split())
