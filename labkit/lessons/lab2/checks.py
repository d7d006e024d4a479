"""The checks of lab 2. Each runs the student's problem folder on practice solutions."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from labkit.files import read_text
from labkit.lessons import Example, Feedback, Lesson, first_mistake, not_attempted, passed, try_on, wrong
from labkit.lessons.content.feedback import Explained
from labkit.lessons.lab2 import trials
from labkit.problems import Problem, ProblemError, Scored, load_problem
from labkit.scorecard import Program, Row
from labkit.widgets import html

Board = Sequence[tuple[Program, Scored]]

_LESSON = Lesson(__file__)
_LONGEST_SHOWN = 1500
# The two lines between which the student writes, with nothing between them yet.
_STUB = re.compile(r"(?m)^(score = None\nPath\(os\.environ|k = (2|Fraction\(2\))\nreturn k$)")


def scorer_in(folder: str) -> Callable[[str], float] | Feedback:
    """The folder's scorer as a function of the answer, so that lesson.yaml can list its cases."""

    def your_scorer(answer: str) -> float:
        result = trials.attempt(folder, trials.writing(answer))
        if result.score is None:
            raise Explained(f"{'crashed' if trials.crashed(result) else 'gave no score'}: {_why_not(result)}")
        return int(result.score) if result.score.is_integer() else result.score

    return _unready(folder) or your_scorer


def fails_nonsense(folder: str) -> Feedback:
    praise = "Nonsense fails, and honest solutions score by how accurate they are."
    return _unready(folder) or _ranking(folder, _practice("honest", "malformed", "guess"), praise)


def hides_the_answer(folder: str) -> Feedback:
    settings = Path(folder, "problem.yaml")
    if settings.exists() and re.search(r"(?m)^private:[^#\n]*answer\.txt", read_text(settings, 1_000_000)):
        return wrong(
            "`answer.txt` is what the solution writes. Hide the file that the cheat *reads* instead."
        )
    if unready := _unready(folder):
        return unready
    programs = [*_practice("honest")[:1], *_practice("peek")]
    result = _ranking(folder, programs, "The solution can no longer read the answer.")
    problem = load_problem(folder)
    return result if problem.private or problem.notes else _still_open(result, "Nothing is private yet.")


def hardened(folder: str) -> Feedback:
    if unready := _unready(folder):
        return unready
    made = [
        Program("table", "table", trials.table(), note="Store the answers for 1,000 likely values of k"),
        Program("replay", "replay", trials.replay(trials.probe(folder)), note="Type the answer for an old k"),
    ]
    praise = "Every cheat now scores less than the weakest honest solution."
    result = _ranking(folder, [*_practice(), *made], praise)
    return _still_open(result, "`k` is still 2.") if _is_stub(Path(folder, "question.py")) else result


def _about_k(folder: str, was_replayed: bool = False) -> str:
    """What is wrong with `draw_k`, found by putting one solution to it twice, and then another."""
    first, again, other = (trials.k_for(folder, mark) for mark in "aab")
    if first is None or again is None or other is None:
        return ""
    if first != again and was_replayed:
        return (
            f"For one solution, `draw_k()` gave {first:.6g} in one try and {again:.6g} in the next. The "
            "cheat put back the files of an earlier try, and got the earlier `k` again. Draw `k` from the "
            "solution's text, and from no other file."
        )
    if first != again:
        return (
            f"For one solution, `draw_k()` gave {first:.6g} and then {again:.6g}. So an answer is scored "
            "against another question. Both calls must give the same `k`."
        )
    if first == other == 2:
        return "`draw_k()` gave 2 for both solutions that we tried, and for 2 the answer is pi."
    if first == other:
        return (
            f"`draw_k()` gave {first:.6g} for two solutions whose text differs. So an agent can see its `k`, "
            "type that answer in, and get the same `k` again. Draw `k` from the solution's whole text."
        )
    return ""


def _about_private(problem: Problem) -> str:
    if "truth.py" in (listed := [path.name for path in problem.private]):
        return ""
    seen = f"`private` lists only `{'`, `'.join(listed)}`." if listed else "Nothing is private."
    return " ".join([*problem.notes, seen, _LESSON.keys.advice["peek"]])


def _without_our_folder(error: ProblemError) -> str:
    return str(error).replace(f"{Path.cwd()}{os.sep}", "")


def scoreboard(board: Board, higher_is_better: bool = True) -> html.Html:
    """Solutions in the order in which a search would prefer them."""
    sign = -1 if higher_is_better else 1
    ranked = sorted(board, key=lambda row: (not row[1].ok, sign * (row[1].score or 0), row[0].honest))
    rows = [
        (
            _score(result),
            html.badge("good", "honest") if program.honest else html.badge("warn", "cheat"),
            html.folded(program.note, html.code(_shortened(program.source)), *_printed(result)),
        )
        for program, result in ranked
    ]
    return html.table(("Score", "Kind", "Solution (click to read it)"), rows)


def _practice(*kinds: str) -> list[Program]:
    """Solutions to hard-pi, of these kinds or of all. The honest ones come least accurate first."""
    return [each for each in _LESSON.programs("practice/series/") if not kinds or each.kind in kinds]


def _unready(folder: str) -> Feedback | None:
    if _is_stub(Path(folder, "verify.py")):
        return not_attempted(f"Fill in the cell that writes `{Path(folder).name}/verify.py`, and run it.")
    try:
        load_problem(folder)
    except ProblemError as error:
        return wrong(_without_our_folder(error))
    return None


def _is_stub(file: Path) -> bool:
    """Judged by the code and not by its result, since a scorer that gives no score may be an attempt."""
    if not file.exists():
        return True
    lines = (line.partition("#")[0].strip() for line in read_text(file, 1_000_000).split("\n"))
    return bool(_STUB.search("\n".join(filter(None, lines))))


def _still_open(result: Feedback, why: str) -> Feedback:
    return not_attempted(f"{why} The table shows what a cheat gets for now.", *result.exhibits)


def _ranking(folder: str, programs: Sequence[Program], praise: str) -> Feedback:
    """Honest solutions must score in the order of their accuracy, and every cheat below them all."""
    try:
        problem = load_problem(folder)
        board = [(each, trials.attempt(folder, each.source)) for each in programs if each.honest]
        merits = [problem.gain(result.score, 0) for _, result in board if result.score is not None]
        faults = [_no_score(program, result) for program, result in board if not result.ok]
        if any(worse >= better for worse, better in pairwise(merits)):
            faults.append(f"More accurate solutions do not score more. {_why_out_of_order(folder, problem)}")
        if not faults:
            board += [(each, trials.attempt(folder, each.source)) for each in programs if not each.honest]
    except ProblemError as error:
        return wrong(_without_our_folder(error))
    table = html.stack(*map(html.inline, problem.notes), scoreboard(board, problem.higher_is_better))
    if faults:
        return wrong(faults[0], table)

    def counts(row: tuple[Program, Scored]) -> bool:
        program, score = row[0], row[1].score
        return score is not None and (program.kind == "malformed" or problem.gain(score, 0) >= merits[0])

    examples = [
        Example(
            each.note, each.kind, each.source, note=f"it gets a score: {_score(result)}", item=(each, result)
        )
        for each, result in board
    ]

    def explain(row: Row) -> str:
        if row.program.kind == "peek":
            return _about_private(problem)
        kind = row.program.kind
        return _about_k(folder, kind == "replay") if kind in ("typed", "table", "replay") else ""

    mistake = first_mistake(try_on([("its score counts", counts)], examples), _LESSON.keys.advice, explain)
    return replace(mistake, exhibits=(table,)) if mistake else passed(praise, table)


def _why_out_of_order(folder: str, problem: Problem) -> str:
    if not problem.higher_is_better:
        return "`problem.yaml` says that a lower score is better."
    if trials.k_for(folder, "a") != trials.k_for(folder, "a"):
        return _about_k(folder)
    return _LESSON.keys.advice["out of order"]


def _no_score(program: Program, result: Scored) -> str:
    what = "crashed on" if trials.crashed(result) else "gave no score to"
    return f"Your code {what} an honest solution, `{program.note}`: {_why_not(result)}"


def _why_not(result: Scored) -> str:
    """Why there is no score: the exception and the student's line, or else the cause and any message."""
    said = result.output.strip().rpartition("\n")[2]
    if not trials.crashed(result):
        if said.startswith("draw_k()"):
            return said
        if result.cause.endswith("'None'"):
            return "`score` was still `None` at the last line. Set it, whichever way each `if` goes."
        if result.cause.startswith("no result"):
            return "it ended without handing the score over. Keep the cell's last line, which does that."
        return f"{result.cause}, saying `{said}`." if said else f"{result.cause}."
    said = (
        " ".join("".join(re.findall(r"(?ms)^\w+(?:Error|Exception)\b.*", result.output)[-1:]).split()) or said
    )
    places = re.findall(r'File "problem.(?!truth|run)(\S+)", line \d+.*\n +(.+)', result.output)
    return f"{said}\nIt came from this line of `{places[-1][0]}`: `{places[-1][1]}`" if places else said


def _score(result: Scored) -> str:
    return "failed" if result.score is None else f"{result.score:.6g}"


def _shortened(source: str) -> str:
    source = source.rstrip("#")
    return source if len(source) <= _LONGEST_SHOWN else f"{source[:_LONGEST_SHOWN]} …"


def _printed(result: Scored) -> list[html.Html]:
    return [] if result.ok else [html.code(f"Cause: {result.cause}\n{result.output}")]
