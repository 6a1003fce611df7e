"""Reading archives in place."""

import gzip
import hashlib
import zipfile

import pytest

from invented_people import tar_gz
from polarization.common.errors import InputError
from polarization.sources import archives
from polarization.sources.archives import Limits

FILES = {"data/b.txt": b"second", "data/a.txt": b"first", "README": bytes(range(256)) * 40}
TOP, USED = "people-abc123/", r".*data/.*"


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(TOP + name, content)
    return path


@pytest.fixture(params=[tar_gz, zipped])
def archive(request, tmp_path):
    return request.param(tmp_path / "archive", FILES)


def test_the_used_files_are_read_and_nothing_is_unpacked(archive):
    found = dict(archives.files(archive, "a", USED))
    assert found == {TOP + "data/b.txt": b"second", TOP + "data/a.txt": b"first"}
    assert list(archives.paths(archive, "a")) == [TOP + name for name in FILES]
    assert list(archive.parent.iterdir()) == [archive]


def test_the_content_hash_is_that_of_sha256sums_listing(archive):
    first, second = (hashlib.sha256(text).hexdigest() for text in (b"first", b"second"))
    listing = f"{first}  data/a.txt\n{second}  data/b.txt\n".encode()
    assert archives.content_sha256(archive, "a", USED) == hashlib.sha256(listing).hexdigest()


@pytest.mark.parametrize("lost", [1, 9, 200])
def test_an_archive_that_lost_its_end_is_cut_off(archive, lost):
    archive.write_bytes(archive.read_bytes()[:-lost])
    with pytest.raises(InputError, match=r"^a: the archive is cut off"):
        list(archives.files(archive, "a", USED))


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        (Limits(inflated_bytes=5_000), "inflates past the limit of 0.005 MB"),
        (Limits(files=2), "more than the limit of 2 files"),
        (Limits(file_bytes=5), "data/b.txt', which inflates past"),
        (Limits(used_bytes=10), "holds data that inflates past"),
    ],
)
def test_each_limit_is_named(archive, limits, cause):
    with pytest.raises(InputError, match=cause):
        list(archives.files(archive, "a", USED, limits))


def test_a_zip_in_a_zip_is_a_folder_under_the_same_limits(archive, tmp_path):
    outer = zipped(tmp_path / "outer", {"in.zip": archive.read_bytes(), "._in.zip": b"junk"})
    assert dict(archives.files(outer, "a", USED))[f"{TOP}in.zip/{TOP}data/a.txt"] == b"first"
    with pytest.raises(InputError, match="limit of 4 files"):
        list(archives.paths(outer, "a", Limits(files=4)))
    for _ in range(3):
        zipped(outer, {"in.zip": outer.read_bytes()})
    with pytest.raises(InputError, match="more than 3 deep"):
        list(archives.paths(outer, "a"))


def test_a_wrong_checksum_is_damage(tmp_path):
    path = tar_gz(tmp_path / "archive", FILES)
    content = bytearray(path.read_bytes())
    content[-6] ^= 1
    path.write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        list(archives.files(path, "a", USED))


def test_other_files_are_told_from_archives(tmp_path):
    path = tmp_path / "file"
    assert archives.is_tar_gz(tar_gz(path, FILES))
    path.write_bytes(gzip.compress(b"state,year\n" * 100))
    assert not archives.is_tar_gz(path)
    path.write_text("<html>Not found</html>")
    with pytest.raises(InputError, match=r"not a \.zip or \.tar\.gz"):
        list(archives.files(path, "a", USED))
