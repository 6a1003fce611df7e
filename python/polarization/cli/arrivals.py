"""Whom `add` takes for a returning member and whom for new, by the build's own linker."""

from collections.abc import Hashable

import pandas as pd

from polarization.people.identity import count_names, identify
from polarization.sources import spells
from polarization.sources.legislatures import Verdict
from polarization.sources.store.inputs import Inputs

# With more, the names of all who return would bury the rest of the summary.
_MOST_STATES_NAMED = 3


def describe(inputs: Inputs, verdict: Verdict) -> list[str]:
    """For each chamber of a file that `verdict` judges, without those who merely stay on."""
    states = {state for state, _, _ in verdict.rosters}
    known = inputs.seating.legislatures.rosters
    scores = inputs.frame("member_scores")
    if scores.empty and not any(state in states for state, _, _ in known):
        return ["No stored file names these states' members, so all of them count as new."]
    standing = [rows for key, rows in (known | verdict.rosters).items() if key[0] in states]
    people = _linked(pd.concat(standing, ignore_index=True), scores, inputs.frame("link_overrules"))
    lines = []
    for state, year, chamber in verdict.rosters:
        rows = people[(people.state == state) & (people.year == year) & (people.chamber == chamber)]
        rows = rows[~rows.name.isin(verdict.holdovers.get((state, year, chamber), []))]
        before = people[
            (people.state == state) & (people.year == year - 1) & (people.chamber == chamber)
        ]
        holders = before.dropna(subset="district").drop_duplicates("district", keep=False)
        rows = rows.assign(follows=rows.district.map(holders.set_index("district").name))
        returning, new = rows[rows.is_returning], rows[~rows.is_returning]
        lines.append(f"{state} {chamber}, {year}: {len(returning)} returning, {len(new)} new.")
        if len(states) > _MOST_STATES_NAMED:
            returning = returning[returning.is_respelt]
        for label, found in {"Returning": returning, "New": new}.items():
            if len(found):
                lines.append(f"  {label}: {'; '.join(map(_shown, found.to_dict('records')))}.")
    return [
        *lines,
        "A returning member who shows as new is misspelt: mend the name, and add again.",
    ]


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
    """A name, with whoever it was taken for, was nearly taken for, or replaces."""
    name, match = row["name"], row["match_name"]
    if row["is_returning"]:
        return f"{name} (as {match})" if row["is_respelt"] else str(name)
    if isinstance(match, str):
        return f"{name} (not taken for {match}: {row['reason']})"
    return f"{name} (replaces {row['follows']})" if isinstance(row["follows"], str) else str(name)
