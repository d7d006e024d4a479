"""Lab 1's demonstrations. The notebook calls each as `lab.name(...)`."""

from labkit.lessons import Lab
from labkit.lessons.goal_demos import grid, show_broken, train

__all__ = ["break_fib", "grid", "train"]


def break_fib(lab: Lab, *programs: str) -> None:
    """Show what each program prints when one of the numbers from its `fib` is made wrong.

    Args:
        *programs: Names of practice programs.

    Example:
        ```python
        lab.break_fib("plain_loop", "swallowed")
        ```
    """
    show_broken(lab, "fib", *programs)
