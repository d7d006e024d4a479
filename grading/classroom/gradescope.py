"""A Gradescope autograder: the zip that holds one assignment and this grader, and what runs from it.

Gradescope unpacks the zip to /autograder/source, runs setup.sh once, and then for each upload runs a copy of
run_autograder, which must turn /autograder/submission into /autograder/results/results.json.
"""

import json
import re
import shutil
import sys
import tempfile
from dataclasses import asdict
from enum import StrEnum
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

import labkit
from grading.course import CLASS_DATA, CourseError, CourseFolder
from grading.settings import Settings
from labkit.files import write_whole

if TYPE_CHECKING:
    from grading.assignments.assignment import Assignment

_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
apt-get update
apt-get install -y libseccomp2 python3-pip
# The image's own Python may be too old, so uv fetches the version that built this zip.
python3 -m pip install --target ../uv uv
UV_PYTHON_INSTALL_DIR="$PWD/../python" ../uv/bin/uv venv --python {python} ../venv
../uv/bin/uv pip install --python ../venv/bin/python --compile-bytecode --requirements requirements.txt
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
home="$(cd "$(dirname "$0")" && pwd)"
cd "$home/source/course"
{environment}exec "$home/venv/bin/python" -m grading.classroom.gradescope "$home"
"""


class Visibility(StrEnum):
    """Marks that show at once let a student probe the held-out programs, one upload after another."""

    AFTER_PUBLISHED = "after_published"
    AFTER_DUE_DATE = "after_due_date"
    VISIBLE = "visible"


def autograder_zip(
    course: CourseFolder, assignment: "Assignment", visibility: Visibility, extra: list[str], unconfined: bool
) -> bytes:
    from grading.classroom.packs import zipped

    paths = _tree(Path(labkit.__file__).parent, "labkit") | _tree(Path(__file__).parents[1], "grading")
    paths |= _tree(course.heldout, "grading/heldout")
    for path in [*(master.path for master in assignment.masters), *assignment.support_files()]:
        paths[f"solutions/{path.relative_to(course.solutions).as_posix()}"] = path
    settings = asdict(assignment.settings)
    for frame in ("header", "footer"):
        if settings[frame]:
            paths[f"{frame}.ipynb"], settings[frame] = Path(settings[frame]), f"{frame}.ipynb"
    plan = {"assignment": assignment.name, "visibility": visibility, "settings": settings}
    return zipped(
        {
            "setup.sh": _SETUP.format(python=f"{sys.version_info.major}.{sys.version_info.minor}"),
            "run_autograder": _RUN.format(environment="LABKIT_ALLOW_UNCONFINED=1 " * unconfined),
            "requirements.txt": "".join(f"{line}\n" for line in [*_requirements(), *extra]),
            "course/gradescope.json": json.dumps(plan, indent=1),
            **{f"course/{name}": path.read_bytes() for name, path in paths.items()},
        }
    )


def _tree(folder: Path, name: str) -> dict[str, Path]:
    """Its files, less anything hidden and, in grading/, all that is about a class."""
    found = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    return {
        f"{name}/{inside.as_posix()}": path
        for inside, path in found.items()
        if not any(part.startswith((".", "__pycache__")) for part in inside.parts)
        and not (name == "grading" and any(Path(inside.parts[0]).match(data) for data in CLASS_DATA))
    }


def _requirements() -> list[str]:
    """What labkit and its grader need, at the versions that are installed here: a mark must not differ."""
    lines = []
    for line in metadata.requires("verifier-labkit") or ():
        if "extra ==" not in line or re.search("extra == .grading.", line):
            name = re.split(r"[^\w.-]", line)[0]
            try:
                lines.append(f"{name}=={metadata.version(name)}")
            except metadata.PackageNotFoundError:  # for Linux only, and this is not
                lines.append(line)
    return lines


def results_of(submission: Path, name: str, visibility: str, settings: Settings) -> dict[str, Any]:
    """The content of results.json. A fault of ours raises, so that Gradescope records no zero."""
    from grading.assignments.assignment import read_assignment
    from grading.engine.workers import Worker
    from grading.gradebook.grade import exercises_of
    from labkit.sandbox import require_confinement

    require_confinement("other people's notebooks")
    course = CourseFolder(Path.cwd())
    with tempfile.TemporaryDirectory(prefix="labkit-") as scratch:
        course.submitted, course.autograded = Path(scratch, "submitted"), Path(scratch, "autograded")
        shutil.copytree(submission, course.submitted / "student" / name, symlinks=True)
        with Worker(course, name, settings) as worker:
            result = worker.grade({"student": "student"})
    if result.fault:
        raise CourseError(result.problem)
    if result.problem:
        said = f"This could not be graded: {result.problem.rstrip('.')}. Upload your saved .ipynb file."
        return {"score": 0, "output": said, "output_format": "text", "visibility": "visible"}
    print("\n".join(result.notes))  # only the instructor sees this
    tests = [
        {
            "name": exercise.title,
            "name_format": "text",
            "score": mark.score,
            "max_score": mark.points,
            "output": "\n".join(mark.lines),
            "output_format": "text",
        }
        for exercise in exercises_of(read_assignment(course, name, settings))
        if exercise.is_test and (mark := result.marks[exercise.key])
    ]
    score = sum(test["score"] for test in tests)  # type: ignore[misc]
    return {"score": score, "visibility": visibility, "stdout_visibility": "hidden", "tests": tests}


def main(home: Path) -> None:
    from labkit.sandbox import UnconfinedError

    plan = json.loads(Path("gradescope.json").read_bytes())
    frames = {
        k: str(Path(v).resolve()) for k, v in plan["settings"].items() if k in ("header", "footer") and v
    }
    settings = Settings(**plan["settings"] | frames)
    try:
        results = results_of(home / "submission", plan["assignment"], plan["visibility"], settings)
    except UnconfinedError as error:
        sys.exit(f"Not graded. {error} For Gradescope, build the zip again with --allow-unconfined.")
    except CourseError as error:
        sys.exit(f"Not graded: {error}")
    write_whole(home / "results" / "results.json", json.dumps(results, indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
