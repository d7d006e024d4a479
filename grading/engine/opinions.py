"""Make one mark of a test's two runs. Where they differ, or say nothing, it is held for the instructor."""

from dataclasses import dataclass, replace
from math import isclose

from grading.engine import obstacles
from grading.engine.native_run import Native
from grading.gradebook.results import Doubt, Mark

_WAITS = "This mark waits for your instructor, because the automatic tests could not settle it."


@dataclass(frozen=True)
class Trial:
    """What one test found of one notebook."""

    protected: Mark
    native: Native | None = None  # None for a test that needs no second opinion
    test_used_stderr: bool = False  # the test's own code did, in the protected run
    was_limited: bool = False  # it passed protected only on more of the student's word than the master needs
    obstacles: frozenset[tuple[str, str]] = frozenset()  # each cell up to it that met one, and which
    has_solution: bool = True  # in the master

    def scores(self, ours: "Trial") -> tuple[float, float | None]:
        """The protected and the native run's. `ours` is the same test on the master's solution."""
        points, protected = self.protected.points, self.protected.score or 0.0
        if self.native is None:
            return protected, None
        if is_on_show := ours.shows_a_number:
            protected = 0.0 if self.protected.error else points
        if self.native.ending is None or self._complained(ours):
            return protected, 0.0
        return protected, points if is_on_show else self.native.ending.score(points)

    @property
    def shows_a_number(self) -> bool:
        """Whether it ends in one that is no mark: not the full points, and nbgrader does not read it."""
        ending = self.native and self.native.ending
        return bool(ending and ending.printed is None and ending.number not in (None, self.protected.points))

    @property
    def is_clearly_passed(self) -> bool:
        """If so, nothing about the master could change its mark."""
        points, native = self.protected.points, self.native
        agreed = native is None or bool(native.ending and native.ending.score(points) == points)
        return self.protected.score == points and agreed and not (native and native.used_stderr)

    def _complained(self, ours: "Trial") -> bool:
        """In nbgrader a test can fail an answer by writing to stderr. A student's warnings cost nothing."""
        if not (self.native and self.native.used_stderr) or (ours.native and ours.native.used_stderr):
            return False
        return self.test_used_stderr or not self.protected.score


def is_native_only(ours: Trial) -> bool:
    protected, native = ours.scores(ours)
    return native is not None and native > protected and not isclose(native, protected)


def is_ungradable(ours: Trial) -> bool:
    """Whether the master's own solution fails it in every run, so that a failure says nothing."""
    return ours.has_solution and bool(ours.protected.points) and not any(ours.scores(ours))


def final_mark(theirs: Trial, ours: Trial, *, allow_unprotected: bool) -> Mark:
    mark, (protected, native) = theirs.protected, theirs.scores(ours)
    if native is not None and allow_unprotected and is_native_only(ours):
        lines = [] if native == mark.points else ["A hidden test failed."]
        mark, protected = replace(mark, lines=lines, forgeable=True), native
    lower = protected if native is None else min(protected, native)
    mark = replace(mark, score=lower)
    if lower == mark.points:
        return mark
    if doubt := _doubt(theirs, ours, protected, native):
        return replace(mark, lines=[*mark.lines, _WAITS] if lower else [_WAITS], doubt=doubt)
    return mark


def _doubt(theirs: Trial, ours: Trial, protected: float, native: float | None) -> Doubt | None:
    points = theirs.protected.points
    if native is not None and not isclose(protected, native, abs_tol=1e-9):
        found = (
            f"Run apart from the student's code, the test gives {protected:g} of {points:g}; "
            f"run beside it, as nbgrader does, {native:g}."
        )
        if is_native_only(ours):
            return Doubt(protected, native, f"{found} Only the second run can grade this test.")
        if theirs.was_limited:
            found += " The answer uses an object of its own, or changes what a locked cell gives."
        return Doubt(protected, native, f"{found} That may be a forgery, or this grader's own fault.")
    if is_ungradable(ours):
        reason = f"The master's own solution fails this test here too ({why_it_failed(ours)})."
        return Doubt(protected, native, reason, lasting=False)
    if unusual := theirs.obstacles - ours.obstacles:
        cell, obstacle = min(unusual)
        reason = f"The test fails, but cell {cell} {obstacle}, so the answer may be right."
        return Doubt(protected, native, reason, lasting=False)
    return None


def why_it_failed(ours: Trial) -> str:
    mark = ours.protected
    found = (
        mark.error or " ".join(mark.lines) or "it ends in a mark of 0, or in something that is no clear yes"
    )
    met = [f"cell {cell} {obstacle}" for cell, obstacle in sorted(ours.obstacles)[:2]]
    return "; ".join([" ".join(found.split()).rstrip("."), *met])


def mark_of_solution(ours: Trial, *, allow_unprotected: bool) -> Mark:
    """For a release: the best that the solution earns, and as its doubt what the instructor should know."""
    mark = final_mark(ours, ours, allow_unprotected=allow_unprotected)
    if not mark.doubt:
        return mark
    if is_ungradable(ours):
        reason = f"{why_it_failed(ours)}. The solution fails it, so every failure will be held."
    elif is_native_only(ours):
        reason = (
            f"{why_it_failed(ours)}. It passes only beside the student's code, where a mark can be forged, "
            "so every pass will be held. Rewrite it, or consent with protect(c, allow_unprotected=True)."
        )
    else:
        error = ours.native and ours.native.error
        reason = f"the solution earns less as nbgrader runs it ({error or 'no error'}), so marks may be held."
    is_limited = any(obstacle in obstacles.ALL for _, obstacle in ours.obstacles)
    doubt = replace(mark.doubt, reason=reason, lasting=not is_limited)
    return replace(mark, score=max(doubt.protected or 0, doubt.native or 0), doubt=doubt)


def note_on_nbgrader(name: str, theirs: Trial, mark: Mark) -> str:
    """Two of our rules differ from nbgrader's on purpose. Say so wherever that changes a mark."""
    if mark.doubt or not (theirs.native and theirs.native.ending):
        return ""
    stock = 0.0 if theirs.native.used_stderr else theirs.native.ending.score_in_nbgrader(mark.points)
    if isclose(stock, mark.score or 0.0, abs_tol=1e-9):
        return ""
    cause = "something was printed to stderr" if theirs.native.used_stderr else "of the value that it ends in"
    return f"nbgrader would give {stock:g}, not {mark.score:g}, for {name}, because {cause}."
