"""The paper's network: its shape, its first weights, and its form as a Keras model."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

HIDDEN_UNITS = 5
DROPOUT = 0.2
BATCH_SIZE = 32


class Weights(NamedTuple):
    """Named as in the table `fitted_models`."""

    hidden_weight: NDArray[Any]
    hidden_bias: NDArray[Any]
    output_weight: NDArray[Any]
    intercept: NDArray[Any]


def initial_weights(inputs: int, rng: np.random.Generator) -> Weights:
    """Keras's defaults: Glorot-uniform weights and zero biases."""
    hidden = rng.uniform(-1, 1, (inputs, HIDDEN_UNITS)) * np.sqrt(6 / (inputs + HIDDEN_UNITS))
    output = rng.uniform(-1, 1, HIDDEN_UNITS) * np.sqrt(6 / (HIDDEN_UNITS + 1))
    return Weights(hidden, np.zeros(HIDDEN_UNITS), output, np.zeros(()))


def keras_model(weights: Weights, dropout: float = DROPOUT) -> Any:
    """The compiled Keras model with these weights. It takes min-max scaled features."""
    import keras

    model = keras.Sequential(
        [
            keras.Input((len(weights.hidden_weight),)),
            keras.layers.Dense(HIDDEN_UNITS, activation="relu"),
            keras.layers.Dropout(dropout),
            keras.layers.Dense(1),
        ]
    )
    model.set_weights([*weights[:2], weights.output_weight[:, None], weights.intercept[None]])
    model.compile(optimizer="adam", loss="mse")
    return model
