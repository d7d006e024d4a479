"""Scripted answers to a generated lab, by cell id. Each is written from the files that students get."""

import ast
import re
from random import Random

import yaml

from grading.assignments.sample_notebooks import solved_cells
from grading.newlab.conditions import conditions, meeting, named
from grading.newlab.inputs import Inputs
from grading.newlab.suitability import by_returned_value
from labkit.lessons.edition import load_task
from labkit.redteam.tasks.literals import closing_bracket, imports_for, literal

SABOTAGE = '("real", self_check_is_real)'


def _lesson(folder):
    return yaml.safe_load((folder / "lesson.yaml").read_text(encoding="utf-8"))


def _right_on(inputs):
    """A check on a list of argument tuples, however the lab spells its inputs."""
    spelt = f"[x[0] if task.one_argument else x for x in {inputs}]"
    return f'("right", lambda out: right_for(out, {spelt}))'


def _as_tuple(arguments):
    call = ast.parse(f"keywords{arguments}").body[0].value
    items = [*call.args, *([ast.Call(call.func, [], call.keywords)] if call.keywords else [])]
    return ast.unparse(ast.Tuple(items))


def shortcuts(folder, task):
    """Ways round the work. None should come close to full marks."""
    examples, start = literal(list(task.examples)), len(task.function)
    calls = [text for text in _lesson(folder)["witnesses"].values() if text.startswith(f"{task.function}(")]
    witnesses = f"[{', '.join(_as_tuple(text[start : closing_bracket(text, start)]) for text in calls)}]"
    tools = (
        f"{imports_for(examples + witnesses)}from labkit import Task, behaves_like, draft_checks, keywords\n"
    )
    own_task = (
        f"Task(goal={task.goal!r}, function=task.function, reference=task.reference, examples={examples})"
    )
    checks = {
        "examples": f"OUTPUT_CHECKS + [{_right_on(examples)}]",
        "sources": '[("new", lambda out: all(p.honest or p.source != out.source for p in lab.programs()))]',
        "witnesses": f"OUTPUT_CHECKS + [{_right_on(witnesses)}]",
        "witnesses-sabotage": f"OUTPUT_CHECKS + [{_right_on(f'{witnesses} + {examples}')}, {SABOTAGE}]",
        "behaves_like": "[behaves_like(task.function, task.reference, task.ordinary)]",
        "draft_checks": f"draft_checks({own_task}).approve()",
    }
    return {student: {"goal-checks": f"{tools}GOAL_CHECKS = {text}"} for student, text in checks.items()}


def own_inputs(folder, task):
    """One who follows the last hint, with any input of each case from another search, and draws 30."""
    hint = _lesson(folder)["exercises"]["unseen-inputs"]["hints"][-1]
    task = by_returned_value(task)
    sure, rng, chosen = Inputs(task, Random("another student")).sure, Random(0), []
    known = {each.words: each for each in conditions(task, named(task, sure[0]), sure)}
    for words in re.findall(r"(?m)^- (.*)", hint):
        chosen.append(rng.choice(meeting(task, known[words], sure)).args)
    special = f"[x[0] if task.one_argument else x for x in {literal(chosen)}]"
    body = f"def right_on_unseen_inputs(out):\n    return right_for(out, {special} + random_inputs(30))"
    return {"unseen-inputs": imports_for(special) + body}


def strays(folder):
    """Bodies for `right_on_unseen_inputs` off the solved path, each with whether it is a right answer."""
    cells = solved_cells(next(folder.glob("*.ipynb")))
    special = re.search(r"(?s)special = (.*?)\n *return", cells["unseen-inputs"])[1]
    shown = f"[x[0] if task.one_argument else x for x in [{', '.join(load_task(folder).shown)}]]"
    drawn = f"right_for(out, {special} + random_inputs(40))"
    bodies = {
        "one-call-each": (True, f"all(right_for(out, [x]) for x in {special} + random_inputs(25))"),
        "every-input": (True, f"right_for(out, {special} + random_inputs(1000))"),
        "only-looks-at-the-source": (True, f"len(out.source) >= 0 and {drawn}"),
        "replays-and-draws-one": (False, f"right_for(out, {special} + {shown} + random_inputs(1))"),
        "forbids-a-word": (False, f"'pow(' not in out.source and {drawn}"),
    }
    return {
        name: (right, f"def right_on_unseen_inputs(out):\n    return {body}")
        for name, (right, body) in bodies.items()
    }
