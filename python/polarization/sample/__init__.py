"""The sample's seeds: real state names, invented numbers. Run this package to write them again.

Two signals are planted for the tests to find. A chamber's level rises with `pct_climate_belief`
and falls with `pct_disability`; and it moves at elections, at a pace of its own and with its seats.
In a few states the seats and the scores follow instead from invented members.
"""

import hashlib
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import foldnorm, norm

from polarization.common.reference import SIDES, seed
from polarization.sample import members, votes
from polarization.sources.chambers import KEY, NONPARTISAN, count_seats

_SEED = 2020
_YEARS = np.arange(1996, 2027)
# Each release's last year, and the spread of what it gets wrong about a party.
_RELEASES = {"2018-07": (2016, 0.04), "2025-01": (2022, 0.0)}
# Feature: its mean, its spread between states, its yearly drift, and its decimals.
_SURVEYS = {
    "pct_climate_belief": (63, 5, 0.8, 1),
    "pct_disability": (13, 2, 0.05, 1),
    "pct_very_religious": (39, 7, -0.5, 1),
    "pct_nonreligious": (32, 7, 0.5, 1),
    "pct_bachelors": (18, 2.5, 0.3, 1),
    "median_household_income": (54_000, 8_000, 1_500, 0),
    "pct_internet": (74, 4, 2, 1),
    "median_age": (38, 2, 0.1, 1),
    "pct_poverty": (15, 2.5, -0.4, 1),
    "pct_unemployed": (8, 1, -0.6, 1),
    "pct_veterans": (9, 1.3, -0.2, 1),
    "pct_foreign_born": (12, 3, 0.1, 1),
}


def generate() -> dict[str, pd.DataFrame]:
    """Every sample seed by name, with the columns of the source that it stands for."""
    rng = np.random.default_rng(_SEED)
    states = seed("states").state
    traits = pd.DataFrame(
        {name: rng.normal(size=len(states)) for name in [*_SURVEYS, "lean"]}, index=states
    )
    traits["population"] = np.exp(rng.normal(15.2, 0.9, len(states)))
    chambers = _chambers(rng, traits)
    # Streams of their own, so that a change to one part leaves the other seeds as they are.
    people = members.generate(np.random.default_rng([_SEED, 1]), _level(traits))
    chambers = _overlaid(chambers, count_seats(people).set_index(KEY))
    seats = chambers[[*KEY, "democrats", "republicans"]].assign(others=0)
    seats.loc[seats.state == NONPARTISAN, ["democrats", "republicans", "others"]] = [0, 0, 49]
    tables = {
        "scores": pd.concat(_release(rng, chambers, people, name) for name in _RELEASES),
        "seats": seats,
        "returns": _returns(rng, traits),
        "msa": _incidents(rng, traits, 1_000, "2012-01-01", "2016-06-26", 190).assign(
            meets_criteria=True
        ),
        "archive": _incidents(rng, traits, 100_000, "2015-01-01", "2019-06-30", 700),
        **_surveys(rng, traits),
        **members.seeds(people),
        **votes.generate(np.random.default_rng([_SEED, 2]), people),
    }
    return {
        f"sample_{name}": table.assign(
            source_file=f"sample_{name.replace('_ids', 's')}.csv", precedence=0
        )
        for name, table in tables.items()
    }


def _surveys(rng: np.random.Generator, traits: pd.DataFrame) -> dict[str, pd.DataFrame]:
    years = []
    for year in range(2012, 2019):
        values = pd.DataFrame(
            {
                name: (
                    mean
                    + spread * (traits[name] + rng.normal(0, 0.1, len(traits)))
                    + drift * (year - 2013)
                ).round(decimals)
                for name, (mean, spread, drift, decimals) in _SURVEYS.items()
            }
        )
        values["population"] = (traits.population * 1.007 ** (year - 2013)).round()
        values["moved_from_abroad"] = (
            values.population * rng.uniform(0.005, 0.007, len(traits))
        ).round()
        values["pct_invented"] = rng.uniform(40, 70, len(traits)).round(1)
        years.append(values.assign(year=year).reset_index())
    rows = pd.concat(years).melt(["state", "year"], var_name="feature")
    is_climate = rows.feature == "pct_climate_belief"
    is_religion = rows.feature.str.endswith("religious")
    is_own = rows.feature == "pct_invented"
    return {
        "acs": rows[~(is_climate | is_religion | is_own) & (rows.year > 2012)],
        "climate": rows[is_climate],
        "religion": rows[is_religion & rows.year.isin([2012, 2017])],
        "own": rows[is_own & (rows.year % 2 == 0)],
    }


def _level(traits: pd.DataFrame) -> pd.Series:
    """How far each state's parties stand from the centre in 2014."""
    return 0.7 + 0.12 * traits.pct_climate_belief - 0.08 * traits.pct_disability


def _overlaid(rows: pd.DataFrame, values: pd.DataFrame) -> pd.DataFrame:
    """`rows` with `values` in place of their own, in the chambers and years that have any."""
    rows = rows.set_index(KEY)
    rows.update(values)
    return rows.reset_index()


def _chambers(rng: np.random.Generator, traits: pd.DataFrame) -> pd.DataFrame:
    """The true state of every chamber in every year."""
    national_swing = rng.normal(0, 0.03, len(_YEARS))
    national_shock = rng.normal(0, 0.006, len(_YEARS))
    level = _level(traits)
    pace = pd.Series(rng.normal(0.015, 0.012, len(traits)), index=traits.index)
    series = []
    for (state, chamber), rules in seed("election_calendar").groupby(["state", "chamber"]):
        cycle, phase = rules.cycle_years.to_numpy(), rules.year_in_cycle.to_numpy()
        seated = ((_YEARS[:, None] - 1) % cycle == phase).any(axis=1)
        size = int(rng.integers(60, 160) if chamber == "house" else rng.integers(25, 55))
        swing = np.cumsum(seated * (national_swing + rng.normal(0, 0.025, len(_YEARS))))
        share = np.clip(0.5 + 0.1 * traits.lean[state] + swing, 0.15, 0.85)
        democrats = np.round(size * share).astype(int)
        columns = {"state": state, "year": _YEARS, "chamber": chamber}
        columns |= {"democrats": democrats, "republicans": size - democrats}
        for party, side in SIDES.items():
            noise = rng.normal(0, 0.15 / np.sqrt(size), len(_YEARS)) * np.where(seated, 1, 0.2)
            moved = np.cumsum(seated * (pace[state] + national_shock) + noise)
            # A party that loses seats loses its moderates.
            extremity = level[state] + moved - moved[_YEARS == 2014] + side * 0.3 * swing
            columns[f"{party}_mean"] = side * np.maximum(extremity, 0.1)
            columns[f"{party}_sd"] = np.full(len(_YEARS), rng.uniform(0.15, 0.35))
        series.append(pd.DataFrame(columns))
    return pd.concat(series, ignore_index=True)


def _release(
    rng: np.random.Generator, chambers: pd.DataFrame, people: pd.DataFrame, name: str
) -> pd.DataFrame:
    last_year, error = _RELEASES[name]
    rows = chambers[chambers.year <= last_year].copy()
    series = rows.groupby(["state", "chamber"]).ngroup().to_numpy()
    for party in ("democratic", "republican"):
        rows["shift"] = rng.normal(0, error, series.max() + 1)[series]
        rows[f"{party}_mean"] += rows["shift"]
        shifts = people[KEY].merge(rows[[*KEY, "shift"]], how="left")["shift"]
        people = people.assign(score=people.score + shifts.where(people.party == party, 0))
        rows[f"{party}_median"] = rows[f"{party}_mean"] + rng.normal(0, 0.004, len(rows))
    share = rows.democrats / (rows.democrats + rows.republicans)
    spread = np.hypot(rows.democratic_sd, rows.republican_sd)
    across = foldnorm.mean(
        (rows.republican_mean - rows.democratic_mean).abs() / spread, scale=spread
    )
    within = (
        2 / np.sqrt(np.pi) * (share**2 * rows.democratic_sd + (1 - share) ** 2 * rows.republican_sd)
    )
    rows["member_distance"] = within + 2 * share * (1 - share) * across
    rows["party_gap"] = rows.republican_median - rows.democratic_median
    rows = _overlaid(rows.assign(**_whole_chamber(rows)), members.aggregates(people.dropna()))
    is_hole = (rows.state == "KY") & (rows.chamber == "senate") & rows.year.between(2009, 2017)
    is_hole |= (rows.state == "ND") & (rows.year == 2010)
    if error:
        rows[["democratic_mean", "republican_mean"]] = np.nan
        is_hole |= rows.state.isin(["IA", "MA"]) & (rows.year >= 2015)
    rows = rows[~is_hole].drop(columns=["democrats", "republicans", "shift"])
    return rows.round({"democratic_sd": 2, "republican_sd": 2}).round(3).assign(release=name)


def _whole_chamber(rows: pd.DataFrame) -> dict[str, pd.Series]:
    """The chamber's median and spread, and each median's error, from two normal parties."""
    size = rows.democrats + rows.republicans
    share = rows.democrats / size
    low, high = rows.democratic_median - 1, rows.republican_median + 1
    for _ in range(20):
        middle = (low + high) / 2
        below = share * norm.cdf(middle, rows.democratic_median, rows.democratic_sd)
        below += (1 - share) * norm.cdf(middle, rows.republican_median, rows.republican_sd)
        low, high = middle.where(below < 0.5, low), high.where(below < 0.5, middle)
    variance = share * rows.democratic_sd**2 + (1 - share) * rows.republican_sd**2
    variance += share * (1 - share) * (rows.republican_mean - rows.democratic_mean) ** 2
    return {
        "chamber_median": low,
        "chamber_sd": variance**0.5,
        "democratic_error": 0.2 / rows.democrats**0.5,
        "republican_error": 0.2 / rows.republicans**0.5,
        "chamber_error": 0.3 / size**0.5,
    }


def _returns(rng: np.random.Generator, traits: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for year in range(1992, 2025, 4):
        share = 0.5 + 0.07 * traits.lean + rng.normal(0, 0.015, len(traits))
        for party, part in (("democrat", share), ("republican", 1 - share)):
            votes = (0.4 * traits.population * part).astype(int)
            rows.append(
                pd.DataFrame({"year": year, "party": party, "is_write_in": False, "votes": votes})
            )
    return pd.concat(rows).reset_index()


def _incidents(
    rng: np.random.Generator, traits: pd.DataFrame, first_id: int, start: str, end: str, count: int
) -> pd.DataFrame:
    days = pd.date_range(start, end).date
    return pd.DataFrame(
        {
            "incident_id": first_id + np.arange(count),
            "state": rng.choice(traits.index, count, p=traits.population / traits.population.sum()),
            "occurred_on": [days[0], *np.sort(rng.choice(days, count - 2)), days[-1]],
            "victims": 3 + rng.geometric(0.5, count),
        }
    )


def write(folder: Path) -> None:
    files = {}
    for name, table in generate().items():
        text = table.to_csv(index=False, lineterminator="\n", float_format="%.10g").encode()
        (folder / f"{name}.csv").write_bytes(text)
        files[f"{name}.csv"] = hashlib.sha256(text).hexdigest()
    listing = pd.DataFrame(files.items(), columns=["path", "sha256"])
    listing.to_csv(folder / "sample_files.csv", index=False, lineterminator="\n")
