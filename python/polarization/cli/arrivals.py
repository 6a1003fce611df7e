"""Where the build's own linker reads a name in a list otherwise than it is written."""

from collections.abc import Hashable

import pandas as pd

from polarization.people.identity import count_names, identify
from polarization.sources import spells
from polarization.sources.chambers import KEY
from polarization.sources.store.door import Record, Store


def describe(store: Store, record: Record) -> list[str]:
    """For each chamber of a new file, how many the linker has seen before, and its close calls."""
    given = store.rows("rosters", [record]).to_table().to_pandas()
    states = list(given.state.unique())
    known, scores = store.frame("rosters", states), store.frame("member_scores")
    if scores.empty and known.empty:
        return ["No stored file names these states' members, so all of them count as new."]
    rosters = pd.concat([known, given], ignore_index=True)
    rosters = rosters[rosters.precedence == rosters.groupby(KEY).precedence.transform("max")]
    people = _linked(rosters, scores, store.frame("link_overrules"))
    lines = []
    for (state, year, chamber), rows in people[people.source_file == record.file.name].groupby(KEY):
        returning, new = rows[rows.is_returning], rows[~rows.is_returning]
        lines.append(
            f"{state} {chamber}, {year}: {len(returning)} have sat before, {len(new)} new."
        )
        close = pd.concat([returning[returning.is_respelt], new.dropna(subset="match_name")])
        if len(close):
            lines.append(f"  Check: {'; '.join(map(_shown, close.to_dict('records')))}.")
    return [*lines, "Someone who both leaves and comes is misspelt: mend the name, and add again."]


def _linked(rosters: pd.DataFrame, scores: pd.DataFrame, overrules: pd.DataFrame) -> pd.DataFrame:
    """The rosters' rows with their links, from the inputs that `learn_people` gets in a build."""
    release = scores.release.max() if len(scores) else "none"
    # As int_roster_members does.
    rosters = rosters.sort_values(["chamber", "district", "party"])
    namesakes = rosters.groupby(["state", "year", "name"]).name
    number = (":" + (namesakes.cumcount() + 1).astype("str")).where(
        namesakes.transform("size") > 1, ""
    )
    by_name = rosters.state + ":" + rosters.name + number
    rosters = rosters.assign(member_release=release, roster_id=rosters["id"].fillna(by_name))
    members = _linkable(scores[scores.release == release], rosters.year.min())
    members = members.assign(member_release=release)
    # As int_named_people does.
    named, id_ = (members, "record_id") if len(members) else (rosters, "roster_id")
    names = count_names(named.sort_values("year").drop_duplicates(["state", id_]))
    links = identify(members, rosters, overrules, names)["links"]
    links = pd.DataFrame(links.to_numpy(object, na_value=None), columns=links.columns)
    rows = rosters.merge(links, on=["state", "roster_id"])
    rows = rows[rows.year.between(rows.first_year, rows.last_year)]
    rows = rows.assign(is_returning=(rows.status == "linked") | (rows.first_year < rows.year))
    is_matched = rows.match_name.notna() & (rows.first_year == rows.year)
    return rows.assign(is_respelt=is_matched & (rows.match_name != rows.name)).sort_values("name")


def _linkable(release: pd.DataFrame, first_roster: int) -> pd.DataFrame:
    """As int_linkable_members does."""
    dated = spells.to_years(release)
    years = dated.groupby(["state", "record_id"]).year
    is_end = (dated.year == years.transform("min")) | (dated.year == years.transform("max"))
    careers = (dated.state + dated.career_id).dropna()
    undated = release[
        release.first_year.isna() & ~(release.state + release.career_id).isin(careers)
    ]
    undated = undated.assign(year=undated.state.map(dated.groupby("state").year.min() - 1))
    return pd.concat([dated[is_end | (dated.year >= first_roster)], undated]).astype({"year": int})


def _shown(row: dict[Hashable, object]) -> str:
    """A name, with whoever it was taken for, or nearly taken for."""
    name, match = row["name"], row["match_name"]
    if row["is_returning"]:
        return f"{name} (as {match})"
    return f"{name} (not taken for {match}: {row['reason']})"
