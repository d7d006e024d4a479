"""The line of a lab's first cell that says how to install labkit. A handout puts its own address there."""

import re

_LINE = re.compile(r'(?m)^( +raise RuntimeError\("labkit is missing\. ).*("\) from None)$')


def with_advice(source: str, advice: str) -> str:
    """A cell's text with `advice` in that line, if it has one."""
    quoted = advice.replace("\\", "\\\\").replace('"', '\\"')
    return _LINE.sub(lambda line: line[1] + quoted + line[2], source)


def same_but_for_advice(one: str, other: str) -> bool:
    return with_advice(one, "").strip() == with_advice(other, "").strip()
