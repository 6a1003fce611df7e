"""`polarization fetch`, for the pinned files."""

import csv
import hashlib
import io
import re
import shutil
import tarfile
from dataclasses import replace

import pandas as pd
import pytest

from adding import load_source
from helpers import cli, contents
from polarization.common.errors import InputError
from polarization.sources.store.fetch import fetch
from polarization.sources.store.files import StoredFile
from polarization.sources.store.loading import Sources
from polarization.sources.store.pins import Pin, pins
from polarization.sources.store.reader import values_sha256
from polarization.sources.store.selection import only_inputs

PERSON = "data/oh/legislature/a.yml"


@pytest.fixture
def raw(tmp_path):
    return tmp_path / "data/raw"


@pytest.fixture
def pin(server):
    return Pin("acs/a.csv", hashlib.sha256(b"whole").hexdigest(), f"{server.url}/a")


@pytest.fixture
def three(server, pin):
    """Three pins, all of which are served."""
    server.answers.update({f"/{name}": [(200, b"whole")] for name in "abc"})
    return [replace(pin, path=f"acs/{name}.csv", url=f"{server.url}/{name}") for name in "abc"]


def new(raw, wanted):
    """How many files a fetch brings, when nothing fails."""
    outcome = fetch(raw, wanted)
    assert not outcome.problems
    return int(re.search(r"\((\d+) new\)", outcome.notes[0])[1])


def tar_gz(files, top="people-0abc"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"{top}/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def test_fetch_retries_then_skips_what_it_has(server, pin, raw):
    server.answers["/a"] = [(503, b""), (200, b"who"), (200, b"whole"), (404, b"")]
    assert new(raw, [pin]) == 1
    assert new(raw, [pin]) == 0
    assert list(contents(raw).values()) == [b"whole"]


@pytest.mark.parametrize(
    ("answer", "cause"), [((404, b""), "HTTP 404"), ((200, b"<html>"), "SHA-256")]
)
def test_a_failed_fetch_leaves_no_part_of_a_file(server, pin, raw, tmp_path, answer, cause):
    server.answers["/a"] = [answer]
    with pytest.raises(InputError, match=f"acs/a.csv.*{cause}"):
        fetch(raw, [pin])
    assert not any(contents(tmp_path).values())


def test_fetch_never_overwrites_a_users_file(pin, raw):
    mine = raw / pin.path
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    with pytest.raises(InputError, match="left as it is"):
        fetch(raw, [pin])
    assert mine.read_text() == "mine"


def test_one_failure_does_not_stop_the_rest(server, three, raw):
    server.answers["/a"] = [(500, b"")]
    with pytest.raises(InputError, match="1 of 3 files"):
        fetch(raw, three)
    assert sorted(path.name for path in contents(raw)) == ["b.csv", "c.csv"]


def test_a_429_that_persists_stops_the_fetch_and_the_next_resumes(server, three, raw):
    server.answers["/b"] = [(429, b"")]
    with pytest.raises(InputError, match=r"(?s)HTTP 429.*2 of 3 files.*To resume"):
        fetch(raw, three)
    assert [path for path, _ in server.asked] == ["/a", *["/b"] * 4]
    server.answers["/b"] = [(200, b"whole")]
    assert new(raw, three) == 2


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((429, b"", {"Retry-After": "1500"}), "Try again in 25 minutes"),
        ((429, b""), "Try again in 60 minutes"),
        ((404, b""), "HTTP 404"),
        ((200, b"other"), "not the pinned file"),
    ],
)
def test_required_files_come_first_and_a_failed_optional_one_is_only_a_warning(
    server, three, raw, tmp_path, monkeypatch, answer, said
):
    three[0] = replace(three[0], is_optional=True)
    monkeypatch.setattr("polarization.sources.store.pins.pins", lambda: dict(enumerate(three)))
    server.answers["/a"] = [answer]
    result = cli(tmp_path, "fetch")
    assert result.exit_code == 0
    assert said in result.stderr
    assert "Warning: Could not bring 1 of the optional files: 1 in acs/" in result.stderr
    assert sorted(path.name for path in contents(raw)) == ["b.csv", "c.csv"]


def test_two_pins_at_one_address_are_downloaded_once(server, three, raw):
    three[2] = replace(three[2], url=three[0].url)
    assert new(raw, three) == 3
    assert [path for path, _ in server.asked] == ["/a", "/b"]


def test_a_sessions_tables_are_stored_together_or_not_at_all(server, three, raw):
    session = [
        replace(pin, path=f"votes/legiscan/OH/2023/csv/{pin.path[4:]}", is_optional=True)
        for pin in three
    ]
    server.answers["/c"] = [(404, b""), (200, b"whole")]
    assert "3 in votes/" in fetch(raw, session).problems[-1]
    assert not contents(raw)
    assert new(raw, session) == 3
    (raw / session[1].path).unlink()
    assert new(raw, session) == 1


@pytest.mark.parametrize("first", [(404, b""), (200, b"other")])
def test_the_second_address_is_tried_when_the_first_fails(server, pin, raw, first):
    pin = replace(pin, second_url=f"{server.url}/second")
    server.answers["/a"] = [first]
    with pytest.raises(InputError, match="/second"):
        fetch(raw, [pin])
    server.answers["/second"] = [(200, b"whole")]
    assert new(raw, [pin]) == 1


@pytest.fixture
def archive_pin(server):
    listing = f"{hashlib.sha256(b'id: a').hexdigest()}  {PERSON}\n"
    content = hashlib.sha256(listing.encode()).hexdigest()
    return Pin("rosters/1999.tar.gz", "0" * 64, f"{server.url}/r", content)


def test_an_archive_is_pinned_by_the_files_that_we_use(server, archive_pin, raw):
    server.answers["/r"] = [(200, tar_gz({"README.md": b"unused", PERSON: b"id: a"}))]
    assert new(raw, [archive_pin]) == 1
    assert new(raw, [archive_pin]) == 0


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (tar_gz({PERSON: b"id: b"}), "content differs"),
        (tar_gz({PERSON: b"id: a", "data/oh/legislature/b.yml": b""}), "content differs"),
        (tar_gz({PERSON: b"id: a"})[:-6], "cut off"),
        (b"<html>", "differs"),
    ],
    ids=["changed", "one more", "cut off", "a page"],
)
def test_an_archive_of_other_content_is_refused(server, archive_pin, raw, body, cause):
    server.answers["/r"] = [(200, body)]
    with pytest.raises(InputError, match=f"1999.tar.gz: what arrived is not the pinned.*{cause}"):
        fetch(raw, [archive_pin])
    assert not contents(raw)


def test_the_publishers_own_copy_counts_as_the_pinned_file_if_its_values_are_the_same(
    data, server, raw
):
    pin = pins()["shor_mccarty/2025-01.dta"]
    assert values_sha256(StoredFile(pin.path, data / "mirror" / pin.path)) == pin.values_sha256
    pin = replace(pin, url=f"{server.url}/gone", second_url=f"{server.url}/theirs")
    table = pd.read_stata(data / "mirror" / pin.path)

    def serve(rows):
        text = rows.to_csv(sep="\t", index=False, float_format="%.15g")
        server.answers["/theirs"] = [(200, text.encode())]

    serve(table.assign(h_diffs=table.h_diffs.mask(table.index == 9, table.h_diffs + 0.001)))
    with pytest.raises(InputError, match="not the pinned file"):
        fetch(raw, [pin])
    serve(table)
    assert [new(raw, [pin]), new(raw, [pin])] == [1, 0]
    assert load_source(raw, "files")["sha256"].to_pylist() == [pin.sha256]
    assert set(load_source(raw, "shor_mccarty")["release"].to_pylist()) == {"2025-01"}
    with only_inputs(raw, {pin.path: pin.sha256}) as environment:
        assert environment


def test_the_pins_are_the_manifests(data):
    with (data / "MANIFEST.csv").open() as file:
        listed = {
            row["path"].removeprefix("mirror/"): (row["sha256"], row["url"], row["content_sha256"])
            for row in csv.DictReader(file)
            if row["path"].startswith("mirror/")
        }
    assert {p.path: (p.sha256, p.url, p.content_sha256) for p in pins().values()} == listed
    assert {p.folder for p in pins().values() if p.is_optional} == {"members", "rosters", "votes"}


def test_a_mirror_without_the_optional_files_still_serves(data, tmp_path, raw):
    optional = shutil.ignore_patterns("members", "rosters", "votes")
    mirror = shutil.copytree(data / "mirror", tmp_path / "mirror", ignore=optional)
    result = cli(tmp_path, "fetch", "--mirror", mirror)
    assert result.exit_code == 0
    assert "1 in members/, 7 in rosters/ and 122 in votes/" in result.stderr
    assert len(contents(raw)) == 35

    said = []
    sources = Sources(raw, said.append)
    for source in ("member_scores", "rosters", "roll_calls", "voters"):
        assert sources.load(source).count_rows() == 0
    assert len(said) == 1
    assert "`polarization fetch` would add" in said[0]


def test_a_whole_repository_reads_as_the_pinned_copy_and_is_inflated_once(
    data, server, raw, tmp_path, monkeypatch
):
    pin = pins()["rosters/2020.tar.gz"]
    with tarfile.open(data / "mirror" / pin.path) as copy:
        used = {e.name.split("/", 1)[1]: copy.extractfile(e).read() for e in copy if e.isfile()}
    retired = {"data/oh/retired/b.yml": next(iter(used.values()))}
    server.answers["/r"] = [(200, tar_gz(retired | dict(reversed(used.items()))))]
    assert new(raw, [replace(pin, url=f"{server.url}/r")]) == 1
    fetch(copied := tmp_path / "copied/raw", [pin], data / "mirror")

    def rows(raw, source):
        table = Sources(raw, print).load(source).to_table()
        return table.sort_by([(name, "ascending") for name in table.column_names])

    assert rows(raw, "rosters") == rows(copied, "rosters")
    monkeypatch.delattr("polarization.sources.archives._walk")
    assert rows(raw, "files")["sha256"].to_pylist() == [pin.content_sha256]
    assert new(raw, [pin]) == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--year", 2026], "goes with"),
        (["--seats", "--state", "OH"], "goes with"),
        (["--votes", "--state", "US"], "is not a state"),
        (["--seats", "--year", 2019], "cannot stand for 2019"),
    ],
)
def test_options_that_make_no_sense_are_refused(server, tmp_path, arguments, cause):
    addresses = dict.fromkeys(["POLARIZATION_ROSTERS_URL", "POLARIZATION_LEGISCAN_URL"], server.url)
    result = cli(tmp_path, "fetch", *arguments, **addresses)
    assert result.exit_code == 2
    assert cause in result.stderr
