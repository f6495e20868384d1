"""How the tests and the notebooks share two cores. pytest reads this file before any test."""

import compileall
import gc
import os
import re
import sys
from pathlib import Path

import pytest
from forked_kernels import Template

# The lessons take longest, so they start first. The short exercises end the run, so that neither
# core is left waiting for the other.
FOLDERS_IN_ORDER = ["notebooks", "solutions", "tests", "exercises"]

# Each core is already busy with a test, so a library's own threads would only wait for each other.
# The networks are small, so JAX's last optimisations would take longer than they save.
ONE_THREAD_EACH = {
    "JAX_CPU_ENABLE_ASYNC_DISPATCH": "false",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false --xla_backend_optimization_level=1",
}

KERNELS = Template()


def pytest_configure(config):
    """Prepare for the hundreds of processes that the tests and the notebooks start."""
    for name, value in ONE_THREAD_EACH.items():
        os.environ.setdefault(name, value)
    if hasattr(config, "workerinput"):  # Only pytest-xdist's workers have it.
        keep_to_one_core(config.workerinput)
    else:
        # Python would compile the package by itself, except where PYTHONDONTWRITEBYTECODE is set.
        package = Path(__file__).parent / "adversarial"
        compileall.compile_dir(package, quiet=2, rx=re.compile(r"\.pct\.py$"))


def keep_to_one_core(worker):
    """Give this worker a core of its own, if there is exactly one for each.

    A referee and its players wake each other at every move, and so do JAX's threads. That costs
    much less within a core than across two. Only Linux can be asked for this.
    """
    if not hasattr(os, "sched_setaffinity"):
        return
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) == worker["workercount"]:
        number = int(worker["workerid"].removeprefix("gw"))
        os.sched_setaffinity(0, {cores[number % len(cores)]})


def pytest_collection_modifyitems(items):
    """Order the files by their folders. The tests within a file keep their order."""

    def place(item):
        folder = item.nodeid.partition("/")[0]
        return FOLDERS_IN_ORDER.index(folder) if folder in FOLDERS_IN_ORDER else 0

    items.sort(key=place)


def pytest_collection_finish():
    """Tell the garbage collector never to look at the libraries and the tests again."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """Give a notebook a forked kernel. A test that starts a kernel by itself gets a usual one."""
    if item.path.suffix != ".ipynb" or sys.platform != "linux":
        return (yield)
    with KERNELS.in_use():
        return (yield)


def pytest_unconfigure():
    KERNELS.close()
