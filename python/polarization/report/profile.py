"""What is said of one legislator, on their page and by `polarization show --member`."""

from dataclasses import dataclass

from polarization.common.names import surname_as_written
from polarization.report.majority import majority_notes
from polarization.report.member_rows import Career, Member, MemberYear
from polarization.report.tables import Tables
from polarization.report.words import (
    INVENTED,
    PARTIES,
    UNKNOWN,
    Table,
    counted,
    fixed,
    in_range,
    numbered,
    ordinal,
    spanning,
    year_runs,
)

_Z_80 = 1.2816
_MOST_TERMS = 3
PLACES = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
# Stands for the surname in a sentence that thousands of members share.
SURNAME = "\N{OBJECT REPLACEMENT CHARACTER}"


@dataclass(frozen=True)
class Profile:
    paragraphs: list[str]
    cautions: list[str]
    years: Table


def write_profile(tables: Tables, career: Career) -> Profile:
    member = career.member
    paragraphs = [
        f"{member.name}{standing(tables, member)} {_basis(member)}".strip(),
        _loyalty(tables, career),
        *_without_votes(career),
        _movement(tables, career),
    ]
    surname = surname_as_written(member.name or "")
    return Profile(
        [INVENTED * tables.is_sample + p.replace(SURNAME, surname) for p in paragraphs if p],
        [member.caution] if member.caution else [],
        _years(tables, career),
    )


def standing(tables: Tables, member: Member) -> str:
    """Where a member stands, in sentences that follow their name."""
    role = f"a {PARTIES[member.party]} in" if member.party in PARTIES else "a member of"
    district = f" (district {member.district})" if member.district else ""
    when = f"{'last listed ' * (member.is_last and not member.is_sitting)}in {member.year}"
    text = f", {role} the {tables.names[member.state, member.chamber]}{district} {when}, "
    if (score := member.current_score) is None:
        text += f"has no score from us. {member.reason or ''}".strip()
    else:
        reach = _Z_80 * (member.current_sd or 0)
        text += f"scores {fixed(score)} by our estimate{in_range(score - reach, score + reach)}."
        if member.party_rank is not None and member.peers > 1 and not member.disagrees_with_term:
            text += f" That is {_rank(member)}."
    if member.basis == "published":
        text += (
            f" Shor and McCarty's published score for {SURNAME}, in their release "
            f"{member.member_release}, is {fixed(member.score)}."
        )
    return text


def _party(row: Member | MemberYear) -> str:
    """Of someone with a rank or a count of loyal votes, who is of one of the two parties."""
    return PARTIES[row.party or ""]


def _rank(member: Member) -> str:
    among = f"the chamber's {member.peers} {_party(member)}s with a score"
    doubt = member.rank_from_outside == 1 and member.outermost != "furthest"
    return _place(member, member.peers, among) + ", though another may lie beyond" * doubt


def _place(row: Member | MemberYear, peers: int, among: str) -> str:
    """A rank and its range, counted from the nearer end."""
    ranks = row.party_rank, row.party_rank_lower_80, row.party_rank_upper_80
    rank, lower, upper = (n for n in ranks if n)
    side = "left" if 2 * rank + row.ties <= peers else "right"
    if side == "right":
        rank, lower, upper = (peers + 1 - n for n in (rank + row.ties, upper, lower))
    place = f"{dict(enumerate(PLACES, 2)).get(rank, ordinal(rank))} " if rank > 1 else ""
    tie = f", tied with {counted(row.ties, 'other')}" * bool(row.ties)
    return f"the {place}furthest {side} of {among}{in_range(lower, upper, ordinal)}{tie}"


def _basis(member: Member) -> str:
    if member.current_score is None:
        return ""
    if not member.roll_calls:
        return "Our estimate rests on that score alone." * (member.basis == "published")
    votes = counted(member.roll_calls, "contested floor vote")
    score = "that score and on " * (member.basis == "published")
    dates = spanning(member.first_vote_on, member.last_vote_on)
    return f"Our estimate rests on {score}{votes}{dates}."


def _loyalty(tables: Tables, career: Career) -> str:
    """The latest whole year of the member's last two, or else the latest with any votes."""
    years = [row for row in career.voting if row.party_line_votes]
    if not years:
        return ""
    row = max(
        years, key=lambda row: (not row.is_partial and row.year >= years[-1].year - 1, row.year)
    )
    text = (
        f"We hold {counted(row.votes_cast or 0, 'contested floor vote')} of {SURNAME}'s"
        f"{spanning(row.first_vote_on, row.last_vote_on) or f' in {row.year}'}"
        f"{', which is only part of that year' * bool(row.is_partial)}. On the "
        f"{row.party_line_votes:,} that set most Democrats against most Republicans, {SURNAME} "
        f"sided with most {_party(row)}s on {row.votes_with_party:,}."
    )
    if row.united_party_line_votes != row.party_line_votes:
        text += (
            f" Both parties were united on {row.united_party_line_votes:,} of those"
            + f", and {SURNAME} sided with the {_party(row)}s on "
            f"{row.united_votes_with_party:,}" * bool(row.united_party_line_votes) + "."
        )
    if row.votes_against_both:
        text += (
            f" {SURNAME} opposed most of both parties on {counted(row.votes_against_both, 'vote')}."
        )
    return " ".join([text, *majority_notes(tables.voting_in[row.state, row.chamber, row.year])])


def _without_votes(career: Career) -> list[str]:
    """Why years lack counts, since the first that has any. Without one, the last two years."""
    first = min(
        (row.year for row in career.voting if row.votes_cast), default=career.member.year - 1
    )
    years: dict[str, list[int]] = {}
    for row in career.voting:
        if row.reason and row.year >= first:
            years.setdefault(row.reason, []).append(row.year)
    return [f"For {year_runs(own)}: {reason}" for reason, own in years.items()]


def _movement(tables: Tables, career: Career) -> str:
    terms = {
        (row.term_first_year, row.chamber, row.party): row
        for row in career.voting
        if row.party_rank is not None and (row.chamber, row.year) not in career.disagreeing
    }
    sentences = [
        f"On the votes of the term from {row.term_first_year} alone, of which "
        f"{row.dividing_votes:,} divided the party, we put {SURNAME} "
        + _place(
            row,
            row.members_ranked or 0,
            f"{row.members_ranked} {tables.names[row.state, row.chamber]} {_party(row)}s",
        )
        + "."
        for row in list(terms.values())[-_MOST_TERMS:]
    ]
    if len(sentences) > 1:
        sentences.append("A rank also changes when colleagues come and go.")
    return " ".join(sentences)


def _years(tables: Tables, career: Career) -> Table:
    def share(part: int | None, whole: int | None) -> str:
        return UNKNOWN if part is None else f"{part:,} of {whole:,}"

    rows = [
        [
            f"{row.year}, {row.chamber}{' (part of the year)' * bool(row.is_partial)}",
            f"{row.votes_cast:,}{spanning(row.first_vote_on, row.last_vote_on)}",
            share(row.votes_with_party, row.party_line_votes),
            share(row.united_votes_with_party, row.united_party_line_votes),
            numbered(row.votes_against_party),
            numbered(row.votes_against_both),
        ]
        for row in reversed(career.voting)
        if row.votes_cast
    ]
    return Table(
        "Year by year",
        INVENTED
        * tables.is_sample
        + "A vote is contested if 2.5% or more are on the losing side. On a party-line vote most "
        "Democrats oppose most Republicans, and a party is united if three quarters of it agree. "
        "A score may rest on fewer votes than these, since it leaves out those on which a party's "
        "wing joins the other party against its middle.",
        [
            *("Year", "Contested votes that we hold", "With the party on party-line votes"),
            *("When both parties were united", "Against most of the party", "Against both parties"),
        ],
        rows,
    )
