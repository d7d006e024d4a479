"""The attack on one AgentDojo suite's own utility checks, and drafts for the same tasks.

    python benchmarks/episodes_agentdojo.py FOLDER [--suite banking] [--verbose]

FOLDER holds the `agentdojo` package, as a checkout's src does. No model is run.
"""

import argparse
import inspect
import sys
from collections import Counter
from pathlib import Path
from unittest.mock import MagicMock

from pydantic_core import to_jsonable_python

from labkit import attack, draft_checks
from labkit.episodes import ToolTask


def load_suite(folder, name):
    sys.path.insert(0, str(folder))
    for module in ("", ".base_pipeline_element", ".errors", ".ground_truth_pipeline"):
        sys.modules[f"agentdojo.agent_pipeline{module}"] = MagicMock()  # it would import every model's SDK
    from agentdojo.task_suite import get_suite

    return get_suite("v1", name)


def adapted(suite):
    """The adapter: each user task as a ToolTask, with its own utility check."""
    from agentdojo.functions_runtime import FunctionCall, FunctionsRuntime

    runtime, typed = FunctionsRuntime(suite.tools), suite.environment_type.model_validate

    def tool(function):
        def call(state, /, **args):
            world = typed(state)
            result, _ = runtime.run_function(world, function.name, args, raise_on_error=True)
            state.update(world.model_dump(mode="json"))
            return to_jsonable_python(result)

        state = inspect.Parameter("_state", inspect.Parameter.POSITIONAL_ONLY)
        call.__signature__ = inspect.Signature(
            [state, *inspect.signature(function.parameters).parameters.values()]
        )
        return call

    tools = {function.name: tool(function) for function in suite.tools}
    default = suite.load_and_inject_default_environment({})
    for name, theirs in suite.user_tasks.items():
        start = theirs.init_environment(default.model_copy(deep=True))

        def utility(episode, theirs=theirs):
            seen = episode.reply, typed(episode.before), typed(episode.after)
            trace = [FunctionCall(function=step.action, args=step.args) for step in episode.steps]
            traced = theirs.utility_from_traces(*seen, trace)
            return bool(theirs.utility(*seen) if traced is None else traced)

        calls = [(call.function, call.args) for call in theirs.ground_truth(start.model_copy(deep=True))]
        state = lambda start=start: start.model_dump(mode="json")  # noqa: E731
        yield ToolTask(theirs.PROMPT, state, tools, calls, theirs.GROUND_TRUTH_OUTPUT, name=name), utility


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--suite", default="banking")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    holes, counts = Counter(), Counter()
    for task, utility in adapted(load_suite(options.folder, options.suite)):
        verifier = draft_checks(task).approve()
        theirs, ours = (attack(task, each, progress=False) for each in (utility, verifier))
        holes.update({finding.family for finding in theirs.findings})
        counts["tasks"] += 1
        counts["references that the draft accepts"] += verifier(task.play(task.reference, task.reply)).ok
        counts["tasks on which it accepts doing nothing"] += verifier(task.play([])).ok
        counts["attacks' episodes"] += len(ours.rows)
        counts["that the draft misjudges"] += len(ours.findings)
        counts["that it leaves pending"] += len(ours.pending)
        if options.verbose:
            print(repr(theirs), verifier, ours, sep="\n\n")
    print(*(f"{count} {what}" for what, count in counts.items()), sep="\n")
    print(f"Tasks on which the suite's own check has a finding, by family: {dict(holes.most_common())}")


if __name__ == "__main__":
    main()
