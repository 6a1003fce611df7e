"""Every chamber's sentences, by rule, against the export's own numbers."""

import re

import duckdb
import pytest

from polarization.common.reference import MEASURES
from polarization.report.brief import write_brief
from polarization.report.profile import standing
from polarization.report.tables import Tables
from polarization.report.trust import describe_trust
from polarization.report.who import describe_members
from polarization.report.words import fixed, ordinal
from report_helpers import derive_overview, edited, next_year

OHIO = "state = 'OH' and chamber = 'house'"
NUMBER = r"[+−]?\d+\.\d\d"
BUILDS = {
    "as built": [
        "update build_info set built_at = (select make_date(max(year), 6, 1) from chamber_rankings)"
    ],
    "projected": [
        "update build_info set built_at = (select make_date(max(year) + 1, 1, 1) from chamber_rankings)",
        *next_year(),
    ],
    "one ahead": [
        "update build_info set built_at = (select make_date(max(year), 12, 1) from chamber_rankings)",
        *next_year(f"({OHIO})"),
    ],
}


@pytest.fixture(scope="module")
def exports(real, tmp_path_factory):
    return {
        name: duckdb.connect(edited(real, "real", tmp_path_factory.mktemp("export"), *statements))
        for name, statements in BUILDS.items()
    }


@pytest.fixture(scope="module")
def tables_of(exports):
    return {name: Tables(export) for name, export in exports.items()}


def number(text):
    return float(text.replace("−", "-"))


def check_change(text, changes, measure):
    """`changes` are the export's for the span that the text names, by quantity."""
    own = changes[measure]
    if claim := re.search(
        rf"(probably )?(widened|narrowed) by an estimated ({NUMBER}) points", text
    ):
        way = 1 if claim[2] == "widened" else -1
        assert way * number(claim[3]) == pytest.approx(own.change, abs=0.0051)
        assert min(way * own.lower_80, way * own.upper_80) > 0
        assert claim[1] or min(way * own.lower_95, way * own.upper_95) > 0
    else:
        assert "no clear change" in text
        assert own.lower_80 < 0.005
        assert own.upper_80 > -0.005
    said = re.findall(
        rf"median (Democrat|Republican) [a-z ]*?(?:({NUMBER}) points to the (left|right)|little)",
        text,
    )
    moves = {"Democrat": changes["democratic_median"], "Republican": changes["republican_median"]}
    assert [party for party, *_ in said] == sorted(moves, key=lambda p: -abs(moves[p].change))
    for party, size, side in said:
        move = number(size or "0") * (-1 if side == "left" else 1)
        assert move == pytest.approx(moves[party].change, abs=0.0051)
    if credited := re.search(r"The (\w+)s account for most", text):
        added = moves[credited[1]].change * (1 if credited[1] == "Republican" else -1)
        assert added / own.change > 0.5
    if measure == "party_gap":
        assert bool(claim) == bool(credited or "cannot tell which party accounts" in text)


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("measure", MEASURES)
def test_no_brief_makes_a_claim_against_its_own_figures(exports, tables_of, build, measure):
    export, tables = exports[build], tables_of[build]
    rows = export.sql(
        f"""select ranks.*, series.as_of, overview.chamber_name, overview.state_name,
            {"caution" if measure == "party_gap" else "member_distance_caution"} as caution
        from chamber_rankings as ranks join chamber_polarization as series using (state, chamber, measure, year)
        join chamber_overview as overview using (state, chamber, year)
        where measure = '{measure}' and series.evidence != 'projection'"""
    ).df()
    changes = export.table("chamber_changes").df().groupby(["state", "chamber", "from_year"])
    assert len(rows) == 99
    for row in rows.itertuples():
        brief = write_brief(tables, row.state, row.chamber, measure)
        level, change = brief.paragraphs
        text, now = f"{level} {change}", tables.build.built_at.year
        tense = "were" if row.year < now else "are" if row.year == now else "will be"
        name = row.chamber_name.removesuffix(" of Representatives")
        assert name.startswith(row.state_name)
        assert re.match(rf"In {row.year} .* the {name} {tense}\b", level)
        assert (
            f"estimated {fixed(row.value)} points apart (80% range {fixed(row.lower_80)} to {fixed(row.upper_80)})"
            in level
        )
        assert f"roster for {row.as_of.day} {row.as_of:%B %Y}." in level
        assert re.search(rf"rank(s|ed) (joint )?{ordinal(row.rank)} of the (49|50) ", level)
        assert ("each in its latest year" in level) == (
            build == "one ahead" and row.chamber == "house"
        )
        assert all(sentence.count("range") <= 1 for sentence in text.split(". "))
        assert measure == "party_gap" or "gap" not in text
        assert not re.search(
            r"None|\bnan\b|−0\.00|\b1 \w+s\b|  ", " ".join([text, *brief.cautions])
        )
        assert " ".join(brief.cautions) == (row.caution if isinstance(row.caution, str) else "")
        start = int(re.match(rf"From (\d+) to {row.year} ", change)[1])
        span = changes.get_group((row.state, row.chamber, start))
        check_change(change, {each.quantity: each for each in span.itertuples()}, measure)
        if build != "as built":
            assert bool(brief.projection) == (row.year < rows.year.min() + 1)


def test_the_calendar_changes_no_figure_and_drops_no_caution(exports, tables_of):
    before, after = (
        exports[name].table("chamber_overview").df() for name in ("as built", "projected")
    )
    assert before.equals(after)
    tables = tables_of["projected"]
    for key in tables.names:
        lead = tables.lead(*key)
        kinds = [
            {c.kind for c in tables.cautions(row) if not c.kind.endswith("_at_start")}
            - {"untested"}
            for row in (lead, tables.series[*key, "party_gap"][lead.year + 1])
        ]
        assert kinds[1] == kinds[0] | {"projection"}
    assert tables.cautions(tables.series["HI", "senate", "party_gap"][lead.year + 1], "small_party")


def test_accuracy_is_quoted_only_for_the_years_that_a_test_measured(exports, tables_of):
    findings = describe_trust(tables_of["as built"]).findings
    for text, test in zip(findings, ["'vintage_stale', 2", "'rolling_stale', 4"], strict=False):
        query = f"""select rmse, coverage_80 from nowcast_horizon_scores
            where (measure, evidence, design, horizon) = ('party_gap', 'all', {test})"""
        [(rmse, held)] = exports["as built"].sql(query).fetchall()
        assert re.search(rf"by {fixed(rmse)} points, against .* held {held:.0%} of", text)
    assert "lie four years past" in findings[0]
    assert "Two years on, we typically missed the party gap of its 99 chambers" in findings[0]
    export = exports["projected"].cursor()
    export.begin()
    export.execute("delete from nowcast_horizon_scores where evidence = 'projection'")
    card = describe_trust(Tables(export)).evidence[-1]
    export.rollback()
    assert (card.title, card.verdict[:8]) == ("Projections: 99 chambers", "Untested")
    assert not re.search(r"\d", card.text)


def test_chambers_go_by_their_own_names(tables_of):
    names = tables_of["as built"].names
    assert [
        names[key] for key in [("CA", "house"), ("VA", "house"), ("NE", "senate"), ("OH", "house")]
    ] == [
        "California Assembly",
        "Virginia House of Delegates",
        "Nebraska Legislature",
        "Ohio House",
    ]


def test_what_is_said_of_members_is_the_exports(exports, tables_of):
    tables = tables_of["as built"]
    members = (
        exports["as built"]
        .sql("from legislator_scores qualify year = max(year) over (partition by state, chamber)")
        .df()
    )
    for key, own in members.groupby(["state", "chamber"]):
        who, scored = describe_members(tables, *key), own.dropna(subset="current_score")
        text = " ".join(who.paragraphs)
        assert re.search(rf"score (all|{len(scored)} of the) {len(own)} members", who.count)
        assert ("score all" in who.count) == (len(scored) == len(own))
        for party, noun in {"democratic": "Democrat", "republican": "Republican"}.items():
            lacking = (own.party == party).sum() - (scored.party == party).sum()
            assert re.findall(rf"(\d+) {noun}", who.count) == [str(lacking)] * int(lacking > 0)
        for side, sign in {"left": -1, "right": 1}.items():
            if named := re.search(rf"We put ([^(]+) \(.\) furthest {side}, at ({NUMBER})", text):
                (end,) = scored[scored.name == named[1]].itertuples()
                assert sign * end.current_score == (sign * scored.current_score).max()
                assert (fixed(end.current_score), end.disagrees_with_term) == (named[2], False)
        assert not re.search(r"None|\bnan\b|\b1 (Democrat|Republican)s", text)
        for member in tables.members[key]:
            assert bool(re.search(NUMBER, standing(tables, member))) == (
                member.current_score is not None
            )


def test_open_seats_leave_the_majority_unknown_only_where_they_could_decide_it(exports):
    export = exports["as built"].cursor()
    export.begin()
    export.execute(
        """update chamber_composition set democrats = if(state = 'PA', 96, 30), republicans = 99,
        others = 0, open_seats = 8 where state in ('PA', 'OH') and chamber = 'house'"""
    )
    derive_overview(export)
    tables = Tables(export)
    query = "from chamber_overview where state in ('PA', 'OH') and chamber = 'house' order by state desc"
    majorities = export.sql(query).to_arrow_table()["majority"].to_pylist()
    undecided, decided = (write_brief(tables, state, "house") for state in ("PA", "OH"))
    export.rollback()
    assert majorities == [None, "republican"]
    assert "8 seats are vacant or undecided" in " ".join(undecided.cautions)
    assert ("Seats", "30 D, 99 R", "and 8 open") in decided.facts
    assert "undecided" not in " ".join(decided.cautions)
