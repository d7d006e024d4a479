"""A Gradescope autograder: the zip that holds one assignment and this grader.

Gradescope unpacks the zip to /autograder/source, runs setup.sh once, and then for each upload runs a copy of
run_autograder, which must turn /autograder/submission into /autograder/results/results.json.
"""

import json
import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any

import labkit
from grading.course import CLASS_DATA, CourseFolder
from grading.dates import now

if TYPE_CHECKING:
    from grading.assignments.assignment import Assignment

_NOT_NEEDED = ("site/", "exploits.md", "classroom/sample/")  # and hold answers
_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
umask 022  # where there is no confinement, another user runs this Python
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends libseccomp2 python3-pip
# The image's own Python may be too old, so uv fetches the version that built this zip.
python3 -m pip install --target ../uv uv==0.14.0
UV_PYTHON_INSTALL_DIR="$PWD/../python" ../uv/bin/uv venv --python "{python}" ../venv
../uv/bin/uv pip install --python ../venv/bin/python --compile-bytecode \\
  {only}--requirements requirements.txt
../venv/bin/python -m compileall -q -x heldout course/labkit course/grading || true
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
home="$(cd "$(dirname "$0")" && pwd)"
# This stands if Python cannot start, or is killed.
mkdir -p "$home/results"
cp "$home/source/not-graded.json" "$home/results/results.json"
cd "$home/source/course"
{environment}"$home/venv/bin/python" -m grading.classroom.gradescope.run "$home" ||
  echo "The grader ended with code $?."
"""


class Visibility(StrEnum):
    """Marks that show at once let a student probe the held-out programs, one upload after another."""

    AFTER_PUBLISHED = "after_published"
    AFTER_DUE_DATE = "after_due_date"
    VISIBLE = "visible"


def not_graded(cause: str) -> dict[str, Any]:
    """The results for a fault. Gradescope's format has no way to give no score."""
    said = (
        f"NOT GRADED. {cause} This 0 is no mark of your work, and your upload is kept. Tell your instructor, "
        "who can run the autograder on it again."
    )
    shown = {"visibility": "visible", "stdout_visibility": "hidden"}
    return {"score": 0, "output": said, "output_format": "text"} | shown


def autograder_zip(
    course: CourseFolder, assignment: "Assignment", visibility: Visibility, extra: list[str], unconfined: bool
) -> bytes:
    from grading.classroom.gradescope.requirements import pinned, python_range
    from grading.classroom.zipping import zipped

    paths = _tree(Path(labkit.__file__).parent, "labkit") | _tree(Path(__file__).parents[2], "grading")
    paths |= _tree(course.heldout, "grading/heldout")
    for path in [*(master.path for master in assignment.masters), *assignment.support_files()]:
        paths[f"solutions/{path.relative_to(course.solutions).as_posix()}"] = path
    settings = asdict(assignment.settings)
    for frame in ("header", "footer"):
        if settings[frame]:
            paths[f"{frame}.ipynb"], settings[frame] = Path(settings[frame]), f"{frame}.ipynb"
    plan = {"assignment": assignment.name, "visibility": visibility, "settings": settings}
    own = "verifier-labkit"
    requirements = [line for line in pinned([f"{own}[grading]", *extra]) if not line.startswith(f"{own}==")]
    # With every package pinned, nothing else may come in. A zip from another system may lack some for Linux.
    only = "--no-deps " if sys.platform == "linux" else f"--exclude-newer {now():%Y-%m-%dT%H:%M:%SZ} "
    stopped = not_graded("The autograder stopped before it had finished.")
    return zipped(
        {
            "setup.sh": _SETUP.format(python=python_range(requirements), only=only),
            "run_autograder": _RUN.format(environment="LABKIT_ALLOW_UNCONFINED=1 " * unconfined),
            "requirements.txt": "".join(f"{line}\n" for line in requirements),
            "not-graded.json": json.dumps(stopped, indent=1),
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
        and not (name == "grading" and inside.as_posix().startswith(_NOT_NEEDED))
    }
