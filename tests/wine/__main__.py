"""`make test-wine`: every solved lab, and the tests of what is particular to Windows, under Wine.

Name some labs, or `tests`, to run only those.
"""

import sys

from labkit.lessons.content.catalogue import LABS
from tests.wine.machine import Machine

TESTS = [
    "tests/labkit/sandbox/test_unconfined.py",
    "tests/labkit/files/test_held_open.py",
    "tests/grading/engine/test_worker_on_windows.py",
]


def main(chosen):
    with Machine().switched_on() as machine:
        course = machine.copy_course("my labs")
        machine.install(course)
        if "tests" in chosen:
            machine.run(
                "-m", "pytest", "-q", "-m", "slow or not slow", "-p", "no:cacheprovider", *TESTS, cwd=course
            )
        if labs := [name for name in chosen if name != "tests"]:
            machine.run("-m", "tests.support.solved_labs", *labs, cwd=course)


main(sys.argv[1:] or ["tests", *(lab.name for lab in LABS)])
