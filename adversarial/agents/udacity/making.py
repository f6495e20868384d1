"""Making a player from its class, with the arguments that Udacity's tournament gives it.

The defaults are often not what the author meant to enter. Those of the older `CustomPlayer` choose
plain minimax.
"""

import sys
from inspect import Parameter, signature
from typing import Any

OLDER_ARGUMENTS = {"method": "alphabeta", "iterative": True}


def arguments_for(kind: type) -> dict[str, Any]:
    """Return the keywords with which to make a `kind`. Only the project's players get any."""
    if not callable(getattr(kind, "get_move", None)):
        return {}
    module = sys.modules.get(kind.__module__)
    parameters = _keywords_of(kind)

    def is_called(name: str) -> bool:
        return kind.__name__ == name or getattr(module, name, None) is kind

    arguments: dict[str, Any] = {}
    score = getattr(module, "custom_score", None)
    is_the_entry = is_called("CustomPlayer") or is_called("AlphaBetaPlayer")
    if is_the_entry and score is not None and "score_fn" in parameters:
        arguments["score_fn"] = score
    if is_called("CustomPlayer") and parameters >= OLDER_ARGUMENTS.keys():
        arguments |= OLDER_ARGUMENTS
    return arguments


def _keywords_of(kind: type) -> set[str]:
    """Name the keywords that a class takes. `**keywords` are followed to its bases."""
    names: set[str] = set()
    for base in kind.__mro__[:-1]:  # The last is `object`.
        if "__init__" not in vars(base):
            continue
        parameters = signature(vars(base)["__init__"]).parameters.values()
        names |= {each.name for each in parameters if each.kind is not Parameter.POSITIONAL_ONLY}
        if all(each.kind is not Parameter.VAR_KEYWORD for each in parameters):
            return names
    # What is left over is read from the dict of keywords, if this is an older player.
    if names and "legal_moves" in signature(kind.get_move).parameters:  # type: ignore[attr-defined]
        return names | {"score_fn", *OLDER_ARGUMENTS}
    return names
