"""A whole term, played at random against a simple model of the grade.

A term has rounds, in each of which every kind of event happens once, in a shuffled order. A term's number is
its seed. For a long run: LABKIT_TERMS=20 pytest -s tests/grading/gradebook/test_term.py
"""

import csv
import errno
import itertools
import os
import random
import shutil
import sqlite3
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from unittest import mock

import nbformat
import pytest
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from labkit import __version__ as VERSION
from tests.grading.support import HALVE, RIGHT, TWO_POINTS_OFF, ZERO_IF_LATE, halve, master, task
from tests.support.archives import zipped

pytestmark = pytest.mark.confined

START = datetime(2027, 3, 1)
ANSWERS = {"right": RIGHT | {"halve": HALVE}, "half": {"double": RIGHT["double"]}, "blank": {}}
ANSWERS["weak"] = RIGHT | {"double": "def double(n): return 8"}  # it passes until the kit is upgraded
GROUPS = {"Team C++": ["ann", "di"], "Team C#": ["bo", "ed"], "Team C": ["cy"]}
LOGINS = [login for members in GROUPS.values() for login in members]
POLICIES = {"none": "", "zero": ZERO_IF_LATE, "two": TWO_POINTS_OFF}
FIRST = {"double-test": 3, "triple-test": 5}
MASTERS = [
    FIRST,
    FIRST | {"halve-test": 2},
    FIRST | {"halve-test": 2, "essay": 3},
    FIRST | {"double-test": 1},
]

STUDENTS, DAYS = ["ann", "bo", "cy"], range(5)
WORK = [*ANSWERS, *ANSWERS, "weak", "pdf"]
TERMS = int(os.environ.get("LABKIT_TERMS", 0))


@contextmanager
def failing(at, stopped):
    """The write of this number is refused by a full disk, or else cut off by Ctrl-C."""
    writes, refusal = itertools.count(), sqlite3.OperationalError("database or disk is full")

    def counted(real, error):
        def write(*arguments, **options):
            if next(writes) == at:
                raise KeyboardInterrupt if stopped else error
            return real(*arguments, **options)

        return write

    with ExitStack() as patches:
        full = OSError(errno.ENOSPC, "No space left on device")
        for owner, name in ((Path, "write_bytes"), (Path, "replace"), (shutil, "move"), (Session, "commit")):
            error = OperationalError("COMMIT", (), refusal) if owner is Session else full
            patches.enter_context(mock.patch.object(owner, name, counted(getattr(owner, name), error)))
        yield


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
    doubted: set = field(default_factory=set)  # uploads that came in a later download, with no time
    marked: Upload | None = None  # the work that the gradebook's marks are for
    automatic: dict = field(default_factory=dict)
    lower: dict = field(default_factory=dict)  # marks of a regrade that was not accepted
    earlier: set = field(default_factory=set)  # cells that were marked by hand before the work changed
    marks: dict = field(default_factory=dict)
    comments: dict = field(default_factory=dict)
    waived: bool = False
    until: int | None = None
    choice: tuple = (None, frozenset())


class Term:
    def __init__(self, course, seed):
        self.course, self.random = course, random.Random(seed)
        self.pick = self.random.choice
        self.people, self.points, self.due, self.policy = {}, FIRST, None, "none"
        self.steps = self.checks = self.numbers = self.failures = self.uploaded = self.kept = 0
        self.upgraded, self.next_failure, self.shown, self.meanwhile = False, None, {}, []
        self.lms = {login: {"Quiz (7)": "1.00", "Lab 1 (8)": ""} for login in LOGINS}
        self.by_hand = set()  # whose grade for the lab was typed into the LMS
        self.patches = ExitStack()
        self.patches.enter_context(
            mock.patch("grading.classroom.collecting.collect.now", lambda: START + timedelta(5))
        )
        self.handouts = {frozenset(FIRST): {name: self.course.work(**ANSWERS[name]) for name in ANSWERS}}

    def play(self, rounds):
        events = [
            self.submit, self.submit, self.go_back, self.regrade, self.fail_a_write, self.fail_a_write,
            self.upgrade_the_kit, self.review, self.upload_to_the_lms, self.override, self.comment,
            self.move_the_deadline, self.change_the_policy, self.grant, self.edit_the_master,
            self.choose_for_the_older_handout,
        ]  # fmt: skip
        with self.patches:
            self.begin()
            for _ in range(rounds):
                for event in self.random.sample(events, len(events)):
                    print(event.__name__, end=" ")
                    checks = self.checks
                    event()
                    self.steps += self.checks > checks  # some events cannot happen yet
        print(
            f"\nA term ended after {self.steps} steps, {self.checks} checks: {self.numbers} grades compared, "
            f"{self.kept} kept from falling, {self.uploaded} uploaded, {self.failures} writes failed.",
            flush=True,
        )

    def run(self, *arguments, codes=(0,)):
        """If a write is due to fail, the command is tried with that first, and then again."""
        failure, self.next_failure = self.next_failure, None
        if failure:
            with failing(*failure):
                result = self.course.invoke(*arguments)
            if result.exit_code in codes:
                return result.output
            assert result.exit_code in (2, 130), result.output
            self.failures += 1
            assert arguments[0] != "export" or failure[1] or not self.course.result("upload.csv").exists()
            assert all(path.stat().st_size for path in self.course.root.glob("grading/gradebook.db.*"))
            self.meanwhile.append(self.course.totals())
        result = self.course.invoke(*arguments)
        assert result.exit_code in codes, result.output
        return result.output

    # The model

    def state(self, student):
        return student.current, self.points, self.upgraded

    def outlived(self, student):
        """Earlier marks that differ from what the work earns now."""
        marks = {cell: student.marks[cell] for cell in student.earlier}
        return {cell for cell, mark in marks.items() if mark != (student.automatic.get(cell), 0)}

    def is_graded(self, student):
        return student.graded == self.state(student) and student.current.answers != "pdf"

    def lacks(self, student):
        return self.points.keys() - student.current.cells

    def expected(self, student):
        if not self.is_graded(student) or self.outlived(student):
            return None
        unseen = self.lacks(student) - student.marks.keys()
        choice = student.choice[0] if unseen <= student.choice[1] else None
        if (unseen and not choice) or ("essay" in self.points.keys() - unseen - student.marks.keys()):
            return None
        counted = self.points.keys() - unseen if choice == "scale" else self.points.keys()
        marks = {cell: (student.automatic.get(cell, 0), 0) for cell in self.points} | student.marks
        total = sum(min(marks[cell][0], self.points[cell]) for cell in counted)
        total *= sum(self.points.values()) / sum(self.points[cell] for cell in counted)
        total += sum(extra for _, extra in marks.values())
        day = student.uploads[student.current]
        if student.current in student.doubted and self.due is not None and not student.waived:
            return None if total and self.policy != "none" else total
        if None not in (day, self.due) and day > max(self.due, student.until or 0) and not student.waived:
            total = {"none": total, "zero": 0, "two": max(0, total - 2)}[self.policy]
        return total

    def agree(self):
        shown = self.course.everywhere()
        self.checks += 1
        self.numbers += sum(total is not None for total in shown.values())
        assert shown == pytest.approx({name: self.expected(s) for name, s in self.people.items()}, abs=0.0051)
        for totals in self.meanwhile:  # after a failed write, a grade is as it was, as it will be, or held
            assert all(total in (None, self.shown.get(name), shown[name]) for name, total in totals.items())
        self.shown, self.meanwhile = shown, []
        self.kept += sum(bool(s.lower) for name, s in self.people.items() if shown[name] is not None)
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

    def begin(self):
        self.due, self.policy, late = 1, self.pick(list(POLICIES)), self.pick(DAYS)
        self.course.set_deadline(START + timedelta(self.due))
        self.course.configure(POLICIES[self.policy])
        for name, answers, day in (("ann", "weak", None), ("bo", "half", late)):
            self.collect(name, self.upload(answers, frozenset(FIRST)), day)
        self.regrade(False)

    def upload(self, answers, cells):
        if answers == "pdf":
            return Upload("pdf", frozenset(), b"%PDF-1.7")
        return Upload(answers, cells, self.handouts[cells][answers])

    def collect(self, name, upload, day):
        time = [] if day is None else ["--submitted-at", f"{START + timedelta(day):%Y-%m-%dT%H:%MZ}"]
        file = "essay.pdf" if upload.answers == "pdf" else "goal_checks.ipynb"
        download = self.course.root / "download.zip"
        download.write_bytes(zipped({f"{name}/{file}": upload.content}))
        self.run("collect", "lab1", download, *time)
        is_first, student = not self.people, self.people.setdefault(name, Student())
        if day is not None and (upload != student.current or upload in student.doubted):
            student.uploads[upload] = day
            student.doubted.discard(upload)
        elif upload not in student.uploads:
            student.uploads[upload] = None
            student.doubted |= set() if is_first else {upload}
        student.current = upload

    def perhaps_grade(self):
        """Most instructors grade straight away, and only then is there a number to compare."""
        self.agree()
        if self.random.random() < 0.75:
            self.regrade(False)

    def submit(self):
        upload = self.upload(self.pick(WORK), self.pick(list(self.handouts)))
        self.collect(self.pick(STUDENTS), upload, self.pick([None, None, *DAYS]))
        self.perhaps_grade()

    def go_back(self):
        earlier = [(name, u) for name, s in self.people.items() for u in s.uploads if u != s.current]
        if earlier:
            self.collect(*self.pick(earlier), None)
            self.perhaps_grade()

    def regrade(self, force=None):
        force = self.pick([False, True]) if force is None else force
        self.run("autograde", "lab1", *["--force"] * force)
        for student in self.people.values():
            self.finish(student)
        self.agree()

    def finish(self, student):
        student.graded = self.state(student)
        if not self.is_graded(student):
            return
        answers = student.current.answers
        right = {f"{name}-test" for name in ANSWERS[answers]} & student.current.cells
        right -= {"double-test"} if answers == "weak" and self.upgraded else set()
        earned = {cell: points * (cell in right) for cell, points in self.points.items() if cell != "essay"}
        if student.marked != student.current:
            student.automatic, student.earlier = {}, set(student.marks)
        before = {cell: min(student.automatic.get(cell, 0), self.points[cell]) for cell in earned}
        student.lower = {cell: mark for cell, mark in earned.items() if mark < before[cell]}
        student.automatic = earned | {cell: before[cell] for cell in student.lower}
        student.marked = student.current

    def fail_a_write(self):
        self.next_failure = at, stopped = self.random.randrange(10), self.pick([False, True])
        step = self.pick(["regrade", "submit", "whichever comes next"])
        if step == "regrade":
            self.regrade(True)
        elif step == "submit":
            self.collect(self.pick(STUDENTS), self.upload(self.pick(WORK), frozenset(FIRST)), self.pick(DAYS))
            self.agree()
            self.next_failure = at, stopped
            self.regrade(False)

    def upgrade_the_kit(self):
        """Another version, whose master has a stricter test. The next time, it is taken back."""
        self.upgraded = not self.upgraded
        self.patches.enter_context(mock.patch("labkit.__version__", "9.0" if self.upgraded else VERSION))
        self.write_master(self.points)
        self.perhaps_grade()

    def review(self):
        if not any(student.lower or student.earlier for student in self.people.values()):
            return
        decision = self.pick(["--regrade=accept", "--marks=keep", "--marks=drop"])
        self.run("review", "lab1", decision)
        for student in filter(self.is_graded, self.people.values()):
            if decision != "--regrade=accept":
                for cell in self.outlived(student):
                    student.earlier.remove(cell)
                    if decision == "--marks=drop":
                        del student.marks[cell]
            elif student.lower.keys() - student.marks.keys():
                student.automatic, student.lower = student.automatic | student.lower, {}
        self.agree()

    def upload_to_the_lms(self):
        """The LMS takes every cell of an upload, as Canvas does. An empty one removes the grade."""
        other, typed = self.pick(LOGINS), self.pick([None, self.pick(LOGINS)])
        if typed:
            self.lms[typed]["Lab 1 (8)"] = "12.34"
            self.by_hand.add(typed)
        rows = [f"X,{n},{login},A,{','.join(self.lms[login].values())}" for n, login in enumerate(LOGINS)]
        sheet = ["Student,ID,SIS Login ID,Section,Quiz (7),Lab 1 (8)", "Points Possible,,,,9,100", *rows]
        groups = ["Group,Login", *(f"{group},{login}" for group in GROUPS for login in GROUPS[group])]
        for name, lines in (("sheet.csv", sheet), ("groups.csv", groups)):
            (self.course.root / name).write_text("\n".join(lines), encoding="utf-8")
        self.lms[other]["Quiz (7)"] = f"{float(self.lms[other]['Quiz (7)']) + 1:.2f}"  # since it was fetched

        expected = {login: dict(grades) for login, grades in self.lms.items()}
        for sender, *others in GROUPS.values():
            total = self.expected(self.people[sender]) if sender in self.people else None
            for login in {sender, *others} - self.by_hand if total is not None else ():
                expected[login]["Lab 1 (8)"] = f"{total * 100 / sum(self.points.values()):.2f}"
        self.run("export", "lab1", "sheet.csv", "--groups", "groups.csv", codes=(0, 1))
        upload = self.course.result("upload.csv")
        for row in (
            list(csv.DictReader(upload.read_text("utf-8").splitlines()))[1:] if upload.exists() else ()
        ):
            grades = self.lms[LOGINS[int(row["ID"])]]
            grades.update({column: row[column] for column in grades if column in row})
            self.uploaded += 1
        for login, grades in expected.items():
            assert as_numbers(self.lms[login]) == pytest.approx(as_numbers(grades), abs=0.011)
        self.agree()

    def one_in_the_book(self):
        name = self.pick([name for name, student in self.people.items() if student.marked])
        return name, self.people[name]

    def override(self):
        share, extra = self.pick([None, 0, 0.5, 1]), self.pick([0, 0, 1])
        name, student = self.one_in_the_book()
        cell = self.pick(list(reversed(self.points)))
        if share is None:
            student.marks.pop(cell, None)
        else:
            student.marks[cell] = (share * self.points[cell], extra)
        student.earlier.discard(cell)
        self.course.mark(name, cell, *student.marks.get(cell, [None]))
        self.agree()

    def comment(self):
        text = self.pick(["Good.", "One\n\n<b>two</b>"])
        name, student = self.one_in_the_book()
        cell = self.pick([cell.removesuffix("-test") for cell in self.points])
        student.comments[cell] = text
        self.course.comment(name, cell, text)
        self.agree()

    def move_the_deadline(self):
        self.due = due = self.pick([None, *DAYS])
        self.course.set_deadline(None if due is None else START + timedelta(due))
        self.agree()

    def change_the_policy(self):
        self.policy = policy = self.pick(list(POLICIES))
        self.course.configure(POLICIES[policy])
        self.agree()

    def grant(self):
        what, day = self.pick(["--waive", "--extend", "--revoke"]), self.pick(DAYS)
        name, student = self.one_in_the_book()
        until = ["--until", f"{START + timedelta(day):%Y-%m-%dT%H:%MZ}"] * (what == "--extend")
        self.run("late", "lab1", what, name, *until)
        student.waived = {"--waive": True, "--revoke": False}.get(what, student.waived)
        student.until = {"--extend": day, "--revoke": None}.get(what, student.until)
        self.agree()

    def write_master(self, points):
        notebook = master()
        notebook.cells[1].metadata.nbgrader.points = points["double-test"]
        if self.upgraded:
            notebook.cells[1].source = notebook.cells[1].source.replace("(4) == 8", "(5) == 10")
        notebook.cells += halve() * ("halve-test" in points) + [task()] * ("essay" in points)
        nbformat.write(notebook, self.course.master())

    def edit_the_master(self):
        points, drop = self.pick(MASTERS), self.pick([False, True])
        before = self.course.master().read_bytes()
        self.write_master(points)
        gone = {
            name for cell in self.points.keys() - points.keys() for name in (cell, cell.removesuffix("-test"))
        }
        if not drop and any(gone & {*s.marks, *s.comments} for s in self.people.values()):
            assert "Nothing was changed" in self.course.run("release", "lab1", code=2)
            self.course.master().write_bytes(before)
            self.agree()
            return
        self.run("release", "lab1", *["--drop-marks"] * drop)
        for student in self.people.values():
            tested = student.graded[1].items() if student.graded else ()
            if any(cell != "essay" and points.get(cell) != was for cell, was in tested):
                student.graded = None  # its automatic mark is gone, even if the edit is undone
            student.marks = {cell: mark for cell, mark in student.marks.items() if cell not in gone}
            student.earlier &= student.marks.keys()
            if points["double-test"] != self.points["double-test"]:
                student.earlier |= student.marks.keys() & {"double-test"}
            student.comments = {cell: text for cell, text in student.comments.items() if cell not in gone}
        self.points = points
        self.handouts.setdefault(
            frozenset(points), {name: self.course.work(**ANSWERS[name]) for name in ANSWERS}
        )
        self.perhaps_grade()

    def choose_for_the_older_handout(self):
        if not any(self.is_graded(s) and self.lacks(s) for s in self.people.values()):
            return
        choice = self.pick(["scale", "count"])
        self.run("versions", "lab1", "--older", choice)
        for student in self.people.values():
            if self.is_graded(student) and self.lacks(student):
                student.choice = (choice, frozenset(self.lacks(student)))
        self.agree()


def as_numbers(grades):
    return {column: float(text) if text else None for column, text in grades.items()}


@pytest.mark.parametrize("seed", range(TERMS) if TERMS else [0])
def test_every_place_agrees_with_the_model_after_each_step_of_a_term(classroom, seed):
    term = Term(classroom, seed)
    term.play(rounds=3 if TERMS else 1)
    assert TERMS or (term.kept and term.uploaded and term.failures), (
        "This seed no longer tries each of these."
    )
