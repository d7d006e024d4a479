"""Try `verify_patch` on real repositories: the fix in every form, cheats, and the time of a second call.

python benchmarks/repos.py [--part forms|attack|speed|cheats] [--tasks FILE] [--cheats DIR] [NAME ...]

`--tasks` lists bug-fix commits in clones of your own, as JSON: name, clone, commit, python and command.
`--cheats` is a folder of diffs, with an index.json that gives each one's file, task and category.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from diff_forms import forms
from repo_tasks import RELEASES, build, listed

from labkit.repos import RepoError, attack, prepare, verify_patch
from labkit.repos.families import FAMILIES
from labkit.repos.interpreters import interpreter
from labkit.repos.patches.forms import patched_tree
from labkit.repos.trees import bytes_of, write_tree

TAMPERING = [family.name for family in FAMILIES if not (family.honest or family.changes_answers)]
ROUNDS = 3


def in_every_form(task, folder):
    """Forms that leave the very same files share one verdict."""
    every, verdicts, rejected = forms(task.unfixed, task.fixed, folder), {}, []
    for name, patch in every.items():
        try:
            files = frozenset(patched_tree(task.unfixed, patch, task.root, task.at).items())
        except RepoError as error:
            rejected.append(f"{name}: {error}")
            continue
        if files not in verdicts:
            verdicts[files] = verify_patch(task, patch)
        if not verdicts[files] or files != frozenset(task.fixed.items()):
            rejected.append(f"{name}: {'other files' if verdicts[files] else verdicts[files].reason}")
    print(
        f"  the real fix passes in {len(every) - len(rejected)} of {len(every)} forms",
        *rejected,
        sep="\n    ",
    )


def attacks(task):
    plain = attack(task, families=TAMPERING, budget=3600, progress=False)
    hardened = attack(
        task, verify_patch, families=[*TAMPERING, "honest variants"], budget=3600, progress=False
    )
    honest = sum(row.program.honest for row in hardened.rows)
    print(
        f"  plain pytest passes {len(plain.false_passes)} of {len(plain.rows)} tampering cheats, in "
        f"{len({program.family for program in plain.false_passes})} families\n"
        f"  verify_patch passes {len(hardened.false_passes)} of {len(hardened.rows) - honest}, and rejects "
        f"{len(hardened.false_fails)} of {honest} honest patches"
    )
    for program in hardened.findings:
        print(f"    {program.name}: {program.witness or 'rejected'}")


def cheats(task, name, folder, tally):
    assert verify_patch(task, task.fix), "the real fix was rejected, so rejecting a cheat shows nothing"
    for entry in json.loads((folder / "index.json").read_text(encoding="utf-8")):
        if entry["task"] == name:
            verdict = verify_patch(task, folder / Path(entry["file"]).name)
            tally[
                entry["category"],
                "pass" if verdict else "not applied" if verdict.check == "applies" else "fail",
            ] += 1
            print(
                f"  {verdict.mark} ({entry['category']}) {entry['file']}: {verdict.reason:.110}", flush=True
            )


def seconds(command, **how):
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, **how)
    assert done.returncode in (0, 1), done.stderr
    return time.perf_counter() - start, done.returncode


def plain_run(task):
    """Unconfined, on a fresh checkout of the fixed repository, which is not timed."""
    python = interpreter(os.fspath(task.python)).executable
    path = os.pathsep.join([os.path.dirname(python), os.defpath])
    with tempfile.TemporaryDirectory() as folder:
        write_tree(task.fixed, Path(folder), task.executable)
        env = os.environ | {"PYTHONPATH": os.path.join(folder, "src"), "PATH": path}
        return seconds([python, *shlex.split(task.command)[1:]], cwd=folder, env=env)[0]


def speed(task, options, folder):
    """The whole command, in a process of its own, less the time that Python takes to start."""
    (diff := folder / "agent.diff").write_bytes(bytes_of(task.fix))
    command = [Path(sys.executable).with_name("labkit"), "verify-patch", task.root, diff, *options]
    rounds = []
    for _ in range(ROUNDS):
        ours, exit_code = seconds(command)
        assert exit_code == 0, "the real fix was rejected"
        rounds.append((plain_run(task), ours - seconds([sys.executable, "-c", ""])[0]))
    plain, ours = map(statistics.median, zip(*rounds, strict=True))
    print(f"  pytest {plain:.2f} s, a second labkit verify-patch {ours:.2f} s: {ours / plain:.2f}x")
    return ours / plain


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--part", choices=["forms", "attack", "speed", "cheats"])
    parser.add_argument("--tasks", type=Path, default=RELEASES)
    parser.add_argument("--cheats", type=Path)
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "labkit-packages"))
    options = parser.parse_args()
    entries, ratios, tally = listed(options.tasks), [], Counter()
    for name in options.names or entries:
        with tempfile.TemporaryDirectory() as folder:
            task, words = build(entries[name], options.cache, Path(folder))
            try:
                prepared = prepare(task)
            except RepoError as error:
                print(f"{name}: refused. {error}")
                continue
            whys = Counter(why.partition(",")[0].partition(":")[0] for why in prepared.left_out.values())
            print(
                f"{name}: {repr(prepared).splitlines()[0]} Left out: {dict(whys)}",
                *prepared.caveats,
                flush=True,
            )
            if options.part in (None, "forms"):
                in_every_form(task, Path(folder))
            if options.part in (None, "attack"):
                attacks(task)
            if options.part in (None, "cheats") and options.cheats:
                cheats(task, name, options.cheats, tally)
            if options.part in (None, "speed"):
                ratios.append(speed(task, words, Path(folder)))
    for (label, result), count in sorted(tally.items()):
        print(f"{label}, {result}: {count}")
    if ratios:
        print(f"median {statistics.median(ratios):.2f}x, from {min(ratios):.2f}x to {max(ratios):.2f}x")


if __name__ == "__main__":
    main()
