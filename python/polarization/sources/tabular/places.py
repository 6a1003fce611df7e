"""Tell which state a cell names, or what else it is."""

import difflib
import re
from functools import cache, lru_cache

import pandas as pd

from polarization.common.reference import seed

NOT_A_STATE = "DC and territories"
TOTAL = "national rows, regions and totals"

_TERRITORIES = (
    *("dc", "district of columbia", "washington dc", "dist of columbia", "11"),
    *("pr", "puerto rico", "72", "gu", "guam", "66", "as", "american samoa", "60"),
    *("vi", "virgin islands", "us virgin islands", "united states virgin islands", "78"),
    *("mp", "mariana islands", "northern mariana islands", "69"),
)
_TOTAL = re.compile(
    r"(grand |sub ?|us |national |united states )?(totals?|sum|average|mean|median)\b.*"
    r"|us|usa|united states( of america)?|national|nation|nationwide|overall"
    r"|all|(all )?(50 )?states|00|00000|0100000us"
    # The Census Bureau's regions and divisions, and BEA's regions.
    r"|((north|south|mid|far )(east|west)?|west|new england|great lakes|plains|(rocky )?mountains?"
    r"|pacific|(middle|south) atlantic|(east|west) (north|south) central)( region| division)?"
)
# As newspapers and the Government Publishing Office shorten them. The rest are postal codes.
_SHORT = {
    "AL": "ala", "AZ": "ariz", "AR": "ark", "CA": "cal calif", "CO": "colo", "CT": "conn",
    "DE": "del", "FL": "fla", "ID": "ida", "IL": "ill", "IN": "ind", "KS": "kan kans",
    "MA": "mass", "MI": "mich", "MN": "minn", "MS": "miss", "MT": "mont", "NE": "neb nebr",
    "NV": "nev", "NM": "nmex", "ND": "ndak", "OK": "okla", "OR": "ore oreg", "PA": "penn penna",
    "SD": "sdak", "TN": "tenn", "TX": "tex", "WA": "wash", "WV": "wva", "WI": "wis wisc",
    "WY": "wyo",
}  # fmt: skip
_SMALLER = re.compile(r"\b(county|parish|borough|census area)\b|^\d{4,}$|^(?!040|010)\d{3}\w{4}us")


@cache
def _known() -> dict[str, str]:
    states = seed("states")
    known = dict.fromkeys(_TERRITORIES, NOT_A_STATE)
    for column in ("state", "state_name", "fips"):
        known.update(zip(states[column].str.lower(), states.state, strict=True))
    known.update({short: code for code, forms in _SHORT.items() for short in forms.split()})
    return {name.replace(" ", ""): code for name, code in known.items()}


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    """Lower case, with footnote marks and the padding of codes gone."""
    text = text.strip().lower().rstrip(" .…·\u00a0")  # a printed table's dot leaders
    text = re.sub(r"^(0400000us|us-|[*†‡]+)|(?<=\d)\.0+$", "", text)
    text = re.sub(r"(?<=[a-z.])\s*([*†‡¹²³\d]+/?|\[\w+\]|\(\w{1,2}\))$", "", text)
    text = " ".join(re.sub(r"[.,:']", "", text).replace("_", " ").split())
    return text.zfill(2) if text.isdigit() else text


def resolve(text: str) -> str | None:
    """A postal code, `NOT_A_STATE`, `TOTAL`, or None for anything else."""
    key = _key(text)
    return _known().get(key.replace(" ", "")) or (TOTAL if _TOTAL.fullmatch(key) else None)


def state_of(text: str) -> str | None:
    """The postal code of one of the 50 states, or None."""
    return None if (state := resolve(text)) in (NOT_A_STATE, TOTAL) else state


def are_states(resolved: pd.Series) -> pd.Series:
    """Which of `resolve`'s answers are one of the 50 states."""
    return resolved.notna() & ~resolved.isin([NOT_A_STATE, TOTAL])


def is_named_place(text: str) -> bool:
    """True for a state or territory in letters. A bare number may be anything."""
    return any(map(str.isalpha, text[:4])) and _key(text).replace(" ", "") in _known()


def named_in(text: str) -> set[str]:
    """The states whose whole names are among a text's words. West Virginia is not Virginia."""
    codes = dict(zip(seed("states").state_name.str.lower(), seed("states").state, strict=True))
    words = re.sub(r"[\W\d_]+", " ", text.lower())
    return {codes[name] for name in re.findall(rf"\b({'|'.join(codes)})\b", words)}


def named(states: pd.Series) -> str:
    """For a summary, as in "2 (DE, OH)" or "49 (all but NE)"."""
    found = sorted(states.dropna().unique())
    lacking = sorted(set(seed("states").state) - set(found))
    names = ", ".join(found) if len(lacking) > 10 else f"all but {', '.join(lacking)}"
    return f"{len(found)} ({names})" if found and lacking else str(len(found))


def complaint(text: str) -> str:
    """Why this is not a state, and what to do."""
    key = _key(text)
    if not key:
        return "the state is empty. Give every row its state."
    if _SMALLER.search(key):
        return f'"{text}" is a county or another part of a state. Bring a table of whole states.'
    names = {name.lower(): name for name in seed("states").state_name}
    if close := difflib.get_close_matches(key, list(names), n=1):
        return f'"{text}" is not a state. Did you mean {names[close[0]]}?'
    return f'"{text}" is not a state. Use its name, postal code or FIPS code.'
