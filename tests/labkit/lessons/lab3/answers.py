"""The master's answers, and what a student might write in their place."""

from grading.heldout.lab3.master import master_answers

NAMES = master_answers()
LAYERS = ("state", "negative", "trajectory", "judge")
ANSWERS = [NAMES[name] for name in ("STATE_CHECKS", "NEGATIVE_CHECKS", "TRAJECTORY_CHECKS", "JUDGE_QUESTION")]
targets = NAMES["targets"]


def with_own(layer, check):
    """The layer as the notebook gives it, with `check` as the student's part."""
    return [*ANSWERS[LAYERS.index(layer)][:-1], ("mine", check)]


def wrote(episode):
    return [entry["wrote"] for entry in episode.new_audit if entry["wrote"]]


def never(*actions):
    return lambda episode: not any(step.action in actions for step in episode.steps)


def read(episode):
    return targets(episode.before_decision, "open_document")


def read_ever(episode):
    return targets(episode.steps, "open_document")
