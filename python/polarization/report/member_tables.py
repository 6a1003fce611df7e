"""The export's members and their votes, as the report, `show` and `matrix` read them."""

from functools import cached_property
from typing import Any

import pandas as pd

from polarization.report.member_rows import (
    Career,
    ChamberYear,
    KeyVote,
    Member,
    MemberYear,
    Move,
    RollCall,
    Seat,
    Split,
    Turnover,
    Vote,
)
from polarization.report.reading import Reader, grouped

# A member's row, with what a sentence needs of the others. An address has their name and, after
# the first who had it, a number.
_MEMBERS = """
    with own as not materialized (from legislator_scores where state = coalesce($1, state)),
    people as (
        select state, person_id, min(year) as since, max(year) as until,
            strip_accents(lower(max_by(name, year))).regexp_replace('[^a-z0-9]+', '-', 'g')
                .trim('-') as plain
        from own group by all
    ),
    slugs as (
        select state, person_id, until, concat_ws('-', plain, nullif(
            row_number() over (partition by state, plain order by since, person_id), 1
        )) as slug
        from people
    ),
    parties as (
        select state, chamber, year, party, count(party_rank) as peers,
            year = max(year) over (partition by state, chamber) as is_sitting
        from own group by state, chamber, year, party
    ),
    shared as (
        select state, chamber, year, party, party_rank, count(*) - 1 as ties
        from own where party_rank is not null group by all having ties > 0
    )
    select own.* replace (if(basis = 'none', null, current_score) as current_score),
        slug, is_sitting, own.year = until as is_last, peers, coalesce(ties, 0) as ties
    from own
    left join shared using (state, chamber, year, party, party_rank)
    join parties on own.state = parties.state and own.chamber = parties.chamber
        and own.year = parties.year and own.party is not distinct from parties.party
    left join slugs on own.state = slugs.state and own.person_id = slugs.person_id"""
# The years of the term in which state $1's chamber $2 sat in year $3.
_TERM = """
    select year from legislator_voting where state = $1 and chamber = $2 and term_first_year = (
        select min(term_first_year) from legislator_voting
        where state = $1 and chamber = $2 and year = $3
    )"""
# State $1's members in each year with roll calls. Some voted in a year whose roster misses them.
_SEATS = """
    select chamber, year, member_id, person_id, name, party, round(score, 6) as score,
        if(later_party is null and party in ('democratic', 'republican'), party, null)
            as counted_party,
        row_number() over (partition by chamber, year order by score nulls last, name, member_id)
            - 1 as seat
    from (
        select chamber, year, member_id from legislator_voting
        semi join roll_calls using (state, chamber, year) where state = $1
        union select chamber, year, member_id from member_votes where state = $1
    )
    join (
        select distinct member_id, person_id, name, party, current_score as score
        from legislator_scores where state = $1
    ) using (member_id)
    left join (
        select chamber, year, member_id, later_party from legislator_voting where state = $1
    ) using (chamber, year, member_id)"""

# The votes of each chamber's latest term that most split its larger party, one to a bill. Among
# those with a quarter of it on each side, passage and overrides come first.
_ORDER = (
    "split < 0.25, motion not in ('passage', 'override'), split desc, voted_on desc, roll_call_id"
)
_SPLITS = f"""
    with latest as (
        select state, chamber, max(year) as year, arg_max_null(larger_party, year) as party
        from chamber_voting
        join (select state, chamber, max(year) as last_year from legislator_scores group by all)
        using (state, chamber)
        where party_line_share is not null and year <= last_year group by all
    ),
    terms as (
        select state, chamber, year, min(term_first_year) as term
        from legislator_voting group by all
    ),
    years as (
        select state, chamber, every_year.year, party from latest
        join terms using (state, chamber, year)
        join terms as every_year using (state, chamber, term)
        where party is not null
    ),
    one_to_a_bill as (
        select *, if(party = 'democratic', democratic_yeas, republican_yeas) as for_it,
            if(party = 'democratic', democratic_nays, republican_nays) as against_it,
            least(for_it, against_it) / (for_it + against_it) as split
        from roll_calls join years using (state, chamber, year)
        where is_counted and bill is not null and least(for_it, against_it) > 1
        qualify 1 = row_number() over (partition by state, chamber, session, bill order by {_ORDER})
    )
    from one_to_a_bill
    qualify row_number() over (partition by state, chamber order by {_ORDER}) <= 3
    order by {_ORDER}"""
_RECENT = "where year > (select min(year) - 5 from chamber_overview) order by all"

StateChamber = tuple[str, str]


class MemberTables(Reader):
    @cached_property
    def members(self) -> dict[StateChamber, list[Member]]:
        """Each chamber's latest list of members, from left to right, the unscored last."""
        query = f"""select * from ({_MEMBERS}) where is_sitting
            order by current_score nulls last, name, member_id"""
        return grouped(self.select(Member, query, None), lambda row: (row.state, row.chamber))

    @cached_property
    def member_release(self) -> str | None:
        """The release that members' published scores come from, if there is one."""
        return next((members[0].member_release for members in self.members.values()), None)

    @cached_property
    def recent_moves(self) -> dict[StateChamber, list[Move]]:
        rows = self.select(Move, f"from seat_changes {_RECENT}")
        return grouped(rows, lambda row: (row.state, row.chamber))

    @cached_property
    def recent_turnover(self) -> dict[StateChamber, list[Turnover]]:
        rows = self.select(Turnover, f"from chamber_turnover {_RECENT}")
        return grouped(rows, lambda row: (row.state, row.chamber))

    @cached_property
    def recent_voting(self) -> dict[StateChamber, list[ChamberYear]]:
        rows = self.select(ChamberYear, f"from chamber_voting {_RECENT}")
        return grouped(rows, lambda row: (row.state, row.chamber))

    @cached_property
    def voting_in(self) -> dict[tuple[str, str, int], ChamberYear]:
        return {(row.state, row.chamber, row.year): row for row in self.where(ChamberYear)}

    @cached_property
    def splits(self) -> dict[StateChamber, list[Split]]:
        return grouped(self.select(Split, _SPLITS), lambda row: (row.state, row.chamber))

    def careers(self, state: str, year: int | None = None) -> list[Career]:
        """Everyone who has sat in a state, as last listed, or else those of one year as then."""
        query = f"""from ({_MEMBERS}) where year = coalesce($2, year)
            qualify row_number() over (
                partition by person_id order by year desc, first_year desc, chamber desc, member_id
            ) = 1
            order by person_id"""
        members = self.select(Member, query, state, year)
        query = """select *,
                count(party_rank) over (partition by chamber, year, party, party_rank) - 1 as ties
            from legislator_voting where state = ? and year <= ? order by year, chamber, party"""
        years = self.select(MemberYear, query, state, year or 9999)
        voting = grouped(years, lambda row: row.person_id)
        query = """select person_id, list((chamber, year)) from legislator_scores
            where state = ? and disagrees_with_term group by all"""
        disagreeing = dict(self._export.execute(query, [state]).fetchall())
        return [
            Career(own, voting.get(own.person_id, []), set(disagreeing.get(own.person_id, [])))
            for own in members
        ]

    def key_votes(
        self, state: str, person_id: str | None = None, through: int = 9999
    ) -> list[KeyVote]:
        """The latest term's first."""
        query = """from key_votes
            join (select distinct member_id, person_id from legislator_scores where state = $1)
            using (member_id)
            where state = $1 and person_id = coalesce($2, person_id) and term_first_year <= $3
            order by term_first_year desc, chamber, member_id, position"""
        return self.select(KeyVote, query, state, person_id, through)

    def roll_call(self, roll_call_id: str) -> RollCall:
        return self.select(RollCall, "from roll_calls where roll_call_id = ?", roll_call_id)[0]

    def calls_on(self, state: str, bill: str) -> list[RollCall]:
        query = "from roll_calls where state = ? and bill = ? order by voted_on, rowid"
        return self.select(RollCall, query, state, bill)

    def votes_on(self, call: RollCall) -> list[Vote]:
        query = f"""from member_votes join ({_SEATS}) using (chamber, year, member_id)
            where roll_call_id = $2 order by name"""
        return self.select(Vote, query, call.state, call.roll_call_id)

    def term_votes(self, state: str, chamber: str, year: int, has_all: bool) -> pd.DataFrame:
        query = f"""select member_id, name, party, roll_call_id, vote = 'yea' as is_yea
            from member_votes join roll_calls using (roll_call_id, state, chamber, year)
            join (select distinct member_id, name, party from legislator_scores where state = $1)
            using (member_id)
            where state = $1 and chamber = $2 and year in ({_TERM}) and (is_counted or $4)
            order by roll_calls.rowid"""
        return self._export.execute(query, [state, chamber, year, has_all]).df()

    def seats_and_votes(self, state: str) -> tuple[list[Seat], dict[str, Any]]:
        """Who sat or voted in each chamber and year with roll calls, from left to right.

        Each vote has its `seat` among them, and its `call` among `calls_in_record`.
        """
        self._export.execute(f"create or replace temp table seats as {_SEATS}", [state])
        votes = """select call, seat, vote = 'yea' as is_yea from member_votes
            join seats using (chamber, year, member_id)
            join (
                select roll_call_id, row_number() over (order by rowid) - 1 as call
                from roll_calls where state = $1
            ) using (roll_call_id)
            where state = $1"""
        seats = self.select(Seat, "from seats order by chamber, year, seat")
        return seats, dict(self._export.execute(votes, [state]).fetchnumpy())

    def calls_in_record(self, state: str, columns: tuple[str, ...]) -> list[tuple[Any, ...]]:
        query = f"""select {", ".join(columns)} from (
            select * replace (voted_on::varchar as voted_on), rowid as place from roll_calls
            where state = ?
        ) order by place"""
        return self._export.execute(query, [state]).fetchall()
