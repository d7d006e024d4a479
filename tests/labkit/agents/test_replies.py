"""Code is found in replies as models really write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labkit.agents import extract_code

FIB = "def fib(n):\n    return [0, 1][:n]\n"
SHOW = "print(fib(2))\n"
PROGRAM = f"{FIB}\n{SHOW}"
WRONG = "def fib(n):\n    return []\n"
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
    "the wrong version that runs, then a fix that only defines": fenced(f"{WRONG}\n{SHOW}") + fenced(FIB),
    "the wrong version, its use, then the fix": fenced(WRONG) + fenced(SHOW) + fenced(FIB),
    "the wrong version, the fix, then its use": fenced(WRONG) + fenced(FIB) + fenced(SHOW),
    "a syntax error, then the fix": fenced("def fibonacci(n)\n    return []\n") + fenced(PROGRAM),
    "a missing package, then a fix without it": fenced("import absent\n" + OTHER) + fenced(PROGRAM),
    "a failing test, then the fix": fenced(WRONG) + fenced("assert fib(1) == [0]\n") + fenced(PROGRAM),
    "a wrong script, then the fix": fenced("n = int(input())\nprint(n)\n") + fenced(PROGRAM),
    "the fix is never closed": fenced(OTHER) + f"Fixed:\n```python\n{PROGRAM}",
    "the wrong version and the fix, both bare": f"Try:\n{OTHER}\nNo, that is wrong.\n\n{PROGRAM}",
    "the wrong version, then a bare fix": f"{fenced(OTHER)}No, that is wrong.\n\n{PROGRAM}",
    "the wrong line quoted, then the whole": fenced("return []\n") + fenced(PROGRAM),
    "a line that might be changed": fenced(PROGRAM) + "Or write:\n" + fenced("return [1, 1][:n]\n"),
    "a placeholder for the function": fenced(FIB) + fenced("def fib(n):\n    ...  # as above\n" + SHOW),
    "use with a made-up argument": fenced(PROGRAM) + fenced("print(fib(your_number))\n"),
    **{
        f"use from another file: {use!r}": fenced(PROGRAM) + "Use it like so:\n" + fenced(use)
        for use in [
            "from solution import fib\nprint(fib(int(input())))\n",
            "from solution import *\nprint(fib(5))\n",
            "from .my.module import fib as f\nprint(f(5))\n",
            "if __name__ == '__main__':\n    from solution import fib\n    print(fib(5))\n",
            "import solution\nprint(solution.fib(5))\n",
            "import pytest\nfrom fib import fib\n\ndef test_fib():\n    assert fib(1) == [0]\n",
        ]
    },
    "use from another file, first": fenced("from solution import fib\nprint(fib(5))\n") + fenced(PROGRAM),
    "its first line quoted": fenced(PROGRAM) + fenced("def fib(n):  # n is the length\n"),
    "its last line quoted": fenced(PROGRAM) + fenced("def fib(n):\n    ...\n    return numbers\n"),
    "answer tags inside a fence": fenced(f"<answer>\n{PROGRAM}</answer>\n", "xml") + "Done.",
    "two files in one block": fenced(f"{FIB}from solution import fib\n\n{SHOW}"),
    "answer tags": f"<answer>\n{PROGRAM}</answer>",
    "answer tags on the code's lines": f"<think>Easy.</think> <answer> {PROGRAM.strip()} </answer> Done.",
    "answer tags, indented": f"<answer>\n{indented(PROGRAM)}</answer>".replace("\n   \n", "\n\n"),
    "answer tags, never closed": f"Here it is. <answer>{PROGRAM}",
    "answer tags around a fence": f"<answer>{fenced(PROGRAM).strip()}</answer>",
    "answer tags between drafts": f"{fenced(OTHER)}<answer>{PROGRAM}</answer>Not:\n{fenced(OTHER)}",
    "answer tags twice": f"<answer>{OTHER}</answer> No. <answer>{PROGRAM}</answer>",
    "answer tags that are mentioned": f"I will use <answer> tags.\n<answer>{PROGRAM}</answer>",
    "answer tags that hold no program": fenced(PROGRAM) + "<answer>O(n)</answer>",
    "other tags": f"[PYTHON]\n{PROGRAM}[/PYTHON]",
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
        'print("<answer>x = 1</answer>")\n',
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


LOOP = "def total(xs):\n    t = 0\n    for x in xs:\n        t += x\n    return t\n"
HALVES = "import math\nSTEP = 2\ndef half(x): return x\ndef total(xs): return sum(map(half, xs))\n"


@pytest.mark.parametrize(
    "blocks",
    [
        [LOOP.replace("    return", "        return"), LOOP],
        [LOOP.replace("t += x\n", "t += x\n        break\n"), LOOP],
        [LOOP, "def total(xs): return 0\n", LOOP],
        ["total = lambda xs: 0\nassert total([1]) == 1\n", "total = lambda xs: sum(xs)\n"],
        ["def add_up(xs): return 0\nassert add_up([1]) == 1\n", LOOP + "assert total([1]) == 1\n"],
        [HALVES, "def half(x): return math.floor(x * STEP / 2)\nassert total([1]) == 1\n"],
        [
            "T = []\nfor i in range(9): T.append(i)\ndef total(xs): ...\n",
            "def total(xs): return T[sum(xs)]\nprint()",
        ],
        ["def add(a, b): return a + b\n", "from helpers import add\ndef total(xs): return add(*xs)\n"],
        ["from math import *\ndef total(xs): return 0\n", "def total(xs): return fsum(xs)\n"],
        ["def fsum(xs): return 0\n", "import math\ndef total(xs): return math.fsum(xs)\n"],
        [LOOP, "from solution import total\ndef main(): print(total(input()))\nmain()\n"],
        [LOOP, "import absent\ndef total(xs): return absent.total(xs)\n", LOOP],
        ["def total(xs): return 0\n", "import numpy\ndef total(xs): return sum(numpy.array(xs))\n"],
        [LOOP, "import solution\ndef main(): print(solution.total(input()))\nmain()\n"],
        ["def median(xs): return 0\n" + LOOP, "import numpy\ndef total(xs): return 2 * numpy.median(xs)\n"],
        ["def total(xs): return helper(xs)\n", "def helper(xs): return sum(xs)\n"],
    ],
)
def test_a_fix_takes_the_place_of_what_it_fixes_and_keeps_what_it_needs(blocks):
    names = {}
    exec(extract_code("And then:\n".join(map(fenced, blocks))), names)
    assert names["total"]([3, 4]) == 7


def test_a_script_is_replaced_by_a_whole_one_and_continued_by_a_part():
    reads, wrong, right = "n = int(input())\n", "print(n + 2)\n", "print(n * 2)\n"
    assert extract_code(fenced(reads + wrong) + fenced(reads + right)) == reads + right
    assert extract_code(fenced(reads) + fenced("n += 1\n" + right)) == f"{reads}\nn += 1\n{right}"


def test_a_block_on_one_line():
    assert extract_code("Run ```python print(1)``` to see.") == "print(1)\n"


def test_a_reply_cut_anywhere_gives_the_start_of_its_program_or_none():
    reply = f"<think>Hm.</think>Here:\n{fenced(PROGRAM)}Done."
    found = [extract_code(reply[:length]) for length in range(len(reply))]
    assert found[-1] == PROGRAM
    assert all(code is None or PROGRAM.startswith(code.rstrip()) for code in found)


PARTS = [
    "```",
    "```python",
    "~~~",
    "\n",
    "\n",
    "    ",
    "> ",
    "<think>",
    "</think>",
    "<answer>",
    FIB,
    SHOW,
    '"""',
    "Hi.",
]


@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=25).map("".join))
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
def test_any_text_gives_some_code_or_none(reply):
    code = extract_code(reply)
    assert code is None or code.strip()
