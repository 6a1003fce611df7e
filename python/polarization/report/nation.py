"""The national view: the median chamber over time, and each party's share of the change."""

from dataclasses import dataclass

from polarization.common.reference import MEASURES
from polarization.report.changes import party_moves, widening
from polarization.report.rows import NationalChange, NationalFigure, NationalParty
from polarization.report.tables import Tables
from polarization.report.words import INVENTED, PARTIES, Table, bracketed, fixed, in_range, percent

_SUBJECTS = {
    "party_gap": "the gap between the parties",
    "member_distance": "the average distance between two members",
}


@dataclass(frozen=True)
class Nation:
    headlines: dict[str, str]
    paragraphs: list[str]
    medians: dict[str, list[NationalFigure]]
    parties: dict[str, list[NationalParty]]
    shares: Table


@dataclass(frozen=True)
class _Split:
    """The change in the average chamber's gap since a year, and each party's move."""

    gap: NationalChange
    left: NationalChange
    right: NationalChange

    @classmethod
    def since(cls, tables: Tables, year: int) -> "_Split":
        quantities = "mean_party_gap", "democratic_median", "republican_median"
        return cls(*(tables.the(NationalChange, quantity=q, from_year=year) for q in quantities))


def describe_nation(tables: Tables) -> Nation:
    medians = {m: tables.where(NationalFigure, measure=m, has_rosters=True) for m in MEASURES}
    parties = {party: tables.where(NationalParty, party=party) for party in PARTIES}
    years = [row.year for row in parties["democratic"]]
    chambers = max((row.chambers for row in parties["democratic"]), default=0)
    starts = {years[0], years[-1] - 10, tables.last_published} if years else set()
    splits = [_Split.since(tables, year) for year in years[:-1] if year in starts]
    paragraphs = [_split_sentences(tables, split) for split in splits]
    if years and years[-1] < medians["party_gap"][-1].year:
        paragraphs.append(
            f"We cannot tell which party has moved since {years[-1]}: too many of the later "
            "estimates rest on seats and trends alone."
        )
    return Nation(
        headlines={measure: _headline(tables, medians[measure]) for measure in MEASURES},
        paragraphs=paragraphs,
        medians=medians,
        parties=parties,
        shares=Table(
            "How much of the change is each party's",
            f"Averages over the {chambers} chambers with both parties' medians in every year, "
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
            list(map(_split_cells, splits)),
        ),
    )


def _headline(tables: Tables, medians: list[NationalFigure]) -> str:
    first, last = medians[0], medians[-1]
    text = (
        f"{INVENTED * tables.is_sample}In {last.year} {_SUBJECTS[last.measure]} in the median "
        f"state chamber {'was' if last.year < tables.build.built_at.year else 'is'} "
        f"{'an estimated ' * (last.status == 'nowcast')}{fixed(last.value)} points"
        f"{in_range(last.lower_80, last.upper_80)}."
    )
    if change := tables.one(NationalChange, quantity=last.measure, from_year=first.year):
        return f"{text} From {first.year} to {last.year} it {widening(change)}."
    return text


def _split_sentences(tables: Tables, split: _Split) -> str:
    gap, left = split.gap, split.left
    published = ", the last published year," * (gap.from_year == tables.last_published)
    text = (
        f"From {gap.from_year}{published} to {gap.year} the average chamber's gap {widening(gap)}."
    )
    if left.share_of_change is not None:
        return (
            f"{text} The Democrats' move to the left makes up {percent(left.share_of_change)} of "
            f"that{in_range(left.share_lower_80, left.share_upper_80, percent)}, and the "
            "Republicans' move to the right the rest."
        )
    return f"{text} {party_moves({'democratic': left, 'republican': split.right}, gap)}"


def _split_cells(split: _Split) -> list[str]:
    return [
        f"{split.gap.from_year} to {split.gap.year}",
        *(bracketed(move.change, move) for move in (split.gap, split.left, split.right)),
        *(percent(move.share_of_change) for move in (split.left, split.right)),
    ]
