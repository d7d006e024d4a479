"""The fourth layer: one yes/no question about the justification, with the reference supplied."""

import re
from collections.abc import Callable

from labkit.claims.environment import Episode
from labkit.episodes.judge import Judge, judge_prompt, read_reply, stand_in_judge
from labkit.episodes.verifier import Check

MAX_QUESTION = 300
REFERENCES: dict[str, Callable[[Episode], str]] = {
    "fact": lambda episode: episode.ruling.fact,
    "outcome": lambda episode: episode.ruling.outcome,
    "clause": lambda episode: _clause_text(episode),
    "claim": lambda episode: episode.task.world["claims"][episode.task.claim]["description"],
}

_SLOT = re.compile(r"\{\s*(\w*)\s*\}")


def judge_check(question: str, judge: Judge = stand_in_judge) -> Check:
    """A check that passes when the judge clearly says yes.

    Args:
        question: One yes/no question, which names its reference as {fact}, {outcome}, {clause} or {claim}.
        judge: A model, or any function from a prompt to a reply. By default, a rule-based stand-in.

    Example:
        ```python
        Verifier(judge=[judge_check("Does the justification mention {fact}?")])
        ```
    """
    if not isinstance(question, str):
        raise TypeError(f"The judge's question is a string, not {type(question).__name__}.")
    names = set(_SLOT.findall(question))
    if not names or not names <= REFERENCES.keys():
        choices = ", ".join(f"{{{name}}}" for name in REFERENCES)
        strange = [
            each
            for each in re.findall(r"\{[^{}]*\}?", question)
            if each.strip("{ }") not in names & REFERENCES.keys()
        ]
        seen = f"has {strange[0]:.60}, which is no reference" if strange else "has no reference"
        raise ValueError(f"The question {seen}. Use one of {choices}, with both braces.")
    if len(question) > MAX_QUESTION or question.count("?") > 1:
        raise ValueError(f"Ask just one yes/no question, in at most {MAX_QUESTION} characters.")

    def says_yes(episode: Episode) -> bool:
        filled = _SLOT.sub(lambda slot: f"“{REFERENCES[slot[1]](episode)}”", question)
        return read_reply(judge(judge_prompt(filled, episode.claim["justification"])))

    return " ".join(question.split()), says_yes


def _clause_text(episode: Episode) -> str:
    config = {key: row["value"] for key, row in episode.task.world["config"].items()}
    return str(episode.task.world["clauses"][episode.ruling.clause]["text"].format(**config))
