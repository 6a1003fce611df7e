"""`polarization show --member`: find one legislator, and say where they stand."""

from collections.abc import Callable

from polarization.people.names import words
from polarization.report.search import TITLES, other_names
from polarization.report.tables import Row, Tables
from polarization.report.who import standing
from polarization.report.words import PARTIES, counted, dated, in_range, ordinal


def _untitled(text: str) -> list[str]:
    return [word for word in words(text) if word not in TITLES] or list(words(text))


def find(members: list[Row], query: str) -> tuple[list[Row], bool]:
    """Those who pass the strictest test that anyone does, and whether that is the surname alone."""
    typed, others = _untitled(query), other_names(member.name or "" for member in members)
    spelt = [word for word in typed if len(word) > 1]
    surname = _untitled(query.split(",")[0])[-1:]

    def holds(own: list[str], word: str) -> bool:
        return any("".join(own[start:]).startswith(word) for start in range(len(own))) or any(
            word in others.get(given, ()) for given in own[:-1]
        )

    tests: list[Callable[[list[str]], bool]] = [
        lambda own: "".join(own) == "".join(typed),
        lambda own: all(holds(own, word) for word in typed),
        lambda own: len(spelt) > 1 and all(holds(own, word) for word in spelt),
        lambda own: any(word in own[1:] for word in surname),
    ]
    for test in tests if typed else []:
        if found := [member for member in members if test(_untitled(member.name or ""))]:
            return found, test is tests[-1]
    return [], False


def describe(tables: Tables, member: Row) -> list[str]:
    """Where they stand and how sure that is, on what votes, and how they have moved."""
    paragraphs = [f"{member.name}{standing(tables, member)}"]
    if member.current_score is not None:
        basis = ["their published score"] * (member.basis == "published")
        if member.roll_calls:
            votes = counted(member.roll_calls, "contested floor vote")
            basis.append(f"{votes}, the last on {dated(member.last_vote_on)}")
        paragraphs[0] += f" Our estimate rests on {' and on '.join(basis or ['their votes'])}."
    years = tables.voting_of(member)
    if counts := [row for row in years if row.share_with_party is not None]:
        row = counts[-1]
        paragraphs.append(
            f"In {row.year} they sided with their party on {row.votes_with_party:,} of the "
            f"{row.party_line_votes:,} party-line votes of theirs that we hold."
        )
    terms = {(r.term_first_year, r.chamber, r.party): r for r in years if r.party_rank is not None}
    if terms:
        paragraphs.append(_movement(tables, list(terms.values())[-3:]))
    elif member.current_score is not None:
        paragraphs.append("We have no rank from a term's votes, so cannot say if they have moved.")
    return paragraphs


def _movement(tables: Tables, terms: list[Row]) -> str:
    text = " ".join(
        f"On the votes of the term from {row.term_first_year} alone, we put them "
        f"{ordinal(row.party_rank)} from the left among {row.members_ranked} "
        f"{tables.names[row.state, row.chamber]} {PARTIES[row.party]}s"
        f"{in_range(row.party_rank_lower_80, row.party_rank_upper_80, ordinal)}."
        for row in terms
    )
    if len(terms) == 1:
        return f"{text} One term cannot show whether they have moved."
    return f"{text} A rank also changes when colleagues come and go."
