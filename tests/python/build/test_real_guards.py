"""The door lets every real roster and release through, when the store holds the others."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from polarization.common.errors import InputError
from polarization.sources.checks import check_of
from polarization.sources.store.door import Store
from polarization.sources.tabular.context import Stated


@pytest.fixture(scope="module")
def store(real):
    return Store.of(real / "data/raw")


def judged(reading, store, without=None):
    others = Store([file for file in store.files if file != without], store.reader)
    return check_of(reading.kind, False).judge(reading, Stated(), others)


def test_every_real_year_passes_but_for_the_rosters_that_are_stale_or_wrong(store):
    faults, left_out = [], []
    for record in store.records("rosters"):
        if record.file.folder == "rosters":
            verdict = judged(store.reader.reading(record.file), store, record.file)
            faults, left_out = faults + verdict.faults, left_out + verdict.left_out
    # Open States gave Rhode Island's senators of 2022 the wrong parties.
    assert [fault.partition(" would")[0] for fault in faults] == ["9 members of the RI senate"]
    assert [cause.partition(" had")[0] for cause in left_out] == ["The AK house", "The AK senate"]


def test_real_rosters_are_not_taken_for_the_next_years_or_another_states(store):
    reading = store.reader.reading(store.giving("rosters")[-1].file)
    rows = reading.tables["rosters"]

    def changed(rows, **values):
        for name, value in values.items():
            field = rows.schema.field(name)
            same = pa.repeat(pa.scalar(value, field.type), len(rows))
            rows = rows.set_column(rows.column_names.index(name), field, same)
        return replace(reading, tables={"rosters": rows})

    assert len(judged(changed(rows, year=2027), store).effect) == 99 - 88
    with pytest.raises(InputError, match="sit in WI"):
        judged(changed(rows.filter(pc.field("state") == "WI"), state="OH"), store)


def test_every_real_release_passes_beside_the_others(store):
    for record in store.giving("shor_mccarty") + store.giving("member_scores"):
        verdict = judged(store.reader.reading(record.file), store, record.file)
        assert not any("lacks" in note for note in verdict.notes)
