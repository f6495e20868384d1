"""Names of the package's own functions that would give an exercise away. See `Check.giveaways`.

This chapter is the first to ask for a search. Later chapters import these sets from here.
"""

from adversarial import search

# Whole players, which choose a move by themselves.
ENGINES = frozenset({"iterative_deepening", "engine_agent", "searcher", "perfect_agent"})

# These are only parts of a search, and an answer may use them.
_PARTS = {"allocate", "back_up", "uniform"}
_FUNCTIONS = {name for name in search.__all__ if name.islower()}
SEARCHES = ENGINES | {"solve", "uct"} | (_FUNCTIONS - _PARTS)
