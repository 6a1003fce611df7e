"""The one place where the report and `show` read the export. They read nothing else."""

import json
from collections import defaultdict
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import duckdb
import numpy as np
import pandas as pd

from polarization.common.arrays import Floats

Row = SimpleNamespace
QUANTITIES = ("party_gap", "member_distance", "democratic_median", "republican_median")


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
            """select * replace (if(basis = 'none', null, current_score) as current_score)
            from legislator_scores qualify year = max(year) over (partition by state, chamber)
            order by current_score nulls last, name, member_id"""
        )
        return _grouped(rows, "state", "chamber")

    def of_chamber(self, table: str, state: str, chamber: str) -> list[Row]:
        """One chamber's rows of a large table, for its last few years."""
        if table not in self._recent:
            recent = f"from {table} where year > (select min(year) - 5 from chamber_overview)"
            self._recent[table] = _grouped(self._rows(f"{recent} order by all"), "state", "chamber")
        return self._recent[table].get((state, chamber), [])

    def voting_of(self, member: Row) -> list[Row]:
        """A member's rows of `legislator_voting` in either chamber and party, oldest first."""
        query = "from legislator_voting where (state, person_id) = (?, ?) order by year, chamber"
        return self._rows(query, member.state, member.person_id)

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
