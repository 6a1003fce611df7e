"""The one place where the report and `show` read the export. They read nothing else."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import pandas as pd

from polarization.common.errors import InputError
from polarization.export.writing import open_export
from polarization.report.member_tables import MemberTables
from polarization.report.reading import grouped
from polarization.report.rows import (
    Build,
    Caution,
    Chamber,
    ChamberChange,
    Figure,
    File,
    Position,
    Ranking,
    Seats,
    State,
)
from polarization.report.score_rows import Feature


@contextmanager
def open_tables(target: str) -> Iterator["Tables"]:
    with open_export(target) as export:
        if ("national_changes",) not in export.sql("show tables").fetchall():
            raise InputError(
                "This export is from an earlier version: its files still open, but to show it, run "
                f"`polarization build{' --sample' * (target == 'sample')}` again."
            )
        yield Tables(export)


class Tables(MemberTables):
    """The export's rows, each set read when it is first asked for."""

    @cached_property
    def build(self) -> Build:
        return self.the(Build)

    @cached_property
    def is_sample(self) -> bool:
        return self.build.dataset != "real"

    @cached_property
    def is_open(self) -> bool:
        """The open edition has neither the study nor the record of past estimates."""
        return self.build.edition == "open"

    @cached_property
    def files(self) -> list[File]:
        """The input files, but for those that were skipped."""
        return [file for file in self.where(File) if file.status != "skipped"]

    @cached_property
    def state_names(self) -> dict[str, str]:
        return {row.state: row.state_name for row in self.where(State)}

    @cached_property
    def series(self) -> dict[tuple[str, str, str], dict[int, Figure]]:
        """`chamber_polarization` by state, chamber and measure, then by year."""
        series: dict[tuple[str, str, str], dict[int, Figure]] = defaultdict(dict)
        for row in self.where(Figure):
            series[row.state, row.chamber, row.measure][row.year] = row
        return dict(series)

    @cached_property
    def last_published(self) -> int:
        """The last published year in the export, which `nowcast_through` may have cut short."""
        return max(row.year for row in self.where(Figure, status="published"))

    @cached_property
    def names(self) -> dict[tuple[str, str], str]:
        """Each chamber's name as a newspaper prints it, such as "Ohio House"."""
        return {
            (row.state, row.chamber): row.chamber_name.removesuffix(" of Representatives")
            for row in self.where(Chamber)
        }

    def lead(self, state: str, chamber: str, measure: str = "party_gap") -> Figure:
        """The series' row for the chamber's last year that is not a projection."""
        return self.series[state, chamber, measure][self.rankings[state, chamber, measure].year]

    def cautions(self, row: Figure, *kinds: str) -> list[Caution]:
        """The cautions on a row of the series, or only those of these kinds."""
        found = self._cautions.get((row.state, row.year, row.chamber, row.measure), [])
        return [caution for caution in found if not kinds or caution.kind in kinds]

    @cached_property
    def _cautions(self) -> dict[tuple[str, int, str, str], list[Caution]]:
        return grouped(self.where(Caution), lambda r: (r.state, r.year, r.chamber, r.measure))

    @cached_property
    def seats(self) -> dict[tuple[str, str, int], Seats]:
        """`chamber_composition` by state, chamber and year, where the seats by party are known."""
        query = "from chamber_composition where democrats + republicans is not null"
        return {(row.state, row.chamber, row.year): row for row in self.select(Seats, query)}

    @cached_property
    def positions(self) -> dict[tuple[str, str, str], dict[int, Position]]:
        """Each party's median by state, chamber and party, then by year."""
        positions: dict[tuple[str, str, str], dict[int, Position]] = defaultdict(dict)
        query = "from party_positions where party != 'all' and median is not null order by all"
        for row in self.select(Position, query):
            positions[row.state, row.chamber, row.party][row.year] = row
        return dict(positions)

    @cached_property
    def changes(self) -> dict[tuple[str, str, str, str], ChamberChange]:
        """`chamber_changes` by state, chamber, quantity and span."""
        rows = self.select(ChamberChange, "from chamber_changes where change is not null")
        return {(row.state, row.chamber, row.quantity, row.span): row for row in rows}

    @cached_property
    def rankings(self) -> dict[tuple[str, str, str], Ranking]:
        return {(row.state, row.chamber, row.measure): row for row in self.where(Ranking)}

    @cached_property
    def feature_labels(self) -> dict[str, str]:
        return {row.feature: row.label for row in self.where(Feature) if row.label}

    def publishers(self, features: list[str], year: int | None) -> list[str]:
        """Whose files give these features' values, on the study's rows and in a further year."""
        query = """select distinct publisher from feature_values
            join state_year_panel using (state, year)
            join source_files on list_contains(split(source_file, ' + '), path)
            where list_contains(?, feature) and (is_study_row or year = ?) order by all"""
        return [name for (name,) in self._export.execute(query, [features, year]).fetchall()]

    @cached_property
    def model_inputs(self) -> set[str]:
        """The features that the survey models use."""
        return {row.feature for row in self.where(Feature, is_model_input=True)}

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
