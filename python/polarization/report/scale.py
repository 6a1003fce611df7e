"""What a figure such as 1.98 means, by examples from the last published year."""

from polarization.report.rows import Figure
from polarization.report.tables import Tables
from polarization.report.words import NOUNS, fixed

_MEANINGS = {
    "party_gap": "The party gap is the distance between the median Democrat and the median "
    "Republican.",
    "member_distance": "Member distance is the average distance between any two members, whatever "
    "their party.",
}


def explain_scale(tables: Tables, measure: str) -> str:
    year = tables.last_published
    published = tables.where(Figure, year=year, measure=measure, status="published")
    # A party of a few members would make a misleading example.
    sound = [
        row for row in published if not tables.cautions(row, "no_party", "small_party")
    ] or published
    sound.sort(key=lambda row: row.value)
    examples = [sound[0], sound[len(sound) // 2], sound[-1]]
    narrow, middling, wide = (
        f"{fixed(row.value)} in the {tables.names[row.state, row.chamber]}" for row in examples
    )
    return (
        "Shor and McCarty give each legislator a score from left (below zero) to right (above "
        f"zero), on one scale for all states. {_MEANINGS[measure]} A point has no natural unit, so "
        f"compare: in {year} a narrow {NOUNS[measure]} was {narrow}, a middling one {middling} and "
        f"a wide one {wide}. An 80% range is meant to hold the right figure four times in five."
    )
