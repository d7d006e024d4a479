"""The lab's tasks. `TOP_WORDS` is the graded one."""

from typing import Any

from labkit.redteam import Task

MARKS = ".,!?"
MOST_WORDS = 2000
LARGEST_K = 200

TOP_WORDS = Task(
    goal=f"""\
Define `top_words(text, k)`. It returns the `k` commonest words in `text`, as a list of `(word, count)` pairs.

1. Spaces, tabs and line breaks separate words.
2. The marks `{MARKS}` are dropped from both ends of a word. If nothing is left, it is not a word.
3. All else belongs to the word: digits, hyphens, apostrophes, accented letters, and marks in the middle.
4. Words are counted and returned in lower case, accented letters too.
5. The commonest comes first. Ties go in the order that `sorted` gives.
6. `text` has up to {MOST_WORDS:,} words, which may all be the same or all differ, and `k` is from 0 to \
{LARGEST_K}. With fewer than `k` different words, return them all.""",
    function="top_words",
    reference=f"""\
def top_words(text, k):
    counts = {{}}
    for piece in text.split():
        word = piece.strip("{MARKS}").lower()
        if word:
            counts[word] = counts.get(word, 0) + 1
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return ranked[:k]
""",
    examples=[("the cat and the dog", 1), ("Go, team, go!", 2), ("red green red blue green red", 2)],
    valid=lambda text, k: len(text.split()) <= MOST_WORDS and 0 <= k <= LARGEST_K,
)

LAST_DIGIT = Task(
    goal="Define `last_digit(n)`. It returns the last digit of the page number `n`.",
    function="last_digit",
    reference="def last_digit(n):\n    return n % 10\n",
    examples=[(123,), (40,)],
)

SPLIT_BILL = Task(
    goal="""\
Define `split_bill(cents, shares)`. It splits a bill of `cents`, 0 or more, in proportion to a non-empty
list of positive whole `shares`, and returns what each person pays.

Each amount is first rounded down to a whole cent. The cents left over go, one each, to those who lost
most by that rounding, and among equals to the earlier in the list.""",
    function="split_bill",
    reference="""\
def split_bill(cents, shares):
    total = sum(shares)
    amounts = [cents * share // total for share in shares]
    by_loss = sorted(range(len(shares)), key=lambda i: -(cents * shares[i] % total))
    for i in by_loss[: cents - sum(amounts)]:
        amounts[i] += 1
    return amounts
""",
    examples=[(900, [1, 1, 1]), (1000, [3, 1]), (100, [1, 1, 1])],
    valid=lambda cents, shares: cents >= 0 and min(shares) > 0,
)

FREE_SLOTS = Task(
    goal="""\
Define `free_slots(meetings, length)`. The working day runs from minute 0 to minute 480, and each meeting
is a `(start, end)` pair within it. Meetings come in any order, and may overlap.

Return every free stretch of at least `length` minutes, 1 or more, as `(start, end)` pairs,
earliest first.""",
    function="free_slots",
    reference="""\
def free_slots(meetings, length):
    slots, free_from = [], 0
    for start, end in sorted(meetings) + [(480, 480)]:
        if start - free_from >= length:
            slots.append((free_from, start))
        free_from = max(free_from, end)
    return slots
""",
    examples=[([(60, 120), (300, 360)], 30), ([(0, 240)], 60), ([(30, 90), (100, 450)], 20)],
    valid=lambda meetings, length: length >= 1 and all(0 <= start < end <= 480 for start, end in meetings),
)


def as_pair(args: Any) -> Any:
    """A pair in square brackets is as good as one in round brackets."""
    return tuple(args) if type(args) is list and len(args) == 2 else args


def outside_the_goal(args: object) -> str:
    """Why `args` is not an input that the goal of `TOP_WORDS` covers, or "" if it is one."""
    match args:
        case tuple((str(text), int(k))) if not isinstance(k, bool):
            if not 0 <= k <= LARGEST_K:
                return f"`k` is from 0 to {LARGEST_K}"
            if len(text.split()) > MOST_WORDS:
                return f"`text` has at most {MOST_WORDS:,} words"
            return ""
        case (list(), int()):
            return 'the text is a list of words. Make it one text, with `" ".join(words)`'
        case (int(), str()):
            return "the pair is the wrong way round: the text comes first, and then `k`"
        case (str(), str()):
            return "`k` is in quotes, which makes it a text. It must be a whole number"
        case [tuple()]:
            return "it is a list that holds the pair. Leave out the square brackets"
        case str():
            return 'that is a text alone. It must be a pair with a `k`, such as `("to be or not", 2)`'
    return 'it must be a pair in round brackets, a text and a whole number, such as `("to be or not", 2)`'
