"""Add this version's estimates to the public record: `python -m polarization.record`.

Run it in a checkout, on a real build, as the last step before a version is released.
"""

from pathlib import Path

import click
import pandas as pd
from duckdb import DuckDBPyConnection

from polarization import __version__
from polarization.common.errors import InputError
from polarization.common.paths import project_dir
from polarization.export.writing import open_export
from polarization.licences import credits

_ESTIMATES = """
    select
        version, state, year, chamber, measure, strftime(built_at, '%Y-%m-%d') as made_on, release,
        value, lower_80, upper_80, lower_95, upper_95, revision_sd, evidence, fingerprint
    from chamber_polarization cross join build_info
    where status = 'nowcast'
    order by state, year, chamber, measure
"""


def record(export: DuckDBPyConnection, seed: Path, replace: bool = False) -> int:
    """Write the export's estimates into the seed, and say how many. Other versions' rows stay."""
    _refuse_unless_standard(export)
    # As text, so that every earlier row is written back exactly as it was.
    earlier = pd.read_csv(seed, dtype=str, keep_default_na=False)
    is_this_version = earlier.version == __version__
    if is_this_version.any() and not replace:
        raise InputError(
            f"{seed.name} already has version {__version__}, and a released version's record never "
            "changes. Raise the version or, if this one is not released yet, pass --replace."
        )
    estimates = export.sql(_ESTIMATES).df().round(3)
    if estimates.empty:
        raise InputError("The export has no estimates. Build again without nowcast_through.")
    unfinished = seed.with_suffix(".part")
    rows = pd.concat([earlier[~is_this_version], estimates])
    rows.to_csv(unfinished, index=False, lineterminator="\n")
    unfinished.replace(seed)
    return len(estimates)


def _refuse_unless_standard(export: DuckDBPyConnection) -> None:
    """The record holds estimates that this version made from the publishers' files alone."""
    build = export.sql("from build_info").df().iloc[0]
    files = credits.files(export)
    newest = max(
        (file.release or "" for file in files if file.folder == "shor_mccarty"), default=""
    )
    own = [file.path for file in files if file.publisher == credits.ADDED_BY_USER]
    faults = {
        "is the synthetic sample": build.dataset != "real",
        f"was built by version {build.version}, not {__version__}": build.version != __version__,
        f"extends release {build.nowcast_release}, not {newest}": build.nowcast_release != newest,
        "was built with nowcast_features": build.nowcast_features != "[]",
        f"rests on files of your own ({', '.join(own)})": bool(own),
    }
    for fault, is_found in faults.items():
        if is_found:
            raise InputError(
                f"Nothing was recorded, because the export {fault}. Run `make real` in a home that "
                "holds only the publishers' files."
            )


@click.command(help="Add the real export's estimates to seeds/reference/ref_past_estimates.csv.")
@click.option("--replace", is_flag=True, help="Record again a version that is not released yet.")
def main(replace: bool) -> None:
    seed = project_dir() / "seeds" / "reference" / "ref_past_estimates.csv"
    try:
        with open_export("real") as export:
            count = record(export, seed, replace)
    except InputError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Recorded {count} estimates of version {__version__} in {seed}. Commit it.")


if __name__ == "__main__":
    main()
