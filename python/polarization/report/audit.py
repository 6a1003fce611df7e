"""The audit: the paper's claim, our verdict on it in each design, and the tables behind them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from polarization.common.reference import CHAMBERS
from polarization.notices import listed
from polarization.report.score_rows import (
    Comparison,
    Correlation,
    Importance,
    ModelSummary,
    PerHead,
    PredictionScore,
    Printed,
    Settings,
)
from polarization.report.tables import Tables
from polarization.report.words import (
    LABELS,
    Finding,
    Table,
    between,
    counted,
    fixed,
    p_value,
    percent,
    signed,
    spelled,
)

_MODELS = {"ols": "OLS", "svm": "the SVM", "ann": "the network"}
_BASELINES = ("mean", "state_mean", "last_value")
_DESIGNS = ("paper_split", "repeated_split", "unseen_state", "next_year")
_MOST_ROWS = 100


@dataclass(frozen=True)
class Audit:
    """The parts that `templates/audit.html` prints."""

    claim: str
    conclusion: str
    verdicts: list[Finding]
    errors: Table
    comparisons: Table
    graded: Table
    per_head: Table
    importance: Table


def describe_audit(tables: Tables) -> Audit:
    verdicts = (_one_split, _random_splits, _unseen_states, _next_year, _score_year, _population)
    return Audit(
        claim=_claim(tables),
        conclusion=_conclusion(tables),
        verdicts=[finding for verdict in verdicts if (finding := verdict(tables))],
        errors=_errors(tables),
        comparisons=_comparisons(tables),
        graded=_graded(tables),
        per_head=_per_head(tables),
        importance=_importance(tables),
    )


def _summary(tables: Tables, design: str, chamber: str, model: str) -> ModelSummary | None:
    return tables.one(ModelSummary, design=design, chamber=chamber, model=model)


def _best(tables: Tables, design: str, chamber: str) -> ModelSummary:
    rows = (tables.the(ModelSummary, design=design, chamber=chamber, model=m) for m in _MODELS)
    return min(rows, key=lambda row: row.pooled_rmse)


def _each(describe: Callable[[str], str]) -> str:
    """Such as "0.21 for houses and 0.20 for senates", or "the SVM for both chambers"."""
    house, senate = map(describe, CHAMBERS)
    return (
        f"{house} for both chambers"
        if house == senate
        else f"{house} for houses and {senate} for senates"
    )


def _error(tables: Tables, design: str, model: str | None = None) -> str:
    """A model's error in each chamber, or by default the best model's."""

    def describe(chamber: str) -> str:
        row = _summary(tables, design, chamber, model) if model else _best(tables, design, chamber)
        return fixed(row.pooled_rmse if row else None)

    return _each(describe)


def _winners(tables: Tables, design: str) -> str:
    return _each(lambda chamber: _MODELS[_best(tables, design, chamber).model])


def _network_wins(tables: Tables, design: str) -> int:
    """In how many of the two chambers the network errs least."""
    return sum(_best(tables, design, chamber).model == "ann" for chamber in CHAMBERS)


def _ranking_verdict(tables: Tables, design: str) -> str:
    return (
        "The paper's ranking does not hold.",
        "The network comes first for one chamber only.",
        "The network comes first, as in the paper.",
    )[_network_wins(tables, design)]


def _baseline_wins(tables: Tables, design: str, baseline: str) -> bool:
    """True if, on the same rows, this baseline clearly beats every model in both chambers."""
    rows = tables.where(Comparison, design=design, model_b=baseline)
    return bool(rows) and all(row.is_significant and row.rmse_difference > 0 for row in rows)


def _beat_the_mean(tables: Tables) -> list[Comparison]:
    rows = tables.where(Comparison, design="unseen_state", model_b="mean")
    return [row for row in rows if row.is_significant and row.rmse_difference < 0]


def _outcome(tables: Tables, design: str, rival: str, chamber: str) -> str:
    found = {"design": design, "chamber": chamber}
    row = tables.one(Comparison, model_a="ann", model_b=rival, **found)
    row = row or tables.the(Comparison, model_a=rival, model_b="ann", **found)
    if not row.is_significant:
        return "too close to call"
    is_lower = (row.rmse_difference < 0) == (row.model_a == "ann")
    return "clearly better" if is_lower else "clearly worse"


def _network(tables: Tables, design: str) -> str:
    """How the paper's favourite does against the mean and against the SVM."""
    mean, svm = (_each(partial(_outcome, tables, design, rival)) for rival in ("mean", "svm"))
    return f" Against the mean, the network is {mean}. Against the SVM, it is {svm}."


def _claim(tables: Tables) -> str:
    def printed(statistic: str, subject: str, chamber: str) -> float:
        row = tables.the(Printed, statistic=statistic, subject=subject, chamber=chamber)
        return row.paper_value

    return (
        "The paper finds that its neural network predicts polarization better than OLS or an SVM, "
        f"with an error of {_each(lambda chamber: fixed(printed('rmse', 'ann', chamber)))}. That "
        f"rests on one split, with {printed('rows', 'validation', 'house'):.0f} rows held out, the "
        "same states on both sides, and no baseline."
    )


def _conclusion(tables: Tables) -> str:
    wins = _network_wins(tables, "repeated_split")
    ranking = (
        "the paper's neural network is not the best model",
        "the paper's neural network is the best model for one chamber only",
        "the paper's neural network is the best model",
    )[wins]
    unseen = (
        "at least one model clearly beats the average on states that it has not seen"
        if _beat_the_mean(tables)
        else "no model clearly beats the average on states that it has not seen"
    )
    data = "On the sample's invented numbers" if tables.is_sample else "On our data"
    favours = [
        f"{name} on {LABELS[design].lower()} for {listed(won)}"
        for design in ("repeated_split", "unseen_state")
        for rival, name in {"mean": "the average", "svm": "the SVM"}.items()
        if (won := [f"{c}s" for c in CHAMBERS if "better" in _outcome(tables, design, rival, c)])
    ]
    favour = f" The network does clearly beat {', and '.join(favours)}." * bool(favours)
    lost = [f"{c}s" for c in CHAMBERS if "worse" in _outcome(tables, "repeated_split", "svm", c)]
    svm = f" On those splits the SVM clearly beats the network for {listed(lost)}." * bool(lost)
    return f"{data}, {ranking} over many random splits, and {unseen}.{svm}{favour}"


def _one_split(tables: Tables) -> Finding:
    return Finding(
        "One split, as in the paper",
        "We hold out a random fifth of the rows, once. The best model is "
        f"{_winners(tables, 'paper_split')}, with an error of {_error(tables, 'paper_split')}. "
        "The paper's own split is unpublished, and one split says little."
        + _network(tables, "paper_split"),
        _ranking_verdict(tables, "paper_split"),
    )


def _random_splits(tables: Tables) -> Finding:
    design = "repeated_split"
    best = {chamber: _best(tables, design, chamber) for chamber in CHAMBERS}
    text = (
        f"We draw {spelled(tables.build.repeated_splits)} such splits. The best model is "
        f"{_winners(tables, design)}. The best model's share of wins "
        f"is {_each(lambda chamber: percent(best[chamber].win_share))}. "
    )
    rows = tables.the(Settings, design="paper_split")
    if rows.network_fit_rows < rows.training_rows:
        text += (
            f"The network learns from {rows.network_fit_rows} rows and the others from "
            f"{rows.training_rows}; on equal rows, that share is "
            f"{_each(lambda chamber: percent(best[chamber].win_share_equal_rows))}. "
        )
    text += f"The best model's error is {_error(tables, design)}."
    if tables.one(ModelSummary, design=design, model="state_mean"):
        text += f" That of each state's own mean is {_error(tables, design, 'state_mean')}."
    if _baseline_wins(tables, design, "state_mean"):
        text += " So a random split rewards a model for recognising states."
    return Finding(
        "Many random splits", text + _network(tables, design), _ranking_verdict(tables, design)
    )


def _unseen_states(tables: Tables) -> Finding:
    winners = [f"{_MODELS[row.model_a]} for {row.chamber}s" for row in _beat_the_mean(tables)]
    return Finding(
        "Unseen states",
        "We hold out each state in turn, so that no model can recognise it. The best model's error "
        f"is {_error(tables, 'unseen_state')}. That of simply guessing the mean is "
        f"{_error(tables, 'unseen_state', 'mean')}.{_network(tables, 'unseen_state')}",
        f"The mean is clearly beaten by {listed(winners)}."
        if winners
        else "No model clearly beats the mean.",
    )


def _next_year(tables: Tables) -> Finding | None:
    design = "next_year"
    if not tables.one(ModelSummary, design=design):
        return None
    folds = _best(tables, design, "house").folds
    return Finding(
        "The next year",
        f"We predict each year from those before it, which gives only {spelled(folds)} "
        f"fold{'s' * (folds > 1)}. The best model's error is {_error(tables, design)}. That of "
        f"repeating the last value is {_error(tables, design, 'last_value')}."
        + _network(tables, design)
        + (
            ""
            if tables.is_sample
            else " A model that uses religion or climate belief is flattered here, because those "
            "series look ahead."
        ),
        "Repeating the last value beats every model."
        if _baseline_wins(tables, design, "last_value")
        else "Repeating the last value does not clearly beat every model.",
    )


def _score_year(tables: Tables) -> Finding | None:
    errors = {(r.chamber, r.model): r.rmse for r in tables.where(PredictionScore)}
    if not all((c, model) in errors for c in CHAMBERS for model in (*_MODELS, "last_value")):
        return None
    best = {c: min(errors[c, model] for model in _MODELS) for c in CHAMBERS}
    wins = sum(errors[c, "last_value"] < best[c] for c in CHAMBERS)
    return Finding(
        f"The predictions for {tables.build.score_year}",
        "We grade them against what was later published. The best model's error is "
        f"{_each(lambda c: fixed(best[c]))}. That of repeating the last published value is "
        f"{_each(lambda c: fixed(errors[c, 'last_value']))}.",
        (
            "The best model beats the last published value.",
            "The last published value does better for one chamber.",
            "The last published value does better than any model.",
        )[wins],
    )


def _population(tables: Tables) -> Finding | None:
    """Only where the models' strongest feature is one of the counts."""
    used = [r for r in tables.where(Correlation) if r.feature in tables.model_inputs]
    strongest = max(used, key=lambda row: abs(row.pearson or 0)).feature
    rows = {r.chamber: r for r in tables.where(PerHead, feature=strongest)}
    if len(rows) < len(CHAMBERS) or any(row.partial_pearson is None for row in rows.values()):
        return None
    is_population = all(
        abs(r.partial_pearson or 0) < abs(r.pearson or 0) / 2 for r in rows.values()
    )
    return Finding(
        "The strongest feature",
        f"“{tables.feature_label(strongest)}” is a count, and so grows with a state's size. Its "
        f"correlation with member distance is {_each(lambda c: fixed(rows[c].pearson))}. With "
        f"population held fixed, it is {_each(lambda c: fixed(rows[c].partial_pearson))}.",
        "It mostly measures population." if is_population else "It is more than population.",
    )


def _errors(tables: Tables) -> Table:
    def cell(row: ModelSummary | None) -> str:
        if row is None or row.win_share is None:
            return fixed(row.pooled_rmse if row else None, 3)
        return f"{fixed(row.pooled_rmse, 3)} ({percent(row.win_share)})"

    models = [*_MODELS, *_BASELINES]
    return Table(
        "Error in each design",
        "Brackets give the share of folds that a model won among the paper's three. The last three "
        "are baselines, which use no features. The state's own mean and the last value are graded "
        "only on the held-out rows for which they exist, and the others on all of them.",
        ["Design", *(LABELS[model] for model in models)],
        [
            [
                f"{LABELS[design]}, {chamber}: "
                f"{counted(_best(tables, design, chamber).folds, 'fold')}",
                *(cell(_summary(tables, design, chamber, model)) for model in models),
            ]
            for design in _DESIGNS
            if tables.one(ModelSummary, design=design)
            for chamber in CHAMBERS
        ],
    )


def _comparisons(tables: Tables) -> Table:
    names = _MODELS | {"mean": "the mean"}
    cells: dict[str, list[str]] = {}
    for design in _DESIGNS:
        for row in tables.where(Comparison, design=design):
            if row.model_b in names:
                pair = f"{LABELS[design]}: {names[row.model_a]} less {names[row.model_b]}"
                cells.setdefault(pair, []).append(
                    f"{signed(row.rmse_difference, 3)}{'*' * row.is_significant} "
                    f"({between(row.lower_95, row.upper_95, 3)})"
                )
    return Table(
        "Does one model err less?",
        "Below zero, the first errs less. Brackets give 95% intervals, from resampling whole "
        "states. * A clear difference: its interval leaves out zero.",
        ["Design and models", *(LABELS[chamber] for chamber in CHAMBERS)],
        [[pair, *both] for pair, both in cells.items()],
    )


def _graded(tables: Tables) -> Table:
    errors = {(r.model, r.chamber): r.rmse for r in tables.where(PredictionScore)}
    models = sorted({model for model, _ in errors}, key=lambda m: (errors.get((m, "house"), 0), m))
    return Table(
        f"The predictions for {tables.build.score_year}, graded",
        "Error against the newest release, which has also revised the scale.",
        ["Model", *(LABELS[chamber] for chamber in CHAMBERS)],
        [[LABELS[m], *(fixed(errors.get((m, c)), 3) for c in CHAMBERS)] for m in models],
    )


def _per_head(tables: Tables) -> Table:
    return Table(
        "Counts, or just population?",
        "The correlation of the paper's two counts with member distance.",
        ["Count", "As counted", "Per head", "Population held fixed"],
        [
            [
                f"{LABELS[row.chamber]}: {tables.feature_label(row.feature)}",
                *map(fixed, (row.pearson, row.per_head_pearson, row.partial_pearson)),
            ]
            for row in tables.where(PerHead)
        ],
    )


def _importance(tables: Tables) -> Table:
    rows = tables.where(Importance, design="unseen_state")
    rises = {(row.chamber, row.feature, row.model): row.rmse_increase for row in rows}
    features = sorted((r for r in rows if r.model == "ols"), key=lambda r: -r.rmse_increase)
    return Table(
        "Which features matter on unseen states?",
        "How much each model's error rises when the feature is shuffled, beside the p-values that "
        "the paper goes by. A clustered p-value allows for a state's years being alike."
        + (f" Only the first {_MOST_ROWS} are shown." if len(features) > _MOST_ROWS else ""),
        ["Feature", *(LABELS[model] for model in _MODELS), "OLS p", "Clustered p"],
        [
            [
                f"{LABELS[row.chamber]}: {tables.feature_label(row.feature)}",
                *(fixed(rises.get((row.chamber, row.feature, model)), 3) for model in _MODELS),
                p_value(row.ols_p_value),
                p_value(row.ols_clustered_p_value),
            ]
            for row in sorted(features[:_MOST_ROWS], key=lambda row: row.chamber)
        ],
    )
