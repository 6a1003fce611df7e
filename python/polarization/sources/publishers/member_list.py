"""A plain list of members or of an election's winners, as a newsroom types it."""

import re

import pandas as pd

from polarization.common.errors import InputError
from polarization.sources import chambers, districts, election_calendar
from polarization.sources.kind import Kind, Rows
from polarization.sources.publishers import current_roster, own, rosters, seats
from polarization.sources.tabular import cells, layout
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
_NEEDED = (
    "A list of people needs the headers name, party, district, chamber, state and year. --chamber, "
    "--state and --year can stand for the last three."
)
_NOBODY = (
    r"(?i)\W*(vacant|vacancy|open|undecided|uncalled|too close to call|recount|runoff|tb[ad]|n/?a)?"
    r"\W*"
)
# A title before a name, and the mark of an incumbent or a party after it.
_TRIMMINGS = (
    r"(?i)^\*+|^(rep|sen|del|asm)\.\s*|^(representative|senator) "
    r"|\s*(\*+|\((inc\.?|incumbent|[dri])\))$"
)
_DISTRICT_PREFIX = (
    r"(?i)^(state )?(house|senate|assembly|[hsal]d|dist\.?|#)(?![a-z])[\s#-]*|^[hs]-?(?=\d)"
)
_PERSON = r"[^\W\da-z][^\s\d]*( [^\s\d]+){0,3} [^\W\da-z][^\s\d]*"


def read(grid: Grid, context: Context) -> Rows | None:
    table = Table.find(grid, _is_header)
    if table is None or not _lists_people(table, context):
        _refuse_other_people(grid)
        return None
    # A second chamber may follow under its own header, and notes may follow that.
    filled = table.block(range(len(table.header))).groupby("line").size()
    first = table.text(0)
    is_row = (filled.reindex(first.index) > 1) & (
        first != table.header[0] if table.header[0] else True
    )
    context.skipped("rows with one cell", first[~is_row & ~first.isin(["", table.header[0]])])
    table = table.keep(is_row)
    table.check_widths()
    table, states = current_roster.states_of(table, context)
    if table.index(*_PARTY) is None and (states != chambers.NONPARTISAN).any():
        raise table.header_error(f"it has no column of parties. {_NEEDED}")
    chamber = _chambers(table, states, context)
    written = current_roster.column(table, *_PARTY).fillna("")
    named = current_roster.column(table, *_DISTRICT).fillna("").str.normalize("NFKC")
    ids = current_roster.column(table, "openstates_id", "id")
    members = pd.DataFrame(
        {
            "state": states,
            "year": _years(table, states, chamber, context),
            "chamber": chamber,
            "district": list(
                map(
                    districts.normalize, states, named.str.replace(_DISTRICT_PREFIX, "", regex=True)
                )
            ),
            # Any other id is the list's own, and may be a row's number.
            "id": ids.where(ids.str.startswith("ocd-person/")),
            "name": _names(table),
            "family_name": current_roster.column(table, *_FAMILY),
            "party": cells.by_value(written, chambers.party_of),
            "other_names": None,
            "since": None,
            "as_of": current_roster.as_of(table, context),
        }
    )
    if len(others := written[members.name.notna() & ~members.party.isin(chambers.MAJOR)]):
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
        raise table.header_error(
            "this is a table of votes, which needs the headers state, chamber, date, roll_call, "
            "name and vote."
        )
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
    headers = set(table.slugs)
    if headers.intersection(_PARTY) and headers.intersection(_DISTRICT):
        raise table.header_error(f"it lists seats, but has no column of names. {_NEEDED}")
    # In these two shapes, the rows name features.
    if headers.intersection(own.VALUE_HEADERS) or any(map(cells.year_of, table.header)):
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
            raise table.header_error(
                f'"{table.header[index]}" names people or places within a state, so this is no '
                f"table of features. {_NEEDED} A table of votes needs "
                "state, chamber, date, roll_call, name and vote."
            )


def _names(table: Table) -> pd.Series:
    """Null for a seat that nobody holds yet."""
    if (index := table.index(*_NAME)) is None:
        text = table.text(table.need(*_GIVEN)) + " " + table.text(table.need(*_FAMILY))
    else:
        text = table.text(index)
    text = text.str.split().str.join(" ").astype("str").str.replace(_TRIMMINGS, "", regex=True)
    is_nobody = text.str.fullmatch(_NOBODY)
    has_party = cells.by_value(current_roster.column(table, *_PARTY).fillna(""), chambers.party_of)
    cells.refuse_first(
        table.grid,
        (text == "") & has_party.notna(),
        lambda _: 'the name is empty. If the seat has no winner yet, write "undecided".',
    )
    return text.mask(is_nobody)


def _chambers(table: Table, states: pd.Series, context: Context) -> pd.Series:
    if (index := table.index(*_CHAMBER)) is not None:
        return seats.chambers_in(table, index)
    chamber = context.stated.chamber
    # A sheet's name speaks for its own rows, and the file's only if there is no other sheet.
    for name in (table.grid.part, *table.title, "" if table.grid.is_one_of_many else context.name):
        named = {chambers.chamber_of(word) for word in slug(name).split("_") if len(word) > 3}
        if not chamber and len(named := named & {"house", "senate"}) == 1:
            chamber = named.pop()
    if not chamber and (states != chambers.NONPARTISAN).any():
        raise table.header_error(f"it gives no chamber. {_NEEDED}")
    return pd.Series(chamber or "senate", states.index)


def _years(table: Table, states: pd.Series, chamber: pd.Series, context: Context) -> pd.Series:
    """The year in which each member sits. Winners sit in the year after their election."""
    index = table.year_column
    if index is not None and "election" in table.slugs[index]:
        context.note(f'Its members sit in the year after the "{table.header[index]}".')
        return table.years(Context(context.name)) + 1
    years = table.years(context)
    wording = " ".join([context.name, table.grid.part, *table.title, *table.header]).lower()
    if re.search(r"winner|(?<![a-z])elect(ed|ion)?(?![a-z])|results", wording):
        for state, year, of in dict.fromkeys(zip(states, years, chamber, strict=True)):
            if election_calendar.votes_in(state, of, year) and table.index("as_of") is None:
                raise InputError(
                    f"{table.grid.place}: it lists winners for {year}, but those of the {state} "
                    f"{of}'s election of {year} sit in {year + 1}. Give that year, in a column "
                    'named "year" or else with --year.'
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
