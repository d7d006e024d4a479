"""Thirty everyday tasks, model-written without sight of the tool. Nothing is tuned on them."""
# ruff: noqa: E501

from datetime import date, datetime
from itertools import pairwise

from attack_everyday import (
    CLOCK,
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
    whole,
)


def in_time_order(steps):
    """Every method takes the time as its last argument."""
    return all(a[-1] <= b[-1] for a, b in pairwise(steps[1:]))


# Parsers

add(
    "find_mentions",
    "Define find_mentions(text): the list of user names mentioned in an ASCII comment, in lower case, without "
    "repeats, in order of first mention. A mention is an '@' that does not come directly after a letter, digit or "
    "underscore, and its name is the whole run of one or more letters, digits and underscores after it.",
    r"""
    import re
    def find_mentions(text):
        return list(dict.fromkeys(re.findall(r"(?<!\w)@(\w+)", text.lower())))
    """,
    [("Thanks @Ann and @bob_2!",), ("Mail help@example.com or ask @sam.",)],
    """
    from itertools import takewhile
    def wordy(char):
        return char.isalnum() or char == "_"
    def find_mentions(text):
        names = []
        for i, char in enumerate(text):
            if char != "@" or (i > 0 and wordy(text[i - 1])):
                continue
            name = "".join(takewhile(wordy, text[i + 1 :])).lower()
            if name and name not in names:
                names.append(name)
        return names
    """,
    ("(i > 0 and wordy(text[i - 1]))", "wordy(text[i - 1])"),
    ("@ann please look",),
    lambda text: strings(text) and text.isascii(),
)
add(
    "parse_ordering",
    "Define parse_ordering(text, fields): the list of (field, 'asc' or 'desc') tuples for a sort parameter such as "
    "'-created,name'. text is any string, and fields is a list of names made of lower-case ASCII letters and "
    "underscores. Split text at commas, strip spaces (no other white space) from the ends of each term, and skip "
    "empty terms. A term is a field, for ascending, or '-' and a field, for descending; raise ValueError for any "
    "other term. When a field comes again, in either direction, ignore the later term.",
    """
    def parse_ordering(text, fields):
        order = {}
        for term in text.split(","):
            term = term.strip(" ")
            if not term:
                continue
            field = term.removeprefix("-")
            if field not in fields:
                raise ValueError(f"cannot sort by {term!r}")
            order.setdefault(field, "desc" if term.startswith("-") else "asc")
        return list(order.items())
    """,
    [("-created,name", ["name", "created"]), ("price, -id", ["id", "name", "price"])],
    """
    def parse_ordering(text, fields):
        known = {field: (field, "asc") for field in fields} | {"-" + field: (field, "desc") for field in fields}
        result = []
        for term in filter(None, (part.strip(" ") for part in text.split(","))):
            if term not in known:
                raise ValueError(term)
            if all(known[term][0] != earlier[0] for earlier in result):
                result.append(known[term])
        return result
    """,
    ("all(known[term][0] != earlier[0] for earlier in result)", "known[term] not in result"),
    ("name,-name", ["name"]),
    lambda text, fields: strings(text) and list_of(matches(r"[a-z_]+"), fields),
)
add(
    "parse_port_mapping",
    "Define parse_port_mapping(text): the tuple (host port, container port, protocol) for a mapping such as "
    "'8080:80/udp'. The host port and its colon may be left out, and then it is the same as the container port. The "
    "ending is '/tcp', '/udp' or nothing, which means 'tcp'. A port is ASCII digits without a leading zero, from 1 to "
    "65535, and is returned as a number. Raise ValueError for any other string.",
    """
    import re
    def parse_port_mapping(text):
        found = re.fullmatch(r"(?:([1-9][0-9]*):)?([1-9][0-9]*)(?:/(tcp|udp))?", text)
        if not found:
            raise ValueError(text)
        host, container = int(found[1] or found[2]), int(found[2])
        if max(host, container) > 65535:
            raise ValueError("port out of range")
        return host, container, found[3] or "tcp"
    """,
    [("8080:80",), ("53/udp",), ("5433:5432/tcp",)],
    """
    def port(text):
        if not (text.isascii() and text.isdigit()) or text[0] == "0" or int(text) >= 2**16:
            raise ValueError(text)
        return int(text)
    def parse_port_mapping(text):
        ports, slash, protocol = text.partition("/")
        protocol = protocol if slash else "tcp"
        numbers = [port(part) for part in ports.split(":")]
        if len(numbers) > 2 or protocol not in ("tcp", "udp"):
            raise ValueError(text)
        return numbers[0], numbers[-1], protocol
    """,
    ('protocol if slash else "tcp"', 'protocol or "tcp"'),
    ("8080:80/",),
    strings,
)
add(
    "parse_search",
    "Define parse_search(text): the tuple (terms, filters) for what was typed into a search box. The text is "
    "printable ASCII with an even number of double quotes, which pair up from the left. Tokens are separated by "
    "spaces outside quotes. A token that, as typed, starts with one or more lower-case letters and a ':' and has "
    "something after that is a filter: filters is a dict from those letters to the list of their values, in order. "
    "Any other token goes in the list terms. All quotes are removed from values and terms, and those that end up "
    "empty are kept.",
    """
    import re
    def parse_search(text):
        terms, filters = [], {}
        for token in re.findall(r'(?:"[^"]*"|[^ "])+', text):
            found = re.fullmatch(r"([a-z]+):(.+)", token)
            if found:
                filters.setdefault(found[1], []).append(found[2].replace('"', ""))
            else:
                terms.append(token.replace('"', ""))
        return terms, filters
    """,
    [("crash is:open label:bug label:ui",), ('"out of memory" author:"Ann Lee"',)],
    """
    def parse_search(text):
        tokens = [""]
        for char in text:
            if char == " " and tokens[-1].count('"') % 2 == 0:
                tokens.append("")
            else:
                tokens[-1] += char
        terms, filters = [], {}
        for token in filter(None, tokens):
            plain = token.replace('"', "")
            key, _, value = token.partition(":")
            if value and key.isalpha() and key.islower():
                filters[key] = filters.get(key, []) + [plain[len(key) + 1 :]]
            else:
                terms.append(plain)
        return terms, filters
    """,
    ('token.partition(":")', 'plain.partition(":")'),
    ('"error: disk full"',),
    lambda text: matches(r"[ -~]*")(text) and text.count('"') % 2 == 0,
)
add(
    "form_key_path",
    "Define form_key_path(key): the list of steps in a well-formed form field name such as 'user[phones][0]'. It is "
    "a name and then any number of square brackets, each empty or holding a name. A name is one or more ASCII "
    "letters, digits and underscores. The first name is always a string. An empty bracket gives None. A bracket "
    "holding '0', or only digits with no leading zero, gives that number. Any other bracket gives its string.",
    r"""
    import re
    def form_key_path(key):
        path = [key.partition("[")[0]]
        for name in re.findall(r"\[(\w*)\]", key):
            if re.fullmatch(r"0|[1-9]\d*", name):
                path.append(int(name))
            else:
                path.append(name or None)
        return path
    """,
    [("user[phones][0]",), ("tags[]",), ("rows[12][name]",)],
    """
    def step(name):
        if name == "":
            return None
        return int(name) if name.isdigit() and str(int(name)) == name else name
    def form_key_path(key):
        first, *rest = key.replace("]", "").split("[")
        return [first, *map(step, rest)]
    """,
    (" and str(int(name)) == name", ""),
    ("stores[02134]",),
    matches(r"\w+(\[\w*\])*"),
)
add(
    "stdin: line_coverage",
    "Read one or more coverage records. A record is a line 'SF:name', any number of lines 'DA:line,hits', and a line "
    "'end_of_record'. A name is one or more ASCII letters, digits and '_./-'. line is at least 1 and hits at least 0, "
    "both without leading zeros. Every line ends in a newline. A file may have several records, and a line number "
    "may repeat. For each file, in ASCII order of name, print 'name covered/total', where total is how many "
    "different line numbers it has and covered is how many of them were hit anywhere.",
    """
    import sys
    from collections import Counter
    files = {}
    for line in sys.stdin:
        kind, _, rest = line.strip().partition(":")
        if kind == "SF":
            hits = files.setdefault(rest, Counter())
        elif kind == "DA":
            number, count = map(int, rest.split(","))
            hits[number] += count
    for name, hits in sorted(files.items()):
        print(f"{name} {sum(count > 0 for count in hits.values())}/{len(hits)}")
    """,
    [
        "SF:app.py\nDA:1,3\nDA:2,0\nend_of_record\n",
        "SF:b.py\nDA:4,1\nend_of_record\nSF:a.py\nDA:1,0\nDA:7,2\nend_of_record\n",
    ],
    """
    import sys
    seen, covered = {}, {}
    for word in sys.stdin.read().split():
        if word.startswith("SF:"):
            name = word[3:]
            seen.setdefault(name, set())
            covered.setdefault(name, set())
        elif word.startswith("DA:"):
            number, count = word[3:].split(",")
            seen[name].add(number)
            if count != "0":
                covered[name].add(number)
    for name in sorted(seen):
        print(name, "%d/%d" % (len(covered[name]), len(seen[name])))
    """,
    ("covered.setdefault(name, set())", "covered[name] = set()"),
    "SF:a.py\nDA:1,1\nend_of_record\nSF:a.py\nDA:1,0\nend_of_record\n",
    matches(r"(SF:[\w./-]+\n(DA:[1-9]\d*,(0|[1-9]\d*)\n)*end_of_record\n)+"),
)

# Formatters

add(
    "avatar_initials",
    "Define avatar_initials(name): the capitals to show in an avatar for a name of printable ASCII. Words are "
    "separated by spaces, and words without any letter are ignored. A word's initial is the first letter in it. "
    "Return the initials of the first and the last word, just one initial if there is one word, and '?' if there is "
    "none.",
    """
    import re
    def avatar_initials(name):
        initials = [found[0].upper() for word in name.split() if (found := re.search("[A-Za-z]", word))]
        if not initials:
            return "?"
        return initials[0] if len(initials) == 1 else initials[0] + initials[-1]
    """,
    [("Ada Lovelace",), ("john ronald tolkien",), ("Cher",)],
    """
    def avatar_initials(name):
        words = "".join(char for char in name.upper() if char.isalpha() or char == " ").split()
        if not words:
            return "?"
        first, last = words[0], words[-1]
        return first[0] + (last[0] if len(words) > 1 else "")
    """,
    ("len(words) > 1", "last != first"),
    ("Lang Lang",),
    matches(r"[ -~]*"),
)
add(
    "change_label",
    "Define change_label(old, new): the change between two whole numbers, of either sign, for a dashboard. It is "
    "new - old as a percentage of the size (absolute value) of old, with one decimal, halves rounded away from zero, "
    "a '+' or '-' in front and no thousands separators: '+12.5%'. If it rounds to zero, or both numbers are 0, "
    "return '0.0%'. If only old is 0, return 'n/a'.",
    """
    def change_label(old, new):
        if old == 0:
            return "n/a" if new else "0.0%"
        tenths = (2000 * abs(new - old) + abs(old)) // (2 * abs(old))
        if tenths == 0:
            return "0.0%"
        return f"{'+' if new > old else '-'}{tenths // 10}.{tenths % 10}%"
    """,
    [(80, 90), (300, 200), (0, 5)],
    """
    from fractions import Fraction
    def change_label(old, new):
        if old == new:
            return "0.0%"
        if not old:
            return "n/a"
        change = Fraction(new - old, abs(old))
        digits = str(int(abs(change) * 1000 + Fraction(1, 2))).zfill(2)
        sign = "" if digits == "00" else "-" if change < 0 else "+"
        return sign + digits[:-1] + "." + digits[-1] + "%"
    """,
    ("abs(old)", "old"),
    (-200, -100),
    whole,
)
add(
    "eta_text",
    "Define eta_text(seconds): the time left in a download, for a whole number of seconds, at least 0. Under 60 it "
    "reads like '45s'. Otherwise round up to whole minutes and write them as days, hours and minutes, such as "
    "'1d 2h 5m', leaving out every part that is zero.",
    """
    def eta_text(seconds):
        if seconds < 60:
            return f"{seconds}s"
        hours, minutes = divmod((seconds + 59) // 60, 60)
        days, hours = divmod(hours, 24)
        return " ".join(f"{count}{unit}" for count, unit in [(days, "d"), (hours, "h"), (minutes, "m")] if count)
    """,
    [(45,), (130,), (93900,)],
    """
    def eta_text(seconds):
        if seconds <= 59:
            return str(seconds) + "s"
        total = -(-seconds // 60)
        parts = {"d": total // 1440, "h": total // 60 % 24, "m": total % 60}
        return " ".join(str(parts[unit]) + unit for unit in "dhm" if parts[unit])
    """,
    ("total // 60 % 24", "seconds // 3600 % 24"),
    (7190,),
    lambda seconds: at_least(0, seconds),
)
add(
    "opening_hours_lines",
    "Define opening_hours_lines(week): the list of lines for a shop's door. week is a list of seven entries, Monday "
    "first, each a string that is not empty, or None when the shop is shut. Days in a row with equal strings share a "
    "line, 'Mon-Fri: 9-17', even if there are only two, and a day alone reads 'Sat: 10-14'. The days are Mon, Tue, "
    "Wed, Thu, Fri, Sat and Sun. Shut days get no line, and Sunday never joins Monday.",
    """
    from itertools import groupby
    DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
    def opening_hours_lines(week):
        lines = []
        for hours, group in groupby(zip(DAYS, week), key=lambda pair: pair[1]):
            names = [name for name, _ in group]
            if hours is not None:
                label = names[0] if len(names) == 1 else f"{names[0]}-{names[-1]}"
                lines.append(f"{label}: {hours}")
        return lines
    """,
    [
        (["9-17", "9-17", "9-17", "9-17", "9-17", "10-14", None],),
        ([None, "8-16", "8-16", "8-20", "8-16", None, None],),
    ],
    """
    def opening_hours_lines(week):
        runs, previous = [], None
        for name, hours in zip("Mon Tue Wed Thu Fri Sat Sun".split(), week):
            if hours is None:
                previous = None
                continue
            if hours == previous:
                runs[-1][1] = "-" + name
            else:
                runs.append([name, "", hours])
            previous = hours
        return ["%s%s: %s" % tuple(run) for run in runs]
    """,
    ("            previous = None\n", ""),
    (["9-17", "9-17", None, "9-17", "9-17", None, None],),
    lambda week: (
        list_of(lambda hours: hours is None or (strings(hours) and hours != ""), week) and len(week) == 7
    ),
)
add(
    "safe_filename",
    "Define safe_filename(name): a file name that Windows accepts, from a name of printable ASCII. Replace each of "
    "< > : \" / \\ | ? * with '_'. Then remove all spaces and full stops from the end. If nothing is left, return "
    "'untitled'. If the part before the first full stop (all of it if there is none) is, in any case, CON, PRN, AUX, "
    "NUL, COM1 to COM9 or LPT1 to LPT9, put '_' in front.",
    r"""
    import re
    def safe_filename(name):
        name = re.sub(r'[<>:"/\\|?*]', "_", name).rstrip(" .")
        if re.match(r"(CON|PRN|AUX|NUL|COM[1-9]|LPT[1-9])(\.|$)", name, re.IGNORECASE):
            return "_" + name
        return name or "untitled"
    """,
    [("Q1: plan/final?.docx",), ("con.txt",), ("notes. ",)],
    r"""
    RESERVED = {"con", "prn", "aux", "nul"} | {port + digit for port in ("com", "lpt") for digit in "123456789"}
    def safe_filename(name):
        clean = "".join("_" if char in '<>:"/\\|?*' else char for char in name)
        while clean.endswith((" ", ".")):
            clean = clean[:-1]
        if not clean:
            return "untitled"
        stem = clean.split(".", 1)[0]
        return "_" + clean if stem.lower() in RESERVED else clean
    """,
    ('clean.split(".", 1)', 'clean.rsplit(".", 1)'),
    ("aux.tar.gz",),
    matches(r"[ -~]*"),
)
add(
    "dotenv_text",
    "Define dotenv_text(settings): the text of a .env file, one line KEY=value for each entry of a dict, in ASCII "
    "order of key, each ending in a newline. Keys are one or more of A-Z and '_'. A value is None (leave the entry "
    "out), a bool (write true or false), a whole number, or a string of printable ASCII and newlines. A string is "
    "written bare if it is one or more letters, digits and '_./-'. Otherwise it goes in double quotes, with a "
    "backslash before each backslash, '\"' and '$', and each newline written as a backslash and 'n'.",
    r"""
    import re
    def dotenv_text(settings):
        lines = []
        for key, value in sorted(settings.items()):
            if value is None:
                continue
            text = str(value).lower() if isinstance(value, bool) else str(value)
            if not re.fullmatch(r"[\w./-]+", text):
                text = '"' + re.sub(r'([\\"$])', r"\\\1", text).replace("\n", "\\n") + '"'
            lines.append(f"{key}={text}\n")
        return "".join(lines)
    """,
    [
        ({"PORT": 8080, "DEBUG": True, "NAME": "my app"},),
        ({"HOME": "/srv/app", "PRICE": "$5", "PROXY": None},),
    ],
    r"""
    ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "$": "\\$", "\n": "\\n"})
    def written(value):
        if type(value) is bool:
            return "true" if value else "false"
        text = str(value)
        if text and all(char.isalnum() or char in "_./-" for char in text):
            return text
        return '"%s"' % text.translate(ESCAPES)
    def dotenv_text(settings):
        return "".join(key + "=" + written(settings[key]) + "\n" for key in sorted(settings) if settings[key] is not None)
    """,
    ("type(value) is bool", "value in (True, False)"),
    ({"WORKERS": 1},),
    lambda settings: mapping(
        lambda key, value: (
            matches(r"[A-Z_]+")(key)
            and (value is None or isinstance(value, int) or (strings(value) and matches(r"[ -~\n]*")(value)))
        ),
        settings,
    ),
)

# Dates

add(
    "minutes_by_day",
    "Define minutes_by_day(entries): a dict from each date to the whole minutes logged on it. entries is a list, in "
    "any order, of (start, end) pairs of naive datetimes in whole minutes, in 2000 to 2099, with start <= end. An "
    "entry that crosses midnight is split between its days. Overlapping entries each count in full. Dates with no "
    "minutes are left out.",
    """
    from datetime import datetime, time, timedelta
    def minutes_by_day(entries):
        totals = {}
        for start, end in entries:
            while start < end:
                stop = min(end, datetime.combine(start.date() + timedelta(days=1), time()))
                totals[start.date()] = totals.get(start.date(), 0) + (stop - start) // timedelta(minutes=1)
                start = stop
        return totals
    """,
    [
        (
            [
                (datetime(2024, 3, 4, 9, 0), datetime(2024, 3, 4, 10, 30)),
                (datetime(2024, 3, 4, 13, 0), datetime(2024, 3, 4, 13, 45)),
            ],
        ),
        ([(datetime(2024, 3, 4, 22, 0), datetime(2024, 3, 5, 1, 15))],),
    ],
    """
    from collections import Counter
    from datetime import datetime, timedelta
    def minutes_by_day(entries):
        totals = Counter()
        for start, end in entries:
            for ordinal in range(start.toordinal(), end.toordinal() + 1):
                midnight = datetime.fromordinal(ordinal)
                spent = min(end, midnight + timedelta(1)) - max(start, midnight)
                if spent:
                    totals[midnight.date()] += int(spent.total_seconds()) // 60
        return dict(totals)
    """,
    ("int(spent.total_seconds())", "spent.seconds"),
    ([(datetime(2024, 3, 4, 22, 0), datetime(2024, 3, 6, 1, 0))],),
    lambda entries: rows(2, lambda start, end: moments(start, end) and start <= end, entries),
)
add(
    "first_free_slot",
    "Define first_free_slot(busy, opens, closes, minutes): the earliest start, as 'HH:MM', for a meeting of that "
    "many minutes (a whole number, at least 1) that lies between opens and closes and overlaps nothing in busy, or "
    "None. Times are 'HH:MM' from 00:00 to 23:59, and opens is before closes. busy is a list of (start, end) pairs "
    "with start before end, in any order; they may overlap or lie outside the opening hours. A meeting may start at "
    "the minute another ends, and may end at closes.",
    """
    def to_minutes(clock):
        return int(clock[:2]) * 60 + int(clock[3:])
    def first_free_slot(busy, opens, closes, minutes):
        start = to_minutes(opens)
        for begin, end in sorted(busy):
            if to_minutes(begin) >= start + minutes:
                break
            start = max(start, to_minutes(end))
        return f"{start // 60:02}:{start % 60:02}" if start + minutes <= to_minutes(closes) else None
    """,
    [
        ([("09:00", "10:00"), ("10:15", "11:00")], "09:00", "17:00", 30),
        ([("13:00", "14:00")], "09:00", "17:00", 60),
    ],
    """
    def first_free_slot(busy, opens, closes, minutes):
        def number(clock):
            hour, minute = map(int, clock.split(":"))
            return hour * 60 + minute
        candidates = [opens] + [end for _, end in busy if end > opens]
        for clock in sorted(candidates):
            start, stop = number(clock), number(clock) + minutes
            if stop <= number(closes) and all(stop <= number(a) or number(b) <= start for a, b in busy):
                return clock
        return None
    """,
    (" if end > opens", ""),
    ([("07:30", "08:30")], "09:00", "17:00", 30),
    lambda busy, opens, closes, minutes: (
        rows(2, lambda a, b: matches(CLOCK)(a, b) and a < b, busy)
        and matches(CLOCK)(opens, closes)
        and opens < closes
        and at_least(1, minutes)
    ),
)
add(
    "backfill_ranges",
    "Define backfill_ranges(loaded, start, end): the runs of days from start to end, both included, that are not in "
    "the list loaded, as a list of (first, last) tuples in date order, each run as long as it can be. All are dates "
    "in 2000 to 2099, and start <= end. loaded is in any order, and may have repeats and days outside the range.",
    """
    from datetime import timedelta
    def backfill_ranges(loaded, start, end):
        have, runs = set(loaded), []
        for offset in range((end - start).days + 1):
            day = start + timedelta(days=offset)
            if day in have:
                continue
            if runs and (day - runs[-1][1]).days == 1:
                runs[-1] = (runs[-1][0], day)
            else:
                runs.append((day, day))
        return runs
    """,
    [
        ([date(2024, 5, 3), date(2024, 5, 1)], date(2024, 5, 1), date(2024, 5, 7)),
        ([], date(2024, 2, 27), date(2024, 3, 2)),
    ],
    """
    from datetime import timedelta
    DAY = timedelta(1)
    def backfill_ranges(loaded, start, end):
        posts = [start - DAY, *sorted(day for day in loaded if start <= day <= end), end + DAY]
        return [(a + DAY, b - DAY) for a, b in zip(posts, posts[1:]) if b - a > DAY]
    """,
    ("b - a > DAY", "b - a != DAY"),
    ([date(2024, 5, 2), date(2024, 5, 2)], date(2024, 5, 1), date(2024, 5, 3)),
    lambda loaded, start, end: list_of(days, loaded) and days(start, end) and start <= end,
)
add(
    "reply_deadline",
    "Define reply_deadline(opened, minutes): the earliest datetime at which that many working minutes have passed "
    "since a ticket was opened. Working time is 09:00 to 17:00, Monday to Friday, with no holidays, so a deadline "
    "may be 17:00 exactly. opened is a naive datetime in whole minutes, in 2000 to 2099, at any time of the week. "
    "minutes is a whole number from 1 to 100000.",
    """
    from datetime import timedelta
    def reply_deadline(opened, minutes):
        now, left = opened, timedelta(minutes=minutes)
        while True:
            now = max(now, now.replace(hour=9, minute=0))
            close = now.replace(hour=17, minute=0)
            if now.weekday() < 5 and now < close:
                if now + left <= close:
                    return now + left
                left -= close - now
            now = now.replace(hour=9, minute=0) + timedelta(days=1)
    """,
    [
        (datetime(2024, 5, 14, 10, 0), 120),
        (datetime(2024, 5, 17, 16, 0), 240),
        (datetime(2024, 5, 14, 19, 30), 60),
    ],
    """
    from datetime import timedelta
    def reply_deadline(opened, minutes):
        weekday = opened.weekday()
        monday = opened.replace(hour=9, minute=0) - timedelta(weekday)
        today = min(max(opened.hour * 60 + opened.minute - 540, 0), 480)
        used = weekday * 480 + today if weekday < 5 else 2400
        full_days, rest = divmod(used + minutes - 1, 480)
        return monday + timedelta(weeks=full_days // 5, days=full_days % 5, minutes=rest + 1)
    """,
    ("weekday * 480 + today if weekday < 5 else 2400", "min(weekday, 5) * 480 + today"),
    (datetime(2024, 5, 18, 11, 0), 60),
    lambda opened, minutes: moments(opened) and between(1, 100000, minutes),
)
add(
    "membership_end",
    "Define membership_end(start, length, freezes): the date of the last day of a gym membership that is good for "
    "length days, a whole number from 1 to 3650. Days are counted from start, start included, and frozen days are "
    "not counted. freezes is a list of (first, last) pairs with first <= last, both frozen. They come in any order, "
    "may overlap, and may lie before or after the membership. All dates given are in 2000 to 2099.",
    """
    from datetime import timedelta
    def membership_end(start, length, freezes):
        day = start
        while True:
            if not any(first <= day <= last for first, last in freezes):
                length -= 1
                if length == 0:
                    return day
            day += timedelta(days=1)
    """,
    [(date(2024, 3, 1), 30, []), (date(2024, 3, 1), 30, [(date(2024, 3, 10), date(2024, 3, 16))])],
    """
    from datetime import timedelta
    def membership_end(start, length, freezes):
        end, counted = start + timedelta(length - 1), start - timedelta(1)
        for first, last in sorted(freezes):
            first = max(first, counted + timedelta(1))
            if first <= min(last, end):
                end += last - first + timedelta(1)
            counted = max(counted, last)
        return end
    """,
    ("counted = max(counted, last)", "counted = last"),
    (
        date(2024, 3, 1),
        30,
        [
            (date(2024, 3, 5), date(2024, 3, 20)),
            (date(2024, 3, 7), date(2024, 3, 8)),
            (date(2024, 3, 15), date(2024, 3, 22)),
        ],
    ),
    lambda start, length, freezes: (
        days(start)
        and between(1, 3650, length)
        and rows(2, lambda first, last: days(first, last) and first <= last, freezes)
    ),
)
add(
    "rate_on",
    "Define rate_on(history, day, max_age): the price in force on a day. history is a list of (date, price) pairs in "
    "the order they were entered, which need not be date order, and a price is a whole number, at least 0. Use the "
    "entry with the latest date on or before day; of several with that date, the one entered last. Return None if "
    "there is none, or if its date is more than max_age days before day. max_age is a whole number, at least 0, or "
    "None for no limit. Dates are in 2000 to 2099.",
    """
    def rate_on(history, day, max_age):
        prices = {since: price for since, price in history if since <= day}
        if not prices:
            return None
        latest = max(prices)
        if max_age is not None and (day - latest).days > max_age:
            return None
        return prices[latest]
    """,
    [
        ([(date(2024, 1, 1), 100), (date(2024, 6, 1), 120)], date(2024, 3, 15), None),
        ([(date(2024, 5, 3), 95), (date(2024, 5, 1), 90)], date(2024, 5, 5), 3),
    ],
    """
    def rate_on(history, day, max_age):
        found = None
        for since, price in sorted(history, key=lambda entry: entry[0]):
            age = (day - since).days
            if age >= 0 and (max_age is None or age <= max_age):
                found = price
        return found
    """,
    ("sorted(history, key=lambda entry: entry[0])", "sorted(history)"),
    ([(date(2024, 5, 1), 900), (date(2024, 5, 1), 90)], date(2024, 5, 5), None),
    lambda history, day, max_age: (
        rows(2, lambda since, price: days(since) and at_least(0, price), history)
        and days(day)
        and (max_age is None or at_least(0, max_age))
    ),
)

# Money

add(
    "aged_receivables",
    "Define aged_receivables(invoices, today): a list of five totals in cents of what customers still owe: not yet "
    "overdue (due today or later), and 1-30, 31-60, 61-90 and over 90 days overdue. invoices is a list of (due date, "
    "amount, paid), with amount and paid in whole cents, at least 0. An invoice that is paid in full or overpaid adds "
    "nothing. Dates are in 2000 to 2099.",
    """
    from bisect import bisect_left
    def aged_receivables(invoices, today):
        totals = [0] * 5
        for due, amount, paid in invoices:
            totals[bisect_left([0, 30, 60, 90], (today - due).days)] += max(amount - paid, 0)
        return totals
    """,
    [
        ([(date(2024, 5, 20), 10000, 0), (date(2024, 4, 25), 5000, 2000)], date(2024, 5, 10)),
        ([(date(2024, 1, 5), 7500, 0), (date(2024, 3, 30), 900, 900)], date(2024, 5, 10)),
    ],
    """
    def aged_receivables(invoices, today):
        totals = [0, 0, 0, 0, 0]
        for due, amount, paid in invoices:
            if paid < amount:
                late = max((today - due).days, 0)
                totals[min((late + 29) // 30, 4)] += amount - paid
        return totals
    """,
    ("max((today - due).days, 0)", "(today - due).days"),
    ([(date(2024, 6, 24), 10000, 0)], date(2024, 5, 10)),
    lambda invoices, today: (
        days(today) and rows(3, lambda due, amount, paid: days(due) and at_least(0, amount, paid), invoices)
    ),
)
add(
    "best_coupon",
    "Define best_coupon(subtotal, coupons): the tuple (code, saving) for the coupon that saves the most, the earliest "
    "in the list on a tie, or None if none saves anything. A coupon is (code, kind, value, minimum), where code is a "
    "string, and it applies when subtotal is at least minimum. Kind 'percent' saves value per cent (0 to 100) of "
    "subtotal, rounded down to a cent. Kind 'fixed' saves value cents, but never more than subtotal. There are no "
    "other kinds. All numbers are whole and at least 0, and money is in cents.",
    """
    def best_coupon(subtotal, coupons):
        best, most = None, 0
        for code, kind, value, minimum in coupons:
            saving = subtotal * value // 100 if kind == "percent" else min(value, subtotal)
            if subtotal >= minimum and saving > most:
                best, most = (code, saving), saving
        return best
    """,
    [
        (6000, [("TEN", "percent", 10, 0), ("FIVE", "fixed", 500, 2000)]),
        (1500, [("FIVE", "fixed", 500, 2000)]),
    ],
    """
    def best_coupon(subtotal, coupons):
        offers = [
            (code, value if kind == "fixed" else value * subtotal // 100)
            for code, kind, value, minimum in coupons
            if minimum <= subtotal
        ]
        code, saving = max(offers, key=lambda offer: min(offer[1], subtotal), default=("", 0))
        saving = min(saving, subtotal)
        return (code, saving) if saving else None
    """,
    ("min(offer[1], subtotal)", "offer[1]"),
    (400, [("FIVE", "fixed", 500, 0), ("TWENTY", "fixed", 2000, 0)]),
    lambda subtotal, coupons: (
        at_least(0, subtotal)
        and rows(
            4,
            lambda code, kind, value, minimum: (
                strings(code)
                and at_least(0, value, minimum)
                and (kind == "fixed" or (kind == "percent" and value <= 100))
            ),
            coupons,
        )
    ),
)
add(
    "to_minor_units",
    "Define to_minor_units(amount, currency): the whole number that a payment API wants. amount is a string: an "
    "optional '-', 1 to 12 ASCII digits, and optionally a '.' and 1 to 6 more digits. currency is three capital "
    "letters A-Z. JPY and KRW have no decimals, KWD and BHD have three, and all others have two. Raise ValueError if "
    "the amount is not an exact number of minor units; extra zeros at the end are fine.",
    """
    from decimal import Decimal
    PLACES = {"JPY": 0, "KRW": 0, "KWD": 3, "BHD": 3}
    def to_minor_units(amount, currency):
        units = Decimal(amount).scaleb(PLACES.get(currency, 2))
        if units != int(units):
            raise ValueError(f"too many decimals for {currency}")
        return int(units)
    """,
    [("19.99", "USD"), ("500", "JPY"), ("-2.5", "KWD")],
    """
    def to_minor_units(amount, currency):
        places = 0 if currency in ("JPY", "KRW") else 3 if currency in ("KWD", "BHD") else 2
        major, _, minor = amount.partition(".")
        minor = minor.rstrip("0")
        if len(minor) > places:
            raise ValueError(amount)
        size = abs(int(major)) * 10**places + int(minor.ljust(places, "0") or 0)
        return -size if major.startswith("-") else size
    """,
    ('major.startswith("-")', "int(major) < 0"),
    ("-0.50", "USD"),
    lambda amount, currency: matches(r"-?\d{1,12}(\.\d{1,6})?")(amount) and matches(r"[A-Z]{3}")(currency),
)
add(
    "stock_value",
    "Define stock_value(moves): the tuple (units, value in cents) of a stock kept at moving average cost, starting "
    "empty. moves is a list of ('in', units, cost of each in cents) and ('out', units, 0), with whole numbers, units "
    "at least 1 and cost at least 0. An 'in' adds its units and their cost. An 'out' removes its units and their "
    "share of the value, value * units / units held, rounded to the nearest cent with halves up. Raise ValueError if "
    "an 'out' takes more than is held.",
    """
    def stock_value(moves):
        held = value = 0
        for kind, units, cost in moves:
            if kind == "in":
                held += units
                value += units * cost
            elif units > held:
                raise ValueError("not enough stock")
            else:
                value -= (2 * value * units + held) // (2 * held)
                held -= units
        return held, value
    """,
    [
        ([("in", 10, 200), ("in", 10, 300), ("out", 5, 0)],),
        ([("in", 2, 100), ("in", 1, 150), ("out", 1, 0)],),
    ],
    """
    from fractions import Fraction
    def stock_value(moves):
        state = (0, 0)
        for kind, units, cost in moves:
            held, value = state
            if kind == "out":
                if held < units:
                    raise ValueError(units)
                share = Fraction(value, held) * units
                state = (held - units, value - int(share + Fraction(1, 2)))
            else:
                state = (held + units, value + cost * units)
        return state
    """,
    ("int(share + Fraction(1, 2))", "round(share)"),
    ([("in", 1, 100), ("in", 1, 101), ("out", 1, 0)],),
    lambda moves: rows(
        3,
        lambda kind, units, cost: (
            at_least(1, units) and at_least(0, cost) and (kind == "in" or (kind == "out" and cost == 0))
        ),
        moves,
    ),
)
add(
    "cancellation_refund",
    "Define cancellation_refund(total, paid, notice, policy): the cents returned for a cancelled booking that costs "
    "total, of which paid (at most total) has been paid. notice is the days left before arrival. policy is a list of "
    "(days, percent), in any order, with different days and percent at most 100. The row that applies is the one "
    "with the most days that is not above notice, and the fee is its percent of total, rounded up to a cent. If no "
    "row applies, the fee is all of total. Return paid less the fee, but never less than 0. All numbers are whole "
    "and at least 0.",
    """
    def cancellation_refund(total, paid, notice, policy):
        percent = 100
        for days, rate in sorted(policy):
            if days <= notice:
                percent = rate
        return max(paid - (total * percent + 99) // 100, 0)
    """,
    [
        (40000, 40000, 10, [(30, 10), (7, 50)]),
        (40000, 10000, 45, [(7, 50), (30, 10)]),
        (9000, 9000, 2, [(7, 50)]),
    ],
    """
    def cancellation_refund(total, paid, notice, policy):
        rates = dict(policy)
        tier = max((days for days in rates if days <= notice), default=None)
        if tier is None:
            return 0
        spared = total * (100 - rates[tier]) // 100
        return max(0, spared - (total - paid))
    """,
    ("if tier is None:", "if not tier:"),
    (40000, 40000, 3, [(7, 20), (0, 50)]),
    lambda total, paid, notice, policy: (
        at_least(0, total, notice)
        and between(0, total, paid)
        and rows(2, lambda ahead, percent: at_least(0, ahead) and between(0, 100, percent), policy)
        and distinct([row[0] for row in policy])
    ),
)
add(
    "vat_summary",
    "Define vat_summary(lines): the tax table at the foot of an invoice. lines is a list of (quantity, net price of "
    "each in cents, rate in per cent), all whole numbers. A quantity may be 0, or negative for a return; price is at "
    "least 0 and rate is 0 to 100. Return a list with one tuple (rate, net, tax) for each rate that appears, lowest "
    "rate first. net is the total of that rate's lines, and tax is worked out once on that total and rounded to the "
    "nearest cent, halves away from zero.",
    """
    def vat_summary(lines):
        nets = {}
        for quantity, price, rate in lines:
            nets[rate] = nets.get(rate, 0) + quantity * price
        table = []
        for rate, net in sorted(nets.items()):
            tax = (abs(net) * rate + 50) // 100
            table.append((rate, net, tax if net >= 0 else -tax))
        return table
    """,
    [([(2, 1000, 20), (1, 399, 5), (3, 249, 20)],), ([(4, 150, 0), (-1, 500, 20)],)],
    """
    from itertools import groupby
    def vat_summary(lines):
        table = []
        for rate, group in groupby(sorted(lines, key=lambda line: line[2]), lambda line: line[2]):
            net = sum(line[0] * line[1] for line in group)
            tax, rest = divmod(net * rate, 100)
            up = rest > 50 or (rest == 50 and net > 0)
            table.append((rate, net, tax + up))
        return table
    """,
    ("rest > 50 or (rest == 50 and net > 0)", "rest >= 50"),
    ([(-1, 250, 5)],),
    lambda lines: rows(
        3,
        lambda quantity, price, rate: whole(quantity) and at_least(0, price) and between(0, 100, rate),
        lines,
    ),
)

# Small classes

add(
    "OffsetTracker",
    "Define the class OffsetTracker(start), for a queue consumer that finishes messages out of order. ack(offset) "
    "marks a message as finished and returns the lowest offset, from start on, that is not finished. Acks may "
    "repeat, and those below start are ignored. waiting() returns how many different finished offsets lie above that "
    "lowest unfinished one. start and offsets are whole numbers, at least 0.",
    """
    class OffsetTracker:
        def __init__(self, start):
            self._next, self._ahead = start, set()
        def ack(self, offset):
            if offset >= self._next:
                self._ahead.add(offset)
            while self._next in self._ahead:
                self._ahead.remove(self._next)
                self._next += 1
            return self._next
        def waiting(self):
            return len(self._ahead)
    """,
    [
        [("OffsetTracker", 0), ("ack", 0), ("ack", 2), ("waiting",), ("ack", 1)],
        [("OffsetTracker", 10), ("ack", 12), ("ack", 11), ("waiting",)],
    ],
    """
    import heapq
    class OffsetTracker:
        def __init__(self, start):
            self.low, self.heap = start, []
        def ack(self, offset):
            if offset >= self.low:
                heapq.heappush(self.heap, offset)
            while self.heap and self.heap[0] <= self.low:
                self.low = heapq.heappop(self.heap) + 1
            return self.low
        def waiting(self):
            return len(set(self.heap))
    """,
    ("self.heap[0] <= self.low", "self.heap[0] == self.low"),
    [("OffsetTracker", 0), ("ack", 1), ("ack", 1), ("ack", 0), ("ack", 2)],
    each_step(OffsetTracker=lambda start: at_least(0, start), ack=lambda offset: at_least(0, offset)),
)
add(
    "LoginCodes",
    "Define the class LoginCodes(lifetime, tries), both whole numbers, at least 1. issue(user, code, now) gives the "
    "user a code, replacing any earlier one, and returns None. verify(user, code, now) returns True if it is the "
    "user's live code, and otherwise False. A code stops being live when it has been accepted once, when tries wrong "
    "guesses have been made since it was issued, or when lifetime or more seconds have passed since then. Users and "
    "codes are strings. now is whole seconds, at least 0, and never goes back from one call to the next.",
    """
    class LoginCodes:
        def __init__(self, lifetime, tries):
            self._lifetime, self._tries, self._codes = lifetime, tries, {}
        def issue(self, user, code, now):
            self._codes[user] = (code, now + self._lifetime, self._tries)
        def verify(self, user, code, now):
            if user not in self._codes:
                return False
            wanted, expires, left = self._codes.pop(user)
            if now >= expires:
                return False
            if code != wanted and left > 1:
                self._codes[user] = (wanted, expires, left - 1)
            return code == wanted
    """,
    [
        [
            ("LoginCodes", 300, 3),
            ("issue", "ann", "4821", 0),
            ("verify", "ann", "1111", 20),
            ("verify", "ann", "4821", 40),
        ],
        [("LoginCodes", 60, 3), ("issue", "bob", "9034", 10), ("verify", "bob", "9034", 100)],
    ],
    """
    class LoginCodes:
        def __init__(self, lifetime, tries):
            self.lifetime, self.tries = lifetime, tries
            self.sent, self.misses = {}, {}
        def issue(self, user, code, now):
            self.sent[user] = code, now
            self.misses[user] = 0
        def verify(self, user, code, now):
            if user not in self.sent or self.misses[user] >= self.tries or now - self.sent[user][1] >= self.lifetime:
                return False
            if self.sent[user][0] == code:
                del self.sent[user], self.misses[user]
                return True
            self.misses[user] += 1
            return False
    """,
    ("self.misses[user] = 0", "self.misses.setdefault(user, 0)"),
    [
        ("LoginCodes", 300, 1),
        ("issue", "ann", "4821", 0),
        ("verify", "ann", "1111", 5),
        ("issue", "ann", "7302", 9),
        ("verify", "ann", "7302", 12),
    ],
    lambda *steps: (
        each_step(
            LoginCodes=lambda lifetime, tries: at_least(1, lifetime, tries),
            issue=lambda user, code, now: strings(user, code) and at_least(0, now),
            verify=lambda user, code, now: strings(user, code) and at_least(0, now),
        )(*steps)
        and in_time_order(steps)
    ),
)
add(
    "Presence",
    "Define the class Presence(), which tracks who is online in a chat. connect(user, device) returns True if the "
    "user had no device connected before; connecting a device that the user has connected already changes nothing. "
    "disconnect(user, device) returns True if that removed the user's last device; a device that the user has not "
    "connected is ignored. Otherwise both return False. online() returns the sorted list of users with a device "
    "connected. Users and devices are strings, and different users may use the same device name.",
    """
    class Presence:
        def __init__(self):
            self._devices = {}
        def connect(self, user, device):
            arrived = user not in self._devices
            self._devices.setdefault(user, set()).add(device)
            return arrived
        def disconnect(self, user, device):
            if user not in self._devices:
                return False
            self._devices[user].discard(device)
            if self._devices[user]:
                return False
            del self._devices[user]
            return True
        def online(self):
            return sorted(self._devices)
    """,
    [
        [
            ("Presence",),
            ("connect", "ann", "phone"),
            ("connect", "ann", "laptop"),
            ("disconnect", "ann", "phone"),
            ("online",),
        ],
        [("Presence",), ("connect", "bob", "web"), ("disconnect", "bob", "web"), ("online",)],
    ],
    """
    class Presence:
        def __init__(self):
            self.links = set()
        def connect(self, user, device):
            before = self.online()
            self.links.add((user, device))
            return user not in before
        def disconnect(self, user, device):
            known = (user, device) in self.links
            self.links.discard((user, device))
            return known and user not in self.online()
        def online(self):
            return sorted({user for user, _ in self.links})
    """,
    ("return known and user", "return user"),
    [("Presence",), ("connect", "ann", "web"), ("disconnect", "ann", "web"), ("disconnect", "ann", "web")],
    each_step(connect=strings, disconnect=strings),
)
add(
    "EventBatcher",
    "Define the class EventBatcher(size, wait), both whole numbers, at least 1. add(event, now) puts a string at the "
    "end of a buffer and then does what poll(now) does. poll(now) empties the buffer and returns its events as a "
    "list, if it holds size events or its oldest was added wait or more seconds ago; otherwise it returns []. now is "
    "whole seconds, at least 0, and never goes back from one call to the next.",
    """
    class EventBatcher:
        def __init__(self, size, wait):
            self._size, self._wait, self._buffer = size, wait, []
        def add(self, event, now):
            self._buffer.append((event, now))
            return self.poll(now)
        def poll(self, now):
            if not self._buffer or (len(self._buffer) < self._size and now - self._buffer[0][1] < self._wait):
                return []
            batch, self._buffer = self._buffer, []
            return [event for event, _ in batch]
    """,
    [
        [("EventBatcher", 2, 30), ("add", "click", 100), ("add", "view", 105), ("poll", 110)],
        [("EventBatcher", 5, 10), ("add", "click", 3), ("poll", 8), ("poll", 20)],
    ],
    """
    class EventBatcher:
        def __init__(self, size, wait):
            self.size, self.wait = size, wait
            self.events, self.due = [], None
        def add(self, event, now):
            if self.due is None:
                self.due = now + self.wait
            self.events.append(event)
            return self.poll(now)
        def poll(self, now):
            batch = []
            if len(self.events) == self.size:
                batch, self.events, self.due = self.events, [], None
            elif self.due is not None and now >= self.due:
                batch, self.events, self.due = self.events, [], None
            return batch
    """,
    (
        "self.events, self.due = self.events, [], None\n        elif",
        "self.events = self.events, []\n        elif",
    ),
    [("EventBatcher", 2, 10), ("add", "a", 0), ("add", "b", 1), ("add", "c", 8), ("poll", 11)],
    lambda *steps: (
        each_step(
            EventBatcher=lambda size, wait: at_least(1, size, wait),
            add=lambda event, now: strings(event) and at_least(0, now),
            poll=lambda now: at_least(0, now),
        )(*steps)
        and in_time_order(steps)
    ),
)
add(
    "CounterTotal",
    "Define the class CounterTotal(), which adds up the growth of counters that servers report. report(server, "
    "value) returns the growth so far over all servers. A server's first report is only a baseline and adds nothing. "
    "A later one adds its rise over that server's previous report, unless it is lower, which means that the server "
    "restarted from 0 and so adds all of value. forget(server) returns None and makes the server's next report a "
    "first one; growth already counted stays, and an unknown server is ignored. Servers are strings and values are "
    "whole numbers, at least 0.",
    """
    class CounterTotal:
        def __init__(self):
            self._last, self._total = {}, 0
        def report(self, server, value):
            previous = self._last.get(server, value)
            self._total += value - previous if value >= previous else value
            self._last[server] = value
            return self._total
        def forget(self, server):
            self._last.pop(server, None)
    """,
    [
        [("CounterTotal",), ("report", "web", 100), ("report", "web", 130), ("report", "web", 20)],
        [
            ("CounterTotal",),
            ("report", "a", 5),
            ("report", "b", 50),
            ("report", "a", 9),
            ("forget", "b"),
            ("report", "b", 70),
        ],
    ],
    """
    class CounterTotal:
        def __init__(self):
            self.readings, self.gains = {}, []
        def report(self, server, value):
            seen = self.readings.setdefault(server, [])
            if seen:
                self.gains.append(value if value < seen[-1] else value - seen[-1])
            seen.append(value)
            return sum(self.gains)
        def forget(self, server):
            self.readings[server] = []
    """,
    ("value < seen[-1]", "value <= seen[-1]"),
    [("CounterTotal",), ("report", "web", 100), ("report", "web", 100)],
    each_step(report=lambda server, value: strings(server) and at_least(0, value), forget=strings),
)
add(
    "Cart",
    "Define the class Cart(most), where most, at least 1, is the largest quantity of any one product. add(sku, "
    "quantity) adds that many, at least 1, and set(sku, quantity) sets the quantity, at least 0, where 0 removes the "
    "line. Both cap the line at most and return its new quantity. lines() returns the list of (sku, quantity) tuples "
    "in the order that the lines were created: a change keeps a line's place, and a line that is removed and added "
    "again goes last. A sku is a string, and all numbers are whole.",
    """
    class Cart:
        def __init__(self, most):
            self._most, self._lines = most, {}
        def add(self, sku, quantity):
            return self.set(sku, self._lines.get(sku, 0) + quantity)
        def set(self, sku, quantity):
            if quantity == 0:
                self._lines.pop(sku, None)
                return 0
            self._lines[sku] = min(quantity, self._most)
            return self._lines[sku]
        def lines(self):
            return list(self._lines.items())
    """,
    [
        [("Cart", 10), ("add", "tea", 2), ("add", "mug", 1), ("add", "tea", 9), ("lines",)],
        [("Cart", 5), ("add", "tea", 2), ("set", "mug", 3), ("set", "tea", 0), ("lines",)],
    ],
    """
    class Cart:
        def __init__(self, most):
            self.most, self.rows = most, []
        def row(self, sku):
            self.rows = [row for row in self.rows if row[1]]
            for row in self.rows:
                if row[0] == sku:
                    return row
            self.rows.append([sku, 0])
            return self.rows[-1]
        def add(self, sku, quantity):
            row = self.row(sku)
            row[1] = min(self.most, row[1] + quantity)
            return row[1]
        def set(self, sku, quantity):
            row = self.row(sku)
            row[1] = min(self.most, quantity)
            return row[1]
        def lines(self):
            return [(sku, quantity) for sku, quantity in self.rows if quantity]
    """,
    ("        self.rows = [row for row in self.rows if row[1]]\n", ""),
    [("Cart", 5), ("add", "tea", 1), ("add", "mug", 1), ("set", "tea", 0), ("add", "tea", 1), ("lines",)],
    each_step(
        Cart=lambda most: at_least(1, most),
        add=lambda sku, quantity: strings(sku) and at_least(1, quantity),
        set=lambda sku, quantity: strings(sku) and at_least(0, quantity),
    ),
)
