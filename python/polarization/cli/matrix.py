"""`polarization matrix`."""

import io

import click

from polarization.cli.shared import SAMPLE, chamber, say, state, target
from polarization.common.errors import InputError


@click.command()
@click.argument("state", type=state)
@click.option("--chamber", type=chamber, metavar="C", required=True, help="house or senate.")
@click.option("--year", type=int, required=True, help="Any year of the term.")
@click.option("--all", "has_all", is_flag=True, help="Keep the roll calls that are not counted.")
@SAMPLE
def matrix(state: str, chamber: str, year: int, has_all: bool, sample: bool) -> None:
    """Print a term's members by its roll calls, as CSV: 1 for yea, 0 for nay, and else empty.

    A term is the years between two of the chamber's elections.
    """
    from polarization.export.spreadsheet import write_csv
    from polarization.report.member_rows import ChamberYear
    from polarization.report.tables import open_tables
    from polarization.report.words import year_runs

    with open_tables(target(sample)) as tables:
        votes = tables.term_votes(state, chamber, year, has_all)
        if votes.empty:
            years = [
                row.year
                for row in tables.where(ChamberYear, state=state, chamber=chamber)
                if row.roll_calls
            ]
            raise InputError(
                f"We hold no linked votes of the {state} {chamber} in the term of {year}."
                + f" We hold some for {year_runs(years)}." * bool(years)
            )
        dataset = tables.build.dataset
    labels = ["member_id", "name", "party"]
    wide = votes.pivot(index="member_id", columns="roll_call_id", values="is_yea")
    members = votes[labels].drop_duplicates("member_id").sort_values(["party", "name"])
    table = members.assign(dataset=dataset).join(
        wide[votes.roll_call_id.unique()].astype("Int8"), "member_id"
    )
    write_csv(table, text := io.StringIO())
    click.echo(text.getvalue(), nl=False)
    say(f"{len(wide)} members and {wide.shape[1]:,} roll calls. An empty cell is not an absence.")
