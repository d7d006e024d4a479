"""Lists: a row of numbers, said briefly."""

from labkit import Task

TASK = Task(
    goal="""
    Define `find_runs(numbers)`, which groups a list of whole numbers into runs with no gaps.
    Return each run as a list of its first and last number, lowest run first.
    The numbers may come in any order, and may be negative. A repeated number counts once.
    """,
    function="find_runs",
    reference="""
def find_runs(numbers):
    runs = []
    for number in sorted(set(numbers)):
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return runs
""",
    examples=[([1, 2, 3, 7, 8],), ([4, 10, 11],), ([20, 21, 25, 30, 31, 32],)],
    valid=lambda numbers: all(type(number) is int for number in numbers),
)
