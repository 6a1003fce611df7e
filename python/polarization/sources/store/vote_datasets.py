"""Bring roll calls from LegiScan, a session at a time, so that a run can stop and be resumed."""

import json
import tempfile
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from pathlib import Path

from polarization.common.errors import InputError
from polarization.sources.archives import is_zip
from polarization.sources.publishers.roll_calls import NoVotesError
from polarization.sources.reading import read_file
from polarization.sources.store.adding import Intake, intake
from polarization.sources.store.door import Store
from polarization.sources.store.download import UnavailableError
from polarization.sources.store.fetch import Outcome, with_progress
from polarization.sources.store.legiscan_api import Dataset, LegiScan
from polarization.sources.store.pins import pins
from polarization.sources.tabular.context import Context, Stated

# The last year of the pinned member release, for a store that has none yet.
_PINNED_SCORES_END = 2020
# A server that fails this many times running will fail the rest, and each try spends a call.
_FAILURES_IN_A_ROW = 5


def first_unscored_year(raw: Path) -> int:
    """The year after the newest member release ends."""
    store = Store.of(raw)
    newest = store.rows("member_scores", store.giving("member_scores")[-1:])
    years = newest.to_table(columns=["last_year"])["last_year"].drop_null().to_pylist()
    return 1 + int(max(years, default=_PINNED_SCORES_END))


def fetch_votes(
    raw: Path,
    api: LegiScan,
    states: Collection[str],
    is_wanted: Callable[[Dataset], bool],
    today: date,
    *,
    only_weekly: bool = False,
) -> Outcome:
    """Store each wanted dataset that adds anything. An older copy stays.

    LegiScan makes its datasets anew on Sundays. With `only_weekly`, a state that has been brought
    whole since the last one is not asked for.
    """
    log, asked = raw.parent / "legiscan_asked.json", dict[str, object]()
    with suppress(OSError, ValueError, TypeError):
        asked = dict(json.loads(log.read_bytes())) if only_weekly else {}
    week = str(today - timedelta(today.weekday()))
    due = sorted(state for state in states if asked.get(state) != week)
    with intake(raw) as door:
        run = _Run(raw, api, door, today)
        try:
            for state in with_progress(due, "Roll calls"):
                problems = len(run.problems)
                with run.going_on_after_failure():
                    for dataset in sorted(
                        filter(is_wanted, api.datasets(state)), key=_oldest_first
                    ):
                        with run.going_on_after_failure():
                            run.bring(dataset)
                if only_weekly and len(run.problems) == problems:
                    log.write_text(json.dumps(asked := asked | {state: week}))
        except UnavailableError as error:
            run.problems.append(str(error))
    if run.problems:
        run.problems.append("To resume, run the same command again: it skips what has been stored.")
    if not due:
        return Outcome(["LegiScan's datasets change on Sundays, and we have this week's."])
    counts = (
        f"Sessions newly stored: {run.counts['stored']}. Already held: {run.counts['held']}. "
        f"With no recorded votes: {run.counts['empty']}."
    )
    return Outcome([*run.notes, counts], run.problems)


def _oldest_first(dataset: Dataset) -> tuple[int, int]:
    return dataset.first_year, dataset.session_id


class _Run:
    def __init__(self, raw: Path, api: LegiScan, door: Intake, today: date) -> None:
        self._api, self._door = api, door
        self._stated = Stated(is_fetched=True, fetched_on=today)
        self.counts: Counter[str] = Counter()
        self.notes: list[str] = []
        self.problems: list[str] = []
        self._failures = 0
        self._stored = [file for file in door.store.files if file.folder == "votes"]
        # LegiScan's terms forbid asking twice for one version of a dataset. So each that is not
        # stored leaves its name here, with the reason, and its bytes if we could not read them.
        self._unused = raw.parent / "legiscan_unused"

    @contextmanager
    def going_on_after_failure(self) -> Iterator[None]:
        try:
            yield
        except UnavailableError:
            raise
        except InputError as error:
            self.problems.append(str(error))
            self._failures += 1
            if self._failures == _FAILURES_IN_A_ROW:
                raise UnavailableError(
                    f"Stopped after {self._failures} failures in a row."
                ) from None

    def bring(self, dataset: Dataset) -> None:
        # LegiScan puts a dataset's hash in the name of its download, and so do we.
        names = (pins()[f.name].url if f.name in pins() else f.name for f in self._stored)
        unread = self._unused / "unread" / dataset.file_name
        if any(f"_{dataset.version}." in name for name in names):
            self.counts["held"] += 1
        elif unread.exists():
            self.notes.append(f"{dataset.title} could not be read, and is still in {unread}.")
        elif earlier := next(self._unused.glob(f"*/{dataset.file_name}"), None):
            self.counts[earlier.parent.name] += 1
        else:
            content = self._api.zip(dataset)
            self._failures = 0
            try:
                result = self._store(dataset, content)
            except InputError as error:
                self._remember(dataset, "unread", content)
                raise InputError(
                    f"{error} It is kept as {unread}, and is not asked for again until it changes."
                ) from None
            self.counts[result] += 1
            if result != "stored":
                self._remember(dataset, result)
        self._failures = 0

    def _store(self, dataset: Dataset, content: bytes) -> str:
        with tempfile.TemporaryDirectory() as folder:
            (staged := Path(folder) / dataset.file_name).write_bytes(content)
            if not is_zip(staged):
                raise InputError(f"{dataset.title}: what arrived is not a zip.")
            try:
                reading = read_file(staged, Context(staged.name, self._stated, dataset.title))
            except NoVotesError:
                return "empty"
            if reading.kind.name != "legiscan":
                raise InputError(f"{dataset.title}: what arrived is {reading.kind.title}.")
            arrival = self._door.offer(staged, reading, self._stated)
            # The hash changes with any bill's status, long after the last vote.
            if not arrival.is_new:
                return "held"
            self._door.enter(arrival.record)
            self._door.keep(arrival.record)
        verdict = arrival.record.verdict
        self.notes.append(" ".join([f"{dataset.title}:", *verdict.effect, verdict.unused]).strip())
        return "stored"

    def _remember(self, dataset: Dataset, reason: str, content: bytes = b"") -> None:
        for older in self._unused.glob(f"*/{dataset.session_name}*.zip"):
            older.unlink()
        (self._unused / reason).mkdir(parents=True, exist_ok=True)
        (self._unused / reason / dataset.file_name).write_bytes(content)
