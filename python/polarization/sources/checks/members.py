"""Is a member release whole, and on Shor and McCarty's scale?"""

import numpy as np
import pandas as pd

from polarization.common.errors import InputError
from polarization.sources import chambers, spells
from polarization.sources.checks import releases
from polarization.sources.checks.releases import MEDIANS
from polarization.sources.checks.verdict import Held, Verdict
from polarization.sources.kind import Reading
from polarization.sources.publishers.member_release import WHOLE
from polarization.sources.tabular.context import Stated, first_few

# True pairs of files differ by an RMSE under 0.01, and neighbouring releases by 0.03 or more.
_SAME_RELEASE = 0.02
# Releases years apart differ by about 0.1, so this catches only another scale altogether.
_SAME_SCALE = 0.2
# A release has always reached to within three years of its date.
_MOST_YEARS_LATE = 8
# A true pair of files may differ in the last years of a state or two. A cut one differs in more.
_MOST_STATES_BEHIND = 2


def check(reading: Reading, stated: Stated, held: Held) -> Verdict:
    releases.check_month(reading, reading.rows.last_year.max())
    members = held.frame("member_scores")
    notes = _compare(reading, members, held.frame("shor_mccarty"))
    return Verdict(notes=notes, effect=releases.effect(reading, members))


def _compare(reading: Reading, members: pd.DataFrame, aggregates: pd.DataFrame) -> list[str]:
    """Compare it with the member release before it, and with the nearest aggregate release."""
    medians, notes = _medians(reading.rows), []
    if len(earlier := members[members.release < reading.release]):
        last = earlier.release.max()
        before = _medians(earlier[earlier.release == last])
        notes += _check_covers(reading, f"member release {last}", before.index, medians.index)
        releases.check_scale(reading, medians, before, last)
    if aggregates.empty:
        return [*notes, "There is no aggregate release to check it against."]
    release = releases.nearest(aggregates.release.unique(), reading)
    is_pair = release == reading.release
    published = aggregates[aggregates.release == release].set_index(chambers.KEY)[MEDIANS]
    expected = published.dropna(how="all").index
    through = None if is_pair else int(str(reading.release)[:4]) - _MOST_YEARS_LATE
    notes += _check_covers(
        reading, f"aggregate release {release}", expected, medians.index, through
    )
    releases.check_scale(reading, medians, published, release)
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
    return [*notes, f"Its {found}.{unpaired}"]


def _medians(members: pd.DataFrame) -> pd.DataFrame:
    medians = spells.to_years(members).pivot_table("score", chambers.KEY, "party", "median")
    return medians.reindex(columns=chambers.MAJOR).set_axis(MEDIANS, axis=1)


def _check_covers(
    reading: Reading, other: str, expected: pd.Index, found: pd.Index, through: int | None = None
) -> list[str]:
    """Publishers withdraw the odd chamber or year, but never a state or most of its years."""
    rows = expected.to_frame(index=False).assign(is_kept=expected.isin(found))
    rows = rows[rows.year <= (through or rows.year.max())]
    by_year = rows.groupby("year").is_kept.agg(["mean", "size"])
    # The first years have only a few chambers.
    by_year = by_year[by_year["size"] >= by_year["size"].max() / 2]
    latest = rows[rows.year == rows.groupby("state").year.transform("max")]
    is_behind = ~latest.groupby("state").is_kept.any()
    is_cut = rows.groupby("state").is_kept.mean() < 0.7
    is_cut |= is_behind & (is_behind.sum() > _MOST_STATES_BEHIND)
    lacking = {
        "{} of the states": set(expected.unique("state")) - set(found.unique("state")),
        "{} of the years": set(by_year.index[by_year["mean"] < 0.9]),
        "years of {} of the states": set(is_cut.index[is_cut]),
    }
    for what, names in lacking.items():
        if names:
            raise InputError(
                f"{reading.name}: it lacks {what.format(len(names))} that {other} has "
                f"({first_few(map(str, sorted(names)))}). {WHOLE}"
            )
    behind = first_few(is_behind.index[is_behind])
    return [f"It lacks the latest years that {other} has for {behind}."] * bool(behind)
