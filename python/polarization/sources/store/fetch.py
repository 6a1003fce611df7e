"""Bring the pinned files into `data/raw/`, from their addresses or from a mirror folder."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from rich.console import Console
from rich.progress import track

from polarization.common.errors import InputError
from polarization.common.parallel import result_of
from polarization.sources.store.door import Store
from polarization.sources.store.download import UnavailableError, download_file
from polarization.sources.store.files import StoredFile, move_in, stage_copy, staging
from polarization.sources.store.pins import Pin, in_words
from polarization.sources.store.reader import Reader

T = TypeVar("T")
# The largest address serves a whole repository, which is about this size before it is packed.
_LIMIT_BYTES = 500 * 10**6
# GitHub counts anonymous requests by the hour.
_USUAL_WAIT_SECONDS = 3600


@dataclass
class Outcome:
    """What a source gave. A build can go on whatever its `problems`."""

    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    # What arrived but was kept back as doubtful, so that the stored data stands.
    refused: list[str] = field(default_factory=list)

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problems.append(str(error))


def with_progress(items: Sequence[T], label: str) -> Iterable[T]:
    console = Console(stderr=True)
    return track(items, label, console=console, disable=not console.is_terminal)


def fetch(raw: Path, wanted: list[Pin], mirror: Path | None = None) -> Outcome:
    """Bring what is missing, the required files first. Raises unless a build can then go on.

    One failure does not stop the rest, but a server that is unavailable is not asked again.
    """
    run, misplaced = _Run(raw, mirror), []
    datasets = defaultdict(list)
    for pin in sorted(wanted, key=lambda pin: pin.is_optional):
        if not (path := raw / pin.path).exists():
            datasets[pin.dataset].append(pin)
        elif not path.is_file() or run.reader.difference(StoredFile(pin.path, path), pin):
            misplaced.append(
                f"{pin.path}: another file is in data/raw/ under this name, and was left as it "
                "is. Move it away; if it is your own, bring it back with `polarization add`."
            )
    # Files at one address go side by side, so that it is asked once.
    first = {own[0].url: at for at, own in reversed(list(enumerate(datasets.values())))}
    in_turn = sorted(datasets.values(), key=lambda own: first[own[0].url])
    new = sum(map(run.bring, with_progress(in_turn, "Fetching")))

    lacking = [pin for pin in wanted if not (raw / pin.path).exists()]
    if misplaced or not all(pin.is_optional for pin in lacking):
        resume = (
            f"{len(misplaced) + len(lacking)} of {len(wanted)} files are not in place, and the "
            "rest are kept. To resume, run `polarization fetch` again: it tries only those. Or "
            "give a folder that has them with --mirror."
        )
        raise InputError("\n".join([*misplaced, *run.problems, resume]))
    share = f"{len(wanted) - len(lacking)} of the" if lacking else "All"
    outcome = Outcome([f"{share} {len(wanted)} pinned files are in {raw} ({new} new)."])
    outcome.notes += _effect(raw, {pin.path for own in in_turn for pin in own}) if new else []
    if lacking:
        cause = "Could not bring" if run.problems else f"The mirror {mirror} lacks"
        gap = (
            f"{cause} {len(lacking)} of the optional files: {in_words(lacking)}. A build works "
            "without them, on less evidence of who sits in each chamber and how they vote."
        )
        if run.problems:
            minutes = math.ceil((run.wait or _USUAL_WAIT_SECONDS) / 60)
            outcome.problems = [*run.problems, f"{gap} Try again in {minutes} minutes."]
        else:
            outcome.notes.append(gap)
    return outcome


def _effect(raw: Path, new: set[str]) -> list[str]:
    """Admit the new files, so that a build need not. One that fails is for the build to report."""
    store, counts = Store.of(raw, may_write=True), Counter[str]()
    with suppress(InputError):
        for reading in store.reader.read_ahead([file for file in store.files if file.name in new]):
            result_of(reading)
        for folder in ("rosters", "votes"):
            for record in store.records(folder):
                if new.issuperset(file.name for file in record.file.parts):
                    counts["rosters of a chamber and year"] += len(
                        record.chambers.get("rosters", ())
                    )
                    counts.update(record.verdict.counts)
    said = [f"{what.capitalize()}: {count:,}." for what, count in counts.items() if count]
    return [" ".join(said)] * bool(said)


class _Run:
    def __init__(self, raw: Path, mirror: Path | None) -> None:
        self._raw, self._mirror, self.reader = raw, mirror, Reader(raw)
        self._unavailable: set[str] = set()
        self.problems: list[str] = []
        # The longest that a server has asked us to wait, in seconds.
        self.wait = 0.0
        # The last address that was downloaded, and where its file now lies.
        self._last: tuple[str, Path] | None = None

    def bring(self, dataset: list[Pin]) -> int:
        """Store all of these files or none, and return how many that was."""
        with staging(self._raw) as folder:
            staged: dict[str, Path] = {}
            # Another fetch may have brought some while we waited for the lock.
            for pin in (pin for pin in dataset if not (self._raw / pin.path).exists()):
                (own := folder / str(len(staged))).mkdir()
                if not self._stage(pin, own):
                    return 0
                staged[pin.path] = own / "file"
            for name, path in staged.items():
                move_in(path, self._raw, name)
        return len(staged)

    def _stage(self, pin: Pin, folder: Path) -> bool:
        """Whether the pinned file is now `folder / "file"`."""

        def check(path: Path) -> None:
            if difference := self.reader.difference(StoredFile(pin.path, path), pin):
                raise InputError(f"{pin.path}: what arrived is not the pinned file ({difference}).")

        if self._mirror:
            if (self._mirror / pin.path).is_file():
                with self._noting_failure():
                    check(stage_copy(self._mirror / pin.path, folder))
                    return True
            elif not pin.is_optional:
                self.problems.append(f"{pin.path}: not in the mirror {self._mirror}.")
            return False
        if self._last and self._last[0] == pin.url:
            with suppress(InputError, FileNotFoundError):
                check(stage_copy(self._last[1], folder))
                return True
        for url in filter(None, (pin.url, pin.second_url)):
            if (server := urlsplit(url).netloc) not in self._unavailable:
                with self._noting_failure(server):
                    download_file(pin.path, url, folder / "file", check, _LIMIT_BYTES)
                    self._last = url, self._raw / pin.path
                    return True
        return False

    @contextmanager
    def _noting_failure(self, server: str = "") -> Iterator[None]:
        try:
            yield
        except UnavailableError as error:
            self._unavailable.add(server)
            self.wait = max(self.wait, error.wait)
            self.problems.append(f"{error} Stopped asking {server} for files.")
        except InputError as error:
            self.problems.append(str(error))
