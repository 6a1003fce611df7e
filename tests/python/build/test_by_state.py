"""What is built again when one state changes, on the real data."""

import json
import re
import shutil

import duckdb
import pytest

from adding import add
from helpers import YEAR, build, query
from polarization.common.sql import identifier
from polarization.skipping.ledger import Content
from polarization.warehouse.functions import add_functions


@pytest.mark.parametrize("target", ["sample", "real"])
def test_each_model_that_is_built_by_state_needs_no_other_states_rows(request, target):
    """The sample's were built for all states at once, and the real ones for ten at a time."""
    home = request.getfixturevalue(target)
    nodes = json.loads((home / "target/manifest.json").read_text())["nodes"].values()
    models = [node for node in nodes if node["config"]["meta"].get("by_state")]
    with duckdb.connect(home / f"{target}.duckdb", read_only=True) as warehouse:
        add_functions(warehouse)

        def of_state(found):
            has_states = "state" in warehouse.sql(f"from {found[0]}").columns
            return f"(from {found[0]} where state = 'NM')" if has_states else found[0]

        # A source that is a view can be read only in a build.
        for model in (own for own in models if '"raw"."roll_calls"' not in own["compiled_code"]):
            stored = warehouse.sql(f"from {model['relation_name']} where state = 'NM'")
            typed = map("{0}::{1} as {0}".format, map(identifier, stored.columns), stored.types)
            alone = warehouse.sql(re.sub(r'"\w+"\."\w+"\."\w+"', of_state, model["compiled_code"]))
            assert Content.of(alone.select(", ".join(typed))) == Content.of(stored), model["name"]
    assert len(models) > 20


def test_a_new_roster_reaches_no_backtest_no_study_and_no_other_states_file(real, tmp_path):
    home = shutil.copytree(real, tmp_path / "home")
    roster = query(
        home / "real.duckdb",
        """select state, year, openstates_id as id, name, party as current_party,
            chamber as current_chamber, district as current_district
        from staging.stg_rosters where state = 'MI' and year = 2026 order by all""",
    )
    roster.loc[0, ["id", "name"]] = "ocd-person/invented", "Ivy Invented"
    assert add(home, "mi.csv", roster.to_csv(index=False)).exit_code == 0
    folder = home / "exports/real"
    before = {path.name: path.stat().st_mtime_ns for path in folder.iterdir()}
    build(home, "--vars", f"nowcast_through: {YEAR}")

    results = json.loads((home / "target/run_results.json").read_text())["results"]
    models = [own for own in results if own["unique_id"].startswith("model")]
    built = {own["unique_id"].split(".")[2] for own in models if own["message"] != "UNCHANGED"}
    assert {"learn_today", "legislator_scores"} < built
    past = "backtest|^nowcast_|int_nowcast_|chamber_model|guess_models|survey|study|_ols|range_cov"
    assert not [name for name in built if re.search(past, name)]
    written = {p.name for p in folder.iterdir() if p.stat().st_mtime_ns != before[p.name]}
    assert [name for name in written if name.startswith("record-")] == ["record-MI.js"]
    assert "nowcast_backtest.csv" not in written
    for name in ("legislator_scores.csv", "record-MI.js", "report.html"):
        assert "Ivy Invented" in (folder / name).read_text()
    for table in ("legislator_scores", "member_votes"):
        hashed = f"select count(*), sum(hash(state, year, member_id)::hugeint)::varchar as own from {table}"
        exported = query(folder / "polarization.duckdb", hashed)
        assert exported.equals(query(home / "real.duckdb", hashed))
    assert "Nothing has changed" in build(home, "--vars", f"nowcast_through: {YEAR}").stdout
