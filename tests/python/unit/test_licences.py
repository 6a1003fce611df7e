"""Which terms count as open, and which of a user's files the open edition takes."""

import pytest
from test_vote_readers import legiscan, zipped

from adding import add, release
from helpers import cli
from polarization.sources.store.files import stored_files
from polarization.sources.store.licences import Duty, duty_of, open_files
from polarization.sources.store.reader import Reader


@pytest.mark.parametrize(
    ("wording", "duty"),
    [
        (
            "Klarner reportedly CC0 1.0; NCSL reportedly asks permission to redistribute",
            Duty.PERMISSION,
        ),
        ("compiled in the R package poliscidata (CC0) by Pollock and Edwards", Duty.UNKNOWN),
        ("CC BY-ND 4.0", Duty.UNKNOWN),
        (None, Duty.UNKNOWN),
        ("reportedly CC BY-NC-SA 4.0", Duty.NON_COMMERCIAL),
        ("reportedly CC0 1.0", Duty.NONE),
    ],
)
def test_terms_that_only_mention_an_open_licence_are_not_open(wording, duty):
    assert duty_of(wording) is duty


def test_an_added_file_is_open_only_by_the_known_terms_of_its_kind_and_release(tmp_path):
    # 2020-07 is CC0. So is 2023-04, but only the pinned file is surely that release.
    for month in ("2020-07", "2022-02", "2023-04", "2025-01"):
        assert add(tmp_path, f"{month}.csv", release(years=range(2000, 2019))).exit_code == 0
    assert add(tmp_path, "mine.csv", "state,year,turnout\nOH,2020,60\n").exit_code == 0
    assert cli(tmp_path, "add", zipped(tmp_path, legiscan())).exit_code == 0
    raw = tmp_path / "data/raw"
    (raw / "votes/damaged.zip").write_text("x")
    scores, votes = open_files(stored_files(raw), Reader(raw))
    assert scores.name == "shor_mccarty/2020-07.csv"
    assert votes.name.startswith("votes/added-")
