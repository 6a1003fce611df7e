"""`polarization fetch`."""

import os
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from polarization.cli.shared import MIRROR, say, state
from polarization.common.errors import InputError
from polarization.common.paths import raw_dir

if TYPE_CHECKING:
    from polarization.sources.store.fetch import Outcome


@click.command()
@MIRROR
@click.option("--seats", is_flag=True, help="Bring Open States' current rosters instead.")
@click.option(
    "--members", is_flag=True, help="Bring the newest release of members' scores instead."
)
@click.option(
    "--votes", is_flag=True, help="Bring LegiScan's roll calls instead. Needs LEGISCAN_API_KEY."
)
@click.option(
    "--state",
    "states",
    metavar="ST",
    multiple=True,
    type=state,
    help="With --votes: only this state. May be repeated.",
)
@click.option(
    "--year",
    type=click.IntRange(1990, 2099),
    help="With --seats: the year that the rosters stand for. With --votes: only its sessions.",
)
@click.option("--dry-run", is_flag=True, help="With --seats: say the effect, and store nothing.")
def fetch(
    mirror: Path | None,
    seats: bool,
    members: bool,
    votes: bool,
    states: tuple[str, ...],
    year: int | None,
    dry_run: bool,
) -> None:
    """Bring the publishers' pinned files into data/raw/."""
    if states and not votes:
        raise click.UsageError("--state goes with --votes.")
    if year and not (seats or votes):
        raise click.UsageError("--year goes with --seats or --votes.")
    if dry_run and (mirror or members or votes or not seats):
        raise click.UsageError("--dry-run goes with --seats alone.")
    if mirror or not (seats or members or votes):
        # Only optional files can have failed, and `make real` must go on to build.
        for problem in tell(bring_pinned(mirror)):
            say(f"Warning: {problem}")
    problems = tell(bring_seats(year, dry_run)) if seats else []
    # Members come before votes, since they decide which years' votes are needed.
    problems += tell(bring_members()) if members else []
    problems += tell(bring_votes(set(states), year)) if votes else []
    if problems:
        raise InputError("\n".join(problems))


def tell(outcome: "Outcome") -> list[str]:
    """Say the notes and what was kept back, and return the problems."""
    for note in outcome.notes:
        say(note)
    for cause in outcome.refused:
        say(f"Warning: {cause}")
    return outcome.problems


def bring_pinned(mirror: Path | None) -> "Outcome":
    from polarization.sources.store.fetch import fetch as fetch_pinned
    from polarization.sources.store.pins import pins

    return fetch_pinned(raw_dir(), list(pins().values()), mirror)


def bring_seats(year: int | None = None, is_dry: bool = False) -> "Outcome":
    from polarization.sources.store.current_rosters import ROSTERS_URL, refresh_rosters

    today = date.today()
    if year and abs(year - today.year) > 1:
        raise click.UsageError(
            f"Today's rosters cannot stand for {year}. Bring that year's with `polarization add`."
        )
    url = os.environ.get("POLARIZATION_ROSTERS_URL", ROSTERS_URL)
    return refresh_rosters(raw_dir(), today, url, year, is_dry=is_dry)


def bring_members() -> "Outcome":
    from polarization.sources.store.newest_members import MEMBERS_URL, fetch_members

    return fetch_members(raw_dir(), os.environ.get("POLARIZATION_MEMBERS_URL", MEMBERS_URL))


def bring_votes(
    states: set[str] | None = None, year: int | None = None, only_weekly: bool = False
) -> "Outcome":
    from polarization.common.reference import seed
    from polarization.sources.store.legiscan_api import LEGISCAN_URL, LegiScan
    from polarization.sources.store.vote_datasets import fetch_votes, first_unscored_year

    url = os.environ.get("POLARIZATION_LEGISCAN_URL", LEGISCAN_URL)
    api = LegiScan(os.environ.get("LEGISCAN_API_KEY", ""), url)
    first = year or first_unscored_year(raw_dir())
    say(
        f"Roll calls {'of' if year else 'from'} {first}{'' if year else ' on'}, by LegiScan. Their "
        "terms are CC BY 4.0: credit LegiScan."
    )
    return fetch_votes(
        raw_dir(),
        api,
        states or set(seed("states").state),
        lambda session: session.last_year >= first and session.first_year <= (year or 9999),
        date.today(),
        only_weekly=only_weekly,
    )
