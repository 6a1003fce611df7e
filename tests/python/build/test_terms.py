"""The terms, credits and citation, on small exports made by hand."""

import duckdb
import pandas as pd
import pytest
import yaml
from bs4 import BeautifulSoup

from helpers import ROOT
from polarization import __version__
from polarization.common.reference import seed
from polarization.licences import credits
from polarization.licences.permissions import NOT_LEGAL_ADVICE, permissions
from polarization.licences.terms import write_terms
from polarization.sources import kinds
from polarization.sources.store.licences import Duty

COLUMNS = ["path", "publisher", "publisher_page", "terms"]
PINNED = seed("pinned_files")[COLUMNS]
OLDER = PINNED[~PINNED.path.str.match("members|rosters|votes")]
NEWEST, OLDEST = "shor_mccarty/2025-01.dta", "shor_mccarty/2018-07.dta"
SEATS, RETURNS = "seats/composition_1934_2021.csv", "elections/president_2024.csv"
YALE = "climate/ycom_2010_2023.xlsx"
SURVEYS = {YALE, "shootings/gun_violence_archive.csv", *PINNED.path[PINNED.publisher == "Gallup"]}
SCRAPED = set(PINNED.path[PINNED.path.str.match("votes/scraped")])
MAP, STUDY_CHARTS, UNDRAWN = "The map", "The charts of the paper", "These charts show no value"
ESTIMATES, VOTING, BACKTESTS = "The estimates", "The votes, in roll_calls", "The backtests"


def export_of(files, *added, dataset="real", release="2025-01", features="[]", recorded=()):
    export = duckdb.connect()
    files = pd.concat([files, pd.DataFrame(added, columns=COLUMNS)])
    export.from_df(files.assign(status="used")).create("source_files")
    export.execute(
        """create table build_info as select ? as dataset, timestamp '2026-12-26' as built_at, '9.9.9' as version,
        '0123456789abcdef' as fingerprint, 2026 as nowcast_through, ? as nowcast_release,
        '2018-07' as study_release, ? as nowcast_features, 'full' as edition""",
        [dataset, release, features],
    )
    export.execute(
        f"""create table legislator_scores as select '2023-04' as member_release;
        create table feature_values as select 'pct_climate_belief' as feature, '{YALE}' as source_file;
        create table past_estimates as select unnest({list(recorded)}::varchar[]) as release"""
    )
    return export


def answer(export, opening):
    answers = (each for use in permissions(export).values() for each in use)
    (found,) = (each for each in answers if each.text.startswith(opening))
    return found


def binding(export, opening):
    lines = " ".join(answer(export, opening).bound_by)
    return {file.path for file in credits.files(export) if file.path in lines}


@pytest.mark.parametrize(
    ("result", "files"),
    [
        ("Yes. A few figures", set()),
        (MAP, {NEWEST}),
        (UNDRAWN, {SEATS, RETURNS, *SCRAPED}),
        (STUDY_CHARTS, {OLDEST, *SURVEYS}),
        (ESTIMATES, {NEWEST, SEATS, RETURNS, *SCRAPED}),
        (VOTING, SCRAPED),
        (BACKTESTS, {OLDEST}),
        ("The features", SURVEYS),
        ("The tables of the paper", {OLDEST, *SURVEYS}),
    ],
)
def test_each_result_is_bound_by_the_files_that_it_rests_on(result, files):
    export = export_of(PINNED)
    assert binding(export, result) == files
    assert ("non-commercial" in answer(export, result).text) == (NEWEST in files)


def test_it_says_whom_to_ask():
    assert answer(export_of(PINNED), MAP).bound_by == [
        f"{NEWEST}. Terms: reportedly CC BY-NC-SA 4.0. "
        "Ask: Boris Shor and Nolan McCarty (https://doi.org/10.7910/DVN/T53FFK)."
    ]


def test_on_the_cc0_release_the_non_commercial_clause_binds_only_what_compares_releases(tmp_path):
    newer_members = ("members/2025-01.tab", "Shor", None, "reportedly CC BY-NC-SA 4.0")
    export = export_of(PINNED, newer_members, release="2023-04")
    limited = [
        each.text
        for use in permissions(export).values()
        for each in use
        if "non-commercial" in each.text
    ]
    assert limited == [answer(export, BACKTESTS).text]
    assert "yes, commercially too" in answer(export, MAP).text

    write_terms(export_of(PINNED[PINNED.path != NEWEST], release="2023-04"), tmp_path / "terms")
    assert "non-commercial" not in (tmp_path / "terms").read_text()


def test_past_estimates_keep_the_terms_of_a_release_that_is_gone():
    later = ("shor_mccarty/2027-01.csv", "Boris Shor and Nolan McCarty", None, None)
    export = export_of(
        PINNED[PINNED.path != NEWEST], later, release="2027-01", recorded=["2025-01"]
    )
    assert "non-commercial" in answer(export, BACKTESTS).text
    assert "ask first" in answer(export, MAP).text


def test_a_survey_binds_the_estimates_only_when_it_feeds_them():
    export = export_of(PINNED, features='["PCT_climate_belief"]')
    assert binding(export, ESTIMATES) & SURVEYS == {YALE}


def test_a_users_list_of_members_binds_the_charts_and_their_unused_table_does_not():
    members, table = "seats/added-001_as-is_winners.csv", "own/added-002_as-is_x.csv"
    export = export_of(
        PINNED, *((path, "Added by the user", None, None) for path in (members, table))
    )
    assert binding(export, MAP) == {NEWEST, members}
    assert table in binding(export, "The features") - binding(export, ESTIMATES)
    assert "user" not in " ".join(credits.credits(export))


def test_the_citation_names_the_releases_that_the_estimates_rest_on():
    assert credits.citation(export_of(PINNED)) == (
        "The polarization contributors (2026). polarization: estimates for US state legislatures through 2026. "
        "Version 9.9.9, fingerprint 0123456789abcdef. Based on Boris Shor and Nolan McCarty's state aggregates, "
        "release 2025-01 (doi:10.7910/DVN/T53FFK), and their legislators' scores, release 2023-04 "
        "(doi:10.7910/DVN/NWSYOS)."
    )
    assert credits.citation(export_of(OLDER)).endswith("release 2025-01 (doi:10.7910/DVN/T53FFK).")
    earlier = credits.citation(export_of(PINNED, release="2018-07"))
    assert earlier.endswith("aggregates, release 2018-07 (doi:10.7910/DVN/BSLEFD).")
    unknown = ("shor_mccarty/2027-01.csv", "Boris Shor and Nolan McCarty", None, None)
    assert credits.citation(export_of(OLDER, unknown, release="2027-01")).endswith(
        "release 2027-01."
    )


def test_the_credits_name_only_the_sources_in_use():
    whole, older = (" ".join(credits.credits(export_of(files))) for files in (PINNED, OLDER))
    assert "Roll calls: LegiScan (https://legiscan.com/datasets). Used under CC BY 4.0" in whole
    assert "Rosters and roll calls: Open States" in whole
    assert "LegiScan" not in older
    assert all(doi in older for doi in ("BSLEFD", "WI8ERB", "T53FFK"))


def test_the_file_lists_each_input_once_and_a_users_name_stays_on_its_line(tmp_path):
    export = export_of(PINNED, ("own/a\nCITATION\x1b[2J.csv", "Added by the user", None, None))
    write_terms(export, tmp_path / "TERMS.txt")
    text = (tmp_path / "TERMS.txt").read_text(encoding="utf-8")
    assert all(text.count(f"\n  {path} | ") == 1 for path in PINNED.path)
    assert f"{Duty.NON_COMMERCIAL.value}\n  shor_mccarty/2025-01.dta | " in text
    assert credits.citation(export) in " ".join(text.split())
    assert "\x1b" not in text
    assert text.count("\nCITATION") == 1


def test_the_sample_is_not_cited_and_claims_no_publishers_values():
    export = export_of(
        PINNED[:0], ("sample_scores.csv", "Invented", None, "MIT"), dataset="synthetic sample"
    )
    assert answer(export, "This export is built from invented data")
    assert (credits.citation(export), credits.credits(export)) == (None, [])


def test_the_citation_file_agrees_with_the_package():
    cff = yaml.safe_load((ROOT / "CITATION.cff").read_text())
    assert (cff["version"], cff["authors"]) == (__version__, [{"name": credits.AUTHOR}])


def test_a_release_has_the_same_terms_in_any_form():
    unpinned = seed("unpinned_terms").set_index(["kind", "release"])
    for row in PINNED[PINNED.path.str.match("shor_mccarty|members")].itertuples():
        folder, name = row.path.split("/")
        other = unpinned.loc["member_release" if folder == "members" else folder, name[:7]]
        assert (other.publisher_page, other.terms) == (row.publisher_page, row.terms)


def test_every_kind_with_terms_is_a_kind_of_file():
    assert set(seed("unpinned_terms").kind) <= set(kinds.KINDS)


def test_every_pinned_file_of_a_real_build_has_its_terms(real):
    with duckdb.connect(real / "exports/real/polarization.duckdb", read_only=True) as export:
        found = {file.path: file.terms for file in credits.files(export)}
        citation = credits.citation(export)
        ((fingerprint,),) = export.sql("select fingerprint from build_info").fetchall()
    assert found.items() >= dict(zip(PINNED.path, PINNED.terms, strict=True)).items()
    assert fingerprint in citation
    assert citation in " ".join((real / "exports/real/TERMS.txt").read_text().split())


def test_the_page_and_the_file_give_the_same_answers(real):
    folder = real / "exports/real"
    page = BeautifulSoup((folder / "report.html").read_text(), "html.parser").select_one("#sources")
    with duckdb.connect(folder / "polarization.duckdb", read_only=True) as export:
        answers = [each for use in permissions(export).values() for each in use]
        assert binding(export, MAP) == {NEWEST}
    sentences = [NOT_LEGAL_ADVICE, *(line for a in answers for line in (a.text, *a.bound_by))]
    for text in (page.text, (folder / "TERMS.txt").read_text()):
        assert not [line for line in sentences if line not in " ".join(text.split())]
