"""Set a roster, a feed or a list of winners against the stored rosters, chamber by chamber."""

from dataclasses import replace
from itertools import groupby

import pyarrow as pa

from polarization.common.errors import InputError
from polarization.sources import chambers
from polarization.sources.checks import seats, surprises
from polarization.sources.checks.holdovers import holdovers, shared_by_mistake, with_known_holders
from polarization.sources.checks.known import Known, Member
from polarization.sources.checks.seating import Past, Seating, by_party, by_state, latest
from polarization.sources.checks.verdict import Held, Surprise, Verdict
from polarization.sources.kind import Reading
from polarization.sources.publishers import rosters
from polarization.sources.tabular.context import Stated, first_few

ROSTERS = rosters.ROSTERS.append(pa.field("is_user_supplied", pa.bool_()))
# With more states than this, or from a feed, the effect names only the first few people.
_MOST_STATES_NAMED, _FEW = 3, 12


def check(reading: Reading, stated: Stated, held: Held) -> Verdict:
    given = by_state(reading.tables["rosters"])
    if not given:
        # Without names it is a table of seats.
        return seats.check(reading, stated, held) if len(reading.rows) else Verdict()
    is_brief = stated.is_fetched or len(given) > _MOST_STATES_NAMED
    judge = _Judge(stated, held, reading.kind.name == "member_list", _FEW if is_brief else 500)
    for state, own in given.items():
        past = Past.of(state, held)
        for year, keys in groupby(own, key=lambda key: key[0]):
            judge.take({of: Seating(past, year, of, own[year, of]) for _, of in keys})
    verdict = judge.verdict
    if judge.outgoing:
        verdict.left_out += _of_outgoing(judge.outgoing, stated)
    if not judge.standing and not stated.is_fetched:
        raise InputError(f"{reading.name}: {' '.join(verdict.faults + verdict.left_out)}")
    if not (judge.standing or judge.fed):
        verdict.unused = " ".join(verdict.faults + verdict.left_out)
    verdict.tables = {"rosters": _table(judge.standing), "feeds": _table(judge.fed)}
    if "seats" in reading.tables:
        rows = [_seats(seating) for seating in judge.standing]
        verdict.tables["seats"] = pa.Table.from_pylist(rows, seats.SEATS)
    return verdict


class _Judge:
    def __init__(self, stated: Stated, held: Held, is_list: bool, most_named: int) -> None:
        self._stated, self._held, self._is_list, self._most = stated, held, is_list, most_named
        self.verdict = Verdict(is_new=not stated.is_fetched)
        self.standing: list[Seating] = []
        # What a feed gave, for the next to be compared with, whether or not it stands.
        self.fed: list[Seating] = []
        self.outgoing: dict[str, str] = {}

    def take(self, given: dict[str, Seating]) -> None:
        """One state's chambers in one year, since each is evidence for the other."""
        sound, partial = {}, set()
        for chamber, seating in given.items():
            try:
                sound[chamber] = self._whole(seating)
            except InputError as fault:
                self.verdict.faults.append(str(fault))
                continue
            if len(sound[chamber].members) > len(seating.members):
                partial.add(chamber)
        is_confirmed = Surprise.REELECTED in self._stated.confirmed
        outgoing = {} if is_confirmed else surprises.outgoing(sound, partial)
        for chamber, seating in sound.items():
            if self._stated.is_fetched and seating.before and seating.before[0].is_user_supplied:
                if self._yields_to_list(seating):
                    continue
                if seating.before_year == seating.year and not seating.coming:
                    outgoing.pop(chamber, None)
            if cause := outgoing.get(chamber) or self._too_soon(seating):
                self.outgoing[f"{seating.state} {chamber}"] = cause
            else:
                self._stand(seating, not self._stated.is_fetched)
                self._feed(seating)

    def _whole(self, seating: Seating) -> Seating:
        """The chamber with those who stay on, and one member a seat. Raises if it is doubtful."""
        if seating.chamber not in chambers.chambers_of(seating.state):
            raise InputError(f"{seating.state} has no {seating.chamber}.")
        if self._is_list:
            kept, note = holdovers(seating, self._stated.confirmed)
            as_of = seating.members[0].as_of
            kept = [member._replace(as_of=as_of) for member in kept]
            seating = replace(seating, members=seating.members + kept)
            self.verdict.notes += filter(None, [note])
            _refuse_impossible(seating)
        elif 0 < len(shared := shared_by_mistake(seating)) < len(seating.before) / 4:
            seating = replace(seating, members=with_known_holders(seating, shared))
            self.verdict.notes.append(
                f"Warning: {seating.title} has one member a district, and it gives more for: "
                f"{first_few(shared)}. We keep the known holder or, with none, leave the seat open."
            )
        for surprise, cause in surprises.found_in(seating, self._held, self._is_list):
            if surprise not in self._stated.confirmed:
                raise InputError(f"{cause} {surprise.way_out}")
        return seating

    def _too_soon(self, seating: Seating) -> str:
        """With nothing to compare a feed with, only time shows that the winners are in it."""
        day, year = self._stated.fetched_on, seating.year
        elections = seating.elections_since(seating.before_year)
        if (
            not day
            or self._stated.year
            or str(day) >= f"{year}-{rosters.COUNTED_ON}"
            or year - 1 not in elections
            or (seating.before and len(elections) == 1)
        ):
            return ""
        return f"No stored roster shows whether {seating.title} has turned over for {year}."

    def _yields_to_list(self, feed: Seating) -> bool:
        """A user's list stands until the feed agrees with it, or shows a later change."""
        if feed.elections_since(feed.before_year) or feed.changes_nobody:
            return False
        listed = f"list of {feed.title} for {feed.before_year}"
        differing = first_few(str(m.name) for m in feed.leaving + [m for _, m in feed.switching])
        year, last_fed = latest(feed.past.fed, feed.chamber, feed.year)
        if last_fed and feed.elections_since(year):
            # It is the first since the election, and may still have some whom the winners beat.
            known, day = Known(last_fed), str(self._stated.fetched_on or "")
            is_early = day < f"{feed.year}-{rosters.COUNTED_ON}"
            if not (is_early and known.lacks(feed.leaving) and known.count(feed.coming)):
                return False
        elif last_fed and _shows_later_change(feed, last_fed):
            if differing:
                self.verdict.notes.append(
                    f"Warning: Open States shows a later change, and so replaces your {listed}. "
                    "Check the effect, and add your correction again if it still holds."
                )
            return False
        else:
            self._feed(feed)
            self.verdict.is_new |= not last_fed
            if feed.before_year < feed.year:
                self._stand(replace(feed, members=feed.before), True)
        self.verdict.left_out.append(
            f"Your {listed} stands, since Open States neither agrees with "
            f"it nor shows a later change.{f' They differ on: {differing}.' * bool(differing)}"
        )
        return True

    def _stand(self, seating: Seating, is_user_supplied: bool) -> None:
        members = [m._replace(is_user_supplied=is_user_supplied) for m in seating.named]
        is_same = seating.before_year == seating.year and _who(members) == _who(seating.before)
        if not (is_same and self._stated.is_fetched):
            self.verdict.effect += seating.effect(self._most)
        self.verdict.is_new |= not is_same
        self.standing.append(replace(seating, members=members))
        seating.past.standing[seating.year, seating.chamber] = members

    def _feed(self, seating: Seating) -> None:
        if self._stated.is_fetched:
            self.fed.append(seating)


def _shows_later_change(feed: Seating, last_fed: list[Member]) -> bool:
    """Whether it differs from the user's list in some way in which the last feed did not."""
    known = Known(last_fed)
    return bool(
        known.lacks(feed.coming)
        or known.count(feed.leaving)
        or any(was.party in {m.party for m in known.like(now)} for was, now in feed.switching)
    )


def _who(members: list[Member]) -> set[tuple[object, ...]]:
    return {(m.id, m.name, m.party, m.district, bool(m.is_user_supplied)) for m in members}


def _refuse_impossible(seating: Seating) -> None:
    """An open seat that the list names is accounted for, so many may be."""
    if not seating.named:
        raise InputError(f"it names no member of {seating.title}.")
    key = seating.state, seating.year, seating.chamber
    undecided = len(seating.members) - len(seating.named)
    if cause := chambers.why_impossible(*key, *by_party(seating.named), undecided):
        raise InputError(cause)


def _of_outgoing(outgoing: dict[str, str], stated: Stated) -> list[str]:
    causes = list(outgoing.values())
    if len(causes) > 3:
        causes = [f"These still list their outgoing members: {first_few(outgoing)}."]
    if not stated.fetched_on:
        causes[-1] += " If everyone really was re-elected, add it with --all-reelected."
    return causes


def _seats(seating: Seating) -> dict[str, object]:
    """All of Nebraska's members count among the others."""
    is_nonpartisan = seating.state == chambers.NONPARTISAN
    counts = (0, 0, len(seating.named)) if is_nonpartisan else by_party(seating.named)
    key = seating.state, seating.year, seating.chamber
    values = *key, *counts, seating.members[0].is_user_supplied
    return dict(zip(seats.SEATS.names, values, strict=True))


def _table(seatings: list[Seating]) -> pa.Table:
    rows = [
        {"state": seating.state, "year": seating.year, **member._asdict()}
        for seating in seatings
        for member in seating.named
    ]
    return pa.Table.from_pylist(rows, ROSTERS)
