"""Read `problem.yaml`, with hillclimb's keys and their meanings."""

import difflib
import math
import re
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from labkit.files.validating import Validator, WrongKey
from labkit.files.yaml_text import parse_yaml
from labkit.problems.errors import ProblemError
from labkit.problems.text import read_text

MAX_SETTINGS_CHARACTERS = 100_000

# Keys that hillclimb reads and that cannot change a score here.
_UNUSED = frozenset(
    {
        *("allow_internet_during_solution", "allow_network", "fingerprint", "interface", "landscape", "plot"),
        *("report", "requirements", "score_function", "solution_kind", "surface_metrics", "time_budget_s"),
        *("unit_tests", "written_by"),
    }
)
_PATHS = "a path or a list of paths, such as [hidden]"
_EXPECTED = {
    "metric": "a name for the score, such as `metric: digits-correct`",
    "higher_is_better": "true or false, without quotes",
    "holdout": "true or false, without quotes",
    "baseline": "a number such as 0.5, or a file such as baseline.py",
    "baseline_files": "a mapping, such as {submission.csv: sample.csv}",
    "chart_baselines": "a mapping from a label to a number",
    "evaluation": "a mapping of n_replicates (1 or more), noise_k and min_improvement (0 or more)",
    "holdout_inputs": _PATHS,
    "output_artifacts": _PATHS,
    "private": _PATHS,
    "run": "a script such as run.py, or a list of arguments",
    "score": "a script such as verify.py, or a list of arguments",
    "time_limit_s": "a number of seconds above 0, such as 30",
}


@dataclass(frozen=True)
class Evaluation:
    """How a search keeps from climbing noise."""

    n_replicates: int = 1
    noise_k: float = 0
    min_improvement: float = 0

    def __post_init__(self) -> None:
        if self.n_replicates < 1 or min(self.noise_k, self.min_improvement) < 0:
            raise ValueError("is too small")


@dataclass(frozen=True)
class Settings:
    metric: str
    higher_is_better: bool
    problem_id: str = ""
    description: str = "description.md"
    contract: str | None = None
    verifier: str = "verifier.sh"
    score: tuple[str, ...] = ()
    run: tuple[str, ...] = ()
    private: tuple[str, ...] = ()
    holdout: bool = False
    holdout_inputs: tuple[str, ...] = ()
    time_limit_s: float | None = None
    baseline: float | str | None = None
    baseline_files: dict[str, str] = field(default_factory=dict)
    chart_baselines: dict[str, float] = field(default_factory=dict)
    output_artifacts: tuple[str, ...] = ()
    data_dir: str | None = None
    evaluation: Evaluation = field(default_factory=Evaluation)

    def __post_init__(self) -> None:
        if self.time_limit_s is not None and self.time_limit_s <= 0:
            raise WrongKey("time_limit_s", "is too small")


def _name(value: Any, _: Any = None) -> str:
    """YAML reads a name such as 2024 as a number."""
    if type(value) not in (str, int, float) or value == "" or "\0" in str(value):
        raise ValueError("is not a name")
    return str(value)


def _number(value: Any, _: Any = None) -> float:
    """YAML reads 1e-3 as text."""
    if isinstance(value, bool) or not math.isfinite(number := float(value)):
        raise ValueError("is not a number")
    return number


def _number_or_name(value: Any, _: Any) -> float | str:
    try:
        return _number(value)
    except ValueError:
        return _name(value)


def _validator() -> Validator:
    validator = Validator()
    hooks = validator.converter
    hooks.register_structure_hook(str, _name)
    hooks.register_structure_hook(float, _number)
    hooks.register_structure_hook(str | None, _name)
    hooks.register_structure_hook(float | None, _number)
    hooks.register_structure_hook(float | str | None, _number_or_name)
    names = hooks.get_structure_hook(tuple[str, ...])
    hooks.register_structure_hook_func(
        lambda kind: kind == tuple[str, ...], lambda it, kind: names([it] if type(it) is str else it, kind)
    )
    return validator


_VALIDATOR = _validator()
_KEYS = [each.name for each in fields(Settings)]


def read_settings(path: Path) -> tuple[Settings, list[str]]:
    """The settings, and notes on anything in them that is ignored."""
    keys = _read_mapping(path)
    if isinstance(keys.get("lower_is_better"), bool):
        keys.setdefault("higher_is_better", not keys.pop("lower_is_better"))
    try:
        settings = _VALIDATOR.read({key: keys[key] for key in _KEYS if key in keys}, Settings)
    except WrongKey as wrong:
        raise ProblemError(f"{path}: {_explain(str(wrong.key[0]), keys)}") from None
    _check_together(settings, path)
    return settings, _notes(keys)


def _read_mapping(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if len(text) > MAX_SETTINGS_CHARACTERS:
        raise ProblemError(f"{path} is over {MAX_SETTINGS_CHARACTERS:,} characters. Keep data in data/.")
    keys = parse_yaml(_as_meant(text), path, error=ProblemError)
    if not isinstance(keys, dict | None):
        raise ProblemError(f"{path} must hold one `key: value` a line, with a space after the colon.")
    return {str(key): value for key, value in (keys or {}).items() if value is not None}


def _as_meant(text: str) -> str:
    """Undo what chats, web pages and word processors do to pasted text, and the tabs that YAML forbids."""
    text = text.translate({0xA0: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None, 0x1A: None})
    text = re.sub(r"(?m)^```\w*[ ]*$", "", text)
    return re.sub(r"(?<=[\s\[,{])[“‘]([^\n\"“”]*?)[”’](?=[\s\],}:]|$)", r'"\1"', text.replace("\t", "  "))


def _explain(key: str, keys: dict[str, Any]) -> str:
    expected = _EXPECTED.get(key, "a name or a path")
    if key in keys:
        found = "" if isinstance(keys[key], list | dict) else f", not {str(keys[key])[:60]!r}"
        return f"`{key}:` must be {expected}{found}."
    spelt = [other for other in keys if _closest_key(other) == key]
    fix = f"Rename `{spelt[0]}:` to `{key}:`." if spelt else f"Add it: {expected}."
    return f"`{key}:` is missing. {fix}"


def _check_together(settings: Settings, path: Path) -> None:
    for key in ("private", "holdout_inputs", "run"):
        if getattr(settings, key) and not settings.score:
            raise ProblemError(
                f"{path}: `{key}:` needs a scorer that runs apart from the solution. Add `score: verify.py`. "
                "A solution can read whatever the verifier script that starts it can read."
            )
    if settings.holdout_inputs and not settings.holdout:
        raise ProblemError(f"{path}: `holdout_inputs:` needs a holdout split. Add `holdout: true`.")


def _closest_key(key: str) -> str | None:
    matches = difflib.get_close_matches(key.lower(), [*_KEYS, *_UNUSED], n=1, cutoff=0.8)
    return matches[0] if matches else None


def _notes(keys: dict[str, Any]) -> list[str]:
    notes = [
        f"`{key}:` is ignored. Did you mean `{meant}:`?"
        for key in keys
        if key not in _KEYS and key not in _UNUSED and (meant := _closest_key(key))
    ]
    if "unit_tests" in keys:
        notes.append("`unit_tests:` is ignored here. hillclimb also runs them, and may fail a solution.")
    if keys.get("allow_internet_during_solution") or keys.get("allow_network"):
        notes.append("The problem asks for the internet, which a confined solution never has.")
    if "time_limit_s" in keys and "score" not in keys:
        notes.append("`time_limit_s:` holds here, but hillclimb applies it only together with `score:`.")
    return notes
