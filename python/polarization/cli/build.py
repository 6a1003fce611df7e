"""`polarization build`."""

import gc
import os
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NoReturn

import click

from polarization import __version__
from polarization.cli.shared import FILE, SAMPLE, say, target
from polarization.common.errors import InputError, explain
from polarization.common.paths import export_dir, home, project_dir, raw_dir
from polarization.skipping.whole_build import WholeBuild

# Whoever passes one of these, or sets its variable, wants dbt's own output and not our summary.
_OUTPUT_FLAGS = {
    "--debug",
    "--log-cache-events",
    "--log-format",
    "--log-level",
    "--printer-width",
    "--quiet",
    "--show-resource-report",
    "--use-colors",
    "--version",
    *("-d", "-h", "-q", "-v", "-V"),
}
_OUTPUT_VARIABLES = ("DBT_DEBUG", "DBT_LOG_FORMAT", "DBT_LOG_LEVEL", "DBT_QUIET")


@click.command(context_settings={"ignore_unknown_options": True})
@SAMPLE
@click.option(
    "--open",
    "only_open",
    is_flag=True,
    help="Build exports/open/, from only the files whose terms allow commercial reuse.",
)
@click.option(
    "--like",
    type=FILE,
    metavar="MANIFEST",
    help="Repeat an earlier export, from the inputs and vars in its manifest.json.",
)
@click.argument("dbt_arguments", nargs=-1, type=click.UNPROCESSED)
def build(sample: bool, only_open: bool, like: Path | None, dbt_arguments: tuple[str, ...]) -> None:
    """Run `dbt build` from any folder. Other arguments go to dbt.

    Only what has changed is done again, unless you pass `--full-refresh`. It prints a short
    summary, and keeps dbt's whole log in logs/. For dbt's own output, pass `--log-level info`.
    """
    if sample and only_open:
        raise InputError("The open edition is of the real data. Leave out --sample or --open.")
    name, arguments = "open" if only_open else target(sample), list(dbt_arguments)
    with ExitStack() as stack:
        if like:
            from polarization.cli.repeating import repeating

            repeat = stack.enter_context(repeating(like, name, arguments, say))
            name, arguments = repeat.target, repeat.arguments
            os.environ.update(repeat.environment)
        _check_writable()
        os.environ.update(
            POLARIZATION_HOME=str(home()),
            DBT_PROJECT_DIR=str(project_dir()),
            DBT_PROFILES_DIR=str(project_dir()),
            DBT_TARGET_PATH=str(home() / "target"),
            DBT_LOG_PATH=str(home() / "logs"),
        )
        _forget_a_foreign_parse(home() / "target")
        whole = None
        # If a file cannot be read, the build will say so.
        with suppress(OSError):
            whole = WholeBuild.of(name, arguments) if not like and _is_plain(arguments) else None
        if whole and (said := whole.recall()):
            click.echo("\n".join(said))
            return
        if whole:
            # dbt leaves a core idle as it starts.
            threading.Thread(target=whole.hash_the_export, daemon=True).start()
        if name == "real" and not arguments:
            _read_ahead(stack)
        _run(["build", "--target", name, *arguments], whole)


def _is_plain(arguments: list[str]) -> bool:
    """Any other flag may select other nodes, or point dbt at other files."""
    has_only_vars = not arguments or (len(arguments) == 2 and arguments[0] == "--vars")
    return has_only_vars and not os.environ.get("DBT_FULL_REFRESH")


def _read_ahead(stack: ExitStack) -> None:
    """dbt takes seconds to start, in which another core can be reading the files."""
    from polarization.common.parallel import stop
    from polarization.sources.store.files import stored_files
    from polarization.sources.store.reader import Reader

    stack.callback(stop)
    with suppress(OSError):
        Reader(raw_dir()).read_ahead(stored_files(raw_dir()))


def _check_writable() -> None:
    """dbt exits without a word if it cannot open its log."""
    try:
        for folder in (home(), home() / "target", home() / "logs"):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        (folder / "dbt.log").open("a").close()
    except OSError as error:
        raise InputError(
            f"The build cannot write in {folder} ({error.strerror}), so set POLARIZATION_HOME to "
            "a folder where it can."
        ) from None


def _forget_a_foreign_parse(folder: Path) -> None:
    """dbt saves seconds by reusing its last parse, but that holds the project's absolute paths."""
    stamp, ours = folder / "parsed_by.txt", os.fsencode(f"{__version__} {project_dir()}")
    if not stamp.is_file() or stamp.read_bytes() != ours:
        (folder / "partial_parse.msgpack").unlink(missing_ok=True)
        stamp.write_bytes(ours)


def _run(arguments: list[str], whole: WholeBuild | None) -> NoReturn:
    # Nearly all that dbt makes as it starts lives until the end.
    gc.set_threshold(100_000)
    from dbt.cli.main import cli, dbtRunner

    from polarization.cli.summary import Summary
    from polarization.warehouse import hooks, visits

    hooks.whole = whole
    visits.pass_over_unchanged_nodes()

    flags = {argument.partition("=")[0] for argument in arguments}
    if flags & _OUTPUT_FLAGS or any(map(os.environ.get, _OUTPUT_VARIABLES)):
        os.environ.setdefault("DBT_USE_COLORS", str(sys.stdout.isatty()))
        cli(arguments, prog_name="dbt")

    os.environ.update(DBT_LOG_LEVEL="none", DBT_USE_COLORS="false")
    os.environ.setdefault("DBT_LOG_LEVEL_FILE", "debug")
    with Summary() as summary:
        outcome = dbtRunner(callbacks=[summary.take]).invoke(arguments)
    if _was_interrupted(outcome.exception):
        summary.errors = ["The build was interrupted."]
    elif outcome.exception and (sentence := explain(outcome.exception, home())):
        summary.errors = [sentence]
    elif outcome.exception and not summary.errors:
        summary.errors = [str(outcome.exception)]
    for line in summary.lines():
        click.echo(line)
    if whole and outcome.success:
        _note(whole, summary.warnings)
    # dbt's own codes.
    sys.exit(0 if outcome.success else 2 if outcome.exception else 1)


def _note(whole: WholeBuild, warnings: list[str]) -> None:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager

    from polarization.warehouse import hooks

    if hooks.build and (files := hooks.build.repeatable):
        # Closing the warehouse writes to it.
        hooks.build.ledger.close()
        DuckDBConnectionManager.env().close()
        said = (
            f"Nothing has changed since the last build, so {export_dir(whole.target)} is up to "
            "date. To do it all again, pass --full-refresh."
        )
        invented = ["SYNTHETIC SAMPLE: every number is invented."] * (whole.target == "sample")
        whole.note(files, [*warnings, said, *invented])


def _was_interrupted(error: BaseException | None) -> bool:
    """dbt may fail in its turn as it closes the other threads' connections."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _was_interrupted(error.__context__)
    )
