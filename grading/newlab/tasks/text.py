"""Text: the part of a web address that names a page."""

from labkit import Task

TASK = Task(
    goal="""
    Define `make_slug(title)`, which turns a page's title into the end of its web address.
    Keep the words, in lower case, and join them with hyphens.
    A word is a run of the letters a to z and digits, so punctuation only separates words.
    Keep at most 6 words. If there are none, return 'untitled'.
    """,
    function="make_slug",
    reference="""
import re

def make_slug(title):
    words = re.findall("[a-z0-9]+", title.lower())
    if len(words) == 0:
        return "untitled"
    return "-".join(words[:6])
""",
    examples=[("Ten easy soups",), ("How to mend a bike",), ("What I saw on the night train to Oslo",)],
    valid=lambda title: title.isascii(),
)
