"""Forms of a name under which two spellings of it compare equal."""

import re
import unicodedata


def name_words(text: str) -> list[str]:
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in _unaccented(text)).split()


def letters(text: str) -> str:
    """Text without case, Latin accents, spaces or punctuation, which is how Canvas names its files."""
    return "".join(name_words(text))


def group_key(name: str) -> str:
    """Without case or what parts its words. Symbols count: Team C++ is not Team C#, nor 1-2 12."""
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    plain = re.sub(r"(?<=\w)[ _-]+(?=\w)", " ", plain)
    return re.sub(r"(?<!\d) | (?!\d)", "", plain)


def in_a_download(name: str) -> str:
    """What is left of a name where it is a folder's in Moodle's download."""
    return re.sub(r"""[&<>"`|':\\/*?]""", "", name).replace("_", " ")


def as_file_name(name: str) -> str:
    """`group_key` of that, without accents."""
    return group_key(in_a_download(_unaccented(name)))


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
