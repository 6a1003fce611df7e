"""Building again, in part: other vars, bad vars, locks and kills."""

import signal
import subprocess

import duckdb
import pytest

from adding import load_source
from helpers import contents, copy_of, dbt, dbt_command, query
from polarization.common.errors import InputError


@pytest.fixture
def home(sample, tmp_path):
    """A copy of the sample build, whose export must come through the test untouched."""
    home = copy_of(sample, tmp_path)
    yield home
    assert contents(home / "exports/sample") == contents(sample / "exports/sample")


def test_a_var_takes_effect_in_a_partial_build_or_the_build_says_why_not(home, sample):
    flags, split = "from feature_correlations", "from ols_coefficients order by all"
    assert query(sample / "sample.duckdb", flags).is_flagged.any()
    models = "learn_flags", "feature_correlations", "learn_ols", "ols_coefficients"
    dbt(home, "run", "--select", *models, flag_tolerance=0.9, random_seed=1)
    assert not query(home / "sample.duckdb", flags).is_flagged.any()
    assert not query(home / "sample.duckdb", split).equals(query(sample / "sample.duckdb", split))

    output = dbt(home, "build", "--select", "learn_flags+", passes=False, study_years=[2014])
    assert "study_years was [2013, 2014, 2015, 2016] and is now [2014]" in output
    assert "int_study_rows" in output.partition("also select:")[2]
    assert "OK created" not in output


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
        (
            {"study_release": "1999-01", "nowcast_features": ["PCT_invented"]},
            ["study_release is 1999-01", 'names "pct_invented", but nothing can be learnt from it'],
        ),
    ],
)
def test_a_bad_var_gets_a_clear_error(home, variables, messages):
    with duckdb.connect(home / "sample.duckdb") as warehouse:
        warehouse.execute(
            "update intermediate.int_observed_features set value = year where feature = 'pct_invented'"
        )
    models = ["int_nowcast_settings", "int_nowcast_features", "int_study_features"]
    models.append("+int_study_rows,int_settings+")
    output = dbt(home, "run", "--select", *models, passes=False, **variables)
    for message in messages:
        assert message in output


def test_a_partial_build_copies_a_missing_export_back_and_a_reader_does_not_block_it(home):
    exports = home / "exports"
    with duckdb.connect(exports / "sample/polarization.duckdb", read_only=True):
        (exports / "sample").rename(exports / "sample.old")
        assert "not a whole `dbt build`" in dbt(home, "build", "--select", "states")
    assert contents(exports / "sample.old") == contents(exports / "sample")


def test_a_second_build_is_turned_away_and_a_kill_keeps_the_export(home):
    with subprocess.Popen(**dbt_command(home, "build", "--full-refresh")) as first:
        try:
            assert any("OK created" in line for line in first.stdout)
            # Stopped, it holds the lock and leaves the processor to the second.
            first.send_signal(signal.SIGSTOP)
            output = dbt(home, "build", passes=False)
        finally:
            first.kill()
    assert "sample.duckdb is open in another program" in output
    assert "exports/sample/polarization.duckdb" in output
    assert "Traceback" not in output


def test_a_real_build_with_no_files_says_to_fetch(tmp_path):
    with pytest.raises(InputError, match="Run `polarization fetch`"):
        load_source(tmp_path / "data/raw", "acs")
