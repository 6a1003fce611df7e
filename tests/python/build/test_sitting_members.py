"""Who sits, from files that a user adds to the tables that a build makes of them."""

import shutil

import pandas as pd
import pytest

from helpers import cli, dbt, query
from invented_people import legislature, release, roster_archive
from polarization.people.identity import count_names, identify

ALASKA, NEBRASKA = legislature("AK"), legislature("NE")
STAYS, SWITCHES, FLICKERS, MISLABELLED, LEAVES, RENAMED = ALASKA[:6]
NEWCOMER = LEAVES.but(given="Dummy", family="<b>O'Fresh</b>", score=-0.123)
OPPOSITE = {"Democratic": "Republican", "Republican": "Democratic"}


def crossed(person):
    return person.but(party=OPPOSITE[person.party])


def roster(year):
    return [
        STAYS,
        crossed(SWITCHES) if year >= 2023 else SWITCHES,
        crossed(FLICKERS) if year == 2022 else FLICKERS,
        crossed(MISLABELLED) if year <= 2022 else MISLABELLED,
        NEWCOMER if year >= 2021 else LEAVES,
        RENAMED.but(given="Other", family="Name"),
        *ALASKA[6:],
        NEBRASKA[0].but(
            party="Nonpartisan", family="Later" if year >= 2023 else NEBRASKA[0].family
        ),
        *(person.but(party="Nonpartisan") for person in NEBRASKA[1:]),
    ]


def build(home):
    dbt(home, "build", "--target", "real", "-s", "+int_sitting_members", "+member_links")
    return query(home / "real.duckdb", "from intermediate.int_sitting_members order by year")


@pytest.fixture(scope="module")
def builds(data, tmp_path_factory):
    """Two builds: of rosters alone, and then with two member releases and a correction."""
    folder = tmp_path_factory.mktemp("people")
    home = folder / "home"
    shutil.copytree(data / "mirror/seats", home / "data/raw/seats")

    def add(path, *options):
        result = cli(home, "add", path, *options)
        assert result.exit_code == 0, result.stderr

    for year in (2020, 2022, 2023, 2024):
        add(roster_archive(folder / f"{year}.tar.gz", roster(year)), "--all-reelected")
    current = pd.DataFrame(
        [(f"{p.given} {p.family}", p.party, p.district, p.chamber) for p in roster(2024)[1:60]],
        columns=["name", "current_party", "current_district", "current_chamber"],
    )
    current.to_csv(folder / "ak.csv", index=False)
    add(folder / "ak.csv", "--year", 2024, "--all-reelected")
    alone = build(home)

    earlier = dict.fromkeys((2019, 2020), ALASKA + NEBRASKA)
    later = earlier | {2021: [NEWCOMER if p is LEAVES else p for p in ALASKA + NEBRASKA]}
    release(earlier).to_csv(folder / "2023-05.csv", index=False)
    release(later).eval("np_score = np_score + 0.05").to_csv(folder / "2025-01.csv", index=False)
    (folder / "links.csv").write_text(
        f"member_release,openstates_id,same_as\n2023-05,{roster(2020)[5].id},AK-6-R\n"
    )
    for name in ("2023-05.csv", "2025-01.csv", "links.csv"):
        add(folder / name)
    return alone, build(home)


@pytest.fixture
def sitting(builds):
    return builds[1].query("member_release == '2023-05'")


def test_rosters_alone_give_members_with_no_scores(builds):
    alone = builds[0]
    assert set(alone.member_release) == {"none"}
    assert alone.groupby("year").size().to_dict() == {2020: 109, 2022: 109, 2023: 109, 2024: 108}
    assert alone.score.isna().all()


def test_a_returning_member_keeps_id_and_score_through_every_source(sitting):
    rows = sitting[sitting.member_id == "AK-7-D"]
    assert list(rows.year) == list(range(2019, 2025))
    assert list(rows.source) == ["member_file"] * 2 + ["roster"] * 4
    assert set(zip(rows.score, rows.first_year, rows.openstates_id, strict=True)) == {
        (ALASKA[6].score, 2019, ALASKA[6].id)
    }


def test_a_users_roster_replaces_the_archives_for_its_chambers(sitting):
    rows = sitting[sitting.year == 2024]
    assert "AK-1-D" not in set(rows.member_id)
    assert rows.groupby("state").source_file.first().str[:5].to_dict() == {
        "AK": "seats",
        "NE": "roste",
    }


def test_a_switcher_is_a_newcomer_to_the_new_party(sitting):
    rows = sitting[sitting.person_id == "AK-2"].groupby("member_id")
    assert rows.first_year.max().to_dict() == {"AK-2-D": 2023, "AK-2-R": 2019}
    assert rows.score.count().to_dict() == {"AK-2-D": 0, "AK-2-R": 4}


def test_a_rosters_error_of_party_is_no_switch(sitting):
    assert set(sitting.member_id[sitting.person_id == "AK-3"]) == {"AK-3-D"}
    assert set(sitting.member_id[(sitting.person_id == "AK-4")]) == {"AK-4-R"}


def test_a_later_release_says_who_sat_and_never_their_score(builds, sitting):
    rows = sitting[sitting.name == "Dummy <b>O'Fresh</b>"]
    assert list(rows.year) == [2021, 2022, 2023, 2024]
    assert rows.member_id.nunique() == 1
    assert rows.source_file.iloc[0] == "members/2025-01.csv"
    assert rows.score.isna().all()
    own = builds[1].query("member_release == '2025-01' and name.str.startswith('Dummy')")
    assert list(own.score) == pytest.approx([-0.073] * 4)


def test_nebraskas_returning_members_keep_their_party_and_newcomers_have_none(sitting):
    rows = sitting[(sitting.state == "NE") & (sitting.year == 2023)]
    assert list(rows.name[rows.party.isna()]) == ["Mock Later"]
    assert rows.score.count() == 48


def test_a_correction_holds_for_its_own_release(builds):
    rows = builds[1].query("name == 'Other Name' and year == 2023").set_index("member_release")
    assert rows.score["2023-05"] == RENAMED.score
    assert pd.isna(rows.score["2025-01"])


def test_the_real_2020_roster_is_linked_with_few_false_links(real):
    rates = query(real / "real.duckdb", "from member_link_rates")
    assert (len(rates), set(rates.year), rates.members.sum()) == (50, {2020}, 7372)
    assert rates.linked.sum() / rates.members.sum() >= 0.995
    assert rates.share_linked.min() >= 0.95
    assert rates.seats_compared.sum() > 7000
    assert rates.seats_agreeing.sum() / rates.seats_compared.sum() >= 0.997


def test_real_links_across_six_unseen_years_agree_with_those_within_one(real):
    members, rosters, overrules, truth = (
        query(real / "real.duckdb", sql)
        for sql in (
            """select * exclude (score) from intermediate.int_member_years where year <= 2014
            qualify year = max(year) over (partition by state, record_id)""",
            "from intermediate.int_roster_members where year = 2020",
            "from staging.stg_link_overrules",
            """select distinct openstates_id, person_id from intermediate.int_sitting_members
            where year <= 2014 and openstates_id in (
                select openstates_id from staging.stg_rosters where year = 2020)""",
        )
    )
    links = identify(members, rosters, overrules, count_names(members))["links"]
    links = links.query("status == 'linked'")
    right = len(
        links.merge(
            truth, left_on=["roster_id", "person_id"], right_on=["openstates_id", "person_id"]
        )
    )
    assert right / len(links) > 0.99
    assert right / len(truth) > 0.95


@pytest.mark.parametrize(
    ("state", "name", "party", "has_score"),
    [
        ("AR", "Mike Holcomb", "republican", True),
        ("LA", "Joe Stagni", "republican", True),
        ("CA", "Brian Maienschein", "democratic", True),
        ("TX", "Drew Springer", "republican", True),
        ("MT", "Becky Beard", "republican", True),
        ("OR", "Daniel Bonham", "republican", True),
        ("MD", "Anthony Muse", "democratic", True),
        ("KY", "Gex Williams", "republican", True),
        ("TX", "John Bryant", "democratic", True),
        ("LA", "Jacob Landry", "republican", False),
        ("IL", "Amy Elik", "republican", False),
        ("RI", "Dennis L. Algiere", "republican", True),
    ],
)
def test_a_real_member_is_one_person_in_one_party(real, state, name, party, has_score):
    rows = query(
        real / "real.duckdb",
        f"""from intermediate.int_sitting_members
        where state = '{state}' and name = '{name}' and source = 'roster'""",
    )
    assert rows.member_id.nunique() == 1
    assert rows.year.is_unique
    assert (set(rows.party), set(rows.score.notna())) == ({party}, {has_score})


def test_real_namesakes_who_sit_together_stay_two_people(real):
    people = query(
        real / "real.duckdb",
        """select count(distinct person_id) as people from intermediate.int_sitting_members
        where source = 'roster' and state || ' ' || name in
            ('KS Ron Ryckman', 'KS Mike Thompson', 'SC Luke Rankin')
        group by name""",
    ).people
    assert list(people) == [2, 2, 2]


def test_lost_letters_are_given_back_and_never_to_two_members(real):
    districts = query(
        real / "real.duckdb",
        """select state, district from intermediate.int_sitting_members
        where chamber = 'house' and (state, year) in (('MN', 2019), ('ID', 2021))""",
    )
    lettered = districts[districts.district.str.contains("[AB]$")]
    assert not lettered.duplicated().any()
    assert (lettered.state == "MN").sum() == 134
    assert (lettered.state == "ID").sum() > 60


def test_nearly_every_chamber_has_usable_recent_votes(real):
    usable = query(
        real / "real.duckdb",
        """select distinct state, chamber from intermediate.int_voting_chambers
        where reason is null and year >= 2023""",
    )
    assert len(usable) >= 95


def test_no_hawaii_senator_also_sits_in_the_house(real):
    names = query(
        real / "real.duckdb",
        "select name from intermediate.int_sitting_members where state = 'HI' and year = 2020",
    ).name
    assert len(names) == names.nunique() == 76


def test_the_samples_aggregates_and_seats_follow_from_its_members(sample):
    found = query(
        sample / "sample.duckdb",
        """select source, max(abs(found - democratic_median)) as error, bool_and(seated = democrats) as agree
        from (select state, year, chamber, source, median(score) as found, count(*) as seated
              from intermediate.int_sitting_members where party = 'democratic' group by all)
        join staging.stg_seats using (state, year, chamber)
        left join (from staging.stg_shor_mccarty where release = '2025-01') using (state, year, chamber)
        group by all""",
    ).set_index("source")
    assert found.error["member_file"] < 0.001
    assert found.agree.to_dict() == {"member_file": True, "roster": True}


def test_the_samples_voters_are_linked_by_id_and_by_name(sample):
    links = query(sample / "sample.duckdb", "from learning.learn_voter_links")
    assert {"id", "name"} <= set(links.linked_by)
    assert links.member_id.notna().mean() > 0.9
