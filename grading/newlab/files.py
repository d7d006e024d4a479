"""A generated lab as files: those for solutions/NAME/, which students get, and the held-out ones."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import nbformat

from grading.newlab.analysis import Analysis
from grading.newlab.editing import Function
from grading.newlab.generate import Generated
from grading.newlab.labels import Labelled
from grading.newlab.markdown import without_formulas
from grading.newlab.practice import just_prints
from grading.newlab.templates import as_yaml, data_of, fill, text_of
from labkit.checks.closeness import equal_but_for_rounding
from labkit.lessons.content.reading import LESSON_FILE
from labkit.lessons.edition.task import TASK_FILE
from labkit.lessons.goal_lab.advice import SUCCESS_LINE
from labkit.redteam import any_order
from labkit.redteam.tasks.literals import call_text, imports_for, literal, shorten
from labkit.sandbox.calling import split_keywords
from labkit.sandbox.child.saboteur import changed

PLAN, PROGRAMS = "teaching.md", "programs.md"

_WIDTH = 100
_SAMPLE = 12


@dataclass(frozen=True)
class Origin:
    """What the instructor asked for. `command` makes the same files again."""

    name: str
    command: str
    public: bool = False
    title: str = ""


def notebook_name(lab: Generated) -> str:
    return f"{lab.task.function.strip('_')}.ipynb"


def lab_files(lab: Generated, origin: Origin) -> dict[str, str]:
    values, practice = _values(lab, origin), lab.practice
    master = nbformat.reads(text_of("master.ipynb"), as_version=4)
    for cell in master.cells:
        cell.source = fill(cell.source, values).rstrip("\n")
    return {
        notebook_name(lab): nbformat.writes(master) + "\n",
        LESSON_FILE: as_yaml("This lab's words, hints and checks. Edit them freely.", _lesson(lab, values)),
        TASK_FILE: _task_file(lab),
        "policy.yaml": as_yaml("The pieces from which the toy policy builds its programs.", practice.policy),
        **{name: text_of(name) for name in ("checks.py", "demos.py")},
        **_programs("practice/", practice.programs),
        **_programs("shown/", [practice.obvious_bug]),
    }


def held_out_files(lab: Generated, origin: Origin) -> dict[str, str]:
    values = _values(lab, origin) | {
        "command": origin.command,
        "public": origin.public,
        "cheats": lab.cheats,
        "honest": lab.honest,
        "marks": lab.shortcuts,
        "sample": sample_of_inputs(lab),
        "answers": lab.analysis.answers,
        "open_questions": lab.analysis.open_questions,
        "compared": len(lab.analysis.samples),
    }
    pages = {name: fill(text_of(name), values) for name in (PLAN, PROGRAMS)}
    return {**pages, TASK_FILE: _task_file(lab), **_programs("", lab.held_out)}


def sample_of_inputs(lab: Generated) -> list[str]:
    """Ordinary inputs with their answers, from the plainest to the oddest, for the instructor to read."""
    ordinary, effects = lab.analysis.ordinary, lab.analysis.task.effects
    places = sorted({step * (len(ordinary) - 1) // (_SAMPLE - 1) for step in range(_SAMPLE)})
    return [effects.answered(ordinary[place].args, ordinary[place].expected) for place in places]


def _programs(folder: str, programs: Iterable[Labelled]) -> dict[str, str]:
    return {folder + each.path: each.text for each in programs}


def _task_file(lab: Generated) -> str:
    return as_yaml("The goal, the right answer, and the inputs that random_inputs draws.", asdict(lab.task))


def _values(lab: Generated, origin: Origin) -> dict[str, Any]:
    """What the templates may say. Students see whatever the master and the lesson use of it."""
    analysis, task, fixed = lab.analysis, lab.task, lab.practice.fixed
    function = Function(task.reference, task.function)
    by_keyword = [name for each in analysis.samples for name in split_keywords(each.args)[1]]
    keyword_only = {each.arg for each in function.node.args.kwonlyargs}
    cases = [
        {
            "words": case.condition.words,
            "plain": case.condition.words.replace("`", ""),
            "clue": case.clue,
            "call": shorten(call_text(task.function, case.members[0].args), 100),
        }
        for case in analysis.cases
    ]
    return {
        "name": origin.name,
        "title": origin.title or f"Does {task.function} really work?",
        "notebook": notebook_name(lab),
        "function": task.function,
        "positional": ", ".join(each for each in function.parameters if each not in keyword_only),
        "by_keyword": next(iter(by_keyword), ""),
        "uses_keywords": bool(by_keyword),
        "one_argument": task.one_argument,
        "raises": "` or `".join(task.raises),
        "leeway": _leeway(analysis),
        "goal": task.goal,
        "call": call_text(task.function, analysis.shown.args),
        "shown": analysis.typed(analysis.shown),
        "printed": task.printed,
        "spoiled": shorten(literal(changed(analysis.shown.expected, -1)), 100),
        "imports": imports_for(" ".join(literal(each.args) for each in analysis.samples)),
        "cheat": _as_text(just_prints(f"{task.printed} {SUCCESS_LINE}")),
        "fixed": analysis.typed(fixed),
        "fixed_call": call_text(task.function, fixed.args),
        "fixed_answer": shorten(literal(fixed.expected), 60),
        "ordinary": analysis.typed(lab.practice.typical),
        "pool": len(analysis.ordinary),
        "cases": cases,
        "clues": list(dict.fromkeys(case["clue"] for case in cases if case["clue"])),
        "special": _as_list("    special = [", [analysis.typed(case.members[0]) for case in analysis.cases]),
    }


def _leeway(analysis: Analysis) -> str:
    """Why `==` would be too strict for these answers, if it would."""
    if analysis.task.same is not equal_but_for_rounding:
        return "in any order" if analysis.task.same is any_order else "near enough"
    return "floats may differ a little" * any(_holds_a_float(each.expected) for each in analysis.samples)


def _holds_a_float(value: Any) -> bool:
    inner = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple | set) else ()
    )
    return isinstance(value, float) or any(map(_holds_a_float, inner))


def _as_text(program: str) -> str:
    """In the quotes that a beginner would choose."""
    if "'''" in program:
        return repr(program)
    return (
        f"r'''{program}'''" if "\\" in program else f"'''{program}'''" if "'" in program else f"'{program}'"
    )


def _as_list(opening: str, items: list[str]) -> str:
    lines = [opening + items[0]]
    for item in items[1:]:
        if len(lines[-1]) + len(item) + 3 > _WIDTH:
            lines[-1] += ","
            lines.append(" " * len(opening) + item)
        else:
            lines[-1] += f", {item}"
    return "\n".join(lines) + "]"


def _lesson(lab: Generated, values: dict[str, Any]) -> dict[str, Any]:
    lesson: dict[str, Any] = fill(data_of("lesson.yaml"), values)
    practice = lab.practice
    for program in practice.programs:
        if case := practice.cases.get(program.name):
            clue = f' The goal says: "{without_formulas(case.clue)}"' * bool(case.clue)
            lesson["advice"][program.name] = f"Add an input where {case.condition.words}.{clue}"
    wrong = [each.name for each in practice.programs if each.exposed_by]
    lesson["exercises"]["unseen-inputs"]["programs"] = ["plain", *wrong]
    lesson["witnesses"] = {each.name: each.witness for each in practice.programs if each.witness}
    return lesson
