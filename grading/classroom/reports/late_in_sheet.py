"""Moodle's download does not say which work is late, but its worksheet does."""

from grading.classroom.lms.matched_sheet import MatchedSheet
from grading.classroom.reports.class_results import ClassResults
from grading.course import CourseFolder
from grading.gradebook.timing import Timing, write_timing


def doubt_late_work(course: CourseFolder, results: ClassResults, matched: MatchedSheet) -> bool:
    """Store a doubt for work that the sheet calls late and that has no time. Says whether there was any."""
    found = False
    for result in results.results:
        work, people = result.grade.work, matched.pairing.people.get(result.student, [])
        late = next((person.late for person in people if person.late), "")
        if late and not (work.submitted_at or work.timing.doubt):
            doubt = f'Moodle says "{late}", and it has no time'
            write_timing(course, results.assignment, result.student, Timing(doubt=doubt))
            found = True
    return found
