"""What trainers and evaluation tools write gives the same report as a clean spreadsheet."""

import gzip
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from labkit.agreement import AgreementError, measure_file, read_items
from labkit.cli import app

# The verifier's verdict, the raters' label, and how many such items there are.
ITEMS = [(True, True)] * 5 + [(True, False)] * 3 + [(False, True)] * 2 + [(False, False)] * 4
COUNTS = {"true_passes": 5, "false_passes": 3, "false_fails": 2, "true_fails": 4}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def records(passed, failed):
    return [{"v": passed if verdict else failed, "ana": label, "ben": label} for verdict, label in ITEMS]


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def report(content, name="log.jsonl", verifier="v", raters=("ana", "ben"), **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return measure_file(name, verifier=verifier, raters=raters, **options).to_dict()


@pytest.mark.parametrize(
    ("passed", "failed", "threshold"),
    [
        (True, False, None),
        ("C", "I", None),
        (1.0, 0.0, None),
        (0.5, 0.49, 0.5),
        (7, 1, 5),
        (0, -1, 0),
        ("80%", "0,3", 0.5),
        ("P", "N", 0.5),
        ("C", "P", 1),
        (True, False, 50),
    ],
)
def test_labels_and_scores_in_json_lines_and_in_csv(passed, failed, threshold):
    rows = records(passed, failed)
    assert report(lines(rows), threshold=threshold)["counts"] == COUNTS
    table = "v;ana;ben\n" + "".join("{v};{ana};{ben}\n".format(**row) for row in rows)
    assert report(table, "log.csv", threshold=threshold)["counts"] == COUNTS


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("log.JSONL", lambda rows: f"\n{lines(rows)}\n".replace("\n", "\r\n").encode("utf-8-sig")),
        ("log.jsonl", lambda rows: lines(rows).encode("utf-16")),
        ("log.jsonl.gz", lambda rows: gzip.compress(lines(rows).encode())),
        ("log.json", lambda rows: json.dumps(rows, indent=2)),
        ("log.json", lambda rows: json.dumps({"status": "success", "eval": {}, "samples": rows}, indent=2)),
    ],
)
def test_other_ways_of_saving(name, save):
    assert report(save(records("C", "I")), name)["counts"] == COUNTS


def test_nested_fields_are_named_by_a_path():
    rows = [
        {"traces": [{"rewards": {"a.b": {"score": row["v"]}}}], "by": row, "Cause": "slow"}
        for row in records(1, 0)
    ]
    options = {"raters": ["by.ana", "By.Ben"]}
    data = report(lines(rows), verifier="traces.0.rewards.a.b.score", **options)
    assert (data["counts"], data["top_false_pass_causes"]) == (COUNTS, [{"cause": "slow", "count": 3}])
    with pytest.raises(AgreementError, match=r"Name one: traces.0.rewards.a.b.score"):
        report(lines(rows), verifier="traces.0.rewards", **options)
    with pytest.raises(AgreementError, match=r"no field 'score'.*traces.0.rewards.a.b.score"):
        report(lines(rows), verifier="score", **options)


def test_a_model_among_the_scorers_is_not_taken_for_a_person():
    rows = [{"v": row["v"], "scores": {"model_graded": {"value": row["ana"]}}} for row in records("C", "I")]
    assert report(lines(rows), raters=["scores.model_graded.value"])["labelled_by"] == "model"


def test_a_missing_or_pending_verdict_is_left_out_and_is_no_fail():
    unknown = [{"ana": True, "ben": True} | extra for extra in ({}, {"v": None}, {"v": "pending"})]
    text = lines([*records(0.9, 0.1), *unknown, {"v": float("nan"), "ana": 1, "ben": 1}])
    data = report(text, threshold=0.5)
    assert (data["counts"], data["left_out"]["no_verdict"]) == (COUNTS, 4)
    assert "a score of 0.5 or more" in data["notes"][0]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (lines(records(1, 0.25)), {}, "row 9, column 'v'.*--threshold"),
        (lines(records("C", "P")), {}, "--threshold"),
        (lines(records(1, "maybe")), {"threshold": 0.5}, "'maybe' is not a label"),
        (lines(records(1, 0)), {"threshold": float("nan")}, "must be a number"),
        (lines(records(1, 0)) + '{"v": 1, "an', {}, "line 15 is not a JSON object"),
        ("", {}, "holds no records"),
        ("PK", {"name": "run.eval"}, "inspect log dump"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_for_certain_is_named(text, options, message):
    with pytest.raises(AgreementError, match=message):
        report(text, **options)


def test_the_command_and_the_sampler_take_a_threshold():
    Path("log.jsonl").write_text(lines(records(0.7, 0.2)))
    arguments = ["agreement", "log.jsonl", "--verifier", "v", "--raters", "ana,ben", "--threshold", "0.5"]
    assert json.loads(CliRunner().invoke(app, [*arguments, "--json"]).stdout)["counts"] == COUNTS
    items = read_items("log.jsonl", verifier="v", score="v", threshold=0.5, show=["ana"])
    assert [(item.passed, item.score) for item in items[7:9]] == [(True, 0.7), (False, 0.2)]
