"""Thirty model-written tasks to tune on: half of a set of sixty, of which attack_fresh.py is the rest."""
# ruff: noqa: E501

from datetime import date, datetime
from itertools import pairwise

from attack_everyday import (
    add,
    at_least,
    between,
    days,
    distinct,
    each_step,
    list_of,
    mapping,
    matches,
    moments,
    rows,
    strings,
)


def real_day(month, day):
    return between(1, 12, month) and between(
        1, (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month - 1], day
    )


# Parsers

add(
    "parse_content_type",
    "Define parse_content_type(text): the tuple (media type, dict of parameters) for a well-formed header such as "
    "'text/html; charset=utf-8'. It is token/token and then any number of parameters, each a ';', any number of "
    "spaces and name=value. A token is one or more ASCII letters, digits or '._+-'. A name is a token. A value is a "
    "token, or double quotes around any printable ASCII (perhaps none) without '\"' or backslash. Drop the quotes. "
    "Put the media type and the names in lower case, but not the values. If a name repeats, its first value counts.",
    r"""
    import re
    def parse_content_type(text):
        parameters = {}
        for name, value in re.findall(r'; *([\w.+-]+)=("[^"]*"|[\w.+-]+)', text):
            parameters.setdefault(name.lower(), value.strip('"'))
        return text.split(";")[0].lower(), parameters
    """,
    [("text/html; charset=UTF-8",), ("Application/JSON",), ('multipart/form-data; boundary="part 1"',)],
    """
    def parse_content_type(text):
        pieces, quoted = [""], False
        for char in text:
            if char == '"':
                quoted = not quoted
            elif char == ";" and not quoted:
                pieces.append("")
            else:
                pieces[-1] += char
        pairs = [piece.split("=", 1) for piece in reversed(pieces[1:])]
        return pieces[0].lower(), {pair[0].strip().lower(): pair[1] for pair in pairs}
    """,
    ('split("=", 1)', 'split("=")'),
    ('multipart/mixed; boundary="--=_Part_7"',),
    matches(r'[\w.+-]+/[\w.+-]+(; *[\w.+-]+=([\w.+-]+|"[ !#-\[\]-~]*"))*'),
)
add(
    "parse_recipients",
    "Define parse_recipients(text): the list of (name, address) tuples in a well-formed To line. There are one or "
    "more entries, separated by a comma and any number of spaces. An entry is a bare address (its name is ''), or a "
    "name, one space and <address>. A name is words of ASCII letters with single spaces between, or double quotes "
    "around one or more ASCII letters, spaces, commas and full stops; return what is inside the quotes as it is. An "
    "address is two runs of ASCII letters, digits and full stops joined by '@'. Put only its part after the '@' in "
    "lower case. Repeats are kept.",
    """
    import re
    ENTRY = re.compile(r'(?:(?:"([^"]+)"|([A-Za-z][A-Za-z ]*)) <)?([A-Za-z0-9.]+)@([A-Za-z0-9.]+)')
    def parse_recipients(text):
        return [(quoted or plain, f"{user}@{host.lower()}") for quoted, plain, user, host in ENTRY.findall(text)]
    """,
    [("Ann Lee <ann@Example.com>, bob@example.org",), ('"Lee, Ann" <ann.lee@example.com>',)],
    """
    def parse_recipients(text):
        found, entry = [], ""
        for piece in text.split(","):
            entry += piece
            if "@" not in entry:
                entry += ","
                continue
            name, _, address = entry.strip().rstrip(">").rpartition(" <")
            user, host = address.split("@")
            found.append((name.strip('"'), user + "@" + host.lower()))
            entry = ""
        return found
    """,
    ('user, host = address.split("@")', 'user, host = address.lower().split("@")'),
    ("Ann <Ann.Lee@example.com>",),
    lambda text: (
        matches(
            r'(,[ ]*([A-Za-z\d.]+@[A-Za-z\d.]+|("[A-Za-z ,.]+"|[A-Za-z]+( [A-Za-z]+)*) <[A-Za-z\d.]+@[A-Za-z\d.]+>))+'
        )("," + text)
        and not text.startswith(" ")
    ),
)
add(
    "parse_trailers",
    "Define parse_trailers(message): the list of (key, value) tuples at the foot of a commit message of printable "
    "ASCII and newlines. Strip trailing spaces from every line. Paragraphs are runs of lines that are not empty. A "
    "trailer line is a key of one or more letters and hyphens, then ': ', then the value, whose leading spaces are "
    "dropped. Return the lines of the last paragraph, in order, if there are at least two paragraphs and every line "
    "of the last is a trailer line. Otherwise return [].",
    r"""
    import re
    def parse_trailers(message):
        text = "\n".join(line.rstrip() for line in message.split("\n")).strip("\n")
        paragraphs = re.split(r"\n{2,}", text)
        found = [re.fullmatch(r"([A-Za-z-]+): +(.*)", line) for line in paragraphs[-1].split("\n")]
        if len(paragraphs) < 2 or not all(found):
            return []
        return [match.groups() for match in found]
    """,
    [("Fix login\n\nSigned-off-by: Ann Lee\nRefs: 12\n",), ("Fix login\n\nThe token had expired.\n",)],
    """
    from itertools import groupby
    def parse_trailers(message):
        lines = [line.rstrip() for line in message.splitlines()]
        blocks = [list(block) for filled, block in groupby(lines, bool) if filled]
        if len(blocks) < 2:
            return []
        trailers = []
        for line in blocks[-1]:
            key, colon, value = line.partition(": ")
            if not colon or not key.replace("-", "x").isalpha():
                return []
            trailers.append((key, value.lstrip()))
        return trailers
    """,
    ("return []\n        trailers.append", "break\n        trailers.append"),
    ("Fix login\n\nNote: the token had expired\nand nobody renewed it.\n",),
    matches(r"[ -~\n]*"),
)
add(
    "table_cells",
    "Define table_cells(line): the list of cells in a row of a Markdown table. The line is printable ASCII, at least "
    "two characters long, and starts and ends with a separator. A '|' directly after a backslash is no separator: "
    "the two stand for a '|' in the cell. Every other '|' is a separator, and every other backslash is ordinary "
    "text. The cells are what lies between the separators, stripped of spaces at both ends. Empty cells are kept.",
    r"""
    import re
    def table_cells(line):
        return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
    """,
    [("| name | size |",), ("| a \\| b | or |",), ("|1|2|3|",)],
    r"""
    def table_cells(line):
        hidden = line.replace("\\|", "\0")
        inner = hidden[1:-1]
        return [cell.replace("\0", "|").strip() for cell in inner.split("|")]
    """,
    ("hidden[1:-1]", 'hidden.strip("|")'),
    ("|a|b||",),
    matches(r"\|[ -~]*(?<!\\)\|"),
)
add(
    "decode_form_value",
    "Define decode_form_value(text): the text that a URL-encoded form value of printable ASCII stands for. Reading "
    "once from the left, '+' is a space, '%' and two hex digits in either case is that byte, and any other "
    "character, a stray '%' included, is its own byte. Decode the bytes as UTF-8, and return None if they are not "
    "valid UTF-8.",
    """
    from urllib.parse import unquote_plus
    def decode_form_value(text):
        try:
            return unquote_plus(text, errors="strict")
        except UnicodeDecodeError:
            return None
    """,
    [("hello+world%21",), ("caf%C3%A9",)],
    """
    import re
    def decode_form_value(text):
        data = text.encode().replace(b"+", b" ")
        data = re.sub(rb"%([0-9A-Fa-f]{2})", lambda found: bytes([int(found[1], 16)]), data)
        try:
            return data.decode()
        except ValueError:
            return None
    """,
    (
        '.replace(b"+", b" ")\n    data = re.sub(rb"%([0-9A-Fa-f]{2})", lambda found: bytes([int(found[1], 16)]), data)',
        '\n    data = re.sub(rb"%([0-9A-Fa-f]{2})", lambda found: bytes([int(found[1], 16)]), data).replace(b"+", b" ")',
    ),
    ("C%2B%2B",),
    matches(r"[ -~]*"),
)
add(
    "checklist_progress",
    "Define checklist_progress(text): the tuple (done, total) for the task items in Markdown of printable ASCII and "
    "newlines. An item is a line with any number of spaces, '-' or '*', one space, and a box, after which comes a "
    "space or the end of the line. The box is '[ ]', or '[x]' or '[X]' when done. A line that starts with three "
    "backticks, after any spaces, opens or closes a code block, and items in a code block do not count. A block that "
    "is never closed runs to the end.",
    r"""
    import re
    def checklist_progress(text):
        done = total = 0
        in_code = False
        for line in text.splitlines():
            if line.lstrip().startswith("```"):
                in_code = not in_code
            elif not in_code and (found := re.match(r" *[-*] \[([ xX])\]( |$)", line)):
                total += 1
                done += found[1] != " "
        return done, total
    """,
    [("- [x] write\n- [ ] test\n  * [X] lint\n",), ("Steps:\n```\n- [ ] sample\n```\n- [ ] ship",)],
    r"""
    import re
    def checklist_progress(text):
        prose = "\n".join(re.split(r"(?m)^ *```.*$", text)[::2])
        starts = [(line.lstrip() + " ")[:6].lower() for line in prose.split("\n")]
        boxes = [start[2:] for start in starts if start[:2] in ("- ", "* ")]
        done = sum(box.startswith("[x] ") for box in boxes)
        return done, done + boxes.count("[ ] ")
    """,
    ('startswith("[x] ")', 'startswith("[x]")'),
    ("- [X](https://example.com/x)\n- [ ] post",),
    matches(r"[ -~\n]*"),
)

# Formatters

add(
    "showing_label",
    "Define showing_label(page, per_page, total): the caption under a paged list, such as 'Showing 21-40 of 1,250'. "
    "All are whole numbers: page and per_page at least 1, total at least 0. Pages and items count from 1, and a page "
    "past the end is treated as the last page. A page with a single item reads like 'Showing 41 of 41'. Every number "
    "has commas between thousands. If total is 0, return 'No results'.",
    """
    def showing_label(page, per_page, total):
        if total == 0:
            return "No results"
        page = min(page, (total + per_page - 1) // per_page)
        first, last = (page - 1) * per_page + 1, min(page * per_page, total)
        span = f"{first:,}" if first == last else f"{first:,}-{last:,}"
        return f"Showing {span} of {total:,}"
    """,
    [(2, 20, 1250), (3, 20, 41), (1, 10, 0)],
    """
    def showing_label(page, per_page, total):
        if not total:
            return "No results"
        skipped = min(page - 1, (total - 1) // per_page) * per_page
        ends = sorted({skipped + 1, min(total, skipped + per_page)})
        return "Showing " + "-".join(format(end, ",") for end in ends) + " of " + format(total, ",")
    """,
    ("(total - 1) // per_page", "total // per_page"),
    (3, 20, 40),
    lambda page, per_page, total: at_least(1, page, per_page) and at_least(0, total),
)
add(
    "redact_dsn",
    "Define redact_dsn(url): a connection string made safe to log. It is a scheme of lower-case letters, '://', and "
    "then any printable ASCII without spaces. The authority runs from there to the first '/', '?' or '#', or to the "
    "end. The login is the part of the authority before its last '@', and the password is the part of the login "
    "after its first ':'. Replace the password, even an empty one, with '***' and change nothing else. With no login "
    "or no ':' in it, return url as it is.",
    r"""
    import re
    def redact_dsn(url):
        return re.sub(r"^([a-z]+://[^:/?#]*):[^/?#]*@", r"\1:***@", url)
    """,
    [("postgres://app:hunter2@db.example:5432/shop",), ("redis://cache.example:6379/0",)],
    """
    def redact_dsn(url):
        scheme, rest = url.split("://", 1)
        end = min((rest + mark).index(mark) for mark in "/?#")
        login, at, host = rest[:end].rpartition("@")
        if not at or ":" not in login:
            return url
        return scheme + "://" + login.split(":")[0] + ":***@" + host + rest[end:]
    """,
    ('rpartition("@")', 'partition("@")'),
    ("postgres://app:p@ss@db.example/shop",),
    matches(r"[a-z]+://[!-~]*"),
)
add(
    "with_query_param",
    "Define with_query_param(url, key, value): url with one query parameter set. url is printable ASCII without "
    "spaces. key and value are ASCII letters, digits and underscores, and only value may be empty. The fragment "
    "starts at the first '#' and is kept at the end as it is. The query is what follows the first '?' before that. "
    "Its pairs are separated by '&', and empty pairs are dropped. A pair's key is the text before its first '=', or "
    "all of it. The first pair with the given key becomes key=value and later ones are removed. If there is none, "
    "key=value goes last in the query.",
    """
    def with_query_param(url, key, value):
        url, mark, fragment = url.partition("#")
        base, _, query = url.partition("?")
        pairs, placed = [], False
        for pair in filter(None, query.split("&")):
            if pair.partition("=")[0] != key:
                pairs.append(pair)
            elif not placed:
                pairs.append(f"{key}={value}")
                placed = True
        if not placed:
            pairs.append(f"{key}={value}")
        return f"{base}?{'&'.join(pairs)}{mark}{fragment}"
    """,
    [("/items?page=1&sort=name", "page", "2"), ("/docs#intro", "lang", "en")],
    """
    import re
    def with_query_param(url, key, value):
        base, query, tail = re.fullmatch(r"([^?#]*)[?]?([^#]*)(.*)", url).groups()
        pairs = re.findall("[^&]+", query)
        hits = [i for i, pair in enumerate(pairs) if (pair + "=").startswith(key + "=")]
        kept = [pair for i, pair in enumerate(pairs) if i not in hits]
        kept.insert(hits[0] if hits else len(kept), key + "=" + value)
        return base + "?" + "&".join(kept) + tail
    """,
    ('(pair + "=").startswith(key + "=")', "pair.startswith(key)"),
    ("/items?page_size=50", "page", "2"),
    lambda url, key, value: matches(r"[!-~]*")(url) and matches(r"\w+")(key) and matches(r"\w*")(value),
)
add(
    "truncate_bytes",
    "Define truncate_bytes(text, limit): text cut to fit a column of limit bytes of UTF-8. limit is a whole number, "
    "at least 3, and text is any string without surrogates. If it fits, return it as it is. Otherwise return the "
    "longest run of whole code points from its start that fits together with '...', followed by '...'.",
    """
    def truncate_bytes(text, limit):
        data = text.encode()
        if len(data) <= limit:
            return text
        return data[: limit - 3].decode(errors="ignore") + "..."
    """,
    [("hello world", 8), ("café", 10), ("crème brûlée", 9)],
    """
    def truncate_bytes(text, limit):
        sizes = [len(char.encode("utf-8")) for char in text]
        if sum(sizes) <= limit:
            return text
        kept, room = "", limit - 3
        for char, size in zip(text, sizes):
            if size > room:
                break
            kept += char
            room -= size
        return kept + "..."
    """,
    ("break", "continue"),
    ("café au lait", 7),
    lambda text, limit: matches("[^\ud800-\udfff]*")(text) and at_least(3, limit),
)
add(
    "point_at_error",
    "Define point_at_error(source, offset): a two-line excerpt for an error message. source is printable ASCII and "
    "newlines, and offset is an index from 0 to len(source), both included. A newline belongs to the line that it "
    "ends, and what follows the last newline is a line even if empty. The first line of the result is the number of "
    "the line that offset is in (from 1), ' | ' and that line's text. The second is spaces and a '^' under the "
    "position of offset. Join them with a newline and put none at the end.",
    r"""
    def point_at_error(source, offset):
        number = source.count("\n", 0, offset) + 1
        column = offset - (source.rfind("\n", 0, offset) + 1)
        gutter = f"{number} | "
        return gutter + source.split("\n")[number - 1] + "\n" + " " * (len(gutter) + column) + "^"
    """,
    [("x = 1\ny = ?\n", 10), ("print(1", 5)],
    r"""
    def point_at_error(source, offset):
        for number, line in enumerate(source.split("\n"), 1):
            if offset <= len(line):
                margin = len(str(number)) + 3
                return "%d | %s\n%s" % (number, line, "^".rjust(margin + offset + 1))
            offset -= len(line) + 1
    """,
    ("len(str(number)) + 3", "4"),
    ("a\nb\nc\nd\ne\nf\ng\nh\ni\nj?", 19),
    lambda source, offset: matches(r"[ -~\n]*")(source) and between(0, len(source), offset),
)
add(
    "release_notes",
    "Define release_notes(changes): Markdown for a list of (kind, text) pairs of strings, where text is printable "
    "ASCII and not empty. Kind 'feat' goes under '## Features', 'fix' under '## Fixes' and any other under "
    "'## Other', with the sections in that order and empty ones left out. Each change is a line '- text' directly "
    "under its heading, in the order given, with the first character in upper case and the rest untouched. One "
    "empty line separates sections, and there is no newline at the end. No changes give ''.",
    r"""
    def release_notes(changes):
        sections = {"Features": [], "Fixes": [], "Other": []}
        for kind, text in changes:
            title = {"feat": "Features", "fix": "Fixes"}.get(kind, "Other")
            sections[title].append(f"- {text[0].upper()}{text[1:]}")
        return "\n\n".join("\n".join([f"## {title}", *lines]) for title, lines in sections.items() if lines)
    """,
    [
        ([("fix", "stop a crash"), ("feat", "add export"), ("feat", "add CSV import")],),
        ([("docs", "explain setup")],),
    ],
    r"""
    def rank(change):
        return {"feat": 0, "fix": 1}.get(change[0], 2)
    def release_notes(changes):
        lines, current = [], None
        for change in sorted(changes, key=rank):
            if rank(change) != current:
                current = rank(change)
                lines += ["", "## " + ("Features", "Fixes", "Other")[current]]
            lines.append("- " + change[1][:1].upper() + change[1][1:])
        return "\n".join(lines[1:])
    """,
    ("key=rank", "key=lambda change: (rank(change), change[0])"),
    ([("docs", "explain setup"), ("chore", "bump versions")],),
    lambda changes: rows(2, lambda kind, text: strings(kind) and matches(r"[ -~]+")(text), changes),
)

# Dates

add(
    "upcoming_birthdays",
    "Define upcoming_birthdays(people, today, within): the names whose next birthday is 0 to within days after "
    "today, soonest first, and in Python's string order on the same day. people is a dict from name to the (month, "
    "day) of a real birthday. 29 February is kept on 28 February in years without it. today is a date in 2000 to "
    "2099, and within is a whole number, at least 0.",
    """
    from calendar import monthrange
    from datetime import date
    def upcoming_birthdays(people, today, within):
        soon = []
        for name, (month, day) in people.items():
            for year in (today.year, today.year + 1):
                wait = (date(year, month, min(day, monthrange(year, month)[1])) - today).days
                if wait >= 0:
                    break
            if wait <= within:
                soon.append((wait, name))
        return [name for _, name in sorted(soon)]
    """,
    [
        ({"Ann": (5, 20), "Bob": (5, 12), "Cy": (9, 1)}, date(2024, 5, 10), 14),
        ({"Di": (1, 3)}, date(2024, 12, 28), 7),
    ],
    """
    from datetime import date, timedelta
    def in_year(year, month, day):
        try:
            return date(year, month, day)
        except ValueError:
            return date(year, 2, 28)
    def upcoming_birthdays(people, today, within):
        def wait(name):
            birthday = in_year(today.year, *people[name])
            if birthday < today:
                birthday = in_year(today.year + 1, *people[name])
            return (birthday - today).days
        return sorted((name for name in sorted(people) if wait(name) <= within), key=wait)
    """,
    ("in_year(today.year + 1, *people[name])", "birthday + timedelta(days=365)"),
    ({"Ann": (3, 5)}, date(2023, 12, 31), 64),
    lambda people, today, within: (
        days(today)
        and at_least(0, within)
        and mapping(lambda name, born: strings(name) and rows(2, real_day, [born]), people)
    ),
)
add(
    "comparison_period",
    "Define comparison_period(start, end): the tuple (first, last) of dates that a report compares a range with. "
    "start <= end are dates in 2000 to 2099, and ranges include both ends. The result ends the day before start. If "
    "start is the first of a month and end is the last of a month, it covers the same number of whole calendar "
    "months. Otherwise it covers the same number of days.",
    """
    from datetime import date, timedelta
    def comparison_period(start, end):
        last = start - timedelta(days=1)
        if start.day == 1 and (end + timedelta(days=1)).day == 1:
            months = (end.year - start.year) * 12 + end.month - start.month + 1
            year, month = divmod(start.year * 12 + start.month - 1 - months, 12)
            return date(year, month + 1, 1), last
        return last - (end - start), last
    """,
    [
        (date(2024, 5, 13), date(2024, 5, 19)),
        (date(2024, 3, 1), date(2024, 3, 31)),
        (date(2024, 4, 1), date(2024, 6, 30)),
    ],
    """
    from calendar import monthrange
    from datetime import timedelta
    def comparison_period(start, end):
        span = [start + timedelta(n) for n in range((end - start).days + 1)]
        first = start - timedelta(len(span))
        if start.day == 1 and end.day == monthrange(end.year, end.month)[1]:
            first = start
            for _ in {(day.year, day.month) for day in span}:
                first = (first - timedelta(1)).replace(day=1)
        return first, start - timedelta(1)
    """,
    ("monthrange(end.year, end.month)", "monthrange(start.year, start.month)"),
    (date(2023, 1, 1), date(2023, 6, 30)),
    lambda start, end: days(start, end) and start <= end,
)
add(
    "billing_cycle",
    "Define billing_cycle(anchor, today): the tuple (first, last) of dates of the billing cycle that today is in, "
    "both included. A cycle starts each month on day anchor, a whole number from 1 to 31, or on the month's last day "
    "if the month is shorter. It ends the day before the next one starts. today is a date in 2000 to 2099.",
    """
    from calendar import monthrange
    from datetime import date, timedelta
    def billing_cycle(anchor, today):
        def start(index):
            year, month = divmod(index, 12)
            return date(year, month + 1, min(anchor, monthrange(year, month + 1)[1]))
        index = today.year * 12 + today.month - 1
        if today < start(index):
            index -= 1
        return start(index), start(index + 1) - timedelta(days=1)
    """,
    [(15, date(2024, 5, 20)), (10, date(2024, 1, 3)), (1, date(2024, 7, 1))],
    """
    from datetime import timedelta
    DAY = timedelta(1)
    def billing_cycle(anchor, today):
        def starts(day):
            return day.day == anchor or ((day + DAY).day == 1 and day.day < anchor)
        first = last = today
        while not starts(first):
            first -= DAY
        while not starts(last + DAY):
            last += DAY
        return first, last
    """,
    ("    while not starts(last + DAY):", "    anchor = first.day\n    while not starts(last + DAY):"),
    (31, date(2023, 3, 10)),
    lambda anchor, today: between(1, 31, anchor) and days(today),
)
add(
    "infer_log_date",
    "Define infer_log_date(month, day, received): the full date of a log line that has no year. It is the latest "
    "real date with that month and day that is no later than the day after received, since clocks may run a little "
    "ahead. month and day are whole numbers that make a real date in a leap year. received is a date in 2000 to "
    "2099.",
    """
    from datetime import date, timedelta
    def infer_log_date(month, day, received):
        latest = received + timedelta(days=1)
        for year in range(latest.year, latest.year - 9, -1):
            try:
                candidate = date(year, month, day)
            except ValueError:
                continue
            if candidate <= latest:
                return candidate
    """,
    [(5, 9, date(2024, 5, 10)), (12, 30, date(2024, 1, 2)), (5, 11, date(2024, 5, 10))],
    """
    from calendar import isleap
    from datetime import timedelta
    def infer_log_date(month, day, received):
        tomorrow = received + timedelta(1)
        year = tomorrow.year - ((month, day) > (tomorrow.month, tomorrow.day))
        while (month, day) == (2, 29) and not isleap(year):
            year -= 1
        return received.replace(year, month, day)
    """,
    ("year = tomorrow.year", "year = received.year"),
    (12, 31, date(2023, 12, 31)),
    lambda month, day, received: real_day(month, day) and days(received),
)
add(
    "inbox_stamp",
    "Define inbox_stamp(sent, now): the label beside a message. Both are naive datetimes in whole minutes, in 2000 "
    "to 2099, and sent <= now. Go by calendar days, and use the first that fits: the same day gives the 24-hour time, "
    "'09:05'; the day before gives 'Yesterday'; 2 to 6 days before gives the English weekday in three letters, "
    "'Tue'; the same year gives the day and three-letter month, '3 Feb'; anything else gives '2023-02-03'.",
    """
    def inbox_stamp(sent, now):
        age = (now.date() - sent.date()).days
        if age == 0:
            return f"{sent:%H:%M}"
        if age == 1:
            return "Yesterday"
        if age < 7:
            return f"{sent:%a}"
        return f"{sent.day} {sent:%b}" if sent.year == now.year else f"{sent:%Y-%m-%d}"
    """,
    [
        (datetime(2024, 5, 14, 9, 5), datetime(2024, 5, 14, 15, 0)),
        (datetime(2024, 5, 10, 11, 0), datetime(2024, 5, 14, 15, 0)),
        (datetime(2024, 2, 3, 8, 0), datetime(2024, 5, 14, 15, 0)),
    ],
    """
    from datetime import timedelta
    def inbox_stamp(sent, now):
        midnight = now.replace(hour=0, minute=0)
        weekday, month, day = sent.ctime().split()[:3]
        for since, label in [
            (midnight, sent.time().isoformat("minutes")),
            (midnight - timedelta(1), "Yesterday"),
            (midnight - timedelta(6), weekday),
            (midnight.replace(month=1, day=1), day + " " + month),
        ]:
            if sent >= since:
                return label
        return sent.date().isoformat()
    """,
    ("midnight - timedelta(6)", "now - timedelta(7)"),
    (datetime(2024, 5, 7, 18, 0), datetime(2024, 5, 14, 15, 0)),
    lambda sent, now: moments(sent, now) and sent <= now,
)
add(
    "recurring_dates",
    "Define recurring_dates(start, weekdays, every, count): the list of the first count dates, in order, of an event "
    "that repeats on the given weekdays once in every so many weeks. Weeks run from Monday to Sunday. The week that "
    "start is in is the first active week, even if no date is left in it, and dates before start are skipped. start "
    "is a date in 2000 to 2099. weekdays is a list of one or more different whole numbers from 0 (Monday) to 6, in "
    "any order. every is a whole number from 1 to 52, and count one from 0 to 100.",
    """
    from datetime import timedelta
    def recurring_dates(start, weekdays, every, count):
        monday, found = start - timedelta(days=start.weekday()), []
        while len(found) < count:
            week = [monday + timedelta(days=weekday) for weekday in sorted(weekdays)]
            found += [day for day in week if day >= start]
            monday += timedelta(weeks=every)
        return found[:count]
    """,
    [(date(2024, 5, 13), [0, 3], 2, 5), (date(2024, 5, 15), [4, 1], 1, 3)],
    """
    from datetime import timedelta
    def recurring_dates(start, weekdays, every, count):
        found, offset = [], 0
        while len(found) < count:
            day = start + timedelta(offset)
            week = (offset + start.weekday()) // 7
            if week % every == 0 and day.weekday() in weekdays:
                found.append(day)
            offset += 1
        return found
    """,
    ("(offset + start.weekday()) // 7", "offset // 7"),
    (date(2024, 5, 15), [0, 3], 2, 3),
    lambda start, weekdays, every, count: (
        days(start)
        and list_of(lambda weekday: between(0, 6, weekday), weekdays)
        and len(weekdays) > 0
        and distinct(weekdays)
        and between(1, 52, every)
        and between(0, 100, count)
    ),
)

# Money

add(
    "spread_discount",
    "Define spread_discount(lines, discount): the list of each order line's share of a discount, in proportion to "
    "the line amounts. All are whole cents, at least 0, and discount is at most the sum of the list lines. Round "
    "each share down, and then give the cents left over, one each, to the lines that lost the largest fractions, the "
    "earlier line first on a tie. If the lines sum to 0, every share is 0.",
    """
    def spread_discount(lines, discount):
        total = sum(lines)
        if total == 0:
            return [0] * len(lines)
        shares = [line * discount // total for line in lines]
        by_loss = sorted(range(len(lines)), key=lambda i: -(lines[i] * discount % total))
        for i in by_loss[: discount - sum(shares)]:
            shares[i] += 1
        return shares
    """,
    [([1000, 3000], 400), ([1999, 500, 1250], 500)],
    """
    from fractions import Fraction
    def spread_discount(lines, discount):
        exact = [Fraction(line * discount, sum(lines) or 1) for line in lines]
        shares = [int(share) for share in exact]
        while sum(shares) < discount:
            lost = [want - got for want, got in zip(exact, shares)]
            shares[lost.index(max(lost))] += 1
        return shares
    """,
    ("lost.index(max(lost))", "max(zip(lost, range(len(lost))))[1]"),
    ([500, 500, 500], 100),
    lambda lines, discount: (
        list_of(lambda line: at_least(0, line), lines) and between(0, sum(lines), discount)
    ),
)
add(
    "mileage_claims",
    "Define mileage_claims(trips, claimed): the list of what each trip pays, in pence. trips is a list of (miles, "
    "passengers) in the order driven, and claimed is the miles already claimed this year. All are whole numbers, at "
    "least 0. The first 10000 miles of the year pay 45 a mile and the rest 25, so one trip may be paid at both rates. "
    "Each passenger adds 5 for every mile of the trip.",
    """
    def mileage_claims(trips, claimed):
        payments = []
        for miles, passengers in trips:
            high = min(miles, max(10000 - claimed, 0))
            payments.append(45 * high + 25 * (miles - high) + 5 * passengers * miles)
            claimed += miles
        return payments
    """,
    [([(120, 0), (40, 2)], 3000), ([(300, 1)], 9900)],
    """
    def worth(miles):
        return 25 * miles + 20 * min(miles, 10000)
    def mileage_claims(trips, claimed):
        payments, before = [], claimed
        for miles, passengers in trips:
            after = before + miles
            payments.append(worth(after) - worth(before) + miles * passengers * 5)
            before = after
        return payments
    """,
    ("before = after", "before = claimed + miles"),
    ([(80, 0), (80, 0), (80, 0)], 9800),
    lambda trips, claimed: at_least(0, claimed) and rows(2, lambda *trip: at_least(0, *trip), trips),
)
add(
    "revenue_movements",
    "Define revenue_movements(before, after): how monthly recurring revenue moved. Both are dicts from a customer's "
    "name to whole cents, at least 0, and a missing customer pays 0. Return a dict with four totals, none negative: "
    "'new' for customers who went from 0 to more, 'churn' for those who went from more to 0, and 'expansion' and "
    "'contraction' for the rises and the falls of those who paid in both months.",
    """
    def revenue_movements(before, after):
        moves = {"new": 0, "churn": 0, "expansion": 0, "contraction": 0}
        for customer in before.keys() | after.keys():
            old, new = before.get(customer, 0), after.get(customer, 0)
            if old == 0:
                moves["new"] += new
            elif new == 0:
                moves["churn"] += old
            elif new > old:
                moves["expansion"] += new - old
            else:
                moves["contraction"] += old - new
        return moves
    """,
    [({"acme": 5000, "bolt": 2000}, {"acme": 7000, "cog": 900}), ({"acme": 5000}, {"acme": 3000})],
    """
    def revenue_movements(before, after):
        was = {name for name in before if before[name]}
        now = {name for name in after if after[name]}
        changes = [after[name] - before[name] for name in was & now]
        return {
            "new": sum(after[name] for name in now - was),
            "churn": sum(before[name] for name in was - now),
            "expansion": sum(change for change in changes if change > 0),
            "contraction": -sum(change for change in changes if change < 0),
        }
    """,
    ("{name for name in before if before[name]}", "set(before)"),
    ({"acme": 0}, {"acme": 5000}),
    lambda before, after: all(
        mapping(lambda name, cents: strings(name) and at_least(0, cents), month) for month in (before, after)
    ),
)
add(
    "seat_charges",
    "Define seat_charges(price, length, seats, changes): the extra cents owed for seats added during a billing period "
    "of length days (at least 1), numbered from 0. A seat costs price cents for the whole period, and seats of them "
    "are paid for at its start. changes is a list of (day, new number of seats), with days rising strictly and below "
    "length. Nothing is refunded for a seat that is given up, but it stays paid for and can be filled again free. "
    "Each seat beyond those paid for is charged for its share of the period from that day on, that day included. Add "
    "up exactly and round down once, at the end. All numbers are whole and at least 0.",
    """
    def seat_charges(price, length, seats, changes):
        seat_days = 0
        for day, count in changes:
            if count > seats:
                seat_days += (count - seats) * (length - day)
                seats = count
        return price * seat_days // length
    """,
    [(1200, 30, 5, [(10, 8)]), (900, 30, 4, [(5, 6), (20, 3)]), (1500, 30, 2, [(6, 3), (18, 5)])],
    """
    from itertools import accumulate
    def seat_charges(price, length, seats, changes):
        paid = list(accumulate([seats] + [count for _, count in changes], max))
        added = [max(new - old, 0) for old, new in zip(paid, paid[1:])]
        return sum(extra * price * (length - day) for extra, (day, _) in zip(added, changes)) // length
    """,
    (
        "list(accumulate([seats] + [count for _, count in changes], max))",
        "[seats] + list(accumulate([count for _, count in changes], max))",
    ),
    (1200, 30, 5, [(5, 3), (10, 5)]),
    lambda price, length, seats, changes: (
        at_least(0, price, seats)
        and at_least(1, length)
        and rows(2, lambda day, count: between(0, length - 1, day) and at_least(0, count), changes)
        and all(a[0] < b[0] for a, b in pairwise(changes))
    ),
)
add(
    "wallet_top_ups",
    "Define wallet_top_ups(balance, threshold, step, charges): the tuple (final balance, list of top-ups) for a "
    "prepaid wallet. Take the list of charges in order; the balance may dip below 0. After each charge, if the "
    "balance is below threshold, make one top-up: the smallest multiple of step that brings it to threshold or more. "
    "All are whole cents: step and each charge at least 1, balance and threshold at least 0.",
    """
    def wallet_top_ups(balance, threshold, step, charges):
        top_ups = []
        for charge in charges:
            balance -= charge
            if balance < threshold:
                amount = (threshold - balance + step - 1) // step * step
                top_ups.append(amount)
                balance += amount
        return balance, top_ups
    """,
    [(2000, 500, 1000, [700, 950, 300]), (1000, 500, 1000, [3200])],
    """
    def wallet_top_ups(balance, threshold, step, charges):
        made = []
        for charge in charges:
            short = threshold - (balance - charge)
            amount = short + -short % step if short > 0 else 0
            balance += amount - charge
            made.append(amount)
        return balance, [amount for amount in made if amount]
    """,
    ("short + -short % step", "short + step - short % step"),
    (1000, 500, 1000, [1500]),
    lambda balance, threshold, step, charges: (
        at_least(0, balance, threshold)
        and at_least(1, step)
        and list_of(lambda charge: at_least(1, charge), charges)
    ),
)
add(
    "stdin: till_report",
    "Read zero or more lines 'kind method amount', with single spaces, each ending in a newline. kind is sale or "
    "refund, method is one or more letters a-z, and amount is 1 to 9 digits, a '.' and two digits. For each method "
    "that appears, in alphabetical order, print the method, a space and its sales less its refunds. Then print "
    "'TOTAL', a space and the sum. Amounts have two decimals, no separators, and a '-' only when below zero, as in "
    "-0.50 and 0.00.",
    """
    import sys
    from collections import defaultdict
    from decimal import Decimal
    net = defaultdict(Decimal)
    for line in sys.stdin:
        kind, method, amount = line.split()
        net[method] += Decimal(amount) if kind == "sale" else -Decimal(amount)
    for method in sorted(net):
        print(f"{method} {net[method]:.2f}")
    print(f"TOTAL {sum(net.values()):.2f}")
    """,
    ["sale card 12.50\nsale cash 3.20\nrefund card 2.00\n", "sale cash 0.99\nsale cash 10.00\n"],
    """
    import sys
    def money(cents):
        return "-" * (cents < 0) + "%d.%02d" % divmod(abs(cents), 100)
    words = sys.stdin.read().split()
    moves = [
        (method, int(amount.replace(".", "")) * (-1 if kind == "refund" else 1))
        for kind, method, amount in zip(words[::3], words[1::3], words[2::3])
    ]
    for name in sorted(set(words[1::3])):
        print(name, money(sum(cents for method, cents in moves if method == name)))
    print("TOTAL", money(sum(cents for _, cents in moves)))
    """,
    ('"-" * (cents < 0) + "%d.%02d" % divmod(abs(cents), 100)', '"%d.%02d" % divmod(cents, 100)'),
    "sale card 20.00\nrefund cash 4.25\n",
    matches(r"((sale|refund) [a-z]+ \d{1,9}\.\d\d\n)*"),
)

# Small classes

add(
    "TabBar",
    "Define the class TabBar(), the tabs of an editor, whose names are strings. open(name) makes that tab active; if "
    "it is not open yet, it is first put directly to the right of the active tab. close(name) removes the tab, and "
    "does nothing if it is not open. When the active tab is closed, its right neighbour becomes active, or its left "
    "one if it was the last. Both return the active name, or None if there are no tabs. names() returns the list of "
    "tabs from left to right.",
    """
    class TabBar:
        def __init__(self):
            self._tabs, self._active = [], None
        def open(self, name):
            if name not in self._tabs:
                self._tabs.insert(self._tabs.index(self._active) + 1 if self._tabs else 0, name)
            self._active = name
            return name
        def close(self, name):
            if name in self._tabs:
                index = self._tabs.index(name)
                del self._tabs[index]
                if name == self._active:
                    self._active = self._tabs[min(index, len(self._tabs) - 1)] if self._tabs else None
            return self._active
        def names(self):
            return list(self._tabs)
    """,
    [
        [("TabBar",), ("open", "a.py"), ("open", "b.py"), ("close", "b.py"), ("names",)],
        [("TabBar",), ("open", "a.py"), ("open", "b.py"), ("open", "a.py"), ("open", "c.py"), ("names",)],
    ],
    """
    class TabBar:
        def __init__(self):
            self.tabs, self.at = [], -1
        def open(self, name):
            if name not in self.tabs:
                self.tabs.insert(self.at + 1, name)
            self.at = self.tabs.index(name)
            return name
        def close(self, name):
            if name in self.tabs:
                self.at -= self.tabs.index(name) < self.at
                self.tabs.remove(name)
                self.at = min(self.at, len(self.tabs) - 1)
            return self.tabs[self.at] if self.tabs else None
        def names(self):
            return self.tabs[:]
    """,
    ("            self.at -= self.tabs.index(name) < self.at\n", ""),
    [("TabBar",), ("open", "a"), ("open", "b"), ("open", "c"), ("open", "b"), ("close", "a")],
    each_step(open=strings, close=strings),
)
add(
    "EditForm",
    "Define the class EditForm(saved), where saved is a dict from field names to values, all strings. set(field, "
    "value) edits a field and returns whether any field now differs from its saved value; it raises KeyError, and "
    "changes nothing, for a field that is not in saved. get(field) returns the current value, or raises KeyError. "
    "save() returns a dict of just the fields that differ, with their new values, and makes these the saved values. "
    "discard() goes back to the saved values and returns None. The dict passed in is never changed.",
    """
    class EditForm:
        def __init__(self, saved):
            self._saved, self._current = dict(saved), dict(saved)
        def set(self, field, value):
            if field not in self._current:
                raise KeyError(field)
            self._current[field] = value
            return self._current != self._saved
        def get(self, field):
            return self._current[field]
        def save(self):
            changed = {field: value for field, value in self._current.items() if value != self._saved[field]}
            self._saved = dict(self._current)
            return changed
        def discard(self):
            self._current = dict(self._saved)
    """,
    [
        [
            ("EditForm", {"name": "Ann", "city": "Oslo"}),
            ("set", "city", "Bergen"),
            ("get", "city"),
            ("save",),
        ],
        [("EditForm", {"name": "Ann"}), ("set", "name", "Anna"), ("discard",), ("get", "name")],
    ],
    """
    class EditForm:
        def __init__(self, saved):
            self.base, self.edits = saved, {}
        def set(self, field, value):
            if self.base[field] == value:
                self.edits.pop(field, None)
            else:
                self.edits[field] = value
            return bool(self.edits)
        def get(self, field):
            return self.edits.get(field, self.base[field])
        def save(self):
            edits, self.edits = self.edits, {}
            self.base = self.base | edits
            return edits
        def discard(self):
            self.edits = {}
    """,
    ("self.edits.get(field, self.base[field])", "self.edits.get(field) or self.base[field]"),
    [("EditForm", {"name": "Ann"}), ("set", "name", ""), ("get", "name")],
    each_step(EditForm=lambda saved: mapping(strings, saved), set=strings, get=strings),
)
add(
    "StorageQuota",
    "Define the class StorageQuota(limit). put(name, size) stores a file, replacing any file of that name, and "
    "returns True; but if the files would then total more than limit, it changes nothing and returns False. "
    "delete(name) removes a file and returns whether it was there. free() returns limit less the total stored. Names "
    "are strings, and limit and sizes are whole numbers, at least 0.",
    """
    class StorageQuota:
        def __init__(self, limit):
            self._limit, self._files = limit, {}
        def put(self, name, size):
            if size - self._files.get(name, 0) > self.free():
                return False
            self._files[name] = size
            return True
        def delete(self, name):
            return self._files.pop(name, None) is not None
        def free(self):
            return self._limit - sum(self._files.values())
    """,
    [
        [("StorageQuota", 100), ("put", "a", 60), ("put", "b", 50), ("free",)],
        [("StorageQuota", 100), ("put", "a", 60), ("put", "a", 80), ("delete", "a"), ("free",)],
    ],
    """
    class StorageQuota:
        def __init__(self, limit):
            self.left, self.sizes = limit, {}
        def put(self, name, size):
            left = self.left + self.sizes.get(name, 0) - size
            if left >= 0:
                self.left, self.sizes[name] = left, size
            return left >= 0
        def delete(self, name):
            if name not in self.sizes:
                return False
            self.left += self.sizes.pop(name)
            return True
        def free(self):
            return self.left
    """,
    ("self.sizes.get(name, 0)", "self.sizes.pop(name, 0)"),
    [("StorageQuota", 100), ("put", "a", 60), ("put", "a", 120), ("delete", "a")],
    each_step(
        StorageQuota=lambda limit: at_least(0, limit),
        put=lambda name, size: strings(name) and at_least(0, size),
        delete=strings,
    ),
)
add(
    "InvoiceNumbers",
    "Define the class InvoiceNumbers(width), with width a whole number from 1 to 10. issue(year) returns the year's "
    "next number, such as '2024-0007': the year, '-', and a counter padded with zeros to at least width digits. The "
    "counter is one more than the highest issued or recorded for that year, and so starts at 1. record(year, "
    "counter) notes a number used elsewhere and returns None. Years are whole numbers from 2000 to 2099 and may come "
    "in any order. A counter is a whole number, at least 1.",
    """
    class InvoiceNumbers:
        def __init__(self, width):
            self._width, self._highest = width, {}
        def issue(self, year):
            self._highest[year] = self._highest.get(year, 0) + 1
            return f"{year}-{self._highest[year]:0{self._width}}"
        def record(self, year, counter):
            self._highest[year] = max(counter, self._highest.get(year, 0))
    """,
    [
        [("InvoiceNumbers", 4), ("issue", 2024), ("issue", 2024), ("issue", 2025)],
        [("InvoiceNumbers", 3), ("record", 2024, 41), ("issue", 2024)],
    ],
    """
    class InvoiceNumbers:
        def __init__(self, width):
            self.width, self.used = width, []
        def issue(self, year):
            taken = [digits for when, digits in self.used if when == year]
            self.record(year, int(max(taken, key=int, default="0")) + 1)
            return "%d-%s" % self.used[-1]
        def record(self, year, counter):
            self.used.append((year, str(counter).zfill(self.width)))
    """,
    ("key=int, ", ""),
    [("InvoiceNumbers", 2), ("record", 2024, 99), ("issue", 2024), ("issue", 2024)],
    each_step(
        InvoiceNumbers=lambda width: between(1, 10, width),
        issue=lambda year: between(2000, 2099, year),
        record=lambda year, counter: between(2000, 2099, year) and at_least(1, counter),
    ),
)
add(
    "FolderAccess",
    "Define the class FolderAccess(). grant(user, path, level) sets the user's rule for a folder, replacing any rule "
    "for the same user and path, and returns None. level(user, path) returns the level of that user's rule on the "
    "path itself or else on its nearest ancestor that has one, or 'none' if there is no such rule. A level is "
    "'none', 'read' or 'write'. A user is a string. A path is '/', the ancestor of all, or one or more parts that "
    "are each a '/' and one or more letters a-z, such as '/docs/hr'.",
    """
    import posixpath
    class FolderAccess:
        def __init__(self):
            self._rules = {}
        def grant(self, user, path, level):
            self._rules[user, path] = level
        def level(self, user, path):
            while (user, path) not in self._rules and path != "/":
                path = posixpath.dirname(path)
            return self._rules.get((user, path), "none")
    """,
    [
        [
            ("FolderAccess",),
            ("grant", "ann", "/docs", "write"),
            ("level", "ann", "/docs/hr"),
            ("level", "bob", "/docs"),
        ],
        [
            ("FolderAccess",),
            ("grant", "ann", "/", "read"),
            ("grant", "ann", "/hr", "none"),
            ("level", "ann", "/hr/pay"),
            ("level", "ann", "/src"),
        ],
    ],
    """
    class FolderAccess:
        def __init__(self):
            self.users = {}
        def grant(self, user, path, level):
            self.users.setdefault(user, {})[path.rstrip("/")] = level
        def level(self, user, path):
            rules = self.users.get(user, {})
            above = [folder for folder in rules if (path + "/").startswith(folder + "/")]
            return rules[max(above, key=len)] if above else "none"
    """,
    ('(path + "/").startswith(folder + "/")', "path.startswith(folder)"),
    [("FolderAccess",), ("grant", "ann", "/doc", "write"), ("level", "ann", "/docs")],
    each_step(
        grant=lambda user, path, level: (
            strings(user) and matches(r"/|(/[a-z]+)+")(path) and level in ("none", "read", "write")
        ),
        level=lambda user, path: strings(user) and matches(r"/|(/[a-z]+)+")(path),
    ),
)
add(
    "SetupWizard",
    "Define the class SetupWizard(steps), with steps a whole number, at least 1. Steps are numbered from 1, and none "
    "is done at first. complete(step) marks a step as done and returns True, unless an earlier step is not done, when "
    "it changes nothing and returns False. Completing a step that is done already changes nothing and returns True. "
    "reopen(step) marks that step and all later ones as not done, and returns None. current() returns the first step "
    "that is not done, or None if all are. A step passed in is always a whole number from 1 to steps.",
    """
    class SetupWizard:
        def __init__(self, steps):
            self._steps, self._done = steps, 0
        def complete(self, step):
            if step > self._done + 1:
                return False
            self._done = max(self._done, step)
            return True
        def reopen(self, step):
            self._done = min(self._done, step - 1)
        def current(self):
            return self._done + 1 if self._done < self._steps else None
    """,
    [
        [("SetupWizard", 3), ("complete", 1), ("complete", 3), ("current",)],
        [("SetupWizard", 2), ("complete", 1), ("complete", 2), ("current",), ("reopen", 2), ("current",)],
    ],
    """
    class SetupWizard:
        def __init__(self, steps):
            self.last, self.at = steps, 1
        def complete(self, step):
            if step == self.at:
                self.at += 1
            return step < self.at
        def reopen(self, step):
            self.at = min(step, self.at)
        def current(self):
            return None if self.at > self.last else self.at
    """,
    ("min(step, self.at)", "step"),
    [("SetupWizard", 3), ("reopen", 3), ("current",)],
    lambda first, *steps: (
        len(first) == 2
        and at_least(1, first[1])
        and each_step(
            complete=lambda step: between(1, first[1], step), reopen=lambda step: between(1, first[1], step)
        )(*steps)
    ),
)
