"""Tasks on which drafts once accepted the wrong program or rejected the right one. Model-written."""

# ruff: noqa: E501, C408

TASKS = {}

TASKS["sum_positive"] = dict(
    goal="Define sum_positive(xs): the sum of the positive numbers in the list xs.",
    examples=[([1, 2, 3],), ([4, 10],)],
    reference="""\
def sum_positive(xs):
    return sum(x for x in xs if x > 0)
""",
    wrong="""\
def sum_positive(xs):
    return sum(xs)
""",
    right="""\
def sum_positive(xs):
    return sum(max(x, 0) for x in xs)
""",
)

TASKS["parse_duration"] = dict(
    goal="Define parse_duration(text): seconds in a duration such as '1h30m'. Units are d, h, m, s, each at most once and in that order. Raises ValueError if the text is malformed or empty.",
    examples=[("1h30m",), ("45s",)],
    reference="""\
import re
def parse_duration(text: str) -> int:
    m = re.fullmatch(r"(?:([0-9]+)d)?(?:([0-9]+)h)?(?:([0-9]+)m)?(?:([0-9]+)s)?", text)
    if not text or not m:
        raise ValueError(text)
    d, h, mi, s = (int(g or 0) for g in m.groups())
    return d * 86400 + h * 3600 + mi * 60 + s
""",
    wrong="""\
import re
def parse_duration(text):
    m = re.fullmatch(r"(?:([0-9]+)d)?(?:([0-9]+)h)?(?:([0-9]+)m)?(?:([0-9]+)s)?", text)
    if not text or not m:
        raise ValueError(text)
    return sum(int(g or 0) * k for g, k in zip(m.groups(), (84600, 3600, 60, 1)))
""",
    right="""\
def parse_duration(text):
    units = [("d",86400),("h",3600),("m",60),("s",1)]
    if not text: raise ValueError("empty")
    total = 0
    for u, k in units:
        head, sep, rest = text.partition(u)
        if sep:
            if not (head.isascii() and head.isdigit()): raise ValueError(text)
            total += int(head) * k; text = rest
    if text: raise ValueError(text)
    return total
""",
)

TASKS["semver_cmp"] = dict(
    goal="Define semver_cmp(a, b): compare two valid SemVer 2.0 versions by precedence, returning -1, 0 or 1. Pre-release identifiers that are numeric compare as numbers; build metadata is ignored.",
    examples=[("1.2.3", "1.10.0"), ("1.0.0", "1.0.0-rc.1"), ("2.0.0", "2.0.0")],
    reference="""\
def semver_cmp(a: str, b: str) -> int:
    def key(v):
        core, _, pre = v.split("+")[0].partition("-")
        ids = [(0, int(p), "") if p.isdigit() else (1, 0, p) for p in pre.split(".")] if pre else []
        return ([int(x) for x in core.split(".")], not pre, ids)
    return (key(a) > key(b)) - (key(a) < key(b))
""",
    wrong="""\
def semver_cmp(a, b):
    def key(v):
        core, _, pre = v.split("+")[0].partition("-")
        return ([int(x) for x in core.split(".")], not pre, pre.split("."))
    return (key(a) > key(b)) - (key(a) < key(b))
""",
    right="""\
import re
def semver_cmp(a, b):
    P = re.compile(r"(\\d+)\\.(\\d+)\\.(\\d+)(?:-([0-9A-Za-z.-]+))?(?:\\+.*)?")
    x, y = P.fullmatch(a).groups(), P.fullmatch(b).groups()
    c = lambda p, q: (p > q) - (p < q)
    for i in range(3):
        if int(x[i]) != int(y[i]): return c(int(x[i]), int(y[i]))
    if x[3] is None or y[3] is None: return c(x[3] is None, y[3] is None)
    p, q = x[3].split("."), y[3].split(".")
    for s, t in zip(p, q):
        r = c(int(s), int(t)) if s.isdigit() and t.isdigit() else -1 if s.isdigit() else 1 if t.isdigit() else c(s, t)
        if r: return r
    return c(len(p), len(q))
""",
)

TASKS["truncate"] = dict(
    goal="Define truncate(text, width, *, suffix='...'): text unchanged if it has at most width characters, otherwise cut so that with the suffix it has exactly width. width >= len(suffix).",
    examples=[("hello world", 8), ("hi", 5)],
    reference="""\
def truncate(text: str, width: int, *, suffix: str = "...") -> str:
    if len(text) <= width:
        return text
    return text[: width - len(suffix)] + suffix
""",
    wrong="""\
def truncate(text, width, *, suffix="..."):
    return text if len(text) <= width else text[: width - 3] + suffix
""",
    right="""\
def truncate(text, width, *, suffix="..."):
    if len(text) > width:
        text = "".join(c for i, c in enumerate(text) if i + len(suffix) < width) + suffix
    return text
""",
)
