"""The project as a package of a user's own, set up as docs/extending.md says."""

import re
import subprocess

import pytest

from helpers import BIN, ROOT, copy_project, dbt, hurry_the_study, query

# Every var differs from the sample build's, so one build also shows that each takes effect.
VARS = {
    "study_release": "2025-01",
    "study_years": [2014, 2015],
    "score_year": 2018,
    "feature_set": "selected",
    "flag_tolerance": 0,
    "min_correlation": 0.4,
    "random_seed": 1,
    "repeated_splits": 2,
    "nowcast_release": "2018-07",
    "nowcast_through": 2020,
    "nowcast_features": ["pct_internet"],
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("newsroom")
    page = (ROOT / "docs/extending.md").read_text()
    files = dict(re.findall(r"^```\w+\n(?:#|--) (\S+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE))
    environment = copy_project(package := tmp_path_factory.mktemp("polarization"))
    hurry_the_study(package / "python/polarization")
    files["packages.yml"] = files["packages.yml"].replace("../polarization", str(package))
    files["models/inline.sql"] = "{{ config(materialized='ephemeral') }} select 1 as one"
    files["models/private.sql"] = "{{ config(schema='scratch') }} from {{ ref('inline') }}"
    files["tests/only_warns.sql"] = "{{ config(severity='warn') }} select 1"
    for name, text in files.items():
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text(text)
    subprocess.run([BIN / "dbt", "deps"], cwd=home, check=True, capture_output=True)
    (home / "output.txt").write_text(
        dbt(
            home,
            "build",
            "-t",
            "sample",
            "--exclude-resource-type",
            "unit_test",
            project=home,
            env=environment,
            **VARS,
        )
    )
    return home


@pytest.fixture
def sql(home):
    return lambda text: query(home / "exports/sample/polarization.duckdb", text)


def test_it_exports_from_another_schema_with_the_users_models_and_despite_a_warning(
    home, sql, sample
):
    assert "WARN=1 ERROR=0" in (home / "output.txt").read_text()
    stored = query(home / "sample.duckdb", "from duckdb_tables() where table_name = 'states'")
    assert list(stored.schema_name) == ["analytics"]
    ours = {path.stem for path in (sample / "exports/sample").glob("*.parquet")}
    assert set(sql("show tables").name) == ours | {"midwest_gaps"}
    described = sql(
        """select comment from duckdb_tables() where table_name = 'midwest_gaps'
        union all select comment from duckdb_columns() where table_name = 'midwest_gaps'"""
    )
    assert {
        "The party gap in each Midwestern chamber. One row for each state, year and chamber.",
        "The distance between the party medians.",
    } < set(described.comment)
    assert sql("from midwest_gaps").state.nunique() == 12


def test_each_var_takes_effect(sql):
    def values(text):
        return set(sql(text).iloc[:, 0])

    assert values("select year from state_year_panel where is_study_row") == {2014, 2015}
    assert values("select year from survey_predictions") == {2018}
    assert values("select fold from model_settings where design = 'repeated_split'") == {1, 2}
    assert values("select release from chamber_polarization") == {"2018-07"}
    assert values("select year from chamber_rankings") == {2020}
    assert len(sql("from nowcast_feature_effect")) > 0
    flags = sql("from feature_correlations")
    assert flags.is_flagged.equals(flags.spearman >= flags.pearson)
    assert set(flags.feature[flags.is_selected]) == set(flags.feature[flags.pearson.abs() >= 0.4])
    features = sql("from model_settings").features
    assert features.str.contains("pct_climate_belief").all()
    assert features.str.count(",").max() < 5


def test_the_study_takes_its_labels_from_study_release(sql, sample):
    label = "select house_polarization from state_year_panel where state = 'OH' and year = 2014"
    assert not sql(label).equals(query(sample / "sample.duckdb", label))
