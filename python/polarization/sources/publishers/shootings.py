"""Lists of shootings: Stanford's Mass Shootings in America, and the Gun Violence Archive."""

import pandas as pd
import pyarrow as pa

from polarization.common.errors import InputError
from polarization.sources.kind import FEATURES, Kind, Reading
from polarization.sources.tabular import cells, checks
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid
from polarization.sources.tabular.table import Table

# The Archive's own definition of a mass shooting. Its other reports hold smaller incidents too.
_ARCHIVE_VICTIMS = 4
_CASE = ("caseid", "case_id")


def read_msa(grid: Grid, context: Context) -> pd.DataFrame | None:
    table = Table.find(grid, lambda names: names & {*_CASE} and "total_number_of_victims" in names)
    if table is None:
        return None
    table, states = table.state_rows(table.need("state"), context)
    columns = [
        table.need(*_CASE),
        table.need("total_number_of_victims"),
        table.need("depreciation"),
    ]
    case, victims, depreciation = table.numbers(columns).values()
    return pd.DataFrame(
        {
            "incident_id": case.astype("Int64"),
            "state": states,
            "occurred_on": cells.dates(grid, table.text(table.need("date")), month_first=True),
            "victims": victims.astype("Int64"),
            "meets_criteria": depreciation != 0,
        }
    )


def read_archive(grid: Grid, context: Context) -> pd.DataFrame | None:
    table = Table.find(grid, lambda names: {"incident_id", "incident_date"} <= names)
    if table is None:
        return None
    table, states = table.state_rows(table.need("state"), context)
    if len(states) >= 20 and states.nunique() == 1:
        raise InputError(
            f"{grid.place}: every incident is in {states.iloc[0]}, so the other states would "
            "count as having none. Export the whole country."
        )
    columns = [
        table.need("incident_id"),
        table.need("victims_killed", "killed"),
        table.need("victims_injured", "injured"),
    ]
    numbers = table.numbers(columns, {columns[0]: (10_000, 1e9)})
    for index, column in numbers.items():
        checks.counts(grid, table.header[index], column, may_be_empty=False)
    incident, killed, injured = (column.astype("int64") for column in numbers.values())
    rows = pd.DataFrame(
        {
            "incident_id": incident,
            "state": states,
            "occurred_on": cells.dates(grid, table.text(table.need("incident_date"))),
            "victims": killed + injured,
        }
    )
    is_mass = rows.victims >= _ARCHIVE_VICTIMS
    context.skipped("incidents with fewer than four shot", rows.incident_id[~is_mass].astype(str))
    if not is_mass.any():
        raise InputError(f"{grid.place}: no incident has four or more victims shot.")
    context.note("The build counts whole years only, and puts the counts on Stanford MSA's scale.")
    return checks.one_per_key(grid, rows[is_mass], ["incident_id"])


def _yearly_counts(reading: Reading) -> pd.DataFrame:
    rows = reading.rows
    years = pd.to_datetime(rows.occurred_on).dt.year.rename("year")
    counts = rows.groupby([rows.state, years]).size().reset_index(name="value")
    return counts.assign(feature="mass_shootings")[FEATURES.names]


_INCIDENTS = pa.schema(
    {
        "incident_id": pa.int64(),
        "state": pa.string(),
        "occurred_on": pa.date32(),
        "victims": pa.int64(),
    }
)
KINDS = (
    Kind(
        "stanford_msa",
        "Stanford MSA incidents",
        "shootings",
        {"stanford_msa": _INCIDENTS.append(pa.field("meets_criteria", pa.bool_()))},
        read_grid=read_msa,
        preview=_yearly_counts,
    ),
    Kind(
        "gun_violence_archive",
        "Gun Violence Archive incidents",
        "shootings",
        {"gun_violence_archive": _INCIDENTS},
        read_grid=read_archive,
        key=("incident_id",),
        preview=_yearly_counts,
    ),
)
