"""The report's sentences against the export's numbers."""

import re

import duckdb
import numpy as np
import pytest
import yaml
from bs4 import BeautifulSoup

from helpers import ROOT, query
from polarization.common.reference import CHAMBERS
from polarization.report.audit import describe_audit
from polarization.report.brief import write_brief, write_year
from polarization.report.nation import describe_nation
from polarization.report.page import write_report
from polarization.report.paper import describe_paper
from polarization.report.tables import Tables
from polarization.report.trust import describe_trust
from polarization.report.words import fixed
from report_helpers import LAST_ROSTER, edited, exported

OHIO = "state = 'OH' and chamber = 'house'"
LEAD = f"year = (select max(year) from chamber_rankings where {OHIO})"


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


def test_the_real_cautions(real_tables):
    hawaii = real_tables.series["HI", "senate", "party_gap"][2017]
    assert write_year(real_tables, hawaii) == (
        "There is no party gap for 2017. The seats were held by 25 Democrats and no Republicans."
    )
    assert "do not quote it or its range" in real_tables.cautions(hawaii)[0].caution
    assert "for 1999 and 2009 to 2017" in write_brief(real_tables, "KY", "senate").gaps
    assert "Nebraska has a single chamber" in " ".join(
        write_brief(real_tables, "NE", "senate").cautions
    )
    vermont = write_year(real_tables, real_tables.series["VT", "house", "party_gap"][2023])
    assert re.search(r"Republicans and \d+ independent or third-party members", vermont)


def test_a_brief_warns_of_small_parties_and_supplied_seats(tables_after):
    tables = tables_after(
        f"update chamber_composition set democrats = 1, republicans = 90, others = 1, is_user_supplied = true, source_file = 'seats/mine.csv' where {OHIO} and (year = 2020 or {LEAD})",
    )
    brief, year = write_brief(tables, "OH", "house"), tables.lead("OH", "house").year
    for expected in (
        f"With only 1 Democrat in {year}",
        f"The seats for {year} were supplied by the user, in seats/mine.csv.",
    ):
        assert expected in " ".join(brief.cautions)
    assert "The seats for 2020 were supplied by the user." in brief.gaps
    assert not re.search("supplied", " ".join(write_brief(tables, "UT", "house").cautions))


def test_a_brief_warns_of_unscored_members_and_of_few_or_old_votes(real, tmp_path):
    path = edited(
        real,
        "real",
        tmp_path,
        "update legislator_scores set basis = 'votes', roll_calls = if(chamber = 'house', 12, 500), last_vote_on = make_date(if(chamber = 'house', year, year - 2), 3, 9) where state = 'OH'",
        f"update legislator_scores set basis = 'none', reason = 'Their votes say little.' where {OHIO} and party = 'democratic'",
    )
    with duckdb.connect(path) as export:
        house, senate = (" ".join(write_brief(Tables(export), "OH", c).cautions) for c in CHAMBERS)
    assert re.search(r"Most Democrats .* \((\d+) of \1\).* reason: their votes say little\.", house)
    assert "only 12 for the typical member" in house
    assert "no usable votes since March" in senate
    assert "no usable votes since" not in house
    assert not re.search("Most .* no score|We hold few", senate)


def test_a_year_with_one_party_gives_no_gap_and_no_change(tables_after):
    tables = tables_after(
        "update chamber_composition set democrats = 0, republicans = 99 where state = 'OH' and year = (select year from chamber_rankings where state = 'OH' limit 1) - if(chamber = 'house', 0, 10)",
        "update chamber_polarization set is_stand_in = measure = 'party_gap' where (state, chamber, year) in (select state, chamber, year from chamber_composition where democrats = 0)",
    )
    house, senate = (write_brief(tables, "OH", chamber) for chamber in CHAMBERS)
    assert house.paragraphs[0].endswith("no Democrats, and so no party gap.")
    assert "There is no ten-year change" in " ".join(senate.cautions)
    assert senate.paragraphs[1].startswith(f"From {tables.last_published} ")
    house, senate = (
        tables._export.sql("from chamber_overview where state = 'OH' order by chamber")
        .to_arrow_table()
        .to_pylist()
    )
    assert (house["party_gap"], house["rank"], senate["change_10y"]) == (None, None, None)
    assert None not in (house["member_distance"], senate["party_gap"])


def test_equal_published_figures_share_a_rank_and_a_stand_in_has_none(real_tables):
    assert real_tables.series["HI", "senate", "party_gap"][2017].rank is None
    assert (
        len({real_tables.series[state, "house", "party_gap"][2014].rank for state in ("AZ", "CO")})
        == 1
    )


def test_an_earlier_year_is_ranked_on_its_own_figures(real, real_tables):
    published = query(
        exported(real, "real"),
        """select state, rank() over (order by round(now.value, 6) desc) as rank, now.value - past.value as change
        from chamber_polarization as now join chamber_polarization as past using (state, chamber, measure)
        where (now.year, past.year, chamber, measure) = (2020, 2010, 'house', 'party_gap')""",
    )
    assert len(published) == 49
    for state, rank, change in published.itertuples(index=False):
        row = real_tables.series[state, "house", "party_gap"][2020]
        assert (row.rank, row.rank_lower_80, row.change_10y) == (rank, None, pytest.approx(change))
    drawn = query(
        exported(real, "real"),
        """select quantile_disc(rank, 0.1) as lower, quantile_disc(rank, 0.9) as upper from (
            select state, rank() over (partition by draw order by party_gap desc) as rank
            from chamber_draws where year = 2024 and chamber = 'house') where state = 'OH'""",
    ).iloc[0]
    ohio = real_tables.series["OH", "house", "party_gap"][2024]
    assert (ohio.rank_lower_80, ohio.rank_upper_80) == (drawn.lower, drawn.upper)


def test_a_published_figures_rank_has_a_range_where_its_peers_are_estimated(real):
    ranks = query(
        exported(real, "real"),
        """with own as (from chamber_polarization where (year, chamber, measure) = (2012, 'senate', 'party_gap'))
        select rank_lower_80, rank_upper_80, quantile_disc(drawn, 0.1) as lower, quantile_disc(drawn, 0.9) as upper from (
            select own.*, rank() over (partition by draw order by round(coalesce(party_gap, value), 6) desc) as drawn
            from own cross join (select distinct draw from chamber_draws) left join chamber_draws using (draw, state, year, chamber)
        ) where status = 'published' group by state, rank_lower_80, rank_upper_80""",
    )
    assert (ranks.lower < ranks.upper).any()
    assert (ranks.rank_lower_80 == ranks.lower).all()
    assert (ranks.rank_upper_80 == ranks.upper).all()


def test_the_national_figures_are_those_of_plain_queries(real, real_tables):
    nation = describe_nation(real_tables)
    database, last = exported(real, "real"), nation.medians["party_gap"][-1]
    drawn = query(
        database,
        f"select median(party_gap) as gap from chamber_draws where year = {LAST_ROSTER} group by draw",
    ).gap
    assert [last.value, last.lower_80, last.upper_80] == pytest.approx(
        [drawn.mean(), *np.quantile(drawn, [0.1, 0.9])]
    )
    left, right = query(
        database,
        f"select avg(median) filter (year = {LAST_ROSTER}) - avg(median) filter (year = 1997) as move from party_positions where party != 'all' group by party order by party",
    ).move
    years, gap, *_, share, _ = nation.shares.rows[0]
    assert (years, gap[:5], share) == (
        f"1997 to {LAST_ROSTER}",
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
        "None can be graded yet.",
        "Against the mean, the network is clearly better for both chambers. Against the SVM, it is clearly worse",
        "Against the SVM, it is too close to call for houses and clearly better for senates.",
        "0.00000179",
        "Flagged 3 5 3 4",
        "Where the published score drew on the same years",
        "Where the published score came from earlier years",
        yaml.safe_load((ROOT / "CITATION.cff").read_text())["authors"][0]["name"],
        "doi:10.7910/DVN/T53FFK",
        "reportedly CC BY-NC-SA 4.0 shor_mccarty/2025-01.dta",
        "not confirmed shor_mccarty/2018-07.dta",
    ):
        assert expected in text
    html = BeautifulSoup(page.read_text(), "html.parser")
    assert html.select_one("#sources li a[href='https://doi.org/10.7910/DVN/T53FFK']")
    for scatter in html.select("#paper .trio figure"):
        assert ("Yale" in scatter.select_one(".source").text) == ("warming" in scatter.text)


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
                "national_polarization",
                "national_parties",
            )
        ),
        "update national_changes set year = 2019, lower_80 = null",
        "update chamber_rankings set year = 2019, status = 'published'",
        "update build_info set nowcast_through = 2019, feature_set = 'selected'",
    )
    with duckdb.connect(path) as export:
        write_report(export, tmp_path / "report.html", {}, lambda name, key, make: "")
        brief = write_brief(Tables(export), "OH", "house")
    text = words_of(tmp_path / "report.html")
    assert "set to stop at 2019" in text
    assert not re.search(
        "(through|ends in) 2019|2019, the last published",
        text.replace("legislatures through 2019", ""),
    )
    assert "The paper, reproduced" not in text
    assert "estimate" not in " ".join(brief.paragraphs)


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
            0.15 as last_value_rmse, 0.5 as coverage_80, 'change' as promised, 0.7 as promised_coverage_80""",
            """insert into nowcast_feature_effect by name select 'rolling' as design, '2025-01' as release,
            'party_gap' as measure, 9 as n, 0.101 as rmse_with, 0.1 as rmse_without, 0.001 as rmse_difference,
            -0.002 as lower_95, 0.004 as upper_95""",
        )
    )
    assert trust.record == [
        "Release 2027-01 grades 198 estimates of the party gap that version 0.1.0 made for 2023 and 2024. "
        "They typically missed by 0.12, against 0.15 for repeating the last published value. The 80% "
        "range was for the change, and held it 70% of the time."
    ]
    assert "“Below the poverty line”" in trust.features[0]
    assert "makes no clear difference" in trust.features[0]
    assert trust.features_table.rows[0][2:] == ["0.101", "0.100", "+0.001", "−0.002 to 0.004"]


def test_a_handful_of_cases_gets_no_interval_and_a_poor_test_is_owned_up_to(tables_after):
    trust = describe_trust(
        tables_after(
            "update nowcast_evidence_scores set n = if(evidence = 'seats', 5, 500)",
            "update nowcast_coverage set coverage_80 = 0.5 where design = 'vintage'",
            "update range_coverage set coverage_80 = 0.62 where graded = 'change'",
            "update nowcast_horizon_scores set coverage_80 = 0.61 where horizon = 4",
            "update nowcast_summary set ratio_lower_95 = 0.5, ratio_upper_95 = if(design = 'vintage' and measure = 'party_gap' and graded = 'level', 1.05, 0.9)",
        )
    )
    assert {(row[1], " to " in row[3]) for row in trust.tables[-1].rows} == {
        ("5", False),
        ("500", True),
    }
    (unclear,) = (caveat for caveat in trust.caveats if "includes 1" in caveat)
    assert "for the party gap in the test from release 2018-07." in unclear
    assert any("too narrow: the 80% range held 50%" in caveat for caveat in trust.caveats)
    assert any("a change in the party gap held only 62%" in caveat for caveat in trust.caveats)
    assert any(re.match("Four years on .* only 61%", caveat) for caveat in trust.caveats)


def test_the_report_reads_only_the_tables_of_its_exposure(sample):
    package = ROOT / "python/polarization/report"
    code = {
        path.name: path.read_text()
        for path in package.rglob("*.*")
        if path.suffix in (".py", ".html")
    }
    assert {
        name for name, text in code.items() if re.search(r"\.(sql|execute)\(|\bseed\(", text)
    } == {"reading.py", "tables.py", "member_tables.py"}
    public = query(exported(sample, "sample"), "show tables").name
    read = {
        name for name in public if re.search(rf'("|from |join ){name}\b', "".join(code.values()))
    }
    report, *exports = yaml.safe_load((ROOT / "models/marts/_exposures.yml").read_text())[
        "exposures"
    ]
    assert {f"ref('{name}')" for name in read} == set(report["depends_on"])
    assert {f"ref('{name}')" for name in public} == {
        ref for own in exports for ref in own["depends_on"]
    }
