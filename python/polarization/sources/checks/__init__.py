"""How a file that has been read is set against the store. A new check goes in one of these modules.

Five rules hold for every kind of file:

1. Say the effect: a verdict tells how the store changes.
2. Less never displaces more.
3. What a person stated outranks a feed, until the feed agrees or shows a later change.
4. A surprise needs a word: it is refused with the flag that confirms it.
5. Never guess between two columns. The readers see to that, with `Table.only`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa

from polarization.sources.checks import aggregates, links, members, rosters, seats, twins, votes
from polarization.sources.checks.verdict import Held, Verdict
from polarization.sources.kind import Kind, Reading
from polarization.sources.kinds import KINDS
from polarization.sources.tabular.context import Stated


@dataclass(frozen=True)
class Check:
    """`judge` raises InputError to refuse a file whole."""

    judge: Callable[[Reading, Stated, Held], Verdict]
    # The sources that it may look at. The verdict is redone when their files change.
    consults: tuple[str, ...] = ()


_NONE = Check(lambda reading, stated, held: Verdict())
_ROSTERS = Check(rosters.check, ("rosters", "feeds"))
_BY_KIND = {
    "shor_mccarty": Check(aggregates.check, ("shor_mccarty",)),
    "member_release": Check(members.check, ("member_scores", "shor_mccarty")),
    "link_overrules": Check(links.check, ("link_overrules", "rosters", "member_scores")),
    "seats": Check(seats.check, ("seats",)),
    **dict.fromkeys(("roster_archive", "current_roster", "member_list"), _ROSTERS),
}
_VOTES = Check(votes.check, ("roll_call_ids", "rosters", "member_scores"))
_PINNED_VOTES = Check(votes.merge, ("roll_call_ids",))

# Every source's columns: as read, or as a check leaves them.
SCHEMAS: dict[str, pa.Schema] = {
    **{source: schema for kind in KINDS.values() for source, schema in kind.tables.items()},
    "seats": seats.SEATS,
    "rosters": rosters.ROSTERS,
    "feeds": rosters.ROSTERS,
    "roll_call_ids": twins.IDS,
}
_MADE_FROM = {"feeds": "rosters", "roll_call_ids": "roll_calls"}


def check_of(kind: Kind, is_pinned: bool) -> Check:
    """A pinned file is trusted, and no file of the user's may push it out."""
    if "roll_calls" in kind.tables:
        return _PINNED_VOTES if is_pinned else _VOTES
    return _NONE if is_pinned else _BY_KIND.get(kind.name, _NONE)


def feeding(source: str) -> list[Kind]:
    """The kinds that give rows to a source."""
    return [kind for kind in KINDS.values() if _MADE_FROM.get(source, source) in kind.tables]
