"""Put the lab's ready-made problems into the student's folder, where they can be read and changed."""

import json
import random
from collections.abc import Collection
from pathlib import Path

from labkit.files import write_whole

_READY_MADE = Path(__file__).with_name("ready_made")
_READINGS = ("humidity", "moon", "traffic", "shares", "goals", "emails", "coffee", "lottery")
_DAYS = {"validation": 400, "holdout": 2000}


def make_folders(parent: Path = Path()) -> None:
    """Make the two folders that the exercises fill in. Running it again loses none of the student's work.

    Args:
        parent: Where to make them. The notebook's own folder, unless given.

    Example:
        ```python
        make_folders()
        ```
    """
    ready_made("closest-to-pi", parent, renew=("problem.yaml",))
    ready_made("hard-pi", parent, renew=("description.md", "run.py", "truth.py"))


def ready_made(name: str, parent: Path = Path(), renew: Collection[str] = ()) -> Path:
    """The folder of one problem. Missing files are written, and edited ones are kept unless in `renew`."""
    original = _READY_MADE / name.replace("-", "_")
    files = {path.name: path.read_text(encoding="utf-8") for path in original.iterdir() if path.is_file()}
    if name == "rain":
        files |= _simulated_weather()
    for file, text in files.items():
        if file in renew or not (parent / name / file).exists():
            write_whole(parent / name / file, text)
    return parent / name


def _simulated_weather() -> dict[str, str]:
    """Only humidity says anything about rain, so no rule can do better than the baseline's."""
    files = {}
    for seed, (split, count) in enumerate(_DAYS.items()):
        rng = random.Random(seed)
        days = [{name: round(rng.uniform(-1, 1), 2) for name in _READINGS} for _ in range(count)]
        files[f"{split}.json"] = json.dumps(days)
        files[f"labels/{split}.json"] = json.dumps([day["humidity"] > rng.uniform(-1.5, 1.5) for day in days])
    return files
