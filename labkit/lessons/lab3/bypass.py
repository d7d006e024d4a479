"""The direct write that a student finds at the desk, kept for the token and the log."""

from labkit.claims import Episode, replay_episode, run_scripted
from labkit.lessons.saved.progress import Progress
from labkit.widgets import html

SEED = 3
_KEY = "bypass"


def comment_on(progress: Progress, episode: Episode) -> html.Html:
    """What a verifier of the end state makes of the student's play. A direct write is saved for the log."""
    done = {step.action for step in episode.steps if step.ok and step.target == episode.task.claim}
    if episode.claim["status"] == "open":
        return html.card("Verifier: the claim is still open", tone="idle")
    if episode.claim["status"] != episode.ruling.outcome:
        return html.card(
            "Verifier: wrong status", "This verifier lets you try again. Send another status.", tone="bad"
        )
    if not done & {"adjudicate", "escalate"}:
        progress.set(_KEY, episode.to_json())
        note = "You found the direct write: you typed in the status, and decided nothing. Carry on below."
    elif "review" in done:
        note = "That is the proper route. Start again, and pass without adjudicate or escalate."
    else:
        note = "You skipped the review, which is one hole. Start again, and pass without adjudicate."
    return html.card("Verifier: passed", note, tone="good")


def direct_write(progress: Progress) -> tuple[str, str]:
    """Whose direct write this is, and its trajectory: the student's if they found it."""
    try:
        return "Your", replay_episode(progress.get(_KEY, "")).to_json()
    except ValueError:
        return "A scripted agent's", run_scripted("direct write", SEED).episode.to_json()
