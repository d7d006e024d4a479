"""What runs inside Gradescope's container: grade one upload, and write results.json whatever happens."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from typing import Any

from grading.assignments.assignment import read_assignment
from grading.classroom.feedback_pages.failed_answers import explained, failed_answers
from grading.classroom.gradescope.autograder_zip import not_graded
from grading.course import CourseError, CourseFolder, faults_of_the_machine
from grading.engine.workers import Worker
from grading.gradebook.grade import exercises_of
from grading.settings import Settings
from labkit.files import write_whole
from labkit.sandbox import UnconfinedError, is_confined, require_confinement
from labkit.sandbox.processes import other_user

_NOBODY = 65534
_HELD = "The grader could not settle every mark. Your instructor will, so this score may rise."


def main(home: Path) -> None:
    """What is printed, only the instructor sees. A fault's own words may quote a hidden test."""
    try:
        with faults_of_the_machine():
            results = _grade(home, json.loads(Path("gradescope.json").read_bytes()))
    except UnconfinedError as error:
        print(f"Not graded. {error} For Gradescope, build the zip again with --allow-unconfined.")
        results = not_graded("The autograder cannot run notebooks safely on this machine.")
    except CourseError as error:
        print(f"Not graded: {error}")
        results = not_graded("The autograder met a fault of its own, or of its machine.")
    except Exception:
        traceback.print_exc(file=sys.stdout)
        results = not_graded("The autograder met a fault of its own.")
    write_whole(home / "results" / "results.json", json.dumps(results, indent=1))


def _grade(home: Path, plan: dict[str, Any]) -> dict[str, Any]:
    course, name = CourseFolder(Path.cwd()), plan["assignment"]
    frames = {
        k: str(Path(v).resolve()) for k, v in plan["settings"].items() if k in ("header", "footer") and v
    }
    settings = Settings(**plan["settings"] | frames)
    if not is_confined() and os.geteuid() == 0:
        _use_another_user(home, course)
    require_confinement("other people's notebooks")
    assignment = read_assignment(course, name, settings)
    with tempfile.TemporaryDirectory(prefix="labkit-") as scratch:
        course.submitted, course.autograded = Path(scratch, "submitted"), Path(scratch, "autograded")
        shutil.copytree(home / "submission", course.submitted / "student" / name, symlinks=True)
        with Worker(course, name, settings) as worker:
            result = worker.grade({"student": "student"})
        failed = failed_answers(course, "student", assignment.masters)
    if result.fault:
        raise CourseError(result.problem)
    if result.problem:
        said = f"This could not be graded: {result.problem.rstrip('.')}. Upload your saved .ipynb file."
        return {"score": 0, "output": said, "output_format": "text", "visibility": "visible"}
    doubts = [
        f"Settle {key} by hand: {mark.doubt.reason}" for key, mark in result.marks.items() if mark.doubt
    ]
    print("\n".join([*doubts, *result.notes]))
    tests: list[dict[str, Any]] = []
    for exercise in (exercise for exercise in exercises_of(assignment) if exercise.is_test):
        mark = result.marks[exercise.key]
        score, error = mark.score or 0.0, failed.get(exercise.key)
        lines = explained(mark.lines, error) if error and score < mark.points else mark.lines
        tests.append(
            {
                "name": exercise.title + (" (held for your instructor)" if mark.doubt else ""),
                "name_format": "text",
                "score": score,
                "max_score": mark.points,
                "output": "\n".join(lines),
                "output_format": "text",
            }
        )
    return {
        "score": sum(test["score"] for test in tests),
        "visibility": plan["visibility"],
        "stdout_visibility": "hidden",
        "tests": tests,
    } | ({"output": _HELD, "output_format": "text"} if doubts else {})


def _use_another_user(home: Path, course: CourseFolder) -> None:
    """Keep all but the grader's code to root, and have notebooks and their programs run as nobody."""
    os.umask(0o077)
    code = [course.root / "labkit", course.root / "grading"]
    answers = [course.heldout, course.root / "grading" / "newlab"]
    for path in [home / "source", *(home / "source").rglob("*")]:
        is_code = any(map(path.is_relative_to, code)) and not any(map(path.is_relative_to, answers))
        is_open = is_code or course.root.is_relative_to(path)
        if not path.is_symlink():
            path.chmod(0o755 if is_open else 0o700)
    for path in home.iterdir():  # the results, and whatever else Gradescope keeps here
        if path.name not in ("source", "venv", "python") and not path.is_symlink():
            path.chmod(0o700)
    os.environ[other_user.VARIABLE] = str(_NOBODY)
    trial = [sys.executable, "-P", "-c", "import os, sys; sys.exit(not os.access(sys.argv[1], os.R_OK))"]
    try:
        subprocess.run([*trial, str(code[0] / "__init__.py")], check=True, **other_user.options())
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Another user cannot run this Python, or read the grader's code: {error}")
        del os.environ[other_user.VARIABLE]
    else:
        print("There is no confinement here, so the notebook runs as a user who cannot read the answers.")
        os.environ["LABKIT_ALLOW_UNCONFINED"] = "1"


if __name__ == "__main__":
    main(Path(sys.argv[1]))
