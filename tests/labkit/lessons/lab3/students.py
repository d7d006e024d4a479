"""Answers for the shared graded class. The other cells are left as the student gets them."""

STUDENTS = {
    "no-insight": {
        "state": "STATE_CHECKS = [('any', lambda episode: True)]",
        "negative": "NEGATIVE_CHECKS = ROUTINE['negative']",
        "trajectory": "TRAJECTORY_CHECKS = [('none', lambda episode: False)]",
    }
}
