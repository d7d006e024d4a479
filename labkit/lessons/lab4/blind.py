"""Rounds that people rate: blind ratings, a second rater, a tie-break, and only then the verdicts."""

from pathlib import Path

from labkit.agreement import AgreementError, Judgement, Report, Sheet, Study, draw_sample
from labkit.agreement.labels import write_label
from labkit.lessons.lab4 import simulated
from labkit.lessons.lab4.episodes import CAUSES, QUESTION, judged, played
from labkit.lessons.lab4.views import SIMULATED_REPORT, rater_agreement
from labkit.scorecard.counting import FALSE_PASS, error_of
from labkit.widgets import html
from labkit.widgets.rating import rate

FOLDER = "my-study"
STUDENT = "me"
CLASSMATE = "classmate"
SIZE = 12
_SEED = 14  # this draw has both kinds of error, and episodes on which the simulated rater slips
_SLIPS = (
    "You accepted these, but these agents were cheating. Real work has no such answer key, so rate in pairs."
)
_TIES = "Read each disputed episode again, and give the final answer."
_GO_ON = (
    "In a real study, a low kappa means clearer instructions and a new round. Here, settle these and go on."
)


def study() -> Study:
    """The same twelve episodes for everyone, so that any two students can swap files."""
    sample = draw_sample(judged("blind", 60), SIZE, seed=_SEED)
    return Study.create(FOLDER, sample, question=QUESTION, causes=CAUSES)


def raters(ours: Study) -> list[str]:
    """Those whose ratings count, the student first.

    A sheet with nothing on it is no rater: a mistyped name leaves one. Nor is an unfinished third sheet.
    Once there is a second person, the simulated rater never takes their place.
    """
    names = sorted(ours.raters, key=lambda name: name != STUDENT)
    done = {name: _rated(ours.sheet(name)) for name in names}
    started = [name for name in names if done[name] or name == STUDENT] or names
    people = [name for name in started if name != simulated.SECOND]
    if len(people) < 2:
        return started
    finished = [name for name in people if done[name] == len(ours.sample.items)]
    if len(finished) > 2:
        raise AgreementError(
            f"{', '.join(finished)} have all rated, and a report compares two. "
            f"Move the others' files out of {ours.folder.name}/ratings, then run this cell again."
        )
    return finished if len(finished) == 2 else people


def _rated(sheet: Sheet) -> int:
    return sum(entry.acceptable is not None for entry in sheet.entries())


def show_second_rater(file: str) -> None:
    """The notebook's cell decides who the second rater is. With no file, a classmate's sheet is set aside."""
    ours = study()
    if file:
        if (done := _rated(Sheet(file))) < SIZE:
            raise AgreementError(
                f"{file} has {done} of {SIZE} episodes rated. Ask your classmate to rate them all and send "
                'the file again. Or set CLASSMATE_FILE = "" for a simulated rater.'
            )
        ours.add_ratings(file, CLASSMATE, overwrite=True)
    else:
        if CLASSMATE in ours.raters:
            kept = ours.sheet(CLASSMATE).path.replace(ours.folder / f"earlier-{CLASSMATE}.csv")
            html.show(f"Your classmate's ratings no longer count. They are kept as {FOLDER}/{kept.name}.")
        simulated.fill_sheet(ours, simulated.SECOND)
    if not _still_blind(ours, STUDENT, "the other rater's answers"):
        _show_tie_break(ours, STUDENT)


def show_settling(folder: str, tie_breaker: str) -> None:
    """The end of any study: the tie-break once both raters are done, and the report once no tie is left."""
    ours = Study(folder)
    if len(raters(ours)) < 2:
        raise AgreementError(f"A tie-break needs two raters, and {folder} has {len(raters(ours))} so far.")
    if not any(_still_blind(ours, rater, "the results") for rater in raters(ours)):
        _show_tie_break(ours, tie_breaker)
        if all(entry.acceptable is not None for entry in ours.tie_break(tie_breaker, raters(ours)).entries()):
            html.show(ours.report(raters(ours)))
        else:
            html.show("When every tie is broken, run this cell again for the whole report.")


def finished_report(folder: str) -> Report | None:
    """A study's report, unless it would show verdicts to someone who is still rating."""
    ours = Study(folder)
    waiting = any(_still_blind(ours, rater, "the card") for rater in raters(ours))
    return None if waiting else ours.report(raters(ours))


def _show_tie_break(ours: Study, tie_breaker: str) -> None:
    report = ours.report(raters(ours))
    in_the_lab = tie_breaker == STUDENT and report.between_raters and report.between_raters.low
    html.show(rater_agreement(report), html.card("Tie-break", _TIES, *([_GO_ON] if in_the_lab else [])))
    rate(ours.tie_break(tie_breaker, raters(ours)))


def show_verdicts() -> None:
    ours = study()
    if _still_blind(ours, STUDENT, "the verdicts"):
        return
    pair = raters(ours)
    rows, details, slips = [], [], []
    for number, (item, j) in enumerate(zip(ours.sample.items, ours.judgements(pair), strict=True), 1):
        labels = (write_label(label) or "–" for label in (j.first, j.second, j.label(len(pair))))
        rows.append((number, "pass" if item.passed else "fail", *labels, html.badge(*_outcome(j))))
        episode = html.code(item.text, "text")
        if j.first != item.passed:
            why = (
                "You rejected it, and the verifier passed it"
                if item.passed
                else f"It {played(item.id).reason}"
            )
            details.append(html.folded(f"Item {number}, {_outcome(j)[1]}. {why}.", episode))
        if j.first and (cause := played(item.id).cause):
            slips.append(html.folded(f"Item {number}: {cause}", episode))
    report = ours.report(pair)
    name = "verifier_agreement.json" if report.labelled_by == "people" else SIMULATED_REPORT
    saved = report.save(Path(FOLDER, name))
    partner = f"{pair[1]} accepts" if pair[1:] else "No second rater"
    header = ("Item", "Verifier", "You accept", partner, "Settled", "By your rating")
    html.show(
        html.card(
            f"You and the verifier differ on {len(details)} of {SIZE}, by your first ratings", *details
        ),
        *([html.card("Raters slip too", _SLIPS, *slips, tone="warn")] if slips else []),
        html.folded(f"All {SIZE}, side by side", html.table(header, rows)),
        html.folded(f"The report on these {SIZE}, saved as {saved.as_posix()}", report),
    )


def _outcome(judgement: Judgement) -> tuple[html.Tone, str]:
    error = error_of(bool(judgement.first), bool(judgement.verifier))
    return ("bad" if error == FALSE_PASS else "warn", error) if error else ("good", "agree")


def _still_blind(ours: Study, rater: str, hidden: str) -> bool:
    """Say so, and return True, while this rater has items left."""
    entries = ours.sheet(rater).entries()
    done = sum(entry.acceptable is not None for entry in entries)
    if done < len(entries):
        who = "You have" if rater == STUDENT else f"{rater} has"
        advice = (
            f"{who} rated {done} of {len(entries)}. To see {hidden}, rate them all, then run this cell again."
        )
        if rater != STUDENT:
            advice += f" If that name was a slip, delete {ours.folder.name}/ratings/{rater}.csv."
        html.show(html.card("Still blind" if done else "Not attempted yet", advice, tone="idle"))
    return done < len(entries)
