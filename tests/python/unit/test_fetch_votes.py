"""`polarization fetch --votes`, against a server that answers as LegiScan's manual says."""

import base64
import hashlib
import io
import json
import shutil
import zipfile
from itertools import pairwise
from types import SimpleNamespace

import pytest

from adding import load_source
from helpers import cli, contents
from polarization.sources.store import legiscan_api
from polarization.sources.store.files import stored_files
from polarization.sources.store.pins import pins

KEY = "0123456789abcdef0123456789abcdef"
PAUSE = legiscan_api.PAUSE_SECONDS
QUOTA = "API key has exceeded maximum query count for May (10,001 of 10,000); limit resets June 1st"


def dataset(state, first, last, roll_calls=1):
    calls = range(1, roll_calls + 1)
    tables = {
        "people": "people_id,first_name,middle_name,last_name,suffix,nickname,party\n1,Ann,,Example,,,D\n",
        "rollcalls": "roll_call_id,date,chamber\n"
        + "".join(f"{n},{first}-03-01,House\n" for n in calls),
        "votes": "roll_call_id,people_id,vote\n" + "".join(f"{n},1,1\n" for n in calls),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in tables.items():
            archive.writestr(
                zipfile.ZipInfo(f"{state}/{first}-{last}_Regular/csv/{name}.csv"), text
            )
    return packed.getvalue()


def error(message, status=200):
    return status, json.dumps({"status": "ERROR", "alert": {"message": message}}).encode()


class Api:
    def __init__(self, server, home):
        self.server, self.home, self.sessions, self.faults = server, home, {}, {}
        server.answers["/"] = [self.answer]

    def publish(self, session_id, state, first, last, roll_calls=1, **listed):
        content = dataset(state, first, last, roll_calls)
        entry = {
            "session_id": session_id,
            "year_start": first,
            "year_end": last,
            "dataset_hash": hashlib.md5(content).hexdigest(),
            "access_key": f"access{session_id}",
        }
        self.sessions[session_id] = (state, entry | listed, content)

    def answer(self, query):
        if query["key"] != KEY:
            return error(f"Invalid API key {query['key']}")
        if query["op"] == "getDatasetList":
            listed = [
                entry for state, entry, _ in self.sessions.values() if state == query["state"]
            ]
            return 200, json.dumps({"status": "OK", "datasetlist": listed}).encode()
        _, entry, content = self.sessions[int(query["id"])]
        assert (query["op"], query["format"]) == ("getDataset", "csv")
        assert query["access_key"] == entry["access_key"]
        return self.faults.get(entry["session_id"]) or encoded(content)

    def fetch(self, *arguments, key=KEY):
        """The result, and the sessions that were asked for. The key must show nowhere."""
        self.server.asked.clear()
        environment = {"LEGISCAN_API_KEY": key, "POLARIZATION_LEGISCAN_URL": f"{self.server.url}/"}
        result = cli(self.home, "fetch", "--votes", *arguments, **environment)
        assert (key or KEY) not in result.output + repr(contents(self.home))
        return result, [int(query["id"]) for _, query in self.server.asked if "id" in query]

    @property
    def stored(self):
        return [int(file.name.split("_")[-2]) for file in stored_files(self.home / "data/raw")]


def encoded(content):
    answer = {"status": "OK", "dataset": {"zip": base64.encodebytes(content).decode()}}
    return 200, json.dumps(answer).encode()


@pytest.fixture
def api(server, tmp_path):
    api = Api(server, tmp_path)
    api.publish(1, "OH", 2019, 2020)
    api.publish(2, "OH", 2021, 2022)
    api.publish(3, "OH", 2023, 2024)
    api.publish(4, "VA", 2020, 2021)
    api.publish(5, "US", 2021, 2022)
    return api


@pytest.mark.parametrize(
    ("arguments", "sessions"),
    [
        ([], [2, 3, 4]),
        (["--state", "oh"], [2, 3]),
        (["--year", 2020], [1, 4]),
        (["--state", "Ohio", "--year", 2024], [3]),
    ],
)
def test_the_states_sessions_since_the_scores_end_are_stored(api, arguments, sessions):
    result, asked = api.fetch(*arguments)
    assert result.exit_code == 0
    assert "CC BY 4.0" in result.stderr
    assert asked == api.stored == sessions


def test_a_dataset_that_we_have_is_skipped_and_a_newer_copy_wins(api, tmp_path):
    api.fetch("--state", "OH")
    assert api.fetch("--state", "OH")[1] == []
    api.publish(2, "OH", 2021, 2022, roll_calls=3)
    assert api.fetch("--state", "OH")[1] == [2]
    assert api.stored == [2, 3, 2]
    rows = load_source(tmp_path / "data/raw", "roll_calls").to_pandas().query("year == 2021")
    assert rows.groupby("precedence").size().tolist() == [1, 3]


def test_a_pinned_dataset_is_not_brought_again(api, tmp_path):
    pin = pins()["votes/legiscan_MN_2023-2024.zip"]
    api.publish(6, "MN", 2023, 2024, dataset_hash=pin.url[-36:-4])
    (tmp_path / "data/raw/votes").mkdir(parents=True)
    (tmp_path / "data/raw" / pin.path).touch()
    assert api.fetch("--state", "MN")[1] == []
    (tmp_path / "data/raw" / pin.path).unlink()
    assert api.fetch("--state", "MN")[1] == [6]


def test_a_session_without_votes_is_passed_over_and_asked_for_once(api):
    api.publish(2, "OH", 2021, 2022, roll_calls=0)
    result, _ = api.fetch("--state", "OH")
    assert (result.exit_code, api.stored) == (0, [3])
    assert "no recorded votes: 1" in result.stderr
    assert api.fetch("--state", "OH")[1] == []


def test_a_dataset_that_we_cannot_read_is_kept_and_not_asked_for_again_until_it_changes(
    api, tmp_path
):
    api.faults[2] = encoded(b"not a zip")
    assert api.fetch("--state", "OH")[0].exit_code == 1
    shutil.rmtree(tmp_path / "data/cache", ignore_errors=True)
    result, asked = api.fetch("--state", "OH")
    assert (result.exit_code, asked) == (0, [])
    assert "OH 2021-2022 (session 2) could not be read" in result.stderr
    assert list(contents(tmp_path / "data/legiscan_unused").values()) == [b"not a zip"]
    api.faults.clear()
    api.publish(2, "OH", 2021, 2022, roll_calls=2)
    assert (api.fetch("--state", "OH")[1], api.stored) == ([2], [3, 2])


def test_a_new_version_with_the_same_votes_is_brought_once_and_not_stored(api):
    api.fetch("--state", "OH")
    api.publish(2, "OH", 2021, 2022, dataset_hash="next")
    assert [api.fetch("--state", "OH")[1] for _ in range(2)] == [[2], []]
    assert api.stored == [2, 3]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (error(QUOTA), "spent its quota"),
        (error(QUOTA, 429), "spent its quota"),
        (error("Rate limit exceeded: 2 requests per second", 429), "not the monthly quota"),
        ((429, b""), "too many requests"),
        ((403, b"<html>"), "access was refused"),
    ],
)
def test_a_refusal_stops_the_run_and_the_next_resumes(api, fault, cause):
    api.faults[3] = fault
    result, asked = api.fetch()
    assert (result.exit_code, set(asked), api.stored) == (1, {2, 3}, [2])
    assert cause in result.stderr
    assert "To resume" in result.stderr
    api.faults.clear()
    assert api.fetch()[1] == [3, 4]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (error("Unknown session id"), "Unknown session id"),
        (error("Invalid access key"), "answered with an error"),
        (error(f"No such dataset for {KEY}\x1b[2J"), "No such dataset"),
        ((200, b"<html>"), "not what LegiScan's API sends"),
        ((200, b"[]"), "not what LegiScan's API sends"),
        ((500, b""), "HTTP 500"),
        (encoded(b"state,year,x\nOH,2020,1\n"), "not a zip"),
        (encoded(dataset("OH", 2021, 2022)[:-30]), "cut off"),
        (encoded(dataset("US", 2021, 2022)), "Congress"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_bad_dataset_is_named_and_the_rest_are_kept(api, fault, cause):
    api.faults[2] = fault
    result, _ = api.fetch("--state", "OH")
    assert (result.exit_code, api.stored) == (1, [3])
    assert "OH 2021-2022" in result.stderr
    assert cause in result.stderr
    assert "\x1b" not in result.stderr


@pytest.mark.parametrize(
    ("key", "cause", "calls"),
    [(None, "Set LEGISCAN_API_KEY", 0), ("wrong123", "refused the key", 1)],
)
def test_a_missing_or_bad_key(api, server, key, cause, calls):
    result, _ = api.fetch(key=key)
    assert (result.exit_code, len(server.asked)) == (1, calls)
    assert cause in result.stderr


def test_a_server_that_fails_everything_is_not_asked_fifty_times(api, server):
    server.answers["/"] = [error("Down for maintenance")]
    result, _ = api.fetch()
    assert (result.exit_code, len(server.asked)) == (1, 5)


def test_every_call_waits_its_turn_and_so_does_a_retry(api, server, monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(legiscan_api, "time", clock)
    monkeypatch.setattr(legiscan_api, "PAUSE_SECONDS", PAUSE)
    times, api.faults[2] = [], (500, b"")
    server.answers["/"] = [lambda query: times.append(clock.now) or api.answer(query)]
    api.fetch("--state", "OH")
    assert len(times) == 6
    assert min(later - earlier for earlier, later in pairwise(times)) > 0.5


def test_a_hash_that_is_no_hash_names_no_file(api):
    api.publish(2, "OH", 2021, 2022, dataset_hash="../a")
    result, _ = api.fetch("--state", "OH")
    assert (result.exit_code, api.stored) == (1, [])
