"""Scored problems in hillclimb's folder format: load one, score a solution, or search for a better one."""

from labkit.problems.climbing import search
from labkit.problems.errors import ProblemError
from labkit.problems.folder import Problem, load_problem
from labkit.problems.history import Candidate, Climb
from labkit.problems.noise import Spread
from labkit.problems.scoring import Scored, verify_solution
from labkit.problems.tuner import Tuner

__all__ = [
    "Candidate",
    "Climb",
    "Problem",
    "ProblemError",
    "Scored",
    "Spread",
    "Tuner",
    "load_problem",
    "search",
    "verify_solution",
]
