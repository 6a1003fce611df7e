"""Vote files as people bring them: folders, repacked archives, plain tables, and bad copies."""

import json
from datetime import date

import pytest
from test_vote_readers import (
    CALLS,
    LEGISCAN,
    PEOPLE,
    VOTES,
    archived,
    legiscan,
    open_states,
    read,
    spelt_out,
)

from adding import add, load_source, refusal, release, workbook, zipped
from helpers import cli
from invented_people import legislature, roster_archive, tar_gz
from polarization.common.errors import InputError
from polarization.sources.publishers import legiscan as legiscan_reader
from polarization.sources.reading import read_file
from polarization.sources.store.files import StoredFile, as_datasets
from polarization.sources.store.loading import Sources
from polarization.sources.store.pins import pins
from polarization.sources.tabular.context import Context, Stated

SESSION = "2023-2024_Regular_Session"
TABLE = """state,chamber,date,roll_call,name,vote,party,district
OH,House,2023-03-14,1,"Ash, Ann",Yea,D,007
OH,House,2023-03-14,1,Peña,Nay,R,8
OH,House,2023-03-14,1,Peña,Yea,R,9
OH,House,2023-03-14,1,Cole,Absent,,
OH,Senate,2023-03-14,1,Dunn,Aye,R,1
OH,House,2019-05-20,1,"Ash, Ann",No,D,7
"""
TABLE_READ = [
    (2019, date(2019, 5, 20), "house", [], ["Ash, Ann"]),
    (2023, date(2023, 3, 14), "house", ["Ash, Ann", "Peña"], ["Peña"]),
    (2023, date(2023, 3, 14), "senate", ["Dunn"], []),
]


def reading(folder, content):
    (path := folder / "download").write_bytes(
        content.encode() if isinstance(content, str) else content
    )
    return read(path)


def renamed(files, old, new):
    return {name.replace(old, new): content for name, content in files.items()}


def unpacked(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


def session(people, days, state="DE"):
    """A LegiScan zip in which half of these people vote against the rest, once a day."""
    tables = {
        "people": "people_id,first_name,middle_name,last_name,suffix,nickname,party\n"
        + "".join(f"{n},{p.given},,{p.family},,,{p.party}\n" for n, p in enumerate(people)),
        "rollcalls": "roll_call_id,date,chamber,yea,nay\n"
        + "".join(
            f"{day},2023-03-{day:02},House,{len(people[::2])},{len(people[1::2])}\n" for day in days
        ),
        "votes": "roll_call_id,people_id,vote\n"
        + "".join(f"{day},{n},{1 + n % 2}\n" for day in days for n in range(len(people))),
    }
    return legiscan(state, **tables)


def scraped(folder="_data/oh", **changes):
    votes = [("yes", "Ash"), ("no", "Peña"), ("yes", "Cole"), ("excused", "Dunn")]
    call = {
        "start_date": "2023-03-14T07:00:00+00:00",
        "legislative_session": "135",
        "organization": '~{"classification": "lower"}',
        "votes": [{"option": option, "voter_name": name} for option, name in votes],
    }
    return {f"{folder}/vote_event_1.json": json.dumps(call | changes), f"{folder}/bill_1.json": "?"}


@pytest.mark.parametrize(
    "files",
    [
        renamed(legiscan(), "/", "\\"),
        renamed(legiscan(), "OH/", "My votes/.data/OH/"),
        renamed(legiscan(), "OH/", "OH 2/"),
        renamed(legiscan(), SESSION, f"{SESSION} (1)"),
        legiscan() | {f"__MACOSX/OH/{SESSION}/csv/._votes.csv": "\0", "._OH.zip": "\0"},
        {"downloads/first.zip": zipped(legiscan())},
        legiscan() | renamed(legiscan(), "OH/", "backup/OH/"),
    ],
)
def test_a_session_reads_the_same_however_it_is_packed(tmp_path, files):
    found = reading(tmp_path, zipped(files))
    assert spelt_out(found) == LEGISCAN
    assert set(found.rows.session) == {SESSION}


@pytest.mark.parametrize("given", ["", "OH", f"OH/{SESSION}", f"OH/{SESSION}/csv"])
def test_a_folder_is_added_from_any_level_and_only_once(tmp_path, given):
    folder = unpacked(tmp_path / "in", legiscan() | {"OH/.DS_Store": "", ".git/x.zip": ""}) / given
    assert "State: OH. Years: 2023, 2024." in cli(tmp_path, "add", folder).stderr
    assert "already stored" in cli(tmp_path, "add", folder).stderr
    assert len(load_source(tmp_path / "data/raw", "roll_calls")) == 2


def test_without_its_states_folder_a_session_needs_the_state(tmp_path):
    content = zipped(renamed(legiscan(), "OH/", ""))
    assert "Give it with --state" in refusal(tmp_path, "a.zip", content)
    assert add(tmp_path, "a.zip", content, "--state", "Ohio").exit_code == 0
    assert load_source(tmp_path / "data/raw", "roll_calls")["state"].to_pylist() == ["OH"] * 2
    assert "votes of OH" in refusal(tmp_path, "b.zip", zipped(legiscan()), "--state", "TX")


def test_dataverses_zip_gives_its_release(tmp_path):
    table = release().replace(",", "\t")
    files = {"state aggregate data July 2020 release.tab": table, "MANIFEST.TXT": "?", "a.pdf": "?"}
    assert add(tmp_path, "dataverse_files.zip", zipped(files)).exit_code == 0
    assert (tmp_path / "data/raw/shor_mccarty/2020-07.tab").read_text() == table


def test_no_table_in_a_zip_is_passed_over_for_its_format(tmp_path):
    book = workbook(Sheet=[("state", "year", "kites"), ("OH", 2020, 1)])
    files = {"a.xlsx": book, "b.tab": "state\tyear\tkites\nTX\t2020\t2\n", "._a.xlsx": "\0"}
    assert reading(tmp_path, zipped(files)).rows.state.tolist() == ["OH", "TX"]


def test_an_unpacked_dataset_is_read_again_when_any_of_its_tables_changes(tmp_path):
    raw, warnings = tmp_path / "raw", []
    unpacked(raw / "votes/legiscan", legiscan())
    assert len(load_source(raw, "files")) == 4
    people = raw / f"votes/legiscan/OH/{SESSION}/csv/people.csv"
    people.write_text(PEOPLE.replace("Cole", "Kohl"))
    assert "Kohl, Cy" in load_source(raw, "voters")["name"].to_pylist()
    people.unlink()
    assert not Sources(raw, warnings.append).load("roll_calls").count_rows()
    assert any("lacks people.csv" in warning for warning in warnings)


def test_older_layouts_leave_the_chamber_to_the_voters(tmp_path):
    calls = CALLS.replace(",chamber", "").replace(",House", "").replace(",Senate", "")
    older = legiscan(save=lambda text: text.replace("people_id", "sponsor_id"), rollcalls=calls)
    assert spelt_out(reading(tmp_path, zipped(older))) == [(*r[:2], None, *r[3:]) for r in LEGISCAN]
    [row] = spelt_out(reading(tmp_path, zipped(open_states(organizations=None))))
    assert row[2:] == (None, ["Ash", "Cole"], ["Peña"])


def test_a_misdated_session_takes_its_votes_own_dates_or_is_refused(tmp_path):
    for name in ("2092-2092", "2011-2012"):
        files = renamed(legiscan(), "2023-2024", name)
        assert spelt_out(reading(tmp_path, zipped(files))) == LEGISCAN
    calls = CALLS.replace("2023-", "2092-").replace("2024-", "2092-")
    with pytest.raises(InputError, match="a year in which it can have met"):
        reading(tmp_path, zipped(renamed(legiscan(rollcalls=calls), "2023-2024", "2092-2092")))


@pytest.mark.parametrize(
    ("table", "kept", "cause"),
    [
        ("votes", slice(-1), "counts 1,240 yeas and nays, and 1 of them"),
        ("votes", slice(1 + 62 * 10), "620 of them are not there"),
        ("votes", slice(0), "1,240 of them are not there"),
        ("people", slice(30), "list of people is cut short"),
    ],
)
def test_a_table_that_is_cut_short_is_refused(tmp_path, table, kept, cause):
    files, name = session(legislature("DE"), range(1, 21)), f"DE/{SESSION}/csv/{table}.csv"
    files[name] = "".join(files[name].splitlines(keepends=True)[kept])
    assert cause in refusal(tmp_path, "a.zip", zipped(files))


def test_two_copies_that_differ_are_refused(tmp_path):
    other = renamed(legiscan(votes=VOTES.replace("501,12,2", "501,12,1")), "OH/", "old/OH/")
    assert "twice, and the copies differ" in refusal(tmp_path, "a.zip", zipped(legiscan() | other))


def test_a_table_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(legiscan_reader, "MOST_VOTES", 100)
    content = zipped(session(legislature("DE"), range(1, 5)))
    assert "over the limit of 100 rows" in refusal(tmp_path, "a.zip", content)


def test_strangers_votes_are_refused_or_skipped_but_a_wave_election_passes(tmp_path):
    sitting = legislature("DE")
    assert cli(tmp_path, "add", roster_archive(tmp_path / "2022.tar.gz", sitting)).exit_code == 0
    strangers = [person.but(family=f"Not{person.family.lower()}") for person in sitting]
    content = zipped(session(strangers, [1]))
    assert "these are not DE's votes" in refusal(tmp_path, "a.zip", content)
    wave = zipped(session(strangers[:31] + sitting[31:], [1]))
    assert add(tmp_path, "b.zip", wave).exit_code == 0
    (tmp_path / "data/raw/votes/added-009_as-is_a.zip").write_bytes(content)
    rows = Sources(tmp_path / "data/raw", (warnings := []).append).load("roll_calls").to_table()
    assert [name[-5:] for name in rows["source_file"].to_pylist()] == ["b.zip"]
    assert any("Skipped data/raw/votes/added-009" in warning for warning in warnings)


@pytest.mark.parametrize("folder", ["_data/oh", "country:us/state:oh/sessions/135/bills/HB1/logs"])
def test_the_scrapers_output_gives_what_open_states_export_gives(tmp_path, folder):
    files = {name: text.encode() for name, text in scraped(folder).items()}
    found = read(tar_gz(tmp_path / "a", files))
    assert spelt_out(found) == spelt_out(reading(tmp_path, zipped(open_states())))
    assert found.rows[["state", "session", "listed"]].to_numpy().tolist() == [["OH", "135", 4]]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (scraped("output"), "no folder names their state"),
        (scraped("_data/usa"), "the votes of Congress"),
        (scraped(votes=[{"option": "oui", "voter_name": "Ash"}]), "vote_event_1.json: .*oui"),
    ],
)
def test_bad_output_of_a_scraper_is_refused(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        reading(tmp_path, zipped(files))


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        f"Ohio's votes\n\n{TABLE}\nSource: the clerk\n".replace(",", "\t").replace(
            "\t Ann", ", Ann"
        ),
        TABLE.replace("2023-03-14", "3/14/2023").replace("OH", "Ohio").encode("cp1252"),
        TABLE.replace("roll_call,name", "Roll Call,Member").replace("Yea", "Y"),
        TABLE + TABLE,
    ],
)
def test_a_plain_table_gives_roll_calls_and_tells_namesakes_apart(tmp_path, content):
    found = reading(tmp_path, content)
    assert spelt_out(found) == TABLE_READ
    voters = found.tables["voters"].to_pandas()
    assert set(voters.session) == set(found.rows.session)
    assert sorted(voters.drop_duplicates("voter").district) == ["1", "7", "8", "9"]


def test_a_plain_table_keeps_the_state_and_chamber_that_it_was_given(tmp_path):
    table = "date,roll_call,name,vote\n2023-03-14,1,Ash,yes\n"
    assert add(tmp_path, "a.csv", table, "--state", "OH", "--chamber", "upper").exit_code == 0
    [row] = load_source(tmp_path / "data/raw", "roll_calls").to_pylist()
    assert (row["state"], row["chamber"]) == ("OH", "senate")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TABLE.replace("date", "year"), "no column 'date'. It needs a row for each vote"),
        (TABLE.replace("roll_call", "bill"), "no column 'roll_call'"),
        (TABLE.replace("vote", "how"), "no column 'vote'"),
        (TABLE.replace("name,vote", "who,how"), "no column 'name' or 'vote'"),
        (TABLE.replace("roll_call,name,vote", "bill,who,how"), "no column 'roll_call' or 'name'"),
        ("state,year,name,HB1,HB2,HB3\nOH,2023,Ash,Y,N,Y\n", "a column for each roll call"),
        (TABLE.replace("Nay", "2"), 'line 3: "2" is not a vote'),
        (TABLE.replace("R,9", "R,8"), "line 4: Peña has already voted otherwise"),
        (TABLE.replace("Senate", "Rules"), 'line 6: "Rules" is not a chamber'),
        (TABLE.replace("2019", "2091"), "line 7: no vote that we can use was cast on 2091"),
        (TABLE[:-12], "line 7: the file is cut off"),
    ],
)
def test_a_table_of_votes_that_cannot_be_read_is_never_features(tmp_path, content, cause):
    assert cause in refusal(tmp_path, "a.csv", content)


def test_a_vote_share_or_a_states_yes_and_no_is_no_table_of_votes(tmp_path):
    table = "name,year,vote,a,b,c\nOhio,2020,53.3,yes,no,yes\nTexas,2020,52.1,no,no,yes\n"
    assert reading(tmp_path, table).kind.name == "own_features"


def test_legiscans_real_json_gives_what_its_csv_gives(data):
    path = data / "formats/legiscan_json_CO_2023.tar.gz"
    documents = read_file(path, Context(path.name, stated=Stated(state="CO")))
    tables = read(data / "mirror/votes/legiscan_CO_2023-2023.zip")
    assert len(documents.rows) == 4897
    # Only the documents have a result, and the two were made on different days.
    ours, theirs = (
        each.tables["roll_calls"].drop_columns(["result", "title"]) for each in (documents, tables)
    )
    assert ours == theirs
    assert documents.tables["voters"]["voter"] == tables.tables["voters"]["voter"]


def test_a_real_session_with_tallies_but_no_names_is_whole(data):
    names = [name for name in pins() if "/TX/" in name]
    for file in as_datasets([StoredFile(name, data / "mirror" / name) for name in names]):
        assert "counts but does not name" in file.read().notes[0]


def test_a_scrapers_file_does_not_hide_the_sessions_after_it(tmp_path):
    alone = spelt_out(read(archived(tmp_path)))
    both = spelt_out(read(archived(tmp_path, scraped(start_date="2023-03-15"))))
    assert (both[:1], len(both)) == (alone, 2)
