"""Take a person's name apart, and say how far two names agree."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property

from nicknames import NickNamer
from rapidfuzz.distance import OSA

# What may follow a surname.
SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
_TITLES = frozenset({"dr", "mr", "mrs", "ms", "rev", "hon", "rep", "sen", "md", "phd", "esq"})
# Words that open a surname, and say nothing about whose it is.
_PARTICLES = frozenset(
    {"da", "de", "del", "dela", "della", "den", "der", "di", "du", "la", "le", "mac", "mc"}
    | {"san", "st", "ten", "van", "vande", "vanden", "vander", "von"}
)
# Letters after a whole name. After a surname alone, as in "Doe, M.D.", they are initials.
_LETTERS = re.compile(r"^([^,]+ [^, ]+), (?:M\.D\.|Ph\.D\.|FNP|V)$")
_FEMININE_ENDINGS = frozenset({"a", "ia", "na", "le", "ina", "ine", "ette"})
_BREAKS, _SILENT = re.compile(r"[-‐–.,/_]"), re.compile(r"[^\w\s]|[\dʻʼ]")
_NICKNAME = re.compile(r"""(?:^|(?<=\s))(?:[("“\\]+([^()"“”\\]+)[)"”\\]*|'(\w+)'(?!\w))""")


class Family(StrEnum):
    """How two surnames agree, from best to worst."""

    SAME = "same"
    # One is a part of the other's compound surname, or stands among the other's middle names.
    PART = "part"
    SPELLING = "spelling"
    DIFFERENT = "different"


class Given(StrEnum):
    """How two sets of given names agree, from best to worst."""

    SAME = "same"
    NICKNAME = "nickname"
    # One goes by the other's middle name.
    MIDDLE = "middle"
    SPELLING = "spelling"
    INITIAL = "initial"
    UNKNOWN = "unknown"
    DIFFERENT = "different"


@dataclass(frozen=True)
class Name:
    """The words of a name, in lower case and without accents or punctuation."""

    family: tuple[str, ...]
    # First and middle names, and initials.
    given: tuple[str, ...] = ()
    nicknames: tuple[str, ...] = ()
    suffix: str = ""

    def __str__(self) -> str:
        """Text that `parse` reads back."""
        nicknames = [f"({nickname})" for nickname in self.nicknames]
        return " ".join([*self.family, ",", *self.given, *nicknames, self.suffix])

    @cached_property
    def surname(self) -> str:
        return "".join(self.family)

    @cached_property
    def called(self) -> set[str]:
        """What the person may go by: "J. Mary" gives j, mary and jmary, and "Mary Ann" maryann."""
        spelt = [word for word in self.given if len(word) > 1]
        return {*self.given[:1], *spelt[:1], "".join(self.given[:2]), *self.nicknames} - {""}

    @cached_property
    def surnames(self) -> set[str]:
        """The surname as one word, and each part of a compound one."""
        return {self.surname, *_telling(self.family)} - {""}

    @cached_property
    def keys(self) -> set[str]:
        """Words to look a name up by. Surnames that agree in whole or in part share one."""
        return {self.surname, *_telling(self.family), *_telling(self.given[1:])}


class Census:
    """How many legislators bear each name, which says how likely a namesake is."""

    def __init__(self, surnames: Mapping[str, int], given: Mapping[str, int]) -> None:
        self._surnames, self._given = Counter(surnames), Counter(given)
        everyone = self._surnames.total()
        self._many, self._few = max(everyone / 700, 10), everyone / 3000

    def rare_given(self, name: Name) -> str:
        """The first name, if under one legislator in 3,000 has it."""
        first = "".join(name.given[:1])
        return first if len(first) > 2 and self._given[first] < self._few else ""

    def is_common(self, name: Name) -> bool:
        """One legislator in 700 has the surname, and no rare first name sets this one apart."""
        return self._surnames[name.surname] >= self._many and not self.rare_given(name)


def printable(text: str) -> str:
    """Without control and direction characters, which can garble or reverse a line of print."""
    kept = (c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join((text if text.isprintable() else "".join(kept)).split())


@cache
def words(text: str) -> tuple[str, ...]:
    """The words of "Ana Peña-O'Neil" are ana, pena and oneil."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return tuple(_SILENT.sub("", _BREAKS.sub(" ", plain)).split())


@cache
def parse(text: str, family: str = "") -> Name:
    """Read "Last, First Middle Jr.", "First Middle Last, Jr." or a bare surname.

    Where no comma shows the start of the surname, `family` does, if the name holds it.
    """
    nicknames: tuple[str, ...] = ()
    if quoted := _NICKNAME.findall(text):
        nicknames, text = words(" ".join(a or b for a, b in quoted)), _NICKNAME.sub(" ", text)
    if lettered := _LETTERS.match(text):
        text = lettered[1]
    parts = [words(part) for part in text.split(",")]
    suffix = next((word for part in parts for word in part if word in SUFFIXES), "")
    parts = [bare for part in parts if (bare := _bare(part))]
    if len(parts) > 1:
        return Name(parts[0], parts[1], nicknames, suffix)
    whole = parts[0] if parts else ()
    start = _surname_start(whole, _bare(words(family)))
    return Name(whole[start:], whole[:start], nicknames, suffix)


def in_reading_order(text: str) -> str:
    """Turn "Doe Jr, John Q" into "John Q Doe Jr"."""
    family, _, rest = text.replace("\\", '"').replace('""', '"').partition(",")
    ordered = f"{rest} {family}".replace(",", " ").split()
    return " ".join(sorted(ordered, key=lambda word: word.rstrip(".").lower() in SUFFIXES))


def surname_as_written(name: str) -> str:
    """Of a name in reading order. The whole name, if more than its last word may be the surname."""
    bare = _NICKNAME.sub(" ", name).replace(",", " ").split()
    kept = [word for word in bare if _bare(words(word)) and len("".join(words(word))) > 1]
    start = len(kept) - 1
    while start > 1 and "".join(words(kept[start - 1])) in _PARTICLES:
        start -= 1
    return " ".join(kept[start:]) if start in (0, 1) else name


def compare_family(a: Name, b: Name) -> Family:
    if not (a.surname and b.surname):
        return Family.DIFFERENT
    if a.surname == b.surname:
        return Family.SAME
    if _holds_part(a, b) or _holds_part(b, a):
        return Family.PART
    return Family.SPELLING if _is_slip(a.surname, b.surname) else Family.DIFFERENT


def compare_given(a: Name, b: Name) -> Given:
    ours, theirs = a.called, b.called
    if not (ours and theirs):
        return Given.UNKNOWN
    if any(len(word) > 1 for word in ours & theirs):
        return Given.SAME
    if a.given[1:] and b.given[1:] and (_spells_out(a, b) or _spells_out(b, a)):
        return Given.SAME
    if any(_is_nickname(x, y) for x in ours for y in theirs):
        return Given.NICKNAME
    if _goes_by_middle(a, b) or _goes_by_middle(b, a):
        return Given.MIDDLE
    if any(_is_slip(x, y) for x in ours for y in theirs):
        return Given.SPELLING
    if _has_initial(a, b) or _has_initial(b, a):
        return Given.INITIAL
    return Given.DIFFERENT


def contradict(a: Name, b: Name) -> bool:
    """True where suffixes or middle names tell two namesakes apart, as of a father and a son."""
    generations = {name.suffix.replace("jr", "ii") for name in (a, b)}
    if a.suffix and b.suffix and len(generations) > 1:
        return True
    # A surname from before a marriage often takes the middle name's place.
    if a.surname != b.surname or not (a.given[1:] and b.given[1:]):
        return False
    if _is_nickname(a.given[1], b.given[1]):
        return False
    initials = [{word[0] for word in (*name.given[1:], *name.nicknames)} for name in (a, b)]
    return a.given[0][0] == b.given[0][0] and initials[0].isdisjoint(initials[1])


@cache
def _bare(part: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in part if word not in SUFFIXES and word not in _TITLES)


@cache
def _telling(part: tuple[str, ...]) -> set[str]:
    return {word for word in part if len(word) > 1 and word not in _PARTICLES}


def _surname_start(whole: tuple[str, ...], family: tuple[str, ...]) -> int:
    start = max(len(whole) - 1, 0)
    if family and family[0] in whole[1:]:
        start = whole.index(family[0], 1)
    while start > 1 and whole[start - 1] in _PARTICLES:
        start -= 1
    # "Van Dyke" alone is a surname.
    return 0 if start == 1 and whole[0] in _PARTICLES and not family else start


def _holds_part(a: Name, b: Name) -> bool:
    if _telling(a.family) & _telling(b.family + b.given[1:]):
        return True
    # Written as one word in one file, and as two in the other.
    rest = b.given[1:] + b.family
    return any(a.surname == "".join(rest[start:]) for start in range(len(rest)))


def _is_slip(x: str, y: str) -> bool:
    """One letter wrong, missing or out of turn, in a word long enough to survive it."""
    return max(len(x), len(y)) >= 5 and OSA.distance(x, y, score_cutoff=1) <= 1


@cache
def _nicknamer() -> NickNamer:
    return NickNamer()


@cache
def _formal(word: str) -> frozenset[str]:
    return frozenset(_nicknamer().canonicals_of(word))


@cache
def _is_nickname(x: str, y: str) -> bool:
    short, long = sorted((x, y), key=len)
    # Paul is not short for Paula, nor Daniel for Danielle.
    if len(short) < 2 or long.removeprefix(short) in _FEMININE_ENDINGS:
        return False
    if x in _formal(y) or y in _formal(x) or (len(short) > 2 and long.startswith(short)):
        return True
    # Bob and Bobby, or Kathy and Kate. The list is too generous to trust without the initial.
    return x[0] == y[0] and not _formal(x).isdisjoint(_formal(y)) and len(long) < 7


def _spells_out(a: Name, b: Name) -> bool:
    """As "John Mark" does "J. Mark"."""
    return len(a.given[1]) > 1 and b.given[:2] == (a.given[0][0], a.given[1])


def _goes_by_middle(a: Name, b: Name) -> bool:
    return any(
        len(middle) > 1 and (called == middle or _is_nickname(called, middle))
        for called in a.called
        for middle in b.given[1:]
    )


def _has_initial(a: Name, b: Name) -> bool:
    """True where one of `a`'s initials fits what `b` is called."""
    return any(word[0] in a.given for word in b.called)
