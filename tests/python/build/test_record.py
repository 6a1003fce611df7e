"""The public record: how a version's estimates get in, and how a later release grades them."""

import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest
from test_vote_readers import legiscan, zipped

from adding import add
from helpers import ROOT, cli, dbt, query
from polarization import __version__
from polarization.errors import InputError
from polarization.record import record
from polarization.reference import seed

SEED = ROOT / "seeds/reference/ref_past_estimates.csv"


def invented_release(path, last_year, level):
    """Every chamber's gap is `level` in 2022 and moves by 0.05 a year. Its distance is half that."""
    rows = seed("states")[["state"]].merge(
        pd.DataFrame({"year": range(2000, last_year + 1)}), "cross"
    )
    gap = level + 0.05 * (rows.year - 2022)
    for c, chamber in (("h", "hou"), ("s", "sen")):
        own = gap.mask((rows.state == "NE") & (c == "h"))
        columns = {
            f"{c}_diffs": own,
            f"{c}_distance": own / 2,
            f"{chamber}_dem": -own / 2,
            f"{chamber}_rep": own / 2,
        }
        rows = rows.assign(**columns, **{f"{c}_dem_sd": own / 9, f"{c}_rep_sd": own / 9})
    rows.rename(columns={"state": "st"}).to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A real home of added files alone: three releases, a LegiScan dataset and a table of one's own."""
    tmp_path = tmp_path_factory.mktemp("record")
    home = tmp_path / "home"
    # Each later release also revises the past. The newest is the one that counts.
    for release, last_year, level in [
        ("2025-01", 2022, 1.5),
        ("2027-01", 2024, 1.6),
        ("2028-01", 2024, 1.8),
    ]:
        added = cli(home, "add", invented_release(tmp_path / f"{release}.csv", last_year, level))
        assert added.exit_code == 0, added.output
    cli(home, "add", zipped(tmp_path, legiscan()))
    add(home, "mine.csv", "state,year,turnout\nOH,2020,60\n")
    dbt(home, "build", "--target", "real", "--select", "+past_estimate_scores", "+source_files")
    return home


def test_an_added_file_is_credited_by_its_kind_and_its_release(home):
    files = query(
        home / "real.duckdb", "from source_files where sha256 is not null order by path"
    ).fillna("")
    assert list(zip(files.publisher, files.terms, files.publisher_page, strict=True)) == [
        ("Added by the user", "", ""),
        (
            "Boris Shor and Nolan McCarty",
            "reportedly CC BY-NC-SA 4.0",
            "https://doi.org/10.7910/DVN/T53FFK",
        ),
        ("Boris Shor and Nolan McCarty", "", ""),
        ("Boris Shor and Nolan McCarty", "", ""),
        ("LegiScan", "CC BY 4.0", "https://legiscan.com/datasets"),
    ]


def test_a_later_release_grades_the_level_and_the_change(home):
    first = "where version = '0.1.0' and measure = 'party_gap'"
    rows = query(home / "real.duckdb", f"from past_estimates {first}")
    assert len(rows) == 99 * 4
    assert rows[rows.year > 2024].actual.isna().all()
    alaska = rows.query("state == 'AK' and chamber == 'house' and year == 2023").iloc[0]
    assert (alaska.made_on, alaska.release, alaska.actual_release) == (
        pd.Timestamp("2026-12-26"),
        "2025-01",
        "2028-01",
    )
    assert list(
        alaska[["value", "lower_80", "last_value", "actual", "actual_change"]]
    ) == pytest.approx([1.826, 1.734, 1.5, 1.85, 0.05])

    made = pd.read_csv(SEED).query("version == '0.1.0' and measure == 'party_gap' and year <= 2024")
    change = 0.05 * (made.year - 2022)
    (scores,) = query(home / "real.duckdb", f"from past_estimate_scores {first}").to_dict("records")
    expected = {
        "n": 198,
        "rmse": np.sqrt(np.mean((1.8 + change - made.value) ** 2)),
        "last_value_rmse": np.sqrt((0.35**2 + 0.4**2) / 2),
        "change_rmse": np.sqrt(np.mean((1.5 + change - made.value) ** 2)),
        "no_change_rmse": np.sqrt((0.05**2 + 0.1**2) / 2),
        "coverage_95": (1.8 + change).between(made.lower_95, made.upper_95).mean(),
        "change_coverage_80": (1.5 + change).between(made.lower_80, made.upper_80).mean(),
    }
    assert {name: scores[name] for name in expected} == pytest.approx(expected)


def test_no_release_of_today_grades_the_record(real):
    rows = query(real / "real.duckdb", "from past_estimates")
    assert len(rows) == len(pd.read_csv(SEED))
    assert rows.actual.isna().all()
    assert rows.last_value.notna().all()


def test_the_sample_holds_no_real_estimates(sample):
    assert query(sample / "sample.duckdb", "from past_estimates").empty


@pytest.fixture
def export():
    return duckdb.connect().execute(
        f"""create table build_info as select 'real' as dataset, '{__version__}' as version, '00ff' as fingerprint,
            timestamp '2027-02-03 04:05:06' as built_at, '2025-01' as nowcast_release, '[]' as nowcast_features;
        create table source_files as select 'shor_mccarty/2025-01.dta' as path, 'Shor' as publisher,
            null as publisher_page, null as terms;
        create table chamber_polarization as select 'OH' as state, year, 'house' as chamber, 'party_gap' as measure,
            '2025-01' as release, 1.23456::double as value, 1.2 as lower_80, 1.3 as upper_80, 1.1 as lower_95,
            1.4 as upper_95, null::double as revision_sd, 'votes' as evidence, status
        from (values (2022, 'published'), (2023, 'nowcast')) as rows(year, status)"""
    )


def test_recording_adds_a_version_once_and_leaves_the_others_as_they_were(export, tmp_path):
    path = tmp_path / "seed.csv"
    before = "".join(
        line for line in SEED.read_text().splitlines(True) if not line.startswith(__version__)
    )
    path.write_text(before)
    row = f"{__version__},OH,2023,house,party_gap,2027-02-03,2025-01,1.235,1.2,1.3,1.1,1.4,,votes,00ff\n"
    assert record(export, path) == 1
    assert path.read_text() == before + row
    with pytest.raises(InputError, match="never changes"):
        record(export, path)
    record(export, path, replace=True)
    assert path.read_text() == before + row


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("update build_info set dataset = 'synthetic sample'", "synthetic sample"),
        ("update build_info set version = '0.0.1'", "built by version 0.0.1"),
        ("update build_info set nowcast_release = '2018-07'", "extends release 2018-07"),
        ("update build_info set nowcast_features = '[\"x\"]'", "nowcast_features"),
        (
            "insert into source_files values ('seats/mine.csv', 'Added by the user', null, null)",
            "seats/mine.csv",
        ),
        ("delete from chamber_polarization where status = 'nowcast'", "no estimates"),
    ],
)
def test_only_a_standard_real_export_is_recorded(export, tmp_path, change, cause):
    path = shutil.copy(SEED, tmp_path / "seed.csv")
    export.execute(change)
    with pytest.raises(InputError, match=cause):
        record(export, path, replace=True)
    assert path.read_bytes() == SEED.read_bytes()
