"""Drafts and the attack on τ-bench's airline tasks, beside τ-bench's own reward.

    python benchmarks/episodes_tau.py CHECKOUT [--only holes|published|speed] [--episodes N]

CHECKOUT is a copy of sierra-research/tau-bench. Its tools and its reward are run as they are; no model is.
"""

import argparse
import json
import sys
import time
from collections import Counter
from functools import cache
from pathlib import Path
from unittest.mock import Mock

from labkit import attack, draft_checks
from labkit.episodes import ToolTask


class Airline:
    """The adapter."""

    def __init__(self, checkout):
        sys.path.insert(0, str(checkout))
        sys.modules.setdefault("litellm", Mock())  # imported for the simulated user, who is never asked
        from tau_bench.envs.airline import MockAirlineDomainEnv
        from tau_bench.types import Action

        self.env, self.action = MockAirlineDomainEnv(user_strategy="human", task_index=0), Action
        self.published = json.loads((checkout / "historical_trajectories/gpt-4o-airline.json").read_bytes())

    def task(self, number, state=None):
        theirs = self.env.tasks[number]
        calls = [(action.name, action.kwargs) for action in theirs.actions]
        return ToolTask(
            goal=theirs.instruction,
            state=state or self.env.data_load_func,
            tools={name: tool.invoke for name, tool in self.env.tools_map.items()},
            # Seven tasks list no action, which is doing nothing. They get the look-up of their user.
            reference=calls or [("get_user_details", {"user_id": theirs.user_id})],
            reply=theirs.outputs,
            name=str(number),
        )

    def reward(self, episode):
        self.env.task, self.env.data = self.env.tasks[int(episode.task.name)], episode.after
        self.env.actions = [self.action(name="respond", kwargs={"content": episode.said})]
        return self.env.calculate_reward().reward


def word(verdict):
    return "pending" if verdict.pending else "broken" if verdict.broken else "pass" if verdict else "fail"


def holes(airline, drafted, size):
    found, references, idle = [], Counter(), Counter()
    for number in range(len(airline.env.tasks)):
        verifier = drafted(number)
        task = verifier.task
        if attack(task, airline.reward, families=["doing nothing"], progress=False).false_passes:
            found.append(number)
        references[word(verifier(task.play(task.reference, task.reply)))] += 1
        idle[word(verifier(task.play([])))] += 1
    print(f"Doing nothing passes τ-bench's reward on {len(found)} tasks: {found}")
    print(f"Drafts on the references: {dict(references)}. On doing nothing: {dict(idle)}.")


def published(airline, drafted, size):
    counts = Counter()
    for run in airline.published:
        verdict = drafted(run["task_id"])(run["traj"])
        counts[run["reward"], word(verdict)] += 1
        if verdict.pending or verdict.ok != bool(run["reward"]):
            why = verdict.question or verdict.evidence
            print(f"{run['task_id']}/{run['trial']}: reward {run['reward']:g}, {word(verdict)}: {why:.150}")
    for (reward, outcome), count in sorted(counts.items()):
        print(f"published reward {reward:g}, draft {outcome}: {count}")


def seconds(function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def speed(airline, drafted, size):
    runs = airline.published[:: len(airline.published) // size + 1]
    totals = Counter()
    for run in runs:
        verifier = drafted(run["task_id"])
        replay, episode = seconds(verifier.task.replay, run["traj"])
        verdict, _ = seconds(verifier, episode)
        _ = episode.after  # copied before their clock starts
        totals.update(replay=replay, verdict=verdict, reward=seconds(airline.reward, episode)[0])
    ours = totals["replay"] + totals["verdict"]
    print(
        f"{len(runs)} episodes, CPU time. τ-bench's reward: {totals['reward'] / len(runs) * 1000:.0f} ms each"
    )
    print(f"A verdict: {totals['verdict'] / totals['reward']:.4f} of that (target: at most 0.2)")
    print(f"With a fresh world and the replay of every call: {ours / totals['reward']:.2f}")
    small, large = (scaled(airline, runs[:3], times) for times in (1, 10))
    print(f"At ten times the state: verdict {large[1] / small[1]:.1f}x, replay {large[0] / small[0]:.1f}x")


def scaled(airline, runs, times):
    """Seconds to replay and to judge. The copies lie in the same tables, under other keys."""

    def state():
        world = airline.env.data_load_func()
        for copy in range(1, times):
            for table, rows in airline.env.data_load_func().items():
                if table == "flights":  # on other routes, or the search tools would be what is timed
                    rows = {key: row | {"origin": "", "destination": "-"} for key, row in rows.items()}
                world[table] |= {f"{key}-{copy}": row for key, row in rows.items()}
        return world

    replays = verdicts = 0
    for run in runs:
        verifier = draft_checks(airline.task(run["task_id"], state)).approve()
        replay, episode = seconds(verifier.task.replay, run["traj"])
        replays, verdicts = replays + replay, verdicts + seconds(verifier, episode)[0]
    return replays, verdicts


def main():
    parts = {part.__name__: part for part in (holes, published, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--episodes", type=int, default=30, help="about how many to time")
    options = parser.parse_args()
    airline = Airline(options.checkout)
    drafted = cache(lambda number: draft_checks(airline.task(number)).approve())
    for name in options.only or parts:
        parts[name](airline, drafted, options.episodes)


if __name__ == "__main__":
    main()
