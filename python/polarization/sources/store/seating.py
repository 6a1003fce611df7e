"""The stored rosters as a build uses them: each judged in the order in which it was added."""

from collections.abc import Callable

import pandas as pd
import pyarrow as pa

from polarization.common.errors import InputError
from polarization.sources import chambers
from polarization.sources.kind import Reading
from polarization.sources.legislatures import Legislatures, Verdict
from polarization.sources.publishers import rosters
from polarization.sources.store.files import StoredFile
from polarization.sources.store.reader import Parsed, rows_of
from polarization.sources.tabular.context import Stated


class Seating:
    """`skip` is told of each file that contradicts those before it."""

    def __init__(self, files: list[Parsed], skip: Callable[[StoredFile, InputError], None]) -> None:
        self.legislatures = Legislatures()
        self.verdicts: dict[StoredFile, Verdict] = {}
        self.skipped: set[StoredFile] = set()
        for parsed in sorted(files, key=lambda parsed: (parsed.file.precedence, parsed.file.name)):
            file, rows = parsed.file, rows_of([parsed], "rosters").to_table().to_pandas()
            if rows.empty:
                continue
            try:
                verdict = (
                    self._judge(rows, parsed.kind.name, file.shown, file.stated)
                    if file.precedence
                    else self.legislatures.trust(rows)
                )
            except InputError as cause:
                self.skipped.add(file)
                skip(file, cause)
            else:
                self.verdicts[file] = verdict
                self.legislatures.admit(verdict)

    def judge(self, reading: Reading, stated: Stated) -> Verdict:
        """What a build would make of a new file. Refuses one that it would skip."""
        return self._judge(rosters.rows_of(reading), reading.kind.name, reading.name, stated)

    def _judge(self, rows: pd.DataFrame, kind: str, name: str, stated: Stated) -> Verdict:
        try:
            verdict = self.legislatures.judge(rows, kind == "member_list", stated.all_reelected)
            verdict.left_out()
        except InputError as cause:
            raise InputError(f"{name}: {cause}") from None
        return verdict

    def revised(self, source: str, as_read: pa.Table) -> pa.Table:
        """`rosters` or `seats`, with the rows of each roster that is not pinned as they stand."""
        judged = [file.name for file in (*self.verdicts, *self.skipped) if file.precedence]
        parts = [
            rows if source == "rosters" else _seats(rows, file)
            for file, verdict in self.verdicts.items()
            if file.precedence and source in ("rosters", file.folder)
            for rows in verdict.rosters.values()
        ]
        rows = as_read.to_pandas()
        rows = pd.concat([rows[~rows.source_file.isin(judged)], *parts])
        return pa.Table.from_pandas(rows, as_read.schema, preserve_index=False)


def _seats(rows: pd.DataFrame, file: StoredFile) -> pd.DataFrame:
    official = rows.assign(party=rows.party.mask(rows.state == chambers.NONPARTISAN))
    return chambers.count_seats(official).assign(source_file=file.name, precedence=file.precedence)
