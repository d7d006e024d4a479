"""Stubs in a handout that are valid Python, so that Run All shows no traceback."""

from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import ClearSolutions

from grading.assignments.master import with_valid_stubs


class ValidStubs(ClearSolutions):
    def preprocess_cell(self, cell: NotebookNode, resources: Any, cell_index: int) -> Any:
        cell, resources = super().preprocess_cell(cell, resources, cell_index)
        if cell.cell_type == "code":
            cell.source = with_valid_stubs(cell.source, self.code_stub[resources["language"]])
        return cell, resources
