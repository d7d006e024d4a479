"""The commands of `python -m grading`: one file for each, listed in `grading/__main__.py`.

nbgrader takes seconds to import, so a command imports what it needs when it runs.
"""
