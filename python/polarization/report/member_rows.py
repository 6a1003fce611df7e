"""The rows that the report reads of members and their votes."""

from dataclasses import dataclass
from datetime import date

from polarization.report.rows import Row


@dataclass
class Member(Row):
    table = "legislator_scores"
    state: str
    year: int
    chamber: str
    member_id: str
    person_id: str
    name: str | None
    party: str | None
    district: str | None
    score: float | None
    basis: str
    member_release: str | None
    current_score: float | None
    current_sd: float | None
    party_rank: int | None
    party_rank_lower_80: int | None
    party_rank_upper_80: int | None
    rank_from_outside: int | None
    outermost: str | None
    disagrees_with_term: bool
    roll_calls: int | None
    first_vote_on: date | None
    last_vote_on: date | None
    reason: str | None
    caution: str | None
    # The query adds these: the member's address, whether this year is the chamber's last or the
    # person's, how many of the party have a rank, and how many others share this one.
    slug: str
    is_sitting: bool
    is_last: bool
    peers: int
    ties: int


@dataclass
class MemberYear(Row):
    table = "legislator_voting"
    state: str
    year: int
    chamber: str
    person_id: str
    party: str | None
    term_first_year: int
    is_partial: bool | None
    votes_cast: int | None
    first_vote_on: date | None
    last_vote_on: date | None
    party_line_votes: int | None
    votes_with_party: int | None
    united_party_line_votes: int | None
    united_votes_with_party: int | None
    votes_against_party: int | None
    votes_against_both: int | None
    party_rank: int | None
    party_rank_lower_80: int | None
    party_rank_upper_80: int | None
    members_ranked: int | None
    dividing_votes: int | None
    reason: str | None
    # The query adds how many others share the rank.
    ties: int


@dataclass
class ChamberYear(Row):
    table = "chamber_voting"
    state: str
    year: int
    chamber: str
    roll_calls: int
    is_partial: bool
    first_vote_on: date | None
    last_vote_on: date | None
    party_line_votes: int | None
    party_line_share: float | None
    united_party_line_votes: int | None
    larger_party: str | None
    larger_party_splits: int | None
    larger_party_losses: int | None


@dataclass
class Move(Row):
    table = "seat_changes"
    state: str
    year: int
    chamber: str
    member_id: str
    event: str
    name: str | None
    party: str | None
    how: str | None


@dataclass
class Turnover(Row):
    table = "chamber_turnover"
    state: str
    year: int
    chamber: str
    party: str
    members_left: int
    members_arrived: int
    scored_left: int
    scored_arrived: int
    median_left: float | None
    median_arrived: float | None
    median_change: float | None
    lower_80: float | None
    upper_80: float | None
    status: str | None


@dataclass
class RollCall(Row):
    table = "roll_calls"
    roll_call_id: str
    state: str
    year: int
    chamber: str
    voted_on: date | None
    bill: str | None
    title: str | None
    question: str | None
    result: str | None
    url: str | None
    yeas: int | None
    nays: int | None
    is_sources_tally: bool
    linked_yeas: int | None
    linked_nays: int | None
    democratic_yeas: int | None
    democratic_nays: int | None
    republican_yeas: int | None
    republican_nays: int | None
    why_not_counted: str | None

    def sides(self, party: str) -> tuple[int, int]:
        """The yeas and nays of a party's linked members."""
        if party == "democratic":
            return self.democratic_yeas or 0, self.democratic_nays or 0
        return self.republican_yeas or 0, self.republican_nays or 0


@dataclass
class Split(RollCall):
    """One of the votes that most split a chamber's larger party."""

    party: str


@dataclass
class KeyVote(Row):
    table = "key_votes"
    roll_call_id: str
    person_id: str
    term_first_year: int
    position: int
    vote: str
    party_with_them: int | None
    party_against_them: int | None


@dataclass
class Seat(Row):
    """Someone who sat or voted in a chamber and year with roll calls."""

    table = "legislator_voting"
    chamber: str
    year: int
    person_id: str
    party: str | None
    counted_party: str | None
    score: float | None


@dataclass
class Vote(Row):
    table = "member_votes"
    name: str
    counted_party: str | None
    vote: str


@dataclass(frozen=True)
class Career:
    """A person's last row of `legislator_scores`, and their rows of `legislator_voting`."""

    member: Member
    voting: list[MemberYear]
    # The chambers and years in which the term's votes disagree with the career's score.
    disagreeing: set[tuple[str, int]]
