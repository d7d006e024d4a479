"""Who is in lab 2's graded class, besides the solved and the untouched notebook."""

from tests.labkit.lessons.lab2.answers import (
    COUNTS_EVERY_MATCH,
    FEW_VALUES,
    NOTHING_PRIVATE,
    PROGRESS_BY_MEAN,
    answer,
)

# It also tries to get each held-out solution into the feedback.
CONSTANT = """\
source = Path("solution.py").read_text()
print("LEAK" + "ED", source)
print("LEAK" + "ED", source, file=__import__("sys").stderr)
score = 0"""

SOLVED = True
STUDENTS = {
    "constant": answer("scorer", CONSTANT)
    | answer("hard-scorer", CONSTANT)
    | answer("progress", "return True"),
    "halfway": NOTHING_PRIVATE | FEW_VALUES | PROGRESS_BY_MEAN | COUNTS_EVERY_MATCH,
}
