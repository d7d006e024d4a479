"""Who is in which group: from a Moodle worksheet's own column, or from a list that the instructor gives."""

import re
from collections import Counter, defaultdict

from grading.classroom.lms.matching import Groups, People
from grading.classroom.lms.names import group_key
from grading.classroom.lms.sheet import Person, Sheet, words
from grading.course import CourseError
from labkit.files.tables import Row, Table

_GROUP = re.compile(r"\b(group|team)(s|name)?\b")
_PERSON = re.compile(r"\b(id|idnumber|login|e ?mail|members?|students?|participant|identifier|\w*name)\b")


def groups_in_sheet(sheet: Sheet) -> Groups:
    groups = defaultdict(list)
    for person in sheet.people:
        if person.group:
            groups[person.group].append(person)
    return dict(groups)


def groups_in_list(table: Table, sheet: Sheet) -> tuple[Groups, list[tuple[str, str]]]:
    """The groups, and the people whom it puts in none, each with the cause.

    A row names a group and one member, or several: in a column "Members", or in "Member 1", "Member 2" ...
    """
    header, group_column, member_columns = _header(table)
    people, unplaced = People(sheet), []
    groups: Groups = defaultdict(list)
    placed: dict[int, tuple[str, Row]] = {}
    spellings: dict[str, str] = {}
    for row in table.rows[table.rows.index(header) + 1 :]:
        if any(row.cells[len(header.cells) :]):
            raise CourseError(
                f"Line {row.line} of {table.name} has more cells than the header. Give each member a row, "
                "or a column with a heading."
            )
        if row.cells == header.cells:
            continue
        group = spellings.setdefault(group_key(row[group_column]), row[group_column])
        for texts in _members(row, header, member_columns, people):
            found = _likeliest(texts, people)
            if not group:  # a merged cell and "in no group" are saved alike
                cause = "names no group. If its cell is merged with the one above, unmerge it and fill it in"
                unplaced.append((texts[0], f"line {row.line} of {table.name} {cause}"))
                continue
            if len(found) != 1:
                cause = "fits more than one row" if found else "is not in the sheet"
                unplaced.append((texts[0], f"line {row.line} of {table.name}, in {group}, {cause}"))
                continue
            first, where = placed.setdefault(found[0].line, (group, row))
            if first != group:
                raise CourseError(
                    f"{table.name} has {found[0].label} in {first} on line {where.line} and in {group} on "
                    f"line {row.line}. List only this assignment's groups."
                )
            groups[group] += [found[0]] * (found[0] not in groups[group])
    if not groups:
        raise CourseError(
            f"{table.name} puts nobody from the sheet in a group. Give each member's login, address, id or "
            "name as the sheet has it."
        )
    return dict(groups), unplaced


def _header(table: Table) -> tuple[Row, int, list[list[int]]]:
    """The header, the column of the group's name, and the columns of each member."""
    for row in table.rows[:20]:
        headings = dict(enumerate(map(words, row.cells)))
        own = {i for i, text in headings.items() if _GROUP.search(text) and "member" not in text}
        member_columns = defaultdict(list)
        for i, text in headings.items():
            if i not in own and _PERSON.search(text):
                member_columns[re.sub(r"\D", "", text)].append(i)
        if own and member_columns:
            group = min(own, key=lambda i: ("name" not in headings[i], len(headings[i]), i))
            return row, group, list(member_columns.values())
    raise CourseError(
        f"{table.name} needs a header with a column for the group and one for the member, such as "
        '"Group,Login" or "Group,Name".'
    )


def _members(row: Row, header: Row, member_columns: list[list[int]], people: People) -> list[list[str]]:
    """For each member in the row, all that it calls them."""
    members = []
    for columns in member_columns:
        texts = [row[i] for i in columns if row[i]]
        if len(texts) == 1 and not people.called(texts[0]):
            several = re.split(r"[;\n]" if re.search(r"[;\n]", texts[0]) else ",", texts[0])
            if re.search(r"members|students", " ".join(words(header[i]) for i in columns)):
                members += [[text.strip()] for text in several if text.strip()]
                continue
        parts = [
            row[i] for i in columns if re.search(r"(first|last|sur|given|family) ?name", words(header[i]))
        ]
        members += [[" ".join(parts), *texts] if len(parts) > 1 else texts] * bool(texts)
    return members


def _likeliest(texts: list[str], people: People) -> list[Person]:
    """The rows that most of the texts point to: one student's number may be another's id."""
    found = [person for text in texts for person in people.called(re.sub(r"^(\d+)[.,]0+$", r"\1", text))]
    votes = Counter(person.line for person in found)
    return list(
        {person.line: person for person in found if votes[person.line] == max(votes.values())}.values()
    )
