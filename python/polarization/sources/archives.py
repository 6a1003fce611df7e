"""Read the files inside a .tar.gz or .zip in place, under limits, and pack a folder as a zip."""

import gzip
import hashlib
import io
import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, TypeAlias

from polarization.common.errors import InputError

_MB = 10**6
_GZIP, _ZIP = b"\x1f\x8b", b"PK"
# What zipfile and tarfile raise for a broken archive. A fault of the disk is none of these.
_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, UnicodeDecodeError)
_LITTER = re.compile(r"(^|/)((\.|~\$)[^/]*$|(Thumbs\.db|desktop\.ini|__MACOSX|\.git|\.venv)(/|$))")
_NESTED = re.compile(r"(?i)\.(zip|tar\.gz|tgz)$")
_DEEPEST = 3

# A file's path, its inflated size, and a call that gives its bytes.
_Entry: TypeAlias = tuple[str, int, Callable[[], bytes]]


@dataclass(frozen=True)
class Limits:
    """The most that an archive may hold. The first two count its unused files too."""

    inflated_bytes: int = 1_000 * _MB
    files: int = 200_000
    # One used file, which is held in memory, and all of them together.
    file_bytes: int = 200 * _MB
    used_bytes: int = 250 * _MB
    # An archive within a zip, which is held in memory too.
    nested_bytes: int = 50 * _MB


DEFAULT = Limits()


def is_litter(path: str) -> bool:
    """What file managers, version control and open spreadsheets leave behind."""
    return bool(_LITTER.search(path))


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


def is_archive(path: Path) -> bool:
    return is_zip(path) or is_tar_gz(path)


def files(
    archive: Path | bytes, name: str, used: str, limits: Limits = DEFAULT
) -> Iterator[tuple[str, bytes]]:
    """The path and bytes of each file whose whole path matches the pattern `used`, in stored order.

    An archive within a zip counts as a folder, and litter is left out. `name` is what
    messages call the archive. Damage may show only after the last file, so act on what was read
    once the loop has ended.
    """
    budget, pattern = _Budget(name, limits), re.compile(used)
    for inner, size, read in _walk(archive, budget):
        if pattern.fullmatch(inner):
            budget.use(inner, size)
            with _explained(name):
                content = read()
            yield inner, content


def paths(archive: Path | bytes, name: str, limits: Limits = DEFAULT) -> Iterator[str]:
    """The path of every file, as `files` gives it. A tar is inflated only as far as is asked."""
    return (inner for inner, _, _ in _walk(archive, _Budget(name, limits)))


def content_sha256(path: Path, name: str, used: str, limits: Limits = DEFAULT) -> str:
    """The SHA-256 of what `sha256sum` prints for a tar's used files, sorted by path.

    Paths are taken below the top folder, which is named after a commit. Unlike the archive's own
    hash, this does not depend on how the files were packed.
    """
    hashes = sorted(
        (inner.partition("/")[2], hashlib.sha256(content).hexdigest())
        for inner, content in files(path, name, rf"[^/]+/(?:{used})", limits)
    )
    listing = "".join(f"{digest}  {inner}\n" for inner, digest in hashes)
    return hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest()


def pack(contents: Mapping[str, Path], target: Path, name: str, is_kept: bool = True) -> None:
    """Write a zip of these files under these paths. The same files give the same bytes."""
    budget = _Budget(name, DEFAULT, "folder")
    for path in contents.values():
        budget.count(path.stat().st_size)
    with zipfile.ZipFile(target, "w") as archive:
        for inner in sorted(contents):
            entry = zipfile.ZipInfo(inner.encode(errors="replace").decode())
            entry.compress_type = zipfile.ZIP_DEFLATED if is_kept else zipfile.ZIP_STORED
            with contents[inner].open("rb") as file, archive.open(entry, "w") as packed:
                shutil.copyfileobj(file, packed)


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4096)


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

    def __init__(self, name: str, limits: Limits, what: str = "archive") -> None:
        self.name, self.limits, self._what = name, limits, what
        self._files = self._bytes = self._used_bytes = 0
        self._used: set[str] = set()

    def count(self, size: int) -> None:
        self._files += 1
        self._bytes += size
        if self._files > self.limits.files:
            raise self.refusal(f"holds more than the limit of {self.limits.files:,} files")
        self.check(self._bytes, self.limits.inflated_bytes)

    def use(self, inner: str, size: int) -> None:
        self._used_bytes += size
        self.check(size, self.limits.file_bytes, f"holds {inner!r}, which ")
        self.check(self._used_bytes, self.limits.used_bytes, "holds data that ")
        if inner in self._used:
            raise self.refusal(f"holds {inner!r} twice")
        self._used.add(inner)

    def check(self, size: int, limit: int, part: str = "") -> None:
        if size > limit:
            raise self.refusal(f"{part}inflates past the limit of {limit / _MB:,g} MB")

    def refusal(self, cause: str) -> InputError:
        return InputError(
            f"{self.name}: the {self._what} {cause}. Check that it is the right one, or add its "
            "parts one at a time."
        )


def _walk(archive: Path | bytes, budget: _Budget, within: tuple[str, ...] = ()) -> Iterator[_Entry]:
    name = ", ".join([budget.name, *within])
    with archive.open("rb") if isinstance(archive, Path) else io.BytesIO(archive) as file:
        if (magic := file.read(2)) not in (_ZIP, _GZIP):
            raise InputError(
                f"{name}: this is not a .zip or .tar.gz archive; a download may have failed. "
                "Download it again."
            )
        file.seek(0)
        with _explained(name):
            for written, size, read in (_in_zip if magic == _ZIP else _in_tar)(file, budget):
                # Some of Windows' tools part folders with a backslash.
                inner = written.replace("\\", "/").removeprefix("./")
                if is_litter(inner) or inner.endswith("/"):
                    continue
                # A tar is a whole repository, and any archives in it are not ours to open.
                if magic == _GZIP or not _NESTED.search(inner):
                    yield "/".join([*within, inner]), size, read
                    continue
                if len(within) == _DEEPEST:
                    raise budget.refusal(f"holds archives more than {_DEEPEST} deep")
                budget.check(size, budget.limits.nested_bytes, f"holds {inner!r}, which ")
                yield from _walk(read(), budget, (*within, inner))


class _Metered(io.RawIOBase):
    """A stream that stops at the limit, since a tar's headers have sizes that no entry states."""

    def __init__(self, stream: gzip.GzipFile, budget: _Budget) -> None:
        self._stream, self._budget = stream, budget

    def read(self, size: int = -1) -> bytes:
        content = self._stream.read(size)
        self._budget.check(self._stream.tell(), self._budget.limits.inflated_bytes)
        return content


def _in_tar(file: IO[bytes], budget: _Budget) -> Iterator[_Entry]:
    with gzip.open(file) as packed:
        stream = _Metered(packed, budget)
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for entry in archive:
                budget.count(entry.size)
                if entry.isfile() and (content := archive.extractfile(entry)):
                    yield entry.name, entry.size, content.read
        # The checksum comes last, and tarfile stops short of it.
        while stream.read(_MB):
            pass


def _in_zip(file: IO[bytes], budget: _Budget) -> Iterator[_Entry]:
    def read(entry: zipfile.ZipInfo) -> bytes:
        if entry.flag_bits & 1:
            raise NotImplementedError("it has a password")
        with archive.open(entry) as content:
            # Asked for no more than it states, an entry that lies fails its checksum.
            return content.read(entry.file_size + 1)

    # A zip's index comes last, so one that opens like a zip and has none has lost its end.
    if not zipfile.is_zipfile(file):
        raise EOFError
    with zipfile.ZipFile(file) as archive:
        for entry in archive.infolist():
            budget.count(entry.file_size)
        for entry in archive.infolist():
            yield entry.filename, entry.file_size, partial(read, entry)
