"""The one place where the report and `show` read the export. They read nothing else."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import duckdb
import numpy as np
import pandas as pd

from polarization.common.arrays import Floats
from polarization.common.errors import InputError
from polarization.warehouse.export import open_export

Row = SimpleNamespace
QUANTITIES = ("party_gap", "member_distance", "democratic_median", "republican_median")

# A member's row, with what a sentence needs of the others. An address has their name and, after
# the first who had it, a number.
_MEMBERS = """
    with own as (from legislator_scores where state = coalesce($1, state)),
    people as (
        select state, person_id, min(year) as since,
            strip_accents(lower(max_by(name, year))).regexp_replace('[^a-z0-9]+', '-', 'g')
                .trim('-') as plain
        from own group by all
    ),
    slugs as (
        select state, person_id, concat_ws('-', plain, nullif(
            row_number() over (partition by state, plain order by since, person_id), 1
        )) as slug
        from people
    )
    select * replace (if(basis = 'none', null, current_score) as current_score),
        year = max(year) over (partition by state, chamber) as is_sitting,
        year = max(year) over (partition by state, person_id) as is_last,
        count(party_rank) over (partition by state, chamber, year, party) as peers
    from own left join slugs using (state, person_id)"""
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


@dataclass(frozen=True)
class Career:
    """A person's last row of `legislator_scores`, and their rows of `legislator_voting`."""

    member: Row
    voting: list[Row]
    # The chambers and years in which the term's votes disagree with the career's score.
    disagreeing: set[tuple[str, int]]


@contextmanager
def open_tables(target: str) -> Iterator["Tables"]:
    with open_export(target) as export:
        if ("key_votes",) not in export.sql("show tables").fetchall():
            raise InputError(
                "This export is from an earlier version: its files still open, but to show it, run "
                f"`polarization build{' --sample' * (target == 'sample')}` again."
            )
        yield Tables(export)


class Tables:
    """The export's rows, each set read when it is first asked for."""

    def __init__(self, export: duckdb.DuckDBPyConnection) -> None:
        self._export = export
        self._whole: dict[str, list[Row]] = {}
        self._recent: dict[str, dict[tuple[Any, ...], list[Row]]] = {}

    def where(self, table: str, **values: Any) -> list[Row]:
        """The rows of a small table whose columns have these values."""
        if table not in self._whole:
            self._whole[table] = self._rows(f"from {table} order by all")
        wanted = values.items()
        return [row for row in self._whole[table] if wanted <= vars(row).items()]

    def one(self, table: str, **values: Any) -> Any:
        """The first such row, or None."""
        return next(iter(self.where(table, **values)), None)

    @cached_property
    def build(self) -> Row:
        return self.one("build_info")

    @cached_property
    def is_sample(self) -> bool:
        return self.build.dataset != "real"

    @cached_property
    def is_open(self) -> bool:
        """The open edition has neither the study nor the record of past estimates."""
        return bool(self.build.edition == "open")

    @cached_property
    def files(self) -> list[Row]:
        """The input files, but for those that were skipped."""
        return [file for file in self.where("source_files") if file.status != "skipped"]

    @cached_property
    def state_names(self) -> dict[str, str]:
        return {row.state: row.state_name for row in self.where("states")}

    @cached_property
    def series(self) -> dict[tuple[str, str, str], dict[int, Row]]:
        """`chamber_polarization` by state, chamber and measure, then by year."""
        series: dict[tuple[str, str, str], dict[int, Row]] = defaultdict(dict)
        for row in self.where("chamber_polarization"):
            series[row.state, row.chamber, row.measure][row.year] = row
        return dict(series)

    @cached_property
    def by_year(self) -> dict[tuple[int, str], list[Row]]:
        """The same rows by year and measure, without the projections."""
        rows = defaultdict(list)
        for years in self.series.values():
            for row in years.values():
                if row.evidence != "projection":
                    rows[row.year, row.measure].append(row)
        return dict(sorted(rows.items()))

    @cached_property
    def last_published(self) -> int:
        """The last published year in the export, which `nowcast_through` may have cut short."""
        return max(row.year for row in self.where("chamber_polarization", status="published"))

    @cached_property
    def names(self) -> dict[tuple[str, str], str]:
        """Each chamber's name as a newspaper prints it, such as "Ohio House"."""
        return {
            (row.state, row.chamber): row.chamber_name.removesuffix(" of Representatives")
            for row in self.where("chamber_overview")
        }

    def lead(self, state: str, chamber: str, measure: str = "party_gap") -> Row:
        """The series' row for the chamber's last year that is not a projection."""
        return self.series[state, chamber, measure][self.rankings[state, chamber, measure].year]

    def cautions(self, row: Row, *kinds: str) -> list[Row]:
        """The cautions on a row of the series, or only those of these kinds."""
        found = self._cautions.get((row.state, row.year, row.chamber, row.measure), [])
        return [caution for caution in found if not kinds or caution.kind in kinds]

    @cached_property
    def _cautions(self) -> dict[tuple[Any, ...], list[Row]]:
        return _grouped(self.where("chamber_cautions"), "state", "year", "chamber", "measure")

    @cached_property
    def seats(self) -> dict[tuple[str, str, int], Row]:
        """`chamber_composition` by state, chamber and year, where the seats by party are known."""
        return {
            (row.state, row.chamber, row.year): row
            for row in self.where("chamber_composition")
            if None not in (row.democrats, row.republicans)
        }

    @cached_property
    def positions(self) -> dict[tuple[str, str, str], dict[int, Row]]:
        """Each party's median by state, chamber and party, then by year."""
        positions: dict[tuple[str, str, str], dict[int, Row]] = defaultdict(dict)
        for row in self.where("party_positions"):
            if row.party != "all" and row.median is not None:
                positions[row.state, row.chamber, row.party][row.year] = row
        return dict(positions)

    @cached_property
    def changes(self) -> dict[tuple[str, str, str, str], Row]:
        """`chamber_changes` by state, chamber, quantity and span."""
        rows = self.where("chamber_changes")
        return {(r.state, r.chamber, r.quantity, r.span): r for r in rows if r.change is not None}

    @cached_property
    def rankings(self) -> dict[tuple[str, str, str], Row]:
        return {(r.state, r.chamber, r.measure): r for r in self.where("chamber_rankings")}

    @cached_property
    def members(self) -> dict[tuple[Any, ...], list[Row]]:
        """Each chamber's latest list of members, from left to right, the unscored last."""
        rows = self._rows(
            f"""select * from ({_MEMBERS}) where is_sitting
            order by current_score nulls last, name, member_id""",
            None,
        )
        return _grouped(rows, "state", "chamber")

    def of_chamber(self, table: str, state: str, chamber: str) -> list[Row]:
        """One chamber's rows of a large table, for its last few years."""
        if table not in self._recent:
            recent = f"from {table} where year > (select min(year) - 5 from chamber_overview)"
            self._recent[table] = _grouped(self._rows(f"{recent} order by all"), "state", "chamber")
        return self._recent[table].get((state, chamber), [])

    def careers(self, state: str, year: int | None = None) -> list[Career]:
        """Everyone who has sat in a state, as last listed, or else those of one year as then."""
        members = self._rows(
            f"""from ({_MEMBERS}) where year = coalesce($2, year)
            qualify row_number() over (
                partition by person_id order by year desc, first_year desc, chamber desc, member_id
            ) = 1
            order by person_id""",
            state,
            year,
        )
        query = "from legislator_voting where state = ? and year <= ? order by year, chamber, party"
        voting = _grouped(self._rows(query, state, year or 9999), "person_id")
        query = """select person_id, chamber, year from legislator_scores
            where state = ? and disagrees_with_term"""
        disagreeing = _grouped(self._rows(query, state), "person_id")
        return [
            Career(
                member,
                voting.get((member.person_id,), []),
                {(row.chamber, row.year) for row in disagreeing.get((member.person_id,), [])},
            )
            for member in members
        ]

    @cached_property
    def voting_in(self) -> dict[tuple[str, str, int], Row]:
        return {(row.state, row.chamber, row.year): row for row in self.where("chamber_voting")}

    def key_votes(self, state: str, person_id: str | None = None, through: int = 9999) -> list[Row]:
        """The latest term's first. One person's come with their roll calls."""
        calls = "join roll_calls using (roll_call_id, state, chamber, dataset)" * bool(person_id)
        query = f"""from key_votes {calls}
            join (select distinct member_id, person_id from legislator_scores where state = $1)
            using (member_id)
            where state = $1 and person_id = coalesce($2, person_id) and term_first_year <= $3
            order by term_first_year desc, chamber, member_id, position"""
        return self._rows(query, state, person_id, through)

    def splits(self, year: Row, most: int) -> list[Row]:
        """The votes of a term that most split a year's larger party, one to a bill.

        Among those with a quarter of it on each side, passage and overrides come first.
        """
        yeas, nays = (f"{year.larger_party}_{side}" for side in ("yeas", "nays"))
        order = "split < 0.25, motion not in ('passage', 'override'), split desc, voted_on desc"
        query = f"""select *, least({yeas}, {nays}) / ({yeas} + {nays}) as split from roll_calls
            where state = $1 and chamber = $2 and year in ({_TERM}) and is_counted
                and bill is not null and least({yeas}, {nays}) > 1
            qualify 1 = row_number() over (
                partition by session, bill order by {order}, roll_call_id
            )
            order by {order}, roll_call_id limit {most}"""
        calls = self._rows(query, year.state, year.chamber, year.year)
        return [Row(**vars(call), party=year.larger_party) for call in calls]

    def calls_on(self, state: str, bill: str) -> list[Row]:
        return self._rows(
            "from roll_calls where state = ? and bill = ? order by voted_on, rowid", state, bill
        )

    def votes_on(self, call: Row) -> list[Row]:
        query = f"""select name, counted_party, vote from member_votes
            join ({_SEATS}) using (chamber, year, member_id)
            where roll_call_id = $2 order by name"""
        return self._rows(query, call.state, call.roll_call_id)

    def term_votes(self, state: str, chamber: str, year: int, has_all: bool) -> pd.DataFrame:
        query = f"""select member_id, name, party, roll_call_id, vote = 'yea' as is_yea
            from member_votes join roll_calls using (roll_call_id, state, chamber, year)
            join (select distinct member_id, name, party from legislator_scores where state = $1)
            using (member_id)
            where state = $1 and chamber = $2 and year in ({_TERM}) and (is_counted or $4)
            order by roll_calls.rowid"""
        return self._export.execute(query, [state, chamber, year, has_all]).df()

    def seats_in_record(self, state: str) -> list[Row]:
        """Who sat or voted in each chamber and year with roll calls, from left to right."""
        self._export.execute(f"create or replace temp table seats as {_SEATS}", [state])
        return self._rows("from seats order by chamber, year, seat")

    def calls_in_record(self, state: str, columns: tuple[str, ...]) -> list[tuple[Any, ...]]:
        query = f"""select {", ".join(columns)} from (
            select * replace (voted_on::varchar as voted_on), rowid as place from roll_calls
            where state = ?
        ) order by place"""
        return self._export.execute(query, [state]).fetchall()

    def votes_in_record(self, state: str) -> dict[str, Any]:
        """By their places in the last two methods' lists, which must have been asked for."""
        query = """select call, seat, vote = 'yea' as is_yea from member_votes
            join seats using (chamber, year, member_id)
            join (
                select roll_call_id, row_number() over (order by rowid) - 1 as call
                from roll_calls where state = $1
            ) using (roll_call_id)
            where state = $1"""
        return dict(self._export.execute(query, [state]).fetchnumpy())

    @cached_property
    def member_release(self) -> str | None:
        """The release that members' published scores come from, if there is one."""
        return next((members[0].member_release for members in self.members.values()), None)

    @cached_property
    def draws(self) -> dict[tuple[str, str, int, str], Floats]:
        """`chamber_draws` by state, chamber, year and quantity."""
        order = "order by state, chamber, year, draw"
        keys = self._export.sql(
            f"select state, chamber, year from chamber_draws where draw = 1 {order}"
        ).fetchall()
        values = self._export.sql(f"select {', '.join(QUANTITIES)} from chamber_draws {order}").df()
        return {
            (*key, quantity): draws
            for quantity in QUANTITIES
            for key, draws in zip(
                keys, np.split(values[quantity].to_numpy(), len(keys) or 1), strict=False
            )
        }

    @cached_property
    def feature_labels(self) -> dict[str, str]:
        return {row.feature: row.label for row in self.where("features") if row.label}

    def publishers(self, features: list[str], year: int | None) -> list[str]:
        """Whose files give these features' values, on the study's rows and in a further year."""
        query = """select distinct publisher from feature_values
            join state_year_panel using (state, year)
            join source_files on list_contains(split(source_file, ' + '), path)
            where list_contains(?, feature) and (is_study_row or year = ?) order by all"""
        return [row.publisher for row in self._rows(query, features, year)]

    @cached_property
    def model_inputs(self) -> set[str]:
        """The features that the survey models use."""
        return {row.feature for row in self.where("features", is_model_input=True)}

    @cached_property
    def nowcast_features(self) -> list[str]:
        return json.loads(self.build.nowcast_features)

    def feature_label(self, feature: str) -> str:
        """A readable name. A user's own feature keeps the name that they gave it."""
        return self.feature_labels.get(feature, feature)

    def study_values(self, features: list[str]) -> pd.DataFrame:
        """These features on the study's rows, beside each chamber's label."""
        return self._export.execute(
            """select state, year, feature, value,
                house_polarization as house, senate_polarization as senate
            from feature_values join state_year_panel using (state, year)
            where is_study_row and list_contains(?, feature) order by all""",
            [features],
        ).df()

    def _rows(self, query: str, *values: Any) -> list[Row]:
        relation = self._export.sql(query, params=values)
        columns = relation.columns
        return [Row(**dict(zip(columns, row, strict=True))) for row in relation.fetchall()]


def _grouped(rows: list[Row], *columns: str) -> dict[tuple[Any, ...], list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(getattr(row, column) for column in columns)].append(row)
    return dict(groups)
