import numpy as np
import pytest

from polarization.study.network import initial_weights, keras_model
from polarization.study.trainer import Job, schedule, train


def job(seed, rows=144, inputs=9):
    rng = np.random.default_rng(seed)
    x = rng.random((rows + 30, inputs))
    y = x[:, 0] + rng.normal(0.5, 0.1, len(x))
    return Job(x[:rows], y[:rows], x[rows:], y[rows:], initial_weights(inputs, rng))


def test_the_loop_matches_keras_after_100_steps():
    own = job(1)
    (trained,) = train([own], seed=3, max_epochs=20, dropout=0)
    model, losses = keras_model(own.initial, dropout=0), []
    for epoch in schedule(3, 5, 0, 0)[0][:20]:
        for slots in epoch:
            model.train_on_batch(own.x[slots[slots < 144]], own.y[slots[slots < 144]])
        losses.append(np.mean((np.asarray(model(own.held_x))[:, 0] - own.held_y) ** 2))
    assert trained.best_epoch == 20
    assert trained.hit_cap
    assert trained.losses[:, 1] == pytest.approx(losses, abs=1e-4)
    for ours, theirs in zip(trained.weights, model.get_weights(), strict=True):
        assert ours.ravel() == pytest.approx(theirs.ravel(), abs=1e-4)


def test_a_network_alone_equals_itself_among_others_and_keeps_its_best_epoch():
    own = job(2, rows=100, inputs=7)
    (alone,) = train([own], seed=3, patience=100)
    among = train([job(5), *(job(n, rows=110) for n in range(130)), own], seed=3, patience=100)[-1]
    assert not alone.hit_cap
    assert (alone.best_epoch, len(alone.losses)) == (among.best_epoch, len(among.losses))
    for first, second in zip(alone.weights, among.weights, strict=True):
        assert first == pytest.approx(second, abs=1e-5)
    predicted = np.asarray(keras_model(alone.weights)(own.held_x))[:, 0]
    assert np.mean((predicted - own.held_y) ** 2) == pytest.approx(
        alone.losses[:, 1].min(), rel=1e-4
    )


def test_dropout_drops_a_fifth_and_scales_the_rest_up():
    masks = schedule(0, 5, 0, 0.2)[1]
    assert set(np.unique(masks)) == {0, 1.25}
    assert (masks == 0).mean() == pytest.approx(0.2, abs=0.005)

    # With one batch, the first epoch's training loss is the initial network's under that mask.
    own = job(1, rows=32)
    order, masks = (part[0, 0] for part in schedule(0, 1, 0, 0.2))
    hidden = np.maximum(own.x[order] @ own.initial.hidden_weight, 0) * masks
    expected = np.mean((hidden @ own.initial.output_weight - own.y[order]) ** 2)
    assert train([own], seed=0, max_epochs=1)[0].losses[0, 0] == pytest.approx(expected, rel=1e-5)
