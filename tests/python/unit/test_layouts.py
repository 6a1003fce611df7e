"""Files as publishers lay them out and people re-save them. Every value is invented."""

import io
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from adding import RELEASE_HEADER, add, load_source, refusal, shown, workbook, zipped
from polarization.sources.tabular.formats import open_grids

POVERTY = (
    '"GEO_ID","NAME","S1701_C03_001E"\n"Geography","Geographic Area Name","Estimate!!Percent below '
    'poverty level!!Population for whom poverty status is determined"\n"0400000US39","Ohio","11.1"\n'
)
STACKED = "Turnout 2012\nstate,turnout\nOhio,51\nSource: us, 2020\n\nTurnout 2016\nstate,turnout\nIowa,61\n"
TWO_YEARS = {"OH 2012 turnout": 51, "IA 2016 turnout": 61}
TWO_FEATURES = {
    "OH 2016 turnout": 51,
    "UT 2016 turnout": 52,
    "OH 2016 spend": 100,
    "UT 2016 spend": 900,
}
OHIO_SEATS = {
    "OH 2019 senate_democrats": 10,
    "OH 2019 senate_republicans": 21,
    "OH 2019 senate_others": 0,
    "OH 2019 house_democrats": 40,
    "OH 2019 house_republicans": 57,
    "OH 2019 house_others": 1,
}

YEARS = [
    *(
        ("a_2016.csv", f"state,{name}\nOhio,5\n", {f"OH 2016 {name}": 5})
        for name in ("Rent $1500 to $1999", "rent_2000_or_more", "Fortune 2000 firms")
    ),
    ("a_2012.csv", "state,t,t2012\nOhio,1,2\n", {"OH 2012 t": 1, "OH 2012 t2012": 2}),
    ("a_2020.csv", "state,As of,turnout\nOhio,11/6/12,51\nIowa,42682,61\n", TWO_YEARS),
    ("ACSST1Y2023.S1701-Data.csv", POVERTY, {"OH 2023 pct_poverty": 11.1}),
    (
        "election_year_2020.csv",
        "state,election_year,turnout\nOhio,2012,51\nIowa,2016,61\n",
        TWO_YEARS,
    ),
    ("a_2020.csv", "state,Date,turnout\nOhio,11/6/2012,51\nIowa,11/8/2016,61\n", TWO_YEARS),
    ("a_2020.csv", "Turnout in 2012\nstate,turnout\nOhio,51\n", {"OH 2012 turnout": 51}),
    ("a_2012.csv", "Downloaded in 2020\nstate,turnout\nOhio,51\n", {"OH 2012 turnout": 51}),
    (
        "a_2016.csv",
        "state,pay (2012 dollars),pop2010\nOhio,5,7\n",
        {"OH 2016 pay (2012 dollars)": 5, "OH 2010 pop": 7},
    ),
    ("a_2016.csv", "state,V2012\nOhio,5\n", {"OH 2016 V2012": 5}),
    ("a.csv", "state,year,pop2010\nOhio,2016,7\n", {"OH 2016 pop2010": 7}),
    (
        "seats_2026.csv",
        "State,Senate Dem.,Senate Rep.,As of date\nOhio,10,23,2019-01-15\nOhio,11,22,2020-01-15\n",
        {
            "OH 2019 senate_democrats": 10,
            "OH 2019 senate_republicans": 23,
            "OH 2020 senate_democrats": 11,
            "OH 2020 senate_republicans": 22,
        },
    ),
]
SEVERAL_TABLES = [
    # A row with a year in it starts a table only if it is a heading.
    ("a.csv", "Vote of 2012\nstate,turnout\nOhio,51\nVote of 2016\nIowa,61\n", TWO_YEARS),
    (
        "a.csv",
        "state,t\nVote of 2012\nOhio,1\nMidterm 2014\nOhio,2\n",
        {"OH 2012 t": 1, "OH 2014 t": 2},
    ),
    *(
        ("a_2016.csv", content, {"OH 2016 t": 1, "UT 2016 t": 2})
        for content in (
            "state,t\nOhio,1\nUtah adopted mail voting in 2012\nUtah,2\n",
            "state,t\nOhio,1\nThe rules changed in 2012.\nUtah,2\n",
            "state,t\nOhio,1\nUtah,2\nWeights of 2010\nUnited States,3\n",
            "state,t_2016\nOhio,1\nExpanded in 2014\nUtah,2\n",
            "state,year,t\nOhio,2016,1\nExpanded in 2014\nUtah,2016,2\n",
        )
    ),
    (
        "a_2016.csv",
        "state,turnout,,state,spend\n,%,,,USD\nOhio,51,,Utah,900\nUtah,52,,Ohio,100\n",
        TWO_FEATURES,
    ),
    ("stacked.csv", STACKED, TWO_YEARS),
    ("a.csv", "state,turnout\n2012\nOhio,51\n2016\nIowa,61\n", TWO_YEARS),
    ("a.csv", "state,year,turnout\nOhio,2012,51\nyear,state,turnout\n2016,Iowa,61\n", TWO_YEARS),
    ("a.csv", "2012,,,2016,\nstate,turnout,,state,turnout\nOhio,51,,Iowa,61\n", TWO_YEARS),
    ("a.csv", "year,state,turnout,year,state,turnout\n2012,Ohio,51,2016,Iowa,61\n", TWO_YEARS),
    (
        "a.csv",
        ",turnout,,spend,\nstate,2012,2016,2012,2016\nOhio,51,,,7\n",
        {"OH 2012 turnout": 51, "OH 2016 spend": 7},
    ),
    (
        "a_2016.csv",
        "state,turnout,,state,spend\nOhio,51,,Utah,900\nUtah,52,,Ohio,100\n",
        TWO_FEATURES,
    ),
    (
        "a.csv",
        "In 2016\nstate,turnout,name,spend\nOhio,51,Utah,900\nUtah,52,Ohio,100\n",
        TWO_FEATURES,
    ),
    (
        "a_2016.csv",
        "state,turnout\nOhio,51\nUtah,52\nstate,spend\nOhio,100\nUtah,900\n",
        TWO_FEATURES,
    ),
    ("a_2016.csv", ",turnout\nOhio,51\nUtah,52\n,spend\nOhio,100\nUtah,900\n", TWO_FEATURES),
    (
        "a.csv",
        "turnout\nstate,2016\nOhio,51\nUtah,52\nspend\nstate,2016\nOhio,100\nUtah,900\n",
        TWO_FEATURES,
    ),
    (
        "a.csv",
        "In 2016\nstate,turnout,spend\nOhio,51,100\nstate,turnout,spend\nUtah,52,900\n",
        TWO_FEATURES,
    ),
    ("a_2016.csv", "state,turnout,state,spend\nOhio,51,Ohio,100\nUtah,52,Utah,900\n", TWO_FEATURES),
    (
        "a.csv",
        ",2012,,2016,\nstate,a,b,a,b\nOhio,1,2,3,4\n",
        {"OH 2012 a": 1, "OH 2012 b": 2, "OH 2016 a": 3, "OH 2016 b": 4},
    ),
    (
        "a.xlsx",
        workbook(
            turnout=[["My report"], ["state", 2012], ["Ohio", 51]],
            spend=[["state", 2013], ["Ohio", 1000]],
        ),
        {"OH 2012 turnout": 51, "OH 2013 spend": 1000},
    ),
    (
        "a.xlsx",
        workbook(
            data=[["state", "year", "t"], ["Ohio", 2016, 1]],
            codes=[["state", "abbr", "icpsr"], ["Ohio", "OH", 24]],
            notes=[["name", "lowest"], ["t", 0]],
        ),
        {"OH 2016 t": 1},
    ),
]
CELLS = [
    ("a.csv", "state,year,margin\nOhio,2016,–4.41\n", {"OH 2016 margin": -4.41}),
    ("a.csv", "state,year,t\nOhio,2016,[a]\nUtah,2016,6\n[a] Withheld\n", {"UT 2016 t": 6}),
    ("a.csv", "state,year,margin\nOhio,2016,−4.41\n", {"OH 2016 margin": -4.41}),
    (
        "a.csv",
        "state,year,t\nOhio,2016,(1)\nUtah,2016,60.2\n(1) Not reported\n",
        {"UT 2016 t": 60.2},
    ),
    (
        "a.csv",
        "state,year,t\nOhio,2016,(1)\nUtah,2016,(250)\n",
        {"OH 2016 t": -1, "UT 2016 t": -250},
    ),
    (
        "a.csv",
        "state,year,t\nMiss.,2016,1\nW.Va.,2016,2\nCalif.,2016,3\nN.H.,2016,4\nWash.,2016,5\n",
        {"MS 2016 t": 1, "WV 2016 t": 2, "CA 2016 t": 3, "NH 2016 t": 4, "WA 2016 t": 5},
    ),
    (
        "a.csv",
        'state,year,senate_dem,senate_rep,senate_other,house_dem,house_rep,house_other\nOhio,2019,10,21,2v,40,57,"1, 1v"\n',
        OHIO_SEATS,
    ),
    (
        "a.csv",
        "state,year,chamber,dem,rep,ind,other,vacant\nOhio,2019,house,40,55,1,2,1\n",
        {"OH 2019 house_democrats": 40, "OH 2019 house_republicans": 55, "OH 2019 house_others": 3},
    ),
]
FAMILIAR_COLUMNS = [
    (
        f"a{at}.csv",
        f"{keys},turnout,{column}\n{key},51,{value}\n",
        {"OH 2016 turnout": 51, f"OH 2016 {name or column}": value},
    )
    for at, (keys, key, column, name, value) in enumerate(
        [
            ("state,year", "Ohio,2016", "relig_high", "pct_very_religious", 35.5),
            ("state,year", "Ohio,2016", "h_diffs", "", 1.5),
            ("GeoName,year", "Ohio,2016", "happening", "pct_climate_belief", 70),
            ("NAME,year", "Ohio,2016", "DP05_0017E", "median_age", 39.5),
            ("Geographic Area Name,year", "Ohio,2016", "spend", "", 3),
            ("state,year", "Ohio,2016", "incident_date", "", 3),
        ]
    )
] + [
    (
        "a.csv",
        "state,year,np_score,party\nOH,2016,0.5,1\n",
        {"OH 2016 np_score": 0.5, "OH 2016 party": 1},
    ),
    (
        "a.csv",
        "state,year,description,value,t\nOH,2016,purple,1,2\nUT,2016,red,3,4\n",
        {"OH 2016 value": 1, "OH 2016 t": 2, "UT 2016 value": 3, "UT 2016 t": 4},
    ),
    (
        "a.csv",
        "state,year,house_dem,house_rep,total_house,turnout\nOH,2016,43,54,99,51\n",
        {"OH 2016 house_democrats": 43, "OH 2016 house_republicans": 54, "OH 2016 turnout": 51},
    ),
    (
        "a.csv",
        "state,year,house_dem,house_rep\nOH,2016,0.4,0.6\n",
        {"OH 2016 house_dem": 0.4, "OH 2016 house_rep": 0.6},
    ),
    (
        "a.csv",
        RELEASE_HEADER.strip() + ",turnout\nOH,2016" + "," * 12 + ",51\n",
        {"OH 2016 turnout": 51},
    ),
]
PUBLISHERS = [
    # BEA: the bulk file, and the interactive table.
    (
        "SAGDP2__ALL_AREAS_2021_2022.csv",
        "GeoFIPS,GeoName,Region,TableName,LineCode,IndustryClassification,Description,Unit,2021,2022\n"
        ' "00000","United States *", ,SAGDP2,1,"...","Widgets 1/","Dollars",90,91\n'
        ' "39000","Ohio *",3,SAGDP2,1,"...","Widgets 1/","Dollars",10,(NA)\n'
        ' "39000","Ohio *",3,SAGDP2,2,"11"," Other ","Jobs",(D),21\n'
        ' "39000","Ohio *",3,SAGDP2,3,"12","  Other ","Jobs",30,(L)\n'
        ' "91000","New England",1,SAGDP2,1,"...","Widgets 1/","Dollars",30,31\n'
        '"Note: See the included footnote file."\n"U.S. Bureau of Economic Analysis"\n',
        {
            "OH 2021 Widgets (Dollars)": 10,
            "OH 2022 Other (Jobs), line 2": 21,
            "OH 2021 Other (Jobs), line 3": 30,
        },
    ),
    (
        "Table (1).csv",
        "Widgets per head\nGeoFips,GeoName,2021,2022\n39000,Ohio,10,11\n98000,Far West,1,2\n\n"
        'Legend / Footnotes:\n"1/ Counted in 2020."\n',
        {"OH 2021 Widgets per head": 10, "OH 2022 Widgets per head": 11},
    ),
    # KFF: one year, several years, and a series.
    (
        "raw_data.csv",
        '"Title: Cover, 2008-2020 | KFF"\n"Timeframe: 2019"\n"Location","Employer","Military","Total",Footnotes\n'
        '"United States","0.5","0.01","1","1"\n"Ohio","0.525","<.01","1","2"\n"Utah","NSD","0.02","1"\n\n'
        '"Notes"\n"From the 2019 survey."\n\nFootnotes\n"1. A median"\n',
        {
            "OH 2019 Employer": 0.525,
            "UT 2019 Military": 0.02,
            "OH 2019 Total": 1,
            "UT 2019 Total": 1,
        },
    ),
    (
        "year_first.csv",
        '"Title: Widget sales"\n"Timeframe: 2015 - 2016"\n"Location","2015__Widgets","FY 2016__Widgets"\n"Ohio","10","11"\n',
        {"OH 2015 Widgets": 10, "OH 2016 Widgets": 11},
    ),
    (
        "raw_data.csv",
        '"Title: Widget limits, 2011-2012 | KFF"\n"Timeframe: Jan 2011-Jan 2012"\n'
        '"Location","January 2011","January 2012",Footnotes\n"Ohio","0.10","1.38"\n',
        {"OH 2011 Widget limits": 0.1, "OH 2012 Widget limits": 1.38},
    ),
    # The Census Bureau's population estimates: the data file, and the table with two header rows.
    (
        "NST-EST2021-ALLDATA.csv",
        "SUMLEV,REGION,DIVISION,STATE,NAME,CENSUS2010POP,POPESTIMATE042020,POPESTIMATE2020,NPOPCHG_2021\n"
        "020,2,0,00,Midwest Region,9,9,9,9\n030,2,3,00,East North Central,8,8,8,8\n"
        "040,2,3,39,Ohio,900,990,1000,-5\n040,X,X,72,Puerto Rico,1,1,1,1\n",
        {
            "OH 2010 CENSUS_POP": 900,
            "OH 2020 POPESTIMATE04": 990,
            "OH 2020 POPESTIMATE": 1000,
            "OH 2021 NPOPCHG": -5,
        },
    ),
    (
        "nst-est2011-01.csv",
        '"Table 1. Estimates: April 1, 2010 to July 1, 2011",,,,\n'
        'Geographic Area,"April 1, 2010",,Estimate,\n,Census,Base,2010,2011\n'
        'United States,9,9,9,9\nSouth,5,5,5,5\n.Ohio,"1,000","1,001","1,002","1,003"\n,,,,\nRelease Date: December 2011,,,,\n',
        {
            "OH 2010 Census": 1000,
            "OH 2010 Base": 1001,
            "OH 2010 Estimate": 1002,
            "OH 2011 Estimate": 1003,
        },
    ),
    # data.census.gov's zip, and tidycensus.
    (
        "ACSST1Y2023.S1701_2024-03-02T185128.zip",
        zipped(
            {
                "ACSST1Y2023.S1701-Column-Metadata.csv": '"Column Name","Label"\n"GEO_ID","Geography"\n"NAME","Geographic Area Name"\n"S1701_C03_001E","Estimate!!Percent"\n',
                "ACSST1Y2023.S1701-Data.csv": POVERTY,
                "ACSST1Y2023.S1701-Table-Notes.txt": "Notes",
            }
        ),
        {"OH 2023 pct_poverty": 11.1},
    ),
    (
        "tidy_2019.csv",
        '"","GEOID","NAME","variable","estimate","moe"\n"1","39","Ohio","B19013_001",50000,300\n"2","39","Ohio","rent",800,NA\n',
        {"OH 2019 B19013_001": 50000, "OH 2019 rent": 800},
    ),
    # MIT's returns, old and new.
    (
        "a.csv",
        "year,state,state_po,office,candidate,party,writein,candidatevotes,totalvotes\n"
        '2016,Minnesota,MN,US President,"Aye, A",democratic-farmer-labor,FALSE,400,907\n'
        '2016,Minnesota,MN,US President,"Bee, B",republican,FALSE,500,907\n2016,Minnesota,MN,US President,,democrat,TRUE,7,907\n',
        {
            "MN 2016 democrat_votes": 400,
            "MN 2016 republican_votes": 500,
            "MN 2016 write_in_votes": 7,
        },
    ),
    (
        "a.csv",
        "year,state_po,office,party_simplified,writein,votes\n2020,OH,US PRESIDENT,Democratic,FALSE,100\n2020,OH,US PRESIDENT,Republican,FALSE,90\n",
        {"OH 2020 democrat_votes": 100, "OH 2020 republican_votes": 90},
    ),
    # NCSL's PDF, as a table extractor saves it.
    (
        "Legis_Control_2019.csv",
        '"",Total ,Senate ,Senate ,Senate ,House ,House ,House ,State \nSTATE ,Seats ,Dem. ,Rep. ,other ,Dem. ,Rep. ,other ,Control\n'
        'Ohio * ,132 ,10 ,21 ,"",40 ,57 ,"1,1v ",Rep\nTotal States ,132 ,10 ,21 ,"",40 ,57 ,"1,1v ","1R"\n'
        '"",Total ,Senate ,Senate ,Senate ,House ,House ,House ,Territory \nU.S. Territories ,Seats ,Dem. ,Rep. ,other ,Dem. ,Rep. ,other ,Control\n'
        "Puerto Rico ,78 ,18PDP ,8NPP ,1 ,28PDP ,23NPP ,0 ,PDP\n",
        OHIO_SEATS,
    ),
    # Any column that tells a state's rows apart names their features.
    *(
        (
            "a.csv",
            f"State,{header},2022\nOhio,happening,66.6\nOhio,worried,55.5\n",
            {"OH 2022 happening": 66.6, "OH 2022 worried": 55.5},
        )
        for header in ("Question", "Topic")
    ),
    (
        "table.rds",
        (Path(__file__).parents[1] / "files/table.rds").read_bytes(),
        {"OH 2012 turnout": 61.1, "UT 2012 turnout": 52.2},
    ),
]
READ = [*YEARS, *SEVERAL_TABLES, *CELLS, *FAMILIAR_COLUMNS, *PUBLISHERS]


@pytest.mark.parametrize(("name", "content", "expected"), READ, ids=[case[0] for case in READ])
def test_a_layout_gives_exactly_its_values(tmp_path, name, content, expected):
    assert shown(tmp_path, name, content) == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("S1701.csv", POVERTY, "--year"),
        ("a_2016.csv", "state,t\nOhio,1\nExpanded in 2014\nUtah,2\n", "or may be a remark"),
        ("a_2020.csv", "state,FY18,FY19\nOhio,1,2\n", "not one year"),
        ("a_2020.csv", "state,2015-16\nOhio,1\n", "not one year"),
        ("a_2020.csv", "state,session,t\nOhio,2015-2016,1\n", 'times such as "2015-2016"'),
        ("a_2020.csv", "state,election_year,t\nOhio,2012,1\nUtah,NA,2\n", '"NA" is not a year'),
        ("a_2016.csv", "Turnout, 2012 and 2016\nstate,a,b\nOhio,1,2\n", "several years"),
        (
            "a_2020.csv",
            "state,wave,t\nOhio,2012,1\nUtah,2016,2\nIowa,2016,3\n",
            '"wave" holds years',
        ),
        ("a.csv", "state,year,a,year,b\nOhio,2012,1,2016,2\n", "two year columns"),
        ("a.csv", "state,year,t\nOhio,2016,(1)\nUtah,2016,60.2\n", "footnote mark or a negative"),
        ("a.csv", "state,year,t\nOhio,2016,55%\nUtah,2016,0.602\n", "line 3: t is 0.602"),
        ("a.csv", "state,2016,2018\nOhio,55%,0.602\n", "fraction among percentages"),
        ("a.csv", "state,town,2016\nOhio,A,1\nOhio,B,2\nUtah,C,3\nUtah,D,4\n", "two values"),
        ("a.csv", "state,election_year,house_dem,house_rep\nOhio,2024,34,65\n", "year after"),
        (
            "a_2019.csv",
            "state,senate_dem,senate_rep,house_other\nOhio,10,23,1\n",
            "one column of democrats",
        ),
        (
            "a.csv",
            "GEOID,NAME,variable,estimate,moe,year\n39,Ohio,DP02_0064P,17.7,0.1,2018\n39,Ohio,DP02_0064P,8.8,0.1,2019\n",
            "may mean two things",
        ),
    ],
)
def test_a_doubtful_layout_is_refused_with_its_cause(tmp_path, name, content, cause):
    assert cause in refusal(tmp_path, name, content)


def test_year_is_for_the_tables_that_give_none(tmp_path):
    assert shown(tmp_path, "S1701.csv", POVERTY, "--year", 2023) == {"OH 2023 pct_poverty": 11.1}
    assert "no table for 1701" in refusal(tmp_path, "S1701.csv", POVERTY, "--year", 1701)
    assert shown(tmp_path, "a.csv", STACKED, "--year", 2020) == TWO_YEARS
    assert shown(tmp_path, "a.csv", "state,t_2012\nOhio,1\n", "--year", 2020) == {"OH 2012 t": 1}


@pytest.mark.parametrize("first", ["a", "b"])
def test_the_build_reads_what_add_showed(tmp_path, first):
    sheets = {"a": [["state", "year", "u"], ["Ohio", 2012, 2]], "b": [["state", "t"], ["Ohio", 1]]}
    add(tmp_path, "a.xlsx", workbook(**{first: sheets[first]} | sheets), "--year", 2016)
    rows = load_source(tmp_path / "data/raw", "own_features").to_pylist()
    assert {row["feature"]: row["year"] for row in rows} == {"u": 2012, "t": 2016}


def test_a_wide_stata_table_keeps_every_column_and_its_states_labels(tmp_path):
    columns = {f"v{number}": [number, -number] for number in range(300)}
    # Stata's `encode` numbers the states in order, so Utah is 1, which is Alabama's FIPS code.
    frame = pd.DataFrame({**columns, "state": pd.Categorical(["Ohio", "Utah"]), "year": 2016})
    frame.to_stata(saved := io.BytesIO(), write_index=False)
    values = shown(tmp_path, "a.dta", saved.getvalue())
    assert (len(values), values["OH 2016 v299"], values["UT 2016 v7"]) == (600, 299, -7)


def test_a_sheet_holds_only_the_cells_that_hold_something(tmp_path):
    book = openpyxl.Workbook()
    for row in [["state", "year", "x"], ["Ohio", 2016, 1]]:
        book.active.append(row)
    book.active["XFD1"].number_format = "0.0"
    book.active["XFD2"] = "stray"
    book.save(tmp_path / "a.xlsx")
    (grid,) = open_grids(tmp_path / "a.xlsx", "a.xlsx")
    assert [grid.row(0), grid.row(1)] == [
        ["state", "year", "x"],
        ["Ohio", "2016", "1", "", "stray"],
    ]


LONG = "State,year,feature,VALUE\nOhio,2016,turnout,51\n"


@pytest.mark.parametrize(
    ("row", "more"),
    [
        ("Utah,2018,Pct Internet,70", {"UT 2018 pct_internet": 70}),
        ("49, 2016.0 ,TURNOUT,-1e3", {"UT 2016 turnout": -1000}),
        ("Utah,2016,turnout,-999999999", {}),
        ("Utah,2016,turnout,NA\nPuerto Rico,2016,turnout,1\n\nTotal,2016,turnout,1", {}),
        ("OH,2016,turnout,51\nSource: us", {}),
    ],
)
def test_a_long_table_gives_each_states_values_once(tmp_path, row, more):
    assert shown(tmp_path, "a.csv", f"{LONG}{row}\n") == {"OH 2016 turnout": 51} | more


@pytest.mark.parametrize(
    "row",
    ["OH,2016,turnout,52", "Utah,2016,pct_internet,0.7", "Utah,2016,,1", "Utah,16,turnout,1"],
)
def test_a_long_table_is_refused_at_its_bad_line(tmp_path, row):
    assert "line 3" in refusal(tmp_path, "a.csv", f"{LONG}{row}\n")
