"""Pair collected submissions with the rows of a grade sheet. A doubtful pair is reported, never guessed."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from grading.classroom.lms.layouts import Layout, Sender
from grading.classroom.lms.names import as_file_name, group_key, in_a_download, letters, name_words
from grading.classroom.lms.sheet import Kind, Person, Sheet
from grading.course import CourseError

_OWN_SHEET = {Layout.CANVAS: Kind.CANVAS, Layout.MOODLE: Kind.WORKSHEET}

Groups = Mapping[str, list[Person]]  # each group's members, by the group's name


@dataclass(frozen=True)
class Pairing:
    people: dict[str, list[Person]] = field(default_factory=dict)  # by student id; a group has several
    unmatched: dict[str, str] = field(default_factory=dict)  # student id: why
    groups: set[str] = field(default_factory=set)  # the student ids that stand for a group


class People:
    """A sheet's rows, looked up by what people are called."""

    def __init__(self, sheet: Sheet) -> None:
        self._index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in sheet.people:
            identifiers = [text.casefold() for text in [*person.identifiers, person.lms_id or ""]]
            keys = {
                ("identifier", text) for whole in identifiers for text in (whole, whole.partition("@")[0])
            }
            keys |= {
                ("lms", person.lms_id or ""),
                *(key for name in person.names for key in _name_keys(name)),
            }
            for key in keys:
                self._index[key] += [person] * bool(key[1])

    def with_lms_id(self, lms_id: str) -> list[Person]:
        return self._index["lms", lms_id]

    def known_as(self, identifier: str) -> list[Person]:
        return self._index["identifier", identifier.casefold()]

    def named(self, name: str) -> list[Person]:
        return list({person.line: person for key in _name_keys(name) for person in self._index[key]}.values())

    def called(self, text: str) -> list[Person]:
        return self.known_as(text) or self.named(text)


@dataclass(frozen=True)
class _Claim:
    """A submission's claim to a row. The instructor's word beats a student's own, which beats a group's."""

    student: str
    person: Person
    by_hand: bool
    own: bool


def pair(sheet: Sheet, senders: Mapping[str, Sender], by_hand: Mapping[str, str], groups: Groups) -> Pairing:
    """`by_hand` maps a student id to the id, login or address in the row that the instructor chose."""
    people, pairing = People(sheet), Pairing()
    _check_by_hand(people, senders, by_hand)
    group_of = {person.line: members for members in groups.values() for person in members}
    claims: dict[int, list[_Claim]] = defaultdict(list)
    for student, sender in senders.items():
        own: list[Person] = []
        named = [] if student in by_hand else _groups_named(sender, sheet, people, groups)
        if len(named) > 1:
            pairing.unmatched[student] = f"fits the groups {' and '.join(named)} equally"
            continue
        members = groups[named[0]] if named else []
        if not members:
            found = people.known_as(by_hand[student]) if student in by_hand else _rows(sender, sheet, people)
            if isinstance(found, str):
                pairing.unmatched[student] = found
                continue
            own, members = found, group_of.get(found[0].line, found)
        if not own or (student in by_hand and sender.layout is Layout.MOODLE and not _is_own(sender, own[0])):
            pairing.groups.add(student)
        for person in members:
            claims[person.line].append(_Claim(student, person, student in by_hand, person in own))

    for line, rivals in claims.items():
        best = max((claim.by_hand and claim.own, claim.own) for claim in rivals)
        winners = [claim for claim in rivals if (claim.by_hand and claim.own, claim.own) == best]
        if len(winners) == 1:
            pairing.people.setdefault(winners[0].student, []).append(winners[0].person)
        for claim in rivals:
            others = ", ".join(other.student for other in rivals if other is not claim)
            if winners != [claim] and (claim.own or claim in winners):
                pairing.unmatched[claim.student] = f"line {line} also fits {others}"
    return pairing


def _check_by_hand(people: People, senders: Mapping[str, Sender], by_hand: Mapping[str, str]) -> None:
    for student, identifier in by_hand.items():
        if student not in senders:
            raise CourseError(
                f"--match names {student}, who has no submission. Use an id as export lists it."
            )
        if len(rows := people.known_as(identifier)) != 1:
            raise CourseError(
                f"--match names {identifier}, which is in {len(rows)} rows. Give one row's id or address."
            )


def _groups_named(sender: Sender, sheet: Sheet, people: People, groups: Groups) -> list[str]:
    """The groups that have the sender's name, as far as a file's name can show it."""
    own: list[Person] = []
    forms: list[Callable[[str], str]] = [str, group_key, as_file_name]
    if sender.layout is Layout.MOODLE:  # "Team AB" there may be Team A/B
        forms = [in_a_download, lambda name: group_key(in_a_download(name)), as_file_name]
    if sender.layout is Layout.CANVAS:  # it keeps only letters and digits, but adds the id of a member
        forms = [letters]
        own = people.with_lms_id(sender.lms_id or "") if sheet.kind is Kind.CANVAS else []
    for form in forms:
        found = [group for group in groups if form(group) == form(sender.name) != ""]
        if found := [group for group in found if all(person in groups[group] for person in own)]:
            return found
    return []


def _rows(sender: Sender, sheet: Sheet, people: People) -> list[Person] | str:
    """The one row that is the sender's own, or why there is none."""
    if sender.lms_id and _OWN_SHEET.get(sender.layout) is sheet.kind:
        rows = people.with_lms_id(sender.lms_id)
        # A Moodle group's download carries the group's id, which may be some student's participant id.
        if sheet.kind is Kind.WORKSHEET and rows and not _is_own(sender, rows[0]):
            return (
                f"participant {sender.lms_id} is {rows[0].label} on line {rows[0].line}; "
                "if this is a group, give --groups"
            )
    else:
        rows = people.called(sender.name) if sender.layout is Layout.FOLDER else people.named(sender.name)
    if len(rows) > 1:
        return f"fits lines {' and '.join(str(row.line) for row in rows)} equally"
    if not rows and sender.lms_id is None and sender.layout is Layout.CANVAS:
        return "anonymous; collect a download made once Canvas shows the names"
    if not rows and sender.lms_id is None and sender.layout is Layout.MOODLE:
        return "Moodle's group of those who are in no group; list its members with --groups"
    return rows or "no row has this student"


def _name_keys(name: str) -> list[tuple[str, str]]:
    return [("words", " ".join(sorted(name_words(name)))), ("letters", letters(name))]


def _is_own(sender: Sender, person: Person) -> bool:
    """The row's name, or its word for "participant" under blind marking, is part of the folder's name."""
    spelled = letters(sender.name)
    names = [[word.rstrip("0123456789") for word in name_words(name)] for name in person.names]
    return any(any(words) and all(word in spelled for word in words) for words in names)
