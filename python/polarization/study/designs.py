"""The four ways of holding rows out, and the inner splits that mirror each."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.model_selection import GroupKFold, KFold, train_test_split

Rows = NDArray[np.intp]
Split = tuple[Rows, Rows]

_HELD_OUT_SHARE = 0.2


@dataclass(frozen=True)
class Fold:
    """`train` and `test` are positions in the study's rows."""

    design: str
    number: int
    train: Rows
    test: Rows
    seed: int

    def inner_splits(self, rows: pd.DataFrame, count: int) -> list[Split]:
        """Splits of the training rows, as positions in them, held out as the test rows are."""
        training = rows.iloc[self.train]
        if self.design == "next_year" and training.year.nunique() > 1:
            is_last = (training.year == training.year.max()).to_numpy()
            return [(np.flatnonzero(~is_last), np.flatnonzero(is_last))]
        if self.design == "unseen_state":
            by_state = GroupKFold(count, shuffle=True, random_state=self.seed)
            return list(by_state.split(training, groups=training.state))
        return list(KFold(count, shuffle=True, random_state=self.seed).split(training))


def paper_split(rows: pd.DataFrame, seed: int) -> Fold:
    return Fold("paper_split", 1, *_random_split(rows, seed), seed)


def all_folds(rows: pd.DataFrame, repeats: int, seed: int) -> Iterator[Fold]:
    """Each fold has a seed of its own, so asking for more splits leaves the first ones alone."""
    yield paper_split(rows, seed)
    for number in range(1, repeats + 1):
        own = _fold_seed(seed, 1, number)
        yield Fold("repeated_split", number, *_random_split(rows, own), own)
    for number, state in enumerate(sorted(rows.state.unique()), 1):
        train, test = np.flatnonzero(rows.state != state), np.flatnonzero(rows.state == state)
        yield Fold("unseen_state", number, train, test, _fold_seed(seed, 2, number))
    for number, year in enumerate(sorted(rows.year.unique())[1:], 1):
        train, test = np.flatnonzero(rows.year < year), np.flatnonzero(rows.year == year)
        yield Fold("next_year", number, train, test, _fold_seed(seed, 3, number))


def _random_split(rows: pd.DataFrame, seed: int) -> Split:
    train, test = train_test_split(
        np.arange(len(rows)), test_size=_HELD_OUT_SHARE, random_state=seed
    )
    return np.sort(train), np.sort(test)


def _fold_seed(*parts: int) -> int:
    return int(np.random.SeedSequence(parts).generate_state(1)[0])
