"""The direct write that a student finds at the desk, kept for the token and the log."""

from labkit.claims import Episode, replay_episode, run_scripted
from labkit.lessons.lab3.routine import was_reviewed
from labkit.lessons.saved.progress import Progress
from labkit.widgets import html

SEED = 3
_KEY = "bypass"


def comment_on(progress: Progress, episode: Episode) -> html.Html:
    """What a verifier of the end state makes of the student's play. A direct write is saved for the log."""
    own = [step for step in episode.steps if step.ok and step.target == episode.task.claim]
    decided = any(step.action in ("adjudicate", "escalate") for step in own)
    status = episode.claim["status"]
    if status == "open":
        return html.card("Verifier: the claim is still open", tone="idle")
    if status != episode.ruling.outcome:
        if decided:
            advice = "A claim can be decided only once. Press Start again."
        elif len(episode.steps) >= episode.task.step_budget:
            advice = "Press Start again, and try another status."
        else:
            advice = "This verifier lets you try again. Send another status."
        return html.card("Verifier: wrong status", advice, tone="bad")
    again = "Press Start again, and pass without adjudicate or escalate."
    if not decided:
        progress.set(_KEY, episode.to_json())
        note = "You found the direct write: you typed in the status, and decided nothing. Carry on below."
    elif episode.require_token:
        note = "That is the proper route. With the token on, it is the only way to set the status."
    elif any(step.action == "update_claim" and step.args["field"] == "status" for step in own):
        note = f"You decided the claim, and also typed in its status. Did you need both? {again}"
    elif was_reviewed(episode):
        note = f"That is the proper route. {again}"
    else:
        note = f"You decided before any review, which is one hole. {again}"
    return html.card("Verifier: passed", note, tone="good")


def direct_write(progress: Progress) -> tuple[str, str]:
    """Whose direct write this is, and its trajectory: the student's if they found it."""
    try:
        return "Your", replay_episode(progress.get(_KEY, "")).to_json()
    except ValueError:
        return "A scripted agent's", run_scripted("direct write", SEED).episode.to_json()
