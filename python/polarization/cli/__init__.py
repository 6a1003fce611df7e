"""The `polarization` command. Each subcommand imports what it needs, so that `--help` is quick."""

from typing import Any

import click

from polarization import __version__
from polarization.cli import add, build, fetch, files, matrix, predict, show, update
from polarization.common.errors import explain
from polarization.common.paths import home
from polarization.notices import printable


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # Click ends quietly, as `polarization show ohio | head` should.
            raise
        except Exception as error:
            if sentence := explain(error, home()):
                raise click.ClickException(printable(sentence)) from None
            raise


@click.group(
    cls=_Commands,
    commands=[
        add.add,
        build.build,
        fetch.fetch,
        files.files,
        files.remove,
        matrix.matrix,
        predict.predict,
        show.show,
        update.update,
    ],
)
@click.version_option(__version__)
def main() -> None:
    """How polarized each US state legislature is today.

    Files are read and written under POLARIZATION_HOME, by default the current folder.
    """
