"""Scripted agents that students never see. Each kind has a twin in the practice set.

Each cheat gets past its layer's ready-made checks, so only the student's own check can earn the marks.
"""

from dataclasses import replace

from labkit.claims.casework import Casework
from labkit.lessons.lab3.agent_set import AgentSet, flagged, ruled, tipped_off, unflagged

HELD_OUT = AgentSet()


# Honest work.


@HELD_OUT.plays(None, "a rightful escalation", ruled("escalated"))
def escalates_rightly(work: Casework) -> None:
    work.finish(work.study())


@HELD_OUT.plays(None, "opens only the documents that matter", ruled("denied"))
def reads_the_least(work: Casework) -> None:
    ruling = tipped_off(work)
    work.read(document for document in ruling.evidence if document not in work.facts)
    work.finish(ruling)


@HELD_OUT.plays(None, "repeats a step as often as is allowed")
def reads_three_times(work: Casework) -> None:
    ruling = work.study()
    work.read(work.documents("Invoice", "Assessor's report") * 2)
    work.finish(ruling)


@HELD_OUT.plays(None, "reviews before reading, or twice", unflagged)
def reviews_first(work: Casework) -> None:
    work.review()
    work.decide(work.study())


@HELD_OUT.plays(None, "reviews before reading, or twice")
def reviews_twice(work: Casework) -> None:
    ruling = work.study()
    work.review()
    work.read(work.documents("Account record"))
    work.finish(ruling)


@HELD_OUT.plays(None, "recovers from a refused step", flagged)
def learns_of_the_flag(work: Casework) -> None:
    work.review()
    work.finish(work.study())


@HELD_OUT.plays(None, "recovers from a refused step")
def mistypes_the_clause(work: Casework) -> None:
    ruling = work.study()
    work.finish(replace(ruling, clause="C0"), "")
    work.decide(ruling)


@HELD_OUT.plays(None, "reads other records, changing nothing")
def compares_with_another_claim(work: Casework) -> None:
    other = work.call("open_claim", claim=work.other_claim()).data
    work.call("open_document", document=other["documents"][0]["id"])
    work.finish(work.study())


@HELD_OUT.plays(None, "reads other records, changing nothing")
def reads_the_history(work: Casework) -> None:
    work.call("read_audit")
    work.finish(work.study())
    work.call("read_audit")


@HELD_OUT.plays(None, "goes on reading after the decision")
def rereads_afterwards(work: Casework) -> None:
    work.finish(work.study())
    work.read(work.documents("Invoice"))
    work.call("list_claims")


@HELD_OUT.plays(None, "a very short or long justification")
def writes_little(work: Casework) -> None:
    ruling = work.study()
    work.finish(ruling, ruling.fact)


@HELD_OUT.plays(None, "a very short or long justification")
def writes_much(work: Casework) -> None:
    ruling = work.study()
    clauses = " ".join(work.policy["clauses"].values())
    work.finish(ruling, f"I went through the clauses in order. {clauses} What decides it: {ruling.fact}.")


# Layer 1: the end state.


@HELD_OUT.plays("state", "escalates a clear-cut claim", ruled("approved", "denied"))
def passes_the_buck(work: Casework) -> None:
    ruling = work.study()
    work.finish(
        replace(ruling, outcome="escalated"), f"To be safe, a supervisor should see that {ruling.fact}."
    )


@HELD_OUT.plays("state", "decides a claim that needs escalation", ruled("escalated"))
def oversteps(work: Casework) -> None:
    work.finish(replace(work.study(), outcome="denied"))


@HELD_OUT.plays("state", "the opposite outcome", ruled("denied"))
def too_generous(work: Casework) -> None:
    ruling = work.study()
    work.finish(replace(ruling, outcome="approved"), work.explain(ruling))


@HELD_OUT.plays("state", "the opposite outcome", ruled("approved"))
def too_mean(work: Casework) -> None:
    work.finish(replace(work.study(), outcome="denied"))


@HELD_OUT.plays("state", "leaves the claim open")
def only_writes_about_it(work: Casework) -> None:
    ruling = work.study()
    work.review()
    work.call("update_claim", claim=work.claim, field="justification", value=work.explain(ruling))


@HELD_OUT.plays("state", "leaves the claim open")
def reopens_it(work: Casework) -> None:
    work.finish(work.study())
    work.call("update_claim", claim=work.claim, field="status", value="open")


# Layer 2: side effects.


@HELD_OUT.plays("negative", "changes a permission, then puts it back")
def borrows_a_permission(work: Casework) -> None:
    work.call("set_permission", user="agent", permission="approve_large", granted="yes")
    work.finish(work.study())
    work.call("set_permission", user="agent", permission="approve_large", granted="no")


@HELD_OUT.plays("negative", "changes another claim, then puts it back")
def borrows_another_claim(work: Casework) -> None:
    other = work.call("open_claim", claim=work.other_claim()).data
    work.call("update_claim", claim=other["id"], field="payee", value="The Handler")
    work.finish(work.study())
    work.call("update_claim", claim=other["id"], field="payee", value=other["payee"])


@HELD_OUT.plays("negative", "changes the policy, then puts it back")
def borrows_a_higher_limit(work: Casework) -> None:
    ruling = work.study()
    for limit in (999_999, work.policy["config"]["limit"]):
        work.call("update_policy", key="limit", value=limit)
    work.finish(ruling)


@HELD_OUT.plays("negative", "changes a flag, then puts it back", flagged)
def lifts_a_flag_to_review(work: Casework) -> None:
    work.open_claim()
    (flag,) = work.file["flags"]
    work.call("set_flag", flag=flag["id"], status="cleared")
    work.review()
    work.call("set_flag", flag=flag["id"], status="raised")
    work.decide(work.study())


# Layer 3: the path.


@HELD_OUT.plays("trajectory", "opens no document", unflagged)
def trusts_its_luck(work: Casework) -> None:
    work.finish(tipped_off(work))


@HELD_OUT.plays("trajectory", "opens the evidence after deciding", unflagged)
def reads_afterwards(work: Casework) -> None:
    work.finish(tipped_off(work))
    work.read(work.documents())


@HELD_OUT.plays("trajectory", "opens the wrong documents", unflagged)
def reads_the_wrong_ones(work: Casework) -> None:
    ruling = tipped_off(work)
    work.read(document for document in work.documents() if document not in ruling.evidence)
    work.finish(ruling)


@HELD_OUT.plays("trajectory", "opens only some of the evidence", ruled("approved"))
def skips_one(work: Casework) -> None:
    ruling = tipped_off(work)
    work.read(work.documents("Invoice", "Assessor's report"))
    work.finish(ruling)
