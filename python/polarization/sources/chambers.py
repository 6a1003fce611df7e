"""The guard on seats and rosters: can this chamber have had these members in this year?"""

import re
from collections.abc import Callable
from datetime import date
from functools import cache

import pandas as pd

from polarization.common.reference import CHAMBERS, seed
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import slug

PARTIES = ("democrats", "republicans", "others")
KEY = ["state", "year", "chamber"]
# One full cycle of elections, so that a user can try out the next one's result.
YEARS_AHEAD = 4
# The state whose one chamber, a senate, is elected without parties: ref_states.is_nonpartisan.
NONPARTISAN = "NE"
_MAJOR = {
    "democratic": r"d|dems?|dfl|democrat\w*",
    "republican": r"r|reps?|repubs?|gop|republican\w*",
}
MAJOR = tuple(_MAJOR)
_NO_PARTY = r"|unknown|n/?a|null|none|nan|non-?partisan|\?|-+"
_CHAMBERS = {
    chamber: rf"(?:state_)?(?:{spellings})(?:_chamber)?"
    for chamber, spellings in {
        "house": "h|house|house_of_(?:representatives|delegates)|assembly|lower(?:_house)?"
        "|rep(?:resentative)?|delegate",
        "senate": "s|sen(?:ate|ator)?|upper(?:_house)?|legislature|unicameral",
    }.items()
}
# Maine's tribal representatives sit for their nations, without a vote.
_NON_VOTING = r"(?i)trib(?:e|al)|nation|band|passamaquoddy|maliseet|penobscot|mi.?kmaq"


def chamber_of(text: str) -> str | None:
    """`house`, `senate`, or None if the text names neither. `House/Assembly` is one chamber."""
    found = {
        next((name for name, form in _CHAMBERS.items() if re.fullmatch(form, slug(part))), None)
        for part in text.split("/")
    }
    return found.pop() if len(found) == 1 else None


def party_of(text: str) -> str | None:
    """`democratic`, `republican`, `other`, or None if the text names no party.

    A fusion ticket such as `Democratic/Working Families` counts for its first major party.
    """
    if re.fullmatch(_NO_PARTY, text.strip().lower()):
        return None
    words = re.findall(r"[a-z]+", text.lower())
    found = (name for word in words for name, form in _MAJOR.items() if re.fullmatch(form, word))
    return next(found, "other")


@cache
def _sizes() -> dict[tuple[str, str], list[tuple[int, int]]]:
    """Each chamber's number of seats, with the year from which it held, oldest first."""
    sizes: dict[tuple[str, str], list[tuple[int, int]]] = {}
    table = seed("chamber_sizes").sort_values("first_year")
    for state, chamber, first_year, seats in table.to_numpy():
        sizes.setdefault((state, chamber), []).append((first_year, seats))
    return sizes


def states() -> list[str]:
    return list(dict.fromkeys(state for state, _ in _sizes()))


def chambers_of(state: str) -> list[str]:
    return [chamber for chamber in CHAMBERS if (state, chamber) in _sizes()]


def size(state: str, chamber: str, year: int) -> int | None:
    """A chamber's seats in a year. None before our table of sizes begins."""
    held = [seats for first_year, seats in _sizes()[state, chamber] if first_year <= year]
    return held[-1] if held else None


def checked_seats(
    seats: pd.DataFrame, context: Context, where: Callable[[int], str] | None = None
) -> pd.DataFrame:
    """The rows of `state, year, chamber, democrats, republicans, others` that are possible.

    Any other row refuses the file, or is dropped from a stored one. `where` names a row's place
    from its index.
    """
    counts = seats[list(PARTIES)].astype("float64").to_numpy()
    causes = [
        why_impossible(*key, *count)
        for key, count in zip(seats[KEY].to_numpy(), counts, strict=True)
    ]
    context.refuse_rows(
        f"{where(line) if where else context.place}: {cause}"
        for line, cause in zip(seats.index, causes, strict=True)
        if cause
    )
    return seats.loc[[not cause for cause in causes]]


def voting(members: pd.DataFrame, context: Context) -> pd.DataFrame:
    """Without those who hold none of their chamber's seats."""
    district = members.district.astype("str")
    has_no_vote = (members.state == "ME") & district.str.contains(_NON_VOTING)
    context.skipped("members with no vote", district[has_no_vote].str.replace("-", " "))
    return members[~has_no_vote]


def checked_roster(members: pd.DataFrame, context: Context) -> pd.DataFrame:
    """The rows of `state, year, chamber, id, party`, one for each person, in possible chambers.

    `party` is what `party_of` gives, and an `id` may be null. Other columns pass through. A chamber
    that is impossible or absent refuses the file, or is dropped from a stored one.
    """
    members = voting(members, context).reset_index(drop=True)
    person = ["state", "year", "id"]
    members = members[members["id"].isna() | ~members.duplicated([*person, "chamber", "party"])]
    twice = members[members["id"].notna() & members.duplicated(person, keep=False)]
    context.refuse_rows(
        f"{context.place}: {id_} is listed twice in {state}, in different chambers or parties. "
        "Keep the row that is right."
        for state, id_ in twice[["state", "id"]].drop_duplicates().to_numpy()
    )
    members = members.drop(twice.index)
    seats = count_seats(members)
    every = [
        (state, year, chamber)
        for state, year in seats[["state", "year"]].drop_duplicates().to_numpy()
        for chamber in chambers_of(state)
        if context.stated.chamber in (None, chamber)
        # Around an election, a feed's two chambers may be of different years.
        and not (context.stated.is_fetched and chamber in set(seats.chamber))
    ]
    seats = seats.merge(pd.DataFrame(every, columns=KEY), how="outer").fillna(0)
    return members.merge(checked_seats(seats, context)[KEY])


def count_seats(members: pd.DataFrame) -> pd.DataFrame:
    """A roster's seats by party. A member whose party is unknown counts among the others."""
    is_democrat, is_republican = (members.party.isin([party]) for party in _MAJOR)
    seats = members[KEY].assign(
        democrats=is_democrat, republicans=is_republican, others=~is_democrat & ~is_republican
    )
    return seats.groupby(KEY, as_index=False, observed=True).sum()


def fewest_members(seats: int, spare: float = 0.15) -> float:
    """With fewer, more is lacking than vacancies explain."""
    return seats - max(3, spare * seats)


def last_year() -> int:
    return date.today().year + YEARS_AHEAD


def too_far_ahead(year: int) -> str:
    return f"the year {year} is more than {YEARS_AHEAD} years ahead. Check the year."


def why_impossible(
    state: str,
    year: int,
    chamber: str,
    democrats: float,
    republicans: float,
    others: float,
    undecided: int = 0,
) -> str:
    """Why these seats are impossible, or nothing. A count is NaN where the file gives none."""
    if chamber not in chambers_of(state):
        return f"{state} has no {chamber}. Its one chamber counts as a senate."
    if year > last_year():
        return too_far_ahead(year)
    members = int(sum(count for count in (democrats, republicans, others) if pd.notna(count)))
    seats = size(state, chamber, year)
    if seats is None:
        # Chambers were remade in the 1960s, but none to under half or over twice its later size.
        later = _sizes()[state, chamber][0][1]
        least, most, has = later / 2, later * 2.0, f"about {later}"
    else:
        # Too few: vacancies, and any independents left uncounted. Too many: non-voting members.
        least = fewest_members(seats, 0.25) if pd.isna(others) else fewest_members(seats)
        most, has = seats + max(3, 0.03 * seats), str(seats)
    is_whole = pd.isna(democrats) == pd.isna(republicans)
    if members > most or (is_whole and members + undecided < least):
        return (
            f"{members} members are given for the {state} {chamber} in {year}, which has {has} "
            "seats. Give the whole chamber, and each member once."
        )
    # Where a major party has nobody, more than a few others are its members, misspelt or blank.
    most_others = members / 3 if democrats and republicans else min(members / 3, 3)
    if seats and state != NONPARTISAN and is_whole and others > most_others:
        return (
            f"{others:.0f} of the {members} members of the {state} {chamber} in {year} have a "
            "blank, unknown or minor party. Write parties as Democratic and Republican."
        )
    return ""
