"""Building again: other vars, bad vars, and each way of not exporting."""

import shutil
import subprocess

import duckdb
import pandas as pd
import pytest

from helpers import ROOT, contents, copy_of, dbt, dbt_command, query


@pytest.fixture
def home(sample, tmp_path):
    """A copy of the sample build, whose export must come through the test untouched."""
    home = copy_of(sample, tmp_path)
    yield home
    assert contents(home / "exports") == contents(sample / "exports")


def test_a_failing_test_keeps_the_export_and_two_builds_predict_alike(home, sample, tmp_path):
    project = tmp_path / "project"
    shutil.copytree(
        ROOT, project, ignore=shutil.ignore_patterns(".*", "target", "data", "exports", "*.duckdb")
    )
    (project / "tests/singular/fails.sql").write_text("select 1")
    assert "Not exported, because 1 step(s) failed" in dbt(
        home, "build", project=project, passes=False
    )
    for table in (
        "survey_predictions",
        "validation_predictions",
        "chamber_polarization",
        "chamber_rankings",
    ):
        pd.testing.assert_frame_equal(
            *(query(h / "sample.duckdb", f"from {table} order by all") for h in (home, sample))
        )


def test_each_var_takes_effect_and_a_plain_run_is_not_exported(home, sample):
    output = dbt(
        home, "run", study_release="2025-01", study_years=[2014, 2015], score_year=2018, feature_set="selected",
        flag_tolerance=0, min_correlation=0.4, random_seed=1, repeated_splits=2, nowcast_release="2018-07", nowcast_through=2020,
    )  # fmt: skip
    assert "Not exported, because this was not a whole `dbt build`" in output
    for sql in (
        "select house_polarization from state_year_panel where state = 'OH' and year = 2014",
        "select distinct year from state_year_panel where is_study_row order by 1",
        "select distinct year from survey_predictions",
        "select count(*) from model_settings where design = 'repeated_split'",
        "select distinct release from chamber_polarization",
        "select distinct year from chamber_rankings",
        "select predicted from learning.learn_nowcast where release = '2018-07' and year = 2010 order by 1",
    ):
        assert not query(home / "sample.duckdb", sql).equals(
            query(sample / "sample.duckdb", sql)
        ), sql
    flags = query(home / "sample.duckdb", "from feature_correlations")
    assert flags.is_flagged.equals(flags.spearman >= flags.pearson)
    assert set(flags.feature[flags.is_selected]) == set(flags.feature[flags.pearson.abs() >= 0.4])
    features = query(home / "sample.duckdb", "from model_settings").features
    assert features.str.contains("pct_climate_belief").all()
    assert features.str.count(",").max() < 5


@pytest.mark.parametrize(
    ("variables", "messages"),
    [
        (
            {"feature_set": ["it's"], "nowcast_release": "1999-01"},
            ['names "it\'s", which is not a feature', "nowcast_release is 1999-01"],
        ),
        (
            {"study_years": [2013, 2030], "nowcast_through": 1950},
            ["study_years asks for 2030, which has no data", "nowcast_through is 1950"],
        ),
        ({"study_release": "1999-01"}, ["study_release is 1999-01"]),
        ({"random_seed": "x"}, ['random_seed is "x", but must be a whole number']),
    ],
)
def test_a_bad_var_gets_a_clear_error(home, variables, messages):
    models = ["int_settings", "int_nowcast_settings", "int_study_features", "int_study_rows"]
    output = dbt(home, "run", "--select", *models, passes=False, **variables)
    for message in messages:
        assert message in output


def test_a_partial_build_mends_a_killed_swap_and_a_reader_does_not_block_it(home):
    exports = home / "exports"
    with duckdb.connect(exports / "sample/polarization.duckdb", read_only=True):
        shutil.copytree(exports / "sample", exports / "sample.new")
        (exports / "sample").rename(exports / "sample.old")
        assert "not a whole `dbt build`" in dbt(home, "build", "--select", "states")


def test_a_second_build_is_turned_away_and_a_kill_keeps_the_export(home):
    with subprocess.Popen(**dbt_command(home, "build", repeated_splits=500)) as first:
        try:
            assert any("OK created" in line for line in first.stdout)
            output = dbt(home, "build", passes=False)
            assert first.poll() is None
        finally:
            first.kill()
    assert "sample.duckdb is open in another program" in output
    assert "exports/sample/polarization.duckdb" in output
    assert "Traceback" not in output


def test_a_real_build_with_no_files_says_to_fetch(tmp_path):
    assert "Run `polarization fetch`" in dbt(
        tmp_path, "run", "--target", "real", "--select", "stg_acs", passes=False
    )
