"""Which terms count as open, and which of a user's files the open edition takes."""

import json

import pytest
from test_vote_readers import legiscan, zipped

from adding import add, refusal, release
from helpers import cli
from invented_people import current_roster, legislature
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


def test_only_a_file_that_we_fetched_is_open_and_only_by_the_terms_of_its_kind(tmp_path):
    # 2020-07 is CC0, but anyone can name a file so, or give it a publisher's headers.
    assert add(tmp_path, "2020-07.csv", release(years=range(2000, 2019))).exit_code == 0
    assert add(tmp_path, "nv_2026.csv", current_roster(legislature("NV", 2026))).exit_code == 0
    assert cli(tmp_path, "add", zipped(tmp_path, legiscan())).exit_code == 0
    raw = tmp_path / "data/raw"
    assert open_files(stored_files(raw), Reader(raw)) == []
    for record in raw.rglob("*.stated.json"):
        said = json.loads(record.read_text())
        record.write_text(json.dumps(said | {"stated": said["stated"] | {"is_fetched": True}}))
    assert len(open_files(stored_files(raw), Reader(raw))) == 3
    (raw / "shor_mccarty/2020-07.csv").write_text(release(2))
    assert len(open_files(stored_files(raw), Reader(raw))) == 2


def test_a_release_cannot_take_the_terms_of_an_earlier_month(tmp_path):
    content = release(years=range(2000, 2023))
    assert "past that month" in refusal(tmp_path, "a.csv", content, "--release", "2020-07")
