"""The `polarization` command. Each subcommand imports what it needs, so that `--help` is quick."""

import os
import re
import sys
from datetime import date
from pathlib import Path
from typing import Any

import click

from polarization.errors import InputError
from polarization.paths import home, project_dir, raw_dir

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_SAMPLE = click.option(
    "--sample", is_flag=True, help="Use the synthetic sample, not the real data."
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from None
        except (PermissionError, NotADirectoryError, FileExistsError) as error:
            raise click.ClickException(f"{error.filename}: {error.strerror}.") from None


def _say(message: str) -> None:
    """Messages go to standard error, so that standard output holds data only."""
    click.echo(message, err=True)


@click.group(cls=_Commands)
@click.version_option(package_name="polarization")
def main() -> None:
    """How polarized each US state legislature is today.

    Files are read and written under POLARIZATION_HOME, by default the current folder.
    """


@main.command()
@click.option(
    "--mirror",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Copy from this folder, laid out like data/raw/, and do not download.",
)
@click.option("--seats", is_flag=True, help="Refresh this year's seats from Open States instead.")
def fetch(mirror: Path | None, seats: bool) -> None:
    """Bring the publishers' pinned files into data/raw/."""
    from polarization.sources import fetch as pinned
    from polarization.sources import openstates

    if mirror or not seats:
        wanted = pinned.pins()
        brought = pinned.fetch(raw_dir(), wanted, mirror)
        _say(f"All {len(wanted)} pinned files are in {raw_dir()} ({brought} new).")
    if seats:
        url = os.environ.get("POLARIZATION_ROSTERS_URL", openstates.ROSTERS_URL)
        stored = openstates.refresh_seats(raw_dir(), date.today().year, url)
        _say(
            f"Stored 50 rosters as data/raw/{stored}."
            if stored
            else "The rosters have not changed."
        )


@main.command(context_settings={"ignore_unknown_options": True})
@_SAMPLE
@click.argument("dbt_arguments", nargs=-1, type=click.UNPROCESSED)
def build(sample: bool, dbt_arguments: tuple[str, ...]) -> None:
    """Run `dbt build` from any folder. Other arguments go to dbt."""
    os.environ.update(
        POLARIZATION_HOME=str(home()),
        DBT_PROJECT_DIR=str(project_dir()),
        DBT_PROFILES_DIR=str(project_dir()),
        DBT_TARGET_PATH=str(home() / "target"),
        DBT_LOG_PATH=str(home() / "logs"),
    )
    from dbt.cli.main import cli as dbt

    sys.argv = ["dbt", "build", "--no-partial-parse", "--target", _target(sample), *dbt_arguments]
    dbt()


def _check_release(
    context: click.Context, option: click.Parameter, value: str | None
) -> str | None:
    from polarization.sources.shor_mccarty import RELEASE

    if value and not re.fullmatch(RELEASE, value):
        raise click.BadParameter(f'"{value}" is not a month. Write it as YYYY-MM, as in 2025-01.')
    return value


@main.command()
@click.argument("file", type=_FILE)
@click.option("--year", type=click.IntRange(1700, 2099), help="The year, if the file does not say.")
@click.option("--release", callback=_check_release, help="A Shor-McCarty release's month, YYYY-MM.")
@click.option("--dry-run", is_flag=True, help="Store nothing; print what was read, as CSV.")
def add(file: Path, year: int | None, release: str | None, dry_run: bool) -> None:
    """Check a file of your own and copy it into data/raw/."""
    from polarization.sources import store
    from polarization.sources.reading import read_file
    from polarization.sources.table import Context
    from polarization.spreadsheet import write_csv

    reading = read_file(file, Context(file.name, year, release))
    for line in reading.describe():
        _say(line)
    if dry_run:
        write_csv(reading.as_features(), sys.stdout)
        return
    name, is_new = store.add(raw_dir(), file, reading)
    if is_new:
        _say(f"Stored as data/raw/{name}. The next build uses it.")
    else:
        _say(f"It is already stored, as data/raw/{name}. Nothing has changed.")


@main.command()
@click.argument("state", nargs=-1, required=True)
@_SAMPLE
def show(state: tuple[str, ...], sample: bool) -> None:
    """Print a state's series with its bounds."""
    from polarization.show import show_state

    show_state(" ".join(state), _target(sample))


@main.command()
@click.argument("file", type=_FILE)
@_SAMPLE
def predict(file: Path, sample: bool) -> None:
    """Score rows of features with the stored survey models, as CSV."""
    from polarization.predict import predict_file
    from polarization.spreadsheet import write_csv

    predictions, warnings = predict_file(file, _target(sample))
    for warning in warnings:
        _say(f"Warning: {warning}")
    write_csv(predictions, sys.stdout)


def _target(sample: bool) -> str:
    return "sample" if sample else "real"
