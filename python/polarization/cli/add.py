"""`polarization add`."""

import io
import re
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from polarization.cli.shared import chamber, say, state
from polarization.common.paths import project_dir, raw_dir
from polarization.notices import printable

if TYPE_CHECKING:
    from polarization.sources.kind import Reading
    from polarization.sources.store.adding import Intake
    from polarization.sources.store.door import Record

YEAR = click.option(
    "--year", type=click.IntRange(1700, 2099), help="The year, if the file does not say."
)


def _release(text: str) -> str:
    from polarization.sources.publishers.shor_mccarty import RELEASE

    if not re.fullmatch(RELEASE, text):
        raise click.BadParameter(f'"{text}" is not a month. Write it as YYYY-MM, as in 2025-01.')
    return text


def _as_one_file(context: click.Context, option: click.Parameter, value: Path) -> Path:
    from polarization.sources.store.packing import as_one_file

    return context.with_resource(as_one_file(value))


def _beyond(last_year: int | None) -> list[str]:
    """What to say of rows that lie past the last year that a build estimates."""
    import yaml

    project = yaml.safe_load((project_dir() / "dbt_project.yml").read_bytes())
    through = project["vars"]["nowcast_through"] or date.today().year
    if last_year is None or last_year <= through:
        return []
    return [
        f"Its rows run to {last_year}, but estimates stop at {through}. To bring them in, run "
        f"`polarization build --vars '{{nowcast_through: {last_year}}}'`."
    ]


def _column(text: str) -> tuple[str, str]:
    from polarization.sources.tabular.grid import slug

    ours, _, theirs = text.partition("=")
    if not (slug(ours) and theirs.strip()):
        raise click.BadParameter(f'"{text}" is not OURS=YOURS, as in name=Winner or party=5.')
    return slug(ours), theirs.strip()


def _surprise(text: str) -> str:
    from polarization.sources.checks.verdict import Surprise

    if text.lower() not in list(Surprise):
        raise click.BadParameter(f'"{text}" is none of {", ".join(Surprise)}.')
    return text.lower()


def _said_of(record: "Record", reading: "Reading", door: "Intake") -> list[str]:
    """The verdict, and how the store changes."""
    from polarization.cli import arrivals
    from polarization.sources.checks.links import void_notes

    verdict, store = record.verdict, door.store
    lines = [*verdict.notes, *(f"Left out: {cause}" for cause in verdict.left_out)]
    if "member_scores" in reading.tables:
        lines += void_notes(store.frame("link_overrules"), reading.rows)
    lines += door.effect(record)
    if not record.chambers.get("rosters"):
        return lines + _beyond(reading.last_year)
    # An archive's people come with ids, so none is lost to a misspelling.
    return lines + (arrivals.describe(store, record) if reading.kind.read_grid else [])


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path), callback=_as_one_file)
@YEAR
@click.option("--state", metavar="ST", type=state, help="The state, if the file does not say.")
@click.option(
    "--chamber", type=chamber, metavar="C", help="house or senate, if the file does not say."
)
@click.option(
    "--all-reelected",
    is_flag=True,
    help="Take a roster for the new one, though nobody in it is new.",
)
@click.option(
    "--confirm",
    "confirmed",
    type=_surprise,
    metavar="WORD",
    multiple=True,
    help="Say that a surprise is true, by the word that its refusal gave. May be repeated.",
)
@click.option(
    "--column",
    "columns",
    type=_column,
    metavar="OURS=YOURS",
    multiple=True,
    help="Say which column is which, by its header or number, as in name=Winner. May be repeated.",
)
@click.option(
    "--whole-session",
    is_flag=True,
    help="Say that a plain table has all the floor votes of its days, so that shares may use it.",
)
@click.option("--release", type=_release, metavar="YYYY-MM", help="A Shor-McCarty release's month.")
@click.option(
    "--dry-run", is_flag=True, help="Store nothing. Say the same, and print what was read as CSV."
)
def add(
    file: Path,
    year: int | None,
    state: str | None,
    chamber: str | None,
    all_reelected: bool,
    confirmed: tuple[str, ...],
    columns: tuple[tuple[str, str], ...],
    whole_session: bool,
    release: str | None,
    dry_run: bool,
) -> None:
    """Check a file or folder of your own and copy it into data/raw/."""
    from polarization.export.spreadsheet import write_csv
    from polarization.sources.reading import read_file
    from polarization.sources.store.adding import intake
    from polarization.sources.tabular.context import Context, Stated

    if len(dict(columns)) < len(set(columns)):
        raise click.UsageError("--column gives one of our names to two columns.")
    confirmed = tuple(sorted({*confirmed, *["reelected"] * all_reelected}))
    stated = Stated(year, state, chamber, release, columns, confirmed, whole_session)
    reading = read_file(file, Context(file.name, stated))
    for line in reading.describe():
        say(line)
    with intake(raw_dir(), is_dry=dry_run) as door:
        arrival = door.offer(file, reading, stated)
        record = arrival.record
        for line in [] if arrival.twin else _said_of(record, reading, door):
            say(line)
        if record.verdict.unused not in ("", *record.verdict.left_out):
            say(record.verdict.unused)
        if arrival.twin:
            say(f"It is already stored, as {arrival.twin.shown}. Nothing has changed.")
        elif not arrival.is_new:
            say("It adds nothing to what is stored. Nothing has changed.")
        elif not dry_run:
            door.keep(record)
            use = " The next build uses it." * (not record.verdict.unused)
            say(f"Stored as {record.file.shown}.{use}")
    if dry_run:
        write_csv(reading.preview(), table := io.StringIO())
        click.echo(printable(table.getvalue()), nl=False)
