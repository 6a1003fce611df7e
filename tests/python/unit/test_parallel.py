import os
import signal
import warnings

import pytest

from polarization import notices
from polarization.common import parallel
from polarization.common.errors import InputError

TASKS = range(parallel.FEWEST_TASKS)


def test_workers_give_their_results_in_order_and_each_warning_once():
    def square(number):
        notices.warn("Ours.")
        warnings.warn(f"A library's, of {number}.", stacklevel=1)
        return number**2, os.getpid()

    with notices.held_back() as held:
        squares, processes = zip(*parallel.in_parallel("Squares", square, TASKS), strict=True)
    assert squares == tuple(number**2 for number in TASKS)
    assert os.getpid() not in processes
    assert list(held.values()) == ["Ours.", "UserWarning: A library's, of 0."]


def test_a_workers_refusal_reaches_the_caller():
    def refuse(number):
        if number == 3:
            raise InputError("Not three.")

    with pytest.raises(InputError, match="Not three"):
        parallel.in_parallel("Refusals", refuse, TASKS)


@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_worker_that_is_stopped_ends_the_wait_with_one_sentence(name, capfd):
    def stopped(number):
        os.kill(os.getpid(), signal.Signals[name])

    try:
        with pytest.raises(InputError, match="worker process was stopped"):
            parallel.in_parallel("Stopped", stopped, TASKS)
    finally:
        parallel.stop()
    assert "Traceback" not in capfd.readouterr().err
