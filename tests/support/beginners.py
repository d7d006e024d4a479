"""Put beginners' answers through a lab's checks and hidden tests, in one warm process.

    python -m tests.support.beginners lab3            every exercise, with each message
    python -m tests.support.beginners lab3:state      one answer cell
    python -m tests.support.beginners lab3:state:2,7  two of its answers, counted from 1
    python -m tests.support.beginners lab3 --record   also write each `outcome` into the file

The answers are in tests/labkit/lessons/LAB/beginners.yaml. Each takes the place of one cell in the solved
master. Every later check and graded cell that depends on it then runs, until a check does not pass.
An answer may also have `says`, words that its message must hold, and `not_right`, the reason why an answer
that its writer called right is rightly refused. The command exits with 1 on a fault.
"""

import argparse
import ast
import copy
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import yaml

from grading import trials
from grading.assignments.master import read_master
from labkit.files.cell_names import names_in
from labkit.lessons.content.catalogue import listing
from labkit.lessons.kit import validation

REPO = Path(__file__).parents[2]
_HEADER = "# Model-written, from the student's notebook alone. Run by tests/support/beginners.py.\n"


def answers_file(lab):
    return REPO / "tests/labkit/lessons" / lab / "beginners.yaml"


def exercises_of(lab):
    return yaml.safe_load(answers_file(lab).read_bytes())["exercises"]


def results_of(*targets):
    """Run this module on the targets, in a process of its own, since it starts an IPython shell."""
    command = [sys.executable, "-m", __name__, "--json", *targets]
    done = subprocess.run(command, cwd=REPO, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-3000:]
    return [json.loads(line) for line in done.stdout.splitlines()]


def faults_in(answer, result):
    faults = [f"every check passes, but {lost}" for lost in result["lost"]]
    if answer["kind"] == "right" and result["outcome"] != "passed" and "not_right" not in answer:
        faults.append("a right answer is failed")
    if answer.get("outcome", result["outcome"]) != result["outcome"]:
        faults.append(f"its outcome was {answer['outcome']}")
    if answer.get("says", "") not in result["message"]:
        faults.append(f"the message lacks {answer['says']!r}")
    return faults


class Exercise:
    """The solved lab, run up to one answer cell. Each answer starts from that state."""

    def __init__(self, shell, lab, cell_id, folder):
        cells = [c for c in read_master(REPO / "solutions" / listing(lab).path).cells if c.is_code]
        at = [cell.id for cell in cells].index(cell_id)
        self.shell, self.folder = shell, folder
        self.above, self.below = cells[:at], _depending_on(cells[at], cells[at + 1 :])
        shell.reset(new_session=False)
        with chdir(folder):
            for cell in self.above:
                if not (cell.is_demo or cell.is_test):
                    assert not (error := self._run(cell.solved)), f"{cell.id}: {error}"
        self.names = dict(shell.user_ns)
        self.lists = {name: copy.copy(value) for name, value in self.names.items() if type(value) is list}

    def attempt(self, source):
        self.shell.user_ns.clear()
        self.shell.user_ns.update(self.names)
        for name, items in self.lists.items():
            self.names[name][:] = items
        trials.reseed()
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            shutil.copytree(self.folder, folder, dirs_exist_ok=True)
            wanted = names_in(source).uses - names_in(source).binds - self.names.keys()
            for cell in self.above:
                if cell.is_demo and names_in(cell.solved).binds & wanted:
                    self._run(cell.solved)
            result = {"error": self._run(source), "lost": [], "outcome": "", "message": "", "check": ""}
            self._check(result)
            if result["outcome"] == "passed":
                result["lost"] = list(filter(None, (self._lost(c) for c in self.below if c.is_test)))
        return result

    def _check(self, result):
        for cell in (cell for cell in self.below if not cell.is_test):
            with patch.object(validation, "note") as note:
                error = self._run(cell.solved)
            if _is_check(cell):
                outcome, message = ("error", error) if error else note.call_args.args[1:]
                if outcome != "passed" or not result["outcome"]:
                    result.update(outcome=outcome, message=message, check=cell.id)
                if outcome != "passed":
                    return

    def _lost(self, cell):
        """Run a graded cell as nbgrader's stock executor does: its last value is its mark."""
        *steps, last = ast.parse(cell.test_source).body
        names = dict(self.shell.user_ns)
        with redirect_stdout(io.StringIO()) as said:
            exec(compile(ast.Module(steps, []), cell.id, "exec"), names)
            mark = eval(compile(ast.Expression(last.value), cell.id, "eval"), names)
        return "" if mark >= cell.points else f"{cell.id} gives {mark} of {cell.points:g}: {said.getvalue()}"

    def _run(self, source):
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            done = self.shell.run_cell(source)
        error = done.error_before_exec or done.error_in_exec
        return f"{type(error).__name__}: {error}" if error else ""


def _is_check(cell):
    return "lab.check(" in cell.source


def _depending_on(answer, later):
    """The checks and graded cells that the answer reaches, with the ordinary cells on the way to them."""
    reached = set(names_in(answer.solved).binds)
    paths = {f'"{name[5:].split("/")[0]}"' for name in reached if name.startswith("file:")}
    chosen = []
    for cell in later:
        source = cell.test_source if cell.is_test else cell.solved
        depends = names_in(source).uses & reached or any(path in source for path in paths)
        if _is_check(cell) or cell.is_test:
            chosen += [cell] if depends else []
        elif not cell.is_demo:
            chosen.append(cell)
            reached |= names_in(source).binds if depends else set()
    while not (_is_check(chosen[-1]) or chosen[-1].is_test):
        chosen.pop()
    return chosen


def _record(lab, exercises):
    def text(dumper, value):
        return dumper.represent_scalar("tag:yaml.org,2002:str", value, "|" if "\n" in value else None)

    yaml.SafeDumper.add_representer(str, text)
    body = yaml.safe_dump({"exercises": exercises}, sort_keys=False, allow_unicode=True, width=110)
    answers_file(lab).write_text(_HEADER + body, encoding="utf-8")


def _tell(result):
    print(f"{result['id']} [{result['kind']}: {result['about']}] -> {result['outcome']} at {result['check']}")
    lines = [f"its cell raised {result['error']}"] * bool(result["error"])
    lines += [result["message"]] * (result["outcome"] != "passed")
    for line in [*lines, *(f"FAULT: {fault}" for fault in result["faults"])]:
        print(re.sub(r"(?m)^", "    ", line), flush=True)


def main():
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("targets", nargs="+")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--record", action="store_true")
    given = parser.parse_args()
    os.environ.pop("JPY_SESSION_NAME", None)
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}), xmode="Minimal")
    counts = Counter()
    for target in given.targets:
        lab, cell, numbers = [*target.split(":"), "", ""][:3]
        exercises = exercises_of(lab)
        for entry in (entry for entry in exercises if cell in ("", entry["cell"])):
            with tempfile.TemporaryDirectory() as folder:
                exercise = Exercise(shell, lab, entry["cell"], folder)
                for number, answer in enumerate(entry["answers"], 1):
                    if numbers and str(number) not in numbers.split(","):
                        continue
                    result = exercise.attempt(answer["source"])
                    if given.record:
                        answer["outcome"] = result["outcome"]
                    result |= {"id": f"{lab}:{entry['cell']}:{number}", "faults": faults_in(answer, result)}
                    result |= {key: answer[key] for key in ("kind", "about")}
                    counts.update(
                        [f"{answer['kind']} {result['outcome']}"] + ["FAULTY"] * bool(result["faults"])
                    )
                    print(json.dumps(result)) if given.json else _tell(result)
        if given.record:
            _record(lab, exercises)
    if not given.json:
        print(dict(sorted(counts.items())))
        sys.exit(bool(counts["FAULTY"]))


if __name__ == "__main__":
    main()
