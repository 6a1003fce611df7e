"""How wrong the estimates have been, in words."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median, mode

from polarization.common.reference import MEASURES
from polarization.notices import listed
from polarization.report.backtests import (
    FEWEST_CASES,
    backtests,
    includes_1,
    name_of,
    our_scores,
    rolling_design,
)
from polarization.report.graded import grade_record, record_table
from polarization.report.own_predictors import about_features, features_table
from polarization.report.rows import Figure
from polarization.report.score_rows import (
    Coverage,
    FeatureEffect,
    HorizonScore,
    PastGrade,
    PositionScore,
    RangeCoverage,
    Summary,
    VotedScore,
)
from polarization.report.tables import Tables
from polarization.report.trust_tables import errors_table, evidence_table, horizons_table
from polarization.report.words import (
    EVIDENCE,
    INVENTED,
    LABELS,
    PARTIES,
    Finding,
    Table,
    capitalized,
    counted,
    fixed,
    percent,
    spelled,
)

# Under this, an 80% range has missed more often than chance would explain.
_ENOUGH_COVERAGE = 0.72


@dataclass(frozen=True)
class Trust:
    """The parts that `templates/trust.html` prints."""

    scale: str
    findings: list[str]
    evidence: list[Finding]
    parts: list[str]
    caveats: list[str]
    tables: list[Table]
    has_stale_scores: bool
    record: list[str]
    record_table: Table
    features: list[str]
    features_table: Table


def describe_trust(tables: Tables) -> Trust:
    recorded = () if tables.is_open else MEASURES
    grades = [r for m in recorded for r in tables.where(PastGrade, measure=m)]
    effects = backtests(tables, FeatureEffect)
    today = _today(tables)
    horizons = [ahead for kind in today if kind != "projection" for ahead in today[kind]]
    furthest = max((ahead for each in today.values() for ahead in each), default=0)
    return Trust(
        scale=_scale(tables),
        has_stale_scores=any(row.design.endswith("_stale") for row in our_scores(tables)),
        findings=_findings(tables, mode(horizons or [1])),
        evidence=[_about_evidence(tables, e, today[e]) for e in EVIDENCE if e in today],
        parts=[text for part in (_ranks, _parties, _voted) if (text := part(tables))],
        caveats=_caveats(tables, mode(horizons or [1])),
        tables=[
            horizons_table(tables, min(max(furthest, 4), 8)),
            errors_table(tables),
            evidence_table(tables),
        ],
        record=grade_record(tables, grades),
        record_table=record_table(grades),
        features=[about_features(tables, row) for row in effects[:1]],
        features_table=features_table(effects),
    )


def _scale(tables: Tables) -> str:
    gaps = [
        row.value for row in tables.where(Figure, measure="party_gap", year=tables.last_published)
    ]
    return (
        f"{INVENTED * tables.is_sample}In {tables.last_published} the chambers' gaps ran from "
        f"{fixed(min(gaps))} to {fixed(max(gaps))} points, and the middle one was "
        f"{fixed(median(gaps))}."
    )


def _graded(rows: list[Summary]) -> str:
    """Which tests these rows of `nowcast_summary` are, with each test named once."""
    subjects = defaultdict(list)
    for row in rows:
        change = "change in " if row.graded == "change" else ""
        subjects[name_of(row)].append(f"the {change}{LABELS[row.measure].lower()}")
    return "; and ".join(f"{listed(what)} in the {test}" for test, what in subjects.items())


def _today(tables: Tables) -> dict[str, list[int]]:
    """By evidence, how many years past the last published one the briefs' figures lie."""
    horizons = defaultdict(list)
    for key in tables.names:
        series = tables.series[*key, "party_gap"]
        origin = max(year for year in series if series[year].status == "published")
        for year in {tables.lead(*key).year, max(series)} - {origin}:
            horizons[series[year].evidence or "seats"].append(year - origin)
    return dict(horizons)


def _years(count: int) -> str:
    return f"{spelled(count)} year{'s' * (count != 1)}"


def _graded_at(row: HorizonScore | PositionScore) -> str:
    """Our typical miss beside the naive one, and how often the range held."""
    naive = row.rmse_ratio and (
        f", against {fixed(row.rmse / row.rmse_ratio)} for repeating the last published value"
    )
    return (
        f"by {fixed(row.rmse)} points{naive or ''}, and the 80% range held "
        f"{percent(row.coverage_80)} of the time"
    )


def _tests(tables: Tables, evidence: str) -> list[HorizonScore]:
    rows = backtests(tables, HorizonScore, measure="party_gap", evidence=evidence)
    return [row for row in rows if row.n >= FEWEST_CASES]


def _findings(tables: Tables, horizon: int) -> list[str]:
    """`horizon` is that of most of today's estimates."""
    tests = [row for row in _tests(tables, "all") if row.horizon <= horizon]
    # Each test's rows are in order of horizon, so that its furthest is kept.
    furthest = {(row.design, row.release): row for row in tests}.values()
    lede = f"Today's estimates lie {_years(horizon)} past the last published one."
    if not any(row.status == "nowcast" for row in tables.rankings.values()):
        lede = "The briefs in this report lead with published figures."
    followed = {row.release for kind in ("votes", "roster") for row in _tests(tables, kind)}
    vintages = [row for row in furthest if row.is_vintage]
    if vintages and (first := vintages[0]).release in followed:
        vintages.remove(first)
        hidden = ", hid its newest scores of members, as we lack them today," * (
            first.design == "vintage_stale"
        )
        lede += (
            f" In the test most like them, we started from release {first.release}{hidden} and "
            f"were graded on the newest. {capitalized(_years(first.horizon))} on, we typically "
            f"missed the party gap of its {first.n} chambers {_graded_at(first)}."
        )
    within = [
        f"{'Our backtest does not reach as far as today. ' * (row.horizon < horizon)}In the "
        f"{name_of(row)}, {_years(row.horizon)} on, we typically missed a chamber's party gap "
        f"{_graded_at(row)}. It stays within one release, so it sees no revision and flatters us. "
        "Today's ranges are wider than its ranges."
        for row in furthest
        if row.design == rolling_design(tables)
    ]
    others = [
        f"In the {name_of(row)}{', on seats alone' * (row.release not in followed)}, "
        f"{_years(row.horizon)} on, we missed {_graded_at(row)}."
        for row in vintages
    ]
    if not any(row.is_vintage for row in furthest):
        others = ["We could not test ranges like today's, which takes two releases."]
    return [INVENTED * tables.is_sample + lede, *within, *filter(None, [" ".join(others)])]


def _about_evidence(tables: Tables, evidence: str, horizons: list[int]) -> Finding:
    horizon = mode(horizons)
    title = f"{LABELS[evidence]}: {counted(len(horizons), 'chamber')}"
    tests = [row for row in _tests(tables, evidence) if row.horizon == horizon]
    if not tests:
        text = f"{EVIDENCE[evidence]} Too few past cases were like these, so we quote no accuracy."
        return Finding(title, text, f"Untested {_years(horizon)} on.")
    first = tests[0]
    rest = [row for row in tests[1:] if row.is_vintage or row.design == rolling_design(tables)]
    text = " ".join(
        f"Over {row.n:,} such cases in {counted(row.states, 'state')}, in the {name_of(row)}, we "
        f"missed {_graded_at(row)}."
        for row in (first, *rest)
    )
    before = ", before revisions" * (not first.is_vintage)
    verdict = f"A typical miss of {fixed(first.rmse)} points {_years(horizon)} on{before}."
    return Finding(title, f"{EVIDENCE[evidence]} {text}", verdict)


def _ranks(tables: Tables) -> str:
    rows = backtests(tables, RangeCoverage, measure="party_gap", graded="rank")
    held = [f"{percent(row.coverage_80)} of the time in the {name_of(row)}" for row in rows]
    return f"The 80% range of a chamber's rank held {listed(held)}." if held else ""


def _parties(tables: Tables) -> str:
    rows = tables.where(PositionScore, design=rolling_design(tables), model="nowcast")
    return " ".join(
        f"We typically missed the median {PARTIES[row.party]} {_graded_at(row)}."
        for row in rows
        if row.party in PARTIES
    )


def _voted(tables: Tables) -> str:
    timings = {
        "scored after the votes": "Where the published score drew on the same years",
        "scored before the votes": "Where the published score came from earlier years",
    }
    grades = [
        f"{where} ({counted(row.members, 'member')}), we typically missed it by {fixed(row.rmse)}, "
        f"against {fixed(row.guess_rmse)} for a guess from party and seat, and our 80% range held "
        f"{percent(row.coverage_80)} of the time."
        for timing, where in timings.items()
        for row in tables.where(VotedScore, group_name=timing)
    ]
    if not grades:
        return ""
    states = [r for r in tables.where(VotedScore) if r.group_name in tables.state_names]
    return (
        f"In {counted(len(states), 'state')} we also hide members' published scores, and score "
        f"those members from their votes. {' '.join(grades)}"
    )


def _caveats(tables: Tables, horizon: int) -> list[str]:
    caveats = []
    if unclear := [row for row in our_scores(tables) if includes_1(row)]:
        caveats.append(
            f"We have not clearly beaten the last published value for {_graded(unclear)}. There, "
            "the 95% interval for our miss as a share of its miss includes 1."
        )
    clear = [row for row in our_scores(tables) if not includes_1(row)]
    if worse := [row for row in clear if (row.rmse_ratio or 0) > 1]:
        caveats.append(f"We did worse than the last published value for {_graded(worse)}.")
    for row in backtests(tables, Coverage, grouped_by="all"):
        if row.n >= FEWEST_CASES and row.coverage_80 < _ENOUGH_COVERAGE:
            caveats.append(
                f"In the {name_of(row)}, the ranges of the {LABELS[row.measure].lower()} were too "
                f"narrow: the 80% range held {percent(row.coverage_80)} of the time."
            )
    for far in backtests(tables, HorizonScore, evidence="all", horizon=horizon):
        is_narrow = far.n >= FEWEST_CASES and (far.coverage_80 or 0) < _ENOUGH_COVERAGE
        if is_narrow and far.design == rolling_design(tables):
            caveats.append(
                f"{capitalized(_years(horizon))} on in the {name_of(far)}, the 80% range of the "
                f"{LABELS[far.measure].lower()} held only {percent(far.coverage_80)} of the time."
            )
    for change in backtests(tables, RangeCoverage, graded="change"):
        if change.n >= FEWEST_CASES and change.coverage_80 < _ENOUGH_COVERAGE:
            caveats.append(
                f"In the {name_of(change)}, the 80% range of a change in the "
                f"{LABELS[change.measure].lower()} held only {percent(change.coverage_80)} of the "
                "time."
            )
    caveats.append(
        "A state's errors last for years, so the ranges hold on average, and not in every state."
    )
    caveats.append(
        "The backtests look ahead, and so flatter us. The history that they start from is already "
        "revised, the method was chosen with those years in view, and every test is given today's "
        "election calendar."
        + (
            " Returning members' scores were fitted on votes that they cast later, and a party "
            "that a roster gets wrong for one year is put right from the next."
            if tables.member_release
            else ""
        )
    )
    return caveats
