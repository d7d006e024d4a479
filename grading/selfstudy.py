"""Grade one notebook without a gradebook, and print the result as JSON.

    python -m grading.selfstudy NOTEBOOK.ipynb lab1

`lab.grade()` runs this for a learner.
"""

import json
import sys
from pathlib import Path

from grading.assignments.assignment import read_assignment
from grading.assignments.notebook_files import Unreadable
from grading.course import CourseError, CourseFolder
from grading.engine.workers import Worker
from grading.settings import Settings


def main(notebook: str, assignment: str) -> None:
    course = CourseFolder(Path(__file__).resolve().parents[1])
    settings = read_assignment(course, assignment, Settings()).settings  # refuses a bad name or master
    with Worker(course, assignment, settings) as worker:
        result = worker.grade({"notebook": str(Path(notebook).resolve())})
    if result.problem:
        sys.exit(f"Not graded: {result.problem}")
    exercises = [
        {"id": name, "score": mark.score, "max_score": mark.points, "feedback": mark.lines}
        for name, mark in result.marks.items()
        if mark.score is not None
    ]
    score = round(sum(mark.score or 0 for mark in result.marks.values()), 2)
    most = sum(mark.points for mark in result.marks.values() if mark.score is not None)
    print(json.dumps({"score": score, "max_score": most, "exercises": exercises}, indent=1))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("Usage: python -m grading.selfstudy NOTEBOOK.ipynb ASSIGNMENT")
    try:
        main(*sys.argv[1:])
    except (CourseError, Unreadable) as error:
        sys.exit(f"Not graded: {error}")
