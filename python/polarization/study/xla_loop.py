"""The compiled training loop. Importing this module imports TensorFlow, which is slow.

Networks arrive stacked on a leading axis and are turned to the last one, so that every operation
is element-wise across networks: it vectorizes, and no network can affect another. Two things
make it several times faster on a CPU. Sums over rows are written out, since XLA reduces a leading
axis slowly; and barriers stop XLA from computing the activations again for each of their uses.
"""

import os
from collections.abc import Callable, Iterable
from functools import reduce
from operator import add

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
# The loop has no use for oneDNN, which prints a warning at any log level.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")

import tensorflow as tf
from tensorflow.compiler.tf2xla.python import xla

from polarization.study.network import BATCH_SIZE

Tensors = tuple[tf.Tensor, ...]

# Adam, with Keras's defaults.
_RATE, _BETA_1, _BETA_2, _EPSILON = 0.001, 0.9, 0.999, 1e-7


def _once(tensor: tf.Tensor) -> tf.Tensor:
    return xla.optimization_barrier(tensor)[0]


def _total(terms: Iterable[tf.Tensor]) -> tf.Tensor:
    return reduce(add, terms)


def _sum_of_products(left: tf.Tensor, right: tf.Tensor) -> tf.Tensor:
    """Over the leading axis."""
    return _once(_total(map(tf.multiply, tf.unstack(left), tf.unstack(right))))


def _repeat(times: tf.Tensor, body: Callable[..., Tensors], start: Tensors) -> Tensors:
    """A plain `for` loop. AutoGraph would take longer to convert it than XLA does to compile."""
    return tf.while_loop(
        lambda i, *_: i < times, lambda i, *state: (i + 1, *body(i, *state)), (0, *start)
    )[1:]


def _forward(rows: tf.Tensor, weights: tf.Tensor, mask: tf.Tensor | float) -> Tensors:
    """Activations and errors. A row is its inputs, a 1 for the bias, its label and its presence."""
    *inputs, label, present = tf.unstack(rows[:, :, None], axis=1)
    *hidden, output, intercept = tf.unstack(weights)
    active = _once(tf.nn.relu(_total(map(tf.multiply, inputs, hidden))) * mask)
    predicted = _total(tf.unstack(active * output, axis=1)) + intercept[0]
    return active, _once((predicted - label[:, 0]) * present[:, 0])


def _gradient(rows: tf.Tensor, weights: tf.Tensor, mask: tf.Tensor) -> Tensors:
    """The gradient of a batch's mean squared error, and each row's squared error."""
    active, error = _forward(rows, weights, mask)
    slope = _once(2 * error / _once(tf.maximum(tf.reduce_sum(_once(rows[:, -1]), axis=0), 1)))
    through = _once(tf.where(active > 0, slope[:, None] * weights[-2] * mask, 0.0))
    hidden = _sum_of_products(rows[:, :-2, None], through)
    output = tf.reduce_sum(_once(active * slope[:, None]), axis=0)
    intercept = tf.broadcast_to(tf.reduce_sum(slope, axis=0), output.shape)
    return _once(tf.concat([hidden, output[None], intercept[None]], axis=0)), error * error


@tf.function(jit_compile=True, autograph=False)
def run_epochs(
    training: tf.Tensor,
    held_out: tf.Tensor,
    state: tf.Tensor,
    best_loss: tf.Tensor,
    order: tf.Tensor,
    masks: tf.Tensor,
    counts: tf.Tensor,
) -> tuple[tf.Tensor, tf.Tensor, tf.Tensor]:
    """Train on, and return the new state, the best held-out loss so far, and both losses by epoch.

    training, held_out: [network, slot, column], with empty slots all zero.
    state: [network, (weights, Adam's two moments, best weights), layer row, unit]. The layer rows
        are the inputs' weights, the hidden biases, the output weights and the intercept.
    order, masks: [epoch, batch, row] slots and [epoch, batch, row, unit] dropout factors.
    counts: the epochs done, the epochs to do, and the batches in one. They are values, not
        shapes, so one compilation serves every call.
    """
    training, held_out = (_once(tf.transpose(rows, [1, 2, 0])) for rows in (training, held_out))
    done, epochs, batches = tf.unstack(counts)
    sizes = tf.stack([tf.reduce_sum(rows[:, -1], axis=0) for rows in (training, held_out)])
    held_batches = tf.split(held_out, held_out.shape[0] // BATCH_SIZE)
    no_error = tf.zeros((BATCH_SIZE, best_loss.shape[0]))

    def run_epoch(epoch: tf.Tensor, *carried: tf.Tensor) -> Tensors:
        def run_batch(batch: tf.Tensor, *carried: tf.Tensor) -> Tensors:
            weights, first, second, errors = carried
            rows = _once(tf.gather(training, order[epoch, batch]))
            gradient, squared = _gradient(rows, weights, _once(masks[epoch, batch])[:, :, None])
            step = tf.cast((done + epoch) * batches + batch + 1, tf.float32)
            rate = _once(_RATE * tf.sqrt(1 - _BETA_2**step) / (1 - _BETA_1**step))
            first += (gradient - first) * (1 - _BETA_1)
            second += (gradient * gradient - second) * (1 - _BETA_2)
            return (
                weights - rate * first / (tf.sqrt(second) + _EPSILON),
                first,
                second,
                errors + squared,
            )

        *adam, best, lowest, losses = carried
        weights, first, second, errors = _repeat(batches, run_batch, (*adam, no_error))
        held_errors = _total(_forward(rows, weights, 1.0)[1] ** 2 for rows in held_batches)
        loss = _once(tf.reduce_sum(_once(tf.stack([errors, held_errors], axis=1)), axis=0) / sizes)
        best = tf.where(loss[1] < lowest, weights, best)
        losses = xla.dynamic_update_slice(losses, loss[None], tf.stack([epoch, 0, 0]))
        return weights, first, second, best, tf.minimum(loss[1], lowest), losses

    start = (
        *tf.unstack(tf.transpose(state, [1, 2, 3, 0])),
        best_loss,
        tf.zeros((order.shape[0], *sizes.shape)),
    )
    *parts, best_loss, losses = _repeat(epochs, run_epoch, start)
    return tf.transpose(tf.stack(parts), [3, 0, 1, 2]), best_loss, tf.transpose(losses, [2, 0, 1])
