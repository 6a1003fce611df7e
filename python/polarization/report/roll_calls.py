"""A roll call in words that say only what the record says. `static/calls.js` words it alike."""

from polarization.report.member_rows import KeyVote, RollCall
from polarization.report.words import PARTIES, dated

NOT_COUNTED = {
    "lopsided": "It is too lopsided to count toward any share or score.",
    "repeat": "It repeats another of that day's roll calls, and is counted only there.",
    "picked": "It is from a table that may not hold all of its days' votes, so no share counts it.",
}
KEY_VOTES = (
    "These most set the member apart from the party's middle, one to a bill, so they are not "
    "typical. Read the question: a yea to table a bill is a vote against it."
)
OVERFULL = (
    "The source lists more members on one side than its own tally has, so check the legislature's "
    "journal before you name one."
)
_LONGEST_TITLE = 140


def heading(call: RollCall) -> str:
    """The question is quoted as it was recorded, since a yea need not be a vote for the bill."""
    day = dated(call.voted_on) if call.voted_on else str(call.year)
    title = call.title or ""
    title = title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1].rstrip()}…"
    question = f"“{call.question}”" if call.question else "The question is not recorded"
    return f"{call.bill or 'No bill is recorded'}{f' ({title})' * bool(title)}, {day}. {question}."


def tally(call: RollCall) -> str:
    if call.yeas is None or call.nays is None:
        return "We could link none of its voters to a member."
    result = f", and it {call.result}" * bool(call.result)
    if call.is_sources_tally:
        return f"The source's tally is {_sides(call.yeas, call.nays)}{result}."
    return (
        f"{f'It {call.result}. ' * bool(call.result)}The source gives no tally. The members whom "
        f"we could link cast {_sides(call.yeas, call.nays)}."
    )


def doubt(call: RollCall) -> str:
    sides = (call.linked_yeas, call.yeas), (call.linked_nays, call.nays)
    return OVERFULL * any((linked or 0) > (stated or 0) for linked, stated in sides)


def by_party(call: RollCall) -> str:
    """Always of the members whom we could link."""
    if call.democratic_yeas is None:
        return ""
    return " ".join(f"{name}s: {_sides(*call.sides(party))}." for party, name in PARTIES.items())


def key_vote(key: KeyVote) -> str:
    voted = f"Voted {key.vote}"
    if key.party_with_them is None:
        return f"{voted}."
    return f"{voted}, with {key.party_with_them} of the party and against {key.party_against_them}."


def _sides(yeas: int, nays: int) -> str:
    return f"{yeas} yea, {nays} nay"
