"""The rows that the report reads of the nowcast's tests, and of the study."""

from dataclasses import dataclass

from polarization.report.rows import Row


@dataclass
class Trial(Row):
    """What one design found of one release."""

    design: str
    release: str

    @property
    def is_vintage(self) -> bool:
        return self.design.startswith("vintage")


@dataclass
class MeasureTrial(Trial):
    measure: str


@dataclass
class Ratio(MeasureTrial):
    model: str
    n: int
    rmse: float
    rmse_ratio: float | None
    ratio_lower_95: float | None
    ratio_upper_95: float | None


@dataclass
class Summary(Ratio):
    table = "nowcast_summary"
    graded: str


@dataclass
class EvidenceScore(Ratio):
    table = "nowcast_evidence_scores"
    evidence: str
    coverage_80: float | None
    coverage_95: float | None


@dataclass
class HorizonScore(MeasureTrial):
    table = "nowcast_horizon_scores"
    evidence: str
    horizon: int
    n: int
    rmse: float
    rmse_ratio: float | None
    coverage_80: float | None
    states: int


@dataclass
class Coverage(MeasureTrial):
    table = "nowcast_coverage"
    grouped_by: str
    n: int
    coverage_80: float
    coverage_95: float
    change_coverage_80: float | None
    change_coverage_95: float | None


@dataclass
class RangeCoverage(MeasureTrial):
    table = "range_coverage"
    graded: str
    n: int
    coverage_80: float


@dataclass
class FeatureEffect(MeasureTrial):
    table = "nowcast_feature_effect"
    n: int
    rmse_with: float
    rmse_without: float
    rmse_difference: float
    lower_95: float | None
    upper_95: float | None


@dataclass
class PositionScore(Trial):
    table = "party_position_scores"
    model: str
    party: str
    rmse: float
    rmse_ratio: float | None
    coverage_80: float | None


@dataclass
class VotedScore(Row):
    table = "voted_score_errors"
    group_name: str
    members: int
    guess_rmse: float
    rmse: float
    coverage_80: float


@dataclass
class PastGrade(Row):
    table = "past_estimate_scores"
    version: str
    measure: str
    actual_release: str
    first_year: int
    last_year: int
    n: int
    rmse: float
    last_value_rmse: float | None
    change_rmse: float | None
    no_change_rmse: float | None
    coverage_80: float | None
    coverage_95: float | None
    change_coverage_80: float | None
    change_coverage_95: float | None
    promised: str
    promised_coverage_80: float | None


@dataclass
class Feature(Row):
    table = "features"
    feature: str
    label: str | None
    unit: str | None
    is_model_input: bool | None


@dataclass
class Correlation(Row):
    table = "feature_correlations"
    feature: str
    chamber: str
    pearson: float | None
    spearman: float | None
    is_flagged: bool | None


@dataclass
class PerHead(Row):
    table = "per_head_correlations"
    feature: str
    chamber: str
    pearson: float | None
    per_head_pearson: float | None
    partial_pearson: float | None


@dataclass
class ModelSummary(Row):
    table = "model_summary"
    design: str
    chamber: str
    model: str
    folds: int
    pooled_rmse: float
    median_rmse: float
    rmse_p05: float
    rmse_p95: float
    paper_rmse: float | None
    win_share: float | None
    win_share_equal_rows: float | None


@dataclass
class Comparison(Row):
    table = "model_comparisons"
    design: str
    chamber: str
    model_a: str
    model_b: str
    rmse_difference: float
    lower_95: float | None
    upper_95: float | None
    is_significant: bool


@dataclass
class Settings(Row):
    table = "model_settings"
    design: str
    training_rows: int
    network_fit_rows: int


@dataclass
class Importance(Row):
    table = "feature_importance"
    design: str
    chamber: str
    model: str
    feature: str
    rmse_increase: float
    ols_p_value: float | None
    ols_clustered_p_value: float | None


@dataclass
class Coefficient(Row):
    table = "ols_coefficients"
    chamber: str
    term: str
    p_value: float | None
    clustered_p_value: float | None


@dataclass
class Printed(Row):
    table = "paper_comparison"
    statistic: str
    subject: str
    chamber: str
    paper_value: float
    our_value: float | None


@dataclass
class Prediction(Row):
    table = "survey_predictions"
    state: str
    chamber: str
    model: str
    predicted: float
    is_best_model: bool


@dataclass
class PredictionScore(Row):
    table = "survey_prediction_scores"
    chamber: str
    model: str
    rmse: float
