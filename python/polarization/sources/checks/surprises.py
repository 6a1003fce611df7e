"""What is seldom true of a chamber's roster. Each function says why this one surprises, if so."""

from collections.abc import Iterator, Mapping

from polarization.sources import chambers, election_calendar
from polarization.sources.checks.known import Known
from polarization.sources.checks.seating import Seating, by_state, described, latest, switch
from polarization.sources.checks.verdict import Held, Surprise
from polarization.sources.publishers.rosters import COUNTED_ON
from polarization.sources.tabular.context import first_few

# These bounds are from the rosters of 2020 to 2026.
# Replacements from May to January never brought a chamber three newcomers and this share. An
# election brought every house more, and every senate at least one.
_LEAST_NEW, _LEAST_SHARE = 3, 0.07
# A senate is small, so it takes this share to outweigh a house that has not changed.
_PLAIN_SHARE = 0.2
# Term limits can replace a chamber in six years. Within four, a third of it has always stayed.
_MOST_YEARS_APART, _LEAST_KNOWN = 4, 0.15
# No more changed sides in one chamber and year.
_MOST_SWITCHES, _MOST_SHARE_SWITCHING = 3, 0.02
# From one year to the next, a chamber lost at most three members or 4% of its seats.
_MOST_LOST, _MOST_SHARE_LOST = 3, 0.05
_OR_OURS = "If a roster that you added before is the wrong one, `polarization remove` it."


def found_in(seating: Seating, held: Held, is_list: bool) -> Iterator[tuple[Surprise, str]]:
    causes = {
        Surprise.STRANGERS: _strangers(seating, held),
        Surprise.SWITCHES: _switches(seating),
        Surprise.VACANCIES: _vacancies(seating, is_list),
        Surprise.RETURNS: _returns(seating, is_list),
        Surprise.TURNOVER: _early_winners(seating),
    }
    return ((surprise, cause) for surprise, cause in causes.items() if cause)


def _strangers(seating: Seating, held: Held) -> str:
    standing = seating.past.standing
    years = [year for year, chamber in standing if chamber == seating.chamber]
    nearest = min(years, key=lambda year: abs(year - seating.year), default=0)
    if abs(nearest - seating.year) > _MOST_YEARS_APART:
        return ""
    sitting = Known(m for (year, _), own in standing.items() if year == nearest for m in own)
    known, members = sitting.count(seating.named), len(seating.named)
    if known >= int(_LEAST_KNOWN * members):
        return ""
    count, home = max(
        (Known(rosters.get((nearest, seating.chamber), [])).count(seating.named), state)
        for state, rosters in by_state(held.table("rosters")).items()
    )
    elsewhere = f" {count} of them sit in {home}." * (count > members / 2)
    return (
        f"nearly nobody in it is known in {seating.state}: {known} of the {members} in its "
        f"{seating.chamber} are in that state's roster of {nearest}.{elsewhere} Check the state "
        f"and the names. {_OR_OURS}"
    )


def _switches(seating: Seating) -> str:
    """A party that any of the chamber's rosters gives the member is no contradiction."""
    rosters = (*seating.past.standing.items(), *seating.past.fed.items())
    known = Known(member for (_, of), own in rosters if of == seating.chamber for member in own)
    crossing = [
        switch(was, member)
        for member in seating.named
        if member.party in chambers.MAJOR
        and member.party not in {other.party for other in known.like(member)}
        for was in [other for other in known.like(member) if other.party in chambers.MAJOR][:1]
    ]
    if len(crossing) <= max(_MOST_SWITCHES, _MOST_SHARE_SWITCHING * seating.seats):
        return ""
    return (
        f"{len(crossing)} members of {seating.title} would change party: "
        f"{first_few(crossing, 40)}. Its parties may be swapped or wrong, or a row out of step: "
        f"check that column. {_OR_OURS}"
    )


def _vacancies(seating: Seating, is_list: bool) -> str:
    """A list can name its open seats. A feed cannot, and may have been gathering them all year."""
    fuller = len(seating.before) or (seating.seats if is_list else 0)
    allowed = _MOST_LOST if is_list else max(_MOST_LOST, _MOST_SHARE_LOST * seating.seats)
    if min(fuller, seating.seats) - len(seating.members) <= allowed:
        return ""
    stored = f", where the stored roster has {fuller}" * bool(seating.before)
    advice = ' Give each open seat a row with the name "undecided".' * is_list
    return (
        f"it gives {len(seating.members)} of the {seating.seats} seats of {seating.title} in "
        f"{seating.year}{stored}, so it may be cut off.{advice}"
    )


def _returns(seating: Seating, is_list: bool) -> str:
    """An old list, given for a new year, brings back those who have left and hardly anyone else."""
    back = seating.coming_back
    # Vacancies are often filled by former members, and a feed gathers them over months.
    least = 1 if seating.elections_since(seating.before_year) else 2 if is_list else 4
    if len(back) < least or 2 * len(back) <= len(seating.coming):
        return ""
    return (
        f"{len(back)} of the {len(seating.coming)} who would come to {seating.title} in "
        f"{seating.year} had left it: {first_few(map(described, back), 20)}. This looks like the "
        "list of an earlier year."
    )


def _early_winners(seating: Seating) -> str:
    """Winners given under the year of their election would replace those who sat in it."""
    year, as_of = seating.year, seating.members[0].as_of
    if (
        seating.before_year != year
        or not election_calendar.votes_in(seating.state, seating.chamber, year)
        or not _shows_election(len(seating.coming), len(seating.named))
        or (as_of and as_of <= election_calendar.day(year))
    ):
        return ""
    return (
        f"{len(seating.coming)} of the {len(seating.named)} members of {seating.title} are not in "
        f"the stored roster of {year}. If they won that year's election, they sit in {year + 1}: "
        f'give that year. If they did sit in {year}, give its date in a column "as_of".'
    )


def _shows_election(new: int, members: int) -> bool:
    return new >= max(_LEAST_NEW, _LEAST_SHARE * members)


def outgoing(seatings: Mapping[str, Seating], partial: set[str]) -> dict[str, str]:
    """Which of a state's chambers have had an election, and still list the members from before.

    `partial` are those for which a list gave only the seats that were up.
    """
    new, since = {}, {}
    for chamber, seating in seatings.items():
        year, last = latest(seating.past.standing, chamber, seating.year - 1)
        if last and (elections := seating.elections_since(year)):
            new[chamber], since[chamber] = len(Known(last).lacks(seating.named)), (year, elections)
    is_new = {
        chamber: count > 0
        if chamber in partial
        else _shows_election(count, len(seatings[chamber].named))
        for chamber, count in new.items()
    }
    if len(new) == 2 and not partial:
        senate = seatings["senate"]
        if not is_new["house"]:
            is_new["senate"] &= new["senate"] >= _PLAIN_SHARE * len(senate.named)
        elif _may_hardly_change(senate, since["senate"][1][-1]):
            is_in_session = str(senate.members[0].as_of or "") >= f"{senate.year}-{COUNTED_ON}"
            is_new["senate"] = new["senate"] > 0 or is_in_session
    return {
        chamber: f"The {seating.state} {chamber} had an election in {since[chamber][1][-1]}, yet "
        f"{new[chamber]} of its {len(seating.named)} members are new since {since[chamber][0]}: "
        f"this is the outgoing legislature, not that of {seating.year}."
        for chamber, seating in seatings.items()
        if not is_new.get(chamber, True)
    }


def _may_hardly_change(senate: Seating, election: int) -> bool:
    """With few seats up, or all of them only two years after the last time."""
    is_staggered = election_calendar.classes(senate.state, "senate", election) > 1
    return is_staggered or election_calendar.votes_in(senate.state, "senate", election - 2)
