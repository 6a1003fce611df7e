"""Networks a second: 200 epochs of 144 rows in batches of 32, compile time included."""

import time
import warnings

import numpy as np
from sklearn.neural_network import MLPRegressor

from measuring import report
from polarization.study.network import BATCH_SIZE, HIDDEN_UNITS, initial_weights, keras_model
from polarization.study.trainer import Job, train

EPOCHS = 200


def job(rng: np.random.Generator) -> Job:
    x = rng.random((176, 9))
    y = x[:, 0] + rng.normal(0.5, 0.1, len(x))
    return Job(x[:144], y[:144], x[144:], y[144:], initial_weights(9, rng))


def keras_seconds() -> float:
    """One plain fit. It is spared the held-out loss that our loop computes every epoch."""
    own = job(np.random.default_rng(0))
    model = keras_model(own.initial)
    started = time.perf_counter()
    model.fit(own.x, own.y, epochs=EPOCHS, batch_size=BATCH_SIZE, verbose=0)
    return time.perf_counter() - started


def mlp_seconds() -> float:
    own = job(np.random.default_rng(0))
    model = MLPRegressor(
        hidden_layer_sizes=[HIDDEN_UNITS],
        batch_size=BATCH_SIZE,
        max_iter=EPOCHS,
        n_iter_no_change=EPOCHS,
        random_state=0,
    )
    started = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        model.fit(own.x, own.y)
    return time.perf_counter() - started


def loop_seconds(networks: int) -> float:
    import tensorflow as tf

    from polarization.study import xla_loop

    # A new function has no trace and no compilation, so every size pays for both.
    xla_loop.run_epochs = tf.function(
        xla_loop.run_epochs.python_function, jit_compile=True, autograph=False
    )
    rng = np.random.default_rng(0)
    jobs = [job(rng) for _ in range(networks)]
    started = time.perf_counter()
    train(jobs, seed=0, max_epochs=EPOCHS)
    return time.perf_counter() - started


if __name__ == "__main__":
    keras = keras_seconds()
    runs = [("Keras fit", 1, keras), ("MLPRegressor (no dropout)", 1, mlp_seconds())]
    runs += [("our loop", count, loop_seconds(count)) for count in (1, 100, 1_000, 10_000)]
    report(
        "trainer",
        [
            {
                "trainer": name,
                "networks": count,
                "seconds": round(seconds, 2),
                "times Keras's rate": round(count * keras / seconds),
            }
            for name, count, seconds in runs
        ],
    )
