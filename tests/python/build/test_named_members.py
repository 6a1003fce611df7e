"""What is said of named people on the real data: of everyone by rule, and of some known cases.

The leanings in the known cases are model-labelled. They check the rules, and no rule names anyone.
"""

import re

import duckdb
import pytest

from helpers import query
from polarization.report.profile import PLACES, write_profile
from polarization.report.tables import Tables
from polarization.report.who import describe_members
from polarization.report.words import fixed
from report_helpers import LAST_ROSTER, exported


@pytest.fixture(scope="module")
def tables(real):
    with duckdb.connect(exported(real, "real"), read_only=True) as export:
        yield Tables(export)


@pytest.fixture(scope="module")
def said(tables):
    """Each sitting member's career, and all that their page says in sentences."""
    pages = []
    for state in tables.state_names:
        for career in tables.careers(state):
            if career.member.is_sitting:
                profile = write_profile(tables, career)
                pages.append((career, " ".join(profile.paragraphs + profile.cautions)))
    return pages


@pytest.fixture(scope="module")
def page_of(said):
    pages = {(c.member.state, c.member.name): (c.member, text) for c, text in said}
    return lambda state, name: pages[state, name]


def number(text):
    return int(text.replace(",", ""))


def test_every_sitting_members_sentences_follow_their_rows(said):
    assert len(said) > 7300
    for career, text in said:
        member = career.member
        assert text.startswith(f"{member.name}, a ")
        assert not re.search(
            r"None(?! of)|\bnan\b|  |\ufffc|\b1 votes|supported|, they |\. They ", text
        )
        if member.current_score is None:
            assert f"has no score from us. {member.reason}" in text
            assert "That is the" not in text
        else:
            assert f"scores {fixed(member.current_score)} by our estimate (80% range" in text
        if ranked := re.search(
            r"That is the (?:(\w+) )?furthest (\w+) of the chamber's (\d+)", text
        ):
            place, side, peers = ranked[1], ranked[2], int(ranked[3])
            place = (
                1 if not place else PLACES.index(place) + 2 if place in PLACES else int(place[:-2])
            )
            assert member.party_rank == (
                place if side == "left" else peers + 1 - place - member.ties
            )
            assert 2 * place <= peers + 1
            assert not member.disagrees_with_term
        assert member.disagrees_with_term == ("Either may mislead" in text)
        if counts := re.search(r"We hold ([\d,]+) .*? On the ([\d,]+) .*? on ([\d,]+)\.", text):
            held, party_line, loyal = map(number, counts.groups())
            rows = [r for r in career.voting if (r.votes_cast, r.votes_with_party) == (held, loyal)]
            assert loyal <= party_line <= held
            assert any(row.is_partial == ("only part of that year" in text) for row in rows)
            assert re.search(r"\b\d{4}\b", counts[0])
        if member.basis == "votes":
            assert member.roll_calls >= 20


@pytest.mark.parametrize(
    ("state", "name", "sign"),
    [
        ("OK", "Dusty Deevers", 1),
        ("CA", "Alex Lee", -1),
        ("CA", "Carl DeMaio", 1),
        ("WI", "Ryan Clancy", -1),
        ("WY", "Karlee Provenza", -1),
        ("CO", "Javier Mabrey", -1),
    ],
)
def test_a_newcomer_at_a_partys_end_has_a_score(page_of, state, name, sign):
    member, _ = page_of(state, name)
    assert (member.basis, member.rank_from_outside <= 2) == ("votes", True)
    assert sign * member.current_score > 0


@pytest.mark.parametrize(
    ("state", "name", "words"),
    [
        ("FL", "Brian Nathan", "has no score from us. We hold fewer than 20"),
        ("MA", "Erika Uyterhoeven", "has no score from us. The party's votes do not put"),
        ("CO", "Bob Marshall", "That is the furthest right"),
        ("NH", "Keith Murphy", "Either may mislead"),
        ("AK", "Cathy Giessel", "Either may mislead"),
        ("NC", "Carla Cunningham", "the party may have changed during 2026"),
        ("NC", "Nasif Majeed", "so we count no vote for or against this one"),
        ("NC", "Tricia Cotham", "For 2023: A later file gives this member another party"),
        ("WY", "Bob Nicholas", "Both parties were united on 51 of those"),
        ("WY", "Bob Nicholas", "The chamber's Republicans are split"),
        ("WY", "Landon Brown", "For 2025 and 2026: The file of votes merges this member"),
    ],
)
def test_a_known_case_is_said_as_it_is(page_of, state, name, words):
    assert words in page_of(state, name)[1]


def test_members_with_one_score_share_a_rank_from_either_end(real):
    rows = query(exported(real, "real"), "from legislator_scores where party_rank is not null")
    rows["place"] = rows.current_score.round(9)
    rows["inward"] = rows.place.where(rows.party == "democratic", -rows.place)
    parties = rows.groupby(["state", "year", "chamber", "party"])
    assert list(rows.party_rank) == list(parties.place.rank("min"))
    assert list(rows.rank_from_outside) == list(parties.inward.rank("min"))
    tied = rows[rows.duplicated(["state", "year", "chamber", "party", "place"], keep=False)]
    assert len(tied) > 1000
    assert (tied.party_rank_upper_80 >= parties.place.rank("max")[tied.index]).all()


@pytest.mark.parametrize(
    ("state", "year", "name", "side"),
    [("NJ", 2017, "Gail Phoebus", "right"), ("IN", 2007, "Charlie Brown", "left")],
)
def test_both_members_who_tie_at_a_partys_end_are_said_to(tables, state, year, name, side):
    careers = [own for own in tables.careers(state, year) if own.member.chamber == "house"]
    (score,) = (own.member.score for own in careers if own.member.name == name)
    texts = [write_profile(tables, c).paragraphs[0] for c in careers if c.member.score == score]
    assert len(texts) == 2
    for text in texts:
        assert re.search(
            rf"That is the furthest {side} of .*\(80% range 1st to \w+\), tied with 1 other", text
        )


def test_a_party_that_its_votes_do_not_order_has_no_term_ranks(real):
    rows = query(
        exported(real, "real"),
        """from legislator_voting
        where (state, chamber, party, term_first_year) = ('MA', 'house', 'democratic', 2025)""",
    )
    assert (len(rows) > 200, rows.party_rank.isna().all()) == (True, True)


def test_a_brief_says_what_its_figures_cannot_show(tables):
    def brief(state, chamber):
        cautions = [each.caution for each in tables.cautions(tables.lead(state, chamber))]
        return " ".join(describe_members(tables, state, chamber).paragraphs + cautions)

    assert tables.lead("TX", "house").year == LAST_ROSTER
    assert "rest on only a part of a year's votes" in brief("TX", "house")
    assert "members of both parties govern together" in brief("AK", "house")
    assert "We cannot tell which way that moved" in brief("MO", "house")
    assert "no usable votes since May 2023" in brief("MO", "house")
    assert "we carry the difference forward" in brief("HI", "senate")
    assert "Murphy" not in brief("NH", "senate")
    assert "We put Dusty Deevers (R) furthest right" in brief("OK", "senate")
