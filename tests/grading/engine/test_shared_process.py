"""Held-out programs that share a process answer as they would in a new one, whatever was asked before."""

import os
import random
import signal

import numpy
import pytest

from grading import marks
from grading.engine.job_runner import JobRunner
from grading.engine.shared_process import SharedProcess
from labkit.sandbox import backend
from labkit.sandbox.codec import plain
from labkit.sandbox.jobs import CallsJob, ProgramJob, Sabotage, as_data

pytestmark = pytest.mark.confined

OURS = """
import sys, time
seen = []
def remember(item): seen.append(item); return len(seen)
def take(size): return len("x" * size)
def wait(seconds): time.sleep(seconds)
def leave(code): sys.exit(code)
print("ended 007"); print("and more", file=sys.stderr)
"""
LOOK = ProgramJob(OURS, 30, 0, budget=30)


def call(name, *args, timeout=30):
    return CallsJob(OURS, timeout, 0, name, [args], budget=30)


def untimed(report):
    return report._replace(seconds=0)


@pytest.fixture
def shared_process(monkeypatch):
    monkeypatch.setattr(marks, "_own_sources", {OURS})
    return SharedProcess()


def test_lab_1s_programs_give_the_reports_of_new_processes():
    jobs = [
        job
        for program in marks.held_out("lab1")
        for job in (
            ProgramJob(program.source, 30, 0),
            ProgramJob(program.source, 30, 0, sabotage=Sabotage("fib", -1)),
            CallsJob(program.source, 30, 0, "fib", [(900,), (0,), (60,)], keep_going=True),
        )
    ]
    random.Random(0).shuffle(jobs)
    shared_process = SharedProcess()
    shared = {place: report for place, job in enumerate(jobs) if (report := shared_process.run(job))}
    assert len(shared) > 0.9 * len(jobs)
    for place, report in shared.items():
        assert untimed(report) == untimed(backend.execute(jobs[place])), jobs[place]


@pytest.mark.parametrize(
    ("job", "is_kept"),
    [
        (call("remember", [1]), True),
        (call("leave", 3), True),
        (call("missing"), True),
        (call("__builtins__"), True),
        (LOOK._replace(sabotage=Sabotage("remember", 0)), True),
        (call("take", 100_000_000), False),
        (call("remember", numpy.ones(2)), False),
        (call("wait", 20, timeout=0.2), False),
    ],
    ids=["state", "exit", "no such name", "a hidden name", "sabotage", "memory", "numpy", "time"],
)
def test_no_question_changes_a_later_answer(job, is_kept, shared_process):
    later = [LOOK, call("remember", 0)]
    before = [untimed(shared_process.run(each)) for each in later]
    first = shared_process._process
    assert untimed(shared_process.run(job)) == untimed(backend.execute(job))
    assert [untimed(shared_process.run(each)) for each in later] == before
    assert (shared_process._process is first) == is_kept
    assert before[0].exit_code == 0 and before[0].stdout == b"ended 007\n"


@pytest.mark.parametrize(
    "job",
    [ProgramJob(OURS + "# a student's copy", 30, 0), call("seen.append", 1), LOOK._replace(stdin="text")],
    ids=["another source", "a dotted name", "standard input"],
)
def test_these_get_a_process_of_their_own(job, shared_process):
    assert shared_process.run(job) is None


def test_a_process_that_died_while_it_waited_costs_no_run(shared_process, tmp_path):
    job_runner = JobRunner()
    lines = [plain.encode(as_data(call("take", size))) for size in range(3)]
    assert job_runner.run(lines[0], str(tmp_path), 30, recall=True).channel.endswith(b'["value",0]\n')
    os.kill(job_runner._shared._process.pid, signal.SIGKILL)
    for size in (1, 2):
        assert job_runner.run(lines[size], str(tmp_path), 30, recall=True).channel.endswith(b",%d]\n" % size)
    assert job_runner._shared._process.is_ready
