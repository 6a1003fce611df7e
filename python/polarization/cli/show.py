"""`polarization show`."""

import click

from polarization.cli.shared import SAMPLE, target


@click.command()
@click.argument("state", nargs=-1, required=True)
@click.option("--members", is_flag=True, help="List who sits there instead, from left to right.")
@click.option("--member", metavar="NAME", help="Describe one member instead, sitting or former.")
@click.option("--bill", metavar="HB69", help="List the roll calls on one bill instead.")
@click.option("--year", type=int, help="With --member or --bill: that year, and not the latest.")
@SAMPLE
def show(
    state: tuple[str, ...],
    members: bool,
    member: str | None,
    bill: str | None,
    year: int | None,
    sample: bool,
) -> None:
    """Print a state's brief, and its series with bounds."""
    if members + (member is not None) + (bill is not None) > 1:
        raise click.UsageError("Give only one of --members, --member and --bill.")
    if year and member is None and bill is None:
        raise click.UsageError("--year goes with --member or --bill.")
    from polarization.cli.showing import show_state

    show_state(" ".join(state), target(sample), members, member, bill, year)
