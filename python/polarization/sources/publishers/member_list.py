"""A plain list of members or of an election's winners, as a newsroom types it."""

import re

import pandas as pd

from polarization.common.errors import InputError
from polarization.sources import chambers, election_calendar
from polarization.sources.kind import Kind, Rows
from polarization.sources.publishers import current_roster, list_cells, own, rosters, seats
from polarization.sources.publishers.current_roster import column
from polarization.sources.tabular import cells, headers, layout
from polarization.sources.tabular.context import Context, first_few
from polarization.sources.tabular.grid import Grid, slug
from polarization.sources.tabular.table import PLAIN_STATE_HEADERS, Table

_NAME = (
    *("name", "full_name", "member", "member_name", "legislator", "legislator_name", "winner"),
    *("winner_name", "candidate", "candidate_name", "representative", "senator", "lawmaker"),
)
_GIVEN, _FAMILY = (
    ("first_name", "given_name", "first"),
    ("last_name", "family_name", "last", "surname"),
)
_PARTY = ("party", "party_name", "affiliation", "party_affiliation", "political_party")
_CHAMBER = ("chamber", "body", "office")
_DISTRICT = ("district", "district_number", "district_no", "district_name", "dist", "seat")
_NEEDED = headers.needed_by("list of members")
_PERSON = r"[^\W\da-z][^\s\d]*( [^\s\d]+){0,3} [^\W\da-z][^\s\d]*"


def read(grid: Grid, context: Context) -> Rows | None:
    table = Table.find(grid, _is_header)
    if table is None or not _lists_people(table, context):
        _refuse_other_people(grid)
        return None
    table = _without_losers(_rows(table, context), context)
    office = _offices(table)
    table, states = current_roster.states_of(table, context, office.state)
    office = office.loc[states.index]
    written = _names(table)
    parties = _parties(table, written.party, states)
    chamber = _chambers(table, office.chamber, states, context)
    ids = column(table, "openstates_id", "id")
    members = pd.DataFrame(
        {
            "state": states,
            "year": _years(table, states, chamber, context),
            "chamber": chamber,
            "district": list(map(list_cells.district, states, office.district)),
            # Any other id is the list's own, and may be a row's number.
            "id": ids.where(ids.str.startswith("ocd-person/")),
            "name": written["name"],
            "family_name": column(table, *_FAMILY),
            "party": cells.by_value(parties, chambers.party_of),
            "other_names": None,
            "since": None,
            "as_of": current_roster.as_of(table, context),
        }
    )
    _refuse_odd_names(table, members, written.is_blank)
    if len(others := parties[members.name.notna() & ~members.party.isin(chambers.MAJOR)]):
        context.note(
            f"In neither major party: {len(others)} ({first_few(others.replace('', 'blank'))})."
        )
    members = chambers.voting(current_roster.chosen(members, context), context)
    members = members[members.name.isna() | ~members.duplicated()]
    person = members[[*chambers.KEY, "district", "name"]]
    cells.refuse_first(
        grid,
        members.name.notna() & person.duplicated(),
        lambda line: f"{members.name[line]} is listed twice. Keep the row that is right.",
    )
    return {"rosters": members}


def _is_header(names: set[str]) -> bool:
    has_name = names.intersection(_NAME) or (
        names.intersection(_GIVEN) and names.intersection(_FAMILY)
    )
    return bool(has_name and names.intersection(_PARTY + _CHAMBER + _DISTRICT))


def _lists_people(table: Table, context: Context) -> bool:
    """In a table of features, "name" may head states, or features, or each state's governor."""
    name = table.index(*_NAME, *_FAMILY)
    if name is None or table.holds_places(name) or table.index("value") is not None:
        return False
    if table.index("vote", "roll_call") is not None:
        raise table.header_error(f"this is a table of votes. {headers.needed_by('table of votes')}")
    if table.index(*_DISTRICT) is not None or context.stated.chamber:
        return True
    return table.index(*_PARTY) is not None and _has_several_for_a_state(table)


def _has_several_for_a_state(table: Table) -> bool:
    keys = [table.index(*PLAIN_STATE_HEADERS), table.year_column]
    top = pd.DataFrame({i: table.grid.column(i, table.rows[:5000]) for i in keys if i is not None})
    return bool((top.value_counts().max() if top.size else len(table.rows)) > 2)


def _refuse_other_people(grid: Grid) -> None:
    """People under other headers, or with other facts, would otherwise pass for features."""
    table = layout.find_table(grid)
    if table is None or table.state_column is None or len(table.header) > 50:
        return
    slugs = set(table.slugs)
    if slugs.intersection(_PARTY) and slugs.intersection(_DISTRICT):
        raise _lacks(table, "it lists seats, but has no column of names that we know")
    # In these two shapes, the rows name features.
    if slugs.intersection(own.VALUE_HEADERS) or any(map(cells.year_of, table.header)):
        return
    states = grid.column(table.state_column, table.rows[:5000])
    for index, header in enumerate(table.slugs):
        text = grid.column(index, table.rows[:60])
        if (
            (header == "name" or header not in own.LABEL_HEADERS)
            and text.str.fullmatch(_PERSON).mean() > 0.8
            and not table.holds_places(index)
            # Every state has the same features, but not the same people.
            and states.groupby(grid.column(index, table.rows[:5000])).nunique().median() == 1
            and text.nunique() > 2
            and _has_several_for_a_state(table)
        ):
            cause = "names people or places within a state, so this is no table of features"
            raise _lacks(table, f'"{table.header[index]}" {cause}')


def _lacks(table: Table, cause: str) -> InputError:
    found = first_few(filter(None, table.header), 20)
    return table.header_error(f"{cause}. Its headers are: {found}. {_NEEDED}")


def _rows(table: Table, context: Context) -> Table:
    """A second chamber may follow under its own header, and notes may follow that."""
    filled = table.block(range(len(table.header))).groupby("line").size()
    first = table.text(0)
    is_header = pd.Series(
        [list(map(slug, table.grid.row(at))) == table.slugs for at in table.rows], first.index
    )
    is_row = filled.reindex(first.index) > 1
    context.skipped("rows with one cell", first[~is_row & (first != "")])
    table = table.keep(is_row & ~is_header)
    table.check_widths()
    return table


def _outcomes(table: Table) -> dict[int, pd.Series]:
    """What each column that says who won makes of each row."""
    found = {
        index: list_cells.outcomes(header, table.text(index))
        for index, header in enumerate(table.slugs)
    }
    return {index: said for index, said in found.items() if said is not None}


def _without_losers(table: Table, context: Context) -> Table:
    is_lost = pd.Series(False, table.grid.lines[table.rows])
    for said in _outcomes(table).values():
        is_lost |= said == list_cells.LOST
    if is_lost.any():
        context.note(f"Left out as marked lost: {is_lost.sum()} of its {len(is_lost)} rows.")
        table = table.keep(~is_lost)
        table.check_widths()
    return table


def _offices(table: Table) -> pd.DataFrame:
    """Each row's `state`, `chamber` and `district`, as far as its office and district say them."""
    index = table.only("district", table.headed(*_DISTRICT[:-1]) or table.headed("seat"), _seat)
    named = column(table) if index is None else table.text(index)
    found = pd.DataFrame(map(list_cells.seat, named.fillna("")), named.index)
    if table.index("votes", "candidatevotes") is not None and (
        table.index("county", "county_name", "precinct") is not None
    ):
        raise table.header_error(
            "these are an election's results, by county or precinct. List one winner a seat."
        )
    if (index := table.index(*_CHAMBER)) is None:
        return found
    text = table.text(index)
    offices = pd.DataFrame(map(list_cells.office, text), text.index)
    cells.refuse_first(
        table.grid,
        offices.chamber.isna(),
        lambda line: (
            f'"{text[line]}" is not a chamber of a state legislature. Use house or senate, and '
            "list one member or winner a seat."
        ),
    )
    return offices.assign(district=found.district.where(found.district != "", offices.district))


def _seat(text: str) -> str | None:
    return list_cells.district("", list_cells.seat(text).district)


def _names(table: Table) -> pd.DataFrame:
    """`name`, null for a seat that nobody holds yet, and the `party` that follows it."""
    outcomes = _outcomes(table)
    fitting = [index for index in table.headed(*_NAME) if index not in outcomes]
    index = table.only("name", fitting, list_cells.who)
    if index is not None:
        text = table.text(index)
    elif table.index(*_GIVEN) is None or table.index(*_FAMILY) is None:
        raise _lacks(table, "it has no column of names that we know")
    else:
        text = table.text(table.need(*_GIVEN)) + " " + table.text(table.need(*_FAMILY))
    written = pd.DataFrame(map(list_cells.person, text), text.index, dtype="str")
    for said in outcomes.values():
        written.loc[said == list_cells.OPEN, "name"] = None
    return written.assign(is_blank=text.str.strip() == "")


def _refuse_odd_names(table: Table, members: pd.DataFrame, is_blank: pd.Series) -> None:
    cells.refuse_first(
        table.grid,
        is_blank & members.party.notna(),
        lambda _: 'the name is empty. If the seat has no winner yet, write "undecided".',
    )
    is_bare = ~members.name.dropna().str.contains(r"[^ ,][ ,]+[^ ,]")
    if is_bare.mean() < 0.2:
        cells.refuse_first(
            table.grid,
            is_bare,
            lambda line: (
                f'"{members.name[line]}" is not a whole name, as the others are. Give it in full '
                'or, if the seat has no winner yet, write "undecided".'
            ),
        )
    elif is_bare.any() and members.district.isna().all():
        raise table.header_error(
            "it gives surnames alone, which do not say who is who. Add given names or districts."
        )


def _parties(table: Table, after_names: pd.Series, states: pd.Series) -> pd.Series:
    """Each row's party as written. Any column of parties rivals the one that is headed so."""
    headed = table.headed(*_PARTY)
    rivals = [i for i in range(len(table.header)) if list_cells.are_parties(table.text(i))]
    if headed and (index := table.only("party", headed + rivals, list_cells.party)) is not None:
        written = table.text(index).map(cells.without_footnote)
        cells.refuse_first(
            table.grid,
            after_names.notna()
            & ("party" not in table.grid.settled)
            & (written.map(list_cells.party) != after_names.fillna("").map(list_cells.party)),
            lambda line: (
                f'the party is "{after_names[line]}" after the name, and "{written[line]}" under '
                f'"{table.header[index]}". Mend it, or say which is meant with --column.'
            ),
        )
        return written
    if after_names.isna().all() and (states != chambers.NONPARTISAN).any():
        raise _lacks(table, "it has no column of parties that we know")
    return after_names.fillna("")


def _chambers(table: Table, found: pd.Series, states: pd.Series, context: Context) -> pd.Series:
    if found.notna().all():
        return found
    chamber = context.stated.chamber
    # A sheet's name speaks for its own rows, and the file's only if there is no other sheet.
    for name in (table.grid.part, *table.title, "" if table.grid.is_one_of_many else context.name):
        named = {chambers.chamber_of(word) for word in slug(name).split("_") if len(word) > 3}
        if not chamber and len(named := named & {"house", "senate"}) == 1:
            chamber = named.pop()
    if not chamber and (states != chambers.NONPARTISAN).any():
        raise _lacks(table, "it gives no chamber")
    return found.astype(object).fillna(chamber or "senate")


def _years(table: Table, states: pd.Series, chamber: pd.Series, context: Context) -> pd.Series:
    """The year in which each member sits. Winners sit in the year after their election."""
    index = table.year_column
    if index is not None and "election" in table.slugs[index]:
        context.note(f'Its members sit in the year after the "{table.header[index]}".')
        return table.years(Context(context.name)) + 1
    years = table.years(context)
    given = [theirs for _, theirs in context.stated.columns]
    wording = " ".join([context.name, table.grid.part, *table.title, *table.header, *given]).lower()
    # The winner of a special election sits at once.
    is_special = "special" in wording or len(years) == 1
    if re.search(r"winner|(?<![a-z])elect(ed|ion)?(?![a-z])|results", wording) and not is_special:
        for state, year, of in dict.fromkeys(zip(states, years, chamber, strict=True)):
            if election_calendar.votes_in(state, of, year) and table.index("as_of") is None:
                raise InputError(
                    f"{table.grid.place}: it lists winners for {year}, but those of the {state} "
                    f"{of}'s election of {year} sit in {year + 1}. Give that year, in a column "
                    'named "year" or else with --year. If they won special elections, give the '
                    'day from which they sit, in a column "as_of".'
                )
    return years


KINDS = (
    Kind(
        "member_list",
        "a list of members or winners",
        "seats",
        # Its seats are counted once those who stay on have joined it.
        {"seats": seats.SEATS, "rosters": rosters.ROSTERS},
        read_grid=read,
        preview=lambda reading: rosters.rows_of(reading)[
            [*chambers.KEY, "district", "name", "party"]
        ],
        summary=rosters.summarize,
    ),
)
