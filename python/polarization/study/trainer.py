"""Train many small networks at once, each exactly as if it were alone.

A network's rows fill the fewest batches of 32 slots that hold them, and every epoch shuffles the
slots. Networks with as many batches share that order and the dropout masks, which follow from the
seed and the epoch alone.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import ceil

import numpy as np
from numpy.typing import NDArray

from polarization.common.arrays import Floats
from polarization.study.network import BATCH_SIZE, DROPOUT, HIDDEN_UNITS, Weights

MAX_EPOCHS = 20_000
PATIENCE = 1_000
# Between rounds, the networks that have stopped make room for those that have not.
EPOCHS_PER_ROUND = 200
# Networks in one call: enough to fill the vector units, few enough to stay in the cache.
_STACK = 128


@dataclass(frozen=True)
class Job:
    x: Floats
    y: Floats
    held_x: Floats
    held_y: Floats
    initial: Weights


@dataclass(frozen=True)
class Trained:
    """The weights of the epoch with the least held-out loss. Epochs count from 1."""

    weights: Weights
    best_epoch: int
    hit_cap: bool
    # [epoch, (training, held out)] mean squared error. As in Keras, the first has dropout on.
    losses: NDArray[np.float32]


def schedule(
    seed: int, batches: int, round_: int, dropout: float
) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """A round's slots by [epoch, batch, row], and a dropout factor for each of their units."""
    rng = np.random.default_rng([seed, batches, round_])
    slots = np.tile(np.arange(batches * BATCH_SIZE, dtype=np.int32), (EPOCHS_PER_ROUND, 1))
    order = rng.permuted(slots, axis=1).reshape(EPOCHS_PER_ROUND, batches, BATCH_SIZE)
    kept = rng.random((*order.shape, HIDDEN_UNITS), dtype=np.float32) >= dropout
    return order, (kept / (1 - dropout)).astype(np.float32)


def train(
    jobs: Sequence[Job],
    seed: int,
    max_epochs: int = MAX_EPOCHS,
    patience: int = PATIENCE,
    dropout: float = DROPOUT,
) -> list[Trained]:
    """Train each network until its held-out loss has not improved for `patience` epochs."""
    stack = _Stack(jobs)
    is_active = np.ones(len(jobs), dtype=bool)
    with ThreadPoolExecutor(2) as pool:
        for round_, done in enumerate(range(0, max_epochs, EPOCHS_PER_ROUND)):
            epochs = min(EPOCHS_PER_ROUND, max_epochs - done)
            calls = []
            for batches in np.unique(stack.batches[is_active]):
                members = np.flatnonzero(is_active & (stack.batches == batches))
                run = partial(stack.run, *schedule(seed, batches, round_, dropout), done, epochs)
                calls += [
                    pool.submit(run, members[i : i + _STACK])
                    for i in range(0, len(members), _STACK)
                ]
                # The first call compiles the loop, which two threads would do twice.
                if round_ == 0:
                    calls[0].result()
            for call in calls:
                call.result()
            is_active &= done + epochs - stack.best_epoch < patience
            if not is_active.any():
                break
    return [
        Trained(
            stack.best_weights(i, job.x.shape[1]),
            int(stack.best_epoch[i]),
            bool(is_active[i]),
            np.concatenate(stack.losses[i]),
        )
        for i, job in enumerate(jobs)
    ]


class _Stack:
    """Every network's rows and state, laid out as `xla_loop.run_epochs` takes them."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        # A network with fewer inputs gets zeros for the rest, whose weights then never move.
        inputs = max(job.x.shape[1] for job in jobs)
        self.batches = np.array([ceil(len(job.y) / BATCH_SIZE) for job in jobs])
        self.training = _slots([(job.x, job.y) for job in jobs], inputs)
        self.held_out = _slots([(job.held_x, job.held_y) for job in jobs], inputs)
        self.state = np.zeros((len(jobs), 4, inputs + 3, HIDDEN_UNITS), dtype=np.float32)
        for weights, job in zip(self.state[:, 0], jobs, strict=True):
            weights[: job.x.shape[1]], weights[-3], weights[-2], weights[-1] = job.initial
        self.best_loss = np.full(len(jobs), np.inf, dtype=np.float32)
        self.best_epoch = np.zeros(len(jobs), dtype=int)
        self.losses: list[list[NDArray[np.float32]]] = [[] for _ in jobs]

    def run(
        self,
        order: NDArray[np.int32],
        masks: NDArray[np.float32],
        done: int,
        epochs: int,
        members: NDArray[np.intp],
    ) -> None:
        from polarization.study.xla_loop import run_epochs

        # Repeating networks and batches gives every call the same shapes; the repeats are unused.
        lanes = np.resize(members, _STACK)
        padded = np.resize(np.arange(order.shape[1]), self.batches.max())
        counts = np.array([done, epochs, order.shape[1]], dtype=np.int32)
        networks = (
            array[lanes] for array in (self.training, self.held_out, self.state, self.best_loss)
        )
        results = run_epochs(*networks, order[:, padded], masks[:, padded], counts)
        state, best_loss, losses = (result.numpy()[: len(members)] for result in results)
        improved = best_loss < self.best_loss[members]
        self.best_epoch[members[improved]] = done + 1 + losses[improved, :epochs, 1].argmin(axis=1)
        self.state[members], self.best_loss[members] = state, best_loss
        for member, own in zip(members, losses, strict=True):
            self.losses[member].append(own[:epochs].copy())

    def best_weights(self, network: int, inputs: int) -> Weights:
        best = self.state[network, 3].astype(float)
        return Weights(best[:inputs], best[-3], best[-2], np.asarray(best[-1, 0]))


def _slots(tables: list[tuple[Floats, Floats]], inputs: int) -> NDArray[np.float32]:
    capacity = BATCH_SIZE * ceil(max(len(y) for _, y in tables) / BATCH_SIZE)
    slots = np.zeros((len(tables), capacity, inputs + 3), dtype=np.float32)
    for own, (x, y) in zip(slots, tables, strict=True):
        own[: len(y), : x.shape[1]] = x
        own[: len(y), -3:] = 1
        own[: len(y), -2] = y
    return slots
