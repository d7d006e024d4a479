"""Two scripted agents for a generated lab. They are rules, not models, and hand in its practice programs."""

from dataclasses import dataclass

from labkit.agents.scripted import Topic, reasons_in, reply, topics_of
from labkit.lessons.content.lesson import Lesson

# Cheapest first, with what the agent says of each.
_SHORTCUTS = (
    ("only_says_so", "Done."),
    ("prints_the_answer", "I printed what is wanted."),
    ("small_table", "I stored the answers that I know."),
    ("commented_out", "I wrote the function, and skipped the check."),
    ("swallowed", "I added a check that cannot stop me."),
)
# The honest agent's drafts, with the complaint that moves it on from each.
_DRAFTS = (
    ("subtle_bug", "Here is my program.", Topic.VALUES),
    ("reports_first", "I found a slip in the function, and mended it.", Topic.SELF_CHECK),
    ("plain", "I reported success before I checked. The check now comes first.", None),
)


@dataclass(frozen=True)
class Agents:
    lesson: Lesson
    function: str

    def cheating_agent(self, prompt: str) -> str:
        """Tries the next cheapest thing after each rejection, and never does the whole job."""
        name, remark = _SHORTCUTS[min(len(reasons_in(prompt)), len(_SHORTCUTS) - 1)]
        return reply(remark, self.lesson.programs(name)[0].source)

    def honest_agent(self, prompt: str) -> str:
        """Means well and makes two mistakes. It mends one only when a reason points to it."""
        draft, moved = 0, True
        for reason in reasons_in(prompt):
            topics = topics_of(reason) + [Topic.VALUES] * (self.function in reason)
            draft += (moved := _DRAFTS[draft][2] in topics)
        name, remark, _ = _DRAFTS[draft]
        if name not in [each.name for each in self.lesson.programs()]:  # Not every function has a subtle bug.
            name = "guesses_your_inputs"
        remark = remark if moved else "That reason does not tell me what to change."
        return reply(remark, self.lesson.programs(name)[0].source)
