"""Compiled code: an Isolation solver, and UCT for Go. It needs numba, from the extra `fast`."""

from importlib.util import find_spec

if not find_spec("numba"):
    raise ImportError(
        "Compiled search needs numba. Install the course's extra `fast`, or: pip install numba. "
        "On an Intel Mac, use the conda route."
    )

from adversarial.fast._solver import OutOfBudget, Solver, solve
from adversarial.fast.book import opening_book
from adversarial.fast.go import playouts, uct

__all__ = ["OutOfBudget", "Solver", "opening_book", "playouts", "solve", "uct"]
