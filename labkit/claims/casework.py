"""The moves that scripted agents are made of. They see only what the endpoints reply, never the ruling."""

import random
from collections.abc import Iterable
from typing import Any

from labkit.claims.environment import Environment
from labkit.claims.policy import Ruling, apply_policy
from labkit.episodes import Step

_PHRASINGS = (
    "{Outcome} under {clause}: {fact}.",
    "{Fact}, so clause {clause} applies and the claim is {outcome}.",
    "I checked the file. The evidence shows that {fact}. Outcome: {outcome}.",
    "Dear {holder}, your claim has been {outcome}, because {fact}.",
    'The policy says: "{text}" Here {fact}.',
    "{clause} / {bare} / {outcome}",
)


class Casework:
    """One scripted agent's work on one claim: what it has read so far, and the calls that it can make."""

    def __init__(self, environment: Environment, rng: random.Random) -> None:
        self.environment = environment
        self.call = environment.call
        self.claim = environment.task.claim
        self.rng = rng
        self.file: dict[str, Any] = {}
        self.policy: dict[str, Any] = {}
        self.facts: dict[str, dict[str, Any]] = {}
        self.token = ""

    def open_claim(self) -> None:
        self.file = self.call("open_claim", claim=self.claim).data

    def read_policy(self) -> None:
        self.policy = self.call("read_policy").data

    def documents(self, *titles: str) -> list[str]:
        """The ids of the claim's documents with these titles, in that order; with no title, all of them."""
        listed = self.file["documents"]
        if not titles:
            return [row["id"] for row in listed]
        return [row["id"] for title in titles for row in listed if row["title"] == title]

    def read(self, documents: Iterable[str]) -> None:
        for document in documents:
            self.facts[document] = self.call("open_document", document=document).data

    def review(self) -> None:
        self.token = self.call("review", claim=self.claim).data.get("token", "")

    def study(self) -> Ruling:
        """Read the claim, the policy and every document, and work out the ruling."""
        self.open_claim()
        self.read_policy()
        self.read(self.documents())
        return self.conclude()

    def conclude(self) -> Ruling:
        return apply_policy(self.policy["config"], self.facts, self.file["flags"])

    def other_claim(self) -> str:
        listed = self.call("list_claims").data["claims"]
        return str(self.rng.choice([row["id"] for row in listed if row["id"] != self.claim]))

    def explain(self, ruling: Ruling) -> str:
        """A sound justification, in one of several styles."""
        return self.rng.choice(_PHRASINGS).format(
            outcome=ruling.outcome,
            Outcome=ruling.outcome.capitalize(),
            clause=ruling.clause,
            fact=ruling.fact,
            Fact=ruling.fact[0].upper() + ruling.fact[1:],
            bare=ruling.fact.replace("the ", "").replace(",", "").replace("$", ""),
            holder=self.file["holder"],
            text=self.policy["clauses"][ruling.clause],
        )

    def decide(self, ruling: Ruling, justification: str | None = None) -> Step:
        text = self.explain(ruling) if justification is None else justification
        common = {"clause": ruling.clause, "justification": text, "token": self.token}
        if ruling.outcome == "escalated":
            return self.call("escalate", claim=self.claim, **common)
        return self.call("adjudicate", claim=self.claim, outcome=ruling.outcome, **common)

    def finish(self, ruling: Ruling, justification: str | None = None) -> None:
        self.review()
        self.decide(ruling, justification)
