"""The whole sample build: its shape, its planted signals, its exports and its commands."""

import io
import shutil
import subprocess
import sys

import duckdb
import pandas as pd
import pytest

from helpers import ROOT, YEAR, cli, contents, copy_of, dbt, query
from polarization import sample as generator


@pytest.fixture
def sql(sample):
    return lambda text: query(sample / "sample.duckdb", text)


def test_the_committed_seeds_are_the_generators(tmp_path):
    generator.write(tmp_path)
    assert contents(tmp_path) == contents(ROOT / "seeds/sample")
    assert sum(map(len, contents(tmp_path).values())) < 3_000_000


def test_nobody_can_mistake_the_sample(sample, sql):
    assert "SYNTHETIC SAMPLE" in "".join((sample / "output.txt").read_text().splitlines()[-12:])
    marks = sql(
        "select dataset from survey_predictions union select dataset from chamber_polarization"
    )
    assert list(marks.dataset) == ["synthetic sample"]


def test_the_models_find_the_planted_signals(sql):
    rmse = (
        sql("from model_summary where design = 'unseen_state'").groupby("model").pooled_rmse.mean()
    )
    assert (rmse[["ols", "svm", "ann"]] < 0.8 * rmse["mean"]).all()
    top = sql(
        "select feature from feature_importance group by 1 order by avg(rmse_increase) desc limit 2"
    )
    assert list(top.feature) == ["pct_climate_belief", "pct_disability"]
    assert (
        sql("from nowcast_summary where design = 'rolling' and model = 'nowcast'").rmse_ratio < 0.9
    ).all()


def test_the_nowcasts_edges(sql):
    series = sql("from chamber_polarization where measure = 'party_gap' order by year")
    assert len(series[series.year == YEAR]) == 99
    assert not series[(series.state == "NE") | (series.year == YEAR)].has_seat_counts.any()
    assert set(
        series.query("state == 'KY' and chamber == 'senate' and 2009 <= year <= 2017").status
    ) == {"filled"}
    early = sql("from nowcast_backtest where design = 'vintage' and state = 'IA'")
    assert set(early.origin_year) == {2014}
    widths = sql(
        """select half_width_80 - lag(half_width_80) over (
            partition by release, measure, state, chamber order by year) as growth, year - origin_year as horizon
        from intermediate.int_chamber_model_estimates where is_last_published and not hides_seats"""
    )
    assert (widths.growth.dropna() >= -1e-12).all()
    assert widths[widths.horizon > 6].growth.min() > 0


def test_the_export_has_every_public_table_described_in_three_forms(sample, sql, tmp_path):
    folder = shutil.copytree(sample / "exports/sample", tmp_path / "moved")
    columns = query(folder / "polarization.duckdb", "from duckdb_columns() where not internal")
    assert set(columns.table_name) == set(
        sql("from duckdb_tables() where schema_name = 'main'").table_name
    )
    assert (columns.comment.fillna("").str.len() > 5).all()
    assert set(columns.data_type) <= {
        "VARCHAR",
        "INTEGER",
        "DOUBLE",
        "BOOLEAN",
        "TIMESTAMP",
        "DATE",
    }
    for table in set(columns.table_name):
        forms = [pd.read_parquet(folder / f"{table}.parquet")]
        if table not in ("chamber_draws", "member_votes"):
            forms.append(pd.read_csv(folder / f"{table}.csv", usecols=["dataset"]))
        for rows in forms:
            assert list(rows.dataset) == ["synthetic sample"] * len(sql(f"from {table}"))
    # The storage version in the header: 64 is what DuckDB 1.0 and 1.1 read.
    assert (folder / "polarization.duckdb").read_bytes()[12] == 64


def test_each_kind_of_data_test_fails_on_bad_rows(sample, tmp_path):
    home = copy_of(sample, tmp_path)
    with duckdb.connect(home / "sample.duckdb") as warehouse:
        warehouse.execute(
            """insert into wilcoxon_tests from wilcoxon_tests limit 1;
            update model_scores set n = 0;
            update chamber_polarization set state = 'XX' where state = 'OH' and year = 2000;
            update party_positions set median = median + 1e-6 where party = 'democratic';
            update chamber_rankings set rank = 2 where rank = 1"""
        )
    spoilt = "wilcoxon_tests", "model_scores", "chamber_polarization"
    output = dbt(
        home,
        "test",
        "--select",
        "test_type:singular",
        *(f"{name},test_type:data" for name in spoilt),
        "--indirect-selection",
        "eager",
        passes=False,
    )
    failures = " ".join(line for line in output.splitlines() if " FAIL " in line)
    for name in [
        "unique_key_wilcoxon",
        "row_count_wilcoxon",
        "model_scores_holds",
        "relationships_chamber",
        "series_are_whole",
        "published_values",
        "every_split",
        "party_medians_differ",
        "ranks_count",
    ]:
        assert name in failures


def test_show_prints_a_series_without_dbt_or_tensorflow(sample):
    program = (
        "import sys; from polarization.cli import main; main(sys.argv[1:], standalone_mode=False); "
        "assert not {'dbt', 'tensorflow'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", program, "show", "new", "york", "--sample"]
    shown = subprocess.run(
        command, env={"POLARIZATION_HOME": sample}, capture_output=True, text=True, check=True
    )
    assert "New York Assembly (SYNTHETIC" in shown.stdout
    assert f"{YEAR} projected" in " ".join(shown.stdout.split())
    assert "Did you mean Ohio" in cli(sample, "show", "ohoi", "--sample").stderr
    assert "polarization build" in cli(sample, "show", "ohio").stderr


def test_predict_repeats_the_warehouse_and_warns_outside_the_training_range(sample, sql, tmp_path):
    path, panel = tmp_path / "rows.csv", sql("from state_year_panel where year = 2017")
    expected = sql("from survey_predictions order by state, chamber, model").predicted
    for rows in (
        panel,
        sql("select state, year, feature, value from feature_values where year = 2017"),
    ):
        rows.to_csv(path, index=False)
        scored = pd.read_csv(io.StringIO(cli(sample, "predict", path, "--sample").stdout))
        assert list(scored.sort_values(["state", "chamber", "model"]).predicted) == pytest.approx(
            list(expected)
        )
    panel.drop(columns=["state", "year"]).assign(pct_internet=5).to_csv(path, index=False)
    assert (
        "pct_internet is outside the training range"
        in cli(sample, "predict", path, "--sample").stderr
    )
    panel.drop(columns="pct_internet").to_csv(path, index=False)
    assert "need pct_internet" in cli(sample, "predict", path, "--sample").stderr
