"""The one place where the window switches Python's cycle collector."""

import gc

_running_jobs = 0


def start() -> None:
    """The program starts with it off. What is loaded by now is left out: each full collection of it took 20 ms."""
    gc.freeze()
    count_jobs(0)


def count_jobs(change: int) -> None:
    """It waits for every background job: run on a worker's thread, it would destroy widgets there, and crash Qt."""
    global _running_jobs
    _running_jobs += change
    if _running_jobs:
        gc.disable()
    else:
        gc.enable()
