"""A user's corrections to the links between rosters and a member release."""

import re

import pandas as pd
import pyarrow as pa

from polarization.common.errors import InputError
from polarization.sources.kind import Kind, Reading, Stored
from polarization.sources.publishers.shor_mccarty import RELEASE
from polarization.sources.tabular import cells, checks
from polarization.sources.tabular.context import Context, first_few
from polarization.sources.tabular.grid import Grid
from polarization.sources.tabular.table import Table
from polarization.sources.turnover import Known, members_of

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


def _check(reading: Reading, stored: Stored) -> list[str]:
    """Both people must be on disk and in one state, and two who sat together cannot be one."""
    rosters, members, rows = stored("rosters"), stored("member_scores"), reading.rows
    states = dict(rosters[["id", "state"]].drop_duplicates().to_numpy())
    records = members[["release", "state", "record_id"]].drop_duplicates()
    known = set(records.itertuples(index=False, name=None))
    for release, id_, state, record in rows.to_numpy():
        cause = ""
        if release not in set(records.release):
            cause = f"there is no member release {release} in data/raw/members. Add it first"
        elif id_ not in states:
            cause = f"no roster has the id {id_}. Copy it from member_links"
        elif pd.notna(record) and (release, state, record) not in known:
            cause = f"release {release} has no member {state}-{record}. See legislator_scores"
        elif pd.notna(record) and state != states[id_]:
            cause = f"{id_} sits in {states[id_]}, and {state}-{record} in {state}"
        if cause:
            raise InputError(f"{reading.name}: {cause}.")
    years = rosters[["id", "year"]].drop_duplicates().rename(columns={"id": "openstates_id"})
    claims = rows.dropna().merge(years)
    twice = claims[claims.duplicated(["member_release", "state", "record_id", "year"])]
    for claim in twice.itertuples():
        raise InputError(
            f"{reading.name}: two people who both sit in {claim.year} are the same as "
            f"{claim.state}-{claim.record_id}. Keep one of them."
        )
    ruled = {*rows.openstates_id, *stored("link_overrules").openstates_id}
    for release, id_, state, record in rows.dropna().to_numpy():
        is_named = (members.release == release) & (members.record_id == record)
        member = members[is_named & (members.state == state)].assign(id=None)
        of_state = rosters[rosters.state == state]
        if holder := _holder(member, of_state, id_, ruled):
            raise InputError(
                f"{reading.name}: {state}-{record} is {holder}, who sits beside {id_} and would "
                f"lose their score. Check the id. If it is right, correct {holder} too."
            )
    return void_notes(rows, members)


def _holder(member: pd.DataFrame, rosters: pd.DataFrame, id_: str, ruled: set[str]) -> str | None:
    """Someone in a roster with the claimant who is plainly that member, as the claimant is not."""
    known, claimant = Known(members_of(member)), rosters[rosters["id"] == id_]
    if known.count(members_of(claimant)):
        return None
    beside = rosters[rosters.year.isin(claimant.year) & ~rosters["id"].isin(ruled)]
    # They may have had the member's seat or name in another year.
    others = rosters[rosters["id"].isin(beside["id"].dropna()) | rosters.index.isin(beside.index)]
    fitting = others[[bool(known.like(other)) for other in members_of(others)]]
    return next(iter(fitting.name), None)


def void_notes(overrules: pd.DataFrame, members: pd.DataFrame) -> list[str]:
    """A correction holds for one release, and today's figures rest on the newest."""
    newest = members.release.max() if len(members) else ""
    renewed = overrules.openstates_id[overrules.member_release == newest]
    void = overrules[(overrules.member_release < newest) & ~overrules.openstates_id.isin(renewed)]
    if void.empty:
        return []
    return [
        f"Member release {newest} makes void the corrections to links for earlier releases, whose "
        f"ids mean nothing in it: {first_few(void.openstates_id)}. Look these people up in "
        f"member_links, and correct them again for {newest}."
    ]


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
        check=_check,
    ),
)
