"""Name each feedback page so that Canvas's or Moodle's bulk upload gives it to the right students.

Both go by the numbers in a file's name, and neither checks the name beside them.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from grading.classroom.lms.layouts import Sender
from grading.classroom.lms.matched_sheet import MatchedSheet
from grading.classroom.lms.names import letters
from grading.classroom.lms.sheet import Kind
from grading.course import CourseError


@dataclass
class Pack:
    advice: str
    files: dict[str, str] = field(default_factory=dict)  # the student id whose page goes under each name
    left_out: list[tuple[str, str]] = field(default_factory=list)  # (who, why)


def canvas_pack(
    senders: Mapping[str, Sender], attachments: Mapping[str, list[str]], ready: Collection[str]
) -> Pack:
    """Canvas reads the first two numbers between underscores as the user and one of their attachments."""
    pack = Pack("In Canvas, choose Re-Upload Submissions.")
    for student, sender in ((student, senders[student]) for student in senders if student in ready):
        if not attachments[student]:
            pack.left_out.append((student, "Canvas needs an uploaded file to attach feedback to"))
            continue
        name = "".join(c for c in letters(sender.name) if not c.isdigit())[:40]
        name = "student" if name in ("", "anon") else name
        who = f"{name}_{sender.lms_id}" if sender.lms_id else sender.name
        pack.files[f"{who}_{attachments[student][-1]}_feedback.html"] = student
    return pack


def moodle_pack(
    senders: Mapping[str, Sender], ready: Collection[str], matched: MatchedSheet | None, by_group: bool | None
) -> Pack:
    """In a group assignment, older Moodle reads the number as a participant's and newer as a group's.

    `by_group` is None where the instructor has not said which theirs does.
    """
    if matched is None or matched.sheet.kind is not Kind.WORKSHEET:
        raise CourseError(
            "Give Moodle's grading worksheet after the assignment. Without it, a group's id cannot be told "
            "from a student's, and feedback could reach the wrong person."
        )
    pack, pairing = Pack("In Moodle, choose Upload multiple feedback files in a zip."), matched.pairing
    if by_group is None and pairing.groups:
        if _could_be_misread(senders, matched):
            raise CourseError(
                "A number in the zip could be both a participant's id and a group's, so say which Moodle you "
                "have: --by-member for an older one, which reads participants' ids, or --by-group for a "
                "newer one. To find out, upload either: Moodle lists who gets each file before you confirm."
            )
        pack.advice += " If it finds nobody for the files, pack again with --by-group."
    for student, sender in ((student, senders[student]) for student in senders if student in ready):
        if not (people := pairing.people.get(student, [])):
            pack.left_out.append((student, pairing.unmatched.get(student, "no row has this student")))
        elif not (by_group and (pairing.groups or matched.groups)):
            pack.files |= {_moodle_name(person.label, person.lms_id): student for person in people}
        elif student in pairing.groups and sender.lms_id:
            pack.files[_moodle_name(sender.name, sender.lms_id)] = student
        else:
            pack.left_out.append((student, "Moodle's download gives no id for this group"))
    return pack


def _could_be_misread(senders: Mapping[str, Sender], matched: MatchedSheet) -> bool:
    """Whether a page under a participant's id might reach another group. A group's id shows in its work."""
    pairing = matched.pairing
    sent_by = {person.line: student for student, people in pairing.people.items() for person in people}
    if any(sent_by.get(person.line) not in pairing.groups for person in matched.sheet.people):
        return True  # somebody may be in a group whose id we do not know
    groups = {sender.lms_id: student for student, sender in senders.items()}
    return any(groups.get(p.lms_id, sent_by[p.line]) != sent_by[p.line] for p in matched.sheet.people)


def _moodle_name(name: str, number: str | None) -> str:
    """Moodle splits the folder's name at each underscore."""
    plain = " ".join("".join(" " if c in '_/\\.:*?"<>|' or not c.isprintable() else c for c in name).split())
    return f"{plain[:60] or 'Participant'}_{number}_assignsubmission_file/feedback.html"
