"""`data/raw/` and its cache: what `add` stores, and what a build then reads."""

import errno
import json
import os
import re
import shutil
from datetime import date
from pathlib import Path

import duckdb
import pytest

from adding import release
from helpers import cli, contents
from polarization.common import keys
from polarization.common.errors import InputError
from polarization.sources.checks import SCHEMAS
from polarization.sources.store import files, loading, reader
from polarization.sources.store.loading import Sources
from polarization.sources.store.selection import only_inputs
from polarization.sources.tabular.context import Stated

SEATS = "state,year,chamber,democrats,republicans\n"


class Home:
    def __init__(self, path):
        self.path, self.raw, self.cache = path, path / "data/raw", path / "data/cache"
        self.said = []
        path.mkdir(exist_ok=True)

    def add(self, text, *arguments, name="mine.csv"):
        (self.path / name).write_text(text)
        return cli(self.path, "add", self.path / name, *arguments)

    def put(self, name, text):
        """As a hand, or an earlier version, would have."""
        (self.raw / name).parent.mkdir(parents=True, exist_ok=True)
        (self.raw / name).write_text(text)

    def build(self, source="own_features"):
        """A source's rows as DuckDB gets them, in a build that loads every file."""
        self.said.clear()
        sources = Sources(self.raw, self.said.append)
        sources.load("files")
        return duckdb.connect().from_arrow(sources.load(source)).df()

    def turnout(self):
        return self.build().query("feature == 'turnout'").sort_values("precedence").value.tolist()


def turnout(value, feature="turnout"):
    return f"state,year,{feature}\nOH,2016,{value}\n"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A home that needs none of the pinned files."""
    monkeypatch.setattr(loading, "pins", dict)
    return Home(tmp_path)


@pytest.fixture
def reads(monkeypatch):
    """The names of the files that have been parsed."""
    names, read = [], files.read_file
    monkeypatch.setattr(files, "read_file", lambda *a: names.append(a[1].name) or read(*a))
    return names


@pytest.mark.parametrize("source", SCHEMAS)
def test_a_source_with_no_files_is_empty_and_typed(home, source):
    rows = Sources(home.raw).load(source)
    assert rows.count_rows() == 0
    assert rows.schema.names == [*SCHEMAS[source].names, "source_file", "precedence"]
    assert rows.schema.types[:-2] == SCHEMAS[source].types


def test_a_file_is_read_once_until_its_content_name_or_reader_changes(home, reads, monkeypatch):
    home.put("own/a_2016.csv", "state,turnout\nOH,61\n")
    assert home.turnout() == home.turnout() == [61]
    assert len(reads) == 1

    before = (home.raw / "own/a_2016.csv").stat()
    home.put("own/a_2016.csv", "state,turnout\nOH,62\n")
    os.utime(home.raw / "own/a_2016.csv", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert home.turnout() == [62]

    (home.raw / "own/a_2016.csv").rename(home.raw / "own/a_2018.csv")
    assert home.build().year.tolist() == [2018]

    monkeypatch.setattr(keys, "_version", lambda module: "next")
    home.build()
    assert len(reads) == 4


@pytest.mark.parametrize("suffix", [".parquet", ".json"])
@pytest.mark.parametrize(
    "harm",
    [
        Path.unlink,
        lambda entry: entry.write_bytes(entry.read_bytes()[:-9]),
        lambda entry: entry.write_bytes(entry.read_bytes().replace(b"t", b"T")),
    ],
    ids=["deleted", "cut short", "altered"],
)
def test_a_damaged_cache_changes_no_result_and_is_mended(home, harm, suffix):
    home.add(turnout(61))
    expected, entries = home.build(), contents(home.cache)
    for entry in home.cache.glob(f"*{suffix}"):
        harm(entry)
    assert contents(home.cache) != entries
    assert home.build().equals(expected)
    assert contents(home.cache) == entries


def test_the_cache_follows_the_seeds_that_readers_use_and_no_others():
    package = Path(keys.__file__).parents[1]
    readers = [path for path in package.glob("sources/**/*.py") if path.parent.name != "store"]
    text = "".join(path.read_text() for path in [*readers, package / "common/reference.py"])
    followed = keys.files_behind(reader.__name__)
    seeds = {path.stem.removeprefix("ref_") for path in followed if path.suffix == ".csv"}
    assert set(re.findall(r'\bseed\("(\w+)"\)', text)) >= seeds > {"states", "pinned_files"}
    assert {package / "sources/tabular/rds.py", package / "sources/districts.py"} < followed
    assert package / "sources/store/download.py" not in followed
    # A seed that is named any other way would not be followed.
    code = "".join(path.read_text() for path in package.rglob("*.py"))
    assert not re.search(r'(?<!def )(?<![\w.])seed\((?!"\w+"\))', code)


def test_reading_on_several_cores_gives_the_same_rows_and_the_same_refusals(
    home, reads, monkeypatch
):
    for number in range(3):
        home.put(f"own/{number}.csv", turnout(60 + number, f"feature_{number}"))
    home.put("own/bad.csv", "state,year,turnout\nOhoi,2016,61\n")
    expected, said, entries = home.build(), list(home.said), contents(home.cache)
    shutil.rmtree(home.cache)
    reads.clear()
    monkeypatch.setattr(reader, "_BYTES_FOR_WORKERS", 1)
    assert home.build().equals(expected)
    assert (home.said, contents(home.cache)) == (said, entries)
    assert not reads


def test_a_cache_that_cannot_be_written_changes_no_result(home):
    home.cache.parent.mkdir()
    home.cache.write_text("a file, where the folder would go")
    home.add(turnout(61))
    assert home.turnout() == [61]
    assert not home.said


def test_the_cache_drops_its_stale_entries_and_nothing_else(home):
    home.add(turnout(61))
    home.build()
    (home.cache / "mine.parquet").write_text("mine")
    shutil.rmtree(home.raw)
    assert home.build().empty
    assert list(contents(home.cache).values()) == [b"mine"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("notes.txt", "outside the folders"),
        ("own/notes.txt", "no table of states"),
        ("shor_mccarty/notes.txt", "must be named YYYY-MM"),
        ("votes/notes.txt", "no table of states"),
    ],
)
def test_a_stray_file_is_skipped_with_one_warning(home, name, cause):
    home.add(turnout(61))
    home.put(name, "Ask about 2018.")
    home.put("own/.DS_Store", "")
    assert home.turnout() == [61]
    [warning] = home.said
    assert all(part in warning for part in (f"data/raw/{name}", cause, "To remove it"))
    assert (home.raw / name).exists()
    assert home.build("files").query("status == 'used'").path.tolist() == ["own/added-001_mine.csv"]
    assert cause in cli(home.path, "files").stdout


def test_a_stored_file_of_which_no_row_counts_is_listed_as_skipped(home):
    home.put("seats/added-001_as-is_s.csv", SEATS + "OH,2024,house,200,205\n")
    [row] = home.build("files").itertuples()
    assert (row.status, "405 members" in row.reason) == ("skipped", True)


def test_a_stored_row_that_add_would_refuse_costs_only_that_row_and_is_named_each_build(home):
    home.put("seats/added-001_as-is_s.csv", SEATS + "OH,2024,house,200,205\nOH,2024,senate,7,26\n")
    for _ in range(2):
        assert home.build("seats").chamber.tolist() == ["senate"]
        [warning] = home.said
        assert all(part in warning for part in ("added-001_as-is_s.csv", "405", "To remove it"))


def test_a_table_that_was_added_as_another_kind_counts_as_what_it_is(home):
    home.put("own/added-001_as-is_s.csv", SEATS + "OH,2024,senate,7,26\n")
    assert home.build("seats").democrats.tolist() == [7]
    assert not home.said


@pytest.mark.parametrize(
    "text",
    [release(keep=lambda state, _: state == "OH"), release(years=range(2000, 2017)), "<html>"],
    ids=["Ohio", "short", "a page"],
)
@pytest.mark.parametrize("name", ["2026-06.csv", "2026-01.tab"])
def test_a_partial_release_never_replaces_the_series(home, name, text):
    assert home.add(release(), "--release", "2026-01").exit_code == 0
    assert home.add(text, "--release", "2026-06").exit_code == 1
    assert home.add(text, "--release", "2026-06", "--dry-run").exit_code == 1
    home.put(f"shor_mccarty/{name}", text)
    assert set(home.build("shor_mccarty").source_file) == {"shor_mccarty/2026-01.csv"}
    [warning] = home.said
    assert name in warning


def test_a_damaged_pinned_file_is_an_error_for_its_own_source_only(home):
    home.put("climate/ycom_2010_2023.xlsx", "<html>")
    sources = Sources(home.raw)
    assert sources.load("religion").count_rows() == 0
    with pytest.raises(InputError, match=r"ycom_2010_2023\.xlsx: this is not the pinned file"):
        sources.load("climate")


def test_a_missing_pinned_file_is_an_error_for_its_own_source_only(tmp_path):
    sources = Sources(tmp_path / "data/raw")
    assert sources.load("own_features").count_rows() == 0
    with pytest.raises(InputError, match=r"composition_1934_2021\.csv is missing"):
        sources.load("seats")


@pytest.mark.parametrize("second", [turnout(62), turnout(62, "Turnout")])
def test_v1_v2_v1_makes_v1_win(home, second):
    for text in (turnout(61), second, turnout(61)):
        assert "Stored as" in home.add(text).stderr
    assert home.build().sort_values("precedence").value.tolist() == [61, 62, 61]
    assert "already stored" in home.add(turnout(61)).stderr


def test_a_file_that_nothing_overrides_is_stored_once(home):
    texts = [turnout(61), turnout(5, "spend"), SEATS + "OH,2016,senate,10,23\n"]
    for text in texts * 2:
        assert home.add(text).exit_code == 0
    assert len(files.stored_files(home.raw)) == 3


@pytest.mark.parametrize(
    ("name", "text", "arguments"),
    [
        ("a_2016.csv", "state,turnout\nOH,61\n", []),
        ("a.csv", "state,turnout\nOH,61\n", ["--year", 2018]),
        ("a_2016.csv", "state,turnout_2012,spend\nOH,61,5\n", ["--year", 2014]),
        ("added-007_year-2012_a.csv", "state,turnout\nOH,61\n", []),
    ],
)
def test_the_build_reads_what_add_showed(home, name, text, arguments):
    shown = home.add(text, *arguments, "--dry-run", name=name).stdout.splitlines()[1:]
    assert not (home.path / "data").exists()
    assert home.add(text, *arguments, name=name).exit_code == 0
    read = [f"{r.state},{r.year},{r.feature},{r.value:g}" for r in home.build().itertuples()]
    assert read == [line.removesuffix(".0") for line in shown] != []


def test_a_full_disk_loses_nothing_and_leaves_nothing(home, monkeypatch):
    home.add(turnout(61))
    before = contents(home.raw)

    def copy_half(source, destination):
        destination.write(source.read(10))
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(shutil, "copyfileobj", copy_half)
    result = home.add(turnout(62))
    assert result.exit_code == 1
    assert "is full" in result.stderr
    assert contents(home.raw) == before


def test_what_a_killed_command_left_is_never_read_and_is_cleared(home):
    home.put(".polarization-staging-abc/file", turnout(60))
    home.put(".mine/file", "mine")
    assert home.build().empty
    assert not home.said
    home.add(turnout(61))
    assert sorted(path.name for path in home.raw.iterdir()) == [".mine", "own"]


def test_a_build_reads_a_users_votes_on_a_cold_cache(home, monkeypatch):
    votes = "state,chamber,date,roll_call,name,vote\nOH,house,2023-03-14,1,Ash,yea\n"
    assert home.add(votes).exit_code == 0
    home.put(
        "votes/added-002_as-is+state-TX_old.csv", votes.replace("state,", "").replace("OH,", "")
    )
    shutil.rmtree(home.cache)
    monkeypatch.setattr(reader, "_BYTES_FOR_WORKERS", 1)
    assert home.build("roll_call_ids").state.tolist() == ["OH", "TX"]


@pytest.mark.parametrize(
    ("name", "stated"),
    [
        ("added-003_as-is_a_b.csv", Stated()),
        ("added-003_year-2027+state-OH+chamber-house+reelected_a_b.csv", Stated(2027, "OH", "house", confirmed=("reelected",))),
        ("added-003_year-2026_openstates/oh.csv", Stated(2026, is_fetched=True)),
        ("added-003_year-2026+on-2026-06-09_openstates/oh.csv", Stated(2026, is_fetched=True, fetched_on=date(2026, 6, 9))),
        ("added-003_as-is_legiscan_OH_2023-2024_7_abc.zip", Stated(is_fetched=True)),
    ],
)  # fmt: skip
def test_what_an_earlier_version_put_in_a_name_is_still_what_was_stated(home, name, stated):
    home.put(f"seats/{name}", "")
    [file] = files.stored_files(home.raw)
    assert (file.stated, file.precedence) == (stated, 4)
    assert file.original_name in ("a_b.csv", "oh.csv", "legiscan_OH_2023-2024_7_abc.zip")
    assert file.origin == ("fetched" if stated.is_fetched else "added")


def test_a_file_that_has_lost_what_was_stated_is_skipped_and_not_misread(home):
    home.add("state,turnout\nOH,61\n", "--year", 2018, name="a_2016.csv")
    (home.raw / "own/added-001_a_2016.csv.stated.json").write_text("{")
    assert home.build().empty
    assert "missing or damaged" in home.said[0]


def test_remove_takes_back_only_what_we_wrote(home):
    for value in (61, 62):
        home.add(turnout(value))
    home.put("own/copied.csv", turnout(60))
    home.put("climate/ycom_2010_2023.xlsx", "")
    home.put("own/added-002_mine.csv", turnout(63))
    before = contents(home.raw)
    for name, cause in {
        "mine.csv": "several stored files",
        "copied.csv": "no record of writing",
        "own/added-002_mine.csv": "no record of writing",
        "ycom_2010_2023.xlsx": "pinned",
        "../../mine": "no stored file",
    }.items():
        assert cause in cli(home.path, "remove", name).stderr
    assert contents(home.raw) == before
    assert cli(home.path, "remove", "data/raw/own/added-001_mine.csv").exit_code == 0
    assert [
        path.name for path in before.keys() - contents(home.raw).keys() if "001" not in path.name
    ] == []
    assert len(contents(home.raw)) == len(before) - 2


def cited(home):
    listed = home.build("files").set_index("path")
    return listed.sha256.to_dict(), listed.stated.dropna().map(json.loads).to_dict()


def build_like(home, inputs):
    with only_inputs(home.raw, *inputs) as environment, pytest.MonkeyPatch.context() as patch:
        for variable in environment.items():
            patch.setenv(*variable)
        return home.build(), cited(home)


def test_a_repeat_reads_its_own_inputs_whatever_has_been_added_and_in_any_home(home):
    texts = ["state,turnout\nOH,61\n", "state,turnout\nOH,62\n"]
    for text in texts:
        home.add(text, "--year", 2016)
    expected, inputs = home.build(), cited(home)
    home.add(turnout(63))
    other = Home(home.path / "other")
    for text in reversed(texts):
        other.add(text, "--year", 2020, name="theirs.csv")
    for place in (home, other):
        rows, listed = build_like(place, inputs)
        assert rows.equals(expected)
        assert listed == inputs
    assert home.turnout() == [61, 62, 63]


def test_a_repeat_names_each_input_that_is_missing_or_changed(home):
    for value in (61, 62, 63):
        home.add(turnout(value), name=f"v{value}.csv")
    inputs = cited(home)
    (home.raw / "own/added-001_v61.csv").unlink()
    home.put("own/added-002_v62.csv", turnout(0))
    with pytest.raises(InputError, match=r"2 of the 3 .*\n.*v61.*missing.*\n.*v62.*other content"):
        build_like(home, inputs)
