"""The terms, credits and citation, on small exports made by hand."""

import duckdb
import pandas as pd
import pytest
import yaml

from helpers import ROOT
from polarization import __version__
from polarization.reference import seed
from polarization.sources import kinds
from polarization.warehouse import terms
from polarization.warehouse.terms import Duty

COLUMNS = ["path", "publisher", "publisher_page", "terms"]
PINNED = seed("pinned_files")[COLUMNS]
OLDER = PINNED[~PINNED.path.str.match("members|rosters|votes")]


def export_of(files, *added, dataset="real", release="2025-01"):
    export = duckdb.connect()
    export.from_df(pd.concat([files, pd.DataFrame(added, columns=COLUMNS)])).create("source_files")
    export.execute(
        """create table build_info as select ? as dataset, timestamp '2026-12-26' as built_at, '9.9.9' as version,
        '0123456789abcdef' as fingerprint, 2026 as nowcast_through, ? as nowcast_release""",
        [dataset, release],
    )
    return export


def test_the_sentence_names_the_non_commercial_file_and_counts_the_closed_ones():
    # Yale and NCSL restrict copying. Unconfirmed: release 2018-07, Gallup's two, the Archive, MIT's 2024.
    expected = (
        "This export is not open data: to republish it, credit its sources, keep it non-commercial and under "
        "CC BY-NC-SA 4.0 (the reported licence of shor_mccarty/2025-01.dta), and either get permission for or leave "
        "out the values from 2 files whose publisher reportedly restricts copying and 5 files with no confirmed licence."
    )
    assert terms.republishing(export_of(OLDER)) == expected
    # The four archives of scraped votes state no licence either.
    assert terms.republishing(export_of(PINNED)) == expected.replace("5 files", "9 files")


def test_open_files_are_open_until_a_user_adds_one():
    free = PINNED[PINNED.path.str.match("acs|shor_mccarty/2023")]
    assert terms.republishing(export_of(free)).startswith("You may republish")
    export = export_of(free, ("own/added-001_as-is_x.csv", "Added by the user", None, None))
    assert terms.republishing(export) == (
        "This export is not open data: to republish it, credit its sources, and either get permission for or "
        "leave out the values from 1 file that the user added."
    )
    assert "user" not in " ".join(terms.credits(export))


@pytest.mark.parametrize(
    ("wording", "duty"),
    [
        (
            "Klarner reportedly CC0 1.0; NCSL reportedly asks permission to redistribute",
            Duty.PERMISSION,
        ),
        ("compiled in the R package poliscidata (CC0) by Pollock and Edwards", Duty.UNKNOWN),
        ("CC BY-ND 4.0", Duty.UNKNOWN),
        (None, Duty.UNKNOWN),
        ("reportedly CC BY-NC-SA 4.0", Duty.NON_COMMERCIAL),
        ("reportedly CC0 1.0", Duty.NONE),
    ],
)
def test_terms_that_only_mention_an_open_licence_are_not_open(wording, duty):
    assert terms.duty_of(wording) is duty


def test_the_citation_names_the_releases_that_the_estimates_rest_on():
    assert terms.citation(export_of(PINNED)) == (
        "The polarization contributors (2026). polarization: estimates for US state legislatures through 2026. "
        "Version 9.9.9, fingerprint 0123456789abcdef. Based on Boris Shor and Nolan McCarty's state aggregates, "
        "release 2025-01 (doi:10.7910/DVN/T53FFK), and their legislators' scores, release 2023-04 "
        "(doi:10.7910/DVN/NWSYOS)."
    )
    assert terms.citation(export_of(OLDER)).endswith("release 2025-01 (doi:10.7910/DVN/T53FFK).")
    earlier = terms.citation(export_of(PINNED, release="2018-07"))
    assert earlier.endswith("aggregates, release 2018-07 (doi:10.7910/DVN/BSLEFD).")
    unknown = ("shor_mccarty/2027-01.csv", "Boris Shor and Nolan McCarty", None, None)
    assert terms.citation(export_of(OLDER, unknown, release="2027-01")).endswith("release 2027-01.")


def test_the_credits_name_only_the_sources_in_use():
    whole, older = (" ".join(terms.credits(export_of(files))) for files in (PINNED, OLDER))
    assert "Roll calls: LegiScan (https://legiscan.com/datasets). Used under CC BY 4.0" in whole
    assert "Rosters and roll calls: Open States" in whole
    assert "LegiScan" not in older
    assert all(doi in older for doi in ("BSLEFD", "WI8ERB", "T53FFK"))


def test_the_file_lists_each_input_once_and_a_users_name_stays_on_its_line(tmp_path):
    export = export_of(PINNED, ("own/a\nCITATION\x1b[2J.csv", "Added by the user", None, None))
    terms.write_terms(export, tmp_path / "TERMS.txt")
    text = (tmp_path / "TERMS.txt").read_text(encoding="utf-8")
    assert all(text.count(f"\n  {path} | ") == 1 for path in PINNED.path)
    assert f"{Duty.NON_COMMERCIAL.value}\n  shor_mccarty/2025-01.dta | " in text
    assert terms.citation(export) in " ".join(text.split())
    assert "\x1b" not in text
    assert text.count("\nCITATION") == 1


def test_the_sample_is_not_cited_and_claims_no_publishers_values():
    export = export_of(
        PINNED[:0], ("sample_scores.csv", "Invented", None, "MIT"), dataset="synthetic sample"
    )
    assert "invented" in terms.republishing(export)
    assert (terms.citation(export), terms.credits(export)) == (None, [])


def test_the_citation_file_agrees_with_the_package():
    cff = yaml.safe_load((ROOT / "CITATION.cff").read_text())
    assert (cff["version"], cff["authors"]) == (__version__, [{"name": terms.AUTHOR}])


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
        found = {file.path: file.terms for file in terms.files(export)}
        citation = terms.citation(export)
        ((fingerprint,),) = export.sql("select fingerprint from build_info").fetchall()
    assert found.items() >= dict(zip(PINNED.path, PINNED.terms, strict=True)).items()
    assert fingerprint in citation
    assert citation in " ".join((real / "exports/real/TERMS.txt").read_text().split())
