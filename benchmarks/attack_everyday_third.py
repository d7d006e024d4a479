"""Thirty more everyday tasks, model-written, that the search for inputs is tuned on."""
# ruff: noqa: E501

from datetime import date, datetime, time
from decimal import Decimal

from attack_everyday import add, each_step, matches

from labkit import keywords


def whole(*values):
    return all(isinstance(value, int) for value in values)


def in_cents(*amounts):
    return all(amount.is_finite() and abs(amount) < 10**12 and amount * 100 % 1 == 0 for amount in amounts)


def plain_keys(data):
    return all(
        isinstance(key, str) and "." not in key and key and (not isinstance(value, dict) or plain_keys(value))
        for key, value in data.items()
    )


def never_goes_back(steps):
    times = [step[-1] for step in steps]
    return whole(*times) and times == sorted(times)


# Parsers

add(
    "parse_duration",
    "Define parse_duration(text): the seconds in a duration such as '1h30m'. It is one or more parts with nothing "
    "between them, each some digits 0-9 and then d, h, m or s. Units come in that order, each at most once. Raise "
    "ValueError for anything else.",
    """
    import re
    def parse_duration(text):
        found = re.fullmatch(r"(?:([0-9]+)d)?(?:([0-9]+)h)?(?:([0-9]+)m)?(?:([0-9]+)s)?", text)
        if not text or not found:
            raise ValueError(f"bad duration: {text!r}")
        days, hours, minutes, seconds = (int(part or 0) for part in found.groups())
        return days * 86400 + hours * 3600 + minutes * 60 + seconds
    """,
    [("1h30m",), ("45s",), ("2d4h",)],
    """
    def parse_duration(text):
        units, sizes = "dhms", [86400, 3600, 60, 1]
        total, digits, start = 0, "", 0
        for char in text:
            if char in "0123456789":
                digits += char
                continue
            position = units.index(char, start)
            total += int(digits) * sizes[position]
            digits, start = "", position + 1
        if digits or not text:
            raise ValueError(text)
        return total
    """,
    ("position + 1", "position"),
    ("5m10m",),
)
add(
    "compare_versions",
    "Define compare_versions(a, b): -1, 0 or 1 as version a is older than, the same as or newer than b. Each is one "
    "or more runs of the digits 0-9 joined by dots. Parts compare as numbers from the left, and a missing part is 0.",
    """
    from itertools import zip_longest
    def compare_versions(a, b):
        for left, right in zip_longest(a.split("."), b.split("."), fillvalue="0"):
            if int(left) != int(right):
                return -1 if int(left) < int(right) else 1
        return 0
    """,
    [("1.2.3", "1.10.0"), ("2.0", "1.9.9"), ("3.1", "3.1.0")],
    """
    def compare_versions(a, b):
        def key(version):
            parts = [int(part) for part in version.split(".")]
            while parts and parts[-1] == 0:
                parts.pop()
            return parts
        return (key(a) > key(b)) - (key(a) < key(b))
    """,
    ("while parts", "if parts"),
    ("2.0.0", "2"),
    matches(r"\d+(\.\d+)*"),
)
add(
    "split_host_port",
    "Define split_host_port(address, default_port=80): the tuple (host, port) for 'host' or 'host:port'. The host is "
    "one or more ASCII letters, digits, dots and hyphens, and is returned in lower case. A written port is digits 0-9 "
    "with a value from 1 to 65535. Raise ValueError for any other address. default_port is in that range too.",
    """
    import re
    def split_host_port(address, default_port=80):
        found = re.fullmatch(r"([A-Za-z0-9.-]+)(?::([0-9]+))?", address)
        if not found:
            raise ValueError(f"bad address: {address!r}")
        port = int(found[2]) if found[2] else default_port
        if not 1 <= port <= 65535:
            raise ValueError(f"bad port: {port}")
        return found[1].lower(), port
    """,
    [("Example.com:8080",), ("localhost",), ("db-1.internal", keywords(default_port=5432))],
    """
    import string
    def split_host_port(address, default_port=80):
        host, colon, port = address.partition(":")
        if not host or set(host) - set(string.ascii_letters + string.digits + ".-"):
            raise ValueError(address)
        if not colon:
            return host.lower(), default_port
        if set(port) - set(string.digits) or int(port) not in range(1, 65536):
            raise ValueError(address)
        return host.lower(), int(port)
    """,
    ("if not colon", "if not port"),
    ("localhost:",),
    lambda address, default_port=80: whole(default_port) and 1 <= default_port <= 65535,
)
add(
    "byte_range",
    "Define byte_range(header, size): the tuple (first, last) of the byte offsets, inclusive, that an HTTP Range "
    "header selects in a file of size >= 1 bytes. The header is always 'bytes=A-B', 'bytes=A-' (to the end) or "
    "'bytes=-N' (the last N bytes), with numbers in the digits 0-9. Cut the range down to the file. Return None if "
    "it selects no bytes, as when B is below A.",
    """
    def byte_range(header, size):
        start, end = header.removeprefix("bytes=").split("-")
        if not start:
            first, last = max(size - int(end), 0), size - 1
        else:
            first, last = int(start), min(int(end), size - 1) if end else size - 1
        return (first, last) if first <= last else None
    """,
    [("bytes=0-499", 1000), ("bytes=900-", 1000), ("bytes=-200", 1000)],
    """
    import re
    def byte_range(header, size):
        low, high = re.search(r"([0-9]*)-([0-9]*)", header).groups()
        offsets = range(size)
        if low:
            chosen = offsets[int(low) : int(high) + 1 if high else None]
        else:
            chosen = offsets[::-1][: int(high)][::-1]
        return (chosen[0], chosen[-1]) if chosen else None
    """,
    ("offsets[::-1][: int(high)][::-1]", "offsets[-int(high) :]"),
    ("bytes=-0", 1000),
    lambda header, size: matches(r"bytes=(\d+-\d*|-\d+)")(header) and whole(size) and size >= 1,
)
add(
    "parse_cell",
    "Define parse_cell(name): the zero-based tuple (row, column) of a spreadsheet cell such as 'B7'. The name is one "
    "to three ASCII letters in any case (columns run A to Z, then AA, AB and on to ZZZ) and then a row number from 1 "
    "up, in the digits 0-9 with no leading zero. Raise ValueError for anything else.",
    """
    import re
    def parse_cell(name):
        found = re.fullmatch(r"([A-Za-z]{1,3})([1-9][0-9]*)", name)
        if not found:
            raise ValueError(f"bad cell: {name!r}")
        column = 0
        for letter in found[1].upper():
            column = column * 26 + ord(letter) - ord("A") + 1
        return int(found[2]) - 1, column - 1
    """,
    [("B7",), ("aa10",), ("Z1",)],
    """
    def parse_cell(name):
        letters = name.rstrip("0123456789")
        row = name[len(letters) :]
        if not (letters.isascii() and letters.isalpha()) or len(letters) > 3 or row.startswith("0"):
            raise ValueError(name)
        shorter = sum(26**length for length in range(1, len(letters)))
        offset = sum((int(letter, 36) - 10) * 26**place for place, letter in enumerate(reversed(letters)))
        return int(row) - 1, shorter + offset
    """,
    ("sum(26**length for length in range(1, len(letters)))", "26 * (len(letters) - 1)"),
    ("ABC3",),
)
add(
    "expand_vars",
    "Define expand_vars(text, values): text with each ${NAME} replaced by values[NAME], where NAME is one or more "
    "ASCII letters, digits and underscores. values maps strings to strings. A name that is not in values, and all "
    "other text, stays as it is. What has been put in is not expanded again.",
    r"""
    import re
    def expand_vars(text, values):
        return re.sub(r"\$\{([A-Za-z0-9_]+)\}", lambda found: values.get(found[1], found[0]), text)
    """,
    [("${HOME}/bin", {"HOME": "/home/ann"}), ("${USER}@${HOST}", {"USER": "bo"})],
    """
    def expand_vars(text, values):
        result, *pieces = text.split("${")
        for piece in pieces:
            name, brace, rest = piece.partition("}")
            valid = brace and name.isascii() and name.replace("_", "a").isalnum()
            if valid and name in values:
                result += values[name] + rest
            else:
                result += "${" + piece
        return result
    """,
    ("name in values", "values.get(name)"),
    ("app${SUFFIX}.log", {"SUFFIX": ""}),
    lambda text, values: all(isinstance(item, str) for pair in values.items() for item in pair),
)
add(
    "parse_headers",
    "Define parse_headers(lines): a dict from a list of 'Name: value' lines. Split each at its first colon, strip "
    "whitespace from both parts and put the name in lower case. The values of a repeated name are joined, in order, "
    "with ', '. Stop at the first line that is empty or only whitespace. Raise ValueError for an earlier line with "
    "no colon or no name.",
    """
    def parse_headers(lines):
        headers = {}
        for line in lines:
            if not line.strip():
                break
            name, colon, value = line.partition(":")
            name, value = name.strip().lower(), value.strip()
            if not colon or not name:
                raise ValueError(f"bad header: {line!r}")
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        return headers
    """,
    [(["Host: example.com:8080", "Accept: text/html"],), (["Vary: Accept", "Vary: Cookie", "", "body"],)],
    """
    from itertools import takewhile
    def parse_headers(lines):
        pairs = [[part.strip() for part in line.split(":", 1)] for line in takewhile(str.strip, lines)]
        grouped = {}
        for name, value in pairs:
            if name == "":
                raise ValueError("no name")
            grouped.setdefault(name.lower(), []).append(value)
        return {name.lower(): ", ".join(values) for name, values in grouped.items()}
    """,
    ("setdefault(name.lower(),", "setdefault(name,"),
    (["Vary: Accept", "vary: Cookie"],),
)

# Formatters

add(
    "format_table",
    "Define format_table(rows): a list of lines, one for each row. Rows are lists of strings, all of one length, at "
    "least 1. Pad each cell on the right with spaces to the longest in its column, by len, and put two spaces between "
    "columns. Remove spaces from the end of each line. No rows give no lines.",
    """
    def format_table(rows):
        widths = [max(len(cell) for cell in column) for column in zip(*rows)]
        return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip(" ") for row in rows]
    """,
    [([["name", "qty"], ["apple", "3"], ["fig", "12"]],), ([["id", "city", "zip"], ["1", "Oslo", "0150"]],)],
    """
    def format_table(rows):
        lines, edge = [""] * len(rows), 0
        for column in zip(*rows):
            lines = [line + " " * (edge - len(line)) + cell for line, cell in zip(lines, column)]
            edge = max(map(len, lines)) + 2
        return [line.rstrip(" ") for line in lines]
    """,
    ("line.rstrip(", "line.strip("),
    ([["", "Q1"], ["north", "40"]],),
    lambda rows: all(
        len(row) == len(rows[0]) >= 1 and all(isinstance(cell, str) for cell in row) for row in rows
    ),
)
add(
    "subtitle_time",
    "Define subtitle_time(milliseconds): a whole number of milliseconds, not negative, as 'HH:MM:SS,mmm'. The hours "
    "have two digits, or more if needed. It is below a thousand hours.",
    """
    def subtitle_time(milliseconds):
        seconds, millis = divmod(milliseconds, 1000)
        minutes, seconds = divmod(seconds, 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours:02}:{minutes:02}:{seconds:02},{millis:03}"
    """,
    [(1500,), (3723004,)],
    """
    from datetime import datetime, timedelta
    def subtitle_time(milliseconds):
        span = timedelta(milliseconds=milliseconds)
        hours = span // timedelta(hours=1)
        return str(hours).zfill(2) + (datetime(2000, 1, 1) + span).strftime(":%M:%S,%f")[:-3]
    """,
    ("span // timedelta(hours=1)", "span.seconds // 3600"),
    (90000000,),
    lambda milliseconds: whole(milliseconds) and 0 <= milliseconds < 3_600_000_000,
)
add(
    "shorten_middle",
    "Define shorten_middle(text, limit): text itself if it has at most limit characters. Otherwise its start, '...' "
    "and its end, limit characters in all. Start and end are equally long, or the start is one longer. limit is at "
    "least 3.",
    """
    def shorten_middle(text, limit):
        if len(text) <= limit:
            return text
        tail = (limit - 3) // 2
        head = limit - 3 - tail
        return text[:head] + "..." + text[len(text) - tail :]
    """,
    [("quarterly_report_final.pdf", 15), ("notes.txt", 20), ("abcdefghijklmnop", 10)],
    """
    def shorten_middle(text, limit):
        chars = list(text)
        excess = len(chars) - limit
        if excess > 0:
            start = limit // 2 - 1
            chars[start : start + excess + 3] = "..."
        return "".join(chars)
    """,
    ("excess > 0", "excess >= 0"),
    ("notes.txt", 9),
    lambda text, limit: whole(limit) and limit >= 3,
)
add(
    "csv_line",
    "Define csv_line(fields, delimiter=','): the list of strings as one CSV record, with no line ending. A field "
    "that holds the delimiter, a double quote, a line feed or a carriage return goes in double quotes, with its own "
    "double quotes doubled. No other field is quoted. The delimiter is a comma, semicolon, tab or |.",
    r"""
    def csv_line(fields, delimiter=","):
        cells = []
        for field in fields:
            if any(char in field for char in (delimiter, '"', "\n", "\r")):
                field = '"' + field.replace('"', '""') + '"'
            cells.append(field)
        return delimiter.join(cells)
    """,
    [(["Ann", "Oslo, Norway", "42"],), (['say "hi"', "ok"],), (["a", "b"], keywords(delimiter=";"))],
    """
    import re
    def csv_line(fields, delimiter=","):
        plain = re.compile('[^"' + re.escape(delimiter) + r"\\r\\n]*")
        return delimiter.join(
            field if plain.fullmatch(field) else '"%s"' % '""'.join(field.split('"')) for field in fields
        )
    """,
    ("re.escape(delimiter)", '","'),
    (["a;b", "c"], keywords(delimiter=";")),
    lambda fields, delimiter=",": (
        delimiter in (",", ";", "\t", "|") and all(isinstance(f, str) for f in fields)
    ),
)
add(
    "page_links",
    "Define page_links(current, total): the text of a pager, where 1 <= current <= total. It shows page 1, the last "
    "page, the current page in square brackets and the page on either side of it, each once, in order and one space "
    "apart. Two or more left-out pages in a row become '...'; a lone one is shown instead.",
    """
    def page_links(current, total):
        pages = sorted(page for page in {1, current - 1, current, current + 1, total} if 1 <= page <= total)
        parts, previous = [], 0
        for page in pages:
            if page - previous == 2:
                parts.append(str(page - 1))
            elif page - previous > 2:
                parts.append("...")
            parts.append(f"[{page}]" if page == current else str(page))
            previous = page
        return " ".join(parts)
    """,
    [(10, 20), (1, 8), (4, 12)],
    """
    def page_links(current, total):
        before = range(1, current) if current <= 4 else [1, "...", current - 1]
        after = range(current + 1, total + 1) if current >= total - 3 else [current + 1, "...", total]
        return " ".join(map(str, [*before, [current], *after]))
    """,
    ("current >= total - 3", "current > total - 3"),
    (7, 10),
    lambda current, total: whole(current, total) and 1 <= current <= total,
)
add(
    "short_count",
    "Define short_count(n): a whole number from 0 to 999,999,999,999 as a short label. Below 1000 it is the number "
    "itself. Otherwise it is in the largest of K (thousands), M (millions) and B (billions) that is not above n, "
    "cut down, never rounded up, to one decimal place, with no '.0': 1590 is '1.5K'.",
    """
    def short_count(n):
        for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "K")):
            if n >= size:
                units, tenths = divmod(n * 10 // size, 10)
                return f"{units}.{tenths}{suffix}" if tenths else f"{units}{suffix}"
        return str(n)
    """,
    [(1590,), (2000000,), (742,)],
    """
    def short_count(n):
        lead, *groups = f"{n:,}".split(",")
        if not groups:
            return lead
        number = f"{lead}.{groups[0][0]}".removesuffix(".0")
        return number + "KMB"[len(groups) - 1]
    """,
    ("removesuffix", "rstrip"),
    (20000,),
    lambda n: whole(n) and 0 <= n < 10**12,
)

# Dates and times

add(
    "nth_weekday",
    "Define nth_weekday(year, month, weekday, n): the date of the nth such weekday in the month, or None if it has "
    "no such day. weekday runs from 0 for Monday to 6, n from 1 to 5, month from 1 to 12 and year from 1 to 9999.",
    """
    import calendar
    from datetime import date
    def nth_weekday(year, month, weekday, n):
        first, length = calendar.monthrange(year, month)
        day = 1 + (weekday - first) % 7 + 7 * (n - 1)
        return date(year, month, day) if day <= length else None
    """,
    [(2024, 11, 3, 4), (2025, 1, 0, 3)],
    """
    from datetime import date
    def nth_weekday(year, month, weekday, n):
        for number in range(7 * n - 6, 7 * n + 1):
            try:
                day = date(year, month, number)
            except ValueError:
                return None
            if day.isoweekday() == weekday + 1:
                return day
    """,
    ("day.isoweekday()", 'int(day.strftime("%w"))'),
    (2025, 5, 6, 2),
    lambda year, month, weekday, n: (
        1 <= year <= 9999 and 1 <= month <= 12 and 0 <= weekday <= 6 and 1 <= n <= 5
    ),
)
add(
    "fiscal_quarter",
    "Define fiscal_quarter(day, start_month=4): the tuple (fiscal year, quarter from 1 to 4) of a date. The fiscal "
    "year begins on the first of start_month, from 1 to 12, and is named after the calendar year of its last day.",
    """
    from datetime import date
    def fiscal_quarter(day: date, start_month: int = 4):
        quarter = (day.month - start_month) % 12 // 3 + 1
        ends_next_year = start_month > 1 and day.month >= start_month
        return day.year + 1 if ends_next_year else day.year, quarter
    """,
    [(date(2024, 5, 20),), (date(2024, 2, 3),), (date(2023, 11, 15), keywords(start_month=10))],
    """
    def fiscal_quarter(day, start_month=4):
        shift = (13 - start_month) % 12
        year, month = divmod(day.year * 12 + day.month - 1 + shift, 12)
        return year, month // 3 + 1
    """,
    ("(13 - start_month) % 12", "13 - start_month"),
    (date(2024, 5, 20), keywords(start_month=1)),
    lambda day, start_month=4: 1 <= start_month <= 12,
)
add(
    "longest_streak",
    "Define longest_streak(days): the greatest number of consecutive calendar days that are all in the list of dates. "
    "The list is in any order and may repeat a date. An empty list gives 0.",
    """
    from datetime import date
    def longest_streak(days: list[date]) -> int:
        seen = {day.toordinal() for day in days}
        best = 0
        for start in seen:
            if start - 1 not in seen:
                end = start
                while end in seen:
                    end += 1
                best = max(best, end - start)
        return best
    """,
    [
        ([date(2024, 3, 1), date(2024, 3, 2), date(2024, 3, 3), date(2024, 3, 7)],),
        ([date(2024, 1, 1), date(2023, 6, 9), date(2023, 12, 31)],),
    ],
    """
    def longest_streak(days):
        runs, previous = [], None
        for day in sorted(set(days)):
            if previous and (day - previous).days == 1:
                runs[-1] += 1
            else:
                runs.append(1)
            previous = day
        return max(runs, default=0)
    """,
    ("sorted(set(days))", "sorted(days)"),
    ([date(2024, 3, 1), date(2024, 3, 2), date(2024, 3, 2), date(2024, 3, 3)],),
)
add(
    "in_quiet_hours",
    "Define in_quiet_hours(now, start, end), for three times of day with no time zone: whether now is in the period "
    "that includes start and runs up to, but not including, end. If end is before start it runs over midnight. If "
    "they are equal it is empty.",
    """
    from datetime import time
    def in_quiet_hours(now: time, start: time, end: time) -> bool:
        if start <= end:
            return start <= now < end
        return now >= start or now < end
    """,
    [(time(23, 30), time(22), time(7)), (time(12), time(22), time(7)), (time(13, 15), time(13), time(14))],
    """
    from datetime import date, datetime, timedelta
    def in_quiet_hours(now, start, end):
        def since_start(moment):
            gap = datetime.combine(date.min, moment) - datetime.combine(date.min, start)
            return gap if gap >= timedelta(0) else gap + timedelta(days=1)
        return since_start(now) < since_start(end)
    """,
    ("gap >= timedelta(0)", "gap > timedelta(0)"),
    (time(22), time(22), time(7)),
    lambda now, start, end: all(moment.tzinfo is None for moment in (now, start, end)),
)
add(
    "round_up_time",
    "Define round_up_time(moment, minutes): the earliest datetime, not before moment, that is an exact multiple of "
    "that many minutes after midnight. minutes is a positive whole number that divides 1440. moment has no time zone "
    "and is before the year 9999.",
    """
    from datetime import datetime, timedelta
    def round_up_time(moment: datetime, minutes: int) -> datetime:
        return moment + (datetime.min - moment) % timedelta(minutes=minutes)
    """,
    [
        (datetime(2024, 5, 6, 9, 7), 15),
        (datetime(2024, 5, 6, 23, 41, 20), 30),
        (datetime(2024, 5, 6, 14, 0), 60),
    ],
    """
    import math
    from datetime import datetime, timedelta
    def round_up_time(moment, minutes):
        elapsed = moment.hour * 60 + moment.minute
        if moment.second or moment.microsecond:
            elapsed += 1
        midnight = datetime(moment.year, moment.month, moment.day)
        return midnight + timedelta(minutes=math.ceil(elapsed / minutes) * minutes)
    """,
    ("moment.second or moment.microsecond", "moment.second"),
    (datetime(2024, 5, 6, 9, 15, 0, 250000), 15),
    lambda moment, minutes: (
        whole(minutes)
        and minutes > 0
        and 1440 % minutes == 0
        and moment.tzinfo is None
        and moment.year < 9999
    ),
)

# Money

add(
    "parking_fee",
    "Define parking_fee(minutes): the cents owed for a stay of a whole number of minutes, not negative. A stay of up "
    "to 15 minutes is free. A longer one costs 250 for every hour begun, counted from arrival, but at most 1800 for "
    "each 24 hours from arrival.",
    """
    def parking_fee(minutes):
        if minutes <= 15:
            return 0
        days, rest = divmod(minutes, 24 * 60)
        hours = (rest + 59) // 60
        return days * 1800 + min(hours * 250, 1800)
    """,
    [(10,), (135,), (1600,)],
    """
    def parking_fee(minutes):
        tariff = [0, 250, 500, 750, 1000, 1250, 1500, 1750] + [1800] * 17
        last_day = minutes % 1440
        begun = len(range(0, last_day, 60)) if minutes > 15 else 0
        return minutes // 1440 * tariff[24] + tariff[begun]
    """,
    ("if minutes > 15", "if last_day > 15"),
    (1450,),
    lambda minutes: whole(minutes) and minutes >= 0,
)
add(
    "apply_payment",
    "Define apply_payment(invoices, payment). invoices is a list of (name, due date, cents owed), with different "
    "names and positive whole amounts; payment is whole cents, not negative. Pay them off in order of due date, and "
    "in list order for the same date. Return the list of (name, cents paid) in the order paid, leaving out those that "
    "get nothing. Money left over is ignored.",
    """
    def apply_payment(invoices, payment):
        paid = []
        for name, due, owed in sorted(invoices, key=lambda invoice: invoice[1]):
            if payment == 0:
                break
            amount = min(owed, payment)
            paid.append((name, amount))
            payment -= amount
        return paid
    """,
    [
        ([("INV-2", date(2024, 4, 1), 5000), ("INV-1", date(2024, 3, 1), 3000)], 4500),
        ([("INV-7", date(2024, 6, 15), 1200)], 2000),
    ],
    """
    from itertools import accumulate
    def apply_payment(invoices, payment):
        queue = sorted((due, index, name, owed) for index, (name, due, owed) in enumerate(invoices))
        ahead = accumulate((row[-1] for row in queue), initial=0)
        return [(name, min(owed, payment - spent)) for (*_, name, owed), spent in zip(queue, ahead) if spent < payment]
    """,
    ("(due, index, name, owed)", "(due, name, owed)"),
    ([("INV-9", date(2024, 3, 1), 500), ("INV-10", date(2024, 3, 1), 500)], 600),
    lambda invoices, payment: (
        whole(payment)
        and payment >= 0
        and all(len(invoice) == 3 and whole(invoice[2]) and invoice[2] > 0 for invoice in invoices)
        and len({invoice[0] for invoice in invoices}) == len(invoices)
    ),
)
add(
    "cash_round",
    "Define cash_round(amount, step=Decimal('0.05')): the Decimal amount rounded to the nearest multiple of step, "
    "with halves going away from zero. Refunds are negative amounts. Both are whole cents and below a trillion in "
    "size, and step is positive.",
    """
    from decimal import ROUND_HALF_UP, Decimal
    def cash_round(amount: Decimal, step: Decimal = Decimal("0.05")) -> Decimal:
        return (amount / step).quantize(Decimal(1), ROUND_HALF_UP) * step
    """,
    [(Decimal("12.43"),), (Decimal("-3.21"),), (Decimal("7.86"), keywords(step=Decimal("0.10")))],
    """
    from decimal import Decimal
    def cash_round(amount, step=Decimal("0.05")):
        cents, coin = int(amount * 100), int(step * 100)
        coins = (abs(cents) + coin // 2) // coin
        return (coins * step).copy_sign(amount)
    """,
    ("(abs(cents) + coin // 2) // coin", "abs((cents + coin // 2) // coin)"),
    (Decimal("-7.85"), keywords(step=Decimal("0.10"))),
    lambda amount, step=Decimal("0.05"): in_cents(amount, step) and step > 0,
)
add(
    "order_total",
    "Define order_total(subtotal, coupon=0, express=False), in whole cents, neither negative. The coupon comes off "
    "the subtotal, but takes it no lower than 0. Shipping is 499, or free if what is left is at least 5000. Express "
    "adds 1000 in either case. An order whose subtotal is 0 costs nothing at all.",
    """
    def order_total(subtotal, coupon=0, express=False):
        if subtotal == 0:
            return 0
        goods = max(subtotal - coupon, 0)
        shipping = 0 if goods >= 5000 else 499
        if express:
            shipping += 1000
        return goods + shipping
    """,
    [(3200,), (8000, keywords(coupon=1000)), (2500, keywords(coupon=500, express=True))],
    """
    def order_total(subtotal, coupon=0, express=False):
        lines = [subtotal, -min(coupon, subtotal)]
        if sum(lines) < 5000:
            lines.append(499)
        lines.append(1000 * bool(express))
        return sum(lines) if subtotal else 0
    """,
    ("if sum(lines) < 5000", "if subtotal < 5000"),
    (5500, keywords(coupon=1000)),
    lambda subtotal, coupon=0, express=False: whole(subtotal, coupon) and subtotal >= 0 and coupon >= 0,
)

# Small classes

add(
    "ExpiringCache",
    "Define the class ExpiringCache(ttl), where ttl is at least 1. put(key, value, now) stores a value under a string "
    "key and returns None. get(key, now) returns the key's latest value if it was put less than ttl seconds ago, and "
    "otherwise None. Reading does not extend its life. Times are whole seconds, and now never goes down.",
    """
    class ExpiringCache:
        def __init__(self, ttl):
            self.ttl, self.entries = ttl, {}
        def put(self, key, value, now):
            self.entries[key] = (value, now + self.ttl)
        def get(self, key, now):
            if key not in self.entries:
                return None
            value, expires = self.entries[key]
            return value if now < expires else None
    """,
    [
        [("ExpiringCache", 10), ("put", "a", 1, 0), ("get", "a", 5), ("get", "a", 15)],
        [("ExpiringCache", 60), ("put", "a", 1, 0), ("put", "a", 2, 5), ("get", "a", 20), ("get", "b", 21)],
    ],
    """
    from collections import deque
    class ExpiringCache:
        def __init__(self, ttl):
            self.ttl, self.values, self.queue = ttl, {}, deque()
        def put(self, key, value, now):
            self.values[key] = value
            self.queue.append((now, key))
        def get(self, key, now):
            while self.queue and now - self.queue[0][0] >= self.ttl:
                _, old = self.queue.popleft()
                if all(other != old for _, other in self.queue):
                    self.values.pop(old, None)
            return self.values.get(key)
    """,
    ("all(other != old for _, other in self.queue)", "old in self.values"),
    [("ExpiringCache", 10), ("put", "a", 1, 0), ("put", "a", 2, 8), ("get", "a", 12)],
    lambda first, *steps: (
        first[1] >= 1 and never_goes_back(steps) and all(isinstance(s[1], str) for s in steps)
    ),
)
add(
    "LineBuffer",
    "Define the class LineBuffer(), for text that arrives in chunks. feed(chunk) returns the list of lines that the "
    "chunk completes. A line ends at a line feed, which is removed, along with one carriage return just before it if "
    "there is one. flush() returns the unfinished text as it is, '' if there is none, and forgets it.",
    r"""
    class LineBuffer:
        def __init__(self):
            self.pending = ""
        def feed(self, chunk):
            *lines, self.pending = (self.pending + chunk).split("\n")
            return [line.removesuffix("\r") for line in lines]
        def flush(self):
            rest, self.pending = self.pending, ""
            return rest
    """,
    [
        [("LineBuffer",), ("feed", "one\ntw"), ("feed", "o\nthr"), ("flush",)],
        [("LineBuffer",), ("feed", "PING\r\nPONG\r\n"), ("flush",)],
    ],
    r"""
    class LineBuffer:
        def __init__(self):
            self.chars = []
        def feed(self, chunk):
            lines = []
            previous = self.chars[-1] if self.chars else ""
            for char in chunk:
                if char != "\n":
                    self.chars.append(char)
                else:
                    if previous == "\r":
                        self.chars.pop()
                    lines.append(self.flush())
                previous = char
            return lines
        def flush(self):
            text = "".join(self.chars)
            self.chars.clear()
            return text
    """,
    ('self.chars[-1] if self.chars else ""', '""'),
    [("LineBuffer",), ("feed", "PING\r"), ("feed", "\n")],
    each_step(feed=lambda chunk: isinstance(chunk, str)),
)
add(
    "RollingPeak",
    "Define the class RollingPeak(size), where size is at least 1. add(reading) takes a whole number and returns the "
    "highest of the last size readings, this one included, or of all of them if there are fewer. reset() forgets "
    "every reading and returns None.",
    """
    class RollingPeak:
        def __init__(self, size):
            self.size, self.readings = size, []
        def add(self, reading):
            self.readings = (self.readings + [reading])[-self.size :]
            return max(self.readings)
        def reset(self):
            self.readings = []
    """,
    [
        [("RollingPeak", 2), ("add", 9), ("add", 4), ("add", 6), ("add", 1)],
        [("RollingPeak", 3), ("add", 5), ("add", 8), ("reset",), ("add", 2)],
    ],
    """
    from collections import deque
    class RollingPeak:
        def __init__(self, size):
            self.size, self.window, self.peaks = size, deque(), deque()
        def add(self, reading):
            if len(self.window) == self.size and self.window.popleft() == self.peaks[0]:
                self.peaks.popleft()
            while self.peaks and self.peaks[-1] < reading:
                self.peaks.pop()
            self.window.append(reading)
            self.peaks.append(reading)
            return self.peaks[0]
        def reset(self):
            self.window.clear()
            self.peaks.clear()
    """,
    ("self.peaks[-1] < reading", "self.peaks[-1] <= reading"),
    [("RollingPeak", 2), ("add", 5), ("add", 5), ("add", 1)],
    each_step(RollingPeak=lambda size: whole(size) and size >= 1, add=whole),
)
add(
    "IdPool",
    "Define the class IdPool(size), where size is at least 1, which lends out the ids 1 to size. acquire() returns "
    "the lowest id that is not out, or None if all are. release(number) takes a whole number: if that id is out it "
    "is taken back and the result is True, and otherwise nothing changes and the result is False.",
    """
    class IdPool:
        def __init__(self, size):
            self.size, self.out = size, set()
        def acquire(self):
            for number in range(1, self.size + 1):
                if number not in self.out:
                    self.out.add(number)
                    return number
            return None
        def release(self, number):
            if number not in self.out:
                return False
            self.out.remove(number)
            return True
    """,
    [
        [("IdPool", 3), ("acquire",), ("acquire",), ("release", 1), ("acquire",)],
        [("IdPool", 1), ("acquire",), ("acquire",), ("release", 4)],
    ],
    """
    import heapq
    class IdPool:
        def __init__(self, size):
            self.size, self.highest, self.returned = size, 0, []
        def acquire(self):
            if self.returned:
                return heapq.heappop(self.returned)
            if self.highest == self.size:
                return None
            self.highest += 1
            return self.highest
        def release(self, number):
            lent = 1 <= number <= self.highest and number not in self.returned
            if lent:
                heapq.heappush(self.returned, number)
            return lent
    """,
    ("heapq.heappush(self.returned, number)", "self.returned.append(number)"),
    [("IdPool", 3), ("acquire",), ("acquire",), ("release", 2), ("release", 1), ("acquire",)],
    each_step(IdPool=lambda size: whole(size) and size >= 1, release=whole),
)

# Lists, dicts and text

add(
    "flatten_keys",
    "Define flatten_keys(data): a flat dict of the values in a nested dict, each under its path of keys joined by "
    "dots. Keys are strings that are not empty and have no dots. Only dicts are opened up, and an empty dict inside "
    "data is kept as a value.",
    """
    def flatten_keys(data):
        flat = {}
        for key, value in data.items():
            if isinstance(value, dict) and value:
                for path, leaf in flatten_keys(value).items():
                    flat[f"{key}.{path}"] = leaf
            else:
                flat[key] = value
        return flat
    """,
    [
        ({"db": {"host": "localhost", "port": 5432}, "debug": True},),
        ({"tags": ["a", "b"], "log": {"level": "info"}},),
    ],
    """
    def flatten_keys(data):
        flat, stack = {}, [("", key, value) for key, value in reversed(data.items())]
        while stack:
            prefix, key, value = stack.pop()
            if not isinstance(value, dict) or value == {}:
                flat[prefix + key] = value
                continue
            stack += [(prefix + key + ".", *item) for item in reversed(value.items())]
        return flat
    """,
    ('prefix + key + "."', 'key + "."'),
    ({"db": {"pool": {"size": 5}}},),
    plain_keys,
)
add(
    "unique_columns",
    "Define unique_columns(names): the list of column names, made unique from left to right. A name that is not yet "
    "in the result is kept. Any other gets the first of '_2', '_3' and so on that makes a name not yet in the result.",
    """
    def unique_columns(names):
        result = []
        for name in names:
            candidate, number = name, 2
            while candidate in result:
                candidate = f"{name}_{number}"
                number += 1
            result.append(candidate)
        return result
    """,
    [(["id", "name", "id"],), (["x", "x", "x", "y"],)],
    """
    def unique_columns(names):
        last = {}
        def claim(name):
            if name not in last:
                last[name] = 1
                return name
            last[name] += 1
            renamed = name + "_" + str(last[name])
            if renamed in last:
                return claim(name)
            last[renamed] = 1
            return renamed
        return [claim(name) for name in names]
    """,
    ("        last[renamed] = 1\n", ""),
    (["id", "id", "id_2"],),
    lambda names: all(isinstance(name, str) for name in names),
)
add(
    "batch_by_size",
    "Define batch_by_size(sizes, limit): the list of file sizes split, in order, into lists. A file joins the current "
    "batch if the batch's total would stay within limit, and otherwise starts a new one, so a file above the limit is "
    "alone. No batch is empty. Sizes are whole numbers, not negative, and limit is at least 1.",
    """
    def batch_by_size(sizes, limit):
        batches = []
        for size in sizes:
            if batches and sum(batches[-1]) + size <= limit:
                batches[-1].append(size)
            else:
                batches.append([size])
        return batches
    """,
    [([4, 3, 5, 2, 6], 10), ([2, 15, 1], 8)],
    """
    from bisect import bisect_right
    from itertools import accumulate
    def batch_by_size(sizes, limit):
        totals, batches, start = list(accumulate(sizes, initial=0)), [], 0
        while start < len(sizes):
            end = max(bisect_right(totals, totals[start] + limit) - 1, start + 1)
            batches.append(sizes[start:end])
            start = end
        return batches
    """,
    ("bisect_right", "bisect_left"),
    ([4, 6, 1], 10),
    lambda sizes, limit: whole(limit, *sizes) and limit >= 1 and all(size >= 0 for size in sizes),
)
add(
    "stdin: median_latency",
    "Read n, and then n lines, where n >= 1. Each has an endpoint (lower-case ASCII letters and slashes), a space and "
    "a latency in the digits 0-9. For each endpoint, in order of first appearance, print it, a space and its median "
    "latency as a whole number. With an even count, use the lower of the middle two.",
    """
    latencies = {}
    for _ in range(int(input())):
        endpoint, latency = input().split()
        latencies.setdefault(endpoint, []).append(int(latency))
    for endpoint, values in latencies.items():
        print(endpoint, sorted(values)[(len(values) - 1) // 2])
    """,
    ["4\n/users 120\n/login 300\n/users 180\n/users 150\n", "2\n/home 40\n/home 20\n"],
    """
    import statistics
    import sys
    words = sys.stdin.read().split()[1:]
    names, times = words[::2], words[1::2]
    for name in dict.fromkeys(names):
        middle = statistics.median_low(int(time) for other, time in zip(names, times) if other == name)
        print(f"{name} {middle}")
    """,
    ("int(time) for", "time for"),
    "3\n/users 90\n/users 120\n/users 150\n",
    lambda text: matches(r"\d+\n([a-z/]+ \d+\n)+")(text) and int(text.split()[0]) == text.count("\n") - 1,
)
