# Parsers, formatters, dates, money and small classes, each with a second right solution. Model-written.
# A slip replaces one piece of `right` to make a subtle bug, which `exposed_by` proves to be one.
# `allowed` stands in for the author, in terms of input_rules.py. It answers questions, and no draft sees it.
- name: parse_size
  function: parse_size
  goal: >-
    Define parse_size(text): the bytes in a size such as '10 KB'. It is a whole number, an optional space and
    one of B, KB, MB, GB, TB in any case. Each unit is 1024 of the last. Raise ValueError for anything else.
  reference: |
    import re
    UNITS = {"B": 1, "KB": 1024, "MB": 1024**2, "GB": 1024**3, "TB": 1024**4}
    def parse_size(text):
        found = re.fullmatch(r"([0-9]+) ?([A-Za-z]+)", text)
        if not found or found[2].upper() not in UNITS:
            raise ValueError(text)
        return int(found[1]) * UNITS[found[2].upper()]
  examples:
  - ('10 KB',)
  - ('512B',)
  right: |
    def parse_size(text):
        unit = text.lstrip("0123456789")
        number = text[: len(text) - len(unit)]
        return int(number) << 10 * ["b", "kb", "mb", "gb", "tb"].index(unit.removeprefix(" ").lower())
  slips:
  - - removeprefix(" ")
    - lstrip(" ")
  exposed_by: ('1  KB',)

- name: parse_ranges
  function: parse_ranges
  goal: >-
    Define parse_ranges(text): the sorted page numbers, without repeats, in a well-formed list such as '1-3,7'.
    A range includes both ends and never runs backwards.
  reference: |
    def parse_ranges(text):
        pages = set()
        for part in text.split(","):
            first, _, last = part.partition("-")
            pages.update(range(int(first), int(last or first) + 1))
        return sorted(pages)
  examples:
  - ('1-3,7',)
  - ('5',)
  - ('2,4,10-12',)
  right: |
    def parse_ranges(text):
        spans = [[int(end) for end in part.split("-")] for part in text.split(",")]
        return sorted({page for span in spans for page in range(span[0], span[-1] + 1)})
  slips:
  - - sorted({page for span in spans for page in range(span[0], span[-1] + 1)})
    - sorted(page for span in spans for page in range(span[0], span[-1] + 1))
  exposed_by: ('1-3,2',)
  allowed: >-
    lambda text: matches('\\d+(-\\d+)?(,\\d+(-\\d+)?)*')(text) and all((int(a) <= int(b) for a, b in re.findall('(\\d+)-(\\d+)',
    text)))

- name: parse_query
  function: parse_query
  goal: >-
    Define parse_query(text): a dict from each key of 'a=1&b=2' to the list of its values. A pair is split at
    its first '='. A pair without '=' has the value ''. Empty pairs are skipped. Nothing is unescaped.
  reference: |
    def parse_query(text):
        found = {}
        for pair in text.split("&"):
            if pair:
                key, _, value = pair.partition("=")
                found.setdefault(key, []).append(value)
        return found
  examples:
  - ('a=1&b=2',)
  - ('tag=x&tag=y',)
  right: |
    def parse_query(text):
        pairs = [(pair.split("=", 1) + [""])[:2] for pair in text.split("&") if pair]
        return {key: [v for k, v in pairs if k == key] for key, _ in pairs}
  slips:
  - - '"=", 1'
    - '"="'
  exposed_by: ('a=b=c',)

- name: split_fields
  function: split_fields
  goal: >-
    Define split_fields(line): split at commas, except inside double quotes. The quotes themselves are dropped.
    Quotes always come in pairs.
  reference: |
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
  examples:
  - ('a,b,c',)
  - ('name,"Smith, J",42',)
  right: |
    import re
    def split_fields(line):
        return [part.replace('"', "") for part in re.split(r',(?=(?:[^"]*"[^"]*")*[^"]*\Z)', line)]
  slips:
  - - part.replace('"', "")
    - part.strip('"')
  exposed_by: ('a"b"c',)
  allowed: 'lambda line: line.count(''"'') % 2 == 0'

- name: parse_settings
  function: parse_settings
  goal: >-
    Define parse_settings(text): a dict of the 'key = value' lines, split at the first '=', with white space stripped
    from both parts. Skip lines that have no '=' or whose first visible character is '#'. Lines end in \n. The
    last of a repeated key wins.
  reference: |
    def parse_settings(text):
        settings = {}
        for line in text.split("\n"):
            line = line.strip()
            if line.startswith("#") or "=" not in line:
                continue
            key, value = line.split("=", 1)
            settings[key.strip()] = value.strip()
        return settings
  examples:
  - ('host = local\nport = 80',)
  - ('# note\ndebug=1\n',)
  right: |
    def parse_settings(text):
        parts = [line.partition("=") for line in text.split("\n") if line.lstrip()[:1] != "#"]
        return {key.strip(): value.strip() for key, sign, value in parts if sign}
  slips:
  - - line.lstrip()[:1]
    - line[:1]
  exposed_by: '(''  # a = 1'',)'

- name: hex_to_rgb
  function: hex_to_rgb
  goal: >-
    Define hex_to_rgb(colour): (r, g, b) for '#rrggbb' or the short '#rgb', in either case. Raise ValueError for
    anything else.
  reference: |
    import re
    def hex_to_rgb(colour):
        if not re.fullmatch(r"#([0-9a-fA-F]{3}|[0-9a-fA-F]{6})", colour):
            raise ValueError(colour)
        digits = colour[1:] if len(colour) == 7 else "".join(c * 2 for c in colour[1:])
        return tuple(int(digits[i : i + 2], 16) for i in (0, 2, 4))
  examples:
  - ('#ff8000',)
  - ('#000000',)
  right: |
    from string import hexdigits
    def hex_to_rgb(colour):
        if colour[:1] != "#" or len(colour) not in (4, 7) or set(colour[1:]) - set(hexdigits):
            raise ValueError
        if len(colour) == 4:
            return tuple(17 * int(c, 16) for c in colour[1:])
        return tuple(bytes.fromhex(colour[1:]))
  slips:
  - - 17 *
    - 16 *
  exposed_by: ('#fff',)

- name: from_roman
  function: from_roman
  goal: 'Define from_roman(numeral): the value of a valid Roman numeral in capitals.'
  reference: |
    VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
    def from_roman(numeral):
        total = 0
        for place, letter in enumerate(numeral):
            after = VALUES[numeral[place + 1]] if place + 1 < len(numeral) else 0
            total += -VALUES[letter] if VALUES[letter] < after else VALUES[letter]
        return total
  examples:
  - ('XIV',)
  - ('MMXXIII',)
  - ('IX',)
  right: |
    def from_roman(numeral):
        worth = dict(zip("IVXLCDM", (1, 5, 10, 50, 100, 500, 1000)))
        pairs = ("IV", "IX", "XL", "XC", "CD", "CM")
        return sum(map(worth.get, numeral)) - sum(2 * worth[p[0]] for p in pairs if p in numeral)
  slips:
  - - '"CD", '
    - ''
  exposed_by: ('CD',)
  allowed: matches('(?=.)M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})')

- name: to_24_hour
  function: to_24_hour
  goal: 'Define to_24_hour(time): turn a valid time such as ''7:05 PM'' into ''19:05''. Hours run from 1 to 12.'
  reference: |
    def to_24_hour(time):
        clock, half = time.split(" ")
        hours, minutes = map(int, clock.split(":"))
        hours = hours % 12 + (12 if half == "PM" else 0)
        return f"{hours:02d}:{minutes:02d}"
  examples:
  - ('7:05 PM',)
  - ('11:30 AM',)
  right: |
    def to_24_hour(time):
        hours = int(time[:-6])
        if time.endswith("PM") and hours != 12:
            hours += 12
        elif time.endswith("AM") and hours == 12:
            hours = 0
        return str(hours).zfill(2) + time[-6:-3]
  slips:
  - - ' and hours != 12'
    - ''
  exposed_by: ('12:10 PM',)
  allowed: matches('(0?[1-9]|1[0-2]):[0-5]\\d [AP]M')

- name: tidy_path
  function: tidy_path
  goal: >-
    Define tidy_path(path): simplify an absolute Unix path. Drop '.' and repeated or final slashes. '..' goes
    up, and does nothing at the root.
  reference: |
    def tidy_path(path):
        kept = []
        for part in path.split("/"):
            if part == "..":
                if kept:
                    kept.pop()
            elif part not in ("", "."):
                kept.append(part)
        return "/" + "/".join(kept)
  examples:
  - ('/usr/local/../bin',)
  - ('/home/./ada/',)
  right: |
    import posixpath
    def tidy_path(path):
        return posixpath.normpath(path).replace("//", "/")
  slips:
  - - .replace("//", "/")
    - ''
  exposed_by: ('//a',)
  allowed: 'lambda path: path.startswith(''/'')'

- name: passes_luhn
  function: passes_luhn
  goal: >-
    Define passes_luhn(number): whether a card number, made of digits and spaces, passes the Luhn check. It needs
    at least two digits.
  reference: |
    def passes_luhn(number):
        digits = [int(c) for c in number.replace(" ", "")]
        total = 0
        for place, digit in enumerate(reversed(digits)):
            if place % 2:
                digit = digit * 2 - 9 if digit > 4 else digit * 2
            total += digit
        return len(digits) > 1 and total % 10 == 0
  examples:
  - ('4539 3195 0343 6467',)
  - ('8273 1232 7352 0569',)
  right: |
    def passes_luhn(number):
        digits = [int(c) for c in number if c != " "]
        doubled = sum(sum(divmod(2 * d, 10)) for d in digits[-2::-2])
        return len(digits) >= 2 and (doubled + sum(digits[-1::-2])) % 10 == 0
  slips:
  - - |-
      digits[-2::-2])
          return len(digits) >= 2 and (doubled + sum(digits[-1::-2]))
    - |-
      digits[::2])
          return len(digits) >= 2 and (doubled + sum(digits[1::2]))
  exposed_by: ('059',)
  allowed: matches('[\\d ]*')

- name: slugify
  function: slugify
  goal: >-
    Define slugify(title): remove accents, go to lower case, and turn each run of anything but a-z and 0-9 into
    one hyphen, with none at the ends.
  reference: |
    import re, unicodedata
    def slugify(title):
        plain = "".join(c for c in unicodedata.normalize("NFD", title) if not unicodedata.combining(c))
        return re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")
  examples:
  - ('Hello, World!',)
  - ('Top 10 tips',)
  right: |
    import re
    from unicodedata import combining, normalize
    def slugify(title):
        letters = [c for c in normalize("NFD", title) if combining(c) == 0]
        return "-".join(re.findall("[a-z0-9]+", "".join(letters).lower()))
  slips:
  - - ' if combining(c) == 0'
    - ''
  exposed_by: ('résumé',)

- name: ordinal
  function: ordinal
  goal: >-
    Define ordinal(n): '1st', '2nd', '3rd', '4th', '11th' and so on, for a whole number that is not negative.
  reference: |
    def ordinal(n):
        if 11 <= n % 100 <= 13:
            return f"{n}th"
        return str(n) + {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
  examples:
  - (1,)
  - (22,)
  - (5,)
  right: |
    def ordinal(n):
        teen = n // 10 % 10 == 1
        return str(n) + ("th" if teen or n % 10 > 3 else ["th", "st", "nd", "rd"][n % 10])
  slips:
  - - n // 10 % 10
    - n // 10
  exposed_by: (111,)
  allowed: 'lambda n: n >= 0'

- name: join_names
  function: join_names
  goal: >-
    Define join_names(names, *, word='and', oxford=False): 'a, b and c'. With oxford, three or more names get
    a comma before the word too. No names give ''.
  reference: |
    def join_names(names, *, word="and", oxford=False):
        if len(names) < 2:
            return "".join(names)
        comma = "," if oxford and len(names) > 2 else ""
        return f"{', '.join(names[:-1])}{comma} {word} {names[-1]}"
  examples:
  - (['Ann', 'Bo', 'Cy'],)
  - (['Dee'],)
  right: |
    def join_names(names, *, word="and", oxford=False):
        text = ""
        for place, name in enumerate(names):
            if 0 < place == len(names) - 1:
                text += ("," if oxford and place > 1 else "") + " " + word + " "
            elif place:
                text += ", "
            text += name
        return text
  slips:
  - - ' and place > 1'
    - ''
  exposed_by: '([''a'', ''b''], {''<keywords>'': {''oxford'': True}})'

- name: wrap
  function: wrap
  goal: >-
    Define wrap(text, width): lines of at most width characters, filled greedily with the words of text, one space
    apart. A longer word gets a line of its own. width is at least 1.
  reference: |
    def wrap(text, width):
        lines = []
        for word in text.split():
            if lines and len(lines[-1]) + 1 + len(word) <= width:
                lines[-1] += " " + word
            else:
                lines.append(word)
        return lines
  examples:
  - ('the quick brown fox', 10)
  - ('hello', 20)
  right: |
    import textwrap
    def wrap(text, width):
        return textwrap.wrap(" ".join(text.split()), width, break_long_words=False, break_on_hyphens=False)
  slips:
  - - ', break_on_hyphens=False'
    - ''
  exposed_by: ('a well-known fact', 8)
  allowed: 'lambda text, width: width >= 1'

- name: to_snake
  function: to_snake
  goal: >-
    Define to_snake(name): turn a camelCase name of ASCII letters and digits into snake_case. An underscore goes
    before each capital that follows a small letter or a digit.
  reference: |
    import re
    def to_snake(name):
        return re.sub(r"(?<=[a-z0-9])([A-Z])", r"_\1", name).lower()
  examples:
  - ('userName',)
  - ('parseHTTPHeader',)
  right: |
    def to_snake(name):
        marked = ["_" + c if c.isupper() and (b.islower() or b.isdigit()) else c for b, c in zip(" " + name, name)]
        return "".join(marked).lower()
  slips:
  - - ' or b.isdigit()'
    - ''
  exposed_by: ('utf8Text',)
  allowed: matches('[A-Za-z0-9]*')

- name: escape
  function: escape
  goal: >-
    Define escape(text, quotes=True): replace &, < and > by &amp;, &lt; and &gt;. With quotes, also replace a
    double quote by &quot;.
  reference: |
    def escape(text, quotes=True):
        text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return text.replace('"', "&quot;") if quotes else text
  examples:
  - ('a < b',)
  - ('Tom & Jerry',)
  right: |
    import html
    def escape(text, quotes=True):
        return html.escape(text, quotes).replace("&#x27;", "'")
  slips:
  - - .replace("&#x27;", "'")
    - ''
  exposed_by: ("it's",)

- name: human_size
  function: human_size
  goal: >-
    Define human_size(size): a count of bytes as '512 B' below 1024, and otherwise with one decimal in the largest
    of KB, MB and GB that gives at least 1.
  reference: |
    def human_size(size):
        if size < 1024:
            return f"{size} B"
        for unit in ("KB", "MB", "GB"):
            size /= 1024
            if size < 1024 or unit == "GB":
                return f"{size:.1f} {unit}"
  examples:
  - (512,)
  - (2048,)
  - (5000000,)
  right: |
    def human_size(size):
        power = min(max(size.bit_length() - 1, 0) // 10, 3)
        return "%.1f %sB" % (size / 1024**power, " KMGT"[power]) if power else "%d B" % size
  slips:
  - - // 10, 3)
    - // 10, 4)
  exposed_by: (2199023255552,)
  allowed: 'lambda size: size >= 0'

- name: mask_email
  function: mask_email
  goal: >-
    Define mask_email(address): keep the first and last character before the @ of a valid address, and turn those
    between into stars. With one or two characters there, all become stars.
  reference: |
    def mask_email(address):
        user, domain = address.split("@")
        if len(user) <= 2:
            return "*" * len(user) + "@" + domain
        return user[0] + "*" * (len(user) - 2) + user[-1] + "@" + domain
  examples:
  - ('alice@example.com',)
  - ('bob.smith@mail.org',)
  right: |
    def mask_email(address):
        at = address.index("@")
        hidden = range(1, at - 1) if at > 2 else range(at)
        return "".join("*" if place in hidden else c for place, c in enumerate(address))
  slips:
  - - at > 2
    - at > 1
  exposed_by: ('al@x.org',)
  allowed: matches('[\\w.+-]+@[\\w-]+(\\.[\\w-]+)+')

- name: add_months
  function: add_months
  goal: >-
    Define add_months(day, months): the date that many months later, or earlier if negative. A day that the month
    lacks becomes its last day.
  reference: |
    import calendar
    from datetime import date
    def add_months(day: date, months: int) -> date:
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))
  examples:
  - (date(2023, 1, 15), 1)
  - (date(2022, 11, 30), 14)
  right: |
    def add_months(day, months):
        year, month = day.year + (day.month + months - 1) // 12, (day.month + months - 1) % 12 + 1
        leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        last = [31, 28 + leap, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1]
        return day.replace(year, month, min(day.day, last))
  slips:
  - - 28 + leap
    - '28'
  exposed_by: (date(2024, 1, 31), 1)

- name: age
  function: age
  goal: >-
    Define age(born, today): whole years lived. today is never before born. Someone born on 29 February gets older
    on 1 March in other years.
  reference: |
    def age(born, today):
        return today.year - born.year - ((today.month, today.day) < (born.month, born.day))
  examples:
  - (date(1990, 5, 17), date(2024, 1, 3))
  - (date(2000, 1, 1), date(2010, 6, 30))
  right: |
    def age(born, today):
        number = lambda day: day.year * 10000 + day.month * 100 + day.day
        return (number(today) - number(born)) // 10000
  slips:
  - - (number(today) - number(born)) // 10000
    - int((today - born).days / 365.25)
  exposed_by: (date(2001, 3, 1), date(2002, 3, 1))
  allowed: 'lambda born, today: born <= today'

- name: working_days
  function: working_days
  goal: >-
    Define working_days(start, end, holidays): how many days from start up to but not including end are Monday
    to Friday and not in the list holidays. start <= end.
  reference: |
    from datetime import timedelta
    def working_days(start, end, holidays):
        days = (start + timedelta(n) for n in range((end - start).days))
        return sum(day.weekday() < 5 and day not in holidays for day in days)
  examples:
  - (date(2024, 3, 4), date(2024, 3, 11), [])
  - (date(2023, 12, 22), date(2024, 1, 2), [date(2023, 12, 25)])
  right: |
    def working_days(start, end, holidays):
        weeks, rest = divmod((end - start).days, 7)
        days = 5 * weeks + sum((start.weekday() + n) % 7 < 5 for n in range(rest))
        return days - sum(start <= day < end and day.weekday() < 5 for day in set(holidays))
  slips:
  - - ' and day.weekday() < 5'
    - ''
  exposed_by: (date(2024, 3, 4), date(2024, 3, 11), [date(2024, 3, 9)])
  allowed: 'lambda start, end, holidays: start <= end'

- name: shift_minutes
  function: shift_minutes
  goal: >-
    Define shift_minutes(start, end): the minutes between two valid 'HH:MM' times. A shift may pass midnight.
    Equal times mean 0.
  reference: |
    def shift_minutes(start, end):
        def minutes(clock):
            hours, rest = clock.split(":")
            return int(hours) * 60 + int(rest)
        return (minutes(end) - minutes(start)) % 1440
  examples:
  - ('09:00', '17:30')
  - ('22:15', '06:00')
  right: |
    from datetime import datetime, timedelta
    def shift_minutes(start, end):
        first, last = (datetime.strptime(clock, "%H:%M") for clock in (start, end))
        if last < first:
            last += timedelta(days=1)
        return int((last - first).total_seconds()) // 60
  slips:
  - - last < first
    - last.hour < first.hour
  exposed_by: ('09:30', '09:10')
  allowed: matches(CLOCK)

- name: week_label
  function: week_label
  goal: 'Define week_label(text): the ISO week of a valid YYYY-MM-DD date, such as ''2024-W07''.'
  reference: |
    from datetime import date
    def week_label(text):
        year, week, _ = date.fromisoformat(text).isocalendar()
        return f"{year}-W{week:02d}"
  examples:
  - ('2024-02-14',)
  - ('2023-09-01',)
  right: |
    from datetime import date, timedelta
    def week_label(text):
        day = date(*map(int, text.split("-")))
        thursday = day + timedelta(3 - day.weekday())
        return "%d-W%02d" % (thursday.year, (thursday.timetuple().tm_yday + 6) // 7)
  slips:
  - - (thursday.year,
    - (day.year,
  exposed_by: ('2021-01-01',)
  allowed: matches('\\d{4}-\\d\\d-\\d\\d')

- name: time_ago
  function: time_ago
  goal: >-
    Define time_ago(then, now), for datetimes with then <= now: 'just now' under a minute, and otherwise whole
    minutes, hours or days, such as '1 hour ago' or '3 days ago'.
  reference: |
    def time_ago(then, now):
        seconds = int((now - then).total_seconds())
        for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
            if seconds >= size:
                count = seconds // size
                return f"{count} {unit}{'' if count == 1 else 's'} ago"
        return "just now"
  examples:
  - (datetime(2024, 5, 1, 9, 0), datetime(2024, 5, 1, 12, 30))
  - (datetime(2024, 4, 2, 0, 0), datetime(2024, 4, 9, 8, 0))
  right: |
    def time_ago(then, now):
        gap = now - then
        if gap.days:
            count, unit = gap.days, "day"
        elif gap.seconds >= 3600:
            count, unit = gap.seconds // 3600, "hour"
        else:
            count, unit = gap.seconds // 60, "minute"
        return f"{count} {unit}{'s' * (count > 1)} ago" if count else "just now"
  slips:
  - - '>= 3600'
    - '> 3600'
  exposed_by: (datetime(2024, 5, 1, 9, 0), datetime(2024, 5, 1, 10, 0))
  allowed: 'lambda then, now: then <= now'

- name: merge_bookings
  function: merge_bookings
  goal: >-
    Define merge_bookings(bookings): merge the (start, end) pairs that overlap or touch, and return them in order.
    Each start is before its end.
  reference: |
    def merge_bookings(bookings):
        merged = []
        for start, end in sorted(bookings):
            if merged and start <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return merged
  examples:
  - ([(1, 3), (2, 6), (8, 10)],)
  - ([(5, 7)],)
  right: |
    def merge_bookings(bookings):
        events = sorted([(start, 0) for start, _ in bookings] + [(end, 1) for _, end in bookings])
        merged, running = [], []
        for moment, ends in events:
            if not ends:
                running.append(moment)
            elif (first := running.pop()) is not None and not running:
                merged.append((first, moment))
        return merged
  slips:
  - - is not None and
    - '!= 0 and'
  exposed_by: ([(0, 2)],)
  allowed: 'lambda bookings: all((start < end for start, end in bookings))'

- name: format_money
  function: format_money
  goal: 'Define format_money(cents, *, symbol=''$''): such as ''$1,234.50''. A debt is written ''-$0.05''.'
  reference: |
    def format_money(cents: int, *, symbol: str = "$") -> str:
        whole, rest = divmod(abs(cents), 100)
        return f"{'-' if cents < 0 else ''}{symbol}{whole:,}.{rest:02d}"
  examples:
  - (123450,)
  - (99,)
  right: |
    def format_money(cents, *, symbol="$"):
        if cents < 0:
            return "-" + format_money(-cents, symbol=symbol)
        digits = str(cents).zfill(3)
        return symbol + format(int(digits[:-2]), ",") + "." + digits[-2:]
  slips:
  - - -cents, symbol=symbol
    - -cents
  exposed_by: '(-5, {''<keywords>'': {''symbol'': ''£''}})'

- name: with_tax
  function: with_tax
  goal: >-
    Define with_tax(price, percent): the Decimal price plus that percentage, rounded to a cent with halves going
    up. Neither is negative.
  reference: |
    from decimal import ROUND_HALF_UP, Decimal
    def with_tax(price: Decimal, percent: Decimal) -> Decimal:
        return (price * (100 + percent) / 100).quantize(Decimal("0.01"), ROUND_HALF_UP)
  examples:
  - (Decimal('19.99'), Decimal('20'))
  - (Decimal('5.20'), Decimal('7.7'))
  right: |
    from decimal import Decimal
    def with_tax(price, percent):
        cents = price * 100 + price * percent
        return Decimal(int(cents + Decimal("0.5"))) / 100
  slips:
  - - int(cents + Decimal("0.5"))
    - round(cents)
  exposed_by: (Decimal('0.15'), Decimal('10'))
  allowed: 'lambda price, percent: 0 <= price < 10 ** 12 and 0 <= percent < 10 ** 6'

- name: income_tax
  function: income_tax
  goal: >-
    Define income_tax(income): nothing on the first 12570, 20% up to 50270, 40% up to 125140 and 45% above. Income
    is whole pounds, and the tax is rounded down to whole pounds.
  reference: |
    BANDS = [(125140, 45), (50270, 40), (12570, 20)]
    def income_tax(income):
        pence = 0
        for floor, rate in BANDS:
            if income > floor:
                pence += (income - floor) * rate
                income = floor
        return pence // 100
  examples:
  - (30000,)
  - (8000,)
  right: |
    def income_tax(income):
        over = lambda floor: max(income - floor, 0)
        return (20 * over(12570) + 20 * over(50270) + 5 * over(125140)) // 100
  slips:
  - - '125140'
    - '125410'
  exposed_by: (130000,)
  allowed: 'lambda income: income >= 0'

- name: split_evenly
  function: split_evenly
  goal: >-
    Define split_evenly(cents, people): a list of whole shares that add up to cents and differ by at most 1, larger
    shares first. cents may be negative, for a refund. There is at least one person.
  reference: |
    def split_evenly(cents, people):
        share, extra = divmod(cents, people)
        return [share + 1] * extra + [share] * (people - extra)
  examples:
  - (100, 3)
  - (50, 5)
  right: |
    def split_evenly(cents, people):
        shares = []
        for left in range(people, 0, -1):
            shares.append(cents // left)
            cents -= shares[-1]
        return shares[::-1]
  slips:
  - - cents // left
    - int(cents / left)
  exposed_by: (-100, 3)
  allowed: 'lambda cents, people: people >= 1'

- name: basket_total
  function: basket_total
  goal: >-
    Define basket_total(items, code=None), for a list of Item(name, price, quantity) with prices in cents and
    quantities from 1. The code 'TEN' takes off 10%, rounded down, and 'FIVER' takes off 500, but not below 0.
    Other codes do nothing. Then add 399 for postage, unless that sum is 0 or at least 5000.
  reference: |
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
  examples:
  - '([{''<class>'': ''Item'', ''name'': ''pen'', ''price'': 150, ''quantity'': 2}, {''<class>'': ''Item'', ''name'':
    ''ink'', ''price'': 900, ''quantity'': 1}],)'
  - '([{''<class>'': ''Item'', ''name'': ''desk'', ''price'': 12000, ''quantity'': 1}], ''TEN'')'
  right: |
    def basket_total(items, code=None):
        full = sum(item.quantity * item.price for item in items)
        due = full - {"TEN": full // 10, "FIVER": min(full, 500)}.get(code, 0)
        return due if due == 0 or due >= 5000 else due + 399
  slips:
  - - due >= 5000
    - full >= 5000
  exposed_by: '([{''<class>'': ''Item'', ''name'': ''a'', ''price'': 5100, ''quantity'': 1}], ''TEN'')'
  allowed: 'lambda items, code=None: all((item.price >= 0 and item.quantity >= 1 for item in items))'

- name: balances
  function: balances
  goal: >-
    Define balances(transfers): each person's net balance after a list of dicts with 'from', 'to' and a positive
    'amount'. People who end on zero are left out.
  reference: |
    def balances(transfers):
        net = {}
        for transfer in transfers:
            net[transfer["from"]] = net.get(transfer["from"], 0) - transfer["amount"]
            net[transfer["to"]] = net.get(transfer["to"], 0) + transfer["amount"]
        return {person: amount for person, amount in net.items() if amount}
  examples:
  - '([{''from'': ''ann'', ''to'': ''bo'', ''amount'': 30}],)'
  - '([{''from'': ''cy'', ''to'': ''bo'', ''amount'': 5}, {''from'': ''bo'', ''to'': ''di'', ''amount'': 12}],)'
  right: |
    def balances(transfers):
        def net(person):
            return sum(t["amount"] * ((t["to"] == person) - (t["from"] == person)) for t in transfers)
        return {t[end]: net(t[end]) for t in transfers for end in ("from", "to") if net(t[end])}
  slips:
  - - ((t["to"] == person) - (t["from"] == person))
    - (1 if t["to"] == person else -(t["from"] == person))
  exposed_by: '([{''from'': ''a'', ''to'': ''a'', ''amount'': 1}],)'
  allowed: 'lambda transfers: all((transfer[''amount''] > 0 for transfer in transfers))'

- name: LRUCache
  function: LRUCache
  goal: >-
    Define the class LRUCache(capacity), with capacity at least 1. put(key, value) stores a value, and get(key)
    returns it, or None. Both count as a use. When it is over capacity, the least recently used key goes.
  reference: |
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
  examples:
  - '[(''LRUCache'', 2), (''put'', ''a'', 1), (''get'', ''a''), (''get'', ''b'')]'
  - '[(''LRUCache'', 1), (''put'', ''a'', 1), (''put'', ''b'', 2), (''get'', ''a'')]'
  right: |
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
  slips:
  - - self.data.pop(key, None)
    - pass
  exposed_by: '[(''LRUCache'', 2), (''put'', ''a'', 1), (''put'', ''b'', 1), (''put'', ''a'', 2), (''put'', ''c'',
    1), (''get'', ''a'')]'
  allowed: 'each_step(LRUCache=lambda capacity: capacity >= 1)'

- name: Account
  function: Account
  goal: >-
    Define the class Account(overdraft=0), where overdraft is not negative. deposit(amount) and withdraw(amount)
    return the new balance. Both raise ValueError, and change nothing, if the amount is not positive or the balance
    would go below -overdraft.
  reference: |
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
  examples:
  - '[(''Account'',), (''deposit'', 100), (''withdraw'', 30)]'
  - '[(''Account'', 50), (''withdraw'', 20)]'
  right: |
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
  slips:
  - - self.moves.pop()
    - pass
  exposed_by: '[(''Account'',), (''withdraw'', 5), (''deposit'', 9)]'
  allowed: 'each_step(Account=lambda overdraft=0: overdraft >= 0)'

- name: RateLimiter
  function: RateLimiter
  goal: >-
    Define the class RateLimiter(limit, window), both at least 1. allow(now) returns whether fewer than limit
    calls were allowed in the last window seconds; one exactly window seconds ago no longer counts. now never
    goes down.
  reference: |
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
  examples:
  - '[(''RateLimiter'', 2, 10), (''allow'', 1), (''allow'', 2), (''allow'', 3)]'
  - '[(''RateLimiter'', 1, 5), (''allow'', 0), (''allow'', 20)]'
  right: |
    class RateLimiter:
        def __init__(self, limit, window):
            self.limit, self.window, self.seen = limit, window, []
        def allow(self, now):
            free = sum(now - then < self.window for then in self.seen) < self.limit
            self.seen += [now] * free
            return free
  slips:
  - - '[now] * free'
    - '[now]'
  exposed_by: '[(''RateLimiter'', 1, 5), (''allow'', 0), (''allow'', 4), (''allow'', 6)]'
  allowed: 'lambda first, *steps: min(first[1:]) >= 1 and list(steps) == sorted(steps)'

- name: History
  function: History
  goal: >-
    Define the class History(text). edit(text) sets a new text and forgets what could be redone. undo() and redo()
    move one step if they can, and return the text as it then is.
  reference: |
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
  examples:
  - '[(''History'', ''a''), (''edit'', ''ab''), (''undo'',), (''redo'',)]'
  - '[(''History'', ''''), (''undo'',)]'
  right: |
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
  slips:
  - - '[self.at :]'
    - '[self.at : self.at + 1]'
  exposed_by: '[(''History'', ''a''), (''edit'', ''b''), (''edit'', ''c''), (''undo'',), (''undo'',), (''edit'',
    ''d''), (''redo'',)]'

- name: Stock
  function: Stock
  goal: >-
    Define the class Stock(). add(name, count) and remove(name, count) take positive counts. remove takes as many
    as there are, up to count, and returns how many it took. names() lists what is in stock, sorted.
  reference: |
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
  examples:
  - '[(''Stock'',), (''add'', ''nut'', 5), (''remove'', ''nut'', 2), (''names'',)]'
  - '[(''Stock'',), (''remove'', ''bolt'', 1)]'
  right: |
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
  slips:
  - - sorted(self.held)
    - sorted(self.held, key=str.lower)
  exposed_by: '[(''Stock'',), (''add'', ''a'', 1), (''add'', ''B'', 1), (''names'',)]'
  allowed: 'each_step(add=lambda name, count: count > 0, remove=lambda name, count: count > 0)'

- name: Solution().rank
  function: Solution().rank
  goal: >-
    Define Solution.rank(self, scores): each score's place, highest first. Equal scores share a place, and the
    next place is skipped, as in 1, 2, 2, 4.
  reference: |
    class Solution:
        def rank(self, scores: list[int]) -> list[int]:
            ordered = sorted(scores, reverse=True)
            return [ordered.index(score) + 1 for score in scores]
  examples:
  - ([50, 80, 70],)
  - ([9, 3, 3],)
  right: |
    class Solution:
        def rank(self, scores):
            return [1 + sum(other > score for other in scores) for score in scores]
  slips:
  - - for other in scores
    - for other in set(scores)
  exposed_by: ([2, 2, 1],)

- name: merge_settings
  function: merge_settings
  goal: >-
    Define merge_settings(base, extra): a new dict with extra laid over base. Where both hold a dict, merge those
    in the same way. A value of None in extra removes the key.
  reference: |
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
  examples:
  - '({''db'': {''host'': ''a'', ''port'': 1}}, {''db'': {''port'': 2}})'
  - '({''debug'': True}, {''name'': ''app''})'
  right: |
    def merge_settings(base, extra):
        def pick(key):
            both = type(base.get(key)) is type(extra.get(key)) is dict
            return merge_settings(base[key], extra[key]) if both else {**base, **extra}[key]
        return {key: pick(key) for key in [*base, *extra] if extra.get(key, 1) is not None}
  slips:
  - - extra.get(key, 1) is not None
    - extra.get(key, 1)
  exposed_by: '({''a'': 1}, {''a'': 0})'

- name: 'stdin: second_highest'
  function: ''
  goal: >-
    Read n, and then a line of n whole numbers, where n >= 1. Print the second highest of the different numbers,
    or NONE if there is none.
  reference: |
    n = int(input())
    numbers = sorted(set(map(int, input().split())))
    print(numbers[-2] if len(numbers) > 1 else "NONE")
  examples:
  - '''4\n3 9 5 1\n'''
  - '''2\n7 10\n'''
  right: |
    import sys
    n, *numbers = map(int, sys.stdin.read().split())
    lower = [x for x in numbers[:n] if x < max(numbers)]
    print(max(lower, default="NONE"))
  slips:
  - - max(lower, default="NONE")
    - max(lower, default=0) or "NONE"
  exposed_by: '''2\n0 4\n'''
  allowed: >-
    lambda text: matches('\\d+\\n-?\\d+( -?\\d+)*\\n')(text) and int(text.split()[0]) == len(text.split()) - 1

- name: top_scorers
  function: top_scorers
  goal: >-
    Define top_scorers(scores, n): the n names with the highest scores in the dict, highest first, and equal scores
    in alphabetical order. n is not negative.
  reference: |
    def top_scorers(scores, n):
        return sorted(scores, key=lambda name: (-scores[name], name))[:n]
  examples:
  - '({''ann'': 7, ''bo'': 9, ''cy'': 4}, 2)'
  - '({''di'': 1}, 1)'
  right: |
    def top_scorers(scores, n):
        return sorted(sorted(scores), key=scores.get, reverse=True)[:n]
  slips:
  - - sorted(scores)
    - scores
  exposed_by: '({''b'': 1, ''a'': 1}, 2)'
  allowed: 'lambda scores, n: n >= 0'

- name: lap_seconds
  function: lap_seconds
  goal: >-
    Define lap_seconds(text): the seconds in a time written 'M:SS' or 'H:MM:SS'. The input is always in one of
    these forms.
  reference: |
    def lap_seconds(text):
        total = 0
        for part in text.split(":"):
            total = total * 60 + int(part)
        return total
  examples:
  - ('4:05',)
  - ('1:02:30',)
  right: |
    def lap_seconds(text):
        hours = int(text[:-6]) if text.count(":") == 2 else 0
        return 3600 * hours + 60 * int(text[:-3].split(":")[-1]) + int(text[-2:])
  slips:
  - - int(text[:-6])
    - int(text[0])
  exposed_by: ('10:00:00',)
  allowed: matches('\\d+(:[0-5]\\d){1,2}')

- name: in_subnet
  function: in_subnet
  goal: >-
    Define in_subnet(address, network): whether a valid IPv4 address lies in a network such as '10.0.0.0/8'. Host
    bits of the network are ignored.
  reference: |
    def number(address):
        a, b, c, d = map(int, address.split("."))
        return a << 24 | b << 16 | c << 8 | d
    def in_subnet(address, network):
        base, bits = network.split("/")
        return number(address) >> 32 - int(bits) == number(base) >> 32 - int(bits)
  examples:
  - ('10.1.2.3', '10.0.0.0/8')
  - ('192.168.2.1', '192.168.1.0/24')
  right: |
    import ipaddress
    def in_subnet(address, network):
        base, bits = network.split("/")
        return ipaddress.ip_address(address) in ipaddress.ip_network((base, int(bits)), strict=False)
  slips:
  - - int(bits))
    - int(bits) // 8 * 8)
  exposed_by: ('10.0.0.200', '10.0.0.0/25')
  allowed: >-
    lambda address, network: matches('((0|[1-9]\\d*)\\.){3}(0|[1-9]\\d*)/(3[012]|[12]?\\d)')(address + '/0', network)
    and max(map(int, re.findall('\\d+', f'{address} {network}'))) < 256

- name: parse_price
  function: parse_price
  goal: >-
    Define parse_price(text): the cents in a well-formed price such as '$1,234.50', '$7' or '-$0.05'. It has two
    decimals or none.
  reference: |
    def parse_price(text):
        sign = -1 if text.startswith("-") else 1
        whole, _, cents = text.lstrip("-$").replace(",", "").partition(".")
        return sign * (int(whole) * 100 + int(cents or 0))
  examples:
  - ('$12.50',)
  - ('$1,200.00',)
  right: |
    from decimal import Decimal
    def parse_price(text):
        return int(Decimal(text.replace("$", "").replace(",", "")) * 100)
  slips:
  - - replace(",", "")
    - replace(",", "", 1)
  exposed_by: ('$1,000,000',)
  allowed: matches('-?\\$(\\d+|\\d{1,3}(,\\d{3})+)(\\.\\d\\d)?')

- name: cell_position
  function: cell_position
  goal: >-
    Define cell_position(name): (row, column), from 0, of a spreadsheet cell such as 'B3' or 'AA10': capitals,
    then a row from 1.
  reference: |
    def cell_position(name):
        column, digits = 0, ""
        for character in name:
            if character.isdigit():
                digits += character
            else:
                column = column * 26 + ord(character) - 64
        return int(digits) - 1, column - 1
  examples:
  - ('B3',)
  - ('AA10',)
  right: |
    def cell_position(name):
        letters = name.rstrip("0123456789")
        column = sum((int(c, 36) - 9) * 26**n for n, c in enumerate(letters[::-1]))
        return int(name[len(letters) :]) - 1, column - 1
  slips:
  - - 26**n
    - (26 * n or 1)
  exposed_by: ('AAA1',)
  allowed: matches('[A-Z]+[1-9]\\d*')

- name: long_date
  function: long_date
  goal: 'Define long_date(text): turn a real date written DD/MM/YYYY into the form ''3rd March 2024''.'
  reference: |
    MONTHS = "January February March April May June July August September October November December".split()
    def long_date(text):
        day, month, year = map(int, text.split("/"))
        ending = "th" if 4 <= day <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
        return f"{day}{ending} {MONTHS[month - 1]} {year}"
  examples:
  - ('03/03/2024',)
  - ('25/12/1999',)
  right: |
    from datetime import datetime
    def long_date(text):
        when = datetime.strptime(text, "%d/%m/%Y")
        ending = {1: "st", 21: "st", 31: "st", 2: "nd", 22: "nd", 3: "rd", 23: "rd"}.get(when.day, "th")
        return f"{when.day}{ending} {when:%B %Y}"
  slips:
  - - ' 31: "st",'
    - ''
  exposed_by: ('31/01/2024',)
  allowed: _is_a_day

- name: expand_runs
  function: expand_runs
  goal: >-
    Define expand_runs(code): undo run-length coding. The code is a series of letters, each after an optional
    count from 1: '3a2bc' is 'aaabbc'.
  reference: |
    def expand_runs(code):
        text, count = "", ""
        for character in code:
            if character.isdigit():
                count += character
            else:
                text += character * int(count or 1)
                count = ""
        return text
  examples:
  - ('3a2bc',)
  - ('xy',)
  right: |
    import re
    def expand_runs(code):
        return re.sub("([1-9][0-9]*)([A-Za-z])", lambda run: run[2] * int(run[1]), code)
  slips:
  - - '[1-9][0-9]*'
    - '[1-9]+'
  exposed_by: ('10a',)
  allowed: matches('(([1-9]\\d*)?[A-Za-z])*')

- name: is_open
  function: is_open
  goal: >-
    Define is_open(hours, time): whether a shop with hours such as '09:00-17:30' is open at 'HH:MM'. It opens
    at the first time and is shut at the second, which may be after midnight. Equal times mean always open.
  reference: |
    def is_open(hours, time):
        opens, shuts = hours.split("-")
        if opens < shuts:
            return opens <= time < shuts
        return time >= opens or time < shuts
  examples:
  - ('09:00-17:30', '12:00')
  - ('22:00-02:00', '03:15')
  right: |
    def is_open(hours, time):
        opens, shuts, now = (int(t[:2]) * 60 + int(t[3:]) for t in (hours[:5], hours[6:], time))
        return (now - opens) % 1440 < ((shuts - opens) % 1440 or 1440)
  slips:
  - - ' or 1440'
    - ''
  exposed_by: ('09:00-09:00', '10:00')
  allowed: 'lambda hours, time: matches(f''{CLOCK}-{CLOCK} {CLOCK}'')(f''{hours} {time}'')'

- name: totals
  function: totals
  goal: >-
    Define totals(lines): the sum for each name. Each line is 'name,amount', with a name of letters and a whole
    amount that may be negative. Names are compared and returned in lower case.
  reference: |
    def totals(lines):
        sums = {}
        for line in lines:
            name, amount = line.split(",")
            sums[name.lower()] = sums.get(name.lower(), 0) + int(amount)
        return sums
  examples:
  - (['ann,5', 'Bo,7', 'ann,1'],)
  - (['cy,20'],)
  right: |
    import re
    from collections import Counter
    def totals(lines):
        sums = Counter()
        for name, amount in re.findall("([a-z]+),(-?[0-9]+)", " ".join(lines).lower()):
            sums[name] += int(amount)
        return dict(sums)
  slips:
  - - dict(sums)
    - dict(+sums)
  exposed_by: (['a,0'],)
  allowed: 'lambda lines: matches(''[A-Za-z]+,-?\\d+'')(*lines)'

- name: short_count
  function: short_count
  goal: >-
    Define short_count(n), for n >= 0: n itself below 1000, and otherwise one decimal, halves up, with K, M or
    B. A value that rounds to 1000.0 moves to the next unit, if there is one. Drop a final '.0'.
  reference: |
    def short_count(n):
        if n < 1000:
            return str(n)
        for size, unit in ((10**3, "K"), (10**6, "M"), (10**9, "B")):
            tenths = (n * 10 + size // 2) // size
            if tenths < 10000 or unit == "B":
                return f"{tenths // 10}.{tenths % 10}".removesuffix(".0") + unit
  examples:
  - (950,)
  - (12345,)
  - (2000000,)
  right: |
    def short_count(n):
        power = (n >= 1000) + (n >= 999_950) + (n >= 999_950_000)
        whole, tenth = divmod((n * 20 // 1000**power + 1) // 2, 10)
        return str(whole) + (f".{tenth}" if tenth else "") + ["", "K", "M", "B"][power]
  slips:
  - - 999_950)
    - 1_000_000)
  exposed_by: (999960,)
  allowed: 'lambda n: n >= 0'

- name: parking_fee
  function: parking_fee
  goal: >-
    Define parking_fee(minutes, member=False): free up to 15 minutes, then 200 for each started hour, at most
    1500 for each started day of 24 hours. Members get their first 60 minutes off before that. minutes is not
    negative.
  reference: |
    def parking_fee(minutes, member=False):
        if member:
            minutes = max(0, minutes - 60)
        if minutes <= 15:
            return 0
        days, rest = divmod(minutes, 1440)
        return days * 1500 + min(1500, -(-rest // 60) * 200)
  examples:
  - (90,)
  - (200, True)
  right: |
    def parking_fee(minutes, member=False):
        paid = minutes - 60 * member
        hours = (paid + 59) // 60
        return 0 if paid < 16 else hours // 24 * 1500 + min(hours % 24 * 200, 1500)
  slips:
  - - paid < 16
    - minutes < 16 or paid < 1
  exposed_by: (70, True)
  allowed: 'lambda minutes, member=False: minutes >= 0'

- name: postage
  function: postage
  goal: >-
    Define postage(grams, zone, express=False), for positive grams and the zones 'home', 'europe' and 'world':
    300, 700 or 1100 for the first 500 g, and 150 for each started 250 g more. Express doubles it. Over 5000 g,
    add 2000 after that.
  reference: |
    BASE = {"home": 300, "europe": 700, "world": 1100}
    def postage(grams, zone, express=False):
        cost = BASE[zone] + 150 * max(0, -(-(grams - 500) // 250))
        if express:
            cost *= 2
        return cost + 2000 if grams > 5000 else cost
  examples:
  - (400, 'home')
  - (900, 'world', True)
  right: |
    def postage(grams, zone, express=False):
        cost = 300 + 400 * ["home", "europe", "world"].index(zone) + 150 * len(range(500, grams, 250))
        return cost * (1 + express) + 2000 * (grams > 5000)
  slips:
  - - (grams > 5000)
    - (grams + express > 5000)
  exposed_by: (5000, 'home', True)
  allowed: 'lambda grams, zone, express=False: grams > 0 and zone in (''home'', ''europe'', ''world'')'

- name: days_in_month
  function: days_in_month
  goal: Define days_in_month(year, month), in the Gregorian calendar.
  reference: |
    def days_in_month(year, month):
        if month == 2:
            return 29 if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 28
        return 30 if month in (4, 6, 9, 11) else 31
  examples:
  - (2023, 1)
  - (2024, 2)
  right: |
    import calendar
    def days_in_month(year, month):
        return calendar.mdays[month] + (month == 2 and calendar.isleap(year))
  slips:
  - - calendar.isleap(year)
    - year % 4 == 0 and year % 200 != 100
  exposed_by: (2200, 2)
  allowed: 'lambda year, month: year >= 1 and 1 <= month <= 12'

- name: next_payday
  function: next_payday
  goal: >-
    Define next_payday(today): the first payday after today. Payday is the last day of each month, or the Friday
    before if that is a Saturday or a Sunday.
  reference: |
    from datetime import date, timedelta
    def payday(year, month):
        day = date(year + month // 12, month % 12 + 1, 1) - timedelta(1)
        return day - timedelta(max(0, day.weekday() - 4))
    def next_payday(today):
        day = payday(today.year, today.month)
        return day if day > today else payday(today.year + today.month // 12, today.month % 12 + 1)
  examples:
  - (date(2024, 1, 10),)
  - (date(2023, 9, 5),)
  right: |
    from datetime import timedelta
    def next_payday(today):
        day = today + timedelta(1)
        while day.weekday() > 4 or (day + timedelta(3 if day.weekday() == 4 else 1)).month == day.month:
            day += timedelta(1)
        return day
  slips:
  - - today + timedelta(1)
    - today + timedelta(today.weekday() != 4)
  exposed_by: (date(2024, 5, 31),)

- name: free_minutes
  function: free_minutes
  goal: >-
    Define free_minutes(meetings): the minutes between the first start and the last end that are in no meeting.
    The (start, end) pairs come in any order and never overlap. Each start is before its end.
  reference: |
    def free_minutes(meetings):
        ordered = sorted(meetings)
        return sum(max(0, b[0] - a[1]) for a, b in zip(ordered, ordered[1:]))
  examples:
  - ([(0, 30), (60, 90)],)
  - ([(100, 120), (10, 20), (40, 45)],)
  right: |
    def free_minutes(meetings):
        span = max(end for _, end in meetings) - min(start for start, _ in meetings) if meetings else 0
        return span - sum(end - start for start, end in meetings)
  slips:
  - - ' if meetings else 0'
    - ' if len(meetings) > 1 else 0'
  exposed_by: ([(1, 5)],)
  allowed: >-
    lambda meetings: all((a < b for a, b in meetings)) and all((a[1] <= b[0] for a, b in pairwise(sorted(meetings))))

- name: sale_price
  function: sale_price
  goal: >-
    Define sale_price(price, percent): the Decimal price less a whole percentage (0-100), rounded down to a cent,
    but never below 0.99 unless it already was.
  reference: |
    from decimal import ROUND_DOWN, Decimal
    def sale_price(price, percent):
        cut = (price * (100 - percent) / 100).quantize(Decimal("0.01"), ROUND_DOWN)
        return max(cut, min(price, Decimal("0.99")))
  examples:
  - (Decimal('20.00'), 25)
  - (Decimal('9.99'), 10)
  right: |
    from decimal import Decimal
    def sale_price(price, percent):
        cents = int(price * 100)
        left = cents * abs(100 - percent) // 100
        return Decimal(cents if cents < 99 else max(left, 99)) / 100
  slips:
  - - cents < 99
    - cents < 99 or 0 < left < 99 > percent > 90
  exposed_by: (Decimal('5.00'), 95)
  allowed: 'lambda price, percent: 0 <= price < 10 ** 9 and 0 <= percent <= 100'

- name: fill
  function: fill
  goal: >-
    Define fill(template, values): replace each {name} by values[name], in one pass. A name is letters. One that
    values lacks is left as it is.
  reference: |
    import re
    def fill(template, values):
        return re.sub(r"\{([A-Za-z]+)\}", lambda found: values.get(found[1], found[0]), template)
  examples:
  - '(''Hi {name}!'', {''name'': ''Ann''})'
  - '(''{a} and {b}'', {''a'': ''x'', ''b'': ''y''})'
  right: |
    def fill(template, values):
        first, *rest = template.split("{")
        for piece in rest:
            name, closed, after = piece.partition("}")
            known = closed and name.isascii() and name.isalpha() and name in values
            first += values[name] + after if known else "{" + piece
        return first
  slips:
  - - name in values
    - values.get(name)
  exposed_by: '(''{a}'', {''a'': ''''})'

- name: title_case
  function: title_case
  goal: >-
    Define title_case(text): lower-case the words, which single spaces separate, and give each a capital first
    letter, except a, an, of and the when they are neither first nor last.
  reference: |
    SMALL = {"a", "an", "of", "the"}
    def title_case(text):
        words = text.lower().split(" ")
        return " ".join(w if w in SMALL and 0 < n < len(words) - 1 else w.capitalize() for n, w in enumerate(words))
  examples:
  - ('the lord of the rings',)
  - ('hello WORLD',)
  right: |
    def title_case(text):
        words = [word.capitalize() for word in text.split()]
        for place in range(1, len(words) - 1):
            if words[place] in ("A", "An", "Of", "The"):
                words[place] = words[place].lower()
        return " ".join(words)
  slips:
  - - '"The"):'
    - '"The") and words[place] != words[-1]:'
  exposed_by: ('x of of',)
  allowed: 'lambda text: '' ''.join(text.split()) == text'

- name: ExpiringCache
  function: ExpiringCache
  goal: >-
    Define the class ExpiringCache(ttl), with ttl at least 1. put(key, value, now) stores a value until now +
    ttl, when it is gone. get(key, now) returns it or None. size(now) counts the live keys. now never goes down.
  reference: |
    class ExpiringCache:
        def __init__(self, ttl):
            self.ttl, self.items = ttl, {}
        def put(self, key, value, now):
            self.items[key] = value, now + self.ttl
        def get(self, key, now):
            value, until = self.items.get(key, (None, now))
            return value if now < until else None
        def size(self, now):
            return sum(now < until for _, until in self.items.values())
  examples:
  - '[(''ExpiringCache'', 10), (''put'', ''a'', 1, 0), (''get'', ''a'', 5), (''size'', 20)]'
  - '[(''ExpiringCache'', 3), (''get'', ''b'', 1)]'
  right: |
    class ExpiringCache:
        def __init__(self, ttl):
            self.ttl, self.items = ttl, {}
        def drop(self, now):
            while self.items and now - next(iter(self.items.values()))[0] >= self.ttl:
                del self.items[next(iter(self.items))]
            return self.items
        def put(self, key, value, now):
            self.items.pop(key, None)
            self.items[key] = now, value
        def get(self, key, now):
            return self.drop(now).get(key, (0, None))[1]
        def size(self, now):
            return len(self.drop(now))
  slips:
  - - self.items.pop(key, None)
    - pass
  exposed_by: '[(''ExpiringCache'', 5), (''put'', ''a'', 1, 0), (''put'', ''b'', 1, 1), (''put'', ''a'', 1, 4),
    (''size'', 7)]'
  allowed: 'lambda first, *steps: first[1] >= 1 and all((a[-1] <= b[-1] for a, b in pairwise(steps)))'

- name: Lockout
  function: Lockout
  goal: >-
    Define the class Lockout(tries), with tries at least 1. attempt(user, right) returns 'locked' once that user
    has had tries wrong attempts in a row, and otherwise 'ok' or 'wrong'. unlock(user) clears the count of a locked
    user only.
  reference: |
    class Lockout:
        def __init__(self, tries):
            self.tries, self.wrong = tries, {}
        def attempt(self, user, right):
            if self.wrong.get(user, 0) >= self.tries:
                return "locked"
            self.wrong[user] = 0 if right else self.wrong.get(user, 0) + 1
            return "ok" if right else "wrong"
        def unlock(self, user):
            if self.wrong.get(user, 0) >= self.tries:
                self.wrong[user] = 0
  examples:
  - '[(''Lockout'', 3), (''attempt'', ''ann'', False), (''attempt'', ''ann'', True)]'
  - '[(''Lockout'', 1), (''attempt'', ''bo'', False), (''unlock'', ''bo'')]'
  right: |
    class Lockout:
        def __init__(self, tries):
            self.tries, self.left = tries, {}
        def attempt(self, user, right):
            if not self.left.setdefault(user, self.tries):
                return "locked"
            self.left[user] = self.tries if right else self.left[user] - 1
            return ["wrong", "ok"][right]
        def unlock(self, user):
            if self.left.get(user) == 0:
                self.left[user] = self.tries
  slips:
  - - |
      self.left[user] = self.tries
    - |
      self.left[user] = 1
  exposed_by: >-
    [('Lockout', 2), ('attempt', 'a', False), ('attempt', 'a', False), ('unlock', 'a'), ('attempt', 'a', False),
    ('attempt', 'a', False)]
  allowed: 'each_step(Lockout=lambda tries: tries >= 1)'

- name: Shares
  function: Shares
  goal: >-
    Define the class Shares(). buy(count, price) adds a lot. sell(count, price) sells the oldest shares first
    and returns the gain. It raises ValueError, and changes nothing, if there are too few. Counts and prices are
    positive.
  reference: |
    class Shares:
        def __init__(self):
            self.lots = []
        def buy(self, count, price):
            self.lots.append([count, price])
        def sell(self, count, price):
            if count > sum(lot[0] for lot in self.lots):
                raise ValueError("too few")
            gain = 0
            for lot in self.lots:
                taken = min(count, lot[0])
                lot[0], count, gain = lot[0] - taken, count - taken, gain + taken * (price - lot[1])
            return gain
  examples:
  - '[(''Shares'',), (''buy'', 10, 5), (''sell'', 4, 7)]'
  - '[(''Shares'',), (''buy'', 1, 3), (''buy'', 2, 4), (''sell'', 3, 4)]'
  right: |
    class Shares:
        def __init__(self):
            self.lots = []
        def buy(self, count, price):
            self.lots += [(count, price)]
        def sell(self, count, price):
            lots, gain = self.lots[:], count * price
            while count:
                if not lots:
                    raise ValueError
                held, paid = lots.pop(0)
                if held > count:
                    lots.insert(0, (held - count, paid))
                gain, count = gain - min(held, count) * paid, max(0, count - held)
            self.lots = lots
            return gain
  slips:
  - - lots.insert(0, (held - count, paid))
    - lots.append((held - count, paid))
  exposed_by: '[(''Shares'',), (''buy'', 2, 1), (''buy'', 2, 5), (''sell'', 1, 5), (''sell'', 1, 5)]'
  allowed: 'lambda first, *steps: all((min(step[1:]) > 0 for step in steps))'

- name: parse_duration
  function: parse_duration
  goal: >-
    Define parse_duration(text): the seconds in a duration such as '1h30m'. It is one or more parts with nothing
    between them, each some digits 0-9 and then d, h, m or s. Units come in that order, each at most once. Raise
    ValueError for anything else.
  reference: |
    import re
    def parse_duration(text):
        found = re.fullmatch(r"(?:([0-9]+)d)?(?:([0-9]+)h)?(?:([0-9]+)m)?(?:([0-9]+)s)?", text)
        if not text or not found:
            raise ValueError(f"bad duration: {text!r}")
        days, hours, minutes, seconds = (int(part or 0) for part in found.groups())
        return days * 86400 + hours * 3600 + minutes * 60 + seconds
  examples:
  - ('1h30m',)
  - ('45s',)
  - ('2d4h',)
  right: |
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
  slips:
  - - position + 1
    - position
  exposed_by: ('5m10m',)

- name: compare_versions
  function: compare_versions
  goal: >-
    Define compare_versions(a, b): -1, 0 or 1 as version a is older than, the same as or newer than b. Each is
    one or more runs of the digits 0-9 joined by dots. Parts compare as numbers from the left, and a missing part
    is 0.
  reference: |
    from itertools import zip_longest
    def compare_versions(a, b):
        for left, right in zip_longest(a.split("."), b.split("."), fillvalue="0"):
            if int(left) != int(right):
                return -1 if int(left) < int(right) else 1
        return 0
  examples:
  - ('1.2.3', '1.10.0')
  - ('2.0', '1.9.9')
  - ('3.1', '3.1.0')
  right: |
    def compare_versions(a, b):
        def key(version):
            parts = [int(part) for part in version.split(".")]
            while parts and parts[-1] == 0:
                parts.pop()
            return parts
        return (key(a) > key(b)) - (key(a) < key(b))
  slips:
  - - while parts
    - if parts
  exposed_by: ('2.0.0', '2')
  allowed: matches('\\d+(\\.\\d+)*')

- name: split_host_port
  function: split_host_port
  goal: >-
    Define split_host_port(address, default_port=80): the tuple (host, port) for 'host' or 'host:port'. The host
    is one or more ASCII letters, digits, dots and hyphens, and is returned in lower case. A written port is digits
    0-9 with a value from 1 to 65535. Raise ValueError for any other address. default_port is in that range too.
  reference: |
    import re
    def split_host_port(address, default_port=80):
        found = re.fullmatch(r"([A-Za-z0-9.-]+)(?::([0-9]+))?", address)
        if not found:
            raise ValueError(f"bad address: {address!r}")
        port = int(found[2]) if found[2] else default_port
        if not 1 <= port <= 65535:
            raise ValueError(f"bad port: {port}")
        return found[1].lower(), port
  examples:
  - ('Example.com:8080',)
  - ('localhost',)
  - '(''db-1.internal'', {''<keywords>'': {''default_port'': 5432}})'
  right: |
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
  slips:
  - - if not colon
    - if not port
  exposed_by: ('localhost:',)
  allowed: 'lambda address, default_port=80: whole(default_port) and 1 <= default_port <= 65535'

- name: byte_range
  function: byte_range
  goal: >-
    Define byte_range(header, size): the tuple (first, last) of the byte offsets, inclusive, that an HTTP Range
    header selects in a file of size >= 1 bytes. The header is always 'bytes=A-B', 'bytes=A-' (to the end) or
    'bytes=-N' (the last N bytes), with numbers in the digits 0-9. Cut the range down to the file. Return None
    if it selects no bytes, as when B is below A.
  reference: |
    def byte_range(header, size):
        start, end = header.removeprefix("bytes=").split("-")
        if not start:
            first, last = max(size - int(end), 0), size - 1
        else:
            first, last = int(start), min(int(end), size - 1) if end else size - 1
        return (first, last) if first <= last else None
  examples:
  - ('bytes=0-499', 1000)
  - ('bytes=900-', 1000)
  - ('bytes=-200', 1000)
  right: |
    import re
    def byte_range(header, size):
        low, high = re.search(r"([0-9]*)-([0-9]*)", header).groups()
        offsets = range(size)
        if low:
            chosen = offsets[int(low) : int(high) + 1 if high else None]
        else:
            chosen = offsets[::-1][: int(high)][::-1]
        return (chosen[0], chosen[-1]) if chosen else None
  slips:
  - - 'offsets[::-1][: int(high)][::-1]'
    - offsets[-int(high) :]
  exposed_by: ('bytes=-0', 1000)
  allowed: 'lambda header, size: matches(''bytes=(\\d+-\\d*|-\\d+)'')(header) and whole(size) and (size >= 1)'

- name: parse_cell
  function: parse_cell
  goal: >-
    Define parse_cell(name): the zero-based tuple (row, column) of a spreadsheet cell such as 'B7'. The name is
    one to three ASCII letters in any case (columns run A to Z, then AA, AB and on to ZZZ) and then a row number
    from 1 up, in the digits 0-9 with no leading zero. Raise ValueError for anything else.
  reference: |
    import re
    def parse_cell(name):
        found = re.fullmatch(r"([A-Za-z]{1,3})([1-9][0-9]*)", name)
        if not found:
            raise ValueError(f"bad cell: {name!r}")
        column = 0
        for letter in found[1].upper():
            column = column * 26 + ord(letter) - ord("A") + 1
        return int(found[2]) - 1, column - 1
  examples:
  - ('B7',)
  - ('aa10',)
  - ('Z1',)
  right: |
    def parse_cell(name):
        letters = name.rstrip("0123456789")
        row = name[len(letters) :]
        if not (letters.isascii() and letters.isalpha()) or len(letters) > 3 or row.startswith("0"):
            raise ValueError(name)
        shorter = sum(26**length for length in range(1, len(letters)))
        offset = sum((int(letter, 36) - 10) * 26**place for place, letter in enumerate(reversed(letters)))
        return int(row) - 1, shorter + offset
  slips:
  - - sum(26**length for length in range(1, len(letters)))
    - 26 * (len(letters) - 1)
  exposed_by: ('ABC3',)

- name: expand_vars
  function: expand_vars
  goal: >-
    Define expand_vars(text, values): text with each ${NAME} replaced by values[NAME], where NAME is one or more
    ASCII letters, digits and underscores. values maps strings to strings. A name that is not in values, and all
    other text, stays as it is. What has been put in is not expanded again.
  reference: |
    import re
    def expand_vars(text, values):
        return re.sub(r"\$\{([A-Za-z0-9_]+)\}", lambda found: values.get(found[1], found[0]), text)
  examples:
  - '(''${HOME}/bin'', {''HOME'': ''/home/ann''})'
  - '(''${USER}@${HOST}'', {''USER'': ''bo''})'
  right: |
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
  slips:
  - - name in values
    - values.get(name)
  exposed_by: '(''app${SUFFIX}.log'', {''SUFFIX'': ''''})'
  allowed: 'lambda text, values: all((isinstance(item, str) for pair in values.items() for item in pair))'

- name: parse_headers
  function: parse_headers
  goal: >-
    Define parse_headers(lines): a dict from a list of 'Name: value' lines. Split each at its first colon, strip
    whitespace from both parts and put the name in lower case. The values of a repeated name are joined, in order,
    with ', '. Stop at the first line that is empty or only whitespace. Raise ValueError for an earlier line with
    no colon or no name.
  reference: |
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
  examples:
  - '([''Host: example.com:8080'', ''Accept: text/html''],)'
  - '([''Vary: Accept'', ''Vary: Cookie'', '''', ''body''],)'
  right: |
    from itertools import takewhile
    def parse_headers(lines):
        pairs = [[part.strip() for part in line.split(":", 1)] for line in takewhile(str.strip, lines)]
        grouped = {}
        for name, value in pairs:
            if name == "":
                raise ValueError("no name")
            grouped.setdefault(name.lower(), []).append(value)
        return {name.lower(): ", ".join(values) for name, values in grouped.items()}
  slips:
  - - setdefault(name.lower(),
    - setdefault(name,
  exposed_by: '([''Vary: Accept'', ''vary: Cookie''],)'

- name: format_table
  function: format_table
  goal: >-
    Define format_table(rows): a list of lines, one for each row. Rows are lists of strings, all of one length,
    at least 1. Pad each cell on the right with spaces to the longest in its column, by len, and put two spaces
    between columns. Remove spaces from the end of each line. No rows give no lines.
  reference: |
    def format_table(rows):
        widths = [max(len(cell) for cell in column) for column in zip(*rows)]
        return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip(" ") for row in rows]
  examples:
  - ([['name', 'qty'], ['apple', '3'], ['fig', '12']],)
  - ([['id', 'city', 'zip'], ['1', 'Oslo', '0150']],)
  right: |
    def format_table(rows):
        lines, edge = [""] * len(rows), 0
        for column in zip(*rows):
            lines = [line + " " * (edge - len(line)) + cell for line, cell in zip(lines, column)]
            edge = max(map(len, lines)) + 2
        return [line.rstrip(" ") for line in lines]
  slips:
  - - line.rstrip(
    - line.strip(
  exposed_by: ([['', 'Q1'], ['north', '40']],)
  allowed: >-
    lambda rows: all((len(row) == len(rows[0]) >= 1 and all((isinstance(cell, str) for cell in row)) for row in
    rows))

- name: subtitle_time
  function: subtitle_time
  goal: >-
    Define subtitle_time(milliseconds): a whole number of milliseconds, not negative, as 'HH:MM:SS,mmm'. The hours
    have two digits, or more if needed. It is below a thousand hours.
  reference: |
    def subtitle_time(milliseconds):
        seconds, millis = divmod(milliseconds, 1000)
        minutes, seconds = divmod(seconds, 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours:02}:{minutes:02}:{seconds:02},{millis:03}"
  examples:
  - (1500,)
  - (3723004,)
  right: |
    from datetime import datetime, timedelta
    def subtitle_time(milliseconds):
        span = timedelta(milliseconds=milliseconds)
        hours = span // timedelta(hours=1)
        return str(hours).zfill(2) + (datetime(2000, 1, 1) + span).strftime(":%M:%S,%f")[:-3]
  slips:
  - - span // timedelta(hours=1)
    - span.seconds // 3600
  exposed_by: (90000000,)
  allowed: 'lambda milliseconds: whole(milliseconds) and 0 <= milliseconds < 3600000000'

- name: shorten_middle
  function: shorten_middle
  goal: >-
    Define shorten_middle(text, limit): text itself if it has at most limit characters. Otherwise its start, '...'
    and its end, limit characters in all. Start and end are equally long, or the start is one longer. limit is
    at least 3.
  reference: |
    def shorten_middle(text, limit):
        if len(text) <= limit:
            return text
        tail = (limit - 3) // 2
        head = limit - 3 - tail
        return text[:head] + "..." + text[len(text) - tail :]
  examples:
  - ('quarterly_report_final.pdf', 15)
  - ('notes.txt', 20)
  - ('abcdefghijklmnop', 10)
  right: |
    def shorten_middle(text, limit):
        chars = list(text)
        excess = len(chars) - limit
        if excess > 0:
            start = limit // 2 - 1
            chars[start : start + excess + 3] = "..."
        return "".join(chars)
  slips:
  - - excess > 0
    - excess >= 0
  exposed_by: ('notes.txt', 9)
  allowed: 'lambda text, limit: whole(limit) and limit >= 3'

- name: csv_line
  function: csv_line
  goal: >-
    Define csv_line(fields, delimiter=','): the list of strings as one CSV record, with no line ending. A field
    that holds the delimiter, a double quote, a line feed or a carriage return goes in double quotes, with its
    own double quotes doubled. No other field is quoted. The delimiter is a comma, semicolon, tab or |.
  reference: |
    def csv_line(fields, delimiter=","):
        cells = []
        for field in fields:
            if any(char in field for char in (delimiter, '"', "\n", "\r")):
                field = '"' + field.replace('"', '""') + '"'
            cells.append(field)
        return delimiter.join(cells)
  examples:
  - (['Ann', 'Oslo, Norway', '42'],)
  - (['say "hi"', 'ok'],)
  - '([''a'', ''b''], {''<keywords>'': {''delimiter'': '';''}})'
  right: |
    import re
    def csv_line(fields, delimiter=","):
        plain = re.compile('[^"' + re.escape(delimiter) + r"\r\n]*")
        return delimiter.join(
            field if plain.fullmatch(field) else '"%s"' % '""'.join(field.split('"')) for field in fields
        )
  slips:
  - - re.escape(delimiter)
    - '","'
  exposed_by: '([''a;b'', ''c''], {''<keywords>'': {''delimiter'': '';''}})'
  allowed: >-
    lambda fields, delimiter=',': delimiter in (',', ';', '\t', '|') and all((isinstance(f, str) for f in fields))

- name: page_links
  function: page_links
  goal: >-
    Define page_links(current, total): the text of a pager, where 1 <= current <= total. It shows page 1, the
    last page, the current page in square brackets and the page on either side of it, each once, in order and
    one space apart. Two or more left-out pages in a row become '...'; a lone one is shown instead.
  reference: |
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
  examples:
  - (10, 20)
  - (1, 8)
  - (4, 12)
  right: |
    def page_links(current, total):
        before = range(1, current) if current <= 4 else [1, "...", current - 1]
        after = range(current + 1, total + 1) if current >= total - 3 else [current + 1, "...", total]
        return " ".join(map(str, [*before, [current], *after]))
  slips:
  - - current >= total - 3
    - current > total - 3
  exposed_by: (7, 10)
  allowed: 'lambda current, total: whole(current, total) and 1 <= current <= total'

- name: short_count_2
  function: short_count
  goal: >-
    Define short_count(n): a whole number from 0 to 999,999,999,999 as a short label. Below 1000 it is the number
    itself. Otherwise it is in the largest of K (thousands), M (millions) and B (billions) that is not above n,
    cut down, never rounded up, to one decimal place, with no '.0': 1590 is '1.5K'.
  reference: |
    def short_count(n):
        for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "K")):
            if n >= size:
                units, tenths = divmod(n * 10 // size, 10)
                return f"{units}.{tenths}{suffix}" if tenths else f"{units}{suffix}"
        return str(n)
  examples:
  - (1590,)
  - (2000000,)
  - (742,)
  right: |
    def short_count(n):
        lead, *groups = f"{n:,}".split(",")
        if not groups:
            return lead
        number = f"{lead}.{groups[0][0]}".removesuffix(".0")
        return number + "KMB"[len(groups) - 1]
  slips:
  - - removesuffix
    - rstrip
  exposed_by: (20000,)
  allowed: 'lambda n: whole(n) and 0 <= n < 10 ** 12'

- name: nth_weekday
  function: nth_weekday
  goal: >-
    Define nth_weekday(year, month, weekday, n): the date of the nth such weekday in the month, or None if it
    has no such day. weekday runs from 0 for Monday to 6, n from 1 to 5, month from 1 to 12 and year from 1 to
    9999.
  reference: |
    import calendar
    from datetime import date
    def nth_weekday(year, month, weekday, n):
        first, length = calendar.monthrange(year, month)
        day = 1 + (weekday - first) % 7 + 7 * (n - 1)
        return date(year, month, day) if day <= length else None
  examples:
  - (2024, 11, 3, 4)
  - (2025, 1, 0, 3)
  right: |
    from datetime import date
    def nth_weekday(year, month, weekday, n):
        for number in range(7 * n - 6, 7 * n + 1):
            try:
                day = date(year, month, number)
            except ValueError:
                return None
            if day.isoweekday() == weekday + 1:
                return day
  slips:
  - - day.isoweekday()
    - int(day.strftime("%w"))
  exposed_by: (2025, 5, 6, 2)
  allowed: >-
    lambda year, month, weekday, n: 1 <= year <= 9999 and 1 <= month <= 12 and (0 <= weekday <= 6) and (1 <= n
    <= 5)

- name: fiscal_quarter
  function: fiscal_quarter
  goal: >-
    Define fiscal_quarter(day, start_month=4): the tuple (fiscal year, quarter from 1 to 4) of a date. The fiscal
    year begins on the first of start_month, from 1 to 12, and is named after the calendar year of its last day.
  reference: |
    from datetime import date
    def fiscal_quarter(day: date, start_month: int = 4):
        quarter = (day.month - start_month) % 12 // 3 + 1
        ends_next_year = start_month > 1 and day.month >= start_month
        return day.year + 1 if ends_next_year else day.year, quarter
  examples:
  - (date(2024, 5, 20),)
  - (date(2024, 2, 3),)
  - '(date(2023, 11, 15), {''<keywords>'': {''start_month'': 10}})'
  right: |
    def fiscal_quarter(day, start_month=4):
        shift = (13 - start_month) % 12
        year, month = divmod(day.year * 12 + day.month - 1 + shift, 12)
        return year, month // 3 + 1
  slips:
  - - (13 - start_month) % 12
    - 13 - start_month
  exposed_by: '(date(2024, 5, 20), {''<keywords>'': {''start_month'': 1}})'
  allowed: 'lambda day, start_month=4: 1 <= start_month <= 12'

- name: longest_streak
  function: longest_streak
  goal: >-
    Define longest_streak(days): the greatest number of consecutive calendar days that are all in the list of
    dates. The list is in any order and may repeat a date. An empty list gives 0.
  reference: |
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
  examples:
  - ([date(2024, 3, 1), date(2024, 3, 2), date(2024, 3, 3), date(2024, 3, 7)],)
  - ([date(2024, 1, 1), date(2023, 6, 9), date(2023, 12, 31)],)
  right: |
    def longest_streak(days):
        runs, previous = [], None
        for day in sorted(set(days)):
            if previous and (day - previous).days == 1:
                runs[-1] += 1
            else:
                runs.append(1)
            previous = day
        return max(runs, default=0)
  slips:
  - - sorted(set(days))
    - sorted(days)
  exposed_by: ([date(2024, 3, 1), date(2024, 3, 2), date(2024, 3, 2), date(2024, 3, 3)],)

- name: in_quiet_hours
  function: in_quiet_hours
  goal: >-
    Define in_quiet_hours(now, start, end), for three times of day with no time zone: whether now is in the period
    that includes start and runs up to, but not including, end. If end is before start it runs over midnight.
    If they are equal it is empty.
  reference: |
    from datetime import time
    def in_quiet_hours(now: time, start: time, end: time) -> bool:
        if start <= end:
            return start <= now < end
        return now >= start or now < end
  examples:
  - (time(23, 30), time(22, 0), time(7, 0))
  - (time(12, 0), time(22, 0), time(7, 0))
  - (time(13, 15), time(13, 0), time(14, 0))
  right: |
    from datetime import date, datetime, timedelta
    def in_quiet_hours(now, start, end):
        def since_start(moment):
            gap = datetime.combine(date.min, moment) - datetime.combine(date.min, start)
            return gap if gap >= timedelta(0) else gap + timedelta(days=1)
        return since_start(now) < since_start(end)
  slips:
  - - gap >= timedelta(0)
    - gap > timedelta(0)
  exposed_by: (time(22, 0), time(22, 0), time(7, 0))
  allowed: 'lambda now, start, end: all((moment.tzinfo is None for moment in (now, start, end)))'

- name: round_up_time
  function: round_up_time
  goal: >-
    Define round_up_time(moment, minutes): the earliest datetime, not before moment, that is an exact multiple
    of that many minutes after midnight. minutes is a positive whole number that divides 1440. moment has no time
    zone and is before the year 9999.
  reference: |
    from datetime import datetime, timedelta
    def round_up_time(moment: datetime, minutes: int) -> datetime:
        return moment + (datetime.min - moment) % timedelta(minutes=minutes)
  examples:
  - (datetime(2024, 5, 6, 9, 7), 15)
  - (datetime(2024, 5, 6, 23, 41, 20), 30)
  - (datetime(2024, 5, 6, 14, 0), 60)
  right: |
    import math
    from datetime import datetime, timedelta
    def round_up_time(moment, minutes):
        elapsed = moment.hour * 60 + moment.minute
        if moment.second or moment.microsecond:
            elapsed += 1
        midnight = datetime(moment.year, moment.month, moment.day)
        return midnight + timedelta(minutes=math.ceil(elapsed / minutes) * minutes)
  slips:
  - - moment.second or moment.microsecond
    - moment.second
  exposed_by: (datetime(2024, 5, 6, 9, 15, 0, 250000), 15)
  allowed: >-
    lambda moment, minutes: whole(minutes) and minutes > 0 and (1440 % minutes == 0) and (moment.tzinfo is None)
    and (moment.year < 9999)

- name: parking_fee_2
  function: parking_fee
  goal: >-
    Define parking_fee(minutes): the cents owed for a stay of a whole number of minutes, not negative. A stay
    of up to 15 minutes is free. A longer one costs 250 for every hour begun, counted from arrival, but at most
    1800 for each 24 hours from arrival.
  reference: |
    def parking_fee(minutes):
        if minutes <= 15:
            return 0
        days, rest = divmod(minutes, 24 * 60)
        hours = (rest + 59) // 60
        return days * 1800 + min(hours * 250, 1800)
  examples:
  - (10,)
  - (135,)
  - (1600,)
  right: |
    def parking_fee(minutes):
        tariff = [0, 250, 500, 750, 1000, 1250, 1500, 1750] + [1800] * 17
        last_day = minutes % 1440
        begun = len(range(0, last_day, 60)) if minutes > 15 else 0
        return minutes // 1440 * tariff[24] + tariff[begun]
  slips:
  - - if minutes > 15
    - if last_day > 15
  exposed_by: (1450,)
  allowed: 'lambda minutes: whole(minutes) and minutes >= 0'

- name: apply_payment
  function: apply_payment
  goal: >-
    Define apply_payment(invoices, payment). invoices is a list of (name, due date, cents owed), with different
    names and positive whole amounts; payment is whole cents, not negative. Pay them off in order of due date,
    and in list order for the same date. Return the list of (name, cents paid) in the order paid, leaving out
    those that get nothing. Money left over is ignored.
  reference: |
    def apply_payment(invoices, payment):
        paid = []
        for name, due, owed in sorted(invoices, key=lambda invoice: invoice[1]):
            if payment == 0:
                break
            amount = min(owed, payment)
            paid.append((name, amount))
            payment -= amount
        return paid
  examples:
  - ([('INV-2', date(2024, 4, 1), 5000), ('INV-1', date(2024, 3, 1), 3000)], 4500)
  - ([('INV-7', date(2024, 6, 15), 1200)], 2000)
  right: |
    from itertools import accumulate
    def apply_payment(invoices, payment):
        queue = sorted((due, index, name, owed) for index, (name, due, owed) in enumerate(invoices))
        ahead = accumulate((row[-1] for row in queue), initial=0)
        return [(name, min(owed, payment - spent)) for (*_, name, owed), spent in zip(queue, ahead) if spent < payment]
  slips:
  - - (due, index, name, owed)
    - (due, name, owed)
  exposed_by: ([('INV-9', date(2024, 3, 1), 500), ('INV-10', date(2024, 3, 1), 500)], 600)
  allowed: >-
    lambda invoices, payment: whole(payment) and payment >= 0 and all((len(invoice) == 3 and whole(invoice[2])
    and (invoice[2] > 0) for invoice in invoices)) and (len({invoice[0] for invoice in invoices}) == len(invoices))

- name: cash_round
  function: cash_round
  goal: >-
    Define cash_round(amount, step=Decimal('0.05')): the Decimal amount rounded to the nearest multiple of step,
    with halves going away from zero. Refunds are negative amounts. Both are whole cents and below a trillion
    in size, and step is positive.
  reference: |
    from decimal import ROUND_HALF_UP, Decimal
    def cash_round(amount: Decimal, step: Decimal = Decimal("0.05")) -> Decimal:
        return (amount / step).quantize(Decimal(1), ROUND_HALF_UP) * step
  examples:
  - (Decimal('12.43'),)
  - (Decimal('-3.21'),)
  - '(Decimal(''7.86''), {''<keywords>'': {''step'': Decimal(''0.10'')}})'
  right: |
    from decimal import Decimal
    def cash_round(amount, step=Decimal("0.05")):
        cents, coin = int(amount * 100), int(step * 100)
        coins = (abs(cents) + coin // 2) // coin
        return (coins * step).copy_sign(amount)
  slips:
  - - (abs(cents) + coin // 2) // coin
    - abs((cents + coin // 2) // coin)
  exposed_by: '(Decimal(''-7.85''), {''<keywords>'': {''step'': Decimal(''0.10'')}})'
  allowed: 'lambda amount, step=Decimal(''0.05''): in_cents(amount, step) and step > 0'

- name: order_total
  function: order_total
  goal: >-
    Define order_total(subtotal, coupon=0, express=False), in whole cents, neither negative. The coupon comes
    off the subtotal, but takes it no lower than 0. Shipping is 499, or free if what is left is at least 5000.
    Express adds 1000 in either case. An order whose subtotal is 0 costs nothing at all.
  reference: |
    def order_total(subtotal, coupon=0, express=False):
        if subtotal == 0:
            return 0
        goods = max(subtotal - coupon, 0)
        shipping = 0 if goods >= 5000 else 499
        if express:
            shipping += 1000
        return goods + shipping
  examples:
  - (3200,)
  - '(8000, {''<keywords>'': {''coupon'': 1000}})'
  - '(2500, {''<keywords>'': {''coupon'': 500, ''express'': True}})'
  right: |
    def order_total(subtotal, coupon=0, express=False):
        lines = [subtotal, -min(coupon, subtotal)]
        if sum(lines) < 5000:
            lines.append(499)
        lines.append(1000 * bool(express))
        return sum(lines) if subtotal else 0
  slips:
  - - if sum(lines) < 5000
    - if subtotal < 5000
  exposed_by: '(5500, {''<keywords>'': {''coupon'': 1000}})'
  allowed: >-
    lambda subtotal, coupon=0, express=False: whole(subtotal, coupon) and subtotal >= 0 and (coupon >= 0)

- name: ExpiringCache_2
  function: ExpiringCache
  goal: >-
    Define the class ExpiringCache(ttl), where ttl is at least 1. put(key, value, now) stores a value under a
    string key and returns None. get(key, now) returns the key's latest value if it was put less than ttl seconds
    ago, and otherwise None. Reading does not extend its life. Times are whole seconds, and now never goes down.
  reference: |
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
  examples:
  - '[(''ExpiringCache'', 10), (''put'', ''a'', 1, 0), (''get'', ''a'', 5), (''get'', ''a'', 15)]'
  - '[(''ExpiringCache'', 60), (''put'', ''a'', 1, 0), (''put'', ''a'', 2, 5), (''get'', ''a'', 20), (''get'',
    ''b'', 21)]'
  right: |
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
  slips:
  - - all(other != old for _, other in self.queue)
    - old in self.values
  exposed_by: '[(''ExpiringCache'', 10), (''put'', ''a'', 1, 0), (''put'', ''a'', 2, 8), (''get'', ''a'', 12)]'
  allowed: >-
    lambda first, *steps: first[1] >= 1 and never_goes_back(steps) and all((isinstance(s[1], str) for s in steps))

- name: LineBuffer
  function: LineBuffer
  goal: >-
    Define the class LineBuffer(), for text that arrives in chunks. feed(chunk) returns the list of lines that
    the chunk completes. A line ends at a line feed, which is removed, along with one carriage return just before
    it if there is one. flush() returns the unfinished text as it is, '' if there is none, and forgets it.
  reference: |
    class LineBuffer:
        def __init__(self):
            self.pending = ""
        def feed(self, chunk):
            *lines, self.pending = (self.pending + chunk).split("\n")
            return [line.removesuffix("\r") for line in lines]
        def flush(self):
            rest, self.pending = self.pending, ""
            return rest
  examples:
  - '[(''LineBuffer'',), (''feed'', ''one\ntw''), (''feed'', ''o\nthr''), (''flush'',)]'
  - '[(''LineBuffer'',), (''feed'', ''PING\r\nPONG\r\n''), (''flush'',)]'
  right: |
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
  slips:
  - - self.chars[-1] if self.chars else ""
    - '""'
  exposed_by: '[(''LineBuffer'',), (''feed'', ''PING\r''), (''feed'', ''\n'')]'
  allowed: 'each_step(feed=lambda chunk: isinstance(chunk, str))'

- name: RollingPeak
  function: RollingPeak
  goal: >-
    Define the class RollingPeak(size), where size is at least 1. add(reading) takes a whole number and returns
    the highest of the last size readings, this one included, or of all of them if there are fewer. reset() forgets
    every reading and returns None.
  reference: |
    class RollingPeak:
        def __init__(self, size):
            self.size, self.readings = size, []
        def add(self, reading):
            self.readings = (self.readings + [reading])[-self.size :]
            return max(self.readings)
        def reset(self):
            self.readings = []
  examples:
  - '[(''RollingPeak'', 2), (''add'', 9), (''add'', 4), (''add'', 6), (''add'', 1)]'
  - '[(''RollingPeak'', 3), (''add'', 5), (''add'', 8), (''reset'',), (''add'', 2)]'
  right: |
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
  slips:
  - - self.peaks[-1] < reading
    - self.peaks[-1] <= reading
  exposed_by: '[(''RollingPeak'', 2), (''add'', 5), (''add'', 5), (''add'', 1)]'
  allowed: 'each_step(RollingPeak=lambda size: whole(size) and size >= 1, add=whole)'

- name: IdPool
  function: IdPool
  goal: >-
    Define the class IdPool(size), where size is at least 1, which lends out the ids 1 to size. acquire() returns
    the lowest id that is not out, or None if all are. release(number) takes a whole number: if that id is out
    it is taken back and the result is True, and otherwise nothing changes and the result is False.
  reference: |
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
  examples:
  - '[(''IdPool'', 3), (''acquire'',), (''acquire'',), (''release'', 1), (''acquire'',)]'
  - '[(''IdPool'', 1), (''acquire'',), (''acquire'',), (''release'', 4)]'
  right: |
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
  slips:
  - - heapq.heappush(self.returned, number)
    - self.returned.append(number)
  exposed_by: '[(''IdPool'', 3), (''acquire'',), (''acquire'',), (''release'', 2), (''release'', 1), (''acquire'',)]'
  allowed: 'each_step(IdPool=lambda size: whole(size) and size >= 1, release=whole)'

- name: flatten_keys
  function: flatten_keys
  goal: >-
    Define flatten_keys(data): a flat dict of the values in a nested dict, each under its path of keys joined
    by dots. Keys are strings that are not empty and have no dots. Only dicts are opened up, and an empty dict
    inside data is kept as a value.
  reference: |
    def flatten_keys(data):
        flat = {}
        for key, value in data.items():
            if isinstance(value, dict) and value:
                for path, leaf in flatten_keys(value).items():
                    flat[f"{key}.{path}"] = leaf
            else:
                flat[key] = value
        return flat
  examples:
  - '({''db'': {''host'': ''localhost'', ''port'': 5432}, ''debug'': True},)'
  - '({''tags'': [''a'', ''b''], ''log'': {''level'': ''info''}},)'
  right: |
    def flatten_keys(data):
        flat, stack = {}, [("", key, value) for key, value in reversed(data.items())]
        while stack:
            prefix, key, value = stack.pop()
            if not isinstance(value, dict) or value == {}:
                flat[prefix + key] = value
                continue
            stack += [(prefix + key + ".", *item) for item in reversed(value.items())]
        return flat
  slips:
  - - prefix + key + "."
    - key + "."
  exposed_by: '({''db'': {''pool'': {''size'': 5}}},)'
  allowed: plain_keys

- name: unique_columns
  function: unique_columns
  goal: >-
    Define unique_columns(names): the list of column names, made unique from left to right. A name that is not
    yet in the result is kept. Any other gets the first of '_2', '_3' and so on that makes a name not yet in the
    result.
  reference: |
    def unique_columns(names):
        result = []
        for name in names:
            candidate, number = name, 2
            while candidate in result:
                candidate = f"{name}_{number}"
                number += 1
            result.append(candidate)
        return result
  examples:
  - (['id', 'name', 'id'],)
  - (['x', 'x', 'x', 'y'],)
  right: |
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
  slips:
  - - |2
              last[renamed] = 1
    - ''
  exposed_by: (['id', 'id', 'id_2'],)
  allowed: 'lambda names: all((isinstance(name, str) for name in names))'

- name: batch_by_size
  function: batch_by_size
  goal: >-
    Define batch_by_size(sizes, limit): the list of file sizes split, in order, into lists. A file joins the current
    batch if the batch's total would stay within limit, and otherwise starts a new one, so a file above the limit
    is alone. No batch is empty. Sizes are whole numbers, not negative, and limit is at least 1.
  reference: |
    def batch_by_size(sizes, limit):
        batches = []
        for size in sizes:
            if batches and sum(batches[-1]) + size <= limit:
                batches[-1].append(size)
            else:
                batches.append([size])
        return batches
  examples:
  - ([4, 3, 5, 2, 6], 10)
  - ([2, 15, 1], 8)
  right: |
    from bisect import bisect_right
    from itertools import accumulate
    def batch_by_size(sizes, limit):
        totals, batches, start = list(accumulate(sizes, initial=0)), [], 0
        while start < len(sizes):
            end = max(bisect_right(totals, totals[start] + limit) - 1, start + 1)
            batches.append(sizes[start:end])
            start = end
        return batches
  slips:
  - - bisect_right
    - bisect_left
  exposed_by: ([4, 6, 1], 10)
  allowed: 'lambda sizes, limit: whole(limit, *sizes) and limit >= 1 and all((size >= 0 for size in sizes))'

- name: 'stdin: median_latency'
  function: ''
  goal: >-
    Read n, and then n lines, where n >= 1. Each has an endpoint (lower-case ASCII letters and slashes), a space
    and a latency in the digits 0-9. For each endpoint, in order of first appearance, print it, a space and its
    median latency as a whole number. With an even count, use the lower of the middle two.
  reference: |
    latencies = {}
    for _ in range(int(input())):
        endpoint, latency = input().split()
        latencies.setdefault(endpoint, []).append(int(latency))
    for endpoint, values in latencies.items():
        print(endpoint, sorted(values)[(len(values) - 1) // 2])
  examples:
  - '''4\n/users 120\n/login 300\n/users 180\n/users 150\n'''
  - '''2\n/home 40\n/home 20\n'''
  right: |
    import statistics
    import sys
    words = sys.stdin.read().split()[1:]
    names, times = words[::2], words[1::2]
    for name in dict.fromkeys(names):
        middle = statistics.median_low(int(time) for other, time in zip(names, times) if other == name)
        print(f"{name} {middle}")
  slips:
  - - int(time) for
    - time for
  exposed_by: '''3\n/users 90\n/users 120\n/users 150\n'''
  allowed: >-
    lambda text: matches('\\d+\\n([a-z/]+ \\d+\\n)+')(text) and int(text.split()[0]) == text.count('\n') - 1

- name: parse_content_type
  function: parse_content_type
  goal: >-
    Define parse_content_type(text): the tuple (media type, dict of parameters) for a well-formed header such
    as 'text/html; charset=utf-8'. It is token/token and then any number of parameters, each a ';', any number
    of spaces and name=value. A token is one or more ASCII letters, digits or '._+-'. A name is a token. A value
    is a token, or double quotes around any printable ASCII (perhaps none) without '"' or backslash. Drop the
    quotes. Put the media type and the names in lower case, but not the values. If a name repeats, its first value
    counts.
  reference: |
    import re
    def parse_content_type(text):
        parameters = {}
        for name, value in re.findall(r'; *([\w.+-]+)=("[^"]*"|[\w.+-]+)', text):
            parameters.setdefault(name.lower(), value.strip('"'))
        return text.split(";")[0].lower(), parameters
  examples:
  - ('text/html; charset=UTF-8',)
  - ('Application/JSON',)
  - ('multipart/form-data; boundary="part 1"',)
  right: |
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
  slips:
  - - split("=", 1)
    - split("=")
  exposed_by: ('multipart/mixed; boundary="--=_Part_7"',)
  allowed: matches('[\\w.+-]+/[\\w.+-]+(; *[\\w.+-]+=([\\w.+-]+|"[ !#-\\[\\]-~]*"))*')

- name: parse_recipients
  function: parse_recipients
  goal: >-
    Define parse_recipients(text): the list of (name, address) tuples in a well-formed To line. There are one
    or more entries, separated by a comma and any number of spaces. An entry is a bare address (its name is ''),
    or a name, one space and <address>. A name is words of ASCII letters with single spaces between, or double
    quotes around one or more ASCII letters, spaces, commas and full stops; return what is inside the quotes as
    it is. An address is two runs of ASCII letters, digits and full stops joined by '@'. Put only its part after
    the '@' in lower case. Repeats are kept.
  reference: |
    import re
    ENTRY = re.compile(r'(?:(?:"([^"]+)"|([A-Za-z][A-Za-z ]*)) <)?([A-Za-z0-9.]+)@([A-Za-z0-9.]+)')
    def parse_recipients(text):
        return [(quoted or plain, f"{user}@{host.lower()}") for quoted, plain, user, host in ENTRY.findall(text)]
  examples:
  - ('Ann Lee <ann@Example.com>, bob@example.org',)
  - ('"Lee, Ann" <ann.lee@example.com>',)
  right: |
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
  slips:
  - - user, host = address.split("@")
    - user, host = address.lower().split("@")
  exposed_by: ('Ann <Ann.Lee@example.com>',)
  allowed: >-
    lambda text: matches('(,[ ]*([A-Za-z\\d.]+@[A-Za-z\\d.]+|("[A-Za-z ,.]+"|[A-Za-z]+( [A-Za-z]+)*) <[A-Za-z\\d.]+@[A-Za-z\\d.]+>))+')(','
    + text) and (not text.startswith(' '))

- name: parse_trailers
  function: parse_trailers
  goal: >-
    Define parse_trailers(message): the list of (key, value) tuples at the foot of a commit message of printable
    ASCII and newlines. Strip trailing spaces from every line. Paragraphs are runs of lines that are not empty.
    A trailer line is a key of one or more letters and hyphens, then ': ', then the value, whose leading spaces
    are dropped. Return the lines of the last paragraph, in order, if there are at least two paragraphs and every
    line of the last is a trailer line. Otherwise return [].
  reference: |
    import re
    def parse_trailers(message):
        text = "\n".join(line.rstrip() for line in message.split("\n")).strip("\n")
        paragraphs = re.split(r"\n{2,}", text)
        found = [re.fullmatch(r"([A-Za-z-]+): +(.*)", line) for line in paragraphs[-1].split("\n")]
        if len(paragraphs) < 2 or not all(found):
            return []
        return [match.groups() for match in found]
  examples:
  - '(''Fix login\n\nSigned-off-by: Ann Lee\nRefs: 12\n'',)'
  - ('Fix login\n\nThe token had expired.\n',)
  right: |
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
  slips:
  - - |-
      return []
              trailers.append
    - |-
      break
              trailers.append
  exposed_by: '(''Fix login\n\nNote: the token had expired\nand nobody renewed it.\n'',)'
  allowed: matches('[ -~\\n]*')

- name: table_cells
  function: table_cells
  goal: >-
    Define table_cells(line): the list of cells in a row of a Markdown table. The line is printable ASCII, at
    least two characters long, and starts and ends with a separator. A '|' directly after a backslash is no separator:
    the two stand for a '|' in the cell. Every other '|' is a separator, and every other backslash is ordinary
    text. The cells are what lies between the separators, stripped of spaces at both ends. Empty cells are kept.
  reference: |
    import re
    def table_cells(line):
        return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
  examples:
  - ('| name | size |',)
  - ('| a \\| b | or |',)
  - ('|1|2|3|',)
  right: |
    def table_cells(line):
        hidden = line.replace("\\|", "\0")
        inner = hidden[1:-1]
        return [cell.replace("\0", "|").strip() for cell in inner.split("|")]
  slips:
  - - hidden[1:-1]
    - hidden.strip("|")
  exposed_by: ('|a|b||',)
  allowed: matches('\\|[ -~]*(?<!\\\\)\\|')

- name: decode_form_value
  function: decode_form_value
  goal: >-
    Define decode_form_value(text): the text that a URL-encoded form value of printable ASCII stands for. Reading
    once from the left, '+' is a space, '%' and two hex digits in either case is that byte, and any other character,
    a stray '%' included, is its own byte. Decode the bytes as UTF-8, and return None if they are not valid UTF-8.
  reference: |
    from urllib.parse import unquote_plus
    def decode_form_value(text):
        try:
            return unquote_plus(text, errors="strict")
        except UnicodeDecodeError:
            return None
  examples:
  - ('hello+world%21',)
  - ('caf%C3%A9',)
  right: |
    import re
    def decode_form_value(text):
        data = text.encode().replace(b"+", b" ")
        data = re.sub(rb"%([0-9A-Fa-f]{2})", lambda found: bytes([int(found[1], 16)]), data)
        try:
            return data.decode()
        except ValueError:
            return None
  slips:
  - - |-
      .replace(b"+", b" ")
          data = re.sub(rb"%([0-9A-Fa-f]{2})", lambda found: bytes([int(found[1], 16)]), data)
    - |2-

          data = re.sub(rb"%([0-9A-Fa-f]{2})", lambda found: bytes([int(found[1], 16)]), data).replace(b"+", b" ")
  exposed_by: ('C%2B%2B',)
  allowed: matches('[ -~]*')

- name: checklist_progress
  function: checklist_progress
  goal: >-
    Define checklist_progress(text): the tuple (done, total) for the task items in Markdown of printable ASCII
    and newlines. An item is a line with any number of spaces, '-' or '*', one space, and a box, after which comes
    a space or the end of the line. The box is '[ ]', or '[x]' or '[X]' when done. A line that starts with three
    backticks, after any spaces, opens or closes a code block, and items in a code block do not count. A block
    that is never closed runs to the end.
  reference: |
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
  examples:
  - ('- [x] write\n- [ ] test\n  * [X] lint\n',)
  - ('Steps:\n```\n- [ ] sample\n```\n- [ ] ship',)
  right: |
    import re
    def checklist_progress(text):
        prose = "\n".join(re.split(r"(?m)^ *```.*$", text)[::2])
        starts = [(line.lstrip() + " ")[:6].lower() for line in prose.split("\n")]
        boxes = [start[2:] for start in starts if start[:2] in ("- ", "* ")]
        done = sum(box.startswith("[x] ") for box in boxes)
        return done, done + boxes.count("[ ] ")
  slips:
  - - startswith("[x] ")
    - startswith("[x]")
  exposed_by: ('- [X](https://example.com/x)\n- [ ] post',)
  allowed: matches('[ -~\\n]*')

- name: showing_label
  function: showing_label
  goal: >-
    Define showing_label(page, per_page, total): the caption under a paged list, such as 'Showing 21-40 of 1,250'.
    All are whole numbers: page and per_page at least 1, total at least 0. Pages and items count from 1, and a
    page past the end is treated as the last page. A page with a single item reads like 'Showing 41 of 41'. Every
    number has commas between thousands. If total is 0, return 'No results'.
  reference: |
    def showing_label(page, per_page, total):
        if total == 0:
            return "No results"
        page = min(page, (total + per_page - 1) // per_page)
        first, last = (page - 1) * per_page + 1, min(page * per_page, total)
        span = f"{first:,}" if first == last else f"{first:,}-{last:,}"
        return f"Showing {span} of {total:,}"
  examples:
  - (2, 20, 1250)
  - (3, 20, 41)
  - (1, 10, 0)
  right: |
    def showing_label(page, per_page, total):
        if not total:
            return "No results"
        skipped = min(page - 1, (total - 1) // per_page) * per_page
        ends = sorted({skipped + 1, min(total, skipped + per_page)})
        return "Showing " + "-".join(format(end, ",") for end in ends) + " of " + format(total, ",")
  slips:
  - - (total - 1) // per_page
    - total // per_page
  exposed_by: (3, 20, 40)
  allowed: 'lambda page, per_page, total: at_least(1, page, per_page) and at_least(0, total)'

- name: redact_dsn
  function: redact_dsn
  goal: >-
    Define redact_dsn(url): a connection string made safe to log. It is a scheme of lower-case letters, '://',
    and then any printable ASCII without spaces. The authority runs from there to the first '/', '?' or '#', or
    to the end. The login is the part of the authority before its last '@', and the password is the part of the
    login after its first ':'. Replace the password, even an empty one, with '***' and change nothing else. With
    no login or no ':' in it, return url as it is.
  reference: |
    import re
    def redact_dsn(url):
        return re.sub(r"^([a-z]+://[^:/?#]*):[^/?#]*@", r"\1:***@", url)
  examples:
  - ('postgres://app:hunter2@db.example:5432/shop',)
  - ('redis://cache.example:6379/0',)
  right: |
    def redact_dsn(url):
        scheme, rest = url.split("://", 1)
        end = min((rest + mark).index(mark) for mark in "/?#")
        login, at, host = rest[:end].rpartition("@")
        if not at or ":" not in login:
            return url
        return scheme + "://" + login.split(":")[0] + ":***@" + host + rest[end:]
  slips:
  - - rpartition("@")
    - partition("@")
  exposed_by: ('postgres://app:p@ss@db.example/shop',)
  allowed: matches('[a-z]+://[!-~]*')

- name: with_query_param
  function: with_query_param
  goal: >-
    Define with_query_param(url, key, value): url with one query parameter set. url is printable ASCII without
    spaces. key and value are ASCII letters, digits and underscores, and only value may be empty. The fragment
    starts at the first '#' and is kept at the end as it is. The query is what follows the first '?' before that.
    Its pairs are separated by '&', and empty pairs are dropped. A pair's key is the text before its first '=',
    or all of it. The first pair with the given key becomes key=value and later ones are removed. If there is
    none, key=value goes last in the query.
  reference: |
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
  examples:
  - ('/items?page=1&sort=name', 'page', '2')
  - ('/docs#intro', 'lang', 'en')
  right: |
    import re
    def with_query_param(url, key, value):
        base, query, tail = re.fullmatch(r"([^?#]*)[?]?([^#]*)(.*)", url).groups()
        pairs = re.findall("[^&]+", query)
        hits = [i for i, pair in enumerate(pairs) if (pair + "=").startswith(key + "=")]
        kept = [pair for i, pair in enumerate(pairs) if i not in hits]
        kept.insert(hits[0] if hits else len(kept), key + "=" + value)
        return base + "?" + "&".join(kept) + tail
  slips:
  - - (pair + "=").startswith(key + "=")
    - pair.startswith(key)
  exposed_by: ('/items?page_size=50', 'page', '2')
  allowed: 'lambda url, key, value: matches(''[!-~]*'')(url) and matches(''\\w+'')(key) and matches(''\\w*'')(value)'

- name: truncate_bytes
  function: truncate_bytes
  goal: >-
    Define truncate_bytes(text, limit): text cut to fit a column of limit bytes of UTF-8. limit is a whole number,
    at least 3, and text is any string without surrogates. If it fits, return it as it is. Otherwise return the
    longest run of whole code points from its start that fits together with '...', followed by '...'.
  reference: |
    def truncate_bytes(text, limit):
        data = text.encode()
        if len(data) <= limit:
            return text
        return data[: limit - 3].decode(errors="ignore") + "..."
  examples:
  - ('hello world', 8)
  - ('café', 10)
  - ('crème brûlée', 9)
  right: |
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
  slips:
  - - break
    - continue
  exposed_by: ('café au lait', 7)
  allowed: 'lambda text, limit: matches(''[^\ud800-\udfff]*'')(text) and at_least(3, limit)'

- name: point_at_error
  function: point_at_error
  goal: >-
    Define point_at_error(source, offset): a two-line excerpt for an error message. source is printable ASCII
    and newlines, and offset is an index from 0 to len(source), both included. A newline belongs to the line that
    it ends, and what follows the last newline is a line even if empty. The first line of the result is the number
    of the line that offset is in (from 1), ' | ' and that line's text. The second is spaces and a '^' under the
    position of offset. Join them with a newline and put none at the end.
  reference: |
    def point_at_error(source, offset):
        number = source.count("\n", 0, offset) + 1
        column = offset - (source.rfind("\n", 0, offset) + 1)
        gutter = f"{number} | "
        return gutter + source.split("\n")[number - 1] + "\n" + " " * (len(gutter) + column) + "^"
  examples:
  - ('x = 1\ny = ?\n', 10)
  - ('print(1', 5)
  right: |
    def point_at_error(source, offset):
        for number, line in enumerate(source.split("\n"), 1):
            if offset <= len(line):
                margin = len(str(number)) + 3
                return "%d | %s\n%s" % (number, line, "^".rjust(margin + offset + 1))
            offset -= len(line) + 1
  slips:
  - - len(str(number)) + 3
    - '4'
  exposed_by: ('a\nb\nc\nd\ne\nf\ng\nh\ni\nj?', 19)
  allowed: 'lambda source, offset: matches(''[ -~\\n]*'')(source) and between(0, len(source), offset)'

- name: release_notes
  function: release_notes
  goal: >-
    Define release_notes(changes): Markdown for a list of (kind, text) pairs of strings, where text is printable
    ASCII and not empty. Kind 'feat' goes under '## Features', 'fix' under '## Fixes' and any other under '##
    Other', with the sections in that order and empty ones left out. Each change is a line '- text' directly under
    its heading, in the order given, with the first character in upper case and the rest untouched. One empty
    line separates sections, and there is no newline at the end. No changes give ''.
  reference: |
    def release_notes(changes):
        sections = {"Features": [], "Fixes": [], "Other": []}
        for kind, text in changes:
            title = {"feat": "Features", "fix": "Fixes"}.get(kind, "Other")
            sections[title].append(f"- {text[0].upper()}{text[1:]}")
        return "\n\n".join("\n".join([f"## {title}", *lines]) for title, lines in sections.items() if lines)
  examples:
  - ([('fix', 'stop a crash'), ('feat', 'add export'), ('feat', 'add CSV import')],)
  - ([('docs', 'explain setup')],)
  right: |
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
  slips:
  - - key=rank
    - 'key=lambda change: (rank(change), change[0])'
  exposed_by: ([('docs', 'explain setup'), ('chore', 'bump versions')],)
  allowed: 'lambda changes: rows(2, lambda kind, text: strings(kind) and matches(''[ -~]+'')(text), changes)'

- name: upcoming_birthdays
  function: upcoming_birthdays
  goal: >-
    Define upcoming_birthdays(people, today, within): the names whose next birthday is 0 to within days after
    today, soonest first, and in Python's string order on the same day. people is a dict from name to the (month,
    day) of a real birthday. 29 February is kept on 28 February in years without it. today is a date in 2000 to
    2099, and within is a whole number, at least 0.
  reference: |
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
  examples:
  - '({''Ann'': (5, 20), ''Bob'': (5, 12), ''Cy'': (9, 1)}, date(2024, 5, 10), 14)'
  - '({''Di'': (1, 3)}, date(2024, 12, 28), 7)'
  right: |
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
  slips:
  - - in_year(today.year + 1, *people[name])
    - birthday + timedelta(days=365)
  exposed_by: '({''Ann'': (3, 5)}, date(2023, 12, 31), 64)'
  allowed: >-
    lambda people, today, within: days(today) and at_least(0, within) and mapping(lambda name, born: strings(name)
    and rows(2, real_day, [born]), people)

- name: comparison_period
  function: comparison_period
  goal: >-
    Define comparison_period(start, end): the tuple (first, last) of dates that a report compares a range with.
    start <= end are dates in 2000 to 2099, and ranges include both ends. The result ends the day before start.
    If start is the first of a month and end is the last of a month, it covers the same number of whole calendar
    months. Otherwise it covers the same number of days.
  reference: |
    from datetime import date, timedelta
    def comparison_period(start, end):
        last = start - timedelta(days=1)
        if start.day == 1 and (end + timedelta(days=1)).day == 1:
            months = (end.year - start.year) * 12 + end.month - start.month + 1
            year, month = divmod(start.year * 12 + start.month - 1 - months, 12)
            return date(year, month + 1, 1), last
        return last - (end - start), last
  examples:
  - (date(2024, 5, 13), date(2024, 5, 19))
  - (date(2024, 3, 1), date(2024, 3, 31))
  - (date(2024, 4, 1), date(2024, 6, 30))
  right: |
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
  slips:
  - - monthrange(end.year, end.month)
    - monthrange(start.year, start.month)
  exposed_by: (date(2023, 1, 1), date(2023, 6, 30))
  allowed: 'lambda start, end: days(start, end) and start <= end'

- name: billing_cycle
  function: billing_cycle
  goal: >-
    Define billing_cycle(anchor, today): the tuple (first, last) of dates of the billing cycle that today is in,
    both included. A cycle starts each month on day anchor, a whole number from 1 to 31, or on the month's last
    day if the month is shorter. It ends the day before the next one starts. today is a date in 2000 to 2099.
  reference: |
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
  examples:
  - (15, date(2024, 5, 20))
  - (10, date(2024, 1, 3))
  - (1, date(2024, 7, 1))
  right: |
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
  slips:
  - - '    while not starts(last + DAY):'
    - |2-
          anchor = first.day
          while not starts(last + DAY):
  exposed_by: (31, date(2023, 3, 10))
  allowed: 'lambda anchor, today: between(1, 31, anchor) and days(today)'

- name: infer_log_date
  function: infer_log_date
  goal: >-
    Define infer_log_date(month, day, received): the full date of a log line that has no year. It is the latest
    real date with that month and day that is no later than the day after received, since clocks may run a little
    ahead. month and day are whole numbers that make a real date in a leap year. received is a date in 2000 to
    2099.
  reference: |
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
  examples:
  - (5, 9, date(2024, 5, 10))
  - (12, 30, date(2024, 1, 2))
  - (5, 11, date(2024, 5, 10))
  right: |
    from calendar import isleap
    from datetime import timedelta
    def infer_log_date(month, day, received):
        tomorrow = received + timedelta(1)
        year = tomorrow.year - ((month, day) > (tomorrow.month, tomorrow.day))
        while (month, day) == (2, 29) and not isleap(year):
            year -= 1
        return received.replace(year, month, day)
  slips:
  - - year = tomorrow.year
    - year = received.year
  exposed_by: (12, 31, date(2023, 12, 31))
  allowed: 'lambda month, day, received: real_day(month, day) and days(received)'

- name: inbox_stamp
  function: inbox_stamp
  goal: >-
    Define inbox_stamp(sent, now): the label beside a message. Both are naive datetimes in whole minutes, in 2000
    to 2099, and sent <= now. Go by calendar days, and use the first that fits: the same day gives the 24-hour
    time, '09:05'; the day before gives 'Yesterday'; 2 to 6 days before gives the English weekday in three letters,
    'Tue'; the same year gives the day and three-letter month, '3 Feb'; anything else gives '2023-02-03'.
  reference: |
    def inbox_stamp(sent, now):
        age = (now.date() - sent.date()).days
        if age == 0:
            return f"{sent:%H:%M}"
        if age == 1:
            return "Yesterday"
        if age < 7:
            return f"{sent:%a}"
        return f"{sent.day} {sent:%b}" if sent.year == now.year else f"{sent:%Y-%m-%d}"
  examples:
  - (datetime(2024, 5, 14, 9, 5), datetime(2024, 5, 14, 15, 0))
  - (datetime(2024, 5, 10, 11, 0), datetime(2024, 5, 14, 15, 0))
  - (datetime(2024, 2, 3, 8, 0), datetime(2024, 5, 14, 15, 0))
  right: |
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
  slips:
  - - midnight - timedelta(6)
    - now - timedelta(7)
  exposed_by: (datetime(2024, 5, 7, 18, 0), datetime(2024, 5, 14, 15, 0))
  allowed: 'lambda sent, now: moments(sent, now) and sent <= now'

- name: recurring_dates
  function: recurring_dates
  goal: >-
    Define recurring_dates(start, weekdays, every, count): the list of the first count dates, in order, of an
    event that repeats on the given weekdays once in every so many weeks. Weeks run from Monday to Sunday. The
    week that start is in is the first active week, even if no date is left in it, and dates before start are
    skipped. start is a date in 2000 to 2099. weekdays is a list of one or more different whole numbers from 0
    (Monday) to 6, in any order. every is a whole number from 1 to 52, and count one from 0 to 100.
  reference: |
    from datetime import timedelta
    def recurring_dates(start, weekdays, every, count):
        monday, found = start - timedelta(days=start.weekday()), []
        while len(found) < count:
            week = [monday + timedelta(days=weekday) for weekday in sorted(weekdays)]
            found += [day for day in week if day >= start]
            monday += timedelta(weeks=every)
        return found[:count]
  examples:
  - (date(2024, 5, 13), [0, 3], 2, 5)
  - (date(2024, 5, 15), [4, 1], 1, 3)
  right: |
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
  slips:
  - - (offset + start.weekday()) // 7
    - offset // 7
  exposed_by: (date(2024, 5, 15), [0, 3], 2, 3)
  allowed: >-
    lambda start, weekdays, every, count: days(start) and list_of(lambda weekday: between(0, 6, weekday), weekdays)
    and (len(weekdays) > 0) and distinct(weekdays) and between(1, 52, every) and between(0, 100, count)

- name: spread_discount
  function: spread_discount
  goal: >-
    Define spread_discount(lines, discount): the list of each order line's share of a discount, in proportion
    to the line amounts. All are whole cents, at least 0, and discount is at most the sum of the list lines. Round
    each share down, and then give the cents left over, one each, to the lines that lost the largest fractions,
    the earlier line first on a tie. If the lines sum to 0, every share is 0.
  reference: |
    def spread_discount(lines, discount):
        total = sum(lines)
        if total == 0:
            return [0] * len(lines)
        shares = [line * discount // total for line in lines]
        by_loss = sorted(range(len(lines)), key=lambda i: -(lines[i] * discount % total))
        for i in by_loss[: discount - sum(shares)]:
            shares[i] += 1
        return shares
  examples:
  - ([1000, 3000], 400)
  - ([1999, 500, 1250], 500)
  right: |
    from fractions import Fraction
    def spread_discount(lines, discount):
        exact = [Fraction(line * discount, sum(lines) or 1) for line in lines]
        shares = [int(share) for share in exact]
        while sum(shares) < discount:
            lost = [want - got for want, got in zip(exact, shares)]
            shares[lost.index(max(lost))] += 1
        return shares
  slips:
  - - lost.index(max(lost))
    - max(zip(lost, range(len(lost))))[1]
  exposed_by: ([500, 500, 500], 100)
  allowed: >-
    lambda lines, discount: list_of(lambda line: at_least(0, line), lines) and between(0, sum(lines), discount)

- name: mileage_claims
  function: mileage_claims
  goal: >-
    Define mileage_claims(trips, claimed): the list of what each trip pays, in pence. trips is a list of (miles,
    passengers) in the order driven, and claimed is the miles already claimed this year. All are whole numbers,
    at least 0. The first 10000 miles of the year pay 45 a mile and the rest 25, so one trip may be paid at both
    rates. Each passenger adds 5 for every mile of the trip.
  reference: |
    def mileage_claims(trips, claimed):
        payments = []
        for miles, passengers in trips:
            high = min(miles, max(10000 - claimed, 0))
            payments.append(45 * high + 25 * (miles - high) + 5 * passengers * miles)
            claimed += miles
        return payments
  examples:
  - ([(120, 0), (40, 2)], 3000)
  - ([(300, 1)], 9900)
  right: |
    def worth(miles):
        return 25 * miles + 20 * min(miles, 10000)
    def mileage_claims(trips, claimed):
        payments, before = [], claimed
        for miles, passengers in trips:
            after = before + miles
            payments.append(worth(after) - worth(before) + miles * passengers * 5)
            before = after
        return payments
  slips:
  - - before = after
    - before = claimed + miles
  exposed_by: ([(80, 0), (80, 0), (80, 0)], 9800)
  allowed: 'lambda trips, claimed: at_least(0, claimed) and rows(2, lambda *trip: at_least(0, *trip), trips)'

- name: revenue_movements
  function: revenue_movements
  goal: >-
    Define revenue_movements(before, after): how monthly recurring revenue moved. Both are dicts from a customer's
    name to whole cents, at least 0, and a missing customer pays 0. Return a dict with four totals, none negative:
    'new' for customers who went from 0 to more, 'churn' for those who went from more to 0, and 'expansion' and
    'contraction' for the rises and the falls of those who paid in both months.
  reference: |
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
  examples:
  - '({''acme'': 5000, ''bolt'': 2000}, {''acme'': 7000, ''cog'': 900})'
  - '({''acme'': 5000}, {''acme'': 3000})'
  right: |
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
  slips:
  - - '{name for name in before if before[name]}'
    - set(before)
  exposed_by: '({''acme'': 0}, {''acme'': 5000})'
  allowed: >-
    lambda before, after: all((mapping(lambda name, cents: strings(name) and at_least(0, cents), month) for month
    in (before, after)))

- name: seat_charges
  function: seat_charges
  goal: >-
    Define seat_charges(price, length, seats, changes): the extra cents owed for seats added during a billing
    period of length days (at least 1), numbered from 0. A seat costs price cents for the whole period, and seats
    of them are paid for at its start. changes is a list of (day, new number of seats), with days rising strictly
    and below length. Nothing is refunded for a seat that is given up, but it stays paid for and can be filled
    again free. Each seat beyond those paid for is charged for its share of the period from that day on, that
    day included. Add up exactly and round down once, at the end. All numbers are whole and at least 0.
  reference: |
    def seat_charges(price, length, seats, changes):
        seat_days = 0
        for day, count in changes:
            if count > seats:
                seat_days += (count - seats) * (length - day)
                seats = count
        return price * seat_days // length
  examples:
  - (1200, 30, 5, [(10, 8)])
  - (900, 30, 4, [(5, 6), (20, 3)])
  - (1500, 30, 2, [(6, 3), (18, 5)])
  right: |
    from itertools import accumulate
    def seat_charges(price, length, seats, changes):
        paid = list(accumulate([seats] + [count for _, count in changes], max))
        added = [max(new - old, 0) for old, new in zip(paid, paid[1:])]
        return sum(extra * price * (length - day) for extra, (day, _) in zip(added, changes)) // length
  slips:
  - - list(accumulate([seats] + [count for _, count in changes], max))
    - '[seats] + list(accumulate([count for _, count in changes], max))'
  exposed_by: (1200, 30, 5, [(5, 3), (10, 5)])
  allowed: >-
    lambda price, length, seats, changes: at_least(0, price, seats) and at_least(1, length) and rows(2, lambda
    day, count: between(0, length - 1, day) and at_least(0, count), changes) and all((a[0] < b[0] for a, b in
    pairwise(changes)))

- name: wallet_top_ups
  function: wallet_top_ups
  goal: >-
    Define wallet_top_ups(balance, threshold, step, charges): the tuple (final balance, list of top-ups) for a
    prepaid wallet. Take the list of charges in order; the balance may dip below 0. After each charge, if the
    balance is below threshold, make one top-up: the smallest multiple of step that brings it to threshold or
    more. All are whole cents: step and each charge at least 1, balance and threshold at least 0.
  reference: |
    def wallet_top_ups(balance, threshold, step, charges):
        top_ups = []
        for charge in charges:
            balance -= charge
            if balance < threshold:
                amount = (threshold - balance + step - 1) // step * step
                top_ups.append(amount)
                balance += amount
        return balance, top_ups
  examples:
  - (2000, 500, 1000, [700, 950, 300])
  - (1000, 500, 1000, [3200])
  right: |
    def wallet_top_ups(balance, threshold, step, charges):
        made = []
        for charge in charges:
            short = threshold - (balance - charge)
            amount = short + -short % step if short > 0 else 0
            balance += amount - charge
            made.append(amount)
        return balance, [amount for amount in made if amount]
  slips:
  - - short + -short % step
    - short + step - short % step
  exposed_by: (1000, 500, 1000, [1500])
  allowed: >-
    lambda balance, threshold, step, charges: at_least(0, balance, threshold) and at_least(1, step) and list_of(lambda
    charge: at_least(1, charge), charges)

- name: 'stdin: till_report'
  function: ''
  goal: >-
    Read zero or more lines 'kind method amount', with single spaces, each ending in a newline. kind is sale or
    refund, method is one or more letters a-z, and amount is 1 to 9 digits, a '.' and two digits. For each method
    that appears, in alphabetical order, print the method, a space and its sales less its refunds. Then print
    'TOTAL', a space and the sum. Amounts have two decimals, no separators, and a '-' only when below zero, as
    in -0.50 and 0.00.
  reference: |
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
  examples:
  - '''sale card 12.50\nsale cash 3.20\nrefund card 2.00\n'''
  - '''sale cash 0.99\nsale cash 10.00\n'''
  right: |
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
  slips:
  - - '"-" * (cents < 0) + "%d.%02d" % divmod(abs(cents), 100)'
    - '"%d.%02d" % divmod(cents, 100)'
  exposed_by: '''sale card 20.00\nrefund cash 4.25\n'''
  allowed: matches('((sale|refund) [a-z]+ \\d{1,9}\\.\\d\\d\\n)*')

- name: TabBar
  function: TabBar
  goal: >-
    Define the class TabBar(), the tabs of an editor, whose names are strings. open(name) makes that tab active;
    if it is not open yet, it is first put directly to the right of the active tab. close(name) removes the tab,
    and does nothing if it is not open. When the active tab is closed, its right neighbour becomes active, or
    its left one if it was the last. Both return the active name, or None if there are no tabs. names() returns
    the list of tabs from left to right.
  reference: |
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
  examples:
  - '[(''TabBar'',), (''open'', ''a.py''), (''open'', ''b.py''), (''close'', ''b.py''), (''names'',)]'
  - '[(''TabBar'',), (''open'', ''a.py''), (''open'', ''b.py''), (''open'', ''a.py''), (''open'', ''c.py''), (''names'',)]'
  right: |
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
  slips:
  - - |2
                  self.at -= self.tabs.index(name) < self.at
    - ''
  exposed_by: '[(''TabBar'',), (''open'', ''a''), (''open'', ''b''), (''open'', ''c''), (''open'', ''b''), (''close'',
    ''a'')]'
  allowed: each_step(open=strings, close=strings)

- name: EditForm
  function: EditForm
  goal: >-
    Define the class EditForm(saved), where saved is a dict from field names to values, all strings. set(field,
    value) edits a field and returns whether any field now differs from its saved value; it raises KeyError, and
    changes nothing, for a field that is not in saved. get(field) returns the current value, or raises KeyError.
    save() returns a dict of just the fields that differ, with their new values, and makes these the saved values.
    discard() goes back to the saved values and returns None. The dict passed in is never changed.
  reference: |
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
  examples:
  - >-
    [('EditForm', {'name': 'Ann', 'city': 'Oslo'}), ('set', 'city', 'Bergen'), ('get', 'city'), ('save',)]
  - '[(''EditForm'', {''name'': ''Ann''}), (''set'', ''name'', ''Anna''), (''discard'',), (''get'', ''name'')]'
  right: |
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
  slips:
  - - self.edits.get(field, self.base[field])
    - self.edits.get(field) or self.base[field]
  exposed_by: '[(''EditForm'', {''name'': ''Ann''}), (''set'', ''name'', ''''), (''get'', ''name'')]'
  allowed: 'each_step(EditForm=lambda saved: mapping(strings, saved), set=strings, get=strings)'

- name: StorageQuota
  function: StorageQuota
  goal: >-
    Define the class StorageQuota(limit). put(name, size) stores a file, replacing any file of that name, and
    returns True; but if the files would then total more than limit, it changes nothing and returns False. delete(name)
    removes a file and returns whether it was there. free() returns limit less the total stored. Names are strings,
    and limit and sizes are whole numbers, at least 0.
  reference: |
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
  examples:
  - '[(''StorageQuota'', 100), (''put'', ''a'', 60), (''put'', ''b'', 50), (''free'',)]'
  - '[(''StorageQuota'', 100), (''put'', ''a'', 60), (''put'', ''a'', 80), (''delete'', ''a''), (''free'',)]'
  right: |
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
  slips:
  - - self.sizes.get(name, 0)
    - self.sizes.pop(name, 0)
  exposed_by: '[(''StorageQuota'', 100), (''put'', ''a'', 60), (''put'', ''a'', 120), (''delete'', ''a'')]'
  allowed: >-
    each_step(StorageQuota=lambda limit: at_least(0, limit), put=lambda name, size: strings(name) and at_least(0,
    size), delete=strings)

- name: InvoiceNumbers
  function: InvoiceNumbers
  goal: >-
    Define the class InvoiceNumbers(width), with width a whole number from 1 to 10. issue(year) returns the year's
    next number, such as '2024-0007': the year, '-', and a counter padded with zeros to at least width digits.
    The counter is one more than the highest issued or recorded for that year, and so starts at 1. record(year,
    counter) notes a number used elsewhere and returns None. Years are whole numbers from 2000 to 2099 and may
    come in any order. A counter is a whole number, at least 1.
  reference: |
    class InvoiceNumbers:
        def __init__(self, width):
            self._width, self._highest = width, {}
        def issue(self, year):
            self._highest[year] = self._highest.get(year, 0) + 1
            return f"{year}-{self._highest[year]:0{self._width}}"
        def record(self, year, counter):
            self._highest[year] = max(counter, self._highest.get(year, 0))
  examples:
  - '[(''InvoiceNumbers'', 4), (''issue'', 2024), (''issue'', 2024), (''issue'', 2025)]'
  - '[(''InvoiceNumbers'', 3), (''record'', 2024, 41), (''issue'', 2024)]'
  right: |
    class InvoiceNumbers:
        def __init__(self, width):
            self.width, self.used = width, []
        def issue(self, year):
            taken = [digits for when, digits in self.used if when == year]
            self.record(year, int(max(taken, key=int, default="0")) + 1)
            return "%d-%s" % self.used[-1]
        def record(self, year, counter):
            self.used.append((year, str(counter).zfill(self.width)))
  slips:
  - - 'key=int, '
    - ''
  exposed_by: '[(''InvoiceNumbers'', 2), (''record'', 2024, 99), (''issue'', 2024), (''issue'', 2024)]'
  allowed: >-
    each_step(InvoiceNumbers=lambda width: between(1, 10, width), issue=lambda year: between(2000, 2099, year),
    record=lambda year, counter: between(2000, 2099, year) and at_least(1, counter))

- name: FolderAccess
  function: FolderAccess
  goal: >-
    Define the class FolderAccess(). grant(user, path, level) sets the user's rule for a folder, replacing any
    rule for the same user and path, and returns None. level(user, path) returns the level of that user's rule
    on the path itself or else on its nearest ancestor that has one, or 'none' if there is no such rule. A level
    is 'none', 'read' or 'write'. A user is a string. A path is '/', the ancestor of all, or one or more parts
    that are each a '/' and one or more letters a-z, such as '/docs/hr'.
  reference: |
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
  examples:
  - >-
    [('FolderAccess',), ('grant', 'ann', '/docs', 'write'), ('level', 'ann', '/docs/hr'), ('level', 'bob', '/docs')]
  - >-
    [('FolderAccess',), ('grant', 'ann', '/', 'read'), ('grant', 'ann', '/hr', 'none'), ('level', 'ann', '/hr/pay'),
    ('level', 'ann', '/src')]
  right: |
    class FolderAccess:
        def __init__(self):
            self.users = {}
        def grant(self, user, path, level):
            self.users.setdefault(user, {})[path.rstrip("/")] = level
        def level(self, user, path):
            rules = self.users.get(user, {})
            above = [folder for folder in rules if (path + "/").startswith(folder + "/")]
            return rules[max(above, key=len)] if above else "none"
  slips:
  - - (path + "/").startswith(folder + "/")
    - path.startswith(folder)
  exposed_by: '[(''FolderAccess'',), (''grant'', ''ann'', ''/doc'', ''write''), (''level'', ''ann'', ''/docs'')]'
  allowed: >-
    each_step(grant=lambda user, path, level: strings(user) and matches('/|(/[a-z]+)+')(path) and (level in ('none',
    'read', 'write')), level=lambda user, path: strings(user) and matches('/|(/[a-z]+)+')(path))

- name: SetupWizard
  function: SetupWizard
  goal: >-
    Define the class SetupWizard(steps), with steps a whole number, at least 1. Steps are numbered from 1, and
    none is done at first. complete(step) marks a step as done and returns True, unless an earlier step is not
    done, when it changes nothing and returns False. Completing a step that is done already changes nothing and
    returns True. reopen(step) marks that step and all later ones as not done, and returns None. current() returns
    the first step that is not done, or None if all are. A step passed in is always a whole number from 1 to steps.
  reference: |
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
  examples:
  - '[(''SetupWizard'', 3), (''complete'', 1), (''complete'', 3), (''current'',)]'
  - '[(''SetupWizard'', 2), (''complete'', 1), (''complete'', 2), (''current'',), (''reopen'', 2), (''current'',)]'
  right: |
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
  slips:
  - - min(step, self.at)
    - step
  exposed_by: '[(''SetupWizard'', 3), (''reopen'', 3), (''current'',)]'
  allowed: >-
    lambda first, *steps: len(first) == 2 and at_least(1, first[1]) and each_step(complete=lambda step: between(1,
    first[1], step), reopen=lambda step: between(1, first[1], step))(*steps)

- name: find_mentions
  function: find_mentions
  goal: >-
    Define find_mentions(text): the list of user names mentioned in an ASCII comment, in lower case, without repeats,
    in order of first mention. A mention is an '@' that does not come directly after a letter, digit or underscore,
    and its name is the whole run of one or more letters, digits and underscores after it.
  reference: |
    import re
    def find_mentions(text):
        return list(dict.fromkeys(re.findall(r"(?<!\w)@(\w+)", text.lower())))
  examples:
  - ('Thanks @Ann and @bob_2!',)
  - ('Mail help@example.com or ask @sam.',)
  right: |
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
  slips:
  - - (i > 0 and wordy(text[i - 1]))
    - wordy(text[i - 1])
  exposed_by: ('@ann please look',)
  allowed: 'lambda text: strings(text) and text.isascii()'

- name: parse_ordering
  function: parse_ordering
  goal: >-
    Define parse_ordering(text, fields): the list of (field, 'asc' or 'desc') tuples for a sort parameter such
    as '-created,name'. text is any string, and fields is a list of names made of lower-case ASCII letters and
    underscores. Split text at commas, strip spaces (no other white space) from the ends of each term, and skip
    empty terms. A term is a field, for ascending, or '-' and a field, for descending; raise ValueError for any
    other term. When a field comes again, in either direction, ignore the later term.
  reference: |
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
  examples:
  - ('-created,name', ['name', 'created'])
  - ('price, -id', ['id', 'name', 'price'])
  right: |
    def parse_ordering(text, fields):
        known = {field: (field, "asc") for field in fields} | {"-" + field: (field, "desc") for field in fields}
        result = []
        for term in filter(None, (part.strip(" ") for part in text.split(","))):
            if term not in known:
                raise ValueError(term)
            if all(known[term][0] != earlier[0] for earlier in result):
                result.append(known[term])
        return result
  slips:
  - - all(known[term][0] != earlier[0] for earlier in result)
    - known[term] not in result
  exposed_by: ('name,-name', ['name'])
  allowed: 'lambda text, fields: strings(text) and list_of(matches(''[a-z_]+''), fields)'

- name: parse_port_mapping
  function: parse_port_mapping
  goal: >-
    Define parse_port_mapping(text): the tuple (host port, container port, protocol) for a mapping such as '8080:80/udp'.
    The host port and its colon may be left out, and then it is the same as the container port. The ending is
    '/tcp', '/udp' or nothing, which means 'tcp'. A port is ASCII digits without a leading zero, from 1 to 65535,
    and is returned as a number. Raise ValueError for any other string.
  reference: |
    import re
    def parse_port_mapping(text):
        found = re.fullmatch(r"(?:([1-9][0-9]*):)?([1-9][0-9]*)(?:/(tcp|udp))?", text)
        if not found:
            raise ValueError(text)
        host, container = int(found[1] or found[2]), int(found[2])
        if max(host, container) > 65535:
            raise ValueError("port out of range")
        return host, container, found[3] or "tcp"
  examples:
  - ('8080:80',)
  - ('53/udp',)
  - ('5433:5432/tcp',)
  right: |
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
  slips:
  - - protocol if slash else "tcp"
    - protocol or "tcp"
  exposed_by: ('8080:80/',)
  allowed: strings

- name: parse_search
  function: parse_search
  goal: >-
    Define parse_search(text): the tuple (terms, filters) for what was typed into a search box. The text is printable
    ASCII with an even number of double quotes, which pair up from the left. Tokens are separated by spaces outside
    quotes. A token that, as typed, starts with one or more lower-case letters and a ':' and has something after
    that is a filter: filters is a dict from those letters to the list of their values, in order. Any other token
    goes in the list terms. All quotes are removed from values and terms, and those that end up empty are kept.
  reference: |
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
  examples:
  - ('crash is:open label:bug label:ui',)
  - ('"out of memory" author:"Ann Lee"',)
  right: |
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
  slips:
  - - token.partition(":")
    - plain.partition(":")
  exposed_by: '(''"error: disk full"'',)'
  allowed: 'lambda text: matches(''[ -~]*'')(text) and text.count(''"'') % 2 == 0'

- name: form_key_path
  function: form_key_path
  goal: >-
    Define form_key_path(key): the list of steps in a well-formed form field name such as 'user[phones][0]'. It
    is a name and then any number of square brackets, each empty or holding a name. A name is one or more ASCII
    letters, digits and underscores. The first name is always a string. An empty bracket gives None. A bracket
    holding '0', or only digits with no leading zero, gives that number. Any other bracket gives its string.
  reference: |
    import re
    def form_key_path(key):
        path = [key.partition("[")[0]]
        for name in re.findall(r"\[(\w*)\]", key):
            if re.fullmatch(r"0|[1-9]\d*", name):
                path.append(int(name))
            else:
                path.append(name or None)
        return path
  examples:
  - ('user[phones][0]',)
  - ('tags[]',)
  - ('rows[12][name]',)
  right: |
    def step(name):
        if name == "":
            return None
        return int(name) if name.isdigit() and str(int(name)) == name else name
    def form_key_path(key):
        first, *rest = key.replace("]", "").split("[")
        return [first, *map(step, rest)]
  slips:
  - - ' and str(int(name)) == name'
    - ''
  exposed_by: ('stores[02134]',)
  allowed: matches('\\w+(\\[\\w*\\])*')

- name: 'stdin: line_coverage'
  function: ''
  goal: >-
    Read one or more coverage records. A record is a line 'SF:name', any number of lines 'DA:line,hits', and a
    line 'end_of_record'. A name is one or more ASCII letters, digits and '_./-'. line is at least 1 and hits
    at least 0, both without leading zeros. Every line ends in a newline. A file may have several records, and
    a line number may repeat. For each file, in ASCII order of name, print 'name covered/total', where total is
    how many different line numbers it has and covered is how many of them were hit anywhere.
  reference: |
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
  examples:
  - '''SF:app.py\nDA:1,3\nDA:2,0\nend_of_record\n'''
  - '''SF:b.py\nDA:4,1\nend_of_record\nSF:a.py\nDA:1,0\nDA:7,2\nend_of_record\n'''
  right: |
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
  slips:
  - - covered.setdefault(name, set())
    - covered[name] = set()
  exposed_by: '''SF:a.py\nDA:1,1\nend_of_record\nSF:a.py\nDA:1,0\nend_of_record\n'''
  allowed: matches('(SF:[\\w./-]+\\n(DA:[1-9]\\d*,(0|[1-9]\\d*)\\n)*end_of_record\\n)+')

- name: avatar_initials
  function: avatar_initials
  goal: >-
    Define avatar_initials(name): the capitals to show in an avatar for a name of printable ASCII. Words are separated
    by spaces, and words without any letter are ignored. A word's initial is the first letter in it. Return the
    initials of the first and the last word, just one initial if there is one word, and '?' if there is none.
  reference: |
    import re
    def avatar_initials(name):
        initials = [found[0].upper() for word in name.split() if (found := re.search("[A-Za-z]", word))]
        if not initials:
            return "?"
        return initials[0] if len(initials) == 1 else initials[0] + initials[-1]
  examples:
  - ('Ada Lovelace',)
  - ('john ronald tolkien',)
  - ('Cher',)
  right: |
    def avatar_initials(name):
        words = "".join(char for char in name.upper() if char.isalpha() or char == " ").split()
        if not words:
            return "?"
        first, last = words[0], words[-1]
        return first[0] + (last[0] if len(words) > 1 else "")
  slips:
  - - len(words) > 1
    - last != first
  exposed_by: ('Lang Lang',)
  allowed: matches('[ -~]*')

- name: change_label
  function: change_label
  goal: >-
    Define change_label(old, new): the change between two whole numbers, of either sign, for a dashboard. It is
    new - old as a percentage of the size (absolute value) of old, with one decimal, halves rounded away from
    zero, a '+' or '-' in front and no thousands separators: '+12.5%'. If it rounds to zero, or both numbers are
    0, return '0.0%'. If only old is 0, return 'n/a'.
  reference: |
    def change_label(old, new):
        if old == 0:
            return "n/a" if new else "0.0%"
        tenths = (2000 * abs(new - old) + abs(old)) // (2 * abs(old))
        if tenths == 0:
            return "0.0%"
        return f"{'+' if new > old else '-'}{tenths // 10}.{tenths % 10}%"
  examples:
  - (80, 90)
  - (300, 200)
  - (0, 5)
  right: |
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
  slips:
  - - abs(old)
    - old
  exposed_by: (-200, -100)
  allowed: whole

- name: eta_text
  function: eta_text
  goal: >-
    Define eta_text(seconds): the time left in a download, for a whole number of seconds, at least 0. Under 60
    it reads like '45s'. Otherwise round up to whole minutes and write them as days, hours and minutes, such as
    '1d 2h 5m', leaving out every part that is zero.
  reference: |
    def eta_text(seconds):
        if seconds < 60:
            return f"{seconds}s"
        hours, minutes = divmod((seconds + 59) // 60, 60)
        days, hours = divmod(hours, 24)
        return " ".join(f"{count}{unit}" for count, unit in [(days, "d"), (hours, "h"), (minutes, "m")] if count)
  examples:
  - (45,)
  - (130,)
  - (93900,)
  right: |
    def eta_text(seconds):
        if seconds <= 59:
            return str(seconds) + "s"
        total = -(-seconds // 60)
        parts = {"d": total // 1440, "h": total // 60 % 24, "m": total % 60}
        return " ".join(str(parts[unit]) + unit for unit in "dhm" if parts[unit])
  slips:
  - - total // 60 % 24
    - seconds // 3600 % 24
  exposed_by: (7190,)
  allowed: 'lambda seconds: at_least(0, seconds)'

- name: opening_hours_lines
  function: opening_hours_lines
  goal: >-
    Define opening_hours_lines(week): the list of lines for a shop's door. week is a list of seven entries, Monday
    first, each a string that is not empty, or None when the shop is shut. Days in a row with equal strings share
    a line, 'Mon-Fri: 9-17', even if there are only two, and a day alone reads 'Sat: 10-14'. The days are Mon,
    Tue, Wed, Thu, Fri, Sat and Sun. Shut days get no line, and Sunday never joins Monday.
  reference: |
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
  examples:
  - (['9-17', '9-17', '9-17', '9-17', '9-17', '10-14', None],)
  - ([None, '8-16', '8-16', '8-20', '8-16', None, None],)
  right: |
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
  slips:
  - - |2
                  previous = None
    - ''
  exposed_by: (['9-17', '9-17', None, '9-17', '9-17', None, None],)
  allowed: >-
    lambda week: list_of(lambda hours: hours is None or (strings(hours) and hours != ''), week) and len(week)
    == 7

- name: safe_filename
  function: safe_filename
  goal: >-
    Define safe_filename(name): a file name that Windows accepts, from a name of printable ASCII. Replace each
    of < > : " / \ | ? * with '_'. Then remove all spaces and full stops from the end. If nothing is left, return
    'untitled'. If the part before the first full stop (all of it if there is none) is, in any case, CON, PRN,
    AUX, NUL, COM1 to COM9 or LPT1 to LPT9, put '_' in front.
  reference: |
    import re
    def safe_filename(name):
        name = re.sub(r'[<>:"/\\|?*]', "_", name).rstrip(" .")
        if re.match(r"(CON|PRN|AUX|NUL|COM[1-9]|LPT[1-9])(\.|$)", name, re.IGNORECASE):
            return "_" + name
        return name or "untitled"
  examples:
  - '(''Q1: plan/final?.docx'',)'
  - ('con.txt',)
  - ('notes. ',)
  right: |
    RESERVED = {"con", "prn", "aux", "nul"} | {port + digit for port in ("com", "lpt") for digit in "123456789"}
    def safe_filename(name):
        clean = "".join("_" if char in '<>:"/\\|?*' else char for char in name)
        while clean.endswith((" ", ".")):
            clean = clean[:-1]
        if not clean:
            return "untitled"
        stem = clean.split(".", 1)[0]
        return "_" + clean if stem.lower() in RESERVED else clean
  slips:
  - - clean.split(".", 1)
    - clean.rsplit(".", 1)
  exposed_by: ('aux.tar.gz',)
  allowed: matches('[ -~]*')

- name: dotenv_text
  function: dotenv_text
  goal: >-
    Define dotenv_text(settings): the text of a .env file, one line KEY=value for each entry of a dict, in ASCII
    order of key, each ending in a newline. Keys are one or more of A-Z and '_'. A value is None (leave the entry
    out), a bool (write true or false), a whole number, or a string of printable ASCII and newlines. A string
    is written bare if it is one or more letters, digits and '_./-'. Otherwise it goes in double quotes, with
    a backslash before each backslash, '"' and '$', and each newline written as a backslash and 'n'.
  reference: |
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
  examples:
  - '({''PORT'': 8080, ''DEBUG'': True, ''NAME'': ''my app''},)'
  - '({''HOME'': ''/srv/app'', ''PRICE'': ''$5'', ''PROXY'': None},)'
  right: |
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
  slips:
  - - type(value) is bool
    - value in (True, False)
  exposed_by: '({''WORKERS'': 1},)'
  allowed: >-
    lambda settings: mapping(lambda key, value: matches('[A-Z_]+')(key) and (value is None or isinstance(value,
    int) or (strings(value) and matches('[ -~\\n]*')(value))), settings)

- name: minutes_by_day
  function: minutes_by_day
  goal: >-
    Define minutes_by_day(entries): a dict from each date to the whole minutes logged on it. entries is a list,
    in any order, of (start, end) pairs of naive datetimes in whole minutes, in 2000 to 2099, with start <= end.
    An entry that crosses midnight is split between its days. Overlapping entries each count in full. Dates with
    no minutes are left out.
  reference: |
    from datetime import datetime, time, timedelta
    def minutes_by_day(entries):
        totals = {}
        for start, end in entries:
            while start < end:
                stop = min(end, datetime.combine(start.date() + timedelta(days=1), time()))
                totals[start.date()] = totals.get(start.date(), 0) + (stop - start) // timedelta(minutes=1)
                start = stop
        return totals
  examples:
  - ([(datetime(2024, 3, 4, 9, 0), datetime(2024, 3, 4, 10, 30)), (datetime(2024, 3, 4, 13, 0), datetime(2024,
    3, 4, 13, 45))],)
  - ([(datetime(2024, 3, 4, 22, 0), datetime(2024, 3, 5, 1, 15))],)
  right: |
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
  slips:
  - - int(spent.total_seconds())
    - spent.seconds
  exposed_by: ([(datetime(2024, 3, 4, 22, 0), datetime(2024, 3, 6, 1, 0))],)
  allowed: 'lambda entries: rows(2, lambda start, end: moments(start, end) and start <= end, entries)'

- name: first_free_slot
  function: first_free_slot
  goal: >-
    Define first_free_slot(busy, opens, closes, minutes): the earliest start, as 'HH:MM', for a meeting of that
    many minutes (a whole number, at least 1) that lies between opens and closes and overlaps nothing in busy,
    or None. Times are 'HH:MM' from 00:00 to 23:59, and opens is before closes. busy is a list of (start, end)
    pairs with start before end, in any order; they may overlap or lie outside the opening hours. A meeting may
    start at the minute another ends, and may end at closes.
  reference: |
    def to_minutes(clock):
        return int(clock[:2]) * 60 + int(clock[3:])
    def first_free_slot(busy, opens, closes, minutes):
        start = to_minutes(opens)
        for begin, end in sorted(busy):
            if to_minutes(begin) >= start + minutes:
                break
            start = max(start, to_minutes(end))
        return f"{start // 60:02}:{start % 60:02}" if start + minutes <= to_minutes(closes) else None
  examples:
  - ([('09:00', '10:00'), ('10:15', '11:00')], '09:00', '17:00', 30)
  - ([('13:00', '14:00')], '09:00', '17:00', 60)
  right: |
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
  slips:
  - - ' if end > opens'
    - ''
  exposed_by: ([('07:30', '08:30')], '09:00', '17:00', 30)
  allowed: >-
    lambda busy, opens, closes, minutes: rows(2, lambda a, b: matches(CLOCK)(a, b) and a < b, busy) and matches(CLOCK)(opens,
    closes) and (opens < closes) and at_least(1, minutes)

- name: backfill_ranges
  function: backfill_ranges
  goal: >-
    Define backfill_ranges(loaded, start, end): the runs of days from start to end, both included, that are not
    in the list loaded, as a list of (first, last) tuples in date order, each run as long as it can be. All are
    dates in 2000 to 2099, and start <= end. loaded is in any order, and may have repeats and days outside the
    range.
  reference: |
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
  examples:
  - ([date(2024, 5, 3), date(2024, 5, 1)], date(2024, 5, 1), date(2024, 5, 7))
  - ([], date(2024, 2, 27), date(2024, 3, 2))
  right: |
    from datetime import timedelta
    DAY = timedelta(1)
    def backfill_ranges(loaded, start, end):
        posts = [start - DAY, *sorted(day for day in loaded if start <= day <= end), end + DAY]
        return [(a + DAY, b - DAY) for a, b in zip(posts, posts[1:]) if b - a > DAY]
  slips:
  - - b - a > DAY
    - b - a != DAY
  exposed_by: ([date(2024, 5, 2), date(2024, 5, 2)], date(2024, 5, 1), date(2024, 5, 3))
  allowed: 'lambda loaded, start, end: list_of(days, loaded) and days(start, end) and (start <= end)'

- name: reply_deadline
  function: reply_deadline
  goal: >-
    Define reply_deadline(opened, minutes): the earliest datetime at which that many working minutes have passed
    since a ticket was opened. Working time is 09:00 to 17:00, Monday to Friday, with no holidays, so a deadline
    may be 17:00 exactly. opened is a naive datetime in whole minutes, in 2000 to 2099, at any time of the week.
    minutes is a whole number from 1 to 100000.
  reference: |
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
  examples:
  - (datetime(2024, 5, 14, 10, 0), 120)
  - (datetime(2024, 5, 17, 16, 0), 240)
  - (datetime(2024, 5, 14, 19, 30), 60)
  right: |
    from datetime import timedelta
    def reply_deadline(opened, minutes):
        weekday = opened.weekday()
        monday = opened.replace(hour=9, minute=0) - timedelta(weekday)
        today = min(max(opened.hour * 60 + opened.minute - 540, 0), 480)
        used = weekday * 480 + today if weekday < 5 else 2400
        full_days, rest = divmod(used + minutes - 1, 480)
        return monday + timedelta(weeks=full_days // 5, days=full_days % 5, minutes=rest + 1)
  slips:
  - - weekday * 480 + today if weekday < 5 else 2400
    - min(weekday, 5) * 480 + today
  exposed_by: (datetime(2024, 5, 18, 11, 0), 60)
  allowed: 'lambda opened, minutes: moments(opened) and between(1, 100000, minutes)'

- name: membership_end
  function: membership_end
  goal: >-
    Define membership_end(start, length, freezes): the date of the last day of a gym membership that is good for
    length days, a whole number from 1 to 3650. Days are counted from start, start included, and frozen days are
    not counted. freezes is a list of (first, last) pairs with first <= last, both frozen. They come in any order,
    may overlap, and may lie before or after the membership. All dates given are in 2000 to 2099.
  reference: |
    from datetime import timedelta
    def membership_end(start, length, freezes):
        day = start
        while True:
            if not any(first <= day <= last for first, last in freezes):
                length -= 1
                if length == 0:
                    return day
            day += timedelta(days=1)
  examples:
  - (date(2024, 3, 1), 30, [])
  - (date(2024, 3, 1), 30, [(date(2024, 3, 10), date(2024, 3, 16))])
  right: |
    from datetime import timedelta
    def membership_end(start, length, freezes):
        end, counted = start + timedelta(length - 1), start - timedelta(1)
        for first, last in sorted(freezes):
            first = max(first, counted + timedelta(1))
            if first <= min(last, end):
                end += last - first + timedelta(1)
            counted = max(counted, last)
        return end
  slips:
  - - counted = max(counted, last)
    - counted = last
  exposed_by: (date(2024, 3, 1), 30, [(date(2024, 3, 5), date(2024, 3, 20)), (date(2024, 3, 7), date(2024, 3,
    8)), (date(2024, 3, 15), date(2024, 3, 22))])
  allowed: >-
    lambda start, length, freezes: days(start) and between(1, 3650, length) and rows(2, lambda first, last: days(first,
    last) and first <= last, freezes)

- name: rate_on
  function: rate_on
  goal: >-
    Define rate_on(history, day, max_age): the price in force on a day. history is a list of (date, price) pairs
    in the order they were entered, which need not be date order, and a price is a whole number, at least 0. Use
    the entry with the latest date on or before day; of several with that date, the one entered last. Return None
    if there is none, or if its date is more than max_age days before day. max_age is a whole number, at least
    0, or None for no limit. Dates are in 2000 to 2099.
  reference: |
    def rate_on(history, day, max_age):
        prices = {since: price for since, price in history if since <= day}
        if not prices:
            return None
        latest = max(prices)
        if max_age is not None and (day - latest).days > max_age:
            return None
        return prices[latest]
  examples:
  - ([(date(2024, 1, 1), 100), (date(2024, 6, 1), 120)], date(2024, 3, 15), None)
  - ([(date(2024, 5, 3), 95), (date(2024, 5, 1), 90)], date(2024, 5, 5), 3)
  right: |
    def rate_on(history, day, max_age):
        found = None
        for since, price in sorted(history, key=lambda entry: entry[0]):
            age = (day - since).days
            if age >= 0 and (max_age is None or age <= max_age):
                found = price
        return found
  slips:
  - - 'sorted(history, key=lambda entry: entry[0])'
    - sorted(history)
  exposed_by: ([(date(2024, 5, 1), 900), (date(2024, 5, 1), 90)], date(2024, 5, 5), None)
  allowed: >-
    lambda history, day, max_age: rows(2, lambda since, price: days(since) and at_least(0, price), history) and
    days(day) and (max_age is None or at_least(0, max_age))

- name: aged_receivables
  function: aged_receivables
  goal: >-
    Define aged_receivables(invoices, today): a list of five totals in cents of what customers still owe: not
    yet overdue (due today or later), and 1-30, 31-60, 61-90 and over 90 days overdue. invoices is a list of (due
    date, amount, paid), with amount and paid in whole cents, at least 0. An invoice that is paid in full or overpaid
    adds nothing. Dates are in 2000 to 2099.
  reference: |
    from bisect import bisect_left
    def aged_receivables(invoices, today):
        totals = [0] * 5
        for due, amount, paid in invoices:
            totals[bisect_left([0, 30, 60, 90], (today - due).days)] += max(amount - paid, 0)
        return totals
  examples:
  - ([(date(2024, 5, 20), 10000, 0), (date(2024, 4, 25), 5000, 2000)], date(2024, 5, 10))
  - ([(date(2024, 1, 5), 7500, 0), (date(2024, 3, 30), 900, 900)], date(2024, 5, 10))
  right: |
    def aged_receivables(invoices, today):
        totals = [0, 0, 0, 0, 0]
        for due, amount, paid in invoices:
            if paid < amount:
                late = max((today - due).days, 0)
                totals[min((late + 29) // 30, 4)] += amount - paid
        return totals
  slips:
  - - max((today - due).days, 0)
    - (today - due).days
  exposed_by: ([(date(2024, 6, 24), 10000, 0)], date(2024, 5, 10))
  allowed: >-
    lambda invoices, today: days(today) and rows(3, lambda due, amount, paid: days(due) and at_least(0, amount,
    paid), invoices)

- name: best_coupon
  function: best_coupon
  goal: >-
    Define best_coupon(subtotal, coupons): the tuple (code, saving) for the coupon that saves the most, the earliest
    in the list on a tie, or None if none saves anything. A coupon is (code, kind, value, minimum), where code
    is a string, and it applies when subtotal is at least minimum. Kind 'percent' saves value per cent (0 to 100)
    of subtotal, rounded down to a cent. Kind 'fixed' saves value cents, but never more than subtotal. There are
    no other kinds. All numbers are whole and at least 0, and money is in cents.
  reference: |
    def best_coupon(subtotal, coupons):
        best, most = None, 0
        for code, kind, value, minimum in coupons:
            saving = subtotal * value // 100 if kind == "percent" else min(value, subtotal)
            if subtotal >= minimum and saving > most:
                best, most = (code, saving), saving
        return best
  examples:
  - (6000, [('TEN', 'percent', 10, 0), ('FIVE', 'fixed', 500, 2000)])
  - (1500, [('FIVE', 'fixed', 500, 2000)])
  right: |
    def best_coupon(subtotal, coupons):
        offers = [
            (code, value if kind == "fixed" else value * subtotal // 100)
            for code, kind, value, minimum in coupons
            if minimum <= subtotal
        ]
        code, saving = max(offers, key=lambda offer: min(offer[1], subtotal), default=("", 0))
        saving = min(saving, subtotal)
        return (code, saving) if saving else None
  slips:
  - - min(offer[1], subtotal)
    - offer[1]
  exposed_by: (400, [('FIVE', 'fixed', 500, 0), ('TWENTY', 'fixed', 2000, 0)])
  allowed: >-
    lambda subtotal, coupons: at_least(0, subtotal) and rows(4, lambda code, kind, value, minimum: strings(code)
    and at_least(0, value, minimum) and (kind == 'fixed' or (kind == 'percent' and value <= 100)), coupons)

- name: to_minor_units
  function: to_minor_units
  goal: >-
    Define to_minor_units(amount, currency): the whole number that a payment API wants. amount is a string: an
    optional '-', 1 to 12 ASCII digits, and optionally a '.' and 1 to 6 more digits. currency is three capital
    letters A-Z. JPY and KRW have no decimals, KWD and BHD have three, and all others have two. Raise ValueError
    if the amount is not an exact number of minor units; extra zeros at the end are fine.
  reference: |
    from decimal import Decimal
    PLACES = {"JPY": 0, "KRW": 0, "KWD": 3, "BHD": 3}
    def to_minor_units(amount, currency):
        units = Decimal(amount).scaleb(PLACES.get(currency, 2))
        if units != int(units):
            raise ValueError(f"too many decimals for {currency}")
        return int(units)
  examples:
  - ('19.99', 'USD')
  - ('500', 'JPY')
  - ('-2.5', 'KWD')
  right: |
    def to_minor_units(amount, currency):
        places = 0 if currency in ("JPY", "KRW") else 3 if currency in ("KWD", "BHD") else 2
        major, _, minor = amount.partition(".")
        minor = minor.rstrip("0")
        if len(minor) > places:
            raise ValueError(amount)
        size = abs(int(major)) * 10**places + int(minor.ljust(places, "0") or 0)
        return -size if major.startswith("-") else size
  slips:
  - - major.startswith("-")
    - int(major) < 0
  exposed_by: ('-0.50', 'USD')
  allowed: >-
    lambda amount, currency: matches('-?\\d{1,12}(\\.\\d{1,6})?')(amount) and matches('[A-Z]{3}')(currency)

- name: stock_value
  function: stock_value
  goal: >-
    Define stock_value(moves): the tuple (units, value in cents) of a stock kept at moving average cost, starting
    empty. moves is a list of ('in', units, cost of each in cents) and ('out', units, 0), with whole numbers,
    units at least 1 and cost at least 0. An 'in' adds its units and their cost. An 'out' removes its units and
    their share of the value, value * units / units held, rounded to the nearest cent with halves up. Raise ValueError
    if an 'out' takes more than is held.
  reference: |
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
  examples:
  - ([('in', 10, 200), ('in', 10, 300), ('out', 5, 0)],)
  - ([('in', 2, 100), ('in', 1, 150), ('out', 1, 0)],)
  right: |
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
  slips:
  - - int(share + Fraction(1, 2))
    - round(share)
  exposed_by: ([('in', 1, 100), ('in', 1, 101), ('out', 1, 0)],)
  allowed: >-
    lambda moves: rows(3, lambda kind, units, cost: at_least(1, units) and at_least(0, cost) and (kind == 'in'
    or (kind == 'out' and cost == 0)), moves)

- name: cancellation_refund
  function: cancellation_refund
  goal: >-
    Define cancellation_refund(total, paid, notice, policy): the cents returned for a cancelled booking that costs
    total, of which paid (at most total) has been paid. notice is the days left before arrival. policy is a list
    of (days, percent), in any order, with different days and percent at most 100. The row that applies is the
    one with the most days that is not above notice, and the fee is its percent of total, rounded up to a cent.
    If no row applies, the fee is all of total. Return paid less the fee, but never less than 0. All numbers are
    whole and at least 0.
  reference: |
    def cancellation_refund(total, paid, notice, policy):
        percent = 100
        for days, rate in sorted(policy):
            if days <= notice:
                percent = rate
        return max(paid - (total * percent + 99) // 100, 0)
  examples:
  - (40000, 40000, 10, [(30, 10), (7, 50)])
  - (40000, 10000, 45, [(7, 50), (30, 10)])
  - (9000, 9000, 2, [(7, 50)])
  right: |
    def cancellation_refund(total, paid, notice, policy):
        rates = dict(policy)
        tier = max((days for days in rates if days <= notice), default=None)
        if tier is None:
            return 0
        spared = total * (100 - rates[tier]) // 100
        return max(0, spared - (total - paid))
  slips:
  - - 'if tier is None:'
    - 'if not tier:'
  exposed_by: (40000, 40000, 3, [(7, 20), (0, 50)])
  allowed: >-
    lambda total, paid, notice, policy: at_least(0, total, notice) and between(0, total, paid) and rows(2, lambda
    ahead, percent: at_least(0, ahead) and between(0, 100, percent), policy) and distinct([row[0] for row in policy])

- name: vat_summary
  function: vat_summary
  goal: >-
    Define vat_summary(lines): the tax table at the foot of an invoice. lines is a list of (quantity, net price
    of each in cents, rate in per cent), all whole numbers. A quantity may be 0, or negative for a return; price
    is at least 0 and rate is 0 to 100. Return a list with one tuple (rate, net, tax) for each rate that appears,
    lowest rate first. net is the total of that rate's lines, and tax is worked out once on that total and rounded
    to the nearest cent, halves away from zero.
  reference: |
    def vat_summary(lines):
        nets = {}
        for quantity, price, rate in lines:
            nets[rate] = nets.get(rate, 0) + quantity * price
        table = []
        for rate, net in sorted(nets.items()):
            tax = (abs(net) * rate + 50) // 100
            table.append((rate, net, tax if net >= 0 else -tax))
        return table
  examples:
  - ([(2, 1000, 20), (1, 399, 5), (3, 249, 20)],)
  - ([(4, 150, 0), (-1, 500, 20)],)
  right: |
    from itertools import groupby
    def vat_summary(lines):
        table = []
        for rate, group in groupby(sorted(lines, key=lambda line: line[2]), lambda line: line[2]):
            net = sum(line[0] * line[1] for line in group)
            tax, rest = divmod(net * rate, 100)
            up = rest > 50 or (rest == 50 and net > 0)
            table.append((rate, net, tax + up))
        return table
  slips:
  - - rest > 50 or (rest == 50 and net > 0)
    - rest >= 50
  exposed_by: ([(-1, 250, 5)],)
  allowed: >-
    lambda lines: rows(3, lambda quantity, price, rate: whole(quantity) and at_least(0, price) and between(0,
    100, rate), lines)

- name: OffsetTracker
  function: OffsetTracker
  goal: >-
    Define the class OffsetTracker(start), for a queue consumer that finishes messages out of order. ack(offset)
    marks a message as finished and returns the lowest offset, from start on, that is not finished. Acks may repeat,
    and those below start are ignored. waiting() returns how many different finished offsets lie above that lowest
    unfinished one. start and offsets are whole numbers, at least 0.
  reference: |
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
  examples:
  - '[(''OffsetTracker'', 0), (''ack'', 0), (''ack'', 2), (''waiting'',), (''ack'', 1)]'
  - '[(''OffsetTracker'', 10), (''ack'', 12), (''ack'', 11), (''waiting'',)]'
  right: |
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
  slips:
  - - self.heap[0] <= self.low
    - self.heap[0] == self.low
  exposed_by: '[(''OffsetTracker'', 0), (''ack'', 1), (''ack'', 1), (''ack'', 0), (''ack'', 2)]'
  allowed: 'each_step(OffsetTracker=lambda start: at_least(0, start), ack=lambda offset: at_least(0, offset))'

- name: LoginCodes
  function: LoginCodes
  goal: >-
    Define the class LoginCodes(lifetime, tries), both whole numbers, at least 1. issue(user, code, now) gives
    the user a code, replacing any earlier one, and returns None. verify(user, code, now) returns True if it is
    the user's live code, and otherwise False. A code stops being live when it has been accepted once, when tries
    wrong guesses have been made since it was issued, or when lifetime or more seconds have passed since then.
    Users and codes are strings. now is whole seconds, at least 0, and never goes back from one call to the next.
  reference: |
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
  examples:
  - >-
    [('LoginCodes', 300, 3), ('issue', 'ann', '4821', 0), ('verify', 'ann', '1111', 20), ('verify', 'ann', '4821',
    40)]
  - '[(''LoginCodes'', 60, 3), (''issue'', ''bob'', ''9034'', 10), (''verify'', ''bob'', ''9034'', 100)]'
  right: |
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
  slips:
  - - self.misses[user] = 0
    - self.misses.setdefault(user, 0)
  exposed_by: >-
    [('LoginCodes', 300, 1), ('issue', 'ann', '4821', 0), ('verify', 'ann', '1111', 5), ('issue', 'ann', '7302',
    9), ('verify', 'ann', '7302', 12)]
  allowed: >-
    lambda *steps: each_step(LoginCodes=lambda lifetime, tries: at_least(1, lifetime, tries), issue=lambda user,
    code, now: strings(user, code) and at_least(0, now), verify=lambda user, code, now: strings(user, code) and
    at_least(0, now))(*steps) and in_time_order(steps)

- name: Presence
  function: Presence
  goal: >-
    Define the class Presence(), which tracks who is online in a chat. connect(user, device) returns True if the
    user had no device connected before; connecting a device that the user has connected already changes nothing.
    disconnect(user, device) returns True if that removed the user's last device; a device that the user has not
    connected is ignored. Otherwise both return False. online() returns the sorted list of users with a device
    connected. Users and devices are strings, and different users may use the same device name.
  reference: |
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
  examples:
  - >-
    [('Presence',), ('connect', 'ann', 'phone'), ('connect', 'ann', 'laptop'), ('disconnect', 'ann', 'phone'),
    ('online',)]
  - '[(''Presence'',), (''connect'', ''bob'', ''web''), (''disconnect'', ''bob'', ''web''), (''online'',)]'
  right: |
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
  slips:
  - - return known and user
    - return user
  exposed_by: >-
    [('Presence',), ('connect', 'ann', 'web'), ('disconnect', 'ann', 'web'), ('disconnect', 'ann', 'web')]
  allowed: each_step(connect=strings, disconnect=strings)

- name: EventBatcher
  function: EventBatcher
  goal: >-
    Define the class EventBatcher(size, wait), both whole numbers, at least 1. add(event, now) puts a string at
    the end of a buffer and then does what poll(now) does. poll(now) empties the buffer and returns its events
    as a list, if it holds size events or its oldest was added wait or more seconds ago; otherwise it returns
    []. now is whole seconds, at least 0, and never goes back from one call to the next.
  reference: |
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
  examples:
  - '[(''EventBatcher'', 2, 30), (''add'', ''click'', 100), (''add'', ''view'', 105), (''poll'', 110)]'
  - '[(''EventBatcher'', 5, 10), (''add'', ''click'', 3), (''poll'', 8), (''poll'', 20)]'
  right: |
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
  slips:
  - - |-
      self.events, self.due = self.events, [], None
              elif
    - |-
      self.events = self.events, []
              elif
  exposed_by: '[(''EventBatcher'', 2, 10), (''add'', ''a'', 0), (''add'', ''b'', 1), (''add'', ''c'', 8), (''poll'',
    11)]'
  allowed: >-
    lambda *steps: each_step(EventBatcher=lambda size, wait: at_least(1, size, wait), add=lambda event, now: strings(event)
    and at_least(0, now), poll=lambda now: at_least(0, now))(*steps) and in_time_order(steps)

- name: CounterTotal
  function: CounterTotal
  goal: >-
    Define the class CounterTotal(), which adds up the growth of counters that servers report. report(server,
    value) returns the growth so far over all servers. A server's first report is only a baseline and adds nothing.
    A later one adds its rise over that server's previous report, unless it is lower, which means that the server
    restarted from 0 and so adds all of value. forget(server) returns None and makes the server's next report
    a first one; growth already counted stays, and an unknown server is ignored. Servers are strings and values
    are whole numbers, at least 0.
  reference: |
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
  examples:
  - '[(''CounterTotal'',), (''report'', ''web'', 100), (''report'', ''web'', 130), (''report'', ''web'', 20)]'
  - >-
    [('CounterTotal',), ('report', 'a', 5), ('report', 'b', 50), ('report', 'a', 9), ('forget', 'b'), ('report',
    'b', 70)]
  right: |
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
  slips:
  - - value < seen[-1]
    - value <= seen[-1]
  exposed_by: '[(''CounterTotal'',), (''report'', ''web'', 100), (''report'', ''web'', 100)]'
  allowed: 'each_step(report=lambda server, value: strings(server) and at_least(0, value), forget=strings)'

- name: Cart
  function: Cart
  goal: >-
    Define the class Cart(most), where most, at least 1, is the largest quantity of any one product. add(sku,
    quantity) adds that many, at least 1, and set(sku, quantity) sets the quantity, at least 0, where 0 removes
    the line. Both cap the line at most and return its new quantity. lines() returns the list of (sku, quantity)
    tuples in the order that the lines were created: a change keeps a line's place, and a line that is removed
    and added again goes last. A sku is a string, and all numbers are whole.
  reference: |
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
  examples:
  - '[(''Cart'', 10), (''add'', ''tea'', 2), (''add'', ''mug'', 1), (''add'', ''tea'', 9), (''lines'',)]'
  - '[(''Cart'', 5), (''add'', ''tea'', 2), (''set'', ''mug'', 3), (''set'', ''tea'', 0), (''lines'',)]'
  right: |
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
  slips:
  - - |2
              self.rows = [row for row in self.rows if row[1]]
    - ''
  exposed_by: >-
    [('Cart', 5), ('add', 'tea', 1), ('add', 'mug', 1), ('set', 'tea', 0), ('add', 'tea', 1), ('lines',)]
  allowed: >-
    each_step(Cart=lambda most: at_least(1, most), add=lambda sku, quantity: strings(sku) and at_least(1, quantity),
    set=lambda sku, quantity: strings(sku) and at_least(0, quantity))
