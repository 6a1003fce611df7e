"""Member releases, rosters and corrections to links, from a file to checked rows."""

import zipfile
from types import SimpleNamespace

import pandas as pd
import pytest
import rdata

from helpers import cli
from invented_people import legislature, release, roster_archive, roster_files, tar_gz
from polarization.common.errors import InputError
from polarization.sources import districts, spells
from polarization.sources.checks import check_of
from polarization.sources.publishers import rosters
from polarization.sources.reading import read_file
from polarization.sources.tabular.context import Context, Stated

STATES = ["AK", "AZ", "CO", "DE", "HI", "NE", "NJ", "NV", "OR", "UT", "WY"]
PEOPLE = [person for state in STATES for person in legislature(state)]
WIDE = release({2019: PEOPLE, 2020: PEOPLE})
ALASKA = legislature("AK")
SAVERS = {
    "csv": lambda table, path: table.to_csv(path, index=False),
    "tab": lambda table, path: table.to_csv(path, index=False, sep="\t", na_rep="NA"),
    "dta": lambda table, path: table.to_stata(path, write_index=False, version=118),
    "old.dta": lambda table, path: table.to_stata(path, write_index=False, version=114),
    "rds": lambda table, path: rdata.write_rds(
        path, table.astype(dict.fromkeys(table.select_dtypes("str"), "string[python]"))
    ),
}


def read(path, **stated):
    return read_file(path, Context(path.name, Stated(**stated)))


def judged(reading, stored):
    """The notes of a file's check, against a store that gives these frames."""
    held = SimpleNamespace(frame=stored)
    return check_of(reading.kind, False).judge(reading, Stated(), held).notes


def saved(tmp_path, table=WIDE, form="csv", month="2023-04"):
    path = tmp_path / f"{month}.{form}"
    SAVERS[form](table, path)
    return path


def aggregates(month="2023-04", shift=0.0, people=PEOPLE, years=(2019, 2020)):
    """A store that holds only these people's aggregate release."""
    rows = pd.DataFrame(
        (p.state, year, p.chamber, f"{p.party.lower()}_median", p.score + shift)
        for p in people
        for year in years
    )
    medians = rows.pivot_table(4, [0, 1, 2], 3, "median").rename_axis(["state", "year", "chamber"])
    tables = {"shor_mccarty": medians.reset_index().assign(release=month)}
    return lambda source: tables.get(source, pd.DataFrame({"release": []}, dtype="str"))


@pytest.mark.parametrize("form", SAVERS)
def test_every_form_of_a_release_gives_its_members(tmp_path, form):
    reading = read(saved(tmp_path, form=form))
    assert reading.release == "2023-04"
    found = reading.rows[["state", "chamber", "district", "name", "party", "score"]]
    assert set(found.itertuples(index=False, name=None)) == {
        (p.state, p.chamber, str(p.district), f"{p.family}, Mock", p.party.lower(), p.score)
        for p in PEOPLE
    }
    assert set(zip(reading.rows.first_year, reading.rows.last_year, strict=True)) == {(2019, 2020)}


def test_an_older_layout_has_no_u_id_another_order_and_uneven_ends(tmp_path):
    older = WIDE.drop(columns=["u_id", "senate2020", "sdistrict2020"]).iloc[:, ::-1]
    older = older.assign(st_id=older.st + older.st_id.astype(str)).rename(columns=str.upper)
    name = "shor mccarty 1993-2016 individual legislator data May 2018 release"
    reading = read(saved(tmp_path, older, "dta", name))
    assert reading.release == "2018-05"
    assert reading.rows.groupby("chamber").last_year.max().to_dict() == {
        "house": 2020,
        "senate": 2019,
    }
    assert reading.rows.career_id.isna().all()


def test_nebraska_is_a_senate_though_the_release_says_house(tmp_path):
    people = [p.but(chamber="house") for p in legislature("NE")]
    assert set(read(saved(tmp_path, release({2020: people}))).rows.chamber) == {"senate"}


@pytest.mark.parametrize("form", SAVERS)
def test_a_release_that_is_cut_off_is_refused(tmp_path, form):
    path = saved(tmp_path, form=form)
    path.write_bytes(path.read_bytes()[:-25])
    with pytest.raises(InputError, match="cut off"):
        read(path)


def test_a_release_cut_between_rows_or_between_states_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"ends in WY, .* cut off"):
        read(saved(tmp_path, WIDE[:-10]))
    reading = read(saved(tmp_path, WIDE[WIDE.st < "UT"]))
    for month in ("2023-04", "2025-01"):
        with pytest.raises(InputError, match=r"lacks 2 of the states .*\(UT; WY\)"):
            judged(reading, aggregates(month))
    with pytest.raises(InputError, match=r"lacks 1 of the years .*\(2021\)"):
        judged(read(saved(tmp_path)), aggregates(years=(2019, 2020, 2021)))


def test_medians_must_match_the_same_months_aggregates(tmp_path):
    reading = read(saved(tmp_path))
    assert "RMSE of 0.019" in judged(reading, aggregates(shift=0.019))[0]
    with pytest.raises(InputError, match=r"RMSE of 0\.021.*--release"):
        judged(reading, aggregates(shift=0.021))
    assert "Add aggregate release 2023-04" in judged(reading, aggregates("2025-01", 0.1))[0]
    with pytest.raises(InputError, match="another scale"):
        judged(reading, aggregates("2025-01", 0.4))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t: t.assign(np_score=-t.np_score), "median Democrat is at 0.9"),
        (lambda t: t.assign(np_score=50 + 20 * t.np_score), r"(line|row) \d: the score is"),
        (lambda t: t.assign(st_id=1), "two members of AK have the st_id 1"),
        (lambda t: t.assign(st=t.st.replace("AZ", "Arizonna")), "Did you mean Arizona"),
        (lambda t: t.assign(house2019=t.house2019 * 2), 'house2019 is "2'),
        (lambda t: t.drop(columns="name"), '"name" is missing'),
        (lambda t: t.assign(party="100"), "no scored Democrats"),
        (lambda t: t.iloc[:, :6], "no columns such as house2020"),
    ],
)
@pytest.mark.parametrize("form", ["csv", "dta"])
def test_a_bad_release_is_refused_with_the_cause(tmp_path, change, cause, form):
    with pytest.raises(InputError, match=cause):
        read(saved(tmp_path, change(WIDE), form))


def test_add_stores_a_release_under_its_month_and_a_refused_one_not_at_all(tmp_path):
    path, home = saved(tmp_path, form="tab", month="legislators"), tmp_path / "home"
    assert "--release" in cli(home, "add", path).stderr
    assert not list(home.rglob("*.tab"))
    assert cli(home, "add", path, "--release", "2025-01").exit_code == 0
    assert (home / "data/raw/members/2025-01.tab").read_bytes() == path.read_bytes()


@pytest.mark.parametrize("form", SAVERS)
def test_a_member_with_no_years_is_kept_and_sits_in_none(tmp_path, form):
    early = WIDE[:1][["name", "party", "st"]].assign(st_id=9999, u_id="early", np_score=-0.8)
    rows = read(saved(tmp_path, pd.concat([early, WIDE], ignore_index=True), form)).rows
    [undated] = rows[rows.first_year.isna()].itertuples()
    assert (undated.record_id, undated.score) == ("9999", -0.8)
    assert len(spells.to_years(rows)) == 2 * len(PEOPLE)


def test_spells_break_at_a_gap_or_a_change_and_give_the_years_back():
    rows = pd.DataFrame({"district": ["1", "1", "1", None], "year": [2001, 2002, 2005, 2006]})
    found = spells.from_years(rows)
    assert found[["first_year", "last_year"]].to_numpy().tolist() == [
        [2001, 2002],
        [2005, 2005],
        [2006, 2006],
    ]
    pd.testing.assert_frame_equal(spells.to_years(found), rows)


@pytest.mark.parametrize(
    ("state", "spellings", "expected"),
    [
        ("MN", ["044B", "44b"], "44B"),
        ("OH", ["056", "56", "56.0", "56,00", "5.60E+01", "District 56"], "56"),
        ("MA", ["MIDDLESEX-23", "Twenty-Third Middlesex", "23rd Middlesex"], "Middlesex-23"),
        ("MA", ["CAPE-ISLANDS", "Cape and Islands"], "Cape-Islands"),
        ("NH", ["COOS-005", "Coos 5"], "Coos-5"),
        ("VT", ["GRAND_ISLE-CHITTENDEN-1", "Grand Isle-Chittenden-1"], "Grand-Isle-Chittenden-1"),
        ("WA", ["0231", "023-2", "232", "023", "23"], "23"),
        ("WA", ["0021", "002", "2"], "2"),
        ("AK", ["J", "j"], "J"),
        ("AK", ["00F", "F"], "F"),
        ("OH", [""], None),
    ],
)
def test_a_district_has_one_spelling(state, spellings, expected):
    assert {districts.normalize(state, text) for text in spellings} == {expected}


def test_a_roster_counts_who_sits_on_1_may_and_keeps_no_contact_details(tmp_path):
    def role(kind, district, **dates):
        return {"type": kind, "district": district, **dates}

    moved = [role("lower", "9", end_date="2023-12"), role("Upper.", "020", start_date="2024")]
    switched = [{"name": "Democratic", "end_date": "2024-02-01"}, {"name": "Republican"}]
    people = [
        ALASKA[0].but(written={"party": switched}),
        ALASKA[1].but(written={"party": [{"name": "Democratic/Working Families"}]}),
        ALASKA[2].but(written={"roles": [role("lower", "3", end_date="2024-04-30")]}),
        ALASKA[3].but(written={"roles": [role("lower", "4", start_date="2024-05-02")]}),
        ALASKA[4].but(given="No", family="Peña", written={"other_names": [{"name": "Yes Null"}]}),
        *ALASKA[5:-1],
        ALASKA[-1].but(written={"roles": moved}),
        ALASKA[0].but(state="DC"),
    ]
    rows = read(roster_archive(tmp_path / "2024.tar.gz", people)).rows.set_index("id")
    assert len(rows) == 58
    assert {ALASKA[2].id, ALASKA[3].id}.isdisjoint(rows.index)
    assert list(rows.party[[ALASKA[0].id, ALASKA[1].id]]) == ["republican", "democratic"]
    assert list(rows.loc[ALASKA[-1].id, ["chamber", "district", "since"]]) == [
        "senate",
        "20",
        "2024",
    ]
    assert rows.other_names[people[4].id] == "Yes Null|No Peña"
    assert "rivate" not in rows.to_csv()


def test_a_roster_reads_alike_as_a_zip_and_with_windows_line_ends(tmp_path):
    with zipfile.ZipFile(tmp_path / "people-main.zip", "w") as archive:
        for name, text in roster_files(ALASKA).items():
            archive.writestr(f"people-main/{name}", b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
    with pytest.raises(InputError, match="--year"):
        read(tmp_path / "people-main.zip")
    plain = read(roster_archive(tmp_path / "2024.tar.gz", ALASKA))
    assert read(tmp_path / "people-main.zip", year=2024).rows.equals(plain.rows)


def test_a_bad_roster_is_refused_with_the_cause(tmp_path):
    path = tmp_path / "2024.tar.gz"
    with pytest.raises(InputError, match="10 members are given for the AK house"):
        read(roster_archive(path, ALASKA[30:]))
    for text, cause in [
        (b"name: [", "malformed"),
        (b"name: Mock", "it has no 'roles'"),
        (b"roles:\n- {type: lower, end_date: 01/04/2021}", "not written as YYYY-MM-DD"),
    ]:
        with pytest.raises(InputError, match=rf"data/ak/people/x\.yml: .*{cause}"):
            read(tar_gz(path, roster_files(ALASKA) | {"data/ak/people/x.yml": text}))


def test_a_current_roster_gives_people_only_if_it_names_them(tmp_path):
    table = pd.DataFrame(
        [(p.id, f"Mock {p.family}", p.party, p.district, p.chamber, "a@b.c") for p in ALASKA],
        columns=["id", "name", "current_party", "current_district", "current_chamber", "email"],
    )
    table.to_csv(path := tmp_path / "ak.csv", index=False)
    people = read(path, year=2026).tables["rosters"].to_pandas()
    assert list(people.name) == list(table.name)
    assert list(people.district) == [str(p.district) for p in ALASKA]
    assert "@" not in people.to_csv()
    table.drop(columns="name").to_csv(path, index=False)
    reading = read(path, year=2026)
    assert (len(reading.tables["rosters"]), len(reading.tables["seats"])) == (0, 2)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("2023,a,AK-1-D", 'line 2: "2023" is not a member release'),
        ("2023-04,a,", "line 2: same_as is"),
        ("2023-04,a,AK-1-D\n2023-04,a,AK-2", "two values for 2023-04, a"),
        ("2025-01,a,AK-1", "no member release 2025-01"),
        ("2023-04,z,AK-1", "no roster has the id z"),
        ("2023-04,a,AK-9", "no member AK-9"),
        ("2023-04,a,WY-1", "a sits in AK"),
        ("2023-04,a,AK-1\n2023-04,b,ak-1-d", "both sit in 2024"),
        ("2023-04,a,AK-2", "AK-2 is Cy Plovford, who sits beside a"),
    ],
)
def test_a_bad_correction_is_refused_with_the_cause(tmp_path, rows, cause):
    seat = {"chamber": "house", "district": None, "party": None}
    people = {"id": ["a", "b", "c"], "name": ["Ansa Quillby", "Bo Yarnmere", "Cy Plovford"]}
    members = {"state": ["AK", "AK", "WY"], "record_id": ["1", "2", "1"]}
    names = ["Drumholt, Ansa", "Plovford, Cyrus", "Ostrwick, Flo"]
    stored = {
        "rosters": pd.DataFrame({**people, **seat, "state": "AK", "year": 2024}),
        "member_scores": pd.DataFrame({**members, **seat, "release": "2023-04", "name": names}),
        "link_overrules": pd.DataFrame({"openstates_id": []}),
    }
    (path := tmp_path / "links.csv").write_text(f"member_release,openstates_id,same_as\n{rows}\n")
    with pytest.raises(InputError, match=cause):
        judged(read(path), stored.get)


def test_a_later_release_must_keep_each_states_scale_and_years(tmp_path):
    first = read(saved(tmp_path)).rows
    stored = {"member_scores": first, "shor_mccarty": pd.DataFrame()}.get
    is_utah = WIDE.st == "UT"

    def check(month="2025-01", **changes):
        changed = WIDE.assign(**{n: WIDE[n].mask(is_utah, new) for n, new in changes.items()})
        return judged(read(saved(tmp_path, changed, month=month)), stored)

    assert check(np_score=1.3 * WIDE.np_score) == [
        "There is no aggregate release to check it against."
    ]
    for changes, cause in [
        ({"np_score": 2 * WIDE.np_score}, "another scale: UT"),
        ({"np_score": -WIDE.np_score}, "wrong sides: UT"),
        ({"house2020": None, "senate2020": None}, r"lacks years of 1 of the states .*\(UT\)"),
        ({"month": "2019-07"}, "its years run to 2020, past that month"),
        ({"month": "2099-01"}, "has not come"),
    ]:
        with pytest.raises(InputError, match=cause):
            check(**changes)


def test_those_who_left_since_1_may_count_unless_the_archive_is_pinned(tmp_path):
    def retired(person, **dates):
        role = {"type": "lower", "district": str(person.district), **dates}
        [content] = roster_files([person.but(written={"roles": [role]})]).values()
        return {f"data/ak/retired/{person.family}.yml": content}

    files = roster_files(ALASKA[3:]) | retired(ALASKA[0], end_date="2024-08-01")
    files |= retired(ALASKA[1], end_date="2024-04-01") | retired(ALASKA[2])
    path = tar_gz(tmp_path / "2024.tar.gz", files)
    assert set(read(path).rows.id) == {p.id for p in (ALASKA[0], *ALASKA[3:])}
    assert len(read_file(path, Context(path.name, pinned_in="rosters")).rows) == 57
    without = tar_gz(tmp_path / "other.tar.gz", roster_files(ALASKA[3:]))
    assert rosters.content_hash(path, "") == rosters.content_hash(without, "")


@pytest.mark.parametrize("month", ["Apr-23", "April 2023", "4/1/2023", "01.04.2023", "45017"])
def test_a_corrections_release_may_be_as_a_spreadsheet_saves_it(tmp_path, month):
    (path := tmp_path / "a.csv").write_text(
        f"member_release,openstates_id,same_as\n{month},a,nobody\n"
    )
    assert list(read(path).rows.member_release) == ["2023-04"]
