"""Read the files inside a .tar.gz or .zip in place, under limits. Nothing is ever unpacked."""

import gzip
import hashlib
import io
import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from polarization.errors import InputError

_MB = 10**6
_GZIP, _ZIP = b"\x1f\x8b", b"PK"
# What zipfile and tarfile raise for a broken archive. A fault of the disk is none of these.
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, UnicodeDecodeError)


@dataclass(frozen=True)
class Limits:
    """The most that an archive may hold. The first two count its unused files too."""

    inflated_bytes: int = 1_000 * _MB
    files: int = 200_000
    # One used file, which is held in memory.
    file_bytes: int = 200 * _MB


_DEFAULT = Limits()


def is_zip(path: Path) -> bool:
    return _opening(path).startswith(_ZIP)


def is_tar_gz(path: Path) -> bool:
    """True for a packed tar, and false for another packed file, such as R's."""
    if not (opening := _opening(path)).startswith(_GZIP):
        return False
    try:
        block = zlib.decompressobj(wbits=31).decompress(opening, tarfile.BLOCKSIZE)
    except zlib.error:
        return False
    return block[257:262] == b"ustar"


def files(
    path: Path, name: str, used: str, limits: Limits = _DEFAULT
) -> Iterator[tuple[str, bytes]]:
    """The path and bytes of each file whose whole path matches the pattern `used`, in stored order.

    A tar's paths are given below its top folder, which is named after a commit; a zip's are given
    whole. `name` is what messages call the archive. Damage may show only after the last file, so
    act on what was read once the loop has ended.
    """
    for inner, content in _walk(path, name, re.compile(used), limits):
        if content is not None:
            yield inner, content


def paths(path: Path, name: str, limits: Limits = _DEFAULT) -> Iterator[str]:
    """The path of every file, as `files` gives it. A tar is inflated only as far as is asked."""
    return (inner for inner, _ in _walk(path, name, None, limits))


def content_sha256(path: Path, name: str, used: str, limits: Limits = _DEFAULT) -> str:
    """The SHA-256 of what `sha256sum` prints for the used files, sorted by path.

    Unlike the archive's own hash, it does not depend on how the files were packed.
    """
    hashes = sorted(
        (inner, hashlib.sha256(content).hexdigest())
        for inner, content in files(path, name, used, limits)
    )
    listing = "".join(f"{digest}  {inner}\n" for inner, digest in hashes)
    return hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest()


def pack(files: Mapping[str, Path], target: Path) -> None:
    """Write a zip of these files under these names. The same files give the same bytes."""
    with zipfile.ZipFile(target, "w") as archive:
        for inner in sorted(files):
            entry = zipfile.ZipInfo(inner)
            entry.compress_type, entry.file_size = zipfile.ZIP_DEFLATED, files[inner].stat().st_size
            with files[inner].open("rb") as file, archive.open(entry, "w") as packed:
                shutil.copyfileobj(file, packed)


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4096)


def _walk(
    path: Path, name: str, used: re.Pattern[str] | None, limits: Limits
) -> Iterator[tuple[str, bytes | None]]:
    if not (is_zip(path) or _opening(path).startswith(_GZIP)):
        raise InputError(
            f"{name}: this is not a .zip or .tar.gz archive; a download may have failed. "
            "Download it again."
        )
    walk = _walk_zip if is_zip(path) else _walk_tar
    with _explained(name):
        yield from walk(path, _Budget(name, limits), used)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except EOFError as error:
        raise InputError(f"{name}: the archive is cut off. Download it again.") from error
    except _DAMAGE as error:
        raise InputError(f"{name}: the archive is damaged ({error}). Download it again.") from error
    except NotImplementedError as error:
        raise InputError(
            f"{name}: the archive cannot be read ({error}). Pack it again as an ordinary zip."
        ) from error


class _Budget:
    """Counts an archive's entries against its limits, before any of them is inflated."""

    def __init__(self, name: str, limits: Limits) -> None:
        self.name, self.limits = name, limits
        self._files = self._bytes = 0
        self._used: set[str] = set()

    def count(self, size: int) -> None:
        self._files += 1
        self._bytes += size
        if self._files > self.limits.files:
            raise self._refusal(f"holds more than the limit of {self.limits.files:,} files")
        self.check_inflated(self._bytes)

    def check_inflated(self, size: int) -> None:
        if size > self.limits.inflated_bytes:
            limit = self.limits.inflated_bytes / _MB
            raise self._refusal(f"inflates past the limit of {limit:,g} MB")

    def use(self, inner: str, size: int) -> None:
        if size > self.limits.file_bytes:
            limit = self.limits.file_bytes / _MB
            raise self._refusal(f"holds {inner!r}, which inflates past the limit of {limit:,g} MB")
        if inner in self._used:
            raise self._refusal(f"holds {inner!r} twice")
        self._used.add(inner)

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"{self.name}: the archive {cause}. Check that it is the right file.")


class _Metered(io.RawIOBase):
    """A stream that stops at the limit, since a tar's headers have sizes that no entry states."""

    def __init__(self, stream: gzip.GzipFile, budget: _Budget) -> None:
        self._stream, self._budget = stream, budget

    def read(self, size: int = -1) -> bytes:
        content = self._stream.read(size)
        self._budget.check_inflated(self._stream.tell())
        return content


def _walk_tar(
    path: Path, budget: _Budget, used: re.Pattern[str] | None
) -> Iterator[tuple[str, bytes | None]]:
    with gzip.open(path) as packed:
        stream = _Metered(packed, budget)
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for entry in archive:
                budget.count(entry.size)
                if not entry.isfile():
                    continue
                inner = entry.name.removeprefix("./").split("/", 1)[-1]
                if used and used.fullmatch(inner) and (file := archive.extractfile(entry)):
                    budget.use(inner, entry.size)
                    yield inner, file.read()
                else:
                    yield inner, None
        # The checksum comes last, and tarfile stops short of it.
        while stream.read(_MB):
            pass


def _walk_zip(
    path: Path, budget: _Budget, used: re.Pattern[str] | None
) -> Iterator[tuple[str, bytes | None]]:
    # A zip's index comes last, so one that opens like a zip and has none has lost its end.
    if not zipfile.is_zipfile(path):
        raise EOFError
    with zipfile.ZipFile(path) as archive:
        for entry in archive.infolist():
            budget.count(entry.file_size)
        for entry in archive.infolist():
            if entry.is_dir():
                continue
            if not (used and used.fullmatch(entry.filename)):
                yield entry.filename, None
                continue
            if entry.flag_bits & 1:
                raise NotImplementedError("it has a password")
            budget.use(entry.filename, entry.file_size)
            with archive.open(entry) as file:
                # Asked for no more than it states, an entry that lies fails its checksum.
                yield entry.filename, file.read(entry.file_size + 1)
