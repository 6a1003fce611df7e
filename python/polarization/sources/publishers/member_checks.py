"""Is a member release whole, and on Shor and McCarty's scale?"""

import numpy as np
import pandas as pd

from polarization.common.errors import InputError
from polarization.sources import chambers, spells
from polarization.sources.kind import Reading, Stored
from polarization.sources.publishers import release_checks
from polarization.sources.publishers.release_checks import MEDIANS
from polarization.sources.tabular.context import first_few

# True pairs of files differ by an RMSE under 0.01, and neighbouring releases by 0.03 or more.
_SAME_RELEASE = 0.02
# Releases years apart differ by about 0.1, so this catches only another scale altogether.
_SAME_SCALE = 0.2
# A release has always reached to within three years of its date.
_MOST_YEARS_LATE = 8
_WHOLE = "The file may be cut off: download it again, and bring it whole."


def check_alone(rows: pd.DataFrame, name: str) -> None:
    """What a release can be checked for with no other file at hand."""
    medians = rows.groupby("party").score.median().reindex(chambers.MAJOR)
    if medians.isna().any():
        raise InputError(
            f"{name}: it has no scored Democrats or no scored Republicans. Write parties as D and "
            "R, and bring the whole file."
        )
    if not medians["democratic"] < 0 < medians["republican"]:
        raise InputError(
            f"{name}: the median Democrat is at {medians['democratic']:.2f} and the median "
            f"Republican at {medians['republican']:.2f}. On Shor and McCarty's scale they lie "
            "below and above zero, so these scores are on another."
        )
    # The file goes state by state, so one that is cut between two rows leaves its last state short.
    counts = rows.groupby(chambers.KEY).size()
    seats = [chambers.size(state, chamber, year) for state, year, chamber in counts.index]
    filled = (counts / np.array(seats, dtype=float)).groupby("state").mean()
    last = rows.state[rows.index == rows.index.max()].iloc[0]
    if filled[last] < 0.95 <= filled.quantile(0.1):
        raise InputError(
            f"{name}: it ends in {last}, whose members fill only {filled[last]:.0%} of the "
            f"seats. {_WHOLE}"
        )
    if len(thin := filled.index[filled < 0.8]) and filled.median() >= 0.95:
        raise InputError(f"{name}: it lacks many of the members of {first_few(thin)}. {_WHOLE}")


def check_against_aggregates(reading: Reading, stored: Stored) -> list[str]:
    """Compare it with the member release before it, and with the nearest aggregate release."""
    release_checks.check_month(reading)
    medians, aggregates = _medians(reading.rows), stored("shor_mccarty")
    members = stored("member_scores")
    if len(earlier := members[members.release < reading.release]):
        last = earlier.release.max()
        before = _medians(earlier[earlier.release == last])
        _check_covers(reading, f"member release {last}", before.index, medians.index)
        release_checks.check_scale(reading, medians, before, last)
    if aggregates.empty:
        return ["There is no aggregate release to check it against."]
    release = release_checks.nearest(aggregates.release.unique(), reading)
    is_pair = release == reading.release
    published = aggregates[aggregates.release == release].set_index(chambers.KEY)[MEDIANS]
    expected = published.dropna(how="all").index
    through = None if is_pair else int(str(reading.release)[:4]) - _MOST_YEARS_LATE
    _check_covers(reading, f"aggregate release {release}", expected, medians.index, through)
    release_checks.check_scale(reading, medians, published, release)
    rmse = float(np.sqrt(np.nanmean((medians - published).to_numpy(dtype=float) ** 2)))
    found = f"party medians differ from aggregate release {release} by an RMSE of {rmse:.3f}"
    if is_pair and not rmse <= _SAME_RELEASE:
        raise InputError(
            f"{reading.name}: its {found}, and the limit for one release is {_SAME_RELEASE}. It is "
            "another release, or on another scale. If it is another, give its month with --release."
        )
    if not rmse <= _SAME_SCALE:
        raise InputError(
            f"{reading.name}: its {found}, and releases differ by {_SAME_SCALE} at most. Its "
            "scores are on another scale."
        )
    unpaired = "" if is_pair else f" Add aggregate release {reading.release} for a closer check."
    return [f"Its {found}.{unpaired}"]


def _medians(members: pd.DataFrame) -> pd.DataFrame:
    medians = spells.to_years(members).pivot_table("score", chambers.KEY, "party", "median")
    return medians.reindex(columns=chambers.MAJOR).set_axis(MEDIANS, axis=1)


def _check_covers(
    reading: Reading, other: str, expected: pd.Index, found: pd.Index, through: int | None = None
) -> None:
    """Publishers withdraw the odd chamber or year, but never a state or its latest years."""
    rows = expected.to_frame(index=False).assign(is_kept=expected.isin(found))
    rows = rows[rows.year <= (through or rows.year.max())]
    by_year = rows.groupby("year").is_kept.agg(["mean", "size"])
    # The first years have only a few chambers.
    by_year = by_year[by_year["size"] >= by_year["size"].max() / 2]
    latest = rows[rows.year == rows.groupby("state").year.transform("max")]
    is_cut = (rows.groupby("state").is_kept.mean() < 0.7) | ~latest.groupby("state").is_kept.any()
    lacking = {
        "{} of the states": set(expected.unique("state")) - set(found.unique("state")),
        "{} of the years": set(by_year.index[by_year["mean"] < 0.9]),
        "years of {} of the states": set(is_cut.index[is_cut]),
    }
    for what, names in lacking.items():
        if names:
            raise InputError(
                f"{reading.name}: it lacks {what.format(len(names))} that {other} has "
                f"({first_few(map(str, sorted(names)))}). {_WHOLE}"
            )
