"""The one model: a state's members, as they could be known at an origin.

1. Guess: keep the published scores, and guess each newcomer.
2. Hear the newcomers' votes.
3. Catch up with the release of the chambers' figures, where it is newer than the members' scores.
4. Agree with those figures.
5. Look ahead to the next release.

Steps 3 and 5 are one rule for what a further release does, each over its own years.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from polarization.common import sizes
from polarization.common.arrays import Flags, Floats, Integers
from polarization.common.reference import SIDES
from polarization.nowcast import agreement, revision, voted
from polarization.nowcast.guessed import Guesses
from polarization.nowcast.legislature import Legislature, Published, Sitting, unnamed
from polarization.nowcast.measures import Lineup
from polarization.nowcast.member_draws import MemberDraws
from polarization.votes.bridge import Caucus


@dataclass(frozen=True)
class Members:
    """The draws after steps 2, 4 and 5."""

    heard: MemberDraws
    released: MemberDraws
    current: MemberDraws
    # Who has a score from their votes.
    is_voted: Flags
    # How far their recent votes have moved each of the state's published scores in `current`.
    moved: Floats


@dataclass(frozen=True)
class _Rerun:
    """A further run of the publishers' method."""

    name: str
    # How many years of votes it adds, and what share of each member's career those are.
    years: int
    share: Floats


@dataclass(frozen=True)
class Origin:
    state: Legislature
    guesses: Guesses
    # The aggregate release, its last year that may be seen, and how many years of votes it has
    # that the member release lacks.
    release: str
    year: int
    newer_by: int
    # The years whose members are drawn.
    years: range
    # How much further out the user's features put those who came after the origin.
    push: float = 0.0

    @cached_property
    def published(self) -> dict[Sitting, Published]:
        rows = self.state.published.get(self.release, {})
        return {sitting: row for sitting, row in rows.items() if sitting[1] <= self.year}

    @cached_property
    def last_published(self) -> dict[str, int]:
        return dict(self.published.keys())

    @cached_property
    def _first_year(self) -> int:
        return min([self.guesses.cutoff, *self.last_published.values()])

    @cached_property
    def has_sat(self) -> Flags:
        return self.state.sits_in(0, self.year)

    @cached_property
    def guessed(self) -> MemberDraws:
        guesses, last = self.guesses, self.years[-1]
        is_wanted = self.state.sits_in(min(self._first_year, self.years[0]), last)
        is_wanted[: unnamed(1, last - guesses.cutoff) + 1] = True
        is_later = guesses.years_on > self.year - guesses.cutoff
        return guesses.draw(is_wanted, np.where(is_later, self.push, 0.0))

    @cached_property
    def _is_drawn(self) -> Flags:
        return np.bincount(self.guessed.members, minlength=len(self.state.side)) > 0

    def roster(self, sitting: Sitting) -> Integers | None:
        """Its members who are drawn, unless too few are."""
        listed = self.state.rosters.get(sitting)
        if listed is None or self._is_drawn[listed].mean() < sizes.LEAST_PLACED:
            return None
        return listed[self._is_drawn[listed]]

    def seated(self, draws: MemberDraws, roster: Integers) -> Lineup:
        """Someone of unknown party counts, in each draw, with the party that they are nearer."""
        scores, side = draws.scores.take(draws.places(roster), axis=1), self.state.side[roster]
        if (is_hidden := self.guesses.hides_party[roster]).any():
            side = np.where(is_hidden, np.where(scores < self.guesses.means[0], -1, 1), side)
        return Lineup(scores, side)

    def members(self, votes_through: int, rosters_through: int, today: int | None) -> Members:
        """The scores that the publishers would give at the end of `today`.

        With None, those of this release, which is all that a test within it can grade.
        """
        pooled = self.state.caucuses("pooled", votes_through)
        recent = self.state.caucuses("recent", votes_through) if today else []

        heard, is_voted = voted.hear(self.guessed, pooled, self.guesses)
        caught_up, moved = self._revise(heard, recent, self._newer_release)
        released = agreement.agree(caught_up, self._evidence, self.seated, self.guesses.dice)
        current, moved_on = self._revise(
            released, recent, self._next_release(rosters_through, today)
        )
        return Members(heard, released, current, is_voted, moved + moved_on)

    @cached_property
    def _newer_release(self) -> _Rerun:
        return _Rerun("newer", self.newer_by, self.state.unscored_share(self.year, self.year))

    def _next_release(self, rosters_through: int, today: int | None) -> _Rerun:
        if not today:
            return _Rerun("next", 0, np.zeros(len(self.state.side)))
        share = self.state.unscored_share(rosters_through, today) - self._newer_release.share
        return _Rerun("next", max(today - self.year, 1), share)

    @cached_property
    def _evidence(self) -> list[tuple[Integers, Published]]:
        """The last year whose members all have scores, and the last that is published."""
        return [
            (roster, self.published[chamber, year])
            for chamber, last in self.last_published.items()
            for year in sorted({min(self.guesses.cutoff, last), last})
            if (chamber, year) in self.published
            and (roster := self.roster((chamber, year))) is not None
        ]

    def _revise(
        self, draws: MemberDraws, recent: list[Caucus], rerun: _Rerun
    ) -> tuple[MemberDraws, Floats]:
        """Re-score those who stayed from their `recent` votes, and allow for all else."""
        if not rerun.years:
            return draws, np.zeros(len(self.state.side))
        at = draws.members
        move, reliability = voted.rescore(recent, self.guesses.scores, rerun.share)
        own = revision.own_errors(rerun.share, reliability)[at]
        facts = self.guesses, own, self._parties(draws), rerun.years, rerun.name
        return revision.revise(draws.moved(move[at]), *facts), move

    def _parties(self, draws: MemberDraws) -> list[revision.Party]:
        at = draws.members
        side = self.state.side[at] * ~self.guesses.hides_party[at]
        side = np.where(side, side, np.sign(draws.scores.mean(axis=0) - self.guesses.means[0]))
        is_gone = self.has_sat & ~self.state.sits_in(self._first_year, 9999)
        is_senator, parties = self.state.are_senators(self.year)[at], []
        for sitting in self.last_published.items():
            is_here = (is_senator == (sitting[0] == "senate")) | (len(self.last_published) == 1)
            sits = np.isin(at, self.state.rosters.get(sitting, []))
            for party, own_side in SIDES.items():
                stated, is_ours = self.published[sitting][f"{party}_error"], side == own_side
                flags = is_ours & is_here, is_ours & sits, is_gone[at]
                parties.append(revision.Party(own_side, stated, *flags))
        return parties
