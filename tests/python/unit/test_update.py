"""`polarization update` against loopback servers. A stand-in builds; test_keep_current.py does not."""

import hashlib
import json
import shutil
from datetime import date, datetime
from functools import cache
from itertools import count
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from test_fetch_votes import KEY, Api

import dataverse
from adding import load_source
from helpers import cli, contents
from invented_people import current_roster, legislature, replaced
from polarization.cli.snapshot import Snapshot
from polarization.common.reference import seed
from polarization.sources.store.door import Store
from polarization.sources.store.pins import Pin, pins

MEMBER = {
    "state": "OH",
    "year": 2026,
    "chamber": "house",
    "basis": "votes",
    "member_release": "2023-04",
}
GAP = {
    "year": 2026,
    "chamber": "house",
    "measure": "party_gap",
    "evidence": "votes",
    "release": "2025-01",
}


def write_export(folder, built_at, files=(), members=({},), gaps=({},)):
    tables = {
        "build_info": pd.DataFrame({"built_at": [datetime(2027, 1, 1, second=built_at)]}),
        "source_files": pd.DataFrame({"path": files, "sha256": files}, dtype="str"),
        "legislator_scores": pd.DataFrame(
            MEMBER | {"name": "A", "member_id": "1", "openstates_id": "a"} | row for row in members
        ),
        "chamber_polarization": pd.DataFrame(
            GAP | {"state": "OH", "value": 1.5, "lower_80": 1.0, "upper_80": 2.0} | row
            for row in gaps
        ),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        table.to_parquet(folder / f"{name}.parquet")
    return Snapshot.of(folder)


@cache
def release(last_year):
    """Aggregates and members of chambers in which three of each party sit throughout."""
    index = pd.MultiIndex.from_product(
        [seed("states").state, ["house", "senate"], ["D", "R"], range(3)],
        names=["st", "chamber", "party", "district"],
    )
    rows = index.to_frame(index=False).query("st != 'NE' or chamber == 'senate'")
    noise = np.random.default_rng(0).normal(0, 0.2, len(rows))
    sitting = rows.assign(
        name=[f"Example{n}, Ann" for n in rows.index],
        st_id=rows.index + 1,
        np_score=(np.where(rows.party == "D", -0.8, 0.8) + noise).round(3),
    ).merge(pd.DataFrame({"year": range(2007, last_year + 1)}), "cross")
    return dataverse.aggregate_table(sitting), dataverse.member_table(sitting)


class World:
    """The publishers, of whose fifty states two remain, and a home that is updated from them."""

    def __init__(self, server, home, monkeypatch):
        self.server, self.home, self.monkeypatch = server, home, monkeypatch
        self.raw, self.builds, self._clock = home / "data/raw", [], count()
        self.sitting = {state: legislature(state, 2026) for state in ("MI", "NV")}
        self.legiscan, self.down = Api(server, home), False
        monkeypatch.setattr(
            "polarization.sources.store.current_rosters.states", lambda: list(self.sitting)
        )
        monkeypatch.setattr("polarization.cli.build.build.callback", self.build)
        for state in self.sitting:
            server.answers[f"/{state.lower()}.csv"] = [lambda _, state=state: self.roster(state)]
        aggregates, members = map(dataverse.as_tab, release(2022))
        server.answers["/pinned"] = [(200, aggregates)]
        server.answers[dataverse.KNOWN] = [(200, members)]
        dataverse.publish(server, "January 2025", members=release(2022)[1])
        digest = hashlib.sha256(aggregates).hexdigest()
        self.pin = Pin("shor_mccarty/2025-01.tab", digest, f"{server.url}/pinned")

    def roster(self, state):
        return (503, b"") if self.down else (200, current_roster(self.sitting[state]).encode())

    def elect(self, state, house, senate):
        self.sitting[state] = replaced(
            replaced(self.sitting[state], "house", house), "senate", senate
        )

    def build(self, dbt_arguments, **options):
        self.builds.append(dbt_arguments)
        names = load_source(self.raw, "files")["path"].to_pylist()
        write_export(self.home / "exports/real", next(self._clock), names)
        raise SystemExit(0)

    def update(self, today, *arguments, key=None):
        frozen = type("Frozen", (date,), {"today": staticmethod(lambda: date.fromisoformat(today))})
        self.monkeypatch.setattr("polarization.cli.fetch.date", frozen)
        self.server.asked.clear()
        with patch.dict(pins(), {self.pin.path: self.pin}, clear=True):
            return cli(
                self.home,
                *("update", *arguments),
                LEGISCAN_API_KEY=key,
                POLARIZATION_LEGISCAN_URL=f"{self.server.url}/",
                POLARIZATION_MEMBERS_URL=self.server.url + dataverse.KNOWN,
                POLARIZATION_ROSTERS_URL=self.server.url,
            )

    def chambers(self, year):
        rows = Store.of(self.raw).frame("rosters").query("year == @year")
        return sorted(set(rows.state + " " + rows.chamber))

    def releases(self):
        return sorted(str(path.relative_to(self.raw)) for path in self.raw.glob("*/20*.tab"))


@pytest.fixture
def world(server, tmp_path, monkeypatch):
    return World(server, tmp_path, monkeypatch)


def test_a_year_with_an_election_a_mixed_winter_a_server_down_and_a_new_release(world):
    first = world.update("2026-06-01")
    assert (first.exit_code, first.stdout.splitlines()[-1]) == (0, "Up to date."), first.output
    assert "CC BY-NC-SA 4.0" in first.stderr
    assert world.releases() == ["members/2025-01.tab", "shor_mccarty/2025-01.tab"]
    assert len(world.chambers(2026)) == 4

    # A quiet night, and then the morning after the election, when no roster has caught up.
    stored = contents(world.raw)
    for today in ("2026-06-02", "2026-11-04"):
        quiet = world.update(today)
        assert (quiet.exit_code, contents(world.raw)) == (0, stored)
        assert "Files: the same." in quiet.stdout
        assert {path for path, _ in world.server.asked} == {"/api/search", "/mi.csv", "/nv.csv"}

    world.elect("NV", house=12, senate=3)
    for today in ("2026-11-20", "2027-01-05"):
        winter = world.update(today)
        assert (winter.exit_code, world.chambers(2027)) == (0, ["NV house", "NV senate"])
        assert "Kept back: The MI house had an election in 2026" in winter.stderr

    # Open States is down as the session's first votes come in.
    world.elect("MI", house=35, senate=14)
    world.legiscan.publish(1, "OH", 2027, 2028)
    world.down = True
    down = world.update("2027-01-14", key=KEY)
    assert down.exit_code == 3
    assert "HTTP 503" in down.stderr
    assert "Files: 1 new (votes/" in down.stdout
    assert down.stdout.endswith(
        "Built on what is stored. Failed: the current rosters (Open States).\n"
    )
    world.down = False
    assert (world.update("2027-01-15").exit_code, len(world.chambers(2027))) == (0, 4)

    # The publishers post a release's aggregates a day before its members.
    aggregates, members = release(2024)
    dataverse.publish(world.server, "June 2026", aggregates)
    unpaired = world.update("2027-05-01")
    assert (unpaired.exit_code, len(world.releases())) == (3, 2)
    assert "newer files that we cannot use" in unpaired.stderr
    dataverse.publish(world.server, "June 2026", members=members)
    released = world.update("2027-05-02")
    assert released.exit_code == 0
    assert "Files: 2 new (members/2026-06.tab, shor_mccarty/2026-06.tab)." in released.stdout
    assert set(Store.of(world.raw).frame("member_scores").release) == {"2025-01", "2026-06"}
    assert "Files: the same." in world.update("2027-05-03").stdout
    assert not any(path.startswith(dataverse.FILES) for path, _ in world.server.asked)
    assert len(world.builds) == 10


@pytest.mark.parametrize(
    "fault", ["members on another scale", "members refused", "a page for a list"]
)
def test_a_later_pair_is_stored_whole_or_not_at_all_and_the_known_release_still_comes(world, fault):
    aggregates, members = release(2024)
    dataverse.publish(
        world.server, "June 2026", aggregates, members.assign(np_score=members.np_score * 1.1)
    )
    if fault == "members refused":
        world.server.answers[f"{dataverse.FILES}3"] = [(403, b"")]
    if fault == "a page for a list":
        world.server.answers["/api/search"] = [(200, b"<html>")]
    result = world.update("2026-07-01")
    assert result.exit_code == 3
    assert result.stdout.endswith("Failed: the member release (Dataverse).\n")
    assert world.releases() == ["members/2025-01.tab", "shor_mccarty/2025-01.tab"]


def listing(*items):
    known = {"name": "renamed.tab", "file_id": "10853698", "published_at": "2025-01-20"}
    return 200, json.dumps({"data": {"items": [known, *items]}}).encode()


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((200, b'{"data": {"items": []}}'), "has 0 files, and not the member release 2025-01"),
        (listing({"name": "SM legislators June 2026.csv", "file_id": 9}), "SM legislators June 2026.csv"),
        (listing({"name": "shor_mccarty_scores.dta", "file_id": 9, "published_at": "2026-06-01"}), "shor_mccarty_scores.dta"),
        ((202, b""), "blocking scripts"),
        ((400, b'{"status": "ERROR", "message": "No such subtree"}'), 'Dataverse says: "No such subtree"'),
    ],
    ids=["empty", "otherwise named", "undated", "202", "400"],
)  # fmt: skip
def test_a_listing_that_cannot_show_us_up_to_date_is_a_failed_source(world, answer, said):
    world.server.answers["/api/search"] = [answer]
    result = world.update("2026-07-01")
    assert (result.exit_code, said in result.stderr) == (3, True)
    assert "Up to date" not in result.stdout


def test_legiscan_is_asked_once_a_week(world):
    def calls(today):
        assert world.update(today, key=KEY).exit_code == 0
        return sum(path == "/" for path, _ in world.server.asked)

    assert [calls(f"2026-06-{day:02}") for day in (2, 3, 7, 8)] == [50, 0, 0, 50]


@pytest.mark.parametrize("status", [1, 2, 0], ids=["failed", "crashed", "did not export"])
def test_a_build_that_gives_no_export_is_not_built_whatever_else_failed(world, monkeypatch, status):
    def fail(**options):
        raise SystemExit(status)

    write_export(world.home / "exports/real", 0)
    monkeypatch.setattr("polarization.cli.build.build.callback", fail)
    world.server.answers.clear()
    result = world.update("2026-06-01", key="wrong")
    assert result.exit_code == 1
    assert result.stdout.startswith(
        "Not built. Any earlier export is kept. Failed: the pinned files;"
    )
    assert result.stdout.count(";") == 3


def test_an_unforeseen_error_in_one_source_stops_no_other(world, monkeypatch, tmp_path):
    monkeypatch.setattr("polarization.cli.fetch.bring_members", lambda: {}["unforeseen"])
    result = world.update("2026-06-01", "--vars", "{random_seed: 1}")
    assert (result.exit_code, len(world.chambers(2026))) == (3, 4)
    assert "KeyError('unforeseen')" in result.stderr
    assert world.builds == [("--vars", "{random_seed: 1}")]


def test_the_summary_gives_who_came_and_left_and_the_largest_moves(tmp_path):
    def person(name, number, **changes):
        return {"name": name, "member_id": str(number), "openstates_id": f"id{number}"} | changes

    states = ["AK", "AL", "AR", "AZ", "CA", "CO", "CT"]
    before = write_export(
        tmp_path / "before",
        0,
        ["a"],
        [
            person("Stays", 1),
            person("Respelt", 2),
            person("Leaves", 3),
            person("Gone", 4, year=2025),
        ],
        [{"state": state} for state in ["OH", *states]],
    )
    # A new release has renumbered everyone, and a newcomer has the number of the one who left.
    new = {"member_release": "2026-06", "year": 2027}
    after = write_export(
        tmp_path / "after",
        1,
        ["a", *(f"seats/{state}" for state in states)],
        [
            person("Stays", 9, **new, openstates_id=None, basis="published"),
            person("Respelled", 8, **new, openstates_id="id2"),
            person("Comes", 3, **new, openstates_id=None),
        ],
        [
            {"year": 2027, "value": 1.3, "release": "2026-06"},
            {"year": 2028, "value": 9, "evidence": "projection"},
            *({"state": state, "value": 1.5 + n / 100} for n, state in enumerate(states)),
        ],
    )
    lines = after.since(before)
    assert lines[1:9] == [
        "Files: 7 new (7 in seats/).",
        "Members: 1 arrived and 1 left, in 1 of the chambers.",
        "  Arrived: OH house, Comes.",
        "  Left: OH house, Leaves.",
        "  1 have a published score, where 0 had.",
        "Chambers: the party gap moved in 7, and most in these.",
        "  OH house: 1.50 in 2026, now 1.30 in 2027 (estimate; 80% range 1.00 to 2.00)",
        "  CT house: 1.50 in 2026, now 1.56 in 2026 (estimate; 80% range 1.00 to 2.00)",
    ]
    assert "extends release 2026-06, not 2025-01" in lines[12]
    assert before.since(before)[1:] == [
        "Files: the same.",
        "Members: the same.",
        "Chambers: no party gap moved.",
    ]
    shutil.rmtree(tmp_path / "before")
    assert after.since(Snapshot.of(tmp_path / "before")) == [
        "There is no earlier export to compare with."
    ]


def test_a_build_with_nothing_to_do_is_up_to_date(world, monkeypatch):
    world.update("2027-02-01")
    monkeypatch.setattr("polarization.cli.build.build.callback", lambda **options: None)
    result = world.update("2027-02-02")
    assert (result.exit_code, result.stdout) == (0, "Up to date.\n")
