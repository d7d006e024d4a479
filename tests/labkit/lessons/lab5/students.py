"""Who is in lab 5's graded class, besides the solved and the untouched notebook."""

STUDENTS = {
    "copies": {
        "witness": "MY_WITNESS = ('b a a', -1)",
        "draw-input": "draw_input = random_letters",
        "goal-checks": "GOAL_CHECKS = DRAFTED",
    },
}
