"""One switch that makes checks and programs repeatable."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

_streams: list[random.Random] = []


@contextmanager
def seeded(seed: int | str) -> Iterator[None]:
    """Inside this block, `fresh_rng` and the `random` module of programs repeat from run to run.

    Args:
        seed: Any number or text. The same one gives the same draws.

    Example:
        ```python
        with seeded(1):
            verdict = verify_goal(GOAL_CHECKS, run_python_code(source))
        ```
    """
    _streams.append(random.Random(seed))
    try:
        yield
    finally:
        _streams.pop()


def restart(seed: int) -> None:
    """`seeded`, from now on: for a process that exists only to be graded."""
    _streams[:1] = [random.Random(seed)]


def forget() -> None:
    """Leave every `seeded` block: for a forked process, which will never reach their ends."""
    _streams.clear()


def is_seeded() -> bool:
    return bool(_streams)


def fresh_rng() -> random.Random:
    """Return a new random generator: unpredictable, unless inside `seeded`.

    Example:
        ```python
        ("right length", lambda out: len(out.call("fib", n := fresh_rng().randint(0, 99))) == n)
        ```
    """
    return random.Random(_streams[-1].getrandbits(64)) if _streams else random.Random()


def program_seed() -> int:
    # Never taken from the stream: a program could work out its next inputs from that.
    return 0 if _streams else random.SystemRandom().getrandbits(63)
