"""The national view: the median chamber over time, and each party's share of the change."""

from dataclasses import dataclass

import numpy as np

from polarization.common.reference import MEASURES
from polarization.report.changes import direction, party_moves, widening
from polarization.report.draws import bounds_of, draws_of
from polarization.report.tables import Row, Tables
from polarization.report.words import INVENTED, PARTIES, Table, bracketed, fixed, in_range, percent

# A year is left out unless this share of its chambers have more behind them than a projection.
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
    medians = {
        measure: [
            row
            for row in tables.where("national_polarization", measure=measure)
            if row.chambers_projected <= (1 - _LEAST_SHARE_OF_CHAMBERS) * row.chambers
        ]
        for measure in MEASURES
    }
    years = [row.year for row in medians["party_gap"]]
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


def _with_draws(tables: Tables, median: Row) -> Row:
    """A row of `national_polarization`, with the draws that a change in it needs."""
    series = (years for key, years in tables.series.items() if key[2] == median.measure)
    rows = [years[median.year] for years in series if median.year in years]
    return Row(**vars(median), draws=np.median(draws_of(tables, rows, median.measure), axis=0))


def _average_party(tables: Tables, chambers: list[tuple[str, str]], party: str, year: int) -> Row:
    rows = [tables.positions[*chamber, party][year] for chamber in chambers]
    draws = draws_of(tables, rows, f"{party}_median").mean(axis=0)
    statuses = {row.status for row in rows}
    return Row(
        year=year,
        value=float(np.mean([row.median for row in rows])),
        status=next(each for each in ("nowcast", "filled", "published") if each in statuses),
        draws=draws,
        **bounds_of(draws, rows),
    )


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
    first, last = (_with_draws(tables, medians[end]) for end in (0, -1))
    text = (
        f"{INVENTED * tables.is_sample}In {last.year} {_SUBJECTS[measure]} in the median state "
        f"chamber {'was' if last.year < tables.build.built_at.year else 'is'} "
        f"{'an estimated ' * (last.status == 'nowcast')}{fixed(last.value)} points"
        f"{in_range(last.lower_80, last.upper_80)}."
    )
    if first.year == last.year:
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
