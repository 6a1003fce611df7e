"""Every kind of file that we read. A new one is a module in `publishers/` and a line here."""

from polarization.sources.kind import Kind
from polarization.sources.publishers import (
    acs,
    current_roster,
    elections,
    legiscan,
    link_overrules,
    member_list,
    member_release,
    openstates_votes,
    opinion,
    own,
    roll_calls,
    rosters,
    scraped_votes,
    seats,
    shootings,
    shor_mccarty,
    vote_table,
)

# From the most particular to the most general: the first kind to take a file has it.
_LISTED: tuple[Kind, ...] = (
    openstates_votes.ARCHIVE,
    *rosters.KINDS,
    *scraped_votes.KINDS,
    *legiscan.KINDS,
    openstates_votes.SESSION,
    *vote_table.KINDS,
    roll_calls.MIXED,
    *member_release.KINDS,
    *link_overrules.KINDS,
    *shor_mccarty.KINDS,
    *shootings.KINDS,
    *elections.KINDS,
    *acs.KINDS,
    *opinion.KINDS,
    *current_roster.KINDS,
    *member_list.KINDS,
    *seats.KINDS,
    *own.KINDS,
)
KINDS = {kind.name: kind for kind in _LISTED}
