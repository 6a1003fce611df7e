"""The readers, against the files that publishers really serve."""

import json

import numpy as np
import pandas as pd
import pytest

from adding import load_source
from helpers import cli
from polarization.common.errors import InputError
from polarization.common.reference import seed
from polarization.sources.publishers import acs_labels


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("ACSDP1Y2021.DP05-Data.csv", "AL,2021,median_age,39.8\n"),
        ("ACSDP1Y2022.DP02-2024-03-02T185128.csv", "covers United States and no whole state"),
        ("ACSSPP1Y2022.S0201-Data.csv", "AL,2022,pct_disability,16.9\n"),
        ("ACS_13_1YR_DP02_with_ann.csv", "AL,2013,moved_from_abroad,14928.0\n"),
        ("YCOM_2016_Data.csv", "AL,2016,pct_climate_belief,63.45\n"),
        ("YCOM_2020_Data.csv", "AL,2020,pct_climate_belief,63.347\n"),
        ("acs_S0101_state_2024.json", "AL,2024,population,5157699.0\n"),
        ("ncsl_2023.xlsx", "AK,2023,house_others,6\n"),
    ],
)
def test_each_format_is_read_or_refused_for_a_true_reason(data, tmp_path, name, expected):
    assert expected in cli(tmp_path, "add", data / "formats" / name, "--dry-run").output


def test_the_variable_map_agrees_with_the_census_labels(data):
    for path in sorted((data / "acs_labels").glob("*.csv")):
        year, table = path.stem.split("_")
        legend = pd.read_csv(path)
        tables = [table] * len(legend)
        by_id = acs_labels.by_id(list(legend.VARIABLE), tables, int(year))
        by_label = acs_labels.by_label(list(legend.LABEL), tables)
        assert by_id
        assert {r.feature: r for r in by_id} == {r.feature: r for r in by_label}, path.name


def test_factfinder_ids_give_what_the_api_gives(data, tmp_path):
    files = ["formats/ACS_13_1YR_DP02_with_ann.csv", "mirror/acs/2013_DP02.csv"]
    old, api = (
        set(cli(tmp_path, "add", data / name, "--dry-run").stdout.split()) for name in files
    )
    assert len(old) == 251
    assert old == api


def test_the_unlabelled_2024_ids_agree_with_the_age_bands_beside_them(data):
    header, *rows = json.loads((data / "formats/acs_S0101_state_2024.json").read_text())
    ids = seed("acs_variables").query("acs_table == 'S0101'").set_index("feature").variable
    for row in (dict(zip(header, cells, strict=True)) for cells in rows):
        below = np.cumsum([int(row[f"S0101_C01_{line:03}E"]) for line in range(2, 20)])
        assert int(row[ids.population]) == below[-1]
        median = np.interp(below[-1] / 2, below, range(5, 95, 5))
        assert float(row[ids.median_age]) == pytest.approx(median, abs=0.5)


@pytest.mark.parametrize("name", ["2025-01.dta", "2026-01.dta"])
@pytest.mark.parametrize("is_page", [False, True])
def test_a_cut_file_or_an_error_page_is_named_whether_pinned_or_not(data, tmp_path, name, is_page):
    whole = (data / "mirror/shor_mccarty/2025-01.dta").read_bytes()
    (tmp_path / "shor_mccarty").mkdir()
    (tmp_path / "shor_mccarty" / name).write_bytes(
        b"<html>502</html>" if is_page else whole[:200_000]
    )
    with pytest.raises(InputError, match=f"data/raw/shor_mccarty/{name}"):
        load_source(tmp_path, "shor_mccarty")
