"""How wrong the estimates have been, in words."""

from collections import defaultdict
from itertools import accumulate
from statistics import mode

from polarization.common.reference import MEASURES
from polarization.notices import listed
from polarization.report.backtests import (
    FEWEST_CASES,
    backtests,
    includes_1,
    main_backtest,
    name_of,
    our_scores,
)
from polarization.report.graded import grade_record, record_table
from polarization.report.own_predictors import about_features, features_table
from polarization.report.tables import Row, Tables
from polarization.report.trust_tables import errors_table, evidence_table, horizons_table
from polarization.report.words import (
    EVIDENCE,
    INVENTED,
    LABELS,
    PARTIES,
    Finding,
    counted,
    fixed,
    percent,
    spelled,
)

# Under this, an 80% range has missed more often than chance would explain.
_ENOUGH_COVERAGE = 0.72


def describe_trust(tables: Tables) -> Row:
    """The parts that `templates/trust.html` prints."""
    recorded = () if tables.is_open else MEASURES
    grades = [r for m in recorded for r in tables.where("past_estimate_scores", measure=m)]
    effects = backtests(tables, "nowcast_feature_effect")
    today = _today(tables)
    horizons = [ahead for kind in today if kind != "projection" for ahead in today[kind]]
    furthest = max((ahead for each in today.values() for ahead in each), default=0)
    return Row(
        findings=_findings(tables, mode(horizons or [1])),
        evidence=[_about_evidence(tables, e, today[e]) for e in EVIDENCE if e in today],
        parts=[text for part in (_ranks, _parties, _voted) if (text := part(tables))],
        caveats=_caveats(tables),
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


def _graded(rows: list[Row]) -> str:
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
            horizons[series[year].evidence].append(year - origin)
    return dict(horizons)


def _years(count: int) -> str:
    return f"{spelled(count)} year{'s' * (count != 1)}"


def _graded_at(row: Row) -> str:
    """Our typical miss beside the naive one, and how often the range held."""
    naive = row.rmse_ratio and (
        f", against {fixed(row.rmse / row.rmse_ratio)} for repeating the last published value"
    )
    return (
        f"by {fixed(row.rmse)} points{naive or ''}, and the 80% range held "
        f"{percent(row.coverage_80)} of the time"
    )


def _tests(tables: Tables, evidence: str) -> list[Row]:
    rows = backtests(tables, "nowcast_horizon_scores", measure="party_gap", evidence=evidence)
    return [row for row in rows if row.n >= FEWEST_CASES]


def _findings(tables: Tables, horizon: int) -> list[str]:
    """`horizon` is that of most of today's estimates."""
    tests = [row for row in _tests(tables, "all") if row.horizon <= horizon]
    # Each test's rows are in order of horizon, so that its furthest is kept.
    furthest = {(row.design, row.release): row for row in tests}.values()
    lede = f"Today's estimates lie {_years(horizon)} past the last published one."
    if not any(row.status == "nowcast" for row in tables.rankings.values()):
        lede = "The briefs in this report lead with published figures."
    for row in furthest:
        if row.design == main_backtest(tables):
            limit = "Our backtest does not reach that far. " * (row.horizon < horizon)
            lede += (
                f" {limit}Tested on past years, {_years(row.horizon)} on, we typically missed a "
                f"chamber's party gap {_graded_at(row)}."
            )
    followed = {row.release for kind in ("votes", "roster") for row in _tests(tables, kind)}
    harder = [
        f"From release {row.release}{' and seats alone' * (row.release not in followed)}, "
        f"{_years(row.horizon)} on, we missed {_graded_at(row)}."
        for row in furthest
        if row.design == "vintage"
    ]
    return [
        INVENTED * tables.is_sample + lede,
        "That backtest stays within one release. Today's ranges are wider than its ranges, as they "
        "also allow for the publishers' revisions. "
        + (
            "The test of such ranges starts from an older release and is graded on the newest. "
            + " ".join(harder)
            if harder
            else "We could not test such ranges, which takes an older release and a newer one."
        ),
    ]


def _about_evidence(tables: Tables, evidence: str, horizons: list[int]) -> Finding:
    horizon = mode(horizons)
    title = f"{LABELS[evidence]}: {counted(len(horizons), 'chamber')}"
    tests = [row for row in _tests(tables, evidence) if row.horizon == horizon]
    if not tests:
        text = f"{EVIDENCE[evidence]} Too few past cases were like these, so we quote no accuracy."
        return Finding(title, text, f"Untested {_years(horizon)} on.")
    shown = [tests[0], *(row for row in tests[1:] if row.design == "vintage")]
    text = " ".join(
        f"Over {row.n:,} such cases in the {name_of(row)}, we missed {_graded_at(row)}."
        for row in shown
    )
    before = ", before revisions" * (tests[0].design != "vintage")
    verdict = f"A typical miss of {fixed(tests[0].rmse)} points {_years(horizon)} on{before}."
    return Finding(title, f"{EVIDENCE[evidence]} {text}", verdict)


def _ranks(tables: Tables) -> str:
    rows = backtests(tables, "range_coverage", measure="party_gap", graded="rank")
    held = [f"{percent(row.coverage_80)} of the time in the {name_of(row)}" for row in rows]
    return f"The 80% range of a chamber's rank held {listed(held)}." if held else ""


def _parties(tables: Tables) -> str:
    rows = tables.where("party_position_scores", design=main_backtest(tables), model="nowcast")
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
        for row in tables.where("voted_score_errors", group_name=timing)
    ]
    if not grades:
        return ""
    states = [r for r in tables.where("voted_score_errors") if r.group_name in tables.state_names]
    states.sort(key=lambda state: -state.n)
    # The fewest states that give most of the cases.
    totals = list(accumulate(state.n for state in states))
    most = states[: sum(total <= totals[-1] / 2 for total in totals) + 1]
    return (
        "We also hide members' published scores, and score those members from their votes. "
        f"{' '.join(grades)} Most of these cases are from "
        f"{listed(tables.state_names[state.group_name] for state in most)}."
    )


def _caveats(tables: Tables) -> list[str]:
    caveats = []
    for measure in MEASURES:
        rows = tables.where("chamber_cautions", kind="poor_coverage", measure=measure)
        if poor := sorted({tables.state_names[row.state] for row in rows}):
            caveats.append(
                f"For the {LABELS[measure].lower()}, the backtest's 80% ranges held poorly in "
                f"{listed(poor)}. Their briefs say how often."
            )
    if unclear := [row for row in our_scores(tables) if includes_1(row)]:
        caveats.append(
            f"We have not clearly beaten the last published value for {_graded(unclear)}. There, "
            "the 95% interval for our miss as a share of its miss includes 1."
        )
    if worse := [row for row in our_scores(tables) if not includes_1(row) and row.rmse_ratio > 1]:
        caveats.append(f"We did worse than the last published value for {_graded(worse)}.")
    for row in backtests(tables, "nowcast_coverage", grouped_by="all"):
        if row.n >= FEWEST_CASES and row.coverage_80 < _ENOUGH_COVERAGE:
            caveats.append(
                f"In the {name_of(row)}, the ranges of the {LABELS[row.measure].lower()} were too "
                f"narrow: the 80% range held {percent(row.coverage_80)} of the time."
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
