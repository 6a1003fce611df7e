"""`polarization add`."""

import io
import re
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from polarization.cli.shared import say, state
from polarization.common.paths import project_dir, raw_dir
from polarization.notices import printable

if TYPE_CHECKING:
    from polarization.sources.kind import Reading
    from polarization.sources.tabular.context import Stated

YEAR = click.option(
    "--year", type=click.IntRange(1700, 2099), help="The year, if the file does not say."
)


def _release(text: str) -> str:
    from polarization.sources.publishers.shor_mccarty import RELEASE

    if not re.fullmatch(RELEASE, text):
        raise click.BadParameter(f'"{text}" is not a month. Write it as YYYY-MM, as in 2025-01.')
    return text


def _chamber(text: str) -> str:
    from polarization.sources.chambers import chamber_of

    if not (chamber := chamber_of(text)):
        raise click.BadParameter(f'"{text}" is not a chamber. Use house or senate.')
    return chamber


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


def _checked(reading: "Reading", stated: "Stated") -> list[str]:
    """Refuse a file that disagrees with the stored ones. Returns any notes, and writes nothing."""
    from polarization.sources.publishers.link_overrules import void_notes
    from polarization.sources.store.inputs import Inputs

    inputs = Inputs.of(raw_dir())
    notes = reading.check(inputs.frame)
    if "member_scores" in reading.tables:
        notes += void_notes(inputs.frame("link_overrules"), reading.rows)
    if not len(reading.tables.get("rosters", ())):
        return notes + _beyond(reading.last_year)
    from polarization.cli import arrivals

    verdict = inputs.seating.judge(reading, stated)
    left_out = [f"Left out: {cause}" for cause in verdict.left_out()]
    # An archive's people come with ids, so none is lost to a misspelling.
    people = arrivals.describe(inputs, verdict) if reading.kind.read_grid else []
    return notes + verdict.notes + left_out + people


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path), callback=_as_one_file)
@YEAR
@click.option("--state", metavar="ST", type=state, help="The state, if the file does not say.")
@click.option(
    "--chamber", type=_chamber, metavar="C", help="house or senate, if the file does not say."
)
@click.option(
    "--all-reelected",
    is_flag=True,
    help="Take a roster for the new one, though nobody in it is new.",
)
@click.option("--release", type=_release, metavar="YYYY-MM", help="A Shor-McCarty release's month.")
@click.option("--dry-run", is_flag=True, help="Store nothing; print what was read, as CSV.")
def add(
    file: Path,
    year: int | None,
    state: str | None,
    chamber: str | None,
    all_reelected: bool,
    release: str | None,
    dry_run: bool,
) -> None:
    """Check a file or folder of your own and copy it into data/raw/."""
    from polarization.sources.kind import NothingNewError
    from polarization.sources.reading import read_file
    from polarization.sources.store import adding
    from polarization.sources.tabular.context import Context, Stated
    from polarization.warehouse.spreadsheet import write_csv

    stated = Stated(state, chamber, all_reelected=all_reelected)
    reading = read_file(file, Context(file.name, year, release, stated))
    for line in reading.describe():
        say(line)
    try:
        notes, is_wanted = _checked(reading, stated), True
    except NothingNewError as cause:
        notes, is_wanted = [f"{cause} Nothing has changed."], False
    for line in notes:
        say(line)
    if dry_run:
        write_csv(reading.preview(), table := io.StringIO())
        click.echo(printable(table.getvalue()), nl=False)
    if dry_run or not is_wanted:
        return
    name, is_new = adding.add(raw_dir(), file, reading, year, stated)
    if is_new:
        say(f"Stored as data/raw/{name}. The next build uses it.")
    else:
        say(f"It is already stored, as data/raw/{name}. Nothing has changed.")
