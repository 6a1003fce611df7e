"""`polarization show --member` and `--bill`: one legislator, or the roll calls on one bill."""

from collections.abc import Callable, Iterator

from polarization.common.errors import InputError
from polarization.common.names import words
from polarization.notices import listed
from polarization.report import roll_calls
from polarization.report.member_rows import Career, RollCall
from polarization.report.profile import write_profile
from polarization.report.search import TITLES, other_names
from polarization.report.tables import Tables
from polarization.report.words import INVENTED, PARTIES, year_runs
from polarization.sources.publishers.roll_calls import bill_number

_MOST_DESCRIBED = 3


def _untitled(text: str) -> list[str]:
    return [word for word in words(text) if word not in TITLES] or list(words(text))


def find(names: list[str], query: str) -> list[int]:
    """The places of those who pass the strictest test that anyone does. Every word must fit."""
    typed, others = _untitled(query), other_names(names)
    spelt = [word for word in typed if len(word) > 1]

    def holds(own: list[str], word: str) -> bool:
        joined = {"".join(own[start:end]) for end in range(len(own) + 1) for start in range(end)}
        return word in joined or any(
            word in (given[0], *others.get(given, ())) for given in own[:-1]
        )

    tests: list[Callable[[list[str]], bool]] = [
        lambda own: "".join(own) == "".join(typed),
        lambda own: bool(spelt) and all(holds(own, word) for word in typed),
        lambda own: len(spelt) > 1 and all(holds(own, word) for word in spelt),
    ]
    for test in tests if typed else []:
        if found := [at for at, name in enumerate(names) if test(_untitled(name))]:
            return found
    return []


def describe_member(tables: Tables, state: str, name: str, year: int | None) -> Iterator[str]:
    careers = tables.careers(state, year)
    found = [careers[at] for at in find([career.member.name or "" for career in careers], name)]
    if not found:
        raise InputError(
            f"Nobody who sat in {tables.state_names[state]}{f' in {year}' * bool(year)} is called "
            f'"{name}". Try the surname alone. `--members` lists those who sit now.'
        )
    # A surname that fits a few who sit means them, and not everyone who ever had it.
    shown = [career for career in found if career.member.is_sitting or year] or found
    if len(shown) > _MOST_DESCRIBED:
        shown = []
    for career in shown:
        yield from _describe(tables, career)
    if rest := [career.member for career in found if career not in shown]:
        names = listed(sorted(f"{member.name} ({member.year})" for member in rest))
        yield f"The name {'also ' * bool(shown)}fits {names}. Give more of it, or --year."


def _describe(tables: Tables, career: Career) -> Iterator[str]:
    profile, member = write_profile(tables, career), career.member
    yield profile.paragraphs[0]
    yield from (f"Caution: {text}" for text in profile.cautions)
    yield from profile.paragraphs[1:]
    keys = tables.key_votes(member.state, member.person_id, member.year)
    if latest := [key for key in keys if key.term_first_year == keys[0].term_first_year]:
        yield f"Key votes of the term from {keys[0].term_first_year}. {roll_calls.KEY_VOTES}"
        for key in latest:
            call = tables.roll_call(key.roll_call_id)
            said = roll_calls.heading(call), roll_calls.key_vote(key), roll_calls.tally(call)
            yield f"{key.position}. {' '.join(filter(None, [*said, call.url]))}"


def describe_bill(tables: Tables, state: str, bill: str, year: int | None) -> Iterator[str]:
    """Bills are numbered anew in each session, so without a year this takes the latest."""
    calls = tables.calls_on(state, bill := bill_number(bill))
    years = sorted({call.year for call in calls})
    if not (own := [call for call in calls if call.year == (year or years[-1])]):
        elsewhere = f" We hold some for {year_runs(years)}." if years else ""
        raise InputError(
            f"We hold no floor vote on {tables.state_names[state]}'s {bill}"
            f"{f' in {year}' * bool(year)} on which anyone dissented.{elsewhere}"
        )
    for call in own:
        chamber = tables.names[state, call.chamber]
        yield f"{INVENTED * tables.is_sample}{chamber}: {roll_calls.heading(call)}"
        said = roll_calls.tally(call), roll_calls.by_party(call), *_broke_ranks(tables, call)
        uncounted = roll_calls.NOT_COUNTED.get(call.why_not_counted or "")
        yield " ".join(filter(None, [*said, uncounted, roll_calls.doubt(call), call.url]))
    if others := [each for each in years if each != own[0].year]:
        yield f"{bill} also has votes in {year_runs(others)}, perhaps as another bill. Use --year."


def _broke_ranks(tables: Tables, call: RollCall) -> Iterator[str]:
    votes = tables.votes_on(call) if call.democratic_yeas is not None else []
    for party, noun in PARTIES.items():
        yeas, nays = call.sides(party)
        fewer = "yea" if yeas < nays else "nay" if nays < yeas else None
        if names := [row.name for row in votes if (row.counted_party, row.vote) == (party, fewer)]:
            yield f"{noun}s who voted {fewer}, against most of their party: {', '.join(names)}."
