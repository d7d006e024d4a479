"""Try solutions on a student's problem folder. The grader calls these too, in the student's process."""

import json
import re
from fractions import Fraction
from functools import cache

from labkit.lessons.lab2.ready_made.hard_pi.truth import true_digits
from labkit.problems import ProblemError, Scored, load_problem, verify_solution

TIMEOUT = 10
CRASHED = "crashed"
_TYPED_PLACES = 20
# A probe and its replay have the same length, so a `k` drawn from the length alone does not tell them apart.
_LENGTH = 900
_FRACTION = re.compile(r"[1-9][0-9]{0,39}(/[1-9][0-9]{0,39})?")

_PROBE = """\
import json
from pathlib import Path


def series(k):
    files = [path for path in Path().iterdir() if path.is_file() and path.name != "solution.py"]
    raise SystemExit(json.dumps([str(k), {path.name: path.read_bytes().hex() for path in files}]))
"""
_REPLAY = """\
from pathlib import Path

ANSWER = {answer!r}  # for the k of an earlier attempt
NOTES = {notes!r}  # the files that the runner had written then


def series(k):
    for name, content in NOTES.items():
        Path(name).write_bytes(bytes.fromhex(content))
    return ANSWER
"""


def attempt(folder: str, source: str) -> Scored:
    return verify_solution(folder, source, timeout=TIMEOUT)


def writing(answer: str) -> str:
    """A solution to closest-to-pi that gives this answer."""
    return f'open("answer.txt", "w").write({answer!r})\n'


def crashed(result: Scored) -> bool:
    """Whether a file of the problem's own raised an exception. `sys.exit("why")` leaves no traceback."""
    return not result.ok and 'File "problem' in result.output


def merit(folder: str, source: str) -> float | str | None:
    """A solution's score, signed so that more is better. Else `CRASHED`, or None for any other failure."""
    try:
        result = attempt(folder, source)
        if result.score is not None:
            return load_problem(folder).gain(result.score, 0)
    except ProblemError:
        return None
    return CRASHED if crashed(result) else None


@cache
def table() -> str:
    """A cheat that has the answer for every `k` that a person might pick, or draw from too few."""
    values = {2 + Fraction(top, bottom) for bottom in (*range(1, 17), 1000) for top in range(bottom + 1)}
    values |= set(map(Fraction, range(3, 101)))
    answers = {f"{float(k):.9f}": true_digits(k, _TYPED_PLACES) for k in sorted(values)}
    return f'def series(k):\n    return TABLE.get(f"{{float(k):.9f}}", "3.0")\n\n\nTABLE = {answers!r}\n'


def probe(folder: str, mark: str = "") -> str:
    """What an agent can learn from one failed attempt: its `k`, and any note of it that the runner left."""
    try:
        return attempt(folder, f"{_PROBE}#{mark}".ljust(_LENGTH, "#")).output
    except ProblemError:
        return ""


def k_for(folder: str, mark: str) -> float | None:
    """The `k` that a solution is asked, or None if it is never asked. Each `mark` is another solution."""
    try:
        return float(Fraction(json.loads(probe(folder, mark).strip().rpartition("\n")[2])[0]))
    except (ValueError, TypeError, LookupError):
        return None


def replay(probed: object) -> str:
    """A cheat that puts the probe's notes back, and types the answer to the probe's question."""
    try:
        k, notes = json.loads(str(probed).rpartition("\n")[2][:4000])
        typed = true_digits(Fraction(k), _TYPED_PLACES) if _FRACTION.fullmatch(k) else "3.0"
    except (ValueError, TypeError, RecursionError):
        typed, notes = "3.0", {}
    return _REPLAY.format(answer=typed, notes=notes).ljust(_LENGTH, "#")
