"""`polarization fetch --members`, with an invented release and the aggregates that follow from it."""

import io

import numpy as np
import pandas as pd
import pytest

from adding import load_source
from helpers import cli, contents
from polarization.common.reference import seed
from polarization.sources.store.vote_datasets import first_unscored_year

YEARS = range(2007, 2023)


@pytest.fixture(scope="module")
def members():
    """Three of each party in each chamber, who all sit throughout."""
    index = pd.MultiIndex.from_product(
        [seed("states").state, ["house", "senate"], ["D", "R"], range(3)],
        names=["st", "chamber", "party", "n"],
    )
    rows = index.to_frame(index=False).query("st != 'NE' or chamber == 'senate'")
    noise = np.random.default_rng(0).normal(0, 0.2, len(rows))
    return rows.assign(
        name=[f"Example{n}, Ann" for n in rows.index],
        st_id=rows.index + 1,
        np_score=(np.where(rows.party == "D", -0.8, 0.8) + noise).round(3),
    )


def as_tab(members):
    sitting = {
        f"{chamber}{year}": np.where(members.chamber == chamber, "1", "")
        for chamber in ("house", "senate")
        for year in YEARS
    }
    table = members.drop(columns=["chamber", "n"]).assign(**sitting)
    return table.to_csv(sep="\t", index=False).encode()


def aggregates(members):
    medians = members.pivot_table("np_score", "st", ["chamber", "party"], "median")
    columns = {}
    for chamber in ("house", "senate"):
        left, right = medians[chamber, "D"], medians[chamber, "R"]
        columns |= {f"{chamber[:3]}_dem": left, f"{chamber[:3]}_rep": right}
        columns |= {f"{chamber[0]}_{name}": right - left for name in ("diffs", "distance")}
        columns |= {f"{chamber[0]}_{party}_sd": left * 0 + 0.2 for party in ("dem", "rep")}
    return pd.concat(pd.DataFrame(columns).assign(year=year) for year in YEARS).to_csv()


@pytest.fixture
def fetch(server, members, tmp_path):
    (tmp_path / "data/raw/shor_mccarty").mkdir(parents=True)
    (tmp_path / "data/raw/shor_mccarty/2025-01.csv").write_text(aggregates(members))

    def run(*answers):
        server.answers["/file"] = list(answers)
        return cli(tmp_path, "fetch", "--members", POLARIZATION_MEMBERS_URL=f"{server.url}/file")

    return run


def test_the_release_is_checked_stored_once_and_its_terms_named(fetch, members, server, tmp_path):
    raw = tmp_path / "data/raw"
    result = fetch((303, b"", {"Location": "/file"}), (200, as_tab(members)))
    assert result.exit_code == 0
    assert "CC BY-NC-SA 4.0" in result.stderr
    assert "RMSE of 0.000" in result.stderr
    assert (raw / "members/2025-01.tab").read_bytes() == as_tab(members)
    rows = load_source(raw, "member_scores").to_pandas()
    assert set(rows.release) == {"2025-01"}
    assert sorted(rows.score) == sorted(members.np_score)
    assert first_unscored_year(raw) == 2023

    assert "already stored" in fetch((500, b"")).stderr
    assert len(server.asked) == 2


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda rows: (200, as_tab(rows.assign(np_score=rows.np_score + 0.03))), "RMSE of 0.030"),
        (lambda rows: (200, as_tab(rows[rows.st < "W"])), "lacks 4 of the states"),
        (lambda rows: (200, aggregates(rows).encode()), "this is a Shor-McCarty release"),
        (lambda rows: (200, b"<html>Sign in</html>"), "is not member release 2025-01"),
        (lambda rows: (403, b""), "DVN/SGOQ7G, and bring it in with `polarization add`"),
    ],
    ids=["another release", "cut off", "the aggregates", "a page", "refused"],
)
def test_anything_else_is_refused_and_nothing_is_stored(fetch, members, tmp_path, answer, cause):
    before = contents(tmp_path / "data/raw")
    result = fetch(answer(members))
    assert result.exit_code == 1
    assert cause in result.stderr
    assert contents(tmp_path / "data/raw") == before


def test_aggregates_with_two_more_years_of_one_state_are_still_its_pair(fetch, members, tmp_path):
    served = pd.read_csv(io.BytesIO(as_tab(members)), sep="\t")
    served.loc[served.st == "UT", served.filter(regex="202[12]").columns] = None
    result = fetch((200, served.to_csv(sep="\t", index=False).encode()))
    assert result.exit_code == 0
    assert "lacks the latest years that aggregate release 2025-01 has for UT" in result.stderr


def test_dataverses_escaped_quotes_are_undone(fetch, members, tmp_path):
    served = as_tab(members).replace(b"Example0, Ann", rb'"Example0, Ann \"Nan\""')
    served = served.replace(b"Example1, Ann", rb'"Example1, \"Bo\" Ann"')
    assert fetch((200, served)).exit_code == 0
    names = load_source(tmp_path / "data/raw", "member_scores")["name"].to_pylist()
    assert {'Example0, Ann "Nan"', 'Example1, "Bo" Ann'} <= set(names)


def test_a_damaged_copy_is_neither_taken_for_the_release_nor_overwritten(fetch, members, tmp_path):
    mine = tmp_path / "data/raw/members/2025-01.tab"
    mine.parent.mkdir()
    mine.write_text("<html>")
    assert "Move it away" in fetch((200, as_tab(members))).stderr
    assert mine.read_text() == "<html>"


def test_the_real_release_before_it_does_not_pass_for_it(data, server, tmp_path):
    assert cli(tmp_path, "add", data / "mirror/shor_mccarty/2025-01.dta").exit_code == 0
    server.answers["/file"] = [(200, (data / "mirror/members/2023-04.rds").read_bytes())]
    result = cli(tmp_path, "fetch", "--members", POLARIZATION_MEMBERS_URL=f"{server.url}/file")
    assert result.exit_code == 1
    assert "aggregate release 2025-01" in result.stderr
