"""What the commands have in common."""

from pathlib import Path

import click

from polarization.notices import printable

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
MIRROR = click.option(
    "--mirror",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Copy the pinned files from this folder, laid out like data/raw/.",
)
SAMPLE = click.option("--sample", is_flag=True, help="Use the synthetic sample, not the real data.")


def say(message: str) -> None:
    """Messages go to standard error, so that standard output holds data only."""
    click.echo(printable(message), err=True)


def state(text: str) -> str:
    """The type of an option that names a state."""
    from polarization.sources.tabular import places

    if not (code := places.state_of(text)):
        raise click.BadParameter(places.complaint(text))
    return code


def chamber(text: str) -> str:
    """The type of an option that names a chamber."""
    from polarization.sources.chambers import chamber_of

    if not (found := chamber_of(text)):
        raise click.BadParameter(f'"{text}" is not a chamber. Use house or senate.')
    return found


def target(sample: bool) -> str:
    return "sample" if sample else "real"
