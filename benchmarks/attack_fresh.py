"""Thirty everyday tasks, model-written without sight of the tool. Nothing is tuned on them."""
# ruff: noqa: E501

from datetime import date, datetime
from decimal import Decimal

from attack_everyday import add, dates, each_step, list_of, matches, strings, whole

from labkit import keywords


def image_rule(name):
    part = r"[a-z0-9][a-z0-9.-]*"
    return matches(rf"({part}:\d+/)?{part}(/{part})*(:{part})?")(name)


def phone_rule(text):
    return matches(r"[0-9 ().+-]*")(text)


def money_rule(amount, rate, source, target):
    return (
        whole(amount)
        and abs(amount) <= 10**12
        and isinstance(rate, Decimal)
        and 0 < rate < 10**6
        and rate == round(rate, 6)
        and matches(r"[A-Z]{3}")(source, target)
    )


def records_rule(records):
    return list_of(
        lambda record: (
            isinstance(record, dict)
            and whole(record["id"])
            and strings(*record)
            and all(value is None or strings(value) or whole(value) for value in record.values())
        ),
        records,
    ) and len({record["id"] for record in records}) == len(records)


def stopwatch_rule(first, *steps):
    times = [now for _, now in steps]
    return whole(*times) and times == sorted(times)


def folder_rule(text):
    return matches(r"\d+\n(\d{1,9} [a-z.]+(/[a-z.]+)+\n)+")(text) and (
        int(text.split()[0]) == text.count("\n") - 1
    )


# Parsers

add(
    "parse_cookies",
    "Define parse_cookies(header): a dict from a string of 'name=value' pieces separated by semicolons. Split each "
    "piece at its first '=' and strip spaces from both ends of both parts. Skip a piece with no '=' or no name. If a "
    "value has at least two characters and both starts and ends with a double quote, remove those two. The first of "
    "a repeated name wins.",
    """
    def parse_cookies(header):
        cookies = {}
        for piece in header.split(";"):
            name, equals, value = piece.partition("=")
            name, value = name.strip(" "), value.strip(" ")
            if len(value) >= 2 and value[0] == value[-1] == '"':
                value = value[1:-1]
            if equals and name:
                cookies.setdefault(name, value)
        return cookies
    """,
    [("sid=abc123; theme=dark",), ('lang="en"; secure; lang=fr',)],
    r"""
    import re
    def parse_cookies(header):
        pairs = [[part.strip(" ") for part in piece.split("=", 1)] for piece in header.split(";")]
        pairs = [pair for pair in pairs if len(pair) == 2 and pair[0]]
        names = [name for name, _ in pairs]
        return {name: re.sub(r'(?s)\A"(.*)"\Z', r"\1", pairs[names.index(name)][1]) for name in names}
    """,
    ('split("=", 1)', 'split("=")'),
    ("token=YWJj==; theme=dark",),
    lambda header: strings(header),
)
add(
    "parse_angle",
    "Define parse_angle(text): the whole arcseconds in an angle that is always written 'D:MM' or 'D:MM:SS', perhaps "
    "after a + or - that applies to all of it. D is one to three digits 0-9, and MM and SS are two each. A degree is "
    "60 minutes and a minute 60 seconds. Raise ValueError if MM or SS is above 59 or the angle is more than 180 "
    "degrees either way.",
    """
    def parse_angle(text):
        degrees, minutes, seconds = map(int, (text.lstrip("+-").split(":") + ["0"])[:3])
        total = degrees * 3600 + minutes * 60 + seconds
        if minutes > 59 or seconds > 59 or total > 180 * 3600:
            raise ValueError(f"bad angle: {text!r}")
        return -total if text.startswith("-") else total
    """,
    [("51:30:26",), ("-73:59",), ("+2:21:08",)],
    """
    def parse_angle(text):
        degrees, *rest = [int(part) for part in text.split(":")]
        if max(rest) >= 60 or (abs(degrees), sum(rest)) > (180, 0):
            raise ValueError(text)
        direction = -1 if "-" in text else 1
        return degrees * 3600 + direction * sum(part * size for part, size in zip(rest, (60, 1)))
    """,
    ('"-" in text', "degrees < 0"),
    ("-0:07:39",),
    lambda text: matches(r"[+-]?\d{1,3}:\d\d(:\d\d)?")(text),
)
add(
    "valid_isbn",
    "Define valid_isbn(text): whether a string is a valid ISBN-10. With hyphens and spaces removed it must be nine "
    "digits 0-9 and then one more, or an X in either case, which stands for 10. The ten values, multiplied by 10, 9 "
    "and so on down to 1, must add up to a multiple of 11.",
    """
    import re
    def valid_isbn(text):
        code = re.sub(r"[- ]", "", text)
        if not re.fullmatch(r"[0-9]{9}[0-9Xx]", code):
            return False
        values = [10 if char in "Xx" else int(char) for char in code]
        return sum(value * (10 - index) for index, value in enumerate(values)) % 11 == 0
    """,
    [("0-306-40615-2",), ("0 8044 2957 X",), ("0306406153",)],
    """
    def valid_isbn(text):
        chars = [char for char in text if char not in "- "]
        if len(chars) != 10 or not set(chars[:9]) <= set("0123456789"):
            return False
        check = sum(place * int(char) for place, char in enumerate(chars[:9], 1)) % 11
        return chars[9] in ("Xx" if check == 10 else str(check))
    """,
    ("len(chars) != 10", "len(chars) < 10"),
    ("0-306-40615-27",),
    lambda text: strings(text),
)
add(
    "split_command",
    "Define split_command(line): the list of words in a string. Words are separated by one or more spaces outside "
    "double quotes. The quotes are removed, and quoted text joins whatever it touches in one word. A pair of quotes "
    "makes a word even with nothing in it. No other character is special. Raise ValueError for an unclosed quote.",
    """
    import re
    def split_command(line):
        if line.count('"') % 2:
            raise ValueError("unclosed quote")
        return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|[^ "])+', line)]
    """,
    [('commit -m "first draft"',), ('copy  --to="My Files" a.txt',)],
    """
    def split_command(line):
        words, word, started, quoted = [], "", False, False
        for char in line:
            if char == " " and not quoted:
                if started:
                    words.append(word)
                word, started = "", False
                continue
            started = True
            if char == '"':
                quoted = not quoted
            else:
                word += char
        if quoted:
            raise ValueError(line)
        return words + [word] if started else words
    """,
    ("if started else", "if word else"),
    ('commit -m ""',),
    lambda line: strings(line),
)
add(
    "parse_image",
    "Define parse_image(name): the tuple (registry, repository, tag) of a container image. The name is always one or "
    "more parts joined by slashes, perhaps followed by ':' and a tag, which is otherwise 'latest'. Parts and tags are "
    "letters a-z, digits 0-9, dots and hyphens, and start with a letter or digit. The first of several parts may end "
    "in ':' and a port in the digits 0-9. It is the registry if it has a dot or a port or is 'localhost'. Otherwise, "
    "and when there is only one part, the registry is 'docker.io'. The other parts, still joined, are the repository.",
    """
    def parse_image(name):
        parts, registry = name.split("/"), "docker.io"
        if len(parts) > 1 and ("." in parts[0] or ":" in parts[0] or parts[0] == "localhost"):
            registry = parts.pop(0)
        repository, _, tag = "/".join(parts).partition(":")
        return registry, repository, tag or "latest"
    """,
    [("redis:7.2",), ("acme/tools/web",), ("hub.example.com:5000/team/api:v2",)],
    """
    import re
    def parse_image(name):
        path, colon, tag = name.rpartition(":")
        if not colon or "/" in tag:
            path, tag = name, "latest"
        found = re.match(r"(localhost|[^/]*[.:][^/]*)/(.*)", path)
        return (found[1], found[2], tag) if found else ("docker.io", path, tag)
    """,
    (' or "/" in tag', ""),
    ("localhost:5000/api",),
    image_rule,
)
add(
    "parse_hunk",
    "Define parse_hunk(line): the tuple (old start, old count, new start, new count) from a diff line such as "
    "'@@ -3,7 +3,8 @@', spaced just so. Numbers are one to nine digits 0-9. Either count may be left out, along with "
    "its comma, and is then 1. The closing '@@' ends the string or is followed by a space and anything at all. Raise "
    "ValueError for any other string.",
    """
    import re
    SPAN = r"([0-9]{1,9})(?:,([0-9]{1,9}))?"
    def parse_hunk(line):
        found = re.fullmatch(rf"@@ -{SPAN} [+]{SPAN} @@(?: .*)?", line, re.DOTALL)
        if not found:
            raise ValueError(f"bad hunk header: {line!r}")
        return tuple(int(number) for number in found.groups("1"))
    """,
    [("@@ -3,7 +3,8 @@",), ("@@ -12 +14,2 @@ def main():",)],
    """
    def parse_hunk(line):
        def span(word, sign):
            numbers = word[1:].split(",")
            if word[:1] != sign or len(numbers) > 2:
                raise ValueError(line)
            if not all(text.isascii() and text.isdigit() and len(text) < 10 for text in numbers):
                raise ValueError(line)
            start, count = int(numbers[0]), int(numbers[1]) if numbers[1:] else None
            return start, 1 if count is None else count
        opening, old, new, closing = line.split(" ")[:4]
        if (opening, closing) != ("@@", "@@"):
            raise ValueError(line)
        return span(old, "-") + span(new, "+")
    """,
    ("1 if count is None else count", "count or 1"),
    ("@@ -0,0 +1,5 @@",),
    lambda line: strings(line),
)
add(
    "closed_issues",
    "Define closed_issues(message): the issue numbers that an ASCII commit message closes, as a list in order of first "
    "mention, without repeats. A mention is 'fixes', 'closes' or 'resolves' in any case, with no letter just before "
    "it, then exactly one space, '#' and all the digits that follow, at least one. The message has at most 2000 "
    "characters.",
    """
    import re
    def closed_issues(message):
        found = re.findall(r"(?<![a-z])(?:fixes|closes|resolves) #([0-9]+)", message.lower())
        return list(dict.fromkeys(map(int, found)))
    """,
    [("Fixes #12 and closes #7",), ("See #3. Resolves #41, fixes #41.",)],
    """
    import string
    from itertools import takewhile
    def closed_issues(message):
        pieces, numbers = message.lower().split(" #"), []
        for before, after in zip(pieces, pieces[1:]):
            word = before[len(before.rstrip(string.ascii_lowercase)) :]
            digits = "".join(takewhile(str.isdigit, after))
            if word in ("fixes", "closes", "resolves") and digits and int(digits) not in numbers:
                numbers.append(int(digits))
        return numbers
    """,
    ('word in ("fixes", "closes", "resolves")', 'word.endswith(("fixes", "closes", "resolves"))'),
    ("Allow longer prefixes #88",),
    lambda message: strings(message) and message.isascii() and len(message) <= 2000,
)

# Formatters

add(
    "number_lines",
    "Define number_lines(lines, start=1): the list of strings with each after its line number and ' | '. Numbers count "
    "up from start, a whole number from 0 to a billion, and are padded on the left with spaces to the width of the "
    "largest one shown. An empty line gives just the padded number and ' |'.",
    """
    def number_lines(lines, start=1):
        width = len(str(start + len(lines) - 1))
        return [f"{number:>{width}} |" + (f" {line}" if line else "") for number, line in enumerate(lines, start)]
    """,
    [(["import os", "", "print(1)"],), (["a", "b", "c"], keywords(start=9))],
    """
    def number_lines(lines, start=1):
        end = start + len(lines)
        labels = [str(number) for number in range(start, end)]
        width = max(map(len, labels), default=0)
        return [" ".join(filter(None, (label.rjust(width), "|", line))) for label, line in zip(labels, lines)]
    """,
    ("max(map(len, labels), default=0)", "len(str(end))"),
    (["a", "b"], keywords(start=8)),
    lambda lines, start=1: list_of(strings, lines) and whole(start) and 0 <= start <= 10**9,
)
add(
    "hex_dump",
    "Define hex_dump(data, width=8): a list with a line for each width bytes of data, the last perhaps with fewer. A "
    "line is the offset as four hex digits, two spaces, the bytes as two hex digits each with one space between, "
    "padded with spaces as if the line were full, two spaces and the bytes as text, with '.' for any outside 32 to "
    "126. Hex is in lower case. data is a bytes object of at most 65536 bytes, and width is from 1 to 32.",
    """
    def hex_dump(data: bytes, width: int = 8) -> list[str]:
        lines = []
        for offset in range(0, len(data), width):
            chunk = data[offset : offset + width]
            text = "".join(chr(byte) if 32 <= byte <= 126 else "." for byte in chunk)
            lines.append(f"{offset:04x}  {chunk.hex(' ').ljust(3 * width - 1)}  {text}")
        return lines
    """,
    [(b"Hello, world\n",), (b"\x00\x01GIF", keywords(width=4))],
    """
    def hex_dump(data, width=8):
        rows = {}
        for index, byte in enumerate(data):
            cells, chars = rows.setdefault(index - index % width, (["  "] * width, []))
            cells[index % width] = "%02x" % byte
            char = chr(byte)
            chars.append(char if char.isascii() and char.isprintable() else ".")
        return ["  ".join(("%04x" % at, " ".join(cells), "".join(chars))) for at, (cells, chars) in rows.items()]
    """,
    ("char.isascii() and ", ""),
    (b"caf\xe9",),
    lambda data, width=8: (
        isinstance(data, bytes) and len(data) <= 65536 and whole(width) and 1 <= width <= 32
    ),
)
add(
    "number_words",
    "Define number_words(n): a whole number from 0 to 999,999 in English words, in lower case, one space apart, with "
    "no 'and' and no commas. Tens and units are joined by a hyphen: 2341 is 'two thousand three hundred forty-one'. "
    "Hundreds run only from one to nine. 'zero' is used only for 0 itself.",
    """
    SMALL = (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen"
    ).split()
    TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
    def number_words(n):
        for size, name in ((1000, "thousand"), (100, "hundred")):
            if n >= size:
                head = f"{number_words(n // size)} {name}"
                return f"{head} {number_words(n % size)}" if n % size else head
        if n < 20:
            return SMALL[n]
        return TENS[n // 10 - 2] + (f"-{SMALL[n % 10]}" if n % 10 else "")
    """,
    [(2341,), (15,), (70500,)],
    """
    UNITS = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    TEENS = ["ten", "eleven", "twelve"] + [stem + "teen" for stem in "thir four fif six seven eigh nine".split()]
    TENS = ["", ""] + [stem + "ty" for stem in "twen thir for fif six seven eigh nine".split()]
    def number_words(n):
        digits, words = [int(digit) for digit in f"{n:06}"], []
        for (hundreds, tens, units), scale in ((digits[:3], "thousand"), (digits[3:], "")):
            if hundreds:
                words += [UNITS[hundreds], "hundred"]
            words.append(TEENS[units] if tens == 1 else f"{TENS[tens]}-{UNITS[units]}".strip("-"))
            if hundreds or tens or units:
                words.append(scale)
        return " ".join(word for word in words if word) or "zero"
    """,
    ("if hundreds or tens or units", "if tens or units"),
    (300000,),
    lambda n: whole(n) and 0 <= n <= 999999,
)
add(
    "format_phone",
    "Define format_phone(text): a phone number as '(415) 555-0132'. The text holds only the digits 0-9, spaces, round "
    "brackets, dots, pluses and hyphens, and only its digits count. Any ten digits are used as they are. Eleven that "
    "start with 1 lose that digit. Raise ValueError for any other digits.",
    """
    def format_phone(text):
        digits = "".join(char for char in text if char.isdigit())
        if len(digits) == 11 and digits[0] == "1":
            digits = digits[1:]
        if len(digits) != 10:
            raise ValueError(f"bad phone number: {text!r}")
        return f"({digits[:3]}) {digits[3:6]}-{digits[6:]}"
    """,
    [("415.555.0132",), ("+1 (212) 555-0187",)],
    """
    import re
    def format_phone(text):
        digits = re.sub(r"[^0-9]", "", text)
        found = re.fullmatch(r"1?(...)(...)(....)", digits)
        if found is None:
            raise ValueError(text)
        return "({}) {}-{}".format(*found.groups())
    """,
    ('r"1?(...)(...)(....)", digits', 'r"(...)(...)(....)", digits.removeprefix("1")'),
    ("123-456-7890",),
    phone_rule,
)
add(
    "feet_and_inches",
    "Define feet_and_inches(millimetres): a length in whole millimetres, from 0 to a million, as '5 ft 11 in'. Round "
    "it to the nearest inch, which is 25.4 mm, with halves going up. A foot is 12 inches, and the inches shown are "
    "below 12. Leave out a part that is zero, but give '0 in' if both are.",
    """
    def feet_and_inches(millimetres):
        feet, inches = divmod((millimetres * 10 + 127) // 254, 12)
        if not feet:
            return f"{inches} in"
        return f"{feet} ft {inches} in" if inches else f"{feet} ft"
    """,
    [(1800,), (1530,), (200,)],
    """
    from fractions import Fraction
    def feet_and_inches(millimetres):
        feet, rest = divmod(millimetres, Fraction("304.8"))
        inches = int(rest / Fraction("25.4") + Fraction(1, 2))
        if inches == 12:
            feet, inches = feet + 1, 0
        parts = [f"{count} {unit}" for count, unit in ((feet, "ft"), (inches, "in")) if count]
        return " ".join(parts) or "0 in"
    """,
    ("    if inches == 12:\n        feet, inches = feet + 1, 0\n", ""),
    (1825,),
    lambda millimetres: whole(millimetres) and 0 <= millimetres <= 10**6,
)
add(
    "highlight",
    "Define highlight(text, term): text with '**' before and after each occurrence of term, found from left to right "
    "without overlaps and ignoring case. The text keeps its own case. Both are ASCII strings, and an empty term "
    "changes nothing.",
    """
    def highlight(text, term):
        result, index = "", 0
        while index < len(text):
            piece = text[index : index + len(term)]
            if term and piece.lower() == term.lower():
                result += f"**{piece}**"
                index += len(term)
            else:
                result += text[index]
                index += 1
        return result
    """,
    [("Error: disk error on sda", "error"), ("all good", "fail")],
    r"""
    import re
    def highlight(text, term):
        if not term:
            return text
        return re.sub(re.escape(term), r"**\g<0>**", text, flags=re.IGNORECASE)
    """,
    ("re.escape(term)", "term"),
    ("version 1.5 of 125", "1.5"),
    lambda text, term: strings(text, term) and (text + term).isascii(),
)

# Dates and times

add(
    "on_call",
    "Define on_call(people, first, day, length=7): who is on call on the date day. people is a list of one or more "
    "strings, who take turns of length days, a whole number of at least 1, in order and round again. A turn of the "
    "first person begins on the date first. The rota runs backwards from there in the same pattern, so the last "
    "person has the turn before.",
    """
    from datetime import date
    def on_call(people: list[str], first: date, day: date, length: int = 7) -> str:
        return people[(day - first).days // length % len(people)]
    """,
    [
        (["ann", "bo", "cy"], date(2024, 1, 1), date(2024, 1, 10)),
        (["ann", "bo", "cy"], date(2024, 1, 1), date(2024, 3, 5)),
        (["dee", "eli"], date(2024, 6, 3), date(2024, 6, 4), keywords(length=1)),
    ],
    """
    import math
    from collections import deque
    from fractions import Fraction
    def on_call(people, first, day, length=7):
        turns = math.floor(Fraction(day.toordinal() - first.toordinal(), length))
        rota = deque(people)
        rota.rotate(-turns)
        return rota[0]
    """,
    ("math.floor(", "int("),
    (["ann", "bo", "cy"], date(2024, 1, 1), date(2023, 12, 29)),
    lambda people, first, day, length=7: (
        list_of(strings, people) and len(people) >= 1 and dates(first, day) and whole(length) and length >= 1
    ),
)
add(
    "backups_to_keep",
    "Define backups_to_keep(backups, today): the dates to keep, oldest first, from a list of different dates in any "
    "order, none after the date today. Keep each that is less than 7 days before today, and each that is the latest "
    "in the list for its calendar month and year.",
    """
    from datetime import date
    def backups_to_keep(backups: list[date], today: date) -> list[date]:
        latest = {(day.year, day.month): day for day in sorted(backups)}
        return sorted(day for day in backups if (today - day).days < 7 or day in latest.values())
    """,
    [
        ([date(2024, 4, 10), date(2024, 4, 28), date(2024, 5, 18), date(2024, 5, 19)], date(2024, 5, 20)),
        ([date(2024, 2, 1), date(2023, 12, 5), date(2023, 12, 24)], date(2024, 3, 15)),
    ],
    """
    def backups_to_keep(backups, today):
        kept, months = [], set()
        for day in sorted(backups, reverse=True):
            month = day.replace(day=1)
            if day.toordinal() + 7 > today.toordinal():
                kept.append(day)
                months.add(month)
            elif month not in months:
                months.add(month)
                kept.append(day)
        return kept[::-1]
    """,
    ("            months.add(month)\n        elif", "        elif"),
    ([date(2024, 5, 2), date(2024, 5, 19)], date(2024, 5, 20)),
    lambda backups, today: (
        dates(today)
        and list_of(lambda day: dates(day) and day <= today, backups)
        and len(set(backups)) == len(backups)
    ),
)
add(
    "card_expired",
    "Define card_expired(expiry, today): whether a payment card has expired on the date today. expiry is always "
    "'MM/YY', with a month from 01 to 12 and the year 20YY. The card is good up to and including the last day of "
    "that month.",
    """
    from datetime import date
    def card_expired(expiry: str, today: date) -> bool:
        return (today.year, today.month) > (2000 + int(expiry[3:]), int(expiry[:2]))
    """,
    [("08/26", date(2024, 5, 20)), ("03/24", date(2024, 4, 1)), ("05/24", date(2024, 5, 31))],
    """
    from datetime import date
    def card_expired(expiry, today):
        month, year = map(int, expiry.split("/"))
        cutoff = date(2000 + year + month // 12, month % 12 + 1, 1)
        return today >= cutoff
    """,
    (" + month // 12", ""),
    ("12/24", date(2024, 5, 20)),
    lambda expiry, today: matches(r"(0[1-9]|1[0-2])/\d\d")(expiry) and dates(today),
)
add(
    "date_span_label",
    "Define date_span_label(start, end): a label for two dates in the year 1000 or later, with end not before start. "
    "One day is '3 Mar 2024', days within one calendar month '3-9 Mar 2024', days within one year '28 Mar - 2 Apr "
    "2024' and any others '30 Dec 2024 - 2 Jan 2025'. Months are the first three letters of their English names.",
    """
    from datetime import date
    MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
    def date_span_label(start: date, end: date) -> str:
        last = f"{end.day} {MONTHS[end.month - 1]} {end.year}"
        if start.year != end.year:
            return f"{start.day} {MONTHS[start.month - 1]} {start.year} - {last}"
        if start.month != end.month:
            return f"{start.day} {MONTHS[start.month - 1]} - {last}"
        return last if start == end else f"{start.day}-{last}"
    """,
    [
        (date(2024, 3, 3), date(2024, 3, 9)),
        (date(2024, 3, 28), date(2024, 4, 2)),
        (date(2024, 12, 30), date(2025, 1, 2)),
    ],
    """
    def date_span_label(start, end):
        def words(day):
            _, month, number, _, year = day.ctime().split()
            return [number, month, year]
        left, right = words(start), words(end)
        kept = 3
        while kept and left[kept - 1] == right[kept - 1]:
            kept -= 1
        return " ".join(left[:kept]) + ["", "-", " - ", " - "][kept] + " ".join(right)
    """,
    (
        "kept = 3\n    while kept and left[kept - 1] == right[kept - 1]:\n        kept -= 1",
        "kept = 0 if left == right else 1 if left[1] == right[1] else 2 if left[2] == right[2] else 3",
    ),
    (date(2024, 3, 3), date(2025, 3, 9)),
    lambda start, end: dates(start, end) and date(1000, 1, 1) <= start <= end,
)
add(
    "count_sessions",
    "Define count_sessions(clicks, gap=30): the number of sessions in a list of datetimes with no time zone, in any "
    "order. The earliest click starts a session, and so does each that comes more than gap minutes after the click "
    "before it in time. gap is a whole number from 0 to 10000. No clicks give 0.",
    """
    from datetime import datetime, timedelta
    def count_sessions(clicks: list[datetime], gap: int = 30) -> int:
        ordered = sorted(clicks)
        breaks = sum(later - earlier > timedelta(minutes=gap) for earlier, later in zip(ordered, ordered[1:]))
        return breaks + 1 if clicks else 0
    """,
    [
        ([datetime(2024, 5, 6, 9, 0), datetime(2024, 5, 6, 9, 20), datetime(2024, 5, 6, 11, 0)],),
        ([datetime(2024, 5, 6, 14, 10), datetime(2024, 5, 6, 14, 0)], keywords(gap=5)),
    ],
    """
    def count_sessions(clicks, gap=30):
        def continues(click):
            return any(other < click and (click - other).total_seconds() <= gap * 60 for other in clicks)
        return len({click for click in clicks if not continues(click)})
    """,
    (".total_seconds()", ".seconds"),
    ([datetime(2024, 5, 6, 9, 0), datetime(2024, 5, 7, 9, 10)],),
    lambda clicks, gap=30: (
        list_of(lambda click: isinstance(click, datetime) and click.tzinfo is None, clicks)
        and whole(gap)
        and 0 <= gap <= 10000
    ),
)

# Money

add(
    "fifo_cost",
    "Define fifo_cost(lots, sales): the list of what each sale's goods cost, in cents. lots is a list of pairs (units, "
    "cents each), oldest first, and sales a list of unit counts. Each sale takes the oldest units that are left. Raise "
    "ValueError if the sales need more units than there are. All are whole numbers, none negative.",
    """
    def fifo_cost(lots, sales):
        stock, costs = [list(lot) for lot in lots], []
        for wanted in sales:
            cost = 0
            for lot in stock:
                taken = min(lot[0], wanted)
                lot[0] -= taken
                wanted -= taken
                cost += taken * lot[1]
            if wanted:
                raise ValueError("not enough stock")
            costs.append(cost)
        return costs
    """,
    [([(10, 200), (5, 260)], [4, 8]), ([(3, 1000)], [3])],
    """
    from itertools import accumulate
    def fifo_cost(lots, sales):
        starts = list(accumulate((units for units, _ in lots), initial=0))
        if sum(sales) > starts[-1]:
            raise ValueError("oversold")
        def cost_of_first(count):
            return sum(min(max(count - start, 0), units) * price for start, (units, price) in zip(starts, lots))
        totals = [cost_of_first(count) for count in accumulate(sales, initial=0)]
        return [after - before for before, after in zip(totals, totals[1:])]
    """,
    ("sum(sales) > starts[-1]", "any(sale > starts[-1] for sale in sales)"),
    ([(10, 200), (5, 260)], [9, 8]),
    lambda lots, sales: (
        list_of(lambda lot: len(lot) == 2 and whole(*lot) and min(lot) >= 0, lots)
        and list_of(lambda sale: whole(sale) and sale >= 0, sales)
    ),
)
add(
    "patient_share",
    "Define patient_share(bills, deductible, cap): the list of what an insured patient pays of each bill, in order. "
    "The patient pays everything until the bills have reached the deductible, and 20 percent of the rest of each bill, "
    "rounded down to a cent. The patient's payments, deductible included, stop once they add up to cap. All are whole "
    "cents, none negative, and cap is at least the deductible.",
    """
    def patient_share(bills, deductible, cap):
        shares = []
        for bill in bills:
            full = min(bill, deductible)
            deductible -= full
            share = min(full + (bill - full) // 5, cap)
            cap -= share
            shares.append(share)
        return shares
    """,
    [([80000, 20000], 50000, 300000), ([10000, 900000, 5000], 10000, 100000)],
    """
    def patient_share(bills, deductible, cap):
        billed, owed, totals = 0, 0, [0]
        for bill in bills:
            covered = max(billed + bill - max(billed, deductible), 0)
            owed += bill - covered + covered * 20 // 100
            billed += bill
            totals.append(min(owed, cap))
        return [totals[index + 1] - totals[index] for index in range(len(bills))]
    """,
    ("max(billed + bill - max(billed, deductible), 0)", "billed + bill - max(billed, deductible)"),
    ([20000, 40000], 50000, 300000),
    lambda bills, deductible, cap: (
        list_of(lambda bill: whole(bill) and bill >= 0, bills)
        and whole(deductible, cap)
        and 0 <= deductible <= cap
    ),
)
add(
    "months_to_repay",
    "Define months_to_repay(debt, basis_points, payment): how many months it takes to clear a debt, 0 if there is "
    "none. Each month, interest of basis_points ten-thousandths of the debt, rounded up to a cent, is added, and then "
    "the payment comes off. Return None if it is not cleared within 600 months. All are whole numbers, none negative: "
    "debt and payment are cents, up to a billion, and basis_points is at most 1000.",
    """
    def months_to_repay(debt, basis_points, payment):
        for month in range(601):
            if debt <= 0:
                return month
            debt += (debt * basis_points + 9999) // 10000 - payment
        return None
    """,
    [(100000, 150, 10000), (50000, 0, 12000), (200000, 200, 3000)],
    """
    def months_to_repay(debt, basis_points, payment):
        months, affordable = 0, 0
        while debt > affordable:
            if months == 600:
                return None
            affordable = (affordable + payment) * 10000 // (10000 + basis_points)
            months += 1
        return months
    """,
    ("debt > affordable", "debt >= affordable"),
    (60000, 0, 12000),
    lambda debt, basis_points, payment: (
        whole(debt, basis_points, payment)
        and 0 <= debt <= 10**9
        and 0 <= payment <= 10**9
        and 0 <= basis_points <= 1000
    ),
)
add(
    "convert_money",
    "Define convert_money(amount, rate, source, target): a whole amount in the source currency's smallest units, as a "
    "whole number of the target's. Currencies are three capitals A-Z. JPY and KRW have no decimal places, KWD and BHD "
    "three and all others two. The Decimal rate is the price of one full source unit in full target units: positive, "
    "below a million and with at most six decimals. Round to the nearest, with halves going to the even number. amount "
    "may be negative and is at most a trillion in size.",
    """
    from decimal import Decimal
    from fractions import Fraction
    UNITS = {"JPY": 1, "KRW": 1, "KWD": 1000, "BHD": 1000}
    def convert_money(amount: int, rate: Decimal, source: str, target: str) -> int:
        return round(Fraction(amount, UNITS.get(source, 100)) * Fraction(rate) * UNITS.get(target, 100))
    """,
    [
        (1999, Decimal("0.92"), "USD", "EUR"),
        (1000, Decimal("151.37"), "USD", "JPY"),
        (-2500, Decimal("3.26"), "KWD", "USD"),
    ],
    """
    from decimal import ROUND_HALF_EVEN
    def convert_money(amount, rate, source, target):
        def places(code):
            return 0 if code in ("JPY", "KRW") else 3 if code in ("KWD", "BHD") else 2
        exact = (amount * rate).scaleb(places(target) - places(source))
        return int(exact.to_integral_value(ROUND_HALF_EVEN))
    """,
    ("(amount * rate).scaleb", "(amount * rate).to_integral_value().scaleb"),
    (5000, Decimal("0.00661"), "JPY", "USD"),
    money_rule,
)
add(
    "late_fee",
    "Define late_fee(owed, due, paid): the cents charged when an invoice of owed whole cents, not negative, that was "
    "due on one date is paid on another. Payment up to 5 days after the due date, or early, is free. Otherwise the fee "
    "is 2 percent of owed for every 30 days begun since the due date, rounded down to a cent at the end, then raised "
    "to at least 500, but never more than owed.",
    """
    from datetime import date
    def late_fee(owed: int, due: date, paid: date) -> int:
        days = (paid - due).days
        if days <= 5:
            return 0
        periods = (days + 29) // 30
        return min(max(owed * 2 * periods // 100, 500), owed)
    """,
    [
        (120000, date(2024, 3, 1), date(2024, 4, 15)),
        (9000, date(2024, 3, 1), date(2024, 3, 12)),
        (50000, date(2024, 3, 1), date(2024, 3, 4)),
    ],
    """
    def late_fee(owed, due, paid):
        overdue = range(due.toordinal(), paid.toordinal())
        if not overdue[5:]:
            return 0
        fee = len(overdue[::30]) * owed // 50
        if fee < 500:
            fee = 500
        if fee > owed:
            fee = owed
        return fee
    """,
    ("if fee > owed", "elif fee > owed"),
    (300, date(2024, 3, 1), date(2024, 3, 12)),
    lambda owed, due, paid: whole(owed) and owed >= 0 and dates(due, paid),
)

# Small classes

add(
    "Reassembler",
    "Define the class Reassembler(), for messages numbered from 0 that arrive in any order. receive(number, text) takes "
    "a whole number, not negative, and a string, and returns the list of texts that can now be delivered, in order: "
    "each is delivered once, as soon as all before it have been. A number that has been received before is ignored. "
    "waiting() returns how many messages are held but not yet delivered.",
    """
    class Reassembler:
        def __init__(self):
            self.texts, self.delivered = {}, 0
        def receive(self, number, text):
            self.texts.setdefault(number, text)
            ready = []
            while self.delivered in self.texts:
                ready.append(self.texts[self.delivered])
                self.delivered += 1
            return ready
        def waiting(self):
            return len(self.texts) - self.delivered
    """,
    [
        [("Reassembler",), ("receive", 1, "b"), ("waiting",), ("receive", 0, "a"), ("receive", 2, "c")],
        [("Reassembler",), ("receive", 2, "x"), ("receive", 2, "y"), ("receive", 0, "v"), ("waiting",)],
    ],
    """
    from bisect import insort
    class Reassembler:
        def __init__(self):
            self.held, self.expected = [], 0
        def receive(self, number, text):
            if number < self.expected or any(number == other for other, _ in self.held):
                return []
            insort(self.held, (number, text))
            ready = [text for index, (other, text) in enumerate(self.held) if other == self.expected + index]
            del self.held[: len(ready)]
            self.expected += len(ready)
            return ready
        def waiting(self):
            return len(self.held)
    """,
    ("number < self.expected or ", ""),
    [("Reassembler",), ("receive", 0, "a"), ("receive", 0, "a"), ("waiting",)],
    each_step(receive=lambda number, text: whole(number) and number >= 0 and strings(text)),
)
add(
    "TransactionStore",
    "Define the class TransactionStore(). set(key, value) stores a whole number under a string, and get(key) returns "
    "it, or None if there is none. begin() opens a transaction, perhaps inside another. rollback() closes the innermost "
    "one and undoes all that was set since it began. commit() closes it and keeps the changes, which an outer rollback "
    "still undoes. Both return True, or False if none is open. set and begin return None.",
    """
    class TransactionStore:
        def __init__(self):
            self.data, self.saved = {}, []
        def set(self, key, value):
            self.data[key] = value
        def get(self, key):
            return self.data.get(key)
        def begin(self):
            self.saved.append(dict(self.data))
        def rollback(self):
            if not self.saved:
                return False
            self.data = self.saved.pop()
            return True
        def commit(self):
            if not self.saved:
                return False
            self.saved.pop()
            return True
    """,
    [
        [("TransactionStore",), ("set", "a", 1), ("begin",), ("set", "a", 2), ("rollback",), ("get", "a")],
        [("TransactionStore",), ("begin",), ("set", "b", 5), ("commit",), ("get", "b"), ("rollback",)],
    ],
    """
    class TransactionStore:
        def __init__(self):
            self.layers = [{}]
        def set(self, key, value):
            self.layers[-1][key] = value
        def get(self, key):
            return next((layer[key] for layer in reversed(self.layers) if key in layer), None)
        def begin(self):
            self.layers.append({})
        def rollback(self):
            inside = len(self.layers) > 1
            if inside:
                self.layers.pop()
            return inside
        def commit(self):
            inside = len(self.layers) > 1
            if inside:
                changes = self.layers.pop()
                self.layers[-1].update(changes)
            return inside
    """,
    ("self.layers[-1].update", "self.layers[0].update"),
    [
        ("TransactionStore",),
        ("begin",),
        ("begin",),
        ("set", "a", 1),
        ("commit",),
        ("rollback",),
        ("get", "a"),
    ],
    each_step(set=lambda key, value: strings(key) and whole(value), get=strings),
)
add(
    "RoundRobin",
    "Define the class RoundRobin(), a line of servers named by strings. add(name) puts a server at the back of the "
    "line, unless it is in it already. remove(name) takes it out, if it is there, and leaves the others in order. Both "
    "return None. pick() returns the server at the front and moves it to the back, or returns None if there is none.",
    """
    class RoundRobin:
        def __init__(self):
            self.line = []
        def add(self, name):
            if name not in self.line:
                self.line.append(name)
        def remove(self, name):
            if name in self.line:
                self.line.remove(name)
        def pick(self):
            if not self.line:
                return None
            self.line.append(self.line.pop(0))
            return self.line[-1]
    """,
    [
        [("RoundRobin",), ("add", "a"), ("add", "b"), ("pick",), ("pick",), ("pick",)],
        [("RoundRobin",), ("add", "a"), ("add", "b"), ("add", "c"), ("remove", "a"), ("pick",)],
    ],
    """
    class RoundRobin:
        def __init__(self):
            self.ring, self.cursor = [], 0
        def add(self, name):
            if name not in self.ring:
                self.ring.insert(self.cursor, name)
                self.cursor += 1
        def remove(self, name):
            if name in self.ring:
                index = self.ring.index(name)
                del self.ring[index]
                if index < self.cursor:
                    self.cursor -= 1
        def pick(self):
            if not self.ring:
                return None
            self.cursor = self.cursor % len(self.ring) + 1
            return self.ring[self.cursor - 1]
    """,
    ("index < self.cursor", "index <= self.cursor"),
    [("RoundRobin",), ("add", "a"), ("add", "b"), ("add", "c"), ("pick",), ("remove", "b"), ("pick",)],
    each_step(add=strings, remove=strings),
)
add(
    "TagIndex",
    "Define the class TagIndex(). tag(item, tags) gives an item, a string, that list of strings as its tags, in place "
    "of any it had, and returns None. find(tags) returns the sorted list of the items that have every tag in a list of "
    "one or more strings.",
    """
    class TagIndex:
        def __init__(self):
            self.tags = {}
        def tag(self, item, tags):
            self.tags[item] = set(tags)
        def find(self, tags):
            return sorted(item for item, own in self.tags.items() if own.issuperset(tags))
    """,
    [
        [
            ("TagIndex",),
            ("tag", "p1", ["red", "sale"]),
            ("tag", "p2", ["red"]),
            ("find", ["red"]),
            ("find", ["red", "sale"]),
        ],
        [
            ("TagIndex",),
            ("tag", "p1", ["new"]),
            ("tag", "p1", ["sale"]),
            ("find", ["new"]),
            ("find", ["sale"]),
        ],
    ],
    """
    from collections import defaultdict
    class TagIndex:
        def __init__(self):
            self.items = defaultdict(set)
        def tag(self, item, tags):
            for holders in self.items.values():
                holders.discard(item)
            for name in tags:
                self.items[name].add(item)
        def find(self, tags):
            found = set(self.items[tags[0]])
            for name in tags[1:]:
                found &= self.items[name]
            return sorted(found)
    """,
    ("set(self.items[tags[0]])", "self.items[tags[0]]"),
    [("TagIndex",), ("tag", "p2", ["red"]), ("find", ["red", "sale"]), ("find", ["red"])],
    each_step(
        tag=lambda item, tags: strings(item) and list_of(strings, tags),
        find=lambda tags: list_of(strings, tags) and len(tags) >= 1,
    ),
)
add(
    "Stopwatch",
    "Define the class Stopwatch(), stopped at first. start(now) sets it running and stop(now) stops it. Each returns "
    "None, and does nothing if the watch is in that state already. elapsed(now) returns the total seconds for which "
    "it has run so far. Times are whole seconds, and now never goes down.",
    """
    class Stopwatch:
        def __init__(self):
            self.total, self.since = 0, None
        def start(self, now):
            if self.since is None:
                self.since = now
        def stop(self, now):
            self.total, self.since = self.elapsed(now), None
        def elapsed(self, now):
            return self.total if self.since is None else self.total + now - self.since
    """,
    [
        [("Stopwatch",), ("start", 10), ("elapsed", 14), ("stop", 20), ("elapsed", 30)],
        [("Stopwatch",), ("start", 0), ("stop", 5), ("start", 8), ("elapsed", 11)],
    ],
    """
    class Stopwatch:
        def __init__(self):
            self.spans = []
        def start(self, now):
            if not self.spans or self.spans[-1][1] is not None:
                self.spans.append([now, None])
        def stop(self, now):
            if self.spans and self.spans[-1][1] is None:
                self.spans[-1][1] = now
        def elapsed(self, now):
            return sum((now if end is None else end) - begin for begin, end in self.spans)
    """,
    ("if self.spans and self.spans[-1][1] is None", "if self.spans"),
    [("Stopwatch",), ("start", 10), ("stop", 20), ("stop", 25), ("elapsed", 30)],
    stopwatch_rule,
)

# Lists, dicts and standard input

add(
    "changed_fields",
    "Define changed_fields(old, new): a dict from id to the sorted list of the fields that differ, for the records "
    "that are in both lists and differ at all. A record is a dict with string keys, whose values are strings, whole "
    "numbers or None, and whose 'id' is a whole number that no other in its list has. A field differs if its values "
    "are unequal or only one of the two records has it.",
    """
    def changed_fields(old, new):
        earlier, changes = {record["id"]: record for record in old}, {}
        for after in new:
            before = earlier.get(after["id"], after)
            fields = [
                key for key in before | after if key not in before or key not in after or before[key] != after[key]
            ]
            if fields:
                changes[after["id"]] = sorted(fields)
        return changes
    """,
    [
        (
            [{"id": 1, "name": "Ann", "age": 30}],
            [{"id": 1, "name": "Ann", "age": 31}, {"id": 2, "name": "Bo"}],
        ),
        ([{"id": 5, "city": None}, {"id": 6}], [{"id": 6}, {"id": 5, "city": "Oslo", "zip": "0150"}]),
    ],
    """
    from itertools import product
    def changed_fields(old, new):
        return {
            before["id"]: sorted({key for key, _ in after.items() ^ before.items()})
            for after, before in product(new, old)
            if before["id"] == after["id"] and before != after
        }
    """,
    (
        "{key for key, _ in after.items() ^ before.items()}",
        "key for key in before | after if before.get(key) != after.get(key)",
    ),
    ([{"id": 1, "name": "Ann"}], [{"id": 1, "name": "Anna", "city": None}]),
    lambda old, new: records_rule(old) and records_rule(new),
)
add(
    "stdin: folder_sizes",
    "Read n, and then n lines, where n >= 1. Each has a size of one to nine digits 0-9, a space and a file's path: two "
    "or more names of the letters a-z and dots, joined by slashes. The first name is its top folder. Every line "
    "counts, even if a path repeats. For each top folder print its name, a space and the total size of the files "
    "under it: largest first, then by name.",
    """
    totals = {}
    for _ in range(int(input())):
        size, path = input().split()
        folder = path.split("/")[0]
        totals[folder] = totals.get(folder, 0) + int(size)
    for folder in sorted(totals, key=lambda folder: (-totals[folder], folder)):
        print(folder, totals[folder])
    """,
    ["3\n120 src/main.py\n900 docs/img/logo.png\n30 src/util.py\n", "2\n50 lib/a.so\n50 bin/run\n"],
    """
    import sys
    files = [line.split() for line in sys.stdin.read().splitlines()[1:]]
    rows = []
    for top in {path[: path.index("/")] for _, path in files}:
        rows.append((-sum(int(size) for size, path in files if path.startswith(top + "/")), top))
    for total, top in sorted(rows):
        print(f"{top} {-total}")
    """,
    ('top + "/"', "top"),
    "2\n10 test/a.py\n25 tests/b.py\n",
    folder_rule,
)
