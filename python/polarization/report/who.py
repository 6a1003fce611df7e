"""Who is behind a chamber's figure: who came and went, who is at each end, and how they vote."""

from collections import Counter
from dataclasses import dataclass

from polarization.notices import listed
from polarization.report.changes import direction, shift
from polarization.report.tables import Row, Tables
from polarization.report.words import INVENTED, PARTIES, counted, fixed, in_range, ordinal, percent

_Z_80 = 1.2816
_FEWEST_FOR_MEDIAN = 3
# A year in which this share of a chamber is new follows an election, and not a few vacancies.
_NEW_AFTER_ELECTION = 0.1


@dataclass(frozen=True)
class Who:
    """`names` lists those who left and those who arrived, and `count` says who has a score."""

    paragraphs: list[str]
    names: list[str]
    count: str


def describe_members(tables: Tables, state: str, chamber: str) -> Who:
    members = tables.members[state, chamber]
    moves = tables.of_chamber("seat_changes", state, chamber)
    turnover = tables.of_chamber("chamber_turnover", state, chamber)
    arrivals = Counter(move.year for move in moves if move.event == "arrived")
    waves = [
        year for year, count in arrivals.items() if count >= _NEW_AFTER_ELECTION * len(members)
    ]
    # The larger intake of the last two years, or else the last large one.
    waves.sort(key=lambda year: (arrivals[year] * (year >= members[0].year - 1), year))
    since = waves[-1] if waves else max((move.year for move in moves), default=0)
    events: dict[str, list[str]] = {}
    for move in sorted(moves, key=lambda move: (move.year, move.event != "left", move.name or "")):
        if move.year >= since:
            heading = "Gone by" if move.event == "left" else "New in"
            events.setdefault(f"{heading} {move.year}", []).append(_named(move, move.how))
    paragraphs = [
        *(_turnover(row) for row in turnover if row.year == since),
        _ends(members),
        _voting(tables.of_chamber("chamber_voting", state, chamber), members[0].year),
    ]
    return Who(
        [INVENTED * tables.is_sample + text for text in paragraphs if text],
        [f"{heading}: {', '.join(names)}." for heading, names in events.items()],
        _count(members),
    )


def standing(tables: Tables, member: Row) -> str:
    """Where a member stands, in a sentence that follows their name."""
    role = f"a {PARTIES[member.party]} in" if member.party in PARTIES else "a member of"
    district = f" (district {member.district})" if member.district else ""
    text = f", {role} the {tables.names[member.state, member.chamber]}{district} in {member.year}, "
    if (score := member.current_score) is None:
        return f"{text}has no score. {member.reason or ''}".strip()
    reach = _Z_80 * (member.current_sd or 0)
    text += f"has an estimated score of {fixed(score)}{in_range(score - reach, score + reach)}."
    if member.party_rank is not None:
        own = tables.members[member.state, member.chamber]
        peers = sum(other.party == member.party and other.party_rank is not None for other in own)
        if peers > 1:
            text += (
                f" That is {ordinal(member.party_rank)} from the left among the chamber's "
                f"{peers} {PARTIES[member.party]}s with a score"
                f"{in_range(member.party_rank_lower_80, member.party_rank_upper_80, ordinal)}."
            )
    if member.basis == "published":
        text += (
            f" Their published score, in release {member.member_release}, is {fixed(member.score)}."
        )
    return text + " These numbers are invented." * tables.is_sample


def _named(member: Row, how: str | None = None) -> str:
    notes = ", ".join(filter(None, [PARTIES.get(member.party, "")[:1], how]))
    return f"{member.name} ({notes})" if notes else member.name


def _by_party(members: list[Row]) -> str:
    counts = Counter(PARTIES.get(member.party, "other member") for member in members)
    return listed(counted(counts[name], name) for name in sorted(counts))


def _count(members: list[Row]) -> str:
    unscored = [member for member in members if member.current_score is None]
    voted = sum(member.basis == "votes" for member in members)
    some = f"{len(members) - len(unscored)} of the" if unscored else "all"
    text = f"We can score {some} {len(members)} members listed for {members[0].year}"
    text += f", {voted} of them from votes alone" * (voted > 0)
    if not any(member.party in PARTIES for member in unscored):
        return f"{text}."
    return f"{text}. That leaves out {_by_party(unscored)}."


def _turnover(row: Row) -> str:
    def scored(event: str) -> str:
        members, known, middle = (
            vars(row)[f"{x}_{event}"] for x in ("members", "scored", "median")
        )
        is_fair = known >= max(_FEWEST_FOR_MEDIAN, members / 2)
        among = f" among the {known} scored" * (known < members)
        return f" (median score {fixed(middle)}{among})" if is_fair else ""

    text = (
        f"Between {row.year - 1} and {row.year}, {counted(row.members_left, PARTIES[row.party])} "
        f"left{scored('left')} and {row.members_arrived or 'none'} arrived{scored('arrived')}."
    )
    if row.median_change is None or not row.members_left + row.members_arrived:
        return text
    if not direction(Row(change=row.median_change, **vars(row))):
        return f"{text} That had no clear effect on the party's median."
    least, most = sorted(map(abs, (row.lower_80 or 0, row.upper_80 or 0)))
    moved = "an estimated " * (row.status != "published") + shift(row.median_change)
    return f"{text} That moved the party's median {moved}{in_range(least, most)}."


def _ends(members: list[Row]) -> str:
    """Nobody is named for a side where most of their party have no score."""
    scored = [member for member in members if member.current_score is not None]
    listed_in, scored_in = (Counter(member.party for member in own) for own in (members, scored))
    ends = {"left": scored[0], "right": scored[-1]} if len(scored) > 1 else {}
    ends = {side: m for side, m in ends.items() if 2 * scored_in[m.party] >= listed_in[m.party]}
    named = (
        f"{_named(m)} furthest {side}, at {fixed(m.current_score)}" for side, m in ends.items()
    )
    doubts = any((m.party_rank_lower_80 or 0) != m.party_rank_upper_80 for m in ends.values())
    return (
        f"Of the {len(scored)} members with a score, we put {', and '.join(named)}"
        f"{', though the order is not certain' * doubts}."
    ) * bool(ends)


def _voting(years: list[Row], last: int) -> str:
    """The latest whole year of the last two, or else the latest year."""
    known = [row for row in years if row.party_line_share is not None and row.year <= last]
    if not known:
        return ""
    row = max(known, key=lambda row: (not row.is_partial and row.year >= last - 1, row.year))
    return (
        f"In {row.year}, most Democrats opposed most Republicans on {row.party_line_votes:,} of "
        f"{row.roll_calls:,} contested floor votes ({percent(row.party_line_share)}). "
        + "We hold only part of that year's votes. " * row.is_partial
        + "The share depends on what reaches the floor."
    )
