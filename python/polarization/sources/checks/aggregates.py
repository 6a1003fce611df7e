"""Is a release of aggregates whole, and on Shor and McCarty's scale?"""

import pandas as pd

from polarization.common.errors import InputError
from polarization.common.reference import seed
from polarization.sources.chambers import KEY, chambers_of
from polarization.sources.checks import releases
from polarization.sources.checks.verdict import Held, Verdict
from polarization.sources.kind import Reading
from polarization.sources.publishers.shor_mccarty import DETAILS, MEASURES
from polarization.sources.tabular.context import Stated, first_few

# Every release that we know has over 20. The backtest needs a run of years to learn from.
_LEAST_YEARS = 15
# Publishers withdraw the odd year. A chamber or year that keeps less than this was cut.
_LEAST_KEPT = 0.7
# They also withdraw the odd chamber, as they have many years of Kentucky's senate.
_MOST_WITHDRAWN = 2
_WHY = "A release replaces the whole series, so the rest would vanish. Bring the whole file."


def check(reading: Reading, stated: Stated, held: Held) -> Verdict:
    releases.check_month(reading, reading.rows.year.max())
    others = held.frame("shor_mccarty")
    notes = _check_is_whole(reading, others.dropna(subset=list(MEASURES)))
    ours = reading.rows.set_index(KEY)[[*MEASURES, *DETAILS]]
    if len(others):
        release = releases.nearest(others.release.unique(), reading)
        theirs = others[others.release == release].set_index(KEY)
        releases.check_scale(reading, ours, theirs, release)
    # No other release can speak for the years that this one adds.
    by_year = ours.reset_index().pivot(index="year", columns=KEY[::2], values="member_distance")
    steps = (by_year / by_year.shift()).median(axis=1)
    for year, step in steps[releases.is_beyond(steps, releases.MOST_RATIO)].items():
        raise InputError(
            f"{reading.name}: in {year} most chambers' distances are {step:.2f} times those of the "
            "year before, so its years are on different scales. Bring the file unchanged."
        )
    return Verdict(notes=notes, effect=releases.effect(reading, others))


def _check_is_whole(reading: Reading, others: pd.DataFrame) -> list[str]:
    """The newest release replaces the whole series, so it must hold what the one before it did."""
    rows = reading.rows.dropna(subset=list(MEASURES))
    states = list(seed("states").state)
    _refuse_lack(reading, "of the 50 states", sorted(set(states) - set(rows.state)))
    chambers = [f"{state} {chamber}" for state in states for chamber in chambers_of(state)]
    held = set(rows.state + " " + rows.chamber)
    lacking = [chamber for chamber in chambers if chamber not in held]
    _refuse_lack(reading, "of the chambers", lacking, _MOST_WITHDRAWN)
    if (years := rows.year.nunique()) < _LEAST_YEARS:
        raise InputError(
            f"{reading.name}: it has only {years} years, and a release needs {_LEAST_YEARS}. {_WHY}"
        )
    for name in ("democratic_median", "republican_median"):
        if (rows[name].isna().groupby(rows.chamber).mean() > 1 - _LEAST_KEPT).any():
            raise InputError(f"{reading.name}: many rows have no {name}. {_WHY}")

    if (earlier := others[others.release <= reading.release]).size:
        last = earlier.release.max()
        before = earlier[earlier.release == last].merge(rows[KEY], how="left", indicator="found")
        kept = before.found == "both"
        by_year = kept.groupby(before.year).agg(["mean", "size"])
        # A year in which the earlier release had only a few chambers may fairly be dropped.
        thin = by_year[(by_year["mean"] < _LEAST_KEPT) & (by_year["size"] >= len(chambers) / 2)]
        _refuse_lack(reading, f"of the years of release {last}", list(map(str, thin.index)))
        by_chamber = kept.groupby(before.state + " " + before.chamber).mean()
        lacking = sorted({*lacking, *by_chamber.index[by_chamber < _LEAST_KEPT]})
        what = f"of the chambers in many of the years of release {last}"
        _refuse_lack(reading, what, lacking, _MOST_WITHDRAWN)
    if not lacking:
        return []
    return [
        f"It lacks all or many of the years of: {first_few(lacking)}. No other release fills them "
        "in, and a chamber with no year gets no estimate."
    ]


def _refuse_lack(reading: Reading, what: str, lacking: list[str], allowed: int = 0) -> None:
    if len(lacking) > allowed:
        raise InputError(
            f"{reading.name}: it lacks {len(lacking)} {what} ({first_few(lacking)}). {_WHY}"
        )
