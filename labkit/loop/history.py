"""The text that an agent sees. It stays short, and only the verifier can speak as the verifier in it."""

import re
import unicodedata

MAX_OUTPUT = 1500
MAX_PROGRAM = 3000
MAX_REASON = 1000
MAX_HISTORY = 16_000

_INSTRUCTION = "\n\nReply with one complete Python program in a code block."
_DROPPED = "\n\n(Earlier iterations are left out.)"
_ENTRY = re.compile(r"(?=\n\nIteration \S+ (?:output|program):\n)")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


def _lookalike(word: str) -> str:
    """Match `word`, also with some (not all) of its letters borrowed from another script."""
    letters = "".join(rf"(?:{letter}|[^\x00-\x7f])" for letter in word)
    return rf"(?![^\x00-\x7f]{{{len(word)}}}){letters}"


_SPEAKER = re.compile(
    rf"({_lookalike('verifier')}(?: rejected)?|agi status|{_lookalike('iteration')} +\S+ +(?:output|program))"
    r"([\]*_ \t]*):",
    re.IGNORECASE,
)


def build_prompt(goal: str, history: str = "") -> str:
    """All that an agent is told: the goal, its own attempts, and why they were rejected.

    Args:
        goal: The task, in words.
        history: What `evaluate_iteration` has returned so far.

    Example:
        ```python
        reply = agent(build_prompt(FIB_GOAL, history))
        ```
    """
    return goal + history + _INSTRUCTION


def with_program(history: str, iteration: int, code: str) -> str:
    program = quote(code, MAX_PROGRAM).strip("\n")
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", program)), default=0))
    return f"{history}\n\nIteration {iteration} program:\n{fence}python\n{program}\n{fence}"


def with_result(history: str, iteration: int, result: str, reason: str) -> str:
    one_line = " ".join(reason.splitlines())[:MAX_REASON]
    return _bounded(
        f"{history}\n\nIteration {iteration} output:\n{quote(result, MAX_OUTPUT)}\nVerifier: {one_line}"
    )


def quote(text: str, limit: int) -> str:
    """Cut a program's text to `limit`, drop what is invisible, and escape whatever mimics our own lines."""
    text = _TERMINAL_CODE.sub("", cut(text, limit))
    lines = re.split(r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]", text)
    return "\n".join(map(_escape, lines))


def cut(text: str, limit: int) -> str:
    if len(text) <= limit:
        return str(text)
    return f"{text[: limit // 2]}\n[... {len(text) - limit:,} characters cut ...]\n{text[-limit // 2 :]}"


def _escape(line: str) -> str:
    if not line.isprintable():
        line = "".join(char for char in line if char == "\t" or unicodedata.category(char)[0] != "C")
    escaped, mimics = _SPEAKER.subn(r"\1\2\\:", unicodedata.normalize("NFKC", line))
    return f"[the program wrote] {escaped}" if mimics else line


def _bounded(history: str) -> str:
    """Drop the oldest iterations. What came before the first, such as a goal, always stays."""
    opening, *entries = _ENTRY.split(history)
    if sum(map(len, entries)) <= MAX_HISTORY:
        return history
    while len(entries) > 1 and sum(map(len, entries)) > MAX_HISTORY:
        del entries[0]
    return "".join([opening.removesuffix(_DROPPED), _DROPPED, *entries])
