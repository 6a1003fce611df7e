"""A state's brief, series and members in the terminal."""

from rich import box
from rich.console import Console
from rich.table import Table

from polarization.cli.member import describe_bill, describe_member
from polarization.common import names
from polarization.common.errors import InputError
from polarization.common.reference import CHAMBERS, MEASURES
from polarization.notices import printable
from polarization.report.brief import write_brief
from polarization.report.rows import Figure
from polarization.report.scale import explain_scale
from polarization.report.tables import Tables, open_tables
from polarization.report.who import describe_members
from polarization.report.words import NOUNS, UNKNOWN, fixed
from polarization.sources.tabular import places

_PARTY_LETTERS = {"democratic": "D", "republican": "R", "other": "other"}


def show_state(
    name: str, target: str, members: bool, member: str | None, bill: str | None, year: int | None
) -> None:
    state = places.resolve(name)
    if state is None:
        raise InputError(places.complaint(name))
    # With markup and emoji off, Rich prints a name such as "[red]" as it is.
    console = Console(highlight=False, markup=False, emoji=False)
    with open_tables(target) as tables:
        chambers = [chamber for chamber in CHAMBERS if (state, chamber) in tables.names]
        if not chambers:
            raise InputError(f'There is no series for "{name}": only the 50 states have one.')
        if member is not None:
            _chambers_with_members(tables, state)
            _say(console, *describe_member(tables, state, member, year))
        elif bill is not None:
            _say(console, *describe_bill(tables, state, bill, year))
        elif members:
            _show_members(console, tables, state)
        else:
            _show_briefs(console, tables, state, chambers)


def _show_briefs(console: Console, tables: Tables, state: str, chambers: list[str]) -> None:
    for chamber in chambers:
        _heading(console, tables, state, chamber)
        brief = write_brief(tables, state, chamber)
        cautions = (f"Caution: {text}" for text in brief.cautions)
        _say(console, *brief.paragraphs, brief.projection, *cautions)
        if brief.table:
            table = Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0))
            for heading in ("", *brief.table.headings[1:]):
                table.add_column(heading, overflow="fold")
            for row in brief.table.rows:
                table.add_row(*(cell.replace(" (", "\n(") for cell in row))
            console.print(table)
            _say(console, brief.table.note)
        if (state, chamber) in tables.members:
            who = describe_members(tables, state, chamber)
            _say(console, *who.paragraphs, who.split, *(text for _, text in who.splits), who.count)
        console.print(_series_table(tables, state, chamber))
        _say(console, brief.gaps)
    whose = "invented, in the shape of" if tables.is_sample else "Shor and McCarty's,"
    _say(
        console,
        explain_scale(tables, "party_gap"),
        f"Published values are {whose} release {tables.build.nowcast_release}, and the others are "
        "our estimates. Distance is the average distance between any two members. Seats are "
        "Democrats-Republicans-others.",
    )


def _series_table(tables: Tables, state: str, chamber: str) -> Table:
    table = Table("year", "status", box=box.SIMPLE_HEAD, padding=0)
    for heading in [*(text for m in MEASURES for text in (NOUNS[m], "80%", "95%")), "seats"]:
        table.add_column(heading, justify="right", no_wrap=True)
    series = [tables.series.get((state, chamber, measure), {}) for measure in MEASURES]
    for year in sorted(series[0].keys() | series[1].keys()):
        rows = [years.get(year) for years in series]
        # Where only one measure is published, the year is marked as the estimated one is.
        status = min("projected" if r.evidence == "projection" else r.status for r in rows if r)
        seats, counts = tables.seats.get((state, chamber, year)), ""
        if seats:
            others = "?" if seats.others is None else seats.others
            counts = f"{seats.democrats}-{seats.republicans}-{others}"
            if seats.is_user_supplied:
                counts += "*"
                table.caption = "* Seats supplied by the user."
        table.add_row(str(year), status, *(c for row in rows for c in _cells(tables, row)), counts)
    return table


def _cells(tables: Tables, row: Figure | None) -> list[str]:
    if row is None or tables.cautions(row, "no_party"):
        return ["none" if row else "", "", ""]
    bounds = [(row.lower_80, row.upper_80), (row.lower_95, row.upper_95)]
    return [
        fixed(row.value),
        *("" if low is None else f"{fixed(low)}-{fixed(high)}" for low, high in bounds),
    ]


def _chambers_with_members(tables: Tables, state: str) -> list[str]:
    if chambers := [chamber for chamber in CHAMBERS if (state, chamber) in tables.members]:
        return chambers
    having = sorted({tables.state_names[code] for code, _ in tables.members})
    raise InputError(
        f"This export lists no members for {tables.state_names[state]}. "
        + (
            f"The sample has them for {', '.join(having)}."
            if tables.is_sample and having
            else "Run `polarization fetch` to bring them, then `polarization build`."
        )
    )


def _show_members(console: Console, tables: Tables, state: str) -> None:
    for chamber in _chambers_with_members(tables, state):
        who = describe_members(tables, state, chamber)
        _heading(console, tables, state, chamber)
        _say(console, f"{who.count} They are listed from left to right.")
        table = Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0))
        for heading in ("name", "party", "district"):
            table.add_column(heading, overflow="fold")
        for heading in ("score", "±", "rank", "80%", "basis"):
            table.add_column(heading, justify="right", no_wrap=True)
        for member in tables.members[state, chamber]:
            cells = ["", "", "", "", "no score"]
            if member.current_score is not None:
                ranks = [UNKNOWN, ""]
                if member.party_rank is not None:
                    bounds = f"{member.party_rank_lower_80}-{member.party_rank_upper_80}"
                    ranks = [str(member.party_rank), bounds]
                cells = [
                    fixed(member.current_score),
                    fixed(member.current_sd),
                    *ranks,
                    member.basis + "†" * bool(member.caution),
                ]
            name, district = (_plain(text or "") for text in (member.name, member.district))
            table.add_row(name, _PARTY_LETTERS.get(member.party or "", ""), district, *cells)
        console.print(table)
        _say(console, *who.names)
    _say(
        console,
        "A score is our estimate for today, with its standard error. It starts from a published "
        "score, or from votes alone. Below zero is left, and above zero right. A rank counts from "
        "the left among the party's members with a score, and is followed by its 80% range. "
        "Before you quote a row marked †, read its caution with --member.",
    )


def _heading(console: Console, tables: Tables, state: str, chamber: str) -> None:
    banner = " (SYNTHETIC SAMPLE: invented numbers)" if tables.is_sample else ""
    console.print(f"{tables.names[state, chamber]}{banner}\n", style="bold")


def _plain(text: str) -> str:
    return names.printable(printable(text))


def _say(console: Console, *paragraphs: str) -> None:
    """Piped, a paragraph stays on one line, so that it can be pasted or searched."""
    for paragraph in filter(None, paragraphs):
        console.print(_plain(paragraph), end="\n\n", soft_wrap=not console.is_terminal)
