"""Run the manual's recipes for TRL, Inspect and verifiers, as the page gives them, against the real packages.

python benchmarks/recipes.py [--only trl|inspect|verifiers] [--keep FOLDER]

None of them is a dependency. Run this with the Python of an environment of its own, after
`pip install . trl inspect-ai openai`; and again in another, after `pip install . verifiers uv`, which needs
an older openai. TRL downloads a model of 270 MB and trains it for three steps on the CPU. The other two ask
a scripted stand-in on a loopback port, whose right and wrong replies are known.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs/learn/rewards.md"
REPLIES = {
    "double": "Here it is:\n```python\ndef double(x):\n    return x + x\n```",
    "last": "<answer>def last(items): return items[0]</answer>",
}
EXPECTED = [("double", 1.0), ("double", 1.0), ("last", 0.0), ("last", 0.0)]
AFTER_TRAINING = """
import json, pathlib
pathlib.Path("trl.json").write_text(json.dumps([reward.counts, trainer.state.log_history]))
"""


def blocks_under(heading):
    section = PAGE.read_text(encoding="utf-8").partition(f"# {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"(?ms)^```\w+\n(.*?)^```", section)


def shell(command, folder, **variables):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path} | variables
    done = subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"This failed:\n{command}\n{done.stdout[-2000:]}\n{done.stderr[-4000:]}")


class StandIn(BaseHTTPRequestHandler):
    """Answers as an OpenAI-compatible server: rightly for `double`, and wrongly for `last`."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        task = "double" if "double(x)" in json.dumps(request["messages"]) else "last"
        message, streams = {"role": "assistant", "content": REPLIES[task]}, request.get("stream")
        reply = {
            "id": "1",
            "object": "chat.completion.chunk" if streams else "chat.completion",
            "created": 0,
            "model": request["model"],
            "choices": [{"index": 0, "delta" if streams else "message": message, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }
        body = f"data: {json.dumps(reply)}\n\ndata: [DONE]\n\n" if streams else json.dumps(reply)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def stand_in():
    """The variables that point a client at it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        yield {"OPENAI_BASE_URL": url, "OPENAI_MODEL": "stand-in", "OPENAI_API_KEY": "none"}
        server.shutdown()


def evaluate(heading, file, folder):
    code, command = blocks_under(heading)
    (folder / file).write_text(code, encoding="utf-8")
    with stand_in() as variables:
        shell(command, folder, **variables)


def scored_as_expected(scores):
    if sorted(scores) != EXPECTED:
        sys.exit(f"Expected the scores {EXPECTED}, but got {sorted(scores)}")
    return "two right and two wrong replies of a scripted stand-in, each scored as it should be"


def trl(folder):
    (folder / "train.py").write_text(blocks_under("TRL")[0] + AFTER_TRAINING, encoding="utf-8")
    shell("python train.py", folder)
    counts, history = json.loads((folder / "trl.json").read_text(encoding="utf-8"))
    steps = [step for step in history if "rewards/goal_checks/pending" in step]
    means = [step["rewards/goal_checks/mean"] for step in steps]
    if len(steps) != 3 or sum(counts.values()) != 12 or round(4 * sum(means)) != counts["passed"]:
        sys.exit(f"The reward counted {counts}, but TRL logged {history}")
    gradients = [round(step["grad_norm"], 2) for step in steps]
    return f"three steps of GRPO, with mean rewards {means} and gradient norms {gradients}; {counts}"


def inspect(folder):
    evaluate("Inspect", "inspect_task.py", folder)
    log = json.loads(max(folder.glob("logs/*functions*.json")).read_text(encoding="utf-8"))
    worth = {"C": 1.0, "I": 0.0}
    return scored_as_expected(
        [(sample["id"], worth[sample["scores"]["goal_checks"]["value"]]) for sample in log["samples"]]
    )


def verifiers(folder):
    evaluate("verifiers", "functions.py", folder)
    newest = max(folder.glob("outputs/*/traces.jsonl"), key=os.path.getmtime)
    episodes = map(json.loads, newest.read_text(encoding="utf-8").splitlines())
    return scored_as_expected(
        [
            (trace["task"]["data"]["id"], trace["rewards"]["goal_checks"]["score"])
            for episode in episodes
            for trace in episode["traces"]
        ]
    )


RECIPES = {"trl": ("trl", trl), "inspect": ("inspect-ai", inspect), "verifiers": ("verifiers", verifiers)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=RECIPES)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work here, and leave the logs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(exist_ok=True)
        (folder / "my_tasks.py").write_text(blocks_under("Checks as a reward")[0], encoding="utf-8")
        for package, run in [RECIPES[options.only]] if options.only else RECIPES.values():
            try:
                found = version(package)
            except PackageNotFoundError:
                print(f"Skipped: {package} is not installed. See --help.")
                continue
            print(f"{package} {found}: {run(folder)}", flush=True)


if __name__ == "__main__":
    main()
