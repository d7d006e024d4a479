"""How a hidden test slows with its calls to a student's object: --size pushes, then ten times as many.

The time is the computing of the grader's process and the student's.
"""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # grading.py, here, would hide the package

from grading.course import CourseFolder
from grading.engine.workers import Worker
from grading.settings import Settings
from tests.grading.engine.quiz import exercise, write_notebook

STACK = """
import time
class Stack:
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def clock(self): return time.process_time()
"""
LOOPS = {
    "numbers": "for i in range(n): s.push(i)",
    "lists that the test keeps": "for row in [[i] for i in range(n)]: s.push(row)",
    "while the test holds s.items": "items = s.items\nfor i in range(n): s.push(i)\nassert len(items) == n",
    "looking at s.items each time": "for i in range(n):\n    s.push(i)\n    assert s.items[-1] == i",
}
TIMED = """
import time
from grading.marks import tell
s, n = Stack(), {size}
start = time.process_time() + s.clock()
{loop}
tell(str(time.process_time() + s.clock() - start))
"""


def seconds(loop, size):
    with tempfile.TemporaryDirectory() as folder:
        master = Path(folder, "solutions/stack/stack.ipynb")
        write_notebook(master, exercise("stack", STACK, TIMED.format(size=size, loop=loop)))
        with Worker(CourseFolder(folder), "stack", Settings()) as worker:
            mark = worker.grade({"notebook": str(master)}).marks["stack-test"]
    assert mark.score == 1, mark
    return float(mark.lines[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1000)
    size = parser.parse_args().size
    for name, loop in LOOPS.items():
        few, many = seconds(loop, size), seconds(loop, 10 * size)
        print(f"{name:<30}{few:6.2f} s {many:6.2f} s   {many / few:.1f}x (linear: 10x)", flush=True)


if __name__ == "__main__":
    main()
