"""Verify a stream of programs on every core."""

import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from itertools import chain, islice
from operator import length_hint

from labkit.checks.verdict import Verdict
from labkit.checks.verify import Check, deciding, read_checks, verdicts_on
from labkit.sandbox import backend, run_python_code, seeds

_Verify = Callable[[int, str], Verdict]

_WORTH_A_WORKER = 8  # programs; a worker must first start a sandbox of its own
_AHEAD = 32  # programs in hand for each worker, so that the others have work while one waits out a timeout

_inherited: list[_Verify] = []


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

    `sources` may be a generator, and is read only a little ahead. Checks run in forked copies of this
    process, so what they store is not seen here. `progress` may be a function of `(done, total, label)`.
    """
    from labkit.markup.progress import progress_display

    checks = read_checks(goal_checks)
    if isinstance(sources, str):
        raise TypeError("sources must be a list of programs, not one program. Put it in a list: [source]")
    if workers is not None and workers < 1:
        raise ValueError(f"workers must be at least 1, not {workers}. Leave it out to use every core.")
    seed = seeds.fresh_rng().getrandbits(64) if seeds.is_seeded() else None

    def verify(number: int, source: str) -> Verdict:
        # A seed for each program, so that no verdict depends on which worker had it.
        with nullcontext() if seed is None else seeds.seeded(f"{seed} {number}"):
            return deciding(verdicts_on(checks, run_python_code(source, timeout, stdin=stdin)))

    total, waiting, verdicts = length_hint(sources), enumerate(sources), list[Verdict]()
    workers = workers or backend.cores()
    first = list(islice(waiting, workers * _WORTH_A_WORKER))
    workers = len(first) // _WORTH_A_WORKER if _can_fork() else 1
    work = chain(first, waiting)
    stream = _in_parallel(verify, work, workers) if workers > 1 else (verify(*item) for item in work)
    with progress_display(progress, "Verifying") as report:
        for verdict in stream:
            verdicts.append(verdict)
            report(len(verdicts), max(total, len(verdicts)), f"{len(verdicts):,} programs")
    return verdicts


def _can_fork() -> bool:
    """Checks are often lambdas, which only a fork can hand to a worker."""
    import multiprocessing

    return sys.platform == "linux" and not (
        backend.is_delegated() or multiprocessing.current_process().daemon
    )


def _in_parallel(verify: _Verify, work: Iterable[tuple[int, str]], workers: int) -> Iterator[Verdict]:
    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _become_worker, (verify,))
    under_way = deque[Future[Verdict]]()
    try:
        for number, source in work:
            under_way.append(pool.submit(_verify_inherited, number, source))
            if len(under_way) >= workers * _AHEAD:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _become_worker(verify: _Verify) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is the parent's to handle
    _inherited[:] = [verify]


def _verify_inherited(number: int, source: str) -> Verdict:
    return _inherited[0](number, source)
