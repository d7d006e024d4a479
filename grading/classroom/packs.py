"""Name each feedback page so that Canvas's or Moodle's bulk upload gives it to the right students.

Both go by the numbers in a file's name, and neither checks the name beside them.
"""

import io
import time
import zipfile
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from grading.classroom.matching import letters
from grading.classroom.roster import Receipt
from grading.classroom.sheet_rows import Seating
from grading.classroom.sheets import Kind
from grading.course import CourseError


@dataclass
class Pack:
    advice: str
    files: dict[str, str] = field(default_factory=dict)  # the student id whose page goes under each name
    left_out: list[tuple[str, str]] = field(default_factory=list)  # (who, why)


def canvas_pack(roster: Mapping[str, Receipt], ready: Collection[str]) -> Pack:
    """Canvas reads the first two numbers between underscores as the user and one of their attachments."""
    pack = Pack("In Canvas, choose Re-Upload Submissions.")
    for student, receipt in ((student, roster[student]) for student in roster if student in ready):
        if not receipt.attachments:
            pack.left_out.append((student, "Canvas needs an uploaded file to attach feedback to"))
            continue
        name = "".join(c for c in letters(receipt.name) if not c.isdigit())[:40]
        name = "student" if name in ("", "anon") else name
        who = f"{name}_{receipt.lms_id}" if receipt.lms_id else receipt.name
        pack.files[f"{who}_{receipt.attachments[-1]}_feedback.html"] = student
    return pack


def moodle_pack(
    roster: Mapping[str, Receipt], ready: Collection[str], seating: Seating | None, by_group: bool
) -> Pack:
    """In a group assignment, older Moodle reads the number as a participant's and newer as a group's.

    A number is used only if, read the other way, it leads to nobody else that we know of.
    """
    if seating is None or seating.sheet.kind is not Kind.WORKSHEET:
        raise CourseError(
            "Give Moodle's grading worksheet after the assignment. Without it, a group's id cannot be told "
            "from a student's, and feedback could reach the wrong person."
        )
    pack, pairing = Pack("In Moodle, choose Upload multiple feedback files in a zip."), seating.pairing
    if pairing.groups:
        pack.advice += " Before you confirm, check that it lists each file for the right students."
        pack.advice += "" if by_group else " If it does not, cancel, and pack again with --by-group."
    participants = {seat.lms_id: seat for seat in seating.sheet.seats}
    # A submission that matches no row may be a group's too.
    groups = {r.lms_id: s for s, r in roster.items() if s in pairing.groups or s not in pairing.seats}
    for student, receipt in ((student, roster[student]) for student in roster if student in ready):
        seats = pairing.seats.get(student, [])
        if not seats:
            pack.left_out.append((student, pairing.unmatched.get(student, "no row has this student")))
        elif by_group and student in pairing.groups:
            if receipt.lms_id is None:
                pack.left_out.append((student, "Moodle gives this group no id"))
            elif (other := participants.get(receipt.lms_id)) and other not in seats:
                pack.left_out.append((student, f"its id is also the participant id of {other.label}"))
            else:
                pack.files[_moodle_name(receipt.name, receipt.lms_id)] = student
        else:
            for seat in seats:
                if pairing.groups and (group := groups.get(seat.lms_id, student)) != student:
                    pack.left_out.append((seat.label, f"their participant id is also the id of {group}"))
                else:
                    pack.files[_moodle_name(seat.label, seat.lms_id)] = student
    return pack


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    """A file that starts with #! is marked executable."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = (0o100755 if data[:2] in ("#!", b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _moodle_name(name: str, number: str | None) -> str:
    """Moodle splits the folder's name at each underscore."""
    plain = " ".join("".join(" " if c in '_/\\.:*?"<>|' or not c.isprintable() else c for c in name).split())
    return f"{plain[:60] or 'Participant'}_{number}_assignsubmission_file/feedback.html"
