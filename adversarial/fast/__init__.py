"""Compiled searches: a solver for Isolation, and UCT for Go. They need the extra `fast`.

numba compiles the functions of `kernel` and `go_kernel`, which work on whole numbers and arrays
alone. The other modules are ordinary Python. They turn states into those numbers, and keep the
searches within their budgets.
"""

from importlib.util import find_spec

if not find_spec("numba"):
    raise ImportError(
        "Compiled search needs numba. Install the course's extra `fast`, or: pip install numba. "
        "On an Intel Mac, use the conda route."
    )

from adversarial.fast._solver import Solver, solve
from adversarial.fast.book import opening_book
from adversarial.fast.go import playouts, uct
from adversarial.search.budget import OutOfBudget

__all__ = ["OutOfBudget", "Solver", "opening_book", "playouts", "solve", "uct"]
