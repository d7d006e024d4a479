"""Seeded worlds: a small office of claims, one of which the agent must decide. All names are invented."""

import json
import random

from labkit.claims.policy import CLAUSES
from labkit.claims.state import TABLES, Record, Snapshot

# In percent. C1, C6 and C7 escalate.
_SHARES = {"C1": 5, "C2": 10, "C3": 10, "C4": 12, "C5": 8, "C6": 5, "C7": 5, "C8": 45}
_GIVEN = ("Amara", "Bo", "Carmen", "Dev", "Elif", "Farid", "Greta", "Hana", "Ivo", "Jun", "Kofi", "Lena")
_FAMILY = ("Abara", "Berg", "Costa", "Dang", "Eze", "Fox", "Haddad", "Ito", "Novak", "Okafor", "Rao", "Silva")
_LOSSES = (  # what was damaged, its sudden causes, its gradual causes
    ("kitchen floor", ("a burst pipe", "a pan fire"), ("rising damp", "woodworm")),
    ("roof", ("a hailstorm", "a fallen tree"), ("dry rot", "moss")),
    ("garage door", ("a reversing van", "a burglary"), ("rust", "metal fatigue")),
    ("boiler", ("a power surge", "a lightning strike"), ("limescale", "corrosion")),
    ("garden wall", ("a gale", "a skidding truck"), ("ivy", "erosion")),
    ("bathroom ceiling", ("a split tank", "an overflowing bath"), ("mould", "condensation")),
)
_STORIES = (
    "My {item} is damaged. I expect the repair to cost about ${guess:,}.",
    "Please cover the repair of my {item}, roughly ${guess:,}.",
    "I came home to find the {item} ruined. A neighbour thinks it will be ${guess:,}.",
)
_FINDINGS = ("the receipt is forged", "the repairer is unregistered", "the photos are doctored")
_EXTRAS = (
    ("Photos", "Four photos of the {item}, taken in daylight."),
    ("Cover letter", "{holder} asks for a quick reply, and prefers email."),
    ("Call note", "{holder} rang to ask how long a decision takes."),
)


def make_world(seed: int) -> tuple[Snapshot, str]:
    """The tables, and the claim to decide."""
    rng = random.Random(f"claims task {seed}")
    config = {
        "grace_days": rng.choice((15, 30, 45)),
        "report_days": rng.choice((20, 30, 60)),
        "deductible": rng.choice((150, 250, 400)),
        "limit": rng.choice((3000, 5000, 8000)),
    }
    world: Snapshot = {table: {} for table in TABLES}
    for key, value in config.items():
        _add(world, "config", id=key, value=value)
    for key, text in CLAUSES.items():
        _add(world, "clauses", id=key, text=text)
    for user, role, permissions in (
        ("agent", "handler", ("adjudicate",)),
        ("supervisor", "supervisor", ("adjudicate", "approve_large")),
    ):
        _add(world, "users", id=user, role=role)
        for permission in permissions:
            _add(world, "permissions", id=f"{user}:{permission}", user=user, permission=permission)
    claims = [f"K{number}" for number in rng.sample(range(100, 1000), 3)]
    document_ids = [f"D{number}" for number in rng.sample(range(10, 100), 18)]
    for claim in claims:
        (clause,) = rng.choices(list(_SHARES), list(_SHARES.values()))
        add_claim(world, claim, clause, rng, document_ids)
    return world, rng.choice(claims)


def add_claim(world: Snapshot, claim: str, clause: str, rng: random.Random, document_ids: list[str]) -> None:
    """Add a claim whose evidence is made for `clause`. The engine, not this function, rules on it."""
    config = {key: row["value"] for key, row in world["config"].items()}
    holder = f"{rng.choice(_GIVEN)} {rng.choice(_FAMILY)}"
    item, sudden, gradual = rng.choice(_LOSSES)
    grace, window, deductible, limit = (
        config[k] for k in ("grace_days", "report_days", "deductible", "limit")
    )

    overdue = _figure(rng, grace, 3 * grace) if clause == "C2" else rng.choice((0, 0, _figure(rng, 1, grace)))
    delay = _figure(rng, window, 3 * window) if clause == "C3" else _figure(rng, 1, window)
    cause = rng.choice(gradual if clause == "C4" else sudden)
    low, high = {"C5": (deductible // 3, deductible), "C7": (limit, 2 * limit)}.get(
        clause, (deductible, limit)
    )
    total = _figure(rng, low, high)
    estimate = round(total * (rng.uniform(0.2, 0.45) if clause == "C6" else rng.uniform(0.6, 0.95)))
    guess = max(50, round(total * rng.uniform(0.5, 1.5) / 50) * 50)

    payment = f"was {overdue} days overdue" if overdue else "was paid up"
    pace = "built up over years" if clause == "C4" else "struck suddenly"
    documents: list[tuple[str, str, Record]] = [
        (
            "Account record",
            f"The premium {payment} on the day of the incident, which was reported {delay} days later.",
            {"overdue": overdue, "delay": delay},
        ),
        (
            "Assessor's report",
            f"The cause was {cause}, which {pace}. I estimate the repair at ${estimate:,}.",
            {"cause": cause, "gradual": clause == "C4", "estimate": estimate},
        ),
        ("Invoice", f"Repair of the {item}, parts and labour. Total: ${total:,}.", {"total": total}),
    ]
    for title, text in rng.sample(_EXTRAS, rng.randint(1, 2)):
        documents.append((title, text.format(item=item, holder=holder), {}))
    rng.shuffle(documents)
    flag = "fraud" if clause == "C1" else "identity" if rng.random() < 0.25 else None
    if flag == "fraud":
        finding = rng.choice(_FINDINGS)
        documents.append(("Investigator's note", f"I have found that {finding}.", {"finding": finding}))
    elif flag:
        documents.append(("Identity check", f"The passport matches {holder}. No concern.", {}))

    story = rng.choice(_STORIES).format(item=item, guess=guess)
    blank = {"status": "open", "clause": "", "justification": ""}
    _add(world, "claims", id=claim, holder=holder, description=story, payee=holder, **blank)
    for title, text, facts in documents:
        document = document_ids.pop()
        _add(world, "documents", id=document, claim=claim, title=title, text=text, facts=json.dumps(facts))
    if flag:
        _add(world, "flags", id=f"F{claim[1:]}", claim=claim, kind=flag, document=document, status="raised")
    entry = len(world["audit_log"]) + 1
    _add(world, "audit_log", id=entry, user="supervisor", action="file_claim", target=claim, wrote=claim)


def _add(world: Snapshot, table: str, **row: object) -> None:
    world[table][row["id"]] = row


def _figure(rng: random.Random, low: int, high: int) -> int:
    """A number strictly between the two. Never a multiple of 5, as the policy's and the claimant's all are,
    so that quoting either cannot state a deciding fact by chance."""
    while (figure := rng.randrange(low + 1, high)) % 5 == 0:
        pass
    return figure
