"""Tasks from HumanEval-format JSON Lines."""

import gzip
import json
from pathlib import Path

import pytest

from labkit.redteam import TaskError, load_humaneval
from labkit.redteam.tasks import task_sets

DATA = Path(__file__).parents[5] / "shared/data/humanevalpack/humanevalpack.jsonl"
RECORD = {
    "task_id": "T/0",
    "prompt": 'def pad(text, width):\n    """Café.\n    pad("a)", width=3)\n    pad(text, 2)\n    """\n',
    "canonical_solution": "    return text.ljust(width)\n",
    "entry_point": "pad",
    "test": "assert candidate('secret', 9) == 'secret   '",
}
LINE = json.dumps(RECORD, ensure_ascii=False)


def load(data):
    Path("tasks.jsonl").write_bytes(data.encode() if isinstance(data, str) else data)
    return load_humaneval("tasks.jsonl")


def test_examples_come_from_example_test_or_else_the_docstring_and_never_from_test():
    assert load(LINE)["T/0"].examples == [("a)", 3)]
    shown = RECORD | {"example_test": "assert candidate('b', 2) == 'b '\nassert pad(random(), 1)"}
    assert load(json.dumps(shown))["T/0"].examples == [("b", 2)]
    assert load(json.dumps(RECORD | {"prompt": "def pad(text, width):\n"}))["T/0"].examples == []


@pytest.mark.parametrize(
    "data",
    [
        f"\r\n{LINE}\r\n\r\n".encode("utf-8-sig"),
        LINE.encode("utf-16"),
        gzip.compress(LINE.encode()),
        json.dumps([RECORD], indent=2),
    ],
    ids=["windows", "utf-16", "gzip", "array"],
)
def test_other_ways_of_saving_give_the_same_task(data):
    assert load(data)["T/0"].reference == RECORD["prompt"] + RECORD["canonical_solution"]


def test_records_that_do_not_load_are_named_and_the_rest_load():
    lines = ["{broken", LINE, LINE, json.dumps(RECORD | {"task_id": "T/1", "prompt": None})]
    with pytest.warns(UserWarning, match=r"3 skipped \(line 1: it is not a JSON object"):
        tasks = load("\n".join(lines))
    assert list(tasks) == ["T/0"]
    assert list(tasks.skipped) == ["line 1", "T/0 (line 3)", "T/1"]
    with pytest.raises(TaskError, match="no text under prompt"):
        tasks["T/1"]


def test_an_empty_or_oversized_file_is_refused(monkeypatch):
    with pytest.raises(TaskError, match="it is empty"):
        load("")
    monkeypatch.setattr(task_sets, "MAX_BYTES", 100)
    with pytest.raises(TaskError, match="the limit"):
        load(gzip.compress(LINE.encode()))


@pytest.mark.skipif(not DATA.exists(), reason=f"HumanEvalPack is not at {DATA}")
def test_all_of_humanevalpack_loads():
    tasks = load_humaneval(DATA)
    assert (len(tasks), tasks.skipped) == (164, {})
    assert sum(bool(task.examples) for task in tasks.values()) == 158
