"""What one cell of a list of members says: a person, an office, a party or an outcome."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

import pandas as pd

from polarization.common import names
from polarization.sources import chambers, districts
from polarization.sources.tabular import cells, places
from polarization.sources.tabular.grid import slug

WON, LOST, OPEN = "won", "lost", "open"
# A name that has no other words than these is nobody's.
_OF_NOBODY = re.compile(
    r"(?:(?:vacant|vacancy|open|seat|undecided|undetermined|uncalled|unknown|pending|awaiting|none"
    r"|no|not|yet|too|close|early|to|be|in|call(?:ed)?|decided|determined|declared|winner|race"
    r"|results?|recount|run_?off|special|election|tied?|toss_?up|still|counting|progress|leading"
    r"|leads|trailing|contested|disputed|t_?b_?[ad]|n_?a)(?:_|$))*"
)
_WON = r"(re_?)?elected|won|wins?|winner|called|projected(_winner)?|unopposed|w"
_LOST = r"(lost|loses|loser|loss|defeated|not_(re_?)?elected|unseated|withdr[ae]wn?)(_.*)?"
_YES, _NO = r"true|yes|y|1(_0)?|x|t", r"false|no|n|0(_0)?|f|l|"
_TITLE = r"(?i)^((rep|sen|del|asm)\.\s*|(representative|senator) )"
_AFTER_NAME = re.compile(
    r"(?i)\s*\((inc\.?|incumbent|(dfl|dem|rep|gop|ind|[dri])\.?(?:-[^)]*)?)\)$"
)
_OFFICE = re.compile(
    r"(?i)(?P<state>.*?)\W*\b(?:state )?(?P<chamber>house(?: of (?:representatives|delegates))?"
    r"|senat(?:e|or)|assembly(?:m[ae]n|member)?|representative|delegate|[hsa]d|[hs](?=-?\d))"
    r"(?![a-z])(?P<district>.*)"
)


class Person(NamedTuple):
    name: str | None
    party: str | None


class Office(NamedTuple):
    state: str | None
    chamber: str | None
    district: str


def person(text: str) -> Person:
    """Without a title or an incumbent's mark. A seat that nobody holds has no name."""
    name, written = re.sub(_TITLE, "", " ".join(cells.without_footnote(text).split())), None
    while found := _AFTER_NAME.search(name):
        name, written = name[: found.start()], found[2] or written
    marks = map(slug, re.findall(r"\(([^)]+)\)", name))
    is_nobody = _OF_NOBODY.fullmatch(slug(name)) or any(
        _outcome(mark) in (LOST, OPEN) for mark in marks if len(mark) > 3
    )
    return Person(None if is_nobody else name, written)


def who(text: str) -> tuple[str, str]:
    """The same for two spellings of one name."""
    name = names.parse(person(text).name or "")
    return "".join(name.given)[:1], name.surname


@cache
def office(text: str) -> Office:
    """`Delaware State Senate District 1`, `SD 1` or `1`, taken apart."""
    text = unicodedata.normalize("NFKC", cells.without_footnote(text))
    if chamber := chambers.chamber_of(text):
        return Office(None, chamber, "")
    found = _OFFICE.fullmatch(text)
    if not found or (found["state"] and not places.state_of(found["state"])):
        return Office(None, None, text)
    chamber = "senate" if found["chamber"][0] in "sS" else "house"
    return Office(places.state_of(found["state"]), chamber, found["district"].strip())


def seat(text: str) -> Office:
    """The same for a column of districts, where a lone H or S is one of Alaska's."""
    return Office(None, None, text) if len(text) < 2 else office(text)


def district(state: str, text: str) -> str | None:
    return districts.normalize(state, re.sub(r"(?i)^\W*(ld|dist\.?)(?![a-z])", "", text))


def party(text: str) -> str:
    """The same for two spellings of one party."""
    return chambers.party_of(cells.without_footnote(text)) or ""


def are_parties(text: pd.Series) -> bool:
    """A column of roles has `Rep` but no Democrat, and one of names has longer cells."""
    found = cells.by_value(text[text != ""], lambda cell: len(cell) < 30 and party(cell))
    return bool((found == "democratic").any() and found.isin(chambers.MAJOR).mean() > 0.8)


def outcomes(header: str, text: pd.Series) -> pd.Series | None:
    """WON, LOST or OPEN for each row, if this column says who won.

    Yes and no say so only under a header that asks it, and the other words under any.
    """
    written = cells.by_value(text, lambda cell: "x" if cell in ("✓", "✔", "*") else slug(cell))
    if re.fullmatch(r"(is_)?(winner|won|win|elected|result|outcome)", header):
        is_yes, is_no = (written.str.fullmatch(words) for words in (_YES, _NO))
        if is_yes.any() and (is_yes | is_no | written.map(_outcome).notna()).all():
            return written.map(_outcome).mask(is_yes, WON).mask(is_no, LOST)
    found = cells.by_value(written, _outcome)
    if re.search("name|winner|member|candidate", header) and found.isna().any():
        return None
    is_asked = re.search("result|status|outcome", header) and found.notna().any()
    # Someone may be called Loss, but a column of names has hardly any word twice.
    filled = written[written != ""]
    is_said = (found == WON).sum() > len(filled) / 2 or (
        (found == LOST).any() and filled[found.isna()].nunique() <= len(text) / 4
    )
    return found if is_asked or is_said else None


def _outcome(written: str) -> str | None:
    if re.fullmatch(_LOST, written):
        return LOST
    if re.fullmatch(_WON, written):
        return WON
    # An "open seat" has no incumbent, and may well have a winner.
    is_open = _OF_NOBODY.fullmatch(written) and not re.match(
        r"open|special|n_?a|none|no$|$", written
    )
    return OPEN if is_open else None
