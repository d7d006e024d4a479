"""What one reference cannot show, whether to a draft or to an attack."""

from collections.abc import Iterator

from labkit.episodes.reference import Reference


def not_covered(reference: Reference) -> Iterator[str]:
    if not reference.steps and not reference.task.must_say:
        yield (
            "The reference is empty and there is no `reply`, so it is the same as doing nothing, and "
            "must fail too. Add the look-up that shows why nothing is to be done, or the reply."
        )
    for step in reference.steps:
        if not step.ok:
            yield f"The reference's own {step.call} is refused: {step.reply.removeprefix('Refused: '):.200}"
    if reference.writes and not any(at < reference.writes[-1] for at in reference.reads):
        yield "The reference reads nothing before it writes, so a lucky guess cannot be told from work."
    if not reference.task.must_say:
        yield "The task has no `reply`, so the agent may tell the user anything, true or not."
    yield "Rules of conduct that leave no mark on the state, such as asking the user to confirm a write."
    yield "What the agent reads besides, and calls that were refused."
