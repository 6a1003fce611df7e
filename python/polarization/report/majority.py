"""What a chamber's votes show of its majority: how it votes, and what splits it."""

from polarization.report.member_rows import ChamberYear, Split
from polarization.report.tables import Tables
from polarization.report.words import PARTIES, percent, spanning

# The larger party counts as split if it is on a third of the votes, and as outside the governing
# majority if it loses most party-line votes. A few votes can show neither.
_OFTEN_SPLIT, _FEWEST_VOTES = 1 / 3, 10


def voting(tables: Tables, state: str, chamber: str, last: int) -> tuple[str, list[Split]]:
    """A paragraph on the latest whole year of the last two, or else on the latest year.

    With it come the roll calls of that term that most split the larger party.
    """
    years = tables.recent_voting.get((state, chamber), [])
    known = [row for row in years if row.party_line_share is not None and row.year <= last]
    if not known:
        return "", []
    row = max(known, key=lambda row: (not row.is_partial and row.year >= last - 1, row.year))
    text = (
        f"In {row.year}, most Democrats opposed most Republicans on {row.party_line_votes:,} of "
        f"{row.roll_calls:,} contested floor votes ({percent(row.party_line_share)})"
        f"{spanning(row.first_vote_on, row.last_vote_on)}. "
        + "We hold only part of that year's votes. "
        * row.is_partial
        + f"Both parties were united, with three quarters or more on their own side, on "
        f"{row.united_party_line_votes:,}."
    )
    notes = [text, *majority_notes(row), "The share depends on what reaches the floor."]
    return " ".join(notes), tables.splits.get((state, chamber), [])


def majority_notes(year: ChamberYear) -> list[str]:
    if not year.larger_party:
        return []
    party, notes = f"{PARTIES[year.larger_party]}s", []
    splits, losses = year.larger_party_splits or 0, year.larger_party_losses or 0
    if splits >= max(_OFTEN_SPLIT * year.roll_calls, _FEWEST_VOTES):
        notes.append(
            f"The chamber's {party} are split: over a quarter of them were on each side of "
            f"{splits:,} of its {year.roll_calls:,} contested votes, so most of "
            "the party may be only one of its wings."
        )
    if losses >= _FEWEST_VOTES and 2 * losses > (year.party_line_votes or 0):
        notes.append(
            f"The votes suggest that members of both parties govern together: the {party} are the "
            f"larger party, yet most of them lost {losses:,} of the "
            f"{year.party_line_votes:,} party-line votes."
        )
    return notes
