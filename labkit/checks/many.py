"""Verify a stream of programs on every core."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from itertools import chain, islice, starmap
from operator import length_hint

from labkit.checks.verdict import Verdict
from labkit.checks.verify import Check, read_checks, verify_source
from labkit.sandbox import backend, seeds

_WORTH_A_WORKER = 8  # programs


def verify_many(
    goal_checks: Iterable[Check],
    sources: Iterable[str],
    *,
    timeout: float = 5,
    stdin: str = "",
    workers: int | None = None,
    progress: bool | Callable[[int, int, str], object] = True,
) -> list[Verdict]:
    """Run and verify each program, and return the verdicts in the order of `sources`.

    Checks run in forked copies of this process, so what they store is not seen here.

    Args:
        goal_checks: A list of `(description, predicate)` pairs.
        sources: The programs' texts. A generator is read only a little ahead.
        timeout: Seconds for each run, and for each call of a function.
        stdin: Text for each program's first run to read.
        workers: How many programs to verify at once. By default, one for each core.
        progress: Whether to show a bar, or a function of `(done, total, label)` in its place.

    Example:
        ```python
        verdicts = verify_many(FIB_CHECKS, ["print(1)", "1 / 0"])
        assert [verdict.outcome for verdict in verdicts] == ["wrong answer", "crash"]
        ```
    """
    from labkit.checks.workers import Workers, can_fork
    from labkit.markup.progress import progress_display

    checks = read_checks(goal_checks)
    if isinstance(sources, str):
        raise TypeError("sources must be a list of programs, not one program. Put it in a list: [source]")
    workers, seed = worker_count(workers), batch_seed()

    def verify(number: int, source: str) -> Verdict:
        with seeded_apart(seed, number):
            return verify_source(checks, source, timeout, stdin)

    total, waiting, verdicts = length_hint(sources), enumerate(sources), list[Verdict]()
    first = list(islice(waiting, workers * _WORTH_A_WORKER))
    workers = len(first) // _WORTH_A_WORKER if can_fork() else 1
    work = chain(first, waiting)
    with ExitStack() as stack:
        pool = stack.enter_context(closing(Workers(verify, workers))) if workers > 1 else None
        report = stack.enter_context(progress_display(progress, "Verifying"))
        for verdict in pool.in_order(work) if pool else starmap(verify, work):
            verdicts.append(verdict)
            report(len(verdicts), max(total, len(verdicts)), f"{len(verdicts):,} programs")
    return verdicts


def worker_count(workers: int | None) -> int:
    if workers is not None and workers < 1:
        raise ValueError(f"workers must be at least 1, not {workers}. Leave it out to use every core.")
    return workers or backend.cores()


def batch_seed() -> int | None:
    """None, unless this is inside `seeded`."""
    return seeds.fresh_rng().getrandbits(64) if seeds.is_seeded() else None


def seeded_apart(seed: int | None, number: int) -> AbstractContextManager[None]:
    """A seed for each program of a batch, so that no verdict depends on which worker had it."""
    return nullcontext() if seed is None else seeds.seeded(f"{seed} {number}")
