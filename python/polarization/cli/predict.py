"""`polarization predict`."""

import sys
from pathlib import Path

import click

from polarization.cli.add import YEAR
from polarization.cli.shared import FILE, SAMPLE, say, target


@click.command()
@click.argument("file", type=FILE)
@YEAR
@SAMPLE
def predict(file: Path, year: int | None, sample: bool) -> None:
    """Score rows of features with the stored survey models, as CSV."""
    from polarization.cli.predicting import predict_file
    from polarization.export.spreadsheet import write_csv

    predictions, warnings = predict_file(file, target(sample), year)
    for warning in warnings:
        say(f"Warning: {warning}")
    write_csv(predictions, sys.stdout)
