"""`polarization show`."""

import click

from polarization.cli.shared import SAMPLE, target


@click.command()
@click.argument("state", nargs=-1, required=True)
@click.option("--members", is_flag=True, help="List who sits there instead, from left to right.")
@click.option("--member", metavar="NAME", help="Describe one member instead.")
@SAMPLE
def show(state: tuple[str, ...], members: bool, member: str | None, sample: bool) -> None:
    """Print a state's brief, and its series with bounds."""
    if members and member is not None:
        raise click.UsageError("Give --members or --member, not both.")
    from polarization.cli.showing import show_state

    show_state(" ".join(state), target(sample), members, member)
