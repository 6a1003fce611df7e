"""The national view: the median chamber over time, and each party's share of the change."""

from dataclasses import dataclass

import numpy as np

from polarization.arrays import Floats
from polarization.report.changes import direction, party_moves, widening
from polarization.report.draws import bounds_of, draws_of
from polarization.report.tables import Row, Tables
from polarization.report.words import (
    INVENTED,
    MEASURES,
    PARTIES,
    Table,
    bracketed,
    fixed,
    in_range,
    percent,
)

# The first years cover too few chambers for a national figure to compare with later ones.
_LEAST_SHARE_OF_CHAMBERS = 0.95

_SUBJECTS = {
    "party_gap": "the gap between the parties",
    "member_distance": "the average distance between two members",
}


@dataclass(frozen=True)
class Nation:
    headlines: dict[str, str]
    paragraphs: list[str]
    medians: dict[str, list[Row]]
    parties: dict[str, list[Row]]
    shares: Table


def describe_nation(tables: Tables) -> Nation:
    counts = {year: len(rows) for (year, m), rows in tables.by_year.items() if m == "party_gap"}
    least = _LEAST_SHARE_OF_CHAMBERS * max(counts.values())
    years = [year for year, count in counts.items() if count >= least]
    medians = {m: [_median_chamber(tables, year, m) for year in years] for m in MEASURES}
    # The same chambers in every year, so that the average moves only when the parties do.
    chambers = [
        (state, chamber)
        for state, chamber, measure in tables.series
        if measure == "party_gap"
        and all(
            tables.positions.get((state, chamber, party), {}).keys() >= set(years)
            for party in PARTIES
        )
    ]
    split_years = [year for year in years if _knows_who_moved(tables, year)]
    first, last = split_years[0], split_years[-1]
    parties = {
        party: [_average_party(tables, chambers, party, year) for year in split_years if chambers]
        for party in PARTIES
    }
    starts = sorted({first, last - 10, tables.last_published} & set(split_years) - {last})
    splits = [_split(parties, split_years.index(start)) for start in starts if chambers]
    paragraphs = [_split_sentences(tables, split, last) for split in splits]
    if last < years[-1]:
        paragraphs.append(
            f"We cannot tell which party has moved since {last}: too many of the later estimates "
            "rest on seats and trends alone."
        )
    return Nation(
        headlines={measure: _headline(tables, measure, medians[measure]) for measure in MEASURES},
        paragraphs=paragraphs,
        medians=medians,
        parties=parties,
        shares=Table(
            "How much of the change is each party's",
            f"Averages over the {len(chambers)} chambers with both parties' medians in every year, "
            "so that the two moves add up to the change in the gap. Below zero is to the left. "
            "Brackets give 80% ranges. Shares are given where both parties clearly moved apart.",
            [
                "Years",
                "The gap",
                "Democrats",
                "Republicans",
                "Democrats' share",
                "Republicans' share",
            ],
            [_split_cells(split, last) for split in splits],
        ),
    )


def _knows_who_moved(tables: Tables, year: int) -> bool:
    """An estimate from seats alone shares its change between the parties by a rule."""
    rows = tables.by_year[year, "party_gap"]
    return sum(row.evidence != "seats" for row in rows) >= _LEAST_SHARE_OF_CHAMBERS * len(rows)


def _summary(year: int, value: float, draws: Floats, rows: list[Row]) -> Row:
    is_published = all(row.status == "published" for row in rows)
    is_nowcast = any(row.status == "nowcast" for row in rows)
    return Row(
        year=year,
        value=float(value),
        status="nowcast" if is_nowcast else "published" if is_published else "filled",
        draws=draws,
        **bounds_of(draws, rows),
    )


def _median_chamber(tables: Tables, year: int, measure: str) -> Row:
    rows = tables.by_year[year, measure]
    draws = np.median(draws_of(tables, rows, measure), axis=0)
    return _summary(year, float(np.median([row.value for row in rows])), draws, rows)


def _average_party(tables: Tables, chambers: list[tuple[str, str]], party: str, year: int) -> Row:
    rows = [tables.positions[*chamber, party][year] for chamber in chambers]
    draws = draws_of(tables, rows, f"{party}_median").mean(axis=0)
    return _summary(year, float(np.mean([row.median for row in rows])), draws, rows)


def _difference(start: Row, end: Row) -> Row:
    draws = end.draws - start.draws
    return Row(change=end.value - start.value, draws=draws, **bounds_of(draws, [start, end]))


def _split(parties: dict[str, list[Row]], start: int) -> Row:
    """The change in the average gap since a year, each party's move, and the Democrats' share."""
    left, right = (_difference(rows[start], rows[-1]) for rows in parties.values())
    ends = [rows[index] for rows in parties.values() for index in (start, -1)]
    gap_draws = right.draws - left.draws
    gap = Row(change=right.change - left.change, **bounds_of(gap_draws, ends))
    share = None
    if direction(left) < 0 < direction(right):
        share = Row(value=-left.change / gap.change, **bounds_of(-left.draws / gap_draws, ends))
    return Row(year=ends[0].year, gap=gap, left=left, right=right, share=share)


def _headline(tables: Tables, measure: str, medians: list[Row]) -> str:
    first, last = medians[0], medians[-1]
    text = (
        f"{INVENTED * tables.is_sample}In {last.year} {_SUBJECTS[measure]} in the median state "
        f"chamber {'was' if last.year < tables.build.built_at.year else 'is'} "
        f"{'an estimated ' * (last.status == 'nowcast')}{fixed(last.value)} points"
        f"{in_range(last.lower_80, last.upper_80)}."
    )
    if first is last:
        return text
    return f"{text} From {first.year} to {last.year} it {widening(_difference(first, last))}."


def _split_sentences(tables: Tables, split: Row, end: int) -> str:
    published = ", the last published year," * (split.year == tables.last_published)
    text = f"From {split.year}{published} to {end} the average chamber's gap {widening(split.gap)}."
    if share := split.share:
        return (
            f"{text} The Democrats' move to the left makes up {percent(share.value)} of that"
            f"{in_range(share.lower_80, share.upper_80, percent)}, and the Republicans' move to "
            "the right the rest."
        )
    return f"{text} {party_moves({'democratic': split.left, 'republican': split.right}, split.gap)}"


def _split_cells(split: Row, last: int) -> list[str]:
    shares = [split.share.value, 1 - split.share.value] if split.share else [None, None]
    return [
        f"{split.year} to {last}",
        *(bracketed(move.change, move) for move in (split.gap, split.left, split.right)),
        *map(percent, shares),
    ]
