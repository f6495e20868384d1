"""Compiled searches: a solver for Isolation, and UCT for Go. They need the extra `fast`.

numba compiles the functions of `kernel` and `go_kernel`, which work on whole numbers and arrays
alone. The other modules are ordinary Python. They turn states into those numbers, and keep the
searches within their budgets.
"""

from adversarial.plumbing import extras

extras.require("fast", "Compiled search needs numba")

from adversarial.fast._solver import Solver, solve
from adversarial.fast.book import opening_book
from adversarial.fast.go import playouts, uct
from adversarial.search.budget import OutOfBudget

__all__ = ["OutOfBudget", "Solver", "opening_book", "playouts", "solve", "uct"]
