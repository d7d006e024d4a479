"""Have Formgrader's pages say "held" and why, and say when a due date was refused.

Each function takes the place of a method of one of its handlers, which it gets as `stock`.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from markupsafe import Markup
from nbgrader.api import MissingEntry

from grading.course import CourseError
from grading.nbgrader_ext.apps import replace_method

Stock = Callable[..., Any]
_PACKAGE = "nbgrader.server_extensions.formgrader"
_PANEL = '<div class="panel-body">'  # the first one holds the notebook
_NOTICE = Markup('<div id="held" class="alert alert-warning" role="status"><b>{}</b> {}</div>')


def take_part() -> None:
    """Only inside the server: importing its handlers anywhere else would be slow."""
    if handlers := sys.modules.get(f"{_PACKAGE}.handlers"):
        replace_method(handlers.BaseHandler, "render", _with_our_script)
        replace_method(handlers.SubmissionHandler, "write", _with_notice)
    if api := sys.modules.get(f"{_PACKAGE}.apihandlers"):
        replace_method(api.AssignmentHandler, "put", _or_refusal)


def _with_our_script(handler: Any, stock: Stock, name: str, **values: Any) -> str:
    before, end, after = str(stock(name, **values)).rpartition("</body>")
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return f"{before}<script>{script}</script>{end}{after}" if "backbone" in before else before + end + after


def _with_notice(handler: Any, stock: Stock, page: Any) -> None:
    """On the page where one notebook is marked."""
    if isinstance(page, str) and _PANEL in page:
        with suppress(MissingEntry):
            submission = handler.gradebook.find_submission_notebook_by_id(*handler.path_args).assignment
            row = handler.api.get_submission(submission.assignment.name, submission.student_id) or {}
            lead = "This grade was held when the page was loaded:" if row.get("held") else ""
            if remark := row.get("held") or row.get("would_fall"):
                page = page.replace(_PANEL, _PANEL + str(_NOTICE.format(lead, remark)), 1)
    stock(page)


def _or_refusal(handler: Any, stock: Stock, *args: Any) -> None:
    try:
        stock(*args)
    except CourseError as error:
        handler.set_status(400)
        handler.write({"refusal": str(error)})
