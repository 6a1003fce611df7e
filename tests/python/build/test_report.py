"""The report's sentences against the export's numbers."""

import re

import duckdb
import numpy as np
import pytest
import yaml
from bs4 import BeautifulSoup

from helpers import ROOT, YEAR, query
from polarization.report.audit import describe_audit
from polarization.report.brief import write_brief, write_year
from polarization.report.nation import describe_nation
from polarization.report.page import write_report
from polarization.report.paper import describe_paper
from polarization.report.rankings import rank_every_year
from polarization.report.tables import Tables
from polarization.report.trust import describe_trust
from polarization.report.words import fixed, ordinal
from report_helpers import edited, exported

OHIO = "state = 'OH' and chamber = 'house'"


@pytest.fixture
def tables_after(sample, tmp_path):
    """The sample's tables, after some statements."""
    return lambda *statements: Tables(
        duckdb.connect(edited(sample, "sample", tmp_path, *statements))
    )


@pytest.fixture(scope="module")
def real_tables(real):
    with duckdb.connect(exported(real, "real"), read_only=True) as export:
        yield Tables(export)


def words_of(path):
    page = BeautifulSoup(path.read_text(), "html.parser")
    return " ".join(page.body.get_text(" ").split())


def test_a_brief_says_the_exports_numbers(real, real_tables):
    def row(text):
        return query(exported(real, "real"), text).iloc[0]

    now = row(f"from chamber_rankings where {OHIO} and measure = 'party_gap'")
    decade = row(
        f"from chamber_changes where {OHIO} and quantity = 'party_gap' and span = 'ten_years'"
    )
    level, rank, since, ten_years, basis = write_brief(real_tables, "OH", "house").paragraphs
    assert level == (
        f"In {YEAR} the median Democrat and the median Republican in the Ohio house are an estimated "
        f"{fixed(now.value)} points apart (80% range {fixed(now.lower_80)} to {fixed(now.upper_80)})."
    )
    assert f"ranks {ordinal(now['rank'])} of 49 state houses" in rank
    assert since.startswith("Since 2022, the last published year, the gap ")
    assert ten_years.startswith(f"In the ten years since {YEAR - 10}, the gap ")
    assert f"{fixed(decade.change)} (80% range" in ten_years
    assert re.search(r"median Democrat has (probably )?moved 0\.\d\d to the left", ten_years)
    assert basis.startswith("The estimate rests on who sits in the chamber")


def test_the_real_cautions(real_tables):
    hawaii = write_year(real_tables, real_tables.series["HI", "senate", "party_gap"][2017])
    assert hawaii.paragraphs == [
        "There is no party gap for 2017.",
        "The seats are held by 25 Democrats and no Republicans.",
    ]
    assert "do not quote it or its range" in hawaii.cautions[0]
    assert "Nothing is published for 1999 and 2009 to 2017" in " ".join(
        write_brief(real_tables, "KY", "senate").cautions
    )
    assert "Nebraska has a single chamber" in " ".join(
        write_brief(real_tables, "NE", "senate").cautions
    )
    vermont = write_year(real_tables, real_tables.series["VT", "house", "party_gap"][2023])
    assert "10 independent or third-party members" in vermont.paragraphs[1]


def test_a_brief_warns_of_small_parties_supplied_seats_and_poor_bounds(tables_after):
    tables = tables_after(
        f"update chamber_composition set democrats = 3, republicans = 90, others = 1, is_user_supplied = true, source_file = 'seats/mine.csv' where {OHIO} and year in (2020, {YEAR})",
        "update nowcast_coverage set coverage_80 = if(group_name = 'OH', 0.4, 0.8) where grouped_by = 'state'",
    )
    brief = write_brief(tables, "OH", "house")
    assert (
        "3 Democrats, 90 Republicans and 1 independent or third-party member, as supplied by the user."
        in brief.paragraphs[1]
    )
    for expected in (
        f"With only 3 Democrats in {YEAR}",
        f"The seats for {YEAR} were supplied by the user, in seats/mine.csv.",
        "The seats for 2020 were supplied by the user.",
        "held only 40% of the time",
    ):
        assert expected in " ".join(brief.cautions)
    assert not re.search(
        "supplied|held only", " ".join(write_brief(tables, "UT", "house").cautions)
    )
    assert any("Ohio (40%)" in caveat for caveat in describe_trust(tables).caveats)


def test_a_year_with_one_party_gives_no_gap_and_no_change(tables_after):
    tables = tables_after(
        f"update chamber_composition set democrats = 0, republicans = 99 where state = 'OH' and year = if(chamber = 'house', {YEAR}, {YEAR - 10})"
    )
    house, senate = (" ".join(write_brief(tables, "OH", c).paragraphs) for c in ("house", "senate"))
    assert "has no Democrat, and so no party gap" in house
    assert "range" not in house
    assert f"There is no change since {YEAR - 10} to report" in senate
    ranked = rank_every_year(tables)
    assert ranked["OH", "senate", "party_gap", YEAR].change_10y is None
    assert ranked["OH", "senate", "member_distance", YEAR].change_10y is not None


def test_an_earlier_year_is_ranked_on_its_own_figures(real, real_tables):
    ranked = rank_every_year(real_tables)
    published = query(
        exported(real, "real"),
        """select state, rank() over (order by now.value desc) as rank, now.value - past.value as change
        from chamber_polarization as now join chamber_polarization as past using (state, chamber, measure)
        where (now.year, past.year, chamber, measure) = (2020, 2010, 'house', 'party_gap')""",
    )
    assert len(published) == 49
    for state, rank, change in published.itertuples(index=False):
        row = ranked[state, "house", "party_gap", 2020]
        assert (row.rank, row.rank_lower_80, row.change_10y) == (rank, None, pytest.approx(change))
    drawn = query(
        exported(real, "real"),
        """select quantile_disc(rank, 0.1) as lower, quantile_disc(rank, 0.9) as upper from (
            select state, rank() over (partition by draw order by party_gap desc) as rank
            from chamber_draws where year = 2024 and chamber = 'house') where state = 'OH'""",
    ).iloc[0]
    ohio = ranked["OH", "house", "party_gap", 2024]
    assert (ohio.rank_lower_80, ohio.rank_upper_80) == (drawn.lower, drawn.upper)


def test_the_national_figures_are_those_of_plain_queries(real, real_tables):
    nation = describe_nation(real_tables)
    database, last = exported(real, "real"), nation.medians["party_gap"][-1]
    drawn = query(
        database,
        f"select median(party_gap) as gap from chamber_draws where year = {YEAR} group by draw",
    ).gap
    assert [last.lower_80, last.upper_80] == pytest.approx(np.quantile(drawn, [0.1, 0.9]))
    left, right = query(
        database,
        f"select avg(median) filter (year = {YEAR}) - avg(median) filter (year = 1997) as move from party_positions where party != 'all' group by party order by party",
    ).move
    years, gap, *_, share, _ = nation.shares.rows[0]
    assert (years, gap[:5], share) == (
        f"1997 to {YEAR}",
        f"+{fixed(right - left)}",
        f"{-left / (right - left):.0%}",
    )


def test_the_real_page_states_its_findings_and_its_terms(real):
    page = real / "exports/real/report.html"
    text = words_of(page)
    assert page.stat().st_size < 5_000_000
    assert not re.search(r"−0\.0+\b|\bNone\b(?! of| can)|\bnan\b", text)
    for expected in (
        "The paper, reproduced",
        "The paper's ranking does not hold.",
        "No model clearly beats the mean.",
        "only three folds",
        "learns from 115 rows and the others from 144",
        "The difference is unexplained",
        "the test from release 2018-07 looks ahead",
        "None can be graded yet.",
        "the ranges were too narrow even for the change",
        "Where the published score drew on the same years",
        "Where the published score came from earlier years",
        yaml.safe_load((ROOT / "CITATION.cff").read_text())["authors"][0]["name"],
        "doi:10.7910/DVN/T53FFK",
        "reportedly CC BY-NC-SA 4.0 shor_mccarty/2025-01.dta",
        "not confirmed shor_mccarty/2018-07.dta",
    ):
        assert expected in text


def test_only_the_models_own_features_are_said_to_be_in_them(real_tables):
    paper = describe_paper(real_tables)
    used = {row[0]: row[-1] for row in paper.correlations.rows}
    assert (used["Population"], used["Mass shootings"]) == ("no", "yes")
    assert paper.likeness.startswith("Seven of its nine")


def test_the_samples_page_claims_no_publishers_values(sample):
    text = words_of(sample / "exports/sample/report.html")
    assert "Do not cite this page" in text
    assert not re.search("publishers' values|Source: Shor|unexplained", text)


def test_a_report_that_stops_early_does_not_say_that_the_measure_does(real, tmp_path):
    path = edited(
        real,
        "real",
        tmp_path,
        *(
            f"delete from {table} where year > 2019"
            for table in (
                "chamber_polarization",
                "party_positions",
                "chamber_draws",
                "chamber_changes",
                "chamber_rankings",
            )
        ),
        "update build_info set nowcast_through = 2019, feature_set = 'selected'",
    )
    with duckdb.connect(path) as export:
        write_report(export, tmp_path / "report.html")
        brief = write_brief(Tables(export), "OH", "house")
    text = words_of(tmp_path / "report.html")
    assert "set to stop at 2019" in text
    assert not re.search(
        "(through|ends in) 2019|2019, the last published",
        text.replace("legislatures through 2019", ""),
    )
    assert "The paper, reproduced" not in text
    assert "is not our estimate" in brief.paragraphs[-1]


def test_the_audits_verdicts_turn_with_the_numbers(tables_after):
    audit = describe_audit(
        tables_after(
            "update model_summary set pooled_rmse = if(model = 'ann' and (design = 'repeated_split' or chamber = 'house'), 0.001, 9)",
            "update model_comparisons set is_significant = model_a = 'svm' and chamber = 'house', rmse_difference = -1",
            "delete from model_summary where design = 'next_year'",
            "delete from model_summary where model = 'state_mean'",
            "delete from survey_prediction_scores",
        )
    )
    assert [finding.verdict for finding in audit.verdicts[:3]] == [
        "The network comes first for one chamber only.",
        "The network comes first, as in the paper.",
        "The mean is clearly beaten by the SVM for houses.",
    ]
    assert "own mean" not in audit.verdicts[1].text
    assert not {"The next year", "The predictions for 2017"} & {f.title for f in audit.verdicts}


def test_trust_grades_dated_estimates_and_a_users_predictor(tables_after):
    trust = describe_trust(
        tables_after(
            """update build_info set dataset = 'real', nowcast_features = '["pct_poverty"]'""",
            """insert into past_estimate_scores by name select '0.1.0' as version, 'party_gap' as measure,
            '2027-01' as actual_release, 2023 as first_year, 2024 as last_year, 198 as n, 0.12 as rmse,
            0.15 as last_value_rmse, 0.7 as coverage_80""",
            """insert into nowcast_feature_effect by name select 'rolling' as design, '2025-01' as release,
            'party_gap' as measure, 9 as n, 0.101 as rmse_with, 0.1 as rmse_without, 0.001 as rmse_difference,
            -0.002 as lower_95, 0.004 as upper_95""",
        )
    )
    assert trust.record == [
        "Release 2027-01 grades 198 estimates of the party gap that version 0.1.0 made for 2023 to 2024. "
        "They typically missed by 0.12, against 0.15 for repeating the last published value. The 80% "
        "range held the level 70% of the time."
    ]
    assert "“Below the poverty line”" in trust.features[0]
    assert "makes no clear difference" in trust.features[0]
    assert trust.features_table.rows[0][2:] == ["0.101", "0.100", "+0.001", "−0.002 to 0.004"]


def test_the_range_to_quote_follows_its_record(tables_after):
    trust = describe_trust(
        tables_after(
            "update nowcast_evidence_scores set coverage_80 = if(model = 'chamber_model', 0.6, 0.8), coverage_95 = 0.9",
            "update nowcast_summary set ratio_lower_95 = 0.5, ratio_upper_95 = if(design = 'vintage' and measure = 'party_gap' and graded = 'level', 1.05, 0.9)",
        )
    )
    verdicts = {finding.title.split(":")[0]: finding.verdict for finding in trust.evidence}
    assert verdicts["Seats and trends"].startswith("Quote the 95% range, which held 90%")
    assert verdicts["Rosters"] == "Quote the 80% range, which held 80% of the time."
    (unclear,) = (caveat for caveat in trust.caveats if "includes 1" in caveat)
    assert "for the party gap in the test from release 2018-07." in unclear


def test_the_report_reads_only_the_tables_of_its_exposure(sample):
    package = ROOT / "python/polarization/report"
    code = {
        path.name: path.read_text()
        for path in package.rglob("*.*")
        if path.suffix in (".py", ".html")
    }
    assert [
        name for name, text in code.items() if re.search(r"\.(sql|execute)\(|\bseed\(", text)
    ] == ["tables.py"]
    public = query(exported(sample, "sample"), "show tables").name
    read = {
        name for name in public if re.search(rf'("|from |join ){name}\b', "".join(code.values()))
    }
    (exposure,) = yaml.safe_load((ROOT / "models/marts/_exposures.yml").read_text())["exposures"]
    assert {f"ref('{name}')" for name in read} == set(exposure["depends_on"])
