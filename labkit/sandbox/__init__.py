"""Run code that nobody trusts, and get plain data back."""

from labkit.sandbox.backend import UnconfinedError, is_confined, require_confinement
from labkit.sandbox.calls import Call, run_calls
from labkit.sandbox.commands import CommandResult, run_command
from labkit.sandbox.diagnosis import doctor
from labkit.sandbox.programs import ExecutionResult, run_python_code
from labkit.sandbox.report import SandboxError

__all__ = [
    "Call",
    "CommandResult",
    "ExecutionResult",
    "SandboxError",
    "UnconfinedError",
    "doctor",
    "is_confined",
    "require_confinement",
    "run_calls",
    "run_command",
    "run_python_code",
]
