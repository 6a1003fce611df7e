"""A Shor-McCarty release of state aggregates: one row for each chamber and year."""

import calendar
import re

import pandas as pd
import pyarrow as pa

from polarization.common.errors import InputError
from polarization.sources.chambers import NONPARTISAN, last_year, too_far_ahead
from polarization.sources.kind import Kind, chambers_as_features
from polarization.sources.tabular import cells, checks
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid
from polarization.sources.tabular.table import Table

MEASURES = {"member_distance": "{c}_distance", "party_gap": "{c}_diffs"}
DETAILS = {
    "democratic_median": "{chamber}_dem",
    "republican_median": "{chamber}_rep",
    "democratic_sd": "{c}_dem_sd",
    "republican_sd": "{c}_rep_sd",
}
# Not every release has these: those before 2023 have no party means.
EXTRAS = {
    "democratic_mean": "{chamber}_dem_mean",
    "republican_mean": "{chamber}_rep_mean",
    "chamber_median": "{chamber}_chamber",
    "chamber_sd": "{c}_chamber_sd",
    "democratic_error": "{chamber}_dem_error",
    "republican_error": "{chamber}_rep_error",
    "chamber_error": "{chamber}_chamber_error",
}
RELEASE = r"(?:19|20)\d\d-(?:0[1-9]|1[0-2])"
_NEEDED = {
    pattern.format(c=chamber[0], chamber=chamber)
    for pattern in (MEASURES | DETAILS).values()
    for chamber in ("hou", "sen")
}
_THEIRS = r"(h|s|hou|sen)_.*|st|state(_name)?|alpha|fips|icpsr|year|unnamed_\d+|index|"
_KEY = ["state", "year", "chamber"]


def read(grid: Grid, context: Context) -> pd.DataFrame | None:
    table = Table.find(grid, lambda names: len(names & _NEEDED) > len(_NEEDED) / 2)
    if table is None:
        return None
    added = [i for i, name in enumerate(table.slugs) if not re.fullmatch(_THEIRS, name)]
    # A researcher's panel may have a release merged into it, and is then a table of features.
    if added and not (context.stated.release or _month_in(context.name)):
        context.note("If this is a whole Shor-McCarty release, add it with --release YYYY-MM.")
        return None
    context.skipped("other columns", (table.header[i] for i in added))
    table.need("year")
    table, states = table.state_rows(table.need("st", "state", "fips"), context)
    years = table.years(context)
    cells.refuse_first(grid, years > last_year(), lambda line: too_far_ahead(years[line]))
    chambers = []
    for chamber in ("house", "senate"):
        columns = {}
        for ours, pattern in (MEASURES | DETAILS | EXTRAS).items():
            theirs = pattern.format(c=chamber[0], chamber=chamber[:3])
            if ours not in EXTRAS or theirs in table.slugs:
                columns[ours] = table.need(theirs)
        numbers = table.numbers(columns.values(), dict.fromkeys(columns.values(), (-10, 10)))
        values = {ours: numbers[index] for ours, index in columns.items()}
        for name, column in values.items():
            checks.within(
                grid, f"the {chamber}'s {name}", column, 0 if name in MEASURES else -10, 10
            )
        chambers.append(
            pd.DataFrame({"state": states, "year": years, "chamber": chamber, **values})
        )
    rows = pd.concat(chambers).reindex(columns=[*_KEY, *MEASURES, *DETAILS, *EXTRAS])
    rows = checks.one_per_key(grid, rows.dropna(subset=list(MEASURES), how="all"), _KEY)
    is_void = (rows.state == NONPARTISAN) & (rows.chamber == "house")
    if is_void.any():
        context.note("Skipped values for a chamber that does not exist: NE house.")
    rows = rows[~is_void]
    if rows.empty:
        raise table.header_error("no chamber has a polarization value.")
    return rows.assign(release=find_release(context))


def find_release(context: Context) -> str:
    """The release's month, from --release or the file's name. The context keeps it."""
    context.release = context.stated.release or _month_in(context.name)
    if context.release is None:
        raise InputError(
            f"{context.place}: this is a Shor-McCarty release, but its name does not say which. "
            "Give its month with --release, as in --release 2025-01."
        )
    return context.release


def _month_in(name: str) -> str | None:
    if match := re.search(rf"(?<![\d-]){RELEASE}(?!\d|-\d)", name):
        return match[0]
    for number in range(1, 13):
        month = f"{calendar.month_name[number]}|{calendar.month_abbr[number]}"
        if match := re.search(rf"(?<![a-z])(?:{month})(?:%20|[\W_])*(20\d\d)", name, re.IGNORECASE):
            return f"{match[1]}-{number:02}"
    return None


_SCORES = pa.schema(
    {"release": pa.string(), "state": pa.string(), "year": pa.int32(), "chamber": pa.string()}
    | dict.fromkeys(MEASURES | DETAILS | EXTRAS, pa.float64())
)
KINDS = (
    Kind(
        "shor_mccarty",
        "a Shor-McCarty release",
        "shor_mccarty",
        {"shor_mccarty": _SCORES},
        read_grid=read,
        key=tuple(_KEY),
        preview=chambers_as_features,
        release_forms=(".dta", ".tab", ".csv"),
    ),
)
