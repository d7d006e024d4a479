"""Hand a verifier's verdicts to the agreement report."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from labkit.episodes.answers import verdict_from
from labkit.episodes.episode import Episode

if TYPE_CHECKING:
    from labkit.agreement import Item, Judgement


def judgements(verdicts: Iterable[Any], labels: Iterable[Any]) -> list["Judgement"]:
    """Pair verdicts with other labels, for `labkit.agreement.measure`. A pending or broken one is left blank.

    Args:
        verdicts: What a verifier said of each episode.
        labels: For the same episodes, a person's True or False, or the environment's own reward.

    Example:
        ```python
        pairs = judgements(map(verifier, episodes), map(own_reward, episodes))
        print(measure(pairs, raters=["own reward"], labelled_by="simulated"))
        ```
    """
    from labkit.agreement import Judgement

    pairs = zip(verdicts, labels, strict=True)
    return [Judgement(_settled(one), _settled(other), row=row) for row, (one, other) in enumerate(pairs, 1)]


def items(verifier: Callable[[Episode], Any], episodes: Iterable[Episode]) -> list["Item"]:
    """Episodes for people to rate blind, in a `labkit.agreement.Study`. A pending one counts as not passed.

    Args:
        verifier: Any function of an episode.
        episodes: The episodes. Each item's id is its episode's position, from 0.

    Example:
        ```python
        sample = draw_sample(items(verifier, episodes), size=40)
        ```
    """
    from labkit.agreement import Item

    found = []
    for number, episode in enumerate(episodes):
        if (verdict := verdict_from(verifier(episode))).broken:
            raise ValueError(f"The verifier is broken on episode {number}: {verdict.reason}")
        found.append(Item(str(number), str(episode), verdict.ok))
    return found


def _settled(answer: object) -> bool | None:
    verdict = verdict_from(answer)
    return None if verdict.pending or verdict.broken else verdict.ok
