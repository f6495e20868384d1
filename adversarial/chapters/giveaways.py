"""Sets of the package's own functions that would give an exercise away. See `Check.giveaways`."""

from adversarial import search

ENGINES = frozenset({"iterative_deepening", "engine_agent", "searcher", "perfect_agent"})

# These are only parts of a search, and an answer may use them.
_PARTS = {"allocate", "back_up", "uniform"}
_FUNCTIONS = {name for name in search.__all__ if name.islower()}
SEARCHES = ENGINES | {"solve", "uct"} | (_FUNCTIONS - _PARTS)
