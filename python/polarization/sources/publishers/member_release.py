"""A Shor-McCarty release of individual legislators' scores.

The publishers' table has a row for each member and a column for each chamber and year. Ours has a
row for each unbroken spell in one seat, and one with no chamber or years for a member who has none.
"""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from polarization.common.errors import InputError
from polarization.sources import chambers, districts, spells
from polarization.sources.kind import Kind, Reading
from polarization.sources.publishers.shor_mccarty import find_release
from polarization.sources.tabular import cells, places, typed_files
from polarization.sources.tabular.context import Context, first_few
from polarization.sources.tabular.grid import Grid, slug
from polarization.sources.tabular.table import Table

_SCORE = "np_score"
_PERSON = ("name", "party", "st", "state", "st_id", "u_id")
_SITTING = re.compile(r"(house|senate)_?(\d{4})")
_BLANK = ("", "na", "n/a", ".", "nan", "null")
_SAT, _DID_NOT = r"1(?:[.,]0+)?|true", r"0(?:[.,]0+)?|false"
# The widest published score is 4.3.
_FARTHEST = 10
WHOLE = "The file may be cut off: download it again, and bring it whole."


def read_path(path: Path, context: Context) -> pd.DataFrame | None:
    frame = typed_files.read_if_holds(path, context.place, _SCORE)
    if frame is None:
        return None
    frame = frame.rename(columns=slug).set_axis(frame.index + 1)
    if not _is_header(set(frame.columns)):
        return None
    return _members(dict(frame.items()), context, lambda row: f"{context.place}, row {row}")


def read_grid(grid: Grid, context: Context) -> pd.DataFrame | None:
    table = Table.find(grid, _is_header)
    if table is None:
        return None
    table, _ = table.state_rows(table.need("st", "state"), context)
    columns = {name: table.text(index) for index, name in enumerate(table.slugs)}
    [columns[_SCORE]] = table.numbers([table.need(_SCORE)]).values()
    return _members(columns, context, grid.where)


def _is_header(names: set[str]) -> bool:
    return _SCORE in names and (
        "st_id" in names or {"name", "party"} <= names or any(map(_SITTING.fullmatch, names))
    )


def _members(
    columns: Mapping[str, pd.Series], context: Context, where: Callable[[int], str]
) -> pd.DataFrame:
    people = _people(columns, context, where)
    seats = _seats(columns, context, where)
    rows = seats.join(people, how="inner")
    if rows.empty:
        raise InputError(f"{context.place}: no member sits in any year. Bring the whole file.")
    rows["district"] = list(map(districts.normalize, rows.state.tolist(), rows.district.tolist()))
    rows.loc[rows.state == chambers.NONPARTISAN, "chamber"] = "senate"
    rows = rows.drop_duplicates(["state", "record_id", "year", "chamber"])
    _check_whole(rows, context.place)
    # Most left before the table's first year. They have a score, and a few come back.
    undated = people[~people.index.isin(rows.index) & people.state.isin(rows.state.unique())]
    found = pd.concat([spells.from_years(rows.reset_index(drop=True)), undated], ignore_index=True)
    years = dict.fromkeys(("first_year", "last_year"), "Int32")
    return found.astype(years).assign(release=find_release(context))


def _people(
    columns: Mapping[str, pd.Series], context: Context, where: Callable[[int], str]
) -> pd.DataFrame:
    def refuse(is_bad: pd.Series, cause: Callable[[int], str]) -> None:
        if is_bad.any():
            raise InputError(f"{where(is_bad.idxmax())}: {cause(is_bad.idxmax())}")

    text = {name: _text(columns[name]) for name in _PERSON if name in columns}
    if "state" in text:
        text.setdefault("st", text["state"])
    for name in ("name", "party", "st"):
        if name not in text:
            raise InputError(f'{context.place}: the column "{name}" is missing.')
    states = cells.by_value(text["st"], places.resolve)
    refuse(states.isna(), lambda row: places.complaint(text["st"][row]))
    scores = pd.to_numeric(columns[_SCORE], errors="coerce").astype("float64")
    refuse(
        ~(scores.abs() <= _FARTHEST) & (_text(columns[_SCORE]) != ""),
        lambda row: (
            f"the score is {columns[_SCORE][row]}, and Shor and McCarty's lie between "
            f"-{_FARTHEST} and {_FARTHEST}. Check the scale and the decimal mark."
        ),
    )
    numbered = pd.Series(range(1, len(states) + 1), index=states.index).astype("str")
    people = pd.DataFrame(
        {
            "state": states.astype("str"),
            "record_id": text.get("st_id", numbered).map(cells.plain_whole),
            "career_id": text["u_id"].replace("", None) if "u_id" in text else None,
            "name": text["name"],
            "party": cells.by_value(text["party"], chambers.party_of).astype("str"),
            # Stata keeps single precision, in which 0.661 is 0.66100001.
            "score": scores.round(6),
        }
    )
    people = people[places.are_states(states)].drop_duplicates()
    refuse(people.record_id == "", lambda _: 'the "st_id" is empty. Give every member one.')
    refuse(
        people.duplicated(["state", "record_id"]),
        lambda row: (
            f"two members of {people.state[row]} have the st_id {people.record_id[row]}. "
            "Give each their own."
        ),
    )
    return people


def _seats(
    columns: Mapping[str, pd.Series], context: Context, where: Callable[[int], str]
) -> pd.DataFrame:
    """`year, chamber, district` wherever a member sat, indexed by the member's row."""
    seats = []
    for name, flags in columns.items():
        if not (match := _SITTING.fullmatch(name)):
            continue
        chamber, year = match.groups()
        flags = _text(flags.dropna()).str.lower()
        sat = flags.str.fullmatch(_SAT)
        if len(odd := flags[~sat & (flags != "") & ~flags.str.fullmatch(_DID_NOT)]):
            raise InputError(
                f'{where(odd.index[0])}: {name} is "{odd.iloc[0]}". It must be 1 or blank.'
            )
        rows, named = flags.index[sat], columns.get(f"{chamber[0]}district{year}")
        district = "" if named is None else _text(named[rows])
        seats.append(
            pd.DataFrame({"year": int(year), "chamber": chamber, "district": district}, index=rows)
        )
    if not seats:
        raise InputError(
            f"{context.place}: it has members' scores, but no columns such as house2020 to say "
            "when they sat. Bring the publishers' whole file."
        )
    return pd.concat(seats)


def _check_whole(rows: pd.DataFrame, name: str) -> None:
    """What a release can be checked for with no other file at hand."""
    medians = rows.groupby("party").score.median().reindex(chambers.MAJOR)
    if medians.isna().any():
        raise InputError(
            f"{name}: it has no scored Democrats or no scored Republicans. Write parties as D and "
            "R, and bring the whole file."
        )
    if not medians["democratic"] < 0 < medians["republican"]:
        raise InputError(
            f"{name}: the median Democrat is at {medians['democratic']:.2f} and the median "
            f"Republican at {medians['republican']:.2f}. On Shor and McCarty's scale they lie "
            "below and above zero, so these scores are on another."
        )
    # The file goes state by state, so one that is cut between two rows leaves its last state short.
    counts = rows.groupby(chambers.KEY).size()
    seats = [chambers.size(state, chamber, year) for state, year, chamber in counts.index]
    filled = (counts / np.array(seats, dtype=float)).groupby("state").mean()
    last = rows.state[rows.index == rows.index.max()].iloc[0]
    if filled[last] < 0.95 <= filled.quantile(0.1):
        raise InputError(
            f"{name}: it ends in {last}, whose members fill only {filled[last]:.0%} of the "
            f"seats. {WHOLE}"
        )
    if len(thin := filled.index[filled < 0.8]) and filled.median() >= 0.95:
        raise InputError(f"{name}: it lacks many of the members of {first_few(thin)}. {WHOLE}")


def _text(column: pd.Series) -> pd.Series:
    text = column.astype("str").fillna("").str.strip()
    return text.mask(text.str.lower().isin(_BLANK), "")


def _summary(reading: Reading) -> list[str]:
    rows = reading.rows
    members = len(rows[["state", "record_id"]].drop_duplicates())
    return [
        f"Years: {rows.first_year.min():.0f} to {rows.last_year.max():.0f}. "
        f"States: {rows.state.nunique()}. Members: {members:,}."
    ]


_MEMBERS = pa.schema(
    dict.fromkeys(("release", "state", "record_id", "career_id", "name", "party"), pa.string())
    | {"score": pa.float64(), "chamber": pa.string(), "district": pa.string()}
    | dict.fromkeys(("first_year", "last_year"), pa.int32())
)
KINDS = (
    Kind(
        "member_release",
        "a Shor-McCarty release of members' scores",
        "members",
        {"member_scores": _MEMBERS},
        read_path=read_path,
        read_grid=read_grid,
        summary=_summary,
        release_forms=(".dta", ".tab", ".csv", ".rds"),
    ),
)
