"""Fit every model in every fold of every design, and predict the rows held out."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from polarization.common.parallel import in_parallel, own_worker, result_of
from polarization.common.reference import CHAMBERS
from polarization.study import trainer
from polarization.study.designs import Fold, all_folds
from polarization.study.estimators import fit_ols, fit_svm, tune_svm
from polarization.study.fitted import Fitted
from polarization.study.importance import PermutationErrors
from polarization.study.network import initial_weights
from polarization.study.tasks import Study, Task, tasks_for

# Folds in memory at once, so that more splits cost time only.
_LOT = 256


@dataclass(frozen=True)
class _Fits:
    task: Task
    models: list[Fitted]
    # The same three, with OLS and the SVM fitted to the network's rows alone.
    on_equal_rows: list[Fitted]
    network: trainer.Trained


def validate(
    rows: pd.DataFrame, values: pd.DataFrame, settings: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Held-out predictions, each fit's settings, importances, and the paper split's models."""
    study = Study.of(rows, values, settings)
    seed = int(settings.random_seed[0])
    folds = list(all_folds(study.rows, int(settings.repeated_splits[0]), seed))
    permutations = PermutationErrors(study)
    predictions, chosen, parameters, curves = [], [], [], []
    for fits in _fit(study, folds, seed):
        task, models, network = fits.task, fits.models, fits.network
        predictions += _predictions(study, fits)
        chosen.append(_settings(task, models, network))
        permutations.add(task, models)
        if task.fold.design == "paper_split":
            parameters += [model.to_rows().assign(chamber=task.chamber) for model in models]
            curve = pd.DataFrame(network.losses, columns=["training_loss", "held_out_loss"])
            curves.append(curve.assign(chamber=task.chamber, epoch=curve.index + 1))
    columns = ["design", "fold", "chamber", "model", "state", "year", "actual", "predicted"]
    return {
        "predictions": pd.DataFrame(predictions, columns=[*columns, "predicted_equal_rows"]),
        "settings": pd.DataFrame(chosen),
        "importance": permutations.summary(seed),
        "parameters": pd.concat(parameters),
        "curves": pd.concat(curves),
    }


def network_job(task: Task) -> trainer.Job:
    fit, held = task.stopping_split
    rng = np.random.default_rng([task.fold.seed, CHAMBERS.index(task.chamber)])
    initial = initial_weights(task.x.shape[1], rng)
    return trainer.Job(task.x[fit], task.y[fit], task.x[held], task.y[held], initial)


def fit_classical(task: Task) -> tuple[list[Fitted], list[Fitted]]:
    """OLS and the SVM on all the training rows, and again on those that the network fits.

    The second SVM keeps the first's C and gamma. Like the network, it then fits four fifths of
    the training rows, with settings that the other fifth helped to choose.
    """
    cost, gamma = tune_svm(task)
    whole, equal = (
        [fit_ols(rows), fit_svm(rows, cost, gamma)] for rows in (task, task.on_network_rows())
    )
    return whole, equal


def _fit(study: Study, folds: list[Fold], seed: int) -> Iterator[_Fits]:
    for start in range(0, len(folds), _LOT):
        tasks = [task for fold in folds[start : start + _LOT] for task in tasks_for(study, fold)]
        with own_worker() as submit:
            training = submit(trainer.train, list(map(network_job, tasks)), seed)
            others = in_parallel("SVMs tuned", fit_classical, tasks)
            networks = result_of(training)
        for task, (whole, equal), network in zip(tasks, others, networks, strict=True):
            ann = task.fitted("ann", **network.weights._asdict())
            yield _Fits(task, [*whole, ann], [*equal, ann], network)


def baselines(
    training: pd.DataFrame, held_out: pd.DataFrame, chamber: str
) -> dict[str, np.ndarray]:
    """Naive predictions from the training rows. NaN where they hold nothing of the state."""
    labels = training[chamber].to_numpy()
    same_state = held_out.state.to_numpy()[:, None] == training.state.to_numpy()
    earlier = same_state & (held_out.year.to_numpy()[:, None] > training.year.to_numpy())
    latest = np.where(earlier, training.year.to_numpy(), 0).argmax(axis=1)
    return {
        "mean": np.full(len(held_out), labels.mean()),
        "state_mean": same_state
        @ labels
        / np.where(same_state.any(axis=1), same_state.sum(axis=1), np.nan),
        "last_value": np.where(earlier.any(axis=1), labels[latest], np.nan),
    }


def _predictions(study: Study, fits: _Fits) -> list[tuple[object, ...]]:
    task, fold = fits.task, fits.task.fold
    held_out = study.rows.iloc[fold.test]
    x = task.scaling.apply(study.features.iloc[fold.test])
    by_model = {model.model: model.predict_scaled(x) for model in fits.models}
    by_model |= baselines(study.rows.iloc[fold.train], held_out, task.chamber)
    equal = {model.model: model.predict_scaled(x) for model in fits.on_equal_rows}
    unknown = np.full(len(x), np.nan)
    facts = list(zip(held_out.state, held_out.year, held_out[task.chamber], strict=True))
    return [
        (fold.design, fold.number, task.chamber, name, *fact, value, on_equal_rows)
        for name, predicted in by_model.items()
        for fact, value, on_equal_rows in zip(
            facts, predicted, equal.get(name, unknown), strict=True
        )
        if not np.isnan(value)
    ]


def _settings(task: Task, models: list[Fitted], network: trainer.Trained) -> dict[str, object]:
    svm = next(model.parameters for model in models if model.model == "svm")
    return {
        "design": task.fold.design,
        "fold": task.fold.number,
        "chamber": task.chamber,
        "training_rows": len(task.y),
        "features": ", ".join(task.scaling.features),
        "svm_c": float(svm["cost"]),
        "svm_gamma": float(svm["gamma"]),
        "best_epoch": network.best_epoch,
        "epochs_run": len(network.losses),
        "hit_epoch_cap": network.hit_cap,
        "network_fit_rows": len(task.stopping_split[0]),
        "network_stopping_rows": len(task.stopping_split[1]),
    }
