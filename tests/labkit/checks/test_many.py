import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from labkit import behaves_like, verify_many
from labkit.checks import fresh_rng, seeded
from labkit.sandbox import SandboxError

DOUBLES = [behaves_like("f", lambda x: 2 * x, lambda rng: (rng.randint(1, 999),), draws=3)]
PROGRAMS = {
    "def f(x): return x + x": "passed",
    "def f(x): return x": "wrong answer",
    "def f(x): return 1 / 0": "crash",
    "raise MemoryError": "limit",
}


@pytest.mark.parametrize("workers", [1, 2])
def test_verdicts_come_in_order_with_progress(workers):
    sources, seen = [*PROGRAMS] * 4, []
    verdicts = verify_many(
        DOUBLES, sources, workers=workers, progress=lambda *report: seen.append(report[:2])
    )
    assert [verdict.outcome for verdict in verdicts] == [PROGRAMS[source] for source in sources]
    assert seen == [(done, 16) for done in range(1, 17)]


def test_a_timeout_is_named_as_one():
    assert [v.outcome for v in verify_many(DOUBLES, ["while True: pass"], timeout=0.2)] == ["timeout"]


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked")
def test_workers_share_the_work_and_read_only_a_little_ahead():
    read, ahead = [], []

    def sources():
        for number in range(80):
            read.append(number)
            yield ""

    checks = [("names its process", lambda out: os.getpid())]
    verdicts = verify_many(
        checks, sources(), workers=2, progress=lambda done, *_: ahead.append(len(read) - done)
    )
    assert len({verdict.broken for verdict in verdicts}) == 2
    assert max(ahead) < 64


def test_under_a_seed_the_verdicts_do_not_depend_on_the_workers():
    def coin_tosses(workers):
        with seeded(1):
            return verify_many(
                [("heads", lambda out: fresh_rng().random() < 0.5)], [""] * 16, workers=workers
            )

    assert coin_tosses(1) == coin_tosses(2)
    assert len(set(coin_tosses(1))) == 2


@pytest.mark.parametrize(
    ("sources", "message"), [("print(1)", "Put it in a list"), ([""] * 16 + [None], "not NoneType")]
)
def test_bad_sources_are_named(sources, message):
    with pytest.raises(TypeError, match=message):
        verify_many(DOUBLES, sources, workers=2)


KILLED = """
import subprocess, sys
from labkit import verify_many

def waits(out):
    subprocess.run([sys.executable, "-c", "import time; time.sleep(60)"])

sleeper = "import time; held = open('asleep', 'w'); time.sleep(60)"
verify_many([("waits", waits)], ["", sleeper] * 8, timeout=60, workers=2)
"""


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def both_workers_are_busy(family):
    with suppress(psutil.Error):
        in_a_check = any("time.sleep(60)" in "".join(each.cmdline()[-1:]) for each in family)
        return in_a_check and any(
            file.path.endswith("asleep") for each in family for file in each.open_files()
        )


@pytest.mark.confined
@pytest.mark.parametrize(("how", "sandbox"), [("SIGKILL", ""), ("SIGINT", ""), ("SIGTERM", "off")])
def test_no_process_outlives_one_that_is_killed(how, sandbox, tmp_path):
    (tmp_path / "killed.py").write_text(KILLED)
    environment = os.environ | {"LABKIT_SANDBOX": sandbox}
    victim = psutil.Popen(
        [sys.executable, tmp_path / "killed.py"], env=environment, stderr=subprocess.DEVNULL
    )
    family, deadline = [], time.monotonic() + 50
    try:
        while not both_workers_are_busy(family := victim.children(recursive=True)):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        victim.send_signal(getattr(signal, how))
        victim.wait(20)
        while any(map(is_running, family)):
            assert time.monotonic() < deadline
            time.sleep(0.1)
    finally:
        for process in filter(is_running, [victim, *family]):
            process.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked")
def test_a_worker_that_dies_is_an_error_and_no_verdict():
    with pytest.raises(SandboxError, match="worker process ended"):
        verify_many([("exits", lambda out: os._exit(0))], [""] * 16, workers=2)
