"""A chamber's brief: the figures and sentences that both the page and `polarization show` print."""

from dataclasses import dataclass
from statistics import median

from polarization.notices import listed
from polarization.report.changes import party_moves, widening
from polarization.report.rows import Bounds, ChamberChange, Figure, Ranking
from polarization.report.tables import Tables
from polarization.report.words import (
    EVIDENCE,
    INVENTED,
    LABELS,
    NOUNS,
    PARTIES,
    Table,
    bracketed,
    counted,
    dated,
    fixed,
    in_range,
    ordinal,
    signed,
    year_runs,
)
from polarization.sources import election_calendar

_WHO = {
    "party_gap": "the median Democrat and the median Republican in the {name} {are} {value} apart",
    "member_distance": "two members of the {name} {are}, on average, {value} apart",
}
_PEERS = {"house": "lower chambers", "senate": "state senates"}

# The changes over one span of years, by quantity.
Span = dict[str, ChamberChange]


@dataclass(frozen=True)
class Brief:
    """A fact is a label, a figure and a line under it. `gaps` says what the series lacks."""

    facts: list[tuple[str, str, str]]
    paragraphs: list[str]
    cautions: list[str]
    table: Table | None
    projection: str
    gaps: str


def write_brief(tables: Tables, state: str, chamber: str, measure: str = "party_gap") -> Brief:
    row, series = tables.lead(state, chamber, measure), tables.series[state, chamber, measure]
    changes = _changes(tables, row)
    facts, table = [], None
    if absent := tables.cautions(row, "no_party"):
        name = tables.names[state, chamber]
        has = _tense(tables, row, "had", "has", "will have")
        paragraphs = [f"In {row.year} the {name} {has} {absent[0].label}, and so no party gap."]
    else:
        facts, table = _facts(tables, row, changes), _table(tables, row, changes)
        paragraphs = [f"{_level(tables, row)} {_rank(tables, row)}"]
        paragraphs += [_change(tables, row, longest) for longest in changes[-1:]]
    paragraphs[0] = INVENTED * tables.is_sample + paragraphs[0]
    if seats := tables.seats.get((state, chamber, row.year)):
        rest = [counted(seats.others, "other")] if seats.others else []
        rest += [f"{seats.open_seats} open"] if seats.open_seats else []
        more = f"and {', '.join(rest)}" if rest else ""
        facts.append(("Seats", f"{seats.democrats} D, {seats.republicans} R", more))
    paragraphs[-1] += _outdated(tables, row)
    return Brief(
        facts,
        paragraphs,
        [caution.caution for caution in tables.cautions(row)],
        table,
        _projection(tables, series[max(series)], row),
        _gaps(tables, [earlier for earlier in series.values() if earlier.year < row.year]),
    )


def write_year(tables: Tables, row: Figure) -> str:
    """A line on any one year of a series."""
    name = f"{LABELS[row.measure].lower()} for {row.year}"
    if tables.cautions(row, "no_party"):
        text = f"There is no {name}."
    else:
        whose = "The published" if row.status == "published" else "Our estimate of the"
        text = f"{whose} {name} is {fixed(row.value)} points{in_range(row.lower_80, row.upper_80)}."
    if seats := tables.seats.get((row.state, row.chamber, row.year)):
        parts = [counted(seats.democrats, "Democrat"), counted(seats.republicans, "Republican")]
        if seats.others:
            parts.append(counted(seats.others, "independent or third-party member"))
        text += f" The seats {_tense(tables, row)} held by {listed(parts)}."
        if seats.open_seats:
            text += f" Vacant or undecided: {seats.open_seats}."
    return text


def _outdated(tables: Tables, row: Figure) -> str:
    """What to add if the chamber has voted since its roster was drawn up."""
    today = tables.build.built_at.date()
    held = election_calendar.held(row.state, row.chamber, row.year, today.year + 1)
    days = [day for day in map(election_calendar.day, held) if (row.as_of or today) <= day < today]
    return "".join(
        f" The roster is from before the election of {day:%B %Y}, and does not show its winners."
        for day in days[:1]
    )


def _evidence(tables: Tables, row: Figure) -> str:
    members = tables.members.get((row.state, row.chamber), [])
    new = [member.basis for member in members if member.basis != "published"]
    if row.evidence not in ("votes", "roster") or not new:
        return EVIDENCE[row.evidence or "seats"]
    return (
        f"Of the {len(new)} members with no published score, we score {new.count('votes')} from "
        f"their votes{', and infer the rest from party, seat and any votes' * ('none' in new)}."
    )


def _tense(tables: Tables, row: Figure, *forms: str) -> str:
    """The past, present or future form, as of the build."""
    now = tables.build.built_at.year
    return (forms or ("were", "are", "will be"))[(row.year >= now) + (row.year > now)]


def _changes(tables: Tables, row: Figure) -> list[Span]:
    """Each span's changes in the measure and the parties' medians, the shortest span first."""
    series, spans = tables.series[row.state, row.chamber, row.measure], {}
    # An estimate from seats alone shares its change between the parties by a rule.
    quantities = [row.measure, *(f"{p}_median" for p in PARTIES if row.evidence != "seats")]
    for span in ("since_published", "ten_years"):
        found = {q: tables.changes.get((row.state, row.chamber, q, span)) for q in quantities}
        own = found[row.measure]
        if own and not tables.cautions(series[own.from_year], "no_party"):
            spans[own.from_year] = {quantity: each for quantity, each in found.items() if each}
    return [spans[year] for year in sorted(spans, reverse=True)]


def _peers(tables: Tables, row: Figure) -> list[Ranking]:
    return tables.where(Ranking, chamber=row.chamber, measure=row.measure)


def _facts(tables: Tables, row: Figure, changes: list[Span]) -> list[tuple[str, str, str]]:
    def kind(figure: Bounds) -> str:
        return "points, published" if figure.lower_80 is None else "points, estimated"

    rank = tables.rankings[row.state, row.chamber, row.measure].rank
    return [
        (f"{NOUNS[row.measure].title()} in {row.year}", fixed(row.value), kind(row)),
        ("Rank", ordinal(rank), f"of {len(_peers(tables, row))}"),
        *(
            (f"Since {change.from_year}", signed(change.change), kind(change))
            for change in (span[row.measure] for span in changes[-1:])
        ),
    ]


def _level(tables: Tables, row: Figure) -> str:
    sentence = _WHO[row.measure].format(
        name=tables.names[row.state, row.chamber],
        are=_tense(tables, row),
        value=f"{'' if row.status == 'published' else 'an estimated '}{fixed(row.value)} points",
    )
    day = row.as_of if row.status == "nowcast" else None
    roster = f", going by its roster for {dated(day)}" if day else ""
    return f"In {row.year} {sentence}{in_range(row.lower_80, row.upper_80)}{roster}."


def _rank(tables: Tables, row: Figure) -> str:
    own, peers = tables.rankings[row.state, row.chamber, row.measure], _peers(tables, row)
    joint = "joint " * (sum(peer.rank == own.rank for peer in peers) > 1)
    each = ", each in its latest year" * any(peer.year != row.year for peer in peers)
    return (
        f"That {_tense(tables, row, 'ranked', 'ranks', 'ranks')} {joint}{ordinal(own.rank)} of the "
        f"{len(peers)} {_PEERS[row.chamber]}{each}, counting from the widest"
        f"{in_range(own.rank_lower_80, own.rank_upper_80, ordinal)}."
    )


def _change(tables: Tables, row: Figure, changes: Span) -> str:
    own, will_have = changes[row.measure], _tense(tables, row, "", "", "will have ")
    text = (
        f"From {own.from_year} to {row.year} the {NOUNS[row.measure]} {widening(own, will_have)}."
    )
    moves = {party: changes[key] for party in PARTIES if (key := f"{party}_median") in changes}
    if len(moves) < len(PARTIES):
        return f"{text} We cannot tell which party moved."
    # The parties' moves add up to the change in the gap, but not to that in the distance.
    return f"{text} {party_moves(moves, own if row.measure == 'party_gap' else None, will_have)}"


def _table(tables: Tables, row: Figure, changes: list[Span]) -> Table:
    def line(label: str, quantity: str, level: str) -> list[str]:
        moves = (span.get(quantity) for span in changes)
        return [label, level, *(bracketed(m.change, m) if m else fixed(None) for m in moves)]

    rows = [line(LABELS[row.measure], row.measure, bracketed(row.value, row, fixed))]
    for party, name in PARTIES.items():
        own = tables.positions.get((row.state, row.chamber, party), {}).get(row.year)
        if own and row.evidence != "seats":
            rows.append(
                line(f"Median {name}", f"{party}_median", bracketed(own.median, own, fixed))
            )
    typical = fixed(median(peer.value for peer in _peers(tables, row)))
    series = tables.series[row.state, row.chamber, row.measure].values()
    published = max(each.year for each in series if each.status == "published")
    return Table(
        "",
        "Points, with 80% ranges. Below zero is to the left. The median "
        f"{NOUNS[row.measure]} among {_PEERS[row.chamber]} is {typical}. "
        + (
            f"The last published year is {published}. {_evidence(tables, row)}"
            if row.status == "nowcast"
            else f"The figure is {row.status}, on the scale of release {row.release}."
        ),
        [
            tables.names[row.state, row.chamber],
            str(row.year),
            *(f"Since {span[row.measure].from_year}" for span in changes),
        ],
        rows,
    )


def _projection(tables: Tables, row: Figure, lead: Figure) -> str:
    if row is lead or tables.cautions(row, "no_party"):
        return ""
    text = (
        f"{INVENTED * tables.is_sample}We have no roster for {row.year}. Projected from "
        f"{lead.year}, the {NOUNS[row.measure]} would be {fixed(row.value)} points"
        f"{in_range(row.lower_80, row.upper_80)}."
    )
    return " ".join([text, *(caution.caution for caution in tables.cautions(row, "untested"))])


def _gaps(tables: Tables, earlier: list[Figure]) -> str:
    sentences = {
        "no_party": "One party held no seat in {}.",
        "filled": "Nothing is published for {}, which we filled from the years on either side.",
        "supplied_seats": "The seats for {} were supplied by the user.",
    }
    years = {kind: [r.year for r in earlier if tables.cautions(r, kind)] for kind in sentences}
    # Nothing is drawn for a year with one party, whatever stands in for it in the tables.
    years["filled"] = [year for year in years["filled"] if year not in years["no_party"]]
    return " ".join(sentences[kind].format(year_runs(years[kind])) for kind in years if years[kind])
