"""Lists of members and winners, and the checks of any roster against those that are stored."""

import pytest

from adding import add, refusal, shown, workbook
from invented_people import current_roster, legislature, release, replaced
from polarization.sources import chambers
from polarization.sources.store.door import Store
from polarization.sources.store.loading import Sources

NEVADA = legislature("NV", 2026)
HOUSE, SENATE = NEVADA[:42], NEVADA[42:]
# Its odd districts were up, and three newcomers won.
WON = replaced(SENATE, "senate", 3, step=2)[::2]
HEADER = "state,year,chamber,district,name,party\n"


def typed(people, year=2027):
    return HEADER + "".join(
        f"{p.state},{year},{p.chamber},{p.district},{p.given} {p.family},{p.party[0]}\n"
        for p in people
    )


def stored(home, name, content):
    """As an earlier version would have left it."""
    (path := home / "data/raw" / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)


@pytest.fixture
def home(tmp_path):
    stored(tmp_path, "seats/added-001_year-2026_nv.csv", current_roster(NEVADA))
    return tmp_path


def built(home, source="rosters", year=2027):
    rows = Store.of(home / "data/raw").frame(source)
    rows = rows[rows.year == year]
    return rows[rows.precedence == rows.precedence.max()]


def names(people):
    return sorted(f"{p.given} {p.family}" for p in people)


def test_seats_that_were_not_up_keep_their_holders(home):
    flipped = [WON[0].but(party="Republican"), *WON[1:]]
    said = add(home, "winners.csv", typed(flipped)).stderr
    assert "10 members of the NV senate keep seats" in said
    assert "NV senate, 2027: 18 have sat before, 3 new." in said
    assert "nowcast_through" not in said
    assert sorted(built(home).name) == names(WON + SENATE[1::2])
    assert built(home, "seats")[["chamber", "democrats", "republicans"]].to_numpy().tolist() == [
        ["senate", 10, 11]
    ]


def test_holders_carry_on_from_one_list_to_the_next(home):
    add(home, "winners.csv", typed(WON))
    even = [SENATE[1].but(given="Ansa", family="Quillby"), *SENATE[3::2]]
    assert add(home, "later.csv", typed(even, 2029)).exit_code == 0
    assert sorted(built(home, year=2029).name) == names(WON + even)


def test_a_misspelt_name_shows_before_a_build(home):
    slip, lost = WON[4], WON[5]
    people = [*WON[:4], slip.but(family=slip.family + "e"), lost.but(family="Wrong"), *WON[6:]]
    said = add(home, "winners.csv", typed(people), "--dry-run").stderr
    assert f"Mock {slip.family}e (as Mock {slip.family})" in said
    assert f"Mock Wrong (D, 11, replaces Mock {lost.family})" in said


def test_flags_give_what_a_list_leaves_out_to_a_build_too(home):
    rows = "".join(f"SD {p.district},Sen. {p.given} {p.family}*,({p.party[0]})\n" for p in WON)
    content = f"Our calls\n\nDistrict,Winner,Party\n{rows}Source: our desk\n"
    assert "--state" in refusal(home, "calls.csv", content)
    bare = content.replace("SD ", "")
    assert "--chamber" in refusal(home, "calls.csv", bare, "--state", "Nevada")
    flags = "--state", "Nevada", "--chamber", "Senate", "--year", 2027
    assert add(home, "calls.csv", content, *flags).exit_code == 0
    assert sorted(built(home).name) == names(WON + SENATE[1::2])
    assert "already stored" in add(home, "calls.csv", content, *flags).stderr


def test_a_workbook_may_have_a_sheet_for_each_chamber(home):
    house = replaced(HOUSE, "house", 9)
    sheets = {
        title: [["District", "First name", "Last name", "Party"]]
        + [[p.district, p.given, p.family, p.party] for p in people]
        for title, people in {"Assembly": house, "Senate": WON}.items()
    }
    assert add(home, "members_nv_2027.xlsx", workbook(**sheets)).exit_code == 0
    assert sorted(built(home).name) == names(house + WON + SENATE[1::2])


def test_an_undecided_seat_has_no_holder(home):
    assert "every other district except 21" in refusal(home, "a.csv", typed(WON[:-1]))
    assert add(home, "a.csv", typed(WON[:-1]) + "NV,2027,senate,21,undecided,\n").exit_code == 0
    assert sorted(built(home).name) == names(WON[:-1] + SENATE[1::2])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (typed(WON[:6]), "an election fills 10 to 11 seats. To tell us which"),
        (typed(HOUSE[:25]), "every seat was up"),
        (typed(WON + [p.but(given="Loser") for p in WON]), "one member a district"),
        (typed([WON[0].but(district=77), *WON[1:]]), "has no district 77"),
        (typed(WON, 2026), "had no election in 2025"),
        (typed(replaced(HOUSE, "house", 9), 2026), "they sit in 2027"),
        (typed(HOUSE, 2026).replace("name", "winner"), "sit in 2027"),
        (typed([*WON, WON[0].but(party="Republican")]), "line 13: Novel"),
        (
            typed(HOUSE).replace(",party", ",age"),
            "no column of parties that we know. Its headers are: state; year",
        ),
        (typed(HOUSE).replace("name,party", "who,side"), '"who" names people'),
        (typed(HOUSE).replace("name", "who"), "no column of names"),
        ("state,name,age\n" + "".join(f"NV,{n},50\n" for n in names(WON)), '"name" names people'),
        (typed(SENATE[::2]), "--all-reelected"),
    ],
    ids=range(13),
)
def test_a_doubtful_list_is_refused_with_the_cause(home, content, cause):
    assert cause in refusal(home, "a.csv", content)


def test_winners_may_be_dated_by_their_election(home):
    assert add(home, "a.csv", typed(WON, 2026).replace("year", "election year")).exit_code == 0
    assert len(built(home)) == 21


def test_where_members_share_a_district_the_list_must_give_them_all(tmp_path):
    state = legislature("WV", 2026)
    senate = [p.but(district=(p.district + 1) // 2) for p in state[100:]]
    won = replaced(senate[::2], "senate", 5)
    assert "no stored roster says who holds" in refusal(tmp_path, "a.csv", typed(won))
    add(tmp_path, "wv_2026.csv", current_roster(state[:100] + senate))
    assert "several members share" in refusal(tmp_path, "a.csv", typed(won))
    assert add(tmp_path, "a.csv", typed(won + senate[1::2])).exit_code == 0


def test_the_outgoing_legislature_is_refused_unless_all_were_reelected(home):
    roster = current_roster(NEVADA)
    assert "outgoing legislature" in refusal(home, "nv_2027.csv", roster)
    respelt = [p.but(given="M.", family=p.family.upper() + "e") for p in HOUSE]
    assert "0 of its 42 members are new" in refusal(home, "a.csv", typed(respelt))
    assert add(home, "nv_2027.csv", roster, "--all-reelected").exit_code == 0
    assert len(built(home)) == 63


def test_strangers_and_swapped_parties_are_refused_and_a_wave_is_not(home):
    strangers = [p.but(family=f"Other{p.family[::-1]}") for p in NEVADA]
    assert "nearly nobody in it is known" in refusal(home, "nv_2026.csv", current_roster(strangers))
    flipped = [p.but(party="Republican") if p.district > 3 else p for p in NEVADA]
    assert "swapped or wrong" in refusal(home, "nv_2026.csv", current_roster(flipped))
    wave = [
        p.but(party="Republican") if p.given == "Novel" else p
        for p in replaced(NEVADA, "house", 21)
    ]
    assert shown(home, "nv_2027.csv", current_roster(wave))["NV 2027 house_republicans"] == 32


def test_a_build_skips_what_an_earlier_version_stored_and_add_would_refuse(home):
    michigan = [p.but(family=f"Mi{p.family}") for p in legislature("MI", 2026)]
    stored(home, "seats/added-002_year-2026_mi.csv", current_roster(michigan))
    folder = "seats/added-003_year-2027_openstates"
    stored(home, f"{folder}/mi.csv", current_roster(replaced(michigan, "house", 30)))
    stored(home, f"{folder}/nv.csv", current_roster(NEVADA))
    warnings = []
    Sources(home / "data/raw", warnings.append).load("rosters")
    for source in ("rosters", "seats"):
        assert set(built(home, source).state + built(home, source).chamber) == {"MIhouse"}
    assert f"Skipped data/raw/{folder}/nv.csv" in str(warnings)
    assert f"Skipped part of data/raw/{folder}/mi.csv" in str(warnings)


def test_members_with_no_vote_hold_no_seat(tmp_path):
    maine = legislature("ME", 2026)
    tribal = maine[0].but(family="Other", district="Passamaquoddy Tribe", party="Independent")
    seats = shown(tmp_path, "me_2026.csv", current_roster([*maine, tribal]))
    assert sum(seats[f"ME 2026 house_{party}"] for party in chambers.PARTIES) == 151


def test_a_table_that_names_each_states_governor_is_still_features(tmp_path):
    table = "state,year,name,party,approval\nOhio,2016,Ansa Quillby,R,51\nUtah,2016,Bo Yarn,D,44\n"
    assert shown(tmp_path, "a.csv", table) == {"OH 2016 approval": 51, "UT 2016 approval": 44}


def test_a_newer_member_release_warns_of_the_corrections_that_it_makes_void(home):
    members = release({2020: NEVADA}).to_csv(index=False)
    add(home, "2023-04.csv", members)
    overrule = f"member_release,openstates_id,same_as\n2023-04,{NEVADA[0].id},nobody\n"
    assert "void" not in add(home, "links.csv", overrule).stderr
    assert "2025-01 makes void" in add(home, "2025-01.csv", members).stderr
    warnings = []
    Sources(home / "data/raw", warnings.append).load("link_overrules")
    assert "2025-01 makes void" in str(warnings)
