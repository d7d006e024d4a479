"""How long lab 1's checks and training take, and its kernel's memory, in the solved notebook.

The baseline is the same kernel before the lab's first cell, and the time that it took to start.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import nbformat
import psutil
from jupyter_client.blocking import BlockingKernelClient
from jupyter_client.manager import start_new_kernel

MASTER = Path(__file__).parents[1] / "solutions/lab1/goal_checks.ipynb"
TARGET_SECONDS = 2
TARGET_TRAINING_SECONDS = 10
TARGET_MB = 300


def run(client: BlockingKernelClient, source: str) -> tuple[float, str]:
    """Run a cell. Return its seconds and the text that it showed."""
    shown = []
    start = time.perf_counter()
    reply = client.execute_interactive(
        source, output_hook=lambda message: shown.append(message["content"].get("data", {}))
    )
    if reply["content"]["status"] != "ok":
        raise SystemExit(f"This cell failed with {reply['content']['evalue']}:\n{source}")
    return time.perf_counter() - start, " ".join(data.get("text/plain", "") for data in shown)


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 2**20


def main(repeats: int) -> None:
    cells = [
        cell
        for cell in nbformat.read(MASTER, as_version=4).cells
        if cell.cell_type == "code" and not cell.metadata.get("nbgrader", {}).get("grade")
    ]
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        manager, client = start_new_kernel(cwd=folder)
        startup = time.perf_counter() - start
        try:
            kernel = psutil.Process(manager.provisioner.pid)
            bare = highest = megabytes(kernel)
            print(f"Baseline: a bare kernel starts in {startup:.2f} s and holds {bare:.0f} MB")
            for cell in cells:
                if "lab.check(" in cell.source:
                    runs = [run(client, cell.source) for _ in range(repeats)]
                    if not all(": passed" in text for _, text in runs):
                        raise SystemExit(f"The master does not pass {cell.id}.")
                    seconds = statistics.median(seconds for seconds, _ in runs)
                    print(
                        f"{cell.id:22} {seconds:5.2f} s  {seconds / startup:4.2f}x a kernel start  "
                        f"(median of {repeats}; target: under {TARGET_SECONDS} s)"
                    )
                elif "lab.train(" in cell.source:
                    seconds, _ = run(client, cell.source)
                    print(
                        f"{cell.id:22} {seconds:5.2f} s  {seconds / startup:4.2f}x a kernel start  "
                        f"(its first run; target: under {TARGET_TRAINING_SECONDS} s)"
                    )
                else:
                    run(client, cell.source)
                highest = max(highest, megabytes(kernel))
            print(
                f"{'kernel memory':22} {highest:4.0f} MB  {highest / bare:4.2f}x a bare kernel   "
                f"(highest after any cell; target: under {TARGET_MB} MB)"
            )
        finally:
            client.stop_channels()
            manager.shutdown_kernel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="runs of each check")
    main(parser.parse_args().repeats)
