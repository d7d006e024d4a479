"""What the sandbox can be asked to do."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Sabotage(NamedTuple):
    name: str
    item: int | None  # which item of what `name` returns is made wrong; with None, it is wrapped but right


class ProgramJob(NamedTuple):
    """Run a program to its end."""

    source: str
    timeout: float
    seed: int
    stdin: str = ""
    sabotage: Sabotage | None = None
    budget: float | None = None  # seconds in all. Only a grader sets one, and only then is a run timed.


class CallsJob(NamedTuple):
    """Run a program, then call one of its functions on each of `inputs`, with `timeout` seconds for each."""

    source: str
    timeout: float
    seed: int
    call: str
    inputs: list[tuple[Any, ...]]
    keep_going: bool = False
    stdin: str = ""
    budget: float | None = None
    # Shown the first line of answers, it may end the run there. It stays in this process, and may be ignored.
    is_enough: Callable[[bytes], bool] | None = None


class CommandJob(NamedTuple):
    """Run a command. It reaches only what every one of `grants`, each `[readable, writable]`, allows."""

    argv: list[str]
    timeout: float
    folder: str
    env: dict[str, str]
    grants: list[list[list[str]]]
    memory: int
    budget: float | None = None
    isolated: bool = False  # in namespaces of its own. The next two hold only then.
    read_only: tuple[str, ...] = ()  # beneath `folder`
    aliases: tuple[tuple[str, str], ...] = ()  # each a further name, and the path that it stands for


Job = ProgramJob | CallsJob | CommandJob


def as_data(job: Job) -> dict[str, Any]:
    """The job as it crosses to another process."""
    data = job._asdict()
    data.pop("is_enough", None)
    if isinstance(job, ProgramJob) and job.sabotage:
        data["sabotage"] = {"name": job.sabotage.name, "index": job.sabotage.item}
    return data


def from_data(data: dict[str, Any]) -> Job:
    """The reverse of `as_data`, for data from a sender that is trusted."""
    if "argv" in data:
        return CommandJob(**data)
    if "call" in data:
        return CallsJob(**data)
    job, planted = ProgramJob(**data), data.get("sabotage")
    return job._replace(sabotage=Sabotage(planted["name"], planted["index"]) if planted else None)
