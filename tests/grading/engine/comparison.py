"""Mark a right and a wrong answer to each exercise, with our grader and with nbgrader's own executor."""

from grading.engine.batch import autograde
from grading.gradebook.records import read_records
from grading.release import release
from tests.grading.engine.exercises import FILES, SETUP
from tests.grading.engine.quiz import cell, exercise, write_notebook
from tests.support.course import Course


def course_of(folder, exercises, unprotected=()):
    course = Course(folder)
    cells = [cell("setup", SETUP)]
    for name, each in exercises.items():
        answer, test = exercise(name, each.right, each.test)
        answer.source = each.right  # with no markers, so that a cell magic stays on its first line
        test.metadata.tags = ["unprotected"] * (name in unprotected)
        cells += [*([cell(f"{name}-given", each.given)] if each.given else []), answer, test]
    write_notebook(course.folder.solutions / "everyday" / "everyday.ipynb", cells)
    for name, text in FILES.items():
        (path := course.folder.solutions / "everyday" / name).parent.mkdir(exist_ok=True)
        path.write_text(text)
    release(course.folder, ["everyday"], proof=False)
    course.submit("right", "everyday", solved=True)
    course.submit("wrong", "everyday", answers={name: each.wrong_answer for name, each in exercises.items()})
    return course


def held(course):
    records = read_records(course.folder, "everyday")
    return {(who, key.removesuffix("-test")) for who, record in records.items() for key in record.doubts}


def marks(course, executor=""):
    """{exercise: (the right answer's mark, the wrong one's)}"""
    if executor:
        course.autograde("everyday", "--force", env={"LABKIT_EXECUTOR": executor})
    else:  # by one worker, and the wrong answers first: nothing of theirs may be left for the right ones
        autograde(course.folder, "everyday", students=["wrong", "right"], jobs=1)
    scores = course.scores("everyday")
    return {
        name.removesuffix("-test"): (mark, scores["wrong"][name]) for name, mark in scores["right"].items()
    }
