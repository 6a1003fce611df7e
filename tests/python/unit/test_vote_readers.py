"""The readers of roll calls, on small files written here and on the publishers' real ones."""

import io
import json
import tarfile
import zipfile
from datetime import date

import pandas as pd
import pytest

from helpers import cli
from polarization.common.errors import InputError
from polarization.sources.publishers.roll_calls import NoVotesError
from polarization.sources.reading import read_file
from polarization.sources.tabular.context import Context

PEOPLE = """people_id,name,first_name,middle_name,last_name,suffix,nickname,party,committee_id
11,"Ann Ash",Ann,B.,Ash,,Annie,D,0
12,"Bo Peña",Bo,,Peña,Jr.,,R,0
1300,"Cy Cole",Cy,,Cole,,,I,0
99,"Rules Committee",,,,,,,7
"""
CALLS = """bill_id,roll_call_id,date,chamber,description
1,501,2023-03-14,House,"Third reading, as amended"
1,502,2024-01-20,Senate,Passage
2,503,2024-01-21,House,Voice vote
"""
VOTES = """roll_call_id,people_id,vote,vote_desc
501,1300,1,Yea
501,11,1,Yea
501,12,2,Nay
502,11,4,Absent
502,12,1,Yea
502,1300,3,NV
"""
LEGISCAN = [
    (2023, date(2023, 3, 14), "house", ['Ash, Ann B. "Annie"', "Cole, Cy"], ["Peña Jr., Bo"]),
    (2024, date(2024, 1, 20), "senate", ["Peña Jr., Bo"], []),
]
OPEN_STATES = [(2023, date(2023, 3, 14), "house", ["Ash", "Cole"], ["Peña"])]


def zipped(folder, files):
    path = folder / "download (1).dat"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def legiscan(state="OH", save=str, **tables):
    tables = {
        "bills": "bill_id\n1\n",
        "people": PEOPLE,
        "rollcalls": CALLS,
        "votes": VOTES,
    } | tables
    folder = f"{state}/2023-2024_Regular_Session/csv"
    return {f"{folder}/{name}.csv": save(text) for name, text in tables.items() if text is not None}


def open_states(state="OH", **tables):
    tables = {
        "bills": "id\nb1\n",
        "organizations": "id,name,classification\no1,House,lower\no2,Senate,upper\n",
        "votes": "id,motion_text,start_date,organization_id\nv1,Passage,2023-03-14T19:00:00+00:00,o1\n",
        "vote_people": "id,vote_event_id,option,voter_name,voter_id,note\n1,v1,yes,Ash,ocd-person/a,\n"
        "2,v1,no,Peña,ocd-person/b,\n3,v1,yes,Cole,,\n4,v1,not voting,Dunn,,\n",
    } | tables
    files = {f"{state}/135/{state}_135_{name}.csv": text for name, text in tables.items() if text}
    return {"README": "Open States Data Export", **files}


def archived(folder, first=(), **documents):
    documents = {
        "people": [{"people_id": key, "name": name} for key, name in (("ocd-person/a", "Ash"), ("ocd-person/b", "Peña"), ("name:Cole", "Cole"))],
        "rollcalls": [["HB1", "A title", "2023-03-14", "Passage", "Pass", "House"]],
        "votes": {"ocd-person/a": [[0, 1]], "ocd-person/b": [[0, 2]], "name:Cole": [[0, 1]], "name:Dunn": []},
    } | documents  # fmt: skip
    files = dict(first) | {"README.md": "A repository", "data/state/OH/unlisted/votes.json": "?"}
    for name, document in documents.items():
        if document is not None:
            files[f"data/state/OH/135/{name}.json"] = json.dumps(document)
    with tarfile.open(path := folder / "votes.tar.gz", "w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(f"repository-0abc/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return path


def read(path):
    return read_file(path, Context(path.name))


def spelt_out(reading):
    names = {row["voter"]: row["name"] for row in reading.tables["voters"].to_pylist()}
    return [
        (row["year"], row["voted_on"], row["chamber"], *(sorted(map(names.get, row[side])) for side in ("yeas", "nays")))
        for row in reading.tables["roll_calls"].to_pylist()
    ]  # fmt: skip


def test_a_legiscan_zip_is_known_under_any_name_and_says_what_it_holds(tmp_path):
    reading = read(zipped(tmp_path, legiscan()))
    assert spelt_out(reading) == LEGISCAN
    assert reading.tables["voters"]["party"].to_pylist() == ["democratic", "republican", "other"]
    assert reading.describe()[1:] == [
        "State: OH. Years: 2023, 2024.",
        "Roll calls: 2 (house 1, senate 1), committee votes included.",
    ]


def test_legiscans_json_gives_what_its_csv_gives(tmp_path):
    folder, files = "OH/2023-2024_Regular_Session", {}
    fields, *people = (line.split(",") for line in PEOPLE.splitlines())
    for person in people:
        files[f"{folder}/people/{person[0]}.json"] = json.dumps(
            {"person": dict(zip(fields, person, strict=True))}
        )
    for number, day, chamber in (
        (501, "2023-03-14", "H"),
        (502, "2024-01-20", "S"),
        (503, "2024-01-21", "H"),
    ):
        cast = [line.split(",") for line in VOTES.splitlines() if line.startswith(str(number))]
        votes = [{"people_id": int(voter), "vote_id": int(vote)} for _, voter, vote, _ in cast]
        files[f"{folder}/vote/{number}.json"] = json.dumps(
            {"roll_call": {"roll_call_id": number, "date": day, "chamber": chamber, "votes": votes}}
        )
    tables = legiscan(rollcalls=CALLS.replace("description", "other"))
    assert read(zipped(tmp_path, files)).tables == read(zipped(tmp_path, tables)).tables
    files[f"{folder}/vote/501.json"] = '{"roll_call": {"date": "2023-'
    with pytest.raises(InputError, match=r"vote/501\.json: this is cut off"):
        read(zipped(tmp_path, files))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: f"\ufeffOhio's votes\n\n{text}\n,,,\n",
        lambda text: text.replace("2023-03-14", "3/14/2023").replace("2024-01-2", "1/2").replace(",1/20", ",1/20/2024").replace(",1/21", ",1/21/2024"),
        lambda text: text.replace("1300,", '"1,300",').replace("people_id", " People ID "),
    ],
)  # fmt: skip
def test_tables_saved_again_by_a_spreadsheet_read_the_same(tmp_path, save):
    assert spelt_out(read(zipped(tmp_path, legiscan(save=save)))) == LEGISCAN


@pytest.mark.parametrize("junk", ["0000-00-00", "1969-12-31", "2011-01-01", ""])
def test_an_undated_roll_call_counts_in_its_sessions_last_year(tmp_path, junk):
    reading = read(zipped(tmp_path, legiscan(rollcalls=CALLS.replace("2023-03-14", junk))))
    assert spelt_out(reading)[0][:2] == (2024, None)
    assert "no usable date, counted in 2024: 1." in reading.notes[0]


def test_open_states_zip_and_archive_give_the_same_votes_and_voters(tmp_path):
    session, archive = read(zipped(tmp_path, open_states())), read(archived(tmp_path))
    assert spelt_out(session) == spelt_out(archive) == OPEN_STATES
    assert session.tables["roll_calls"]["yeas"] == archive.tables["roll_calls"]["yeas"]
    ids = {row["name"]: row["openstates_id"] for row in archive.tables["voters"].to_pylist()}
    assert ids == {"Ash": "ocd-person/a", "Peña": "ocd-person/b", "Cole": None}


def test_nebraska_has_a_senate_whatever_the_file_calls_it(tmp_path):
    assert {row[2] for row in spelt_out(read(zipped(tmp_path, legiscan("NE"))))} == {"senate"}


@pytest.mark.parametrize(
    "files",
    [
        legiscan(votes=None, rollcalls=None),
        legiscan(votes=VOTES.splitlines()[0], rollcalls=CALLS.splitlines()[0]),
        legiscan(votes=""),
        {"OH/2023-2023_Special/bill/HB1.json": "{}"},
        open_states(votes=None, vote_people=None),
    ],
)
def test_a_session_without_votes_is_refused_as_such(tmp_path, files):
    with pytest.raises(NoVotesError, match="no recorded votes"):
        read(zipped(tmp_path, files))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (legiscan("US"), "the votes of Congress"),
        (open_states("us"), "the votes of Congress"),
        (legiscan("DC"), "'DC', which is not a state"),
        (legiscan(people=None), "lacks people.csv"),
        (legiscan(people=PEOPLE.splitlines()[0]), "none of its voters has a name"),
        (legiscan(votes=VOTES + "502,1"), "votes.csv: the table is cut off"),
        (
            legiscan(votes=VOTES + "777,11,1,Yea\n"),
            "votes.csv, row 8: '777' .* not in rollcalls.csv",
        ),
        (legiscan(votes=VOTES.replace("501,12,2", "501,12,N")), "row 4: 'N' .* not a whole number"),
        (legiscan(votes=VOTES.replace("501,12,2", "501,12,6")), "not one of LegiScan's codes"),
        (legiscan(rollcalls=CALLS.replace("date", "day")), "no header with the columns"),
        ({"csv/rollcalls.csv": CALLS, "csv/votes.csv": VOTES}, "no folder names their state"),
        (open_states(votes=None), "lacks its votes.csv"),
        (
            open_states(vote_people="vote_event_id,option,voter_name,voter_id\nv1,oui,Ash,\n"),
            "'oui'",
        ),
        ({"OH/135/OH_135_bills.json": "[]"}, "Download the session's CSV export"),
    ],
)
def test_a_bad_zip_is_refused_with_its_cause(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(zipped(tmp_path, files))
    assert str(refusal.value).startswith("download (1).dat")
    assert not isinstance(refusal.value, NoVotesError)


@pytest.mark.parametrize("files", [legiscan(), open_states()])
def test_a_zip_that_is_cut_off_or_inflates_past_the_limit_is_refused(tmp_path, files):
    path = zipped(tmp_path, files)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(InputError, match="cut off"):
        read(path)
    # The index states each entry's inflated size, 24 bytes into its record.
    at = whole.rindex(b"PK\x01\x02") + 24
    path.write_bytes(whole[:at] + (2 * 10**9).to_bytes(4, "little") + whole[at + 4 :])
    with pytest.raises(InputError, match="inflates past the limit"):
        read(path)


@pytest.mark.parametrize(
    ("documents", "cause"),
    [
        ({"people": None}, "OH/135 lacks people.json"),
        ({"votes": {"name:Cole": [[5, 1]]}}, "a vote has no roll call"),
        ({"votes": {"name:Cole": [[0, 1, 1]]}}, "not laid out"),
        ({"votes": {"name:Cole": [[0, "yes"]]}}, "not laid out"),
    ],
)
def test_a_bad_archive_is_refused_with_its_cause(tmp_path, documents, cause):
    with pytest.raises(InputError, match=cause):
        read(archived(tmp_path, **documents))


def test_a_real_dataset_adds_up_to_its_publishers_own_totals(data):
    [path] = data.glob("formats/CO_2023-*.zip")
    with zipfile.ZipFile(path) as archive:
        [name] = [name for name in archive.namelist() if name.endswith("rollcalls.csv")]
        stated = pd.read_csv(archive.open(name)).query("yea + nay > 0").sort_values("roll_call_id")
    rows = read(path).rows
    assert rows.yeas.map(len).tolist() == stated.yea.tolist()
    assert rows.nays.map(len).tolist() == stated.nay.tolist()


def test_add_stores_a_session_as_it_is_and_nothing_of_a_refused_one(tmp_path):
    home = tmp_path / "home"
    for files in (legiscan("US"), legiscan(votes="")):
        assert cli(home, "add", zipped(tmp_path, files)).exit_code == 1
    assert not list(home.glob("data/raw/votes/*"))
    path = zipped(tmp_path, legiscan())
    assert "OH,2024,senate,1" in cli(home, "add", path, "--dry-run").output
    assert "State: OH. Years: 2023, 2024." in cli(home, "add", path).output
    assert [stored.read_bytes() for stored in home.glob("data/raw/votes/*.dat")] == [
        path.read_bytes()
    ]
