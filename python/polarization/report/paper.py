"""The paper's tables beside ours, and what may be said of the likeness."""

from dataclasses import dataclass

from polarization.common.reference import CHAMBERS
from polarization.notices import listed
from polarization.report.score_rows import Correlation, ModelSummary, Printed
from polarization.report.tables import Tables
from polarization.report.words import LABELS, Table, capitalized, fixed, p_value, spelled

_PAPER_ROWS = ("2018-07", "2013, 2014, 2015, 2016")
# Rounding and later corrections to a source move a correlation by less than this.
_SAME_CORRELATION = 0.06
_MOST_ROWS = 100


@dataclass(frozen=True)
class Paper:
    """The parts that `templates/paper.html` prints."""

    title: str
    departures: list[str]
    likeness: str
    errors: Table
    wilcoxon: Table
    correlations: Table
    counts: Table


def describe_paper(tables: Tables) -> Paper:
    build = tables.build
    has_its_rows = (build.study_release, build.study_years) == _PAPER_ROWS
    title, departures = "The paper, reproduced", []
    if tables.is_sample:
        title += " on invented numbers"
        departures.append("the sample's invented numbers")
    if not has_its_rows:
        title = "The paper's method, on other rows"
        departures.append("other rows")
    if build.feature_set != "paper":
        title = "The paper's method, with other features"
        departures.append("other features")
    return Paper(
        title=title,
        departures=departures,
        likeness=_likeness(tables) if has_its_rows and not tables.is_sample else "",
        errors=_errors(tables),
        wilcoxon=_wilcoxon(tables),
        correlations=_correlations(tables),
        counts=_counts(tables),
    )


def _printed(
    tables: Tables, statistic: str, subject: str, chamber: str
) -> tuple[float | None, float | None]:
    """The paper's value and ours."""
    row = tables.one(Printed, statistic=statistic, subject=subject, chamber=chamber)
    return (row.paper_value, row.our_value) if row else (None, None)


def _likeness(tables: Tables) -> str:
    rows = [r for r in tables.where(Printed, statistic="pearson") if r.our_value]
    features = {row.feature for row in tables.where(Correlation)}
    compared = {row.subject for row in rows} & features
    apart = {r.subject for r in rows if abs((r.our_value or 0) - r.paper_value) > _SAME_CORRELATION}
    text = (
        f"{capitalized(spelled(len(compared - apart)))} of its {spelled(len(compared))} features "
        f"correlate with member distance as the paper says, to within {_SAME_CORRELATION}."
    )
    if not apart:
        return text
    names = listed(f"“{tables.feature_label(feature)}”" for feature in sorted(apart))
    return (
        f"{text} For {names} our correlations differ from the paper's. The difference is "
        "unexplained, and we have not tuned it away."
    )


def _errors(tables: Tables) -> Table:
    rows = tables.where(Printed, statistic="rmse")

    def guessing(chamber: str) -> float:
        return tables.the(
            ModelSummary, design="paper_split", chamber=chamber, model="mean"
        ).pooled_rmse

    return Table(
        "Table 1. Error on the held-out rows",
        "Root mean squared error, beside that of guessing the training rows' mean.",
        ["Model", "Paper", "Ours", "The mean"],
        [
            [
                f"{LABELS[row.chamber]}: {LABELS[row.subject]}",
                *(fixed(v, 3) for v in (row.paper_value, row.our_value, guessing(row.chamber))),
            ]
            for row in sorted(rows, key=lambda row: (row.chamber, -row.paper_value))
        ],
    )


def _wilcoxon(tables: Tables) -> Table:
    tests = tables.where(Printed, statistic="wilcoxon_statistic")
    rows = []
    for test in sorted(tests, key=lambda row: (row.chamber, row.subject)):
        paper_p, our_p = _printed(tables, "wilcoxon_p_value", test.subject, test.chamber)
        models = " and ".join(LABELS[model] for model in test.subject.split("-"))
        rows.append(
            [
                f"{LABELS[test.chamber]}: {models}",
                *(fixed(test.paper_value, 0), p_value(paper_p)),
                *(fixed(test.our_value, 0), p_value(our_p)),
            ]
        )
    return Table(
        "Table 2. Wilcoxon tests",
        "They ask whether one model predicts higher than another, not whether it errs less.",
        ["Models", "Paper W", "Paper p", "Our W", "Our p"],
        rows,
    )


def _counts(tables: Tables) -> Table:
    subjects = {"flagged": "Flagged", "selected": "Selected", "flagged_and_selected": "Both"}
    return Table(
        "How many features are flagged, and how many selected",
        "Ours are counted among the 15 built-in features. We select one whose correlation is at "
        f"least {tables.build.min_correlation} in size in either chamber, and it then counts "
        "for both.",
        ["Features", "House", "House, paper", "Senate", "Senate, paper"],
        [
            [label]
            + [
                fixed(count, 0)
                for row in tables.where(Printed, statistic="features", subject=subject)
                for count in (row.our_value, row.paper_value)
            ]
            for subject, label in subjects.items()
        ],
    )


def _correlations(tables: Tables) -> Table:
    found = {(r.feature, r.chamber): r.pearson for r in tables.where(Correlation)}
    features = sorted(
        {feature for feature, _ in found},
        key=lambda f: (f not in tables.model_inputs, -abs(found.get((f, "senate")) or 0), f),
    )
    return Table(
        "Each feature's correlation with member distance",
        "Pearson's r. The last column says whether this build's models use the feature."
        + (f" Only the first {_MOST_ROWS} are shown." if len(features) > _MOST_ROWS else ""),
        ["Feature", "House", "House, paper", "Senate", "Senate, paper", "In the models"],
        [
            [
                tables.feature_label(feature),
                *(
                    fixed(value, 3)
                    for c in CHAMBERS
                    for value in (
                        found.get((feature, c)),
                        _printed(tables, "pearson", feature, c)[0],
                    )
                ),
                "yes" if feature in tables.model_inputs else "no",
            ]
            for feature in features[:_MOST_ROWS]
        ],
    )
