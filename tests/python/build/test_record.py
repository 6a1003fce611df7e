"""The public record: how a version's estimates get in. test_keep_current.py has their grading."""

import shutil

import duckdb
import pandas as pd
import pytest

from helpers import ROOT, query
from polarization import __version__
from polarization.common.errors import InputError
from polarization.record import record

SEED = ROOT / "seeds/reference/ref_past_estimates.csv"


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
            null as publisher_page, null as terms, 'used' as status;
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
            "insert into source_files values ('seats/mine.csv', 'Added by the user', null, null, 'used')",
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
