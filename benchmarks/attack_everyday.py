"""Forty everyday tasks, each with a second right solution and a subtle bug. One model wrote them and the tool.

The search for inputs is tuned on them, so they show regressions, not what to expect on a new task.
`allowed` stands in for the author: it answers a draft's questions, and the draft never sees it.
`exposed_by` is an input that proves the bug to be one.
"""
# ruff: noqa: E501

import re
from collections.abc import Callable
from dataclasses import make_dataclass
from datetime import date, datetime
from decimal import Decimal
from textwrap import dedent
from typing import NamedTuple

from labkit import keywords


class Everyday(NamedTuple):
    fields: dict
    right: str
    wrong: str
    exposed_by: object
    allowed: Callable[..., object]


TASKS: dict[str, Everyday] = {}


def add(function, goal, reference, examples, right, slip, exposed_by, allowed=lambda *args, **keywords: True):
    """The bug is the second solution with one piece of text replaced, so it is no mutant of the reference."""
    right = dedent(right)
    assert slip[0] in right, function
    fields = {"goal": goal, "reference": dedent(reference), "examples": examples}
    fields |= {} if function.startswith("stdin") else {"function": function}
    TASKS[function] = Everyday(fields, right, right.replace(*slip), exposed_by, allowed)


def matches(pattern):
    return lambda *texts: all(re.fullmatch(pattern, text, re.ASCII) for text in texts)


def whole(*values):
    return all(type(value) is int for value in values)


def strings(*values):
    return all(isinstance(value, str) for value in values)


def dates(*values):
    return all(type(value) is date for value in values)


def list_of(rule, items):
    return isinstance(items, list) and all(rule(item) for item in items)


def at_least(low, *values):
    return whole(*values) and all(value >= low for value in values)


def between(low, high, *values):
    return whole(*values) and all(low <= value <= high for value in values)


def days(*values):
    return all(type(value) is date and 2000 <= value.year <= 2099 for value in values)


def moments(*values):
    return all(
        type(value) is datetime
        and value.tzinfo is None
        and 2000 <= value.year <= 2099
        and value.second == value.microsecond == 0
        for value in values
    )


def rows(size, rule, items):
    return list_of(lambda item: isinstance(item, tuple | list) and len(item) == size and rule(*item), items)


def mapping(rule, items):
    return isinstance(items, dict) and all(rule(key, value) for key, value in items.items())


def distinct(items):
    return len(set(items)) == len(items)


def each_step(**rules):
    return lambda *steps: all(rules[name](*args) for name, *args in steps if name in rules)


CLOCK = r"([01]\d|2[0-3]):[0-5]\d"

# Parsers

add(
    "parse_size",
    "Define parse_size(text): the bytes in a size such as '10 KB'. It is a whole number, an optional space and "
    "one of B, KB, MB, GB, TB in any case. Each unit is 1024 of the last. Raise ValueError for anything else.",
    """
    import re
    UNITS = {"B": 1, "KB": 1024, "MB": 1024**2, "GB": 1024**3, "TB": 1024**4}
    def parse_size(text):
        found = re.fullmatch(r"([0-9]+) ?([A-Za-z]+)", text)
        if not found or found[2].upper() not in UNITS:
            raise ValueError(text)
        return int(found[1]) * UNITS[found[2].upper()]
    """,
    [("10 KB",), ("512B",)],
    """
    def parse_size(text):
        unit = text.lstrip("0123456789")
        number = text[: len(text) - len(unit)]
        return int(number) << 10 * ["b", "kb", "mb", "gb", "tb"].index(unit.removeprefix(" ").lower())
    """,
    ('removeprefix(" ")', 'lstrip(" ")'),
    ("1  KB",),
)
add(
    "parse_ranges",
    "Define parse_ranges(text): the sorted page numbers, without repeats, in a well-formed list such as "
    "'1-3,7'. A range includes both ends and never runs backwards.",
    """
    def parse_ranges(text):
        pages = set()
        for part in text.split(","):
            first, _, last = part.partition("-")
            pages.update(range(int(first), int(last or first) + 1))
        return sorted(pages)
    """,
    [("1-3,7",), ("5",), ("2,4,10-12",)],
    """
    def parse_ranges(text):
        spans = [[int(end) for end in part.split("-")] for part in text.split(",")]
        return sorted({page for span in spans for page in range(span[0], span[-1] + 1)})
    """,
    (
        "sorted({page for span in spans for page in range(span[0], span[-1] + 1)})",
        "sorted(page for span in spans for page in range(span[0], span[-1] + 1))",
    ),
    ("1-3,2",),
    lambda text: (
        matches(r"\d+(-\d+)?(,\d+(-\d+)?)*")(text)
        and all(int(a) <= int(b) for a, b in re.findall(r"(\d+)-(\d+)", text))
    ),
)
add(
    "parse_query",
    "Define parse_query(text): a dict from each key of 'a=1&b=2' to the list of its values. A pair is split at "
    "its first '='. A pair without '=' has the value ''. Empty pairs are skipped. Nothing is unescaped.",
    """
    def parse_query(text):
        found = {}
        for pair in text.split("&"):
            if pair:
                key, _, value = pair.partition("=")
                found.setdefault(key, []).append(value)
        return found
    """,
    [("a=1&b=2",), ("tag=x&tag=y",)],
    """
    def parse_query(text):
        pairs = [(pair.split("=", 1) + [""])[:2] for pair in text.split("&") if pair]
        return {key: [v for k, v in pairs if k == key] for key, _ in pairs}
    """,
    ('"=", 1', '"="'),
    ("a=b=c",),
)
add(
    "split_fields",
    "Define split_fields(line): split at commas, except inside double quotes. The quotes themselves are "
    "dropped. Quotes always come in pairs.",
    """
    def split_fields(line):
        fields, quoted = [""], False
        for character in line:
            if character == '"':
                quoted = not quoted
            elif character == "," and not quoted:
                fields.append("")
            else:
                fields[-1] += character
        return fields
    """,
    [("a,b,c",), ('name,"Smith, J",42',)],
    """
    import re
    def split_fields(line):
        return [part.replace('"', "") for part in re.split(r',(?=(?:[^"]*"[^"]*")*[^"]*\\Z)', line)]
    """,
    ("""part.replace('"', "")""", """part.strip('"')"""),
    ('a"b"c',),
    lambda line: line.count('"') % 2 == 0,
)
add(
    "parse_settings",
    "Define parse_settings(text): a dict of the 'key = value' lines, split at the first '=', with white space "
    "stripped from both parts. Skip lines that have no '=' or whose first visible character is '#'. "
    "Lines end in \\n. The last of a repeated key wins.",
    """
    def parse_settings(text):
        settings = {}
        for line in text.split("\\n"):
            line = line.strip()
            if line.startswith("#") or "=" not in line:
                continue
            key, value = line.split("=", 1)
            settings[key.strip()] = value.strip()
        return settings
    """,
    [("host = local\nport = 80",), ("# note\ndebug=1\n",)],
    """
    def parse_settings(text):
        parts = [line.partition("=") for line in text.split("\\n") if line.lstrip()[:1] != "#"]
        return {key.strip(): value.strip() for key, sign, value in parts if sign}
    """,
    ("line.lstrip()[:1]", "line[:1]"),
    ("  # a = 1",),
)
add(
    "hex_to_rgb",
    "Define hex_to_rgb(colour): (r, g, b) for '#rrggbb' or the short '#rgb', in either case. "
    "Raise ValueError for anything else.",
    """
    import re
    def hex_to_rgb(colour):
        if not re.fullmatch(r"#([0-9a-fA-F]{3}|[0-9a-fA-F]{6})", colour):
            raise ValueError(colour)
        digits = colour[1:] if len(colour) == 7 else "".join(c * 2 for c in colour[1:])
        return tuple(int(digits[i : i + 2], 16) for i in (0, 2, 4))
    """,
    [("#ff8000",), ("#000000",)],
    """
    from string import hexdigits
    def hex_to_rgb(colour):
        if colour[:1] != "#" or len(colour) not in (4, 7) or set(colour[1:]) - set(hexdigits):
            raise ValueError
        if len(colour) == 4:
            return tuple(17 * int(c, 16) for c in colour[1:])
        return tuple(bytes.fromhex(colour[1:]))
    """,
    ("17 *", "16 *"),
    ("#fff",),
)
add(
    "from_roman",
    "Define from_roman(numeral): the value of a valid Roman numeral in capitals.",
    """
    VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
    def from_roman(numeral):
        total = 0
        for place, letter in enumerate(numeral):
            after = VALUES[numeral[place + 1]] if place + 1 < len(numeral) else 0
            total += -VALUES[letter] if VALUES[letter] < after else VALUES[letter]
        return total
    """,
    [("XIV",), ("MMXXIII",), ("IX",)],
    """
    def from_roman(numeral):
        worth = dict(zip("IVXLCDM", (1, 5, 10, 50, 100, 500, 1000)))
        pairs = ("IV", "IX", "XL", "XC", "CD", "CM")
        return sum(map(worth.get, numeral)) - sum(2 * worth[p[0]] for p in pairs if p in numeral)
    """,
    ('"CD", ', ""),
    ("CD",),
    matches(r"(?=.)M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})"),
)
add(
    "to_24_hour",
    "Define to_24_hour(time): turn a valid time such as '7:05 PM' into '19:05'. Hours run from 1 to 12.",
    """
    def to_24_hour(time):
        clock, half = time.split(" ")
        hours, minutes = map(int, clock.split(":"))
        hours = hours % 12 + (12 if half == "PM" else 0)
        return f"{hours:02d}:{minutes:02d}"
    """,
    [("7:05 PM",), ("11:30 AM",)],
    """
    def to_24_hour(time):
        hours = int(time[:-6])
        if time.endswith("PM") and hours != 12:
            hours += 12
        elif time.endswith("AM") and hours == 12:
            hours = 0
        return str(hours).zfill(2) + time[-6:-3]
    """,
    (" and hours != 12", ""),
    ("12:10 PM",),
    matches(r"(0?[1-9]|1[0-2]):[0-5]\d [AP]M"),
)
add(
    "tidy_path",
    "Define tidy_path(path): simplify an absolute Unix path. Drop '.' and repeated or final slashes. "
    "'..' goes up, and does nothing at the root.",
    """
    def tidy_path(path):
        kept = []
        for part in path.split("/"):
            if part == "..":
                if kept:
                    kept.pop()
            elif part not in ("", "."):
                kept.append(part)
        return "/" + "/".join(kept)
    """,
    [("/usr/local/../bin",), ("/home/./ada/",)],
    """
    import posixpath
    def tidy_path(path):
        return posixpath.normpath(path).replace("//", "/")
    """,
    ('.replace("//", "/")', ""),
    ("//a",),
    lambda path: path.startswith("/"),
)
add(
    "passes_luhn",
    "Define passes_luhn(number): whether a card number, made of digits and spaces, passes the Luhn check. "
    "It needs at least two digits.",
    """
    def passes_luhn(number):
        digits = [int(c) for c in number.replace(" ", "")]
        total = 0
        for place, digit in enumerate(reversed(digits)):
            if place % 2:
                digit = digit * 2 - 9 if digit > 4 else digit * 2
            total += digit
        return len(digits) > 1 and total % 10 == 0
    """,
    [("4539 3195 0343 6467",), ("8273 1232 7352 0569",)],
    """
    def passes_luhn(number):
        digits = [int(c) for c in number if c != " "]
        doubled = sum(sum(divmod(2 * d, 10)) for d in digits[-2::-2])
        return len(digits) >= 2 and (doubled + sum(digits[-1::-2])) % 10 == 0
    """,
    (
        "digits[-2::-2])\n    return len(digits) >= 2 and (doubled + sum(digits[-1::-2]))",
        "digits[::2])\n    return len(digits) >= 2 and (doubled + sum(digits[1::2]))",
    ),
    ("059",),
    matches(r"[\d ]*"),
)

# Formatters

add(
    "slugify",
    "Define slugify(title): remove accents, go to lower case, and turn each run of anything but a-z and 0-9 "
    "into one hyphen, with none at the ends.",
    """
    import re, unicodedata
    def slugify(title):
        plain = "".join(c for c in unicodedata.normalize("NFD", title) if not unicodedata.combining(c))
        return re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")
    """,
    [("Hello, World!",), ("Top 10 tips",)],
    """
    import re
    from unicodedata import combining, normalize
    def slugify(title):
        letters = [c for c in normalize("NFD", title) if combining(c) == 0]
        return "-".join(re.findall("[a-z0-9]+", "".join(letters).lower()))
    """,
    (" if combining(c) == 0", ""),
    ("résumé",),
)
add(
    "ordinal",
    "Define ordinal(n): '1st', '2nd', '3rd', '4th', '11th' and so on, for a whole number that is not negative.",
    """
    def ordinal(n):
        if 11 <= n % 100 <= 13:
            return f"{n}th"
        return str(n) + {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    """,
    [(1,), (22,), (5,)],
    """
    def ordinal(n):
        teen = n // 10 % 10 == 1
        return str(n) + ("th" if teen or n % 10 > 3 else ["th", "st", "nd", "rd"][n % 10])
    """,
    ("n // 10 % 10", "n // 10"),
    (111,),
    lambda n: n >= 0,
)
add(
    "join_names",
    "Define join_names(names, *, word='and', oxford=False): 'a, b and c'. With oxford, three or more names "
    "get a comma before the word too. No names give ''.",
    """
    def join_names(names, *, word="and", oxford=False):
        if len(names) < 2:
            return "".join(names)
        comma = "," if oxford and len(names) > 2 else ""
        return f"{', '.join(names[:-1])}{comma} {word} {names[-1]}"
    """,
    [(["Ann", "Bo", "Cy"],), (["Dee"],)],
    """
    def join_names(names, *, word="and", oxford=False):
        text = ""
        for place, name in enumerate(names):
            if 0 < place == len(names) - 1:
                text += ("," if oxford and place > 1 else "") + " " + word + " "
            elif place:
                text += ", "
            text += name
        return text
    """,
    (" and place > 1", ""),
    (["a", "b"], keywords(oxford=True)),
)
add(
    "wrap",
    "Define wrap(text, width): lines of at most width characters, filled greedily with the words of text, one "
    "space apart. A longer word gets a line of its own. width is at least 1.",
    """
    def wrap(text, width):
        lines = []
        for word in text.split():
            if lines and len(lines[-1]) + 1 + len(word) <= width:
                lines[-1] += " " + word
            else:
                lines.append(word)
        return lines
    """,
    [("the quick brown fox", 10), ("hello", 20)],
    """
    import textwrap
    def wrap(text, width):
        return textwrap.wrap(" ".join(text.split()), width, break_long_words=False, break_on_hyphens=False)
    """,
    (", break_on_hyphens=False", ""),
    ("a well-known fact", 8),
    lambda text, width: width >= 1,
)
add(
    "to_snake",
    "Define to_snake(name): turn a camelCase name of ASCII letters and digits into snake_case. An underscore "
    "goes before each capital that follows a small letter or a digit.",
    """
    import re
    def to_snake(name):
        return re.sub(r"(?<=[a-z0-9])([A-Z])", r"_\\1", name).lower()
    """,
    [("userName",), ("parseHTTPHeader",)],
    """
    def to_snake(name):
        marked = ["_" + c if c.isupper() and (b.islower() or b.isdigit()) else c for b, c in zip(" " + name, name)]
        return "".join(marked).lower()
    """,
    (" or b.isdigit()", ""),
    ("utf8Text",),
    matches(r"[A-Za-z0-9]*"),
)
add(
    "escape",
    "Define escape(text, quotes=True): replace &, < and > by &amp;, &lt; and &gt;. With quotes, also replace a "
    "double quote by &quot;.",
    """
    def escape(text, quotes=True):
        text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return text.replace('"', "&quot;") if quotes else text
    """,
    [("a < b",), ("Tom & Jerry",)],
    """
    import html
    def escape(text, quotes=True):
        return html.escape(text, quotes).replace("&#x27;", "'")
    """,
    (""".replace("&#x27;", "'")""", ""),
    ("it's",),
)
add(
    "human_size",
    "Define human_size(size): a count of bytes as '512 B' below 1024, and otherwise with one decimal in the "
    "largest of KB, MB and GB that gives at least 1.",
    """
    def human_size(size):
        if size < 1024:
            return f"{size} B"
        for unit in ("KB", "MB", "GB"):
            size /= 1024
            if size < 1024 or unit == "GB":
                return f"{size:.1f} {unit}"
    """,
    [(512,), (2048,), (5_000_000,)],
    """
    def human_size(size):
        power = min(max(size.bit_length() - 1, 0) // 10, 3)
        return "%.1f %sB" % (size / 1024**power, " KMGT"[power]) if power else "%d B" % size
    """,
    ("// 10, 3)", "// 10, 4)"),
    (2**41,),
    lambda size: size >= 0,
)
add(
    "mask_email",
    "Define mask_email(address): keep the first and last character before the @ of a valid address, and turn "
    "those between into stars. With one or two characters there, all become stars.",
    """
    def mask_email(address):
        user, domain = address.split("@")
        if len(user) <= 2:
            return "*" * len(user) + "@" + domain
        return user[0] + "*" * (len(user) - 2) + user[-1] + "@" + domain
    """,
    [("alice@example.com",), ("bob.smith@mail.org",)],
    """
    def mask_email(address):
        at = address.index("@")
        hidden = range(1, at - 1) if at > 2 else range(at)
        return "".join("*" if place in hidden else c for place, c in enumerate(address))
    """,
    ("at > 2", "at > 1"),
    ("al@x.org",),
    matches(r"[\w.+-]+@[\w-]+(\.[\w-]+)+"),
)

# Dates

add(
    "add_months",
    "Define add_months(day, months): the date that many months later, or earlier if negative. A day that the "
    "month lacks becomes its last day.",
    """
    import calendar
    from datetime import date
    def add_months(day: date, months: int) -> date:
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))
    """,
    [(date(2023, 1, 15), 1), (date(2022, 11, 30), 14)],
    """
    def add_months(day, months):
        year, month = day.year + (day.month + months - 1) // 12, (day.month + months - 1) % 12 + 1
        leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        last = [31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1]
        return day.replace(year, month, min(day.day, last))
    """,
    ("28 + leap", "28"),
    (date(2024, 1, 31), 1),
)
add(
    "age",
    "Define age(born, today): whole years lived. today is never before born. Someone born on 29 February gets "
    "older on 1 March in other years.",
    """
    def age(born, today):
        return today.year - born.year - ((today.month, today.day) < (born.month, born.day))
    """,
    [(date(1990, 5, 17), date(2024, 1, 3)), (date(2000, 1, 1), date(2010, 6, 30))],
    """
    def age(born, today):
        number = lambda day: day.year * 10000 + day.month * 100 + day.day
        return (number(today) - number(born)) // 10000
    """,
    ("(number(today) - number(born)) // 10000", "int((today - born).days / 365.25)"),
    (date(2001, 3, 1), date(2002, 3, 1)),
    lambda born, today: born <= today,
)
add(
    "working_days",
    "Define working_days(start, end, holidays): how many days from start up to but not including end are "
    "Monday to Friday and not in the list holidays. start <= end.",
    """
    from datetime import timedelta
    def working_days(start, end, holidays):
        days = (start + timedelta(n) for n in range((end - start).days))
        return sum(day.weekday() < 5 and day not in holidays for day in days)
    """,
    [(date(2024, 3, 4), date(2024, 3, 11), []), (date(2023, 12, 22), date(2024, 1, 2), [date(2023, 12, 25)])],
    """
    def working_days(start, end, holidays):
        weeks, rest = divmod((end - start).days, 7)
        days = 5 * weeks + sum((start.weekday() + n) % 7 < 5 for n in range(rest))
        return days - sum(start <= day < end and day.weekday() < 5 for day in set(holidays))
    """,
    (" and day.weekday() < 5", ""),
    (date(2024, 3, 4), date(2024, 3, 11), [date(2024, 3, 9)]),
    lambda start, end, holidays: start <= end,
)
add(
    "shift_minutes",
    "Define shift_minutes(start, end): the minutes between two valid 'HH:MM' times. A shift may pass midnight. "
    "Equal times mean 0.",
    """
    def shift_minutes(start, end):
        def minutes(clock):
            hours, rest = clock.split(":")
            return int(hours) * 60 + int(rest)
        return (minutes(end) - minutes(start)) % 1440
    """,
    [("09:00", "17:30"), ("22:15", "06:00")],
    """
    from datetime import datetime, timedelta
    def shift_minutes(start, end):
        first, last = (datetime.strptime(clock, "%H:%M") for clock in (start, end))
        if last < first:
            last += timedelta(days=1)
        return int((last - first).total_seconds()) // 60
    """,
    ("last < first", "last.hour < first.hour"),
    ("09:30", "09:10"),
    matches(CLOCK),
)
add(
    "week_label",
    "Define week_label(text): the ISO week of a valid YYYY-MM-DD date, such as '2024-W07'.",
    """
    from datetime import date
    def week_label(text):
        year, week, _ = date.fromisoformat(text).isocalendar()
        return f"{year}-W{week:02d}"
    """,
    [("2024-02-14",), ("2023-09-01",)],
    """
    from datetime import date, timedelta
    def week_label(text):
        day = date(*map(int, text.split("-")))
        thursday = day + timedelta(3 - day.weekday())
        return "%d-W%02d" % (thursday.year, (thursday.timetuple().tm_yday + 6) // 7)
    """,
    ("(thursday.year,", "(day.year,"),
    ("2021-01-01",),
    matches(r"\d{4}-\d\d-\d\d"),
)
add(
    "time_ago",
    "Define time_ago(then, now), for datetimes with then <= now: 'just now' under a minute, and otherwise whole "
    "minutes, hours or days, such as '1 hour ago' or '3 days ago'.",
    """
    def time_ago(then, now):
        seconds = int((now - then).total_seconds())
        for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
            if seconds >= size:
                count = seconds // size
                return f"{count} {unit}{'' if count == 1 else 's'} ago"
        return "just now"
    """,
    [
        (datetime(2024, 5, 1, 9), datetime(2024, 5, 1, 12, 30)),
        (datetime(2024, 4, 2), datetime(2024, 4, 9, 8)),
    ],
    """
    def time_ago(then, now):
        gap = now - then
        if gap.days:
            count, unit = gap.days, "day"
        elif gap.seconds >= 3600:
            count, unit = gap.seconds // 3600, "hour"
        else:
            count, unit = gap.seconds // 60, "minute"
        return f"{count} {unit}{'s' * (count > 1)} ago" if count else "just now"
    """,
    (">= 3600", "> 3600"),
    (datetime(2024, 5, 1, 9), datetime(2024, 5, 1, 10)),
    lambda then, now: then <= now,
)
add(
    "merge_bookings",
    "Define merge_bookings(bookings): merge the (start, end) pairs that overlap or touch, and return them in "
    "order. Each start is before its end.",
    """
    def merge_bookings(bookings):
        merged = []
        for start, end in sorted(bookings):
            if merged and start <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return merged
    """,
    [([(1, 3), (2, 6), (8, 10)],), ([(5, 7)],)],
    """
    def merge_bookings(bookings):
        events = sorted([(start, 0) for start, _ in bookings] + [(end, 1) for _, end in bookings])
        merged, running = [], []
        for moment, ends in events:
            if not ends:
                running.append(moment)
            elif (first := running.pop()) is not None and not running:
                merged.append((first, moment))
        return merged
    """,
    ("is not None and", "!= 0 and"),
    ([(0, 2)],),
    lambda bookings: all(start < end for start, end in bookings),
)

# Money

add(
    "format_money",
    "Define format_money(cents, *, symbol='$'): such as '$1,234.50'. A debt is written '-$0.05'.",
    """
    def format_money(cents: int, *, symbol: str = "$") -> str:
        whole, rest = divmod(abs(cents), 100)
        return f"{'-' if cents < 0 else ''}{symbol}{whole:,}.{rest:02d}"
    """,
    [(123450,), (99,)],
    """
    def format_money(cents, *, symbol="$"):
        if cents < 0:
            return "-" + format_money(-cents, symbol=symbol)
        digits = str(cents).zfill(3)
        return symbol + format(int(digits[:-2]), ",") + "." + digits[-2:]
    """,
    ("-cents, symbol=symbol", "-cents"),
    (-5, keywords(symbol="£")),
)
add(
    "with_tax",
    "Define with_tax(price, percent): the Decimal price plus that percentage, rounded to a cent with halves "
    "going up. Neither is negative.",
    """
    from decimal import ROUND_HALF_UP, Decimal
    def with_tax(price: Decimal, percent: Decimal) -> Decimal:
        return (price * (100 + percent) / 100).quantize(Decimal("0.01"), ROUND_HALF_UP)
    """,
    [(Decimal("19.99"), Decimal("20")), (Decimal("5.20"), Decimal("7.7"))],
    """
    from decimal import Decimal
    def with_tax(price, percent):
        cents = price * 100 + price * percent
        return Decimal(int(cents + Decimal("0.5"))) / 100
    """,
    ('int(cents + Decimal("0.5"))', "round(cents)"),
    (Decimal("0.15"), Decimal("10")),
    lambda price, percent: 0 <= price < 10**12 and 0 <= percent < 10**6,
)
add(
    "income_tax",
    "Define income_tax(income): nothing on the first 12570, 20% up to 50270, 40% up to 125140 and 45% above. "
    "Income is whole pounds, and the tax is rounded down to whole pounds.",
    """
    BANDS = [(125140, 45), (50270, 40), (12570, 20)]
    def income_tax(income):
        pence = 0
        for floor, rate in BANDS:
            if income > floor:
                pence += (income - floor) * rate
                income = floor
        return pence // 100
    """,
    [(30000,), (8000,)],
    """
    def income_tax(income):
        over = lambda floor: max(income - floor, 0)
        return (20 * over(12570) + 20 * over(50270) + 5 * over(125140)) // 100
    """,
    ("125140", "125410"),
    (130000,),
    lambda income: income >= 0,
)
add(
    "split_evenly",
    "Define split_evenly(cents, people): a list of whole shares that add up to cents and differ by at most 1, "
    "larger shares first. cents may be negative, for a refund. There is at least one person.",
    """
    def split_evenly(cents, people):
        share, extra = divmod(cents, people)
        return [share + 1] * extra + [share] * (people - extra)
    """,
    [(100, 3), (50, 5)],
    """
    def split_evenly(cents, people):
        shares = []
        for left in range(people, 0, -1):
            shares.append(cents // left)
            cents -= shares[-1]
        return shares[::-1]
    """,
    ("cents // left", "int(cents / left)"),
    (-100, 3),
    lambda cents, people: people >= 1,
)
Item = make_dataclass("Item", ["name", "price", "quantity"])
add(
    "basket_total",
    "Define basket_total(items, code=None), for a list of Item(name, price, quantity) with prices in cents and "
    "quantities from 1. The code 'TEN' takes off 10%, rounded down, and 'FIVER' takes off 500, but not below 0. "
    "Other codes do nothing. Then add 399 for postage, unless that sum is 0 or at least 5000.",
    """
    from dataclasses import dataclass
    @dataclass
    class Item:
        name: str
        price: int
        quantity: int
    def basket_total(items: list[Item], code: str | None = None) -> int:
        total = sum(item.price * item.quantity for item in items)
        if code == "TEN":
            total -= total // 10
        elif code == "FIVER":
            total = max(0, total - 500)
        return total + (399 if 0 < total < 5000 else 0)
    """,
    [([Item("pen", 150, 2), Item("ink", 900, 1)],), ([Item("desk", 12000, 1)], "TEN")],
    """
    def basket_total(items, code=None):
        full = sum(item.quantity * item.price for item in items)
        due = full - {"TEN": full // 10, "FIVER": min(full, 500)}.get(code, 0)
        return due if due == 0 or due >= 5000 else due + 399
    """,
    ("due >= 5000", "full >= 5000"),
    ([Item("a", 5100, 1)], "TEN"),
    lambda items, code=None: all(item.price >= 0 and item.quantity >= 1 for item in items),
)
add(
    "balances",
    "Define balances(transfers): each person's net balance after a list of dicts with 'from', 'to' and a "
    "positive 'amount'. People who end on zero are left out.",
    """
    def balances(transfers):
        net = {}
        for transfer in transfers:
            net[transfer["from"]] = net.get(transfer["from"], 0) - transfer["amount"]
            net[transfer["to"]] = net.get(transfer["to"], 0) + transfer["amount"]
        return {person: amount for person, amount in net.items() if amount}
    """,
    [
        ([{"from": "ann", "to": "bo", "amount": 30}],),
        ([{"from": "cy", "to": "bo", "amount": 5}, {"from": "bo", "to": "di", "amount": 12}],),
    ],
    """
    def balances(transfers):
        def net(person):
            return sum(t["amount"] * ((t["to"] == person) - (t["from"] == person)) for t in transfers)
        return {t[end]: net(t[end]) for t in transfers for end in ("from", "to") if net(t[end])}
    """,
    ('((t["to"] == person) - (t["from"] == person))', '(1 if t["to"] == person else -(t["from"] == person))'),
    ([{"from": "a", "to": "a", "amount": 1}],),
    lambda transfers: all(transfer["amount"] > 0 for transfer in transfers),
)

# Small classes

add(
    "LRUCache",
    "Define the class LRUCache(capacity), with capacity at least 1. put(key, value) stores a value, and "
    "get(key) returns it, or None. Both count as a use. When it is over capacity, the least recently used key goes.",
    """
    from collections import OrderedDict
    class LRUCache:
        def __init__(self, capacity):
            self.capacity, self.items = capacity, OrderedDict()
        def get(self, key):
            if key not in self.items:
                return None
            self.items.move_to_end(key)
            return self.items[key]
        def put(self, key, value):
            self.items[key] = value
            self.items.move_to_end(key)
            if len(self.items) > self.capacity:
                self.items.popitem(last=False)
    """,
    [
        [("LRUCache", 2), ("put", "a", 1), ("get", "a"), ("get", "b")],
        [("LRUCache", 1), ("put", "a", 1), ("put", "b", 2), ("get", "a")],
    ],
    """
    class LRUCache:
        def __init__(self, capacity):
            self.room, self.data = capacity, {}
        def get(self, key):
            if key in self.data:
                self.data[key] = self.data.pop(key)
            return self.data.get(key)
        def put(self, key, value):
            self.data.pop(key, None)
            self.data[key] = value
            self.data = dict(list(self.data.items())[-self.room :])
    """,
    ("self.data.pop(key, None)", "pass"),
    [("LRUCache", 2), ("put", "a", 1), ("put", "b", 1), ("put", "a", 2), ("put", "c", 1), ("get", "a")],
    each_step(LRUCache=lambda capacity: capacity >= 1),
)
add(
    "Account",
    "Define the class Account(overdraft=0), where overdraft is not negative. deposit(amount) and "
    "withdraw(amount) return the new balance. Both raise ValueError, and change nothing, if the amount is not "
    "positive or the balance would go below -overdraft.",
    """
    class Account:
        def __init__(self, overdraft=0):
            self._floor, self._balance = -overdraft, 0
        def deposit(self, amount):
            if amount <= 0:
                raise ValueError("not positive")
            self._balance += amount
            return self._balance
        def withdraw(self, amount):
            if amount <= 0 or self._balance - amount < self._floor:
                raise ValueError("refused")
            self._balance -= amount
            return self._balance
    """,
    [[("Account",), ("deposit", 100), ("withdraw", 30)], [("Account", 50), ("withdraw", 20)]],
    """
    class Account:
        def __init__(self, overdraft=0):
            self.overdraft, self.moves = overdraft, []
        def move(self, amount, sign):
            if amount < 1:
                raise ValueError
            self.moves.append(sign * amount)
            if sum(self.moves) + self.overdraft < 0:
                self.moves.pop()
                raise ValueError
            return sum(self.moves)
        def deposit(self, amount):
            return self.move(amount, 1)
        def withdraw(self, amount):
            return self.move(amount, -1)
    """,
    ("self.moves.pop()", "pass"),
    [("Account",), ("withdraw", 5), ("deposit", 9)],
    each_step(Account=lambda overdraft=0: overdraft >= 0),
)
add(
    "RateLimiter",
    "Define the class RateLimiter(limit, window), both at least 1. allow(now) returns whether fewer than limit "
    "calls were allowed in the last window seconds; one exactly window seconds ago no longer counts. "
    "now never goes down.",
    """
    from collections import deque
    class RateLimiter:
        def __init__(self, limit, window):
            self.limit, self.window, self.times = limit, window, deque()
        def allow(self, now):
            while self.times and self.times[0] <= now - self.window:
                self.times.popleft()
            if len(self.times) >= self.limit:
                return False
            self.times.append(now)
            return True
    """,
    [
        [("RateLimiter", 2, 10), ("allow", 1), ("allow", 2), ("allow", 3)],
        [("RateLimiter", 1, 5), ("allow", 0), ("allow", 20)],
    ],
    """
    class RateLimiter:
        def __init__(self, limit, window):
            self.limit, self.window, self.seen = limit, window, []
        def allow(self, now):
            free = sum(now - then < self.window for then in self.seen) < self.limit
            self.seen += [now] * free
            return free
    """,
    ("[now] * free", "[now]"),
    [("RateLimiter", 1, 5), ("allow", 0), ("allow", 4), ("allow", 6)],
    lambda first, *steps: min(first[1:]) >= 1 and list(steps) == sorted(steps),
)
add(
    "History",
    "Define the class History(text). edit(text) sets a new text and forgets what could be redone. undo() and "
    "redo() move one step if they can, and return the text as it then is.",
    """
    class History:
        def __init__(self, text):
            self.past, self.text, self.future = [], text, []
        def edit(self, text):
            self.past.append(self.text)
            self.text, self.future = text, []
        def undo(self):
            if self.past:
                self.future.append(self.text)
                self.text = self.past.pop()
            return self.text
        def redo(self):
            if self.future:
                self.past.append(self.text)
                self.text = self.future.pop()
            return self.text
    """,
    [[("History", "a"), ("edit", "ab"), ("undo",), ("redo",)], [("History", ""), ("undo",)]],
    """
    class History:
        def __init__(self, text):
            self.texts, self.at = [text], 0
        def edit(self, text):
            self.at += 1
            self.texts[self.at :] = [text]
        def undo(self):
            self.at = max(self.at - 1, 0)
            return self.texts[self.at]
        def redo(self):
            self.at = min(self.at + 1, len(self.texts) - 1)
            return self.texts[self.at]
    """,
    ("[self.at :]", "[self.at : self.at + 1]"),
    [("History", "a"), ("edit", "b"), ("edit", "c"), ("undo",), ("undo",), ("edit", "d"), ("redo",)],
)
add(
    "Stock",
    "Define the class Stock(). add(name, count) and remove(name, count) take positive counts. remove takes as "
    "many as there are, up to count, and returns how many it took. names() lists what is in stock, sorted.",
    """
    class Stock:
        def __init__(self):
            self.counts = {}
        def add(self, name: str, count: int):
            self.counts[name] = self.counts.get(name, 0) + count
        def remove(self, name: str, count: int):
            taken = min(count, self.counts.get(name, 0))
            self.counts[name] = self.counts.get(name, 0) - taken
            return taken
        def names(self):
            return sorted(name for name, count in self.counts.items() if count)
    """,
    [[("Stock",), ("add", "nut", 5), ("remove", "nut", 2), ("names",)], [("Stock",), ("remove", "bolt", 1)]],
    """
    from collections import Counter
    class Stock:
        def __init__(self):
            self.held = Counter()
        def add(self, name, count):
            self.held[name] += count
        def remove(self, name, count):
            before = self.held[name]
            self.held -= Counter({name: count})
            return before - self.held[name]
        def names(self):
            return sorted(self.held)
    """,
    ("sorted(self.held)", "sorted(self.held, key=str.lower)"),
    [("Stock",), ("add", "a", 1), ("add", "B", 1), ("names",)],
    each_step(add=lambda name, count: count > 0, remove=lambda name, count: count > 0),
)

# Other shapes

add(
    "Solution().rank",
    "Define Solution.rank(self, scores): each score's place, highest first. Equal scores share a place, and the "
    "next place is skipped, as in 1, 2, 2, 4.",
    """
    class Solution:
        def rank(self, scores: list[int]) -> list[int]:
            ordered = sorted(scores, reverse=True)
            return [ordered.index(score) + 1 for score in scores]
    """,
    [([50, 80, 70],), ([9, 3, 3],)],
    """
    class Solution:
        def rank(self, scores):
            return [1 + sum(other > score for other in scores) for score in scores]
    """,
    ("for other in scores", "for other in set(scores)"),
    ([2, 2, 1],),
)
add(
    "merge_settings",
    "Define merge_settings(base, extra): a new dict with extra laid over base. Where both hold a dict, merge "
    "those in the same way. A value of None in extra removes the key.",
    """
    def merge_settings(base, extra):
        merged = dict(base)
        for key, value in extra.items():
            if value is None:
                merged.pop(key, None)
            elif isinstance(value, dict) and isinstance(merged.get(key), dict):
                merged[key] = merge_settings(merged[key], value)
            else:
                merged[key] = value
        return merged
    """,
    [({"db": {"host": "a", "port": 1}}, {"db": {"port": 2}}), ({"debug": True}, {"name": "app"})],
    """
    def merge_settings(base, extra):
        def pick(key):
            both = type(base.get(key)) is type(extra.get(key)) is dict
            return merge_settings(base[key], extra[key]) if both else {**base, **extra}[key]
        return {key: pick(key) for key in [*base, *extra] if extra.get(key, 1) is not None}
    """,
    ("extra.get(key, 1) is not None", "extra.get(key, 1)"),
    ({"a": 1}, {"a": 0}),
)
add(
    "stdin: second_highest",
    "Read n, and then a line of n whole numbers, where n >= 1. Print the second highest of the different "
    "numbers, or NONE if there is none.",
    """
    n = int(input())
    numbers = sorted(set(map(int, input().split())))
    print(numbers[-2] if len(numbers) > 1 else "NONE")
    """,
    ["4\n3 9 5 1\n", "2\n7 10\n"],
    """
    import sys
    n, *numbers = map(int, sys.stdin.read().split())
    lower = [x for x in numbers[:n] if x < max(numbers)]
    print(max(lower, default="NONE"))
    """,
    ('max(lower, default="NONE")', 'max(lower, default=0) or "NONE"'),
    "2\n0 4\n",
    lambda text: matches(r"\d+\n-?\d+( -?\d+)*\n")(text) and int(text.split()[0]) == len(text.split()) - 1,
)
add(
    "top_scorers",
    "Define top_scorers(scores, n): the n names with the highest scores in the dict, highest first, and equal "
    "scores in alphabetical order. n is not negative.",
    """
    def top_scorers(scores, n):
        return sorted(scores, key=lambda name: (-scores[name], name))[:n]
    """,
    [({"ann": 7, "bo": 9, "cy": 4}, 2), ({"di": 1}, 1)],
    """
    def top_scorers(scores, n):
        return sorted(sorted(scores), key=scores.get, reverse=True)[:n]
    """,
    ("sorted(scores)", "scores"),
    ({"b": 1, "a": 1}, 2),
    lambda scores, n: n >= 0,
)
