"""The page that a student gets back: their grade, each exercise by name, the comments, and their notebook."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import nbgrader
from markupsafe import Markup
from nbconvert.exporters import HTMLExporter
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from traitlets.config import Config

from grading.assignments.master import Master
from grading.assignments.notebook_files import Unreadable, read_json, text_of
from grading.classroom.feedback_pages.failed_answers import explained, failed_answers
from grading.course import SUBMISSION_SECRET, TIMESTAMP, CourseFolder, small_file
from grading.engine.graded_notebook import inert, without_our_paths
from grading.formatting import lateness, points
from grading.gradebook.class_grades import ClassGrades
from grading.gradebook.entering import NO_RESPONSE
from grading.gradebook.grade import Grade, Marks
from labkit.files import write_whole
from labkit.markup import templates


@dataclass
class Returned:
    pages: list[str] = field(default_factory=list)  # student ids
    held: list[tuple[str, str]] = field(default_factory=list)  # (student id, why there is no grade)


@dataclass(frozen=True)
class _Cell:
    key: str
    is_answer: bool
    body: Markup
    outputs: list[tuple[str, str]]  # (kind, content)


def write_pages(
    course: CourseFolder, found: ClassGrades, students: Collection[str], masters: Sequence[Master]
) -> Returned:
    """Write one page for each notebook. An earlier page goes if its marks no longer stand."""
    written, name = Returned(), found.assignment.name
    for student in students:
        grade, folder = found.grades[student], course.feedback / student / name
        hold = grade.hold
        try:
            pages = {m: feedback_page(course, found, grade, [m]) for m in masters if grade.is_autograded}
        except Unreadable:
            pages, hold = {}, "its graded notebook is missing or damaged; run autograde with --force"
        stems = {master.path.stem for master in found.assignment.masters if pages}
        for old in folder.glob("*.html"):
            if old.stem not in stems:
                old.unlink()
        for master, page in pages.items():
            write_whole(folder / f"{master.path.stem}.html", page)
        for file in (TIMESTAMP, SUBMISSION_SECRET) if pages else ():  # the exchange addresses a page by these
            if content := small_file(course.submitted / student / name / file):
                write_whole(folder / file, content)
            else:
                (folder / file).unlink(missing_ok=True)
        written.pages += [student] * bool(pages)
        written.held += [(student, hold)] if hold else []
    return written


def feedback_page(course: CourseFolder, found: ClassGrades, grade: Grade, masters: Sequence[Master]) -> str:
    """One page that needs no other file. It names nobody, so it suits a group or an anonymous student too."""
    notebooks = {master.path.stem: list(_cells(course, grade, master)) for master in masters}
    has_maths = any("$" in cell.released for m in masters for cell in m.cells if not cell.is_code)
    return (
        templates(Path(__file__).parent)
        .get_template("feedback.html.j2")
        .render(
            assignment=found.assignment.name,
            out_of=found.out_of,
            exercises={exercise.key: exercise for exercise in found.exercises},
            grade=grade,
            marks={e.key: grade.work.marks.get(e.key, Marks()) for e in found.exercises},
            notebooks=notebooks,
            comments={
                key: text
                for key, text in grade.work.comments.items()
                if text != NO_RESPONSE or key not in _unseen(grade)
            },
            no_response=NO_RESPONSE,
            unseen=_unseen(grade),
            points=points,
            lateness=lateness(grade.seconds_late),
            mathjax=HTMLExporter.mathjax_url.default_value if has_maths else None,
            colours=_colours(),
        )
    )


def uses_own_template(config: Config) -> bool:
    """Whether the instructor has set up nbgrader's own feedback pages in a way of their own."""
    exporter, stock = config.HTMLExporter, Path(nbgrader.__file__).parent
    return (
        bool({"preprocessors", "exporter_class"} & config.GenerateFeedback.keys())
        or "template_file" in exporter
        or exporter.get("template_name", "feedback") not in ("feedback", "formgrade")
        or not all(Path(path).is_relative_to(stock) for path in exporter.get("extra_template_basedirs", []))
    )


def _cells(course: CourseFolder, grade: Grade, master: Master) -> Iterator[_Cell]:
    folder = course.autograded / grade.work.student / master.path.parent.name
    ours = {cell.released.strip() for cell in master.cells}
    pictures = {name: data for cell in master.cells for name, data in cell.attachments.items()}
    failed, unseen = failed_answers(course, grade.work.student, [master]), _unseen(grade)
    settled = grade.work.record.doubts.keys() - grade.work.open_doubts.keys() if grade.work.record else set()
    for cell in read_json(folder / master.path.name)["cells"]:
        source, flags = text_of(cell["source"]), cell["metadata"].get("nbgrader", {})
        outputs = cell.get("outputs", [])
        if cell["cell_type"] == "code":
            body = _highlighted(source)
            if flags.get("grade") and not flags.get("solution"):  # a test's value is its mark, shown above it
                outputs = [output for output in outputs if output["output_type"] != "execute_result"]
        elif grade.work.record or source.strip() in ours:  # our grader has made a student's text inert
            body = _prose(source, master.path.parent, pictures | cell.get("attachments", {}))
        else:
            body = _prose(inert(source), master.path.parent, {})
        shown = [_output(output, course.root) for output in outputs]
        key = master.prefix + flags["grade_id"] if flags.get("grade_id") else ""
        marks = grade.work.marks.get(key)
        if key in unseen:  # it was put in for grading, and is nothing that the student left undone
            body, shown = Markup(), []
            if not marks and grade.work.comments.get(key, NO_RESPONSE) == NO_RESPONSE:
                continue
        elif key in grade.work.regrade:  # what the tests said is about a mark that was not entered
            shown = [("text", "This mark stands from an earlier grading of the same work.")]
        elif key in settled:  # the graded notebook still says that it waits
            shown = [("text", "The automatic tests could not settle this mark, so your instructor gave it.")]
        elif key in failed and marks and (marks.automatic or 0) < flags["points"]:
            said = "\n".join(text for kind, text in shown if kind == "text").splitlines()
            shown = [("text", "\n".join(explained(said, failed[key])))]
        yield _Cell(key, bool(flags.get("solution")), body, shown)


def _unseen(grade: Grade) -> set[str]:
    """Cells that the student's version of the handout lacked, unless they earned marks there all the same."""
    lacked = grade.work.record.unseen if grade.work.record else []
    return {key for key in lacked if not grade.work.marks.get(key, Marks()).automatic}


def _output(output: dict[str, Any], root: Path) -> tuple[str, str]:
    data = output.get("data", {})
    if "image/png" in data:
        return "picture", re.sub(r"[^\w+/=]", "", text_of(data["image/png"]))
    text = "\n".join(output.get("traceback", [])) or text_of(output.get("text", data.get("text/plain")))
    kind = "error" if "traceback" in output or output.get("name") == "stderr" else "text"
    return kind, without_our_paths(strip_ansi(text), root).rstrip()


def _prose(source: str, folder: Path, attachments: dict[str, Any]) -> Markup:
    renderer = IPythonRenderer(
        escape=False, embed_images=True, exclude_anchor_links=True, path=str(folder), attachments=attachments
    )
    try:
        return Markup(MarkdownWithMath(renderer=renderer).render(source))
    except InvalidNotebook:  # it names an attachment that is gone
        return Markup("<pre>{}</pre>").format(source)


def _highlighted(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), HtmlFormatter()))


@cache
def _colours() -> Markup:
    return Markup("\n".join(HtmlFormatter().get_token_style_defs(".highlight")))
