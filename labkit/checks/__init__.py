"""Goal checks: `(description, predicate)` pairs that the agent never sees."""

from labkit.checks.behaviour import behaves_like
from labkit.checks.fibonacci import FIB_CHECKS, FIB_GOAL
from labkit.checks.many import verify_many
from labkit.checks.output import Output, ProgramError
from labkit.checks.pending import Pending, Question
from labkit.checks.printing import prints_like
from labkit.checks.verdict import Verdict, open_questions
from labkit.checks.verify import Check, verify_goal
from labkit.sandbox.calling import keywords
from labkit.sandbox.seeds import fresh_rng, seeded

__all__ = [
    "FIB_CHECKS",
    "FIB_GOAL",
    "Check",
    "Output",
    "Pending",
    "ProgramError",
    "Question",
    "Verdict",
    "behaves_like",
    "fresh_rng",
    "keywords",
    "open_questions",
    "prints_like",
    "seeded",
    "verify_goal",
    "verify_many",
]
