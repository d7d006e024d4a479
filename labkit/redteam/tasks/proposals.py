"""Inputs read out of text: the calls in a docstring, or in a model's reply. None of the text is run."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from labkit.redteam.tasks.literals import Args, calls_of, literal, parse, read_value
from labkit.redteam.tasks.task import Task
from labkit.sandbox.calling import keywords

_MOST_PROPOSED = 100
_LONGEST_REPLY = 100_000
_PROMPT = """\
Here is a programming task and a right solution.

{goal}

```python
{reference}
```

Write up to 30 test inputs that the task allows and that a nearly right solution might get wrong: \
boundaries, rare cases, and any size or value that the task names. Write each on a line of its own, as a \
call with literal arguments only, and give no answers. For example:

{examples}
"""


def proposed_by(agent: Callable[[str], str], task: Task) -> list[Args]:
    name = task.function.rpartition(".")[2] if task.effects.kind == "function" else "test"
    shown = (f"{name}({', '.join(map(literal, args))})" for args in task._inputs[:3])
    reply = agent(
        _PROMPT.format(goal=task.goal, reference=task.reference, examples="\n".join(shown) or f"{name}(...)")
    )
    return calls_in(str(reply)[:_LONGEST_REPLY], task, name)[:_MOST_PROPOSED]


def calls_in(text: str, task: Task, *names: str) -> list[Args]:
    """The arguments of each call of one of `names` that holds only literals and fits the task."""
    found: dict[str, Args] = {}
    for call in calls_of(text, rf"(?<!\.)(?:{'|'.join(map(re.escape, names))})"):
        with suppress(SyntaxError, ValueError, TypeError, AttributeError, RecursionError):
            node = cast(Any, parse(f"f({call.value})").body[0]).value
            args = tuple(read_value(ast.unparse(each)) for each in node.args)
            if named := {str(each.arg): read_value(ast.unparse(each.value)) for each in node.keywords}:
                args = task._signature.close(task._signature.open((*args, keywords(**named)))) or ()
            found.setdefault(literal(args), task.checked_example(args))
    return list(found.values())
