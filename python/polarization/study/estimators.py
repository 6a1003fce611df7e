"""Fit OLS and the SVM to a task."""

from itertools import product

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.svm import SVR, _libsvm

from polarization.study.fitted import Fitted, rbf_kernel
from polarization.study.tasks import Task

SVM_COSTS = (1.0, 10.0, 100.0)
SVM_GAMMAS = (0.3, 1.0, 3.0, 10.0)
# `SVR` with its default margin, as libsvm is told of it. It stops early, well inside that margin.
_QUICK_SVR = {"svm_type": 3, "kernel": "precomputed", "epsilon": 0.1, "tol": 0.03}


def fit_ols(task: Task) -> Fitted:
    ols = LinearRegression().fit(task.x, task.y)
    return task.fitted("ols", coefficient=ols.coef_, intercept=ols.intercept_)


def fit_svm(task: Task, cost: float, gamma: float) -> Fitted:
    svm = SVR(C=cost, gamma=gamma).fit(task.x, task.y)
    return task.fitted(
        "svm",
        support_vector=svm.support_vectors_.T,
        dual_coefficient=svm.dual_coef_[0],
        intercept=svm.intercept_[0],
        gamma=gamma,
        cost=cost,
    )


def tune_svm(task: Task) -> tuple[float, float]:
    """The C and gamma with the least squared error over the inner splits.

    An audit makes some ten thousand of these small fits, so each kernel is computed once. They go
    straight to the solver, since `SVR` takes longer to check its input than to fit it.
    """
    errors = dict.fromkeys(product(SVM_COSTS, SVM_GAMMAS), 0.0)
    _libsvm.set_verbosity_wrap(0)
    for gamma in SVM_GAMMAS:
        kernel = rbf_kernel(task.x, task.x, gamma)
        for fit, held in task.tuning_splits:
            within, across = kernel[np.ix_(fit, fit)], kernel[np.ix_(held, fit)]
            for cost in SVM_COSTS:
                support, _, _, weights, intercept, *_ = _libsvm.fit(
                    within, task.y[fit], C=cost, **_QUICK_SVR
                )
                predicted = across[:, support] @ weights[0] + intercept[0]
                errors[cost, gamma] += np.sum((predicted - task.y[held]) ** 2)
    return min(errors, key=errors.__getitem__)
