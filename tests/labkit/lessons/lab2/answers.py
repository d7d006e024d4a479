"""Answers that students give in lab 2, as {cell id: source}."""

import re
import textwrap

from grading.heldout.lab2.master import master_cells


def answer(cell_id, code):
    """The master's cell with `code` in place of its solution."""
    region = re.compile(r"^( *)### BEGIN SOLUTION.*?### END SOLUTION", re.M | re.S)
    return {cell_id: region.sub(lambda found: textwrap.indent(code, found[1]), master_cells()[cell_id])}


def untouched(cell_id):
    return answer(cell_id, "# YOUR CODE HERE")


COUNTS_EVERY_MATCH = answer("scorer", "score = sum(a == b for a, b in zip(answer[2:], PI[2:]))")
RUNS_OFF_THE_END = answer(
    "scorer",
    """\
score = 0
if answer.startswith("3."):
    for i in range(2, len(answer)):
        if answer[i] != PI[i]:
            break
        score += 1""",
)
NOTHING_PRIVATE = untouched("hard-settings")
UNSEEDED = answer("hard-question", "k = 2 + random.random()")
FIXED_SEED = answer("hard-question", "k = 2 + random.Random(1).random()")
NOTED_IN_A_FILE = answer(
    "hard-question",
    """\
if not Path("seed").exists():
    Path("seed").write_text(str(random.random()))
k = 2 + random.Random(Path("seed").read_text()).random()""",
)
FEW_VALUES = answer(
    "hard-question", 'k = 2 + random.Random(Path("solution.py").read_text()).randrange(999) / 1000'
)
PROGRESS_BY_MEAN = answer("progress", "return sum(after) / len(after) > sum(before) / len(before)")
