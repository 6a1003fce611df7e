"""The rows that the report reads of the chambers and the nation. A field is a column."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import ClassVar


@dataclass
class Row:
    # The public table, or the one that the row's query starts from.
    table: ClassVar[str]


@dataclass
class Bounds(Row):
    """All four are null where a figure is published."""

    lower_80: float | None
    upper_80: float | None
    lower_95: float | None
    upper_95: float | None


@dataclass
class Build(Row):
    table = "build_info"
    dataset: str
    edition: str
    version: str
    fingerprint: str
    built_at: datetime
    study_release: str
    study_years: str
    score_year: int
    feature_set: str
    flag_tolerance: float
    min_correlation: float
    repeated_splits: int
    nowcast_release: str
    nowcast_through: int
    nowcast_features: str


@dataclass
class File(Row):
    table = "source_files"
    path: str
    publisher: str
    publisher_page: str | None
    terms: str | None
    status: str


@dataclass
class State(Row):
    table = "states"
    state: str
    state_name: str
    map_row: int
    map_column: int


@dataclass
class Chamber(Row):
    table = "chamber_overview"
    state: str
    chamber: str
    chamber_name: str


@dataclass
class Figure(Bounds):
    table = "chamber_polarization"
    state: str
    year: int
    chamber: str
    measure: str
    value: float
    status: str
    release: str
    revision_sd: float | None
    has_seat_counts: bool
    std_error: float | None
    evidence: str | None
    share_scored: float | None
    as_of: date | None
    carried_offset: float | None
    rank: int | None
    rank_lower_80: int | None
    rank_upper_80: int | None
    change_10y: float | None
    change_10y_lower_80: float | None
    change_10y_upper_80: float | None


@dataclass
class Ranking(Row):
    table = "chamber_rankings"
    state: str
    chamber: str
    measure: str
    year: int
    value: float
    status: str
    rank: int
    rank_lower_80: int
    rank_upper_80: int
    change_10y: float | None
    change_10y_lower_80: float | None
    change_10y_upper_80: float | None


@dataclass
class Caution(Row):
    table = "chamber_cautions"
    state: str
    year: int
    chamber: str
    measure: str
    position: int
    kind: str
    label: str
    caution: str


@dataclass
class Seats(Row):
    """Only where both parties' are known."""

    table = "chamber_composition"
    state: str
    year: int
    chamber: str
    democrats: int
    republicans: int
    others: int | None
    open_seats: int | None
    is_user_supplied: bool


@dataclass
class Position(Bounds):
    """Only where the median is known."""

    table = "party_positions"
    state: str
    year: int
    chamber: str
    party: str
    median: float
    status: str


@dataclass
class Change(Bounds):
    quantity: str
    from_year: int
    year: int
    change: float


@dataclass
class ChamberChange(Change):
    """Only where it is known."""

    table = "chamber_changes"
    state: str
    chamber: str
    span: str


@dataclass
class NationalChange(Change):
    table = "national_changes"
    share_of_change: float | None
    share_lower_80: float | None
    share_upper_80: float | None


@dataclass
class NationalFigure(Bounds):
    table = "national_polarization"
    year: int
    measure: str
    value: float
    status: str
    has_rosters: bool


@dataclass
class NationalParty(Bounds):
    table = "national_parties"
    year: int
    party: str
    value: float
    status: str
    chambers: int
