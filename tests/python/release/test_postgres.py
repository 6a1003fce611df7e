"""The steps in docs/connect.md that load an export into PostgreSQL, against a real server."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import psycopg
import pytest

from helpers import code_blocks, query

pytestmark = pytest.mark.release


@pytest.fixture
def postgres():
    """The address of a server of our own, on loopback."""
    control = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    # The server refuses to run as root, and no other user may enter pytest's folders.
    user = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, "nobody")

        def run(*arguments):
            subprocess.run([control, "-D", "data", *arguments], cwd=folder, check=True, **user)

        run("init", "-o", "--username=analyst --auth=trust --encoding=UTF8 --no-locale --no-sync")
        run("start", "-l", "log", "-o", f"-F -h 127.0.0.1 -p {port} -k ''")
        try:
            yield f"postgresql://analyst@127.0.0.1:{port}/postgres"
        finally:
            run("stop", "-m", "immediate")


def test_the_documented_steps_load_every_table_and_load_again(postgres, sample, tmp_path):
    export = tmp_path / "exports/real/polarization.duckdb"
    export.parent.mkdir(parents=True)
    shutil.copy(sample / "exports/sample/polarization.duckdb", export)
    (tmp_path / "load.py").write_text(*code_blocks("connect.md", "python"))

    def load():
        environment = {**os.environ, "DATABASE_URL": postgres}
        subprocess.run([sys.executable, "load.py"], cwd=tmp_path, env=environment, check=True)

    def ask(sql):
        with psycopg.connect(postgres) as warehouse:
            answer = warehouse.execute(sql)
            return answer.description and answer.fetchall()

    load()
    ask("create view mine as select state_name from polarization.states where state = 'OH'")
    awkward = '=O\'Neil "Jo"\t\\N, 100%\nPeña'
    with duckdb.connect(export) as tables:
        for (name,) in tables.sql("show tables").fetchall():
            (count,) = tables.sql(f"select count(*) from {name}").fetchall()
            assert ask(f"select count(*) from polarization.{name}") == [count], name
        series = tables.table("chamber_polarization").fetchall()
        assert set(ask("select * from polarization.chamber_polarization")) == set(series)
        # A later export, with other text and one more column. The first load showed the large tables.
        tables.execute("alter table states add column later integer default 7")
        tables.execute("update states set state_name = ? where state = 'OH'", [awkward])
        tables.execute("drop table chamber_draws; drop table nowcast_backtest")
    load()
    assert ask("select * from mine") == [(awkward,)]
    assert ask("select count(*), min(later) from polarization.states") == [(50, 7)]
    comments = query(export, "from duckdb_columns() where table_name = 'states'").comment
    assert ask("select col_description('polarization.states'::regclass, 1)") == [(comments[0],)]
