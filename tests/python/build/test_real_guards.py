"""The guards let every real roster and release through, when the store holds the others."""

import pytest

from polarization.common.errors import InputError
from polarization.sources.legislatures import Legislatures
from polarization.sources.store.inputs import Inputs


@pytest.fixture(scope="module")
def inputs(real):
    return Inputs.of(real / "data/raw")


def holding(rosters):
    legislatures = Legislatures()
    legislatures.admit(legislatures.trust(rosters))
    return legislatures


def test_every_real_year_passes_but_for_alaskas_stale_roster(inputs):
    rosters, outgoing = inputs.frame("rosters"), set()
    for year, rows in rosters.groupby("year"):
        outgoing |= set(holding(rosters[rosters.year != year]).judge(rows, False).outgoing)
    assert outgoing == {("AK", 2021, "house"), ("AK", 2021, "senate")}


def test_real_rosters_are_not_taken_for_the_next_years_or_another_states(inputs):
    rosters = inputs.frame("rosters")
    legislatures, sitting = holding(rosters), rosters[rosters.year == 2026]
    assert len(legislatures.judge(sitting.assign(year=2027), False).outgoing) == 88
    with pytest.raises(InputError, match="sit in WI"):
        legislatures.judge(sitting[sitting.state == "WI"].assign(state="OH"), False)


def test_every_real_release_passes_beside_the_others(inputs):
    for parsed in inputs.standing("shor_mccarty") + inputs.standing("members"):
        others = [file for file in inputs.files if file != parsed.file]
        notes = parsed.reading().check(Inputs(others, inputs.reader).frame)
        assert not any("lacks" in note for note in notes)
