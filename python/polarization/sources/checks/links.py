"""Do a user's corrections to links name people whom we hold?"""

import pandas as pd

from polarization.common.errors import InputError
from polarization.sources.checks.known import Known, Member
from polarization.sources.checks.verdict import Held, Verdict
from polarization.sources.kind import Reading
from polarization.sources.tabular.context import Stated, first_few


def check(reading: Reading, stated: Stated, held: Held) -> Verdict:
    """Both people must be on disk and in one state, and two who sat together cannot be one."""
    rosters, members, rows = held.frame("rosters"), held.frame("member_scores"), reading.rows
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
    ruled = {*rows.openstates_id, *held.frame("link_overrules").openstates_id}
    for release, id_, state, record in rows.dropna().to_numpy():
        is_named = (members.release == release) & (members.record_id == record)
        member = members[is_named & (members.state == state)].assign(id=None)
        of_state = rosters[rosters.state == state]
        if holder := _holder(member, of_state, id_, ruled):
            raise InputError(
                f"{reading.name}: {state}-{record} is {holder}, who sits beside {id_} and would "
                f"lose their score. Check the id. If it is right, correct {holder} too."
            )
    return Verdict(notes=void_notes(rows, members))


def _holder(member: pd.DataFrame, rosters: pd.DataFrame, id_: str, ruled: set[str]) -> str | None:
    """Someone in a roster with the claimant who is plainly that member, as the claimant is not."""
    known, claimant = Known(_members(member)), rosters[rosters["id"] == id_]
    if known.count(_members(claimant)):
        return None
    beside = rosters[rosters.year.isin(claimant.year) & ~rosters["id"].isin(ruled)]
    # They may have had the member's seat or name in another year.
    others = rosters[rosters["id"].isin(beside["id"].dropna()) | rosters.index.isin(beside.index)]
    fitting = others[[bool(known.like(other)) for other in _members(others)]]
    return next(iter(fitting.name), None)


def _members(rows: pd.DataFrame) -> list[Member]:
    cells = rows[["name", "party", "chamber", "district", "id"]].to_numpy(object, na_value=None)
    return [Member(*row) for row in cells.tolist()]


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
