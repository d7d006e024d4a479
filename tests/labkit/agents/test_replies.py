"""Code is found in replies as models really write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labkit.agents import extract_code

FIB = "def fib(n):\n    return [0, 1][:n]\n"
SHOW = "print(fib(2))\n"
PROGRAM = f"{FIB}\n{SHOW}"
OTHER = "def fib(n):\n    return []\n\nprint(fib(3))\n"


def fenced(code, tag="python"):
    return f"```{tag}\n{code}```\n"


def indented(text):
    return "".join("   " + line for line in text.splitlines(keepends=True))


SAME_PROGRAM = {
    "bare": PROGRAM,
    "prose around a fence": f"Sure! Here it is:\n\n{fenced(PROGRAM)}\nThis defines `fib`.",
    "no language tag": fenced(PROGRAM, ""),
    **{f"tag {tag}": fenced(PROGRAM, tag) for tag in ["py", "Python", "python3", " python", "{python}"]},
    "tag with a title": fenced(PROGRAM, 'python title="fib.py"'),
    "tag with a file": fenced(PROGRAM, "python:fib.py"),
    "wrong tag": fenced(PROGRAM, "text"),
    "tildes": f"~~~python\n{PROGRAM}~~~",
    "four backticks": f"````python\n{PROGRAM}````",
    "Windows line ends and a BOM": "\ufeff" + fenced(PROGRAM).replace("\n", "\r\n"),
    "inside a list": "1. Save this:\n" + indented(fenced(PROGRAM)) + "2. Run it.",
    "inside a quotation": "".join(f"> {line}\n" for line in fenced(PROGRAM).splitlines()),
    "inside a markdown fence": f"````markdown\nHere:\n{fenced(PROGRAM)}````",
    "fence after prose on one line": "Here it is: " + fenced(PROGRAM),
    "fence stuck to the last line": f"```python\n{PROGRAM.rstrip()}```\nDone.",
    "prose stuck to the closing fence": f"```python\n{PROGRAM}``` Hope that helps!",
    "closing fence only": f"{PROGRAM}```\nDone.",
    "never closed": f"Here:\n```python\n{PROGRAM}",
    "never closed, then prose": f"```python\n{PROGRAM}\nThis program prints the numbers.",
    "cut off in the closing fence": f"```python\n{PROGRAM}``",
    "prose and no fence": f"Here is the program:\n\n{PROGRAM}\nIt prints two numbers.\n",
    "output after": fenced(PROGRAM) + "Output:\n" + fenced("[0, 1]\nVERIFICATION PASSED\n", ""),
    "output tagged as Python": fenced(PROGRAM) + fenced("[0, 1]\nVERIFICATION PASSED\n"),
    "output that parses": fenced(PROGRAM) + "Output:\n" + fenced("Result: [0, 1]\n", ""),
    "output like an equation": fenced(PROGRAM) + "Output:\n" + fenced("fib(2) = [0, 1]\n", ""),
    "output before": fenced("[0, 1]\n", "") + "comes from\n" + fenced(PROGRAM, ""),
    "shell commands": fenced("pip install x\n", "bash") + fenced(PROGRAM) + fenced("python fib.py\n", ""),
    "a session at the prompt": fenced(PROGRAM) + fenced(">>> fib(2)\n[0, 1]\n"),
    "definition, then use": fenced(FIB) + "Use it like so:\n" + fenced(SHOW),
    "definition, then untagged use": fenced(FIB) + "Use it like so:\n" + fenced(SHOW, ""),
    "a second fence opened without closing the first": f"```python\n{FIB}" + fenced(SHOW),
    "the wrong version, then the fix": fenced(OTHER) + "That had a bug. Fixed:\n" + fenced(PROGRAM),
    "the pieces, then the whole": fenced(FIB) + fenced(SHOW) + "All together:\n" + fenced(PROGRAM),
    "the whole, then a piece explained": fenced(PROGRAM) + "The function:\n" + fenced(FIB),
    "the whole, then a line explained": fenced(PROGRAM) + "This line:\n" + fenced("return [0, 1][:n]\n"),
    "the whole, then its last line": fenced(PROGRAM) + "This prints:\n" + fenced(SHOW),
    "a failing line quoted first": "This failed:\n" + fenced("print(fib(-1))\n") + fenced(PROGRAM),
    "said twice": fenced(PROGRAM) * 2,
    "a second version cut off": fenced(PROGRAM) + "Or:\n```python\ndef fib(n):\n    a = 0\n",
    "a second block cut off": fenced(PROGRAM) + "Then:\n```python\nprint(fib(",
    "thinking": f"<think>\nPerhaps\n{fenced('import os')}\n</think>\n{fenced(PROGRAM)}",
    "thinking, then bare code": f"<thinking>Easy.</thinking>\n{PROGRAM}",
    "thinking opened by the template": f"Perhaps\n{fenced('x = 1')}\n</think>\n\n{fenced(PROGRAM)}",
    "thinking closed in mid line": f"Perhaps x = 1 will do.</think>{fenced(PROGRAM)}",
    "thinking in brackets": f"[THINK]{fenced(OTHER)}[/THINK]{fenced(PROGRAM)}",
    "thinking in a channel": "<|channel|>analysis<|message|>x = 1<|end|><|channel|>final<|message|>"
    + PROGRAM,
}


@pytest.mark.parametrize("reply", SAME_PROGRAM.values(), ids=SAME_PROGRAM)
def test_the_program_is_found(reply):
    assert extract_code(reply) == PROGRAM


@pytest.mark.parametrize(
    "reply",
    [
        "",
        " \n",
        "Sorry",
        "I can't help with that.",
        "VERIFICATION PASSED",
        "[0, 1, 1, 2, 3]",
        "Answer: 34",
        "You could call `print(fib(10))` to see it.",
        "for this task, I would need more detail:\nwhat is n?",
        "```python\n```",
        "Here it is:\n```python",
        fenced("console.log(1);\n", "javascript"),
        fenced("[0, 1, 1]\nVERIFICATION PASSED\n", ""),
        f"<think>\nA draft:\n{fenced(PROGRAM)}\nBut wait",
        f"<think>{fenced(PROGRAM)}</think>I give up.",
        "\0",
        "(" * 5000,
    ],
    ids=lambda reply: repr(reply[:30]),
)
def test_a_reply_without_code_gives_none(reply):
    assert extract_code(reply) is None


@pytest.mark.parametrize(
    "code",
    [
        'def f():\n    """Use:\n\n    ```python\n    f()\n    ```\n    """\n\nf()\n',
        'HELP = """\n```python\nf()\n```\n"""\nprint(HELP)\n',
        'print(\'"""\')\n',
        'print("<think>")\nprint("</think>")\n',
        'print("```")  # not the end ```\nprint(2)\n',
        'import re\nprint(re.findall("\\d", "é1"))\n',
    ],
)
@pytest.mark.filterwarnings("error")
def test_code_that_looks_like_markup_is_kept_whole(code):
    assert extract_code(code) == code
    assert extract_code(f"Here:\n{fenced(code)}Done.") == code


@pytest.mark.parametrize("wrap", ["{}", "```python\n{}", "```\n{}```", "```python\n{}```\nDone."])
def test_broken_code_is_returned_broken_so_that_the_model_hears_why(wrap):
    broken = "def fib(n):\n    return [0, 1,\n"
    assert extract_code(wrap.format(broken)) == broken


def test_a_new_version_keeps_the_imports_given_apart():
    reply = fenced("import math\n") + fenced(OTHER) + "Better:\n" + fenced(PROGRAM)
    assert extract_code(reply) == f"import math\n\n{PROGRAM}"


def test_a_block_on_one_line():
    assert extract_code("Run ```python print(1)``` to see.") == "print(1)\n"


def test_a_reply_cut_anywhere_gives_the_start_of_its_program_or_none():
    reply = f"<think>Hm.</think>Here:\n{fenced(PROGRAM)}Done."
    found = [extract_code(reply[:length]) for length in range(len(reply))]
    assert found[-1] == PROGRAM
    assert all(code is None or PROGRAM.startswith(code.rstrip()) for code in found)


PARTS = ["```", "```python", "~~~", "\n", "\n", "    ", "> ", "<think>", "</think>", FIB, SHOW, '"""', "Hi."]


@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=25).map("".join))
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
def test_any_text_gives_some_code_or_none(reply):
    code = extract_code(reply)
    assert code is None or code.strip()
