"""An export's manifest, and building like one."""

import hashlib
import json
import shutil
from dataclasses import asdict, replace

import pytest
import yaml

from helpers import ROOT, YEAR, build, cli, contents, query
from polarization import __version__
from polarization.cli.repeating import repeating
from polarization.export.manifest import Manifest


@pytest.fixture
def manifest(sample):
    return json.loads((sample / "exports/sample/manifest.json").read_text())


def signed(content, **changes):
    """A manifest as an export would have written it, had these things been different."""
    fields = {key: content[key] for key in ("dataset", "version", "vars", "inputs")}
    changed = replace(Manifest(**fields), **changes)
    return json.dumps(content | asdict(changed) | {"fingerprint": changed.fingerprint})


def test_it_holds_every_var_as_resolved_and_the_fingerprint_of_build_info(sample, manifest):
    project = yaml.safe_load((ROOT / "dbt_project.yml").read_text())
    resolved = {"repeated_splits": 10, "nowcast_release": "2025-01", "nowcast_through": YEAR}
    resolved["nowcast_later_rosters"] = False
    assert manifest["vars"] == project["vars"] | resolved
    assert manifest["version"] == project["version"] == __version__
    # The recipe in docs/connect.md.
    text = json.dumps(
        {key: manifest[key] for key in ("version", "vars", "inputs")},
        sort_keys=True,
        separators=(",", ":"),
    )
    stored = query(sample / "exports/sample/polarization.duckdb", "from build_info").fingerprint[0]
    assert manifest["fingerprint"] == stored == hashlib.sha256(text.encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda m: json.dumps(m)[:200], "cut off"),
        (lambda m: "", "not JSON"),
        (lambda m: "[" * 100_000, "not JSON"),
        (lambda m: "[]", "not a manifest of polarization"),
        (lambda m: '{"name": "An app", "version": "1"}', "not a manifest of polarization"),
        (lambda m: '{"metadata": {"dbt_schema_version": "v12"}}', "dbt's own manifest"),
        (lambda m: json.dumps(m | {"inputs": None}), '"inputs" is missing'),
        (lambda m: json.dumps(m | {"inputs": {}}), "its fingerprint is not"),
        (lambda m: json.dumps(m | {"version": "0.1.0"}), "its fingerprint is not"),
        (lambda m: json.dumps(m).replace('"random_seed": 0', '"random_seed": 1'), "fingerprint"),
        (lambda m: signed(m, vars={"study_release": "{{ 7 * 7 }}"}), '"vars" is missing or of'),
        (lambda m: signed(m, inputs={"own/../../x.csv": "0" * 64}), '"inputs" is missing or of'),
        (lambda m: signed(m, inputs={"gone.csv": "0" * 64}), "another sample"),
        (lambda m: signed(m, dataset="real", inputs={"own/x.csv": "0" * 64}), "own/x.csv"),
    ],
)
def test_a_damaged_or_foreign_one_is_refused_before_dbt_starts(manifest, tmp_path, spoil, cause):
    (tmp_path / "given.json").write_text(spoil(manifest))
    result = cli(tmp_path, "build", "--like", tmp_path / "given.json")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert not (tmp_path / "logs").exists()


def test_it_says_if_the_version_differs_and_lets_only_the_users_own_vars_join(manifest, tmp_path):
    path, said = tmp_path / "resaved.json", []
    values = manifest["vars"] | {"flag_tolerance": 1e-05, "feature_set": ["2020", "Peña's 🗳"]}
    path.write_text(signed(manifest, version="0.1.9", vars=values), encoding="utf-16")
    with repeating(path, "real", ["--vars=team: a", "-x"], said.append) as repeat:
        assert repeat.target == "sample"
        assert repeat.arguments[:2] == ["-x", "--vars"]
        assert yaml.safe_load(repeat.arguments[2]) == values | {"team": "a"}
    assert f"version 0.1.9 made {path}, and this is {__version__}" in said[0]
    refused = cli(tmp_path, "build", "--like", path, "--vars", "random_seed: 3")
    assert "takes random_seed from the manifest" in refused.stderr


def test_like_reads_a_real_exports_files_whatever_has_been_added_since(real, tmp_path):
    """test_compatibility.py shows that the same files and vars give the same tables."""
    unread = shutil.ignore_patterns("record-*", "*.parquet", "polarization.duckdb")
    home = shutil.copytree(
        real,
        tmp_path / "home",
        ignore=lambda at, names: unread(at, names) if "exports" in at else [],
    )
    folder = home / "exports/real"
    (tmp_path / "seats.csv").write_text(
        "state,year,house_democrats,house_republicans\nOH,2026,60,39\n"
    )
    assert cli(home, "add", tmp_path / "seats.csv").exit_code == 0

    lost = (home / "data/raw/acs/2013_DP02.csv").rename(tmp_path / "lost.csv")
    before = contents(folder)
    assert "acs/2013_DP02.csv" in cli(home, "build", "--like", folder / "manifest.json").stderr
    assert contents(folder) == before
    lost.rename(home / "data/raw/acs/2013_DP02.csv")

    models = "stg_files", "stg_seats", "int_settings", "int_nowcast_settings", "build_info"
    result = build(home, "--like", folder / "manifest.json", "--select", *models)
    assert "Warning" not in result.stderr
    ours, theirs = (query(one / "real.duckdb", "from build_info").iloc[0] for one in (home, real))
    assert ours.built_at > theirs.built_at
    assert ours.fingerprint == theirs.fingerprint
    seats = "from staging.stg_seats order by all"
    assert query(home / "real.duckdb", seats).equals(query(real / "real.duckdb", seats))
