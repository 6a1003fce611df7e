"""Random numbers named by what they are for, so that no draw depends on what else is built."""

import zlib
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np
from scipy.special import ndtri

from polarization.common.arrays import Floats, Integers

# How many draws we publish. The backtest grades only their means and bounds, and needs fewer.
DRAWS, BACKTEST_DRAWS = 500, 200


@cache
def even_shares(count: int) -> Floats:
    """The midpoints of `count` equal slices of 0 to 1."""
    return (np.arange(count) + 0.5) / count


@cache
def even_normals(count: int) -> Floats:
    return ndtri(even_shares(count))


@dataclass(frozen=True)
class Dice:
    """A state's. Each variable takes `draws` even values once, so its mean has no sampling error.

    `which` numbers the variables of one name, or counts them.
    """

    seed: int
    draws: int
    state: str
    # By name: the stream, and the ranks [variable, draw] that it has given so far.
    _dealt: dict[object, tuple[np.random.Generator, Integers]] = field(default_factory=dict)

    @cached_property
    def national(self) -> "Dice":
        return Dice(self.seed, self.draws, "nation")

    def stream(self, *names: object) -> np.random.Generator:
        name = "/".join(map(str, (self.state, *names)))
        return np.random.default_rng([self.seed, zlib.crc32(name.encode())])

    def ranks(self, which: Integers | int, *names: object) -> Integers:
        """[draw, variable]. A variable is the same whichever others are asked for with it."""
        numbers = np.arange(which) if isinstance(which, int) else which
        rng, dealt = self._dealt.get(names) or (self.stream(*names), np.empty((0, self.draws), int))
        if (lacking := numbers.max(initial=0) + 1 - len(dealt)) > 0:
            more = np.tile(np.arange(self.draws), (lacking, 1))
            dealt = np.concatenate([dealt, rng.permuted(more, axis=1, out=more)], dtype=np.int16)
            self._dealt[names] = rng, dealt
        return dealt[numbers].T

    def shares(self, which: Integers | int, *names: object) -> Floats:
        return even_shares(self.draws).take(self.ranks(which, *names))

    def normals(self, which: Integers | int, *names: object) -> Floats:
        return even_normals(self.draws).take(self.ranks(which, *names))
