"""`polarization add` on small files written here."""

import csv
import gzip
import io
import json
import tarfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adding import RELEASE_HEADER, add, release, zipped
from helpers import cli, contents
from polarization.common.reference import seed
from polarization.sources.reading import read_file
from polarization.sources.tabular import formats
from polarization.sources.tabular.context import Context

STATES = seed("states").set_index("state", drop=False)
AWKWARD = 'Turnout "%"; 2nd'


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(
    table=st.dictionaries(
        st.tuples(st.sampled_from(list(STATES.state)), st.integers(1990, 2030)),
        st.tuples(*[st.integers(-(10**9), 10**9).map(lambda n: n / 100)] * 2),
        min_size=1,
        max_size=6,
    ),
    form=st.sampled_from([",", ";", "\t", "xlsx", "parquet"]),
    naming=st.sampled_from(["state", "state_name", "fips"]),
    case=st.sampled_from([str.lower, str.upper]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    style=st.sampled_from(["{:.2f}", "{:,.2f}", "{:.2f}%"]),
    is_long=st.booleans(),
    is_messy=st.booleans(),
)
def test_any_table_in_any_form_reads_back_the_same(
    tmp_path_factory, table, form, naming, case, encoding, style, is_long, is_messy
):
    def written(value):
        if form in ("xlsx", "parquet"):
            return value
        return style.format(value).translate(str.maketrans(",.", ".,") if form == ";" else {})

    names = [AWKWARD, "Participación"]
    rows = [[case("state"), case("year"), *(["feature", "value"] if is_long else names)]]
    for (state, year), values in table.items():
        key, cells = [case(STATES[naming][state]), year], list(map(written, values))
        rows += (
            [[*key, *pair] for pair in zip(names, cells, strict=True)] if is_long else [key + cells]
        )
    if is_messy and form != "parquet":
        last = rows[-1][1:]
        rows = [
            ["My table"],
            [],
            *rows,
            [],
            ["Puerto Rico", *last],
            ["Total", *last],
            ["Source: us, 2020"],
        ]

    path = tmp_path_factory.mktemp("form") / "table"
    if form == "parquet":
        pd.DataFrame(rows[1:], columns=rows[0]).to_parquet(path)
    elif form == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=form).writerows(rows)
    read = read_file(path, Context(path.name)).preview()
    assert set(read.itertuples(index=False, name=None)) == {
        (*key, name, value)
        for key, values in table.items()
        for name, value in zip(names, values, strict=True)
    }


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("turnout.csv", "State,2016,2018\nOhio,1,NA\n", ["OH,2016,turnout,1.0"]),
        ("a_2016.csv", "state,=1+1,note\nOhio*,5,fine\n", ["OH,2016,'=1+1,5.0"]),
        ("a.csv", "state,name,year,value\nOH,Ohio,2016,2\n", ["OH,2016,value,2.0"]),
        (
            "a.csv",
            "state,turnout_2016,turnout (2018)\nOH,1,2\n",
            ["OH,2016,turnout,1.0", "OH,2018,turnout,2.0"],
        ),
        (
            "a.csv",
            "state,year,feature,value\nOH,2016,Turnout,1\nUT,2016,TURNOUT,2\n",
            ["OH,2016,Turnout,1.0", "UT,2016,Turnout,2.0"],
        ),
        (
            "a.csv",
            "state,year,Dem House,Rep House\nOH,2027,43,54\n",
            ["OH,2027,house_democrats,43", "OH,2027,house_republicans,54"],
        ),
        (
            "a_2027.csv",
            "state,chamber,party,seats\nVA,House of Delegates,D,43\nVA,State House,GOP,54\n"
            "VA,house,Green,1\nVA,house,Independent,1\nVA,house,Vacant,1\nVA,house,Total,100\n",
            [
                "VA,2027,house_democrats,43",
                "VA,2027,house_republicans,54",
                "VA,2027,house_others,2",
            ],
        ),
        ("a.tsv", "state\tyear\tpopulation\nWY\t2020\t576,851\n", ["WY,2020,population,576851.0"]),
        (
            "a.csv",
            "state,year,chamber,Democrats,Republicans\nOH,2027,lower,43,54\n",
            ["OH,2027,house_democrats,43", "OH,2027,house_republicans,54"],
        ),
        (
            "a.csv",
            "state,year,feature,value\nOH,2027,senate_democrats,3\n",
            ["OH,2027,senate_democrats,3"],
        ),
        (
            "a.csv",
            "Religion in 2018,\n,Very religious,Nonreligious\nUtah,50,30\n",
            ["UT,2018,pct_very_religious,50.0", "UT,2018,pct_nonreligious,30.0"],
        ),
        (
            "gva.csv",
            "Incident ID,Incident Date,State,# Killed,# Injured\n1,13/01/2027,Ohio,1,3\n2,01/02/2027,Ohio,0,1\n",
            ["OH,2027,mass_shootings,1"],
        ),
        (
            "acs_2017.json",
            json.dumps([["DP05_0017E", "DP05_0018E", "state"], ["9", "39.4", "39"]]),
            ["OH,2017,median_age,39.4"],
        ),
        (
            "ACSDT1Y2023.B19013-Data.csv",
            "GEO_ID,NAME,B19013_001E\nGeography,Geographic Area Name,Estimate!!Median household income in the past 12 months\n0400000US39,Ohio,67000\n",
            ["OH,2023,median_household_income,67000.0"],
        ),
        (
            "ACS_14_1YR_DP02_with_ann.csv",
            "GEO.id,GEO.display-label,HC03_VC99\nId,Geography,Percent; PLACE OF BIRTH - Total population - Foreign born\n0400000US39,Ohio,4.2\n",
            ["OH,2014,pct_foreign_born,4.2"],
        ),
        (
            "ACSDP1Y2022.DP02-2024-03-02T185128.csv",
            '"Label (Grouping)","Ohio!!Estimate","Ohio!!Percent"\n"DISABILITY STATUS OF THE CIVILIAN NONINSTITUTIONALIZED POPULATION","",""\n'
            '"    Total Civilian Noninstitutionalized Population","9","9"\n"        With a disability","1,700,000","14.6%"\n'
            '"    Under 18 years","9","9"\n"        With a disability","150,000","5.8%"\n',
            ["OH,2022,pct_disability,14.6"],
        ),
    ],
)
def test_a_dry_run_prints_what_it_read_and_stores_nothing(tmp_path, name, content, expected):
    result = add(tmp_path, name, content, "--dry-run")
    assert result.stdout.splitlines() == ["state,year,feature,value", *expected], result.stderr
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("state,year,house_dem,house_rep\nOH,2027,3,\n", "one major party only"),
        (
            "state,year,feature,value\nOH,2027,house_democrats,3\nOH,2027,turnout,50\n",
            "Read house_democrats as features",
        ),
    ],
)
def test_a_file_of_seats_says_what_the_nowcast_will_not_use(tmp_path, content, note):
    assert note in add(tmp_path, "mine.csv", content, "--dry-run").stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("state,year,chamber,party,seats\nOH,2027,house,D,3\nOH,2027,house,Dem,4\n", "two values"),
        ("state,year,x\nOhoi,2016,1\n", 'line 2: "Ohoi" is not a state. Did you mean Ohio?'),
        ("state,year,x\nOH,2016,1\nOhio,2016,2\n", "line 3: two values for OH, 2016, x"),
        ("state,year,Turnout,TURNOUT\nOH,2016,1,2\n", "two values for OH, 2016, Turnout"),
        ("state,year,pct_internet\nOH,2016,0.64\n", "line 2: pct_internet is 0.64, a fraction"),
        ("state,year,median_age\nOH,2016,380\n", "outside 15 to 70"),
        ("state,county,year,x\nOH,Adams,2016,1\n", "county rows"),
        ("fips,year,x\n39001,2016,1\n", "a county"),
        ("state,year,x\nOH,2016,1\nUT,2016,abc\n", 'line 3: "abc" under "x" is not a number'),
        ("state;year;x\nOH;2016;1.234\n", "decimal mark or a thousands separator"),
        ("state;year;x\nOH;2016;1.5\nUT;2016;1,5\n", "decimal comma"),
        ("state,year,x\nOH,2016,1,234\n", "more cells than"),
        ("state,year,x\nOH,2016,1\nUT,2016", "cut off"),
        ('state,year,x\nOH,2016,"1\nUT,2016,2\n', "quotation mark"),
        ("state,year,x\nOH,20x6,1\n", "not a year"),
        ("state,x\nOH,1\n", "--year"),
        (",Very religious,Nonreligious\n", "no table of states"),
        ("state,year,house_dem,house_rep\nOH,2016,３,2\n", "not a number"),
        ("state,year,house_dem,house_rep\nOH,2016,1.5,2\n", "whole number"),
        (
            "Incident ID,Incident Date,State,Killed,Injured\n1,01/02/2027,Ohio,1,3\n",
            "day or the month",
        ),
        (
            "NAME,B19013B_001E\nGeography,Estimate!!Median household income in the past 12 months (in 2022 inflation-adjusted dollars)\nOhio,40000\n",
            "none of our features",
        ),
        ("NAME,year,DP02_0064PE\nOhio,2019,18.2\n", "checked one for 2019"),
        (RELEASE_HEADER + "OH,2016" + ",1" * 12 + "\n", "--release"),
        ("<!DOCTYPE html><p>Not found", "web page"),
        ("", "empty"),
        (b"PK\x03\x04broken", "cut off"),
        (b"<stata_dta><header>", "damaged"),
        (b"%PDF-1.4\n\0", "this is a PDF"),
        (b"\xd0\xcf\x11\xe0\0", "old or encrypted Excel"),
        pytest.param(gzip.compress(tarfile.TarInfo("a.csv").tobuf()), "this tar archive", id="tar"),
        pytest.param(zipped({"mimetype": "application/vnd.oasis.x"}), "OpenDocument", id="ods"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause_and_stores_nothing(tmp_path, content, cause):
    result = add(tmp_path, "mine.csv", content)
    assert result.exit_code == 1
    assert "mine.csv" in result.stderr
    assert cause in result.stderr
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_holds_packed_or_not(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(formats, "LIMIT_BYTES", 500)
    assert (
        "over the limit"
        in add(tmp_path, "big", pack(b"state,year,x\n" + b"OH,2016,1\n" * 99)).stderr
    )


def test_a_dry_run_cannot_drive_the_terminal(tmp_path):
    result = add(tmp_path, "a.csv", "state,year,x\x1b]0;y\x07\nOH,2016,1\n", "--dry-run")
    assert "OH,2016,x\ufffd]0;y\ufffd,1.0" in result.stdout
    assert "\x1b" not in result.stderr


def test_a_workbook_cell_in_a_percent_format_is_a_percentage(tmp_path):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["state", "year", "pct_internet"])
    book.active.append(["OH", 2016, 0.647])
    book.active["C2"].number_format = "0.0%"
    book.save(saved)
    assert (
        "OH,2016,pct_internet,64.7\n"
        in add(tmp_path, "a.xlsx", saved.getvalue(), "--dry-run").stdout
    )


def test_add_keeps_the_bytes_and_the_year_and_a_second_add_changes_nothing(tmp_path):
    add(tmp_path, "mine.csv", "state;x\r\nOH;1,5\r\n", "--year", 2016)
    stored = contents(tmp_path / "data/raw")
    copy, said = (content for _, content in sorted(stored.items()))
    assert copy == b"state;x\r\nOH;1,5\r\n"
    assert b'"stated": {"year": 2016}' in said
    assert (
        "Nothing has changed" in cli(tmp_path, "add", tmp_path / "mine.csv", "--year", 2016).stderr
    )
    assert contents(tmp_path / "data/raw") == stored
    assert (
        "added-002_mine.csv" in cli(tmp_path, "add", tmp_path / "mine.csv", "--year", 2017).stderr
    )


def test_a_release_is_named_by_its_month_and_never_overwritten(tmp_path):
    name = "shor mccarty 1993-2024 state aggregate data March 2026 release.csv"
    assert "shor_mccarty/2026-03.csv" in add(tmp_path, name, release()).stderr
    assert "already holds" in add(tmp_path, name, release(value=1.1)).stderr


@pytest.mark.parametrize("name", ["*Ohio", "† Ohio", "**Ohio**", "Ohio*"])
def test_a_state_with_a_footnote_mark_is_not_taken_for_the_footnote(tmp_path, name):
    table = f"state,year,x\n{name},2016,1\nUtah,2016,2\n*Ohio is provisional\n"
    result = add(tmp_path, "marked.csv", table, "--dry-run")
    rows = pd.read_csv(io.StringIO(result.stdout))
    assert dict(zip(rows.state, rows.value, strict=True)) == {"OH": 1, "UT": 2}
    assert "*Ohio is provisional" in result.stderr
