"""The one model: a state's members, as they could be known at an origin.

1. Keep the published scores, and guess each newcomer.
2. Hear the newcomers' votes.
3. Agree with the aggregates up to the origin, where those are newer than the members' scores.
4. Foretell the next release: re-score those who stayed, and allow for what else it may revise.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from polarization.common.arrays import Flags, Floats, Integers
from polarization.common.reference import SIDES
from polarization.nowcast import agreement, revision, voted
from polarization.nowcast.guessed import Guesses
from polarization.nowcast.legislature import Legislature, Published, Sitting, unnamed
from polarization.nowcast.measures import Lineup
from polarization.nowcast.member_draws import MemberDraws

# A roster is used only if this share of its members has a score or a guess.
_LEAST_PLACED = 0.9


@dataclass(frozen=True)
class Members:
    """The draws after steps 2, 3 and 4."""

    heard: MemberDraws
    released: MemberDraws
    current: MemberDraws
    # Who has a score from their votes.
    is_voted: Flags
    # How far their recent votes have moved each of the state's published scores in `current`.
    moved: Floats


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
        if listed is None or self._is_drawn[listed].mean() < _LEAST_PLACED:
            return None
        return listed[self._is_drawn[listed]]

    def seated(self, draws: MemberDraws, roster: Integers) -> Lineup:
        """Someone of unknown party counts, in each draw, with the party that they are nearer."""
        scores, side = draws.scores[:, draws.places(roster)], self.state.side[roster]
        if (is_hidden := self.guesses.hides_party[roster]).any():
            side = np.where(is_hidden, np.where(scores < self.guesses.means[0], -1, 1), side)
        return Lineup(scores, side)

    def members(self, votes_through: int, rosters_through: int, today: int | None) -> Members:
        """The scores that the publishers would give at the end of `today`.

        With None, those of this release, which is all that a test within it can grade.
        """
        caucuses = self.state.caucuses("pooled", votes_through)
        heard, is_voted = voted.hear(self.guessed, caucuses, self.guesses)
        released = heard
        recent = self.state.caucuses("recent", votes_through) if today else []
        seen = self.state.unscored_share(self.year, self.year)
        moved, reliability = voted.rescore(recent, self.guesses.scores, seen)
        if self.newer_by:
            own = revision.own_errors(seen, reliability)
            released = self._revised(heard, moved, own, self.newer_by, "newer")
        current = released = agreement.agree(
            released, self._evidence, self.seated, self.guesses.dice
        )
        move = moved * bool(self.newer_by)
        if today:
            share = self.state.unscored_share(rosters_through, today)
            move, reliability = voted.rescore(recent, self.guesses.scores, share)
            own = revision.own_errors(share - seen, reliability)
            current = self._revised(released, move - moved, own, max(today - self.year, 1), "next")
        return Members(heard, released, current, is_voted, move)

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

    def _revised(
        self, draws: MemberDraws, move: Floats, own: Floats, years: int, name: str
    ) -> MemberDraws:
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
        return revision.revise(draws.moved(move[at]), self.guesses, own[at], parties, years, name)
