"""nbgrader's own executor, as the baseline that our grader is tested and timed against.

It protects nothing, so use it only on notebooks that you wrote: LABKIT_EXECUTOR=stock nbgrader autograde lab1
"""

import os
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.converters import Autograde
from nbgrader.preprocessors import Execute
from traitlets.config import Config

from grading.assignments.master import TEST_SECONDS, MasterCell
from grading.course import CourseError, CourseFolder
from grading.submissions.cell_order import only_for_show
from grading.submissions.rebuilding import Cell


def use_stock_executor(config: Config, name: str) -> None:
    executors = {"stock": Execute, "stock-skipping-demos": _SkipDemos}
    if name not in executors:
        raise CourseError(f"LABKIT_EXECUTOR is {name!r}. Unset it, or set it to {' or '.join(executors)}.")
    steps = Autograde.autograde_preprocessors.default_args[0]
    config.Autograde.autograde_preprocessors = [
        executors[name] if step is Execute else step for step in steps
    ]
    config.Execute.setdefault("timeout", TEST_SECONDS)
    course = Path(config.CourseDirectory.get("root", "")).resolve()
    os.environ["LABKIT_HELDOUT"] = str(CourseFolder(course).heldout)
    root = Path(__file__).parents[2]  # hidden tests import `grading`
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(root), os.environ.get("PYTHONPATH")]))


class _SkipDemos(Execute):
    def preprocess(self, nb: NotebookNode, resources: Any, *args: Any, **kwargs: Any) -> Any:
        ours = [MasterCell(node.id, node.cell_type, node.source, node.metadata) for node in nb.cells]
        cells = [Cell(c.id, c.is_code, c.source if c.is_editable else c.released, c, None) for c in ours]
        idle = only_for_show(cells)
        for node, cell in zip(nb.cells, ours, strict=True):
            if cell.is_demo and cell.id in idle:
                node.source = cell.test_source if cell.is_test else ""
        return super().preprocess(nb, resources, *args, **kwargs)
