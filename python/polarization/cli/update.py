"""`polarization update`."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from polarization.cli import build, fetch
from polarization.cli.shared import MIRROR, say
from polarization.common.errors import explain
from polarization.common.paths import export_dir, home
from polarization.notices import printable

if TYPE_CHECKING:
    from polarization.sources.store.fetch import Outcome

# Click takes 2 for a mistyped command.
UP_TO_DATE, NOT_BUILT, SOURCE_FAILED = 0, 1, 3


@click.command()
@MIRROR
@click.option("--vars", "variables", metavar="YAML", help="Passed to the build.")
def update(mirror: Path | None, variables: str | None) -> None:
    """Bring all that is newer, build, and say what changed. Safe to run every night.

    Exits with 0 if all is up to date, 3 if it built but a source failed, and 1 if it did not build.
    """
    from polarization.cli.snapshot import Snapshot

    # In this order, since each is checked against those before it.
    sources: dict[str, Callable[[], Outcome]] = {
        "the pinned files": partial(fetch.bring_pinned, mirror),
        "the member release (Dataverse)": fetch.bring_members,
        "the current rosters (Open States)": fetch.bring_seats,
    }
    if os.environ.get("LEGISCAN_API_KEY", "").strip():
        sources["the roll calls (LegiScan)"] = partial(fetch.bring_votes, only_weekly=True)
    else:
        say("No new roll calls are asked for, since LEGISCAN_API_KEY is not set.")
    failed = [name for name, bring in sources.items() if not _succeeds(name, bring)]

    before = Snapshot.of(export_dir("real"))
    exit_code = _build(["--vars", variables] if variables else [])
    after = before if exit_code is None else Snapshot.of(export_dir("real"))
    if exit_code is None:
        status = SOURCE_FAILED if failed else UP_TO_DATE
        lines = ["Nothing that is stored has changed." if failed else "Up to date."]
    # A variable such as DBT_SELECT makes a build pass without exporting.
    elif exit_code or after is None or (before and before.built_at == after.built_at):
        status, lines = NOT_BUILT, ["Not built. Any earlier export is kept."]
    else:
        status = SOURCE_FAILED if failed else UP_TO_DATE
        lines = [*after.since(before), "Built on what is stored." if failed else "Up to date."]
    if failed:
        lines[-1] += f" Failed: {'; '.join(failed)}."
    click.echo(printable("\n".join(lines)))
    sys.exit(status)


def _build(arguments: list[str]) -> object:
    """dbt's exit code, or None if there was nothing for it to do."""
    try:
        click.get_current_context().invoke(build.build, dbt_arguments=tuple(arguments))
    except SystemExit as ending:
        return ending.code or 0
    return None


def _succeeds(name: str, bring: Callable[[], "Outcome"]) -> bool:
    outcome = None
    try:
        problems = fetch.tell(outcome := bring())
    except Exception as error:
        # Whatever a publisher sends, the stored files can still be built.
        problems = [explain(error, home()) or repr(error)]
    for problem in problems:
        say(f"Warning, from {name}: {problem}")
    return not (problems or (outcome and outcome.refused))
