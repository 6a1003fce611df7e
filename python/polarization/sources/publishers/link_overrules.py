"""A user's corrections to the links between rosters and a member release."""

import re

import pandas as pd
import pyarrow as pa

from polarization.sources.kind import Kind, Reading
from polarization.sources.publishers.shor_mccarty import RELEASE
from polarization.sources.tabular import cells, checks
from polarization.sources.tabular.context import Context
from polarization.sources.tabular.grid import Grid
from polarization.sources.tabular.table import Table

_KEY = ["member_release", "openstates_id"]
OVERRULES = pa.schema(dict.fromkeys([*_KEY, "state", "record_id"], pa.string()))
_NOBODY = "nobody"
# A member_id is the state, the release's st_id and the party's letter.
_MEMBER = re.compile(r"([A-Z]{2})-(.+?)(?:-[DRXU])?", re.IGNORECASE)


def read(grid: Grid, context: Context) -> pd.DataFrame | None:
    table = Table.find(grid, lambda names: {"openstates_id", "same_as"} <= names)
    if table is None:
        return None
    if not len(table.rows):
        raise table.header_error("there is no row below this header.")
    table.check_widths()
    written, ids, same_as = (table.text(table.need(name)) for name in (*_KEY, "same_as"))
    releases = cells.by_value(written, _month)
    cells.refuse_first(
        grid,
        releases.isna(),
        lambda line: f'"{written[line]}" is not a member release. Write its month, as in 2023-04.',
    )
    cells.refuse_first(grid, ids == "", lambda _: "the openstates_id is empty.")
    members = same_as.str.extract(f"^{_MEMBER.pattern}$", flags=re.IGNORECASE)
    cells.refuse_first(
        grid,
        members[0].isna() & (same_as.str.lower() != _NOBODY),
        lambda line: (
            f'same_as is "{same_as[line]}". Write a member_id, such as OH-123-R, or {_NOBODY}.'
        ),
    )
    rows = pd.DataFrame(
        {
            "member_release": releases,
            "openstates_id": ids,
            "state": members[0].str.upper(),
            "record_id": members[1],
        }
    )
    return checks.one_per_key(grid, rows, _KEY)


def _month(text: str) -> str | None:
    """A spreadsheet turns 2023-04 into the first day of that month, and may save it as Apr-23."""
    if re.fullmatch(RELEASE, text):
        return text
    if len(text) < 5:
        return None
    is_month = re.fullmatch(r"[A-Za-z]+\.?[- ]\d{2,4}|\d\d?/\d{4}", text)
    day = "1 " + re.sub(r"[-/]", " ", text) if is_month else text
    for is_day_first in (True, False):
        if (found := cells.date_of(day, is_day_first)) and found.day == 1:
            return f"{found:%Y-%m}"
    return None


def _summary(reading: Reading) -> list[str]:
    linked = reading.rows.record_id.notna()
    return [f"Links to make: {linked.sum()}. People to link to nobody: {(~linked).sum()}."]


KINDS = (
    Kind(
        "link_overrules",
        "corrections to the links between people",
        "links",
        {"link_overrules": OVERRULES},
        read_grid=read,
        key=tuple(_KEY),
        summary=_summary,
    ),
)
