"""The chamber model's error with each group of inputs left out, and with the survey features."""

import pandas as pd

from measuring import real, report
from polarization.nowcast.chamber_model import estimate_past

CASES = real(
    """from intermediate.int_nowcast_cases
    where release = (select nowcast_release from build_info) and known_in is not null
    order by all"""
)
SURVEYS = real(
    """pivot (
        select state, year as origin_year, feature,
            (value - avg(value) over peers) / stddev(value) over peers as score
        from feature_values where feature in (from intermediate.int_study_features)
        window peers as (partition by feature, year)
    ) on feature using max(score)"""
).dropna()


def ratios(name: str, cases: pd.DataFrame, origins: range) -> dict[str, object]:
    """RMSE as a share of last_value's, at horizons 1 to 4."""
    row: dict[str, object] = {"inputs": name, "origins": f"{origins[0]}-{origins[-1]}"}
    due = cases.assign(made_in=cases.made_in.where(cases.made_in.isin(origins), 0))
    due = due.merge(estimate_past(due, pd.DataFrame())).query("made_in > 0 and horizon <= 4")
    for measure, own in due.groupby("measure"):
        ours, last = (
            ((own[name] - own.actual) ** 2).sum() for name in ("predicted", "origin_value")
        )
        row[measure] = round((ours / last) ** 0.5, 3)
    return row


every_origin = range(2010, CASES.origin_year.max() + 1)
groups = dict.fromkeys(name.split("__")[0] for name in CASES if name.startswith("x_"))
trials = [("all", CASES, every_origin)]
trials += [
    (
        f"without {group[2:]}",
        CASES.drop(columns=CASES.filter(like=f"{group}__").columns),
        every_origin,
    )
    for group in groups
]
# The first survey year has no earlier one to learn from.
survey_origins = range(SURVEYS.origin_year.min() + 1, SURVEYS.origin_year.max() + 1)
surveyed = CASES[["state", "origin_year"]].merge(SURVEYS, how="left").iloc[:, 2:]
with_surveys = CASES.join(surveyed.mul(CASES.elections, axis=0).add_prefix("x_survey__"))
trials += [
    ("all", CASES, survey_origins),
    ("with the survey features", with_surveys, survey_origins),
]
report("chamber_inputs", [ratios(*trial) for trial in trials])
