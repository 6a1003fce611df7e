"""One spelling for a district, whichever publisher names it."""

import re
from functools import cache

from polarization.sources.tabular.cells import is_no_label, plain_whole, without_footnote

_ORDINALS = [
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
    *("seventeenth", "eighteenth", "nineteenth", "twentieth"),
]
_NUMBERS = dict(zip(_ORDINALS, range(1, 21), strict=True)) | {"thirtieth": 30}
_TENS = {"twenty": 20, "thirty": 30}


@cache
def normalize(state: str, text: str) -> str | None:
    """`044B` is 44B, and `MIDDLESEX-02`, `Second Middlesex` and `2nd Middlesex` are Middlesex-2."""
    if is_no_label(text):
        return None
    text = plain_whole(without_footnote(text)).lower()
    # The member file adds a Washington representative's position to the district: 0231 or 023-1.
    if state == "WA" and (match := re.fullmatch(r"(0\d\d|[1-4]\d)-?[12]", text)):
        text = match[1] if text[0] != "0" or len(text) > 3 else text
    # It also pads Alaska's lettered districts with zeros, as in 00F.
    text = re.sub(r"^0+(?=[a-z]$)", "", text.rstrip("ab") if state == "WA" else text)
    places, numbers, tens = [], [], 0
    for word in re.findall(r"[^\W_]+", text):
        if word in _TENS:
            tens = _TENS[word]
        elif word in _NUMBERS:
            numbers.append(str(tens + _NUMBERS[word]))
        elif match := re.fullmatch(r"0*(\d+)(?:st|nd|rd|th|([a-z]))?", word):
            numbers.append(match[1] + (match[2] or "").upper())
        elif word not in ("and", "district"):
            places.append(word.capitalize())
    return "-".join(places + numbers) or None


def agree(a: str | None, b: str | None) -> bool | None:
    """Whether two normalized districts are one. None where they cannot be compared."""
    if not (a and b) or a[0].isdigit() != b[0].isdigit():
        return None
    # Idaho's two seats in a district are 1A and 1B in some files, and both 1 in others.
    return a == b or (a[0].isdigit() and (a.rstrip("AB") == b or a == b.rstrip("AB")))
