"""Who is behind a chamber's figure: who came and went, who is at each end, and how they vote."""

from collections import Counter
from dataclasses import dataclass

from polarization.notices import listed
from polarization.report.changes import shift, way_of
from polarization.report.majority import voting
from polarization.report.member_rows import Member, Move, Split, Turnover
from polarization.report.roll_calls import heading
from polarization.report.tables import Tables
from polarization.report.words import INVENTED, PARTIES, counted, fixed, in_range, ordinal, signed

_MOST_NAMED = 4
_FEWEST_FOR_MEDIAN = 3
# A year in which this share of a chamber is new follows an election, and not a few vacancies.
_NEW_AFTER_ELECTION = 0.1


@dataclass(frozen=True)
class Who:
    """`names` lists those who left and those who arrived, and `count` says who has a score."""

    paragraphs: list[str]
    names: list[str]
    count: str
    # The votes that most split the larger party: what leads them, and each one's id and words.
    split: str
    splits: list[tuple[str, str]]


def describe_members(tables: Tables, state: str, chamber: str) -> Who:
    members = tables.members[state, chamber]
    moves = tables.recent_moves.get((state, chamber), [])
    turnover = tables.recent_turnover.get((state, chamber), [])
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
            label = "Gone by" if move.event == "left" else "New in"
            events.setdefault(f"{label} {move.year}", []).append(_named(move, move.how))
    how_they_vote, splits = voting(tables, state, chamber, members[0].year)
    paragraphs = [
        *(_turnover(row) for row in turnover if row.year == since),
        f"{_end(members, 'democratic', 'left')} {_end(members, 'republican', 'right')}".strip(),
        how_they_vote,
    ]
    return Who(
        [INVENTED * tables.is_sample + text for text in paragraphs if text],
        [f"{label}: {', '.join(names)}." for label, names in events.items()],
        _count(members),
        "".join(f"The votes that most split the {PARTIES[call.party]}s:" for call in splits[:1]),
        [(call.roll_call_id, _split(call)) for call in splits],
    )


def _split(call: Split) -> str:
    yeas, nays = call.sides(call.party)
    return f"{heading(call)} {yeas} yea, {nays} nay."


def _named(member: Member | Move, how: str | None = None) -> str:
    notes = ", ".join(filter(None, [PARTIES.get(member.party or "", "")[:1], how]))
    return f"{member.name} ({notes})" if notes else str(member.name)


def _by_party(members: list[Member]) -> str:
    counts = Counter(PARTIES.get(member.party or "", "other member") for member in members)
    return listed(counted(counts[name], name) for name in sorted(counts))


def _count(members: list[Member]) -> str:
    unscored = [member for member in members if member.current_score is None]
    voted = sum(member.basis == "votes" for member in members)
    some = f"{len(members) - len(unscored)} of the" if unscored else "all"
    text = f"We can score {some} {len(members)} members listed for {members[0].year}"
    text += f", {voted} of them from votes alone" * (voted > 0)
    if not any(member.party in PARTIES for member in unscored):
        return f"{text}."
    return f"{text}. That leaves out {_by_party(unscored)}."


def _turnover(row: Turnover) -> str:
    def scored(members: int, known: int, middle: float | None) -> str:
        is_fair = known >= max(_FEWEST_FOR_MEDIAN, members / 2)
        among = f" among the {known} scored" * (known < members)
        return f" (median score {fixed(middle)}{among})" if is_fair else ""

    left = scored(row.members_left, row.scored_left, row.median_left)
    arrived = scored(row.members_arrived, row.scored_arrived, row.median_arrived)
    text = (
        f"Between {row.year - 1} and {row.year}, {counted(row.members_left, PARTIES[row.party])} "
        f"left{left} and {row.members_arrived or 'none'} arrived{arrived}."
    )
    if row.median_change is None or not row.members_left + row.members_arrived:
        return text
    if not way_of(row.median_change, row.lower_80, row.upper_80):
        is_unseen = 2 * row.scored_arrived < row.members_arrived
        why = (
            f", since we can score {row.scored_arrived or 'none'} of those who arrived" * is_unseen
        )
        bounds = in_range(row.lower_80, row.upper_80, signed)
        return f"{text} We cannot tell which way that moved the party's median{bounds}{why}."
    least, most = sorted(map(abs, (row.lower_80 or 0, row.upper_80 or 0)))
    moved = "an estimated " * (row.status != "published") + shift(row.median_change)
    return f"{text} That moved the party's median {moved}{in_range(least, most)}."


def _end(members: list[Member], party: str, side: str) -> str:
    """Nobody is named for a side where most of its party have no score."""
    own = [member for member in members if member.party == party]
    unscored = sum(member.current_score is None for member in own)
    named = sorted(
        (m for m in own if m.outermost), key=lambda member: member.rank_from_outside or 0
    )
    if not own:
        return ""
    if not named or 2 * unscored > len(own):
        return f"We cannot tell who is furthest {side}."
    if named[0].outermost == "furthest":
        end, rivals = named[0], [_named(member) for member in named[1:]]
        bounds = end.party_rank_lower_80 or 0, end.party_rank_upper_80 or 0
        reach = bounds[1] if side == "left" else end.peers + 1 - bounds[0]
        but = "though the order is not certain"
        if len(rivals) < _MOST_NAMED:
            but = f"though {listed(rivals, 'or')} might be"
        return (
            f"We put {_named(end)} furthest {side}, at {fixed(end.current_score)}"
            f"{in_range(1, reach, ordinal)}, which fits this term's votes"
            f"{f', {but}' * bool(rivals)}."
        )
    if len(named) > _MOST_NAMED:
        return f"We cannot tell who is furthest {side}."
    beyond = f" So might {counted(unscored, PARTIES[party])} with no score." * bool(unscored)
    return (
        f"We cannot name one member as furthest {side}: "
        f"{listed(map(_named, named), 'or')} might be.{beyond}"
    )
