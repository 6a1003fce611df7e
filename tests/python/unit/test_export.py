"""Writing an export, and swapping it in among the user's files."""

import errno
import io
import json
import os
import shutil
from itertools import count
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow.parquet as pq
import pytest

from helpers import contents, query
from polarization.common.errors import InputError
from polarization.export import folder as swapping
from polarization.export.database import PublicTable
from polarization.export.folder import mend, replacing
from polarization.export.spreadsheet import write_csv
from polarization.export.writing import export_warehouse
from polarization.export.written import RECORD
from polarization.skipping.ledger import Ledger

OLD = {"polarization.duckdb": "old", "a.csv": "old", "dropped.csv": "old"}
NEW = {"polarization.duckdb": "new", "a.csv": "new", "added.csv": "new"}
MINE = {"notes.md": "mine", "charts/ohio.svg": "mine too", ".hidden": "mine as well"}


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def publish(folder, files):
    with replacing(folder) as draft:
        put(draft, files)


def texts(folder):
    """What a reader finds there, following links as a reader does."""
    paths = [os.path.join(top, name) for top, _, names in os.walk(folder, followlinks=True) for name in names]  # noqa: PTH118  # fmt: skip
    found = {os.path.relpath(path, folder): (folder / path).read_text() for path in paths}
    return {name: text for name, text in found.items() if name != RECORD}


def mount(monkeypatch):
    """Folders called `real` now act as mounted volumes: nothing is renamed into or out of one."""

    def guarded(rename):
        def checked(source, place):
            ends = [Path(source), Path(place)]
            if any(end.name == "real" and end.exists() for end in ends):
                raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
            if len({"real" in end.parent.parts for end in ends}) > 1:
                raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))
            return rename(source, place)

        return checked

    monkeypatch.setattr(os, "rename", guarded(os.rename))
    monkeypatch.setattr(os, "replace", guarded(os.replace))
    monkeypatch.setattr(swapping, "_exchange", lambda *paths: False)


@pytest.fixture(params=["plain", "mounted"])
def folder(request, tmp_path, monkeypatch):
    folder = tmp_path / "exports/real"
    if request.param == "mounted":
        folder.mkdir(parents=True)
        mount(monkeypatch)
    publish(folder, OLD)
    put(folder, MINE)
    return folder


def test_the_users_files_stay_and_a_table_that_is_no_longer_exported_goes(folder):
    backups = {"real.old/polarization.duckdb": "backup", "real.new/plan.txt": "plan"}
    put(folder.parent, backups)
    folder.chmod(0o750)
    identity = (folder / "charts").stat().st_ino
    publish(folder, NEW)
    assert texts(folder.parent) == backups | {f"real/{k}": v for k, v in (NEW | MINE).items()} | {
        f"real/{RECORD}": (folder / RECORD).read_text()
    }
    assert (folder / "charts").lstat().st_ino == identity
    assert folder.stat().st_mode & 0o777 == 0o750


def test_the_folder_and_its_files_keep_their_group_and_mode(folder):
    groups = {4242} if os.geteuid() == 0 else set(os.getgroups()) - {os.getegid()}
    group = max(groups, default=os.getegid())
    modes = {".": 0o2750, "polarization.duckdb": 0o640, "a.csv": 0o660}
    for name, mode in modes.items():
        os.chown(folder / name, -1, group)
        (folder / name).chmod(mode)
    publish(folder, NEW)
    for name, mode in (modes | {"added.csv": 0o640}).items():
        found = (folder / name).stat()
        assert (found.st_gid, found.st_mode & 0o7777) == (group, mode), name


def test_a_folder_whose_owner_we_could_not_keep_stays_where_it_is(folder, monkeypatch):
    def refuse(*arguments):
        raise PermissionError

    monkeypatch.setattr(os, "chown", refuse)
    identity = folder.stat().st_ino
    publish(folder, NEW)
    assert (folder.stat().st_ino, texts(folder)) == (identity, NEW | MINE)


def test_a_folder_from_a_containers_image_takes_the_files_where_it_is(tmp_path, monkeypatch):
    def rename(source, place, real=os.rename):
        if Path(source) == folder:
            raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))
        real(source, place)

    publish(folder := tmp_path / "real", OLD)
    put(folder, MINE)
    monkeypatch.setattr(os, "rename", rename)
    monkeypatch.setattr(swapping, "_exchange", lambda *paths: False)
    publish(folder, NEW)
    assert (texts(folder), list(tmp_path.iterdir())) == (NEW | MINE, [folder])


def test_a_users_file_with_one_of_our_names_is_kept_under_another(folder, caplog):
    put(folder, {"added.csv": "mine", "a.csv": "edited", "dropped.csv": "edited too"})
    publish(folder, NEW)
    kept = {"kept-1_added.csv": "mine", "kept-1_a.csv": "edited", "dropped.csv": "edited too"}
    assert texts(folder) == NEW | MINE | kept
    assert "It is now kept-1_added.csv" in caplog.text
    put(folder, {"a.csv": "edited again"})
    publish(folder, NEW)
    assert texts(folder) == NEW | MINE | kept | {"kept-2_a.csv": "edited again"}


def test_a_database_with_unsaved_changes_is_kept_with_its_log(folder):
    put(folder, {"polarization.duckdb.wal": "changes"})
    publish(folder, NEW)
    kept = {"kept-1_polarization.duckdb": "old", "kept-1_polarization.duckdb.wal": "changes"}
    assert texts(folder) == NEW | MINE | kept


@pytest.mark.parametrize("folder", ["plain"], indirect=True)
def test_links_stay_links_and_nothing_is_deleted_through_one(folder, tmp_path):
    put(tmp_path, {"elsewhere/a.csv": "old"})
    (folder / "a.csv").unlink()
    links = {"a.csv": "../../elsewhere/a.csv", "shared": "../../elsewhere", "broken": "nowhere"}
    for name, destination in links.items():
        (folder / name).symlink_to(destination)
    moved = folder.rename(tmp_path / "exports/on another disk")
    folder.symlink_to(moved)
    publish(folder, NEW)
    assert folder.readlink() == moved
    assert (moved / "a.csv").read_text() == "new"
    found = {path.name: str(path.readlink()) for path in moved.iterdir() if path.is_symlink()}
    assert found == {name.replace("a.csv", "kept-1_a.csv"): to for name, to in links.items()}
    assert texts(tmp_path / "elsewhere") == {"a.csv": "old"}


@pytest.mark.parametrize("folder", ["plain"], indirect=True)
def test_a_failure_changes_nothing(folder, monkeypatch):
    before = contents(folder.parent)
    with pytest.raises(TypeError):
        publish(folder, NEW | {"half.csv": None})
    monkeypatch.setattr(os, "access", lambda path, mode: path.name != "charts")
    with pytest.raises(InputError, match="charts is read-only"):
        publish(folder, NEW)
    assert contents(folder.parent) == before
    assert list(folder.parent.iterdir()) == [folder]


def is_killed(action, step):
    """Run an action in a process that dies, with no clearing up, before its nth change on disk."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, 9)
        return status == 9
    steps, status = count(), 1

    def deadly(function):
        return lambda *a, **k: os._exit(9) if next(steps) == step else function(*a, **k)

    try:
        for name in ("mkdir", "rename", "replace", "rmdir", "symlink", "unlink"):
            setattr(os, name, deadly(getattr(os, name)))
        swapping._exchange = deadly(swapping._exchange)
        action()
        status = 0
    finally:
        os._exit(status)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("can_trade", [True, False])
def test_a_kill_at_any_step_loses_nothing_and_shows_no_half_export(
    tmp_path, monkeypatch, can_trade
):
    if not can_trade:
        monkeypatch.setattr(swapping, "_exchange", lambda *paths: False)
    before = OLD | MINE | {"added.csv": "mine"}
    after = NEW | MINE | {"kept-1_added.csv": "mine"}
    outcomes = []
    for step in count():
        folder = tmp_path / str(step) / "real"
        publish(folder, OLD)
        put(folder, MINE | {"added.csv": "mine"})
        if not is_killed(lambda folder=folder: publish(folder, NEW), step):
            break
        if can_trade:
            assert texts(folder) in (before, after), step
        is_killed(lambda folder=folder: mend(folder), 1)
        mend(folder)
        assert texts(folder) in (before, after), step
        assert list(folder.parent.iterdir()) == [folder]
        assert not any(path.is_symlink() for path in folder.iterdir())
        outcomes.append(texts(folder) == after)
    assert set(outcomes) == {False, True}


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_kill_at_any_step_in_a_mounted_volume_loses_nothing(tmp_path, monkeypatch):
    mount(monkeypatch)
    mine = {"added.csv": "mine", "polarization.duckdb.wal": "changes"}
    kept = {
        f"kept-1_{name}": text for name, text in (mine | {"polarization.duckdb": "old"}).items()
    }
    outcomes = []
    for step in count():
        (folder := tmp_path / str(step) / "real").mkdir(parents=True)
        publish(folder, OLD)
        put(folder, MINE | mine)
        if not is_killed(lambda folder=folder: publish(folder, NEW), step):
            break
        assert MINE.items() <= texts(folder).items()
        is_killed(lambda folder=folder: mend(folder), 2)
        mend(folder)
        assert texts(folder) in (OLD | MINE | mine, NEW | MINE | kept), step
        assert list(folder.parent.iterdir()) == [folder]
        outcomes.append("kept-1_added.csv" in texts(folder))
    assert set(outcomes) == {False, True}


@pytest.mark.parametrize("folder", ["plain"], indirect=True)
def test_an_export_is_copied_back_from_real_old_only_when_real_is_missing(folder):
    old = folder.rename(folder.with_name("real.old"))
    mend(folder)
    assert texts(folder) == texts(old) == OLD | MINE
    publish(folder, NEW)
    mend(folder)
    assert (texts(folder), texts(old)) == (NEW | MINE, OLD | MINE)
    shutil.rmtree(folder)
    (old / "polarization.duckdb").unlink()
    mend(folder)
    assert not folder.exists()


@pytest.fixture
def warehouse():
    with duckdb.connect() as connection:
        connection.execute(
            """create table build_info as select 'real' as dataset, timestamp '2026-01-02 03:04:05' as built_at;
            create table states as select 'OH' as state, 'Ohio' as state_name, '39' as fips, 'Midwest' as region, 1 as later"""
        )
        yield connection


def export(warehouse, tables, folder, ledger=None):
    warehouse.execute("create table if not exists source_files as select 'a' as sha256")
    ledger = ledger or Ledger(warehouse, "notes", False)
    export_warehouse(ledger, [*tables, PublicTable("source_files")], folder, lambda draft: None)


def test_only_changed_tables_are_written_again_and_a_withdrawn_files_rows_leave_no_trace(
    warehouse, folder, monkeypatch
):
    def exported(change):
        warehouse.execute(change)
        ledger = Ledger(warehouse, "notes", False)
        ledger.made_by = {
            ("main", name): "code" for name in ("build_info", "source_files", "votes")
        }
        export(
            warehouse,
            [PublicTable("build_info"), PublicTable("votes", is_by_state=True)],
            folder,
            ledger,
        )
        rows = query(folder / "polarization.duckdb", "select state || vote as own from votes")
        assert list(pd.read_csv(folder / "votes.csv").eval("state + vote")) == sorted(rows.own)
        assert not list(folder.glob(".polarization-export"))
        return list(rows.own), (folder / "build_info.csv").stat().st_mtime_ns

    monkeypatch.setattr("polarization.export.database._MANY_ROWS", 1)
    rows, first = exported(
        "create table votes as from (values ('UT', 'yea'), ('OH', 'nay')) v(state, vote)"
    )
    assert rows == ["OHnay", "UTyea"]
    assert exported("update votes set vote = 'secret' where state = 'OH'") == (
        ["UTyea", "OHsecret"],
        first,
    )
    assert exported("update votes set vote = 'nay'; update source_files set sha256 = 'b'")[0] == [
        "OHnay",
        "UTnay",
    ]
    assert b"secret" not in (folder / "polarization.duckdb").read_bytes()


def test_an_export_with_no_list_of_its_files_is_replaced_but_for_what_was_edited(
    warehouse, tmp_path
):
    folder, report = tmp_path / "real", "built 2026-01-02 03:04 UTC, and my remark"
    put(folder, {"report.html": report, "mine.csv": "mine"})
    with duckdb.connect(folder / "polarization.duckdb") as old:
        for table in ("build_info", "states"):
            old.from_arrow(warehouse.table(table).to_arrow_table()).create(table)
            old.table(table).write_parquet(str(folder / f"{table}.parquet"))
            write_csv(old.table(table).df(), folder / f"{table}.csv")
    put(folder, {"states.csv": "edited"})
    publish(folder, NEW | {"report.html": "new"})
    kept = {"mine.csv": "mine", "states.csv": "edited", "kept-1_report.html": report}
    assert texts(folder) == NEW | {"report.html": "new"} | kept


def test_a_table_gets_dataset_and_its_descriptions_and_can_opt_out_of_csv(warehouse, tmp_path):
    warehouse.execute("""create schema mine; create view mine."Jo's ""view"" " as select 1 as N""")
    tables = [
        PublicTable("build_info", columns={"dataset": "Real or not."}),
        PublicTable("states", has_csv=False),
        PublicTable("""Jo's "view" """, "mine", "Jo's.", {"n": "It's one.", "gone": "Not there."}),
    ]
    export(warehouse, tables, tmp_path / "Jo's")
    states = pd.read_parquet(tmp_path / "Jo's/states.parquet")
    assert list(states) == ["state", "state_name", "fips", "region", "later", "dataset"]
    assert not (tmp_path / "Jo's/states.csv").exists()
    comments = query(
        tmp_path / "Jo's/polarization.duckdb",
        """select comment from duckdb_tables() where table_name like 'Jo%'
        union all select comment from duckdb_columns() where table_name like 'Jo%'""",
    )
    assert set(comments.comment) == {"Jo's.", "It's one.", "Real or not."}
    parquet = tmp_path / "Jo's" / f"{tables[2].name}.parquet"
    assert pq.read_schema(parquet).field("N").metadata == {b"description": b"It's one."}
    about = pq.read_metadata(parquet).metadata
    assert about[b"description"] == b"Jo's."
    assert json.loads(about[b"columns"]) == {"N": "It's one.", "dataset": "Real or not."}


def test_csv_text_cannot_start_a_formula_and_numbers_are_left_alone(warehouse, tmp_path):
    names = ["=1+1", " @SUM(A1)", "+1", "-x", "\tx", "a=b", 'O"Neil, Jr.', "Peña\nII", None]
    rows = pd.DataFrame({"=name": names, "score": -0.5, "won": [True, False, None] * 3})
    warehouse.from_df(rows).create("members")
    export(warehouse, [PublicTable("build_info"), PublicTable("members")], tmp_path / "e")
    written, by_pandas = (tmp_path / "e/members.csv").read_text(), io.StringIO()
    read = pd.read_csv(io.StringIO(written))
    assert list(read["'=name"][:8]) == [f"'{name}" for name in names[:5]] + names[5:8]
    assert (read.score == -0.5).all()
    write_csv(rows.assign(dataset="real"), by_pandas)
    assert written == by_pandas.getvalue()


def test_a_failed_export_changes_nothing_and_an_open_reader_does_not_block_a_good_one(
    warehouse, tmp_path
):
    folder, tables = tmp_path / "real", [PublicTable("build_info")]
    export(warehouse, tables, folder)
    before = contents(tmp_path)
    warehouse.execute("update build_info set dataset = 'next'")
    with pytest.raises(duckdb.CatalogException):
        export(warehouse, [*tables, PublicTable("absent")], folder)
    assert contents(tmp_path) == before
    with duckdb.connect(folder / "polarization.duckdb", read_only=True) as reader:
        export(warehouse, tables, folder)
        assert reader.table("build_info").df().dataset[0] == "real"
    assert query(folder / "polarization.duckdb", "from build_info").dataset[0] == "next"
