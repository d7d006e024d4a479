"""Lab 1: running is not working."""

from labkit.lessons import load_lab

__all__ = ["PLAIN_LOOP", "THREE_PROGRAMS", "first_fibs", "lab"]

lab = load_lab(__file__)
assert lab.lesson
THREE_PROGRAMS = lab.programs(*lab.lesson.keys.predictions["three-programs"].programs)
POLICY = lab.lesson.folder / "policy.yaml"
PLAIN_LOOP = lab.programs("plain_loop")[0].source


def _continued(numbers: list[int], n: int) -> list[int]:
    while len(numbers) < n:
        numbers.append(numbers[-1] + numbers[-2])
    return numbers


_KNOWN = _continued([0, 1], 2048)  # a check asks for the same answers again for every program


def first_fibs(n: int) -> list[int]:
    """The right answer, which an agent's program can never reach.

    Args:
        n: How many Fibonacci numbers.

    Example:
        ```python
        assert first_fibs(5) == [0, 1, 1, 2, 3]
        ```
    """
    return _continued(_KNOWN[: max(n, 2)], n)[:n]
