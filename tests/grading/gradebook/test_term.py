"""A whole term, played at random against a simple model of the grade.

For a long run: LABKIT_TERMS=60 pytest -s tests/grading/gradebook/test_term.py
"""

import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from unittest import mock

import nbformat
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from grading.engine import batch
from grading.gradebook import saving
from tests.grading.support import HALVE, RIGHT, TWO_POINTS_OFF, ZERO_IF_LATE, halve, master, task

pytestmark = pytest.mark.confined

START = datetime(2027, 3, 1)
ANSWERS = {"right": RIGHT | {"halve": HALVE}, "half": {"double": RIGHT["double"]}, "blank": {}}
POLICIES = {"none": "", "zero": ZERO_IF_LATE, "two": TWO_POINTS_OFF}
FIRST = {"double-test": 3, "triple-test": 5}
MASTERS = [
    FIRST,
    FIRST | {"halve-test": 2},
    FIRST | {"halve-test": 2, "essay": 3},
    FIRST | {"double-test": 1},
]

students, days = st.sampled_from(["ann", "bo", "cy"]), st.integers(0, 4)
work = st.sampled_from([*ANSWERS, *ANSWERS, "pdf"])


@dataclass(frozen=True)
class Upload:
    answers: str
    cells: frozenset  # the graded cells in the student's copy
    content: bytes


@dataclass
class Student:
    uploads: dict = field(default_factory=dict)  # each upload's day, which may be None
    current: Upload | None = None
    graded: tuple | None = None  # what the grader last finished with
    in_book: bool = False
    marks: dict = field(default_factory=dict)
    comments: dict = field(default_factory=dict)
    waived: bool = False
    until: int | None = None
    choice: tuple = (None, frozenset())


class Term(RuleBasedStateMachine):
    def __init__(self, released):
        super().__init__()
        self.scratch = tempfile.mkdtemp(prefix="labkit-term-")
        self.course = released.copy(Path(self.scratch, "course"))
        self.people, self.points, self.due, self.policy = {}, FIRST, None, "none"
        self.checks = self.numbers = 0
        self.handouts = {frozenset(FIRST): {name: self.course.work(**ANSWERS[name]) for name in ANSWERS}}

    def teardown(self):
        shutil.rmtree(self.scratch)
        print(f"A term ended after {self.checks} checks, with {self.numbers} grades compared.", flush=True)

    # The model

    def state(self, student):
        return student.current, student.uploads[student.current], self.points

    def is_graded(self, student):
        return student.graded == self.state(student) and student.current.answers != "pdf"

    def lacks(self, student):
        return self.points.keys() - student.current.cells

    def expected(self, student):
        if not self.is_graded(student):
            return None
        unseen = self.lacks(student) - student.marks.keys()
        choice = student.choice[0] if unseen <= student.choice[1] else None
        if (unseen and not choice) or ("essay" in self.points.keys() - unseen - student.marks.keys()):
            return None
        counted = self.points.keys() - unseen if choice == "scale" else self.points.keys()
        answered = {f"{name}-test" for name in ANSWERS[student.current.answers]} & student.current.cells
        marks = {
            cell: (points * (cell in answered), 0) for cell, points in self.points.items()
        } | student.marks
        total = sum(min(marks[cell][0], self.points[cell]) for cell in counted)
        total *= sum(self.points.values()) / sum(self.points[cell] for cell in counted)
        total += sum(extra for _, extra in marks.values())
        day = student.uploads[student.current]
        if None not in (day, self.due) and day > max(self.due, student.until or 0) and not student.waived:
            total = {"none": total, "zero": 0, "two": max(0, total - 2)}[self.policy]
        return total

    def agree(self):
        shown = self.course.everywhere()
        self.checks += 1
        self.numbers += sum(total is not None for total in shown.values())
        assert shown == pytest.approx({name: self.expected(s) for name, s in self.people.items()}, abs=0.0051)
        with self.course.gradebook() as book:
            for name, student in self.people.items():
                extra = sum(extra for _, extra in student.marks.values())
                assert 0 <= (shown[name] or 0) <= sum(self.points.values()) + extra
                for cell, mark in student.marks.items():
                    row = book.find_grade(cell, "goal_checks", "lab1", name)
                    assert (row.manual_score, row.extra_credit) == mark
                for cell, text in student.comments.items():
                    assert book.find_comment(cell, "goal_checks", "lab1", name).comment == text
                    assert (
                        shown[name] is None or self.course.page(name).find(id=f"comment-{cell}").text == text
                    )

    # What happens in a term

    @initialize(late=days, policy=st.sampled_from(list(POLICIES)))
    def begin(self, late, policy):
        self.due, self.policy = 1, policy
        self.course.set_deadline(START + timedelta(self.due))
        self.course.configure(POLICIES[policy])
        for name, answers, day in (("ann", "right", None), ("bo", "half", late)):
            self.collect(name, self.upload(answers, frozenset(FIRST)), day)
        self.regrade(False)

    def upload(self, answers, cells):
        if answers == "pdf":
            return Upload("pdf", frozenset(), b"%PDF-1.7")
        return Upload(answers, cells, self.handouts[cells][answers])

    def collect(self, name, upload, day):
        time = [] if day is None else ["--submitted-at", f"{START + timedelta(day):%Y-%m-%dT%H:%MZ}"]
        file = "essay.pdf" if upload.answers == "pdf" else "goal_checks.ipynb"
        self.course.collect({f"{name}/{file}": upload.content}, *time)
        student = self.people.setdefault(name, Student())
        if upload != student.current:
            student.current = upload
            student.uploads[upload] = student.uploads.get(upload) if day is None else day

    def settle(self, then_grade):
        """Most instructors grade straight away, and only then is there a number to compare."""
        self.agree()
        if then_grade:
            self.regrade(False)

    @rule(name=students, answers=work, day=st.none() | days, data=st.data(), then_grade=st.booleans())
    def submit(self, name, answers, day, data, then_grade):
        cells = data.draw(st.sampled_from(sorted(self.handouts, key=len)))
        self.collect(name, self.upload(answers, cells), day)
        self.settle(then_grade)

    @precondition(lambda self: any(len(student.uploads) > 1 for student in self.people.values()))
    @rule(data=st.data(), then_grade=st.booleans())
    def go_back(self, data, then_grade):
        earlier = [(name, u) for name, s in self.people.items() for u in s.uploads if u != s.current]
        self.collect(*data.draw(st.sampled_from(earlier)), None)
        self.settle(then_grade)

    @rule(force=st.booleans())
    def regrade(self, force):
        self.course.run("autograde", "lab1", *["--force"] * force)
        for student in self.people.values():
            self.finish(student)
        self.agree()

    def finish(self, student):
        student.graded = self.state(student)
        student.in_book |= self.is_graded(student)

    @rule(after=st.integers(0, 2), force=st.booleans())
    def interrupt(self, after, force):
        """Stopped at the worst moment: a student's marks are in the gradebook, and their record is not."""
        done, write_record = [], saving.write_record

        def write_or_stop(course, assignment, name, record):
            if len(done) == after and record.assignment:
                raise KeyboardInterrupt
            write_record(course, assignment, name, record)
            done.extend([name] * bool(record.assignment))

        stopping = mock.patch.object(saving, "write_record", write_or_stop)
        with self.course.entered() as course, stopping, suppress(KeyboardInterrupt):
            batch.autograde(course, "lab1", force=force)
        for name, student in self.people.items():
            if name in done:
                self.finish(student)
            elif not self.is_graded(student):
                student.graded = None
        self.agree()

    def one_in_the_book(self, data):
        name = data.draw(st.sampled_from([name for name, student in self.people.items() if student.in_book]))
        return name, self.people[name]

    @rule(data=st.data(), share=st.sampled_from([None, 0, 0.5, 1]), extra=st.sampled_from([0, 0, 1]))
    def override(self, data, share, extra):
        name, student = self.one_in_the_book(data)
        cell = data.draw(st.sampled_from(list(reversed(self.points))))
        if share is None:
            student.marks.pop(cell, None)
        else:
            student.marks[cell] = (share * self.points[cell], extra)
        self.course.mark(name, cell, *student.marks.get(cell, [None]))
        self.agree()

    @rule(data=st.data(), text=st.sampled_from(["Good.", "One\n\n<b>two</b>"]))
    def comment(self, data, text):
        name, student = self.one_in_the_book(data)
        cell = data.draw(st.sampled_from([cell.removesuffix("-test") for cell in self.points]))
        student.comments[cell] = text
        self.course.comment(name, cell, text)
        self.agree()

    @rule(due=st.none() | days)
    def move_the_deadline(self, due):
        self.due = due
        self.course.set_deadline(None if due is None else START + timedelta(due))
        self.agree()

    @rule(policy=st.sampled_from(list(POLICIES)))
    def change_the_policy(self, policy):
        self.policy = policy
        self.course.configure(POLICIES[policy])
        self.agree()

    @rule(data=st.data(), what=st.sampled_from(["--waive", "--extend", "--revoke"]), day=days)
    def grant(self, data, what, day):
        name, student = self.one_in_the_book(data)
        until = ["--until", f"{START + timedelta(day):%Y-%m-%dT%H:%MZ}"] * (what == "--extend")
        self.course.run("late", "lab1", what, name, *until)
        student.waived = {"--waive": True, "--revoke": False}.get(what, student.waived)
        student.until = {"--extend": day, "--revoke": None}.get(what, student.until)
        self.agree()

    @rule(points=st.sampled_from(MASTERS), drop=st.booleans(), then_grade=st.booleans())
    def edit_the_master(self, points, drop, then_grade):
        before, notebook = self.course.master().read_bytes(), master()
        notebook.cells[1].metadata.nbgrader.points = points["double-test"]
        notebook.cells += halve() * ("halve-test" in points) + [task()] * ("essay" in points)
        nbformat.write(notebook, self.course.master())
        gone = {
            name for cell in self.points.keys() - points.keys() for name in (cell, cell.removesuffix("-test"))
        }
        if not drop and any(gone & {*s.marks, *s.comments} for s in self.people.values()):
            assert "Nothing was changed" in self.course.run("release", "lab1", code=2)
            self.course.master().write_bytes(before)
            self.agree()
            return
        self.course.run("release", "lab1", *["--drop-marks"] * drop)
        for student in self.people.values():
            tested = student.graded[-1].items() if student.graded else ()
            if any(cell != "essay" and points.get(cell) != was for cell, was in tested):
                student.graded = None  # its automatic mark is gone, even if the edit is undone
            student.marks = {cell: mark for cell, mark in student.marks.items() if cell not in gone}
            student.comments = {cell: text for cell, text in student.comments.items() if cell not in gone}
        self.points = points
        self.handouts.setdefault(
            frozenset(points), {name: self.course.work(**ANSWERS[name]) for name in ANSWERS}
        )
        self.settle(then_grade)

    @precondition(lambda self: any(self.is_graded(s) and self.lacks(s) for s in self.people.values()))
    @rule(choice=st.sampled_from(["scale", "count"]))
    def choose_for_the_older_handout(self, choice):
        self.course.run("versions", "lab1", "--older", choice)
        for student in self.people.values():
            if self.is_graded(student) and self.lacks(student):
                student.choice = (choice, frozenset(self.lacks(student)))
        self.agree()


def test_every_place_agrees_with_the_model_after_each_step_of_a_term(released):
    terms = int(os.environ.get("LABKIT_TERMS", 0))
    how = settings(
        max_examples=terms or 3,
        stateful_step_count=40 if terms else 10,
        phases=[Phase.generate],  # a failing term is printed as it was played; shrinking it takes too long
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Term(released), settings=how)
