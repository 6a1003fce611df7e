"""`polarization files` and `polarization remove`."""

import click

from polarization.cli.shared import say
from polarization.common.paths import raw_dir
from polarization.notices import printable


@click.command()
def files() -> None:
    """List each stored file: its kind, where it came from, and whether it is used."""
    from polarization.sources.store.door import Store
    from polarization.sources.store.files import strays
    from polarization.sources.store.loading import listing

    rows = listing(Store.of(raw_dir(), may_write=True)).to_pylist()
    outside = "It is outside the folders that a build reads."
    rows += [
        {"path": name, "kind": None, "origin": "copied", "status": "skipped", "reason": outside}
        for name in strays(raw_dir())
    ]
    if not rows:
        say(f"{raw_dir()} holds no files. `polarization fetch` brings the pinned ones.")
        return
    header = {name: name for name in ("status", "origin", "kind", "path")} | {"reason": None}
    # The user's own come last, where a long listing leaves them in view.
    for row in [header, *sorted(rows, key=lambda row: row["origin"] != "pinned")]:
        line = f"{row['status']:<11}{row['origin']:<8}{row['kind'] or '-':<22}{row['path']}"
        click.echo(printable(" ".join(line.splitlines())))
        if row["reason"]:
            click.echo(printable(f"{'':<11}{row['reason']}"))


@click.command()
@click.argument("file")
@click.option("--dry-run", is_flag=True, help="Remove nothing; say what would change.")
def remove(file: str, dry_run: bool) -> None:
    """Take back a file that was added or fetched, by its name in `polarization files`."""
    from polarization.sources.store import removing

    for line in removing.remove(raw_dir(), file, is_dry=dry_run):
        say(line)
